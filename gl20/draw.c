/* A draw in OpenGL 2.0: any mix of GLSL, ARB programs and the fixed stages, with vertices from
 * buffers or one call at a time. */
#include "gl20/draw.h"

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
    glBlendFuncSeparate(factors[blend.source].value, factors[blend.destination].value,
                        factors[blend.alpha_source].value, factors[blend.alpha_destination].value);
    glBlendEquationSeparate(equations[draw->blend_equation[0]].value,
                            equations[draw->blend_equation[1]].value);
    glBlendColor(color[0], color[1], color[2], color[3]);
}

static void set_stencil(const Draw *draw, bool on)
{
    if (draw->stencil_test[0] == TEST_OFF)
        return;
    set_switch(GL_STENCIL_TEST, on);
    for (size_t i = 0; i < COUNT_OF(gl_faces); i++) {
        const GLenum face = gl_faces[i].value;
        const StencilOp *ops = draw->stencil_ops[i];
        glStencilFuncSeparate(face, gl_tests[draw->stencil_test[i]].value,
                              (GLint)draw->stencil_reference[i], draw->stencil_read_mask[i]);
        glStencilOpSeparate(face, gl_stencil_ops[ops[0]].value, gl_stencil_ops[ops[1]].value,
                            gl_stencil_ops[ops[2]].value);
        glStencilMaskSeparate(face, on ? draw->stencil_write_mask[i] : ~0U);
    }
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
        set_switch(GL_VERTEX_PROGRAM_POINT_SIZE, on);
}

