#include "desktop_pass.h"

#if GLRT_DESKTOP
/* The attributes whose current value a draw has changed, a bit for each. */
typedef struct RtTouched {
    uint32_t generic;
    uint32_t sets;
    uint32_t kinds;
} RtTouched;

static uint32_t rt_bit_of(size_t place)
{
    const uint32_t one = 1U;
    return (place < 32U) ? (one << place) : 0U;
}

/* Past GLRT_MAX_ATTRIBUTES if it is built in, or if the program does not use it. */
static GLuint rt_location(const GlrtPass *pass, GlrtAttribute kind, size_t slot)
{
    GLuint location = (kind == GLRT_GENERIC) ? (GLuint)slot : GLRT_MAX_ATTRIBUTES;
    if (kind == GLRT_NAMED) {
        location = (GLuint)pass->program->attributes[slot].location;
    }
    return location;
}

static void rt_touch(RtTouched *touched, const GlrtPass *pass, GlrtAttribute kind, size_t slot)
{
    touched->generic |= rt_bit_of(rt_location(pass, kind, slot));
    touched->sets |= (kind == GLRT_TEXCOORD) ? rt_bit_of(slot) : 0U;
    touched->kinds |= rt_bit_of((size_t)kind);
}

static bool rt_has_touched(const RtTouched *touched, GlrtAttribute kind)
{
    return (touched->kinds & rt_bit_of((size_t)kind)) != 0U;
}

/* A driver may keep generic attributes in the normal's and the colour's places, as NVIDIA's does.
 * An evaluator should leave the current values alone, but Mesa's does not. */
static void rt_put_back(const RtTouched *touched)
{
    const bool has_evaluated = rt_has_touched(touched, GLRT_MAP_COORD);
    const bool is_in_doubt = has_evaluated || (touched->generic > 1U);
    const uint32_t sets = touched->sets | (has_evaluated ? 1U : 0U);
    for (GLuint i = 0U; (i < 32U) && (((touched->generic | sets) >> i) != 0U); i++) {
        if ((i > 0U) && ((touched->generic & rt_bit_of(i)) != 0U)) {
            glVertexAttrib4fARB(i, 0.0f, 0.0f, 0.0f, 1.0f);
        }
        if ((sets & rt_bit_of(i)) != 0U) {
            glMultiTexCoord4f((GLenum)GL_TEXTURE0 + i, 0.0f, 0.0f, 0.0f, 1.0f);
        }
    }
    if (is_in_doubt || rt_has_touched(touched, GLRT_NORMAL)) {
        glNormal3f(0.0f, 0.0f, 1.0f);
    }
    if (is_in_doubt || rt_has_touched(touched, GLRT_COLOR)) {
        glColor4f(1.0f, 1.0f, 1.0f, 1.0f);
    }
    if (rt_has_touched(touched, GLRT_SECONDARY_COLOR)) {
        glSecondaryColor3fEXT(0.0f, 0.0f, 0.0f);
    }
    if (rt_has_touched(touched, GLRT_FOG_COORD)) {
        glFogCoordfEXT(0.0f);
    }
    if (rt_has_touched(touched, GLRT_EDGE_FLAG)) {
        glEdgeFlag(GL_TRUE);
    }
}

static void rt_send_position(const GlrtConstant *call)
{
    if (call->size <= 2) {
        glVertex2fv(call->value);
    } else if (call->size == 3) {
        glVertex3fv(call->value);
    } else {
        glVertex4fv(call->value);
    }
}

static void rt_send_call(const GlrtPass *pass, const GlrtConstant *call)
{
    const GLuint location = rt_location(pass, call->kind, call->slot);
    switch (call->kind) {
    case GLRT_POSITION:
        rt_send_position(call);
        break;
    case GLRT_NORMAL:
        glNormal3fv(call->value);
        break;
    case GLRT_COLOR:
        glColor4fv(call->value);
        break;
    case GLRT_SECONDARY_COLOR:
        glSecondaryColor3fvEXT(call->value);
        break;
    case GLRT_FOG_COORD:
        glFogCoordfvEXT(call->value);
        break;
    case GLRT_EDGE_FLAG:
        glEdgeFlag((call->value[0] != 0.0f) ? (GLboolean)GL_TRUE : (GLboolean)GL_FALSE);
        break;
    case GLRT_TEXCOORD:
        if (call->size == 2) {
            glMultiTexCoord2fv((GLenum)GL_TEXTURE0 + (GLenum)call->slot, call->value);
        } else {
            glMultiTexCoord4fv((GLenum)GL_TEXTURE0 + (GLenum)call->slot, call->value);
        }
        break;
    case GLRT_MAP_COORD:
        if (call->size == 1) {
            glEvalCoord1fv(call->value);
        } else {
            glEvalCoord2fv(call->value);
        }
        break;
    case GLRT_BEGIN:
        glBegin((GLenum)call->slot);
        break;
    case GLRT_END:
        glEnd();
        break;
    case GLRT_NAMED:
    case GLRT_GENERIC:
    default:
        if (location < GLRT_MAX_ATTRIBUTES) {
            glVertexAttrib4fvARB(location, call->value);
        }
        break;
    }
}

/* Inside glBegin, a value for location 0 ends a vertex. Where the linker has put a named attribute
 * there, its latest value is therefore sent in the position's place. */
static void rt_send_blocks(const GlrtPass *pass, RtTouched *touched)
{
    const GlrtConstant *latest = NULL;
    for (size_t i = 0U; i < pass->call_count; i++) {
        const GlrtConstant *call = &pass->calls[i];
        if ((call->kind == GLRT_NAMED) && (rt_location(pass, call->kind, call->slot) == 0U)) {
            latest = call;
        } else {
            rt_send_call(pass, ((call->kind == GLRT_POSITION) && (latest != NULL)) ? latest : call);
        }
        rt_touch(touched, pass, call->kind, call->slot);
    }
}
#if !GLRT_GL13

