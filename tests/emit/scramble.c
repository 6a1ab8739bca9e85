/* Stands between a self-test and its port, by the linker's --wrap. Before each call it gives GL a
 * random state and a waiting error, as a host may. Afterwards it checks what the port leaves.
 * PORT is the port's name, and DESKTOP is 1 or 0. */
#ifndef PORT
#define PORT port
#define DESKTOP 1
#endif

#if DESKTOP
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#else
#include <GLES3/gl3.h>
#endif

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define JOINED(a, b, c) a##b##c
#define NAMED(before, port, after) JOINED(before, port, after)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool NAMED(__real_, PORT, _init)(void);
bool NAMED(__real_, PORT, _run)(void);
bool NAMED(__wrap_, PORT, _init)(void);
bool NAMED(__wrap_, PORT, _run)(void);
unsigned NAMED(, PORT, _host_error)(void);

static const GLenum switches[] = {
    GL_BLEND,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_SAMPLE_COVERAGE,
    GL_POLYGON_OFFSET_FILL,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
#if DESKTOP
    GL_ALPHA_TEST,
    GL_CLIP_PLANE0,
    GL_COLOR_LOGIC_OP,
    GL_COLOR_MATERIAL,
    GL_COLOR_SUM,
    GL_FOG,
    GL_LIGHT1,
    GL_LIGHTING,
    GL_LINE_STIPPLE,
    GL_NORMALIZE,
    GL_POLYGON_SMOOTH,
    GL_POLYGON_STIPPLE,
    GL_POINT_SMOOTH,
    GL_LINE_SMOOTH,
    GL_VERTEX_PROGRAM_ARB,
    GL_MAP1_COLOR_4,
    GL_AUTO_NORMAL,
    GL_FRAGMENT_PROGRAM_ARB,
#endif
};

static unsigned below(unsigned limit)
{
    static unsigned long long state;
    if (state == 0)
        state = getenv("SEED") ? strtoull(getenv("SEED"), NULL, 10) : 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33U) % limit;
}

static float number(void)
{
    return (float)below(1000) / 999;
}

static GLboolean flag(void)
{
    return (GLboolean)below(2);
}

#if DESKTOP
static void scramble_desktop(void)
{
    static const GLubyte holes[128] = {1};
    const GLfloat values[4] = {number(), number(), number(), number()};
    const GLenum matrices[] = {GL_MODELVIEW, GL_PROJECTION, GL_MATRIX0_ARB, GL_TEXTURE};
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPolygonStipple(holes);
    for (GLenum unit = 0; unit < 8; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glClientActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT_OF(matrices); i++) {
            glMatrixMode(matrices[i]);
            glTranslatef(number(), number(), number());
        }
        glEnable(below(2) ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP);
        glEnable(GL_TEXTURE_GEN_S + below(4));
        glTexGenfv(GL_S, GL_OBJECT_PLANE, values);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
        glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, values);
        glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 3);
        glMultiTexCoord4fv(GL_TEXTURE0 + unit, values);
        glEnableClientState(GL_TEXTURE_COORD_ARRAY);
        glLightfv(GL_LIGHT0 + unit, GL_AMBIENT + below(4), values);
        glProgramEnvParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, unit, values);
        glProgramEnvParameter4fvARB(GL_VERTEX_PROGRAM_ARB, unit, values);
    }
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, values);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, values);
    glFogfv(GL_FOG_COLOR, values);
    glFogf(GL_FOG_DENSITY, number());
    glColor4fv(values);
    glSecondaryColor3fv(values);
    glNormal3fv(values);
    glEdgeFlag(GL_FALSE);
    glAlphaFunc(GL_NEVER, 1);
    glLogicOp(GL_INVERT);
    glShadeModel(GL_FLAT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT + below(3));
    glPointSize(1 + 4 * number());
    glDepthRange(number(), number());
    glPixelZoom(2, 3);
    glPixelTransferf(GL_RED_SCALE, number());
    glPixelTransferf(GL_ALPHA_BIAS, number());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)below(9));
    glPixelStorei(GL_UNPACK_SKIP_ROWS, (GLint)below(3));
    glPixelStorei(GL_PACK_SKIP_PIXELS, (GLint)below(3));
    glPixelStorei(GL_PACK_SWAP_BYTES, flag());
}
#endif

