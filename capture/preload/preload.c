/* Finds the next library's functions, hands out this one's, and writes markers. */
#include "capture/preload/preload.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static Procedure as_procedure(void *address)
{
    Procedure procedure = NULL;
    memcpy(&procedure, &address, sizeof procedure);
    return procedure;
}

Procedure next_procedure(const char *name)
{
    return as_procedure(dlsym(RTLD_NEXT, name));
}

/* Nobody intercepts dlmopen. */
Procedure driver_procedure(const char *name)
{
    const bool is_egl = context_is_egl() || strncmp(name, "egl", strlen("egl")) == 0;
    void *library = dlmopen(LM_ID_BASE, is_egl ? "libEGL.so.1" : "libGL.so.1", RTLD_LAZY);
    const Procedure find =
        as_procedure(dlsym(library, is_egl ? "eglGetProcAddress" : "glXGetProcAddressARB"));
    return ((PFNEGLGETPROCADDRESSPROC)find)(name);
}

bool program_names(const char *text)
{
    const int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const off_t size = lseek(descriptor, 0, SEEK_END);
    void *bytes = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED)
        return false;
    const bool found = memmem(bytes, (size_t)size, text, strlen(text));
    munmap(bytes, (size_t)size);
    return found;
}

/* In it, dlsym finds this library's functions and no other GL function. */
static void *own_handle(void)
{
    static const char anchor;
    Dl_info own;
    return dladdr(&anchor, &own) ? dlmopen(LM_ID_BASE, own.dli_fname, RTLD_LAZY) : NULL;
}

static bool in_one_library(const void *a, const void *b)
{
    Dl_info first, second;
    return a && b && dladdr(a, &first) && dladdr(b, &second) && first.dli_fbase == second.dli_fbase;
}

void send_news(const char *line)
{
    const char *path = getenv(PRELOAD_NEWS);
    FILE *news = path ? fopen(path, "ae") : NULL;
    if (!news)
        return;
    fputs(line, news);
    fclose(news);
}

void require_traced(const char *name)
{
    if (in_one_library(dlsym(RTLD_NEXT, name), dlsym(RTLD_NEXT, "glStringMarkerGREMEDY")))
        return;
    send_news(PRELOAD_OTHER_API);
    _Exit(EXIT_FAILURE);
}

/* This library's own function of that name, if it has one, and otherwise `found`. */
static Procedure prefer_own(const char *name, Procedure found)
{
    static _Thread_local void *handle;
    if (!handle)
        handle = own_handle();
    void *own = found ? dlsym(handle, name) : NULL;
    dlerror();
    return own ? as_procedure(own) : found;
}

/* GLEW asks GLX for its functions in an EGL program too. apitrace's library for EGL does not see
 * that, and the calls would pass it by. */
static Procedure find_for_glx(const char *name, Procedure found)
{
    if (found && name[0] == 'g' && strncmp(name, "glX", strlen("glX")) != 0 && context_is_egl())
        found = NEXT(eglGetProcAddress)(name);
    return prefer_own(name, found);
}

Procedure glXGetProcAddress(const GLubyte *procname)
{
    return find_for_glx((const char *)procname, NEXT(glXGetProcAddress)(procname));
}

Procedure glXGetProcAddressARB(const GLubyte *name)
{
    return find_for_glx((const char *)name, NEXT(glXGetProcAddressARB)(name));
}

Procedure eglGetProcAddress(const char *procname)
{
    return prefer_own(procname, NEXT(eglGetProcAddress)(procname));
}

static bool is_driver(const void *code)
{
    Dl_info library;
    const char *name = dladdr(code, &library) ? strrchr(library.dli_fname, '/') : NULL;
    return name && (strstr(name, "/libGL.") || strstr(name, "/libGLX") || strstr(name, "/libEGL") ||
                    strstr(name, "/libGLES") || strstr(name, "/libnvidia"));
}

static bool is_behind_layer(void)
{
    static const char name[] = "glProgramBinary";
    return dlsym(RTLD_DEFAULT, name) != dlsym(own_handle(), name);
}

/* apitrace answers a program's dlopen of libGL with its own handle, whose symbols pass this library
 * by. The whole program's handle finds this library's first, and then apitrace's. A driver must get
 * the real libraries. The SC layer stands ahead of this library and would find itself, so it gets
 * this library's handle, and asks eglGetProcAddress for the rest. */
void *dlopen(const char *file, int mode)
{
    if (is_driver(__builtin_return_address(0)))
        return dlmopen(LM_ID_BASE, file, mode);
    static const char probe[] = "glStringMarkerGREMEDY";
    void *handle = NEXT(dlopen)(file, mode);
    if (handle && file && strstr(file, "GL") && dlsym(handle, probe) == dlsym(RTLD_NEXT, probe))
        return is_behind_layer() ? own_handle() : dlmopen(LM_ID_BASE, NULL, RTLD_LAZY);
    if (handle)
        dlerror();
    return handle;
}

void mark(const char *head, const void *contents, size_t size)
{
    const size_t head_size = strlen(head);
    char *marker = size < INT_MAX - head_size ? malloc(head_size + size + 1) : NULL;
    if (!marker) {
        NEXT(glStringMarkerGREMEDY)((GLsizei)head_size, head);
        return;
    }
    memcpy(marker, head, head_size + 1);
    if (size > 0)
        memcpy(marker + head_size, contents, size);
    NEXT(glStringMarkerGREMEDY)((GLsizei)(head_size + size), marker);
    free(marker);
}

void mark_text(const char *head, const char *text)
{
    mark(head, text, strlen(text));
}

void report_stand_in(const char *what)
{
    mark_text(MARKER_STAND_IN, what);
}

bool grant_display_stand_in(const char *what)
{
    const char *granted = getenv(PRELOAD_STAND_INS);
    if (!frames_are_saved() || (granted && !strstr(granted, what)))
        return false;
    report_stand_in(what);
    return true;
}

GLint get_integer(GLenum name)
{
    GLint value = 0;
    NEXT(glGetIntegerv)(name, &value);
    return value;
}

GLint driver_integer(GLenum name)
{
    GLint value = 0;
    DRIVER(glGetIntegerv)(name, &value);
    return value;
}
