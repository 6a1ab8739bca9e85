/* glDrawPixels of stencil values. A fragment cannot choose its own stencil value, so each value
 * gets a draw, with a rectangle for each run of pixels that have it. */
#include "runtime/legacy/calls.h"
#include <math.h>

#define MOST_RUNS 512U
#define RUN_FLOATS 12U

typedef struct StencilRuns {
    const LegacyImage *buffer;
    LegacyRect tile;
    unsigned value;
    size_t count;
} StencilRuns;

static float run_corners[MOST_RUNS * RUN_FLOATS];

static void draw_runs(StencilRuns *runs)
{
    const float mask = legacy_gl->state.output.stencil[0][STENCIL_WRITE_MASK];
    for (size_t twin = 0; runs->count > 0U && twin < (size_t)LEGACY_PLANES; twin++) {
        if (runs->buffer->planes[twin] != NULL) {
            legacy_gpu_set_stencils(runs->buffer->planes[twin], runs->tile, run_corners,
                                    6U * runs->count, runs->value, (unsigned)mask);
        }
    }
    runs->count = 0;
}

static void add_run(StencilRuns *runs, int first, int end, int row)
{
    static const size_t sides[RUN_FLOATS] = {0, 1, 2, 1, 2, 3, 0, 1, 2, 3, 0, 3};
    const float width = (float)runs->tile.width;
    const float height = (float)runs->tile.height;
    const float edges[] = {(float)first / width, (float)row / height, (float)end / width,
                           ((float)row + 1.0F) / height};
    for (size_t i = 0; i < RUN_FLOATS; i++) {
        run_corners[runs->count * RUN_FLOATS + i] = edges[sides[i]];
    }
    runs->count++;
    if (runs->count == MOST_RUNS) {
        draw_runs(runs);
    }
}

static void draw_value(StencilRuns *runs, const unsigned char *values)
{
    for (int y = 0; y < runs->tile.height; y++) {
        const unsigned char *row = &values[y * runs->tile.width];
        int first = 0;
        for (int x = 0; x < runs->tile.width; x++) {
            if (row[x] != runs->value) {
                first = x + 1;
            } else if (x + 1 == runs->tile.width || row[x + 1] != runs->value) {
                add_run(runs, first, x + 1, y);
            } else {
                /* The run goes on. */
            }
        }
    }
    draw_runs(runs);
}

/* Of the pixels whose centres lie in the zoomed rectangle, the first or the one past the last. */
static int zoomed_edge(int start, int side, float zoom, bool is_end)
{
    const float limit = (float)PIXELS_MAX_SIDE;
    const int reach = (int)ceilf(fminf(fmaxf((float)side * zoom, -limit), limit) - 0.5F);
    return (reach > 0) == is_end ? start + reach : start;
}

/* The rectangle's own column or row that lands at this one. */
static size_t unzoomed(int place, int start, int side, float zoom)
{
    const float own = floorf(((float)place - (float)start + 0.5F) / zoom);
    return (size_t)fminf(fmaxf(own, 0.0F), (float)side - 1.0F);
}

void legacy_draw_stencils(const LegacyTargets *targets, LegacyRect at, const PixelSpan *span,
                          const unsigned char *memory)
{
    static unsigned char values[LEGACY_TILE];
    const float *zoom = legacy_gl->state.zoom;
    const int left = zoomed_edge(at.x, at.width, zoom[0], false);
    const int bottom = zoomed_edge(at.y, at.height, zoom[1], false);
    const LegacyRect covered = {left, bottom, zoomed_edge(at.x, at.width, zoom[0], true) - left,
                                zoomed_edge(at.y, at.height, zoom[1], true) - bottom};
    const LegacyRect region = legacy_intersect(legacy_intersect(covered, legacy_writable(targets)),
                                               legacy_level_rect(targets->depth, 0));
    StencilRuns runs = {.buffer = targets->depth};
    runs.tile = legacy_first_tile(region);
    while (runs.tile.height > 0) {
        bool is_present[256] = {0};
        for (int i = 0; i < runs.tile.width * runs.tile.height; i++) {
            pixel_unpack(legacy_pixel_path(NULL), span, memory,
                         unzoomed(runs.tile.x + i % runs.tile.width, at.x, at.width, zoom[0]),
                         unzoomed(runs.tile.y + i / runs.tile.width, at.y, at.height, zoom[1]), 1,
                         legacy_tile);
            values[i] = pixel_to_byte(legacy_tile[0][0]);
            is_present[values[i]] = true;
        }
        for (unsigned value = 0; value < LEGACY_COUNT(is_present); value++) {
            runs.value = value;
            if (is_present[value]) {
                draw_value(&runs, values);
            }
        }
        runs.tile = legacy_tile_after(region, runs.tile);
    }
    (void)legacy_gpu_works(false);
}
