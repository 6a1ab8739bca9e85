#include "core/base/install.h"

#include "core/base/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *program_folder(Arena *arena)
{
    char path[PATH_MAX];
    return realpath("/proc/self/exe", path) ? path_folder(arena, path) : GLSTEP_BINDIR;
}

/* The build leaves a link to the source tree beside the programs. Returns NULL once installed. */
static const char *source_tree(Arena *arena)
{
    char path[PATH_MAX];
    const char *link = path_join(arena, program_folder(arena), ".source");
    return realpath(link, path) ? arena_string(arena, path) : NULL;
}

/* Finds a folder that configure set, in an installation that may have been moved since. The running
 * program's own folder shows where the prefix is now. */
static const char *relocate(Arena *arena, const char *configured)
{
    static const char *const homes[] = {GLSTEP_BINDIR, GLSTEP_HELPERDIR};
    const char *folder = program_folder(arena);
    const size_t prefix = strlen(GLSTEP_PREFIX);
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        if (!string_starts_with(configured, GLSTEP_PREFIX) ||
            !string_starts_with(homes[i], GLSTEP_PREFIX) ||
            !string_ends_with(folder, homes[i] + prefix))
            continue;
        const size_t root = strlen(folder) - strlen(homes[i] + prefix);
        const char *moved = arena_format(arena, "%.*s%s", (int)root, folder, configured + prefix);
        if (path_exists(moved))
            return moved;
    }
    return configured;
}

const char *install_helper(Arena *arena, const char *name)
{
    if (!source_tree(arena))
        return path_join(arena, relocate(arena, GLSTEP_HELPERDIR), name);
    /* Libtool keeps a module in .libs until it is installed. */
    return arena_format(arena, "%s/%s%s", program_folder(arena),
                        string_ends_with(name, ".so") ? ".libs/" : "", name);
}

const char *install_data(Arena *arena, const char *name)
{
    const char *source = source_tree(arena);
    return path_join(arena, source ? source : relocate(arena, GLSTEP_DATADIR), name);
}

const char *install_libraries(Arena *arena)
{
    return source_tree(arena) ? path_join(arena, program_folder(arena), ".libs")
                              : relocate(arena, GLSTEP_LIBDIR);
}

const char *install_layer_headers(Arena *arena)
{
    const char *source = source_tree(arena);
    return source ? path_join(arena, source, "glsc2/layer/include")
                  : relocate(arena, GLSTEP_INCLUDEDIR "/glstep-sc2");
}
