/* Faults that put right values in wrong places, or leave places out. */
#include "conformance/diagnose/evidence.h"

#include <math.h>

static Fit fit_from(const Evidence *evidence, TexelChannel source, double actual)
{
    double predicted = 0;
    return evidence_expected_at(evidence, source, &predicted) ? fit_of(evidence, predicted, actual)
                                                              : FIT_UNKNOWN;
}

static Fit is_unwritten(const Evidence *evidence, const void *detail, TexelChannel place,
                        double actual)
{
    const Array *earlier = detail;
    return actual == (earlier ? array_get(earlier, grid_scalar(evidence->grid, place)) : 0)
               ? FIT_YES
               : FIT_NO;
}

static const char *describe_region(const Evidence *evidence)
{
    Rect box = evidence->box;
    double scalars = (double)box.width * box.height * evidence->grid.channels;
    double share = (double)evidence->wrong / scalars;
    if (box.height > 3 && box.width > 3 && share < 0.7)
        return arena_format(evidence->arena,
                            "%.0f%% of the %dx%d at (%d, %d), as a wrong or missing triangle, a "
                            "colour mask or a discard leaves",
                            100 * share, box.width, box.height, box.x, box.y);
    if (box.width == evidence->grid.width && box.height == evidence->grid.height)
        return "all of it, as a draw that misses its target leaves";
    return arena_format(evidence->arena, "the %dx%d at (%d, %d)", box.width, box.height, box.x,
                        box.y);
}

const char *detect_unwritten(const Evidence *evidence)
{
    bool zeros = evidence_test(evidence, is_unwritten, NULL) != SUPPORT_NONE;
    bool stale = evidence->earlier
                     ? evidence_test(evidence, is_unwritten, evidence->earlier) != SUPPORT_NONE
                     : zeros;
    if (!stale)
        return NULL;
    return arena_format(
        evidence->arena, "a region never written: %s. %s", describe_region(evidence),
        zeros ? "It is all zeros, which a look-up in a missing or incomplete texture also gives"
              : "It still holds what it held before");
}

typedef enum Flip {
    FLIP_ROWS,
    FLIP_COLUMNS,
    FLIP_BOTH,
    FLIP_TRANSPOSE,
    FLIP_FREQUENCIES,
    FLIP_COUNT
} Flip;

static Fit is_flipped(const Evidence *evidence, const void *detail, TexelChannel at, double actual)
{
    int width = evidence->grid.width;
    int mirror_x = width - 1 - at.x;
    int mirror_y = evidence->grid.height - 1 - at.y;
    const TexelChannel sources[FLIP_COUNT] = {
        [FLIP_ROWS] = {at.x, mirror_y, at.channel},
        [FLIP_COLUMNS] = {mirror_x, at.y, at.channel},
        [FLIP_BOTH] = {mirror_x, mirror_y, at.channel},
        [FLIP_TRANSPOSE] = {at.y, at.x, at.channel},
        [FLIP_FREQUENCIES] = {(width - at.x) % width, at.y, at.channel},
    };
    return fit_from(evidence, sources[*(const Flip *)detail], actual);
}

const char *detect_flip(const Evidence *evidence)
{
    static const char *const texts[FLIP_COUNT] = {
        [FLIP_ROWS] = "a flip from top to bottom. GL's row 0 is the lowest",
        [FLIP_COLUMNS] = "a flip from left to right",
        [FLIP_BOTH] = "a flip in both directions",
        [FLIP_TRANSPOSE] = "a flip about the diagonal: x and y have changed places",
        [FLIP_FREQUENCIES] =
            "a flip of k and -k, as the wrong sign in a transform's exponent gives",
    };
    for (Flip flip = 0; flip < FLIP_COUNT; flip++) {
        if (evidence_test(evidence, is_flipped, &flip) == SUPPORT_FULL)
            return texts[flip];
    }
    return NULL;
}

typedef struct Shift {
    int x;
    int y;
} Shift;

static const Shift shifts[] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                               {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

static Fit is_shifted(const Evidence *evidence, const void *detail, TexelChannel at, double actual)
{
    const Shift *shift = detail;
    return fit_from(evidence, (TexelChannel){at.x + shift->x, at.y + shift->y, at.channel}, actual);
}

const char *detect_shift(const Evidence *evidence)
{
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        if (evidence_test(evidence, is_shifted, &shifts[i]) == SUPPORT_FULL)
            return arena_format(
                evidence->arena,
                "a shift of one texel: each holds the value of its neighbour at (%+d, %+d). Under "
                "nearest filtering, half a texel lost or added twice does this too",
                shifts[i].x, shifts[i].y);
    }
    return NULL;
}

