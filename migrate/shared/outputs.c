/* Reduces a fragment shader to one colour output. */
#include "migrate/shared/outputs.h"

#include "migrate/shared/edit.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

bool outputs_include(const Tree *tree, size_t index)
{
    const Symbol *data = used_builtin(tree, "gl_FragData");
    if (!data)
        return used_builtin(tree, "gl_FragColor") != NULL;
    return data->uses.whole || ((data->uses.elements >> index) & 1U);
}

bool outputs_are_several(const Tree *tree)
{
    const Symbol *data = used_builtin(tree, "gl_FragData");
    return data && (data->uses.whole || data->uses.extent > 1);
}

typedef struct Renaming {
    size_t kept;
    Symbol **others; /* by index */
} Renaming;

static Expr *rename_output(Walk *walk, Expr *expr)
{
    Tree *tree = walk->tree;
    Renaming *renaming = walk->context;
    int index = 0;
    if (expr->kind != EXPR_INDEX || !expr_is_builtin_variable(expr->operands[0], "gl_FragData") ||
        !expr_evaluate_int(tree->arena, expr->operands[1], &index))
        return expr;
    if ((size_t)index == renaming->kept)
        return build_builtin_variable(tree, "gl_FragColor");
    if (!renaming->others[index])
        renaming->others[index] =
            tree_add_global(tree, arena_format(tree->arena, "target%d", index), type_float(4),
                            STORAGE_VARIABLE, NULL);
    return build_variable(tree, renaming->others[index]);
}

static bool has_unreached_function(const Tree *tree)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_FUNCTION && !stmt->function->reached)
            return true;
    }
    return false;
}

void outputs_keep_one(Tree *tree, size_t index)
{
    /* Unreached functions go first, since the outputs that they write have not been counted. */
    if (has_unreached_function(tree))
        tree_remove_unused(tree);
    const Symbol *data = used_builtin(tree, "gl_FragData");
    if (!data)
        return;
    if (!data->uses.whole) {
        Renaming renaming = {index, arena_alloc(tree->arena, data->uses.extent, sizeof(Symbol *))};
        Walk walk = {.tree = tree, .context = &renaming, .leave_expr = rename_output};
        walk_tree(&walk);
        return;
    }
    Symbol *all = tree_add_global(tree, "targets", data->type, STORAGE_VARIABLE, NULL);
    replace_symbol(tree, data, all);
    Stmt *choose = stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"),
                               build_member(tree, build_variable(tree, all), index));
    tree_append_to_main(tree, (Stmts){&choose, 1, 1});
}

Slice *outputs_slice(Tree *tree, Lanes lanes, Error *error)
{
    Wanted wanted[] = {
        {tree_builtin(tree, "gl_FragColor"), lanes},
        {tree_find_global(tree, "gl_FragDepth"), ALL_LANES},
    };
    return slice_find(tree, (WantedList){wanted, wanted[1].symbol ? 2 : 1, 0}, error);
}
