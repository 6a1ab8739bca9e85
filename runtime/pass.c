#include "pass.h"

#if GLRT_DESKTOP
#include "desktop_pass.h"
#endif

#if !GLRT_GL13
static void rt_send_matrices(GLint location, const GlrtUniform *uniform, const GLfloat *values)
{
    const GLboolean as_is = GL_FALSE;
    switch (uniform->type) {
#if GLRT_OBLONG_MATRICES
    case GLRT_MAT2X3:
        glUniformMatrix2x3fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT2X4:
        glUniformMatrix2x4fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT3X2:
        glUniformMatrix3x2fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT3X4:
        glUniformMatrix3x4fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT4X2:
        glUniformMatrix4x2fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT4X3:
        glUniformMatrix4x3fv(location, uniform->count, as_is, values);
        break;
#endif
    case GLRT_MAT2:
        glUniformMatrix2fv(location, uniform->count, as_is, values);
        break;
    case GLRT_MAT3:
        glUniformMatrix3fv(location, uniform->count, as_is, values);
        break;
    default:
        glUniformMatrix4fv(location, uniform->count, as_is, values);
        break;
    }
}

static void rt_send_uniform(GLint location, const GlrtUniform *uniform, const void *values)
{
    switch (uniform->type) {
    case GLRT_FLOAT:
        glUniform1fv(location, uniform->count, values);
        break;
    case GLRT_VEC2:
        glUniform2fv(location, uniform->count, values);
        break;
    case GLRT_VEC3:
        glUniform3fv(location, uniform->count, values);
        break;
    case GLRT_VEC4:
        glUniform4fv(location, uniform->count, values);
        break;
    case GLRT_INT:
        glUniform1iv(location, uniform->count, values);
        break;
    case GLRT_IVEC2:
        glUniform2iv(location, uniform->count, values);
        break;
    case GLRT_IVEC3:
        glUniform3iv(location, uniform->count, values);
        break;
    case GLRT_IVEC4:
        glUniform4iv(location, uniform->count, values);
        break;
    default:
        rt_send_matrices(location, uniform, values);
        break;
    }
}

static void rt_send_uniforms(const GlrtPass *pass, bool is_after)
{
    for (size_t i = 0U; i < pass->uniform_count; i++) {
        const GlrtUniform *uniform = &pass->uniforms[i];
        const GLint location = pass->program->uniforms[uniform->slot].location;
        const void *values = is_after ? uniform->after : uniform->values;
        if ((location >= 0) && (values != NULL)) {
            rt_send_uniform(location, uniform, values);
        }
    }
}

#endif
static void rt_bind_textures(Glrt *rt, const GlrtPass *pass)
{
    uint32_t kept[GLRT_KINDS] = {0};
    for (size_t i = 0U; i < pass->binding_count; i++) {
        const GlrtBinding *binding = &pass->bindings[i];
        const uint32_t one = 1U;
        GlrtTexture *texture = binding->texture;
        glrt_sample(rt, binding->unit, texture);
        kept[glrt_texture_kind(texture->target)] |= one << binding->unit;
#if !GLRT_GL13
        if (binding->sampler != GLRT_NO_SAMPLER) {
            const GLint location = pass->program->uniforms[binding->sampler].location;
            if (location >= 0) {
                glUniform1i(location, (GLint)binding->unit);
            }
        }
#endif
    }
    glrt_keep_textures(rt, kept);
}

#if !GLRT_DESKTOP
/* The attribute's bit, or 0 if the program does not use it. */
static uint32_t rt_attribute_bit(const GlrtPass *pass, size_t slot, GLuint *location)
{
    const uint32_t one = 1U;
    *location = (GLuint)pass->program->attributes[slot].location;
    return (*location < GLRT_MAX_ATTRIBUTES) ? (one << *location) : 0U;
}

static void rt_set_attributes(Glrt *rt, const GlrtPass *pass)
{
    const GlrtMesh *mesh = pass->mesh;
    uint32_t arrays = 0U;
    uint32_t constants = 0U;
    GLuint location = 0U;
    glrt_set_buffers(rt, mesh->buffers[0], mesh->buffers[1]);
    for (size_t i = 0U; i < pass->constant_count; i++) {
        const uint32_t bit = rt_attribute_bit(pass, pass->constants[i].slot, &location);
        if (bit != 0U) {
            glVertexAttrib4fv(location, pass->constants[i].value);
            constants |= bit;
        }
    }
    for (size_t i = 0U; i < pass->array_count; i++) {
        const GlrtArray *array = &pass->arrays[i];
        const uint32_t bit = rt_attribute_bit(pass, array->slot, &location);
        if (bit != 0U) {
            glVertexAttribPointer(location, array->size, GL_FLOAT, GL_FALSE,
                                  array->stride * (GLsizei)sizeof(GLfloat),
                                  glrt_mesh_place(mesh, array->first));
            arrays |= bit;
        }
    }
    glrt_set_attributes(rt, arrays, constants);
}

#endif
static void rt_draw_pass(Glrt *rt, const GlrtPass *pass)
{
    glrt_attach(rt, pass->targets);
    glrt_set_viewport(rt, &pass->viewport);
    glrt_set_scissor(rt, pass->has_scissor ? &pass->scissor : NULL);
    glrt_set_settings(rt, (pass->settings != NULL) ? pass->settings : glrt_plain_settings());
#if !GLRT_GL13
    glrt_set_program(rt, pass->program->name);
    rt_send_uniforms(pass, false);
#endif
    rt_bind_textures(rt, pass);
#if GLRT_DESKTOP
    glrt_draw_on_desktop(rt, pass);
#else
    rt_set_attributes(rt, pass);
    glrt_mesh_draw(pass->mesh);
#endif
#if !GLRT_GL13
    rt_send_uniforms(pass, true);
#endif
    for (size_t i = 0U; i < GLRT_MAX_TARGETS; i++) {
        if (pass->targets->colors[i] != NULL) {
            pass->targets->colors[i]->has_mipmaps = false;
        }
    }
}

GLRT_API void glrt_draw(Glrt *rt, const GlrtPass *passes, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        if (passes[i].program->is_loaded) {
            rt_draw_pass(rt, &passes[i]);
        } else {
            glrt_fail(rt, GLRT_NOT_READY, passes[i].program->label, "the program is not loaded");
        }
        rt->draws++;
        if (rt->flushes_early && ((rt->draws & (rt->draws - 1U)) == 0U)) {
            glFlush();
        }
    }
}
