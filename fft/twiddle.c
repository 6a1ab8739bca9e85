/* Tables of roots of unity, computed in double precision and rounded once. */
#include "fft/twiddle.h"

#include <math.h>

Vector2 twiddle(const FftProblem *problem, size_t k, size_t order)
{
    double angle = M_PI_2 * (double)(4 * k % order) / (double)order;
    Vector2 root = {cos(angle), sin(angle)};
    for (size_t quarter = 0; quarter < 4 * k / order % 4; quarter++)
        root = (Vector2){-root.y, root.x};
    return (Vector2){root.x, problem->inverse ? root.y : -root.y};
}

static double stored(const FftBuilder *builder, double value)
{
    return builder->dialect->packed ? (2 + value) * 0x1p30 : value;
}

bool twiddles_add(FftBuilder *builder, const Twiddles *twiddles, ComplexTexture *surface,
                  Error *error)
{
    Rect extent = twiddles->extent;
    size_t lanes = builder->dialect->packed ? 1 : 2;
    ElementType type = builder->dialect->packed ? ELEMENT_UINT32 : ELEMENT_FLOAT32;
    Shape shape = {3, {(size_t)extent.height, (size_t)extent.width, 2 * lanes}};
    Array *table = array_new(builder->arena, type, shape, error);
    if (!table)
        return false;
    for (size_t i = 0; i < shape_elements(shape) / 2; i++) {
        Powers powers = twiddles->lanes[i % lanes];
        Vector2 root =
            twiddle(builder->problem, powers.first + powers.step * (i / lanes), twiddles->order);
        array_set(table, 2 * i, stored(builder, root.x));
        array_set(table, 2 * i + 1, stored(builder, root.y));
    }

    Port *port = pipeline_add_port(builder->pipeline, twiddles->name, PORT_CONSTANT, type, shape);
    port->data = table;
    *surface = builder_add_surface(builder, twiddles->name, CONTENTS_TWIDDLES, extent);
    builder_transfer(builder, port, *surface, extent, layout_packed(extent.width, 2 * (int)lanes));
    return true;
}
