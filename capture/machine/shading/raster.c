/* The state of points and polygons that is not in the table of settings. */
#include "capture/machine/calls.h"

#include "core/pipeline/raster.h"

#include <string.h>

/* No driver is known to draw larger points. */
static const float any_point_size = 8192;

/* A trace holds the first 128 bytes at the pointer, whatever the layout of the rows. */
static void set_polygon_stipple(Machine *machine, const Call *call)
{
    const PixelState *pixels = &machine->context->client.pixels;
    const TraceValue *given = argument(call, 0);
    SCRATCH_ARENA(scratch);
    Text memory = {.arena = &scratch}, bits = {.arena = &scratch};
    text_append(&memory, trace_bytes(given).data, trace_bytes(given).size);
    for (size_t i = 0; given->kind == TRACE_LIST && i < given->count; i++)
        text_add_char(&memory, (char)trace_integer(&given->items[i]));
    const bool is_whole =
        !pixels->unpack_buffer &&
        bitmap_unpack(&bits, &pixels->unpack, text_bytes(&memory), STIPPLE_SIZE, STIPPLE_SIZE);
    machine->context->state.polygon_stipple.problem =
        is_whole ? NULL
                 : problem_new(machine, call,
                               "glstep reads a stipple only from the program's own memory");
    PolygonStipple pattern;
    if (is_whole)
        memcpy(pattern.bytes, bits.data, sizeof pattern.bytes);
    for (unsigned i = 0; is_whole && i < state_info(STATE_POLYGON_STIPPLE)->count; i++) {
        const StateValue part = polygon_stipple_part(&pattern, i);
        values_set(machine, STATE_POLYGON_STIPPLE, i, part.value);
    }
}

/* A pipeline's points stop at 64 pixels unless it says otherwise, but a program's have no such
 * limit until it sets one. */
static void lift_largest_point(Machine *machine, Draw *draw)
{
    StateValue size = state_get(&draw->state, STATE_POINT_SIZE, 0);
    if (machine->context->state.point.has_maximum ||
        (size.value[0] <= size.value[2] && !draw_attenuates_points(draw)))
        return;
    size.value[2] = any_point_size;
    state_set(machine->arena, &draw->state, STATE_POINT_SIZE, 0, size.value);
}

void raster_finish(Machine *machine, Operation *operation)
{
    Draw *draw = &operation->command.draw;
    draw_drop_idle_settings(draw);
    lift_largest_point(machine, draw);
    if (draw->fixed.polygon_stipple)
        operation_blame(operation, machine->context->state.polygon_stipple.problem);
}

const CallRule raster_rules[] = {
    {"glPolygonStipple", set_polygon_stipple, CALL_READS_CLIENT, 0},
    {0},
};
