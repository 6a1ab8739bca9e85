/* The comment above a loop that stops at the limit. It is how a saved shader shows which loops
 * those are, to a reader and to the checking build of a port. */
#ifndef GLSTEP_MIGRATE_SHARED_LOOP_NOTE_H
#define GLSTEP_MIGRATE_SHARED_LOOP_NOTE_H

#define LOOP_NOTE_START "Cut off after "
#define LOOP_NOTE LOOP_NOTE_START "%u trips, since GLSL ES needs a constant bound."

#endif
