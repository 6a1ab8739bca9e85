/* Pairs the original's outputs with what a port gave, by content and shape. docs/verify.md has the
 * rules. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_MATCH_H
#define GLSTEP_CONFORMANCE_VERIFY_MATCH_H

#include "conformance/verify/arrangement.h"

typedef enum MatchKind {
    MATCH_NONE, /* nothing has the image's shape */
    MATCH_WRONG,
    MATCH_RIGHT,
} MatchKind;

typedef struct Counterpart {
    DueImage image;
    MatchKind kind;
    SheetArrangement arrangement;
    const Sheet *superseded; /* it agrees, but the wrong arrangement came after it; may be NULL */
    const Sheet *misfit;     /* the port's frame in its place, if that has another size */
} Counterpart;
typedef VEC(Counterpart) Counterparts;

typedef struct Matching {
    Counterparts counterparts; /* in the original's order, its frames first */
    Sheets extra;              /* read-backs that stand for no output */
    Sheets
        strays; /* files and frames that fit no output, and last read-backs that cannot be judged */
    bool is_reordered;
} Matching;

bool match_outputs(Arena *arena, const DueImages *images, const ProgramReads *reads,
                   const Sheets *files, Matching *matching, Error *error);

#endif
