/* Storage. SC 2.0 deletes nothing and resizes nothing, so a plane that is given back waits for the
 * next image of its size. */
#include "runtime/gl/formats.h"
#include "runtime/gl/stand_ins.h"
#include "runtime/legacy/calls.h"
#include <string.h>

static size_t plane_count;
static unsigned long long plane_bytes;

LegacyRect legacy_intersect(LegacyRect a, LegacyRect b)
{
    const long long a_ends[] = {(long long)a.x + a.width, (long long)a.y + a.height};
    const long long b_ends[] = {(long long)b.x + b.width, (long long)b.y + b.height};
    const int x = a.x > b.x ? a.x : b.x;
    const int y = a.y > b.y ? a.y : b.y;
    const long long width = (a_ends[0] < b_ends[0] ? a_ends[0] : b_ends[0]) - x;
    const long long height = (a_ends[1] < b_ends[1] ? a_ends[1] : b_ends[1]) - y;
    return width > 0 && height > 0 ? (LegacyRect){x, y, (int)width, (int)height}
                                   : (LegacyRect){0, 0, 0, 0};
}

LegacyRect legacy_level_rect(const LegacyImage *image, int level)
{
    const int width = image->width >> level;
    const int height = image->height >> level;
    return (LegacyRect){0, 0, width > 0 ? width : 1, height > 0 ? height : 1};
}

int legacy_stack_row(const LegacyImage *image, int level)
{
    int row = 0;
    for (int i = 0; i < level; i++) {
        row += legacy_level_rect(image, i).height;
    }
    return row;
}

LegacyPlane *legacy_take_plane(LegacyPlaneKind kind, int width, int height, int levels)
{
    LegacyPlane *planes = legacy_memory.planes.items;
    for (size_t i = 0; i < plane_count; i++) {
        LegacyPlane *plane = &planes[i];
        if (!plane->is_used && plane->kind == kind && plane->width == width &&
            plane->height == height && plane->levels == levels) {
            plane->is_used = true;
            return plane;
        }
    }
    const unsigned long long base = 4ULL * (unsigned)width * (unsigned)height;
    const unsigned long long bytes = levels > 1 ? base + base / 3U : base;
    if (plane_count == legacy_memory.planes.count) {
        legacy_full(&legacy_memory.planes);
        return NULL;
    }
    if (bytes > legacy_memory.plane_bytes - plane_bytes) {
        legacy_full(&(const LegacyPool){.limit = "BRIDGE_PLANE_KIB"});
        return NULL;
    }
    LegacyPlane *plane = &planes[plane_count];
    *plane = (LegacyPlane){plane_count, kind, width, height, levels, true};
    legacy_gpu_make(plane);
    if (!legacy_gpu_works(false)) {
        return NULL;
    }
    plane_count++;
    plane_bytes += bytes;
    return plane;
}

LegacyPlane *legacy_blank_plane(bool is_opaque)
{
    static LegacyPlane *blanks[2];
    LegacyPlane **plane = &blanks[is_opaque ? 1 : 0];
    if (*plane == NULL) {
        const unsigned char texel[4] = {0, 0, 0, is_opaque ? 0xFFU : 0U};
        *plane = legacy_take_plane(PLANE_COLOR, 1, 1, 1);
        if (*plane != NULL) {
            legacy_gpu_upload(*plane, 0, (LegacyRect){0, 0, 1, 1}, texel);
        }
    }
    return *plane;
}

void legacy_release_image(LegacyImage *image)
{
    for (size_t i = 0; i < LEGACY_PLANES; i++) {
        if (image->planes[i] != NULL) {
            image->planes[i]->is_used = false;
        }
        if (image->stacks[i] != NULL) {
            image->stacks[i]->is_used = false;
        }
    }
    (void)memset(image, 0, sizeof *image);
}

