#include "conformance/equivalence/experiment.h"

#include <stdlib.h>
#include <string.h>

/* Terms of the typical size may have cancelled in a small value. */
double experiment_allowance(const Experiment *experiment, size_t channel, double value)
{
    const double tolerance = experiment->options->tolerance;
    switch (experiment->channels.items[channel].kind) {
    case CHANNEL_DISCARD:
        return 0;
    case CHANNEL_DEPTH:
        return tolerance > 0 ? 1.5 * DEPTH_STEP : 0;
    case CHANNEL_OUTPUT:
        break;
    }
    return tolerance * fmax(isfinite(value) ? fabs(value) : 0, experiment->typical[channel]);
}

float *experiment_input(const Experiment *experiment)
{
    return arena_alloc(experiment->arena, experiment->space.numbers.count, sizeof(float));
}

void experiment_assemble(const Experiment *experiment, const Round *round, size_t sample,
                         float *input)
{
    const size_t shared = experiment->space.shared_numbers;
    memcpy(input, round->shared, shared * sizeof *input);
    memcpy(input + shared, round->samples.items[sample].own,
           (experiment->space.numbers.count - shared) * sizeof *input);
}

Round *experiment_add_round(Experiment *experiment, const float *input)
{
    const Round round = {.shared = arena_copy(experiment->arena, input,
                                              experiment->space.shared_numbers * sizeof *input)};
    vec_push(experiment->arena, &experiment->rounds, round);
    return &experiment->rounds.items[experiment->rounds.count - 1];
}

void experiment_add_sample(Experiment *experiment, Round *round, const float *input,
                           Interval *const ideal[ROLE_COUNT])
{
    Arena *arena = experiment->arena;
    const size_t shared = experiment->space.shared_numbers;
    RoundSample sample = {
        .own = arena_copy(arena, input + shared,
                          (experiment->space.numbers.count - shared) * sizeof *input)};
    for (Role role = 0; role < ROLE_COUNT; role++)
        sample.ideal[role] =
            arena_copy(arena, ideal[role], experiment->channels.count * sizeof(Interval));
    vec_push(arena, &round->samples, sample);
}

static int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

void experiment_measure(Experiment *experiment)
{
    enum { SAMPLES_PER_ROUND = 8 };
    double *sizes = arena_alloc(experiment->arena, experiment->rounds.count * SAMPLES_PER_ROUND + 1,
                                sizeof *sizes);
    for (size_t channel = 0; channel < experiment->channels.count; channel++) {
        size_t count = 0;
        sizes[0] = 0;
        for (size_t i = 0; i < experiment->rounds.count; i++) {
            const Round *round = &experiment->rounds.items[i];
            for (size_t j = 0; j < round->samples.count && j < SAMPLES_PER_ROUND; j++) {
                const Interval value = round->samples.items[j].ideal[ROLE_ORIGINAL][channel];
                const double size = interval_gap(value, interval_point(0));
                if (size > 0 && isfinite(size))
                    sizes[count++] = size;
            }
        }
        qsort(sizes, count, sizeof *sizes, compare_doubles);
        experiment->typical[channel] = sizes[count / 2];
    }
}
