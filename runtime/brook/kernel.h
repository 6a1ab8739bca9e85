/* Runs a kernel over streams. The generated code describes each kernel with these tables. */
#ifndef BROOK_KERNEL_H
#define BROOK_KERNEL_H

#include "stream.h"

typedef enum BrookRole {
    BROOK_CONSTANT,
    BROOK_INPUT, /* also an iterator */
    BROOK_GATHER,
    BROOK_OUTPUT,
    BROOK_ACCUMULATOR
} BrookRole;

typedef struct BrookParameter {
    const char *label; /* "kernel: parameter" */
    BrookRole role;
    const BrookElement *element;
} BrookParameter;

/* What a uniform holds. */
typedef enum BrookFeed {
    BROOK_SAMPLER,
    BROOK_VALUE,
    BROOK_PLACE,     /* the domain's corner and the texture's size */
    BROOK_EXTENT,    /* the domain's size */
    BROOK_RESIZE,    /* see brook_resize_values() */
    BROOK_GROUPING,  /* see brook_grouping_values() */
    BROOK_PLACEMENT, /* the element at the viewport's corner, and the step from row to row */
    BROOK_VIEWPORT_SIZE
} BrookFeed;

/* A plane of a part of a parameter. */
typedef struct BrookPlane {
    size_t parameter;
    size_t part;
    size_t plane;
} BrookPlane;

/* They stand in the order of their program's slots. */
typedef struct BrookUniform {
    BrookFeed feed;
    BrookPlane of;
} BrookUniform;

/* Before a pass whose loops may be cut short, its checker looks for that: see watch.h. */
typedef struct BrookWatch {
    const GlrtProgram *checker; /* or NULL */
    bool has_limit;             /* otherwise only llvmpipe would cut a loop */
    bool is_steady;             /* all elements make the same trips, so one stands for them */
} BrookWatch;

typedef struct BrookPass {
    const GlrtProgram *program;
    const BrookUniform *uniforms;
    BrookPlane target;
    BrookWatch watch;
} BrookPass;

typedef struct BrookKernel {
    const char *name;
    const BrookParameter *parameters;
    size_t parameter_count;
    const BrookPass *passes;
    size_t pass_count;
} BrookKernel;

/* A stream, or the address of a constant. */
typedef struct BrookArgument {
    const BrookStream *stream;
    const void *value;
} BrookArgument;

/* A number in the host's memory, as a kernel sees it. */
GLfloat brook_lane_value(const BrookPart *part, const uint8_t *element, size_t lane);

/* Every read sees the streams as they were before the call, also one that is an output too. */
void brook_call(const BrookKernel *kernel, const BrookArgument *arguments);

#endif
