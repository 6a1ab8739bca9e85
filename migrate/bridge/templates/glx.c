/* GLX 1.4 on the system's EGL, for RGBA windows and pbuffers of the default visual. */
#include "desktop/desktop.h"

#include <EGL/eglext.h>
#define BRIDGE_PLAIN_NAMES
#define GLX_GLXEXT_LEGACY
#include <GL/glx.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAWABLES = 64, FIRST_PBUFFER = 0x7F000000 };

struct __GLXFBConfigRec {
    BridgeWindow window;
};

struct __GLXcontextRec {
    Context *context;
    BridgeWindow window;
};

typedef struct Surface {
    GLXDrawable drawable; /* None in a free one */
    EGLSurface surface;
    BridgeWindow window;
} Surface;

static Surface surfaces[MOST_DRAWABLES];
static BridgeWindow last_visual = {.is_double = true};
static Display *current_display;
static GLXContext current_context;
static GLXDrawable current_drawable;

static EGLDisplay egl_display(Display *dpy)
{
    static EGLDisplay display;
    if (display == EGL_NO_DISPLAY) {
        display = SYSTEM(eglGetPlatformDisplay)(EGL_PLATFORM_X11_KHR, dpy, NULL);
        SYSTEM(eglInitialize)(display, NULL, NULL);
    }
    return display;
}

/* glXChooseVisual's switches have no values. False for what a bridge lacks. */
static bool read_wishes(const int *wishes, bool has_switches, BridgeWindow *window)
{
    bool is_rgba = !has_switches;
    *window = (BridgeWindow){.alpha_bits = CAPTURED_ALPHA_BITS,
                             .depth_bits = CAPTURED_DEPTH_BITS,
                             .stencil_bits = CAPTURED_STENCIL_BITS};
    while (wishes && *wishes != None) {
        const int name = *wishes++;
        const bool is_switch = name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO ||
                               name == GLX_USE_GL;
        const int value = has_switches && is_switch ? 1 : *wishes++;
        is_rgba = name == GLX_RENDER_TYPE ? value & GLX_RGBA_BIT : is_rgba || name == GLX_RGBA;
        window->is_double = window->is_double || (name == GLX_DOUBLEBUFFER && value > 0);
        if (name == GLX_ALPHA_SIZE && value > window->alpha_bits)
            window->alpha_bits = 8;
        if (name == GLX_DEPTH_SIZE && value > window->depth_bits)
            window->depth_bits = 24;
        if (name == GLX_STENCIL_SIZE && value > window->stencil_bits)
            window->stencil_bits = 8;
        if (value > 0 && (name == GLX_STEREO || name == GLX_LEVEL))
            return false;
    }
    return is_rgba;
}

/* EGL lists deeper colours and more alpha first. */
static EGLConfig choose_config(Display *dpy, BridgeWindow window, EGLint kind)
{
    const EGLint wishes[] = {EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_ES2_BIT,
                             EGL_SURFACE_TYPE,
                             kind,
                             EGL_DEPTH_SIZE,
                             window.depth_bits > 24 && window.stencil_bits ? 24 : window.depth_bits,
                             EGL_STENCIL_SIZE,
                             window.stencil_bits,
                             EGL_NONE};
    EGLConfig configs[1024];
    EGLint count = 0;
    SYSTEM(eglChooseConfig)
    (egl_display(dpy), wishes, configs, sizeof configs / sizeof *configs, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLint red = 0, alpha = 0;
        SYSTEM(eglGetConfigAttrib)(egl_display(dpy), configs[i], EGL_RED_SIZE, &red);
        SYSTEM(eglGetConfigAttrib)(egl_display(dpy), configs[i], EGL_ALPHA_SIZE, &alpha);
        if (red == 8 && alpha == window.alpha_bits)
            return configs[i];
    }
    return NULL;
}

static XVisualInfo *default_visual(Display *dpy, int screen)
{
    XVisualInfo wanted = {.visualid = XVisualIDFromVisual(DefaultVisual(dpy, screen))};
    int count = 0;
    return XGetVisualInfo(dpy, VisualIDMask, &wanted, &count);
}

