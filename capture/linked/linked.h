/* Records a GL program that is linked into glstep, with no driver, trace or second process. The
 * program is compiled with capture/linked/include first in its include path. Its GL calls then go
 * to the state machine, and every query tells it that all is well.
 *
 * No pixel moves: uploads and read-backs are recorded with the shapes of their arrays alone, and
 * their pointers are never followed. */
#ifndef GLSTEP_CAPTURE_LINKED_LINKED_H
#define GLSTEP_CAPTURE_LINKED_LINKED_H

#include "capture/recording/recording.h"
#include "core/egl/context.h"

/* Gives this thread a new context with no window, until linked_end(). Objects of each kind are
 * numbered from 1, in the order in which the program generates them. */
void linked_begin(Arena *arena, ContextApi api, Recording *recording, Error *error);
/* Completes the recording so far: begin/end blocks wait for more of the same draw until then. */
void linked_flush(void);
/* False if the machine gave up, with the cause in the `error` of linked_begin(). */
bool linked_end(void);

/* Names the texture of that number in the recording. */
void linked_label_texture(unsigned number, const char *label);
/* Returns what the program can give to glProgramBinary, to load these shaders. */
Bytes linked_binary(const Program *program);

#endif
