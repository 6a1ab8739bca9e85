/* The images that are drawn to and read, and glClear. */
#include "runtime/legacy/calls.h"
#include <string.h>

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

/* Whether a driver would take what is attached. */
static GLenum status_of(const LegacyFramebuffer *framebuffer)
{
    const LegacyImage *depth = attached_image(framebuffer, ATTACHED_DEPTH);
    const LegacyImage *stencil = attached_image(framebuffer, ATTACHED_STENCIL);
    bool has_image = framebuffer->id.name == 0U;
    bool are_fit = true;
    for (size_t point = 0; point < (size_t)ATTACHED_COUNT; point++) {
        const LegacyImage *image = attached_image(framebuffer, point);
        if (image != NULL) {
            const bool is_deep = image->format == LEGACY_DEPTH;
            const bool is_for_depths = point >= (size_t)ATTACHED_DEPTH;
            has_image = true;
            are_fit = are_fit && image->width > 0 && image->height > 0 && is_deep == is_for_depths;
        }
    }
    return !are_fit     ? GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT
           : !has_image ? GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT
           : depth != NULL && stencil != NULL && depth != stencil ? GL_FRAMEBUFFER_UNSUPPORTED
                                                                  : GL_FRAMEBUFFER_COMPLETE;
}

/* What a driver may take and the bridge cannot, or NULL. */
static const char *defect_of(const LegacyFramebuffer *framebuffer, bool is_complete)
{
    const LegacyImage *stencil = attached_image(framebuffer, ATTACHED_STENCIL);
    const LegacyImage *depth =
        stencil != NULL ? stencil : attached_image(framebuffer, ATTACHED_DEPTH);
    const char *defect = NULL;
    for (size_t point = 0; point < (size_t)ATTACHED_COUNT && defect == NULL; point++) {
        const LegacyTexture *texture = framebuffer->attached[point];
        defect = texture != NULL ? texture->defect : framebuffer->defects[point];
        if (defect == NULL && texture != NULL && legacy_has_fewer_bits(&texture->image)) {
            defect = "way to draw to formats other than 8-bit and 32-bit float";
        }
        if (is_complete && defect == NULL && texture != NULL && depth != NULL &&
            (texture->image.width != depth->width || texture->image.height != depth->height)) {
            defect = "framebuffer whose depths differ in size from its colours";
        }
    }
    const bool lacks_stencil = is_complete && defect == NULL && stencil != NULL &&
                               stencil->planes[0]->kind != PLANE_STENCIL;
    return lacks_stencil ? "stencil in this framebuffer, since no capture used one" : defect;
}

GLenum legacy_framebuffer_status(const LegacyFramebuffer *framebuffer)
{
    const GLenum status = status_of(framebuffer);
    const char *defect = defect_of(framebuffer, status == GL_FRAMEBUFFER_COMPLETE);
    if (defect != NULL) {
        legacy_fault(GL_INVALID_FRAMEBUFFER_OPERATION, "the bridge has no ", defect);
    }
    return defect != NULL ? GL_FRAMEBUFFER_UNSUPPORTED : status;
}

static bool can_use(const LegacyFramebuffer *framebuffer)
{
    return framebuffer->id.name == 0U ||
           legacy_check(legacy_framebuffer_status(framebuffer) == GL_FRAMEBUFFER_COMPLETE,
                        GL_INVALID_FRAMEBUFFER_OPERATION);
}

bool legacy_list_targets(LegacyTargets *targets)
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
    return can_use(framebuffer);
}

bool legacy_open_colors(const LegacyTargets *targets, bool replaces_all)
{
    return !targets->is_window ||
           legacy_draw_to_window(legacy_gl->window_buffers.draw_buffers[0], replaces_all);
}

static size_t masked_colors(void)
{
    size_t count = 0;
    for (size_t c = 0; c < 4U; c++) {
        count += legacy_gl->state.output.color_mask[c] == 0.0F ? 1U : 0U;
    }
    return count;
}

bool legacy_find_targets(LegacyTargets *targets)
{
    return legacy_list_targets(targets) && legacy_gl->selection.take_batch == NULL &&
           (masked_colors() == 4U || legacy_open_colors(targets, false));
}

LegacyImage *legacy_read_source(void)
{
    const LegacyFramebuffer *framebuffer = legacy_gl->read_framebuffer;
    LegacyImage *image = color_image(framebuffer, framebuffer->read_buffer);
    if (!can_use(framebuffer) || !legacy_check(image != NULL, GL_INVALID_OPERATION)) {
        return NULL;
    }
    return framebuffer->id.name == 0U ? legacy_window_side(framebuffer->read_buffer) : image;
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
        const bool is_spare = channel == 3U && image == legacy_window_image() &&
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
        legacy_copy_bytes(bytes, &state->clear_color[plane], sizeof bytes);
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
        !legacy_list_targets(&targets) || legacy_gl->selection.take_batch != NULL) {
        return;
    }
    const LegacyRect region = legacy_writable(&targets);
    const LegacyRect window = legacy_level_rect(legacy_window_image(), 0);
    const bool replaces_all = masked_colors() == 0U &&
                              legacy_area(legacy_intersect(region, window)) == legacy_area(window);
    const bool colors = (buffers & GL_COLOR_BUFFER_BIT) != 0U && masked_colors() < 4U &&
                        legacy_open_colors(&targets, replaces_all);
    for (size_t i = 0; colors && i < LEGACY_TARGETS; i++) {
        if (targets.colors[i] != NULL) {
            clear_image(targets.colors[i], region);
        }
    }
    const bool depths = targets.has_depth && (buffers & GL_DEPTH_BUFFER_BIT) != 0U;
    const bool stencils = targets.has_stencil && (buffers & GL_STENCIL_BUFFER_BIT) != 0U;
    const float values[4] = {state->clear_depth, state->clear_stencil, 0.0F, 0.0F};
    const float mask[4] = {depths ? state->output.depth_mask : 0.0F,
                           stencils ? state->output.stencil[0][STENCIL_WRITE_MASK] : 0.0F, 0.0F,
                           0.0F};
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
