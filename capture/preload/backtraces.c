/* Keeps apitrace's backtraces working while the program exits. They rest on C++ objects that are
 * made at the first GL call, and so destroyed before the exit handlers of GLUT and of the program,
 * which still call GL. Here those objects are never destroyed. */
#include "capture/preload/preload.h"

#include <link.h>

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

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ ABI's name
EXPORTED int __cxa_atexit(void (*destroy)(void *), void *object, void *library);
int __cxa_atexit(void (*destroy)(void *), void *object, void *library)
{
    const bool is_tracers = (uintptr_t)library >= tracer.start && (uintptr_t)library < tracer.end;
    return is_tracers ? 0 : NEXT(__cxa_atexit)(destroy, object, library);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
