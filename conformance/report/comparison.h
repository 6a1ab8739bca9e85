/* What `glstep diff` found, for people and for programs. docs/diagnosis.md has the formats. */
#ifndef GLSTEP_CONFORMANCE_REPORT_COMPARISON_H
#define GLSTEP_CONFORMANCE_REPORT_COMPARISON_H

#include "conformance/diagnose/diagnose.h"

enum { COMPARISON_FORMAT_VERSION = 1 };

typedef struct ComparedSide {
    const char *operand;
    const char *level;    /* NULL for stored values */
    const char *renderer; /* NULL unless the values come from a run */
} ComparedSide;

typedef struct ComparedArray {
    const char *name;
    const char *other_name; /* B's, where that is another; else NULL */
    const char *problem;    /* why the values could not be compared; else NULL */
    Tolerance tolerance;
    Verdict verdict;
    const Port *port;      /* may be NULL, as may the next two */
    const Array *expected; /* for pictures */
    const Array *actual;
    const char *first_value; /* where no run can be traced: "(3,) is 4, not 5" */
    Cause cause;
} ComparedArray;

typedef struct Comparison {
    ComparedSide sides[2];
    VEC(ComparedArray) arrays;
    bool agrees;
    size_t traced; /* the side that the diagnosis is about */
    Diagnosis diagnosis;
} Comparison;

/* All but the hazards, which are printed before the runs. */
NEVER_NULL const char *comparison_text(Arena *arena, const Comparison *comparison);
NEVER_NULL const char *comparison_json(Arena *arena, const Comparison *comparison);
NEVER_NULL const char *comparison_html(Arena *arena, const Comparison *comparison);

#endif
