/* Deep copies: of an expression, of a whole tree, and of a helper into another tree. */
#include "shader/tree/build.h"
#include "shader/tree/builtin.h"
#include "shader/tree/import.h"

#include <string.h>

typedef enum CopyMode {
    COPY_SHARING, /* the copy refers to the same symbols */
    COPY_BY_ID,   /* to those of the same ids in the new tree */
    COPY_IMPORTING,
} CopyMode;

typedef struct Copier {
    Tree *to;
    CopyMode mode;
    Import *import;
} Copier;

static Struct *import_struct(const Copier *copier, const Struct *structure);
static Stmts copy_stmts(const Copier *copier, Stmts list);

static Symbol *map_symbol(const Copier *copier, Symbol *symbol)
{
    if (!symbol || copier->mode == COPY_SHARING)
        return symbol;
    return copier->mode == COPY_BY_ID ? copier->to->entities.items[symbol->id].symbol
                                      : import_symbol(copier->to, copier->import, symbol);
}

static Function *map_function(const Copier *copier, Function *function)
{
    if (!function || copier->mode == COPY_SHARING)
        return function;
    return copier->mode == COPY_BY_ID ? copier->to->entities.items[function->id].function
                                      : import_function(copier->to, copier->import, function);
}

static Struct *map_struct(const Copier *copier, Struct *structure)
{
    if (!structure || copier->mode == COPY_SHARING)
        return structure;
    return copier->mode == COPY_BY_ID ? copier->to->entities.items[structure->id].structure
                                      : import_struct(copier, structure);
}

static Type map_type(const Copier *copier, Type type)
{
    type.structure = map_struct(copier, type.structure);
    return type;
}

/* An imported helper gets the location of its first call, since it is in no file of the user's. */
static Location map_location(const Copier *copier, Location location)
{
    return copier->mode == COPY_IMPORTING ? copier->to->here : location;
}

static Expr *copy_expr(const Copier *copier, const Expr *expr)
{
    if (!expr)
        return NULL;
    Expr *copy = arena_alloc(copier->to->arena, 1, sizeof(Expr) + expr->count * sizeof(Expr *));
    *copy = *expr;
    copy->type = map_type(copier, expr->type);
    copy->location = map_location(copier, expr->location);
    copy->operands = (Expr **)(copy + 1);
    for (size_t i = 0; i < expr->count; i++)
        copy->operands[i] = copy_expr(copier, expr->operands[i]);
    if (expr->kind == EXPR_VARIABLE)
        copy->symbol = map_symbol(copier, expr->symbol);
    if (expr->kind == EXPR_CALL)
        copy->function = map_function(copier, expr->function);
    return copy;
}

Expr *expr_clone(Tree *tree, const Expr *expr)
{
    Expr *copy = copy_expr(&(Copier){.to = tree}, expr);
    return copy ? copy : build_fault(tree, "an expression is missing");
}

static Stmt *copy_stmt(const Copier *copier, const Stmt *stmt)
{
    Stmt *copy = arena_copy(copier->to->arena, stmt, sizeof *stmt);
    copy->location = map_location(copier, stmt->location);
    copy->symbol = map_symbol(copier, stmt->symbol);
    copy->function = map_function(copier, stmt->function);
    copy->structure = map_struct(copier, stmt->structure);
    copy->init = copy_stmts(copier, stmt->init);
    copy->expr = copy_expr(copier, stmt->expr);
    copy->step = copy_expr(copier, stmt->step);
    copy->body = copy_stmts(copier, stmt->body);
    copy->otherwise = copy_stmts(copier, stmt->otherwise);
    return copy;
}

static Stmts copy_stmts(const Copier *copier, Stmts list)
{
    Stmts copy = {0};
    for (size_t i = 0; i < list.count; i++) {
        Stmt *stmt = copy_stmt(copier, list.items[i]);
        stmts_push(copier->to, &copy, stmt);
    }
    return copy;
}

static Symbols map_symbols(const Copier *copier, Symbols list)
{
    Symbols copy = {0};
    for (size_t i = 0; i < list.count; i++) {
        Symbol *symbol = map_symbol(copier, list.items[i]);
        vec_push(copier->to->arena, &copy, symbol);
    }
    return copy;
}

/* Turns what a shallow copy refers to into the copies. */
static void relink(const Copier *copier, Entity entity)
{
    if (entity.symbol) {
        entity.symbol->type = map_type(copier, entity.symbol->type);
        entity.symbol->length = copy_expr(copier, entity.symbol->length);
    } else if (entity.function) {
        entity.function->result = map_type(copier, entity.function->result);
        entity.function->parameters = map_symbols(copier, entity.function->parameters);
        entity.function->body = copy_stmts(copier, entity.function->body);
    } else if (entity.structure) {
        vec_unshare(copier->to->arena, &entity.structure->fields);
        for (size_t i = 0; i < entity.structure->fields.count; i++) {
            Field *field = &entity.structure->fields.items[i];
            field->type = map_type(copier, field->type);
        }
    }
}

static void *duplicate(Arena *arena, const void *data, size_t size)
{
    return data ? arena_copy(arena, data, size) : NULL;
}

static void unshare_map(Arena *arena, Map *map)
{
    map->entries = duplicate(arena, map->entries, map->capacity * sizeof *map->entries);
}

