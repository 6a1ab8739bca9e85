/* The state of rasterization and of the per-fragment operations. */
#include "glsc2/layer/layer.h"

bool sc_is_capability(GLenum name)
{
    return ONE_OF(name, GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL,
                  GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,
                  GL_STENCIL_TEST);
}

bool sc_is_hint(GLenum name)
{
    return name == GL_GENERATE_MIPMAP_HINT ||
           (name == GL_FRAGMENT_SHADER_DERIVATIVE_HINT_OES && sc_offers(DERIVATIVES));
}

static bool is_face(GLenum face)
{
    return ONE_OF(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
}

static bool is_comparison(GLenum function)
{
    return function >= GL_NEVER && function <= GL_ALWAYS;
}

static bool is_stencil_action(GLenum action)
{
    return ONE_OF(action, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
                  GL_DECR_WRAP);
}

static bool is_equation(GLenum mode)
{
    return ONE_OF(mode, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
}

static bool is_factor(GLenum factor)
{
    return ONE_OF(factor, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR,
                  GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
                  GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
                  GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
}

static bool are_factors(GLenum source, GLenum destination)
{
    return (is_factor(source) || source == GL_SRC_ALPHA_SATURATE) && is_factor(destination);
}

/* ES 3 keeps colours beyond [0, 1], for float targets. */
static GLfloat clamped(GLfloat value)
{
    return value > 1 ? 1 : value > 0 ? value : 0;
}

GLboolean glIsEnabled(GLenum cap)
{
    return HOLDS(RULE_CAPABILITY, sc_is_capability(cap)) ? sc_es()->IsEnabled(cap) : GL_FALSE;
}

void glEnable(GLenum cap)
{
    if (HOLDS(RULE_CAPABILITY, sc_is_capability(cap)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, Enable(cap));
}

void glDisable(GLenum cap)
{
    if (HOLDS(RULE_CAPABILITY, sc_is_capability(cap)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, Disable(cap));
}

void glViewport(GLint x, GLint y, GLsizei width, GLsizei height)
{
    if (HOLDS(RULE_VIEWPORT_SIZE, width >= 0 && height >= 0))
        PASS_ON(SECTION_VIEWPORT, Viewport(x, y, width, height));
}

void glDepthRangef(GLfloat n, GLfloat f)
{
    PASS_ON(SECTION_VIEWPORT, DepthRangef(n, f));
}

void glLineWidth(GLfloat width)
{
    if (HOLDS(RULE_LINE_WIDTH, width > 0))
        PASS_ON(SECTION_LINES, LineWidth(width));
}

void glCullFace(GLenum mode)
{
    if (HOLDS(RULE_CULL_FACE, is_face(mode)))
        PASS_ON(SECTION_POLYGONS, CullFace(mode));
}

void glFrontFace(GLenum mode)
{
    if (HOLDS(RULE_FRONT_FACE, ONE_OF(mode, GL_CW, GL_CCW)))
        PASS_ON(SECTION_POLYGONS, FrontFace(mode));
}

void glPolygonOffset(GLfloat factor, GLfloat units)
{
    PASS_ON(SECTION_POLYGONS, PolygonOffset(factor, units));
}

void glPixelStorei(GLenum pname, GLint param)
{
    if (HOLDS(RULE_PIXEL_STORE, ONE_OF(pname, GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT)) &&
        HOLDS(RULE_ALIGNMENT, ONE_OF((GLenum)param, 1, 2, 4, 8)))
        PASS_ON(SECTION_PIXEL_STORAGE, PixelStorei(pname, param));
}

void glScissor(GLint x, GLint y, GLsizei width, GLsizei height)
{
    if (HOLDS(RULE_SCISSOR_SIZE, width >= 0 && height >= 0))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, Scissor(x, y, width, height));
}

void glSampleCoverage(GLfloat value, GLboolean invert)
{
    PASS_ON(SECTION_FRAGMENT_OPERATIONS, SampleCoverage(value, invert));
}

void glStencilFunc(GLenum func, GLint ref, GLuint mask)
{
    if (HOLDS(RULE_COMPARISON, is_comparison(func)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, StencilFunc(func, ref, mask));
}

void glStencilFuncSeparate(GLenum face, GLenum func, GLint ref, GLuint mask)
{
    if (HOLDS(RULE_STENCIL_FACE, is_face(face)) && HOLDS(RULE_COMPARISON, is_comparison(func)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, StencilFuncSeparate(face, func, ref, mask));
}

void glStencilOp(GLenum fail, GLenum zfail, GLenum zpass)
{
    if (HOLDS(RULE_STENCIL_ACTION,
              is_stencil_action(fail) && is_stencil_action(zfail) && is_stencil_action(zpass)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, StencilOp(fail, zfail, zpass));
}

void glStencilOpSeparate(GLenum face, GLenum sfail, GLenum dpfail, GLenum dppass)
{
    if (HOLDS(RULE_STENCIL_FACE, is_face(face)) &&
        HOLDS(RULE_STENCIL_ACTION,
              is_stencil_action(sfail) && is_stencil_action(dpfail) && is_stencil_action(dppass)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, StencilOpSeparate(face, sfail, dpfail, dppass));
}

void glDepthFunc(GLenum func)
{
    if (HOLDS(RULE_COMPARISON, is_comparison(func)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, DepthFunc(func));
}

void glBlendColor(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    PASS_ON(SECTION_FRAGMENT_OPERATIONS,
            BlendColor(clamped(red), clamped(green), clamped(blue), clamped(alpha)));
}

void glBlendEquation(GLenum mode)
{
    if (HOLDS(RULE_BLEND_EQUATION, is_equation(mode)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, BlendEquation(mode));
}

void glBlendEquationSeparate(GLenum modeRGB, GLenum modeAlpha)
{
    if (HOLDS(RULE_BLEND_EQUATION, is_equation(modeRGB) && is_equation(modeAlpha)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, BlendEquationSeparate(modeRGB, modeAlpha));
}

void glBlendFunc(GLenum sfactor, GLenum dfactor)
{
    if (HOLDS(RULE_BLEND_FACTOR, are_factors(sfactor, dfactor)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS, BlendFunc(sfactor, dfactor));
}

void glBlendFuncSeparate(GLenum sfactorRGB, GLenum dfactorRGB, GLenum sfactorAlpha,
                         GLenum dfactorAlpha)
{
    if (HOLDS(RULE_BLEND_FACTOR,
              are_factors(sfactorRGB, dfactorRGB) && are_factors(sfactorAlpha, dfactorAlpha)))
        PASS_ON(SECTION_FRAGMENT_OPERATIONS,
                BlendFuncSeparate(sfactorRGB, dfactorRGB, sfactorAlpha, dfactorAlpha));
}

void glColorMask(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER, ColorMask(red, green, blue, alpha));
}

void glDepthMask(GLboolean flag)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER, DepthMask(flag));
}

void glStencilMask(GLuint mask)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER, StencilMask(mask));
}

void glStencilMaskSeparate(GLenum face, GLuint mask)
{
    if (HOLDS(RULE_STENCIL_FACE, is_face(face)))
        PASS_ON(SECTION_WHOLE_FRAMEBUFFER, StencilMaskSeparate(face, mask));
}

void glClearColor(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER,
            ClearColor(clamped(red), clamped(green), clamped(blue), clamped(alpha)));
}

void glClearDepthf(GLfloat d)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER, ClearDepthf(d));
}

void glClearStencil(GLint s)
{
    PASS_ON(SECTION_WHOLE_FRAMEBUFFER, ClearStencil(s));
}

void glClear(GLbitfield mask)
{
    if (HOLDS(RULE_CLEAR_MASK, !(mask & ~(GLbitfield)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT |
                                                      GL_STENCIL_BUFFER_BIT))) &&
        sc_framebuffer_is_ready(__func__, true))
        PASS_ON(SECTION_WHOLE_FRAMEBUFFER, Clear(mask));
}

void glFlush(void)
{
    PASS_ON(SECTION_FLUSH, Flush());
}

void glFinish(void)
{
    PASS_ON(SECTION_FLUSH, Finish());
}

void glHint(GLenum target, GLenum mode)
{
    if (HOLDS(RULE_HINT, sc_is_hint(target) && ONE_OF(mode, GL_FASTEST, GL_NICEST, GL_DONT_CARE)))
        PASS_ON(SECTION_HINTS, Hint(target, mode));
}
