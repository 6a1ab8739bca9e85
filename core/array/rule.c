#include "core/array/rule.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* A binade holds the sizes from one power of two to the next, and is numbered by a float's exponent
 * field. Values stand apart from all smaller ones if they are at least 2^29, and the 12 binades
 * below them are empty. */
enum { BINADES = 256, BINADE_OF_ONE = 127, FIRST_HUGE_BINADE = BINADE_OF_ONE + 29, GAP = 12 };

static uint32_t size_bits(double value)
{
    const float size = fabs(value) < FLT_MAX ? (float)fabs(value) : FLT_MAX;
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return bits;
}

static size_t binade_of(double value)
{
    return size_bits(value) >> (FLT_MANT_DIG - 1);
}

/* The first binade after `start` whose values stand apart, or BINADES. */
static size_t band_end(const size_t counts[BINADES], size_t start)
{
    size_t last = BINADES; /* that is not empty */
    for (size_t binade = start; binade < BINADES; binade++) {
        if (counts[binade] == 0)
            continue;
        if (binade >= FIRST_HUGE_BINADE && binade > last + GAP)
            return binade;
        last = binade;
    }
    return BINADES;
}

static double number_at(Numbers numbers, size_t index)
{
    return numbers.get(numbers.array, index);
}

double rule_ordinary_limit(Numbers numbers, size_t count)
{
    size_t counts[BINADES] = {0};
    for (size_t i = 0; i < count; i++)
        counts[binade_of(number_at(numbers, i))]++;
    const size_t end = band_end(counts, 0);
    return end < BINADES ? ldexp(1, (int)end - BINADE_OF_ONE) : (double)INFINITY;
}

static inline bool is_nearest_float(double single, double number)
{
    /* Decimal text may round the largest float up, by less than half a step. */
    if (fabs(number) > FLT_MAX)
        return fabs(number) < 0x1.ffffffp127 && single == copysign(FLT_MAX, number);
    return single == (float)number;
}

static inline double error_of(const ArrayPair *pair, double want, double got)
{
    if (want == got || (isnan(want) && isnan(got)))
        return 0;
    if (!isfinite(want) || !isfinite(got))
        return INFINITY;
    const NumberKind due = pair->expected.kind;
    const NumberKind given = pair->actual.kind;
    if ((due == NUMBER_DOUBLE && given == NUMBER_SINGLE && is_nearest_float(got, want)) ||
        (due == NUMBER_SINGLE && given == NUMBER_DOUBLE && is_nearest_float(want, got)))
        return 0;
    return fabs(got - want);
}

/* The sums of squares behind the L2 error. */
typedef struct Energy {
    long double values;
    long double errors;
} Energy;

static inline void add_energy(Energy *energy, double want, double got)
{
    if (!isfinite(want))
        return;
    energy->values += (long double)want * want;
    energy->errors += (long double)(got - want) * (got - want);
}

static double relative_l2(Energy energy)
{
    if (energy.errors == 0)
        return 0;
    return energy.values > 0 ? (double)sqrtl(energy.errors / energy.values) : (double)INFINITY;
}

/* The worst relative L2 error among the bands of values that stand apart from each other. */
static double worst_band_error(const ArrayPair *pair)
{
    size_t counts[BINADES] = {0};
    Energy energies[BINADES] = {{0}};
    for (size_t i = 0; i < pair->count; i++) {
        const double want = number_at(pair->expected, i);
        counts[binade_of(want)] += isfinite(want) != 0;
        add_energy(&energies[binade_of(want)], want, number_at(pair->actual, i));
    }
    double worst = 0;
    for (size_t binade = 0; binade < BINADES;) {
        Energy band = {0};
        for (const size_t end = band_end(counts, binade); binade < end; binade++) {
            band.values += energies[binade].values;
            band.errors += energies[binade].errors;
        }
        worst = fmax(worst, relative_l2(band));
    }
    return worst;
}

/* The steps from one float to another. */
static double ulp_distance(double a, double b)
{
    return fabs(copysign(size_bits(a), a) - copysign(size_bits(b), b));
}

