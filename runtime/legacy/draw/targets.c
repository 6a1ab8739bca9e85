/* The images that are drawn to and read, and glClear. */
#include "runtime/legacy/calls.h"
#include <string.h>

static LegacyPlane window_plane = {.kind = PLANE_WINDOW};

/* Its front and back buffers are one image. */
LegacyImage *legacy_window_image(void)
{
    static LegacyImage image;
    const BridgeWindow *window = &legacy_gl->window;
    image.format = window->alpha_bits > 0 ? LEGACY_RGBA8 : LEGACY_RGB8;
    image.channels = window->alpha_bits > 0 ? 15U : 7U;
    image.width = window->width;
    image.height = window->height;
    image.planes[0] = &window_plane;
    return &image;
}

static LegacyImage *attached_image(const LegacyFramebuffer *framebuffer, size_t point)
{
    LegacyTexture *texture = point < ATTACHED_COUNT ? framebuffer->attached[point] : NULL;
    return texture != NULL ? &texture->image : NULL;
}

static LegacyImage *color_image(const LegacyFramebuffer *framebuffer, GLenum buffer)
{
    const GLenum index = buffer - GL_COLOR_ATTACHMENT0;
    return framebuffer->id.name == 0U ? (buffer != GL_NONE ? legacy_window_image() : NULL)
           : index < LEGACY_TARGETS   ? attached_image(framebuffer, index)
                                      : NULL;
}

GLenum legacy_framebuffer_status(const LegacyFramebuffer *framebuffer)
{
    const LegacyImage *depth = attached_image(framebuffer, ATTACHED_DEPTH);
    const LegacyImage *stencil = attached_image(framebuffer, ATTACHED_STENCIL);
    const LegacyImage *sized = depth != NULL ? depth : stencil;
    GLenum status = framebuffer->id.name == 0U ? GL_FRAMEBUFFER_COMPLETE
                                               : GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
    for (size_t point = 0; point < ATTACHED_COUNT; point++) {
        const LegacyImage *image = attached_image(framebuffer, point);
        if (image == NULL) {
            continue;
        }
        if (image->planes[0] == NULL && image->planes[3] == NULL) {
            return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
        }
        if ((image->format == LEGACY_DEPTH) != (point >= ATTACHED_DEPTH)) {
            return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
        }
        if ((sized != NULL && (image->width != sized->width || image->height != sized->height)) ||
            (point == ATTACHED_STENCIL && sized->planes[0]->kind != PLANE_STENCIL)) {
            return GL_FRAMEBUFFER_UNSUPPORTED;
        }
        status = GL_FRAMEBUFFER_COMPLETE;
    }
    return status;
}

static bool is_complete(const LegacyFramebuffer *framebuffer)
{
    const GLenum status = legacy_framebuffer_status(framebuffer);
    if (status == GL_FRAMEBUFFER_UNSUPPORTED) {
        legacy_fault(GL_INVALID_FRAMEBUFFER_OPERATION,
                     "the bridge has no framebuffer whose depths ",
                     "differ in size from its colours, or get a stencil that no capture used");
    }
    return legacy_check(status == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_FRAMEBUFFER_OPERATION);
}

bool legacy_find_targets(LegacyTargets *targets)
{
    const LegacyFramebuffer *framebuffer = legacy_gl->draw_framebuffer;
    const LegacyRect everywhere = {0, 0, PIXELS_MAX_SIDE, PIXELS_MAX_SIDE};
    *targets = (LegacyTargets){.is_window = framebuffer->id.name == 0U, .area = everywhere};
    if (targets->is_window) {
        targets->colors[0] = color_image(framebuffer, framebuffer->draw_buffers[0]);
        targets->depth = legacy_window_image();
        targets->has_depth = legacy_gl->window.depth_bits > 0;
        targets->has_stencil = legacy_gl->window.stencil_bits > 0;
        return true;
    }
    targets->has_depth = framebuffer->attached[ATTACHED_DEPTH] != NULL;
    targets->has_stencil = framebuffer->attached[ATTACHED_STENCIL] != NULL;
    targets->depth =
        attached_image(framebuffer, targets->has_depth ? ATTACHED_DEPTH : ATTACHED_STENCIL);
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        targets->colors[i] = color_image(framebuffer, framebuffer->draw_buffers[i]);
    }
    for (size_t point = 0; point < ATTACHED_COUNT; point++) {
        const LegacyImage *image = attached_image(framebuffer, point);
        if (image != NULL) {
            targets->area = legacy_intersect(targets->area, legacy_level_rect(image, 0));
        }
    }
    return is_complete(framebuffer);
}

