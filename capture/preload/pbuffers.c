/* Gives a program the pbuffer that it would have had in its day. A float one, which the driver
 * lacks, is a plain one with a float framebuffer object in the place of its own buffers. And where
 * 8 bits a channel were asked for, those come first, not today's 10. */
#include "capture/preload/preload.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PBUFFERS = 256 };

typedef struct FloatPbuffer {
    GLXDrawable drawable;
    GLenum format;
    GLsizei width;
    GLsizei height;
    GLuint framebuffer; /* 0 until it is first made current */
} FloatPbuffer;

static FloatPbuffer pbuffers[MAX_PBUFFERS];
static size_t pbuffer_count;
/* The float format that the last chosen configurations stand for, or 0. */
static GLenum chosen_format;
/* What takes the place of framebuffer 0. */
static _Thread_local GLuint stand_in;

static int attribute_value(const int *attributes, int name)
{
    for (; attributes && attributes[0] != None; attributes += 2) {
        if (attributes[0] == name)
            return attributes[1];
    }
    return 0;
}

static GLenum float_format(const int *attributes)
{
    const int render_type = attribute_value(attributes, GLX_RENDER_TYPE);
    if (attribute_value(attributes, GLX_FLOAT_COMPONENTS_NV) <= 0 &&
        render_type != GLX_RGBA_FLOAT_BIT_ARB)
        return 0;
    if (attribute_value(attributes, GLX_ALPHA_SIZE) > 0 ||
        attribute_value(attributes, GLX_RED_SIZE) <= 0)
        return GL_RGBA32F;
    if (attribute_value(attributes, GLX_BLUE_SIZE) > 0)
        return GL_RGB32F;
    return attribute_value(attributes, GLX_GREEN_SIZE) > 0 ? GL_RG32F : GL_R32F;
}

static int config_value(Display *display, GLXFBConfig config, int name)
{
    int value = 0;
    NEXT(glXGetFBConfigAttrib)(display, config, name, &value);
    return value;
}

/* Mesa's software drivers end the program with BadMatch when they flush a pbuffer whose visual has
 * another depth than its pixels. */
static bool has_matching_visual(Display *display, GLXFBConfig config)
{
    XVisualInfo *visual = NEXT(glXGetVisualFromFBConfig)(display, config);
    const bool matches = visual && visual->depth == config_value(display, config, GLX_BUFFER_SIZE);
    free(visual); /* as XFree does, which only a library linked with Xlib could call */
    return matches;
}

static int best_config(Display *display, GLXFBConfig *configs, int count)
{
    int best = -1;
    for (int i = 0; i < count; i++) {
        if (config_value(display, configs[i], GLX_RED_SIZE) != 8)
            continue;
        if (best < 0)
            best = i;
        const bool is_alike = config_value(display, configs[i], GLX_BUFFER_SIZE) ==
                              config_value(display, configs[best], GLX_BUFFER_SIZE);
        if (is_alike && has_matching_visual(display, configs[i]))
            return i;
    }
    return best;
}

static void put_8_bits_first(Display *display, GLXFBConfig *configs, int count)
{
    const int best = best_config(display, configs, count);
    if (best <= 0)
        return;
    GLXFBConfig found = configs[best];
    memmove(configs + 1, configs, (size_t)best * sizeof(GLXFBConfig));
    configs[0] = found;
    report_stand_in("A pbuffer with 8 bits a channel stands in for the driver's first choice");
}

GLXFBConfig *glXChooseFBConfig(Display *dpy, int screen, const int *attribList, int *nitems)
{
    static const int plain[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_ALPHA_SIZE, 8, None};
    AttributeList room;
    GLXFBConfig *configs =
        NEXT(glXChooseFBConfig)(dpy, screen, glx_single_sampled(attribList, &room), nitems);
    const GLenum format = float_format(attribList);
    int bits = 0;
    if (configs && *nitems > 0)
        NEXT(glXGetFBConfigAttrib)(dpy, configs[0], GLX_RED_SIZE, &bits);
    chosen_format = bits < 16 ? format : 0;
    if (chosen_format)
        configs = NEXT(glXChooseFBConfig)(dpy, screen, plain, nitems);
    else if (configs && !format && attribute_value(attribList, GLX_RED_SIZE) <= 8 &&
             (attribute_value(attribList, GLX_DRAWABLE_TYPE) & GLX_PBUFFER_BIT))
        put_8_bits_first(dpy, configs, *nitems);
    return configs;
}

