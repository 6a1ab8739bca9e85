/* One run as a graph of data flow. Its nodes are revisions: what a texture holds when it is next
 * read. So quads that are drawn apart, or a clear and the draws after it, make one revision. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_HISTORY_H
#define GLSTEP_CONFORMANCE_ALIGN_HISTORY_H

#include "conformance/align/raster.h"
#include "conformance/diagnose/inquiry.h"

typedef struct Revision Revision;
typedef VEC(Revision *) Revisions;

/* One command's look at a revision. */
typedef struct Sourcing {
    Revision *revision;
    const Texture *texture; /* that holds it just then */
    size_t position;
} Sourcing;

struct Revision {
    size_t index; /* in History.revisions, where it comes after all that it is made from */
    VEC(Write) writes;
    VEC(Sourcing) sources;
    Revisions readers;
    Revision *previous;  /* what the texture held before; NULL for zeros */
    unsigned read_lanes; /* one bit for each of R, G, B and A that is read back */
    bool is_upload;
    bool is_closed; /* it has been read, so the next write starts another */
    size_t depth;   /* the longest chain of passes that leads to it, itself included */
    size_t height;  /* the longest chain of passes that follows from it */
    size_t batch;
    const Raster *raster; /* NULL unless it is at hand: ask history_raster() */
    bool is_kept;         /* the raster outlives its batch */
};

typedef struct OutputRead {
    size_t position;
    const Transfer *transfer;
    Revision *revision; /* NULL for a depth buffer, or a texture that nothing wrote */
} OutputRead;

/* The commands whose snapshots come from one run. */
typedef struct SnapshotBatch {
    size_t first;
    size_t end;
    size_t first_revision;
    size_t end_revision;
    Arena arena;
    size_t last_use; /* 0 while it is not loaded */
} SnapshotBatch;

typedef struct History {
    Arena *arena;
    Side side;
    Timeline timeline;
    Revisions revisions;
    VEC(OutputRead) reads; /* the last into each output, in the order of the run */
    size_t texels;         /* in the snapshots of the whole run */
    VEC(SnapshotBatch) batches;
    size_t uses;
    size_t next_batch; /* none from here on has been loaded */
} History;

/* Makes no run. The caller frees the history, and then the arena. */
History history_of(Arena *arena, const Side *side);
void history_free(History *history);

Write revision_last_write(const Revision *revision);
const Command *history_command(const History *history, size_t position);

/* Runs the side unless the raster is at hand. It stays valid while three more batches are loaded,
 * and is NULL for a texture that cannot be read back. */
bool history_raster(History *history, Revision *revision, const Raster **raster, Error *error);

/* Gives `visit` the raster after each write of a revision, or NULL. */
typedef void WriteVisitor(const Raster *raster, void *context);
bool history_visit_writes(History *history, const Revision *revision, WriteVisitor *visit,
                          void *context, Error *error);

/* Cuts the run into batches. */
void history_plan_batches(History *history);

#endif
