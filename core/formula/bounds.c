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
    return of_operation(formula, first,
                        formula->count > 1
                            ? formula_bounds(operands[1], index % operands[1]->size, parameters)
                            : first);
}
