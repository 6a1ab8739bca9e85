/* Pixels on their way out: glReadPixels and glGetTexImage, into memory or a buffer. Each read is an
 * output, and the saved bytes are its golden. */
#include "capture/machine/calls.h"

#include <string.h>

static Bytes take_saved_pixels(Machine *machine)
{
    const RunFacts *facts = machine->facts;
    const size_t index = machine->next_pixels++;
    return facts_have_values(facts) && index < facts->pixels.count ? facts->pixels.items[index]
                                                                   : (Bytes){0};
}

/* A read that no pipeline can make. Unlike a barrier, it needs no later output to matter. */
static void add_impossible_read(Machine *machine, const Call *call, const Problem *problem)
{
    operation_add(machine, call, COMMAND_READ)->problem = problem;
}

static void remember_in_buffer(Machine *machine, const Call *call, BufferObject *buffer,
                               BufferedRead read, Bytes saved)
{
    if (buffer_bytes(buffer, read.offset).size < read.span.end)
        return;
    buffer_forget_reads(buffer, read.offset + read.span.start, read.span.end - read.span.start);
    if (saved.size >= read.span.end)
        memcpy(buffer->data + read.offset, saved.data, read.span.end);
    machine->last_buffered_read = call->number;
    const Transfer *transfer = &read.read->command.transfer;
    read.copy = image_new(machine, "pixel_buffer", TARGET_2D, transfer->texture->format,
                          transfer->region.width, transfer->region.height);
    copy_add(machine, call, image_of(transfer->texture), transfer->region, read.copy, 0, 0);
    if (buffer->reads.count == MACHINE_MAX_BUFFERED_READS)
        machine_give_up(machine, call, "read-backs that lie in one buffer",
                        MACHINE_MAX_BUFFERED_READS);
    vec_push(machine->arena, &buffer->reads, read);
}

/* The rule's detail is the argument with the format. The type follows it, and the last argument
 * says where the pixels go. */
static void add_read(Machine *machine, const Call *call, Image *image, Rect region,
                     PixelStore store, Bytes saved)
{
    const size_t at = (size_t)call->entry->rule->detail, last = call->arguments.count - 1;
    const PixelState *pixels = &machine->context->client.pixels;
    const PixelBlock block = {
        enum_at(call, at), enum_at(call, at + 1), region.width, region.height, 0, store};
    PixelSpan span;
    if (!pixel_span(&block, &span)) {
        add_impossible_read(machine, call,
                            problem_new(machine, call, "a pipeline cannot read %s as %s",
                                        name_at(machine, call, at),
                                        name_at(machine, call, at + 1)));
        return;
    }
    if (pixels->inversion_problem) {
        add_impossible_read(machine, call, pixels->inversion_problem);
        return;
    }
    Operation *operation = operation_add(machine, call, COMMAND_READ);
    Layout layout = layout_packed(region.width, (int)span.components);
    const bool is_luminance = block.format == GL_LUMINANCE || block.format == GL_LUMINANCE_ALPHA;
    for (size_t i = 0; i < 4; i++)
        layout.lane[i] = is_luminance && (i == 1 || i == 2) ? LANE_UNUSED : span.component[i];
    operation->command.transfer = (Transfer){.texture = &image->texture,
                                             .region = region,
                                             .layout = layout,
                                             .normalized = span.element != GL_FLOAT};
    if (saved.size < span.end && !machine->facts->is_dry)
        operation->problem = problem_new(machine, call, "what it read back was not saved");
    else
        operation->data = pixels_unpack(machine, call, &block, &span, saved.data);
    if (pixels->pack_buffer)
        remember_in_buffer(machine, call, pixels->pack_buffer,
                           (BufferedRead){operation, NULL, size_at(call, last), block, span, false},
                           saved);
}

/* GL leaves pixels outside the framebuffer undefined, so the output is the `inside` of the region.
 * The result tells where that lies in the program's memory. */
