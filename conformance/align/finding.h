/* One wrong revision of the port, and the ways to find its cause. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_FINDING_H
#define GLSTEP_CONFORMANCE_ALIGN_FINDING_H

#include "conformance/align/alignment.h"

typedef struct WrongRevision {
    Revision *revision;
    RevisionPair counterpart;
    OverlayScope scope;
    Overlay overlay;
    Verdict verdict; /* of the overlay, with no tolerance */
    size_t scalar;   /* the first that is plainly wrong */
    size_t position; /* of the port's command that is to blame for that value */
    size_t original_position;
} WrongRevision;

/* Fills in all that follows `scope`. */
bool wrong_revision_examine(Alignment *alignment, WrongRevision *wrong, Error *error);
/* What the values alone show. */
bool wrong_revision_cause(Alignment *alignment, Arena *arena, const WrongRevision *wrong,
                          Cause *cause, Error *error);

/* These three change a pipeline and run it again. They name a cause only if that mends the fault,
 * and otherwise leave `cause` alone. */

/* Gives the wrong draw one piece of the original's state after another. */
bool remedy_find(Alignment *alignment, Arena *arena, const WrongRevision *wrong, Cause *cause,
                 Error *error);
/* Leaves passes out of the original. `counterpart` is then the pass that follows them. */
bool remedy_missing_passes(Alignment *alignment, Arena *arena, Revision *revision,
                           RevisionPair *counterpart, Cause *cause, Error *error);
/* Leaves the revision's pass out of the port. */
void remedy_extra_pass(Alignment *alignment, const Revision *revision, Cause *cause);

/* The contents of a revision in a changed copy of its side's pipeline; NULL if that does not run.
 */
Raster *raster_in_variant(Arena *arena, const History *history, const Pipeline *variant,
                          const Revision *revision);

/* "pass 3 'blur' (edge.c:41)" */
NEVER_NULL const char *history_title(Arena *arena, const History *history, size_t position);
NEVER_NULL const char *revision_title(Arena *arena, const History *history,
                                      const Revision *revision);

#endif
