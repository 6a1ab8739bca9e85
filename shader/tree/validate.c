/* Checks a tree after it has been built or changed: every node is built again and must come out
 * with the same type, and every name must be in scope. */
#include "shader/tree/build.h"
#include "shader/tree/print.h"

typedef struct Validator {
    Tree *tree;
    Error *error;
    bool *in_scope; /* by id */
    const Function *function;
    unsigned loops;
} Validator;

static bool reject(const Validator *validator, Location location, const char *fault,
                   const Expr *expr)
{
    error_set_at(validator->error, ERROR_REFUSED, location, "glstep made a faulty shader: %s",
                 fault);
    if (expr)
        error_hint(validator->error, "in: %.300s", expr_print(validator->tree->arena, expr));
    error_hint(validator->error, "this is a fault in glstep; please report it with this shader");
    return false;
}

static bool is_declared(const Validator *validator, const Expr *expr)
{
    const Tree *tree = validator->tree;
    const size_t id = expr->kind == EXPR_CALL ? expr->function->id : expr->symbol->id;
    if (id >= tree->id_count)
        return false;
    if (expr->kind == EXPR_CALL)
        return tree->entities.items[id].function == expr->function && validator->in_scope[id];
    return tree->entities.items[id].symbol == expr->symbol &&
           (expr->symbol->builtin || validator->in_scope[id]);
}

static bool check_expr(const Validator *validator, const Expr *expr)
{
    if (!expr)
        return true;
    for (size_t i = 0; i < expr->count; i++)
        if (!check_expr(validator, expr->operands[i]))
            return false;
    if ((expr->kind == EXPR_VARIABLE || expr->kind == EXPR_CALL) && !is_declared(validator, expr))
        return reject(validator, expr->location, "a name is not in scope", expr);
    Tree *tree = validator->tree;
    const size_t conversions = tree->conversions;
    const Type type = expr->kind == EXPR_VARIABLE  ? expr->symbol->type
                      : expr->kind == EXPR_LITERAL ? expr->type
                                                   : build_again(tree, expr)->type;
    if (tree->fault)
        return reject(validator, expr->location, tree->fault, expr);
    if (!type_equal(type, expr->type) || tree->conversions != conversions)
        return reject(validator, expr->location, "an expression has the wrong type", expr);
    return true;
}

static bool has_type(const Expr *expr, Type type)
{
    return type_equal(expr ? expr->type : type_void(), type);
}

/* What is wrong with the statement itself, or NULL. */
static const char *stmt_fault(const Validator *validator, const Stmt *stmt)
{
    const bool global = !validator->function;
    switch (stmt->kind) {
    case STMT_DECLARE:
        return !stmt->expr || has_type(stmt->expr, stmt->symbol->type)
                   ? NULL
                   : "an initialiser has the wrong type";
    case STMT_IF:
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO:
        return has_type(stmt->expr, type_vector(TYPE_BOOL, 1)) ||
                       (stmt->kind == STMT_FOR && !stmt->expr)
                   ? NULL
                   : "a condition is no bool";
    case STMT_RETURN:
        return !global && has_type(stmt->expr, validator->function->result)
                   ? NULL
                   : "a return has the wrong type";
    case STMT_BREAK:
    case STMT_CONTINUE:
        return validator->loops > 0 ? NULL : "a jump is outside any loop";
    case STMT_DISCARD:
        return validator->tree->stage == STAGE_FRAGMENT ? NULL : "a vertex shader discards";
    case STMT_EXPR:
        return global ? "a statement is outside any function" : NULL;
    case STMT_FUNCTION:
        return global ? NULL : "a function is inside another";
    default:
        return NULL;
    }
}

static bool check_stmts(Validator *validator, Stmts list);

static void end_scope(const Validator *validator, Stmts list)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i]->kind == STMT_DECLARE)
            validator->in_scope[list.items[i]->symbol->id] = false;
}

static bool check_block(Validator *validator, Stmts list)
{
    const bool valid = check_stmts(validator, list);
    end_scope(validator, list);
    return valid;
}

static bool check_function(Validator *validator, const Function *function)
{
    for (size_t i = 0; i < function->parameters.count; i++)
        validator->in_scope[function->parameters.items[i]->id] = true;
    validator->function = function;
    const bool valid = check_block(validator, function->body);
    validator->function = NULL;
    for (size_t i = 0; i < function->parameters.count; i++)
        validator->in_scope[function->parameters.items[i]->id] = false;
    return valid;
}

static bool check_stmt(Validator *validator, const Stmt *stmt)
{
    const char *fault = stmt_fault(validator, stmt);
    if (fault)
        return reject(validator, stmt->location, fault, stmt->expr);
    if (stmt->function) {
        validator->in_scope[stmt->function->id] = true;
        return stmt->kind == STMT_PROTOTYPE || check_function(validator, stmt->function);
    }
    const bool loop = stmt_is_loop(stmt);
    validator->loops += loop;
    const bool valid = check_stmts(validator, stmt->init) && check_expr(validator, stmt->expr) &&
                       check_expr(validator, stmt->step) && check_block(validator, stmt->body) &&
                       check_block(validator, stmt->otherwise);
    validator->loops -= loop;
    end_scope(validator, stmt->init);
    if (stmt->kind == STMT_DECLARE)
        validator->in_scope[stmt->symbol->id] = true;
    return valid;
}

static bool check_stmts(Validator *validator, Stmts list)
{
    for (size_t i = 0; i < list.count; i++)
        if (!check_stmt(validator, list.items[i]))
            return false;
    return true;
}

bool tree_validate(Tree *tree, Error *error)
{
    Validator validator = {.tree = tree, .error = error};
    if (tree->fault)
        return reject(&validator, (Location){.file = tree->file}, tree->fault, NULL);
    validator.in_scope = arena_alloc(tree->arena, tree->id_count, sizeof(bool));
    return check_stmts(&validator, tree->globals);
}
