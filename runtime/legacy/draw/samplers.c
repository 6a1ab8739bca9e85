/* The planes that a draw's look-ups read, and how the GPU samples each. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* Copies of the planes that the draw both samples and writes, by sampler. */
static LegacyPlane *snapshots[LEGACY_UNITS][LEGACY_PLANES];

#define STIPPLE_SIDE 32U
#define STIPPLE_PIXELS (STIPPLE_SIDE * STIPPLE_SIDE)

static LegacyPlane *stipple_plane(void)
{
    static LegacyPlane *plane;
    static float shown[STIPPLE_PIXELS / 16U];
    static unsigned char texels[STIPPLE_PIXELS][4];
    const float *pattern = legacy_value(&legacy_gl->state, STATE_POLYGON_STIPPLE, 0);
    const LegacyRect whole = {0, 0, (int)STIPPLE_SIDE, (int)STIPPLE_SIDE};
    bool is_new = plane == NULL;
    if (plane == NULL) {
        plane = legacy_take_plane(PLANE_COLOR, whole.width, whole.height, 1);
    }
    for (size_t i = 0; i < LEGACY_COUNT(shown); i++) {
        is_new = is_new || shown[i] != pattern[i];
        shown[i] = pattern[i];
    }
    if (plane != NULL && is_new) {
        for (unsigned i = 0; i < STIPPLE_PIXELS; i++) {
            const unsigned pixels = (unsigned)pattern[i / 16U];
            const bool is_set = (pixels << i % 16U & 0x8000U) != 0U;
            (void)memset(texels[i], is_set ? 0xFF : 0, 4);
        }
        legacy_gpu_upload(plane, 0, whole, texels);
    }
    return plane;
}

static void fill_ruler(const LegacyPlane *ruler)
{
    enum { RUN = 128 };
    for (int level = 0; level < ruler->levels; level++) {
        const int width = side_at_level(ruler->width, level);
        unsigned char texels[RUN][4];
        for (int x = 0; x < RUN; x++) {
            ruler_color(level, texels[x]);
        }
        for (int x = 0; x < width; x += RUN) {
            legacy_gpu_upload(ruler, level, (LegacyRect){x, 0, width < RUN ? width : RUN, 1},
                              texels);
        }
    }
}

/* One draw may read a ruler with each of the two filters, and a plane has only one. */
static LegacyPlane *ruler_plane(const LegacyDraw *draw, const LegacyLookup *lookup)
{
    static LegacyPlane *rulers[LEGACY_LEVELS + 1][2];
    const int levels = lookup->plane > 0U ? (int)lookup->plane : draw->ruler_levels;
    const bool is_blended = lookup->sampling[0] == (uint16_t)GL_NEAREST_MIPMAP_LINEAR;
    LegacyPlane **ruler = &rulers[levels][is_blended ? 1 : 0];
    if (*ruler == NULL) {
        *ruler = legacy_take_plane(PLANE_COLOR, ruler_width(levels), 1, levels);
        if (*ruler != NULL) {
            fill_ruler(*ruler);
        }
    }
    return *ruler;
}

static const LegacyPlane *sampled_plane(const LegacyDraw *draw, const LegacyLookup *lookup)
{
    const LegacyTexture *texture = draw->textures[lookup->source];
    if (texture == NULL) {
        return legacy_blank_plane(true);
    }
    const LegacyPlane *plane = draw->key.samplers[lookup->source].is_stacked != 0U
                                   ? texture->image.stacks[lookup->plane]
                               : snapshots[lookup->source][lookup->plane] != NULL
                                   ? snapshots[lookup->source][lookup->plane]
                                   : texture->image.planes[lookup->plane];
    return plane != NULL ? plane : legacy_blank_plane(false);
}

static const LegacyPlane *find_plane(const LegacyDraw *draw, const LegacyLookup *lookup)
{
    const LegacyPlane *plane = NULL;
    switch (lookup->source) {
    case SAMPLES_GLYPHS:
        plane = legacy_batch.glyphs;
        break;
    case SAMPLES_STIPPLE:
        plane = stipple_plane();
        break;
    case SAMPLES_PIXELS:
        plane = legacy_batch.pixels->planes[lookup->plane];
        break;
    case SAMPLES_RULER:
        plane = ruler_plane(draw, lookup);
        break;
    case SAMPLES_TARGET:
        plane = draw->old_colors;
        break;
    default:
        plane = sampled_plane(draw, lookup);
        break;
    }
    return plane;
}

