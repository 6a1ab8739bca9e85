/* A pipeline has one sample a pixel, as OpenGL SC 2.0's framebuffer objects do. So a program whose
 * frames are saved gets such a window, even if it asks for multisampling. Likewise its look-ups
 * take one sample, even if it asks for anisotropic filters. */
#include "capture/preload/preload.h"

#include <string.h>

/* How a window system spells a list of attributes. */
typedef struct Spelling {
    int end;
    int sample_buffers;
    int samples;
    bool has_flags; /* some attributes stand with no value */
} Spelling;

static const int *single_sampled(const int *list, Spelling spelling, AttributeList *room)
{
    size_t count = 0;
    bool asks = false;
    for (const int *at = list; at && *at != spelling.end;) {
        const bool is_flag = spelling.has_flags && (*at == GLX_USE_GL || *at == GLX_RGBA ||
                                                    *at == GLX_DOUBLEBUFFER || *at == GLX_STEREO);
        const size_t size = is_flag ? 1 : 2;
        if (count + size >= sizeof room->items / sizeof *room->items)
            return list;
        if (*at == spelling.sample_buffers || *at == spelling.samples) {
            asks |= at[1] > 0;
        } else {
            memcpy(room->items + count, at, size * sizeof *at);
            count += size;
        }
        at += size;
    }
    if (!asks || !grant_display_stand_in(
                     "A window with one sample a pixel stands in for a multisampled one"))
        return list;
    room->items[count] = spelling.end;
    return room->items;
}

const int *glx_single_sampled(const int *list, AttributeList *room)
{
    return single_sampled(list, (Spelling){None, GLX_SAMPLE_BUFFERS, GLX_SAMPLES, false}, room);
}

XVisualInfo *glXChooseVisual(Display *dpy, int screen, int *attribList)
{
    const Spelling spelling = {None, GLX_SAMPLE_BUFFERS, GLX_SAMPLES, true};
    AttributeList room;
    return NEXT(glXChooseVisual)(dpy, screen, (int *)single_sampled(attribList, spelling, &room));
}

EGLBoolean eglChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs,
                           EGLint config_size, EGLint *num_config)
{
    const Spelling spelling = {EGL_NONE, EGL_SAMPLE_BUFFERS, EGL_SAMPLES, false};
    AttributeList room;
    return NEXT(eglChooseConfig)(dpy, single_sampled(attrib_list, spelling, &room), configs,
                                 config_size, num_config);
}

/* Whether the call is one to pass over. */
static bool is_anisotropic(GLenum name, GLfloat value)
{
    return name == GL_TEXTURE_MAX_ANISOTROPY && value > 1 &&
           grant_display_stand_in("A plain texture filter stands in for an anisotropic one");
}

void glTexParameterf(GLenum target, GLenum pname, GLfloat param)
{
    if (!is_anisotropic(pname, param))
        NEXT(glTexParameterf)(target, pname, param);
}

void glTexParameteri(GLenum target, GLenum pname, GLint param)
{
    if (!is_anisotropic(pname, (GLfloat)param))
        NEXT(glTexParameteri)(target, pname, param);
}
