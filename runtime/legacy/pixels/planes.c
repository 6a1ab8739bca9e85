/* Storage. SC 2.0 deletes nothing and resizes nothing, so a plane that is given back waits for the
 * next image of its size. */
#include "runtime/gl/formats.h"
#include "runtime/gl/stand_ins.h"
#include "runtime/legacy/calls.h"
#include <string.h>

static size_t plane_count;
static unsigned long long plane_bytes;
static bool has_begun; /* those of bridge_planes.h have been made */

void (*legacy_plane_lister)(const char *row);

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
    return (LegacyRect){0, 0, side_at_level(image->width, level),
                        side_at_level(image->height, level)};
}

/* Whether a new plane may be made now. If not, it is a fault. */
static bool may_make_plane(LegacyPlaneShape shape)
{
    static const char *const kinds[] = {"{PLANE_COLOR", "{PLANE_DEPTH", "{PLANE_DEEP",
                                        "{PLANE_STENCIL"};
    const int numbers[] = {shape.width, shape.height, shape.levels};
    LegacyText row = {.size = 0};
    legacy_add_text(&row, kinds[(size_t)shape.kind % LEGACY_COUNT(kinds)]);
    for (size_t i = 0; i < LEGACY_COUNT(numbers); i++) {
        legacy_add_text(&row, ", ");
        legacy_add_number(&row, (unsigned long long)numbers[i], 10);
    }
    legacy_add_text(&row, "},");
    const bool may = legacy_plane_lister != NULL || legacy_memory.listed_plane_count == 0U;
    if (legacy_plane_lister != NULL) {
        legacy_plane_lister(row.data);
    }
    if (!may) {
        legacy_spoil();
        legacy_fault(GL_OUT_OF_MEMORY, "bridge_planes.h needs one more row of ", row.data);
    }
    return may;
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
    if (has_begun && !may_make_plane((LegacyPlaneShape){kind, width, height, levels})) {
        return NULL;
    }
    LegacyPlane *plane = &planes[plane_count];
    *plane = (LegacyPlane){plane_count, kind, width, height, levels, true};
    legacy_gpu_make(plane);
    if (!legacy_gpu_works(false)) {
        legacy_spoil();
        return NULL;
    }
    plane_count++;
    plane_bytes += bytes;
    return plane;
}

bool legacy_start_planes(void)
{
    LegacyPlane *planes = legacy_memory.planes.items;
    bool is_made = true;
    for (size_t i = 0; is_made && i < legacy_memory.listed_plane_count; i++) {
        const LegacyPlaneShape *shape = &legacy_memory.listed_planes[i];
        is_made =
            legacy_take_plane(shape->kind, shape->width, shape->height, shape->levels) != NULL;
    }
    for (size_t i = 0; i < plane_count; i++) {
        planes[i].is_used = false;
    }
    has_begun = true;
    return is_made && legacy_gpu_works(true);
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

static void release_planes(LegacyPlane *planes[LEGACY_PLANES])
{
    for (size_t i = 0; i < LEGACY_PLANES; i++) {
        if (planes[i] != NULL) {
            planes[i]->is_used = false;
            planes[i] = NULL;
        }
    }
}

void legacy_release_image(LegacyImage *image)
{
    release_planes(image->planes);
    release_planes(image->stacks);
    (void)memset(image, 0, sizeof *image);
}

/* NVIDIA's float formats count as the standard ones. */
bool legacy_describe_format(LegacyImage *image, GLenum internal_format)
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
    const unsigned number = (unsigned)format + 1U;
    image->format = (LegacyFormat)number;
    image->channels = colors > 0U ? (1U << colors) - 1U : stored[format % FORMAT_RGBA32F];
    return is_known;
}

static bool take_depths(LegacyImage *image)
{
    static const float values[4] = {1, 0, 0, 0};
    static const float mask[4] = {1, 255, 0, 0};
    const GLenum name = image->internal_format;
    const bool has_stencil = legacy_tables.has_stencils || name == GL_DEPTH_STENCIL ||
                             name == GL_DEPTH24_STENCIL8 || name == GL_STENCIL_INDEX ||
                             name == GL_STENCIL_INDEX8;
    LegacyPlaneKind kind = name == GL_DEPTH_COMPONENT16 ? PLANE_DEPTH : PLANE_DEEP;
    if (has_stencil) {
        kind = PLANE_STENCIL;
    }
    for (size_t i = 0; i < legacy_tables.depth_twins; i++) {
        image->planes[i] = legacy_take_plane(kind, image->width, image->height, 1);
        if (image->planes[i] == NULL) {
            return false;
        }
        legacy_gpu_clear(image->planes[i], true, legacy_level_rect(image, 0), values, mask);
    }
    return true;
}

/* Blank ones for the image's channels, or none. */
static bool take_colors(const LegacyImage *image, StackPlace size, int levels,
                        LegacyPlane *planes[LEGACY_PLANES])
{
    static const float all[4] = {1.0F, 1.0F, 1.0F, 1.0F};
    const bool is_float = legacy_is_float(image->format);
    const unsigned wanted = is_float ? image->channels : 1U;
    const float blank[4] = {0.0F, 0.0F, 0.0F,
                            is_float || (image->channels & 8U) != 0U ? 0.0F : 1.0F};
    for (unsigned i = 0; i < LEGACY_PLANES; i++) {
        if ((wanted >> i & 1U) != 0U) {
            planes[i] = legacy_take_plane(PLANE_COLOR, size.x, size.y, levels);
            if (planes[i] == NULL) {
                release_planes(planes);
                return false;
            }
            legacy_gpu_clear(planes[i], false, (LegacyRect){0, 0, size.x, size.y}, blank, all);
        }
    }
    return true;
}

