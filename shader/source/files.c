#include "shader/source/files.h"

#include "core/base/file.h"
#include "core/base/unicode.h"

#include <string.h>
#include <sys/stat.h>

const Bytes *shader_files_find(const ShaderFiles *files, const char *path)
{
    return path ? map_get(&files->contents, path) : NULL;
}

const Bytes *shader_files_add(ShaderFiles *files, const char *path, Bytes contents)
{
    const Bytes text = unicode_to_utf8(files->arena, contents);
    Bytes *kept = arena_new(files->arena, Bytes);
    *kept = (Bytes){arena_copy(files->arena, text.data, text.size), text.size};
    path = arena_string(files->arena, path);
    map_put(files->arena, &files->contents, path, kept);
    vec_push(files->arena, &files->paths, path);
    return kept;
}

const Bytes *shader_files_read(ShaderFiles *files, const char *path, Error *error)
{
    const Bytes *known = shader_files_find(files, path);
    if (known)
        return known;
    SCRATCH_ARENA(scratch);
    Bytes contents;
    return file_read(&scratch, path, SHADER_MAX_FILE_BYTES, &contents, error)
               ? shader_files_add(files, path, contents)
               : NULL;
}

bool definition_is_of(const char *definition, const char *name)
{
    return string_starts_with(definition, name) && strchr("=", definition[strlen(name)]);
}

bool shader_files_define(const ShaderFiles *files, const char *name)
{
    for (size_t i = 0; i < files->defines.count; i++) {
        if (definition_is_of(files->defines.items[i], name))
            return true;
    }
    return false;
}

/* Only a plain file will do: reading a pipe or a device might never end. */
static const char *file_in(Arena *arena, const char *folder, const char *name)
{
    const char *path = path_join(arena, folder, name);
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

/* Shader packs, and ARB_shading_language_include, write /name for a file at the top of the pack. */
const char *shader_files_locate(const ShaderFiles *files, IncludeName include)
{
    Arena *arena = files->arena;
    char *name = arena_string(arena, include.name);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *relative = name + strspn(name, "/");
    const char *beside = path_folder(arena, include.includer);
    const char *path = !include.is_angled && *name != '/' ? file_in(arena, beside, name) : NULL;
    for (size_t i = 0; !path && i < files->include_folders.count; i++)
        path = file_in(arena, files->include_folders.items[i], relative);
    if (!path)
        path = file_in(arena, path_folder(arena, include.root), relative);
    return path ? path : file_in(arena, beside, name);
}
