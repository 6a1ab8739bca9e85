/* Diagnosis across two different programs: an original and its port by hand, which share no names,
 * origins or object numbers. docs/diagnosis.md has the method. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_ALIGN_H
#define GLSTEP_CONFORMANCE_ALIGN_ALIGN_H

#include "conformance/diagnose/diagnose.h"

/* A zeroed one asks for the same values in what the two programs really read back. */
typedef struct AlignOptions {
    Encoding encoding;     /* how the port's RGBA8 texels may hold numbers */
    double scale;          /* of ENCODING_FIXED16 */
    bool is_flipped;       /* the port reads its rows back in the other order */
    Tolerances tolerances; /* by the names of the original's outputs */
    bool replayed;         /* compare what the pipelines give now, and not their goldens */
} AlignOptions;

/* Pairs the read-backs, and if they differ, finds the port's first wrong command. An output with no
 * golden is replayed. Diagnosis.notes says what could not be paired, also if they agree. */
bool diagnose_programs(Arena *arena, const Side *original, const Side *port,
                       const AlignOptions *options, Diagnosis *diagnosis, Error *error);

/* True for two captures, unless one is the other after steps or edits. Their names then mean
 * nothing to each other, and neither may be given the other's inputs. */
bool are_two_programs(const Pipeline *a, const Pipeline *b);
/* Whether two ports are of one kind, and have the same default or golden. */
bool ports_hold_the_same(const Port *a, const Port *b);

#endif
