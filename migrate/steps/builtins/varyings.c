/* Turns the gl_* varyings into declared ones. Each set of texture coordinates gets its own, so
 * that only those in use count against the eight that OpenGL ES 2.0 promises. */
#include "migrate/steps/builtins/varyings.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/slice.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

/* One built-in varying in one stage. */
typedef struct StageVarying {
    Tree *tree;
    Symbol *builtin;                 /* NULL if the stage does not use it */
    Symbol *elements[MAX_TEXCOORDS]; /* what stands for it; only the first if it is no array */
} StageVarying;

static bool uses_element(const StageVarying *side, unsigned index)
{
    const Symbol *symbol = side->builtin;
    if (!symbol || symbol->type.length == 0)
        return symbol && index == 0;
    return index < symbol->type.length &&
           (symbol->uses.whole || ((symbol->uses.elements >> index) & 1U));
}

static Expr *replace_element(Walk *walk, Expr *expr)
{
    const StageVarying *side = walk->context;
    int index = 0;
    if (expr->kind == EXPR_INDEX && expr->operands[0]->kind == EXPR_VARIABLE &&
        expr->operands[0]->symbol == side->builtin &&
        expr_evaluate_int(walk->tree->arena, expr->operands[1], &index))
        return build_variable(walk->tree, side->elements[index]);
    return expr;
}

/* Where indices are computed, the shader works on an array of its own. */
static void pass_through_array(const StageVarying *side)
{
    Tree *tree = side->tree;
    Symbol *array = tree_add_global(tree, "texcoords", side->builtin->type, STORAGE_VARIABLE, NULL);
    replace_symbol(tree, side->builtin, array);
    Stmts copies = {0};
    for (unsigned i = 0; i < array->type.length; i++) {
        Expr *own = build_member(tree, build_variable(tree, array), i);
        Expr *varying = build_variable(tree, side->elements[i]);
        stmts_push(tree, &copies,
                   tree->stage == STAGE_VERTEX ? stmt_assign(tree, varying, own)
                                               : stmt_assign(tree, own, varying));
    }
    if (tree->stage == STAGE_VERTEX)
        tree_append_to_main(tree, copies);
    else
        tree_prepend_to_main(tree, copies);
}

static void replace_builtin(StageVarying *side)
{
    if (!side->builtin)
        return;
    Walk walk = {.tree = side->tree, .context = side, .leave_expr = replace_element};
    if (side->builtin->type.length == 0)
        replace_symbol(side->tree, side->builtin, side->elements[0]);
    else if (side->builtin->uses.whole)
        pass_through_array(side);
    else
        walk_tree(&walk);
}

static void clamp_color(Tree *tree, Symbol *color)
{
    Expr *clamped = build_builtin(
        tree, "clamp",
        ARGUMENTS(build_variable(tree, color), build_float(tree, 0), build_float(tree, 1)));
    Stmt *stmt = stmt_set(tree, color, clamped);
    tree_append_to_main(tree, (Stmts){&stmt, 1, 1});
}

typedef struct Declaring {
    Trees trees;
    const Parsed *parsed;
    Strings chosen;
    Strings *colors;
    WantedList passed; /* the vertex shader's varyings that the fragment shader reads */
} Declaring;

static void declare_varying(Declaring *declaring, const VaryingName *varying)
{
    Tree *vertex = declaring->trees.stage[STAGE_VERTEX];
    Arena *arena = vertex->arena;
    StageVarying sides[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        Tree *tree = declaring->trees.stage[stage];
        sides[stage] = (StageVarying){tree, .builtin = used_builtin(tree, varying->builtin[stage])};
    }
    const Type whole = tree_builtin(vertex, varying->builtin[STAGE_VERTEX])->type;
    const Type type = whole.length > 0 ? type_element(whole) : whole;
    for (unsigned i = 0; i < MAX_TEXCOORDS; i++) {
        const bool is_read = uses_element(&sides[STAGE_FRAGMENT], i);
        if (!is_read && !uses_element(&sides[STAGE_VERTEX], i))
            continue;
        const char *wanted =
            whole.length > 0 ? arena_format(arena, "%s%u", varying->name, i) : varying->name;
        const char *name = program_fresh_name(arena, declaring->parsed, &declaring->chosen, wanted);
        for (Stage stage = 0; stage < (is_read ? STAGE_COUNT : STAGE_FRAGMENT); stage++) {
            sides[stage].elements[i] =
                declare_global(sides[stage].tree, name, type, STORAGE_VARYING);
            tree_note_origin(sides[stage].tree, name, wanted);
        }
        if (is_read)
            vec_push(arena, &declaring->passed,
                     (Wanted){sides[STAGE_VERTEX].elements[i], ALL_LANES});
        if (is_read && varying->is_color)
            vec_push(arena, declaring->colors, name);
    }
    replace_builtin(&sides[STAGE_VERTEX]);
    replace_builtin(&sides[STAGE_FRAGMENT]);
    if (varying->is_color && sides[STAGE_VERTEX].builtin)
        clamp_color(vertex, sides[STAGE_VERTEX].elements[0]);
}

