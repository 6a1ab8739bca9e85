/* A draw in OpenGL 1.3: ARB programs or the fixed stages, and vertices one call at a time. */
#include "gl13/draw.h"

#include "core/desktop/fixed.h"
#include "core/desktop/geometry.h"
#include "core/level/gl_enums.h"

#include <GL/glew.h>

/* Each set_ function is called with `on` before the draw, and without it to undo that. */

static void set_switch(GLenum capability, bool on)
{
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blending(const Draw *draw, bool on)
{
    if (draw->blend.source == BLEND_OFF)
        return;
    const GlEnum *factors = gl_blend_factors, *equations = gl_blend_equations;
    const Blend blend = draw->blend;
    const float *color = draw->blend_color;
    set_switch(GL_BLEND, on);
    glBlendFunc(factors[blend.source].value, factors[blend.destination].value);
    if (draw->blend_equation[0] != EQUATION_ADD)
        glBlendEquationEXT(equations[on ? draw->blend_equation[0] : EQUATION_ADD].value);
    if (blend.source >= BLEND_CONSTANT_COLOR || blend.destination >= BLEND_CONSTANT_COLOR)
        glBlendColorEXT(color[0], color[1], color[2], color[3]);
}

static void set_stencil(const Draw *draw, bool on)
{
    if (draw->stencil_test[0] == TEST_OFF)
        return;
    set_switch(GL_STENCIL_TEST, on);
    const StencilOp *ops = draw->stencil_ops[0];
    glStencilFunc(gl_tests[draw->stencil_test[0]].value, (GLint)draw->stencil_reference[0],
                  draw->stencil_read_mask[0]);
    glStencilOp(gl_stencil_ops[ops[0]].value, gl_stencil_ops[ops[1]].value,
                gl_stencil_ops[ops[2]].value);
    glStencilMask(on ? draw->stencil_write_mask[0] : ~0U);
}

static void set_output(const Draw *draw, bool on)
{
    const bool *mask = draw->color_mask;
    glColorMask(mask[0] || !on, mask[1] || !on, mask[2] || !on, mask[3] || !on);
    if (draw->has_scissor) {
        set_switch(GL_SCISSOR_TEST, on);
        glScissor(draw->scissor.x, draw->scissor.y, draw->scissor.width, draw->scissor.height);
    }
    set_blending(draw, on);
    set_stencil(draw, on);
    if (draw->depth_test != TEST_OFF) {
        set_switch(GL_DEPTH_TEST, on);
        glDepthFunc(gl_tests[draw->depth_test].value);
        glDepthMask(draw->depth_write || !on);
    }
    if (draw->front_face != WINDING_CCW)
        glFrontFace(on ? GL_CW : GL_CCW);
    if (draw->cull != CULL_NONE) {
        set_switch(GL_CULL_FACE, on);
        glCullFace(gl_culls[draw->cull].value);
    }
    if (draw->polygon_offset[0] != 0 || draw->polygon_offset[1] != 0) {
        set_switch(GL_POLYGON_OFFSET_FILL, on);
        glPolygonOffset(draw->polygon_offset[0], draw->polygon_offset[1]);
    }
    if (draw->line_width != 1)
        glLineWidth(on ? draw->line_width : 1);
}

static void set_assembly(const DeviceDraw *resolved, bool on)
{
    static const float zeros[4];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (resolved->program.assembly[stage]) {
            set_switch(assembly_target(stage), on);
            glBindProgramARB(assembly_target(stage), resolved->program.assembly[stage]);
        }
    }
    for (size_t i = 0; i < resolved->draw->parameters.count; i++) {
        const Parameter *parameter = &resolved->draw->parameters.items[i];
        const GLenum target = assembly_target(parameter->stage);
        const float *value = on ? parameter->value : zeros;
        if (!resolved->program.assembly[parameter->stage])
            continue;
        if (parameter->bank == PARAMETER_LOCAL)
            glProgramLocalParameter4fvARB(target, parameter->index, value);
        else
            glProgramEnvParameter4fvARB(target, parameter->index, value);
    }
    if (resolved->sizes_points)
        set_switch(GL_VERTEX_PROGRAM_POINT_SIZE_ARB, on);
}

static void set_textures(const DeviceDraw *resolved, bool on)
{
    for (size_t i = 0; i < resolved->bindings.count; i++) {
        const DeviceBinding *bound = &resolved->bindings.items[i];
        const GLenum target = gl_targets[bound->texture->texture->target].value;
        glActiveTexture(GL_TEXTURE0 + bound->binding->unit);
        glBindTexture(target, on ? bound->texture->name : 0);
        set_texture_environment(resolved->draw, bound->binding, on);
    }
    glActiveTexture(GL_TEXTURE0);
}

static void send_values(const DeviceValues *values, const Maps *maps)
{
    for (size_t i = 0; i < values->count; i++) {
        const Attribute attribute = values->items[i].value->attribute;
        const float *value = values->items[i].value->value;
        switch (attribute.kind) {
        case ATTRIBUTE_POSITION:
            send_position(maps, value);
            break;
        case ATTRIBUTE_NORMAL:
            glNormal3fv(value);
            break;
        case ATTRIBUTE_COLOR:
            glColor4fv(value);
            break;
        case ATTRIBUTE_SECONDARY_COLOR:
            glSecondaryColor3fvEXT(value);
            break;
        case ATTRIBUTE_FOG_COORD:
            glFogCoordfvEXT(value);
            break;
        case ATTRIBUTE_EDGE_FLAG:
            glEdgeFlag(value[0] != 0);
            break;
        case ATTRIBUTE_TEXCOORD:
            glMultiTexCoord4fv(GL_TEXTURE0 + attribute.index, value);
            break;
        case ATTRIBUTE_GENERIC:
        case ATTRIBUTE_NAMED:
            glVertexAttrib4fvARB((GLuint)values->items[i].location, value);
        }
    }
}

static void draw_blocks(const DeviceDraw *resolved)
{
    const Maps *maps = resolved->draw->geometry->maps;
    set_maps(maps, true);
    for (size_t i = 0; i < resolved->blocks.count; i++) {
        glBegin(gl_primitives[resolved->blocks.items[i].primitive].value);
        send_values(&resolved->blocks.items[i].calls, maps);
        glEnd();
    }
    set_maps(maps, false);
}

static void set_state(const DeviceDraw *resolved, bool on)
{
    set_output(resolved->draw, on);
    set_fixed_state(resolved->draw, on);
    set_assembly(resolved, on);
    set_textures(resolved, on);
}

void gl13_draw(const DeviceDraw *resolved)
{
    const Rect viewport = resolved->draw->viewport;
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    set_state(resolved, true);
    send_values(&resolved->constants, NULL);
    if (geometry_has_stamps(resolved->draw->geometry))
        draw_stamps(resolved);
    else
        draw_blocks(resolved);
    send_values(&resolved->touched, NULL);
    set_state(resolved, false);
}
