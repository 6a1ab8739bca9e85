/* Runs a program under apitrace and glstep's preloaded library. */
#ifndef GLSTEP_CAPTURE_RECORD_H
#define GLSTEP_CAPTURE_RECORD_H

#include "capture/trace/facts.h"

/* When the frames that a program shows are outputs. */
typedef enum FrameUse {
    FRAMES_NEVER,
    FRAMES_UNLESS_READ, /* if it reads nothing back. It may be run twice to find that out. */
    FRAMES_ALWAYS,
} FrameUse;

typedef struct RecordOptions {
    const char *const *words; /* ends with NULL */
    double seconds;           /* after which the program is stopped */
    size_t frames;            /* likewise; 0 is no limit */
    bool widens_halves;       /* the program gets 32-bit float formats for its 16-bit ones */
    bool is_repeatable;       /* its clocks follow its frames, and its process id is fixed */
    FrameUse frame_use;
    /* Unless NULL, a display gets only the stand-ins that this text names. Any other would hide
     * how a port's picture differs from its original's. */
    const char *stand_ins;
    const char *folder; /* where it runs; NULL for here */
    Text *log; /* unless NULL, it gets no input or output, and the last of its errors go here */
    /* If it loads binaries of unknown shaders and seems able to compile, it is run again with no
     * binary loading. That run counts if it reads back as often. */
    bool may_force_compiling;
} RecordOptions;

/* The trace is a file with no name, which the caller closes if it is not NULL. The program's output
 * goes where glstep's does. A note tells of an unusual end, and a crash is an error.
 * `facts` has the ending even then. */
bool record_program(Arena *arena, RecordOptions options, Trace *trace, RunFacts *facts,
                    Error *error);

/* Plays a trace with apitrace's own player, and adds to `facts` what that run read back and the
 * errors that it met. */
bool record_replay(Arena *arena, const Trace *trace, double seconds, RunFacts *facts, Error *error);

/* Plays a trace that holds no frames and no read-backs, and adds the frames that it shows. */
bool record_frames(Arena *arena, const Trace *trace, double seconds, RunFacts *facts, Error *error);

/* Plays it likewise, and gives the colour buffers after each of `calls`, such as "12,40,41". With
 * `pixels`, such as "3 4 10 12", each buffer is one row of just those. "" gives them whole. */
bool record_probes(Arena *arena, const Trace *trace, const RunFacts *facts, const char *calls,
                   const char *pixels, double seconds, PlayedBuffers *probes, Error *error);

#endif
