/* Weighs a supposed fault against the values. */
#include "conformance/diagnose/evidence.h"

#include "conformance/compare.h"

#include <math.h>

/* Far above the rounding of a long float computation, and far below mediump's. */
static const double ROUNDING = 1e-5;

Grid grid_of(const Array *array)
{
    size_t sizes[ARRAY_MAX_RANK + 1] = {1};
    size_t rank = 1;
    Shape shape = array->shape;
    size_t channels = element_info(array->type)->scalars;
    if (channels == 1 && shape.rank == 3 && shape.size[2] <= 4)
        channels = shape.size[--shape.rank];
    for (size_t axis = 0; axis < shape.rank; axis++) {
        if (shape.size[axis] != 1)
            sizes[rank++] = shape.size[axis];
    }
    size_t height = 1;
    for (size_t axis = 0; axis + 1 < rank; axis++)
        height *= sizes[axis];
    /* A picture keeps its axes, so that places are texels. */
    if (shape.rank != array->shape.rank)
        return (Grid){(int)shape.size[1], (int)shape.size[0], (int)channels};
    return (Grid){(int)sizes[rank - 1], (int)height, (int)channels};
}

TexelChannel grid_place(Grid grid, size_t scalar)
{
    size_t texel = scalar / (size_t)grid.channels;
    return (TexelChannel){(int)(texel % (size_t)grid.width), (int)(texel / (size_t)grid.width),
                          (int)(scalar % (size_t)grid.channels)};
}

size_t grid_scalar(Grid grid, TexelChannel place)
{
    return ((size_t)place.y * (size_t)grid.width + (size_t)place.x) * (size_t)grid.channels +
           (size_t)place.channel;
}

double typical_magnitude(const Array *array)
{
    const double ceiling = array_ordinary_limit(array);
    size_t count = array_scalars(array);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double value = array_get(array, i);
        sum += fabs(value) < ceiling ? value * value : 0;
    }
    return sum > 0 ? sqrt(sum / (double)count) : 1;
}

bool evidence_close(const Evidence *evidence, double a, double b)
{
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= ROUNDING * (fabs(a) + evidence->magnitude);
}

static Rect grown(Rect box, TexelChannel place)
{
    if (box.width == 0)
        return (Rect){place.x, place.y, 1, 1};
    int left = place.x < box.x ? place.x : box.x;
    int right = place.x >= box.x + box.width ? place.x + 1 : box.x + box.width;
    return (Rect){left, box.y, right - left, place.y + 1 - box.y};
}

Evidence evidence_gather(Arena *arena, const Array *expected, const Array *actual,
                         const Array *earlier)
{
    Evidence evidence = {.arena = arena,
                         .expected = expected,
                         .actual = actual,
                         .earlier = earlier,
                         .grid = grid_of(expected),
                         .is_complex = element_info(expected->type)->scalars == 2,
                         .magnitude = typical_magnitude(expected)};
    size_t count = array_scalars(expected);
    for (size_t i = 0; i < count; i++) {
        if (!evidence_close(&evidence, array_get(expected, i), array_get(actual, i))) {
            evidence.wrong++;
            evidence.box = grown(evidence.box, grid_place(evidence.grid, i));
        }
    }
    return evidence;
}

bool evidence_expected_at(const Evidence *evidence, TexelChannel place, double *value)
{
    if (place.x < 0 || place.y < 0 || place.x >= evidence->grid.width ||
        place.y >= evidence->grid.height)
        return false;
    *value = array_get(evidence->expected, grid_scalar(evidence->grid, place));
    return true;
}

Fit fit_of(const Evidence *evidence, double predicted, double actual)
{
    return evidence_close(evidence, predicted, actual) ? FIT_YES : FIT_NO;
}

/* A hypothesis must speak for half of the wrong values, and miss one in twenty at most. It is then
 * held against the right values around them, or against all where a few could fit by chance. */
Support evidence_test(const Evidence *evidence, Hypothesis *hypothesis, const void *detail)
{
    enum { FEW = 8 };
    Grid grid = evidence->grid;
    bool few = evidence->wrong < FEW;
    Rect box = few ? (Rect){0, 0, grid.width, grid.height} : evidence->box;
    size_t wrong[FIT_YES + 1] = {0};
    size_t right[FIT_YES + 1] = {0};
    for (TexelChannel at = {.y = box.y}; at.y < box.y + box.height; at.y++) {
        for (at.x = box.x; at.x < box.x + box.width; at.x++) {
            for (at.channel = 0; at.channel < grid.channels; at.channel++) {
                size_t scalar = grid_scalar(grid, at);
                double actual = array_get(evidence->actual, scalar);
                bool is_right =
                    evidence_close(evidence, array_get(evidence->expected, scalar), actual);
                (is_right ? right : wrong)[hypothesis(evidence, detail, at, actual)]++;
            }
            if (wrong[FIT_NO] > evidence->wrong / 20)
                return SUPPORT_NONE;
        }
    }
    if (2 * wrong[FIT_YES] < evidence->wrong)
        return SUPPORT_NONE;
    return right[FIT_NO] <= (few ? 0 : wrong[FIT_YES] / 8) ? SUPPORT_FULL : SUPPORT_WRONG_VALUES;
}
