/* The file is the letters "at", then chunks: a 32-bit length, lowest byte first, and that many
 * bytes of Snappy data. */
#include "capture/trace/chunks.h"

#include <errno.h>
#include <snappy-c.h>
#include <string.h>

/* Snappy's best case is a copy of 64 bytes in a code of 3. */
enum { BEST_RATIO = 22 };

static bool fail_truncated(Chunks *chunks, Error *error)
{
    chunks->truncated = true;
    error_set(error, ERROR_INPUT, "%s: the trace is truncated: it ends after %zu bytes",
              chunks->name, chunks->file_size);
    error_hint(error, "Copy it again, or record it again and let the program end by itself.");
    return false;
}

static bool read_file(Chunks *chunks, void *data, size_t size, Error *error)
{
    if (fread(data, 1, size, chunks->file) == size) {
        chunks->position += size;
        return true;
    }
    if (ferror(chunks->file))
        return fail(error, ERROR_IO, "%s: %s", chunks->name, strerror(errno));
    return fail_truncated(chunks, error);
}

bool chunks_open(Chunks *chunks, FILE *file, const char *name, Error *error)
{
    *chunks = (Chunks){.file = file, .name = name};
    const off_t size = fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : -1;
    if (size < 0 || fseeko(file, 0, SEEK_SET) != 0)
        return fail(error, ERROR_IO, "%s: a trace must be a file that can be read twice: %s", name,
                    strerror(errno));
    chunks->file_size = (size_t)size;
    char magic[2];
    if (!read_file(chunks, magic, sizeof magic, error))
        return false;
    if (memcmp(magic, "at", sizeof magic) == 0)
        return true;
    error_set(error, ERROR_INPUT, "%s: this is not an apitrace file in the Snappy format", name);
    error_hint(error, "For one packed with gzip or Brotli, run: apitrace repack OLD NEW");
    return false;
}

void chunks_close(Chunks *chunks)
{
    arena_free(&chunks->arena);
}

static bool fail_corrupt(const Chunks *chunks, size_t start, Error *error)
{
    return fail(error, ERROR_INPUT, "%s: the trace is corrupt: the chunk at byte %zu is not Snappy",
                chunks->name, start);
}

static bool next_chunk(Chunks *chunks, Error *error)
{
    const size_t start = chunks->position;
    unsigned char head[4];
    if (!read_file(chunks, head, sizeof head, error))
        return false;
    const size_t packed_size =
        head[0] | (size_t)head[1] << 8U | (size_t)head[2] << 16U | (size_t)head[3] << 24U;
    if (packed_size > CHUNK_MAX_SIZE)
        return fail_corrupt(chunks, start, error);
    arena_free(&chunks->arena);
    chunks->next = chunks->end = NULL;
    char *packed = arena_alloc(&chunks->arena, packed_size, 1);
    if (!read_file(chunks, packed, packed_size, error))
        return false;

    size_t size = 0;
    if (snappy_uncompressed_length(packed, packed_size, &size) != SNAPPY_OK ||
        size > CHUNK_MAX_SIZE)
        return fail_corrupt(chunks, start, error);
    char *data = arena_alloc(&chunks->arena, size, 1);
    if (snappy_uncompress(packed, packed_size, data, &size) != SNAPPY_OK)
        return fail_corrupt(chunks, start, error);
    chunks->next = data;
    chunks->end = data + size;
    return true;
}

bool chunks_read(Chunks *chunks, void *data, size_t size, Error *error)
{
    for (size_t done = 0; done < size;) {
        if (chunks->next == chunks->end && !next_chunk(chunks, error))
            return false;
        const size_t left = (size_t)(chunks->end - chunks->next);
        const size_t part = left < size - done ? left : size - done;
        memcpy((char *)data + done, chunks->next, part);
        chunks->next += part;
        done += part;
    }
    return true;
}

bool chunks_at_end(Chunks *chunks, bool *at_end, Error *error)
{
    while (chunks->next == chunks->end && chunks->position < chunks->file_size) {
        if (!next_chunk(chunks, error))
            return false;
    }
    *at_end = chunks->next == chunks->end;
    return true;
}

bool chunks_may_hold(Chunks *chunks, size_t size, Error *error)
{
    const size_t here = chunks->next ? (size_t)(chunks->end - chunks->next) : 0;
    return size <= here || (size - here) / BEST_RATIO <= chunks->file_size - chunks->position ||
           fail_truncated(chunks, error);
}
