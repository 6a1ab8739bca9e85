/* One draw can hold points, lines and polygons. A step that changes one kind takes it apart. */
#ifndef GLSTEP_MIGRATE_SHARED_RASTER_RUNS_H
#define GLSTEP_MIGRATE_SHARED_RASTER_RUNS_H

#include "migrate/shared/rewrite.h"

typedef struct RunRewriter {
    RasterMode kind;                  /* of the primitives that the step changes */
    bool (*is_due)(const Draw *draw); /* whether it has work in a draw */
    CommandRewriter *rewrite;         /* gets draws that hold that kind alone, in buffers */
    void *context;
} RunRewriter;

/* Each draw that is due becomes one draw for each run of like primitives, in their order. */
bool rewrite_runs(Pipeline *pipeline, RunRewriter rewriter, Error *error);

#endif
