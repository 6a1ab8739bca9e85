#include "core/array/rule.h"

/* What GL leaves to a driver at the edges in a picture, and no more. Each allowance looks only at a
 * pixel's surroundings, so a fault is as plain in a large frame as in a small one. */

#include <math.h>

/* Flips are counted in the square that reaches this far from each. It holds a small font's digit.
 */
enum { FLIP_REACH = 4 };

/* Two colours count as alike within this part of the change that is being judged. */
static const double likeness = 0.25;

typedef struct Spot {
    ptrdiff_t x;
    ptrdiff_t y;
} Spot;

typedef struct Shade {
    double at[RULE_MAX_CHANNELS];
} Shade;

typedef struct PicturePair {
    const ArrayPair *pair;
    Tolerance tolerance;
    ptrdiff_t width;
    ptrdiff_t height;
} PicturePair;

/* A pixel's neighbours, in the order of a walk around it. */
static const Spot ring[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static Spot spot_plus(Spot spot, Spot step)
{
    const Spot sum = {spot.x + step.x, spot.y + step.y};
    return sum;
}

static bool is_inside(const PicturePair *pictures, Spot spot)
{
    return spot.x >= 0 && spot.x < pictures->width && spot.y >= 0 && spot.y < pictures->height;
}

/* Beyond the border, the border goes on. */
static size_t first_scalar(const PicturePair *pictures, Spot spot)
{
    const ptrdiff_t x = spot.x < 0 ? 0 : spot.x < pictures->width ? spot.x : pictures->width - 1;
    const ptrdiff_t y = spot.y < 0 ? 0 : spot.y < pictures->height ? spot.y : pictures->height - 1;
    return (size_t)(y * pictures->width + x) * pictures->pair->channels;
}

static Shade shade_at(const PicturePair *pictures, Numbers picture, Spot spot)
{
    const size_t first = first_scalar(pictures, spot);
    Shade shade = {{0}};
    for (size_t c = 0; c < pictures->pair->channels; c++)
        shade.at[c] = picture.get(picture.array, first + c);
    return shade;
}

static double shade_distance(Shade a, Shade b)
{
    double distance = 0;
    for (size_t c = 0; c < RULE_MAX_CHANNELS; c++)
        distance = fmax(distance, fabs(a.at[c] - b.at[c]));
    return distance;
}

static double bound_for(const PicturePair *pictures, double expected)
{
    return pictures->tolerance.absolute + pictures->tolerance.relative * fabs(expected);
}

/* One channel of the pixels around a spot. */
typedef struct Contrast {
    double range;
    bool has_ramp; /* a value lies between the least and the greatest */
} Contrast;

static Contrast contrast_at(const PicturePair *pictures, Numbers picture, Spot spot, size_t channel,
                            ptrdiff_t reach)
{
    double values[25];
    size_t count = 0;
    double least = INFINITY;
    double greatest = -INFINITY;
    for (Spot step = {0, -reach}; step.y <= reach; step.y++) {
        for (step.x = -reach; step.x <= reach; step.x++) {
            values[count] =
                picture.get(picture.array, first_scalar(pictures, spot_plus(spot, step)) + channel);
            least = fmin(least, values[count]);
            greatest = fmax(greatest, values[count++]);
        }
    }
    Contrast contrast = {greatest - least, false};
    const double margin = pictures->tolerance.absolute;
    for (size_t i = 0; i < count; i++)
        contrast.has_ramp |= values[i] > least + margin && values[i] < greatest - margin;
    return contrast;
}

/* Only a smooth edge may differ in coverage, so sharp text keeps its exact colour. */
static double coverage_allowance(const PicturePair *pictures, Spot spot, size_t channel)
{
    const Contrast due = contrast_at(pictures, pictures->pair->expected, spot, channel, 1);
    const Contrast given = contrast_at(pictures, pictures->pair->actual, spot, channel, 1);
    return due.has_ramp || given.has_ramp
               ? pictures->tolerance.coverage * fmax(due.range, given.range)
               : 0;
}

/* The channel that is furthest past its bound. Its error is within `allowed` if none is. */
static WrongValue worst_channel(const PicturePair *pictures, Spot spot)
{
    const Shade due = shade_at(pictures, pictures->pair->expected, spot);
    const Shade given = shade_at(pictures, pictures->pair->actual, spot);
    WrongValue worst = {0, 0, 0, 0};
    for (size_t c = 0; c < pictures->pair->channels; c++) {
        const double error = fabs(given.at[c] - due.at[c]);
        double allowed = bound_for(pictures, due.at[c]);
        if (error > allowed && pictures->tolerance.coverage > 0)
            allowed += coverage_allowance(pictures, spot, c);
        if (error - allowed > fabs(worst.actual - worst.expected) - worst.allowed) {
            const WrongValue value = {first_scalar(pictures, spot) + c, due.at[c], given.at[c],
                                      allowed};
            worst = value;
        }
    }
    return worst;
}

static bool is_same(const PicturePair *pictures, Spot spot)
{
    const Numbers expected = pictures->pair->expected, actual = pictures->pair->actual;
    const size_t first = first_scalar(pictures, spot);
    for (size_t i = first; i < first + pictures->pair->channels; i++) {
        if (expected.get(expected.array, i) != actual.get(actual.array, i))
            return false;
    }
    return true;
}

static bool is_off(const PicturePair *pictures, Spot spot)
{
    if (is_same(pictures, spot))
        return false;
    const WrongValue value = worst_channel(pictures, spot);
    return fabs(value.actual - value.expected) > value.allowed;
}

/* Whether a pixel has traded colours with one beside it, as where a line takes the next row. */
static bool is_traded(const PicturePair *pictures, Spot spot)
{
    const Shade due = shade_at(pictures, pictures->pair->expected, spot);
    const Shade given = shade_at(pictures, pictures->pair->actual, spot);
    const double near = likeness * shade_distance(due, given);
    for (size_t i = 0; i < 8; i += 2) {
        const Spot other = spot_plus(spot, ring[i]);
        if (shade_distance(due, shade_at(pictures, pictures->pair->actual, other)) <= near &&
            shade_distance(given, shade_at(pictures, pictures->pair->expected, other)) <= near)
            return true;
    }
    return false;
}

/* Whether both pictures change as much close by as the pixel has. */
static bool is_within_contrast(const PicturePair *pictures, Spot spot)
{
    const Shade due = shade_at(pictures, pictures->pair->expected, spot);
    const Shade given = shade_at(pictures, pictures->pair->actual, spot);
    for (size_t c = 0; c < pictures->pair->channels; c++) {
        const double range = fmin(contrast_at(pictures, pictures->pair->expected, spot, c, 2).range,
                                  contrast_at(pictures, pictures->pair->actual, spot, c, 2).range);
        if ((1 - likeness) * fabs(given.at[c] - due.at[c]) > range + bound_for(pictures, due.at[c]))
            return false;
    }
    return true;
}

/* How often a walk around a pixel changes between two colours. The rarer one is the stroke, which
 * holds together across a corner. */
static size_t count_crossings(const bool is_first[8])
{
    size_t firsts = 0;
    for (size_t i = 0; i < 8; i++)
        firsts += is_first[i];
    const bool stroke = firsts <= 4;
    size_t crossings = 0;
    for (size_t side = 0; side < 8; side += 2) {
        const bool from = is_first[side], to = is_first[(side + 2) % 8];
        const bool corner = from == stroke && to == stroke ? stroke : is_first[side + 1];
        crossings += (size_t)(from != corner) + (size_t)(corner != to);
    }
    return crossings;
}

/* How often a walk around a pixel, in one of the pictures, changes between the pixel's two colours.
 * False if it meets a third. */
static bool walk_around(const PicturePair *pictures, Numbers picture, Spot spot, size_t *crossings)
{
    const Shade due = shade_at(pictures, pictures->pair->expected, spot);
    const Shade given = shade_at(pictures, pictures->pair->actual, spot);
    const double near = likeness * shade_distance(due, given);
    bool is_like_due[8];
    for (size_t i = 0; i < 8; i++) {
        const Shade shade = shade_at(pictures, picture, spot_plus(spot, ring[i]));
        is_like_due[i] = shade_distance(shade, due) <= near;
        if (!is_like_due[i] && shade_distance(shade, given) > near)
            return false;
    }
    *crossings = count_crossings(is_like_due);
    return true;
}

/* Whether the pixel holds a sharp stroke of one colour together in a picture, and no pixel beside
 * it takes its place in the other. The background may be of any colours. */
static bool is_lost_link(const PicturePair *pictures, Numbers picture, Numbers other, Spot spot)
{
    const Shade stroke = shade_at(pictures, picture, spot);
    const double near = likeness * shade_distance(stroke, shade_at(pictures, other, spot));
    bool is_stroke[8];
    size_t count = 0;
    for (size_t i = 0; i < 8; i++) {
        const Spot beside = spot_plus(spot, ring[i]);
        const double distance = shade_distance(stroke, shade_at(pictures, picture, beside));
        is_stroke[i] = distance == 0;
        count += is_stroke[i];
        if (!is_stroke[i] &&
            (distance <= near ||
             (i % 2 == 0 && shade_distance(stroke, shade_at(pictures, other, beside)) <= near)))
            return false;
    }
    return count <= 4 && count_crossings(is_stroke) > 2;
}

/* Two trades can turn a small 0 into an 8, so the two pixels of one take the whole allowance. */
static bool is_crowded(const PicturePair *pictures, Spot spot, double allowed)
{
    if (allowed < 1)
        return true;
    double flips = 0;
    for (Spot step = {0, -FLIP_REACH}; step.y <= FLIP_REACH; step.y++) {
        for (step.x = -FLIP_REACH; step.x <= FLIP_REACH; step.x++) {
            const Spot other = spot_plus(spot, step);
            if (is_inside(pictures, other) && is_off(pictures, other))
                flips += is_traded(pictures, other) ? allowed / 2 : 1;
            if (flips > allowed)
                return true;
        }
    }
    return false;
}

/* A face that is thinner than a pixel looks like a stroke, and breaks where a driver's rounding has
 * it. Such a break is one flip by itself, on a shaded body: text stands on one or two colours. */
static bool is_sliver(const PicturePair *pictures, Spot spot)
{
    Shade shades[8];
    size_t count = 0;
    for (size_t i = 0; i < 8; i++) {
        shades[count] = shade_at(pictures, pictures->pair->expected, spot_plus(spot, ring[i]));
        size_t same = 0;
        while (same < count && shade_distance(shades[same], shades[count]) > 0)
            same++;
        count += same == count;
    }
    return count > 3 && !is_crowded(pictures, spot, 1);
}

/* Whether the pixel has only gone over to the other side of an edge. Between two colours, a walk
 * around it then crosses that edge twice. If not, it has cut, joined, added or removed a stroke.
 * That must hold in both pictures: two pixels that each lengthen a stroke can close a gap, and so
 * turn a 6 into an 8. Among more colours only a sharp stroke can be followed. */
static bool only_moves_edge(const PicturePair *pictures, Spot spot)
{
    const Numbers expected = pictures->pair->expected, actual = pictures->pair->actual;
    size_t crossings = 0;
    if (!walk_around(pictures, expected, spot, &crossings))
        return is_within_contrast(pictures, spot) &&
               (is_sliver(pictures, spot) || (!is_lost_link(pictures, expected, actual, spot) &&
                                              !is_lost_link(pictures, actual, expected, spot)));
    return crossings == 2 && (!walk_around(pictures, actual, spot, &crossings) || crossings == 2);
}

static void count_wrong(Verdict *verdict, WrongValue value)
{
    const WrongValue *worst = &verdict->worst;
    if (verdict->wrong++ == 0)
        verdict->first = verdict->worst = value;
    if (fabs(value.actual - value.expected) - value.allowed >
        fabs(worst->actual - worst->expected) - worst->allowed)
        verdict->worst = value;
}

void rule_find_wrong_pixels(Tolerance tolerance, const ArrayPair *pair, Verdict *verdict,
                            double *errors)
{
    const size_t pixels = pair->count / pair->channels;
    const PicturePair pictures = {pair, tolerance, (ptrdiff_t)pair->width,
                                  (ptrdiff_t)(pixels / pair->width)};
    for (size_t pixel = verdict->difference.first / pair->channels; pixel < pixels; pixel++) {
        const Spot spot = {(ptrdiff_t)(pixel % pair->width), (ptrdiff_t)(pixel / pair->width)};
        if (!is_off(&pictures, spot) ||
            (!is_crowded(&pictures, spot, tolerance.flips) &&
             (is_traded(&pictures, spot) || only_moves_edge(&pictures, spot))))
            continue;
        count_wrong(verdict, worst_channel(&pictures, spot));
        for (size_t i = pixel * pair->channels; errors && i < (pixel + 1) * pair->channels; i++)
            errors[i] = fabs(pair->actual.get(pair->actual.array, i) -
                             pair->expected.get(pair->expected.array, i));
    }
}
