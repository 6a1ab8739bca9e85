/* Puts libglstep-sc2 ahead of this library, so that the trace holds the ES calls which the layer
 * makes. Behind apitrace it would get apitrace's own queries, which OpenGL SC 2.0 forbids. Only a
 * running program tells which copy of the layer it uses, so it is started anew before its main().
 */
#include "capture/preload/preload.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* In the second start: LD_PRELOAD as it was, for the program's children. */
#define FIRST_PRELOAD "GLSTEP_CAPTURE_FIRST_PRELOAD"

/* Stops at the first library with GL's calls, and gives its path if it is the layer. */
static int find_layer(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    if (strstr(library->dlpi_name, "/libglstep-sc2.so"))
        *(const char **)path = library->dlpi_name;
    return *(const char **)path || strstr(library->dlpi_name, "/libGLES") ||
           strstr(library->dlpi_name, "/libGL.");
}

/* LD_PRELOAD cannot hold a space or a colon, so such a path goes by a descriptor. */
static char *preload_with(const char *layer, const char *others)
{
    char *list = NULL;
    const int size = strpbrk(layer, " :")
                         ? asprintf(&list, "/proc/self/fd/%d:%s", open(layer, O_RDONLY), others)
                         : asprintf(&list, "%s:%s", layer, others);
    return size < 0 ? NULL : list;
}

/* The GNU C library gives a constructor the arguments of main(). */
__attribute__((constructor)) static void put_layer_first(int argc, char **argv)
{
    (void)argc;
    const char *first = getenv(FIRST_PRELOAD), *others = getenv("LD_PRELOAD"), *layer = NULL;
    if (first) {
        setenv("LD_PRELOAD", first, true);
        unsetenv(FIRST_PRELOAD);
        return;
    }
    dl_iterate_phdr(find_layer, (void *)&layer);
    char *list = layer && others ? preload_with(layer, others) : NULL;
    if (!list)
        return;
    setenv(FIRST_PRELOAD, others, true);
    setenv("LD_PRELOAD", list, true);
    /* The trace shows only that the layer refused a call, so the layer itself says why. */
    setenv("GLSTEP_SC_EXPLAIN", "1", false);
    const char *program = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    execv(program, argv);
    perror(program);
    _Exit(EXIT_FAILURE);
}
