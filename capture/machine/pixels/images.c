/* Storage, and what GL's internal formats become in a pipeline. */
#include "capture/machine/calls.h"

#include <string.h>

Image *image_new(Machine *machine, const char *name, TextureTarget target, Format format, int width,
                 int height)
{
    Image *image = arena_new(machine->arena, Image);
    image->texture = (Texture){.name = name,
                               .target = target,
                               .format = format,
                               .width = width,
                               .height = height,
                               .depth = target == TARGET_CUBE ? 6 : 1,
                               .levels = 1};
    memcpy(image->channels, format_info(format)->stored, sizeof image->channels);
    image->index = machine->recording->images.count;
    vec_push(machine->arena, &machine->recording->images, image);
    return image;
}

static bool is_defined_as(const Image *image, ImageSize size)
{
    return image && !image->problem && image->internal_format == size.format &&
           image->texture.width == size.width && image->texture.height == size.height &&
           (image->texture.target != TARGET_3D || image->texture.depth == size.depth);
}

static bool is_side(int texels)
{
    return texels > 0 && texels <= PIPELINE_MAX_TEXTURE_SIZE;
}

void image_define(Machine *machine, const Call *call, TextureObject *object, const char *prefix,
                  ImageSize size)
{
    const StandIn *stand_in = stand_in_for(size.format);
    if (stand_in) {
        strings_add_once(machine->arena, &machine->recording->stand_ins, stand_in->report);
        size.format = stand_in->standard;
    }
    if (is_defined_as(object->image, size))
        return;
    object->image = NULL;
    object->levels = 0;
    if (!is_side(size.width) || !is_side(size.height) || !is_side(size.depth))
        return;

    Format format = FORMAT_RGBA8;
    unsigned colors = 0;
    const bool known = format_of_internal(size.format, &format, &colors);
    const char *label = label_of(machine, object);
    Image *image = image_new(
        machine, label ? label : arena_format(machine->arena, "%s%u", prefix, object->name),
        object->target, format, size.width, size.height);
    image->internal_format = size.format;
    if (object->target == TARGET_3D)
        image->texture.depth = size.depth;
    for (size_t i = colors; i > 0 && i < 4; i++)
        image->channels[i] = false;
    const char *way_out = wider_stand_in_for(size.format)
                              ? "\n  glstep capture --widen-halves runs the program with 32 bits, "
                                "which changes its rounding."
                              : "";
    if (!known)
        image->problem = problem_new(machine, call,
                                     "a pipeline has 8-bit and 32-bit float formats, and not %s%s",
                                     name_at(machine, call, size.format_argument), way_out);
    object->image = image;
}

bool image_reaches(Image *image, Rect region)
{
    Texture *texture = &image->texture;
    if (image->is_window && !rect_is_empty(region) && rect_contains(everywhere, region)) {
        const Rect grown = rect_unite(texture_rect(texture), region);
        texture->width = grown.width;
        texture->height = grown.height;
    }
    return rect_contains(texture_rect(texture), region);
}
