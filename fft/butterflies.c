/* Turns one pass of butterflies into quads whose coordinates point at each fragment's inputs.
 *
 * Where the points are cut into four textures (the parts of fft/storage.h), a fragment computes the
 * butterflies of one texel and writes each output to a target of its own. A draw can bind only a
 * few textures, so the pass is cut into pieces: runs of butterflies whose inputs lie in the same
 * ones. With one part, a fragment computes one output, and the pass is one draw with a quad for
 * each output q of a butterfly. */
#include "fft/butterflies.h"

#include "fft/twiddle.h"

/* All counts are in texels. */
typedef struct ButterflyPass {
    Planner *planner;
    const FftStorage *storage;
    const Butterflies *butterflies;
    const FftBuffer *from;
    const FftBuffer *to;
    size_t count; /* of butterflies */
    size_t stride;
    size_t piece;      /* butterflies in one draw */
    bool across_lanes; /* a butterfly's inputs are neighbours, so a texel holds two of them */
    bool has_table;
    ComplexTexture table;
} ButterflyPass;

enum { MAX_JUMPS = 2 };

/* Where a fragment's first input lies, measured from that of the quad's first fragment. The
 * rasteriser can interpolate only what is linear, and this is linear but for two kinds of jump:
 * over the butterflies' other inputs at the end of each stride, and to the next row of texels. So
 * the shader gets the linear part and a count of each kind, and adds the jumps itself. */
typedef struct AddressPath {
    Vector2 slope[2];             /* the linear part, per texel in x and in y */
    double periods[2][MAX_JUMPS]; /* jumps of each kind, per texel in x and in y */
    Vector2 jumps[MAX_JUMPS];
} AddressPath;

static size_t input_texel(const ButterflyPass *pass, size_t butterfly, size_t r)
{
    size_t skipped = butterfly / pass->stride * (pass->butterflies->radix - 1);
    return butterfly + (skipped + r) * pass->stride;
}

static Vector2 input_place(const ButterflyPass *pass, size_t butterfly, size_t r)
{
    BlockOffset place = storage_place(pass->storage, input_texel(pass, butterfly, r));
    return (Vector2){place.x, place.y};
}

/* Finds the jumps by trying one bit of a fragment's x and y at a time, which is enough since all
 * sizes are powers of two. On a linear path each bit moves the input twice as far as the bit below.
 * Any difference from that is a jump. */
static AddressPath trace_path(const ButterflyPass *pass)
{
    Rect span = storage_span(pass->storage, 0, pass->piece);
    const size_t sizes[] = {(size_t)span.width, (size_t)span.height};
    AddressPath path = {.slope = {{1, 0}, {0, 1}}};
    size_t jumps = 0;
    for (size_t axis = 0; axis < COUNT_OF(sizes); axis++) {
        size_t unit = axis == 0 ? 1 : sizes[0];
        if (sizes[axis] > 1)
            path.slope[axis] = input_place(pass, unit, 0);
        for (size_t bit = 2; bit < sizes[axis] && jumps < MAX_JUMPS; bit *= 2) {
            Vector2 below = input_place(pass, unit * bit / 2, 0);
            Vector2 moved = input_place(pass, unit * bit, 0);
            Vector2 jump = {moved.x - 2 * below.x, moved.y - 2 * below.y};
            if (jump.x != 0 || jump.y != 0) {
                path.periods[axis][jumps] = 1 / (double)bit;
                path.jumps[jumps++] = jump;
            }
        }
    }
    return path;
}

/* The rectangle that all the pass's butterflies fill, a texel each. Only a radix-4 pass has a
 * twiddle table, and it has a quarter as many butterflies as points, so they fit in one part. */
static Rect table_span(const ButterflyPass *pass)
{
    return storage_span(pass->storage, 0, pass->count);
}

/* Adds the pass's twiddle table, with one texel for each bin k of a sub-transform. It is the
 * rectangle of the butterflies, shrunk. So a coordinate that is stretched over the quads finds each
 * butterfly's twiddle, with no arithmetic in the shader. */
