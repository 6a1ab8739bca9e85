/* The rest of GLX: older names for the calls of glx.c, and what a bridge can only refuse. */
#include "desktop/desktop.h"

#define BRIDGE_PLAIN_NAMES
#define GLX_GLXEXT_LEGACY
#include <GL/glx.h>

enum { CONTEXT_MAJOR_VERSION = 0x2091 };

GLXFBConfig *glXChooseFBConfigSGIX(Display *dpy, int screen, const int *wishes, int *count)
{
    return glXChooseFBConfig(dpy, screen, wishes, count);
}

int glXGetFBConfigAttribSGIX(Display *dpy, GLXFBConfig config, int name, int *value)
{
    return glXGetFBConfigAttrib(dpy, config, name, value);
}

XVisualInfo *glXGetVisualFromFBConfigSGIX(Display *dpy, GLXFBConfig config)
{
    return glXGetVisualFromFBConfig(dpy, config);
}

GLXContext glXCreateContextWithConfigSGIX(Display *dpy, GLXFBConfig config, int type,
                                          GLXContext shared, Bool is_direct)
{
    return glXCreateNewContext(dpy, config, type, shared, is_direct);
}

GLXPbuffer glXCreateGLXPbufferSGIX(Display *dpy, GLXFBConfig config, unsigned width,
                                   unsigned height, const int *wishes)
{
    (void)wishes;
    const int size[] = {GLX_PBUFFER_WIDTH, (int)width, GLX_PBUFFER_HEIGHT, (int)height, None};
    return glXCreatePbuffer(dpy, config, size);
}

void glXDestroyGLXPbufferSGIX(Display *dpy, GLXPbuffer pbuffer)
{
    glXDestroyPbuffer(dpy, pbuffer);
}

void glXQueryGLXPbufferSGIX(Display *dpy, GLXPbuffer pbuffer, int name, unsigned *value)
{
    glXQueryDrawable(dpy, pbuffer, name, value);
}

/* As a driver of GL 2.1 does, it gives no later version. */
GLXContext glXCreateContextAttribsARB(Display *dpy, GLXFBConfig config, GLXContext shared,
                                      Bool is_direct, const int *wishes)
{
    for (; wishes && *wishes != None; wishes += 2) {
        if (*wishes == CONTEXT_MAJOR_VERSION && wishes[1] > 2)
            return NULL;
    }
    return glXCreateNewContext(dpy, config, GLX_RGBA_TYPE, shared, is_direct);
}

int glXSwapIntervalSGI(int interval)
{
    return current.context && SYSTEM(eglSwapInterval)(current.display, interval) ? Success
                                                                                 : GLX_BAD_CONTEXT;
}

int glXSwapIntervalMESA(unsigned interval)
{
    return glXSwapIntervalSGI((int)interval);
}

void glXSwapIntervalEXT(Display *dpy, GLXDrawable drawable, int interval)
{
    (void)dpy;
    if (drawable == glXGetCurrentDrawable())
        glXSwapIntervalSGI(interval);
}

/* The only event is that a pbuffer has lost its pixels, which never happens. */
void glXSelectEvent(Display *dpy, GLXDrawable drawable, unsigned long mask)
{
    (void)dpy, (void)drawable, (void)mask;
}

void glXGetSelectedEvent(Display *dpy, GLXDrawable drawable, unsigned long *mask)
{
    (void)dpy, (void)drawable;
    *mask = 0;
}

/* GLEW grants a version or an extension only if it finds all its calls. */
#define REFUSED(name)                                                                              \
    long refused_##name(void) __asm__(#name);                                                      \
    long refused_##name(void)                                                                      \
    {                                                                                              \
        report_fault(GL_INVALID_OPERATION, #name " was not built into the bridge", NULL);          \
        return 0;                                                                                  \
    }

REFUSED(glXCopyContext)
REFUSED(glXCreateGLXPixmap)
REFUSED(glXCreateGLXPixmapWithConfigSGIX)
REFUSED(glXCreatePixmap)
REFUSED(glXDestroyGLXPixmap)
REFUSED(glXDestroyPixmap)
REFUSED(glXGetFBConfigFromVisualSGIX)
REFUSED(glXGetSelectedEventSGIX)
REFUSED(glXSelectEventSGIX)
