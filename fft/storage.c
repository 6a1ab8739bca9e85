/* Chooses the shape of the blocks, and finds places in them. */
#include "fft/storage.h"

enum {
    /* Each of a butterfly's four inputs needs a texel of its own in one part. */
    LEAST_POINTS_IN_PARTS = 32,
    /* The rasteriser shades tiles several rows high. With this many transforms, a stack of one-row
     * blocks fills them. */
    LEAST_ROWS_TO_STACK = 8,
    /* Narrower blocks are slower on llvmpipe, and wider ones on an H100. */
    BEST_BLOCK_WIDTH = 512,
    /* One quad covers a quarter of a block, and llvmpipe shades 4 rows at a time: 4 times 4. */
    LEAST_BLOCK_HEIGHT = 16,
};

static size_t divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

static size_t best_width(const FftProblem *problem, const FftStorage *storage)
{
    if (storage->blocks >= LEAST_ROWS_TO_STACK)
        return storage->part_texels;
    /* The caller's rows of a real spectrum are one point longer than those in the texture. A block
     * as wide as a row still moves in one transfer, and any other needs many. */
    if (problem->real && fft_height(problem) > 1)
        return fft_complex_length(problem) / storage->lanes;
    return smaller(BEST_BLOCK_WIDTH, storage->part_texels / LEAST_BLOCK_HEIGHT);
}

static bool lay_out(const FftProblem *problem, bool four_targets, size_t limit, FftStorage *storage)
{
    size_t columns = fft_complex_length(problem);
    size_t points = columns * fft_height(problem);
    bool parted = four_targets && points >= LEAST_POINTS_IN_PARTS && columns > 1;
    *storage = (FftStorage){
        .parts = parted ? FFT_MAX_PARTS : 1, .lanes = parted ? 2 : 1, .blocks = fft_batch(problem)};
    size_t texels = storage->part_texels = points / storage->parts / storage->lanes;

    size_t width = 1;
    while (width * 2 <= smaller(texels, limit) &&
           (width < best_width(problem, storage) || texels / width * storage->blocks > limit))
        width *= 2;
    size_t height = texels / width;
    if (height == 0 || height > limit)
        return false;
    size_t grid_columns = divide_up(storage->blocks, limit / height);
    storage->block_width = (int)width;
    storage->block_height = (int)height;
    storage->column_blocks = divide_up(storage->blocks, grid_columns);
    /* A real transform also has a table of half its length, and a last column. */
    size_t side_texels = problem->real ? larger(columns / storage->lanes, fft_height(problem)) : 1;
    return grid_columns * width <= limit && side_texels <= limit * limit;
}

static bool fits(FftProblem problem, size_t rows, bool four_targets, size_t limit)
{
    FftStorage storage;
    problem.rows = rows;
    return lay_out(&problem, four_targets, limit, &storage);
}

/* The same problem with a power of two of rows that fits, or else with one row as long as fits. */
static FftProblem largest_that_fits(FftProblem problem, bool four_targets, size_t limit)
{
    size_t rows = 1;
    while (rows * 2 < problem.rows && fits(problem, rows * 2, four_targets, limit))
        rows *= 2;
    problem.rows = rows;
    while (problem.length > 2 && !fits(problem, rows, four_targets, limit))
        problem.length /= 2;
    return problem;
}

bool storage_choose(const FftProblem *problem, bool four_targets, int texture_size,
                    FftStorage *storage, Error *error)
{
    size_t limit = 1;
    while (limit * 2 <= (size_t)texture_size)
        limit *= 2;
    if (lay_out(problem, four_targets, limit, storage))
        return true;
    FftProblem largest = largest_that_fits(*problem, four_targets, limit);
    error_set(error, ERROR_UNSUPPORTED,
              "%zu x %zu points do not fit this device, whose largest texture is %d x %d",
              problem->rows, problem->length, texture_size, texture_size);
    error_hint(error, "%zu x %zu points would work", largest.rows, largest.length);
    return false;
}

