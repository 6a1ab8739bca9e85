/* What GL does to pixels on their way in, and a pipeline's upload does not: runtime/gl/
 * pixel_transfer.h has the rules. The input then holds the results. */
#include "capture/machine/calls.h"

enum { MAX_MAP_SIZE = 1 << 16 };

bool pixels_need_conversion(const Machine *machine, const PixelSpan *span)
{
    return !pixel_span_is_array(span) ||
           (span->format != GL_DEPTH_COMPONENT &&
            pixel_transfer_changes_colors(&machine->context->state.pixel.transfer));
}

Array *pixels_convert(Machine *machine, const Call *call, const PixelBlock *block,
                      const PixelSpan *span, const char *memory, ElementType type)
{
    const PixelPath path = {&machine->context->state.pixel.transfer, machine->context->pixel_maps,
                            type == ELEMENT_UINT8};
    const size_t width = (size_t)block->width, height = (size_t)block->height;
    const Shape shape = block->depth > 0 ? (Shape){4, {(size_t)block->depth, height, width, 4}}
                                         : (Shape){3, {height, width, 4}};
    Array *colors = pixels_new(machine, call, type, shape, true);
    SCRATCH_ARENA(scratch);
    float(*row)[4] = arena_alloc(&scratch, width, sizeof *row);
    for (size_t y = 0; colors && colors->data && y < array_scalars(colors) / (4 * width); y++) {
        pixel_unpack(path, span, (const unsigned char *)memory + y / height * span->image_stride, 0,
                     y % height, width, row);
        for (size_t i = 0; i < 4 * width; i++) {
            const float value = row[i / 4][i % 4];
            array_set(colors, 4 * width * y + i,
                      type == ELEMENT_UINT8 ? (float)pixel_to_byte(value) : value);
        }
    }
    machine_note(machine,
                 "Packed pixels, indices, and pixels under a scale, bias or map are inputs "
                 "as GL converts them: RGBA, with a stencil value in all four.");
    return colors;
}

/* The first of these are applied to uploads. */
enum { TRANSFER_COLORS = 9 };
static const struct {
    GLenum name;
    float initial;
} transfers[] = {
    {GL_RED_SCALE, 1},
    {GL_GREEN_SCALE, 1},
    {GL_BLUE_SCALE, 1},
    {GL_ALPHA_SCALE, 1},
    {GL_RED_BIAS, 0},
    {GL_GREEN_BIAS, 0},
    {GL_BLUE_BIAS, 0},
    {GL_ALPHA_BIAS, 0},
    {GL_MAP_COLOR, 0},
    {GL_DEPTH_SCALE, 1},
    {GL_DEPTH_BIAS, 0},
    {GL_POST_CONVOLUTION_RED_SCALE, 1},
    {GL_POST_CONVOLUTION_GREEN_SCALE, 1},
    {GL_POST_CONVOLUTION_BLUE_SCALE, 1},
    {GL_POST_CONVOLUTION_ALPHA_SCALE, 1},
    {GL_POST_CONVOLUTION_RED_BIAS, 0},
    {GL_POST_CONVOLUTION_GREEN_BIAS, 0},
    {GL_POST_CONVOLUTION_BLUE_BIAS, 0},
    {GL_POST_CONVOLUTION_ALPHA_BIAS, 0},
    {GL_POST_COLOR_MATRIX_RED_SCALE, 1},
    {GL_POST_COLOR_MATRIX_GREEN_SCALE, 1},
    {GL_POST_COLOR_MATRIX_BLUE_SCALE, 1},
    {GL_POST_COLOR_MATRIX_ALPHA_SCALE, 1},
    {GL_POST_COLOR_MATRIX_RED_BIAS, 0},
    {GL_POST_COLOR_MATRIX_GREEN_BIAS, 0},
    {GL_POST_COLOR_MATRIX_BLUE_BIAS, 0},
    {GL_POST_COLOR_MATRIX_ALPHA_BIAS, 0},
};
_Static_assert(COUNT_OF(transfers) == TRANSFER_PARAMETERS, "each has a place for its problem");

const Problem *transfer_problem(const Machine *machine, bool is_upload)
{
    const Problem *problem = NULL;
    for (size_t i = is_upload ? TRANSFER_COLORS : 0; !problem && i < TRANSFER_PARAMETERS; i++)
        problem = machine->context->state.pixel.problems[i];
    return problem;
}

static void set_transfer(Machine *machine, const Call *call)
{
    ServerState *state = &machine->context->state;
    const GLenum name = enum_at(call, 0);
    const float value = float_at(call, 1);
    float *field = pixel_transfer_field(&state->pixel.transfer, name);
    if (field)
        *field = value;
    for (size_t i = 0; i < TRANSFER_PARAMETERS; i++) {
        if (transfers[i].name == name)
            state->pixel.problems[i] =
                value == transfers[i].initial
                    ? NULL
                    : problem_new(machine, call, "a pipeline has no %s%s",
                                  name_at(machine, call, 0),
                                  i < TRANSFER_COLORS ? " for reads and copies" : "");
    }
}

/* The rule's detail is the type of the values. */
static void set_map(Machine *machine, const Call *call)
{
    const GLenum name = enum_at(call, 0);
    const size_t count = size_at(call, 1);
    if (name - GL_PIXEL_MAP_I_TO_I >= PIXEL_MAPS || count > MAX_MAP_SIZE ||
        !machine_afford(machine, call, count * sizeof(float)))
        return;
    float *values = arena_alloc(machine->arena, count, sizeof *values);
    if (floats_at(call, 2, values, count) < count || argument(call, 2)->kind != TRACE_LIST)
        machine_bar(machine, call, problem_new(machine, call, "the trace lacks the map's values"));
    for (size_t i = 0; i < count; i++)
        values[i] = pixel_map_value(name, values[i], (GLenum)call->entry->rule->detail);
    machine->context->pixel_maps[name - GL_PIXEL_MAP_I_TO_I] = (PixelMap){values, count};
}

const CallRule conversion_rules[] = {
    {"glPixelTransfer[if]", set_transfer, 0, 0},
    {"glPixelMapfv", set_map, 0, GL_FLOAT},
    {"glPixelMapuiv", set_map, 0, GL_UNSIGNED_INT},
    {"glPixelMapusv", set_map, 0, GL_UNSIGNED_SHORT},
    {0},
};
