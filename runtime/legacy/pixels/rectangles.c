/* glDrawPixels, glCopyPixels and glBlitFramebuffer. Pixels that arrive unchanged are an upload or a
 * copy. All others are drawn from a texture. */
#include "runtime/legacy/calls.h"
#include <math.h>

static bool arrives_unchanged(const LegacyTargets *targets)
{
    const LegacyState *state = &legacy_gl->state;
    const LegacyOutput *output = &state->output;
    float switches = state->fog + state->color_sum + state->alpha_test + state->logic_op +
                     output->blend + (targets->has_depth ? output->depth_test : 0.0F) +
                     (targets->has_stencil ? output->stencil_test : 0.0F);
    for (size_t i = 0; i < 4U; i++) {
        switches += output->color_mask[i] == 0.0F ? 1.0F : 0.0F;
    }
    return !legacy_textures_pixels() && switches == 0.0F && state->zoom[0] == 1.0F &&
           state->zoom[1] == 1.0F && legacy_gl->query == NULL &&
           (targets->is_window || state->clamps[1] != (float)GL_TRUE);
}

/* A rectangle covers the pixels whose centres lie in it. False if it is not drawn. */
static bool place_rectangle(LegacyRect *rect, LegacyTargets *targets, bool has_colors)
{
    const LegacyRaster *raster = &legacy_gl->state.raster;
    const float far = (float)PIXELS_MAX_SIDE;
    if (!legacy_check(rect->width >= 0 && rect->height >= 0, GL_INVALID_VALUE) ||
        !legacy_change() || legacy_gl->selection.take_batch != NULL || raster->is_valid == 0.0F ||
        !legacy_knows_raster()) {
        return false;
    }
    const bool is_near = fabsf(raster->at[0]) < far && fabsf(raster->at[1]) < far;
    rect->x = is_near ? (int)ceilf(raster->at[0] - 0.5F) : 0;
    rect->y = is_near ? (int)ceilf(raster->at[1] - 0.5F) : 0;
    const bool has_targets =
        has_colors ? legacy_find_targets(targets) : legacy_list_targets(targets);
    return is_near && has_targets;
}

/* The part of a rectangle at `at` that reaches the image, counted from its own corner. */
static LegacyRect arriving_part(const LegacyTargets *targets, const LegacyImage *image,
                                LegacyRect at)
{
    const LegacyRect kept = legacy_intersect(legacy_intersect(at, legacy_writable(targets)),
                                             legacy_level_rect(image, 0));
    const LegacyRect part = {kept.x - at.x, kept.y - at.y, kept.width, kept.height};
    return part;
}

/* Draws `piece` of the rectangle at `at`, which lies in the image from (0, 0) on. Its quad
 * starts at the top left, as Mesa's does. */
static void draw_piece(LegacyImage *image, LegacyRect piece, LegacyRect at)
{
    const float *zoom = legacy_gl->state.zoom;
    const int right = piece.x + piece.width;
    const int top = piece.y + piece.height;
    const float corners[] = {
        (float)at.x + (float)piece.x * zoom[0], (float)at.y + (float)top * zoom[1],
        (float)at.x + (float)right * zoom[0], (float)at.y + (float)piece.y * zoom[1]};
    const float texels[] = {0.0F, (float)piece.height / (float)image->height,
                            (float)piece.width / (float)image->width, 0.0F};
    legacy_batch.pixels = image;
    legacy_add_stamp(SHAPE_PIXELS, corners, texels);
    legacy_flush();
}

/* A pixel's centre can then lie on a texel's edge. Drivers draw one quad with a texture of the
 * rectangle's own size, and only the same sums settle such ties alike. */
static bool has_broken_zoom(void)
{
    const float *zoom = legacy_gl->state.zoom;
    return zoom[0] != rintf(zoom[0]) || zoom[1] != rintf(zoom[1]);
}

/* Storage for a rectangle, or for as much of it as a texture holds. False after a fault. */
static bool hold_rectangle(LegacyImage *held, bool is_float, LegacyRect rect)
{
    const int width = legacy_rounded_side(rect.width);
    const int height = legacy_rounded_side(rect.height);
    return legacy_define_image(held, is_float ? GL_RGBA32F : GL_RGBA8,
                               has_broken_zoom() && rect.width < width ? rect.width : width,
                               has_broken_zoom() && rect.height < height ? rect.height : height);
}

static void draw_in_pieces(LegacyImage *image, LegacyRect at, const PixelSpan *span,
                           const unsigned char *memory)
{
    const LegacyRect whole = {0, 0, at.width, at.height};
    for (int y = 0; y < at.height; y += image->height) {
        for (int x = 0; x < at.width; x += image->width) {
            const LegacyRect room = {x, y, image->width, image->height};
            const LegacyRect piece = legacy_intersect(room, whole);
            legacy_upload(image, 0, -x, -y, span, memory, piece);
            draw_piece(image, piece, at);
        }
    }
}

