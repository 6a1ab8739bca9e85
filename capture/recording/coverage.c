/* Recognises the draw that GPGPU programs are made of: an upright rectangle through the fixed
 * vertex stage, with nothing that keeps or mixes in the old pixels. */
#include "capture/recording/liveness.h"
#include "core/gl/mat4.h"

#include <math.h>
#include <string.h>

typedef struct Corners {
    Primitive primitive;
    float at[4][4];
    size_t count;
} Corners;

static Corners block_corners(const Block *block)
{
    Corners corners = {.primitive = block->primitive};
    for (size_t i = 0; i < block->calls.count && corners.count < 4; i++) {
        if (block->calls.items[i].attribute.kind == ATTRIBUTE_POSITION)
            memcpy(corners.at[corners.count++], block->calls.items[i].value, sizeof corners.at[0]);
    }
    return corners;
}

static Corners range_corners(const Geometry *geometry)
{
    const Range *range = &geometry->ranges.items[0];
    const VertexArray *array = geometry->arrays.count > 0 ? &geometry->arrays.items[0] : NULL;
    Corners corners = {.primitive = range->primitive};
    if (!array || array->attribute.kind != ATTRIBUTE_POSITION || range->count < 4)
        return corners;
    for (; corners.count < 4; corners.count++) {
        const size_t vertex =
            geometry->indices.count > 0 ? geometry->indices.items[corners.count] : corners.count;
        corners.at[corners.count][3] = 1;
        memcpy(corners.at[corners.count], array->values + vertex * array->size,
               array->size * sizeof(float));
    }
    return corners;
}

/* Gives normalized device coordinates. False if it is clipped in depth or seen in perspective. */
static bool project(const Draw *draw, const float corner[4], float at[4])
{
    mat4_transform(mat4_of(state_get(&draw->state, STATE_MODELVIEW, 0).value), corner, at);
    mat4_transform(mat4_of(state_get(&draw->state, STATE_PROJECTION, 0).value), at, at);
    return at[3] == 1 && fabsf(at[2]) <= 1 && isfinite(at[0]) && isfinite(at[1]);
}

static bool is_upright(float at[4][4], size_t axis)
{
    return at[0][axis] == at[1][axis] && at[2][axis] == at[3][axis] &&
           at[1][1 - axis] == at[2][1 - axis] && at[3][1 - axis] == at[0][1 - axis];
}

/* From the viewport's corner. Clipping holds it to the viewport. */
static float to_pixels(float coordinate, int size)
{
    return (fminf(fmaxf(coordinate, -1), 1) + 1) / 2 * (float)size;
}

static Rect corners_coverage(const Draw *draw, const Corners *corners)
{
    /* A centre this close to an edge may fall to either side. */
    const float margin = 0.5F + 1.0F / 16;
    const bool is_strip = corners->primitive == PRIMITIVE_TRIANGLE_STRIP ||
                          corners->primitive == PRIMITIVE_QUAD_STRIP;
    const size_t order[4] = {0, 1, is_strip ? 3 : 2, is_strip ? 2 : 3};
    float at[4][4];
    bool is_plain = corners->count == 4 && corners->primitive > PRIMITIVE_TRIANGLES;
    for (size_t i = 0; is_plain && i < 4; i++)
        is_plain = project(draw, corners->at[order[i]], at[i]);
    if (!is_plain || !(is_upright(at, 0) || is_upright(at, 1)))
        return (Rect){0};
    int low[2], high[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const int size = axis == 0 ? draw->viewport.width : draw->viewport.height;
        low[axis] = (int)ceilf(to_pixels(fminf(at[0][axis], at[2][axis]), size) + margin) - 1;
        high[axis] = (int)floorf(to_pixels(fmaxf(at[0][axis], at[2][axis]), size) - margin) + 1;
    }
    return (Rect){draw->viewport.x + low[0], draw->viewport.y + low[1], high[0] - low[0],
                  high[1] - low[1]};
}

/* Tiles side by side cover their union. Otherwise the larger one counts. */
static Rect join(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_unite(a, b);
    const Rect both = rect_unite(a, b), shared = rect_intersect(a, b);
    const int64_t areas[] = {(int64_t)a.width * a.height, (int64_t)b.width * b.height};
    if ((int64_t)both.width * both.height ==
        areas[0] + areas[1] - (int64_t)shared.width * shared.height)
        return both;
    return areas[0] > areas[1] ? a : b;
}

Rect draw_coverage(const Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    const Geometry *geometry = draw->geometry;
    /* With several targets, a program may leave some of them unwritten. */
    if (operation->may_discard || draw->depth_target ||
        draw_has_trait(draw, MIXES_WITH_TARGET | DROPS_FRAGMENTS | DROPS_POLYGONS) ||
        draw->program->shaders[STAGE_VERTEX] || draw->target_count != 1 || !geometry ||
        geometry->maps)
        return (Rect){0};
    Rect covered = {0};
    for (size_t i = 0; i < geometry->blocks.count + geometry->ranges.count; i++) {
        const Corners corners = geometry->form == GEOMETRY_IMMEDIATE
                                    ? block_corners(&geometry->blocks.items[i])
                                    : range_corners(geometry);
        covered = join(covered, corners_coverage(draw, &corners));
    }
    return draw->has_scissor ? rect_intersect(covered, draw->scissor) : covered;
}
