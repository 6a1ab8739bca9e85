#include "core/desktop/raster.h"

#include "core/pipeline/raster.h"

#include <GL/glew.h>

void set_wanted(GLenum capability, bool wanted, bool on)
{
    if (wanted)
        (on ? glEnable : glDisable)(capability);
}

static void set_points(const FixedFunction *fixed, bool on)
{
    set_wanted(GL_POINT_SMOOTH, fixed->point_smooth, on);
    set_wanted(GL_POINT_SPRITE_ARB, fixed->point_sprite, on);
}

static void set_lines(const FixedFunction *fixed, bool on)
{
    set_wanted(GL_LINE_SMOOTH, fixed->line_smooth, on);
    if (fixed->line_stipple_factor > 0) {
        set_wanted(GL_LINE_STIPPLE, true, on);
        glLineStipple((GLint)fixed->line_stipple_factor, (GLushort)fixed->line_stipple_pattern);
    }
}

static void set_offset(GLenum capability, const float offset[2], bool on)
{
    if (offset[0] != 0 || offset[1] != 0) {
        set_wanted(capability, true, on);
        glPolygonOffset(offset[0], offset[1]);
    }
}

static void set_polygons(const Draw *draw, bool on)
{
    const FixedFunction *fixed = &draw->fixed;
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (fixed->polygon_mode[face] != RASTER_FILL)
            glPolygonMode(gl_faces[face].value,
                          on ? gl_raster_modes[fixed->polygon_mode[face]].value : GL_FILL);
    }
    set_offset(GL_POLYGON_OFFSET_LINE, fixed->line_offset, on);
    set_offset(GL_POLYGON_OFFSET_POINT, fixed->point_offset, on);
    set_wanted(GL_POLYGON_SMOOTH, fixed->polygon_smooth, on);
    set_wanted(GL_POLYGON_STIPPLE, fixed->polygon_stipple, on);
    if (fixed->polygon_stipple && on) {
        const PolygonStipple pattern = state_polygon_stipple(&draw->state);
        glPolygonStipple(pattern.bytes);
    }
}

/* If smoothing and the shade model change at once, llvmpipe 22.3 keeps the old shade model for
 * later draws. So a draw of nothing comes between the two changes. */
static void settle_smoothing(void)
{
    glPushAttrib(GL_POLYGON_BIT);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glRecti(0, 0, 1, 1);
    glPopAttrib();
}

void set_raster_state(const Draw *draw, bool on)
{
    set_points(&draw->fixed, on);
    set_lines(&draw->fixed, on);
    set_polygons(draw, on);
    if (!on && (draw->fixed.line_smooth || draw->fixed.point_smooth))
        settle_smoothing();
    if (draw->fixed.logic_op != LOGIC_OFF) {
        set_wanted(GL_COLOR_LOGIC_OP, true, on);
        glLogicOp(gl_logic_ops[draw->fixed.logic_op].value);
    }
}
