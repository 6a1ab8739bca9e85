/* The simple queries and the strings. They show SC's state, and none of what ES adds. */
#include "glsc2/layer/layer.h"

#include <stdio.h>

/* The state tables of section 6.2, by the call that reads each state. */
static const GLenum boolean_state[] = {
    GL_COLOR_WRITEMASK,
    GL_CONTEXT_ROBUST_ACCESS,
    GL_DEPTH_WRITEMASK,
    GL_SAMPLE_COVERAGE_INVERT,
};

static const GLenum float_state[] = {
    GL_ALIASED_LINE_WIDTH_RANGE,
    GL_ALIASED_POINT_SIZE_RANGE,
    GL_BLEND_COLOR,
    GL_COLOR_CLEAR_VALUE,
    GL_DEPTH_CLEAR_VALUE,
    GL_DEPTH_RANGE,
    GL_LINE_WIDTH,
    GL_POLYGON_OFFSET_FACTOR,
    GL_POLYGON_OFFSET_UNITS,
    GL_SAMPLE_COVERAGE_VALUE,
};

static const GLenum integer_state[] = {
    GL_ACTIVE_TEXTURE,
    GL_ALPHA_BITS,
    GL_ARRAY_BUFFER_BINDING,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_DST_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_SRC_RGB,
    GL_BLUE_BITS,
    GL_COMPRESSED_TEXTURE_FORMATS,
    GL_CULL_FACE_MODE,
    GL_CURRENT_PROGRAM,
    GL_DEPTH_BITS,
    GL_DEPTH_FUNC,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_FRAMEBUFFER_BINDING,
    GL_FRONT_FACE,
    GL_GREEN_BITS,
    GL_IMPLEMENTATION_COLOR_READ_FORMAT,
    GL_IMPLEMENTATION_COLOR_READ_TYPE,
    GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS,
    GL_MAX_FRAGMENT_UNIFORM_VECTORS,
    GL_MAX_RENDERBUFFER_SIZE,
    GL_MAX_TEXTURE_IMAGE_UNITS,
    GL_MAX_TEXTURE_SIZE,
    GL_MAX_VARYING_VECTORS,
    GL_MAX_VERTEX_ATTRIBS,
    GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS,
    GL_MAX_VERTEX_UNIFORM_VECTORS,
    GL_MAX_VIEWPORT_DIMS,
    GL_NUM_COMPRESSED_TEXTURE_FORMATS,
    GL_NUM_PROGRAM_BINARY_FORMATS,
    GL_PACK_ALIGNMENT,
    GL_PROGRAM_BINARY_FORMATS,
    GL_RED_BITS,
    GL_RENDERBUFFER_BINDING,
    GL_RESET_NOTIFICATION_STRATEGY,
    GL_SAMPLES,
    GL_SAMPLE_BUFFERS,
    GL_SCISSOR_BOX,
    GL_STENCIL_BACK_FAIL,
    GL_STENCIL_BACK_FUNC,
    GL_STENCIL_BACK_PASS_DEPTH_FAIL,
    GL_STENCIL_BACK_PASS_DEPTH_PASS,
    GL_STENCIL_BACK_REF,
    GL_STENCIL_BACK_VALUE_MASK,
    GL_STENCIL_BACK_WRITEMASK,
    GL_STENCIL_BITS,
    GL_STENCIL_CLEAR_VALUE,
    GL_STENCIL_FAIL,
    GL_STENCIL_FUNC,
    GL_STENCIL_PASS_DEPTH_FAIL,
    GL_STENCIL_PASS_DEPTH_PASS,
    GL_STENCIL_REF,
    GL_STENCIL_VALUE_MASK,
    GL_STENCIL_WRITEMASK,
    GL_SUBPIXEL_BITS,
    GL_TEXTURE_BINDING_2D,
    GL_UNPACK_ALIGNMENT,
    GL_VIEWPORT,
};

typedef enum ScStateType {
    TYPE_OF_BOOLEAN,
    TYPE_OF_FLOAT,
    TYPE_OF_INTEGER,
    TYPE_OF_NONE
} ScStateType;

