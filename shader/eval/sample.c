/* Texture look-ups, as in section 3.8 of OpenGL 2.0. The result spans every texel and level that
 * the coordinates may reach. */
#include "shader/eval/code.h"

/* Drivers keep 8 bits of a position within a texel, and 16 of a depth. */
static const double SUBTEXEL_STEP = 0x1p-8;
static const double DEPTH_STEP = 1.0 / 65535;
/* The specification lets a driver's scale factor be off by a factor of the root of 3, and drivers
 * approximate its logarithm. On a cube map they measure it in ways of their own. */
static const double LEVEL_SLACK = 1;
static const double MAX_BIAS = 16;

typedef struct Sampler {
    const CodeLookup *lookup;
    const Interval *cells;
    const EvalTexture *texture;
    const Accuracy *accuracy;
    Interval *result;
    bool has_result;
} Sampler;

/* One layer of a cube map, or the whole of another texture, at one level. */
typedef struct TexelBox {
    const float *texels;
    int size[3];
    size_t axes;
} TexelBox;

static Interval apply(const Sampler *sampler, Arithmetic arithmetic, Interval a, Interval b)
{
    interval_apply(arithmetic, &a, &b, &sampler->cells[CELL_ZERO], sampler->accuracy, &a);
    return a;
}

static TexelBox box_at(const Sampler *sampler, int level, int face)
{
    const bool is_cube = sampler->lookup->target == TARGET_CUBE;
    const int *size = sampler->texture->size;
    TexelBox box = {sampler->texture->texels,
                    {size[0], size[1], size[2]},
                    is_cube ? 2 : target_axes(sampler->lookup->target)};
    for (int i = 0; i < level; i++) {
        box.texels += 4 * box.size[0] * box.size[1] * box.size[2];
        for (size_t axis = 0; axis < (is_cube ? 2U : 3U); axis++)
            box.size[axis] = box.size[axis] > 1 ? box.size[axis] / 2 : 1;
    }
    box.texels += 4 * box.size[0] * box.size[1] * face;
    return box;
}

static int wrap(const Sampler *sampler, double index, int size)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (!sampler->texture->repeats)
        return index < 0 ? 0 : size - 1;
    return fabs(index) < 0x1p52 ? (int)(index - size * floor(index / size)) : 0;
}

/* The texels along one axis: `count` of them from `first` on, and round the edge if need be. */
typedef struct TexelRun {
    int first;
    int count;
} TexelRun;

static TexelRun texels_between(const Sampler *sampler, double first, double last, int size)
{
    const int start = wrap(sampler, first, size);
    if (!sampler->texture->repeats)
        return (TexelRun){start, wrap(sampler, last, size) - start + 1};
    return (TexelRun){start, last - first < size ? (int)(last - first) + 1 : size};
}

static const float *texel_at(const TexelBox *box, int x, int y, int z)
{
    x -= x < box->size[0] ? 0 : box->size[0];
    y -= y < box->size[1] ? 0 : box->size[1];
    z -= z < box->size[2] ? 0 : box->size[2];
    return box->texels + 4 * ((z * box->size[1] + y) * box->size[0] + x);
}

static void span_texels(const TexelBox *box, const TexelRun runs[3], Interval span[4])
{
    for (size_t i = 0; i < 4; i++)
        span[i] = (Interval){INFINITY, -INFINITY, 0};
    for (int z = runs[2].first; z < runs[2].first + runs[2].count; z++) {
        for (int y = runs[1].first; y < runs[1].first + runs[1].count; y++) {
            for (int x = runs[0].first; x < runs[0].first + runs[0].count; x++) {
                const float *texel = texel_at(box, x, y, z);
                for (size_t i = 0; i < 4; i++) {
                    span[i].low = texel[i] < span[i].low ? texel[i] : span[i].low;
                    span[i].high = texel[i] > span[i].high ? texel[i] : span[i].high;
                }
            }
        }
    }
}

/* Narrows the texels' span to the filtered value at the middle of `position`, give or take the most
 * that it can change on the way to the bounds. */
