/* Turns the gl_* state that a shader reads into uniforms, one for each item that it really uses. */
#include "migrate/steps/builtins/state_uniforms.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/vertices.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

static bool is_state(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol->builtin &&
           expr->symbol->storage == STORAGE_UNIFORM &&
           strcmp(expr->symbol->name, "gl_DepthRange") != 0;
}

/* A state variable, or an element of one. */
static bool is_state_access(const Expr *expr)
{
    return is_state(expr) || (expr->kind == EXPR_INDEX && is_state(expr->operands[0]) &&
                              expr->operands[0]->type.length > 0);
}

static const StateUniform *uniform_for(Arena *arena, StateUniforms *uniforms, StateItem item,
                                       Type type)
{
    for (size_t i = 0; i < uniforms->list.count; i++) {
        const StateItem *known = &uniforms->list.items[i].item;
        if (string_equal(known->variable, item.variable) && known->index == item.index &&
            string_equal(known->field, item.field))
            return &uniforms->list.items[i];
    }
    const char *name =
        program_fresh_name(arena, uniforms->parsed, &uniforms->chosen, gl_state_name(arena, item));
    vec_push(arena, &uniforms->list, (StateUniform){name, item, type});
    return &uniforms->list.items[uniforms->list.count - 1];
}

/* `field` is NULL for a variable that is no struct. */
static Expr *read_uniform(Tree *tree, StateUniforms *uniforms, const Expr *access,
                          const Field *field)
{
    const Symbol *variable = expr_root(access);
    StateItem item = {variable->name, STATE_NO_INDEX, field ? field->name : NULL};
    Type type = field ? field->type : access->type;
    const bool is_computed = access->kind == EXPR_INDEX &&
                             !expr_evaluate_int(tree->arena, access->operands[1], &item.index);
    if (is_computed) {
        item.index = STATE_NO_INDEX;
        type = type_array(type, variable->type.length);
    }
    const StateUniform *uniform = uniform_for(tree->arena, uniforms, item, type);
    Symbol *symbol = tree_find_global(tree, uniform->name);
    if (!symbol) {
        symbol = declare_global(tree, uniform->name, type, STORAGE_UNIFORM);
        tree_note_origin(tree, uniform->name, gl_state_name(tree->arena, item));
    }
    Expr *value = build_variable(tree, symbol);
    return is_computed ? build_index(tree, value, expr_clone(tree, access->operands[1])) : value;
}

static Expr *read_struct(Walk *walk, Expr *access)
{
    StateUniforms *uniforms = walk->context;
    Tree *tree = walk->tree;
    if (access->type.length > 0 || expr_has_effects(access)) {
        walk->stop = !refuse(uniforms->error, access->location,
                             "Read one element at a time, with an index that has no side effect.",
                             "%s cannot become uniforms where it is used like this",
                             expr_root(access)->name);
        return access;
    }
    const Struct *structure = access->type.structure;
    Exprs fields = {0};
    for (size_t i = 0; i < structure->fields.count; i++) {
        Expr *field = read_uniform(tree, uniforms, access, &structure->fields.items[i]);
        vec_push(tree->arena, &fields, field);
    }
    return build_construct(tree, access->type, (Operands){fields.items, fields.count});
}

static Expr *lower_state(Walk *walk, Expr *expr)
{
    StateUniforms *uniforms = walk->context;
    if (expr->kind == EXPR_FIELD && is_state_access(expr->operands[0])) {
        const Struct *structure = expr->operands[0]->type.structure;
        return read_uniform(walk->tree, uniforms, expr->operands[0],
                            &structure->fields.items[expr->field]);
    }
    const Expr *parent = walk->parent;
    const bool is_base = parent && parent->operands[0] == expr &&
                         (parent->kind == EXPR_FIELD || is_state_access(parent));
    if (!is_state_access(expr) || is_base)
        return expr;
    return expr->type.base == TYPE_STRUCT ? read_struct(walk, expr)
                                          : read_uniform(walk->tree, uniforms, expr, NULL);
}

