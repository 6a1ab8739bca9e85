/* Makes a changed tree fit to print: every global stands before its first use, and no name hides
 * one that is needed. So a step need not think about either. */
#include "shader/tree/build.h"
#include "shader/tree/builtin.h"
#include "shader/tree/keyword.h"
#include "shader/tree/places.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"
#include "shader/tree/scope.h"
#include "shader/tree/walk.h"

#include <string.h>

typedef struct Sorter {
    Tree *tree;
    Stmt **waiting; /* by id: the first statement that declares it, until that is placed */
    size_t waiting_count;
    Stmts sorted;
} Sorter;

static size_t declared_id(const Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARE || stmt->kind == STMT_STRUCT)
        return stmt->kind == STMT_DECLARE ? stmt->symbol->id : stmt->structure->id;
    return stmt->kind == STMT_PROTOTYPE || stmt->kind == STMT_FUNCTION ? stmt->function->id
                                                                       : SIZE_MAX;
}

static void place(Sorter *sorter, Stmt *stmt);

static void place_id(Sorter *sorter, size_t id)
{
    Stmt *stmt = sorter->waiting[id];
    sorter->waiting[id] = NULL;
    if (!stmt)
        return;
    sorter->waiting_count--;
    place(sorter, stmt);
}

static bool place_mentioned(Walk *walk, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL)
        place_id(walk->context, expr->kind == EXPR_CALL ? expr->function->id : expr->symbol->id);
    if (expr->type.structure)
        place_id(walk->context, expr->type.structure->id);
    return true;
}

static bool place_types(Walk *walk, Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARE && stmt->symbol->type.structure)
        place_id(walk->context, stmt->symbol->type.structure->id);
    if (stmt->kind == STMT_DECLARE && stmt->symbol->length)
        walk_expr(walk, stmt->symbol->length);
    for (size_t i = 0; stmt->kind == STMT_STRUCT && i < stmt->structure->fields.count; i++)
        if (stmt->structure->fields.items[i].type.structure)
            place_id(walk->context, stmt->structure->fields.items[i].type.structure->id);
    return true;
}

static void place(Sorter *sorter, Stmt *stmt)
{
    Walk walk = {.tree = sorter->tree,
                 .context = sorter,
                 .enter_stmt = place_types,
                 .enter_expr = place_mentioned};
    if (sorter->waiting_count > 0)
        walk_stmts(&walk, &(Stmts){&stmt, 1, 1});
    stmts_push(sorter->tree, &sorter->sorted, stmt);
}

static void sort_globals(Tree *tree)
{
    Sorter sorter = {.tree = tree,
                     .waiting = arena_alloc(tree->arena, tree->id_count, sizeof(Stmt *))};
    const Stmts globals = tree->globals;
    bool *first = arena_alloc(tree->arena, globals.count, sizeof *first);
    for (size_t i = 0; i < globals.count; i++) {
        const size_t id = declared_id(globals.items[i]);
        first[i] = id != SIZE_MAX && !sorter.waiting[id];
        if (first[i])
            sorter.waiting[id] = globals.items[i];
        sorter.waiting_count += first[i];
    }
    for (size_t i = 0; i < globals.count; i++) {
        if (first[i])
            place_id(&sorter, declared_id(globals.items[i]));
        else
            place(&sorter, globals.items[i]);
    }
    tree->globals = sorter.sorted;
    tree->preamble = 0;
}

typedef struct Namer {
    Tree *tree;
    Scopes scopes;
    Map macros;
    const Symbol *stuck; /* it hides a function, but the host program knows it by its name */
} Namer;

static const char **name_of(Entity entity)
{
    if (entity.symbol)
        return &entity.symbol->name;
    return entity.function ? &entity.function->name : &entity.structure->name;
}

static bool is_interface(Entity entity)
{
    return entity.symbol && entity.symbol->storage >= STORAGE_UNIFORM &&
           entity.symbol->storage <= STORAGE_VARYING;
}

static void rename_entity(Namer *namer, Entity entity)
{
    if (is_interface(entity))
        namer->stuck = entity.symbol;
    else
        *name_of(entity) = tree_fresh_name(namer->tree, *name_of(entity));
}

/* A meaning that has been renamed since no longer counts. */
static Meaning *current(Meaning *meaning)
{
    while (meaning && strcmp(meaning->name, *name_of(meaning->entity)) != 0)
        meaning = meaning->hidden;
    return meaning;
}

/* Renames each declaration that hides what a name must refer to: `wanted`, or else a built-in. */
static void uncover(Namer *namer, const char *name, Entity wanted)
{
    for (Meaning *meaning = current(scopes_find(&namer->scopes, name)); meaning;
         meaning = current(meaning->hidden)) {
        const Entity found = meaning->entity;
        if ((found.function && wanted.function) ||
            (found.symbol == wanted.symbol && found.structure == wanted.structure &&
             !found.function))
            return;
        rename_entity(namer, found);
    }
}

