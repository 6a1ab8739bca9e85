/* Looks for a shader loop that makes more trips than its limit. Before each draw with such a loop,
 * the same draw runs with shaders that count the trips, and write the excess to a witness. */
#include "conformance/limits/limits.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/variants.h"
#include "shader/tree/walk.h"

/* What a witness's texel holds. A loop's number counts StepReport.loops from 1. Interpolation would
 * blur a vertex's number, so it only says that there is one. */
enum { LANE_TRIPS, LANE_LOOP, LANE_IN_VERTEX };

typedef struct TripWatch {
    Witness witness;
    const LoopLimit *in_vertex; /* the first limited loop of the program's vertex shader */
} TripWatch;

typedef struct LoopWatch {
    Variants variants;
    const StepReport *report;
    Map programs; /* CountingProgram, by the name of the one that it watches */
    Map by_key;   /* TripWatch, by size and vertex loop */
    VEC(TripWatch *) all;
} LoopWatch;

/* The rewriting of one shader. */
typedef struct TripCounting {
    const StepReport *report;
    Symbol *excess;    /* vec2: the trips and the number of the last loop that made too many */
    Symbol *discarded; /* from then on nothing counts */
    const LoopLimit *first;
} TripCounting;

static const LoopLimit *limit_of(const StepReport *report, const Stmt *loop)
{
    for (size_t i = 0; stmt_is_loop(loop) && i < report->loops.count; i++) {
        const Location at = report->loops.items[i].location;
        if (at.line == loop->location.line && at.column == loop->location.column &&
            string_equal(at.file, loop->location.file))
            return &report->loops.items[i];
    }
    return NULL;
}

/* `while (true) { if (done) break; ...` tests before its trip, as any `while` does. */
static bool opens_with_test(const Stmt *loop)
{
    const Stmt *first = loop->body.count > 0 ? loop->body.items[0] : NULL;
    return first && first->kind == STMT_IF && first->otherwise.count == 0 &&
           first->body.count == 1 && first->body.items[0]->kind == STMT_BREAK;
}

static void count_trips(Walk *walk, Stmt *loop, const LoopLimit *limit)
{
    Tree *tree = walk->tree;
    const TripCounting *counting = walk->context;
    Stmt *declaration = stmt_local(tree, "trips", build_float(tree, 0));
    Symbol *trips = declaration->symbol;
    stmts_push(tree, &walk->before, declaration);
    Expr *number = build_float(tree, (float)(limit - counting->report->loops.items + 1));
    Expr *too_many = build_binary(tree, OP_GREATER, build_variable(tree, trips),
                                  build_float(tree, (float)limit->trips));
    Stmt *added[] = {
        stmt_expr(tree,
                  build_assign(tree, OP_ADD, build_variable(tree, trips), build_float(tree, 1))),
        stmt_if(tree,
                build_binary(tree, OP_AND, too_many,
                             build_unary(tree, OP_NOT, build_variable(tree, counting->discarded))),
                stmt_assign(tree, build_variable(tree, counting->excess),
                            build_construct(tree, type_float(2),
                                            ARGUMENTS(build_variable(tree, trips), number)))),
    };
    stmts_insert(tree, &loop->body, opens_with_test(loop), (Stmts){added, COUNT_OF(added), 0});
    /* A discarded fragment now runs on, and must not be caught in a loop that it never reached. */
    stmts_insert(tree, &loop->body, 0,
                 (Stmts){&(Stmt *){stmt_if(tree, build_variable(tree, counting->discarded),
                                           stmt_new(tree, STMT_BREAK))},
                         1, 0});
}

static Stmt *watch_stmt(Walk *walk, Stmt *stmt)
{
    TripCounting *counting = walk->context;
    if (stmt->kind == STMT_DISCARD)
        return stmt_assign(walk->tree, build_variable(walk->tree, counting->discarded),
                           build_bool(walk->tree, true));
    const LoopLimit *limit = limit_of(counting->report, stmt);
    if (limit) {
        count_trips(walk, stmt, limit);
        counting->first = counting->first ? counting->first : limit;
    }
    return stmt;
}

