/* Gives the drafts their buffers, tables and transfers. */
#include "fft/dispatches.h"

#include "core/base/minmax.h"
#include "fft/checkpoint.h"
#include "fft/drafts.h"
#include "fft/groups.h"
#include "fft/tables.h"

/* Buffers */

static size_t side_bytes(FftSide side)
{
    return fft_side_scalars(side) * sizeof(float);
}

static size_t axis_length(const Draft *draft)
{
    return draft->recipe.group.length * draft->sizes.axis.done * draft->sizes.axis.rest;
}

/* No table is larger than the points that it serves, so this holds for them too. */
static bool check_size(const Drafter *drafter, Error *error)
{
    uint64_t bytes = side_bytes(fft_input(drafter->problem));
    bool is_padded = false;
    for (size_t i = 0; i < drafter->drafts.count; i++) {
        const Draft *draft = &drafter->drafts.items[i];
        bytes = draft->sink_bytes > bytes ? draft->sink_bytes : bytes;
        is_padded = is_padded || draft->convolved > 0;
    }
    const size_t room = (size_t)drafter->limits.buffer_bytes;
    if (bytes <= room)
        return true;
    error_set(
        error, ERROR_UNSUPPORTED,
        "the transform needs a storage buffer of %llu bytes, and this device's largest has %zu",
        (unsigned long long)bytes, room);
    const size_t rows = (size_t)(room / (bytes / drafter->problem->rows));
    if (fft_batch(drafter->problem) > 1 && rows > 0)
        error_hint(error, "at most %zu rows would work", rows);
    else
        error_hint(error, "%zu complex points would work, or %zu that are padded",
                   room / POINT_BYTES, room / POINT_BYTES / 2);
    if (is_padded)
        error_hint(error, "a length with a prime factor above 7 is padded to a power of two that "
                          "is at least twice as large");
    return false;
}

static size_t add_store(Arena *arena, FftPlan *plan, size_t bytes, const float *table)
{
    vec_push(arena, &plan->stores, (FftStore){bytes, table});
    return plan->stores.count - 1;
}

static bool works_in_place(const Draft *draft)
{
    const FftRecipe *recipe = &draft->recipe;
    return !recipe->is_mirror && draft->sizes.axis.rest == 1 && !recipe->source.is_short &&
           !recipe->sink.is_short && recipe->source.form == recipe->sink.form;
}

/* From the last dispatch back. The input is never written, and two more buffers are made only where
 * the dispatches cannot work in place. */
static void route_points(const Drafter *drafter, FftPlan *plan)
{
    size_t spares[2] = {STORE_IN, STORE_IN};
    size_t sink = STORE_OUT;
    for (size_t i = drafter->drafts.count; i-- > 0;) {
        const Draft *draft = &drafter->drafts.items[i];
        size_t *stores = plan->dispatches.items[i].stores;
        plan->stores.items[sink].bytes =
            larger(plan->stores.items[sink].bytes, (size_t)draft->sink_bytes);
        stores[BINDING_SINK] = sink;
        if (i > 0 && !works_in_place(draft)) {
            size_t *spare = &spares[sink == spares[0]];
            if (*spare == STORE_IN)
                *spare = add_store(drafter->arena, plan, 0, NULL);
            sink = *spare;
        }
        stores[BINDING_SOURCE] = i > 0 ? sink : STORE_IN;
    }
}

static bool bind_table(Arena *arena, FftPlan *plan, size_t *store, size_t count, const float *table,
                       Error *error)
{
    *store = add_store(arena, plan, count * POINT_BYTES, table);
    return table ||
           fail(error, ERROR_UNSUPPORTED, "there is not enough memory for %zu twiddles", count);
}

static bool add_twiddles(const Drafter *drafter, FftPlan *plan, size_t index, Error *error)
{
    Arena *arena = drafter->arena;
    const Draft *draft = &drafter->drafts.items[index];
    const FftGroup *group = &draft->recipe.group;
    const size_t length = drafter->problem->length;
    const size_t done = draft->sizes.axis.done;
    size_t *store = &plan->dispatches.items[index].stores[BINDING_TWIDDLES];
    if (draft->recipe.is_mirror)
        return bind_table(arena, plan, store, length / 2 + 1,
                          mirror_table(arena, length, drafter->problem->inverse), error);
    /* A kernel that has no twiddles still declares the block. */
    if (draft->repeats > 0 || twiddles_count(group, done) == 0) {
        *store = plan->dispatches.items[index - draft->repeats].stores[BINDING_TWIDDLES];
        return true;
    }
    return bind_table(arena, plan, store, twiddles_count(group, done),
                      twiddles_table(arena, group, done), error);
}

/* The first dispatch of a convolution makes the table, and the others find it in the one before. */
static bool add_factors(const Drafter *drafter, FftPlan *plan, size_t index, Error *error)
{
    const Draft *draft = &drafter->drafts.items[index];
    FftDispatch *dispatch = &plan->dispatches.items[index];
    size_t *store = &dispatch->stores[BINDING_FACTORS];
    const bool reads_them = draft->recipe.source.has_factors || draft->recipe.sink.has_factors;
    dispatch->store_count = reads_them ? BINDING_COUNT : BINDING_FACTORS;
    if (!draft->recipe.source.has_factors) {
        *store = draft->convolved > 0 ? dispatch[-1].stores[BINDING_FACTORS] : 0;
        return true;
    }
    const size_t padded = axis_length(draft);
    return bind_table(
        drafter->arena, plan, store, bluestein_count(draft->convolved, padded),
        bluestein_table(drafter->arena, draft->convolved, padded, drafter->problem->inverse),
        error);
}