static void send_uniform(const DeviceUniform *resolved, const void *values)
{
    const Uniform *uniform = resolved->uniform;
    const GLsizei count = (GLsizei)uniform->count;
    __typeof__(glUniform1fv)
        const floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    __typeof__(glUniform1iv)
        const ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    /* By columns, then rows. Those that are not square come with GLSL 1.20, in GL 2.1. */
    __typeof__(glUniformMatrix2fv)
        const matrices[3][3] = {{glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
                                {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
                                {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    const unsigned rows = GLEW_VERSION_2_1 ? uniform->rows : uniform->columns;
    if (uniform->type == UNIFORM_FLOAT)
        floats[uniform->rows - 1](resolved->location, count, values);
    else if (uniform->type == UNIFORM_INT)
        ints[uniform->rows - 1](resolved->location, count, values);
    else
        matrices[uniform->columns - 2][rows - 2](resolved->location, count, GL_FALSE, values);
}

static void set_uniforms(const DeviceDraw *resolved, bool on)
{
    for (size_t i = 0; i < resolved->uniforms.count; i++) {
        const DeviceUniform *uniform = &resolved->uniforms.items[i];
        send_uniform(uniform, on ? uniform->values : uniform->initial);
    }
}

static void set_textures(const DeviceDraw *resolved, bool on)
{
    for (size_t i = 0; i < resolved->bindings.count; i++) {
        const DeviceBinding *bound = &resolved->bindings.items[i];
        const GLenum target = gl_targets[bound->texture->texture->target].value;
        glActiveTexture(GL_TEXTURE0 + bound->binding->unit);
        glBindTexture(target, on ? bound->texture->name : 0);
        if (bound->location >= 0)
            glUniform1i(bound->location, on ? (GLint)bound->binding->unit : 0);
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
            glSecondaryColor3fv(value);
            break;
        case ATTRIBUTE_FOG_COORD:
            glFogCoordfv(value);
            break;
        case ATTRIBUTE_EDGE_FLAG:
            glEdgeFlag(value[0] != 0);
            break;
        case ATTRIBUTE_TEXCOORD:
            glMultiTexCoord4fv(GL_TEXTURE0 + attribute.index, value);
            break;
        case ATTRIBUTE_GENERIC:
        case ATTRIBUTE_NAMED:
            glVertexAttrib4fv((GLuint)values->items[i].location, value);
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

/* Points a built-in attribute at the bound buffer, and returns its switch. */
static GLenum point_builtin(const VertexArray *array, const void *offset)
{
    const GLint size = (GLint)array->size;
    switch (array->attribute.kind) {
    case ATTRIBUTE_POSITION:
        glVertexPointer(size, GL_FLOAT, 0, offset);
        return GL_VERTEX_ARRAY;
    case ATTRIBUTE_NORMAL:
        glNormalPointer(GL_FLOAT, size * (GLsizei)sizeof(float), offset);
        return GL_NORMAL_ARRAY;
    case ATTRIBUTE_COLOR:
        glColorPointer(size, GL_FLOAT, 0, offset);
        return GL_COLOR_ARRAY;
    case ATTRIBUTE_SECONDARY_COLOR:
        glSecondaryColorPointer(3, GL_FLOAT, size * (GLsizei)sizeof(float), offset);
        return GL_SECONDARY_COLOR_ARRAY;
    case ATTRIBUTE_FOG_COORD:
        glFogCoordPointer(GL_FLOAT, size * (GLsizei)sizeof(float), offset);
        return GL_FOG_COORD_ARRAY;
    case ATTRIBUTE_TEXCOORD:
        glClientActiveTexture(GL_TEXTURE0 + array->attribute.index);
        glTexCoordPointer(size, GL_FLOAT, 0, offset);
        return GL_TEXTURE_COORD_ARRAY;
    case ATTRIBUTE_EDGE_FLAG: /* the buffer holds floats, and GL wants bytes */
    case ATTRIBUTE_GENERIC:   /* these two are not built in */
    case ATTRIBUTE_NAMED:
        break;
    }
    return GL_NONE;
}

static void set_arrays(const DeviceDraw *resolved, bool on)
{
    for (size_t i = 0; i < resolved->arrays.count; i++) {
        const DeviceArray *array = &resolved->arrays.items[i];
        const GLuint location = (GLuint)array->location;
        const void *offset = (const void *)array->offset;
        if (array->edge_flags) {
            glBindBuffer(GL_ARRAY_BUFFER, 0);
            glEdgeFlagPointer(0, array->edge_flags);
            (on ? glEnableClientState : glDisableClientState)(GL_EDGE_FLAG_ARRAY);
            glBindBuffer(GL_ARRAY_BUFFER, resolved->geometry.vertices);
        } else if (array->location < 0) {
            (on ? glEnableClientState : glDisableClientState)(point_builtin(array->array, offset));
        } else if (on) {
            glVertexAttribPointer(location, (GLint)array->array->size, GL_FLOAT, GL_FALSE, 0,
                                  offset);
            glEnableVertexAttribArray(location);
        } else {
            glDisableVertexAttribArray(location);
        }
    }
}

static void draw_ranges(const DeviceDraw *resolved)
{
    const Geometry *geometry = resolved->draw->geometry;
    glBindBuffer(GL_ARRAY_BUFFER, resolved->geometry.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, resolved->geometry.indices);
    set_arrays(resolved, true);
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        const GLenum mode = gl_primitives[range.primitive].value;
        if (resolved->geometry.indices)
            glDrawElements(mode, (GLsizei)range.count, GL_UNSIGNED_INT,
                           (const void *)(range.first * sizeof(GLuint)));
        else
            glDrawArrays(mode, (GLint)range.first, (GLsizei)range.count);
    }
    set_arrays(resolved, false);
}

static void set_state(const DeviceDraw *resolved, bool on)
{
    set_output(resolved->draw, on);
    set_fixed_state(resolved->draw, on);
    if (resolved->draw->fixed.sprite_origin == ORIGIN_LOWER_LEFT)
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, on ? GL_LOWER_LEFT : GL_UPPER_LEFT);
    set_assembly(resolved, on);
    set_uniforms(resolved, on);
    set_textures(resolved, on);
}

void gl20_draw(const DeviceDraw *resolved)
{
    const Rect viewport = resolved->draw->viewport;
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glUseProgram(resolved->program.linked);
    set_state(resolved, true);
    send_values(&resolved->constants, NULL);
    if (geometry_has_stamps(resolved->draw->geometry))
        draw_stamps(resolved);
    else if (resolved->draw->geometry->form == GEOMETRY_IMMEDIATE)
        draw_blocks(resolved);
    else
        draw_ranges(resolved);
    send_values(&resolved->touched, NULL);
    set_state(resolved, false);
}
