#include "core/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_io(Error *error, const char *path, const char *action)
{
    return fail_at(error, ERROR_IO, (Location){.file = path}, "cannot %s: %s", action,
                   strerror(errno));
}

static bool read_all(Arena *arena, int fd, const char *path, size_t limit, Bytes *contents,
                     Error *error)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return fail_io(error, path, "read");
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 0;
    size_t size = 0;
    char *data = NULL;
    for (;;) {
        if (size > limit || (!data && capacity > 0 && capacity - 1 > limit))
            return fail_at(error, ERROR_LIMIT, (Location){.file = path},
                           "the file is larger than the limit of %zu bytes", limit);
        if (!data || size == capacity) {
            capacity = size == capacity ? capacity * 2 + 4096 : capacity;
            char *grown = arena_try_alloc(arena, capacity + 1, 1);
            if (!grown)
                return fail_io(error, path, "hold the file in memory");
            data = data ? memcpy(grown, data, size) : grown;
        }
        const ssize_t got = read(fd, data + size, capacity - size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return fail_io(error, path, "read");
        size += got > 0 ? (size_t)got : 0;
    }
    *contents = (Bytes){data, size};
    return true;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents, Error *error)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail_io(error, path, "read");
    const bool ok = read_all(arena, fd, path, limit, contents, error);
    close(fd);
    return ok;
}

static bool is_inside(const char *real_path, const char *real_folder)
{
    const size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) == 0 && real_path[length] == '/';
}

bool file_read_inside(Arena *arena, const char *folder, const char *name, size_t limit,
                      Bytes *contents, Error *error)
{
    const char *path = path_join(arena, folder, name);
    char real_folder[PATH_MAX];
    char real_path[PATH_MAX];
    struct stat status;
    const bool inside = path_stays_inside(name);
    if (inside && (!realpath(folder, real_folder) || !realpath(path, real_path)))
        return fail_io(error, path, "read");
    if (!inside || !is_inside(real_path, real_folder)) {
        error_set(error, ERROR_INPUT, "'%s' lies outside the folder %s", name, folder);
        error_hint(error, "copy the file into that folder");
        return false;
    }
    if (stat(real_path, &status) != 0 || !S_ISREG(status.st_mode))
        return fail_at(error, ERROR_INPUT, (Location){.file = path}, "not an ordinary file");
    return file_read(arena, path, limit, contents, error);
}

const BundleFile *bundle_find(const Bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->count; i++) {
        if (strcmp(bundle->items[i].name, name) == 0)
            return &bundle->items[i];
    }
    return NULL;
}

bool folder_make(const char *path, Error *error)
{
    SCRATCH_ARENA(arena);
    char *partial = arena_format(&arena, "%s/", path);
    bool ok = true;
    for (char *end = strchr(partial + 1, '/'); ok && end; end = strchr(end + 1, '/')) {
        *end = '\0';
        if (mkdir(partial, 0777) != 0) {
            const int cause = errno == EEXIST ? ENOTDIR : errno;
            ok = path_is_folder(partial);
            errno = cause;
            if (!ok)
                fail_io(error, partial, "make the folder");
        }
        *end = '/';
    }
    return ok;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_list(Arena *arena, const char *path, Strings *names, Error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return fail_io(error, path, "list");
    const size_t first = names->count;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] != '.')
            vec_push(arena, names, arena_string(arena, entry->d_name));
    }
    closedir(folder);
    if (names->count > first)
        qsort(names->items + first, names->count - first, sizeof *names->items, compare_names);
    return true;
}

/* A file that is written under a temporary name, and renamed once all the files are written. */
typedef struct Staged {
    const char *path;
    const char *temporary;
} Staged;

typedef struct Staging {
    Arena arena;
    VEC(Staged) files;
    size_t moved;     /* how many of them are in place */
    sigset_t signals; /* the mask to go back to */
} Staging;

/* Writes everything, and closes `fd` in any case. */
/* A FileParts whose state is the Bytes that are left. */
static Bytes all_at_once(void *state)
{
    Bytes *left = state;
    const Bytes part = *left;
    left->size = 0;
    return part;
}

static bool write_and_close(int fd, const char *path, FileParts parts, Error *error)
{
    for (Bytes left = {0}; left.size > 0 || (left = parts.next(parts.state)).size > 0;) {
        const ssize_t wrote = write(fd, left.data, left.size);
        if (wrote < 0 && errno != EINTR) {
            fail_io(error, path, "write");
            close(fd);
            return false;
        }
        if (wrote > 0)
            left = (Bytes){left.data + wrote, left.size - (size_t)wrote};
    }
    return close(fd) == 0 || fail_io(error, path, "write");
}

