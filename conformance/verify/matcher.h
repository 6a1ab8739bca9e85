/* What the parts of the matching share. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_MATCHER_H
#define GLSTEP_CONFORMANCE_VERIFY_MATCHER_H

#include "conformance/verify/match.h"

/* One division of the read-backs into sheets. */
typedef struct ReadDivision {
    Sheets sheets;
    size_t cursor; /* a search goes back from here, since most ports keep the order */
} ReadDivision;

enum { DIVISION_JOINED, DIVISION_SINGLE, DIVISION_FIRST_STACKED };

/* After so many searches have found nothing, the others look only near their place. Otherwise the
 * time would grow with the square of the number of outputs. That never makes a port pass. */
enum { MAX_FULL_MISSES = 16, NEAR_SHEETS = 32 };

static inline size_t reach_after(size_t misses)
{
    return misses < MAX_FULL_MISSES ? SIZE_MAX : NEAR_SHEETS;
}

typedef struct Matcher {
    Arena *arena;
    Matching *matching;
    VEC(ReadDivision) divisions;
    bool *is_taken; /* by a read's number; each serves one output */
    SheetArrangements list;
} Matcher;

bool matcher_is_free(const Matcher *matcher, const Sheet *sheet);
void matcher_take(Matcher *matcher, const SheetArrangement *arrangement, bool is_taken);

/* Fills `list` with the arrangements of free sheets that start at `index`. */
void matcher_list(Matcher *matcher, const DueImage *image, const Sheets *sheets, size_t index,
                  Tightness fit);
/* The first of the list that agrees, or NULL. */
const SheetArrangement *matcher_agreeing(const Matcher *matcher, const DueImage *image);
/* The one of the list that is most like the image, or NULL if it is empty. */
const SheetArrangement *matcher_likest(const Matcher *matcher, const DueImage *image,
                                       double *likeness);

/* For the counterparts that are frames, in their order. */
void pair_frames(Matcher *matcher, const ProgramReads *reads, Counterparts *frames);

/* Finds a read-back that is left over and is the port's real result, in the place of one that
 * agrees. */
void find_later_result(Matcher *matcher);

#endif
