/* Where the points of a transform lie in textures.
 *
 * A texel holds one or two points, in its lanes. A transform's texels, in order, are cut into one
 * or four equal parts, and each part has a texture. There the part's texels fill a rectangle row by
 * row: a block. A batch has one block for each transform, and these stand in a grid. */
#ifndef GLSTEP_FFT_STORAGE_H
#define GLSTEP_FFT_STORAGE_H

#include "core/base/minmax.h"
#include "fft/plan.h"

enum { FFT_MAX_PARTS = FFT_MAX_TARGETS };

/* A count of texels, as a place in a block. */
typedef struct BlockOffset {
    int x;
    int y;
} BlockOffset;

typedef struct FftStorage {
    size_t parts;       /* 4, so that a fragment can write a whole butterfly, or 1 */
    size_t lanes;       /* points a texel: 2 with four parts, else 1 */
    size_t part_texels; /* of one transform */
    int block_width;
    int block_height;
    size_t blocks;
    size_t column_blocks; /* in one column of the grid */
} FftStorage;

/* Blocks that one quad or transfer can cover together. Blocks one row high line up, so a stack is a
 * whole column of the grid. Otherwise it is a single block. */
typedef struct Stack {
    size_t first;
    size_t count; /* 0 after the last stack */
} Stack;

/* Lays out a checked problem. It fails, saying what would work, where textures are too small. */
bool storage_choose(const FftProblem *problem, bool four_targets, int texture_size,
                    FftStorage *storage, Error *error);
/* One block of a power of two of texels, as near to a square as can be. */
FftStorage storage_square(size_t texels);
/* The storage for the last column of a real transform's spectrum, one point a row. */
FftStorage storage_for_last_column(const FftStorage *storage, const FftProblem *problem);

/* The size of each part's texture. */
Rect storage_extent(const FftStorage *storage);
BlockOffset storage_place(const FftStorage *storage, size_t texel);
BlockOffset storage_block_origin(const FftStorage *storage, size_t block);
/* The rectangle that `count` texels from `first` on fill in a block. `count` is a power of two that
 * divides `first`, so they do form a rectangle. */
Rect storage_span(const FftStorage *storage, size_t first, size_t count);
/* That rectangle in every block of a stack. */
Rect storage_stack_span(const FftStorage *storage, Stack stack, Rect span);
/* The stack that follows this one. A zeroed stack stands before the first. */
Stack storage_next_stack(const FftStorage *storage, Stack stack);

/* Where the points lie in an array, counted in points. */
typedef struct Arrangement {
    size_t first;
    size_t step;       /* between neighbours in a row */
    size_t row_points; /* a power of two */
    size_t row_step;
    size_t block_step;
} Arrangement;

/* A rectangle of a part that one transfer can move. Its texel (i, j) starts with the array's point
 * first + i * x_step + j * y_step. */
typedef struct Patch {
    size_t part;
    Rect region;
    size_t first;
    size_t x_step;
    size_t y_step;
} Patch;
typedef VEC(Patch) Patches;

Patches storage_patches(Arena *arena, const FftStorage *storage, Arrangement arrangement);

#endif
