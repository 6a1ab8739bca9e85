/* Pixels between memory and images. They go a tile at a time, as RGBA floats, and are converted as
 * drivers do it, so that a read-back has the original's bytes. */
#include "runtime/gl/stand_ins.h"
#include "runtime/legacy/calls.h"
#include <string.h>

LegacyTexel legacy_tile[LEGACY_TILE];
unsigned char legacy_tile_bytes[LEGACY_TILE][4];

void legacy_pixel_store(GLenum name, double given)
{
    int *field = pixel_store_field(&legacy_gl->client.pack, &legacy_gl->client.unpack, name);
    const bool is_alignment = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT;
    const bool is_flag = name == GL_PACK_SWAP_BYTES || name == GL_PACK_LSB_FIRST ||
                         name == GL_UNPACK_SWAP_BYTES || name == GL_UNPACK_LSB_FIRST;
    GLint value = 0;
    legacy_put_number(&value, GL_INT, is_flag && given != 0.0 ? 1.0 : given);
    const bool is_power = value == 1 || value == 2 || value == 4 || value == 8;
    const bool is_valid = is_power || (!is_alignment && value >= 0);
    if (field == NULL && value != 0) {
        legacy_lacks_enum("pixel store", name);
        legacy_spoil();
    }
    if (field != NULL && legacy_check(is_valid, GL_INVALID_VALUE)) {
        *field = value;
    }
}

LegacyRect legacy_tile_after(LegacyRect whole, LegacyRect tile)
{
    const int room = whole.width > 0 ? (int)LEGACY_TILE / whole.width : 0;
    const int y = tile.y + tile.height;
    const int left = whole.y + whole.height - y;
    const LegacyRect next = {whole.x, y, whole.width, left < room ? left : room};
    return next;
}

LegacyRect legacy_first_tile(LegacyRect whole)
{
    const LegacyRect none = {whole.x, whole.y, whole.width, 0};
    return legacy_tile_after(whole, none);
}

size_t legacy_area(LegacyRect region)
{
    return (size_t)region.width * (size_t)region.height;
}

int legacy_rounded_side(int side)
{
    const int largest = legacy_gpu_largest_texture();
    int rounded = 1;
    while (rounded < side && rounded < largest) {
        rounded *= 2;
    }
    return rounded;
}

bool legacy_read_tile(const LegacyImage *image, LegacyRect region)
{
    const size_t count = legacy_area(region);
    const bool is_float = legacy_is_float(image->format);
    if (image->format == LEGACY_DEPTH) {
        legacy_lacks("way to read depths or stencils");
        return false;
    }
    for (unsigned c = 0; c < 4U; c++) {
        const bool is_kept = (image->channels >> c & 1U) != 0U;
        if (image->planes[c] != NULL) {
            legacy_gpu_read(image->planes[c], region, legacy_tile_bytes);
        }
        for (size_t i = 0; i < count; i++) {
            if (is_kept && is_float) {
                legacy_copy_bytes(&legacy_tile[i][c], legacy_tile_bytes[i], sizeof(float));
            } else {
                legacy_tile[i][c] = is_kept   ? (float)legacy_tile_bytes[i][c] * (1.0F / 255.0F)
                                    : c == 3U ? 1.0F
                                              : 0.0F;
            }
        }
    }
    return legacy_gpu_works(false);
}

LegacyImage *legacy_staging(bool is_float)
{
    static LegacyImage images[2];
    LegacyImage *image = &images[is_float ? 1 : 0];
    return image->width > 0 || legacy_define_image(image, is_float ? GL_RGBA32F : GL_RGBA8,
                                                   LEGACY_STAGING_SIDE, LEGACY_STAGING_SIDE)
               ? image
               : NULL;
}

/* SC 2.0 uploads only to textures, so pixels reach the window through one. */
static void write_window(const LegacyPlane *window, LegacyRect region)
{
    static unsigned char piece[LEGACY_STAGING_SIDE * LEGACY_STAGING_SIDE][4];
    const LegacyImage *staging = legacy_staging(false);
    for (int y = 0; staging != NULL && y < region.height; y += LEGACY_STAGING_SIDE) {
        for (int x = 0; x < region.width; x += LEGACY_STAGING_SIDE) {
            const LegacyRect part =
                legacy_intersect(legacy_level_rect(staging, 0),
                                 (LegacyRect){0, 0, region.width - x, region.height - y});
            for (int row = 0; row < part.height; row++) {
                (void)memcpy(piece[row * part.width],
                             legacy_tile_bytes[(y + row) * region.width + x],
                             4U * (size_t)part.width);
            }
            legacy_gpu_upload(staging->planes[0], 0, part, piece);
            legacy_gpu_copy(staging->planes[0], part, window, region.x + x, region.y + y);
        }
    }
}

static void write_plane(const LegacyImage *image, size_t index, int level, LegacyRect region)
{
    const LegacyPlane *plane = image->planes[index];
    if (plane->kind == PLANE_WINDOW) {
        write_window(plane, region);
    } else {
        legacy_gpu_upload(plane, level, region, legacy_tile_bytes);
    }
}