static void unshare_imports(Arena *arena, Map *imports)
{
    unshare_map(arena, imports);
    for (size_t i = 0; i < imports->capacity; i++) {
        Import *import = duplicate(arena, imports->entries[i].value, sizeof *import);
        if (import)
            import->copies =
                duplicate(arena, import->copies, import->library->id_count * sizeof(size_t));
        imports->entries[i].value = import;
    }
}

Tree *tree_clone(const Tree *tree)
{
    Arena *arena = tree->arena;
    Tree *copy = arena_copy(arena, tree, sizeof *tree);
    const Copier copier = {.to = copy, .mode = COPY_BY_ID};
    unshare_map(arena, &copy->names);
    unshare_map(arena, &copy->origins);
    unshare_map(arena, &copy->builtin_names);
    unshare_imports(arena, &copy->imports);
    vec_unshare(arena, &copy->entities);
    for (size_t id = 0; id < copy->id_count; id++) {
        Entity *entity = &copy->entities.items[id];
        entity->symbol = duplicate(arena, entity->symbol, sizeof(Symbol));
        entity->function = duplicate(arena, entity->function, sizeof(Function));
        entity->structure = duplicate(arena, entity->structure, sizeof(Struct));
    }
    for (size_t id = 0; id < copy->id_count; id++)
        relink(&copier, copy->entities.items[id]);
    copy->globals = copy_stmts(&copier, tree->globals);
    copy->builtins = map_symbols(&copier, tree->builtins);
    copy->main = map_function(&copier, tree->main);
    return copy;
}

Import *import_new(Arena *arena, const Tree *library)
{
    Import *import = arena_new(arena, Import);
    *import = (Import){library, arena_alloc(arena, library->id_count, sizeof(size_t))};
    return import;
}

/* Empty if there is no copy, or if it has been removed since. */
static Entity known_copy(const Tree *tree, const Import *import, size_t id)
{
    return import->copies[id] ? tree->entities.items[import->copies[id] - 1] : (Entity){0};
}

static const Stmt *find_global(const Tree *library, Entity entity)
{
    for (size_t i = 0; i < library->globals.count; i++) {
        const Stmt *stmt = library->globals.items[i];
        if (stmt->kind != STMT_PROTOTYPE && stmt->symbol == entity.symbol &&
            stmt->function == entity.function && stmt->structure == entity.structure)
            return stmt;
    }
    return NULL;
}

static void import_declaration(const Copier *copier, size_t id)
{
    const Tree *library = copier->import->library;
    const Stmt *declaration = find_global(library, library->entities.items[id]);
    if (declaration)
        tree_insert_global(copier->to, copy_stmt(copier, declaration));
}

static Struct *import_struct(const Copier *copier, const Struct *structure)
{
    Tree *tree = copier->to;
    if (structure->builtin)
        return tree_builtin_struct(tree, structure->name);
    Struct *copy = known_copy(tree, copier->import, structure->id).structure;
    if (copy)
        return copy;
    copy = struct_new(tree, tree_fresh_name(tree, structure->name));
    copier->import->copies[structure->id] = copy->id + 1;
    for (size_t i = 0; i < structure->fields.count; i++) {
        Field field = structure->fields.items[i];
        field.type = map_type(copier, field.type);
        struct_add_field(tree->arena, copy, field);
    }
    import_declaration(copier, structure->id);
    return copy;
}

Symbol *import_symbol(Tree *tree, Import *import, const Symbol *symbol)
{
    if (symbol->builtin)
        return tree_builtin(tree, symbol->name);
    Symbol *copy = known_copy(tree, import, symbol->id).symbol;
    if (copy)
        return copy;
    const Copier copier = {tree, COPY_IMPORTING, import};
    const char *name = symbol->global ? tree_fresh_name(tree, symbol->name) : symbol->name;
    copy = symbol_new(tree, name, symbol->type, symbol->storage);
    import->copies[symbol->id] = copy->id + 1;
    copy->precision = symbol->precision;
    copy->length = symbol->length;
    copy->value = symbol->value;
    relink(&copier, (Entity){.symbol = copy});
    if (symbol->global)
        import_declaration(&copier, symbol->id);
    return copy;
}

/* Overloads keep one name. */
static const char *name_for_function(Tree *tree, const Import *import, const char *name)
{
    for (size_t id = 0; id < import->library->id_count; id++) {
        const Function *sibling = known_copy(tree, import, id).function;
        if (sibling && strcmp(import->library->entities.items[id].function->name, name) == 0)
            return sibling->name;
    }
    return tree_fresh_name(tree, name);
}

Function *import_function(Tree *tree, Import *import, const Function *function)
{
    Function *copy = known_copy(tree, import, function->id).function;
    if (copy)
        return copy;
    const Copier copier = {tree, COPY_IMPORTING, import};
    copy = function_new(tree, name_for_function(tree, import, function->name), function->result);
    import->copies[function->id] = copy->id + 1;
    copy->precision = function->precision;
    copy->parameters = function->parameters;
    copy->body = function->body;
    copy->defined = copy->imported = true;
    relink(&copier, (Entity){.function = copy});
    import_declaration(&copier, function->id);
    return copy;
}
