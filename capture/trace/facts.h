/* What is known of a run beyond its calls: the values that it read back, its GL errors, its
 * windows. The preloaded library leaves these in a trace as markers. */
#ifndef GLSTEP_CAPTURE_TRACE_FACTS_H
#define GLSTEP_CAPTURE_TRACE_FACTS_H

#include "capture/trace/trace.h"
#include "core/binary/sources.h"

typedef struct FailedCall {
    size_t call;
    const char *message;
} FailedCall;

typedef struct WindowFormat {
    uint64_t handle;
    long red_bits;
    long alpha_bits;
    long samples;
    bool is_double;
    long depth_bits;
    long stencil_bits;
} WindowFormat;

typedef enum EndingKind {
    ENDING_UNKNOWN, /* it did not start, or the trace came from elsewhere */
    ENDING_EXIT,
    ENDING_STOPPED, /* at its time limit */
    ENDING_CRASH,
} EndingKind;

typedef struct Ending {
    EndingKind kind;
    int status;       /* of an exit */
    const char *text; /* "exited with status 3"; NULL for status 0 */
} Ending;

/* A colour buffer that apitrace's player was drawing to, bottom row first. */
typedef struct PlayedBuffer {
    size_t call; /* the last that it had begun, outside glBegin and glEnd */
    int width;
    int height;
    bool has_floats; /* or else bytes; four a texel */
    Bytes texels;
} PlayedBuffer;
typedef VEC(PlayedBuffer) PlayedBuffers;

/* What a swap or a flush showed. */
typedef struct ShownFrame {
    size_t call;
    int width;
    int height;
    char *pixels;       /* RGB bytes, top row first; NULL if they could not be saved */
    size_t played_call; /* in a replay: the last GL call of the original that came before it */
} ShownFrame;
typedef VEC(ShownFrame) ShownFrames;

typedef struct RunFacts {
    size_t call_count;
    size_t read_count; /* calls of glReadPixels, glReadnPixels and glGetTexImage */
    bool has_context;  /* the trace shows one being made current */
    bool uses_egl;
    bool is_dry; /* no driver ran it, and no pixels moved: its arrays have shapes and no data */
    const char *command; /* the program that was run; NULL for a trace from elsewhere */
    Ending ending;
    int64_t longest_side;      /* of the viewports that the program set; 0 if it set none */
    VEC(Bytes) pixels;         /* one for each read, if the library saw them all */
    ShownFrames frames;        /* those that are outputs */
    VEC(size_t) showing_calls; /* its swaps and flushes */
    bool has_swap;
    bool shows_other_frames;  /* it showed some that are not */
    VEC(FailedCall) failures; /* in the order of the trace */
    VEC(WindowFormat) windows;
    PlayedBuffers probes;
    VEC(BinarySources) binaries; /* that it saved or loaded, each once */
    Strings stand_ins;           /* each once */
    Strings notes;
} RunFacts;

/* Reads the whole trace, so it also finds any damage to the file. */
bool facts_from_trace(Arena *arena, const Trace *trace, RunFacts *facts, Error *error);

/* NULL if the program neither saved nor loaded it. */
BinarySources *facts_binary(const RunFacts *facts, uint64_t hash);

/* Looks for the shaders of the binaries that were loaded: in the cache, near the file `beside`, and
 * in the current folder. */
void facts_find_sources(Arena *arena, RunFacts *facts, const char *beside);

static inline bool facts_have_values(const RunFacts *facts)
{
    return facts->pixels.count == facts->read_count;
}

#endif