/* Passes a back colour on beside its front colour, and lets the fragment shader choose. */
static void declare_back_color(Declaring *declaring, const char *output, const char *input,
                               const char *wanted)
{
    Tree *vertex = declaring->trees.stage[STAGE_VERTEX],
         *fragment = declaring->trees.stage[STAGE_FRAGMENT];
    const Symbol *written = used_builtin(vertex, output), *read = used_builtin(fragment, input);
    /* One that is not written is undefined. Drivers take the front colour then. */
    if (!written || !read)
        return;
    const char *name =
        program_fresh_name(vertex->arena, declaring->parsed, &declaring->chosen, wanted);
    Symbol *sent = declare_global(vertex, name, written->type, STORAGE_VARYING);
    replace_symbol(vertex, written, sent);
    clamp_color(vertex, sent);
    vec_push(vertex->arena, &declaring->passed, (Wanted){sent, ALL_LANES});
    vec_push(vertex->arena, declaring->colors, name);

    Symbol *received = declare_global(fragment, name, read->type, STORAGE_VARYING);
    Symbol *facing = tree_add_global(fragment, "facing_color", read->type, STORAGE_VARIABLE, NULL);
    replace_symbol(fragment, read, facing);
    Stmt *choice = stmt_set(
        fragment, facing,
        build_select(fragment, build_builtin_variable(fragment, "gl_FrontFacing"),
                     build_builtin_variable(fragment, input), build_variable(fragment, received)));
    tree_prepend_to_main(fragment, (Stmts){&choice, 1, 1});
}

/* Drops the back colours that no face takes, and a gl_ClipVertex that no plane looks at. */
static void drop_idle_outputs(Tree *tree)
{
    static const char *const names[][2] = {
        {"gl_BackColor", "back_color"},
        {"gl_BackSecondaryColor", "back_secondary_color"},
        {"gl_ClipVertex", "clip_vertex"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Symbol *output = used_builtin(tree, names[i][0]);
        if (output)
            replace_symbol(
                tree, output,
                tree_add_global(tree, names[i][1], output->type, STORAGE_VARIABLE, NULL));
    }
}

/* What the vertex shader may leave unwritten is undefined. Drivers give (0, 0, 0, 1). */
static bool fill_unwritten(Tree *tree, WantedList passed, Error *error)
{
    static const float initial[] = {0, 0, 0, 1};
    const Slice *slice = slice_find(tree, passed, error);
    if (!slice)
        return false;
    Stmts fills = {0};
    for (size_t i = 0; i < passed.count; i++) {
        Symbol *varying = passed.items[i].symbol;
        if (slice_input_lanes(slice, varying))
            stmts_push(tree, &fills,
                       stmt_set(tree, varying, build_vector(tree, initial, varying->type.rows)));
    }
    tree_prepend_to_main(tree, fills);
    return true;
}

bool varyings_declare(Trees trees, const Parsed *parsed, bool has_back_colors, Strings *colors,
                      Error *error)
{
    Declaring declaring = {.trees = trees, .parsed = parsed, .colors = colors};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        tree_count_uses(trees.stage[stage]);
    if (has_back_colors) {
        declare_back_color(&declaring, "gl_BackColor", "gl_Color", "v_back_color");
        declare_back_color(&declaring, "gl_BackSecondaryColor", "gl_SecondaryColor",
                           "v_back_secondary_color");
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            tree_count_uses(trees.stage[stage]);
    }
    for (size_t i = 0; i < BUILTIN_VARYING_COUNT; i++)
        declare_varying(&declaring, &builtin_varyings[i]);
    drop_idle_outputs(trees.stage[STAGE_VERTEX]);
    return fill_unwritten(trees.stage[STAGE_VERTEX], declaring.passed, error);
}
