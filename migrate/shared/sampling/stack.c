#include "migrate/shared/sampling/stack.h"

#include <math.h>

int stack_row(const Texture *texture, int level)
{
    int row = 0;
    for (int i = 0; i < level; i++)
        row += texture_level_rect(texture, i).height;
    return row;
}

/* How many layers lie in one row of the image, which makes that about square. */
static int layer_columns(const Texture *texture)
{
    const double tallness = (double)stack_row(texture, texture->levels) / texture->width;
    const int columns = (int)fmin(ceil(sqrt(texture->depth * tallness)), texture->depth);
    const int rows = (texture->depth + columns - 1) / columns;
    return (texture->depth + rows - 1) / rows;
}

Rect stack_cell(const Texture *texture, int layer)
{
    const int columns = layer_columns(texture), height = stack_row(texture, texture->levels);
    return (Rect){layer % columns * texture->width, layer / columns * height, texture->width,
                  height};
}

Rect stack_image(const Texture *texture)
{
    const Rect last = stack_cell(texture, texture->depth - 1);
    return (Rect){0, 0, layer_columns(texture) * texture->width, last.y + last.height};
}
