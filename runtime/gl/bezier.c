#include "runtime/gl/bezier.h"
#include <math.h>

/* The weight of each control point along one side, and how fast that weight changes. */
typedef struct Bernstein {
    double weight[MAP_MAX_ORDER];
    double slope[MAP_MAX_ORDER];
} Bernstein;

/* Raises the degree one at a time, as de Casteljau's construction does. */
static void bernstein(int order, const float domain[2], float at, Bernstein *basis)
{
    const double length = (double)domain[1] - domain[0];
    const double t = ((double)at - domain[0]) / length;
    basis->weight[0] = 1.0;
    basis->slope[0] = 0.0;
    for (int degree = 1; degree < order; degree++) {
        basis->weight[degree] = 0.0;
        for (int i = degree; i >= 0; i--) {
            const double before = i > 0 ? basis->weight[i - 1] : 0.0;
            basis->slope[i] = (double)degree * (before - basis->weight[i]) / length;
            basis->weight[i] = t * before + (1.0 - t) * basis->weight[i];
        }
    }
}

MapSample bezier_sample(const BezierMap *map, unsigned size, const float at[2])
{
    Bernstein u;
    Bernstein v;
    bernstein(map->order[0], map->domain[0], at[0], &u);
    bernstein(map->order[1], map->domain[1], at[1], &v);
    MapSample sample = {.value = {0}};
    const float *point = map->points;
    for (int i = 0; i < map->order[0]; i++) {
        for (int j = 0; j < map->order[1]; j++) {
            for (unsigned c = 0; c < size; c++) {
                sample.value[c] += u.weight[i] * v.weight[j] * point[c];
                sample.slopes[0][c] += u.slope[i] * v.weight[j] * point[c];
                sample.slopes[1][c] += u.weight[i] * v.slope[j] * point[c];
            }
            point = &point[size];
        }
    }
    return sample;
}

/* With a w, the slopes are those of x / w, y / w and z / w, but for a factor that they share. */
void bezier_normal(MapSample sample, bool has_w, float normal[3])
{
    for (int axis = 0; has_w && axis < 2; axis++) {
        double *slope = sample.slopes[axis];
        for (int c = 0; c < 3; c++) {
            slope[c] = slope[c] * sample.value[3] - slope[3] * sample.value[c];
        }
    }
    const double *u = sample.slopes[0];
    const double *v = sample.slopes[1];
    const double cross[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                             u[0] * v[1] - u[1] * v[0]};
    const double length = hypot(hypot(cross[0], cross[1]), cross[2]);
    for (int c = 0; c < 3; c++) {
        const double part = length > 0.0 ? cross[c] / length : 0.0;
        normal[c] = (float)part;
    }
}

/* GL gives the last point exactly. A grid that was never set has one step from 0 to 1. */
float grid_coordinate(GridAxis grid, long index)
{
    if (grid.steps <= 0) {
        return (float)index;
    }
    const float step = (grid.ends[1] - grid.ends[0]) / (float)grid.steps;
    return index == grid.steps ? grid.ends[1] : grid.ends[0] + (float)index * step;
}