static void scramble_objects(void)
{
    static const GLubyte texel[4] = {9, 99, 199, 77};
    static GLuint texture, buffer;
    if (texture == 0) {
        glGenBuffers(1, &buffer);
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    }
    for (GLuint i = 0; i < 8; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, texture);
        glVertexAttrib4f(i + DESKTOP, number(), number(), number(), number());
        if (flag())
            glEnableVertexAttribArray(i);
    }
    glActiveTexture(GL_TEXTURE0 + below(8));
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
}

static void scramble(void)
{
    scramble_objects();
#if DESKTOP
    scramble_desktop();
#else
    glDepthRangef(number(), number());
#endif
    /* State of later versions, which SC does not have. */
    if (getenv("LATER")) {
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
        glPixelStorei(GL_PACK_SKIP_ROWS, 1);
        glEnable(GL_RASTERIZER_DISCARD);
    }
    if (getenv("SAMPLER")) {
        GLuint sampler = 0;
        glGenSamplers(1, &sampler);
        glBindSampler(1, sampler);
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (below(4) > 0 ? glEnable : glDisable)(switches[i]);
    glBlendFunc(GL_SRC_ALPHA + below(4), GL_SRC_ALPHA + below(4));
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    glBlendColor(number(), number(), number(), number());
    glColorMask(flag(), flag(), flag(), flag());
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW + below(2));
    glDepthFunc(GL_NEVER + below(8));
    glDepthMask(flag());
    glStencilFunc(GL_NEVER + below(8), (GLint)below(256), below(256));
    glStencilOp(GL_INVERT, GL_INCR, GL_ZERO);
    glStencilMask(below(256));
    glPolygonOffset(9, 99);
    glLineWidth(1 + 4 * number());
    glSampleCoverage(0, GL_FALSE);
    glScissor(1, 1, (GLsizei)below(3), (GLsizei)below(3));
    glClearColor(number(), number(), number(), number());
    glClearStencil((GLint)below(256));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1 << below(4));
    glPixelStorei(GL_PACK_ALIGNMENT, 1 << below(4));
    assert(glGetError() == GL_NO_ERROR);
    glEnable(0);
}

static GLint integer(GLenum name)
{
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static bool call_in_random_state(bool (*call)(void))
{
    GLuint framebuffer = 0;
    const GLint corner = (GLint)below(50);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner, 2, 3, 4);
    scramble();
    const bool succeeded = call();
    assert(NAMED(, PORT, _host_error)() == GL_INVALID_ENUM && glGetError() == GL_NO_ERROR);
    assert(integer(GL_FRAMEBUFFER_BINDING) == (GLint)framebuffer && integer(GL_VIEWPORT) == corner);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        assert(!glIsEnabled(switches[i]));
    assert(glIsEnabled(GL_DITHER) && integer(GL_COLOR_WRITEMASK) && integer(GL_DEPTH_WRITEMASK));
    assert(integer(GL_ACTIVE_TEXTURE) == GL_TEXTURE0 && integer(GL_TEXTURE_BINDING_2D) == 0);
    assert(integer(GL_UNPACK_ALIGNMENT) == 4 && integer(GL_CURRENT_PROGRAM) == 0);
    return succeeded;
}

bool NAMED(__wrap_, PORT, _init)(void)
{
    return call_in_random_state(NAMED(__real_, PORT, _init));
}

bool NAMED(__wrap_, PORT, _run)(void)
{
    return call_in_random_state(NAMED(__real_, PORT, _run));
}
