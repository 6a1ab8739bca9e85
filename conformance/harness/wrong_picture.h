/* A picture that came out wrong, reduced to the size of a page. */
#ifndef GLSTEP_CONFORMANCE_HARNESS_WRONG_PICTURE_H
#define GLSTEP_CONFORMANCE_HARNESS_WRONG_PICTURE_H

#include "core/pipeline/pipeline.h"

enum { WRONG_PICTURE_MAX_SIDE = 400 };

typedef struct WrongPicture {
    const char *name;
    size_t width; /* before it was reduced */
    size_t height;
    Array *expected; /* bytes of (rows, columns, 3) */
    Array *actual;
    /* Floats of (rows, columns): each cell's largest error in any channel, so that one wrong pixel
     * still shows. It is infinite for a NaN. */
    Array *errors;
    double largest_error; /* of the finite ones */
} WrongPicture;

/* Returns false if the output is no picture. Both arrays hold as many scalars as the port. */
bool wrong_picture_make(Arena *arena, const Port *port, const Array *expected, const Array *actual,
                        WrongPicture *picture);

#endif
