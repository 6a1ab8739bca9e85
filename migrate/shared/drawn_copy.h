/* Copies between 2D textures by drawing, for where glCopyTexSubImage2D cannot. */
#ifndef GLSTEP_MIGRATE_SHARED_DRAWN_COPY_H
#define GLSTEP_MIGRATE_SHARED_DRAWN_COPY_H

#include "core/pipeline/pipeline.h"

/* Initialise only the first two members. The others are made when they are first needed. */
typedef struct DrawnCopies {
    Pipeline *pipeline;
    bool is_for_es; /* even if the pipeline has no program yet */
    Program *program;
    Geometry *square;
} DrawnCopies;

/* A draw that writes what a look-up in the source gives, in place of a copy. */
NEVER_NULL Command *drawn_copy(DrawnCopies *copies, const Command *parent);

#endif
