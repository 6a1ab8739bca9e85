/* Chooses the revision of the port at which its read-backs first go wrong. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_SUSPECT_H
#define GLSTEP_CONFORMANCE_ALIGN_SUSPECT_H

#include "conformance/align/finding.h"

typedef struct Suspicion {
    WrongRevision wrong; /* up to its scope; its revision is NULL if all passes are right */
    Revisions unpaired;  /* that lead to a wrong read-back, and stand for nothing in the original */
    bool is_cut_short;   /* passes that lead there were not compared */
} Suspicion;

/* For an alignment that is matched, and has a wrong read-back. */
bool find_suspect(Alignment *alignment, Suspicion *suspicion, Error *error);

/* The input of the original's revision that none of the port's revision stands for, or NULL. */
Revision *lacking_input(const Alignment *alignment, const Revision *original,
                        const Revision *revision);

#endif
