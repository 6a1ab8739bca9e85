/* What a program read back, taken from its trace. This needs no import, so it serves a program that
 * no pipeline can hold. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_READS_H
#define GLSTEP_CONFORMANCE_VERIFY_READS_H

#include "capture/trace/facts.h"
#include "capture/trace/pixels.h"
#include "core/pipeline/texture.h"

/* What a texture, a renderbuffer or the window holds between two writes. */
typedef struct StoredData {
    size_t written; /* the number of the call */
    bool is_used;   /* a later draw had it bound or blended into it, or a copy took from it */
} StoredData;

typedef struct PixelRead {
    size_t number; /* among the program's read-backs, from 1 */
    size_t call;
    uint64_t source; /* tells textures, renderbuffers and the window apart */
    const StoredData *contents;
    Rect region; /* empty if it is not known */
    PixelBlock block;
    PixelSpan span;
    uint64_t address;  /* in the program's memory, or in its buffer */
    const char *bytes; /* from `address` on; NULL if the call failed or they were not saved */
} PixelRead;

typedef struct ProgramReads {
    VEC(PixelRead) all;
    ShownFrames frames;
    bool uses_es_floats; /* it is an OpenGL ES program with float textures or read-backs */
    bool is_cut_short;   /* it was stopped, so its last read-back is no more final than any */
} ProgramReads;

/* The reads point into `facts`. */
bool reads_from_trace(Arena *arena, const Trace *trace, const RunFacts *facts, ProgramReads *reads,
                      Error *error);

#endif