static PixelStore store_for_part(Machine *machine, const Call *call, Rect region, Rect inside)
{
    PixelStore store = machine->context->client.pixels.pack;
    if (rect_contains(inside, region))
        return store;
    machine_note(machine, arena_format(machine->arena,
                                       "%s asks for %dx%d pixels, and only %dx%d lie in the "
                                       "framebuffer. The output holds those.",
                                       call->entry->name, region.width, region.height, inside.width,
                                       inside.height));
    store.row_length = store.row_length > 0 ? store.row_length : region.width;
    store.skip_pixels += inside.x - region.x;
    store.skip_rows += inside.y - region.y;
    return store;
}

/* A pipeline clamps what it reads only from fixed-point buffers. Their colours lie in range, but a
 * luminance is a sum of three. */
static const Problem *clamping_problem(const Machine *machine, const Call *call, const Image *image)
{
    const Clamping *clamping = &machine->context->state.color.reads;
    const bool is_sum = enum_at(call, 4) == GL_LUMINANCE || enum_at(call, 4) == GL_LUMINANCE_ALPHA;
    const bool is_float = format_info(image->texture.format)->is_float;
    const bool matters = clamping->always ? is_float : !is_float && is_sum && image->channels[1];
    return matters && enum_at(call, 5) == GL_FLOAT ? clamping->problem : NULL;
}

static void read_pixels(Machine *machine, const Call *call)
{
    const Bytes saved = take_saved_pixels(machine);
    const Rect region = rect_at(call, 0);
    const GLenum format = enum_at(call, 4);
    if (rect_is_empty(region) || call->failed)
        return;
    const Problem *problem = NULL;
    Image *image = framebuffer_source(machine, call, format == GL_DEPTH_COMPONENT, &problem);
    if (image)
        problem = clamping_problem(machine, call, image);
    if (!image || problem) {
        add_impossible_read(machine, call, problem);
        return;
    }
    image_reaches(image, rect_intersect(region, everywhere));
    Rect inside = rect_intersect(region, texture_rect(&image->texture));
    if (rect_is_empty(inside)) {
        add_impossible_read(machine, call,
                            problem_new(machine, call,
                                        "it reads outside the framebuffer, which is %dx%d",
                                        image->texture.width, image->texture.height));
        return;
    }
    const PixelStore store = store_for_part(machine, call, region, inside);
    if ((format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA) && image->channels[1]) {
        image = luminance_of(machine, call, image, inside);
        inside = texture_rect(&image->texture);
    }
    add_read(machine, call, image, inside, store, saved);
}

static void get_tex_image(Machine *machine, const Call *call)
{
    const Bytes saved = take_saved_pixels(machine);
    const TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (!object || !object->image || call->failed)
        return;
    if (int_at(call, 1) == 0 && (object->target == TARGET_2D || object->target == TARGET_RECTANGLE))
        add_read(machine, call, object->image, texture_rect(&object->image->texture),
                 machine->context->client.pixels.pack, saved);
    else
        add_impossible_read(
            machine, call,
            problem_new(machine, call,
                        "a pipeline reads only level 0 of 2D and rectangle textures"));
}

static void read_otherwise(Machine *machine, const Call *call)
{
    add_impossible_read(machine, call,
                        problem_new(machine, call,
                                    "glstep follows only the read-backs of "
                                    "glReadPixels, glReadnPixels and glGetTexImage"));
}

enum { READS = CALL_NOT_LISTED | CALL_RUNS_IF_FAILED | CALL_IS_OUTPUT };

const CallRule read_rules[] = {
    {"glReadPixels", read_pixels, READS, 4},
    {"glReadnPixels", read_pixels, READS, 4},
    {"glGetTexImage", get_tex_image, READS, 2},
    {"glGet*Tex*Image", read_otherwise, CALL_NOT_LISTED, 0},
    {0},
};