static void note_write(LegacyImage *image)
{
    image->has_stale_stack = true;
    (void)legacy_gpu_works(false);
}

void legacy_write_tile(LegacyImage *image, int level, LegacyRect region)
{
    const size_t count = legacy_area(region);
    const bool is_float = legacy_is_float(image->format);
    if (image->format == LEGACY_DEPTH) {
        legacy_lacks("way to upload or copy depths");
        legacy_spoil();
        return;
    }
    for (unsigned c = 0; c < 4U; c++) {
        const bool is_kept = (image->channels >> c & 1U) != 0U;
        for (size_t i = 0; i < count; i++) {
            if (is_float) {
                legacy_copy_bytes(legacy_tile_bytes[i], &legacy_tile[i][c], sizeof(float));
            } else {
                legacy_tile_bytes[i][c] = is_kept   ? pixel_to_byte(legacy_tile[i][c])
                                          : c == 3U ? 0xFFU
                                                    : 0U;
            }
        }
        if ((is_float && is_kept) || (!is_float && c == 3U)) {
            write_plane(image, is_float ? c : 0U, level, region);
        }
    }
    note_write(image);
}

bool legacy_transfers_change(void)
{
    return pixel_transfer_changes_colors(&legacy_gl->state.transfer);
}

bool legacy_clamps(float setting, const LegacyImage *image)
{
    const bool is_fixed = image == NULL || !legacy_is_float(image->format);
    return setting == (float)GL_TRUE || (setting == (float)GL_FIXED_ONLY && is_fixed);
}

bool legacy_are_bytes(const PixelSpan *span)
{
    return span->element == GL_UNSIGNED_BYTE && pixel_span_is_array(span) &&
           !legacy_transfers_change();
}

PixelPath legacy_pixel_path(const LegacyImage *target)
{
    const PixelPath path = {&legacy_gl->state.transfer, legacy_gl->pixel_maps,
                            target != NULL && !legacy_is_float(target->format)};
    return path;
}

/* Bytes that stay bytes, as pictures do, need no floats. */
static void gather_bytes(const LegacyImage *image, const PixelSpan *span,
                         const unsigned char *memory, LegacyRect tile)
{
    const size_t width = (size_t)tile.width;
    for (size_t y = 0; y < (size_t)tile.height; y++) {
        const unsigned char *row = &memory[span->start + ((size_t)tile.y + y) * span->row_stride +
                                           (size_t)tile.x * span->components];
        for (size_t c = 0; c < 4U; c++) {
            const bool is_given = span->component[c] >= 0 && (image->channels >> c & 1U) != 0U;
            const unsigned char plain = c == 3U ? 0xFFU : 0U;
            for (size_t x = 0; x < width; x++) {
                legacy_tile_bytes[y * width + x][c] =
                    is_given ? row[x * span->components + (size_t)span->component[c]] : plain;
            }
        }
    }
}

bool legacy_has_fewer_bits(const LegacyImage *image)
{
    return plain_stand_in_for(image->internal_format) != NULL;
}

/* False, after a fault, if the image would lose what its format should keep of such pixels. */
static bool keeps_bits(const LegacyImage *image, bool have_more_bits)
{
    const bool loses = have_more_bits && legacy_has_fewer_bits(image);
    if (loses) {
        legacy_lacks_enum("more than 8 bits a channel for the format", image->internal_format);
        legacy_spoil();
    }
    return !loses;
}

void legacy_upload(LegacyImage *image, int level, int x, int y, const PixelSpan *span,
                   const unsigned char *memory, LegacyRect part)
{
    const bool stays_bytes = legacy_are_bytes(span) && image->format < LEGACY_RGBA32F;
    if (!keeps_bits(image, span->bits[0] == 0U && type_has_more_bits(span->element))) {
        return;
    }
    LegacyRect tile = legacy_first_tile(part);
    while (tile.height > 0) {
        const LegacyRect place = {x + tile.x, y + tile.y, tile.width, tile.height};
        if (stays_bytes) {
            gather_bytes(image, span, memory, tile);
            write_plane(image, 0, level, place);
            note_write(image);
        } else {
            for (int row = 0; row < tile.height; row++) {
                pixel_unpack(legacy_pixel_path(image), span, memory, (size_t)tile.x,
                             (size_t)tile.y + (size_t)row, (size_t)tile.width,
                             &legacy_tile[row * tile.width]);
            }
            legacy_write_tile(image, level, place);
        }
        tile = legacy_tile_after(part, tile);
    }
}

void legacy_lacks_pixels(const char *what, const PixelBlock *block)
{
    LegacyText text = {.size = 0};
    legacy_add_text(&text, what);
    legacy_add_text(&text, " of the format 0x");
    legacy_add_number(&text, block->format, 16);
    legacy_add_text(&text, " and the type");
    legacy_lacks_enum(text.data, block->type);
}

