/* Writes out transpose() and outerProduct(), and keeps each matrix that is not square in the next
 * square one. What is not done component by component goes column by column, so that the padding
 * is never read. */
#include "migrate/steps/essl/passes.h"
#include "shader/tree/builtin.h"

/* A function that does one operation. Its parameters are the operands. */
typedef struct MatrixFunction {
    Tree *tree;
    const Expr *expr;
    Symbols in;
} MatrixFunction;

static Expr *operand(const MatrixFunction *operation, size_t i)
{
    return build_variable(operation->tree, operation->in.items[i]);
}

/* The scalars of any numeric operand, counted column by column. */
static Expr *scalar(const MatrixFunction *operation, size_t i, unsigned number)
{
    const Type type = operation->in.items[i]->type;
    Expr *value = operand(operation, i);
    if (type_is_matrix(type))
        value = build_member(operation->tree, value, number / type.rows);
    return build_lanes(operation->tree, value,
                       &(unsigned char){(unsigned char)(number % type.rows)}, 1);
}

static Expr *constructed_scalar(const MatrixFunction *operation, unsigned column, unsigned row)
{
    const Type to = operation->expr->type;
    const Type first = operation->in.items[0]->type;
    if (type_is_matrix(to) && type_is_matrix(first))
        return column < first.columns && row < first.rows
                   ? scalar(operation, 0, column * first.rows + row)
                   : build_float(operation->tree, column == row);
    unsigned number = column * to.rows + row;
    size_t i = 0;
    for (; number >= type_components(operation->in.items[i]->type); i++)
        number -= (unsigned)type_components(operation->in.items[i]->type);
    return scalar(operation, i, number);
}

static Expr *result_scalar(const MatrixFunction *operation, unsigned column, unsigned row)
{
    Tree *tree = operation->tree;
    if (operation->expr->kind == EXPR_CONSTRUCT)
        return constructed_scalar(operation, column, row);
    if (operation->expr->kind == EXPR_BUILTIN)
        return scalar(operation, 0, row * operation->in.items[0]->type.rows + column);
    return build_builtin(
        tree, "dot",
        ARGUMENTS(operand(operation, 0), build_member(tree, operand(operation, 1), row)));
}

static Expr *product_column(const MatrixFunction *operation, unsigned column)
{
    Tree *tree = operation->tree;
    const unsigned terms = operation->in.items[0]->type.columns;
    Expr *sum = NULL;
    for (unsigned k = 0; k < terms; k++) {
        Expr *term = build_binary(tree, OP_MULTIPLY, build_member(tree, operand(operation, 0), k),
                                  scalar(operation, 1, column * terms + k));
        sum = sum ? build_binary(tree, OP_ADD, sum, term) : term;
    }
    return sum;
}

static Expr *columns_equal(const MatrixFunction *operation)
{
    Tree *tree = operation->tree;
    Expr *all = NULL;
    for (unsigned k = 0; k < operation->in.items[0]->type.columns; k++) {
        Expr *same = build_binary(tree, OP_EQUAL, build_member(tree, operand(operation, 0), k),
                                  build_member(tree, operand(operation, 1), k));
        all = all ? build_binary(tree, OP_AND, all, same) : same;
    }
    return operation->expr->op == OP_EQUAL || !all ? all : build_unary(tree, OP_NOT, all);
}

static Expr *result_column(const MatrixFunction *operation, unsigned column)
{
    Tree *tree = operation->tree;
    const Expr *expr = operation->expr;
    if (expr_is_builtin_call(expr, "outerProduct"))
        return build_binary(tree, OP_MULTIPLY, operand(operation, 0), scalar(operation, 1, column));
    if (expr->kind == EXPR_BINARY && expr->op != OP_MULTIPLY)
        return columns_equal(operation);
    if (expr->kind == EXPR_BINARY && type_is_matrix(expr->operands[0]->type))
        return product_column(operation, column);
    Expr *scalars[4];
    for (unsigned row = 0; row < expr->type.rows; row++)
        scalars[row] = result_scalar(operation, column, row);
    return build_construct(tree, type_vector(expr->type.base, expr->type.rows),
                           (Operands){scalars, expr->type.rows});
}

static void fill_operation(Tree *tree, Function *function, const Expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        essl_add_parameter(tree, function, arena_format(tree->arena, "%c", (int)('a' + i)),
                           expr->operands[i]->type);
    const MatrixFunction operation = {tree, expr, function->parameters};
    if (!type_is_matrix(expr->type)) {
        stmts_push(tree, &function->body, stmt_return(tree, result_column(&operation, 0)));
        return;
    }
    Symbol *result = symbol_new(tree, "result", expr->type, STORAGE_VARIABLE);
    stmts_push(tree, &function->body,
               stmt_declare(tree, result,
                            build_construct(tree, expr->type, ARGUMENTS(build_float(tree, 0)))));
    for (unsigned column = 0; column < expr->type.columns; column++)
        stmts_push(tree, &function->body,
                   stmt_assign(tree, build_member(tree, build_variable(tree, result), column),
                               result_column(&operation, column)));
    stmts_push(tree, &function->body, stmt_return(tree, build_variable(tree, result)));
}