XVisualInfo *glXChooseVisual(Display *dpy, int screen, int *wishes)
{
    return read_wishes(wishes, true, &last_visual) ? default_visual(dpy, screen) : NULL;
}

/* The program frees the list, and may keep the configuration for ever. */
GLXFBConfig *glXChooseFBConfig(Display *dpy, int screen, const int *wishes, int *count)
{
    (void)dpy, (void)screen;
    BridgeWindow window;
    GLXFBConfig *list = read_wishes(wishes, false, &window) ? malloc(sizeof *list) : NULL;
    *count = list && (*list = malloc(sizeof **list));
    if (*count > 0)
        (*list)->window = window;
    return list;
}

GLXFBConfig *glXGetFBConfigs(Display *dpy, int screen, int *count)
{
    static const int all[] = {
        GLX_DOUBLEBUFFER, True, GLX_ALPHA_SIZE, 8, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8, None};
    return glXChooseFBConfig(dpy, screen, all, count);
}

XVisualInfo *glXGetVisualFromFBConfig(Display *dpy, GLXFBConfig config)
{
    last_visual = config->window;
    return default_visual(dpy, DefaultScreen(dpy));
}

int glXGetFBConfigAttrib(Display *dpy, GLXFBConfig config, int name, int *value)
{
    const BridgeWindow *window = &config->window;
    const int rows[][2] = {
        {GLX_USE_GL, True},
        {GLX_RGBA, True},
        {GLX_X_RENDERABLE, True},
        {GLX_BUFFER_SIZE, 24 + window->alpha_bits},
        {GLX_RED_SIZE, 8},
        {GLX_GREEN_SIZE, 8},
        {GLX_BLUE_SIZE, 8},
        {GLX_ALPHA_SIZE, window->alpha_bits},
        {GLX_DEPTH_SIZE, window->depth_bits},
        {GLX_STENCIL_SIZE, window->stencil_bits},
        {GLX_DOUBLEBUFFER, window->is_double},
        {GLX_RENDER_TYPE, GLX_RGBA_BIT},
        {GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT | GLX_PBUFFER_BIT},
        {GLX_FBCONFIG_ID, 1},
        {GLX_CONFIG_CAVEAT, GLX_NONE},
        {GLX_MAX_PBUFFER_WIDTH, 4096},
        {GLX_MAX_PBUFFER_HEIGHT, 4096},
        {GLX_VISUAL_ID, (int)XVisualIDFromVisual(DefaultVisual(dpy, DefaultScreen(dpy)))}};
    *value = 0;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        *value = rows[i][0] == name ? rows[i][1] : *value;
    return Success;
}

int glXGetConfig(Display *dpy, XVisualInfo *visual, int name, int *value)
{
    (void)visual;
    return glXGetFBConfigAttrib(dpy, &(struct __GLXFBConfigRec){last_visual}, name, value);
}

GLXContext glXCreateNewContext(Display *dpy, GLXFBConfig config, int type, GLXContext shared,
                               Bool is_direct)
{
    (void)dpy, (void)is_direct;
    Context *context =
        type == GLX_RGBA_TYPE ? create_context(shared ? shared->context : NULL) : NULL;
    GLXContext made = context ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (struct __GLXcontextRec){context, config->window};
    return made;
}

GLXContext glXCreateContext(Display *dpy, XVisualInfo *visual, GLXContext shared, Bool is_direct)
{
    (void)visual;
    return glXCreateNewContext(dpy, &(struct __GLXFBConfigRec){last_visual}, GLX_RGBA_TYPE, shared,
                               is_direct);
}

/* It may still be current, so its few bytes stay. */
void glXDestroyContext(Display *dpy, GLXContext context)
{
    (void)dpy;
    if (context)
        context->context->is_used = false;
}

static Surface *find_surface(GLXDrawable drawable)
{
    for (size_t i = 0; i < MOST_DRAWABLES; i++) {
        if (surfaces[i].drawable == drawable)
            return &surfaces[i];
    }
    return NULL;
}

