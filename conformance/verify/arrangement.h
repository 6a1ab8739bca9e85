/* The ways in which sheets can hold an image, and how well one of them does. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_ARRANGEMENT_H
#define GLSTEP_CONFORMANCE_VERIFY_ARRANGEMENT_H

#include "conformance/verify/due.h"
#include "conformance/verify/sheet.h"

/* Pixel (x, y) has this lane in the sheet's number offset + x * x_stride + y * y_stride. */
typedef struct LanePlace {
    const Sheet *sheet;
    size_t offset;
    size_t x_stride;
    size_t y_stride;
} LanePlace;

typedef struct SheetArrangement {
    const Sheet *sheets[4];
    size_t sheet_count;
    LanePlace lanes[4];
    size_t lane_count; /* the port has not read the image's other lanes */
    Encoding encoding;
    bool sums_colors;
    bool is_cropped; /* the image is the corner of a larger sheet */
} SheetArrangement;

/* A tight arrangement has every lane, and no pixel to spare. */
typedef enum Tightness { FIT_TIGHT, FIT_LOOSE, FIT_COUNT } Tightness;

enum { MAX_ARRANGEMENTS = 96 };

typedef struct SheetArrangements {
    SheetArrangement items[MAX_ARRANGEMENTS];
    size_t count;
} SheetArrangements;

/* Those that start with the first of `count` sheets, the most usual first. Only sizes and formats
 * are looked at. */
void arrangements_list(const DueImage *image, const Sheet *const *sheets, size_t count,
                       Tightness fit, SheetArrangements *list);

/* Whether every output of the image is within its tolerance. */
bool arrangement_agrees(const DueImage *image, const SheetArrangement *arrangement);
/* From 0 to 1: the share of a sample of its values that are about right. */
double arrangement_likeness(const DueImage *image, const SheetArrangement *arrangement);

/* One output, held to the port's values. */
typedef struct OutputVerdict {
    const Port *port;
    const Array *actual; /* in the golden's shape and units */
    Tolerance tolerance;
    Verdict verdict;
} OutputVerdict;

bool arrangement_judge(Arena *arena, const DueImage *image, size_t output,
                       const SheetArrangement *arrangement, OutputVerdict *judged, Error *error);

/* "read-back 2 (call 88)", "4 planes from read-back 1 (call 80) on, decoded as float32" */
NEVER_NULL const char *arrangement_text(Arena *arena, const DueImage *image,
                                        const SheetArrangement *arrangement);

#endif