static const char *operation_name(Arena *arena, const Expr *expr)
{
    if (expr->kind == EXPR_BUILTIN)
        return expr->count == 1 ? "transposed" : "outer_product";
    if (expr->kind == EXPR_CONSTRUCT)
        return arena_format(arena, "make_%s", type_name(expr->type));
    return expr->op == OP_MULTIPLY ? "multiply" : expr->op == OP_EQUAL ? "are_equal" : "differ";
}

static Expr *call_operation(Essl *essl, const Expr *expr)
{
    Tree *tree = essl->tree;
    const char *name = operation_name(tree->arena, expr);
    Text key = {.arena = tree->arena};
    text_format(&key, "In GLSL 1.20 terms: %s %s(", type_name(expr->type), name);
    for (size_t i = 0; i < expr->count; i++)
        text_format(&key, "%s%s", type_name(expr->operands[i]->type),
                    i + 1 < expr->count ? ", " : ").");
    Function *function = essl_helper(essl, text_string(&key), name, expr->type, text_string(&key));
    if (function->parameters.count == 0)
        fill_operation(tree, function, expr);
    essl->counts[ESSL_MATRIX]++;
    return build_call(tree, function, (Operands){expr->operands, expr->count});
}

static bool needs_function(const Expr *expr)
{
    bool oblong = type_is_oblong(expr->type);
    bool has_scalar = false;
    for (size_t i = 0; i < expr->count; i++) {
        oblong |= type_is_oblong(expr->operands[i]->type);
        has_scalar |= type_is_scalar(expr->operands[i]->type);
    }
    switch (expr->kind) {
    case EXPR_BUILTIN:
        return expr->builtin->since == DIALECT_120;
    case EXPR_CONSTRUCT:
        return oblong && type_is_numeric(expr->type) && !(has_scalar && expr->count == 1);
    case EXPR_BINARY:
    case EXPR_ASSIGN:
        return oblong && !has_scalar &&
               (expr->op == OP_MULTIPLY || expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL);
    default:
        return false;
    }
}

static Expr *write_out(Walk *walk, Expr *expr)
{
    Essl *essl = walk->context;
    Tree *tree = walk->tree;
    if (!needs_function(expr))
        return expr;
    if (expr->kind != EXPR_ASSIGN)
        return call_operation(essl, expr);
    Expr *target = expr->operands[0];
    if (expr_has_effects(target))
        walk->stop =
            !refuse(essl->error, expr->location, "Work the index out in a statement of its own.",
                    "this '*=' must name its target twice in GLSL ES, but that has an effect");
    return build_assign(
        tree, OP_NONE, target,
        call_operation(
            essl, build_binary(tree, OP_MULTIPLY, expr_clone(tree, target), expr->operands[1])));
}

static Type squared(Type type)
{
    if (type_is_oblong(type))
        type.rows = type.columns = type.rows > type.columns ? type.rows : type.columns;
    return type;
}

/* Padding lengthens a wide matrix's columns, so a read of one is cut back to its real rows. */
static Expr *trim_column(Walk *walk, Expr *expr)
{
    const Type matrix = expr->kind == EXPR_INDEX ? expr->operands[0]->type : type_void();
    if (!type_is_matrix(matrix) || matrix.columns <= matrix.rows)
        return expr;
    expr->type = type_float(matrix.columns);
    const Expr *parent = walk->parent;
    if (parent && (parent->kind == EXPR_SWIZZLE || parent->kind == EXPR_INDEX))
        return expr;
    return build_lanes(walk->tree, expr, (const unsigned char[]){0, 1, 2}, matrix.rows);
}

static bool remark_on_shape(Walk *walk, Stmt *stmt)
{
    if (stmt->kind != STMT_DECLARE || !type_is_oblong(stmt->symbol->type))
        return true;
    ((Essl *)walk->context)->counts[ESSL_MATRIX]++;
    if (!stmt->remark)
        stmt->remark = arena_format(walk->tree->arena, "holds a %s", type_name(stmt->symbol->type));
    return true;
}

/* A function's result or a field can be a matrix that no expression has. */
static bool declares_oblong(const Tree *tree)
{
    for (size_t id = 0; id < tree->id_count; id++) {
        const Entity entity = tree->entities.items[id];
        if ((entity.symbol && type_is_oblong(entity.symbol->type)) ||
            (entity.function && type_is_oblong(entity.function->result)))
            return true;
        for (size_t i = 0; entity.structure && i < entity.structure->fields.count; i++)
            if (type_is_oblong(entity.structure->fields.items[i].type))
                return true;
    }
    return false;
}

bool essl_square_matrices(Essl *essl)
{
    if (!essl->has_matrices && !declares_oblong(essl->tree))
        return true;
    if (!walk_tree(&(Walk){.tree = essl->tree,
                           .context = essl,
                           .enter_stmt = remark_on_shape,
                           .leave_expr = write_out}))
        return false;
    walk_tree(&(Walk){.tree = essl->tree, .leave_expr = trim_column});
    essl_change_types(essl->tree, squared);
    return true;
}
