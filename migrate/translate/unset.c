#include "migrate/translate/unset.h"

#include "shader/tree/build.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

enum { MOST_NAMES = 8 };

/* What the code does with a variable, in the order in which it is written. */
typedef struct FirstUse {
    bool is_set;        /* it has got a value that owes nothing to the old one */
    bool is_read_unset; /* it was read before that */
} FirstUse;

typedef struct UnsetSearch {
    FirstUse *uses; /* by id */
    Strings names;
} UnsetSearch;

/* An assignment is left after its value, so `x = x + y` reads x first. */
static Expr *note_use(Walk *walk, Expr *expr)
{
    FirstUse *uses = ((UnsetSearch *)walk->context)->uses;
    if (expr->kind == EXPR_VARIABLE && walk->access != ACCESS_WRITE)
        uses[expr->symbol->id].is_read_unset |= !uses[expr->symbol->id].is_set;
    const Symbol *target = expr->kind == EXPR_ASSIGN ? expr_root(expr->operands[0]) : NULL;
    if (target && expr->op == OP_NONE && !uses[target->id].is_set)
        uses[target->id].is_set = !expr_mentions(expr->operands[1], target);
    for (size_t i = 0; expr->kind == EXPR_CALL && i < expr->count; i++) {
        target = expr_root(expr->operands[i]);
        if (target && expr->function->parameters.items[i]->storage >= STORAGE_OUT)
            uses[target->id].is_set = true;
    }
    return expr;
}

/* Functions do not run in the order in which they are written, so a global counts only if nothing
 * ever sets it. */
static bool needs_zero(const UnsetSearch *search, const Symbol *symbol)
{
    const FirstUse use = search->uses[symbol->id];
    return use.is_read_unset && !(symbol->global && use.is_set) && type_is_numeric(symbol->type);
}

static Expr *build_zero(Tree *tree, Type type)
{
    static const double zeros[16] = {0};
    return build_value(tree, type, zeros);
}

static bool add_initialiser(Walk *walk, Stmt *stmt)
{
    UnsetSearch *search = walk->context;
    if (stmt->kind == STMT_DECLARE && !stmt->expr && stmt->symbol->storage == STORAGE_VARIABLE &&
        needs_zero(search, stmt->symbol)) {
        stmt->expr = build_zero(walk->tree, stmt->symbol->type);
        if (search->names.count < MOST_NAMES)
            strings_add_once(walk->tree->arena, &search->names, stmt->symbol->name);
    }
    return true;
}

const char *tree_zero_unset(Tree *tree)
{
    UnsetSearch search = {.uses = arena_alloc(tree->arena, tree->id_count + 1, sizeof(FirstUse))};
    tree_mark_globals(tree);
    walk_tree(&(Walk){.tree = tree, .context = &search, .leave_expr = note_use});
    walk_tree(&(Walk){.tree = tree, .context = &search, .enter_stmt = add_initialiser});
    Symbol *color = tree_find_global(tree, "gl_FragColor");
    if (color && tree->main && needs_zero(&search, color)) {
        Stmt *start = stmt_set(tree, color, build_zero(tree, color->type));
        tree_prepend_to_main(tree, (Stmts){&start, 1, 1});
        vec_push(tree->arena, &search.names, color->name);
    }
    Text text = {.arena = tree->arena};
    for (size_t i = 0; i < search.names.count; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "", search.names.items[i]);
    if (search.names.count >= MOST_NAMES)
        text_add(&text, " and any like them");
    return search.names.count > 0 ? text_string(&text) : NULL;
}
