/* glDrawPixels, glCopyPixels and glBlitFramebuffer. Pixels that arrive unchanged are an upload or a
 * copy. All others are drawn from a texture, a piece at a time. */
#include "runtime/legacy/calls.h"
#include <math.h>

static bool arrives_unchanged(const LegacyTargets *targets)
{
    const LegacyState *state = &legacy_gl->state;
    const LegacyOutput *output = &state->output;
    bool is_known = true;
    float switches = state->fog + state->color_sum + state->alpha_test + state->logic_op +
                     output->blend + (targets->has_depth ? output->depth_test : 0.0F) +
                     (targets->has_stencil ? output->stencil_test : 0.0F);
    for (size_t unit = 0; unit < TEXCOORD_SLOTS; unit++) {
        switches += legacy_fixed_texture(unit) != NULL ? 1.0F : 0.0F;
    }
    for (size_t i = 0; i < 4U; i++) {
        switches += output->color_mask[i] == 0.0F ? 1.0F : 0.0F;
    }
    return legacy_stage_source(LEGACY_FRAGMENT, &is_known) == 0U && is_known && switches == 0.0F &&
           state->zoom[0] == 1.0F && state->zoom[1] == 1.0F && legacy_gl->query == NULL &&
           (targets->is_window || state->clamps[1] != (float)GL_TRUE);
}

/* A rectangle covers the pixels whose centres lie in it. False if it is not drawn. */
static bool place_rectangle(LegacyRect *rect, LegacyTargets *targets, bool has_colors)
{
    const LegacyRaster *raster = &legacy_gl->state.raster;
    if (!legacy_check(rect->width >= 0 && rect->height >= 0, GL_INVALID_VALUE) ||
        !legacy_change() || legacy_gl->selection.take_batch != NULL || raster->is_valid == 0.0F ||
        !(has_colors ? legacy_find_targets(targets) : legacy_list_targets(targets))) {
        return false;
    }
    if (raster->defect != NULL) {
        legacy_lacks(raster->defect);
        return false;
    }
    const bool is_near =
        fabsf(raster->at[0]) < PIXELS_MAX_SIDE && fabsf(raster->at[1]) < PIXELS_MAX_SIDE;
    rect->x = is_near ? (int)ceilf(raster->at[0] - 0.5F) : 0;
    rect->y = is_near ? (int)ceilf(raster->at[1] - 0.5F) : 0;
    return is_near;
}

/* The part of a rectangle at `at` that reaches the image, counted from its own corner. */
static LegacyRect arriving_part(const LegacyTargets *targets, const LegacyImage *image,
                                LegacyRect at)
{
    const LegacyRect kept = legacy_intersect(legacy_intersect(at, legacy_writable(targets)),
                                             legacy_level_rect(image, 0));
    return (LegacyRect){kept.x - at.x, kept.y - at.y, kept.width, kept.height};
}

/* Draws `piece` of the rectangle at `at`, which lies in the image from (0, 0) on. */
static void draw_piece(LegacyImage *image, LegacyRect piece, LegacyRect at)
{
    const float *zoom = legacy_gl->state.zoom;
    const float corners[] = {(float)at.x + (float)piece.x * zoom[0],
                             (float)at.y + (float)piece.y * zoom[1],
                             (float)at.x + (float)(piece.x + piece.width) * zoom[0],
                             (float)at.y + (float)(piece.y + piece.height) * zoom[1]};
    const float texels[] = {0, 0, (float)piece.width / (float)image->width,
                            (float)piece.height / (float)image->height};
    legacy_batch.pixels = image;
    legacy_add_stamp(SHAPE_PIXELS, corners, texels);
    legacy_flush();
}