static bool fits_gpu(StackPlace size)
{
    const int largest = legacy_largest_side(GL_TEXTURE_2D);
    const bool fits = size.x <= largest && size.y <= largest;
    if (!fits) {
        LegacyText text = {.size = 0};
        legacy_add_text(&text, "image so large, with its levels and layers, that a side passes ");
        legacy_add_number(&text, (unsigned)largest, 10);
        legacy_lacks(text.data);
    }
    return fits;
}

static bool take_stacks(LegacyImage *image, StackShape shape)
{
    const StackPlace extent = stack_extent(shape);
    const bool is_made = fits_gpu(extent) && take_colors(image, extent, 1, image->stacks);
    if (is_made) {
        image->stack = shape;
        image->has_stale_stack = true;
    }
    return is_made;
}

static bool start_image(LegacyImage *image, GLenum internal_format, int width, int height)
{
    legacy_release_image(image);
    image->width = width;
    image->height = height;
    const bool is_known = legacy_describe_format(image, internal_format);
    if (!is_known) {
        legacy_lacks_enum("internal format", internal_format);
    }
    return is_known;
}

bool legacy_define_image(LegacyImage *image, GLenum internal_format, int width, int height)
{
    const StackPlace size = {width, height};
    bool is_made = start_image(image, internal_format, width, height) && fits_gpu(size);
    if (is_made && width > 0 && height > 0) {
        is_made = image->format == LEGACY_DEPTH ? take_depths(image)
                                                : take_colors(image, size, 1, image->planes);
    }
    if (!is_made) {
        legacy_release_image(image);
    }
    return is_made;
}

bool legacy_define_layers(LegacyImage *image, GLenum internal_format, StackShape shape)
{
    const bool is_made =
        start_image(image, internal_format, shape.width, shape.height) && take_stacks(image, shape);
    if (!is_made) {
        legacy_release_image(image);
    }
    return is_made;
}

int legacy_plane_levels(const LegacyImage *image)
{
    const LegacyPlane *plane = image->planes[0] != NULL ? image->planes[0] : image->planes[3];
    return plane != NULL ? plane->levels : 0;
}

static bool take_chains(LegacyImage *image, int levels)
{
    LegacyPlane *chains[LEGACY_PLANES] = {[0] = NULL};
    if (!take_colors(image, (StackPlace){image->width, image->height}, levels, chains)) {
        return false;
    }
    for (size_t i = 0; i < LEGACY_PLANES; i++) {
        if (chains[i] != NULL) {
            legacy_gpu_copy(image->planes[i], legacy_level_rect(image, 0), chains[i], 0, 0);
        }
    }
    release_planes(image->planes);
    (void)memcpy(image->planes, chains, sizeof chains);
    return true;
}

/* The GPU has mipmaps only at powers of two. A texture of such a size gets a stack too if the
 * captures have any, since its parameters may yet call for one. */
bool legacy_add_levels(LegacyImage *image)
{
    const int levels = legacy_chain_length(image->width, image->height);
    const bool is_odd = legacy_is_odd(image->width, image->height);
    const bool is_plain = legacy_plane_levels(image) == 1 && image->format != LEGACY_DEPTH;
    const StackShape shape = {image->width, image->height, 1, levels};
    bool is_made = true;
    if (is_plain && image->stack.levels == 0 && (is_odd || legacy_tables.has_stacks)) {
        is_made = take_stacks(image, shape);
    }
    if (is_plain && is_made && !is_odd) {
        is_made = take_chains(image, levels);
    }
    return is_made;
}

LegacyImage legacy_stack_image(const LegacyImage *image)
{
    const StackPlace extent = stack_extent(image->stack);
    LegacyImage view = {.format = image->format,
                        .internal_format = image->internal_format,
                        .channels = image->channels,
                        .width = extent.x,
                        .height = extent.y};
    (void)memcpy(view.planes, image->stacks, sizeof view.planes);
    return view;
}

/* Layers must fit in one plane, with their mipmaps. */
int legacy_largest_side(GLenum target)
{
    const bool is_cube = target == GL_TEXTURE_CUBE_MAP || target == GL_PROXY_TEXTURE_CUBE_MAP;
    const bool is_volume = target == GL_TEXTURE_3D || target == GL_PROXY_TEXTURE_3D;
    const int of_gpu = legacy_gpu_largest_texture();
    const int largest = of_gpu < LEGACY_TILE ? of_gpu : LEGACY_TILE;
    int side = largest;
    bool fits = !is_cube && !is_volume;
    while (!fits && side > 1) {
        side /= 2;
        const StackShape shape = {side, side, is_cube ? LEGACY_FACES : side,
                                  legacy_chain_length(side, side)};
        const StackPlace extent = stack_extent(shape);
        fits = extent.x <= largest && extent.y <= largest;
    }
    return side;
}
