/* The simple queries and the strings. They show SC's state, and none of what ES adds. */
#include "glsc2/layer/layer.h"

#include <stdio.h>

static const GLenum driver_state[] = {
    GL_ACTIVE_TEXTURE,
    GL_ALIASED_LINE_WIDTH_RANGE,
    GL_ALIASED_POINT_SIZE_RANGE,
    GL_ALPHA_BITS,
    GL_ARRAY_BUFFER_BINDING,
    GL_BLEND_COLOR,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_DST_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_SRC_RGB,
    GL_BLUE_BITS,
    GL_COLOR_CLEAR_VALUE,
    GL_COLOR_WRITEMASK,
    GL_CULL_FACE_MODE,
    GL_CURRENT_PROGRAM,
    GL_DEPTH_BITS,
    GL_DEPTH_CLEAR_VALUE,
    GL_DEPTH_FUNC,
    GL_DEPTH_RANGE,
    GL_DEPTH_WRITEMASK,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_FRAMEBUFFER_BINDING,
    GL_FRONT_FACE,
    GL_GENERATE_MIPMAP_HINT,
    GL_GREEN_BITS,
    GL_LINE_WIDTH,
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
    GL_PACK_ALIGNMENT,
    GL_POLYGON_OFFSET_FACTOR,
    GL_POLYGON_OFFSET_UNITS,
    GL_RED_BITS,
    GL_RENDERBUFFER_BINDING,
    GL_SAMPLES,
    GL_SAMPLE_BUFFERS,
    GL_SAMPLE_COVERAGE_INVERT,
    GL_SAMPLE_COVERAGE_VALUE,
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

typedef struct Answer {
    GLenum name;
    bool has_value;
    GLint value;
} Answer;

/* Where SC leaves a choice, the layer offers the least. */
static const Answer own_answers[] = {
    {GL_CONTEXT_ROBUST_ACCESS, true, GL_TRUE},
    {GL_RESET_NOTIFICATION_STRATEGY, true, GL_LOSE_CONTEXT_ON_RESET},
    {GL_IMPLEMENTATION_COLOR_READ_FORMAT, true, GL_RGBA},
    {GL_IMPLEMENTATION_COLOR_READ_TYPE, true, GL_UNSIGNED_BYTE},
    {GL_NUM_COMPRESSED_TEXTURE_FORMATS, true, 0},
    {GL_COMPRESSED_TEXTURE_FORMATS, false, 0},
    {GL_NUM_PROGRAM_BINARY_FORMATS, true, 0},
    {GL_PROGRAM_BINARY_FORMATS, false, 0},
};

/* NULL where the driver answers. */
static const Answer *own_answer(const char *call, GLenum name)
{
    static const Answer nothing = {0};
    if (sc_is_capability(name) || sc_one_of(name, driver_state, COUNT_OF(driver_state)))
        return NULL;
    if (ONE_OF(name, GL_NUM_PROGRAM_BINARY_FORMATS, GL_PROGRAM_BINARY_FORMATS) &&
        (sc_driver_is_es3() || sc_driver_has("GL_OES_get_program_binary")))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(own_answers); i++) {
        if (own_answers[i].name == name)
            return &own_answers[i];
    }
    sc_require(call, RULE_STATE_QUERY, false);
    return &nothing;
}

void glGetBooleanv(GLenum pname, GLboolean *data)
{
    const Answer *answer = own_answer(__func__, pname);
    if (!answer)
        PASS_ON(SECTION_QUERIES, GetBooleanv(pname, data));
    else if (answer->has_value)
        *data = answer->value ? GL_TRUE : GL_FALSE;
}

void glGetFloatv(GLenum pname, GLfloat *data)
{
    const Answer *answer = own_answer(__func__, pname);
    if (!answer)
        PASS_ON(SECTION_QUERIES, GetFloatv(pname, data));
    else if (answer->has_value)
        *data = (GLfloat)answer->value;
}

void glGetIntegerv(GLenum pname, GLint *data)
{
    const Answer *answer = own_answer(__func__, pname);
    if (!answer)
        PASS_ON(SECTION_QUERIES, GetIntegerv(pname, data));
    else if (answer->has_value)
        *data = answer->value;
}

/* It ends with the driver's own version, which program binaries depend on. */
static const char *version(void)
{
    ScContext *context = sc_context();
    const GLubyte *driver = sc_es()->GetString(GL_VERSION);
    if (!driver)
        return NULL;
    snprintf(context->version, sizeof context->version, "OpenGL SC 2.0 over %s", driver);
    return context->version;
}

const GLubyte *glGetString(GLenum name)
{
    switch (name) {
    case GL_VERSION:
        return (const GLubyte *)version();
    case GL_SHADING_LANGUAGE_VERSION:
        return (const GLubyte *)"OpenGL SC GLSL ES 1.00";
    case GL_EXTENSIONS:
        return (const GLubyte *)"GL_OES_depth24 GL_OES_rgb8_rgba8";
    default:
        return HOLDS(RULE_STATE_QUERY, ONE_OF(name, GL_VENDOR, GL_RENDERER))
                   ? sc_es()->GetString(name)
                   : NULL;
    }
}
