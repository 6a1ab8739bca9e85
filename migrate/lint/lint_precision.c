/* Precision traps: code that a desktop driver computes well, and a small GPU does not. The rules
 * are those of section 4.5 of GLSL ES 1.00. */
#include "migrate/lint/source.h"

#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>

/* All that mediump promises. */
static const double LARGEST_FLOAT = 0x1p14, SMALLEST_FLOAT = 0x1p-14, LARGEST_INT = 0x1p10;

/* By BaseType. */
typedef struct PrecisionScope {
    Precision of[TYPE_STRUCT + 1];
} PrecisionScope;

typedef struct PrecisionCheck {
    LintSource *source;
    bool is_es;
    Precision best; /* that the GPU has in this stage */
    PrecisionScope defaults;
    VEC(PrecisionScope) outer; /* of the enclosing blocks */
    Precision *declared;       /* by id */
    bool *is_whole;            /* by id: a float variable whose last value was a whole number */
} PrecisionCheck;

static Precision resolve(const PrecisionCheck *check, Precision written, Type type)
{
    const Precision precision = written ? written : check->defaults.of[type.base];
    return precision > check->best ? check->best : precision;
}

static Precision precision_of_variable(const PrecisionCheck *check, const Symbol *symbol)
{
    if (!symbol->builtin)
        return check->declared[symbol->id];
    const bool is_medium = list_has_word(
        "gl_FragCoord gl_FragColor gl_FragData gl_PointCoord gl_PointSize", symbol->name);
    return is_medium && check->is_es ? PRECISION_MEDIUM
                                     : resolve(check, PRECISION_HIGH, symbol->type);
}

/* A constant has no precision of its own, and takes that of what it meets. */
static void check_constant(Walk *walk, const Expr *expr, Precision precision)
{
    PrecisionCheck *check = walk->context;
    const bool is_int = expr->type.base == TYPE_INT;
    Value value;
    if (precision == PRECISION_DEFAULT || precision == PRECISION_HIGH ||
        (!is_int && expr->type.base != TYPE_FLOAT) ||
        !expr_evaluate(walk->tree->arena, expr, &value))
        return;
    for (size_t i = 0; i < value.count; i++) {
        const double size = fabs(value.scalars[i]);
        if (size == 0 || (size >= SMALLEST_FLOAT && size <= (is_int ? LARGEST_INT : LARGEST_FLOAT)))
            continue;
        source_report(check->source, expr->location,
                      arena_format(walk->tree->arena, "the constant %.7g is beyond mediump",
                                   value.scalars[i]),
                      REMEDY_MANUAL,
                      is_int ? "mediump promises whole numbers up to 1024: use highp"
                             : "mediump promises sizes from 2^-14 to 2^14: use highp, or scale it");
        return;
    }
}

static Precision infer(Walk *walk, const Expr *expr);

/* `wanted` is the precision of what takes the value. */
static void check_value(Walk *walk, const Expr *expr, Precision wanted)
{
    if (infer(walk, expr) == PRECISION_DEFAULT)
        check_constant(walk, expr, wanted);
}

/* An operation has the highest precision among its operands. */
static Precision infer_operation(Walk *walk, const Expr *expr)
{
    Precision *precisions = arena_alloc(walk->tree->arena, expr->count, sizeof *precisions);
    Precision highest = PRECISION_DEFAULT;
    for (size_t i = 0; i < expr->count; i++) {
        precisions[i] = infer(walk, expr->operands[i]);
        highest = precisions[i] > highest ? precisions[i] : highest;
    }
    for (size_t i = 0; i < expr->count; i++) {
        if (precisions[i] == PRECISION_DEFAULT)
            check_constant(walk, expr->operands[i], highest);
    }
    return expr->type.base == TYPE_BOOL ? PRECISION_DEFAULT : highest;
}