static Surface *add_surface(GLXDrawable drawable, EGLSurface surface, BridgeWindow window)
{
    Surface *added = surface != EGL_NO_SURFACE ? find_surface(None) : NULL;
    if (added)
        *added = (Surface){drawable, surface, window};
    return added;
}

GLXPbuffer glXCreatePbuffer(Display *dpy, GLXFBConfig config, const int *wishes)
{
    static GLXPbuffer last = FIRST_PBUFFER;
    EGLint size[] = {EGL_WIDTH, 0, EGL_HEIGHT, 0, EGL_NONE};
    for (; wishes && *wishes != None; wishes += 2) {
        if (*wishes == GLX_PBUFFER_WIDTH || *wishes == GLX_PBUFFER_HEIGHT)
            size[*wishes == GLX_PBUFFER_WIDTH ? 1 : 3] = wishes[1];
    }
    EGLSurface surface = SYSTEM(eglCreatePbufferSurface)(
        egl_display(dpy), choose_config(dpy, config->window, EGL_PBUFFER_BIT), size);
    return add_surface(++last, surface, config->window) ? last : None;
}

GLXWindow glXCreateWindow(Display *dpy, GLXFBConfig config, Window window, const int *wishes)
{
    (void)dpy, (void)config, (void)wishes;
    return window;
}

void glXDestroyWindow(Display *dpy, GLXWindow window)
{
    Surface *surface = window != None ? find_surface(window) : NULL;
    if (surface) {
        SYSTEM(eglDestroySurface)(egl_display(dpy), surface->surface);
        surface->drawable = None;
    }
}

void glXDestroyPbuffer(Display *dpy, GLXPbuffer pbuffer)
{
    glXDestroyWindow(dpy, pbuffer);
}

Bool glXMakeContextCurrent(Display *dpy, GLXDrawable drawable, GLXDrawable read, GLXContext context)
{
    if (read != drawable) {
        report_fault(GL_INVALID_OPERATION,
                     "the bridge reads only from the drawable that it draws to", NULL);
        return False;
    }
    const Surface *surface =
        context && drawable != None ? find_surface(drawable) : &(const Surface){0};
    if (!surface)
        surface =
            add_surface(drawable,
                        SYSTEM(eglCreateWindowSurface)(
                            egl_display(dpy), choose_config(dpy, context->window, EGL_WINDOW_BIT),
                            drawable, NULL),
                        context->window);
    const bool is_made =
        surface && make_current(egl_display(dpy), surface->surface,
                                context ? context->context : NULL, surface->window);
    current_display = is_made && context ? dpy : NULL;
    current_context = is_made ? context : NULL;
    current_drawable = is_made ? drawable : None;
    return is_made;
}

Bool glXMakeCurrent(Display *dpy, GLXDrawable drawable, GLXContext context)
{
    return glXMakeContextCurrent(dpy, drawable, drawable, context);
}

void glXSwapBuffers(Display *dpy, GLXDrawable drawable)
{
    const Surface *surface = drawable != None ? find_surface(drawable) : NULL;
    if (surface)
        show_frame(egl_display(dpy), surface->surface);
}

void glXQueryDrawable(Display *dpy, GLXDrawable drawable, int name, unsigned *value)
{
    const Surface *surface = drawable != None ? find_surface(drawable) : NULL;
    EGLint side = 0;
    if (surface && (name == GLX_WIDTH || name == GLX_HEIGHT))
        SYSTEM(eglQuerySurface)
    (egl_display(dpy), surface->surface, name == GLX_WIDTH ? EGL_WIDTH : EGL_HEIGHT, &side);
    if (surface && current.context && surface->surface == current.surface)
        follow_window_size();
    *value = (unsigned)side;
}

