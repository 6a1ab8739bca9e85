/* What the viewer shows, with no window in it: two runs, and the stops at which they compare. */
#ifndef GLSTEP_CLI_VIEW_SCENE_H
#define GLSTEP_CLI_VIEW_SCENE_H

#include "cli/cli.h"
#include "conformance/align/alignment.h"
#include "conformance/cases/trial.h"
#include "conformance/diagnose/evidence.h"
#include "conformance/diagnose/pairing.h"

enum { SIDE_COUNT = 2 };

/* One of these is set: a pass or a port of one pipeline's two forms, or else a pass or a read-back
 * of two programs. */
typedef struct Stop {
    const VersionPair *pair;
    const Port *port;
    Revision *revision;
    const ReadPair *read;
} Stop;

/* Both sides' values at a stop. */
typedef struct Frame {
    const char *title;
    const Array *values[SIDE_COUNT];
    Grid grid;       /* a long vector is folded into rows */
    bool top_first;  /* row 0 is at the top, as in an array; else at the bottom, as in a texture */
    bool is_picture; /* its values are colours */
    double magnitude;
    double step; /* between two values of 8-bit storage; else 0 */
    Difference difference;
} Frame;

typedef struct Scene {
    Runners *runners[SIDE_COUNT];
    Trial originals[SIDE_COUNT];
    const char *labels[SIDE_COUNT];
    bool can_turn;

    Arena arena; /* for what follows, until the next turn */
    Trial trials[SIDE_COUNT];
    Timeline timelines[SIDE_COUNT];
    Alignment alignment; /* of two programs */
    VEC(Stop) stops;

    Arena frame_arena;
    size_t stop;
    Frame frame;
} Scene;

/* The largest difference at a scalar that rounding explains. */
double frame_rounding(const Frame *frame, size_t scalar);
/* Whether some difference is larger. */
bool frame_shows_fault(const Frame *frame);

/* Starts at the last stop. Call scene_close() also after a failure. */
bool scene_open(Scene *scene, const Arguments *arguments, Error *error);
void scene_close(Scene *scene);

/* After a failure the frame is empty. */
bool scene_go_to(Scene *scene, size_t stop, Error *error);
/* To the first that differs by more than rounding, or else to the first that differs. */
bool scene_go_to_difference(Scene *scene, Error *error);
/* Shows the display turned by an angle from where it started. */
bool scene_turn(Scene *scene, double degrees, Error *error);

#endif
