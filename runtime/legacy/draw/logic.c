/* Logic operations. Some passes blend in their place. The others combine the bits in the shader,
 * with a copy of the target. That copy must hold what each earlier primitive wrote, so such a pass
 * is drawn a primitive at a time. */
#include "runtime/legacy/calls.h"
#include <math.h>

static bool is_pure(size_t vertex, size_t model)
{
    const float *color = legacy_vertex(vertex, SLOT_COLOR);
    const float *same = legacy_vertex(model, SLOT_COLOR);
    bool holds = true;
    for (size_t i = 0; i < 4U; i++) {
        holds = holds && (color[i] == 0.0F || color[i] == 1.0F) && color[i] == same[i];
    }
    return holds;
}

bool legacy_has_pure_colors(bool is_flat)
{
    bool holds = true;
    for (size_t i = 0; holds && i < legacy_batch.block_count; i++) {
        const LegacyBlock *block = &legacy_batch.blocks[i];
        const size_t size = is_flat ? 1U : primitive_size(block->primitive);
        for (size_t at = 0; holds && at < block->count; at++) {
            holds = is_pure(block->first + at, block->first + (size > 0U ? at - at % size : 0U));
        }
    }
    return holds;
}

void legacy_blend_for_logic(LegacyDraw *draw)
{
    LegacyOutput *output = &draw->output;
    const uint16_t *factors = draw->pass->blend;
    output->blend = factors[0] != (uint16_t)GL_ONE || factors[1] != (uint16_t)GL_ZERO ? 1.0F : 0.0F;
    for (size_t i = 0; i < 4U; i++) {
        output->blend_factors[i] = (float)factors[i % 2U];
        output->blend_equations[i % 2U] = (float)GL_FUNC_ADD;
    }
}

/* Its sides are powers of two, so that few sizes serve all. A stamp's pass knows it and the
 * viewport by one size. */
bool legacy_take_old_colors(LegacyDraw *draw, LegacyRect reach)
{
    const bool is_stamp = legacy_is_stamp(&draw->key);
    int sides[] = {1, 1};
    for (size_t i = 0; draw->pass->reads_target && i < 2U; i++) {
        const int of_reach = i == 0U ? reach.width : reach.height;
        const int least = is_stamp ? (int)draw->output.viewport[2U + i] : of_reach;
        while (sides[i] < least) {
            sides[i] *= 2;
        }
    }
    draw->old_colors = NULL;
    if (draw->pass->reads_target) {
        draw->old_colors = legacy_take_plane(PLANE_COLOR, sides[0], sides[1], 1);
    }
    return draw->old_colors != NULL || !draw->pass->reads_target;
}

/* Where a vertex lies in the target. False if that is not known. */
static bool find_pixel(const LegacyDraw *draw, const float position[4], float pixel[2])
{
    const float *view = draw->output.viewport;
    float eye[4];
    float clip[4];
    glrt_matrix_transform(legacy_input_state(STATE_MODELVIEW, 0), position, eye);
    glrt_matrix_transform(legacy_input_state(STATE_PROJECTION, 0), eye, clip);
    for (size_t i = 0; i < 2U; i++) {
        pixel[i] = legacy_is_stamp(&draw->key)
                       ? position[i]
                       : view[i] + 0.5F * view[2U + i] * (clip[i] / clip[3] + 1.0F);
    }
    return draw->key.sources[LEGACY_VERTEX] == 0U && draw->key.is_attenuated == 0U &&
           clip[3] > 0.0F && fabsf(pixel[0]) + fabsf(pixel[1]) < (float)PIXELS_MAX_SIDE;
}

/* A box that holds all pixels of a mesh. */
static LegacyRect find_reach(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    const float *point = legacy_value(&legacy_gl->state, STATE_POINT_SIZE, 0);
    const float size = legacy_shape_of(&draw->key) == SHAPE_LINES    ? legacy_gl->state.line_width
                       : legacy_shape_of(&draw->key) == SHAPE_POINTS ? fmaxf(point[0], point[1])
                                                                     : 0.0F;
    const float far = (float)PIXELS_MAX_SIDE;
    const float margin = fminf(size, far) + 2.0F;
    float low[2] = {far, far};
    float high[2] = {0.0F, 0.0F};
    bool is_known = false;
    for (size_t i = 0; i < mesh->array_count; i++) {
        const LegacyArray array = draw->pass->arrays[i];
        if (array.slot == SLOT_POSITION && array.role == ROLE_OWN) {
            is_known = true;
            for (size_t at = 0; is_known && at < mesh->count; at++) {
                const size_t vertex = mesh->indices[at];
                float pixel[2];
                is_known = find_pixel(
                    draw, &mesh->vertices[vertex * mesh->stride + mesh->firsts[i]], pixel);
                for (size_t axis = 0; axis < 2U; axis++) {
                    low[axis] = fminf(low[axis], floorf(pixel[axis] - margin));
                    high[axis] = fmaxf(high[axis], ceilf(pixel[axis] + margin));
                }
            }
        }
    }
    return is_known ? (LegacyRect){(int)low[0], (int)low[1], (int)high[0] - (int)low[0],
                                   (int)high[1] - (int)low[1]}
                    : (LegacyRect){0, 0, PIXELS_MAX_SIDE, PIXELS_MAX_SIDE};
}

void legacy_run_apart(const LegacyDraw *draw, const LegacyMesh *mesh, LegacyRun *run)
{
    const LegacyImage *target = draw->targets.colors[0];
    const LegacyPlane *copy = draw->old_colors;
    const LegacyRect whole = {0, 0, copy->width, copy->height};
    const LegacyRect area = legacy_intersect(legacy_writable(&draw->targets), whole);
    /* The two triangles of a stamp, a wide line or a point do not overlap. */
    const bool is_paired = draw->key.is_wide != 0U || legacy_is_stamp(&draw->key);
    LegacyMesh one = *mesh;
    one.count = is_paired ? 6U : primitive_size(mesh->primitive);
    for (size_t at = 0; at < mesh->count; at += one.count) {
        one.indices = &mesh->indices[at];
        legacy_copy_plane(target->planes[0], legacy_intersect(find_reach(draw, &one), area), copy);
        run(draw, &one);
    }
}