/* Returns an expression's precision, and checks the constants in it on the way. */
static Precision infer(Walk *walk, const Expr *expr)
{
    const PrecisionCheck *check = walk->context;
    if (expr->kind == EXPR_VARIABLE)
        return precision_of_variable(check, expr->symbol);
    if (expr->kind == EXPR_FIELD) {
        infer(walk, expr->operands[0]);
        const Field *field = &expr->operands[0]->type.structure->fields.items[expr->field];
        return resolve(check, check->is_es ? field->precision : PRECISION_HIGH, field->type);
    }
    if (expr->kind == EXPR_CALL) {
        for (size_t i = 0; i < expr->count; i++)
            check_value(walk, expr->operands[i],
                        check->declared[expr->function->parameters.items[i]->id]);
        return check->declared[expr->function->id];
    }
    /* An element has its array's precision, and a look-up its sampler's. */
    if (expr->kind == EXPR_INDEX || (expr->kind == EXPR_BUILTIN && expr->builtin->lookup)) {
        for (size_t i = 1; i < expr->count; i++)
            infer(walk, expr->operands[i]);
        return infer(walk, expr->operands[0]);
    }
    return infer_operation(walk, expr);
}

/* Whether it is a constant, each of whose scalars passes the test. */
static bool all_are(Tree *tree, const Expr *expr, bool (*test)(double number))
{
    Value value = {0};
    bool all = expr->constant && expr_evaluate(tree->arena, expr, &value);
    for (size_t i = 0; all && i < value.count; i++)
        all = test(value.scalars[i]);
    return all;
}

static bool has_no_fraction(double number)
{
    return floor(number) == number;
}

static bool is_half_off(double number)
{
    return floor(number) + 0.5 == number;
}

static bool is_power_of_two(double number)
{
    int exponent = 0;
    return fabs(frexp(number, &exponent)) == 0.5;
}

static bool is_whole(Walk *walk, const Expr *expr)
{
    const PrecisionCheck *check = walk->context;
    if (expr->type.base == TYPE_INT || expr_is_builtin_call(expr, "floor") ||
        expr_is_builtin_call(expr, "ceil"))
        return true;
    if (expr->constant)
        return all_are(walk->tree, expr, has_no_fraction);
    if (expr->kind == EXPR_VARIABLE)
        return check->is_whole[expr->symbol->id];
    const bool is_arithmetic = expr->kind == EXPR_BINARY || expr->kind == EXPR_ASSIGN;
    const bool adds = is_arithmetic && (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
    if (adds && expr->operands[0]->kind == EXPR_SWIZZLE &&
        expr_is_builtin_variable(expr->operands[0]->operands[0], "gl_FragCoord"))
        return all_are(walk->tree, expr->operands[1], is_half_off);
    bool whole = adds || (is_arithmetic && expr->op == OP_MULTIPLY) || expr->kind == EXPR_SWIZZLE ||
                 expr->kind == EXPR_CONSTRUCT || expr->kind == EXPR_UNARY;
    for (size_t i = 0; whole && i < expr->count; i++)
        whole = is_whole(walk, expr->operands[i]);
    return whole;
}

/* GPUs divide by multiplying with a rounded reciprocal, so floor(6.0 / 3.0) may be 1. Only a power
 * of two has an exact one. */
static void check_mod(Walk *walk, const Expr *call)
{
    const PrecisionCheck *check = walk->context;
    const Expr *divisor = call->operands[1], *parent = walk->parent;
    const bool is_compared = parent && parent->kind == EXPR_BINARY &&
                             (parent->op == OP_EQUAL || parent->op == OP_NOT_EQUAL);
    if (call->constant || all_are(walk->tree, divisor, is_power_of_two) ||
        (divisor->constant && !is_whole(walk, divisor)))
        return;
    if (is_compared || is_whole(walk, call->operands[0]))
        source_report(check->source, call->location, "mod of whole numbers", REMEDY_MANUAL,
                      "a GPU may give y for 0: write x - y * floor((x + 0.5) / y)");
}

static Expr *check_operation(Walk *walk, Expr *expr)
{
    PrecisionCheck *check = walk->context;
    if (expr_is_builtin_call(expr, "mod"))
        check_mod(walk, expr);
    if (expr->kind == EXPR_ASSIGN && expr->operands[0]->kind == EXPR_VARIABLE)
        check->is_whole[expr->operands[0]->symbol->id] =
            is_whole(walk, expr->op == OP_NONE ? expr->operands[1] : expr);
    return expr;
}

static void add_uniform(PrecisionCheck *check, const char *name, Type type, Precision written,
                        Location place)
{
    if (!type.structure)
        uniforms_add(check->source, name, written ? written : check->defaults.of[type.base], place);
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        const Field *field = &type.structure->fields.items[i];
        if (!field->type.structure)
            add_uniform(check, arena_format(check->source->scratch, "%s.%s", name, field->name),
                        field->type, field->precision, place);
    }
}

