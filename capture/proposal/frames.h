/* Finds the frames of a recording that differ only in numbers. Here a frame is whatever ends in
 * reads: a picture that was shown, or one turn of a program that reads back after each. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_FRAMES_H
#define GLSTEP_CAPTURE_PROPOSAL_FRAMES_H

#include "core/pipeline/parameters.h"

typedef VEC(Site) Sites;

/* Adds those that the list lacks: each that the command sets, and each that all of its kind have.
 */
void list_sites(Arena *arena, const Command *command, Sites *sites);

typedef struct AlikeFrame {
    size_t number; /* in the recording, from 1 */
    /* As pipeline_list_commands() has them, from the set-up on. Each does the same as the command
     * at its place in any other frame. */
    Commands commands;
} AlikeFrame;

typedef struct AlikeFrames {
    VEC(AlikeFrame) frames;
    Commands first; /* the set-up and the first frame, as a pipeline's commands */
    size_t recorded;
    const Command *misfit; /* the last one that is unlike its counterpart, or NULL */
} AlikeFrames;

/* Those that are like the last. With fewer than two, the whole recording is one frame. */
AlikeFrames frames_find_alike(Arena *arena, const Pipeline *recording);
AlikeFrames frames_as_one(Arena *arena, const Pipeline *recording);

#endif