static TripCounting watch_tree(Tree *tree, const StepReport *report)
{
    TripCounting counting = {
        .report = report,
        .excess = tree_add_global(tree, "excess", type_float(2), STORAGE_VARIABLE,
                                  build_vector(tree, (const float[]){0, 0}, 2)),
        .discarded = tree_add_global(tree, "discarded", type_vector(TYPE_BOOL, 1), STORAGE_VARIABLE,
                                     build_bool(tree, false))};
    walk_tree(&(Walk){.tree = tree, .context = &counting, .leave_stmt = watch_stmt});
    return counting;
}

static Expr *excess_loop(Tree *tree, const TripCounting *counting)
{
    return build_swizzle(tree, build_variable(tree, counting->excess), "y");
}

/* The fragment shader's own colour goes nowhere, and one with nothing to tell is discarded. */
static void write_excess(Tree *tree, const TripCounting *counting, Symbol *from_vertex)
{
    static const float zeros[4];
    Symbol *color = tree_add_global(tree, "color", type_float(4), STORAGE_VARIABLE, NULL);
    replace_symbol(tree, tree_builtin(tree, "gl_FragColor"), color);
    Stmt *seen =
        stmt_local(tree, "seen",
                   build_construct(tree, type_float(4),
                                   ARGUMENTS(build_variable(tree, counting->excess),
                                             from_vertex ? build_variable(tree, from_vertex)
                                                         : build_float(tree, 0),
                                             build_float(tree, 0))));
    Stmt *last[] = {
        seen,
        stmt_if(tree,
                build_binary(tree, OP_EQUAL, build_variable(tree, seen->symbol),
                             build_vector(tree, zeros, 4)),
                stmt_new(tree, STMT_DISCARD)),
        stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"),
                    build_variable(tree, seen->symbol)),
    };
    tree_append_to_main(tree, (Stmts){last, COUNT_OF(last), 0});
}

/* A program that counts the trips of another's loops. */
typedef struct CountingProgram {
    Program *program; /* NULL if the other has no limited loop */
    const LoopLimit *in_vertex;
} CountingProgram;

static bool make_counting(LoopWatch *watch, const Program *program, CountingProgram *made,
                          Error *error)
{
    const Parsed *parsed = variants_read(&watch->variants, program, error);
    if (!parsed)
        return false;
    Tree *vertex = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    Tree *fragment = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
    const char *varying =
        program_fresh_name(vertex->arena, parsed, &(Strings){0}, "vertex_loop_number");
    const TripCounting in_vertex = watch_tree(vertex, watch->report);
    const TripCounting in_fragment = watch_tree(fragment, watch->report);
    if (!in_vertex.first && !in_fragment.first)
        return true;
    Symbol *received = NULL;
    if (in_vertex.first) {
        Symbol *sent = declare_global(vertex, varying, type_float(1), STORAGE_VARYING);
        Stmt *send =
            stmt_assign(vertex, build_variable(vertex, sent), excess_loop(vertex, &in_vertex));
        tree_append_to_main(vertex, (Stmts){&send, 1, 0});
        received = declare_global(fragment, varying, type_float(1), STORAGE_VARYING);
    }
    outputs_keep_one(fragment, 0);
    write_excess(fragment, &in_fragment, received);
    made->in_vertex = in_vertex.first;
    made->program = variants_make(&watch->variants, program, "trips", "_trips",
                                  (Trees){{vertex, fragment}}, error);
    return made->program != NULL;
}

static const TripWatch *trip_watch_for(LoopWatch *watch, const Draw *draw,
                                       const CountingProgram *counting)
{
    Pipeline *pipeline = watch->variants.pipeline;
    const Texture *model = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    const char *key = arena_format(pipeline->arena, "%d %d %p", model->width, model->height,
                                   (const void *)counting->in_vertex);
    TripWatch *found = map_get(&watch->by_key, key);
    if (!found) {
        found = arena_new(pipeline->arena, TripWatch);
        *found = (TripWatch){witness_add(pipeline, model), counting->in_vertex};
        map_put(pipeline->arena, &watch->by_key, key, found);
        vec_push(pipeline->arena, &watch->all, found);
    }
    return found;
}

