/* Turns a problem into axes, and each axis into dispatches. Kernels compute forward transforms
 * alone: an inverse one conjugates what it reads and what it writes. */
#include "fft/drafts.h"

#include "fft/groups.h"

static uint64_t axis_bytes(FftAxis axis, size_t length, FftForm form)
{
    const uint64_t lines = (uint64_t)axis.outer * axis.inner;
    if (form == FORM_REAL)
        return lines * length * sizeof(float);
    return lines * (form == FORM_HALF ? length / 2 + 1 : length) * POINT_BYTES;
}

/* A complex transform from and to whole buffers. Returns the index of its first draft. */
static size_t add_rounds(Drafter *drafter, FftAxis axis, const FftGroups *groups, bool inverse)
{
    const size_t first = drafter->drafts.count;
    const uint32_t length = (uint32_t)axis.length;
    for (size_t i = 0, done = 1; i < groups->count; done *= groups->items[i++].length) {
        const FftGroup *group = &groups->items[i];
        const size_t columns = axis.length / group->length;
        const float sign = inverse ? -1 : 1;
        const float scale = inverse ? 1 / (float)group->length : 1;
        const FftSizes sizes = {.axis = {(uint32_t)done, (uint32_t)(columns / done),
                                         (uint32_t)axis.inner,
                                         (uint32_t)(columns * axis.outer * axis.inner)},
                                .ends = {length, length, 0, 0},
                                .scales = {{1, sign}, {scale, sign * scale}}};
        vec_push(drafter->arena, &drafter->drafts,
                 (Draft){.recipe = {.group = *group, .is_twiddled = done > 1},
                         .sizes = sizes,
                         .sink_bytes = axis_bytes(axis, axis.length, FORM_COMPLEX)});
    }
    return first;
}

/* Bluestein's method: multiply by a chirp, convolve with its conjugate, and multiply by it again.
 * The convolution is two transforms, each of which conjugates its result. The three products are
 * made as those read and write. */
static void add_convolution(Drafter *drafter, FftAxis axis)
{
    const FftAxis padded = {axis.outer, fft_padded_length(axis.length), axis.inner};
    const FftGroups groups = groups_choose(drafter->arena, padded, drafter->limits);
    const size_t first = add_rounds(drafter, padded, &groups, false);
    add_rounds(drafter, padded, &groups, false);
    for (size_t i = first; i < drafter->drafts.count; i++) {
        Draft *draft = &drafter->drafts.items[i];
        const bool is_second = i >= first + groups.count;
        draft->convolved = axis.length;
        draft->repeats = is_second ? groups.count : 0;
        if (i == first) {
            draft->recipe.source = (FftEnd){.is_short = true, .has_factors = true};
            draft->sizes.ends.source_length = (uint32_t)axis.length;
        }
        if (draft->sizes.axis.rest > 1)
            continue;
        /* The first transform ends with the filter, and the second with the chirp. */
        draft->recipe.sink = (FftEnd){.is_short = is_second, .has_factors = true};
        draft->sizes.ends.sink_length = (uint32_t)(is_second ? axis.length : padded.length);
        draft->sizes.ends.sink_factors = (uint32_t)(is_second ? 0 : axis.length);
        draft->sizes.scales.sink[1] = -1;
    }
}

static void add_axis(Drafter *drafter, FftAxis axis, FftForm source, FftForm sink)
{
    const size_t first = drafter->drafts.count;
    if (fft_padded_length(axis.length) == 0) {
        const FftGroups groups = groups_choose(drafter->arena, axis, drafter->limits);
        add_rounds(drafter, axis, &groups, drafter->problem->inverse);
    } else {
        add_convolution(drafter, axis);
    }
    for (size_t i = first; i < drafter->drafts.count; i++) {
        Draft *draft = &drafter->drafts.items[i];
        draft->recipe.source.form = i == first ? source : FORM_COMPLEX;
        if (i + 1 == drafter->drafts.count) {
            draft->recipe.sink.form = sink;
            draft->sink_bytes = axis_bytes(axis, axis.length, sink);
        }
    }
}

/* A thread makes one bin. */
static void add_mirror(Drafter *drafter)
{
    const FftProblem *problem = drafter->problem;
    const uint32_t pairs = (uint32_t)(problem->length / 2);
    const uint32_t read = problem->inverse ? pairs + 1 : pairs;
    const uint32_t written = problem->inverse ? pairs : pairs + 1;
    const FftGroup group = {.length = 1, .columns = LEAST_THREADS, .threads = LEAST_THREADS};
    vec_push(drafter->arena, &drafter->drafts,
             (Draft){.recipe = {.is_mirror = true, .group = group},
                     .sizes = {.axis.columns = written * (uint32_t)problem->rows,
                               .ends = {read, written, 0, 0}},
                     .sink_bytes = (uint64_t)problem->rows * written * POINT_BYTES});
}

/* Real points go in pairs where they can, and else as complex ones with no imaginary part. */
static void add_rows(Drafter *drafter)
{
    const FftProblem *problem = drafter->problem;
    const FftAxis rows = {problem->rows, problem->length, 1};
    const FftAxis pairs = {problem->rows, problem->length / 2, 1};
    if (!problem->real) {
        add_axis(drafter, rows, FORM_COMPLEX, FORM_COMPLEX);
    } else if (problem->length % 2 != 0 || problem->length == 2) {
        add_axis(drafter, rows, problem->inverse ? FORM_HALF : FORM_REAL,
                 problem->inverse ? FORM_REAL : FORM_HALF);
    } else if (problem->inverse) {
        add_mirror(drafter);
        add_axis(drafter, pairs, FORM_COMPLEX, FORM_COMPLEX);
    } else {
        add_axis(drafter, pairs, FORM_COMPLEX, FORM_COMPLEX);
        add_mirror(drafter);
    }
}

static void add_columns(Drafter *drafter)
{
    const FftProblem *problem = drafter->problem;
    const size_t first = drafter->drafts.count;
    const size_t width = problem->real ? problem->length / 2 + 1 : problem->length;
    if (fft_height(problem) > 1)
        add_axis(drafter, (FftAxis){1, problem->rows, width}, FORM_COMPLEX, FORM_COMPLEX);
    for (size_t i = first; i < drafter->drafts.count; i++)
        drafter->drafts.items[i].down_columns = true;
}

void drafts_add(Drafter *drafter)
{
    const bool ends_real = drafter->problem->real && drafter->problem->inverse;
    (ends_real ? add_columns : add_rows)(drafter);
    (ends_real ? add_rows : add_columns)(drafter);
}
