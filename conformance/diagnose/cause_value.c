/* Faults that change a value where it stands. */
#include "conformance/compare.h"
#include "conformance/diagnose/evidence.h"

#include <math.h>

static double expected_at(const Evidence *evidence, TexelChannel place)
{
    return array_get(evidence->expected, grid_scalar(evidence->grid, place));
}

const char *detect_nan(const Evidence *evidence)
{
    size_t count = array_scalars(evidence->expected);
    size_t nans = 0;
    size_t infinities = 0;
    for (size_t i = 0; i < count; i++) {
        double actual = array_get(evidence->actual, i);
        nans += isnan(actual) && !isnan(array_get(evidence->expected, i));
        infinities += isinf(actual) && isfinite(array_get(evidence->expected, i));
    }
    if (nans + infinities == 0)
        return NULL;
    return arena_format(
        evidence->arena,
        "NaN in %zu values and infinity in %zu. Look for a division by zero, a root or logarithm "
        "of a negative number, an overflow, or bytes read as a float",
        nans, infinities);
}

const char *detect_rounding(const Evidence *evidence)
{
    return evidence->wrong > 0
               ? NULL
               : "rounding: the values differ in their last digits only, as another order of "
                 "operations or a less exact constant or function gives";
}

static double clamped(double value)
{
    return fmin(fmax(value, 0), 1);
}

static Fit is_clamped(const Evidence *evidence, const void *detail, TexelChannel place,
                      double actual)
{
    const bool *eight_bits = detail;
    double predicted = clamped(expected_at(evidence, place));
    if (!*eight_bits)
        return fit_of(evidence, predicted, actual);
    bool on_grid = fabs(actual * 255 - round(actual * 255)) < 1e-3;
    return on_grid && fabs(actual - predicted) <= 1.0 / 255 ? FIT_YES : FIT_NO;
}

/* Zeros alone look like a region that was never written. */
static bool clamping_shows(const Evidence *evidence)
{
    bool outside = false;
    bool kept = false;
    size_t count = array_scalars(evidence->expected);
    for (size_t i = 0; i < count && !(outside && kept); i++) {
        double expected = array_get(evidence->expected, i);
        outside = outside || !evidence_close(evidence, expected, clamped(expected));
        kept = kept || array_get(evidence->actual, i) != 0;
    }
    return outside && kept;
}

const char *detect_clamping(const Evidence *evidence)
{
    if (!clamping_shows(evidence))
        return NULL;
    if (evidence_test(evidence, is_clamped, &(bool){false}) == SUPPORT_FULL)
        return "clamping to 0..1. Look for _SAT, colour clamping, or data that travels as a colour";
    if (evidence_test(evidence, is_clamped, &(bool){true}) == SUPPORT_FULL)
        return "clamping to 0..1, in steps of 1/255: floats were written to an 8-bit target";
    return NULL;
}

const char *detect_eight_bits(const Evidence *evidence)
{
    return evidence_test(evidence, is_clamped, &(bool){true}) == SUPPORT_FULL
               ? "the values are within one step of 1/255: 8-bit storage, its rounding, or "
                 "dithering"
               : NULL;
}

/* factor * value + offset, for each channel. */
typedef struct LinearFit {
    double factor[4];
    double offset;
} LinearFit;

static Fit is_on_line(const Evidence *evidence, const void *detail, TexelChannel place,
                      double actual)
{
    const LinearFit *line = detail;
    double factor = line->factor[place.channel];
    if (factor == 0)
        return FIT_NO;
    /* Compared at the expected values' size, where the allowance for rounding is known. */
    return fit_of(evidence, expected_at(evidence, place), (actual - line->offset) / factor);
}

const char *detect_conjugate(const Evidence *evidence)
{
    if (evidence->grid.channels % 2 != 0 ||
        evidence_test(evidence, is_on_line, &(LinearFit){{1, -1, 1, -1}, 0}) != SUPPORT_FULL)
        return NULL;
    return evidence->is_complex ? "the complex conjugate: the imaginary parts have the wrong sign"
                                : "the complex conjugate: every second channel has the wrong sign";
}

/* The least-squares factor, and the mean offset, over the wrong values. */
static LinearFit fit_line(const Evidence *evidence)
{
    double products = 0;
    double squares = 0;
    double differences = 0;
    size_t count = array_scalars(evidence->expected);
    for (size_t i = 0; i < count; i++) {
        double expected = array_get(evidence->expected, i);
        double actual = array_get(evidence->actual, i);
        if (!evidence_close(evidence, expected, actual)) {
            products += expected * actual;
            squares += expected * expected;
            differences += actual - expected;
        }
    }
    double factor = squares > 0 ? products / squares : 0;
    return (LinearFit){{factor, factor, factor, factor}, differences / (double)evidence->wrong};
}

