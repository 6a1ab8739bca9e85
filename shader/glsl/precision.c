/* Finds and lowers highp. */
#include "shader/glsl/precision.h"

#include "shader/tree/walk.h"

typedef struct HighpSearch {
    bool lower;
    bool found;
    Location place;
} HighpSearch;

static void meet(HighpSearch *search, Precision *precision, Location location)
{
    if (*precision != PRECISION_HIGH)
        return;
    if (!search->found)
        search->place = location;
    search->found = true;
    if (search->lower)
        *precision = PRECISION_MEDIUM;
}

static bool meet_declaration(Walk *walk, Stmt *stmt)
{
    HighpSearch *search = walk->context;
    meet(search,
         stmt->symbol     ? &stmt->symbol->precision
         : stmt->function ? &stmt->function->precision
                          : &stmt->precision,
         stmt->location);
    for (size_t i = 0; stmt->function && i < stmt->function->parameters.count; i++)
        meet(search, &stmt->function->parameters.items[i]->precision, stmt->location);
    for (size_t i = 0; stmt->structure && i < stmt->structure->fields.count; i++)
        meet(search, &stmt->structure->fields.items[i].precision, stmt->location);
    return true;
}

bool tree_find_highp(Tree *tree, Location *place)
{
    HighpSearch search = {0};
    walk_tree(&(Walk){.tree = tree, .context = &search, .enter_stmt = meet_declaration});
    *place = search.place;
    return search.found;
}

void tree_lower_to_mediump(Tree *tree)
{
    walk_tree(&(Walk){
        .tree = tree, .context = &(HighpSearch){.lower = true}, .enter_stmt = meet_declaration});
}

/* In a vertex shader only samplers are not highp from the start. */
static void lower(Type type, Precision *precision, Precision twin)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++)
        lower(type.structure->fields.items[i].type, &type.structure->fields.items[i].precision,
              PRECISION_DEFAULT);
    if (twin != PRECISION_DEFAULT)
        *precision = twin;
    else if (*precision == PRECISION_HIGH ||
             (*precision == PRECISION_DEFAULT && type.base != TYPE_SAMPLER))
        *precision = PRECISION_MEDIUM;
}

void trees_share_mediump(Tree *vertex, const Tree *fragment)
{
    Map uniforms = {0};
    for (size_t i = 0; i < fragment->globals.count; i++) {
        Symbol *symbol = fragment->globals.items[i]->symbol;
        if (symbol && symbol->storage == STORAGE_UNIFORM)
            map_put(vertex->arena, &uniforms, symbol->name, symbol);
    }
    for (size_t i = 0; i < vertex->globals.count; i++) {
        Stmt *stmt = vertex->globals.items[i];
        const Symbol *twin = stmt->symbol && stmt->symbol->storage == STORAGE_UNIFORM
                                 ? map_get(&uniforms, stmt->symbol->name)
                                 : NULL;
        if (twin)
            lower(stmt->symbol->type, &stmt->symbol->precision, twin->precision);
        if (stmt->kind == STMT_PRECISION && stmt->type.base == TYPE_SAMPLER &&
            stmt->precision == PRECISION_HIGH)
            stmt->precision = PRECISION_MEDIUM;
    }
}