static void declare(PrecisionCheck *check, const Symbol *symbol)
{
    if (symbol->storage != STORAGE_DEFINE)
        check->declared[symbol->id] = resolve(check, symbol->precision, symbol->type);
    if (symbol->storage == STORAGE_UNIFORM && check->is_es)
        add_uniform(check, symbol->name, symbol->type, symbol->precision, symbol->location);
}

static bool enter_statement(Walk *walk, Stmt *stmt)
{
    PrecisionCheck *check = walk->context;
    if (stmt->kind == STMT_PRECISION) {
        check->defaults.of[stmt->type.base] = stmt->precision;
        return false;
    }
    vec_push(walk->tree->arena, &check->outer, check->defaults);
    if (stmt->kind == STMT_DECLARE)
        declare(check, stmt->symbol);
    const Function *function = stmt->function;
    if (function)
        check->declared[function->id] = resolve(check, function->precision, function->result);
    for (size_t i = 0; function && i < function->parameters.count; i++)
        declare(check, function->parameters.items[i]);
    return true;
}

static Stmt *leave_statement(Walk *walk, Stmt *stmt)
{
    PrecisionCheck *check = walk->context;
    check->defaults = check->outer.items[--check->outer.count];
    Precision wanted = PRECISION_DEFAULT;
    if (stmt->kind == STMT_DECLARE) {
        wanted = check->declared[stmt->symbol->id];
        check->is_whole[stmt->symbol->id] = stmt->expr && is_whole(walk, stmt->expr);
    } else if (stmt->kind == STMT_RETURN) {
        wanted = check->declared[walk->function->id];
    }
    if (stmt->expr)
        check_value(walk, stmt->expr, wanted);
    if (stmt->step)
        infer(walk, stmt->step);
    return stmt;
}

/* A desktop shader is taken as its translation would be: in the best precision there is. */
void lint_precisions(LintSource *source, Tree *tree)
{
    const bool is_fragment = tree->stage == STAGE_FRAGMENT;
    const bool is_es = tree->dialect == DIALECT_ES100;
    PrecisionCheck check = {
        .source = source,
        .is_es = is_es,
        .best = is_fragment && profile_lacks_highp(source->lint->profile) ? PRECISION_MEDIUM
                                                                          : PRECISION_HIGH,
        .defaults.of = {[TYPE_FLOAT] = PRECISION_HIGH,
                        [TYPE_INT] = is_es && is_fragment ? PRECISION_MEDIUM : PRECISION_HIGH,
                        [TYPE_SAMPLER] = is_es ? PRECISION_LOW : PRECISION_HIGH},
        .declared = arena_alloc(tree->arena, tree->id_count, sizeof(Precision)),
        .is_whole = arena_alloc(tree->arena, tree->id_count, sizeof(bool)),
    };
    if (is_es)
        uniforms_open_shader(source, tree->stage);
    walk_tree(&(Walk){.tree = tree,
                      .context = &check,
                      .enter_stmt = enter_statement,
                      .leave_stmt = leave_statement,
                      .leave_expr = check_operation});
}
