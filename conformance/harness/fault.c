#include "conformance/harness/fault.h"

#include <math.h>
#include <stdlib.h>

/* A report rounds its figures, and a driver's update may move the last bits of a wrong value. */
static const double allowed_growth = 1.1;

static const char *const kind_names[FAULT_KIND_COUNT] = {
    [FAULT_RUN] = "run",         [FAULT_GOLDEN] = "golden", [FAULT_STEP] = "step",
    [FAULT_LAW] = "law",         [FAULT_HAZARD] = "hazard", [FAULT_DEMAND] = "demand",
    [FAULT_MISSING] = "missing",
};
const Names fault_kind_names = {"kind of fault", kind_names, FAULT_KIND_COUNT};

static int compare_descending(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a < b) - (a > b);
}

void fault_rank_errors(Arena *arena, Fault *fault, Tolerance tolerance, const Array *expected,
                       const Array *actual)
{
    Arena scratch = {0};
    const size_t scalars = array_scalars(expected);
    const double *by_index = tolerance_errors(&scratch, tolerance, expected, actual);
    double *errors = arena_alloc(&scratch, scalars, sizeof *errors);
    size_t count = 0;
    double largest = 0;
    for (size_t i = 0; i < scalars; i++) {
        const double error = by_index[i];
        if (error == 0)
            continue;
        fault->first_wrong = count == 0 ? i : fault->first_wrong;
        fault->last_wrong = i;
        fault->worst = error > largest ? i : fault->worst;
        largest = fmax(largest, error);
        errors[count++] = error;
    }
    if (count > 0)
        qsort(errors, count, sizeof *errors, compare_descending);
    fault->wrong = count;
    for (size_t rank = 1; rank <= count; rank *= 2)
        vec_push(arena, &fault->ranked, errors[rank - 1]);
    arena_free(&scratch);
}

const char *fault_text(Arena *arena, const Fault *fault)
{
    static const struct {
        const char *noun; /* what the fault's name is the name of */
        const char *nameless;
        const char *complaint;
    } words[FAULT_KIND_COUNT] = {
        [FAULT_RUN] = {"the case", "the case", "does not run"},
        [FAULT_GOLDEN] = {"the output", "an output", "differs from its golden"},
        [FAULT_STEP] = {"the output", "an output", "is changed by the step"},
        [FAULT_LAW] = {"the output", "the output", "breaks the case's law"},
        [FAULT_HAZARD] = {"the program", "a program", "has a hazard"},
        [FAULT_DEMAND] = {"the step", "a step", "still has work"},
        [FAULT_MISSING] = {"the output", "an output", "has no counterpart in the port"},
    };
    const FaultKind kind = fault->kind;
    return fault->name ? arena_format(arena, "%s '%s' %s", words[kind].noun, fault->name,
                                      words[kind].complaint)
                       : arena_format(arena, "%s %s", words[kind].nameless, words[kind].complaint);
}

static const char *growth_text(Arena *arena, const char *measure, double known, double now)
{
    return now > known * allowed_growth
               ? arena_format(arena, "the %s grew from %.3g to %.3g", measure, known, now)
               : NULL;
}

const char *fault_growth(Arena *arena, const Fault *known, const Fault *now)
{
    if (!known->measured || !now->measured)
        return NULL;
    const Difference *a = &known->difference;
    const Difference *b = &now->difference;
    const struct {
        const char *name;
        double known;
        double now;
    } measures[] = {
        {"largest error", a->max_absolute, b->max_absolute},
        {"relative L2 error", a->relative_l2, b->relative_l2},
        {"number of values that differ", (double)a->differing, (double)b->differing},
        {"number of values past the tolerance", known->wrong > 0 ? (double)known->wrong : INFINITY,
         (double)now->wrong},
    };
    const char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(measures) && !text; i++)
        text = growth_text(arena, measures[i].name, measures[i].known, measures[i].now);
    for (size_t i = 1; i < now->ranked.count && i < known->ranked.count && !text; i++)
        text = growth_text(arena, "error of the values behind the worst", known->ranked.items[i],
                           now->ranked.items[i]);
    if (!text && known->wrong > 0 && now->wrong > 0 &&
        (now->worst < known->first_wrong || now->worst > known->last_wrong))
        text = arena_format(arena, "its worst value, number %zu, was right before", now->worst);
    return text;
}
