/* The arithmetic of Brook's shapes. It makes no GL call, and glstep's own compiler uses it too. */
#ifndef BROOK_SHAPES_H
#define BROOK_SHAPES_H

#include "../linkage.h"

/* A reduction's pass combines this many elements at most. The shaders have the number too. */
#define BROOK_GROUP_SIZE 4

/* What the run time has room for. */
#define BROOK_MAX_PARAMETERS 128U /* of a kernel */
#define BROOK_MAX_PARTS 32U       /* scalars and vectors in an element */
#define BROOK_MAX_UNIFORMS 256U   /* of a pass */

typedef struct BrookSize {
    long width;
    long height;
} BrookSize;

/* A pass of a reduction shortens each block along one axis. */
typedef struct BrookGrouping {
    bool goes_down;
    long before; /* a block's length */
    long after;
    BrookSize size; /* of what the pass leaves */
} BrookGrouping;

/* Whether a stream falls into whole blocks, one for each element of the result. */
static inline bool brook_can_reduce(BrookSize from, BrookSize to)
{
    return ((from.width % to.width) == 0) && ((from.height % to.height) == 0);
}

/* Rows come first, so the elements meet in their order in memory. */
static inline BrookGrouping brook_next_grouping(BrookSize from, BrookSize to)
{
    BrookGrouping grouping = {.goes_down = from.width == to.width, .size = from};
    grouping.before = grouping.goes_down ? (from.height / to.height) : (from.width / to.width);
    grouping.after = ((grouping.before + BROOK_GROUP_SIZE) - 1) / BROOK_GROUP_SIZE;
    if (grouping.goes_down) {
        grouping.size.height = to.height * grouping.after;
    } else {
        grouping.size.width = to.width * grouping.after;
    }
    return grouping;
}

static inline void brook_grouping_values(const BrookGrouping *grouping, float values[4])
{
    values[0] = grouping->goes_down ? 0.0f : 1.0f;
    values[1] = grouping->goes_down ? 1.0f : 0.0f;
    values[2] = (float)grouping->before;
    values[3] = (float)grouping->after;
}

/* On each axis, one of the two must be a multiple of the other. */
static inline bool brook_can_resize(BrookSize input, BrookSize output)
{
    return (((input.width % output.width) == 0) || ((output.width % input.width) == 0)) &&
           (((input.height % output.height) == 0) || ((output.height % input.height) == 0));
}

/* The stride on each axis, and then how often an element is repeated. */
static inline void brook_resize_values(BrookSize input, BrookSize output, float values[4])
{
    const long ratios[4] = {input.width / output.width, input.height / output.height,
                            output.width / input.width, output.height / input.height};
    for (size_t i = 0U; i < 4U; i++) {
        values[i] = (ratios[i] > 1) ? (float)ratios[i] : 1.0f;
    }
}

/* Element `index` of an iterator's `count`. It stops short of `to`. */
static inline float brook_ramp(float from, float to, long index, long count)
{
    return (float)((double)from + ((((double)to - (double)from) * (double)index) / (double)count));
}

#endif
