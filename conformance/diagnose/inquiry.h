/* What the two ways of tracing share: by checkpoints, and by snapshots of every pass. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_INQUIRY_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_INQUIRY_H

#include "conformance/diagnose/diagnose.h"
#include "conformance/diagnose/pairing.h"

typedef struct Inquiry {
    Arena *arena;   /* for the diagnosis */
    Arena *scratch; /* for all else */
    const Side *actual;
    Timeline timeline;            /* of the actual side */
    const Tolerances *tolerances; /* of the outputs */
    Tolerance inner;              /* of checkpoints and textures */
    size_t right_until;           /* every checkpoint before this position is right */
    Diagnosis *diagnosis;
} Inquiry;

/* Blames the command at a position, which comes after `first`, the first that may be wrong. */
void inquiry_blame(Inquiry *inquiry, size_t first, size_t position);

/* Runs a side, and takes snapshots after the commands from `first` to `last`. */
bool side_snapshots(Arena *arena, const Side *side, size_t first, size_t last, RunResult *result,
                    Error *error);
/* NULL if the runner gave none of that size. */
const Array *snapshot_find(const RunResult *result, Write write);

/* Infinite where only one of them is a NaN or an infinity. */
double value_distance(double expected, double actual);

/* The first scalar whose error is of the size of the difference at large, and not its rounding. */
size_t first_wrong_scalar(const Array *expected, const Array *actual, const Verdict *verdict);

/* Tells whether `actual` holds what was due in `other`, which is the texture `name`. */
bool cause_find_targets(Arena *arena, const Array *other, const Array *actual, const char *name,
                        Cause *cause);

HeatMap heat_map(Arena *arena, const char *title, const Array *expected, const Array *actual);
/* "pass 3 'butterfly'", "the upload of 'x'" */
NEVER_NULL const char *command_title(Arena *arena, const Command *command, size_t pass);
/* Where the user wrote it: "edge.c:41, from edge.c:88", "new/pipeline.yaml:19", or NULL. */
const char *command_place(Arena *arena, const Command *command);

/* Fills in the diagnosis from the first of the named arrays that is wrong. */
bool trace_checkpoints(Inquiry *inquiry, const Arrays *expected, const Arrays *actual,
                       Error *error);

/* Replaces the diagnosis with an exact one, if the two sides write the same textures. */
bool trace_passes(Inquiry *inquiry, const Side *expected, Error *error);

/* If the blamed draw is fused, and the expected side has its passes apart, finds the wrong one. */
void trace_parts(Inquiry *inquiry, const Side *expected, const Timeline *timeline,
                 const VersionPair *wrong, const Array *due);

#endif
