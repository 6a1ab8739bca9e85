/* PNG through libpng. Samples are taken as they are stored, with no gamma correction. */
#include "core/array/formats.h"

#include "core/array/picture.h"

#include <png.h>
#include <string.h>

static const bool HOST_IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

typedef struct PngStream {
    const char *file;
    Bytes unread;
    Text written;
    Error *error;
} PngStream;

static void on_error(png_structp png, png_const_charp message)
{
    const PngStream *job = png_get_error_ptr(png);
    error_set_at(job->error, ERROR_INPUT, (Location){.file = job->file}, "not a valid PNG: %s",
                 message);
    png_longjmp(png, 1);
}

/* Warnings are about colour profiles and other chunks that are not used. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep data, size_t size)
{
    PngStream *job = png_get_io_ptr(png);
    if (size > job->unread.size)
        png_error(png, "it is cut short");
    memcpy(data, job->unread.data, size);
    job->unread = (Bytes){job->unread.data + size, job->unread.size - size};
}

static void on_write(png_structp png, png_bytep data, size_t size)
{
    PngStream *job = png_get_io_ptr(png);
    text_append(&job->written, data, size);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static png_bytep row_of(const Array *picture, size_t y)
{
    return (png_bytep)picture->data + y * (array_bytes(picture) / picture->shape.size[0]);
}

static Array *decode(Arena *arena, png_structp png, png_infop info, PngStream *job)
{
    png_set_read_fn(png, job, on_read);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    if (HOST_IS_LITTLE_ENDIAN)
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const Shape shape = {3,
                         {png_get_image_height(png, info), png_get_image_width(png, info),
                          png_get_channels(png, info)}};
    const ElementType type = png_get_bit_depth(png, info) == 16 ? ELEMENT_UINT16 : ELEMENT_UINT8;
    Array *picture = array_new_for(arena, job->file, type, shape, job->error);
    for (int pass = 0; picture && pass < passes; pass++) {
        for (size_t y = 0; y < shape.size[0]; y++)
            png_read_row(png, row_of(picture, y), NULL);
    }
    return picture;
}

static Array *try_decode(Arena *arena, png_structp png, png_infop info, PngStream *job)
{
    if (setjmp(png_jmpbuf(png)))
        return NULL;
    return decode(arena, png, info, job);
}

Array *png_file_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    PngStream job = {.file = file, .unread = contents, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info)
        error_set(error, ERROR_UNSUPPORTED, "%s: libpng does not start", file);
    Array *picture = info ? try_decode(arena, png, info, &job) : NULL;
    png_destroy_read_struct(&png, &info, NULL);
    return picture;
}

static void encode(const Array *picture, png_structp png, png_infop info, PngStream *job)
{
    static const int colour_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                       PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const size_t *size = picture->shape.size;
    png_set_write_fn(png, job, on_write, on_flush);
    png_set_IHDR(png, info, (png_uint_32)size[1], (png_uint_32)size[0],
                 picture->type == ELEMENT_UINT16 ? 16 : 8, colour_types[size[2] - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (HOST_IS_LITTLE_ENDIAN)
        png_set_swap(png);
    for (size_t y = 0; y < size[0]; y++)
        png_write_row(png, row_of(picture, y));
    png_write_end(png, info);
}

static bool try_encode(const Array *picture, png_structp png, png_infop info, PngStream *job)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    encode(picture, png, info, job);
    return true;
}

bool png_file_serialize(Arena *arena, const Array *array, const char *file, Bytes *contents,
                        Error *error)
{
    const ElementType type = array->type == ELEMENT_UINT16 ? ELEMENT_UINT16 : ELEMENT_UINT8;
    const Array *picture = picture_convert(arena, array, type, picture_channels(array), error);
    if (!picture) {
        error_prefix(error, "%s", file);
        return false;
    }
    PngStream job = {.file = file, .written = {.arena = arena}, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const bool ok = info ? try_encode(picture, png, info, &job)
                         : fail(error, ERROR_UNSUPPORTED, "%s: libpng does not start", file);
    png_destroy_write_struct(&png, &info);
    *contents = text_bytes(&job.written);
    return ok;
}
