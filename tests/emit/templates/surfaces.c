/* Surfaces of runtime/ keep numbers in each packing, and their pool hands planes out again. */
#include "context.h"
#include "runtime/surface.h"

#include <assert.h>
#include <string.h>

enum { WIDTH = 3, HEIGHT = 5, COUNT = WIDTH * HEIGHT * 4 };

/* The staging memory holds two rows, so each transfer goes in three pieces. */
static float staging[2 * WIDTH];
static Glrt rt = {.staging = staging, .staging_size = sizeof staging};
static GlrtTexture planes[4];
static const GlrtPool pool = {planes, 4};
static const GlrtRect whole = {0, 0, WIDTH, HEIGHT};

static GlrtSurface taken(GlrtPacking packing, uint32_t channels)
{
    GlrtSurface surface = {"surface", packing, 0.25, channels, WIDTH, HEIGHT, {NULL}};
    glrt_surface_take(&rt, &pool, &surface, false);
    return surface;
}

/* Three channels, so the fourth reads as 1. */
static void numbers_come_back(GlrtPacking packing, float first, float step)
{
    const GlrtView view = glrt_packed_view(GLRT_FLOAT32, WIDTH, 4);
    GlrtSurface surface = taken(packing, 3);
    float given[COUNT], found[COUNT];
    for (int i = 0; i < COUNT; i++)
        given[i] = i % 4 == 3 ? 1 : first + step * (float)i;
    glrt_surface_read(&rt, &surface, &whole, &view, found);
    assert(found[0] == 0 && found[COUNT - 2] == 0);
    glrt_surface_upload(&rt, &surface, &whole, &view, given);
    glrt_surface_clear(&rt, &surface, &(GlrtRect){1, 0, 1, 1}, (const float[]){9, first, 9, 9},
                       (const bool[]){false, true, false, false});
    given[5] = first;
    glrt_surface_read(&rt, &surface, &whole, &view, found);
    assert(glrt_is_ok(&rt) && memcmp(given, found, sizeof given) == 0);
    glrt_surface_return(&surface);
}

static void normalized_numbers_are_shares(void)
{
    GlrtSurface surface = taken(GLRT_PACK_FLOAT32, 1);
    const GlrtRect pair = {0, 0, 2, 1};
    GlrtView shorts = glrt_packed_view(GLRT_INT16, 2, 1);
    const GlrtView floats = glrt_packed_view(GLRT_FLOAT32, 2, 1);
    float found[2];
    shorts.is_normalized = true;
    glrt_surface_upload(&rt, &surface, &pair, &shorts, (const int16_t[]){-32768, 32767});
    glrt_surface_read(&rt, &surface, &pair, &floats, found);
    assert(found[0] == -1 && found[1] == 1);
    glrt_surface_read(&rt, &surface, &(GlrtRect){2, 0, 2, 1}, &floats, found);
    assert(rt.status == GLRT_OUT_OF_RANGE);
    glrt_forget(&rt);
    glrt_surface_return(&surface);
}

static void a_pool_gives_all_planes_or_none(void)
{
    GlrtSurface first = taken(GLRT_PACK_FLOAT32, 3);
    const GlrtSurface second = taken(GLRT_PACK_FIXED16, 4);
    assert(rt.status == GLRT_NO_MEMORY && !second.planes[0] && !planes[3].is_taken);
    glrt_forget(&rt);
    glrt_surface_return(&first);
    GlrtSurface small = {"small", GLRT_PACK_UINT8, 0, 4, 2, 2, {NULL}};
    glrt_surface_take(&rt, &pool, &small, false);
    assert(rt.status == GLRT_NO_MEMORY);
    glrt_forget(&rt);
    glrt_surface_take(&rt, &pool, &small, true);
    assert(glrt_is_ok(&rt) && small.planes[0]->width == WIDTH);
}

int main(void)
{
    assert(context_open(false));
    glrt_open(&rt);
    assert(glrt_begin(&rt));
    numbers_come_back(GLRT_PACK_FLOAT32, -1e20F, 3e18F);
    numbers_come_back(GLRT_PACK_FIXED16, -300.25F, 10.5F);
    numbers_come_back(GLRT_PACK_UINT8, 130, 2);
    numbers_come_back(GLRT_PACK_INT8, -100, 3);
    numbers_come_back(GLRT_PACK_UINT32, 3e9F, 1024);
    numbers_come_back(GLRT_PACK_INT32, -70000, 2000);
    numbers_come_back(GLRT_PACK_UNIT, 1, 0);
    normalized_numbers_are_shares();
    a_pool_gives_all_planes_or_none();
    assert(glrt_end(&rt, "surfaces"));
    return 0;
}