/* Each glyph is drawn by the X server, and read back as a bitmap. */
static void add_glyph(Display *dpy, XFontStruct *font, unsigned code, GLuint list)
{
    const XChar2b glyph = {(unsigned char)(code >> 8), (unsigned char)code};
    XCharStruct box;
    int unused = 0;
    XTextExtents16(font, &glyph, 1, &unused, &unused, &unused, &box);
    const int width = box.rbearing - box.lbearing, height = box.ascent + box.descent;
    const size_t row = ((size_t)width + 7) / 8;
    GLubyte *bits = width > 0 && height > 0 ? calloc((size_t)height, row) : NULL;
    if (bits) {
        const Pixmap page =
            XCreatePixmap(dpy, DefaultRootWindow(dpy), (unsigned)width, (unsigned)height, 1);
        GC pen = XCreateGC(dpy, page, GCFont | GCForeground, &(XGCValues){.font = font->fid});
        XFillRectangle(dpy, page, pen, 0, 0, (unsigned)width, (unsigned)height);
        XSetForeground(dpy, pen, 1);
        XDrawString16(dpy, page, pen, -box.lbearing, box.ascent, &glyph, 1);
        XImage *image = XGetImage(dpy, page, 0, 0, (unsigned)width, (unsigned)height, 1, XYPixmap);
        for (int i = 0; image && i < width * height; i++)
            bits[(size_t)(i / width) * row + (size_t)(i % width / 8)] |=
                (GLubyte)(XGetPixel(image, i % width, height - 1 - i / width)
                          << (7 - i % width % 8));
        if (image)
            XDestroyImage(image);
        XFreeGC(dpy, pen);
        XFreePixmap(dpy, page);
    }
    glNewList(list, GL_COMPILE);
    glBitmap(bits ? width : 0, bits ? height : 0, (float)-box.lbearing, box.descent, box.width, 0,
             bits);
    glEndList();
    free(bits);
}

void glXUseXFont(Font name, int first, int count, int list)
{
    static const GLenum names[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_LSB_FIRST};
    enum { NAMES = sizeof names / sizeof *names };
    GLint saved[NAMES];
    XFontStruct *font = current_display ? XQueryFont(current_display, name) : NULL;
    if (!font)
        return;
    for (size_t i = 0; i < NAMES; i++) {
        glGetIntegerv(names[i], &saved[i]);
        glPixelStorei(names[i], i == 0);
    }
    for (int i = 0; i < count; i++)
        add_glyph(current_display, font, (unsigned)(first + i), (GLuint)(list + i));
    for (size_t i = 0; i < NAMES; i++)
        glPixelStorei(names[i], saved[i]);
    XFreeFontInfo(NULL, font, 1);
}

Bool glXQueryExtension(Display *dpy, int *first_error, int *first_event)
{
    (void)dpy;
    *(first_error ? first_error : &(int){0}) = 0;
    *(first_event ? first_event : &(int){0}) = 0;
    return True;
}

Bool glXQueryVersion(Display *dpy, int *major, int *minor)
{
    (void)dpy;
    *(major ? major : &(int){0}) = 1;
    *(minor ? minor : &(int){0}) = 4;
    return True;
}

const char *glXGetClientString(Display *dpy, int name)
{
    (void)dpy;
    return name == GLX_VENDOR ? "glstep" : name == GLX_VERSION ? "1.4" : "GLX_ARB_get_proc_address";
}

const char *glXQueryServerString(Display *dpy, int screen, int name)
{
    (void)screen;
    return glXGetClientString(dpy, name);
}

const char *glXQueryExtensionsString(Display *dpy, int screen)
{
    return glXQueryServerString(dpy, screen, GLX_EXTENSIONS);
}

Bool glXIsDirect(Display *dpy, GLXContext context)
{
    (void)dpy, (void)context;
    return True;
}

GLXContext glXGetCurrentContext(void)
{
    return current_context;
}

GLXDrawable glXGetCurrentDrawable(void)
{
    return current_drawable;
}

GLXDrawable glXGetCurrentReadDrawable(void)
{
    return current_drawable;
}

Display *glXGetCurrentDisplay(void)
{
    return current_display;
}

void glXWaitGL(void)
{
    glFinish();
}

void glXWaitX(void)
{
    if (current_display)
        XSync(current_display, False);
}

Procedure glXGetProcAddressARB(const GLubyte *name)
{
    const char *text = (const char *)name;
    return strncmp(text, "glX", 3) == 0 ? find_own_call(text) : find_gl_call(text);
}

Procedure glXGetProcAddress(const GLubyte *name)
{
    return glXGetProcAddressARB(name);
}