/* Makes a built-in struct type the shader's own: gl_LightProducts becomes LightProducts. */
static void adopt_struct(Walk *walk, Type type)
{
    Struct *structure = type.base == TYPE_STRUCT ? type.structure : NULL;
    if (!structure || !structure->builtin || strstr(structure->name, "DepthRange"))
        return;
    structure->builtin = false;
    structure->name = tree_fresh_name(walk->tree, structure->name + strlen("gl_"));
    Stmt *declaration = stmt_new(walk->tree, STMT_STRUCT);
    declaration->structure = structure;
    stmts_push(walk->tree, walk->context, declaration);
}

static bool adopt_in_stmt(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARE)
        adopt_struct(walk, stmt->symbol->type);
    for (size_t i = 0; stmt->kind == STMT_STRUCT && i < stmt->structure->fields.count; i++)
        adopt_struct(walk, stmt->structure->fields.items[i].type);
    return true;
}

static bool adopt_in_expr(Walk *walk, Expr *expr)
{
    adopt_struct(walk, expr->type);
    return true;
}

static bool mentions_state(const Tree *tree)
{
    for (size_t id = 0; id < tree->id_count; id++) {
        const Entity entity = tree->entities.items[id];
        if ((entity.symbol && entity.symbol->builtin &&
             entity.symbol->storage == STORAGE_UNIFORM) ||
            (entity.structure && entity.structure->builtin))
            return true;
    }
    return false;
}

bool state_to_uniforms(Tree *tree, StateUniforms *uniforms, Error *error)
{
    if (!mentions_state(tree))
        return true;
    uniforms->error = error;
    Walk lower = {.tree = tree, .context = uniforms, .leave_expr = lower_state};
    if (!walk_tree(&lower))
        return false;
    Stmts structs = {0};
    Walk adopt = {.tree = tree,
                  .context = &structs,
                  .enter_stmt = adopt_in_stmt,
                  .enter_expr = adopt_in_expr};
    walk_tree(&adopt);
    stmts_insert(tree, &tree->globals, 0, structs);
    return true;
}

/* With colour material on, the material is the colour that the draw starts with. */
static Draw effective_state(Arena *arena, const Draw *draw)
{
    Draw effective = *draw;
    if (!draw->fixed.color_material)
        return effective;
    vec_unshare(arena, &effective.state);
    vec_unshare(arena, &effective.formulas);
    const Formula *color = draw_constant_formula(arena, draw, (Attribute){.kind = ATTRIBUTE_COLOR});
    for (Face face = 0; face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key < STATE_MATERIAL_SHININESS; key++) {
            if (material_follows_color(&draw->fixed, face, key))
                draw_put(arena, &effective, state_site(key, face), color);
        }
    }
    return effective;
}

bool state_uniforms_supply(Arena *arena, const StateUniforms *uniforms, Draw *draw)
{
    const Draw effective = effective_state(arena, draw);
    bool inverts = false;
    for (size_t i = 0; i < uniforms->list.count; i++) {
        const StateUniform *uniform = &uniforms->list.items[i];
        const Type type = uniform->type;
        const size_t size = (size_t)type.rows * type.columns;
        const size_t count = type.length > 0 ? type.length : 1;
        const Formula **elements = arena_alloc(arena, count, sizeof(const Formula *));
        for (size_t e = 0; e < count; e++) {
            StateItem item = uniform->item;
            item.index = type.length > 0 ? (int)e : item.index;
            const Formula *value = gl_state_formula(arena, &effective, item);
            elements[e] = value ? formula_slice(arena, value, 0, size)
                                : formula_constant(arena, (const double[16]){0}, size);
        }
        draw_set_uniform(arena, draw, uniform->name, type.rows, type.columns,
                         formula_apply(arena, FORMULA_LIST, elements, count));
        inverts = inverts || strstr(uniform->item.variable, "Inverse") ||
                  strstr(uniform->item.variable, "Normal");
    }
    return inverts;
}
