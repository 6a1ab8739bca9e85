#include "conformance/brook/cautions.h"

enum { TRIPLES = 16, TRIPLE_STEPS = 1 << 12 };

/* A reduction, with one round's constants and gathers. */
typedef struct PairReducer {
    Arena *arena;
    KernelEvaluator *evaluator;
    KernelData *arguments;
    size_t input;
    size_t accumulator;
    size_t scalars; /* of an element */
} PairReducer;

/* NULL if an element is, or if the result is not known. */
static const Interval *combine(const PairReducer *reducer, const Interval *a, const Interval *b)
{
    if (!a || !b)
        return NULL;
    const size_t size = reducer->scalars * sizeof *a;
    Interval *pair = arena_alloc(reducer->arena, 2, size);
    memcpy(pair, a, size);
    memcpy(pair + reducer->scalars, b, size);
    reducer->arguments[reducer->input] = (KernelData){2, 1, pair};
    KernelJob job = {reducer->arguments, .count = 2, .steps = TRIPLE_STEPS};
    if (!kernel_evaluate(reducer->evaluator, &job))
        return NULL;
    return memcpy(pair, kernel_result(reducer->evaluator, reducer->accumulator), size);
}

static const char *regrouping_caution(const PairReducer *reducer, const Interval *a)
{
    const Interval *b = a + reducer->scalars;
    const Interval *c = b + reducer->scalars;
    const Interval *left = combine(reducer, combine(reducer, a, b), c);
    const Interval *right = combine(reducer, a, combine(reducer, b, c));
    for (size_t i = 0; left && right && i < reducer->scalars; i++) {
        if (left[i].undefined || right[i].undefined ||
            (left[i].low <= right[i].high && right[i].low <= left[i].high))
            continue;
        return arena_format(reducer->arena,
                            "The reduction is not associative: %g, %g and %g give %g or %g, by "
                            "their grouping. Change the elements in a kernel before it.",
                            interval_middle(a[i]), interval_middle(b[i]), interval_middle(c[i]),
                            interval_middle(left[i]), interval_middle(right[i]));
    }
    return NULL;
}

static const char *reduction_caution(const KernelProbe *probe, KernelEvaluator *evaluator)
{
    const Kernel *kernel = probe->kernel;
    PairReducer reducer = {probe->file->arena, .evaluator = evaluator};
    for (size_t i = kernel->parameter_count; i-- > 0;) {
        const KernelVariable *parameter = kernel->variables.items[i];
        if (parameter->role == ROLE_INPUT || parameter->role == ROLE_ITERATOR)
            reducer.input = i;
        if (parameter->role == ROLE_ACCUMULATOR)
            reducer.accumulator = i;
    }
    reducer.scalars = kernel_type_scalars(kernel->variables.items[reducer.input]->type);
    const char *caution = NULL;
    for (size_t round = 0; round < PROBE_ROUNDS && !caution; round++) {
        const KernelData *arguments = probe->rounds[round].arguments;
        reducer.arguments =
            arena_copy(reducer.arena, arguments, kernel->parameter_count * sizeof *arguments);
        for (size_t i = 0; i < TRIPLES && !caution; i++)
            caution = regrouping_caution(&reducer, arguments[reducer.input].scalars +
                                                       3 * i * reducer.scalars);
    }
    return caution;
}

Strings kernel_cautions(const KernelProbe *probe, KernelEvaluator *evaluator)
{
    static const char *const causes[HAZARD_COUNT] = {
        [HAZARD_LONG_WHOLE] = "an int has more than 24 bits, and so has lost its lowest",
        [HAZARD_NEGATIVE_UNSIGNED] = "an unsigned int is below 0, since it does not wrap"};
    Arena *arena = probe->file->arena;
    Strings cautions = {0};
    for (KernelHazard hazard = HAZARD_LONG_WHOLE; hazard < HAZARD_COUNT; hazard++) {
        const KernelExpr *expr = kernel_evaluator_hazard(evaluator, hazard);
        if (expr)
            vec_push(arena, &cautions,
                     arena_format(arena,
                                  "At %s:%u:%u, on some of the seeded data, %s. On such data the "
                                  "result is not C's, and the call does not fail.",
                                  expr->location.file, expr->location.line, expr->location.column,
                                  causes[hazard]));
    }
    const char *caution = probe->kernel->is_reduction ? reduction_caution(probe, evaluator) : NULL;
    if (caution)
        vec_push(arena, &cautions, caution);
    return cautions;
}
