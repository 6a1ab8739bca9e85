#include "migrate/shared/sampler_fields.h"

#include "shader/tree/walk.h"

static bool holds_data(Type type)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        if (holds_data(type.structure->fields.items[i].type))
            return true;
    }
    return type.base != TYPE_SAMPLER && type.base != TYPE_STRUCT;
}

static bool renumber_field(__attribute__((unused)) Walk *walk, Expr *expr)
{
    const Struct *structure = expr->kind == EXPR_FIELD ? expr->operands[0]->type.structure : NULL;
    if (!structure || !structure->has_sampler)
        return true;
    size_t kept = 0;
    for (size_t i = 0; i < expr->field; i++)
        kept += holds_data(structure->fields.items[i].type);
    expr->field = kept;
    return true;
}

/* Drops a struct's samplers. Inner structs come first, as the outer one's size depends on them. */
static void rebuild(Arena *arena, Struct *structure)
{
    if (!structure || !structure->has_sampler || !holds_data(type_struct(structure)))
        return;
    const Struct old = *structure;
    *structure = (Struct){.name = old.name, .id = old.id};
    for (size_t i = 0; i < old.fields.count; i++) {
        if (!holds_data(old.fields.items[i].type))
            continue;
        rebuild(arena, old.fields.items[i].type.structure);
        struct_add_field(arena, structure, old.fields.items[i]);
    }
}

void drop_sampler_fields(Tree *tree)
{
    walk_tree(&(Walk){.tree = tree, .enter_expr = renumber_field});
    for (size_t id = 0; id < tree->id_count; id++)
        rebuild(tree->arena, tree->entities.items[id].structure);
}
