#include "runtime/gl/primitives.h"
#include <math.h>

enum { HUB = -1 }; /* the block's first vertex */

/* How to cut a primitive up: take `corners` from `span` vertices, then move on by `stride`. */
typedef struct Separation {
    Primitive result;
    size_t span;
    size_t stride;
    size_t count;
    int corners[6];
} Separation;

/* The corners are in Mesa's order, which the last bits of interpolated data depend on. */
static const Separation separations[PRIMITIVE_COUNT] = {
    [PRIMITIVE_POINTS] = {PRIMITIVE_POINTS, 1, 1, 1, {0, 0, 0, 0, 0, 0}},
    [PRIMITIVE_LINES] = {PRIMITIVE_LINES, 2, 2, 2, {0, 1, 0, 0, 0, 0}},
    [PRIMITIVE_LINE_LOOP] = {PRIMITIVE_LINES, 2, 1, 2, {0, 1, 0, 0, 0, 0}},
    [PRIMITIVE_LINE_STRIP] = {PRIMITIVE_LINES, 2, 1, 2, {0, 1, 0, 0, 0, 0}},
    [PRIMITIVE_TRIANGLES] = {PRIMITIVE_TRIANGLES, 3, 3, 3, {0, 1, 2, 0, 0, 0}},
    [PRIMITIVE_TRIANGLE_STRIP] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {0, 1, 2, 0, 0, 0}},
    [PRIMITIVE_TRIANGLE_FAN] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {HUB, 1, 2, 0, 0, 0}},
    [PRIMITIVE_QUADS] = {PRIMITIVE_TRIANGLES, 4, 4, 6, {0, 1, 3, 1, 2, 3}},
    [PRIMITIVE_QUAD_STRIP] = {PRIMITIVE_TRIANGLES, 4, 2, 6, {0, 1, 3, 2, 0, 3}},
    [PRIMITIVE_POLYGON] = {PRIMITIVE_TRIANGLES, 3, 1, 3, {1, 2, HUB, 0, 0, 0}},
};

size_t primitive_size(Primitive primitive)
{
    const Separation *rule = &separations[primitive];
    return rule->span == rule->stride ? rule->span : 0U;
}

Primitive primitive_separated(Primitive primitive)
{
    return separations[primitive].result;
}

static size_t turn_count(const Separation *rule, size_t count)
{
    return count < rule->span ? 0U : (count - rule->span) / rule->stride + 1U;
}

size_t primitive_corner_count(Primitive primitive, size_t count)
{
    const Separation *rule = &separations[primitive];
    const bool closes = primitive == PRIMITIVE_LINE_LOOP && count >= 2U;
    return turn_count(rule, count) * rule->count + (closes ? 2U : 0U);
}

void primitive_corners(Primitive primitive, size_t count, Diagonal diagonal, size_t first,
                       size_t wanted, size_t *places)
{
    static const Separation quad_fan = {PRIMITIVE_TRIANGLES, 4, 4, 6, {0, 1, 2, 0, 2, 3}};
    const bool is_fan = primitive == PRIMITIVE_QUADS && diagonal == DIAGONAL_FROM_FIRST;
    const Separation rule = is_fan ? quad_fan : separations[primitive];
    size_t at = first / rule.count * rule.stride;
    size_t i = first % rule.count;
    for (size_t done = 0; done < wanted; done++) {
        const bool is_turned = primitive == PRIMITIVE_TRIANGLE_STRIP && at % 2U == 1U && i < 2U;
        const int offset = rule.corners[is_turned ? 1U - i : i];
        const size_t place = offset == HUB ? 0U : at + (size_t)offset;
        places[done] = place < count ? place : 0U; /* a loop ends where it began */
        i++;
        if (i == rule.count) {
            i = 0;
            at += rule.stride;
        }
    }
}

size_t primitive_corner(Primitive primitive, size_t count, Diagonal diagonal, size_t corner)
{
    size_t place = 0;
    primitive_corners(primitive, count, diagonal, corner, 1, &place);
    return place;
}

size_t polygon_count(Primitive primitive, size_t count)
{
    const size_t turns = turn_count(&separations[primitive], count);
    return primitive == PRIMITIVE_POLYGON && turns > 1U ? 1U : turns;
}

size_t polygon_size(Primitive primitive, size_t count)
{
    return primitive == PRIMITIVE_POLYGON ? count : separations[primitive].span;
}

size_t polygon_corner(Primitive primitive, size_t count, size_t polygon, size_t corner)
{
    static const size_t quad[] = {3, 0, 1, 2};
    static const size_t quad_of_strip[] = {3, 2, 0, 1};
    size_t place = 0;
    if (primitive == PRIMITIVE_POLYGON) {
        place = corner;
    } else if (primitive == PRIMITIVE_QUADS) {
        place = 4U * polygon + quad[corner];
    } else if (primitive == PRIMITIVE_QUAD_STRIP) {
        place = 2U * polygon + quad_of_strip[corner];
    } else {
        place = primitive_corner(primitive, count, DIAGONAL_FROM_LAST,
                                 3U * polygon + (corner + 2U) % 3U);
    }
    return place;
}

/* The fractions of a segment between which it is in the view volume, as in raster.glsl. */
static bool find_visible_span(const float start[4], const float end[4], float span[2])
{
    span[0] = 0.0F;
    span[1] = 1.0F;
    for (size_t plane = 0; plane < 6U; plane++) {
        const float sign = plane % 2U == 1U ? -1.0F : 1.0F;
        const float first = start[3] + sign * start[plane / 2U];
        const float last = end[3] + sign * end[plane / 2U];
        if (first < 0.0F) {
            span[0] = fmaxf(span[0], last < 0.0F ? 1.0F : first / (first - last));
        } else {
            span[1] = fminf(span[1], last < 0.0F ? first / (first - last) : 1.0F);
        }
    }
    return span[0] < span[1];
}

/* The window coordinate at a fraction of the way. At the ends it rounds as llvmpipe does. */
static float window_coordinate(const float start[4], const float end[4], float fraction,
                               const float viewport[4], size_t axis)
{
    const float half = viewport[2U + axis] / 2.0F;
    const float clip = start[axis] * (1.0F - fraction) + end[axis] * fraction;
    const float w = start[3] * (1.0F - fraction) + end[3] * fraction;
    return fmaf(clip * (1.0F / w), half, half + viewport[axis]);
}

/* A last, shorter pixel counts as a whole one. GL says so for smooth lines, and for sharp ones it
 * lets the number of pixels be one off (OpenGL 2.1, sections 3.4.1 and 3.4.2). */
float segment_pixels(const float start[4], const float end[4], const float viewport[4],
                     bool is_smooth)
{
    float span[2];
    float run[2] = {0, 0};
    const bool is_visible = find_visible_span(start, end, span);
    for (size_t axis = 0; is_visible && axis < 2U; axis++) {
        run[axis] = fabsf(window_coordinate(start, end, span[1], viewport, axis) -
                          window_coordinate(start, end, span[0], viewport, axis));
    }
    const float length =
        is_smooth ? sqrtf(run[0] * run[0] + run[1] * run[1]) : fmaxf(run[0], run[1]);
    return isfinite(length) ? ceilf(length) : 0.0F;
}
