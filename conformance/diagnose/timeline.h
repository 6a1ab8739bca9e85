/* A run's commands with the loops unrolled, and who wrote what in it. A position counts them from
 * 0, as RunRequest does. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_TIMELINE_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_TIMELINE_H

#include "core/pipeline/effects.h"

typedef struct Timeline {
    const Pipeline *pipeline;
    VEC(const Command *) commands;
} Timeline;

Timeline timeline_of(Arena *arena, const Pipeline *pipeline);

/* The number of the draw or copy at this position, from 1; 0 for another command. */
size_t timeline_pass(const Timeline *timeline, size_t position);

/* A texture, under the name that its contents have at that position. */
typedef struct Write {
    size_t position;
    const Texture *texture; /* NULL if there is no such write */
} Write;

/* The last write before `end` that can have touched the area of what `texture` holds at `end`. */
Write timeline_last_write(const Timeline *timeline, size_t end, const Texture *texture, Rect area);

/* The first pass from `start` on whose results reach the command at `position`, or that command. */
size_t timeline_first_feeding(const Timeline *timeline, size_t start, size_t position);

#endif