bool legacy_span(const PixelBlock *block, PixelSpan *span)
{
    const bool is_empty = block->width == 0 || block->height == 0;
    if (!legacy_check(block->width >= 0 && block->height >= 0, GL_INVALID_VALUE) || is_empty) {
        return false;
    }
    if (block->format == GL_DEPTH_COMPONENT || !pixel_given_span(block, span)) {
        legacy_lacks_pixels("pixels", block);
        return false;
    }
    return true;
}

void legacy_give_pixels(LegacyCall call, PixelBlock block, const void *pixels)
{
    const LegacyClient *client = &legacy_gl->client;
    PixelSpan span;
    unsigned char *memory = NULL;
    block.store = client->unpack;
    call.store = client->unpack;
    if ((pixels != NULL || client->unpack_buffer != 0U) && block.width > 0 && block.height > 0) {
        if (!legacy_span(&block, &span)) {
            legacy_spoil(); /* a texture or a list would go on without them */
            return;
        }
        if (!legacy_resolve(client->unpack_buffer, pixels, span.end, &memory)) {
            return;
        }
        call.data = memory;
        call.size = span.end;
    }
    legacy_submit(&call);
}

LegacyFormat legacy_byte_format(LegacyFormat format)
{
    static const LegacyFormat of_floats[] = {LEGACY_RGBA8,      LEGACY_RGB8,
                                             LEGACY_LUMINANCE8, LEGACY_LUMINANCE_ALPHA8,
                                             LEGACY_ALPHA8,     LEGACY_INTENSITY8};
    return legacy_is_float(format) ? of_floats[(int)format - (int)LEGACY_RGBA32F] : format;
}

/* A copy gives what a look-up would. */
static void sample_tile(const LegacyImage *image, size_t count)
{
    const LegacyFormat kind = legacy_byte_format(image->format);
    const bool is_grey = kind >= LEGACY_LUMINANCE8 && kind != LEGACY_ALPHA8;
    for (size_t i = 0; is_grey && i < count; i++) {
        legacy_tile[i][1] = legacy_tile[i][0];
        legacy_tile[i][2] = legacy_tile[i][0];
        legacy_tile[i][3] = legacy_tile[i][kind == LEGACY_INTENSITY8 ? 0 : 3];
    }
}

static bool copy_tile(const LegacyImage *source, LegacyRect tile, LegacyImage *target, int level,
                      LegacyRect place)
{
    const size_t count = legacy_area(tile);
    if (source->format > LEGACY_RGB8 || target->format > LEGACY_RGB8 || legacy_transfers_change()) {
        const bool is_read = legacy_read_tile(source, tile);
        if (is_read) {
            sample_tile(source, count);
            pixel_transfer_colors(legacy_pixel_path(target), count, legacy_tile);
            legacy_write_tile(target, level, place);
        }
        return is_read;
    }
    /* Colours that stay bytes, as in a copy of the window, need no floats. */
    legacy_gpu_read(source->planes[0], tile, legacy_tile_bytes);
    for (unsigned c = 0; c < 4U; c++) {
        const bool is_kept = ((source->channels & target->channels) >> c & 1U) != 0U;
        for (size_t i = 0; !is_kept && i < count; i++) {
            legacy_tile_bytes[i][c] = c == 3U ? 0xFFU : 0U;
        }
    }
    write_plane(target, 0, level, place);
    target->has_stale_stack = true;
    return legacy_gpu_works(false);
}

void legacy_copy_region(const LegacyImage *source, LegacyRect region, LegacyImage *target,
                        int level, int x, int y)
{
    const LegacyRect room = legacy_level_rect(target, level);
    const LegacyRect inside = legacy_intersect(region, legacy_level_rect(source, 0));
    if (inside.width == 0 || region.x < -(int)PIXELS_MAX_SIDE || region.y < -(int)PIXELS_MAX_SIDE ||
        !keeps_bits(target, legacy_is_float(source->format))) {
        return;
    }
    const int dx = x - region.x;
    const int dy = y - region.y;
    const LegacyRect reach = {-dx, -dy, room.width, room.height};
    const LegacyRect from = legacy_intersect(inside, reach);
    const bool stays_on_gpu = source != target && level == 0 && source->format == target->format &&
                              source->channels == target->channels &&
                              source != legacy_window_image() && source->format != LEGACY_DEPTH &&
                              !legacy_transfers_change();
    for (size_t i = 0; stays_on_gpu && i < LEGACY_PLANES; i++) {
        if (source->planes[i] != NULL && target->planes[i] != NULL) {
            legacy_gpu_copy(source->planes[i], from, target->planes[i], from.x + dx, from.y + dy);
            target->has_stale_stack = true;
        }
    }
    /* Within one image, no tile may be written before it has been read. */
    LegacyRect next = legacy_first_tile(from);
    bool goes_on = !stays_on_gpu;
    while (goes_on && next.height > 0) {
        LegacyRect tile = next;
        tile.y = dy > 0 ? 2 * from.y + from.height - next.y - next.height : next.y;
        const LegacyRect place = {tile.x + dx, tile.y + dy, tile.width, tile.height};
        goes_on = copy_tile(source, tile, target, level, place);
        next = legacy_tile_after(from, next);
    }
}
