/* Saves what the program shows: the back buffer at each swap, and the front buffer at each flush
 * after it was drawn to. The pixels are read past apitrace, so the trace keeps the program's own
 * calls. */
#include "capture/preload/preload.h"

#include "core/base/hash.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum FramePolicy {
    POLICY_UNDECIDED,
    POLICY_PASS,            /* the read-backs are the outputs */
    POLICY_SAVE_UNTIL_READ, /* the program seems to only show its results */
    POLICY_SAVE,
} FramePolicy;

/* RGB bytes, top row first, after room for the marker's numbers. */
typedef struct Shot {
    char *marker; /* NULL if the pixels could not be read */
    size_t size;  /* of the pixels */
} Shot;

enum { SHOT_HEAD = 32 };

static _Atomic FramePolicy policy;
static atomic_bool was_cleared; /* since the last frame */

static FramePolicy first_policy(void)
{
    const char *use = getenv(PRELOAD_SAVE_FRAMES);
    if (!use || strcmp(use, "unless-read") != 0)
        return use && strcmp(use, "always") == 0 ? POLICY_SAVE : POLICY_PASS;
    const bool reads = program_names("glReadPixels") || program_names("glReadnPixels") ||
                       program_names("glGetTexImage");
    const bool shows = program_names("SwapBuffers") || program_names("SwapWindow") ||
                       program_names("glFlush") || program_names("glFinish");
    return shows && !reads ? POLICY_SAVE_UNTIL_READ : POLICY_PASS;
}

bool frames_are_saved(void)
{
    if (policy == POLICY_UNDECIDED)
        policy = first_policy();
    return policy != POLICY_PASS;
}

void frames_note_read_back(void)
{
    if (frames_are_saved() && policy == POLICY_SAVE_UNTIL_READ)
        policy = POLICY_PASS;
}

/* State that would change what glReadPixels gives, and its value that does not. */
typedef struct ReadSetting {
    GLenum name;
    GLfloat plain;
} ReadSetting;

static const ReadSetting stores[] = {
    {GL_PACK_ALIGNMENT, 4}, /* the only one that OpenGL ES 2.0 has */
    {GL_PACK_ROW_LENGTH, 0},
    {GL_PACK_SKIP_PIXELS, 0},
    {GL_PACK_SKIP_ROWS, 0},
};
static const ReadSetting transfers[] = {
    {GL_MAP_COLOR, 0}, {GL_RED_SCALE, 1},  {GL_GREEN_SCALE, 1}, {GL_BLUE_SCALE, 1},
    {GL_RED_BIAS, 0},  {GL_GREEN_BIAS, 0}, {GL_BLUE_BIAS, 0},
};
enum { STORES = sizeof stores / sizeof *stores, TRANSFERS = sizeof transfers / sizeof *transfers };

/* What a read of the window changes, in the order in which exchange_state() sets it. */
typedef struct ReadState {
    GLint framebuffer;
    GLint pack_buffer;
    GLint stores[STORES];
    GLfloat transfers[TRANSFERS];
} ReadState;

