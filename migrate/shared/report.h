/* What a step says of its own work. */
#ifndef GLSTEP_MIGRATE_SHARED_REPORT_H
#define GLSTEP_MIGRATE_SHARED_REPORT_H

#include "core/base/error.h"
#include "core/pipeline/texture.h"

/* How far the commands that a step has marked (Command.may_round) may move a value. It is zeroed if
 * the step keeps the arithmetic. */
typedef struct Rounding {
    double units;    /* of its scale, for each pass that writes fixed16 */
    double levels;   /* of a byte, for each pass that looks bytes up */
    double typical;  /* of an output's typical size, where the error follows a value's neighbours */
    double relative; /* of each output's size, for all passes together */
    /* A step that draws shapes in its own way asks for the rule for pictures: see Tolerance. */
    double flips;
    double coverage;
} Rounding;

/* A texture of the step's input whose values must fit an encoding. */
typedef struct RangeLimit {
    const char *texture;
    unsigned channels; /* one bit for each that is kept */
    Encoding encoding;
    double low;
    double high;
    double unit; /* a value may lie half of it outside, and still only be rounded */
} RangeLimit;

/* A shader loop of the step's input that now stops after `trips`. */
typedef struct LoopLimit {
    Location location;
    unsigned trips;
    const char *condition; /* under which that is enough: "taps <= 8" */
    /* Where that bounds one number of a uniform, these say so again. Else the name is NULL. */
    const char *uniform;
    unsigned lane;
    double most;
} LoopLimit;

typedef struct StepReport {
    Strings changes; /* for people: a line for each kind; none if it found nothing to do */
    Rounding rounding;
    bool flushes_subnormals;
    /* Past these limits the result is wrong, and not just rounded. */
    VEC(RangeLimit) ranges;
    VEC(LoopLimit) loops;
    const char *condition; /* unless NULL, a further one, which only a wrong output shows */
} StepReport;

#endif