/* The four texels that meet where a look-up that is half a texel off lands. */
static bool corner_values(const Evidence *evidence, const Shift *shift, TexelChannel at,
                          double values[4])
{
    for (int i = 0; i < 4; i++) {
        TexelChannel source = {at.x + i % 2 * shift->x, at.y + i / 2 * shift->y, at.channel};
        if (!evidence_expected_at(evidence, source, &values[i]))
            return false;
    }
    return true;
}

static Fit is_blended(const Evidence *evidence, const void *detail, TexelChannel at, double actual)
{
    double values[4];
    if (!corner_values(evidence, detail, at, values))
        return FIT_UNKNOWN;
    double mean = (values[0] + values[1] + values[2] + values[3]) / 4;
    /* Filters may weigh with 8 bits. */
    double spread = fabs(values[0] - values[3]) + fabs(values[1] - values[2]);
    return fabs(actual - mean) <= spread / 128 ? FIT_YES : fit_of(evidence, mean, actual);
}

static Fit is_either(const Evidence *evidence, const void *detail, TexelChannel at, double actual)
{
    double values[4];
    if (!corner_values(evidence, detail, at, values))
        return FIT_UNKNOWN;
    for (int i = 0; i < 4; i++) {
        if (evidence_close(evidence, values[i], actual))
            return FIT_YES;
    }
    return FIT_NO;
}

/* In data with few distinct values, some neighbour nearly always fits. */
static bool neighbours_differ(const Evidence *evidence)
{
    size_t count = array_scalars(evidence->expected);
    size_t step = (size_t)evidence->grid.channels;
    size_t equal = 0;
    for (size_t i = step; i < count; i += step)
        equal += array_get(evidence->expected, i) == array_get(evidence->expected, i - step);
    return equal < count / step / 4;
}

const char *detect_half_shift(const Evidence *evidence)
{
    bool telling = evidence->wrong >= 4 && neighbours_differ(evidence);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const Shift *shift = &shifts[i];
        const char *how = NULL;
        if (evidence_test(evidence, is_blended, shift) == SUPPORT_FULL)
            how = "each is the mean of itself and its neighbour";
        else if (telling && evidence_test(evidence, is_either, shift) == SUPPORT_FULL)
            how = "look-ups fall on texel edges, so some hold their neighbour";
        if (how)
            return arena_format(evidence->arena, "a shift of half a texel: %s at (%+d, %+d)", how,
                                shift->x, shift->y);
    }
    return NULL;
}

static Fit is_like_last(const Evidence *evidence, const void *detail, TexelChannel at,
                        double actual)
{
    (void)detail;
    TexelChannel last = {evidence->box.x + evidence->box.width - 1,
                         evidence->box.y + evidence->box.height - 1, at.channel};
    return fit_of(evidence, array_get(evidence->actual, grid_scalar(evidence->grid, last)), actual);
}

/* The first row and column may be in range, so a small picture has many exceptions. */
const char *detect_one_texel(const Evidence *evidence)
{
    Evidence inner = *evidence;
    Rect box = evidence->box;
    if (box.width > 2 && box.height > 2) {
        inner.box = (Rect){box.x + 1, box.y + 1, box.width - 1, box.height - 1};
        inner.wrong = evidence->wrong / 2;
    }
    if (evidence->wrong < 8 * (size_t)evidence->grid.channels ||
        evidence_test(&inner, is_like_last, NULL) != SUPPORT_FULL)
        return NULL;
    return "one value everywhere. Look for texel coordinates where 0..1 is due or the reverse, a "
           "sampler with no texture, or a float decoder that overflows in mediump";
}

/* With ten mantissa bits, x + 0.5 is exact below 1024, and x below 2048. */
const char *detect_mediump_index(const Evidence *evidence)
{
    enum { EXACT = 1024 };
    size_t count = array_scalars(evidence->expected);
    int nearest = 2 * EXACT + 8;
    for (size_t i = 0; i < count; i++) {
        TexelChannel at = grid_place(evidence->grid, i);
        int reach = at.x > at.y ? at.x : at.y;
        if (reach < nearest && !evidence_close(evidence, array_get(evidence->expected, i),
                                               array_get(evidence->actual, i)))
            nearest = reach;
    }
    int start = nearest / EXACT * EXACT;
    if (start == 0 || nearest - start >= 8 || evidence->wrong < 16)
        return NULL;
    return arena_format(
        evidence->arena,
        "a mediump position: all is right up to texel %d and wrong past it. gl_FragCoord is "
        "mediump in GLSL ES 1.00, so carry positions in a highp varying",
        start);
}
