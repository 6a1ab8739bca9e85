/* Saves what each read-back gave the program. apitrace records the call but not its result. */
#include "capture/preload/preload.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct ReadBack {
    size_t size; /* 0 if it is not known */
    bool into_buffer;
    void *pixels;
    void *scratch;
    unsigned long errors;
} ReadBack;

static PixelStore pack_state(void)
{
    PixelStore store = {.alignment = get_integer(GL_PACK_ALIGNMENT)};
    if (context_has_pixel_buffers()) {
        store.row_length = get_integer(GL_PACK_ROW_LENGTH);
        store.skip_pixels = get_integer(GL_PACK_SKIP_PIXELS);
        store.skip_rows = get_integer(GL_PACK_SKIP_ROWS);
    }
    return store;
}

static ReadBack begin_read(PixelBlock block, void *pixels)
{
    frames_note_read_back();
    block.store = pack_state();
    PixelSpan span;
    ReadBack read = {
        .size = pixel_span(&block, &span) ? span.end : 0,
        .into_buffer = context_has_pixel_buffers() && get_integer(GL_PIXEL_PACK_BUFFER_BINDING),
        .pixels = pixels,
        .errors = error_count(),
    };
    /* apitrace's player has no use for the pixels, and does not always bring room for them. */
    if (read.size > 0 && !read.into_buffer && getenv(PRELOAD_REPLAY))
        read.pixels = read.scratch = calloc(1, read.size);
    return read;
}

static void save_from_buffer(const ReadBack *read)
{
    const void *mapped = NEXT(glMapBufferRange)(GL_PIXEL_PACK_BUFFER, (GLintptr)read->pixels,
                                                (GLsizeiptr)read->size, GL_MAP_READ_BIT);
    mark(MARKER_PIXELS, mapped, mapped ? read->size : 0);
    if (mapped)
        NEXT(glUnmapBuffer)(GL_PIXEL_PACK_BUFFER);
}

static void end_read(const ReadBack *read)
{
    const bool worked = read->size > 0 && error_count() == read->errors;
    if (worked && read->into_buffer)
        save_from_buffer(read);
    else
        mark(MARKER_PIXELS, read->pixels, worked && read->pixels ? read->size : 0);
    free(read->scratch);
}

/* The player's snapshots have 8 bits a channel, so the buffer is read again in full. */
static void probe(GLsizei width, GLsizei height)
{
    enum { HEAD = 32 };
    const PixelStore store = pack_state();
    if (width <= 0 || height <= 0 || store.row_length || store.skip_pixels || store.skip_rows)
        return;
    const bool has_floats =
        !context_is_es() || get_integer(GL_IMPLEMENTATION_COLOR_READ_TYPE) == GL_FLOAT;
    const size_t size = (size_t)width * (size_t)height * 4 * (has_floats ? sizeof(float) : 1);
    /* Rows of bytes may be padded to 8. */
    char *marker = calloc(1, HEAD + 2 * size);
    if (!marker)
        return;
    snprintf(marker, HEAD, "%-15d%-16d", width, height);
    NEXT(glReadPixels)
    (0, 0, width, height, GL_RGBA, has_floats ? GL_FLOAT : GL_UNSIGNED_BYTE, marker + HEAD);
    mark(MARKER_PROBE, marker, HEAD + size);
    free(marker);
}

/* `list` has the x and y of each pixel. */
static void probe_pixels(const char *list)
{
    enum { HEAD = 32, MOST = 64 };
    char marker[HEAD + 4 * MOST + 8] = {0};
    const PixelStore store = pack_state();
    size_t count = 0;
    if (store.row_length || store.skip_pixels || store.skip_rows)
        return;
    for (char *rest = (char *)list; *rest && count < MOST; count++) {
        const GLint x = (GLint)strtol(rest, &rest, 10), y = (GLint)strtol(rest, &rest, 10);
        NEXT(glReadPixels)(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, marker + HEAD + 4 * count);
    }
    snprintf(marker, HEAD, "%-15zu%-16d", count, 1);
    mark(MARKER_PROBE, marker, HEAD + 4 * count);
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  GLvoid *pixels)
{
    const char *probed = getenv(PRELOAD_PROBE);
    if (probed && probed[0]) {
        probe_pixels(probed);
        return;
    }
    const ReadBack read = begin_read(
        (PixelBlock){.format = format, .type = type, .width = width, .height = height}, pixels);
    NEXT(glReadPixels)(x, y, width, height, format, type, read.pixels);
    end_read(&read);
    if (probed && !read.into_buffer && (format == GL_RGB || format == GL_RGBA))
        probe(width, height);
}

static void read_bounded(const char *function, GLint x, GLint y, PixelBlock block, GLsizei room,
                         void *pixels)
{
    const ReadBack read = begin_read(block, pixels);
    ((PFNGLREADNPIXELSPROC)next_procedure(function))(x, y, block.width, block.height, block.format,
                                                     block.type, room, read.pixels);
    end_read(&read);
}

#define READ_BOUNDED(name)                                                                         \
    EXPORTED void name(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,             \
                       GLenum type, GLsizei bufSize, void *data);                                  \
    void name(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,         \
              GLsizei bufSize, void *data)                                                         \
    {                                                                                              \
        const PixelBlock block = {                                                                 \
            .format = format, .type = type, .width = width, .height = height};                     \
        read_bounded(#name, x, y, block, bufSize, data);                                           \
    }

READ_BOUNDED(glReadnPixels)
READ_BOUNDED(glReadnPixelsARB)
READ_BOUNDED(glReadnPixelsEXT)
READ_BOUNDED(glReadnPixelsKHR)

void glGetTexImage(GLenum target, GLint level, GLenum format, GLenum type, GLvoid *pixels)
{
    PixelBlock block = {.format = format, .type = type};
    if (target != GL_TEXTURE_3D) {
        NEXT(glGetTexLevelParameteriv)(target, level, GL_TEXTURE_WIDTH, &block.width);
        NEXT(glGetTexLevelParameteriv)(target, level, GL_TEXTURE_HEIGHT, &block.height);
    }
    const ReadBack read = begin_read(block, pixels);
    NEXT(glGetTexImage)(target, level, format, type, read.pixels);
    end_read(&read);
}
