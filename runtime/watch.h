/* For a checking build: finds a shader loop that needs more trips than its limit.
 *
 * Before a pass, its program's checker draws the same vertices to a witness. The checker discards
 * each fragment whose loops end in time, so the witness must stay zeros. */
#ifndef GLRT_WATCH_H
#define GLRT_WATCH_H

#include "pass.h"
#include "transfer.h"

typedef struct GlrtWatch {
    const GlrtProgram *programs;
    GlrtProgram *checkers; /* one for each program; it has no label where there is none */
    size_t count;
    GLsizei width; /* no watched pass has a larger target */
    GLsizei height;
    uint8_t *row; /* room for `width` texels */

    GlrtTexture witness; /* the run time's own */
} GlrtWatch;

/* Fails with GLRT_LOOP_LIMIT if the pass would cut a loop short. The witness is a plane no smaller
 * than the pass's target, and `row` has room for a row of that target. */
GLRT_API void glrt_check_loops(Glrt *rt, const GlrtPass *pass, const GlrtProgram *checker,
                               GlrtTexture *witness, uint8_t *row);

GLRT_API void glrt_make_watch(Glrt *rt, GlrtWatch *watch);
/* As glrt_draw(), but it fails with GLRT_LOOP_LIMIT at a pass that would cut a loop short. */
GLRT_API void glrt_draw_watched(Glrt *rt, GlrtWatch *watch, const GlrtPass *passes, size_t count);

#endif
