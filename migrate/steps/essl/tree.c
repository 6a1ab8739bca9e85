/* Turns one tree into GLSL ES 1.00: refuses what ES cannot do, runs the passes, and sees to names,
 * 1D textures and precision itself. */
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/steps/essl/passes.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"

#include <string.h>

static const struct {
    const char *thing;
    const char *what;
} change_texts[ESSL_CHANGE_COUNT] = {
    [ESSL_RENAMED] = {"name", "changed, since GLSL ES reserves the old one"},
    [ESSL_UNIFORM_INITIALISER] = {"uniform", "now given its first value by the host"},
    [ESSL_LOOP_RESHAPED] = {"loop", "given a constant bound that is never passed"},
    [ESSL_LOOP_LIMITED] = {"loop", "cut off at the loop limit"},
    [ESSL_ARRAY] = {"array operation", "written out element by element"},
    [ESSL_MATRIX] = {"GLSL 1.20 matrix feature", "written out with square matrices"},
    [ESSL_1D] = {"1D look-up", "now 2D"},
    [ESSL_INDEX] = {"computed subscript", "now found by a loop"},
    [ESSL_GLOBAL_INITIALISER] = {"global initialiser", "moved into main()"},
    [ESSL_FRAG_COORD_CARRIED] = {"program", "gl_FragCoord now comes in a highp varying"},
    [ESSL_FRAG_COORD_COPIED] = {"shader",
                                "gl_FragCoord is copied to highp, and is exact up to 1024 only"},
    [ESSL_OWN_DEPTH] = {"shader", "lost a write of gl_FragDepth that changed nothing"},
    [ESSL_FRAG_DEPTH] = {"program", "lost a write of gl_FragDepth that had no depth target"},
};

void essl_list_changes(const Essl *essl, Arena *arena, StepReport *report)
{
    for (EsslChange change = 0; change < ESSL_CHANGE_COUNT; change++)
        note_change(&(Pipeline){.arena = arena}, report, essl->counts[change],
                    change_texts[change].thing, change_texts[change].what);
    FOR_EACH_ES_EXTENSION (extension, es_extensions_complete(essl->used))
        vec_push(arena, &report->changes,
                 arena_format(arena, "the GPU must have %s", es_extension_name(extension)));
    for (size_t i = 0; i < essl->limited.count; i++)
        vec_push(arena, &report->loops, essl->limited.items[i]);
}

/* The same name, unless ES reserves it. */
static const char *essl_name(Essl *essl, const char *name)
{
    if (!name_is_reserved(name) || string_starts_with(name, "gl_"))
        return name;
    MapEntry *entry = map_enter(essl->names->arena, &essl->renames, bytes_of_string(name));
    if (!entry->value) {
        entry->value = arena_string(essl->names->arena, tree_fresh_name(essl->names, name));
        essl->counts[ESSL_RENAMED]++;
    }
    return entry->value;
}

static void rename_in_place(Essl *essl, const char **name)
{
    const char *old = *name;
    *name = essl_name(essl, old);
    tree_note_origin(essl->tree, *name, old);
    tree_take_name(essl->tree, *name);
}

static void rename_reserved(Essl *essl)
{
    for (size_t id = 0; id < essl->tree->id_count; id++) {
        const Entity entity = essl->tree->entities.items[id];
        if (entity.symbol || entity.function)
            rename_in_place(essl, entity.symbol ? &entity.symbol->name : &entity.function->name);
        if (entity.structure)
            rename_in_place(essl, &entity.structure->name);
        for (size_t i = 0; entity.structure && i < entity.structure->fields.count; i++)
            rename_in_place(essl, &entity.structure->fields.items[i].name);
    }
}

typedef struct Replacement {
    const Symbol *old;
    Symbol *fresh;
} Replacement;