static bool add_table(ButterflyPass *pass, Error *error)
{
    const Butterflies *butterflies = pass->butterflies;
    size_t entries = smaller(butterflies->length, pass->count);
    size_t width = larger(1, (size_t)table_span(pass).width * entries / pass->count);
    Twiddles twiddles = {.name =
                             arena_format(pass->planner->arena, "twiddles_%s", butterflies->name),
                         .extent = {0, 0, (int)width, (int)(entries / width)},
                         .order = butterflies->length * butterflies->radix,
                         .lanes = {{0, 1}, {0, 2}}};
    if (pass->across_lanes) {
        /* The lanes are two butterflies, which may belong to neighbouring bins. */
        size_t bins = butterflies->length / entries;
        twiddles.lanes[0] = (Powers){0, bins};
        twiddles.lanes[1] = (Powers){bins - 1, bins};
    }
    return twiddles_add(pass->planner, &twiddles, &pass->table, error);
}

static Ramp table_ramp(const ButterflyPass *pass, size_t first)
{
    if (!pass->has_table)
        return (Ramp){0};
    Rect span = table_span(pass);
    Rect table = pass->table.extent;
    Vector2 scale = {(double)table.width / span.width, (double)table.height / span.height};
    BlockOffset place = storage_place(pass->storage, first);
    Ramp ramp = {.start = {(place.x + 0.5) * scale.x, (place.y + 0.5) * scale.y},
                 .per_x = {scale.x, 0},
                 .per_y = {0, span.height > 1 ? scale.y : 0}};
    return planner_coordinates(pass->planner, pass->table, ramp);
}

/* Adds the quads for output q of the piece that starts at the butterfly `first`. */
static void add_quads(const ButterflyPass *pass, const AddressPath *path, size_t first, size_t q,
                      ComplexPass *job)
{
    const FftStorage *storage = pass->storage;
    Rect span = storage_span(storage, q * pass->count + first, pass->piece);
    Vector2 input = input_place(pass, first, 0);
    Vector2 per_x = {path->periods[0][0], path->periods[0][1]};
    Vector2 per_y = {path->periods[1][0], path->periods[1][1]};
    Vector2 turn = twiddle(pass->planner->problem, q, pass->butterflies->radix);
    for (Stack stack = storage_next_stack(storage, (Stack){0}); stack.count > 0;
         stack = storage_next_stack(storage, stack)) {
        BlockOffset origin = storage_block_origin(storage, stack.first);
        Ramp inputs = {
            {origin.x + input.x + 0.5, origin.y + input.y + 0.5}, path->slope[0], path->slope[1]};
        /* The second ramp counts jumps, and the fourth holds this output's factor: 1, -i, -1 or i.
         * The shader takes floor() of both. Each starts half a step up, so that an error in
         * interpolation cannot take it across a whole number. */
        const Ramp ramps[QUAD_RAMPS] = {
            planner_coordinates(pass->planner, pass->from->parts[0], inputs),
            {{(per_x.x + per_y.x) / 2, (per_x.y + per_y.y) / 2}, per_x, per_y},
            table_ramp(pass, first),
            {.start = {turn.x + 0.5, turn.y + 0.5}}};
        job_add_quad(pass->planner->arena, job, storage_stack_span(storage, stack, span), ramps);
    }
}

static Vector2 distance(const ButterflyPass *pass, Vector2 texels)
{
    return planner_coordinates(pass->planner, pass->from->parts[0], (Ramp){.start = texels}).start;
}

