/* docs/performance.md has the measurements behind these choices. */
#include "fft/groups.h"

#include "core/base/minmax.h"
#include "fft/exchange.h"

/* A GPU with this much shared memory has the registers for large radices too. */
enum { LARGE_SHARED_BYTES = 48 << 10 };
/* Radix 16 saves an exchange, and takes twice as long to compile. That pays where such a GPU has
 * about one group for each core. With fewer points it needs more threads, and with more it waits
 * for memory. */
enum { FEWEST_FOR_16 = 1 << 19, MOST_FOR_16 = 1 << 20 };
/* Neighbouring columns that make a whole access to memory: of 64 bytes, or at the least of 32. */
enum { GOOD_COLUMNS = 8, LEAST_COLUMNS = 4 };
enum { GOOD_THREADS = 64, LARGEST_PRIME = 7 };

/* What a work group may take. */
typedef struct GroupBudget {
    size_t radix; /* but for a larger prime */
    size_t points;
    size_t threads;
    size_t shared_bytes;
} GroupBudget;

typedef struct Factoring {
    size_t count;
    size_t factors[FFT_MAX_ROUNDS];
} Factoring;

bool groups_want_fixed_sizes(ComputeLimits limits)
{
    return limits.shared_bytes >= LARGE_SHARED_BYTES;
}

static GroupBudget find_budget(FftAxis axis, ComputeLimits limits)
{
    GroupBudget budget = {4, 1024, (size_t)smaller(limits.threads, 1024),
                          (size_t)limits.shared_bytes};
    if (limits.shared_bytes < LARGE_SHARED_BYTES)
        return budget;
    budget.points = 8 * budget.threads;
    const size_t points = axis.outer * axis.length * axis.inner;
    const bool is_strided = axis.inner > 1 || axis.length > budget.points;
    /* Threads that each held a whole row would read far apart. */
    if (is_strided || axis.length > 8)
        budget.radix = is_strided && points >= FEWEST_FOR_16 && points <= MOST_FOR_16 ? 16 : 8;
    return budget;
}

static bool is_allowed(size_t factor, size_t most)
{
    return factor <= most || factor == 5 || factor == LARGEST_PRIME;
}

/* The most even way to write `number` as `count` factors, each at most `most` unless it is a prime,
 * and none above `ceiling`. The largest comes first. */
static bool factor_into(size_t number, size_t count, size_t most, size_t ceiling, size_t *factors)
{
    if (count == 1) {
        factors[0] = number;
        return number <= ceiling && is_allowed(number, most);
    }
    for (size_t factor = 2; factor <= smaller(ceiling, number / 2); factor++) {
        factors[0] = factor;
        if (number % factor == 0 && is_allowed(factor, most) &&
            factor_into(number / factor, count - 1, most, factor, factors + 1))
            return true;
    }
    return false;
}

/* Into as few as can be. The budgets keep that within FFT_MAX_ROUNDS. */
static Factoring factor_evenly(size_t number, size_t most)
{
    Factoring found = {.count = 1};
    while (!factor_into(number, found.count, most, larger(most, (size_t)LARGEST_PRIME),
                        found.factors) &&
           found.count < FFT_MAX_ROUNDS)
        found.count++;
    return found;
}

static FftGroup make_group(FftAxis axis, size_t done, size_t length, const GroupBudget *budget)
{
    const Factoring radices = factor_evenly(length, budget->radix);
    const bool reads_across = length < axis.length || axis.inner > 1;
    const bool writes_across = done > 1 || axis.inner > 1;
    FftGroup group = {.length = length, .columns = 1, .round_count = radices.count};
    for (size_t i = 0; i < radices.count; i++)
        group.rounds[i] =
            (FftRound){radices.factors[i], i == 0 ? reads_across : writes_across, {0}};

    const size_t butterflies = length / radices.factors[0];
    const size_t wanted = reads_across ? GOOD_COLUMNS : 1;
    while (2 * group.columns * length <= budget->points &&
           (group.columns < wanted || 2 * group.columns * butterflies <= GOOD_THREADS))
        group.columns *= 2;
    group.threads = smaller(group.columns * butterflies, budget->threads);
    group.by_parts = group.columns * length * POINT_BYTES > budget->shared_bytes;
    exchanges_lay_out(&group, budget->shared_bytes);
    return group;
}

FftGroups groups_choose(Arena *arena, FftAxis axis, ComputeLimits limits)
{
    const GroupBudget budget = find_budget(axis, limits);
    const bool is_one_row = axis.inner == 1 && axis.length <= budget.points;
    const Factoring lengths =
        factor_evenly(axis.length, budget.points / (is_one_row ? 1 : LEAST_COLUMNS));
    FftGroups groups = {0};
    for (size_t i = 0, done = 1; i < lengths.count; done *= lengths.factors[i++])
        vec_push(arena, &groups, make_group(axis, done, lengths.factors[i], &budget));
    return groups;
}