static void copy_sampling(const LegacyTexture *texture, uint16_t sampling[4])
{
    const LegacySampling *own = &texture->sampling;
    sampling[0] = legacy_filter_for((uint16_t)own->filters[0], legacy_usable_levels(texture));
    sampling[1] = (uint16_t)own->filters[1];
    for (size_t axis = 0; axis < 2U; axis++) {
        const uint16_t wrap = (uint16_t)own->wraps[axis];
        const bool repeats =
            legacy_wrap_repeats(wrap) && (axis == 0U || texture->target != (GLenum)GL_TEXTURE_1D);
        sampling[2U + axis] = repeats ? wrap : (uint16_t)GL_CLAMP_TO_EDGE;
    }
}

bool legacy_find_planes(const LegacyDraw *draw, LegacyJob *job)
{
    bool found = true;
    for (size_t i = 0; i < job->part->lookup_count; i++) {
        const LegacyLookup *lookup = &job->part->lookups[i];
        const LegacyTexture *texture =
            lookup->source < LEGACY_UNITS ? draw->textures[lookup->source] : NULL;
        job->planes[i] = find_plane(draw, lookup);
        found = found && job->planes[i] != NULL;
        (void)memcpy(job->samplings[i], lookup->sampling, sizeof lookup->sampling);
        if (texture != NULL && lookup->sampling[0] == 0U) {
            copy_sampling(texture, job->samplings[i]);
        }
    }
    return found;
}

/* Why the storage lacks levels that the draw samples, or NULL. */
static const char *find_lack(const LegacyTexture *texture, bool is_stacked, bool is_target)
{
    const int levels = legacy_usable_levels(texture);
    const bool has_generated = levels > texture->levels[TEXELS_GIVEN];
    const char *lack = NULL;
    if (levels > texture->levels[TEXELS_GENERATED]) {
        lack = "texels for a level or a face that was given before the level 0 that it fits";
    } else if (has_generated && (is_stacked || legacy_is_float(texture->image.format))) {
        lack = "generated mipmaps of floats, or of a texture that a shader filters";
    } else if (is_stacked && levels > texture->image.stack.levels) {
        lack = "room for mipmaps that a shader filters, since no capture has such mipmaps";
    } else {
        lack = is_target && levels > 1 ? "mipmaps of the draw's own target" : NULL;
    }
    return lack;
}

/* Brings a stack up to date, and copies a texture that the draw also writes. */
static bool open_sampler(const LegacyDraw *draw, size_t index)
{
    LegacyImage *image = &draw->textures[index]->image;
    const LegacyRect whole = legacy_level_rect(image, 0);
    const bool is_stacked = draw->key.samplers[index].is_stacked != 0U;
    bool is_target = false;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        is_target = is_target || draw->targets.colors[i] == image;
    }
    const char *lack = find_lack(draw->textures[index], is_stacked, is_target);
    bool is_ready = lack == NULL;
    if (lack != NULL) {
        legacy_lacks(lack);
        return false;
    }
    for (size_t i = 0; is_ready && i < LEGACY_PLANES; i++) {
        if (image->planes[i] != NULL && is_stacked && image->has_stale_stack) {
            legacy_gpu_copy(image->planes[i], whole, image->stacks[i], 0, 0);
        }
        if (image->planes[i] != NULL && is_target) {
            snapshots[index][i] = legacy_take_plane(PLANE_COLOR, whole.width, whole.height, 1);
            is_ready = snapshots[index][i] != NULL;
            if (is_ready) {
                legacy_gpu_copy(image->planes[i], whole, snapshots[index][i], 0, 0);
            }
        }
    }
    image->has_stale_stack = image->has_stale_stack && !is_stacked;
    return is_ready;
}

bool legacy_open_samplers(const LegacyDraw *draw)
{
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < LEGACY_UNITS && draw->key.samplers[i].target != 0U; i++) {
        if (draw->textures[i] != NULL) {
            is_ready = open_sampler(draw, i);
        }
    }
    return is_ready;
}

void legacy_close_samplers(const LegacyDraw *draw)
{
    for (size_t i = 0; i < LEGACY_UNITS && draw->key.samplers[i].target != 0U; i++) {
        for (size_t plane = 0; plane < LEGACY_PLANES; plane++) {
            if (snapshots[i][plane] != NULL) {
                snapshots[i][plane]->is_used = false;
                snapshots[i][plane] = NULL;
            }
        }
    }
}
