/* Two arrays seen as pictures, and the tests that look for a cause in them. */
#ifndef GLSTEP_CONFORMANCE_DIAGNOSE_EVIDENCE_H
#define GLSTEP_CONFORMANCE_DIAGNOSE_EVIDENCE_H

#include "conformance/diagnose/cause.h"
#include "core/pipeline/texture.h"

typedef struct Grid {
    int width;
    int height;
    int channels;
} Grid;

/* Axes of size 1 are dropped, and all before the width make up the height. */
Grid grid_of(const Array *array);

typedef struct TexelChannel {
    int x;
    int y;
    int channel;
} TexelChannel;

TexelChannel grid_place(Grid grid, size_t scalar);
size_t grid_scalar(Grid grid, TexelChannel place);

/* The root mean square of the ordinary values, or 1 if they are all zero. */
double typical_magnitude(const Array *array);

typedef struct Evidence {
    Arena *arena;
    const Array *expected;
    const Array *actual;
    const Array *earlier; /* may be NULL */
    Grid grid;
    bool is_complex;
    double magnitude;
    size_t wrong; /* the scalars that differ by more than rounding */
    Rect box;     /* around them */
} Evidence;

Evidence evidence_gather(Arena *arena, const Array *expected, const Array *actual,
                         const Array *earlier);

/* True where the two differ by rounding at most. */
bool evidence_close(const Evidence *evidence, double a, double b);
/* False for a place outside the picture. */
bool evidence_expected_at(const Evidence *evidence, TexelChannel place, double *value);

typedef enum Fit { FIT_UNKNOWN, FIT_NO, FIT_YES } Fit;

/* Says whether a supposed fault would give `actual` at this place. */
typedef Fit Hypothesis(const Evidence *evidence, const void *detail, TexelChannel place,
                       double actual);
Fit fit_of(const Evidence *evidence, double predicted, double actual);

typedef enum Support {
    SUPPORT_NONE,
    SUPPORT_WRONG_VALUES, /* it accounts for the wrong values, but would spoil right ones too */
    SUPPORT_FULL,
} Support;

Support evidence_test(const Evidence *evidence, Hypothesis *hypothesis, const void *detail);

/* Each returns what it sees, or NULL. */
typedef const char *Detector(const Evidence *evidence);
Detector detect_nan, detect_rounding, detect_clamping, detect_conjugate, detect_channels,
    detect_scale, detect_offset, detect_eight_bits, detect_mediump;
Detector detect_unwritten, detect_flip, detect_shift, detect_half_shift, detect_one_texel,
    detect_mediump_index;

#endif