static void draw_colors(const LegacyTargets *targets, LegacyRect at, const PixelSpan *span,
                        const unsigned char *memory)
{
    const bool is_upload = arrives_unchanged(targets);
    bool has_floats = false;
    for (size_t i = 0; i < (size_t)LEGACY_TARGETS; i++) {
        LegacyImage *image = targets->colors[i];
        has_floats = has_floats || (image != NULL && legacy_is_float(image->format));
        if (image != NULL && is_upload) {
            legacy_upload(image, 0, at.x, at.y, span, memory, arriving_part(targets, image, at));
        }
    }
    const bool is_float = has_floats && !legacy_are_bytes(span);
    LegacyImage held = {.format = LEGACY_NO_FORMAT};
    LegacyImage *image = NULL;
    if (!is_upload && has_broken_zoom()) {
        image = hold_rectangle(&held, is_float, at) ? &held : NULL;
    } else {
        image = is_upload ? NULL : legacy_staging(is_float);
    }
    if (image != NULL) {
        draw_in_pieces(image, at, span, memory);
    }
    legacy_release_image(&held);
}

/* Its whole numbers are the width, the height, the format and the type. */
static void draw_pixels(const LegacyCall *call)
{
    const PixelBlock block = {(GLenum)call->i[2], (GLenum)call->i[3], call->i[0], call->i[1], 0,
                              call->store};
    const bool has_colors = block.format != GL_STENCIL_INDEX;
    LegacyRect at = {0, 0, block.width, block.height};
    LegacyTargets targets;
    PixelSpan span;
    if (!place_rectangle(&at, &targets, has_colors) || call->size == 0U ||
        !legacy_span(&block, &span)) {
        return;
    }
    if (has_colors) {
        draw_colors(&targets, at, &span, call->data);
    } else if (legacy_gl->query != NULL) {
        legacy_lacks("way to count the pixels of a rectangle of stencil values");
    } else if (targets.has_stencil) {
        legacy_draw_stencils(&targets, at, &span, call->data);
    } else {
        legacy_error(GL_INVALID_OPERATION);
    }
}

void legacy_give_rectangle(GLsizei width, GLsizei height, GLenum format, GLenum type,
                           const void *pixels)
{
    const LegacyCall call = {
        .run = draw_pixels,
        .i = {[0] = width, [1] = height, [2] = (GLint)format, [3] = (GLint)type}};
    const PixelBlock block = {.format = format, .type = type, .width = width, .height = height};
    legacy_give_pixels(call, block, pixels);
}

/* NULL after an error. */
static const LegacyImage *source_for(const LegacyTargets *targets)
{
    const LegacyImage *source = legacy_read_source();
    if (!targets->is_window) {
        legacy_keep_pixels();
    }
    return source;
}

static void copy_to_targets(const LegacyImage *source, LegacyRect from,
                            const LegacyTargets *targets, LegacyRect at)
{
    for (size_t i = 0; i < (size_t)LEGACY_TARGETS; i++) {
        LegacyImage *image = targets->colors[i];
        if (image != NULL) {
            const LegacyRect part = arriving_part(targets, image, at);
            const LegacyRect leaving = {from.x + part.x, from.y + part.y, part.width, part.height};
            legacy_copy_region(source, leaving, image, 0, at.x + part.x, at.y + part.y);
        }
    }
}

/* Past this, a sum of two could overflow. */
static bool are_near(const GLint *numbers, size_t count)
{
    bool holds = true;
    for (size_t i = 0; i < count; i++) {
        holds = holds && numbers[i] > -0x10000000 && numbers[i] < 0x10000000;
    }
    if (!holds) {
        legacy_lacks("way to copy pixels that lie beyond 2^28");
    }
    return holds;
}

/* A copy that is drawn may overlap its source, so all of it is read first. */
void legacy_copy_pixels(const LegacyCall *call)
{
    const LegacyRect from = {call->i[0], call->i[1], call->i[2], call->i[3]};
    const LegacyRect whole = {0, 0, from.width, from.height};
    const int largest = legacy_gpu_largest_texture();
    LegacyRect at = from;
    LegacyTargets targets;
    if ((GLenum)call->i[4] != GL_COLOR) {
        legacy_lacks("way to copy depths or stencils");
        return;
    }
    if (!are_near(call->i, 4) || !place_rectangle(&at, &targets, true)) {
        return;
    }
    const LegacyImage *source = source_for(&targets);
    if (source == NULL || at.width == 0 || at.height == 0) {
        return;
    }
    LegacyImage held = {.format = LEGACY_NO_FORMAT};
    if (arrives_unchanged(&targets)) {
        copy_to_targets(source, from, &targets, at);
    } else if (from.width > largest || from.height > largest) {
        legacy_lacks("way to copy more pixels than a texture holds");
    } else {
        if (hold_rectangle(&held, legacy_is_float(source->format), from)) {
            legacy_copy_region(source, from, &held, 0, 0, 0);
            draw_piece(&held, whole, at);
        }
        legacy_release_image(&held);
    }
}

void legacy_blit(const LegacyCall *call)
{
    const GLint *i = call->i;
    LegacyTargets targets;
    if (!are_near(i, 8)) {
        return;
    }
    const LegacyRect from = {i[0], i[1], i[2] - i[0], i[3] - i[1]};
    const LegacyRect to = {i[4], i[5], i[6] - i[4], i[7] - i[5]};
    if (from.width != to.width || from.height != to.height || from.width < 0 || from.height < 0 ||
        (GLbitfield)i[8] != GL_COLOR_BUFFER_BIT || legacy_transfers_change()) {
        legacy_lacks("blits but those of colours, unscaled, unflipped and under no pixel transfer");
        return;
    }
    if (legacy_change() && legacy_list_targets(&targets) && legacy_open_colors(&targets, false)) {
        const LegacyImage *source = source_for(&targets);
        if (source != NULL) {
            copy_to_targets(source, from, &targets, to);
        }
    }
}
