/* The two calls that draw. */
#include "glsc2/layer/layer.h"

#include <stdint.h>

_Atomic bool sc_has_seen_unfit_texture;

typedef struct ScDraw {
    GLenum mode;
    GLsizei count;
    bool is_indexed;
    GLint first;
    const void *indices;
} ScDraw;

static void send(const ScDraw *draw)
{
    if (draw->is_indexed)
        sc_es()->DrawElements(draw->mode, draw->count, GL_UNSIGNED_SHORT, draw->indices);
    else
        sc_es()->DrawArrays(draw->mode, draw->first, draw->count);
}

/* An ES 3 driver samples textures that SC holds to be incomplete. So during the draw, each of those
 * on this unit and below gives way to the default texture, which gives (0, 0, 0, 1). */
static void send_without_unfit_textures(const ScDraw *draw, GLuint unit)
{
    const EsDriver *es = sc_es();
    es->ActiveTexture(GL_TEXTURE0 + unit);
    const ScObject *texture = sc_bound(KIND_TEXTURE);
    const bool is_unfit = texture && texture->unfit;
    if (is_unfit)
        es->BindTexture(GL_TEXTURE_2D, 0);
    if (unit > 0)
        send_without_unfit_textures(draw, unit - 1);
    else
        send(draw);
    if (is_unfit) {
        es->ActiveTexture(GL_TEXTURE0 + unit);
        es->BindTexture(GL_TEXTURE_2D, texture->name);
    }
}

static void run(const char *call, ScDraw draw)
{
    if (!sc_framebuffer_is_ready(call, true))
        return;
    /* With no program nothing is drawn (section 2.11.1), but the driver still checks the rest. */
    if (sc_integer(GL_CURRENT_PROGRAM) == 0)
        draw.count = 0;
    else if (sc_is_explaining())
        sc_warn_of_samplers(call);
    const ScContext *context = sc_has_seen_unfit_texture ? sc_context() : NULL;
    if (context && context->has_unfit_texture) {
        const GLenum active = (GLenum)sc_integer(GL_ACTIVE_TEXTURE);
        send_without_unfit_textures(&draw, context->highest_unit);
        sc_es()->ActiveTexture(active);
    } else {
        send(&draw);
    }
    sc_after_driver(call, SECTION_VERTEX_ARRAYS);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    if (HOLDS(RULE_DRAW_MODE, mode <= GL_TRIANGLE_FAN) &&
        HOLDS(RULE_DRAW_COUNT, first >= 0 && count >= 0))
        run(__func__, (ScDraw){mode, count, .first = first});
}

static bool indices_fit(uintptr_t offset, GLsizei count)
{
    const uintptr_t size = (uintptr_t)sc_buffer_size(GL_ELEMENT_ARRAY_BUFFER);
    return count == 0 || (offset <= size && (uintptr_t)count <= (size - offset) / sizeof(GLushort));
}

void glDrawRangeElements(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                         const void *indices)
{
    const bool in_buffer = sc_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0;
    if (!HOLDS(RULE_DRAW_MODE, mode <= GL_TRIANGLE_FAN) ||
        !HOLDS(RULE_INDEX_TYPE, type == GL_UNSIGNED_SHORT) || !HOLDS(RULE_DRAW_COUNT, count >= 0) ||
        !HOLDS(RULE_INDEX_BOUNDS, !in_buffer || indices_fit((uintptr_t)indices, count)))
        return;
    if (end < start)
        sc_warn(__func__, RULE_INDEX_RANGE, NULL);
    if (in_buffer && (uintptr_t)indices % sizeof(GLushort) != 0)
        sc_warn(__func__, RULE_BUFFER_OFFSET, NULL);
    run(__func__, (ScDraw){mode, count, .is_indexed = true, .indices = indices});
}
