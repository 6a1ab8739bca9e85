/* What a port owes: the original's outputs, as the images that they were read from. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_DUE_H
#define GLSTEP_CONFORMANCE_VERIFY_DUE_H

#include "conformance/tolerance.h"
#include "migrate/steps/step.h"

/* What the user says of a port's values. */
typedef struct PortForm {
    StepOptions decoding; /* its packing names outputs, or the original's textures */
    bool is_flipped;      /* its rows are in the other order */
    bool has_tolerance;
    Tolerance tolerance;
} PortForm;

typedef struct DueOutput {
    const Port *port;
    Rect region; /* in its image */
    Tolerance tolerance;
    bool has_default_tolerance;
    double step;    /* between two values that the original could store; 0 for floats */
    double largest; /* of the sizes of its finite values */
    double norm;
    bool is_whole; /* its values are whole numbers */
} DueOutput;

/* One output, or several that the original read as the pieces of one rectangle. */
typedef struct DueImage {
    VEC(DueOutput) outputs;
    size_t width;
    size_t height;
    size_t lanes;        /* values in a pixel */
    size_t needed_lanes; /* the rest are all zero, a constant alpha, or copies of the first */
    int color[4];        /* of each lane: 0 for red to 3 for alpha */
    bool is_sum;         /* a GL_LUMINANCE read of colours, which gives R + G + B */
    bool is_frame;       /* what a window showed, top row first */
    bool is_flipped;
    PackChoice decoding;
} DueImage;
typedef VEC(DueImage) DueImages;

/* In the order of the original's run. Outputs with no golden are left out. */
bool due_images(Arena *arena, const Pipeline *original, const PortForm *form, DueImages *images,
                Error *error);

/* One of its outputs, as an image of its own. */
DueImage due_piece(Arena *arena, const DueImage *image, size_t index);

/* "'output1'", "'output1' to 'output32'" */
NEVER_NULL const char *due_name(Arena *arena, const DueImage *image);

#endif