static void interpolate(const Sampler *sampler, const TexelBox *box, const Interval position[3],
                        Interval span[4])
{
    int ends[3][2] = {{0}};
    double weights[3][2] = {{1}, {1}, {1}};
    double reach = 0;
    for (size_t axis = 0; axis < box->axes; axis++) {
        const double middle = interval_middle(position[axis]);
        const double before = floor(middle);
        ends[axis][0] = wrap(sampler, before, box->size[axis]);
        ends[axis][1] = wrap(sampler, before + 1, box->size[axis]);
        weights[axis][1] = middle - before;
        weights[axis][0] = 1 - weights[axis][1];
        reach += position[axis].high - middle;
    }
    double sum[4] = {0};
    for (unsigned corner = 0; corner < 1U << box->axes; corner++) {
        const unsigned x = corner & 1U;
        const unsigned y = corner >> 1U & 1U;
        const unsigned z = corner >> 2U;
        const float *texel = texel_at(box, ends[0][x], ends[1][y], ends[2][z]);
        for (size_t i = 0; i < 4; i++)
            sum[i] += weights[0][x] * weights[1][y] * weights[2][z] * texel[i];
    }
    for (size_t i = 0; i < 4; i++) {
        if (sampler->accuracy->is_ideal && interval_is_point(span[i]))
            continue;
        const double rounding =
            2 * sampler->accuracy->unit * (fabs(span[i].low) + fabs(span[i].high));
        if (reach < 1)
            span[i] = interval_widen(interval_point(sum[i]), reach * (span[i].high - span[i].low));
        span[i] = interval_widen(span[i], rounding);
    }
}

static void add_result(Sampler *sampler, const Interval color[4])
{
    for (size_t i = 0; i < 4; i++)
        sampler->result[i] =
            sampler->has_result ? interval_join(sampler->result[i], color[i], 0) : color[i];
    sampler->has_result = true;
}

static void add_undefined(Sampler *sampler, unsigned causes)
{
    const Interval none = interval_undefined(causes);
    add_result(sampler, (const Interval[]){none, none, none, none});
}

static void sample_box(Sampler *sampler, const TexelBox *box, const Interval coordinates[3])
{
    const bool is_linear = sampler->texture->is_linear;
    Interval position[3] = {{0}};
    TexelRun runs[3] = {{0, 1}, {0, 1}, {0, 1}};
    for (size_t axis = 0; axis < box->axes; axis++) {
        const int scale = sampler->lookup->target == TARGET_RECTANGLE ? 1 : box->size[axis];
        Interval at = apply(sampler, ARITHMETIC_MULTIPLY, coordinates[axis], interval_point(scale));
        if (at.undefined || isinf(at.low)) {
            add_undefined(sampler, at.undefined ? at.undefined : UNDEFINED_DOMAIN);
            return;
        }
        /* Far outside the texture, a driver's fixed-point position overflows. */
        if (!sampler->accuracy->is_ideal)
            at = interval_widen(at, fabs(at.low) < 0x1p22 ? SUBTEXEL_STEP : 2 * fabs(at.low));
        position[axis] = is_linear ? (Interval){at.low - 0.5, at.high - 0.5, 0} : at;
        runs[axis] = texels_between(sampler, floor(position[axis].low),
                                    floor(position[axis].high) + is_linear, box->size[axis]);
    }
    Interval span[4];
    span_texels(box, runs, span);
    if (is_linear)
        interpolate(sampler, box, position, span);
    add_result(sampler, span);
}

static Interval signed_axis(const Sampler *sampler, const Interval direction[3], int axis)
{
    const Interval value = direction[(axis < 0 ? -axis : axis) - 1];
    return axis < 0 ? apply(sampler, ARITHMETIC_NEGATE, value, interval_point(0)) : value;
}

static void sample_cube(Sampler *sampler, int level, const Interval direction[3])
{
    /* Table 3.21: the major axis, s and t of each face. x is 1, y is 2 and z is 3. */
    static const int faces[6][3] = {{1, -3, -2}, {-1, 3, -2}, {2, 1, 3},
                                    {-2, 1, -3}, {3, 1, -2},  {-3, -1, -2}};
    for (int face = 0; face < 6; face++) {
        const Interval major = signed_axis(sampler, direction, faces[face][0]);
        const double reach = major.high * (1 + sampler->accuracy->approximation);
        Interval coordinates[3] = {{0}};
        bool is_hit = major.high >= 0;
        for (size_t i = 0; is_hit && i < 2; i++) {
            const Interval minor = signed_axis(sampler, direction, faces[face][i + 1]);
            const Interval ratio = apply(sampler, ARITHMETIC_DIVIDE, minor, major);
            is_hit = minor.low <= reach && minor.high >= -reach;
            coordinates[i] = (Interval){(ratio.low + 1) / 2, (ratio.high + 1) / 2, ratio.undefined};
        }
        const TexelBox box = box_at(sampler, level, face);
        if (is_hit)
            sample_box(sampler, &box, coordinates);
    }
}

