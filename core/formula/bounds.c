/* Interval arithmetic on formulas. Each operation rounds its ends as it rounds any value, so the
 * bounds hold for what is computed. A number that may be NaN has no bounds at all. */
#include "core/formula/operations.h"

#include <math.h>

static const FormulaBounds unbounded = {-INFINITY, INFINITY};

/* For an operation that only rises or only falls with each operand. */
static FormulaBounds at_corners(FormulaOp op, FormulaBounds a, FormulaBounds b)
{
    FormulaBounds result = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const double value =
            operation_on_numbers(op, corner % 2 ? a.high : a.low, corner / 2 ? b.high : b.low);
        if (!isfinite(value))
            return unbounded;
        result = (FormulaBounds){fmin(result.low, value), fmax(result.high, value)};
    }
    return result;
}

static bool holds_zero(FormulaBounds bounds)
{
    return bounds.low <= 0 && bounds.high >= 0;
}

static double largest_size(FormulaBounds bounds)
{
    return fmax(fabs(bounds.low), fabs(bounds.high));
}

static FormulaBounds of_operation(const Formula *node, FormulaBounds a, FormulaBounds b)
{
    const FormulaOp op = node->op;
    if (isinf(largest_size(a)) || isinf(largest_size(b)) ||
        ((op == FORMULA_DIVIDE || op == FORMULA_REMAINDER) && holds_zero(b)))
        return unbounded;
    if (op == FORMULA_SIN || op == FORMULA_COS)
        return (FormulaBounds){-1, 1};
    if (op == FORMULA_ABS && holds_zero(a))
        return (FormulaBounds){0, largest_size(a)};
    if (op != FORMULA_REMAINDER)
        return at_corners(op, a, b);
    const double most = largest_size(b) - node->is_whole;
    return (FormulaBounds){fmax(fmin(a.low, 0), -most), fmin(fmax(a.high, 0), most)};
}

/* A product, taken apart. */
typedef struct Factors {
    double constant;
    const Formula *items[8];
    size_t count;
    bool is_cut;
} Factors;

static void add_factors(const Formula *formula, Factors *factors)
{
    if (formula->op == FORMULA_MULTIPLY) {
        add_factors(formula->operands[0], factors);
        add_factors(formula->operands[1], factors);
    } else if (formula->op == FORMULA_CONSTANT) {
        factors->constant *= formula->value[0];
    } else if (factors->count < COUNT_OF(factors->items)) {
        factors->items[factors->count++] = formula;
    } else {
        factors->is_cut = true;
    }
}

static bool are_same_product(const Formula *first, const Formula *second)
{
    Factors a = {.constant = 1}, b = a;
    add_factors(first, &a);
    add_factors(second, &b);
    bool same = a.constant == b.constant && a.count == b.count && !a.is_cut && !b.is_cut;
    for (size_t i = 0; same && i < a.count; i++) {
        size_t at = 0;
        while (at < b.count && !formulas_equal(a.items[i], b.items[at]))
            at++;
        same = at < b.count;
        if (same)
            b.items[at] = NULL;
    }
    return same;
}

/* k, if `room` is k * ceil(count / k); else 0. */
static double rounded_up_to(const Formula *count, const Formula *room)
{
    Factors factors = {.constant = 1};
    add_factors(room, &factors);
    if (factors.count != 1 || factors.items[0]->op != FORMULA_CEIL)
        return 0;
    const Formula *quotient = factors.items[0]->operands[0];
    return quotient->op == FORMULA_DIVIDE && !formula_varies(quotient->operands[1]) &&
                   quotient->operands[1]->value[0] == factors.constant &&
                   formulas_equal(quotient->operands[0], count)
               ? factors.constant
               : 0;
}

/* Intervals know nothing of how two operands go together, as an array's size and the room for it
 * do. These rules hold where doubles are exact. */
static FormulaBounds of_difference(const Formula *node, FormulaBounds plain)
{
    if (!node->is_whole || node->size > 1 || !(largest_size(plain) < 0x1p50))
        return plain;
    if (are_same_product(node->operands[0], node->operands[1]))
        return (FormulaBounds){0, 0};
    const double row = rounded_up_to(node->operands[0], node->operands[1]);
    return row > 0 ? (FormulaBounds){1 - row, 0} : plain;
}

FormulaBounds formula_bounds(const Formula *formula, size_t index,
                             const PipelineParameters *parameters)
{
    const Formula *const *operands = formula->operands;
    if (formula->op == FORMULA_CONSTANT) {
        const double value = formula->value[index];
        return isnan(value) ? unbounded : (FormulaBounds){value, value};
    }
    if (formula->op == FORMULA_PARAMETER)
        return (FormulaBounds){parameters->items[formula->index].low,
                               parameters->items[formula->index].high};
    if (formula->op == FORMULA_SLICE)
        return formula_bounds(operands[0], formula->index + index, parameters);
    if (formula->op == FORMULA_LIST) {
        for (; index >= (*operands)->size; operands++)
            index -= (*operands)->size;
        return formula_bounds(*operands, index, parameters);
    }
    if (formula->op >= FORMULA_PRODUCT)
        return unbounded;
    const FormulaBounds first = formula_bounds(operands[0], index % operands[0]->size, parameters);
    const FormulaBounds bounds = of_operation(
        formula, first,
        formula->count > 1 ? formula_bounds(operands[1], index % operands[1]->size, parameters)
                           : first);
    return formula->op == FORMULA_SUBTRACT ? of_difference(formula, bounds) : bounds;
}