static bool stage(Staging *staging, const char *path, FileParts parts, Error *error)
{
    Arena *arena = &staging->arena;
    vec_reserve(arena, &staging->files);
    const char *folder = path_folder(arena, path);
    struct stat old;
    const bool replaces = lstat(path, &old) == 0;
    if (replaces && S_ISDIR(old.st_mode))
        return fail_at(error, ERROR_IO, (Location){.file = path}, "cannot write: it is a folder");
    if (!folder_make(folder, error))
        return false;
    const mode_t mode = replaces && S_ISREG(old.st_mode) ? old.st_mode & 0777U : 0666U;
    for (size_t attempt = staging->files.count;; attempt++) {
        const char *temporary = arena_format(arena, "%s/.glstep-%d-%zu", folder, getpid(), attempt);
        const int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (fd >= 0) {
            vec_push(arena, &staging->files, (Staged){path, temporary});
            return write_and_close(fd, path, parts, error);
        }
        if (errno != EEXIST)
            return fail_io(error, path, "write");
    }
}

static void end_staging(void *resource)
{
    Staging *staging = resource;
    for (size_t i = staging->moved; i < staging->files.count; i++)
        unlink(staging->files.items[i].temporary);
    arena_free(&staging->arena);
    sigprocmask(SIG_SETMASK, &staging->signals, NULL);
}

/* Interrupts wait until the temporary files are either in place or gone. `parts`, unless it is
 * NULL, gives the contents of the one file. */
static bool write_files(const BundleFile *files, size_t count, const char *folder,
                        const FileParts *parts, Error *error)
{
    static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(held_signals); i++)
        sigaddset(&held, held_signals[i]);
    Staging staging = {0};
    sigprocmask(SIG_BLOCK, &held, &staging.signals);
    ON_OUT_OF_MEMORY(end_staging, &staging);

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Bytes left = files[i].contents;
        ok = stage(&staging, path_join(&staging.arena, folder, files[i].name),
                   parts ? *parts : (FileParts){all_at_once, &left}, error);
    }
    for (; ok && staging.moved < staging.files.count; staging.moved += ok) {
        const Staged *file = &staging.files.items[staging.moved];
        ok = rename(file->temporary, file->path) == 0 || fail_io(error, file->path, "write");
    }
    end_staging(&staging);
    return ok;
}

static bool is_open_as(int fd, const struct stat *file)
{
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

/* Opens a file that must be written to and not replaced: a device, a pipe, or the log file that
 * /dev/stdout or /dev/stderr leads to. For a log the open stream is duplicated, so that writing
 * goes on from its current position. */
static int open_in_place(const char *path, const struct stat *file)
{
    if (!S_ISREG(file->st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    return fcntl(is_open_as(STDOUT_FILENO, file) ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC,
                 0);
}

bool file_write(const char *path, Bytes contents, Error *error)
{
    return file_write_parts(path, (FileParts){all_at_once, &contents}, error);
}

bool file_write_parts(const char *path, FileParts parts, Error *error)
{
    struct stat status;
    const bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if (stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) ||
         (is_link && (is_open_as(STDOUT_FILENO, &status) || is_open_as(STDERR_FILENO, &status))))) {
        const int fd = open_in_place(path, &status);
        return fd >= 0 ? write_and_close(fd, path, parts, error) : fail_io(error, path, "write");
    }
    char real_path[PATH_MAX];
    const BundleFile file = {is_link && realpath(path, real_path) ? real_path : path, {0}};
    return write_files(&file, 1, ".", &parts, error);
}

bool file_may_write(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        errno = EISDIR;
        if (!S_ISREG(status.st_mode))
            return !S_ISDIR(status.st_mode) || fail_io(error, path, "write");
        if (is_open_as(STDOUT_FILENO, &status) || is_open_as(STDERR_FILENO, &status))
            return true;
    }
    SCRATCH_ARENA(arena);
    char real_path[PATH_MAX];
    const char *folder = path_folder(&arena, realpath(path, real_path) ? real_path : path);
    while (!path_exists(folder) && !string_equal(folder, path_folder(&arena, folder)))
        folder = path_folder(&arena, folder);
    return access(path_join(&arena, folder, "."), W_OK) == 0 || fail_io(error, path, "write");
}

bool bundle_write(const Bundle *bundle, const char *folder, Error *error)
{
    for (size_t i = 0; i < bundle->count; i++) {
        if (!path_stays_inside(bundle->items[i].name))
            return fail(error, ERROR_INPUT, "'%s' lies outside the output folder %s",
                        bundle->items[i].name, folder);
    }
    return folder_make(folder, error) &&
           write_files(bundle->items, bundle->count, folder, NULL, error);
}
