/* The bytes of a .trace file, which apitrace stores as Snappy chunks. One chunk is in memory at a
 * time. */
#ifndef GLSTEP_CAPTURE_TRACE_CHUNKS_H
#define GLSTEP_CAPTURE_TRACE_CHUNKS_H

#include "core/base/error.h"

#include <stdio.h>

/* apitrace's own chunks hold 1 MiB. */
enum { CHUNK_MAX_SIZE = 16 << 20 };

typedef struct Chunks {
    FILE *file;
    const char *name;
    size_t file_size;
    size_t position; /* in the file, after the current chunk */
    Arena arena;     /* holds the current chunk */
    const char *next;
    const char *end;
    bool truncated; /* the file ended where more was due */
} Chunks;

/* Starts at the beginning of `file`, which must be able to seek and stays the caller's. */
bool chunks_open(Chunks *chunks, FILE *file, const char *name, Error *error);
void chunks_close(Chunks *chunks);

bool chunks_read(Chunks *chunks, void *data, size_t size, Error *error);
bool chunks_at_end(Chunks *chunks, bool *at_end, Error *error);

/* Fails as a read would if the rest of the file cannot hold so many bytes, however well packed. */
bool chunks_may_hold(Chunks *chunks, size_t size, Error *error);

#endif