static void mention_type(Namer *namer, Type type)
{
    if (type.structure)
        uncover(namer, type.structure->name, (Entity){.structure = type.structure});
}

static void declare(Namer *namer, Entity entity)
{
    const char *name = *name_of(entity);
    const Meaning *rival = current(scopes_find(&namer->scopes, name));
    const bool macro = entity.symbol && entity.symbol->storage == STORAGE_DEFINE;
    const bool clash = rival && rival->depth == namer->scopes.depth &&
                       !(rival->entity.function && entity.function);
    if (is_interface(entity)) {
        if (clash)
            rename_entity(namer, rival->entity);
    } else if (clash || map_get(&namer->macros, name) || (entity.function && builtin_find(name)) ||
               word_is_keyword(name, namer->tree->dialect)) {
        rename_entity(namer, entity);
    }
    scopes_declare(&namer->scopes, *name_of(entity), entity);
    if (macro)
        map_put(namer->tree->arena, &namer->macros, entity.symbol->name, entity.symbol);
}

static void name_expr(Namer *namer, const Expr *expr)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_VARIABLE && !expr->symbol->builtin)
        uncover(namer, expr->symbol->name, (Entity){.symbol = expr->symbol});
    else if (expr->kind == EXPR_CALL)
        uncover(namer, expr->function->name, (Entity){.function = expr->function});
    else if (expr->kind == EXPR_BUILTIN)
        uncover(namer, expr->builtin->name, (Entity){0});
    else if (expr->kind == EXPR_CONSTRUCT)
        mention_type(namer, expr->type);
    for (size_t i = 0; i < expr->count; i++)
        name_expr(namer, expr->operands[i]);
}

static void name_symbol(Namer *namer, Symbol *symbol)
{
    mention_type(namer, symbol->type);
    name_expr(namer, symbol->length);
    declare(namer, (Entity){.symbol = symbol});
}

static void name_stmts(Namer *namer, Stmts list);

/* Compilers disagree on whether a body may declare a parameter's or a loop index's name again, so
 * each pair shares one scope here. */
static void name_stmt(Namer *namer, const Stmt *stmt)
{
    Function *function = stmt->function;
    if (stmt->kind == STMT_DECLARE) {
        name_expr(namer, stmt->expr);
        name_symbol(namer, stmt->symbol);
        return;
    }
    if (stmt->kind == STMT_STRUCT)
        declare(namer, (Entity){.structure = stmt->structure});
    if (function)
        declare(namer, (Entity){.function = function});
    scopes_enter(&namer->scopes);
    for (size_t i = 0; stmt->kind == STMT_FUNCTION && function && i < function->parameters.count;
         i++)
        name_symbol(namer, function->parameters.items[i]);
    name_stmts(namer, stmt->init);
    name_expr(namer, stmt->expr);
    name_expr(namer, stmt->step);
    name_stmts(namer, stmt->kind == STMT_FUNCTION && function ? function->body : stmt->body);
    scopes_leave(&namer->scopes);
    scopes_enter(&namer->scopes);
    name_stmts(namer, stmt->otherwise);
    scopes_leave(&namer->scopes);
}

static void name_stmts(Namer *namer, Stmts list)
{
    for (size_t i = 0; i < list.count; i++)
        name_stmt(namer, list.items[i]);
}

static Shader *shader_of(Arena *arena, Tree *tree, const char *file, const char *source)
{
    Shader *shader = arena_new(arena, Shader);
    *shader = (Shader){.file = arena_string(arena, file ? file : tree->file),
                       .stage = tree->stage,
                       .language = tree->dialect == DIALECT_ES100 ? LANGUAGE_ESSL : LANGUAGE_GLSL,
                       .source = source,
                       .tree = tree->travels ? tree : NULL};
    return shader;
}

const Shader *tree_to_shader(Arena *arena, Tree *tree, const char *file, Error *error)
{
    if (!tree->fault)
        sort_globals(tree);
    if (tree->travels && !tree->fault) {
        tree_count_uses(tree);
        return shader_of(arena, tree, file, arena_format(arena, "// The tree at %p", (void *)tree));
    }
    if (!tree_validate(tree, error))
        return NULL;
    Namer namer = {.tree = tree, .scopes = {.arena = tree->arena}};
    name_stmts(&namer, tree->globals);
    if (namer.stuck) {
        error_set_at(error, ERROR_REFUSED, namer.stuck->location,
                     "'%s' hides something of the same name that the new code needs",
                     namer.stuck->name);
        error_hint(error, "rename it, here and where the pipeline sets it");
        return NULL;
    }
    Shader *shader = shader_of(arena, tree, file, arena_string(arena, tree_print(tree)));
    places_record(arena, tree, shader);
    return shader;
}
