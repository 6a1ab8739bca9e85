/* GL's calls under their own names, and the report of the bridge's faults. */
#include "desktop/desktop.h"

#define BRIDGE_PLAIN_NAMES
#include <GL/gl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* A tracer may stand in for dlopen, and none does for dlmopen. */
static void *load(const char *path)
{
    /* A library that is bound so would free the sanitizer's memory with the C library's free(). */
    if (dlsym(RTLD_DEFAULT, "__asan_init")) {
        fputs("bridge: `run` cannot take a program that has AddressSanitizer. Build it without, or "
              "link it with libbridge.a.\n",
              stderr);
        _exit(EXIT_FAILURE);
    }
    void *library = dlmopen(LM_ID_BASE, path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) {
        fprintf(stderr, "bridge: %s\n", dlerror());
        _exit(EXIT_FAILURE);
    }
    return library;
}

static Procedure find_in(void *library, const char *name)
{
    const void *address = dlsym(library, name);
    Procedure procedure;
    memcpy(&procedure, &address, sizeof procedure);
    return procedure;
}

Procedure system_procedure(const char *name)
{
    static void *egl;
    egl = egl ? egl : load(SYSTEM_EGL);
    return find_in(egl, name);
}

static const char *own_path(void)
{
    static const char anchor;
    Dl_info own;
    return dladdr(&anchor, &own) ? own.dli_fname : "./";
}

Procedure find_own_call(const char *name)
{
    static void *own;
    own = own ? own : dlmopen(LM_ID_BASE, own_path(), RTLD_LAZY | RTLD_NOLOAD);
    return find_in(own, name);
}

static void *bridge_library(void)
{
    static void *library;
    if (!library) {
        char path[4096];
        snprintf(path, sizeof path, "%.*s/libbridge.so",
                 (int)(strrchr(own_path(), '/') - own_path()), own_path());
        library = load(path);
        inner()->start(system_procedure);
        inner()->set_callback(report_fault, NULL);
    }
    return library;
}

const Inner *inner(void)
{
    static const Inner *door;
    void *library = bridge_library();
    return door = door ? door : dlsym(library, "bridge_inner");
}

static unsigned long fault_count;

/* A display would repeat its faults in every frame, so each is printed once. */
void report_fault(unsigned error, const char *description, void *user)
{
    static char *printed[20];
    size_t at = 0;
    (void)error, (void)user;
    fault_count++;
    while (at < sizeof printed / sizeof *printed && printed[at] &&
           strcmp(printed[at], description) != 0)
        at++;
    if (at < sizeof printed / sizeof *printed && !printed[at]) {
        printed[at] = strdup(description);
        fprintf(stderr, "bridge: %s\n", description);
    }
}

__attribute__((destructor)) static void fail_after_faults(void)
{
    if (fault_count > 0) {
        fprintf(stderr, "bridge: %lu calls failed, so the results are not whole\n", fault_count);
        fflush(NULL);
        _exit(EXIT_FAILURE);
    }
}

static Procedure bridge_call(const char *name)
{
    char prefixed[128];
    snprintf(prefixed, sizeof prefixed, "bridge_%s", name);
    return find_in(bridge_library(), prefixed);
}

static GLint bridge_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* EGL has no front buffer, so a swap shows what was drawn to that. */
static void flush_and_show(void)
{
    if (!current.context->is_egl && inner()->front_is_due())
        show_frame(current.display, current.surface);
}

#define BRIDGE(function)                                                                           \
    __extension__({                                                                                \
        static Procedure found;                                                                    \
        (__typeof__(&(function)))(found = found ? found : bridge_call(#function));                 \
    })

static void own_flush(void)
{
    BRIDGE(glFlush)();
    flush_and_show();
}

static void own_finish(void)
{
    BRIDGE(glFinish)();
    flush_and_show();
}

/* To ask for the window's size takes a trip to the X server. A new viewport is the sign of one. */
static void own_viewport(GLint x, GLint y, GLsizei width, GLsizei height)
{
    static GLint last[4];
    const GLint box[] = {x, y, width, height};
    if (memcmp(last, box, sizeof box) != 0 && bridge_integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0)
        follow_window_size();
    memcpy(last, box, sizeof box);
    BRIDGE(glViewport)(x, y, width, height);
}

/* For a program that keeps its viewport when its window changes. */
static void own_clear(GLbitfield buffers)
{
    enum { PATIENCE_MS = 50 };
    static long long last;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const long long now = time.tv_sec * 1000LL + time.tv_nsec / 1000000;
    if (now - last >= PATIENCE_MS) {
        last = now;
        follow_window_size();
    }
    BRIDGE(glClear)(buffers);
}

/* These lead to a float pbuffer's framebuffer object. */
static void own_bind_framebuffer(GLenum target, GLuint name)
{
    BRIDGE(glBindFramebuffer)(target, name == 0 ? current.context->stand_in : name);
}

static GLenum color_buffer(GLenum buffer)
{
    const bool is_side = buffer >= GL_FRONT_LEFT && buffer <= GL_FRONT_AND_BACK;
    return is_side && current.context->stand_in ? GL_COLOR_ATTACHMENT0 : buffer;
}

static void own_draw_buffer(GLenum buffer)
{
    BRIDGE(glDrawBuffer)(color_buffer(buffer));
}

static void own_read_buffer(GLenum buffer)
{
    BRIDGE(glReadBuffer)(color_buffer(buffer));
}

static Procedure target_of(const char *name)
{
    static const struct {
        const char *name;
        Procedure procedure;
    } own[] = {{"glFlush", own_flush},
               {"glFinish", own_finish},
               {"glClear", (Procedure)own_clear},
               {"glViewport", (Procedure)own_viewport},
               {"glBindFramebuffer", (Procedure)own_bind_framebuffer},
               {"glBindFramebufferEXT", (Procedure)own_bind_framebuffer},
               {"glDrawBuffer", (Procedure)own_draw_buffer},
               {"glReadBuffer", (Procedure)own_read_buffer}};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        if (strcmp(own[i].name, name) == 0)
            return own[i].procedure;
    }
    return bridge_call(name);
}

/* As in desktop GL, a call with no context does nothing. */
static long without_context(void)
{
    return 0;
}

#define CALL(type, name, parameters, gives, arguments)                                             \
    type name parameters                                                                           \
    {                                                                                              \
        static Procedure found;                                                                    \
        found = found ? found : target_of(#name);                                                  \
        const Procedure callee = current.context ? found : (Procedure)without_context;             \
        gives((__typeof__(&name))callee) arguments;                                                \
    }
#include "desktop/calls.h"

static long unknown_call(void)
{
    report_fault(GL_INVALID_OPERATION,
                 "the program made a call of a later GL, which was not built into the bridge",
                 NULL);
    return 0;
}

/* As with Mesa, any name has an address. */
Procedure find_gl_call(const char *name)
{
    if (strncmp(name, "gl", 2) != 0 || strncmp(name, "glX", 3) == 0)
        return NULL;
    return find_own_call(name) ? find_own_call(name) : (Procedure)unknown_call;
}