/* Its whole numbers are the width, the height, the format and the type. */
static void draw_pixels(const LegacyCall *call)
{
    const PixelBlock block = {(GLenum)call->i[2], (GLenum)call->i[3], call->i[0], call->i[1], 0,
                              call->store};
    LegacyRect at = {0, 0, block.width, block.height};
    LegacyTargets targets;
    PixelSpan span;
    const bool has_colors = block.format != (GLenum)GL_STENCIL_INDEX;
    if (!place_rectangle(&at, &targets, has_colors) || call->size == 0U ||
        !legacy_span(&block, &span)) {
        return;
    }
    if (!has_colors) {
        if (legacy_gl->query != NULL) {
            legacy_lacks("way to count the pixels of a rectangle of stencil values");
        } else if (legacy_check(targets.has_stencil, GL_INVALID_OPERATION)) {
            legacy_draw_stencils(&targets, at, &span, call->data);
        } else {
            /* There is no buffer for them. */
        }
        return;
    }
    const bool is_upload = arrives_unchanged(&targets);
    bool has_floats = false;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        LegacyImage *image = targets.colors[i];
        has_floats = image != NULL ? legacy_is_float(image->format) : has_floats;
        if (image != NULL && is_upload) {
            legacy_upload(image, 0, at.x, at.y, &span, call->data,
                          arriving_part(&targets, image, at));
        }
    }
    LegacyImage *staging =
        is_upload ? NULL : legacy_staging(has_floats && block.type != GL_UNSIGNED_BYTE);
    for (int y = 0; staging != NULL && y < at.height; y += staging->height) {
        for (int x = 0; x < at.width; x += staging->width) {
            const LegacyRect piece =
                legacy_intersect((LegacyRect){x, y, staging->width, staging->height},
                                 (LegacyRect){0, 0, at.width, at.height});
            legacy_upload(staging, 0, -x, -y, &span, call->data, piece);
            draw_piece(staging, piece, at);
        }
    }
}

void legacy_give_rectangle(GLsizei width, GLsizei height, GLenum format, GLenum type,
                           const void *pixels)
{
    const LegacyCall call = {.run = draw_pixels, .i = {width, height, (GLint)format, (GLint)type}};
    legacy_give_pixels(
        call, (PixelBlock){.format = format, .type = type, .width = width, .height = height},
        pixels);
}

static void copy_to_targets(const LegacyImage *source, LegacyRect from,
                            const LegacyTargets *targets, LegacyRect at)
{
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        if (targets->colors[i] != NULL) {
            const LegacyRect part = arriving_part(targets, targets->colors[i], at);
            legacy_copy_region(
                source, (LegacyRect){from.x + part.x, from.y + part.y, part.width, part.height},
                targets->colors[i], 0, at.x + part.x, at.y + part.y);
        }
    }
}

/* A copy that is drawn may overlap its source, so all of it is read first. */
void legacy_copy_pixels(const LegacyCall *call)
{
    const LegacyRect from = {call->i[0], call->i[1], call->i[2], call->i[3]};
    LegacyRect at = from;
    LegacyTargets targets;
    if (call->i[4] != GL_COLOR) {
        legacy_lacks("way to copy depths or stencils");
        return;
    }
    const LegacyImage *source = place_rectangle(&at, &targets, true) ? legacy_read_source() : NULL;
    if (source == NULL || at.width == 0 || at.height == 0) {
        return;
    }
    LegacyImage held = {.format = LEGACY_NO_FORMAT};
    const int width = legacy_rounded_side(from.width);
    const int height = legacy_rounded_side(from.height);
    if (arrives_unchanged(&targets)) {
        copy_to_targets(source, from, &targets, at);
    } else if (width < from.width || height < from.height) {
        legacy_lacks("way to copy more pixels than a texture holds");
    } else if (legacy_define_image(&held, legacy_is_float(source->format) ? GL_RGBA32F : GL_RGBA8,
                                   width, height)) {
        legacy_copy_region(source, from, &held, 0, 0, 0);
        draw_piece(&held, (LegacyRect){0, 0, from.width, from.height}, at);
        legacy_release_image(&held);
    }
}

void legacy_blit(const LegacyCall *call)
{
    const GLint *i = call->i;
    const LegacyRect from = {i[0], i[1], i[2] - i[0], i[3] - i[1]};
    const LegacyRect to = {i[4], i[5], i[6] - i[4], i[7] - i[5]};
    LegacyTargets targets;
    if (from.width != to.width || from.height != to.height || from.width < 0 || from.height < 0 ||
        i[8] != GL_COLOR_BUFFER_BIT || legacy_transfers_change()) {
        legacy_lacks("blits but those of colours, unscaled and unflipped");
    } else if (legacy_change() && legacy_list_targets(&targets) &&
               legacy_open_colors(&targets, false)) {
        const LegacyImage *source = legacy_read_source();
        if (source != NULL) {
            copy_to_targets(source, from, &targets, to);
        }
    }
}
