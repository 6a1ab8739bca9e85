/* Tables of roots of unity, computed in double precision and rounded once. */
#include "fft/twiddle.h"

#include <math.h>
#include <stdint.h>

Vector2 twiddle(const FftProblem *problem, size_t k, size_t order)
{
    double angle = M_PI_2 * (double)(4 * k % order) / (double)order;
    Vector2 root = {cos(angle), sin(angle)};
    for (size_t quarter = 0; quarter < 4 * k / order % 4; quarter++)
        root = (Vector2){-root.y, root.x};
    return (Vector2){root.x, problem->inverse ? root.y : -root.y};
}

static Vector2 root_in(const Planner *planner, const Twiddles *twiddles, size_t texel, size_t lane)
{
    Powers powers = twiddles->lanes[lane];
    return twiddle(planner->problem, powers.first + powers.step * texel, twiddles->order);
}

static uint32_t fixed_point(double value)
{
    return (uint32_t)rint((2 + value) * 0x1p30);
}

bool twiddles_add(Planner *planner, const Twiddles *twiddles, ComplexTexture *texture, Error *error)
{
    FftPlan *plan = planner->plan;
    size_t texels = (size_t)twiddles->extent.width * (size_t)twiddles->extent.height;
    void *table = arena_try_alloc(planner->arena, texels,
                                  plan->style.packed ? 2 * sizeof(uint32_t) : 4 * sizeof(float));
    if (!table)
        return fail(error, ERROR_UNSUPPORTED, "there is not enough memory for %zu twiddles",
                    texels);
    *texture = planner_add_texture(planner, twiddles->name, twiddles->extent);
    plan->textures.items[texture->planes[PLANE_REAL]].twiddles = table;

    if (plan->style.packed) {
        uint32_t *real = table;
        uint32_t *imaginary = real + texels;
        plan->textures.items[texture->planes[PLANE_IMAGINARY]].twiddles = imaginary;
        for (size_t i = 0; i < texels; i++) {
            Vector2 root = root_in(planner, twiddles, i, 0);
            real[i] = fixed_point(root.x);
            imaginary[i] = fixed_point(root.y);
        }
    } else {
        float *parts = table;
        for (size_t i = 0; i < 2 * texels; i++) {
            Vector2 root = root_in(planner, twiddles, i / 2, i % 2);
            parts[2 * i] = (float)root.x;
            parts[2 * i + 1] = (float)root.y;
        }
    }
    return true;
}