/* Sets the state, and returns what it was. */
static ReadState exchange_state(const ReadState *state)
{
    const bool is_es2 = !context_has_pixel_buffers();
    ReadState old = {driver_integer(is_es2 ? GL_FRAMEBUFFER_BINDING : GL_READ_FRAMEBUFFER_BINDING),
                     is_es2 ? 0 : driver_integer(GL_PIXEL_PACK_BUFFER_BINDING),
                     {0},
                     {0}};
    if (old.framebuffer != state->framebuffer)
        DRIVER(glBindFramebuffer)
    (is_es2 ? GL_FRAMEBUFFER : GL_READ_FRAMEBUFFER, (GLuint)state->framebuffer);
    if (old.pack_buffer != state->pack_buffer)
        DRIVER(glBindBuffer)(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    for (size_t i = 0; i < (is_es2 ? 1 : STORES); i++) {
        old.stores[i] = driver_integer(stores[i].name);
        DRIVER(glPixelStorei)(stores[i].name, state->stores[i]);
    }
    for (size_t i = 0; context_has_fixed_functions() && i < TRANSFERS; i++) {
        DRIVER(glGetFloatv)(transfers[i].name, &old.transfers[i]);
        if (old.transfers[i] != state->transfers[i])
            DRIVER(glPixelTransferf)(transfers[i].name, state->transfers[i]);
    }
    return old;
}

/* `side` is GL_FRONT or GL_BACK. OpenGL ES has only one of them to read. */
static void read_window(GLenum side, GLsizei width, GLsizei height, void *rgba)
{
    ReadState plain = {0};
    for (size_t i = 0; i < STORES; i++)
        plain.stores[i] = (GLint)stores[i].plain;
    for (size_t i = 0; i < TRANSFERS; i++)
        plain.transfers[i] = transfers[i].plain;
    const ReadState own = exchange_state(&plain);
    const GLenum buffer = context_is_es() ? side : (GLenum)driver_integer(GL_READ_BUFFER);
    if (buffer != side)
        DRIVER(glReadBuffer)(side);
    DRIVER(glReadPixels)(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    if (buffer != side)
        DRIVER(glReadBuffer)(buffer);
    exchange_state(&own);
}

static Shot take_shot(GLenum side, size_t width, size_t height)
{
    if (width == 0 || height == 0 || width > PIXELS_MAX_SIDE || height > PIXELS_MAX_SIDE)
        return (Shot){0};
    char *rgba = calloc(width * height, 4);
    const Shot shot = {rgba ? calloc(1, SHOT_HEAD + width * height * 3) : NULL, width * height * 3};
    if (shot.marker) {
        read_window(side, (GLsizei)width, (GLsizei)height, rgba);
        snprintf(shot.marker, SHOT_HEAD, "%-15zu%-16zu", width, height);
        for (size_t y = 0; y < height; y++) {
            for (size_t x = 0; x < width; x++)
                memcpy(shot.marker + SHOT_HEAD + ((height - 1 - y) * width + x) * 3,
                       rgba + (y * width + x) * 4, 3);
        }
    }
    free(rgba);
    return shot;
}

/* The context may have another drawable to read from. It gets this one for the moment. */
static Shot shoot_glx(GLXDrawable drawable, bool is_swap)
{
    if (!drawable || context_is_egl() || DRIVER(glXGetCurrentDrawable)() != drawable)
        return (Shot){0};
    Display *display = DRIVER(glXGetCurrentDisplay)();
    GLXContext context = DRIVER(glXGetCurrentContext)();
    const GLXDrawable read = DRIVER(glXGetCurrentReadDrawable)();
    unsigned width = 0, height = 0;
    DRIVER(glXQueryDrawable)(display, drawable, GLX_WIDTH, &width);
    DRIVER(glXQueryDrawable)(display, drawable, GLX_HEIGHT, &height);
    if (read != drawable)
        DRIVER(glXMakeContextCurrent)(display, drawable, drawable, context);
    const Shot shot = take_shot(is_swap && window_is_double() ? GL_BACK : GL_FRONT, width, height);
    if (read != drawable)
        DRIVER(glXMakeContextCurrent)(display, drawable, read, context);
    return shot;
}

static Shot shoot_egl(EGLDisplay display, EGLSurface surface)
{
    if (!context_is_egl() || DRIVER(eglGetCurrentSurface)(EGL_READ) != surface)
        return (Shot){0};
    EGLint width = 0, height = 0;
    DRIVER(eglQuerySurface)(display, surface, EGL_WIDTH, &width);
    DRIVER(eglQuerySurface)(display, surface, EGL_HEIGHT, &height);
    return take_shot(window_is_double() ? GL_BACK : GL_FRONT, (size_t)width, (size_t)height);
}

/* Ends the program at the last frame that is wanted. */
static void count_frame(size_t bytes)
{
    static atomic_ulong frames;
    static atomic_size_t saved;
    const char *text = getenv(PRELOAD_FRAMES);
    const unsigned long count = ++frames, limit = text ? strtoul(text, NULL, 10) : 0;
    const size_t mebibytes = (atomic_fetch_add(&saved, bytes) + bytes) >> 20U;
    clocks_next_frame();
    if (count == limit)
        exit(EXIT_SUCCESS);
    const bool is_enough = limit == 0 ? count >= FRAMES_UNASKED || mebibytes >= FRAMES_UNASKED_MIB
                                      : mebibytes > FRAMES_MAX_MIB;
    if (bytes > 0 && is_enough) {
        char note[96];
        snprintf(note, sizeof note,
                 "The program was ended after %lu frames. --frames chooses how many.", count);
        mark_text(MARKER_NOTE, note);
        exit(EXIT_SUCCESS);
    }
}

static void save_frame(Shot shot)
{
    mark(MARKER_FRAME, shot.marker, shot.marker ? SHOT_HEAD + shot.size : 0);
    free(shot.marker);
    was_cleared = false;
    count_frame(shot.size);
}

static atomic_bool has_passed;

/* If the program then reads nothing back, glstep runs it again for its frames. */
static void pass_frame(void)
{
    if (!atomic_exchange(&has_passed, true))
        send_news(PRELOAD_FRAME_PASSED);
}

static void end_swap(Shot shot)
{
    if (frames_are_saved()) {
        save_frame(shot);
        return;
    }
    free(shot.marker);
    pass_frame();
    count_frame(0);
}

void glXSwapBuffers(Display *dpy, GLXDrawable drawable)
{
    const Shot shot = frames_are_saved() ? shoot_glx(drawable, true) : (Shot){0};
    NEXT(glXSwapBuffers)(dpy, drawable);
    end_swap(shot);
}

EGLBoolean eglSwapBuffers(EGLDisplay dpy, EGLSurface surface)
{
    const Shot shot = frames_are_saved() ? shoot_egl(dpy, surface) : (Shot){0};
    const EGLBoolean done = NEXT(eglSwapBuffers)(dpy, surface);
    if (done)
        end_swap(shot);
    else
        free(shot.marker);
    return done;
}

#define SWAP_WITH_DAMAGE(name)                                                                     \
    EXPORTED EGLBoolean name(EGLDisplay dpy, EGLSurface surface, const EGLint *rects,              \
                             EGLint count);                                                        \
    EGLBoolean name(EGLDisplay dpy, EGLSurface surface, const EGLint *rects, EGLint count)         \
    {                                                                                              \
        (void)rects;                                                                               \
        (void)count;                                                                               \
        return eglSwapBuffers(dpy, surface);                                                       \
    }

SWAP_WITH_DAMAGE(eglSwapBuffersWithDamageEXT)
SWAP_WITH_DAMAGE(eglSwapBuffersWithDamageKHR)

static bool draws_to_front(void)
{
    if (context_is_egl() || !DRIVER(glXGetCurrentDrawable)() ||
        driver_integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0)
        return false;
    const GLint buffer = driver_integer(GL_DRAW_BUFFER);
    return !window_is_double() || buffer == GL_FRONT || buffer == GL_FRONT_LEFT;
}

/* Programs flush more often than they draw: glutSwapBuffers does it too. So a flush shows a frame
 * only after a clear, or if the picture has changed. A new window counts as black. */
static bool is_news(Shot shot)
{
    static _Thread_local uint64_t last;
    static _Thread_local bool has_last;
    if (!shot.marker)
        return was_cleared;
    const char *pixels = shot.marker + SHOT_HEAD;
    const uint64_t hash = hash_add(HASH_START, (Bytes){pixels, shot.size});
    const bool has_changed =
        has_last ? hash != last : pixels[0] != 0 || memcmp(pixels, pixels + 1, shot.size - 1) != 0;
    last = hash;
    has_last = true;
    return has_changed || was_cleared;
}

static void end_flush(void)
{
    if ((!frames_are_saved() && has_passed) || !draws_to_front())
        return;
    if (!frames_are_saved()) {
        pass_frame();
        return;
    }
    const Shot shot = shoot_glx(DRIVER(glXGetCurrentDrawable)(), false);
    if (is_news(shot))
        save_frame(shot);
    else
        free(shot.marker);
}

void glFlush(void)
{
    NEXT(glFlush)();
    end_flush();
}

void glFinish(void)
{
    NEXT(glFinish)();
    end_flush();
}

/* Mesa's software drivers learn a window's new size only when they next show it, so that frame
 * would be drawn at the old size. Here it is shown at once. It has no defined contents yet. */
void frames_follow_size(void)
{
    static _Thread_local GLXDrawable known_drawable;
    static _Thread_local unsigned known[2];
    const GLXDrawable drawable =
        frames_are_saved() && !context_is_egl() ? DRIVER(glXGetCurrentDrawable)() : None;
    if (!drawable)
        return;
    Display *display = DRIVER(glXGetCurrentDisplay)();
    unsigned size[2] = {0};
    DRIVER(glXQueryDrawable)(display, drawable, GLX_WIDTH, &size[0]);
    DRIVER(glXQueryDrawable)(display, drawable, GLX_HEIGHT, &size[1]);
    const bool has_changed = drawable == known_drawable && memcmp(size, known, sizeof size) != 0;
    known_drawable = drawable;
    memcpy(known, size, sizeof size);
    if (!has_changed || was_cleared)
        return;
    if (window_is_double()) {
        DRIVER(glXSwapBuffers)(display, drawable);
    } else if (draws_to_front()) {
        DRIVER(glClear)(GL_COLOR_BUFFER_BIT);
        DRIVER(glFlush)();
    }
}

void glViewport(GLint x, GLint y, GLsizei width, GLsizei height)
{
    NEXT(glViewport)(x, y, width, height);
    frames_follow_size();
}

void glClear(GLbitfield mask)
{
    NEXT(glClear)(mask);
    if (mask & GL_COLOR_BUFFER_BIT)
        was_cleared = true;
}