/* Dispatches */

static const char *kernel_name(Arena *arena, const FftRecipe *recipe)
{
    Text name = {.arena = arena};
    text_add(&name, recipe->is_mirror ? "mirror" : "radix");
    for (size_t i = 0; i < recipe->group.round_count; i++)
        text_format(&name, "_%zu", recipe->group.rounds[i].radix);
    return text_string(&name);
}

static void add_dispatch(const Drafter *drafter, FftPlan *plan, const Draft *draft)
{
    Arena *arena = drafter->arena;
    FftRecipe *recipe = arena_copy(arena, &draft->recipe, sizeof *recipe);
    const size_t groups = (draft->sizes.axis.columns - 1) / recipe->group.columns + 1;
    const size_t high = (groups - 1) / LEAST_GROUPS + 1;
    if (groups_want_fixed_sizes(drafter->limits)) {
        recipe->fixed = &draft->sizes;
        recipe->is_even = high == 1 && groups * recipe->group.columns == draft->sizes.axis.columns;
    }
    vec_push(arena, &plan->dispatches,
             (FftDispatch){.kernel = plan->kernels.count,
                           .sizes = draft->sizes,
                           .groups = {(uint32_t)((groups - 1) / high + 1), (uint32_t)high}});
    vec_push(arena, &plan->kernels,
             (FftKernel){.name = kernel_name(arena, recipe), .recipe = recipe});
}

/* Transfers */

static void transfer_whole(Arena *arena, FftArray *array, size_t store)
{
    const Rect region = {0, 0, (int)fft_side_scalars(array->side), 1};
    vec_push(arena, &array->transfers,
             (FftTransfer){.texture = store, .region = region, .x_step = 1, .count = 1});
}

/* Bins are the fastest index in a buffer and the slowest in a checkpoint, so each of `blocks`
 * rectangles of points is transposed. */
static void transfer_transposed(Arena *arena, FftArray *array, size_t store, size_t blocks,
                                size_t width)
{
    const size_t height = shape_elements(array->side.shape) / blocks / width;
    if (height == 1)
        transfer_whole(arena, array, store);
    for (size_t i = 0; height > 1 && i < blocks; i++)
        vec_push(arena, &array->transfers,
                 (FftTransfer){.texture = store,
                               .region = {0, (int)(i * height), (int)width, (int)height},
                               .first = 2 * i * width * height,
                               .x_step = 2 * height,
                               .y_step = 2,
                               .count = 2});
}

/* Checkpoints are defined for powers of two, and for a real 2D transform in another order of work
 * than this. */
static void add_checkpoints(const Drafter *drafter, FftPlan *plan)
{
    const FftProblem *problem = drafter->problem;
    if (!fft_has_powers_of_two(problem) ||
        (problem->real && (problem->two_dimensional || problem->length == 2)))
        return;
    for (size_t i = 0; i < drafter->drafts.count; i++) {
        const Draft *draft = &drafter->drafts.items[i];
        if (draft->recipe.is_mirror && !problem->inverse)
            continue;
        const size_t done = draft->recipe.is_mirror ? 1 : draft->sizes.axis.done;
        const FftCheckpoint reached = {draft->down_columns, done * draft->recipe.group.length};
        FftArray array = {.name = fft_checkpoint_name(drafter->arena, reached),
                          .side = {ELEMENT_COMPLEX64, fft_checkpoint_shape(problem, reached)},
                          .passes_before = i + 1};
        const size_t store = plan->dispatches.items[i].stores[BINDING_SINK];
        if (draft->recipe.is_mirror)
            transfer_whole(drafter->arena, &array, store);
        else
            transfer_transposed(drafter->arena, &array, store, fft_batch(problem),
                                reached.length * draft->sizes.axis.inner);
        vec_push(drafter->arena, &plan->checkpoints, array);
    }
}

bool dispatches_plan(Arena *arena, FftPlan *plan, const FftProblem *problem, ComputeLimits limits,
                     Error *error)
{
    Drafter drafter = {.arena = arena, .problem = problem, .limits = limits};
    if (limits.shared_bytes < LEAST_SHARED_BYTES || limits.threads < LEAST_THREADS)
        return fail(error, ERROR_UNSUPPORTED,
                    "a work group has %d threads and %d bytes of shared memory, which is less than "
                    "ES 3.1 guarantees",
                    limits.threads, limits.shared_bytes);
    drafts_add(&drafter);
    if (!check_size(&drafter, error))
        return false;
    add_store(arena, plan, side_bytes(plan->in.side), NULL);
    add_store(arena, plan, side_bytes(plan->out.side), NULL);
    for (size_t i = 0; i < drafter.drafts.count; i++) {
        add_dispatch(&drafter, plan, &drafter.drafts.items[i]);
        if (!add_twiddles(&drafter, plan, i, error) || !add_factors(&drafter, plan, i, error))
            return false;
    }
    route_points(&drafter, plan);
    plan->out.passes_before = plan->dispatches.count;
    transfer_whole(arena, &plan->in, STORE_IN);
    transfer_whole(arena, &plan->out, STORE_OUT);
    add_checkpoints(&drafter, plan);
    return true;
}
