#include "conformance/verify/due.h"

#include "conformance/diagnose/frame.h"
#include "conformance/verify/tiling.h"

#include <math.h>
#include <string.h>

/* About a hundred roundings of a float. A driver that regroups arithmetic stays well below it, and
 * a constant with four digits or a 16-bit float is well above. */
static const double float_tolerance = 1e-5;
/* Below this, a float that is a whole number is rarely one by chance. */
static const double largest_count = 0x1p22;
/* Bytes that never get above this many steps are counts or labels, and not rounded shades. */
static const double largest_label = 16;

typedef struct DueGroup {
    Tiling tiling;
    DueImages members;
} DueGroup;

typedef struct DueSearch {
    Arena *arena;
    const PortForm *form;
    VEC(DueGroup *) groups;
    DueGroup **open;  /* for each texture, the group that may still grow */
    bool *is_taken;   /* for each port */
    bool *is_chosen;  /* for each choice of an encoding */
    const Copy *copy; /* the last one */
} DueSearch;

static void measure(DueOutput *output)
{
    const Array *golden = output->port->data;
    double energy = 0;
    output->is_whole = true;
    for (size_t i = 0, count = array_scalars(golden); i < count; i++) {
        const double value = array_get(golden, i);
        if (!isfinite(value))
            continue;
        output->largest = fmax(output->largest, fabs(value));
        energy += value * value;
        output->is_whole &= value == floor(value);
    }
    output->norm = sqrt(energy);
}

/* `texture` is NULL where the output is no plain read of one. */
static DueOutput due_output(const Port *port, const Texture *texture, const PortForm *form)
{
    DueOutput output = {.port = port, .tolerance = port->tolerance};
    measure(&output);
    const ElementInfo *element = element_info(port->data->type);
    const double one = element->is_integer ? element->max : 1;
    if (texture && texture->format != FORMAT_DEPTH && !format_info(texture->format)->is_float)
        output.step = one / UINT8_MAX;
    if (element->is_integer)
        output.step = fmax(output.step, ceil(one * float_tolerance));

    output.has_default_tolerance = !form->has_tolerance && tolerance_is_zero(port->tolerance);
    if (form->has_tolerance)
        output.tolerance = form->tolerance;
    if (!output.has_default_tolerance)
        return output;
    /* The margin is for a float's rounding of 1/255. */
    if (output.step > 0)
        output.tolerance.absolute =
            output.step * (output.largest > largest_label * output.step ? 1 : 0) +
            (element->is_integer ? 0 : output.step / 1000);
    else if (output.is_whole && output.largest > 0 && output.largest < largest_count)
        output.tolerance.relative = fmin(float_tolerance, 0.25 / output.largest);
    else
        output.tolerance.relative = float_tolerance;
    return output;
}

static PackChoice choose_decoding(DueSearch *search, const Port *port, const Texture *texture)
{
    const StepOptions *options = &search->form->decoding;
    PackChoice chosen = {0};
    for (size_t i = 0; i < options->packing.count; i++) {
        const PackChoice *choice = &options->packing.items[i];
        const bool is_named = string_equal(choice->texture, port->name) ||
                              (texture && string_equal(choice->texture, texture->name));
        search->is_chosen[i] |= is_named || !choice->texture;
        if (is_named || (!choice->texture && !chosen.texture))
            chosen = *choice;
    }
    return chosen;
}

/* True for a read of the whole output, pixel by pixel, as capture writes them. */
static bool take_layout(const Transfer *read, DueImage *image)
{
    const Layout *layout = &read->layout;
    const size_t width = (size_t)read->region.width, height = (size_t)read->region.height;
    const size_t lanes = array_scalars(read->port->data) / (width * height);
    if (lanes > 4 || lanes * width * height != array_scalars(read->port->data) ||
        layout->offset != 0 || (width > 1 && layout->x_stride != (ptrdiff_t)lanes) ||
        (height > 1 && layout->y_stride != (ptrdiff_t)(lanes * width)))
        return false;
    *image = (DueImage){.width = width, .height = height, .lanes = lanes, .color = {0, 1, 2, 3}};
    for (int color = 0; color < 4; color++) {
        if (layout->lane[color] >= 0 && layout->lane[color] < (ptrdiff_t)lanes)
            image->color[layout->lane[color]] = color;
    }
    return read->texture->encoding == ENCODING_NONE;
}

static DueImage image_of_array(const Array *golden)
{
    const Shape shape = golden->shape;
    const size_t height = shape.rank > 1 ? shape.size[0] : 1;
    const size_t row = array_scalars(golden) / height;
    const size_t lanes = shape.rank == 3 && row / shape.size[1] <= 4 ? row / shape.size[1] : 1;
    return (DueImage){
        .width = row / lanes, .height = height, .lanes = lanes, .color = {0, 1, 2, 3}};
}

static bool are_alike(const DueImage *a, const DueImage *b)
{
    return a->lanes == b->lanes && memcmp(a->color, b->color, sizeof a->color) == 0 &&
           a->is_sum == b->is_sum && a->decoding.encoding == b->decoding.encoding &&
           a->outputs.items[0].port->data->type == b->outputs.items[0].port->data->type;
}

