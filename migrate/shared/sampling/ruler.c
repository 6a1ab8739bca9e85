#include "migrate/shared/sampling/ruler.h"

#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"

/* Without mipmaps the ruler blends two levels, so the shader can tell minifying from magnifying. */
bool ruler_is_blended(const Texture *texture)
{
    return sampling_blends_levels(texture) || !sampling_has_mipmaps(texture);
}

static int ruler_levels(const Texture *texture)
{
    return sampling_has_mipmaps(texture) ? texture->levels : 2;
}

/* Uploads the ruler. Each level is one colour, taken from its own row of a small constant. */
static bool fill_ruler(Rulers *rulers, Texture *ruler, const Command *user, Error *error)
{
    Pipeline *pipeline = rulers->pipeline;
    const Shape shape = {2, {(size_t)ruler->levels, 4}};
    Array *colors = array_new(pipeline->arena, ELEMENT_UINT8, shape, error);
    if (!colors)
        return false;
    Port *port = pipeline_add_port(pipeline, ruler->name, PORT_CONSTANT, ELEMENT_UINT8, shape);
    port->data = colors;
    for (int level = 0; level < ruler->levels; level++) {
        ruler_color(level, (unsigned char *)colors->data + 4 * (size_t)level);
        Command *upload = command_for(pipeline, user, COMMAND_UPLOAD);
        upload->origin = 0;
        upload->transfer = (Transfer){port, ruler, texture_level_rect(ruler, level), .level = level,
                                      .layout = {(ptrdiff_t)level * 4, 0, 0, {0, 1, 2, 3}}};
        vec_push(pipeline->arena, &rulers->uploads, upload);
    }
    return true;
}

Texture *ruler_for(Rulers *rulers, const Texture *texture, const Command *user, Error *error)
{
    const int levels = ruler_levels(texture);
    if (levels > MAX_RULER_LEVELS) {
        error_set_at(error, ERROR_LIMIT, texture->location,
                     "'%s' has more than the %d levels that a shader can choose from",
                     texture->name, MAX_RULER_LEVELS);
        return NULL;
    }
    Texture **ruler = &rulers->made[levels][ruler_is_blended(texture)];
    if (*ruler)
        return *ruler;
    *ruler = pipeline_add_texture(rulers->pipeline, "level_ruler", TARGET_2D, FORMAT_RGBA8,
                                  ruler_width(levels), 1);
    (*ruler)->levels = levels;
    (*ruler)->sampling.min_filter =
        ruler_is_blended(texture) ? FILTER_NEAREST_MIPMAP_LINEAR : FILTER_NEAREST_MIPMAP_NEAREST;
    return fill_ruler(rulers, *ruler, user, error) ? *ruler : NULL;
}