Difference rule_difference(const ArrayPair *pair)
{
    const bool integers =
        pair->expected.kind == NUMBER_INTEGER && pair->actual.kind == NUMBER_INTEGER;
    const double huge = ldexp(1, FIRST_HUGE_BINADE - BINADE_OF_ONE);
    Difference difference = {.count = pair->count};
    Energy energy = {0};
    bool has_huge = false;
    for (size_t i = 0; i < pair->count; i++) {
        const double want = number_at(pair->expected, i);
        const double got = number_at(pair->actual, i);
        add_energy(&energy, want, got);
        has_huge |= fabs(want) >= huge;
        const double error = error_of(pair, want, got);
        if (error == 0)
            continue;
        if (difference.differing++ == 0)
            difference.first = i;
        const double ulp = integers || isinf(error) ? error : ulp_distance(want, got);
        difference.max_absolute = error > difference.max_absolute ? error : difference.max_absolute;
        difference.max_ulp = ulp > difference.max_ulp ? ulp : difference.max_ulp;
    }
    if (isinf(difference.max_absolute))
        difference.relative_l2 = INFINITY;
    else if (difference.differing > 0)
        difference.relative_l2 = has_huge ? worst_band_error(pair) : relative_l2(energy);
    return difference;
}

/* The lower quartile of a channel's sizes, rounded down to a power of two. Large values must not
 * raise it, however many they are: so a value counts once where it repeats, as a mark or a
 * background does, and those that stand apart do not count. */
static double typical_size(const ArrayPair *pair, size_t channel)
{
    size_t counts[BINADES] = {0};
    double latest[BINADES] = {0};
    for (size_t i = channel; i < pair->count; i += pair->channels) {
        const double size = fabs(number_at(pair->expected, i));
        if (!isfinite(size))
            continue;
        const size_t binade = binade_of(size);
        counts[binade] += counts[binade] == 0 || latest[binade] != size;
        latest[binade] = size;
    }
    const size_t end = band_end(counts, 0);
    size_t total = 0;
    for (size_t binade = 0; binade < end; binade++)
        total += counts[binade];
    size_t binade = 0;
    for (size_t seen = counts[0]; 4 * seen < total; seen += counts[binade])
        binade++;
    return binade > 0 ? ldexp(1, (int)binade - BINADE_OF_ONE) : 0;
}

/* A tolerance, as it applies to the values of one pair. */
typedef struct ValueBounds {
    const ArrayPair *pair;
    double absolute;
    double relative;
    double floors[RULE_MAX_CHANNELS];
} ValueBounds;

static ValueBounds value_bounds(const ArrayPair *pair, double absolute, double relative)
{
    ValueBounds bounds = {pair, absolute, relative, {0}};
    for (size_t c = 0; relative > 0 && pair->channels <= RULE_MAX_CHANNELS && c < pair->channels;
         c++)
        bounds.floors[c] = typical_size(pair, c);
    return bounds;
}

double rule_typical_size(const ArrayPair *pair)
{
    const ValueBounds bounds = value_bounds(pair, 0, 1);
    double least = 0;
    for (size_t c = 0; c < RULE_MAX_CHANNELS; c++) {
        if (bounds.floors[c] > 0 && (least == 0 || bounds.floors[c] < least))
            least = bounds.floors[c];
    }
    return least;
}

static double size_at(const ValueBounds *bounds, size_t index, double want)
{
    const double least = bounds->floors[index % bounds->pair->channels % RULE_MAX_CHANNELS];
    return isfinite(want) && fabs(want) > least ? fabs(want) : least;
}

static double allowed_at(const ValueBounds *bounds, size_t index, double want)
{
    return fmin(bounds->absolute + bounds->relative * size_at(bounds, index, want), DBL_MAX);
}

static void find_wrong_values(const ValueBounds *bounds, Verdict *verdict, double *errors)
{
    const ArrayPair *pair = bounds->pair;
    double worst_excess = 0;
    for (size_t i = verdict->difference.first; i < pair->count; i++) {
        WrongValue value = {i, number_at(pair->expected, i), number_at(pair->actual, i), 0};
        value.allowed = allowed_at(bounds, i, value.expected);
        const double error = error_of(pair, value.expected, value.actual);
        const double excess = error - value.allowed;
        if (excess > 0 && errors)
            errors[i] = error;
        if (excess > 0 && verdict->wrong++ == 0)
            verdict->first = value;
        if (excess > worst_excess) {
            worst_excess = excess;
            verdict->worst = value;
        }
    }
}

/* By how much a pixel of `other` is past the bounds of an expected pixel; 0 if it is not. */
static double pixel_excess(const ValueBounds *bounds, size_t pixel, Numbers other,
                           size_t other_pixel)
{
    const ArrayPair *pair = bounds->pair;
    double excess = 0;
    for (size_t c = 0; c < pair->channels; c++) {
        const double want = number_at(pair->expected, pixel * pair->channels + c);
        const double got = number_at(other, other_pixel * pair->channels + c);
        excess = fmax(excess, error_of(pair, want, got) - allowed_at(bounds, c, want));
    }
    return excess;
}

