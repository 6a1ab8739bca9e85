/* Finds the draw that made a frame wrong. A frame has many draws to one texture, and a later one
 * may cover an earlier one's fault. So a few wrong pixels are followed through the frame on both
 * sides, and the fault lies after the last colour that the two have in common. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_FRAME_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_FRAME_H

#include "conformance/diagnose/diagnose.h"
#include "core/base/file.h"

/* Both pictures hold (height, width, 3) values from 0 to 255, top row first. */
typedef struct WrongFrame {
    const char *name;
    const Array *expected;
    const Array *actual;
    Tolerance tolerance;
} WrongFrame;

enum { MAX_FOLLOWED = 8 };

/* From the frame's top left. */
typedef struct FramePixel {
    int x;
    int y;
} FramePixel;

typedef struct FollowedPixels {
    FramePixel items[MAX_FOLLOWED];
    size_t count;
} FollowedPixels;

/* The colours of the followed pixels after one command. */
typedef struct Moment {
    const Command *command; /* NULL before the frame's first, or if the side is no pipeline */
    size_t pass;
    const char *title; /* NULL before the frame's first command */
    unsigned char colors[MAX_FOLLOWED][3];
} Moment;
typedef VEC(Moment) Moments;

/* Whether it is a read of what a window showed, as capture writes them. */
bool read_is_frame(const Transfer *read);
/* NULL unless the pipeline has a frame of this name. */
const Transfer *pipeline_find_frame(const Pipeline *pipeline, const char *name);

/* Some of the pixels that are furthest off, from different parts of the frame. */
FollowedPixels frame_choose_pixels(const WrongFrame *frame);

/* Runs a side and follows the pixels up to the read of `output`. Unless `is_upright`, the frame's
 * top row is the first of that read's region. */
bool frame_follow(Arena *arena, const Side *side, const char *output, bool is_upright,
                  const FollowedPixels *pixels, Moments *moments, Error *error);

/* Fills in the first wrong command. `expected` is empty if only the picture is known. */
void frame_blame(Arena *arena, const WrongFrame *frame, const FollowedPixels *pixels,
                 const Moments *expected, const Moments *actual, Diagnosis *diagnosis);

/* All three, for two pipelines that call the frame by its name. `expected` may be NULL. */
bool diagnose_frame(Arena *arena, const WrongFrame *frame, const Side *expected, const Side *actual,
                    Diagnosis *diagnosis, Error *error);

/* Writes expected.png, actual.png and difference.png, and returns a line that tells of them. */
NEVER_NULL const char *frame_write_pictures(Arena *arena, const WrongFrame *frame,
                                            const char *folder);

#endif
