/* What the passes of essl share to write code that depends on the shader's own types. */
#include "migrate/steps/essl/passes.h"

Function *essl_helper(Essl *essl, const char *key, const char *wanted, Type result,
                      const char *comment)
{
    Tree *tree = essl->tree;
    Function *function = map_get(&essl->helpers, key);
    if (function)
        return function;
    const Stmt *sibling = map_get(&essl->helper_names, wanted);
    function = function_new(tree, sibling ? sibling->function->name : tree_fresh_name(tree, wanted),
                            result);
    function->imported = true;
    Stmt *definition = stmt_function(tree, function);
    definition->comment = sibling && string_equal(sibling->comment, comment) ? NULL : comment;
    if (!sibling)
        map_put(tree->arena, &essl->helper_names, wanted, definition);
    tree_insert_global(tree, definition);
    map_put(tree->arena, &essl->helpers, key, function);
    return function;
}

Symbol *essl_add_parameter(Tree *tree, Function *function, const char *name, Type type)
{
    Symbol *parameter = symbol_new(tree, name, type, STORAGE_IN);
    vec_push(tree->arena, &function->parameters, parameter);
    return parameter;
}

Stmt *essl_counted_loop(Tree *tree, const char *name, unsigned first, unsigned end)
{
    Symbol *index = symbol_new(tree, name, type_vector(TYPE_INT, 1), STORAGE_VARIABLE);
    index->loop_index = true;
    Stmt *loop = stmt_new(tree, STMT_FOR);
    stmts_push(tree, &loop->init, stmt_declare(tree, index, build_int(tree, (int)first)));
    loop->expr =
        build_binary(tree, OP_LESS, build_variable(tree, index), build_int(tree, (int)end));
    loop->step = build_unary(tree, OP_POST_INCREMENT, build_variable(tree, index));
    return loop;
}

Expr *essl_loop_index(Tree *tree, const Stmt *loop)
{
    return build_variable(tree, loop->init.items[0]->symbol);
}

void essl_hand_over_comments(const Stmt *old, Stmts fresh)
{
    if (fresh.count == 0)
        return;
    fresh.items[0]->comment = old->comment;
    fresh.items[0]->remark = old->remark;
    fresh.items[0]->spaced = old->spaced;
}

bool essl_lacks_values_of(Type type)
{
    if (type.length > 0 || type_is_oblong(type))
        return true;
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++)
        if (essl_lacks_values_of(type.structure->fields.items[i].type))
            return true;
    return false;
}

typedef Type TypeChange(Type type);

static bool change_expr_type(Walk *walk, Expr *expr)
{
    expr->type = (*(TypeChange **)walk->context)(expr->type);
    return true;
}

static void rename_changing_overloads(Tree *tree, TypeChange *change)
{
    Map first = {0};
    for (int changing = 0; changing <= 1; changing++) {
        for (size_t id = 0; id < tree->id_count; id++) {
            Function *function = tree->entities.items[id].function;
            bool changes = false;
            for (size_t i = 0; function && i < function->parameters.count; i++)
                changes |= !type_equal(change(function->parameters.items[i]->type),
                                       function->parameters.items[i]->type);
            if (!function || changes != changing)
                continue;
            if (changes && map_get(&first, function->name))
                function->name = tree_fresh_name(tree, function->name);
            map_put(tree->arena, &first, function->name, function);
        }
    }
}

void essl_change_types(Tree *tree, TypeChange *change)
{
    rename_changing_overloads(tree, change);
    for (size_t id = 0; id < tree->id_count; id++) {
        const Entity entity = tree->entities.items[id];
        if (entity.symbol)
            entity.symbol->type = change(entity.symbol->type);
        if (entity.function)
            entity.function->result = change(entity.function->result);
        for (size_t i = 0; entity.structure && i < entity.structure->fields.count; i++)
            entity.structure->fields.items[i].type = change(entity.structure->fields.items[i].type);
    }
    walk_tree(&(Walk){.tree = tree, .context = &change, .enter_expr = change_expr_type});
}
