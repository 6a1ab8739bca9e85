/* Chooses the format of an array's file. */
#include "core/array/formats.h"

#include "core/base/file.h"

#include <string.h>
#include <strings.h>

Array *array_new_for(Arena *arena, const char *file, ElementType type, Shape shape, Error *error)
{
    Array *array = array_new(arena, type, shape, error);
    if (!array)
        error_prefix(error, "%s", file);
    return array;
}

/* What people try to load, and what to do about it. */
static const char *foreign_format(Bytes contents)
{
    static const char *const table[][2] = {
        {"PK\x03\x04", "a zip archive, such as .npz or .xlsx: save one array as .npy or .csv"},
        {"\x1f\x8b", "compressed with gzip: unpack it first"},
        {"\xff\xd8\xff", "a JPEG picture: convert it to PNG"},
        {"GIF8", "a GIF picture: convert it to PNG"},
        {"\x89HDF", "HDF5: save one array as .npy"},
        {"MATLAB 5", "a MATLAB file: save one array as .npy or .csv"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (bytes_start_with(contents, table[i][0]))
            return table[i][1];
    }
    return NULL;
}

/* A table's header may begin "P2 " too, but a picture's goes on with a size or a comment. */
static bool is_pnm(Bytes contents)
{
    if (contents.size < 4 || contents.data[0] != 'P' || contents.data[1] < '1' ||
        contents.data[1] > '6')
        return false;
    size_t at = 2;
    while (at + 1 < contents.size && contents.data[at] && strchr(" \t\r\n", contents.data[at]))
        at++;
    const char next = contents.data[at];
    return next == '#' || (at > 2 && next >= '0' && next <= '9');
}

Array *array_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    if (bytes_start_with(contents, "\x93NUMPY"))
        return npy_parse(arena, file, contents, error);
    if (bytes_start_with(contents, "\x89PNG"))
        return png_file_parse(arena, file, contents, error);
    if (is_pnm(contents))
        return pnm_parse(arena, file, contents, error);
    const char *foreign = foreign_format(contents);
    if (!foreign)
        return columns_parse(arena, file, contents, error);
    error_set_at(error, ERROR_INPUT, (Location){.file = file}, "the file is %s", foreign);
    return NULL;
}

Array *array_load(Arena *arena, const char *path, Error *error)
{
    SCRATCH_ARENA(scratch);
    Bytes contents;
    const bool read = file_read(&scratch, path, ARRAY_MAX_FILE_BYTES, &contents, error);
    return read ? array_parse(arena, path, contents, error) : NULL;
}

bool array_serialize(Arena *arena, const Array *array, const char *file, Bytes *contents,
                     Error *error)
{
    static const struct {
        const char *extension;
        bool (*serialize)(Arena *, const Array *, const char *, Bytes *, Error *);
    } formats[] = {
        {".npy", npy_serialize},      {".txt", columns_serialize}, {".csv", columns_serialize},
        {".png", png_file_serialize}, {".ppm", pnm_serialize},     {".pgm", pnm_serialize},
    };
    /* /dev/stdout has no extension, and a person will read it, so it gets text. */
    const char *extension = string_starts_with(file, "/dev/std") ? ".txt" : path_extension(file);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0)
            return formats[i].serialize(arena, array, file, contents, error);
    }
    error_set_at(error, ERROR_USAGE, (Location){.file = file}, "the name gives no format");
    error_hint(error, "end it with .npy, .txt, .csv, .png, .ppm or .pgm");
    return false;
}

bool array_save(const Array *array, const char *path, Error *error)
{
    SCRATCH_ARENA(arena);
    Bytes contents;
    return array_serialize(&arena, array, path, &contents, error) &&
           file_write(path, contents, error);
}
