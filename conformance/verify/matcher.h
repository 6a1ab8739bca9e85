/* What the parts of the matching share. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_MATCHER_H
#define GLSTEP_CONFORMANCE_VERIFY_MATCHER_H

#include "conformance/verify/match.h"

/* One division of the read-backs into sheets. */
typedef struct Division {
    Sheets sheets;
    size_t cursor; /* a search goes back from here, since most ports keep the order */
} Division;

enum { DIVISION_JOINED, DIVISION_SINGLE, DIVISION_FIRST_STACKED };

typedef struct Matcher {
    Arena *arena;
    Matching *matching;
    VEC(Division) divisions;
    bool *is_taken; /* by a read's number; each serves one output */
    Arrangements list;
} Matcher;

bool matcher_is_free(const Matcher *matcher, const Sheet *sheet);
void matcher_take(Matcher *matcher, const Arrangement *arrangement, bool is_taken);

/* Fills `list` with the arrangements of free sheets that start at `index`. */
void matcher_list(Matcher *matcher, const DueImage *image, const Sheets *sheets, size_t index,
                  Tightness fit);
/* The first of the list that agrees, or NULL. */
const Arrangement *matcher_agreeing(const Matcher *matcher, const DueImage *image);
/* The one of the list that is most like the image, or NULL if it is empty. */
const Arrangement *matcher_likest(const Matcher *matcher, const DueImage *image, double *likeness);

/* Finds a read-back that is left over and is the port's real result, in the place of one that
 * agrees. */
void find_later_result(Matcher *matcher);

#endif