/* The added draw has no depth test, so a hidden fragment counts too. */
static bool watch_draw(Command *command, Commands *out, void *context, Error *error)
{
    LoopWatch *watch = context;
    Pipeline *pipeline = watch->variants.pipeline;
    const Program *program = command->kind == COMMAND_DRAW ? command->draw.program : NULL;
    CountingProgram *counting = program ? map_get(&watch->programs, program->name) : NULL;
    if (program && !counting) {
        counting = arena_new(pipeline->arena, CountingProgram);
        map_put(pipeline->arena, &watch->programs, program->name, counting);
        if (!make_counting(watch, program, counting, error))
            return false;
    }
    if (counting && counting->program) {
        Command *added = pipeline_derive_command(pipeline, command);
        Draw *draw = &added->draw;
        draw->targets[0] = trip_watch_for(watch, &command->draw, counting)->witness.texture;
        draw->target_count = 1;
        draw->depth_target = NULL;
        draw->depth_test = TEST_OFF;
        draw->blend = (Blend){0};
        for (size_t c = 0; c < 4; c++)
            draw->color_mask[c] = true;
        if (!variants_assign(&watch->variants, draw, counting->program, error))
            return false;
        vec_push(pipeline->arena, out, added);
    }
    vec_push(pipeline->arena, out, command);
    return true;
}

/* NULL if the witness saw nothing. */
static const char *describe_excess(Arena *arena, const StepReport *report, const TripWatch *watch,
                                   const Array *seen)
{
    const size_t width = (size_t)watch->witness.texture->width;
    const float *texels = seen->data;
    const float *most = texels;
    size_t fragments = 0;
    for (const float *texel = texels; texel < texels + array_scalars(seen); texel += 4) {
        if (texel[LANE_IN_VERTEX] != 0)
            return arena_format(arena,
                                "cuts a loop of %s short: a vertex needs more than the %u trips "
                                "of --loop-limit",
                                watch->in_vertex->location.file, watch->in_vertex->trips);
        fragments += texel[LANE_TRIPS] > 0;
        most = texel[LANE_TRIPS] > most[LANE_TRIPS] ? texel : most;
    }
    if (fragments == 0)
        return NULL;
    const LoopLimit *limit = &report->loops.items[(size_t)most[LANE_LOOP] - 1];
    const size_t place = (size_t)(most - texels) / 4;
    return arena_format(arena,
                        "cuts the loop at %s:%u short in %zu texel%s: (%zu, %zu) needs %.0f trips, "
                        "and --loop-limit is %u",
                        limit->location.file, limit->location.line, fragments, plural(fragments),
                        place % width, place / width, (double)most[LANE_TRIPS], limit->trips);
}

bool find_cut_loop(Arena *arena, const Side *input, const StepReport *report, const char **breach,
                   Error *error)
{
    *breach = NULL;
    if (report->loops.count == 0)
        return true;
    SCRATCH_ARENA(scratch);
    Pipeline *pipeline = pipeline_clone(&scratch, input->pipeline);
    LoopWatch watch = {.variants.pipeline = pipeline, .report = report};
    if (!rewrite_commands(pipeline, watch_draw, &watch, error))
        return false;
    if (watch.all.count == 0)
        return fail_at(error, ERROR_INPUT, report->loops.items[0].location,
                       "the trips of this loop could not be counted");
    for (size_t i = 0; i < watch.all.count; i++)
        witness_read(pipeline, watch.all.items[i]->witness);
    RunResult result = {0};
    if (!runners_run(input->runners, input->level, pipeline, &(RunRequest){.inputs = input->inputs},
                     &scratch, &result, error))
        return false;
    for (size_t i = 0; i < watch.all.count && !*breach; i++) {
        const TripWatch *one = watch.all.items[i];
        *breach = describe_excess(arena, report, one,
                                  arrays_find(&result.outputs, one->witness.port->name));
    }
    return true;
}
