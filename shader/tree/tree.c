/* A tree's symbols and functions, and its list of globals. */
#include "shader/tree/build.h"
#include "shader/tree/builtin.h"
#include "shader/tree/walk.h"

#include <string.h>

const char *operator_text(Operator op)
{
    static const char *const texts[OP_COUNT] = {
        [OP_NONE] = "",
        [OP_ADD] = "+",
        [OP_SUBTRACT] = "-",
        [OP_MULTIPLY] = "*",
        [OP_DIVIDE] = "/",
        [OP_LESS] = "<",
        [OP_GREATER] = ">",
        [OP_LESS_EQUAL] = "<=",
        [OP_GREATER_EQUAL] = ">=",
        [OP_EQUAL] = "==",
        [OP_NOT_EQUAL] = "!=",
        [OP_AND] = "&&",
        [OP_XOR] = "^^",
        [OP_OR] = "||",
        [OP_COMMA] = ",",
        [OP_PLUS] = "+",
        [OP_NEGATE] = "-",
        [OP_NOT] = "!",
        [OP_PRE_INCREMENT] = "++",
        [OP_PRE_DECREMENT] = "--",
        [OP_POST_INCREMENT] = "++",
        [OP_POST_DECREMENT] = "--",
    };
    return texts[op];
}

Tree *tree_new(Arena *arena, const char *file, Stage stage, Dialect dialect)
{
    Tree *tree = arena_new(arena, Tree);
    *tree = (Tree){
        .arena = arena, .file = arena_string(arena, file), .stage = stage, .dialect = dialect};
    tree->here.file = tree->file;
    return tree;
}

static size_t new_id(Tree *tree, const char *name, Entity entity)
{
    tree_take_name(tree, name);
    vec_push(tree->arena, &tree->entities, entity);
    return tree->id_count++;
}

Symbol *symbol_new(Tree *tree, const char *name, Type type, Storage storage)
{
    Symbol *symbol = arena_new(tree->arena, Symbol);
    *symbol = (Symbol){.name = arena_string(tree->arena, name),
                       .location = tree->here,
                       .type = type,
                       .storage = storage};
    symbol->id = new_id(tree, name, (Entity){.symbol = symbol});
    return symbol;
}

Function *function_new(Tree *tree, const char *name, Type result)
{
    Function *function = arena_new(tree->arena, Function);
    *function = (Function){
        .name = arena_string(tree->arena, name), .location = tree->here, .result = result};
    function->id = new_id(tree, name, (Entity){.function = function});
    return function;
}

Struct *struct_new(Tree *tree, const char *name)
{
    Struct *structure = arena_new(tree->arena, Struct);
    structure->name = arena_string(tree->arena, name);
    structure->id = new_id(tree, name, (Entity){.structure = structure});
    return structure;
}

static bool is_function(const Stmt *stmt)
{
    return stmt->kind == STMT_FUNCTION || stmt->kind == STMT_PROTOTYPE;
}

/* A helper must also stand before a uniform such as `step`, which hides a function that the helper
 * may call. */
static size_t place_for_helper(const Tree *tree)
{
    size_t position = 0;
    for (; position < tree->globals.count; position++) {
        const Stmt *stmt = tree->globals.items[position];
        if (is_function(stmt) && !stmt->function->imported)
            break;
        if (stmt->kind == STMT_DECLARE && builtin_find(stmt->symbol->name))
            break;
    }
    return position;
}

void tree_insert_global(Tree *tree, Stmt *stmt)
{
    if (tree->preamble > tree->globals.count)
        tree->preamble = 0;
    while (tree->preamble < tree->globals.count &&
           !is_function(tree->globals.items[tree->preamble]))
        tree->preamble++;
    if (stmt->kind == STMT_DECLARE)
        stmt->symbol->global = true;
    const size_t position = is_function(stmt) ? place_for_helper(tree) : tree->preamble;
    stmts_insert(tree, &tree->globals, position, (Stmts){&stmt, 1, 1});
    tree->preamble = position < tree->preamble ? position : tree->preamble;
}

Symbol *tree_add_global(Tree *tree, const char *wanted, Type type, Storage storage,
                        Expr *initialiser)
{
    Symbol *symbol = symbol_new(tree, tree_fresh_name(tree, wanted), type, storage);
    tree_insert_global(tree, stmt_declare(tree, symbol, initialiser));
    return symbol;
}

Function *tree_add_main(Tree *tree)
{
    Function *function = function_new(tree, "main", type_void());
    stmts_push(tree, &tree->globals, stmt_function(tree, function));
    tree->main = function;
    return function;
}

static bool stop_at_return(Walk *walk, Stmt *stmt)
{
    walk->stop = stmt->kind == STMT_RETURN;
    return true;
}

void tree_append_to_main(Tree *tree, Stmts last)
{
    Walk walk = {.tree = tree, .enter_stmt = stop_at_return};
    if (!walk_stmts(&walk, &tree->main->body)) {
        Function *inner = tree->main;
        inner->name = tree_fresh_name(tree, "shade");
        Function *outer = tree_add_main(tree);
        stmts_push(tree, &outer->body, stmt_expr(tree, build_call(tree, inner, (Operands){0})));
    }
    stmts_insert(tree, &tree->main->body, tree->main->body.count, last);
}

void tree_prepend_to_main(Tree *tree, Stmts first)
{
    stmts_insert(tree, &tree->main->body, 0, first);
}

bool swizzle_parse(const char *letters, Swizzle *swizzle)
{
    static const char *const alphabets[] = {"xyzw", "rgba", "stpq"};
    const size_t count = strlen(letters);
    for (size_t a = 0; a < COUNT_OF(alphabets) && count >= 1 && count <= 4; a++) {
        if (strspn(letters, alphabets[a]) != count)
            continue;
        *swizzle = (Swizzle){.alphabet = (unsigned char)a};
        for (size_t i = 0; i < count; i++)
            swizzle->lanes[i] = (unsigned char)(strchr(alphabets[a], letters[i]) - alphabets[a]);
        return true;
    }
    return false;
}
