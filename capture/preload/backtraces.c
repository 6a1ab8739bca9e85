/* Keeps apitrace's backtraces quick, and working while the program exits. */
/* A fortified fcntl.h would define open() too. */
#undef _FORTIFY_SOURCE
#include "capture/preload/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdarg.h>
#include <string.h>

typedef struct AddressRange {
    uintptr_t start;
    uintptr_t end;
} AddressRange;

/* Empty until apitrace's global objects have been made. Theirs are the destructors that finish the
 * trace. */
static AddressRange tracer;

static int find_tracer(struct dl_phdr_info *library, size_t size, void *inside)
{
    (void)size;
    AddressRange range = {UINTPTR_MAX, 0};
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const uintptr_t start = library->dlpi_addr + library->dlpi_phdr[i].p_vaddr;
        if (library->dlpi_phdr[i].p_type != PT_LOAD)
            continue;
        range.start = start < range.start ? start : range.start;
        range.end = start + library->dlpi_phdr[i].p_memsz;
    }
    const bool found = (uintptr_t)inside >= range.start && (uintptr_t)inside < range.end;
    if (found)
        tracer = range;
    return found;
}

/* A library that is preloaded later is initialized earlier, so apitrace's has been by now. */
__attribute__((constructor)) static void watch_tracer(void)
{
    dl_iterate_phdr(find_tracer, dlsym(RTLD_NEXT, "glStringMarkerGREMEDY"));
}

static bool is_in_tracer(const void *address)
{
    return (uintptr_t)address >= tracer.start && (uintptr_t)address < tracer.end;
}

/* The first backtrace unpacks every debug file that the system has for a loaded library. For the C
 * library alone that takes longer than a small program's run, and no line in it is the user's. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
EXPORTED int open(const char *path, int flags, ...)
{
    static const char debug_files[] = "/usr/lib/debug/";
    if (is_in_tracer(__builtin_return_address(0)) &&
        strncmp(path, debug_files, strlen(debug_files)) == 0) {
        errno = ENOENT;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

/* Backtraces rest on C++ objects that are made at the first GL call, and so destroyed before the
 * exit handlers of GLUT and of the program, which still call GL. Here they are never destroyed. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ ABI's name
EXPORTED int __cxa_atexit(void (*destroy)(void *), void *object, void *library);
int __cxa_atexit(void (*destroy)(void *), void *object, void *library)
{
    return is_in_tracer(library) ? 0 : NEXT(__cxa_atexit)(destroy, object, library);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