FftStorage storage_square(size_t texels)
{
    size_t width = 1;
    while (width * width < texels)
        width *= 2;
    return (FftStorage){.parts = 1,
                        .lanes = 1,
                        .part_texels = texels,
                        .block_width = (int)width,
                        .block_height = (int)(texels / width),
                        .blocks = 1,
                        .column_blocks = 1};
}

FftStorage storage_for_last_column(const FftStorage *storage, const FftProblem *problem)
{
    FftStorage column = storage_square(fft_height(problem));
    column.blocks = storage->blocks;
    column.column_blocks = storage->column_blocks;
    return column;
}

Rect storage_extent(const FftStorage *storage)
{
    return (Rect){0, 0,
                  storage->block_width * (int)divide_up(storage->blocks, storage->column_blocks),
                  storage->block_height * (int)storage->column_blocks};
}

BlockOffset storage_place(const FftStorage *storage, size_t texel)
{
    size_t width = (size_t)storage->block_width;
    return (BlockOffset){(int)(texel % width), (int)(texel % storage->part_texels / width)};
}

BlockOffset storage_block_origin(const FftStorage *storage, size_t block)
{
    return (BlockOffset){storage->block_width * (int)(block / storage->column_blocks),
                         storage->block_height * (int)(block % storage->column_blocks)};
}

Rect storage_span(const FftStorage *storage, size_t first, size_t count)
{
    BlockOffset place = storage_place(storage, first);
    size_t width = smaller(count, (size_t)storage->block_width);
    return (Rect){place.x, place.y, (int)width, (int)(count / width)};
}

Rect storage_stack_span(const FftStorage *storage, Stack stack, Rect span)
{
    BlockOffset origin = storage_block_origin(storage, stack.first);
    return (Rect){origin.x + span.x, origin.y + span.y, span.width, span.height * (int)stack.count};
}

Stack storage_next_stack(const FftStorage *storage, Stack stack)
{
    size_t first = stack.first + stack.count;
    size_t most = storage->block_height == 1 ? storage->column_blocks : 1;
    return (Stack){first, smaller(most, storage->blocks - first)};
}

/* The index in the array of the first point of a transform's texel. */
static size_t point_index(const FftStorage *storage, Arrangement arrangement, size_t texel)
{
    size_t point = texel * storage->lanes;
    return point / arrangement.row_points * arrangement.row_step +
           point % arrangement.row_points * arrangement.step;
}

static Patch make_patch(const FftStorage *storage, Arrangement arrangement, Stack stack,
                        size_t part, Rect span)
{
    size_t width = (size_t)storage->block_width;
    size_t texel = part * storage->part_texels + (size_t)span.y * width + (size_t)span.x;
    return (Patch){
        .part = part,
        .region = storage_stack_span(storage, stack, span),
        .first = arrangement.first + stack.first * arrangement.block_step +
                 point_index(storage, arrangement, texel),
        .x_step = arrangement.step * storage->lanes,
        .y_step =
            stack.count > 1 ? arrangement.block_step : point_index(storage, arrangement, width),
    };
}

Patches storage_patches(Arena *arena, const FftStorage *storage, Arrangement arrangement)
{
    /* A transfer's layout is linear in x and in y, but the array may have a gap after each of its
     * rows. So a patch can span several of those rows only if each is one row of texels. */
    size_t row_texels = arrangement.row_points / storage->lanes;
    Rect tile = storage_span(storage, 0, smaller(row_texels, storage->part_texels));
    if (row_texels <= (size_t)storage->block_width)
        tile.height = storage->block_height;

    Patches patches = {0};
    for (Stack stack = storage_next_stack(storage, (Stack){0}); stack.count > 0;
         stack = storage_next_stack(storage, stack)) {
        for (size_t part = 0; part < storage->parts; part++) {
            for (tile.y = 0; tile.y < storage->block_height; tile.y += tile.height) {
                for (tile.x = 0; tile.x < storage->block_width; tile.x += tile.width)
                    vec_push(arena, &patches, make_patch(storage, arrangement, stack, part, tile));
            }
        }
    }
    return patches;
}
