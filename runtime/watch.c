#include "watch.h"

GLRT_API void glrt_make_watch(Glrt *rt, GlrtWatch *watch)
{
    GlrtTargets targets = {.depth = NULL};
    watch->witness = glrt_plane("the witness of loops", watch->width, watch->height);
    targets.colors[0] = &watch->witness;
    glrt_make_textures(rt, &watch->witness, 1U);
    glrt_check_targets(rt, &targets, 1U);
    for (size_t i = 0U; i < watch->count; i++) {
        glrt_load_programs(rt, &watch->checkers[i], (watch->checkers[i].label != NULL) ? 1U : 0U);
    }
}

/* 255 for a loop that met its limit, less for one that the driver ended, and 0 for none. */
static uint8_t rt_find_mark(Glrt *rt, GlrtTexture *witness, uint8_t *row, const GlrtTexture *target)
{
    static const GlrtLayout bytes = {.array_type = GLRT_UINT8,
                                     .slot_type = GLRT_UINT8,
                                     .slots = 4,
                                     .x_stride = 4,
                                     .lane = {0, 1, 2, 3},
                                     .slot_unit = 1.0,
                                     .array_unit = 1.0};
    uint8_t mark = 0U;
    for (GLint y = 0; (y < target->height) && (mark == 0U) && glrt_is_ok(rt); y++) {
        const GlrtTransfer read = {
            .texture = witness, .region = {0, y, target->width, 1}, .layout = &bytes, .to = row};
        glrt_read(rt, &read, 1U);
        for (GLint x = 0; x < target->width; x++) {
            mark |= row[4 * x];
        }
    }
    return mark;
}

/* There is no depth test, so a hidden fragment counts too. */
GLRT_API void glrt_check_loops(Glrt *rt, const GlrtPass *pass, const GlrtProgram *checker,
                               GlrtTexture *witness, uint8_t *row)
{
    const GlrtTargets *own = pass->targets;
    GlrtTexture *const to_zero[1] = {[0] = witness};
    GlrtSettings settings;
    GlrtTargets targets = {.depth = NULL};
    GlrtPass check = *pass;
    settings = (pass->settings != NULL) ? *pass->settings : *glrt_plain_settings();
    settings.mask[0] = true;
    settings.has_blend = false;
    settings.has_depth_test = false;
    settings.has_stencil_test = false;
    targets.colors[0] = witness;
    check.program = checker;
    check.targets = &targets;
    check.settings = &settings;
    glrt_zero(rt, to_zero, 1U);
    glrt_draw(rt, &check, 1U);
    const uint8_t mark =
        rt_find_mark(rt, witness, row, (own->colors[0] != NULL) ? own->colors[0] : own->depth);
    if (mark != 0U) {
        glrt_fail(rt, GLRT_LOOP_LIMIT, pass->label,
                  (mark == 255U)
                      ? "a loop needs more trips than its limit"
                      : "the driver ends its loops early, as llvmpipe does after 65535 trips");
    }
}

GLRT_API void glrt_draw_watched(Glrt *rt, GlrtWatch *watch, const GlrtPass *passes, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        for (size_t j = 0U; j < watch->count; j++) {
            if ((passes[i].program == &watch->programs[j]) && (watch->checkers[j].label != NULL)) {
                glrt_check_loops(rt, &passes[i], &watch->checkers[j], &watch->witness, watch->row);
            }
        }
        glrt_draw(rt, &passes[i], 1U);
    }
}
