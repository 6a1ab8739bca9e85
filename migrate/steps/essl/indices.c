/* GLSL ES promises indexing by constants and loop indices only. Any other index is found by a loop
 * that compares its own index with it. */
#include "migrate/steps/essl/passes.h"
#include "shader/glsl/appendix_a.h"

static bool is_dynamic(const Tree *tree, const Expr *expr)
{
    return expr->kind == EXPR_INDEX && !index_is_portable(tree, expr);
}

/* The first dynamic index on the way from a variable to this part of it, or NULL. */
static Expr *dynamic_in_path(const Tree *tree, Expr *place)
{
    Expr *found = NULL;
    for (; place->kind == EXPR_INDEX || place->kind == EXPR_FIELD || place->kind == EXPR_SWIZZLE;
         place = place->operands[0])
        found = is_dynamic(tree, place) ? place : found;
    return found;
}

static Expr *dynamic_target(const Tree *tree, Expr *expr)
{
    if (expr_is_write(expr))
        return dynamic_in_path(tree, expr->operands[0]);
    for (size_t i = 0; expr->kind == EXPR_CALL && i < expr->count; i++) {
        Expr *found = expr->function->parameters.items[i]->storage >= STORAGE_OUT
                          ? dynamic_in_path(tree, expr->operands[i])
                          : NULL;
        if (found)
            return found;
    }
    return NULL;
}

/* Works an operand out before the statement. */
static Expr *hoist(Tree *tree, Stmts *out, Expr *operand, const char *name)
{
    Stmt *local = stmt_local(tree, name, operand);
    stmts_push(tree, out, local);
    return build_variable(tree, local->symbol);
}

/* `a[i] = x;` becomes `for (int k = 0; k < N; k++) if (k == i) a[k] = x;`. */
static void spread_write(Essl *essl, Stmts *out, Stmt *stmt)
{
    Tree *tree = essl->tree;
    Expr *write = stmt->expr;
    Expr *element = dynamic_target(tree, write);
    if (!element && write->kind == EXPR_ASSIGN)
        element = dynamic_target(tree, write->operands[1]);
    if (!element) {
        stmts_push(tree, out, stmt);
        return;
    }
    Expr *index = element->operands[1];
    if (index->kind != EXPR_VARIABLE || index->symbol->global ||
        stmts_count_writes(tree, (Stmts){&stmt, 1, 1}, index->symbol) > 0)
        index = hoist(tree, out, index, "index");
    if (write->kind == EXPR_ASSIGN && write->operands[1]->count > 0 &&
        !dynamic_target(tree, write->operands[1]) && dynamic_target(tree, write))
        write->operands[1] = hoist(tree, out, write->operands[1], "value");
    Stmt *loop = essl_counted_loop(tree, "k", 0, type_index_count(element->operands[0]->type));
    Stmt *match =
        stmt_if(tree, build_binary(tree, OP_EQUAL, essl_loop_index(tree, loop), index), NULL);
    element->operands[1] = essl_loop_index(tree, loop);
    spread_write(essl, &match->body, stmt);
    stmts_push(tree, &loop->body, match);
    stmts_push(tree, out, loop);
    essl->counts[ESSL_INDEX]++;
}

static Stmt *spread_writes(Walk *walk, Stmt *stmt)
{
    Tree *tree = walk->tree;
    if (stmt->kind == STMT_DECLARE && stmt->expr && dynamic_target(tree, stmt->expr)) {
        spread_write(walk->context, &walk->after, stmt_set(tree, stmt->symbol, stmt->expr));
        stmt->expr = NULL;
    }
    if (stmt->kind != STMT_EXPR)
        return stmt;
    spread_write(walk->context, &walk->before, stmt_expr(tree, stmt->expr));
    essl_hand_over_comments(stmt, walk->before);
    return NULL;
}

static void fill_pick(Tree *tree, Function *function, Type type)
{
    Symbol *items = essl_add_parameter(tree, function, "items", type);
    Symbol *index = essl_add_parameter(tree, function, "index", type_vector(TYPE_INT, 1));
    Symbol *item = symbol_new(tree, "item", function->result, STORAGE_VARIABLE);
    stmts_push(tree, &function->body,
               stmt_declare(tree, item, build_member(tree, build_variable(tree, items), 0)));
    Stmt *loop = essl_counted_loop(tree, "k", 1, type_index_count(type));
    Stmt *take = stmt_set(
        tree, item, build_index(tree, build_variable(tree, items), essl_loop_index(tree, loop)));
    stmts_push(tree, &loop->body,
               stmt_if(tree,
                       build_binary(tree, OP_EQUAL, essl_loop_index(tree, loop),
                                    build_variable(tree, index)),
                       take));
    stmts_push(tree, &function->body, loop);
    stmts_push(tree, &function->body, stmt_return(tree, build_variable(tree, item)));
}

static Expr *pick(Walk *walk, Expr *expr)
{
    Essl *essl = walk->context;
    Tree *tree = walk->tree;
    if (!is_dynamic(tree, expr))
        return expr;
    if (walk->access != ACCESS_READ || type_has_sampler(expr->type) || type_has_array(expr->type)) {
        walk->stop =
            !refuse(essl->error, expr->operands[1]->location,
                    walk->access != ACCESS_READ ? "Write this element in a statement of its own."
                                                : "Choose among constant indices with `if`.",
                    "GLSL ES takes only constants and loop indices as an index here");
        return expr;
    }
    const Type type = expr->operands[0]->type;
    const char *key = arena_format(tree->arena, "[] %s %zu", type_describe(tree->arena, type),
                                   type.structure ? type.structure->id : 0);
    Function *function =
        essl_helper(essl, key, "pick", expr->type,
                    "items[index], by the only kind of index that GLSL ES promises.");
    if (function->parameters.count == 0)
        fill_pick(tree, function, type);
    essl->counts[ESSL_INDEX]++;
    return build_call(tree, function, ARGUMENTS(expr->operands[0], expr->operands[1]));
}

bool essl_legalise_indices(Essl *essl)
{
    tree_mark_loop_indices(essl->tree);
    if (!essl->has_computed_indices)
        return true;
    walk_tree(&(Walk){.tree = essl->tree, .context = essl, .leave_stmt = spread_writes});
    return walk_tree(&(Walk){.tree = essl->tree, .context = essl, .leave_expr = pick});
}