static Expr *replace_variable(Walk *walk, Expr *expr)
{
    const Replacement *replacement = walk->context;
    if (expr->kind == EXPR_VARIABLE && expr->symbol == replacement->old)
        return build_variable(walk->tree, replacement->fresh);
    if (expr->kind == EXPR_SWIZZLE && expr->operands[0]->kind == EXPR_VARIABLE &&
        expr->operands[0]->symbol == replacement->fresh) {
        Expr *shortest =
            build_lanes(walk->tree, expr->operands[0], expr->swizzle.lanes, expr->type.rows);
        return shortest->kind == EXPR_SWIZZLE ? expr : shortest;
    }
    return expr;
}

Symbol *essl_replace_builtin(Tree *tree, const Symbol *builtin, const char *wanted, Type type)
{
    Replacement replacement = {builtin,
                               tree_add_global(tree, wanted, type, STORAGE_VARIABLE, NULL)};
    walk_tree(&(Walk){.tree = tree, .context = &replacement, .leave_expr = replace_variable});
    return replacement.fresh;
}

/* Notes that the shader uses an extension, or refuses `what` if the target does not offer it. */
static bool use_extension(Essl *essl, Extension extension, Location location, const char *what,
                          const char *way_out)
{
    const EsExtensions needed = extension_in_es(tree_extension(essl->tree, extension));
    essl->used |= needed;
    if (!(needed & ~(essl->options->extensions | es_extensions_assumed())))
        return true;
    (void)refuse(essl->error, location, way_out, "OpenGL ES 2.0 has %s", what);
    es_extensions_hint(essl->error, needed);
    return false;
}

static bool check_sampler(Essl *essl, Type type, Location location)
{
    if (type.base != TYPE_SAMPLER)
        return true;
    if (type.shadow &&
        !use_extension(essl, EXTENSION_SHADOW, location, "no shadow look-ups",
                       "Keep the depths in a colour texture, and compare them in the shader."))
        return false;
    if (type.target == TARGET_3D)
        return use_extension(essl, EXTENSION_3D, location, "no 3D textures",
                             "Lay the slices side by side in a 2D texture.");
    return type.target != TARGET_RECTANGLE ||
           refuse(essl->error, location, "The step 'normalize' removes them.",
                  "OpenGL ES 2.0 has no rectangle textures");
}

static bool check_builtin_variable(Essl *essl, const Expr *expr)
{
    const Symbol *symbol = expr->symbol;
    if (expr_is_builtin_variable(expr, "gl_FragData") &&
        (symbol->uses.whole || symbol->uses.extent > 1))
        return use_extension(essl, EXTENSION_DRAW_BUFFERS, expr->location, "one colour output",
                             "The step 'split' makes one pass for each target.");
    if (expr_is_builtin_variable(expr, "gl_FragDepth"))
        return use_extension(
            essl, EXTENSION_FRAG_DEPTH, expr->location, "no gl_FragDepth",
            "Write the value into a colour texture, or set the depth in the vertex shader.");
    return symbol->storage == STORAGE_CONST ||
           builtin_variable_exists(symbol->name, DIALECT_ES100) ||
           refuse(essl->error, expr->location, "The step 'builtins' replaces it.",
                  "OpenGL ES 2.0 has no %s", symbol->name);
}

/* A 1D look-up is judged as the 2D one that it will become. */
static bool check_lookup(Essl *essl, const Expr *call)
{
    const Builtin *builtin = call->builtin;
    if (!check_sampler(essl, call->operands[0]->type, call->operands[0]->location))
        return false;
    if (builtin->target == TARGET_1D)
        builtin =
            builtin_find_lookup(type_sampler(TARGET_2D, builtin->shadow), builtin->lookup, false);
    return (builtin_exists_in_es(builtin, essl->tree->stage) &&
            !(builtin->shadow && call->count > 2)) ||
           refuse(essl->error, call->location,
                  "Give the texture no mipmaps, and use a plain look-up.",
                  "no extension of OpenGL ES 2.0 lets %s() choose a level%s", call->builtin->name,
                  builtin->lookup == LOOKUP_PLAIN ? " by a bias" : " here");
}

