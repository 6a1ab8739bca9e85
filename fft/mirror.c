/* Turns the mirror pass into draws. The shader works out its own bin and the places of its inputs.
 * This file only cuts the pass so that each draw has the parts that hold those inputs bound. */
#include "fft/mirror.h"

#include "fft/twiddle.h"

typedef struct Mirror {
    Planner *planner;
    const FftBuffer *from;
    size_t rows;
    size_t row_texels;

    const char *name;
    const char *kernel;
    const FftStorage *target; /* how the bins that are written lie */
    const FftBuffer *to;
    size_t target_row_texels;
    ComplexSource extra;             /* a table, or the last column */
    const FftStorage *extra_storage; /* a table is one block */
} Mirror;

/* Bins of one part of the source, counted in the target's texels. */
typedef struct BinSpan {
    size_t part;
    size_t first;
    size_t count;
} BinSpan;

/* The part that holds the mirror image of the first point of a target's texel. */
static size_t partner_part(const Mirror *mirror, size_t texel)
{
    size_t row = (mirror->rows - texel / mirror->target_row_texels) % mirror->rows;
    size_t column = (mirror->row_texels - texel % mirror->target_row_texels) % mirror->row_texels;
    return (row * mirror->row_texels + column) / mirror->planner->storage.part_texels;
}

static void add_constants(const Mirror *mirror, ComplexPass *job)
{
    const Planner *planner = mirror->planner;
    const FftStorage *points = &planner->storage;
    const FftStorage *extra = mirror->extra_storage;
    double rows = (double)mirror->rows;
    double columns = (double)mirror->row_texels;
    double target_columns = (double)mirror->target_row_texels;
    Vector2 points_texel = planner_texel_size(planner, mirror->from->parts[0]);
    Vector2 extra_texel = planner_texel_size(planner, mirror->extra.texture);

    job_add_constant(planner->arena, job, "target", (Vector2){1, mirror->target->block_width},
                     (Vector2){target_columns, 1 / target_columns});
    job_add_constant(planner->arena, job, "spectrum", (Vector2){columns, rows},
                     (Vector2){1 / columns, 1 / rows});
    job_add_constant(planner->arena, job, "points_fold",
                     (Vector2){points->block_width, points->block_height},
                     (Vector2){1.0 / points->block_width, 1 / (double)points->part_texels});
    job_add_constant(planner->arena, job, "extra_fold",
                     (Vector2){extra->block_width, extra->block_height},
                     (Vector2){1.0 / extra->block_width, 1 / (double)extra->part_texels});
    if (planner->plan->style.normalized)
        job_add_constant(planner->arena, job, "texel_sizes", points_texel, extra_texel);
}

/* The centre of the first texel of each of a stack's blocks. */
static Ramp origin_ramp(const Mirror *mirror, const FftStorage *storage, ComplexTexture texture,
                        Stack stack)
{
    bool shared = storage->blocks == 1;
    BlockOffset origin = storage_block_origin(storage, shared ? 0 : stack.first);
    Ramp ramp = {.start = {origin.x + 0.5, origin.y + 0.5},
                 .per_y = {0, !shared && stack.count > 1 ? 1 : 0}};
    return planner_coordinates(mirror->planner, texture, ramp);
}

static void add_quads(const Mirror *mirror, BinSpan run, ComplexPass *job)
{
    const FftStorage *points = &mirror->planner->storage;
    Rect span = storage_span(mirror->target, run.first, run.count);
    size_t line = run.first / (size_t)mirror->target->block_width;
    for (Stack stack = storage_next_stack(points, (Stack){0}); stack.count > 0;
         stack = storage_next_stack(points, stack)) {
        const Ramp ramps[QUAD_RAMPS] = {
            origin_ramp(mirror, points, mirror->from->parts[0], stack),
            {{span.x + 0.5, (double)line + 0.5}, {1, 0}, {0, stack.count > 1 ? 0 : 1}},
            origin_ramp(mirror, mirror->extra_storage, mirror->extra.texture, stack)};
        job_add_quad(mirror->planner->arena, job, storage_stack_span(mirror->target, stack, span),
                     ramps);
    }
}

