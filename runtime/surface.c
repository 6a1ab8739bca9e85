#include "surface.h"

static bool rt_serves(const GlrtTexture *texture, const GlrtTexture *model, bool may_be_larger)
{
    const bool fits =
        may_be_larger ? ((texture->width >= model->width) && (texture->height >= model->height))
                      : ((texture->width == model->width) && (texture->height == model->height));
    return fits && !texture->is_taken && (texture->target == model->target) &&
           (texture->storage == model->storage) && (texture->type == model->type) &&
           (texture->levels == model->levels) && (texture->layers == model->layers) &&
           (texture->has_stencil == model->has_stencil);
}

static size_t rt_area(const GlrtTexture *texture)
{
    return (size_t)texture->width * (size_t)texture->height;
}

GLRT_API GlrtTexture *glrt_pool_take(Glrt *rt, const GlrtPool *pool, const GlrtTexture *model,
                                     bool may_be_larger)
{
    GlrtTexture *best = NULL;
    GlrtTexture *blank = NULL;
    for (size_t i = 0U; (i < pool->count) && glrt_is_ok(rt); i++) {
        GlrtTexture *texture = &pool->textures[i];
        if ((texture->target == 0U) && (blank == NULL)) {
            blank = texture;
        }
        if (rt_serves(texture, model, may_be_larger) &&
            ((best == NULL) || (rt_area(texture) < rt_area(best)))) {
            best = texture;
        }
    }
    if ((best == NULL) && (blank != NULL)) {
        *blank = *model;
        blank->name = 0U;
        blank->stencil = 0U;
        blank->own = 0U;
        blank->is_taken = false;
        best = blank;
    }
    if (best == NULL) {
        glrt_fail(rt, GLRT_NO_MEMORY, model->label, "the pool has no free texture of its size");
    } else if (best->name == 0U) {
        glrt_make_textures(rt, best, 1U);
    } else {
        /* It has been used before. */
    }
    if ((best != NULL) && glrt_is_ok(rt)) {
        best->label = model->label;
        best->sampling = model->sampling;
        best->generates_mipmaps = model->generates_mipmaps;
        best->has_mipmaps = false;
        best->is_taken = true;
        if (!best->is_depth) {
            glrt_send_sampling(rt, best);
        }
    }
    return glrt_is_ok(rt) ? best : NULL;
}

GLRT_API void glrt_pool_return(GlrtTexture *texture)
{
    if (texture != NULL) {
        texture->is_taken = false;
    }
}

static GlrtScalar rt_slot_type(GlrtPacking packing)
{
    static const GlrtScalar types[7] = {GLRT_UINT8, GLRT_FLOAT32, GLRT_INT16, GLRT_UINT8,
                                        GLRT_INT8,  GLRT_UINT32,  GLRT_INT32};
    return types[packing];
}

GLRT_API uint32_t glrt_packing_lanes(GlrtPacking packing)
{
    return 4U / (uint32_t)glrt_scalar_size(rt_slot_type(packing));
}

GLRT_API uint32_t glrt_surface_planes(const GlrtSurface *surface)
{
    const uint32_t lanes = glrt_packing_lanes(surface->packing);
    const uint32_t channels = (surface->channels < 4U) ? surface->channels : 4U;
    return ((channels + lanes) - 1U) / lanes;
}

GLRT_API void glrt_surface_return(GlrtSurface *surface)
{
    for (size_t i = 0U; i < 4U; i++) {
        glrt_pool_return(surface->planes[i]);
        surface->planes[i] = NULL;
    }
}

GLRT_API void glrt_surface_take(Glrt *rt, const GlrtPool *pool, GlrtSurface *surface,
                                bool may_be_larger)
{
    const uint32_t count = glrt_surface_planes(surface);
    GlrtTexture model = glrt_plane(surface->label, surface->width, surface->height);
    if ((surface->width < 1) || (surface->height < 1)) {
        glrt_fail(rt, GLRT_OUT_OF_RANGE, surface->label, "it has no texels");
    }
    for (uint32_t i = 0U; i < 4U; i++) {
        GlrtTexture *plane = NULL;
        if (i < count) {
            plane = glrt_pool_take(rt, pool, &model, may_be_larger && (i == 0U));
        }
        if (plane != NULL) {
            model.width = plane->width;
            model.height = plane->height;
        }
        surface->planes[i] = plane;
    }
    glrt_zero(rt, surface->planes, count);
    if (!glrt_is_ok(rt)) {
        glrt_surface_return(surface);
    }
}

GLRT_API GlrtView glrt_packed_view(GlrtScalar type, ptrdiff_t width, ptrdiff_t channels)
{
    GlrtView view = {.type = type, .x_stride = channels, .y_stride = width * channels};
    for (ptrdiff_t i = 0; i < 4; i++) {
        view.channel[i] = (i < channels) ? i : GLRT_NO_LANE;
    }
    return view;
}

/* What stands for 1 in a slot. */
static double rt_slot_one(const GlrtSurface *surface)
{
    double one = 1.0;
    if (surface->packing == GLRT_PACK_UNIT) {
        one = 255.0;
    }
    if (surface->packing == GLRT_PACK_FIXED16) {
        one = 1.0 / surface->scale;
    }
    return one;
}

