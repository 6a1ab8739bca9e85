/* Where the program's own vertex shader puts the batch's vertices, which a stipple that runs on
 * along a strip must know. A pass draws each as a point whose colour is its position. */
#include "runtime/legacy/calls.h"
#include <string.h>

#define LOCATED_ROWS 4U
#define LOCATED_VERTICES (LOCATED_ROWS * LEGACY_LOCATOR_SIDE)

static float located[LOCATED_VERTICES][4];

static LegacyMesh gather_points(const LegacyPass *pass, size_t first)
{
    static float arrays[LOCATED_VERTICES * LEGACY_ARRAYS][4];
    static uint16_t order[LOCATED_VERTICES];
    const size_t left = legacy_batch.vertex_count - first;
    LegacyMesh mesh = {.primitive = PRIMITIVE_POINTS,
                       .vertices = arrays[0],
                       .vertex_count = left < LOCATED_VERTICES ? left : LOCATED_VERTICES,
                       .stride = 4U * pass->array_count,
                       .array_count = pass->array_count,
                       .indices = order};
    mesh.count = mesh.vertex_count;
    for (size_t i = 0; i < pass->array_count; i++) {
        mesh.firsts[i] = 4U * i;
        for (size_t vertex = 0; vertex < mesh.count; vertex++) {
            float *value = arrays[vertex * pass->array_count + i];
            if (pass->arrays[i].role == ROLE_CORNER) {
                legacy_locator_place(vertex, value);
            } else {
                (void)memcpy(value, legacy_vertex(first + vertex, pass->arrays[i].slot),
                             sizeof arrays[0]);
            }
            order[vertex] = (uint16_t)vertex;
        }
    }
    return mesh;
}

/* False after a fault. */
static bool locate_from(const LegacyDraw *draw, size_t first)
{
    static LegacyImage image;
    static LegacyDraw locator;
    const int side = (int)LEGACY_LOCATOR_SIDE;
    (void)memset(&locator, 0, sizeof locator);
    legacy_locator_key(&draw->key, &locator.key);
    locator.pass = legacy_look_up(&locator.key);
    if (locator.pass == NULL) {
        return false;
    }
    if (image.width == 0 && !legacy_define_image(&image, GL_RGBA32F, side, side)) {
        return false;
    }
    locator.targets.colors[0] = &image;
    locator.targets.area = legacy_level_rect(&image, 0);
    locator.output.front_face = (float)GL_CCW;
    locator.output.depth_range[1] = 1.0F;
    locator.output.viewport[2] = (float)side;
    locator.output.viewport[3] = (float)side;
    for (size_t c = 0; c < 4U; c++) {
        locator.output.color_mask[c] = 1.0F;
    }
    const LegacyMesh mesh = gather_points(locator.pass, first);
    legacy_run_parts(&locator, &mesh);
    const bool is_read = legacy_read_tile(&image, (LegacyRect){0, 0, side, (int)LOCATED_ROWS});
    (void)memcpy(located, legacy_tile, sizeof located);
    return is_read;
}

void legacy_locate(const LegacyDraw *draw, LegacyLocating *locating, size_t vertex, float clip[4])
{
    const size_t first = vertex - vertex % LOCATED_VERTICES;
    if (!locating->has_failed && locating->end != first + LOCATED_VERTICES) {
        locating->has_failed = !locate_from(draw, first);
        locating->end = first + LOCATED_VERTICES;
    }
    (void)memcpy(clip, located[vertex - first], sizeof located[0]);
}
