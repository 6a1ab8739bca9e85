/* Pixels that move from one image to another without a draw. */
#include "capture/machine/calls.h"

static bool is_flat(const Image *image)
{
    return image->texture.target == TARGET_2D || image->texture.target == TARGET_RECTANGLE;
}

/* An image that stands for a red or red-green one keeps its other channels at zero. */
static void clear_missing_channels(Machine *machine, const Call *call, Image *image, Rect region)
{
    Clear clear = {.texture = &image->texture, .region = region};
    for (size_t i = 0; i < 4; i++)
        clear.mask[i] = format_info(image->texture.format)->stored[i] && !image->channels[i];
    if (clear.mask[2])
        operation_add(machine, call, COMMAND_CLEAR)->command.clear = clear;
}

void copy_add(Machine *machine, const Call *call, Image *source, Rect region, Image *destination,
              int x, int y)
{
    /* What lies outside the source is undefined in GL, and drivers leave it out. */
    const Rect inside = rect_intersect(region, everywhere);
    image_reaches(source, inside);
    const int dx = x - region.x, dy = y - region.y;
    Rect arriving = rect_intersect(inside, texture_rect(&source->texture));
    arriving = (Rect){arriving.x + dx, arriving.y + dy, arriving.width, arriving.height};
    image_reaches(destination, rect_intersect(arriving, everywhere));
    arriving = rect_intersect(arriving, texture_rect(&destination->texture));
    if (rect_is_empty(arriving))
        return;
    Rect leaving = {arriving.x - dx, arriving.y - dy, arriving.width, arriving.height};
    if (source == destination) {
        Image *between = image_new(machine, "moved", TARGET_2D, source->texture.format,
                                   leaving.width, leaving.height);
        copy_add(machine, call, source, leaving, between, 0, 0);
        source = between;
        leaving = texture_rect(&between->texture);
    }
    operation_add(machine, call, COMMAND_COPY)->command.copy =
        (Copy){&source->texture, &destination->texture, leaving, arriving.x, arriving.y};
    clear_missing_channels(machine, call, destination, arriving);
}

static void copy_to_texture(Machine *machine, const Call *call, TextureObject *object, Rect region,
                            int x, int y)
{
    Image *image = object->image;
    const Problem *problem = NULL;
    Image *source =
        framebuffer_source(machine, call, image->texture.format == FORMAT_DEPTH, &problem);
    if (int_at(call, 1) != 0 || !is_flat(image))
        problem = problem_new(machine, call,
                              "a pipeline copies only to level 0 of 2D and rectangle textures");
    if (source && !problem)
        copy_add(machine, call, source, region, image, x, y);
    else
        image_spoil(machine, call, image, problem);
    texture_changed(machine, call, object);
}

static void copy_tex_image(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    Rect region = rect_at(call, 3);
    if (call->entry->size == 1)
        region.height = 1;
    const ImageSize size = {enum_at(call, 2), 2, region.width,
                            region.height,    1, int_at(call, call->arguments.count - 1)};
    if (object && texture_define_level(machine, call, object, int_at(call, 1), size))
        copy_to_texture(machine, call, object, region, -size.border, -size.border);
}

static void copy_tex_sub_image(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (object && object->image)
        copy_to_texture(machine, call, object, rect_at(call, 4), int_at(call, 2), int_at(call, 3));
}

void copy_to_targets(Machine *machine, const Call *call, Rect from, Rect to, const Problem *problem)
{
    const Targets targets = framebuffer_targets(machine);
    Image *source = problem ? NULL : framebuffer_source(machine, call, false, &problem);
    if (!source || targets.problem) {
        framebuffer_spoil(machine, call, problem ? problem : targets.problem);
        return;
    }
    const Rect kept = rect_intersect(to, framebuffer_clip(machine));
    from = (Rect){from.x + kept.x - to.x, from.y + kept.y - to.y, kept.width, kept.height};
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.colors[i])
            copy_add(machine, call, source, from, targets.colors[i], kept.x, kept.y);
    }
}

static Rect corners_at(const Call *call, size_t first)
{
    const Rect corners = rect_at(call, first);
    return (Rect){corners.x, corners.y, corners.width - corners.x, corners.height - corners.y};
}

static void blit(Machine *machine, const Call *call)
{
    const Rect from = corners_at(call, 0), to = corners_at(call, 4);
    const bool is_plain = from.width == to.width && from.height == to.height && from.width >= 0 &&
                          from.height >= 0 && enum_at(call, 8) == GL_COLOR_BUFFER_BIT;
    const Problem *problem =
        is_plain ? NULL
                 : problem_new(machine, call, "a pipeline copies colours, unscaled and unflipped");
    if (enum_at(call, 8) & GL_DEPTH_BUFFER_BIT)
        image_spoil(machine, call, framebuffer_targets(machine).depth, problem);
    copy_to_targets(machine, call, from, to, problem);
}

const CallRule copy_rules[] = {
    {"glCopyTexImage[12]D", copy_tex_image, 0, 0},
    {"glCopyTexSubImage[123]D", copy_tex_sub_image, 0, 0},
    {"glBlitFramebuffer", blit, 0, 0},
    {0},
};