const char *detect_scale(const Evidence *evidence)
{
    LinearFit line = fit_line(evidence);
    line.offset = 0;
    if (evidence->wrong < 2 || evidence_test(evidence, is_on_line, &line) != SUPPORT_FULL)
        return NULL;
    double factor = line.factor[0];
    double exponent = factor > 0 ? log2(factor) : 0.5;
    bool power_of_two = fabs(exponent - round(exponent)) < 1e-4;
    if (power_of_two && factor < 1)
        return arena_format(evidence->arena,
                            "a constant scale of 1/%.6g, as a division by N too many gives",
                            1 / factor);
    return arena_format(evidence->arena, "a constant scale of %.6g%s", factor,
                        power_of_two ? ", as a missing 1/N gives" : "");
}

const char *detect_offset(const Evidence *evidence)
{
    LinearFit line = {{1, 1, 1, 1}, fit_line(evidence).offset};
    if (evidence->wrong < 2 || evidence_test(evidence, is_on_line, &line) != SUPPORT_FULL)
        return NULL;
    return arena_format(
        evidence->arena, "a constant offset of %.6g%s", line.offset,
        fabs(fabs(line.offset) - 0.5) < 1e-4 ? ", as half a texel in a coordinate gives" : "");
}

/* The channel that each one holds, or -1 where it is not yet known. */
static Fit is_swizzled(const Evidence *evidence, const void *detail, TexelChannel place,
                       double actual)
{
    place.channel = ((const int *)detail)[place.channel];
    return place.channel < 0 ? FIT_YES : fit_of(evidence, expected_at(evidence, place), actual);
}

static int channel_held(const Evidence *evidence, int channel)
{
    for (int turn = 0; turn < evidence->grid.channels; turn++) {
        int sources[4] = {-1, -1, -1, -1};
        sources[channel] = (channel + turn) % evidence->grid.channels;
        if (evidence_test(evidence, is_swizzled, sources) == SUPPORT_FULL)
            return sources[channel];
    }
    return -1;
}

const char *detect_channels(const Evidence *evidence)
{
    char held[5] = {0};
    int sources[4] = {0};
    int moved = 0;
    for (int channel = 0; channel < evidence->grid.channels; channel++) {
        sources[channel] = channel_held(evidence, channel);
        if (sources[channel] < 0)
            return NULL;
        held[channel] = "rgba"[sources[channel]];
        moved += sources[channel] != channel;
    }
    if (moved == 0)
        return NULL;
    if (evidence->is_complex && moved == 2)
        return "swapped channels: the real and imaginary parts have changed places";
    return arena_format(evidence->arena, "swapped channels: .%.*s holds what belongs in .%s",
                        evidence->grid.channels, "rgba", held);
}

static Fit is_half_float(const Evidence *evidence, const void *detail, TexelChannel place,
                         double actual)
{
    (void)detail;
    int exponent = 0;
    double mantissa = ldexp(frexp(actual, &exponent), 11);
    double expected = expected_at(evidence, place);
    return mantissa == floor(mantissa) &&
                   fabs(actual - expected) < 0x1p-8 * (fabs(expected) + evidence->magnitude)
               ? FIT_YES
               : FIT_NO;
}

/* Ten mantissa bits round by 2^-11, and a few operations make that some times more. A few large
 * errors would give the same L2 error as many small ones. */
static bool is_evenly_coarse(const Evidence *evidence, Difference difference)
{
    size_t texels = (size_t)evidence->box.width * (size_t)evidence->box.height;
    return difference.relative_l2 >= 0x1p-15 && difference.relative_l2 <= 0x1p-7 &&
           evidence->wrong >= texels / 2 &&
           difference.max_absolute <= 64 * difference.relative_l2 * evidence->magnitude;
}

const char *detect_mediump(const Evidence *evidence)
{
    Difference difference = compare_arrays(evidence->expected, evidence->actual);
    if (element_info(evidence->actual->type)->is_integer || evidence->wrong < 4 ||
        (!is_evenly_coarse(evidence, difference) &&
         evidence_test(evidence, is_half_float, NULL) == SUPPORT_NONE))
        return NULL;
    return arena_format(evidence->arena,
                        "mediump-sized error: about %.0f good bits. Look for a variable, a sampler "
                        "or a default that is not highp",
                        -log2(difference.relative_l2));
}
