/* Arithmetic on numbers that follow a pixel's column or row. */
#ifndef GLSTEP_MIGRATE_STEPS_FUSE_TRACK_H
#define GLSTEP_MIGRATE_STEPS_FUSE_TRACK_H

#include <stdbool.h>

/* At the pixel i along its axis, a track is `slope * i + offset`, clamped to `low` and `high`. A
 * zeroed one is unknown. */
typedef struct Track {
    bool is_known;
    int axis; /* 0 or 1; it means nothing if the slope is 0 */
    int last; /* i runs from 0 to this */
    double slope;
    double offset;
    double low; /* infinite where it bounds nothing */
    double high;
    double slack; /* how far a GPU's rounding may take it from there */
} Track;

Track track_constant(double value);
/* It is taken as exact, if `slack` is 0. */
Track track_ramp(int axis, int last, double slope, double offset, double slack);

static inline bool track_is_constant(Track track)
{
    return track.is_known && track.slope == 0;
}

/* Each gives an unknown track if the result has no such form, or if rounding could decide it. */
Track track_add(Track a, Track b);
Track track_multiply(Track a, Track b);
Track track_divide(Track a, Track b);
Track track_min(Track a, Track b);
Track track_max(Track a, Track b);
Track track_floor(Track a);
Track track_truncate(Track a);
Track track_negate(Track a);

#endif
