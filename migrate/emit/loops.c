/* Makes the programs with which a checking build finds a loop that was cut short. Such a checker
 * gives each limited loop one more trip, and draws only the fragments that would have taken it.
 * Where the loops are long, it also draws those whose loops the driver has ended. */
#include "migrate/emit/loops.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/loop_note.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/slice.h"
#include "shader/glsl/appendix_a.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

typedef struct CutWatch {
    Symbol *is_cut;
    size_t loops;
} CutWatch;

/* `for (int i = 0; i < 8; i++) { if (done) break; ...` has its own test first. */
static size_t opening_tests(const Stmt *loop)
{
    const Stmt *first = loop->body.count > 0 ? loop->body.items[0] : NULL;
    return first && first->kind == STMT_IF && first->otherwise.count == 0 &&
           first->body.count == 1 && first->body.items[0]->kind == STMT_BREAK;
}

static void add_trip(Tree *tree, Stmt *loop, CutWatch *watch)
{
    Expr *test = loop->expr;
    if (loop->kind != STMT_FOR || !test || test->kind != EXPR_BINARY ||
        (test->op != OP_LESS && test->op != OP_GREATER))
        return;
    Stmt *past = stmt_if(tree,
                         build_binary(tree, OP_EQUAL, expr_clone(tree, test->operands[0]),
                                      expr_clone(tree, test->operands[1])),
                         stmt_set(tree, watch->is_cut, build_bool(tree, true)));
    stmts_push(tree, &past->body, stmt_new(tree, STMT_BREAK));
    stmts_insert(tree, &loop->body, opening_tests(loop), (Stmts){&past, 1, 0});
    test->op = test->op == OP_LESS ? OP_LESS_EQUAL : OP_GREATER_EQUAL;
    watch->loops++;
}

static Stmt *unless_cut(Tree *tree, const CutWatch *watch, Stmt *then)
{
    return stmt_if(tree, build_unary(tree, OP_NOT, build_variable(tree, watch->is_cut)), then);
}

/* The note stands on the loop, or on a block that ends with it. */
static Stmt *watch_statement(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_DISCARD)
        return unless_cut(walk->tree, walk->context, stmt);
    if (stmt->comment && strstr(stmt->comment, LOOP_NOTE_START))
        add_trip(walk->tree,
                 stmt->kind == STMT_BLOCK && stmt->body.count > 0
                     ? stmt->body.items[stmt->body.count - 1]
                     : stmt,
                 walk->context);
    return stmt;
}

static CutWatch watch_loops(Tree *tree)
{
    CutWatch watch = {tree_add_global(tree, "is_cut", type_vector(TYPE_BOOL, 1), STORAGE_VARIABLE,
                                      build_bool(tree, false)),
                      0};
    walk_tree(&(Walk){.tree = tree, .context = &watch, .leave_stmt = watch_statement});
    return watch;
}

static void pass_from_vertex(Tree *vertex, const CutWatch *in_vertex, Tree *fragment,
                             const CutWatch *in_fragment)
{
    tree_take_names(vertex, fragment);
    const char *name = tree_fresh_name(vertex, "vertex_is_cut");
    Stmt *send = stmt_set(vertex, declare_global(vertex, name, type_float(1), STORAGE_VARYING),
                          build_construct(vertex, type_float(1),
                                          ARGUMENTS(build_variable(vertex, in_vertex->is_cut))));
    tree_append_to_main(vertex, (Stmts){&send, 1, 0});
    Symbol *received = declare_global(fragment, name, type_float(1), STORAGE_VARYING);
    Stmt *take = stmt_set(fragment, in_fragment->is_cut,
                          build_binary(fragment, OP_GREATER, build_variable(fragment, received),
                                       build_float(fragment, 0)));
    tree_prepend_to_main(fragment, (Stmts){&take, 1, 0});
}

/* llvmpipe ends a shader's loops after 65,535 trips in all. It counts each last test as a trip too.
 */
static bool may_run_long(Tree *fragment)
{
    const Excesses excesses = tree_list_excesses(fragment);
    bool may = tree_most_trips(fragment) > UINT16_MAX / 2.0;
    for (size_t i = 0; i < excesses.count; i++)
        may = may || excesses.items[i].kind == EXCESS_LOOP;
    return may;
}