static ScStateType type_of(GLenum name)
{
    if (sc_one_of(name, integer_state, COUNT_OF(integer_state)) || sc_is_hint(name))
        return TYPE_OF_INTEGER;
    if (sc_one_of(name, float_state, COUNT_OF(float_state)))
        return TYPE_OF_FLOAT;
    if (sc_one_of(name, boolean_state, COUNT_OF(boolean_state)) || sc_is_capability(name))
        return TYPE_OF_BOOLEAN;
    return TYPE_OF_NONE;
}

#define IS_STATE(name, type)                                                                       \
    (HOLDS(RULE_STATE_QUERY, type_of(name) != TYPE_OF_NONE) &&                                     \
     HOLDS(RULE_STATE_TYPE, type_of(name) == (type)))

/* With no context, a call does nothing (section 2.1). */
static bool has_context(void)
{
    return sc_es()->GetString(GL_VERSION) != NULL;
}

void glGetBooleanv(GLenum pname, GLboolean *data)
{
    if (pname == GL_CONTEXT_ROBUST_ACCESS && has_context())
        *data = GL_TRUE;
    else if (IS_STATE(pname, TYPE_OF_BOOLEAN))
        PASS_ON(SECTION_QUERIES, GetBooleanv(pname, data));
}

void glGetFloatv(GLenum pname, GLfloat *data)
{
    if (IS_STATE(pname, TYPE_OF_FLOAT))
        PASS_ON(SECTION_QUERIES, GetFloatv(pname, data));
}

typedef struct Answer {
    GLenum name;
    bool has_value;
    GLint value;
    const char *unless; /* the extension with which the driver answers, or NULL */
} Answer;

/* Where SC leaves a choice, the layer offers the least. */
static const Answer own_answers[] = {
    {GL_RESET_NOTIFICATION_STRATEGY, true, GL_LOSE_CONTEXT_ON_RESET, NULL},
    {GL_IMPLEMENTATION_COLOR_READ_FORMAT, true, GL_RGBA, NULL},
    {GL_IMPLEMENTATION_COLOR_READ_TYPE, true, GL_UNSIGNED_BYTE, NULL},
    {GL_NUM_COMPRESSED_TEXTURE_FORMATS, true, 0, NULL},
    {GL_COMPRESSED_TEXTURE_FORMATS, false, 0, NULL},
    {GL_NUM_PROGRAM_BINARY_FORMATS, true, 0, "GL_OES_get_program_binary"},
    {GL_PROGRAM_BINARY_FORMATS, false, 0, "GL_OES_get_program_binary"},
};

/* NULL where the driver answers. */
static const Answer *own_answer(GLenum name)
{
    for (const Answer *answer = own_answers; answer < own_answers + COUNT_OF(own_answers);
         answer++) {
        if (answer->name == name)
            return answer->unless && sc_offers(answer->unless) ? NULL : answer;
    }
    return NULL;
}

void glGetIntegerv(GLenum pname, GLint *data)
{
    if (!IS_STATE(pname, TYPE_OF_INTEGER))
        return;
    const Answer *answer = own_answer(pname);
    if (!answer)
        PASS_ON(SECTION_QUERIES, GetIntegerv(pname, data));
    else if (answer->has_value && has_context())
        *data = answer->value;
}

static const char *extensions(void)
{
    static const char *const names[] = {"GL_OES_depth24", "GL_OES_rgb8_rgba8", DERIVATIVES};
    ScContext *context = sc_context();
    size_t used = 0;
    context->extensions[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (sc_offers(names[i]))
            used += (size_t)snprintf(context->extensions + used, sizeof context->extensions - used,
                                     "%s%s", used > 0 ? " " : "", names[i]);
    }
    return context->extensions;
}

/* It ends with the driver's own version, which program binaries depend on. */
static const char *version(void)
{
    ScContext *context = sc_context();
    snprintf(context->version, sizeof context->version, "OpenGL SC 2.0 over %s",
             sc_es()->GetString(GL_VERSION));
    return context->version;
}

const GLubyte *glGetString(GLenum name)
{
    if (!has_context())
        return NULL;
    switch (name) {
    case GL_VERSION:
        return (const GLubyte *)version();
    case GL_SHADING_LANGUAGE_VERSION:
        return (const GLubyte *)"OpenGL SC GLSL ES 1.00";
    case GL_EXTENSIONS:
        return (const GLubyte *)extensions();
    default:
        return HOLDS(RULE_STATE_QUERY, ONE_OF(name, GL_VENDOR, GL_RENDERER))
                   ? sc_es()->GetString(name)
                   : NULL;
    }
}
