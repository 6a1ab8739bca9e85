/* Storage, and what GL's internal formats become in a pipeline. */
#include "capture/machine/calls.h"

#include <string.h>

enum { MOST_NAMES = 8 };

typedef struct InternalFormat {
    Format format;
    unsigned colors; /* red, or red and green, kept in a format with more; 0 for all that it has */
    GLenum names[MOST_NAMES];
} InternalFormat;

/* Where GL leaves the precision to the driver, these are what today's drivers choose. */
static const InternalFormat internal_formats[] = {
    {FORMAT_RGBA8, 0, {4, GL_RGBA, GL_RGBA8, GL_BGRA}},
    {FORMAT_RGB8, 0, {3, GL_RGB, GL_RGB8}},
    {FORMAT_RGB8, 2, {GL_RG, GL_RG8}},
    {FORMAT_RGB8, 1, {GL_RED, GL_R8}},
    {FORMAT_LUMINANCE8, 0, {1, GL_LUMINANCE, GL_LUMINANCE8}},
    {FORMAT_LUMINANCE_ALPHA8, 0, {2, GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8}},
    {FORMAT_ALPHA8, 0, {GL_ALPHA, GL_ALPHA8}},
    {FORMAT_INTENSITY8, 0, {GL_INTENSITY, GL_INTENSITY8}},
    {FORMAT_RGBA32F, 0, {GL_RGBA32F_ARB}},
    {FORMAT_RGB32F, 0, {GL_RGB32F_ARB}},
    {FORMAT_RGB32F, 2, {GL_RG32F}},
    {FORMAT_RGB32F, 1, {GL_R32F}},
    {FORMAT_LUMINANCE32F, 0, {GL_LUMINANCE32F_ARB}},
    {FORMAT_LUMINANCE_ALPHA32F, 0, {GL_LUMINANCE_ALPHA32F_ARB}},
    {FORMAT_ALPHA32F, 0, {GL_ALPHA32F_ARB}},
    {FORMAT_INTENSITY32F, 0, {GL_INTENSITY32F_ARB}},
    {FORMAT_DEPTH,
     0,
     {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32,
      GL_DEPTH_COMPONENT32F, GL_DEPTH_STENCIL, GL_DEPTH24_STENCIL8}},
    {FORMAT_DEPTH, 0, {GL_STENCIL_INDEX, GL_STENCIL_INDEX8}},
};

static const InternalFormat *find_format(GLenum name)
{
    for (size_t i = 0; name != 0 && i < COUNT_OF(internal_formats); i++) {
        if (enum_index(name, internal_formats[i].names, MOST_NAMES) >= 0)
            return &internal_formats[i];
    }
    return NULL;
}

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

    const InternalFormat *known = find_format(size.format);
    const char *label = label_of(machine, object);
    Image *image = image_new(
        machine, label ? label : arena_format(machine->arena, "%s%u", prefix, object->name),
        object->target, known ? known->format : FORMAT_RGBA8, size.width, size.height);
    image->internal_format = size.format;
    if (object->target == TARGET_3D)
        image->texture.depth = size.depth;
    for (size_t i = known ? known->colors : 0; i > 0 && i < 4; i++)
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
