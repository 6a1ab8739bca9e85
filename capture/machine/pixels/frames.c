/* What a window shows. Each frame that was saved is an output, and its pixels are the golden. */
#include "capture/machine/calls.h"

static Operation *add_read(Machine *machine, const Call *call, const ShownFrame *frame)
{
    Operation *operation = operation_add(machine, call, COMMAND_READ);
    const Drawable *surface = machine->context->draw_surface;
    if (!surface || !frame->pixels) {
        operation->problem = problem_new(
            machine, call, "what it showed was not saved, since its window is not the current one");
        return operation;
    }
    const Rect region = {0, 0, frame->width, frame->height};
    image_reaches(surface->color.image, region);
    /* A picture starts with its top row, and a texture with its bottom row. */
    Layout layout = layout_packed(frame->width, 3);
    layout.offset = (frame->height - 1) * layout.y_stride;
    layout.y_stride = -layout.y_stride;
    operation->command.transfer = (Transfer){.texture = &surface->color.image->texture,
                                             .region = region,
                                             .layout = layout,
                                             .normalized = true};
    const Array picture = {
        ELEMENT_UINT8, {3, {(size_t)frame->height, (size_t)frame->width, 3}}, frame->pixels};
    operation->data = arena_copy(machine->arena, &picture, sizeof picture);
    return operation;
}

bool frame_is_next(const Machine *machine, const Call *call)
{
    const ShownFrames *frames = &machine->facts->frames;
    return machine->next_frame < frames->count &&
           frames->items[machine->next_frame].call == call->number;
}

void frame_add(Machine *machine, const Call *call)
{
    immediate_flush(machine);
    const ShownFrame *frame = &machine->facts->frames.items[machine->next_frame++];
    add_read(machine, call, frame)->is_frame = true;
    machine->list_calls = 0;
}
