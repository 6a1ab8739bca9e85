/* The trace reader and the importer. The input is read as a file, and also as the contents of one
 * chunk, since few changes to packed bytes get past Snappy. */
#include "capture/import.h"

#include <snappy-c.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void import_file(Arena *arena, char *data, size_t size)
{
    const Trace trace = {fmemopen(data, size, "rb"), "fuzz.trace", true};
    Error error = {0};
    RunFacts facts;
    if (!trace.file)
        return;
    if (facts_from_trace(arena, &trace, &facts, &error))
        import_trace(arena, &trace, &facts, (ImportOptions){"fuzz", .ignore_errors = true},
                     &(Imported){0}, &error);
    fclose(trace.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { HEAD = 6 };
    Arena arena = {0};
    import_file(&arena, arena_copy(&arena, data, size), size);
    size_t packed = snappy_max_compressed_length(size);
    char *file = arena_alloc(&arena, HEAD + packed, 1);
    if (snappy_compress((const char *)data, size, file + HEAD, &packed) == SNAPPY_OK) {
        const char head[HEAD] = {'a',
                                 't',
                                 (char)packed,
                                 (char)(packed >> 8U),
                                 (char)(packed >> 16U),
                                 (char)(packed >> 24U)};
        memcpy(file, head, sizeof head);
        import_file(&arena, file, HEAD + packed);
    }
    arena_free(&arena);
    return 0;
}