static bool check_builtin_call(Essl *essl, const Expr *call)
{
    if (call->builtin->lookup != LOOKUP_NONE && !check_lookup(essl, call))
        return false;
    essl->used |=
        extension_in_es(builtin_extension(call->builtin, essl->tree->stage, DIALECT_ES100));
    if (expr_is_builtin_call(call, "ftransform"))
        return refuse(essl->error, call->location, "The step 'builtins' replaces it.",
                      "OpenGL ES 2.0 has no ftransform()");
    return !string_starts_with(call->builtin->name, "noise") ||
           refuse(essl->error, call->location,
                  "Write a noise function of your own, or read noise from a texture.",
                  "OpenGL ES 2.0 has no %s(), and no two drivers agree on it", call->builtin->name);
}

static bool check_expr(Walk *walk, Expr *expr)
{
    Essl *essl = walk->context;
    const bool is_indexed =
        expr->kind == EXPR_VARIABLE && walk->parent && walk->parent->kind == EXPR_INDEX;
    essl->has_whole_values |= expr->type.structure || (expr->type.length > 0 && !is_indexed);
    essl->has_matrices |= expr->type.columns > 1;
    essl->has_computed_indices |=
        expr->kind == EXPR_INDEX && expr->operands[1]->kind != EXPR_LITERAL;
    if (expr->kind == EXPR_VARIABLE && expr->symbol->builtin)
        walk->stop = !check_builtin_variable(essl, expr);
    else if (expr->kind == EXPR_BUILTIN)
        walk->stop = !check_builtin_call(essl, expr);
    else
        walk->stop = !check_sampler(essl, expr->type, expr->location);
    return true;
}

/* Generated functions are global, and may need any struct. */
static Stmt *hoist_struct(Walk *walk, Stmt *stmt)
{
    for (size_t i = 0;
         stmt->kind == STMT_STRUCT && i < stmt->structure->fields.count && !walk->stop; i++)
        walk->stop =
            !check_sampler(walk->context, stmt->structure->fields.items[i].type, stmt->location);
    if (stmt->kind != STMT_STRUCT || !walk->function)
        return stmt;
    tree_insert_global(walk->tree, stmt);
    return NULL;
}

/* Makes a 1D look-up 2D. Only x is projected: y / 0 would spoil the choice of mipmap. */
static Expr *lookup_in_row(Walk *walk, Expr *call)
{
    Tree *tree = walk->tree;
    if (call->kind != EXPR_BUILTIN || call->builtin->lookup == LOOKUP_NONE ||
        call->builtin->target != TARGET_1D)
        return call;
    Expr **operands = call->operands;
    const bool shadow = call->builtin->shadow;
    const char *library = library_text("coordinates.glsl");
    if (call->builtin->projective)
        operands[1] = glsl_call_helper(tree, library, shadow ? "project_3" : "project_1",
                                       ARGUMENTS(operands[1]));
    operands[1] = shadow ? glsl_call_helper(tree, library, "in_row", ARGUMENTS(operands[1]))
                         : build_construct(tree, type_float(2),
                                           ARGUMENTS(operands[1], build_float(tree, 0.5F)));
    for (size_t i = 2; call->builtin->lookup == LOOKUP_GRADIENTS && i < call->count; i++)
        operands[i] =
            build_construct(tree, type_float(2), ARGUMENTS(operands[i], build_float(tree, 0)));
    call->builtin =
        builtin_find_lookup(type_sampler(TARGET_2D, shadow), call->builtin->lookup, false);
    ((Essl *)walk->context)->counts[ESSL_1D]++;
    return call;
}

static Type without_1d(Type type)
{
    if (type.base == TYPE_SAMPLER && type.target == TARGET_1D)
        type.target = TARGET_2D;
    return type;
}

static bool uses_sampler(const Tree *tree, Type sampler)
{
    for (size_t id = 0; id < tree->id_count; id++) {
        const Entity entity = tree->entities.items[id];
        if (entity.symbol && type_equal(type_array(entity.symbol->type, 0), sampler))
            return true;
        for (size_t i = 0; entity.structure && i < entity.structure->fields.count; i++)
            if (type_equal(type_array(entity.structure->fields.items[i].type, 0), sampler))
                return true;
    }
    return false;
}