LegacyImage *legacy_read_source(void)
{
    const LegacyFramebuffer *framebuffer = legacy_gl->read_framebuffer;
    LegacyImage *image = color_image(framebuffer, framebuffer->read_buffer);
    return is_complete(framebuffer) && legacy_check(image != NULL, GL_INVALID_OPERATION) ? image
                                                                                         : NULL;
}

LegacyRect legacy_writable(const LegacyTargets *targets)
{
    const LegacyOutput *output = &legacy_gl->state.output;
    const LegacyRect box = {(int)output->scissor[0], (int)output->scissor[1],
                            (int)output->scissor[2], (int)output->scissor[3]};
    return output->scissor_test != 0.0F ? legacy_intersect(box, targets->area) : targets->area;
}

bool legacy_plane_mask(const LegacyImage *image, unsigned plane, const float mask[4],
                       float bytes[4])
{
    bool any = false;
    for (unsigned i = 0; i < 4U; i++) {
        const unsigned channel = legacy_is_float(image->format) ? plane : i;
        /* A window with no alpha keeps none, and is drawn faster with no mask. */
        const bool is_spare = channel == 3U && image->planes[0] == &window_plane &&
                              image->format == LEGACY_RGB8 && legacy_gl->window.framebuffer == 0U;
        const bool is_set = mask[channel] != 0.0F && (image->channels >> channel & 1U) != 0U;
        bytes[i] = is_set || (is_spare && any) ? 1.0F : 0.0F;
        any = any || is_set;
    }
    return any && image->planes[plane] != NULL;
}

static void clear_image(LegacyImage *image, LegacyRect region)
{
    const LegacyState *state = &legacy_gl->state;
    for (unsigned plane = 0; plane < LEGACY_PLANES; plane++) {
        float mask[4];
        float color[4];
        unsigned char bytes[4];
        (void)memcpy(bytes, &state->clear_color[plane], sizeof bytes);
        for (size_t i = 0; i < 4U; i++) {
            color[i] =
                legacy_is_float(image->format) ? (float)bytes[i] / 255.0F : state->clear_color[i];
        }
        if (legacy_plane_mask(image, plane, state->output.color_mask, mask)) {
            legacy_gpu_clear(image->planes[plane], false, region, color, mask);
        }
    }
    image->has_stale_stack = true;
}

void legacy_clear(const LegacyCall *call)
{
    const GLbitfield all =
        GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;
    const GLbitfield buffers = (GLbitfield)call->i[0];
    const LegacyState *state = &legacy_gl->state;
    LegacyTargets targets;
    if (!legacy_check((buffers & ~all) == 0U, GL_INVALID_VALUE) || !legacy_change() ||
        !legacy_find_targets(&targets)) {
        return;
    }
    const LegacyRect region = legacy_writable(&targets);
    for (size_t i = 0; (buffers & GL_COLOR_BUFFER_BIT) != 0U && i < LEGACY_TARGETS; i++) {
        if (targets.colors[i] != NULL) {
            clear_image(targets.colors[i], region);
        }
    }
    const bool depths = targets.has_depth && (buffers & GL_DEPTH_BUFFER_BIT) != 0U;
    const bool stencils = targets.has_stencil && (buffers & GL_STENCIL_BUFFER_BIT) != 0U;
    const float values[4] = {state->clear_depth, state->clear_stencil};
    const float mask[4] = {depths ? state->output.depth_mask : 0.0F,
                           stencils ? state->output.stencil[0][STENCIL_WRITE_MASK] : 0.0F};
    for (size_t twin = 0; mask[0] + mask[1] > 0.0F && twin < LEGACY_PLANES; twin++) {
        if (targets.depth->planes[twin] != NULL) {
            legacy_gpu_clear(targets.depth->planes[twin], true, region, values, mask);
        }
    }
    if ((buffers & GL_ACCUM_BUFFER_BIT) != 0U && legacy_tables.clear_accumulation != NULL) {
        legacy_tables.clear_accumulation();
    }
    (void)legacy_gpu_works(false);
}
