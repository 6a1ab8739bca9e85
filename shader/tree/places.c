/* Carries the places of a shader's statements through printing and parsing. */
#include "shader/tree/places.h"

#include "shader/tree/build.h"
#include "shader/tree/walk.h"

/* Collects the statements whose number and order printing keeps. */
static bool add_stmt(Walk *walk, Stmt *stmt)
{
    if (walk->function && stmt->kind != STMT_EMPTY && stmt->kind != STMT_BLOCK)
        stmts_push(walk->tree, walk->context, stmt);
    return true;
}

static Stmts list_stmts(Tree *tree)
{
    Stmts list = {0};
    Walk walk = {.tree = tree, .context = &list, .enter_stmt = add_stmt};
    walk_tree(&walk);
    return list;
}

void places_record(Arena *arena, Tree *tree, Shader *shader)
{
    const Stmts list = list_stmts(tree);
    Location *places = arena_alloc(arena, list.count, sizeof *places);
    const char *file = NULL;
    for (size_t i = 0; i < list.count; i++) {
        places[i] = list.items[i]->location;
        if (!string_equal(file, places[i].file))
            file = arena_string(arena, places[i].file);
        places[i].file = file;
    }
    shader->places = places;
    shader->place_count = list.count;
}

static bool place_expr(Walk *walk, Expr *expr)
{
    expr->location = walk->stmt ? walk->stmt->location : expr->location;
    return true;
}

void places_restore(Tree *tree, const Shader *shader)
{
    if (shader->place_count == 0)
        return;
    const Stmts list = list_stmts(tree);
    if (list.count != shader->place_count)
        return;
    for (size_t i = 0; i < list.count; i++) {
        Stmt *stmt = list.items[i];
        if (shader->places[i].file && shader->places[i].line > 0)
            stmt->location = shader->places[i];
        if (stmt->kind == STMT_DECLARE)
            stmt->symbol->location = stmt->location;
    }
    Walk walk = {.tree = tree, .enter_expr = place_expr};
    walk_tree(&walk);
}
