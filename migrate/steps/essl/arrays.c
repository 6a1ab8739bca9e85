/* In GLSL ES an array is no value: it can be indexed and passed, but not built, assigned, compared
 * or returned. This does each of those element by element. */
#include "migrate/steps/essl/passes.h"

static size_t member_count(Type type)
{
    return type.length == 0 && type.structure ? type.structure->fields.count : type.length;
}

static Expr *member(Tree *tree, const Expr *whole, size_t i)
{
    Expr *copy = expr_clone(tree, whole);
    return whole->type.length > 0
               ? build_member(tree, copy, i)
               : build_field(tree, copy, whole->type.structure->fields.items[i].name);
}

static Expr *element(Tree *tree, const Expr *array, const Stmt *loop)
{
    return build_index(tree, expr_clone(tree, array), essl_loop_index(tree, loop));
}

/* `value` is a constructor or a place, and neither side has effects that would be repeated. */
static void copy_members(Tree *tree, Stmts *out, Expr *target, Expr *value)
{
    if (!type_has_array(target->type)) {
        stmts_push(tree, out, stmt_assign(tree, target, value));
    } else if (value->kind != EXPR_CONSTRUCT && target->type.length > 0) {
        Stmt *loop = essl_counted_loop(tree, "i", 0, target->type.length);
        copy_members(tree, &loop->body, element(tree, target, loop), element(tree, value, loop));
        stmts_push(tree, out, loop);
    } else {
        for (size_t i = 0; i < member_count(target->type); i++)
            copy_members(tree, out, member(tree, target, i),
                         value->kind == EXPR_CONSTRUCT ? value->operands[i]
                                                       : member(tree, value, i));
    }
}

static Expr *compare(Essl *essl, Expr *left, Expr *right);

static void fill_comparison(Essl *essl, Function *function, Type type)
{
    Tree *tree = essl->tree;
    const Expr *a = build_variable(tree, essl_add_parameter(tree, function, "a", type));
    const Expr *b = build_variable(tree, essl_add_parameter(tree, function, "b", type));
    Stmt *loop = type.length > 0 ? essl_counted_loop(tree, "i", 0, type.length) : NULL;
    if (loop)
        stmts_push(tree, &function->body, loop);
    for (size_t i = 0; i < (loop ? 1 : member_count(type)); i++) {
        Expr *same = loop ? compare(essl, element(tree, a, loop), element(tree, b, loop))
                          : compare(essl, member(tree, a, i), member(tree, b, i));
        stmts_push(tree, loop ? &loop->body : &function->body,
                   stmt_if(tree, build_unary(tree, OP_NOT, same),
                           stmt_return(tree, build_bool(tree, false))));
    }
    stmts_push(tree, &function->body, stmt_return(tree, build_bool(tree, true)));
}

/* A struct that holds a matrix which is not square is compared here too, since that gets padding.
 */
static bool compares_by_members(Type type)
{
    return !type_is_matrix(type) && essl_lacks_values_of(type);
}

static Expr *compare(Essl *essl, Expr *left, Expr *right)
{
    Tree *tree = essl->tree;
    const Type type = left->type;
    if (!compares_by_members(type))
        return build_binary(tree, OP_EQUAL, left, right);
    const char *key = arena_format(tree->arena, "== %s %zu", type_describe(tree->arena, type),
                                   type.structure ? type.structure->id : 0);
    Function *function = essl_helper(essl, key, "are_equal", type_vector(TYPE_BOOL, 1), NULL);
    if (function->parameters.count == 0)
        fill_comparison(essl, function, type);
    return build_call(tree, function, ARGUMENTS(left, right));
}

static bool has_inner_write(const Expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        if (expr_is_write(expr->operands[i]) || has_inner_write(expr->operands[i]))
            return true;
    return false;
}

typedef struct Expander {
    Essl *essl;
    unsigned conditions; /* at the start of the statement */
    bool ordered;        /* the statement writes something before its end */
} Expander;

static Expr *give_up(Walk *walk, Expr *expr)
{
    const Expander *expander = walk->context;
    walk->stop = !refuse(expander->essl->error, expr->location,
                         "Put the array into a variable, in a statement of its own.",
                         "GLSL ES cannot use an array as a value in the middle of this expression");
    return expr;
}