/* The base 2 logarithm of how many texels lie between two pixels. */
static Interval scale_of(const Sampler *sampler, const Interval coordinates[3])
{
    const CodeLookup *lookup = sampler->lookup;
    double major = 0;
    for (size_t axis = 0; axis < 3; axis++)
        major = fmax(major, fabs(interval_middle(coordinates[axis])));
    Interval longest = interval_point(0);
    for (size_t direction = 0; direction < 2; direction++) {
        Interval squared = interval_point(0);
        for (size_t axis = 0; axis < target_axes(lookup->target); axis++) {
            const double size = lookup->target == TARGET_CUBE
                                    ? sampler->texture->size[0] / (2 * major)
                                    : sampler->texture->size[axis];
            const Interval slope = sampler->cells[lookup->gradients[axis][direction]];
            const Interval step = apply(sampler, ARITHMETIC_ABS, slope, interval_point(0));
            if (step.undefined || !isfinite(size))
                return (Interval){-INFINITY, INFINITY, 0};
            squared.low += step.low * step.low * size * size;
            squared.high += step.high * step.high * size * size;
        }
        longest = (Interval){fmax(longest.low, squared.low), fmax(longest.high, squared.high), 0};
    }
    const Interval scale = {log2(longest.low) / 2, log2(longest.high) / 2, 0};
    if (sampler->accuracy->is_ideal)
        return scale;
    if (lookup->target == TARGET_CUBE)
        return (Interval){-INFINITY, INFINITY, 0};
    return interval_widen(scale, LEVEL_SLACK);
}

static Interval level_of_detail(const Sampler *sampler, const Interval coordinates[3])
{
    const Interval level = sampler->cells[sampler->lookup->level];
    const bool is_ideal = sampler->accuracy->is_ideal;
    if (!sampler->lookup->has_gradients)
        return is_ideal ? level : interval_widen(level, 0x1p-4);
    /* A driver clamps the bias to a limit of its own. */
    if (!is_ideal && (level.low < -MAX_BIAS / 2 || level.high > MAX_BIAS / 2))
        return (Interval){-INFINITY, INFINITY, 0};
    const Interval scale = scale_of(sampler, coordinates);
    return (Interval){scale.low + fmin(fmax(level.low, -MAX_BIAS), MAX_BIAS),
                      scale.high + fmin(fmax(level.high, -MAX_BIAS), MAX_BIAS), 0};
}

static int nearest_level(const EvalTexture *texture, double detail)
{
    return (int)fmin(fmax(ceil(detail + 0.5) - 1, 0), texture->levels - 1);
}

/* The test is LEQUAL, and the result is a luminance. */
static void compare_depths(const Sampler *sampler)
{
    Interval *result = sampler->result;
    Interval reference = sampler->cells[sampler->lookup->reference];
    reference = apply(sampler, ARITHMETIC_MAX, reference, interval_point(0));
    reference = apply(sampler, ARITHMETIC_MIN, reference, interval_point(1));
    const Interval depth = interval_widen(result[0], sampler->accuracy->is_ideal ? 0 : DEPTH_STEP);
    result[0] = result[1] = result[2] = apply(sampler, ARITHMETIC_LESS_EQUAL, reference, depth);
    result[3] = interval_point(1);
}

void code_sample(const CodeLookup *lookup, const Interval *cells, const EvalTexture *texture,
                 const Accuracy *accuracy, Interval result[4])
{
    Sampler sampler = {lookup, cells, texture, accuracy, result, false};
    Interval coordinates[3];
    unsigned undefined = texture->levels > 1 ? cells[lookup->level].undefined : 0;
    for (size_t axis = 0; axis < 3; axis++) {
        coordinates[axis] = cells[lookup->coordinates[axis]];
        undefined |= coordinates[axis].undefined;
        if (!coordinates[axis].undefined && isinf(coordinates[axis].low))
            undefined |= UNDEFINED_DOMAIN;
    }
    int first = 0;
    int last = 0;
    if (undefined) {
        add_undefined(&sampler, undefined);
        last = -1;
    } else if (texture->levels > 1) {
        const Interval detail = level_of_detail(&sampler, coordinates);
        first = nearest_level(texture, detail.low - 0x1p-16);
        last = nearest_level(texture, detail.high + 0x1p-16);
    }
    for (int level = first; level <= last; level++) {
        const TexelBox box = box_at(&sampler, level, 0);
        if (lookup->target == TARGET_CUBE)
            sample_cube(&sampler, level, coordinates);
        else
            sample_box(&sampler, &box, coordinates);
    }
    if (lookup->is_shadow)
        compare_depths(&sampler);
    for (size_t i = 0; accuracy->rounds_copies && i < 4; i++)
        result[i] = apply(&sampler, ARITHMETIC_COPY, result[i], interval_point(0));
}
