/* Pixels between memory and images. They go a tile at a time, as RGBA floats, and are converted as
 * drivers do it, so that a read-back has the original's bytes. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

LegacyTexel legacy_tile[LEGACY_TILE];
unsigned char legacy_tile_bytes[LEGACY_TILE][4];

void legacy_pixel_store(GLenum name, GLint value)
{
    int *field = pixel_store_field(&legacy_gl->client.pack, &legacy_gl->client.unpack, name);
    const bool is_alignment = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT;
    if (field == NULL && value != 0) {
        legacy_lacks_enum("pixel store", name);
    } else if (field != NULL &&
               legacy_check(is_alignment ? value == 1 || value == 2 || value == 4 || value == 8
                                         : value >= 0,
                            GL_INVALID_VALUE)) {
        *field = value;
    }
}

LegacyRect legacy_next_tile(LegacyRect whole, int done)
{
    const int room = whole.width > 0 ? LEGACY_TILE / whole.width : 0;
    const int left = whole.height - done;
    return (LegacyRect){whole.x, whole.y + done, whole.width, left < room ? left : room};
}

static size_t area(LegacyRect region)
{
    return (size_t)region.width * (size_t)region.height;
}

bool legacy_read_tile(const LegacyImage *image, LegacyRect region)
{
    const size_t count = area(region);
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
                (void)memcpy(&legacy_tile[i][c], legacy_tile_bytes[i], sizeof(float));
            } else {
                legacy_tile[i][c] = is_kept   ? (float)legacy_tile_bytes[i][c] * (1.0F / 255.0F)
                                    : c == 3U ? 1.0F
                                              : 0.0F;
            }
        }
    }
    return legacy_gpu_works(false);
}

unsigned char legacy_to_byte(float value)
{
    return value > 0.0F ? (value < 1.0F ? (unsigned char)lrintf(value * 255.0F) : 0xFFU) : 0U;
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

void legacy_write_tile(LegacyImage *image, int level, LegacyRect region)
{
    const size_t count = area(region);
    const bool is_float = legacy_is_float(image->format);
    if (image->format == LEGACY_DEPTH) {
        legacy_lacks("way to upload or copy depths");
        return;
    }
    for (unsigned c = 0; c < 4U; c++) {
        const bool is_kept = (image->channels >> c & 1U) != 0U;
        for (size_t i = 0; i < count; i++) {
            if (is_float) {
                (void)memcpy(legacy_tile_bytes[i], &legacy_tile[i][c], sizeof(float));
            } else {
                legacy_tile_bytes[i][c] = is_kept   ? legacy_to_byte(legacy_tile[i][c])
                                          : c == 3U ? 0xFFU
                                                    : 0U;
            }
        }
        if (is_float ? is_kept : c == 3U) {
            write_plane(image, is_float ? c : 0U, level, region);
        }
    }
    image->has_stale_stack = true;
    (void)legacy_gpu_works(false);
}

bool legacy_transfers_change(void)
{
    const LegacyState *state = &legacy_gl->state;
    bool changes = state->maps_colors != 0.0F;
    for (size_t c = 0; c < 4U; c++) {
        changes = changes || state->scales[c] != 1.0F || state->biases[c] != 0.0F;
    }
    return changes;
}

void legacy_transfer_tile(size_t count)
{
    const LegacyState *state = &legacy_gl->state;
    const size_t numbers = legacy_transfers_change() ? 4U * count : 0U;
    if (state->maps_colors != 0.0F) {
        legacy_lacks("GL_MAP_COLOR");
    }
    for (size_t i = 0; i < numbers; i++) {
        float *value = &legacy_tile[i / 4U][i % 4U];
        *value = *value * state->scales[i % 4U] + state->biases[i % 4U];
    }
}

double legacy_largest(GLenum type)
{
    const bool is_signed = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
    return ldexp(1.0, 8 * (int)number_size(type) - (is_signed ? 1 : 0)) - 1.0;
}

/* Drivers multiply an integer by the reciprocal of its range, rounded to a float. */
static void unpack_tile(const PixelSpan *span, const unsigned char *memory, LegacyRect region)
{
    const size_t size = span->element_size;
    const bool is_float = span->element == GL_FLOAT;
    const double unit = 1.0F / (float)legacy_largest(span->element);
    LegacyTexel *texel = legacy_tile;
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width; x++, texel++) {
            const unsigned char *pixel = &memory[span->start + (size_t)y * span->row_stride +
                                                 (size_t)x * span->components * size];
            for (size_t c = 0; c < 4U; c++) {
                unsigned char element[4] = {0};
                for (size_t i = 0; span->component[c] >= 0 && i < size; i++) {
                    element[span->swapped ? size - 1U - i : i] =
                        pixel[(size_t)span->component[c] * size + i];
                }
                if (span->component[c] < 0) {
                    (*texel)[c] = c == 3U ? 1.0F : 0.0F;
                } else if (is_float) {
                    (void)memcpy(&(*texel)[c], element, sizeof(float));
                } else {
                    const double value = number_in_memory(element, span->element) * unit;
                    (*texel)[c] = value < -1.0 ? -1.0F : (float)value;
                }
            }
        }
    }
}

