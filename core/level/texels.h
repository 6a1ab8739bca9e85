/* Moves numbers between a port's array and texels, by a transfer's layout and its texture's
 * encoding. An upload's texels hold the stored channels; a read's hold RGBA, or one depth. */
#ifndef GLSTEP_CORE_LEVEL_TEXELS_H
#define GLSTEP_CORE_LEVEL_TEXELS_H

#include "core/pipeline/command.h"
#include "runtime/texels.h"

typedef enum Direction { TO_TEXTURE, FROM_TEXTURE } Direction;

/* A texel on its way is `count` slots of one type. */
typedef struct TexelForm {
    ElementType type;
    size_t count;
    int lane[4];    /* of each slot */
    bool stored[4]; /* of each slot: whether the texture keeps it */
    double fill[4]; /* of each slot, for where it has no number */
} TexelForm;

TexelForm texel_form(const Texture *texture, Direction direction);

/* Of a region's texels. */
size_t texels_size(const Texture *texture, Rect region, Direction direction);

/* A slot holds the array's number times `slot` over `array`. Two factors keep 255 / 255 exact. */
typedef struct Ratio {
    double slot;
    double array;
} Ratio;

Ratio transfer_ratio(const Transfer *transfer);
/* Whether Transfer.reciprocal applies. */
bool transfer_multiplies(const Transfer *transfer);

/* The same as runtime/ takes them, which moves the numbers for glstep as for a port. */
GlrtScalar element_scalar(ElementType type);
GlrtLayout transfer_layout(const Transfer *transfer, Direction direction);

/* Whether the array has the texels byte for byte, from scalar `layout.offset + *first` on. */
bool transfer_is_direct(const Transfer *transfer, Direction direction, ptrdiff_t *first);

/* `numbers` is an array of the port's type and shape. */
void texels_encode(const Transfer *transfer, const void *numbers, void *texels);
void texels_decode(const Transfer *transfer, const void *texels, void *numbers);

#endif
