/* Pixels on their way out: glReadPixels and glGetTexImage, into memory or a buffer. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

static void store_element(const PixelSpan *span, const float *value, unsigned char *to)
{
    const size_t size = span->element_size;
    unsigned char bytes[4] = {0};
    if (span->element == GL_FLOAT) {
        legacy_copy_bytes(bytes, value, sizeof bytes);
    } else if (span->element == GL_UNSIGNED_BYTE) {
        bytes[0] = pixel_to_byte(*value);
    } else {
        const double held = isnan(*value) != 0 ? 0.0 : fmax((double)*value, -1.0);
        legacy_put_number(bytes, span->element, rint(held * number_largest(span->element)));
    }
    for (size_t i = 0; i < size; i++) {
        to[span->swapped ? size - 1U - i : i] = bytes[i];
    }
}

/* `tile` is its place in the block. */
static void pack_tile(const PixelSpan *span, unsigned char *memory, LegacyRect tile, bool is_grey)
{
    for (size_t i = 0; i < legacy_area(tile); i++) {
        const size_t x = (size_t)tile.x + i % (size_t)tile.width;
        const size_t y = (size_t)tile.y + i / (size_t)tile.width;
        unsigned char *pixel =
            &memory[span->start + y * span->row_stride + x * span->components * span->element_size];
        for (size_t c = 0; c < 4U; c++) {
            if (span->component[c] >= 0 && !(is_grey && (c == 1U || c == 2U))) {
                store_element(span, &legacy_tile[i][c],
                              &pixel[(size_t)span->component[c] * span->element_size]);
            }
        }
    }
}

/* The same for bytes that stay bytes, which frames are. */
static void move_bytes(const LegacyImage *image, const PixelSpan *span, unsigned char *memory,
                       LegacyRect tile)
{
    const size_t width = (size_t)tile.width;
    for (size_t y = 0; y < (size_t)tile.height; y++) {
        unsigned char *row = &memory[span->start + ((size_t)tile.y + y) * span->row_stride +
                                     (size_t)tile.x * span->components];
        for (size_t c = 0; c < 4U; c++) {
            const bool is_opaque = c == 3U && image->channels < 8U;
            for (size_t x = 0; span->component[c] >= 0 && x < width; x++) {
                row[x * span->components + (size_t)span->component[c]] =
                    is_opaque ? 0xFFU : legacy_tile_bytes[y * width + x][c];
            }
        }
    }
}

/* glReadPixels gives the sum of red, green and blue as luminance, and may clamp. */
static void finish_colors(const LegacyImage *image, size_t count, bool is_grey)
{
    const bool clamps = legacy_clamps(legacy_gl->state.clamps[2], image);
    pixel_transfer_colors(legacy_pixel_path(NULL), count, legacy_tile);
    for (size_t i = 0; i < count; i++) {
        float *texel = legacy_tile[i];
        if (is_grey && (image->channels & 2U) != 0U) {
            texel[0] = texel[0] + texel[1] + texel[2];
        }
        for (size_t c = 0; clamps && c < 4U; c++) {
            texel[c] = fminf(fmaxf(texel[c], 0.0F), 1.0F);
        }
    }
}

static bool can_pack(const PixelBlock *block, PixelSpan *span)
{
    const bool is_given = legacy_span(block, span);
    if (is_given && !pixel_span_is_array(span)) {
        legacy_lacks_pixels("way to read pixels", block);
    }
    return is_given && pixel_span_is_array(span);
}

/* GL leaves the pixels outside the image undefined, so their memory is left alone. */
static void read_image(const LegacyImage *image, LegacyRect region, PixelBlock block, void *pixels,
                       bool is_framebuffer)
{
    const bool is_grey = block.format == GL_LUMINANCE || block.format == GL_LUMINANCE_ALPHA;
    const LegacyRect inside = legacy_intersect(region, legacy_level_rect(image, 0));
    PixelSpan span;
    unsigned char *memory = NULL;
    block.store = legacy_gl->client.pack;
    if (!can_pack(&block, &span) ||
        !legacy_resolve(legacy_gl->client.pack_buffer, pixels, span.end, &memory) ||
        memory == NULL) {
        return;
    }
    const bool stays_bytes = legacy_are_bytes(&span) && image->format < LEGACY_RGBA32F && !is_grey;
    LegacyRect tile = legacy_first_tile(inside);
    while (tile.height > 0) {
        const LegacyRect place = {tile.x - region.x, tile.y - region.y, tile.width, tile.height};
        if (stays_bytes) {
            legacy_gpu_read(image->planes[0], tile, legacy_tile_bytes);
            move_bytes(image, &span, memory, place);
        } else if (legacy_read_tile(image, tile)) {
            if (is_framebuffer) {
                finish_colors(image, legacy_area(tile), is_grey);
            }
            pack_tile(&span, memory, place, is_grey);
        } else {
            /* That was a fault. */
        }
        tile = legacy_tile_after(inside, tile);
    }
    (void)legacy_gpu_works(true);
}

void legacy_read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void *pixels)
{
    const PixelBlock block = {.format = format, .type = type, .width = width, .height = height};
    const LegacyRect region = {x, y, width, height};
    if (format == GL_DEPTH_COMPONENT || format == GL_STENCIL_INDEX || format == GL_DEPTH_STENCIL) {
        legacy_lacks("way to read depths or stencils");
        return;
    }
    const LegacyImage *image = legacy_change() ? legacy_read_source() : NULL;
    if (image != NULL) {
        read_image(image, region, block, pixels, true);
    }
}

void legacy_get_image(GLenum target, GLint level, GLenum format, GLenum type, void *pixels)
{
    const LegacyTexture *texture = legacy_change() ? legacy_texture_for(target) : NULL;
    if (texture == NULL) {
        return;
    }
    const LegacyImage *image = &texture->image;
    const LegacyRect whole = {0, 0, image->width, image->height};
    const PixelBlock block = {
        .format = format, .type = type, .width = image->width, .height = image->height};
    if (texture->defect != NULL) {
        legacy_lacks(texture->defect);
    } else if (level != 0 || legacy_has_layers(texture->target)) {
        legacy_lacks("way to read a mipmap level, a cube map or a 3D texture");
    } else {
        read_image(image, whole, block, pixels, false);
    }
}