static void add_constants(const ButterflyPass *pass, const AddressPath *path, ComplexPass *job)
{
    Arena *arena = pass->planner->arena;
    size_t radix = pass->butterflies->radix;
    double scale = pass->planner->problem->inverse ? 1 / (double)radix : 1;
    job_add_constant(arena, job, "jumps", distance(pass, path->jumps[0]),
                     distance(pass, path->jumps[1]));
    job_add_constant(arena, job, "offsets", distance(pass, input_place(pass, 0, 1)),
                     distance(pass, input_place(pass, 0, radix / 2)));
    job_add_constant(arena, job, "scale", (Vector2){scale, scale}, (Vector2){scale, scale});
}

/* How many parts a draw reads. The first pass reads up to four, but needs no twiddle table. A pass
 * with a table reads at most two. So no shader needs more than four texture units. */
static size_t source_count(const ButterflyPass *pass)
{
    if (pass->storage->parts == 1 || pass->across_lanes)
        return 1;
    return pass->has_table ? 2 : pass->butterflies->radix;
}

static void add_sources(const ButterflyPass *pass, size_t first, ComplexPass *job)
{
    Arena *arena = pass->planner->arena;
    size_t count = source_count(pass);
    for (size_t i = 0; i < count; i++) {
        size_t r = i * pass->butterflies->radix / count;
        size_t part = input_texel(pass, first, r) / pass->storage->part_texels;
        const char *sampler = count > 1 ? arena_format(arena, "points%zu", r) : "points";
        vec_push(arena, &job->sources, (ComplexSource){sampler, pass->from->parts[part]});
    }
    if (pass->has_table)
        vec_push(arena, &job->sources, (ComplexSource){"twiddles", pass->table});
}

static const char *kernel_name(const ButterflyPass *pass)
{
    const char *kind = pass->storage->parts == 1 ? "single"
                       : pass->across_lanes      ? "last"
                       : pass->has_table         ? "middle"
                                                 : "first";
    return arena_format(pass->planner->arena, "%s%zu", kind, pass->butterflies->radix);
}

static void add_piece(const ButterflyPass *pass, const AddressPath *path, size_t first)
{
    Planner *planner = pass->planner;
    size_t radix = pass->butterflies->radix;
    ComplexPass job = {.name = pass->butterflies->name, .kernel = kernel_name(pass)};
    if (pass->piece < pass->count)
        job.name = arena_format(planner->arena, "%s_piece%zu", job.name, first / pass->piece);
    add_sources(pass, first, &job);
    add_constants(pass, path, &job);
    for (size_t q = 0; q < smaller(radix, pass->storage->parts); q++) {
        /* The shaders compute a forward butterfly. An inverse one has the same outputs in the order
         * 0, 3, 2, 1, so only the targets are exchanged. */
        size_t output = planner->problem->inverse ? (radix - q) % radix : q;
        size_t part = (output * pass->count + first) / pass->storage->part_texels;
        vec_push(planner->arena, &job.targets, pass->to->parts[part]);
    }
    for (size_t q = 0; q < (pass->storage->parts == 1 ? radix : 1); q++)
        add_quads(pass, path, first, q, &job);
    planner_add_job(planner, &job);
}

bool butterflies_add(Planner *planner, const Butterflies *butterflies, const FftBuffer *from,
                     const FftBuffer *to, Error *error)
{
    const FftStorage *storage = &planner->storage;
    size_t radix = butterflies->radix;
    ButterflyPass pass = {.planner = planner,
                          .storage = storage,
                          .butterflies = butterflies,
                          .from = from,
                          .to = to,
                          .count = storage->parts * storage->part_texels / radix,
                          .stride = larger(1, butterflies->stride / storage->lanes),
                          .across_lanes = butterflies->stride < storage->lanes};
    pass.piece = larger(storage->part_texels / radix, smaller(pass.stride, storage->part_texels));
    pass.has_table =
        radix == 4 && (butterflies->length > 1 || pass.across_lanes || storage->parts == 1);
    if (pass.has_table && !add_table(&pass, error))
        return false;

    AddressPath path = trace_path(&pass);
    for (size_t first = 0; first < pass.count; first += pass.piece)
        add_piece(&pass, &path, first);
    return true;
}