static void add_job(const Mirror *mirror, BinSpan run, const char *suffix, bool first_lane_only)
{
    Planner *planner = mirror->planner;
    Arena *arena = planner->arena;
    ComplexPass job = {
        .name = mirror->name, .kernel = mirror->kernel, .first_lane_only = first_lane_only};
    if (planner->storage.parts > 1)
        job.name = arena_format(arena, "%s_part%zu%s", mirror->name, run.part, suffix);
    size_t partner = partner_part(mirror, run.first + run.count - 1);
    vec_push(arena, &job.sources, (ComplexSource){"points", mirror->from->parts[run.part]});
    vec_push(arena, &job.sources, (ComplexSource){"partners", mirror->from->parts[partner]});
    vec_push(arena, &job.sources, mirror->extra);
    vec_push(arena, &job.targets, mirror->to->parts[run.first / mirror->target->part_texels]);
    add_constants(mirror, &job);
    add_quads(mirror, run, &job);
    planner_add_job(planner, &job);
}

/* Draws a run of bins. Their mirror images all lie in one part, except those of the first row (or
 * of the first point, if the run is no longer than a row). So that start is drawn a second time,
 * with the right part bound. */
static void add_run(const Mirror *mirror, BinSpan run, bool first_lane_only)
{
    add_job(mirror, run, "", first_lane_only);
    if (partner_part(mirror, run.first) == partner_part(mirror, run.first + run.count - 1))
        return;
    bool whole_rows = run.count > mirror->target_row_texels;
    run.count = whole_rows ? mirror->target_row_texels : 1;
    add_job(mirror, run, "_start", first_lane_only || !whole_rows);
}

/* Draws the bins of column 0. A quad that covers several rows covers their other columns too, and
 * the shader discards those fragments. */
static void add_first_column(const Mirror *mirror, bool first_lane_only)
{
    const FftStorage *points = &mirror->planner->storage;
    size_t rows = larger(1, points->part_texels / mirror->row_texels);
    for (size_t row = 0; row < mirror->rows; row += rows) {
        BinSpan run = {.part = row * mirror->row_texels / points->part_texels,
                       .first = row * mirror->target_row_texels,
                       .count = rows > 1 ? rows * mirror->target_row_texels : 1};
        add_run(mirror, run, first_lane_only);
    }
}

/* The table of -i exp(-2 pi i x / length) for `texels` texels of columns x from `first` on. */
static bool add_table(Mirror *mirror, size_t first, size_t texels, FftStorage *storage,
                      Error *error)
{
    size_t lanes = mirror->planner->storage.lanes;
    size_t length = mirror->planner->problem->length;
    *storage = storage_square(texels);
    /* The factor -i is the root to the power of a quarter of its order. The order is doubled, so
     * that this is a whole number even for a length of 2. */
    size_t power = 2 * first + length / 2;
    Twiddles twiddles = {.name = arena_format(mirror->planner->arena, "twiddles_%s", mirror->name),
                         .extent = storage_extent(storage),
                         .order = 2 * length,
                         .lanes = {{power, 2 * lanes}, {power + 2, 2 * lanes}}};
    mirror->extra.sampler = "twiddles";
    mirror->extra_storage = storage;
    return twiddles_add(mirror->planner, &twiddles, &mirror->extra.texture, error);
}

/* The spectrum of the pairs is periodic, so the last column is computed from column 0's inputs.
 * Only its twiddle differs, in sign. */
static bool write_last_column(Mirror mirror, const LastColumn *last, Error *error)
{
    FftStorage table;
    mirror.name = "last_column";
    mirror.target = &last->storage;
    mirror.to = &last->buffer;
    mirror.target_row_texels = 1;
    if (!add_table(&mirror, fft_complex_length(mirror.planner->problem), 1, &table, error))
        return false;
    add_first_column(&mirror, false);
    return true;
}

static void read_last_column(Mirror mirror, const LastColumn *last)
{
    mirror.name = "first_column";
    mirror.kernel = "column";
    mirror.extra = (ComplexSource){"last_column", last->buffer.parts[0]};
    mirror.extra_storage = &last->storage;
    add_first_column(&mirror, mirror.target->lanes > 1);
}

bool mirror_add(Planner *planner, const FftBuffer *from, const FftBuffer *to,
                const LastColumn *last, Error *error)
{
    const FftStorage *points = &planner->storage;
    size_t row_texels = fft_complex_length(planner->problem) / points->lanes;
    Mirror mirror = {.planner = planner,
                     .from = from,
                     .rows = fft_height(planner->problem),
                     .row_texels = row_texels,
                     .name = "mirror",
                     .kernel = "mirror",
                     .target = points,
                     .to = to,
                     .target_row_texels = row_texels};
    FftStorage table;
    if (!add_table(&mirror, 0, row_texels, &table, error))
        return false;
    for (size_t part = 0; part < points->parts; part++)
        add_run(&mirror, (BinSpan){part, part * points->part_texels, points->part_texels}, false);
    if (!planner->problem->inverse)
        return write_last_column(mirror, last, error);
    read_last_column(mirror, last);
    return true;
}
