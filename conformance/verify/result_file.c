#include "conformance/verify/result_file.h"

#include "core/array/array_file.h"
#include "core/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *path_aside(Arena *arena, const char *path)
{
    return arena_format(arena, "%s.before-glstep", path);
}

static bool move_aside(Arena *arena, const char *path, const char *original, Error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || fail(error, ERROR_IO, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, ERROR_USAGE, "%s: a result must be a plain file", path);
    if (path_same(path_folder(arena, path), original))
        return fail(error, ERROR_USAGE, "%s: a result cannot lie in the original's folder", path);
    return rename(path, path_aside(arena, path)) == 0 ||
           fail(error, ERROR_IO, "%s: the file of an earlier run cannot be moved aside: %s", path,
                strerror(errno));
}

bool results_claim(const Strings *paths, const char *original, ResultClaim *claim, Error *error)
{
    SCRATCH_ARENA(scratch);
    *claim = (ResultClaim){.paths = paths, .lock = -1};
    /* The program itself may make the last folders. */
    for (const char *folder = paths->count > 0 ? paths->items[0] : "."; claim->lock < 0;) {
        const char *parent = path_folder(&scratch, folder);
        if (string_equal(parent, folder))
            break;
        folder = parent;
        claim->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    while (claim->lock >= 0 && flock(claim->lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    for (; claim->claimed < paths->count; claim->claimed++) {
        if (!move_aside(&scratch, paths->items[claim->claimed], original, error))
            return false;
    }
    return true;
}

void results_release(ResultClaim *claim)
{
    SCRATCH_ARENA(scratch);
    for (size_t i = 0; i < claim->claimed; i++) {
        const char *path = claim->paths->items[i];
        if (path_exists(path))
            unlink(path_aside(&scratch, path));
        else
            rename(path_aside(&scratch, path), path);
    }
    if (claim->lock >= 0)
        close(claim->lock);
    *claim = (ResultClaim){.lock = -1};
}

/* In the sheet's units: bytes for a raw one, and else numbers. */
static size_t size_due(const DueImage *image, SheetKind kind)
{
    const ElementInfo *element = element_info(image->outputs.items[0].port->data->type);
    return image->width * image->height * image->lanes *
           (kind == SHEET_RAW ? element->scalar_size : 1);
}

static size_t total_due(const DueImages *images, SheetKind kind)
{
    size_t total = 0;
    for (size_t i = 0; i < images->count; i++)
        total += size_due(&images->items[i], kind);
    return total;
}

static bool is_size_due(const DueImages *images, SheetKind kind, size_t size)
{
    for (size_t i = 0; i < images->count; i++) {
        if (size_due(&images->items[i], kind) == size)
            return true;
    }
    return total_due(images, kind) == size;
}

static bool is_picture(Bytes contents)
{
    return string_starts_with(contents.data, "\x89PNG") ||
           (contents.data[0] == 'P' && contents.data[1] >= '1' && contents.data[1] <= '7');
}

static Sheet sheet_of_array(const Array *array, bool is_pixels)
{
    static const int components[][4] = {{0, 0, 0, -1}, {0, 0, 0, 1}, {0, 1, 2, -1}, {0, 1, 2, 3}};
    Sheet sheet = {SHEET_NUMBERS,        array->type, array->data,
                   array_scalars(array), 1,           .components = 1};
    if (!is_pixels)
        return sheet;
    sheet.kind = SHEET_PIXELS;
    sheet.height = array->shape.size[0];
    sheet.width = array->shape.size[1];
    sheet.components = array_scalars(array) / (sheet.width * sheet.height);
    memcpy(sheet.component, components[sheet.components - 1], sizeof sheet.component);
    return sheet;
}

static bool names_format(const char *path)
{
    static const char *const extensions[] = {".npy", ".txt", ".csv", ".png", ".ppm", ".pgm"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcasecmp(path_extension(path), extensions[i]) == 0)
            return true;
    }
    return false;
}

/* Raw bytes can look like text by chance, so their size has a say. */
static bool parse(Arena *arena, const char *path, Bytes contents, const DueImages *images,
                  Sheet *sheet, Error *error)
{
    Error unparsed;
    const Array *array = array_parse(arena, path, contents, names_format(path) ? error : &unparsed);
    if (array && (names_format(path) || is_size_due(images, SHEET_NUMBERS, array_scalars(array)) ||
                  !is_size_due(images, SHEET_RAW, contents.size)))
        *sheet = sheet_of_array(array, is_picture(contents));
    else
        *sheet =
            (Sheet){SHEET_RAW, ELEMENT_UINT8, contents.data, contents.size, 1, .components = 1};
    sheet->file = path;
    return array || !names_format(path);
}

bool result_file_read(Arena *arena, const char *path, const DueImages *images, Sheets *sheets,
                      Error *error)
{
    Bytes contents;
    Sheet whole;
    if (!path_exists(path))
        return fail(error, ERROR_IO, "the program did not write %s", path);
    if (!file_read(arena, path, ARRAY_MAX_FILE_BYTES, &contents, error) ||
        !parse(arena, path, contents, images, &whole, error))
        return false;
    if (images->count == 1 || whole.kind == SHEET_PIXELS ||
        whole.width != total_due(images, whole.kind)) {
        vec_push(arena, sheets, arena_copy(arena, &whole, sizeof whole));
        return true;
    }
    const char *rest = whole.data;
    for (size_t i = 0; i < images->count; i++) {
        Sheet *part = arena_copy(arena, &whole, sizeof whole);
        part->width = size_due(&images->items[i], whole.kind);
        const size_t size = part->width * element_info(whole.type)->scalar_size;
        /* The copy is aligned for the output's type. */
        part->data = arena_copy(arena, rest, size);
        part->output = images->items[i].outputs.items[0].port;
        rest += size;
        vec_push(arena, sheets, part);
    }
    return true;
}