/* Drivers turn a whole number into a float by multiplying with a rounded reciprocal. */
static void rt_set_units(const GlrtSurface *surface, const GlrtView *view, bool is_read,
                         GlrtLayout *layout)
{
    static const double largest[8] = {1.0,     1.0,     255.0,        127.0,
                                      65535.0, 32767.0, 4294967295.0, 2147483647.0};
    const bool is_unit = surface->packing == GLRT_PACK_UNIT;
    const double range = (view->is_normalized || is_unit) ? largest[view->type] : 1.0;
    const float reciprocal = 1.0f / (float)(is_unit ? 255.0 : range);
    layout->slot_unit = is_unit ? 255.0 : 1.0;
    layout->array_unit = range;
    if (is_unit && is_read && (view->type == GLRT_FLOAT32)) {
        layout->slot_unit = 1.0;
        layout->array_unit = (double)reciprocal;
    }
    if (!is_unit && !is_read && (range > 1.0)) {
        layout->slot_unit = (double)reciprocal;
        layout->array_unit = 1.0;
        layout->stops_at_minus_one = true;
    }
    if (surface->packing == GLRT_PACK_FIXED16) {
        layout->array_unit *= surface->scale;
    }
}

static GlrtLayout rt_plane_layout(const GlrtSurface *surface, uint32_t plane, const GlrtView *view,
                                  bool is_read)
{
    const uint32_t lanes = glrt_packing_lanes(surface->packing);
    GlrtLayout layout = {.array_type = view->type,
                         .slot_type = rt_slot_type(surface->packing),
                         .slots = (ptrdiff_t)lanes,
                         .offset = view->offset,
                         .x_stride = view->x_stride,
                         .y_stride = view->y_stride,
                         .lane = {GLRT_NO_LANE, GLRT_NO_LANE, GLRT_NO_LANE, GLRT_NO_LANE}};
    rt_set_units(surface, view, is_read, &layout);
    for (uint32_t lane = 0U; lane < lanes; lane++) {
        const uint32_t channel = (plane * lanes) + lane;
        const bool is_kept = (channel < surface->channels) && (surface->planes[plane] != NULL);
        layout.lane[lane] = (is_kept || is_read) ? view->channel[channel] : GLRT_NO_LANE;
        layout.is_absent[lane] = is_read && !is_kept;
        layout.fill[lane] = (channel == 3U) ? rt_slot_one(surface) : 0.0;
    }
    return layout;
}

static bool rt_holds(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region)
{
    if ((region->x < 0) || (region->y < 0) || (region->width < 0) || (region->height < 0) ||
        (region->width > (surface->width - region->x)) ||
        (region->height > (surface->height - region->y))) {
        glrt_fail(rt, GLRT_OUT_OF_RANGE, surface->label, "the region is not inside it");
    }
    return glrt_is_ok(rt);
}

GLRT_API void glrt_surface_upload(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                  const GlrtView *view, const void *array)
{
    const uint32_t count = rt_holds(rt, surface, region) ? glrt_surface_planes(surface) : 0U;
    for (uint32_t plane = 0U; plane < count; plane++) {
        const GlrtLayout layout = rt_plane_layout(surface, plane, view, false);
        const GlrtTransfer upload = {
            .texture = surface->planes[plane], .region = *region, .layout = &layout, .from = array};
        glrt_upload(rt, &upload, (upload.texture != NULL) ? 1U : 0U);
    }
}

GLRT_API void glrt_surface_read(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                const GlrtView *view, void *array)
{
    const GlrtRows rows = {region->width, 0, region->height};
    const uint32_t lanes = glrt_packing_lanes(surface->packing);
    const uint32_t count = rt_holds(rt, surface, region) ? (4U / lanes) : 0U;
    for (uint32_t plane = 0U; plane < count; plane++) {
        const GlrtLayout layout = rt_plane_layout(surface, plane, view, true);
        const GlrtTransfer read = {
            .texture = surface->planes[plane], .region = *region, .layout = &layout, .to = array};
        bool needs_texels = false;
        for (uint32_t lane = 0U; lane < lanes; lane++) {
            needs_texels =
                needs_texels || ((layout.lane[lane] != GLRT_NO_LANE) && !layout.is_absent[lane]);
        }
        if (needs_texels) {
            glrt_read(rt, &read, 1U);
        } else {
            glrt_texels_decode(&layout, &rows, &layout.fill, array);
        }
    }
}

GLRT_API void glrt_surface_clear(Glrt *rt, const GlrtSurface *surface, const GlrtRect *region,
                                 const GLfloat *values, const bool *mask)
{
    static const GlrtRows one_texel = {1, 0, 1};
    const GlrtView view = glrt_packed_view(GLRT_FLOAT32, 1, 4);
    const uint32_t lanes = glrt_packing_lanes(surface->packing);
    const uint32_t count = rt_holds(rt, surface, region) ? glrt_surface_planes(surface) : 0U;
    for (uint32_t plane = 0U; plane < count; plane++) {
        const GlrtLayout layout = rt_plane_layout(surface, plane, &view, false);
        GlrtClear clear = {.texture = surface->planes[plane], .region = *region};
        bool has_work = false;
        if ((clear.texture != NULL) && (rt->staging_size >= 4U)) {
            const uint8_t *bytes = rt->staging;
            glrt_texels_encode(&layout, &one_texel, values, rt->staging);
            for (uint32_t i = 0U; i < 4U; i++) {
                clear.value[i] = (GLfloat)bytes[i] / 255.0f;
                clear.mask[i] = mask[(plane * lanes) + ((i * lanes) / 4U)];
                has_work = has_work || clear.mask[i];
            }
        } else if (clear.texture != NULL) {
            glrt_fail(rt, GLRT_NO_MEMORY, surface->label,
                      "a texel does not fit the staging memory");
        } else {
            /* The plane is not kept. */
        }
        glrt_clear(rt, &clear, has_work ? 1U : 0U);
    }
}
