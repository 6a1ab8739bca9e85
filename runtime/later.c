#include "later.h"

#include <string.h>

#define RT_PIXEL_PACK_BUFFER 0x88EBU
#define RT_PIXEL_UNPACK_BUFFER 0x88ECU
#define RT_PIXEL_PACK_BUFFER_BINDING 0x88EDU
#define RT_PIXEL_UNPACK_BUFFER_BINDING 0x88EFU
#define RT_SAMPLER_BINDING 0x8919U
#define RT_RASTERIZER_DISCARD 0x8C89U
#define RT_ATTRIBUTE_DIVISOR 0x88FEU
#if GLRT_DESKTOP
#define RT_CLAMP_FRAGMENT_COLOR 0x891BU
#define RT_CLAMP_READ_COLOR 0x891CU
#define RT_DEPTH_CLAMP 0x864FU
#endif
#if GLRT_GL13
#define RT_CURRENT_PROGRAM 0x8B8DU
#endif

static void rt_refuse(Glrt *rt, bool is_set, const char *subject)
{
    if (is_set) {
        glrt_fail(rt, GLRT_NOT_READY, subject, "the host has set it, and this API cannot unset it");
    }
}

static void rt_switch_off(GLenum capability)
{
    if (glrt_integer(capability) != 0) {
        glDisable(capability);
    }
}

static void rt_unbind(Glrt *rt, GLenum target, GLenum binding)
{
#if GLRT_GL13
    (void)target;
    rt_refuse(rt, glrt_integer(binding) != 0, "a pixel buffer");
#else
    (void)rt;
    if (glrt_integer(binding) != 0) {
        glBindBuffer(target, 0U);
    }
#endif
}

static void rt_reset_later(Glrt *rt)
{
#if GLRT_DESKTOP
    rt_refuse(rt, glrt_integer(RT_CLAMP_FRAGMENT_COLOR) == 1, "the clamping of fragments");
    rt_refuse(rt, glrt_integer(RT_CLAMP_READ_COLOR) == 1, "the clamping of reads");
    rt_switch_off(RT_DEPTH_CLAMP);
#else
    /* The row lengths and skips of unpacking and packing. */
    static const GLenum stores[8] = {0x0CF2U, 0x0CF3U, 0x0CF4U, 0x806DU,
                                     0x806EU, 0x0D02U, 0x0D03U, 0x0D04U};
    for (size_t i = 0U; i < 8U; i++) {
        if (glrt_integer(stores[i]) != 0) {
            glPixelStorei(stores[i], 0);
        }
    }
#endif
#if GLRT_GL13
    rt_refuse(rt, glrt_integer(RT_CURRENT_PROGRAM) != 0, "a GLSL program");
#endif
    rt_switch_off(RT_RASTERIZER_DISCARD);
    rt_unbind(rt, RT_PIXEL_PACK_BUFFER, RT_PIXEL_PACK_BUFFER_BINDING);
    rt_unbind(rt, RT_PIXEL_UNPACK_BUFFER, RT_PIXEL_UNPACK_BUFFER_BINDING);
    for (GLenum unit = 0U; unit < rt->units; unit++) {
        glActiveTexture((GLenum)GL_TEXTURE0 + unit);
        rt_refuse(rt, glrt_integer(RT_SAMPLER_BINDING) != 0, "a sampler object");
    }
    for (GLuint i = 0U; i < rt->attributes; i++) {
        GLint divisor = 0;
#if GLRT_DESKTOP
        glGetVertexAttribivARB(i, RT_ATTRIBUTE_DIVISOR, &divisor);
#else
        glGetVertexAttribiv(i, RT_ATTRIBUTE_DIVISOR, &divisor);
#endif
        rt_refuse(rt, divisor != 0, "an attribute's divisor");
    }
    /* A query that the context lacks has raised an error, and given 0. */
    (void)glrt_take_errors();
}

GLRT_API void glrt_reset_later_state(Glrt *rt)
{
#if GLRT_DESKTOP
    static const char own[] = "1.";
#else
    static const char own[] = "OpenGL ES 2.";
#endif
    const char *version = (const char *)glGetString(GL_VERSION);
    if ((version != NULL) && (strncmp(version, own, strlen(own)) != 0)) {
        rt_reset_later(rt);
    }
}