/* Samplers start as lowp or with no precision, and a fragment shader's ints as mediump. */
static void declare_precision(Essl *essl)
{
    Tree *tree = essl->tree;
    const Type types[] = {type_float(1),
                          type_vector(TYPE_INT, 1),
                          type_sampler(TARGET_2D, false),
                          type_sampler(TARGET_CUBE, false),
                          type_sampler(TARGET_3D, false),
                          type_sampler(TARGET_2D, true)};
    Stmts statements = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].base == TYPE_SAMPLER ? !uses_sampler(tree, types[i])
                                          : tree->stage == STAGE_VERTEX)
            continue;
        /* A sampler that was removed as unused is still among the tree's entities. */
        if (extension_in_es(type_extension(types[i])) & ~essl->used)
            continue;
        Stmt *stmt = stmt_new(tree, STMT_PRECISION);
        stmt->type = types[i];
        stmt->precision = essl->options->no_highp &&
                                  (tree->stage == STAGE_FRAGMENT || types[i].base == TYPE_SAMPLER)
                              ? PRECISION_MEDIUM
                              : PRECISION_HIGH;
        stmts_push(tree, &statements, stmt);
    }
    stmts_insert(tree, &tree->globals, 0, statements);
}

/* With no clip planes, nothing reads it. */
static void drop_clip_vertex(Tree *tree)
{
    const Symbol *clip = tree_find_global(tree, "gl_ClipVertex");
    if (clip)
        (void)essl_replace_builtin(tree, clip, "clip_vertex", clip->type);
}

bool essl_convert(Essl *essl, Tree *tree)
{
    essl->tree = tree;
    tree->has_nv_draw_buffers = extensions_for(FEATURE(DRAW_BUFFERS), essl->options->extensions) ==
                                ES_EXTENSION(NV_DRAW_BUFFERS);
    essl->helpers = essl->helper_names = (Map){0};
    essl->has_matrices = essl->has_computed_indices = essl->has_whole_values = false;
    drop_clip_vertex(tree);
    essl_fold_constants(essl);
    tree_remove_unused(tree);
    if (essl_keeps_own_depth(tree)) {
        essl_drop_depth(tree);
        essl->counts[ESSL_OWN_DEPTH]++;
    }
    tree_count_uses(tree);
    if (!walk_tree(&(Walk){
            .tree = tree, .context = essl, .enter_expr = check_expr, .leave_stmt = hoist_struct}))
        return false;
    rename_reserved(essl);
    essl_move_initialisers(essl);
    if (!essl_bound_loops(essl) || !essl_expand_arrays(essl) || !essl_square_matrices(essl))
        return false;
    if (uses_sampler(tree, type_sampler(TARGET_1D, false)) ||
        uses_sampler(tree, type_sampler(TARGET_1D, true))) {
        walk_tree(&(Walk){.tree = tree, .context = essl, .leave_expr = lookup_in_row});
        essl_change_types(tree, without_1d);
    }
    essl_store_outputs(essl);
    if (!essl_legalise_indices(essl))
        return false;
    tree_count_uses(tree);
    essl_copy_point_coord(essl);
    declare_precision(essl);
    tree->dialect = DIALECT_ES100;
    return true;
}

bool essl_convert_tree(Tree *tree, const StepOptions *options, StepReport *report, Error *error)
{
    if (tree->dialect == DIALECT_ES100)
        return true;
    if (!tree->main)
        return fail_at(error, ERROR_INPUT, (Location){.file = tree->file},
                       "the shader has no main()");
    Essl essl = {.options = options, .error = error, .names = tree};
    if (!essl_convert(&essl, tree))
        return false;
    essl_copy_frag_coord(&essl);
    essl_list_changes(&essl, tree->arena, report);
    return true;
}