/* Works `expr` out before the statement, into a variable of its own. */
static Expr *hoist(Walk *walk, Expr *expr)
{
    Tree *tree = walk->tree;
    const Expander *expander = walk->context;
    if (expander->ordered || (walk->conditions > expander->conditions && expr_has_effects(expr)))
        return give_up(walk, expr);
    Symbol *symbol =
        symbol_new(tree, tree_fresh_name(tree, "values"), expr->type, STORAGE_VARIABLE);
    stmts_push(tree, &walk->before, stmt_declare(tree, symbol, NULL));
    if (expr->kind == EXPR_CALL) {
        Expr **arguments = arena_alloc(tree->arena, expr->count + 1, sizeof *arguments);
        for (size_t i = 0; i <= expr->count; i++)
            arguments[i] = i < expr->count ? expr->operands[i] : build_variable(tree, symbol);
        stmts_push(tree, &walk->before,
                   stmt_expr(tree, build_call(tree, expr->function,
                                              (Operands){arguments, expr->count + 1})));
    } else if (expr->kind == EXPR_SELECT) {
        Stmt *choice = stmt_if(tree, expr->operands[0], NULL);
        copy_members(tree, &choice->body, build_variable(tree, symbol), expr->operands[1]);
        copy_members(tree, &choice->otherwise, build_variable(tree, symbol), expr->operands[2]);
        stmts_push(tree, &walk->before, choice);
    } else {
        copy_members(tree, &walk->before, build_variable(tree, symbol), expr);
    }
    return build_variable(tree, symbol);
}

static bool mentions(const Expr *expr, const Symbol *symbol)
{
    for (size_t i = 0; i < expr->count; i++)
        if (mentions(expr->operands[i], symbol))
            return true;
    return expr->kind == EXPR_CALL || (expr->kind == EXPR_VARIABLE && expr->symbol == symbol);
}

/* Whether a constructor can write its members straight to where they are going. */
static bool goes_directly(const Walk *walk, const Expr *construct)
{
    const Expr *parent = walk->parent;
    if (!parent)
        return walk->stmt->kind != STMT_EXPR;
    return parent->kind == EXPR_CONSTRUCT ||
           (parent->kind == EXPR_ASSIGN && !mentions(construct, expr_root(parent->operands[0])));
}

static Expr *expand_expr(Walk *walk, Expr *expr)
{
    Essl *essl = ((Expander *)walk->context)->essl;
    if (expr->kind == EXPR_BINARY && expr->op != OP_COMMA &&
        compares_by_members(expr->operands[0]->type)) {
        essl->counts[ESSL_ARRAY]++;
        Expr *same = compare(essl, expr->operands[0], expr->operands[1]);
        return expr->op == OP_EQUAL ? same : build_unary(walk->tree, OP_NOT, same);
    }
    if (!type_has_array(expr->type))
        return expr;
    if (expr->kind == EXPR_BINARY ||
        (expr->kind == EXPR_ASSIGN && (walk->parent || walk->stmt->kind != STMT_EXPR)))
        return give_up(walk, expr);
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_SELECT ||
        (expr->kind == EXPR_CONSTRUCT && !goes_directly(walk, expr)))
        return hoist(walk, expr);
    const bool is_copied = expr->kind != EXPR_ASSIGN && expr->kind != EXPR_CONSTRUCT &&
                           (!walk->parent || type_has_array(walk->parent->type));
    return is_copied && expr_has_effects(expr) ? give_up(walk, expr) : expr;
}

static bool start_stmt(Walk *walk, Stmt *stmt)
{
    Expander *expander = walk->context;
    expander->conditions = walk->conditions;
    expander->ordered = stmt->expr && has_inner_write(stmt->expr);
    return true;
}

static Stmt *expand_stmt(Walk *walk, Stmt *stmt)
{
    Tree *tree = walk->tree;
    Expr *value = stmt->expr;
    if (!value || !type_has_array(value->type))
        return stmt;
    ((Expander *)walk->context)->essl->counts[ESSL_ARRAY]++;
    stmt->expr = NULL;
    if (stmt->kind == STMT_DECLARE) {
        copy_members(tree, &walk->after, build_variable(tree, stmt->symbol), value);
    } else if (stmt->kind == STMT_RETURN) {
        const Symbols parameters = walk->function->parameters;
        copy_members(tree, &walk->before,
                     build_variable(tree, parameters.items[parameters.count - 1]), value);
        const Stmts body = walk->function->body;
        if (stmt == body.items[body.count - 1]) {
            essl_hand_over_comments(stmt, walk->before);
            return NULL;
        }
    } else {
        if (value->kind == EXPR_ASSIGN)
            copy_members(tree, &walk->before, value->operands[0], value->operands[1]);
        essl_hand_over_comments(stmt, walk->before);
        return NULL;
    }
    return stmt;
}

/* An array result becomes a last, `out` parameter. */
static void return_by_parameter(Tree *tree)
{
    const size_t count = tree->id_count;
    for (size_t id = 0; id < count; id++) {
        Function *function = tree->entities.items[id].function;
        if (!function || !type_has_array(function->result))
            continue;
        vec_unshare(tree->arena, &function->parameters);
        essl_add_parameter(tree, function, tree_fresh_name(tree, "result"), function->result)
            ->storage = STORAGE_OUT;
        function->result = type_void();
    }
}

bool essl_expand_arrays(Essl *essl)
{
    return_by_parameter(essl->tree);
    if (!essl->has_whole_values)
        return true;
    Expander expander = {.essl = essl};
    return walk_tree(&(Walk){.tree = essl->tree,
                             .context = &expander,
                             .enter_stmt = start_stmt,
                             .leave_stmt = expand_stmt,
                             .leave_expr = expand_expr});
}
