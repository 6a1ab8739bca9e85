/* GLX 1.4 on the system's EGL, for RGBA windows and pbuffers of the default visual. */
#include "desktop/desktop.h"

#include <EGL/eglext.h>
#define BRIDGE_PLAIN_NAMES
#define GLX_GLXEXT_LEGACY
#include <GL/glx.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { MOST_DRAWABLES = 64, FIRST_PBUFFER = 0x7F000000 };
/* Of GLX_NV_float_buffer and GLX_ARB_fbconfig_float. */
enum { FLOAT_COMPONENTS = 0x20B0, RGBA_FLOAT_TYPE = 0x20B9, RGBA_FLOAT_BIT = 4 };

struct __GLXFBConfigRec {
    BridgeWindow window;
    GLenum floats; /* their format, or 0 for bytes */
};

struct __GLXcontextRec {
    Context *context;
    BridgeWindow window;
};

typedef struct Surface {
    GLXDrawable drawable; /* None in a free one */
    EGLSurface surface;
    BridgeWindow window;
    GLenum floats;
    GLuint framebuffer; /* that holds them, once the pbuffer has been current */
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
        /* Mesa's software EGL sends each frame through this socket. With room, it need not wait. */
        const int room = 8 << 20;
        setsockopt(ConnectionNumber(dpy), SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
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
        is_rgba = name == GLX_RENDER_TYPE ? value & (GLX_RGBA_BIT | RGBA_FLOAT_BIT)
                                          : is_rgba || name == GLX_RGBA;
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

static int wish_for(const int *wishes, int name)
{
    while (wishes && *wishes != None && *wishes != name)
        wishes += 2;
    return wishes && *wishes == name ? wishes[1] : 0;
}

/* As capture chooses it. */
static GLenum float_format(const int *wishes)
{
    if (wish_for(wishes, FLOAT_COMPONENTS) <= 0 &&
        wish_for(wishes, GLX_RENDER_TYPE) != RGBA_FLOAT_BIT)
        return 0;
    return wish_for(wishes, GLX_ALPHA_SIZE) > 0 || wish_for(wishes, GLX_RED_SIZE) <= 0 ? GL_RGBA32F
           : wish_for(wishes, GLX_BLUE_SIZE) > 0                                       ? GL_RGB32F
           : wish_for(wishes, GLX_GREEN_SIZE) > 0                                      ? GL_RG32F
                                                                                       : GL_R32F;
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
        **list = (struct __GLXFBConfigRec){window, float_format(wishes)};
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
    const int bits = config->floats ? 32 : 8, alpha = config->floats ? 32 : window->alpha_bits;
    const int rows[][2] = {
        {FLOAT_COMPONENTS, config->floats != 0},
        {GLX_USE_GL, True},
        {GLX_RGBA, True},
        {GLX_X_RENDERABLE, True},
        {GLX_BUFFER_SIZE, 3 * bits + alpha},
        {GLX_RED_SIZE, bits},
        {GLX_GREEN_SIZE, bits},
        {GLX_BLUE_SIZE, bits},
        {GLX_ALPHA_SIZE, alpha},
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
    return glXGetFBConfigAttrib(dpy, &(struct __GLXFBConfigRec){last_visual, 0}, name, value);
}

GLXContext glXCreateNewContext(Display *dpy, GLXFBConfig config, int type, GLXContext shared,
                               Bool is_direct)
{
    (void)dpy, (void)is_direct;
    Context *context = type == GLX_RGBA_TYPE || type == RGBA_FLOAT_TYPE
                           ? create_context(shared ? shared->context : NULL)
                           : NULL;
    GLXContext made = context ? malloc(sizeof *made) : NULL;
    if (made)
        *made = (struct __GLXcontextRec){context, config->window};
    return made;
}

GLXContext glXCreateContext(Display *dpy, XVisualInfo *visual, GLXContext shared, Bool is_direct)
{
    (void)visual;
    return glXCreateNewContext(dpy, &(struct __GLXFBConfigRec){last_visual, 0}, GLX_RGBA_TYPE,
                               shared, is_direct);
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
        *added = (Surface){drawable, surface, window, 0, 0};
    return added;
}

GLXPbuffer glXCreatePbuffer(Display *dpy, GLXFBConfig config, const int *wishes)
{
    static GLXPbuffer last = FIRST_PBUFFER;
    const EGLint size[] = {EGL_WIDTH, wish_for(wishes, GLX_PBUFFER_WIDTH), EGL_HEIGHT,
                           wish_for(wishes, GLX_PBUFFER_HEIGHT), EGL_NONE};
    EGLSurface surface = SYSTEM(eglCreatePbufferSurface)(
        egl_display(dpy), choose_config(dpy, config->window, EGL_PBUFFER_BIT), size);
    Surface *added = add_surface(++last, surface, config->window);
    if (added)
        added->floats = config->floats;
    return added ? last : None;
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

static void attach_storage(GLenum point, GLenum format)
{
    GLuint storage = 0;
    GLint bound = 0;
    glGetIntegerv(GL_RENDERBUFFER_BINDING, &bound);
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, current.context->window.width,
                          current.context->window.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, storage);
    glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)bound);
}

/* As under capture, a framebuffer object takes the place of a float pbuffer's buffers. */
static void follow_floats(Surface *surface)
{
    Context *context = current.context;
    GLint bound = 0;
    if (!surface->floats && !context->stand_in)
        return;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    if (surface->floats && !surface->framebuffer) {
        glGenFramebuffers(1, &surface->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
        attach_storage(GL_COLOR_ATTACHMENT0, surface->floats);
        attach_storage(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    }
    if (surface->floats && !glIsFramebuffer(surface->framebuffer))
        report_fault(GL_INVALID_OPERATION,
                     "the contexts of one float pbuffer must share their objects", NULL);
    const GLuint own = (GLuint)bound == context->stand_in ? 0 : (GLuint)bound;
    context->stand_in = surface->framebuffer;
    glBindFramebuffer(GL_FRAMEBUFFER, own);
}

Bool glXMakeContextCurrent(Display *dpy, GLXDrawable drawable, GLXDrawable read, GLXContext context)
{
    if (read != drawable) {
        report_fault(GL_INVALID_OPERATION,
                     "the bridge reads only from the drawable that it draws to", NULL);
        return False;
    }
    Surface *surface = context && drawable != None ? find_surface(drawable) : &(Surface){0};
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
    if (is_made && context)
        follow_floats(surface);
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
    return name == GLX_VENDOR ? "glstep"
           : name == GLX_VERSION
               ? "1.4"
               : "GLX_ARB_fbconfig_float GLX_ARB_get_proc_address GLX_NV_float_buffer "
                 "GLX_SGIX_fbconfig GLX_SGIX_pbuffer GLX_SGI_swap_control";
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

int glXQueryContext(Display *dpy, GLXContext context, int name, int *value)
{
    (void)context;
    *value = name == GLX_SCREEN ? DefaultScreen(dpy) : name == GLX_RENDER_TYPE ? GLX_RGBA_TYPE : 1;
    return Success;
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