/* Returns the array's switch. */
static GLenum rt_point_builtin(Glrt *rt, const GlrtMesh *mesh, const GlrtArray *array)
{
    const void *place = glrt_mesh_place(mesh, array->first);
    const GLsizei floats = (array->stride > 0) ? array->stride : array->size;
    const GLsizei stride = floats * (GLsizei)sizeof(GLfloat);
    GLenum capability;
    switch (array->kind) {
    case GLRT_NORMAL:
        glNormalPointer(GL_FLOAT, stride, place);
        capability = GL_NORMAL_ARRAY;
        break;
    case GLRT_COLOR:
        glColorPointer(array->size, GL_FLOAT, stride, place);
        capability = GL_COLOR_ARRAY;
        break;
    case GLRT_SECONDARY_COLOR:
        glSecondaryColorPointer(3, GL_FLOAT, stride, place);
        capability = GL_SECONDARY_COLOR_ARRAY;
        break;
    case GLRT_FOG_COORD:
        glFogCoordPointer(GL_FLOAT, stride, place);
        capability = GL_FOG_COORD_ARRAY;
        break;
    case GLRT_EDGE_FLAG:
        glrt_set_buffers(rt, 0U, mesh->buffers[1]);
        glEdgeFlagPointer(0, array->edge_flags);
        glrt_set_buffers(rt, mesh->buffers[0], mesh->buffers[1]);
        capability = GL_EDGE_FLAG_ARRAY;
        break;
    case GLRT_TEXCOORD:
        glClientActiveTexture((GLenum)GL_TEXTURE0 + (GLenum)array->slot);
        glTexCoordPointer(array->size, GL_FLOAT, stride, place);
        capability = GL_TEXTURE_COORD_ARRAY;
        break;
    default:
        glVertexPointer(array->size, GL_FLOAT, stride, place);
        capability = GL_VERTEX_ARRAY;
        break;
    }
    return capability;
}

static void rt_switch_arrays(Glrt *rt, const GlrtPass *pass, bool is_on)
{
    for (size_t i = 0U; i < pass->array_count; i++) {
        const GlrtArray *array = &pass->arrays[i];
        const GLuint location = rt_location(pass, array->kind, array->slot);
        if ((array->kind != GLRT_NAMED) && (array->kind != GLRT_GENERIC)) {
            const GLenum capability = rt_point_builtin(rt, pass->mesh, array);
            if (is_on) {
                glEnableClientState(capability);
            } else {
                glDisableClientState(capability);
            }
        } else if (location >= GLRT_MAX_ATTRIBUTES) {
            /* The program does not use it. */
        } else if (is_on) {
            glVertexAttribPointer(location, array->size, GL_FLOAT, GL_FALSE,
                                  array->stride * (GLsizei)sizeof(GLfloat),
                                  glrt_mesh_place(pass->mesh, array->first));
            glEnableVertexAttribArray(location);
        } else {
            glDisableVertexAttribArray(location);
        }
    }
    glClientActiveTexture(GL_TEXTURE0);
}

static void rt_send_mesh(Glrt *rt, const GlrtPass *pass, RtTouched *touched)
{
    glrt_set_buffers(rt, pass->mesh->buffers[0], pass->mesh->buffers[1]);
    rt_switch_arrays(rt, pass, true);
    glrt_mesh_draw(pass->mesh);
    rt_switch_arrays(rt, pass, false);
    for (size_t i = 0U; i < pass->array_count; i++) {
        rt_touch(touched, pass, pass->arrays[i].kind, pass->arrays[i].slot);
    }
}
#endif

static void rt_switch_assembly(const GlrtPass *pass, bool is_on)
{
    static const GLenum stages[2] = {GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};
    static const GLfloat zeros[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    for (size_t i = 0U; i < 2U; i++) {
        if (pass->program->assembly[i] == 0U) {
            /* The stage is fixed, or in GLSL. */
        } else if (is_on) {
            glEnable(stages[i]);
            glBindProgramARB(stages[i], pass->program->assembly[i]);
        } else {
            glDisable(stages[i]);
        }
    }
    for (size_t i = 0U; i < pass->parameter_count; i++) {
        const GlrtParameter *parameter = &pass->parameters[i];
        const GLfloat *value = is_on ? parameter->value : zeros;
        if (!is_on && !parameter->goes_back) {
            /* Every pass that can see it sets it. */
        } else if (parameter->is_local) {
            glProgramLocalParameter4fvARB(parameter->target, parameter->index, value);
        } else {
            glProgramEnvParameter4fvARB(parameter->target, parameter->index, value);
        }
    }
}

GLRT_API void glrt_draw_on_desktop(Glrt *rt, const GlrtPass *pass)
{
    RtTouched touched = {0U, 0U, 0U};
    if (pass->enter != NULL) {
        pass->enter();
    }
    rt_switch_assembly(pass, true);
    for (size_t i = 0U; i < pass->constant_count; i++) {
        rt_send_call(pass, &pass->constants[i]);
        rt_touch(&touched, pass, pass->constants[i].kind, pass->constants[i].slot);
    }
    rt_send_blocks(pass, &touched);
#if GLRT_GL13
    (void)rt;
#else
    if (pass->mesh != NULL) {
        rt_send_mesh(rt, pass, &touched);
    }
#endif
    if (pass->draw != NULL) {
        pass->draw();
    }
    rt_put_back(&touched);
    rt_switch_assembly(pass, false);
    if (pass->leave != NULL) {
        pass->leave();
    }
}
#endif