/* Fills in the format and the channels. NVIDIA's float formats count as the standard ones. */
static bool describe(LegacyImage *image, GLenum internal_format)
{
    /* By format: luminance and intensity are kept in R. */
    static const unsigned stored[] = {15, 7, 1, 9, 8, 1};
    const StandIn *wider = legacy_tables.widens_halves ? wider_stand_in_for(internal_format) : NULL;
    const StandIn *stand_in = wider != NULL ? wider : stand_in_for(internal_format);
    stand_in = stand_in != NULL ? stand_in : plain_stand_in_for(internal_format);
    const GLenum standard = stand_in != NULL ? stand_in->standard : internal_format;
    Format format = FORMAT_RGBA8;
    unsigned colors = 0;
    const bool is_known = format_of_internal(standard, &format, &colors);
    image->internal_format = internal_format;
    image->format = (LegacyFormat)(format + 1U);
    image->channels = colors > 0U ? (1U << colors) - 1U : stored[format % FORMAT_RGBA32F];
    return is_known;
}

bool legacy_knows_format(GLenum internal_format)
{
    LegacyImage image;
    return describe(&image, internal_format);
}

static bool take_depths(LegacyImage *image)
{
    static const float values[4] = {1, 0, 0, 0};
    static const float mask[4] = {1, 255, 0, 0};
    const GLenum name = image->internal_format;
    const bool has_stencil = legacy_tables.has_stencils || name == GL_DEPTH_STENCIL ||
                             name == GL_DEPTH24_STENCIL8 || name == GL_STENCIL_INDEX ||
                             name == GL_STENCIL_INDEX8;
    const LegacyPlaneKind kind = has_stencil                    ? PLANE_STENCIL
                                 : name == GL_DEPTH_COMPONENT16 ? PLANE_DEPTH
                                                                : PLANE_DEEP;
    for (size_t i = 0; i < legacy_tables.depth_twins; i++) {
        image->planes[i] = legacy_take_plane(kind, image->width, image->height, 1);
        if (image->planes[i] == NULL) {
            return false;
        }
        legacy_gpu_clear(image->planes[i], true, legacy_level_rect(image, 0), values, mask);
    }
    return true;
}

static bool take_colors(LegacyImage *image, bool has_levels)
{
    static const float all[4] = {1, 1, 1, 1};
    const bool is_float = legacy_is_float(image->format);
    const float blank[4] = {0, 0, 0, is_float || (image->channels & 8U) != 0U ? 0.0F : 1.0F};
    const int chain = legacy_chain_length(image->width, image->height);
    const bool has_chain =
        has_levels && legacy_tables.has_mipmaps && !legacy_is_odd(image->width, image->height);
    const bool has_stack = has_levels && legacy_tables.has_stacks && chain > 1;
    for (unsigned i = 0; i < LEGACY_PLANES; i++) {
        if (is_float ? (image->channels >> i & 1U) == 0U : i > 0U) {
            continue;
        }
        image->planes[i] =
            legacy_take_plane(PLANE_COLOR, image->width, image->height, has_chain ? chain : 1);
        image->stacks[i] = has_stack ? legacy_take_plane(PLANE_COLOR, image->width,
                                                         legacy_stack_row(image, chain), 1)
                                     : NULL;
        if (image->planes[i] == NULL || (has_stack && image->stacks[i] == NULL)) {
            return false;
        }
        legacy_gpu_clear(image->planes[i], false, legacy_level_rect(image, 0), blank, all);
    }
    image->has_stale_stack = true;
    return true;
}

bool legacy_define_image(LegacyImage *image, GLenum internal_format, int width, int height,
                         bool has_levels)
{
    legacy_release_image(image);
    image->width = width;
    image->height = height;
    bool is_made = describe(image, internal_format);
    if (!is_made) {
        legacy_lacks_enum("internal format", internal_format);
    } else if (width > LEGACY_TILE || height > LEGACY_TILE) {
        legacy_lacks("images with a side past 16384");
        is_made = false;
    } else if (width > 0 && height > 0) {
        is_made =
            image->format == LEGACY_DEPTH ? take_depths(image) : take_colors(image, has_levels);
    }
    if (!is_made) {
        legacy_release_image(image);
    }
    return is_made;
}
