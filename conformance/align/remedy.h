/* An experiment on a wrong pass: a copy of the port is changed, and run again. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_REMEDY_H
#define GLSTEP_CONFORMANCE_ALIGN_REMEDY_H

#include "conformance/align/finding.h"

typedef struct RemedyTrial {
    Alignment *alignment;
    Arena *arena; /* for the cause */
    const WrongRevision *wrong;
    const Draw *draw;
    const Draw *original; /* NULL if the original does this work with no draw */
    const Raster *due;
    Rect written;
    size_t count;

    Arena scratch; /* for the changed copy */
    Pipeline *variant;
} RemedyTrial;

/* Returns the wrong draw in a fresh copy of the port. In a loop it stands for every turn. */
Draw *remedy_begin(RemedyTrial *trial);
/* Runs that copy, and tells whether the pass has come right. */
bool remedy_succeeds(RemedyTrial *trial);

/* Returns the cause, up to the words "the pass is right", or NULL. */
const char *remedy_try_uniforms(RemedyTrial *trial);

#endif
