/* The user's files that one command reads shaders from, with its -D and -I. */
#ifndef GLSTEP_SHADER_SOURCE_FILES_H
#define GLSTEP_SHADER_SOURCE_FILES_H

#include "core/base/error.h"
#include "core/base/map.h"
#include "core/base/vec.h"

enum { SHADER_MAX_FILE_BYTES = 16 << 20 };

/* Fill in the first three fields. */
typedef struct ShaderFiles {
    Arena *arena;
    Strings defines; /* NAME or NAME=VALUE */
    Strings include_folders;
    Strings paths; /* of all that has been read */
    Map contents;  /* Bytes, by path */
    /* Errors do not show their line. To find it takes a pass over the file, which is too slow for a
     * reader that goes on after each error. */
    bool omits_quotes;
} ShaderFiles;

/* Reads a file once, as UTF-8 with a NUL after it. */
const Bytes *shader_files_read(ShaderFiles *files, const char *path, Error *error);
/* The same for a file that the caller has read. */
NEVER_NULL const Bytes *shader_files_add(ShaderFiles *files, const char *path, Bytes contents);
/* NULL if it has not been read. `path` may be NULL. */
const Bytes *shader_files_find(const ShaderFiles *files, const char *path);

/* Whether NAME or NAME=VALUE defines that name. */
bool definition_is_of(const char *definition, const char *name);
bool shader_files_define(const ShaderFiles *files, const char *name);

/* What an #include says, and where. */
typedef struct IncludeName {
    const char *name;
    bool is_angled;       /* <name>, which looks in the -I folders first */
    const char *includer; /* the file that holds the #include */
    const char *root;     /* the file that the user named */
} IncludeName;

/* The path of the file that it means, or NULL. */
const char *shader_files_locate(const ShaderFiles *files, IncludeName include);

#endif
