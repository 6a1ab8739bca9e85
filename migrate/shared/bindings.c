/* Works out which texture each of a draw's samplers reads, and names it in a binding. */
#include "migrate/shared/bindings.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampler_fields.h"
#include "migrate/shared/samplers.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

/* One sampler of a uniform. */
typedef struct Leaf {
    const char *path; /* as GL names it: "maps[1]" */
    const char *name; /* as a uniform of its own: "maps_1" */
    Type type;
} Leaf;

typedef struct Leaves {
    Arena *arena;
    const Parsed *parsed;
    Strings chosen;
    VEC(Leaf) list;
    bool nested; /* some lie in an array or a struct */
    Error *error;
} Leaves;

static void find_leaves(Leaves *leaves, Type type, const char *path, const char *name)
{
    Arena *arena = leaves->arena;
    if (!type_has_sampler(type) || leaves->list.count > MAX_BINDINGS)
        return;
    if (type.length > 0) {
        for (unsigned i = 0; i < type.length && i <= MAX_BINDINGS; i++)
            find_leaves(leaves, type_element(type), arena_format(arena, "%s[%u]", path, i),
                        arena_format(arena, "%s_%u", name, i));
    } else if (type.base == TYPE_STRUCT) {
        for (size_t i = 0; i < type.structure->fields.count; i++) {
            const Field *field = &type.structure->fields.items[i];
            find_leaves(leaves, field->type, arena_format(arena, "%s.%s", path, field->name),
                        arena_format(arena, "%s_%s", name, field->name));
        }
    } else {
        if (strcmp(path, name) != 0) {
            name = program_fresh_name(arena, leaves->parsed, &leaves->chosen, name);
            leaves->nested = true;
        }
        vec_push(arena, &leaves->list, (Leaf){path, name, type});
    }
}

/* A sampler's name as GL spells it, such as "maps[1]". NULL if an index is no constant. */
static const char *path_of(Arena *arena, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->storage == STORAGE_UNIFORM ? expr->symbol->name : NULL;
    const char *base = expr->count > 0 ? path_of(arena, expr->operands[0]) : NULL;
    int index = 0;
    if (base && expr->kind == EXPR_FIELD)
        return arena_format(arena, "%s.%s", base,
                            expr->operands[0]->type.structure->fields.items[expr->field].name);
    if (base && expr->kind == EXPR_INDEX && expr_evaluate_int(arena, expr->operands[1], &index))
        return arena_format(arena, "%s[%d]", base, index);
    return NULL;
}

/* The element access under a sampler whose index is no constant, or NULL. */
static Expr *find_varying_index(Arena *arena, Expr *expr)
{
    int index = 0;
    for (; expr->kind == EXPR_INDEX || expr->kind == EXPR_FIELD; expr = expr->operands[0]) {
        if (expr->kind == EXPR_INDEX && !expr_evaluate_int(arena, expr->operands[1], &index))
            return expr;
    }
    return NULL;
}

static Expr *flatten_call(Walk *walk, Expr *call);

/* f(maps[i]) becomes i == 0 ? f(maps_0) : f(maps_1). */
static Expr *select_by_index(Walk *walk, Expr *call, Expr *element)
{
    Tree *tree = walk->tree;
    Expr *index = element->operands[1];
    Expr *result = NULL;
    for (int i = (int)element->operands[0]->type.length; i-- > 0;) {
        element->operands[1] = build_int(tree, i);
        Expr *choice = flatten_call(walk, expr_clone(tree, call));
        Expr *is_it = build_binary(tree, OP_EQUAL, expr_clone(tree, index), build_int(tree, i));
        result = result ? build_select(tree, is_it, choice, result) : choice;
    }
    return result ? result : call;
}

static Symbol *leaf_uniform(Tree *tree, const Leaves *leaves, const char *path)
{
    for (size_t i = 0; path && i < leaves->list.count; i++) {
        const Leaf *leaf = &leaves->list.items[i];
        if (strcmp(leaf->path, path) != 0)
            continue;
        tree_note_origin(tree, leaf->name, leaf->path);
        Symbol *known = tree_find_global(tree, leaf->name);
        return known ? known : declare_global(tree, leaf->name, leaf->type, STORAGE_UNIFORM);
    }
    return NULL;
}

static Expr *flatten_call(Walk *walk, Expr *call)
{
    const Leaves *leaves = walk->context;
    const bool is_call = call->kind == EXPR_CALL || call->kind == EXPR_BUILTIN;
    for (size_t i = 0; is_call && i < call->count && !walk->stop; i++) {
        Expr *operand = call->operands[i];
        const bool is_sampler = operand->type.base == TYPE_SAMPLER && operand->type.length == 0;
        if (!type_has_sampler(operand->type) || (is_sampler && operand->kind == EXPR_VARIABLE))
            continue;
        Expr *element = find_varying_index(leaves->arena, operand);
        if (is_sampler && element && type_is_numeric(call->type) &&
            !expr_has_effects(element->operands[1]))
            return select_by_index(walk, call, element);
        Symbol *uniform = leaf_uniform(walk->tree, leaves, path_of(leaves->arena, operand));
        if (uniform)
            call->operands[i] = build_variable(walk->tree, uniform);
        else
            walk->stop = !refuse(leaves->error, operand->location,
                                 "Pass each sampler by itself, with a constant for any index.",
                                 "the step cannot tell which texture this call reads");
    }
    return call;
}