void legacy_upload(LegacyImage *image, int level, int x, int y, const PixelSpan *span,
                   const unsigned char *memory, LegacyRect part)
{
    for (LegacyRect tile = legacy_next_tile(part, 0); tile.height > 0;
         tile = legacy_next_tile(part, tile.y + tile.height - part.y)) {
        unpack_tile(span, memory, tile);
        legacy_transfer_tile(area(tile));
        legacy_write_tile(image, level,
                          (LegacyRect){x + tile.x, y + tile.y, tile.width, tile.height});
    }
}

bool legacy_span(const PixelBlock *block, PixelSpan *span)
{
    const bool is_empty = block->width == 0 || block->height == 0;
    if (!legacy_check(block->width >= 0 && block->height >= 0, GL_INVALID_VALUE) || is_empty) {
        return false;
    }
    if (block->format == GL_DEPTH_COMPONENT || !pixel_span(block, span)) {
        LegacyText text = {{0}, 0};
        legacy_add_text(&text, "pixels of the format 0x");
        legacy_add_number(&text, block->format, 16);
        legacy_add_text(&text, " and the type");
        legacy_lacks_enum(text.data, block->type);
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
        if (!legacy_span(&block, &span) ||
            !legacy_resolve(client->unpack_buffer, pixels, span.end, &memory)) {
            return;
        }
        call.data = memory;
        call.size = span.end;
    }
    legacy_submit(&call);
}

/* A copy gives what a look-up would. */
static void sample_tile(const LegacyImage *image, size_t count)
{
    const unsigned kind = (image->format - 1U) % (LEGACY_RGBA32F - 1U) + 1U;
    const bool is_grey = kind >= LEGACY_LUMINANCE8 && kind != LEGACY_ALPHA8;
    for (size_t i = 0; is_grey && i < count; i++) {
        legacy_tile[i][1] = legacy_tile[i][0];
        legacy_tile[i][2] = legacy_tile[i][0];
        legacy_tile[i][3] = legacy_tile[i][kind == LEGACY_INTENSITY8 ? 0 : 3];
    }
}

void legacy_copy_region(const LegacyImage *source, LegacyRect region, LegacyImage *target,
                        int level, int x, int y)
{
    const int dx = x - region.x;
    const int dy = y - region.y;
    const LegacyRect room = legacy_level_rect(target, level);
    const LegacyRect from = legacy_intersect(legacy_intersect(region, legacy_level_rect(source, 0)),
                                             (LegacyRect){-dx, -dy, room.width, room.height});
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
    for (int done = 0; !stays_on_gpu && done < from.height;) {
        LegacyRect tile = legacy_next_tile(from, done);
        done += tile.height;
        tile.y = dy > 0 ? from.y + from.height - done : tile.y;
        if (tile.height == 0 || !legacy_read_tile(source, tile)) {
            break;
        }
        sample_tile(source, area(tile));
        legacy_transfer_tile(area(tile));
        legacy_write_tile(target, level,
                          (LegacyRect){tile.x + dx, tile.y + dy, tile.width, tile.height});
    }
}
