#include "migrate/shared/sampling.h"

bool filter_is_linear(Filter filter)
{
    return filter == FILTER_LINEAR || filter == FILTER_LINEAR_MIPMAP_NEAREST ||
           filter == FILTER_LINEAR_MIPMAP_LINEAR;
}

bool sampling_has_mipmaps(const Texture *texture)
{
    return texture->levels > 1 && texture->sampling.min_filter > FILTER_LINEAR;
}

bool sampling_has_layers(const Texture *texture)
{
    return texture->target == TARGET_CUBE || texture->target == TARGET_3D;
}

bool sampling_blends_levels(const Texture *texture)
{
    return sampling_has_mipmaps(texture) &&
           texture->sampling.min_filter >= FILTER_NEAREST_MIPMAP_LINEAR;
}

static bool blends_texels(const Texture *texture)
{
    return filter_is_linear(texture->sampling.min_filter) ||
           filter_is_linear(texture->sampling.mag_filter);
}

bool sampling_interpolates(const Texture *texture)
{
    return blends_texels(texture) || sampling_blends_levels(texture);
}

int sampling_axes(const Texture *texture)
{
    return texture->target == TARGET_1D ? 1 : texture->target == TARGET_3D ? 3 : 2;
}

StackShape sampling_stack(const Texture *texture)
{
    return (StackShape){texture->width, texture->height, texture->depth, texture->levels};
}

bool sampling_meets_border(const Texture *texture)
{
    for (int axis = 0; axis < sampling_axes(texture); axis++) {
        const Wrap wrap = texture->sampling.wrap[axis];
        if (wrap == WRAP_CLAMP_TO_BORDER || (wrap == WRAP_CLAMP && blends_texels(texture)))
            return true;
    }
    return false;
}

bool sampling_needs_ruler(const Texture *texture)
{
    return sampling_has_mipmaps(texture) || filter_is_linear(texture->sampling.min_filter) !=
                                                filter_is_linear(texture->sampling.mag_filter);
}

bool sampling_compares(const Texture *texture)
{
    return texture->format == FORMAT_DEPTH && texture->sampling.compare != TEST_OFF;
}

void sampling_reset(Texture *texture)
{
    texture->sampling = (Sampling){0};
    texture->border_formula = NULL;
}