static void add_output(DueSearch *search, const Transfer *read)
{
    Arena *arena = search->arena;
    DueImage image;
    const Texture *texture =
        !read_is_frame(read) && take_layout(read, &image) ? read->texture : NULL;
    if (!texture)
        image = image_of_array(read->port->data);
    DueOutput output = due_output(read->port, texture, search->form);
    output.region = texture ? read->region : (Rect){0, 0, (int)image.width, (int)image.height};
    /* Capture copies the colours, and sums them into a texture of this name. */
    image.is_sum = texture && search->copy && string_starts_with(texture->name, "luminance");
    if (image.is_sum) {
        texture = search->copy->source;
        output.region.x += search->copy->region.x;
        output.region.y += search->copy->region.y;
    }
    image.is_frame = read_is_frame(read);
    image.is_flipped = search->form->is_flipped;
    image.decoding = choose_decoding(search, read->port, texture);
    vec_push(arena, &image.outputs, output);

    DueGroup *group = texture ? search->open[texture->index] : NULL;
    if (!group || !are_alike(&group->members.items[0], &image) ||
        !tiling_add(&group->tiling, output.region)) {
        group = arena_new(arena, DueGroup);
        tiling_add(&group->tiling, output.region);
        vec_push(arena, &search->groups, group);
    }
    if (texture)
        search->open[texture->index] = group;
    vec_push(arena, &group->members, image);
}

static bool lane_tells_nothing(const DueImage *image, size_t lane)
{
    bool is_constant = image->width * image->height > 1, is_copy = true;
    const double first = array_get(image->outputs.items[0].port->data, lane);
    for (size_t i = 0; i < image->outputs.count; i++) {
        const Array *golden = image->outputs.items[i].port->data;
        const size_t count = array_scalars(golden);
        for (size_t at = 0; at < count && (is_constant || is_copy); at += image->lanes) {
            is_constant &= array_get(golden, at + lane) == first && (first == 0 || lane == 3);
            is_copy &= array_get(golden, at + lane) == array_get(golden, at);
        }
    }
    return is_constant || is_copy;
}

static void add_image(Arena *arena, DueImage image, Rect whole, DueImages *images)
{
    image.width = (size_t)whole.width;
    image.height = (size_t)whole.height;
    for (size_t i = 0; i < image.outputs.count; i++) {
        image.outputs.items[i].region.x -= whole.x;
        image.outputs.items[i].region.y -= whole.y;
    }
    image.needed_lanes = image.lanes;
    while (!image.is_frame && image.needed_lanes > 1 &&
           lane_tells_nothing(&image, image.needed_lanes - 1))
        image.needed_lanes--;
    vec_push(arena, images, image);
}

static void add_group(Arena *arena, const DueGroup *group, DueImages *images)
{
    DueImage *members = group->members.items;
    if (tiling_is_whole(&group->tiling)) {
        for (size_t i = 1; i < group->members.count; i++)
            vec_push(arena, &members[0].outputs, members[i].outputs.items[0]);
        add_image(arena, members[0], group->tiling.whole, images);
        return;
    }
    for (size_t i = 0; i < group->members.count; i++)
        add_image(arena, members[i], members[i].outputs.items[0].region, images);
}

bool due_images(Arena *arena, const Pipeline *original, const PortForm *form, DueImages *images,
                Error *error)
{
    const size_t choices = form->decoding.packing.count;
    DueSearch search = {
        .arena = arena,
        .form = form,
        .open = (DueGroup **)arena_alloc(arena, original->textures.count, sizeof(DueGroup *)),
        .is_taken = arena_alloc(arena, original->ports.count, sizeof(bool)),
        .is_chosen = arena_alloc(arena, choices, sizeof(bool))};
    const Commands commands = pipeline_list_commands(arena, original);
    for (size_t i = 0; i < commands.count; i++) {
        const Command *command = commands.items[i];
        if (command->kind == COMMAND_COPY)
            search.copy = &command->copy;
        const Port *port = command->kind == COMMAND_READ ? command->transfer.port : NULL;
        if (port && port->kind == PORT_OUTPUT && port->data && !search.is_taken[port->index]) {
            search.is_taken[port->index] = true;
            add_output(&search, &command->transfer);
        }
    }
    for (size_t i = 0; i < search.groups.count; i++)
        add_group(arena, search.groups.items[i], images);
    for (size_t i = 0; i < choices && images->count > 0; i++) {
        if (!search.is_chosen[i])
            return fail(error, ERROR_USAGE,
                        "there is nothing to decode in '%s': the original has no such output, and "
                        "reads no such texture",
                        form->decoding.packing.items[i].texture);
    }
    return true;
}

DueImage due_piece(Arena *arena, const DueImage *image, size_t index)
{
    DueImage piece = *image;
    DueOutput output = image->outputs.items[index];
    output.region.x = output.region.y = 0;
    piece.width = (size_t)output.region.width;
    piece.height = (size_t)output.region.height;
    piece.outputs.items = arena_copy(arena, &output, sizeof output);
    piece.outputs.count = piece.outputs.capacity = 1;
    return piece;
}

const char *due_name(Arena *arena, const DueImage *image)
{
    const DueOutput *outputs = image->outputs.items;
    return image->outputs.count == 1 ? arena_format(arena, "'%s'", outputs[0].port->name)
                                     : arena_format(arena, "'%s' to '%s'", outputs[0].port->name,
                                                    outputs[image->outputs.count - 1].port->name);
}
