/* A picture to filter, at any size: a runway seen on approach, before two ranges of hills. */
#ifndef GLSTEP_CONFORMANCE_CASES_PICTURE_H
#define GLSTEP_CONFORMANCE_CASES_PICTURE_H

typedef struct Colour {
    double rgb[3];
} Colour;

/* Both coordinates run from 0 to 1, from the top left corner. It uses no function that differs
 * between C libraries. */
Colour picture_colour(double x, double y);

#endif
