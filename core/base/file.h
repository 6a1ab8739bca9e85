/* Reading files, and writing them whole or not at all. */
#ifndef GLSTEP_CORE_BASE_FILE_H
#define GLSTEP_CORE_BASE_FILE_H

#include "core/base/error.h"
#include "core/base/vec.h"

/* Reads a file or pipe of at most `limit` bytes. A NUL follows the bytes. */
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents, Error *error);

/* Reads `name`, which must stay inside `folder` even after links are followed. */
bool file_read_inside(Arena *arena, const char *folder, const char *name, size_t limit,
                      Bytes *contents, Error *error);

/* Replaces the file in one step, making its folder if need be. A failure or an interrupt leaves the
 * old file as it was. */
bool file_write(const char *path, Bytes contents, Error *error);

/* Contents too large to hold at once. `next` gives a part, which lasts until the next call, or an
 * empty one at the end. */
typedef struct FileParts {
    Bytes (*next)(void *state);
    void *state;
} FileParts;

bool file_write_parts(const char *path, FileParts parts, Error *error);

/* Fails as file_write() would, as far as can be told without writing: for use before long work. */
bool file_may_write(const char *path, Error *error);

/* Files held in memory, named by relative paths: a pipeline, a report, a program to ship. */
typedef struct BundleFile {
    const char *name;
    Bytes contents;
} BundleFile;
typedef VEC(BundleFile) Bundle;

const BundleFile *bundle_find(const Bundle *bundle, const char *name);

/* Writes all the files under `folder` or none of them, and leaves other files there alone. */
bool bundle_write(const Bundle *bundle, const char *folder, Error *error);

/* Makes a folder and its parents. */
bool folder_make(const char *path, Error *error);
/* Appends the names in a folder, sorted, without those that start with a dot. */
bool folder_list(Arena *arena, const char *path, Strings *names, Error *error);

bool path_is_folder(const char *path);
bool path_exists(const char *path);
/* Judged by its extension. */
bool path_is_yaml(const char *path);
/* Whether both are there, and are one file or folder. */
bool path_same(const char *a, const char *b);
/* True for a relative path with no `..` in it. */
bool path_stays_inside(const char *name);
NEVER_NULL const char *path_join(Arena *arena, const char *folder, const char *name);
/* An absolute path with no link, `.` or `..` in it. Its last parts need not exist. */
NEVER_NULL const char *path_resolve(Arena *arena, const char *path);
/* Whether `path` is `folder` or lies below it, once both are resolved. */
bool path_lies_in(Arena *arena, const char *path, const char *folder);
/* "." when the path names no folder. */
NEVER_NULL const char *path_folder(Arena *arena, const char *path);
NEVER_NULL const char *path_base(const char *path);
/* With its dot, or "". */
NEVER_NULL const char *path_extension(const char *path);

#endif
