#include "runtime/gl/texture_stack.h"
#include <math.h>

int stack_row(StackShape shape, int level)
{
    int row = 0;
    for (int i = 0; i < level; i++) {
        row += side_at_level(shape.height, i);
    }
    return row;
}

/* How many layers lie in one row of the image, which makes that about square. */
static int layer_columns(StackShape shape)
{
    const double layers = (double)shape.layers;
    const double tallness = (double)stack_row(shape, shape.levels) / (double)shape.width;
    const int columns = (int)fmin(ceil(sqrt(layers * tallness)), layers);
    const int rows = (shape.layers + columns - 1) / columns;
    return (shape.layers + rows - 1) / rows;
}

StackPlace stack_place(StackShape shape, int layer, int level)
{
    const int columns = layer_columns(shape);
    return (StackPlace){layer % columns * shape.width,
                        layer / columns * stack_row(shape, shape.levels) + stack_row(shape, level)};
}

StackPlace stack_extent(StackShape shape)
{
    return (StackPlace){layer_columns(shape) * shape.width,
                        stack_place(shape, shape.layers - 1, shape.levels).y};
}

StackUniforms stack_uniforms(StackShape shape, int sampled_levels, int ruler_levels)
{
    const StackPlace extent = stack_extent(shape);
    const float rows = (float)stack_row(shape, shape.levels);
    return (StackUniforms){{(float)shape.width, (float)shape.height},
                           {rows, (float)shape.layers, (float)extent.x, (float)extent.y},
                           {(float)sampled_levels - 1.0F, (float)ruler_width(ruler_levels), rows}};
}

void ruler_color(int level, unsigned char color[4])
{
    const int red = 16 * level;
    color[0] = (unsigned char)red;
    for (int i = 0; i < 3; i++) {
        color[i + 1] = i == level % 3 ? 0xFFU : 0U;
    }
}
