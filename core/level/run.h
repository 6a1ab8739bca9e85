/* What is asked of one run of a pipeline, and what comes back. */
#ifndef GLSTEP_CORE_LEVEL_RUN_H
#define GLSTEP_CORE_LEVEL_RUN_H

#include "core/array/array.h"

/* A zeroed request runs once on the default inputs. */
typedef struct RunRequest {
    Arrays inputs; /* converted to their ports' types */
    bool checkpoints;
    /* Asks for the colour textures that these commands write. Commands are counted from 0, in the
     * order of pipeline_walk(). */
    size_t first_snapshot;
    size_t snapshot_count;
    size_t timed_runs;   /* further runs after the first, each timed until the GPU is done */
    bool time_transfers; /* whether they upload the inputs and read the outputs too */
    /* The programs whose vertex shader sizes their points. A runner does not read shaders. */
    Strings point_sizers;
} RunRequest;

typedef struct Snapshot {
    size_t position; /* of the command, just after which it was taken */
    const char *texture;
    Array *texels; /* float32 (height, width, 4): the decoded lanes, then zeros */
} Snapshot;

typedef struct RunResult {
    Arrays outputs;
    Arrays checkpoints; /* in the order in which they are reached */
    VEC(Snapshot) snapshots;
    VEC(double) seconds;
    Strings notes; /* for the user: why a program binary was rebuilt */
} RunResult;

#endif