static bool is_at_edge(const ValueBounds *bounds, size_t pixel)
{
    const ArrayPair *pair = bounds->pair;
    const size_t height = pair->count / pair->channels / pair->width;
    const size_t x = pixel % pair->width;
    const size_t y = pixel / pair->width;
    for (size_t j = y > 0 ? y - 1 : 0; j <= y + 1 && j < height; j++) {
        for (size_t i = x > 0 ? x - 1 : 0; i <= x + 1 && i < pair->width; i++) {
            if (pixel_excess(bounds, pixel, pair->expected, j * pair->width + i) > 0)
                return true;
        }
    }
    return false;
}

static void hold_to_limit(Verdict *verdict, const char *name, double measure, double limit)
{
    verdict->measure_name = name;
    verdict->measure = measure;
    verdict->limit = limit;
    verdict->within = measure <= limit;
}

static void judge_share_of_edges(const ValueBounds *bounds, double edges, Verdict *verdict)
{
    const size_t pixels = bounds->pair->count / bounds->pair->channels;
    double off = 0;
    double stray = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        if (pixel_excess(bounds, pixel, bounds->pair->actual, pixel) > 0) {
            off++;
            stray += !is_at_edge(bounds, pixel);
        }
    }
    /* A picture has far more edge than a good result needs, so the count stops at enough. */
    double at_edges = 0;
    for (size_t pixel = 0; stray == 0 && pixel < pixels && edges * at_edges < off; pixel++)
        at_edges += is_at_edge(bounds, pixel);
    if (stray == 0 && off > edges * at_edges)
        hold_to_limit(verdict, "number of wrong pixels at edges", off, floor(edges * at_edges));
    else
        hold_to_limit(verdict, "number of wrong pixels away from any edge", stray, 0);
}

static void judge_values(Tolerance tolerance, const ArrayPair *pair, Verdict *verdict,
                         double *errors)
{
    const double largest = verdict->difference.max_absolute;
    hold_to_limit(verdict, "largest error", largest, tolerance.absolute);
    if (verdict->within)
        return;
    /* No edge excuses a NaN or an infinity. */
    if ((tolerance.flips > 0 || tolerance.coverage > 0) && isfinite(largest) &&
        pair->channels <= RULE_MAX_CHANNELS) {
        rule_find_wrong_pixels(tolerance, pair, verdict, errors);
        hold_to_limit(verdict, "number of wrong pixels", (double)verdict->wrong, 0);
        return;
    }
    const ValueBounds bounds = value_bounds(pair, tolerance.absolute, tolerance.relative);
    find_wrong_values(&bounds, verdict, errors);
    if (tolerance.edges > 0 && isfinite(largest))
        judge_share_of_edges(&bounds, tolerance.edges, verdict);
    else if (tolerance.relative > 0)
        hold_to_limit(verdict, "number of values past their bound", (double)verdict->wrong, 0);
}

Verdict rule_judge_each(Tolerance tolerance, const ArrayPair *pair, double *errors)
{
    Verdict verdict = {.within = true, .difference = rule_difference(pair)};
    if (tolerance.l2 == 0 || tolerance.absolute > 0 || tolerance.relative > 0 ||
        tolerance_is_for_pictures(tolerance))
        judge_values(tolerance, pair, &verdict, errors);
    if (tolerance.l2 == 0 || (!verdict.within && verdict.difference.relative_l2 <= tolerance.l2))
        return verdict;
    hold_to_limit(&verdict, "relative L2 error", verdict.difference.relative_l2, tolerance.l2);
    if (!verdict.within && verdict.wrong == 0) {
        find_wrong_values(&(ValueBounds){pair, 0, tolerance.l2, {0}}, &verdict, errors);
        verdict.first.allowed = verdict.worst.allowed = NAN;
    }
    return verdict;
}

Verdict rule_judge(Tolerance tolerance, const ArrayPair *pair)
{
    return rule_judge_each(tolerance, pair, NULL);
}

Tolerance rule_measure(double absolute, const ArrayPair *pair)
{
    const ValueBounds bounds = value_bounds(pair, 0, 1);
    Tolerance least = {0};
    for (size_t i = 0; i < pair->count; i++) {
        const double want = number_at(pair->expected, i);
        const double error = error_of(pair, want, number_at(pair->actual, i));
        if (error <= absolute || size_at(&bounds, i, want) == 0)
            least.absolute = fmax(least.absolute, error);
    }
    for (size_t i = 0; i < pair->count; i++) {
        const double want = number_at(pair->expected, i);
        const double rest = error_of(pair, want, number_at(pair->actual, i)) - least.absolute;
        if (rest > 0)
            least.relative = fmax(least.relative, rest / size_at(&bounds, i, want));
    }
    return least;
}