GLXFBConfigSGIX *glXChooseFBConfigSGIX(Display *dpy, int screen, int *attrib_list, int *nelements)
{
    return glXChooseFBConfig(dpy, screen, attrib_list, nelements);
}

static GLXDrawable remember(GLXDrawable drawable, int width, int height)
{
    if (drawable && chosen_format && pbuffer_count < MAX_PBUFFERS)
        pbuffers[pbuffer_count++] = (FloatPbuffer){drawable, chosen_format, width, height, 0};
    return drawable;
}

GLXPbuffer glXCreatePbuffer(Display *dpy, GLXFBConfig config, const int *attribList)
{
    return remember(NEXT(glXCreatePbuffer)(dpy, config, attribList),
                    attribute_value(attribList, GLX_PBUFFER_WIDTH),
                    attribute_value(attribList, GLX_PBUFFER_HEIGHT));
}

GLXPbufferSGIX glXCreateGLXPbufferSGIX(Display *dpy, GLXFBConfigSGIX config, unsigned width,
                                       unsigned height, int *attrib_list)
{
    return remember(NEXT(glXCreateGLXPbufferSGIX)(dpy, config, width, height, attrib_list),
                    (int)width, (int)height);
}

static void attach_storage(const FloatPbuffer *pbuffer, GLenum point, GLenum format)
{
    GLuint renderbuffer = 0;
    NEXT(glGenRenderbuffers)(1, &renderbuffer);
    NEXT(glBindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    NEXT(glRenderbufferStorage)(GL_RENDERBUFFER, format, pbuffer->width, pbuffer->height);
    NEXT(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
}

void pbuffer_made_current(uintptr_t drawable)
{
    if (pbuffer_count == 0)
        return;
    FloatPbuffer *pbuffer = NULL;
    GLuint bound = (GLuint)get_integer(GL_FRAMEBUFFER_BINDING);
    for (size_t i = 0; i < pbuffer_count; i++) {
        if (pbuffers[i].drawable == drawable)
            pbuffer = &pbuffers[i];
        if (pbuffers[i].framebuffer == bound && stand_in == bound)
            bound = 0;
    }
    if (pbuffer && !pbuffer->framebuffer) {
        NEXT(glGenFramebuffers)(1, &pbuffer->framebuffer);
        NEXT(glBindFramebuffer)(GL_FRAMEBUFFER, pbuffer->framebuffer);
        attach_storage(pbuffer, GL_COLOR_ATTACHMENT0, pbuffer->format);
        attach_storage(pbuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
        report_stand_in("A float framebuffer object stands in for a float pbuffer");
    }
    const GLuint before = stand_in;
    stand_in = pbuffer ? pbuffer->framebuffer : 0;
    if (stand_in || before)
        glBindFramebuffer(GL_FRAMEBUFFER, bound);
}

void glBindFramebuffer(GLenum target, GLuint framebuffer)
{
    NEXT(glBindFramebuffer)(target, framebuffer ? framebuffer : stand_in);
}

void glBindFramebufferEXT(GLenum target, GLuint framebuffer)
{
    NEXT(glBindFramebufferEXT)(target, framebuffer ? framebuffer : stand_in);
}

static GLenum color_buffer(GLenum mode)
{
    return stand_in && mode >= GL_FRONT_LEFT && mode <= GL_FRONT_AND_BACK ? GL_COLOR_ATTACHMENT0
                                                                          : mode;
}

void glDrawBuffer(GLenum mode)
{
    NEXT(glDrawBuffer)(color_buffer(mode));
}

void glReadBuffer(GLenum mode)
{
    NEXT(glReadBuffer)(color_buffer(mode));
}
