/* Moves numbers between arrays and texels. It makes no GL call. Packed texels have their lowest
 * byte first, so the processor must be little-endian. */
#ifndef GLRT_TEXELS_H
#define GLRT_TEXELS_H

#include "linkage.h"

typedef enum GlrtScalar {
    GLRT_FLOAT32,
    GLRT_FLOAT64,
    GLRT_UINT8,
    GLRT_INT8,
    GLRT_UINT16,
    GLRT_INT16,
    GLRT_UINT32,
    GLRT_INT32
} GlrtScalar;

#define GLRT_NO_LANE (-1)

/* A texel on its way is `slots` numbers of one type. Slot s of texel (x, y) goes with the array's
 * scalar offset + x * x_stride + y * y_stride + lane[s], or with none. */
typedef struct GlrtLayout {
    GlrtScalar array_type;
    GlrtScalar slot_type;
    ptrdiff_t slots;
    ptrdiff_t offset;
    ptrdiff_t x_stride;
    ptrdiff_t y_stride;
    ptrdiff_t lane[4];
    double slot_unit; /* the same quantity on either side; two factors keep 255 / 255 exact */
    double array_unit;
    bool is_absent[4];       /* in a read: the texture does not keep the slot */
    double fill[4];          /* stands in for a missing lane or an absent slot */
    bool stops_at_minus_one; /* in an upload, as the lowest value of a signed type does in GL */
    bool is_padded; /* then scalars from `end` on are uploaded as zeros, and a read drops them */
    ptrdiff_t end;
} GlrtLayout;

/* Whole rows of a region. */
typedef struct GlrtRows {
    ptrdiff_t width;
    ptrdiff_t first;
    ptrdiff_t count;
} GlrtRows;

GLRT_API size_t glrt_scalar_size(GlrtScalar type);
GLRT_API double glrt_scalar_get(GlrtScalar type, const void *array, ptrdiff_t index);
/* A whole type takes the nearest number that it has, and 0 for NaN. */
GLRT_API void glrt_scalar_set(GlrtScalar type, void *array, ptrdiff_t index, double value);

/* Whether the array has the texels byte for byte, from its scalar offset + lane[0] on. */
GLRT_API bool glrt_texels_are_direct(const GlrtLayout *layout, const GlrtRows *rows, bool is_read);

/* `texels` holds just these rows. */
GLRT_API void glrt_texels_encode(const GlrtLayout *layout, const GlrtRows *rows, const void *array,
                                 void *texels);
GLRT_API void glrt_texels_decode(const GlrtLayout *layout, const GlrtRows *rows, const void *texels,
                                 void *array);

#endif