static Program *flatten_program(Variants *variants, const Program *program, Leaves *leaves)
{
    static const char key[] = "flat samplers";
    Program *variant = variants_find(variants, program, key);
    if (variant)
        return variant;
    Trees changed = {0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!leaves->parsed->trees.stage[stage])
            continue;
        changed.stage[stage] = tree_clone(leaves->parsed->trees.stage[stage]);
        tree_remove_unused(changed.stage[stage]);
        Walk walk = {.tree = changed.stage[stage], .context = leaves, .leave_expr = flatten_call};
        if (!walk_tree(&walk))
            return NULL;
        drop_sampler_fields(changed.stage[stage]);
        tree_remove_unused(changed.stage[stage]);
    }
    return variants_make(variants, program, key, "", changed, leaves->error);
}

/* Whether `path` names the array element `skip` places after `name`: "a[2]" is 2 after "a". */
static bool names_element(Arena *arena, const char *name, size_t skip, const char *path)
{
    const size_t length = strlen(name) - (string_ends_with(name, "[0]") ? 3 : 0);
    return (skip == 0 && strcmp(name, path) == 0) ||
           strcmp(arena_format(arena, "%.*s[%zu]", (int)length, name, skip), path) == 0;
}

/* A sampler that nothing sets reads unit 0. */
static float unit_of(Arena *arena, const Draw *draw, const char *path)
{
    for (size_t i = draw->bindings.count; i-- > 0;) {
        const Binding *binding = &draw->bindings.items[i];
        if (binding->sampler && names_element(arena, binding->sampler, 0, path))
            return (float)binding->unit;
    }
    for (size_t i = draw->uniforms.count; i-- > 0;) {
        const Uniform *uniform = &draw->uniforms.items[i];
        for (size_t e = 0; uniform->type == UNIFORM_INT && e < uniform->count; e++) {
            if (names_element(arena, uniform->name, e, path))
                return uniform->values[e];
        }
    }
    return 0;
}

static const Binding *binding_of(Arena *arena, const Draw *draw, const Leaf *leaf)
{
    const float unit = unit_of(arena, draw, leaf->path);
    for (size_t i = draw->bindings.count; i-- > 0;) {
        const Binding *binding = &draw->bindings.items[i];
        if ((float)binding->unit == unit && binding->texture->target == leaf->type.target)
            return binding;
    }
    return NULL;
}

static Expr *look_up_nothing(const Lookup *lookup, void *context, Error *error)
{
    (void)context, (void)error;
    static const float black[] = {0, 0, 0, 1};
    return build_vector(lookup->tree, black, 4);
}

static void drop_sampler_uniforms(Arena *arena, Draw *draw, const Leaves *leaves)
{
    size_t kept = 0;
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        bool is_sampler = false;
        for (size_t l = 0; l < leaves->list.count && !is_sampler; l++)
            is_sampler =
                names_element(arena, draw->uniforms.items[i].name, 0, leaves->list.items[l].path);
        if (!is_sampler)
            draw->uniforms.items[kept++] = draw->uniforms.items[i];
    }
    draw->uniforms.count = kept;
}

static bool bind_leaves(Variants *variants, Draw *draw, const Leaves *leaves, Error *error)
{
    Arena *arena = leaves->arena;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    Draw before = *draw;
    vec_unshare(arena, &before.formulas);
    memset(&draw->bindings, 0, sizeof draw->bindings);
    SamplerChanges unbound = {0};
    for (size_t i = 0; i < leaves->list.count; i++) {
        const Leaf *leaf = &leaves->list.items[i];
        const Binding *binding = binding_of(arena, &before, leaf);
        Symbol *const *uniform = parsed_uniform(parsed, leaf->name);
        if (binding && uniform && symbol_is_used(*uniform)) {
            draw_bind(arena, draw, leaf->name, binding->texture);
            draw_put(arena, draw, SITE(LOD_BIAS, .index = (unsigned)draw->bindings.count - 1),
                     draw_get(arena, &before, SITE(LOD_BIAS, .index = binding->unit)));
        } else {
            vec_push(arena, &unbound, (SamplerChange){leaf->name, .plan.key = "unbound"});
        }
    }
    drop_sampler_uniforms(arena, draw, leaves);
    return samplers_replace_in_draw(variants, draw, unbound, look_up_nothing, NULL, error) &&
           variants_assign(variants, draw, draw->program, error);
}

bool bindings_settle(Variants *variants, Command *command, Error *error)
{
    Draw *draw = &command->draw;
    if (!fixed_fragment_to_shader(variants, command, error))
        return false;
    Leaves leaves = {.arena = variants->pipeline->arena,
                     .parsed = variants_read(variants, draw->program, error),
                     .error = error};
    if (!leaves.parsed)
        return false;
    for (size_t i = 0; i < leaves.parsed->uniforms.count; i++) {
        const Symbol *uniform = leaves.parsed->uniforms.items[i];
        find_leaves(&leaves, uniform->type, uniform->name, uniform->name);
    }
    if (leaves.list.count > MAX_BINDINGS)
        return fail_at(error, ERROR_LIMIT, draw->program->location,
                       "the program '%s' has more than %d samplers", draw->program->name,
                       MAX_BINDINGS);
    if (leaves.nested) {
        Program *flat = flatten_program(variants, draw->program, &leaves);
        if (!flat)
            return false;
        draw->program = flat;
    }
    return bind_leaves(variants, draw, &leaves, error);
}

void draw_bind(Arena *arena, Draw *draw, const char *sampler, Texture *texture)
{
    const Binding binding = {
        .unit = (unsigned)draw->bindings.count, .texture = texture, .sampler = sampler};
    vec_push(arena, &draw->bindings, binding);
}
