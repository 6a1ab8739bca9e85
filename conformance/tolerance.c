#include "conformance/tolerance.h"

#include <math.h>

/* A normal error stays within 8 times its root mean square. Some outputs take more twiddle factors
 * than others, and larger values round more coarsely, so an FFT gets twice that. */
enum { NOISE_CREST = 16 };

void tolerances_put(Arena *arena, Tolerances *tolerances, const char *name, Tolerance tolerance)
{
    map_put(arena, &tolerances->named, name, arena_copy(arena, &tolerance, sizeof tolerance));
}

Tolerance tolerances_find(const Tolerances *tolerances, const char *name)
{
    const Tolerance *found = map_get(&tolerances->named, name);
    return found ? *found : tolerances->otherwise;
}

bool tolerance_is_zero(Tolerance tolerance)
{
    return tolerance.absolute == 0 && tolerance.relative == 0 &&
           !tolerance_is_for_pictures(tolerance) && tolerance.l2 == 0;
}

Tolerance tolerance_sum(Tolerance a, Tolerance b)
{
    return (Tolerance){a.absolute + b.absolute, a.relative + b.relative,
                       a.edges + b.edges,       a.l2 + b.l2,
                       fmax(a.flips, b.flips),  fmax(a.coverage, b.coverage)};
}

static double noise_bound(double stages)
{
    return TOLERANCE_UNIT * sqrt(stages);
}

/* A radix-2 stage rounds a twiddle (u), a complex product and a sum (4 sqrt(2) u together). A real
 * transform has one stage more, which parts or joins the two halves of the spectrum. */
static double worst_bound(double stages, bool real)
{
    return (stages + (real ? 1 : 0)) * (1 + 4 * M_SQRT2) * TOLERANCE_UNIT;
}

double tolerance_fft_noise(size_t points)
{
    return noise_bound(log2((double)points));
}

double tolerance_fft_worst(size_t points, bool real)
{
    return worst_bound(log2((double)points), real);
}

/* Bluestein's method is two longer transforms and three products. */
static double count_stages(size_t length)
{
    const size_t padded = fft_padded_length(length);
    return padded > 0 ? 2 * log2((double)padded) + 3 : log2((double)length);
}

Tolerance tolerance_of_noise(double l2, const Array *golden)
{
    const size_t count = array_scalars(golden);
    double energy = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = array_get(golden, i);
        energy += isfinite(value) ? value * value : 0;
    }
    return (Tolerance){.absolute = NOISE_CREST * l2 * sqrt(energy / (double)count), .l2 = l2};
}

/* The sum of the sizes of one transform's input, at its largest in the batch. */
static double largest_sum(const Array *input, size_t transforms)
{
    const size_t scalars = array_scalars(input) / transforms;
    double largest = 0;
    for (size_t first = 0; first < scalars * transforms; first += scalars) {
        double sum = 0;
        for (size_t i = first; i < first + scalars; i++)
            sum += fabs(array_get(input, i));
        largest = isfinite(sum) && sum > largest ? sum : largest;
    }
    return largest;
}

Tolerance tolerance_fft(const FftProblem *problem, bool is_noise, const Array *input,
                        const Array *golden)
{
    const size_t points = problem->length * fft_height(problem);
    const double stages = count_stages(problem->length) + count_stages(fft_height(problem));
    if (is_noise && points >= TOLERANCE_NOISE_POINTS)
        return tolerance_of_noise(noise_bound(stages), golden);
    /* Each input reaches an output along one path through the stages, or two if it is real. */
    const double bound = worst_bound(stages, problem->real);
    const double weight = (problem->real ? 2 : 1) / (problem->inverse ? (double)points : 1);
    return (Tolerance){.absolute = bound * weight * largest_sum(input, fft_batch(problem)),
                       .l2 = bound};
}