static void mark_cut_fragments(Tree *fragment, const CutWatch *watch, bool is_long)
{
    tree_count_uses(fragment);
    if (outputs_are_several(fragment) || used_builtin(fragment, "gl_FragData"))
        outputs_keep_one(fragment, 0);
    Symbol *color = tree_builtin(fragment, "gl_FragColor");
    Expr *is_cut = build_variable(fragment, watch->is_cut);
    Expr *mark = is_long ? glsl_call_helper(fragment, library_text("loops.glsl"), "loop_mark",
                                            ARGUMENTS(is_cut, build_variable(fragment, color)))
                         : build_construct(fragment, type_float(4), ARGUMENTS(is_cut));
    Expr *red = build_swizzle(fragment, build_variable(fragment, color), "r");
    Stmt *last[] = {stmt_set(fragment, color, mark),
                    stmt_if(fragment,
                            build_binary(fragment, OP_EQUAL, red, build_float(fragment, 0)),
                            stmt_new(fragment, STMT_DISCARD))};
    tree_append_to_main(fragment, (Stmts){last, COUNT_OF(last), 0});
}

static Stmt *count_trip(Walk *walk, Stmt *stmt)
{
    Tree *tree = walk->tree;
    if (stmt_is_loop(stmt)) {
        Stmt *count = stmt_expr(
            tree, build_unary(tree, OP_POST_INCREMENT, build_variable(tree, walk->context)));
        stmts_insert(tree, &stmt->body, 0, (Stmts){&count, 1, 0});
    }
    return stmt;
}

static bool trips_can_vary(Tree *fragment)
{
    Symbol *trips = tree_add_global(fragment, "trips", type_float(1), STORAGE_VARIABLE, NULL);
    walk_tree(&(Walk){.tree = fragment, .context = trips, .leave_stmt = count_trip});
    const Slice *slice =
        slice_find(fragment, (WantedList){&(Wanted){trips, ALL_LANES}, 1, 1}, &(Error){0});
    for (size_t id = 0; slice && id < fragment->id_count; id++) {
        const Symbol *symbol = fragment->entities.items[id].symbol;
        if (symbol &&
            (symbol->storage == STORAGE_VARYING || symbol->storage == STORAGE_SYSTEM_IN) &&
            slice_input_lanes(slice, symbol))
            return true;
    }
    return !slice;
}

bool program_survey_loops(const Program *program, LoopSurvey *survey, Error *error)
{
    SCRATCH_ARENA(scratch);
    Tree *fragment = glsl_parse_shader(&scratch, program->shaders[STAGE_FRAGMENT], error);
    if (!fragment)
        return false;
    *survey = (LoopSurvey){program_limits_loops(program), .is_long = may_run_long(fragment)};
    survey->is_steady = (survey->is_limited || survey->is_long) && !trips_can_vary(fragment);
    return true;
}

bool program_limits_loops(const Program *program)
{
    bool does = false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        does = does || (shader && shader->language == LANGUAGE_ESSL &&
                        strstr(shader->source, LOOP_NOTE_START));
    }
    return does;
}

Program *loop_checker(Arena *arena, const Program *program, Error *error)
{
    Tree *trees[STAGE_COUNT];
    CutWatch watches[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        trees[stage] = glsl_parse_shader(arena, program->shaders[stage], error);
        if (!trees[stage])
            return NULL;
        watches[stage] = watch_loops(trees[stage]);
    }
    if (program_limits_loops(program) &&
        watches[STAGE_VERTEX].loops + watches[STAGE_FRAGMENT].loops == 0) {
        error_set(error, ERROR_INPUT, "its loop no longer has the form that the step gave it");
        return NULL;
    }
    if (watches[STAGE_VERTEX].loops > 0)
        pass_from_vertex(trees[STAGE_VERTEX], &watches[STAGE_VERTEX], trees[STAGE_FRAGMENT],
                         &watches[STAGE_FRAGMENT]);
    mark_cut_fragments(trees[STAGE_FRAGMENT], &watches[STAGE_FRAGMENT],
                       may_run_long(trees[STAGE_FRAGMENT]));
    Program *checker = arena_new(arena, Program);
    *checker = (Program){.name = arena_format(arena, "%s_checker", program->name),
                         .offline = program->offline};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        checker->shaders[stage] = tree_to_shader(arena, trees[stage], NULL, error);
        if (!checker->shaders[stage])
            return NULL;
    }
    return checker;
}
