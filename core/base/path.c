/* The path helpers of core/base/file.h. */
#include "core/base/file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_is_yaml(const char *path)
{
    return string_ends_with(path, ".yaml") || string_ends_with(path, ".yml");
}

bool path_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool path_stays_inside(const char *name)
{
    return name[0] != '\0' && name[0] != '/' && strcmp(name, "..") != 0 &&
           !string_starts_with(name, "../") && !string_ends_with(name, "/..") &&
           !strstr(name, "/../");
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0)
        return arena_format(arena, "%s", name);
    return arena_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_resolve(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return arena_string(arena, real);
    const char *folder = path_folder(arena, path), *base = path_base(path);
    if (strcmp(folder, path) == 0 || strlen(path) >= PATH_MAX)
        return path;
    folder = path_resolve(arena, folder);
    if (base[0] == '\0' || strcmp(base, ".") == 0)
        return folder;
    if (strcmp(base, "..") == 0)
        return path_folder(arena, folder);
    const char *joined = path_join(arena, folder, base);
    return realpath(joined, real) ? arena_string(arena, real) : joined;
}

bool path_lies_in(Arena *arena, const char *path, const char *folder)
{
    return string_starts_with(path_join(arena, path_resolve(arena, path), ""),
                              path_join(arena, path_resolve(arena, folder), ""));
}

const char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *base = path_base(path);
    const char *dot = strrchr(base, '.');
    return dot && dot != base ? dot : "";
}
