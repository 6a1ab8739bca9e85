/* Arrays that an address register indexes. OpenGL ES lets a variable index only a uniform, and a
 * copy of a long array would not fit a small GPU. So their parameters are read where they are. */
#include "shader/arb/lowering.h"

size_t arb_run_end(const ArbSymbol *array, size_t first)
{
    ArbBinding next = array->bindings.items[first];
    size_t end = first;
    for (; end < array->bindings.count && arb_binding_equal(array->bindings.items[end], next);
         end++) {
        if (arb_item_is_matrix(next.item))
            next.row++;
        else
            next.index++;
    }
    return end > first ? end : first + 1;
}

/* A piece is a run of one bank's parameters, or any other single element. */
static size_t piece_end(const ArbSymbol *array, size_t first)
{
    return arb_item_is_bank(array->bindings.items[first].item) ? arb_run_end(array, first)
                                                               : first + 1;
}

ArbArrayForm arb_array_form(const ArbSymbol *symbol)
{
    if (!symbol->is_relative)
        return ARB_ARRAY_COPIED;
    size_t pieces = 0;
    for (size_t first = 0; first < symbol->bindings.count; first = piece_end(symbol, first))
        pieces++;
    if (pieces == 1 && arb_item_is_bank(symbol->bindings.items[0].item))
        return ARB_ARRAY_IN_BANK;
    return 2 * pieces <= symbol->bindings.count ? ARB_ARRAY_FUNCTION : ARB_ARRAY_COPIED;
}

Expr *arb_offset_index(Tree *tree, Symbol *index, int offset)
{
    Expr *variable = build_variable(tree, index);
    if (offset == 0)
        return variable;
    return build_binary(tree, offset < 0 ? OP_SUBTRACT : OP_ADD, variable,
                        build_int(tree, offset < 0 ? -offset : offset));
}

Function *arb_array_function(ArbLowering *lowering, const ArbSymbol *array)
{
    Tree *tree = lowering->tree;
    Function *function = function_new(tree, tree_fresh_name(tree, array->name), type_float(4));
    Symbol *index = symbol_new(tree, "index", type_vector(TYPE_INT, 1), STORAGE_IN);
    vec_push(tree->arena, &function->parameters, index);
    for (size_t first = 0, end = 0; first < array->bindings.count; first = end) {
        end = piece_end(array, first);
        const ArbBinding binding = array->bindings.items[first];
        Expr *value =
            end - first == 1
                ? arb_lower_binding(lowering, binding)
                : build_index(tree,
                              build_variable(tree, lowering->out.banks[arb_bank_of(binding.item)]),
                              arb_offset_index(tree, index, (int)binding.index - (int)first));
        Stmt *stmt = stmt_return(tree, value);
        if (end < array->bindings.count)
            stmt = stmt_if(
                tree,
                build_binary(tree, OP_LESS, build_variable(tree, index), build_int(tree, (int)end)),
                stmt);
        stmts_push(tree, &function->body, stmt);
    }
    Stmt *definition = stmt_function(tree, function);
    definition->comment =
        arena_format(tree->arena, "PARAM %s[%zu]", array->name, array->bindings.count);
    tree_insert_global(tree, definition);
    return function;
}
