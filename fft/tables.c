#include "fft/tables.h"

#include "fft/twiddle.h"

void forward_root(size_t k, size_t order, double root[2])
{
    const Vector2 value = twiddle(&(FftProblem){.inverse = false}, k, order);
    root[0] = value.x;
    root[1] = value.y;
}

static Vector2 times(Vector2 a, Vector2 b)
{
    return (Vector2){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static Vector2 root_of(size_t k, size_t order, bool inverse)
{
    return twiddle(&(FftProblem){.inverse = inverse}, k, order);
}

static float *new_table(Arena *arena, size_t count)
{
    return arena_try_alloc(arena, count, 2 * sizeof(float));
}

static float *put(float *entry, Vector2 value)
{
    entry[0] = (float)value.x;
    entry[1] = (float)value.y;
    return entry + 2;
}

static float *put_powers(float *entry, size_t step, size_t count, size_t order)
{
    for (size_t k = 0; k < count; k++)
        entry = put(entry, root_of(k * step, order, false));
    return entry;
}

size_t twiddles_start(const FftGroup *group, size_t round)
{
    size_t start = 0;
    for (size_t i = 0, left = group->length; i < round; i++) {
        left /= group->rounds[i].radix;
        start += (group->rounds[i].radix - 1) * left;
    }
    return start;
}

size_t twiddles_count(const FftGroup *group, size_t done)
{
    const size_t radix = group->rounds[0].radix;
    return twiddles_start(group, group->round_count - 1) +
           (done > 1 ? (group->length / radix + radix - 1) * done : 0);
}

const float *twiddles_table(Arena *arena, const FftGroup *group, size_t done)
{
    float *table = new_table(arena, twiddles_count(group, done));
    if (!table)
        return NULL;
    float *entry = table;
    for (size_t i = 0, left = group->length; i + 1 < group->round_count; i++) {
        const size_t radix = group->rounds[i].radix;
        for (size_t q = 1; q < radix; q++)
            entry = put_powers(entry, q, left / radix, left);
        left /= radix;
    }
    const size_t butterflies = group->length / group->rounds[0].radix;
    for (size_t r = 0; done > 1 && r < group->length; r += r < butterflies ? 1 : butterflies)
        entry = put_powers(entry, r, done, done * group->length);
    return table;
}

const float *mirror_table(Arena *arena, size_t length, bool inverse)
{
    float *table = new_table(arena, length / 2 + 1);
    for (size_t k = 0; table && k <= length / 2; k++)
        put(&table[2 * k], root_of(4 * k + length, 4 * length, inverse));
    return table;
}

/* Bluestein's method */

/* Radix 2, by decimation in frequency, so the bins come out with their indices' bits reversed. The
 * roots of each order n start at n / 2, which keeps every level's accesses sequential. */
static void transform_in_place(Vector2 *points, size_t count, const Vector2 *roots)
{
    const size_t half = count / 2;
    for (size_t k = 0; k < half; k++) {
        const Vector2 a = points[k];
        const Vector2 b = points[half + k];
        points[k] = (Vector2){a.x + b.x, a.y + b.y};
        points[half + k] = times((Vector2){a.x - b.x, a.y - b.y}, roots[half + k]);
    }
    if (half > 1) {
        transform_in_place(points, half, roots);
        transform_in_place(points + half, half, roots);
    }
}

static void fill_roots(Vector2 *roots, size_t order)
{
    for (size_t k = 0; k < order / 4; k++) {
        const Vector2 root = root_of(k, order, false);
        roots[order / 2 + k] = root;
        roots[order / 2 + order / 4 + k] = (Vector2){root.y, -root.x};
    }
    for (size_t k = order / 2 - 1; k > 0; k--)
        roots[k] = roots[2 * k];
}

/* Adds 1 to a number of log2(count) bits that is read from the wrong end. */
static size_t next_reversed(size_t number, size_t count)
{
    size_t bit = count / 2;
    for (; number & bit; bit /= 2)
        number ^= bit;
    return number | bit;
}

size_t bluestein_count(size_t length, size_t padded)
{
    return length + padded / 2 + 1;
}

const float *bluestein_table(Arena *arena, size_t length, size_t padded, bool inverse)
{
    SCRATCH_ARENA(scratch);
    float *table = new_table(arena, bluestein_count(length, padded));
    Vector2 *filter = arena_try_alloc(&scratch, padded, sizeof *filter);
    Vector2 *roots = arena_try_alloc(&scratch, padded, sizeof *roots);
    if (!table || !filter || !roots)
        return NULL;
    float *entry = table;
    for (size_t k = 0; k < length; k++) {
        const Vector2 chirp =
            root_of((size_t)((uint64_t)k * k % (2 * length)), 2 * length, inverse);
        entry = put(entry, chirp);
        filter[k] = filter[k > 0 ? padded - k : 0] = (Vector2){chirp.x, -chirp.y};
    }
    fill_roots(roots, padded);
    transform_in_place(filter, padded, roots);
    const double scale = 1 / (double)padded / (inverse ? (double)length : 1);
    for (size_t k = 0, place = 0; k <= padded / 2; k++, place = next_reversed(place, padded))
        entry = put(entry, (Vector2){scale * filter[place].x, -scale * filter[place].y});
    return table;
}
