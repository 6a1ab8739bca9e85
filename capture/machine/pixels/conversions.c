/* What GL does to pixels on their way in, and a pipeline's upload does not: it unpacks packed
 * types, looks indices up, and scales, biases and maps colours (OpenGL 2.1, sections 3.6.4
 * and 3.6.5). The input then holds the results. */
#include "capture/machine/calls.h"

#include <math.h>

enum { MAX_MAP_SIZE = 1 << 16 };

typedef struct PackedType {
    GLenum type;
    GLenum word;
    bool is_reversed; /* its first component has the lowest bits */
    unsigned bits[4];
} PackedType;

static const PackedType packed_types[] = {
    {GL_UNSIGNED_BYTE_3_3_2, GL_UNSIGNED_BYTE, false, {3, 3, 2}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, GL_UNSIGNED_BYTE, true, {3, 3, 2}},
    {GL_UNSIGNED_SHORT_5_6_5, GL_UNSIGNED_SHORT, false, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, GL_UNSIGNED_SHORT, true, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_SHORT, false, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, GL_UNSIGNED_SHORT, true, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_5_5_5_1, GL_UNSIGNED_SHORT, false, {5, 5, 5, 1}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, GL_UNSIGNED_SHORT, true, {5, 5, 5, 1}},
    {GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT, false, {10, 10, 10, 2}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, GL_UNSIGNED_INT, true, {10, 10, 10, 2}},
};

static const PackedType *packed_type(GLenum type)
{
    for (size_t i = 0; i < COUNT_OF(packed_types); i++) {
        if (packed_types[i].type == type)
            return &packed_types[i];
    }
    return NULL;
}

static bool holds_indices(GLenum format)
{
    return format == GL_COLOR_INDEX || format == GL_STENCIL_INDEX;
}

static bool changes_colors(const PixelTransfer *transfer)
{
    bool changes = transfer->maps_colors;
    for (size_t i = 0; i < 4; i++)
        changes |= transfer->scale[i] != 1 || transfer->bias[i] != 0;
    return changes;
}

bool pixels_need_conversion(const Machine *machine, const PixelBlock *block)
{
    return holds_indices(block->format) || packed_type(block->type) ||
           (block->format != GL_DEPTH_COMPONENT &&
            changes_colors(&machine->context->state.pixel.transfer));
}

bool pixels_stored_span(const PixelBlock *block, PixelSpan *span)
{
    const PackedType *packed = packed_type(block->type);
    PixelBlock words = *block;
    if (packed || holds_indices(block->format))
        words.format = GL_RED;
    words.type = packed ? packed->word : block->type;
    return pixel_span(&words, span);
}

typedef struct Conversion {
    const PixelTransfer *transfer;
    const PixelMap *maps;
    const PixelBlock *block;
    const PackedType *packed;
    PixelSpan order; /* which component is which channel */
    const Array *stored;
} Conversion;

static const PixelMap *map_of(const Conversion *conversion, size_t name)
{
    return &conversion->maps[name - GL_PIXEL_MAP_I_TO_I];
}

/* A map starts as the one value 0. */
static double look_index_up(const PixelMap *map, int64_t index)
{
    return map->count > 0 ? map->items[(uint64_t)index % map->count] : 0;
}

static int64_t whole_number(double value)
{
    return fabs(value) <= UINT32_MAX ? (int64_t)floor(value) : 0;
}

static double component_at(const Conversion *conversion, size_t pixel, size_t component)
{
    const PackedType *packed = conversion->packed;
    const Array *stored = conversion->stored;
    if (!packed) {
        const ElementInfo *element = element_info(stored->type);
        const double value = array_get(stored, pixel * conversion->order.components + component);
        return element->is_integer ? fmax(value / element->max, -1) : value;
    }
    unsigned below = 0;
    for (size_t i = 0; i < 4; i++)
        below += (packed->is_reversed ? i < component : i > component) ? packed->bits[i] : 0;
    const uint32_t largest = (1U << packed->bits[component]) - 1;
    return (double)((uint32_t)array_get(stored, pixel) >> below & largest) / fmax(largest, 1);
}

static double channel_at(const Conversion *conversion, size_t pixel, size_t channel)
{
    const PixelTransfer *transfer = conversion->transfer;
    if (conversion->block->format == GL_COLOR_INDEX) {
        int64_t index = whole_number(array_get(conversion->stored, pixel));
        if (transfer->maps_colors)
            index = whole_number(look_index_up(map_of(conversion, GL_PIXEL_MAP_I_TO_I), index));
        return look_index_up(map_of(conversion, GL_PIXEL_MAP_I_TO_R + channel), index);
    }
    const int component = conversion->order.component[channel];
    const double given =
        component >= 0 ? component_at(conversion, pixel, (size_t)component) : channel == 3;
    const double value = given * transfer->scale[channel] + transfer->bias[channel];
    const PixelMap *map = map_of(conversion, GL_PIXEL_MAP_R_TO_R + channel);
    const double last = (double)map->count - 1;
    return transfer->maps_colors ? look_index_up(map, lrint(fmin(fmax(value, 0), 1) * last))
                                 : value;
}

Array *pixels_convert(Machine *machine, const Call *call, const PixelBlock *block,
                      const Array *stored, ElementType type)
{
    const Context *context = machine->context;
    Conversion conversion = {&context->state.pixel.transfer, context->pixel_maps, block,
                             packed_type(block->type), .stored = stored};
    PixelBlock plain = *block;
    plain.type = conversion.packed ? GL_UNSIGNED_BYTE : block->type;
    if (!holds_indices(block->format) && !pixel_span(&plain, &conversion.order))
        conversion.order = (PixelSpan){.component = {-1, -1, -1, -1}};
    Shape shape = stored->shape;
    shape.rank = block->depth > 0 ? 3 : 2;
    shape.size[shape.rank++] = 4;
    Array *colors = pixels_new(machine, call, type, shape, true);
    const double range = type == ELEMENT_UINT8 ? UINT8_MAX : 1;
    for (size_t i = 0; colors && colors->data && i < array_scalars(colors); i++)
        array_set(colors, i,
                  block->format == GL_STENCIL_INDEX
                      ? (double)((uint64_t)whole_number(array_get(stored, i / 4)) & STENCIL_MAX)
                      : channel_at(&conversion, i / 4, i % 4) * range);
    machine_note(machine,
                 "Packed pixels, indices, and pixels under a scale, bias or map are inputs "
                 "as GL converts them: RGBA, with a stencil value in all four.");
    return colors;
}

/* The first of these are applied to uploads, and the last count only for indices. */
enum { TRANSFER_COLORS = 9, TRANSFER_INDICES = 3 };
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
    {GL_INDEX_SHIFT, 0},
    {GL_INDEX_OFFSET, 0},
    {GL_MAP_STENCIL, 0},
};
_Static_assert(COUNT_OF(transfers) == TRANSFER_PARAMETERS, "each has a place for its problem");

const Problem *transfer_problem(const Machine *machine, const PixelBlock *upload)
{
    const Problem *const *problems = machine->context->state.pixel.transfer.problems;
    const bool has_indices = upload && holds_indices(upload->format);
    const size_t end = has_indices ? TRANSFER_PARAMETERS : TRANSFER_PARAMETERS - TRANSFER_INDICES;
    const Problem *problem = NULL;
    for (size_t i = upload ? TRANSFER_COLORS : 0; !problem && i < end; i++)
        problem = problems[i];
    return problem;
}

static void set_transfer(Machine *machine, const Call *call)
{
    PixelTransfer *transfer = &machine->context->state.pixel.transfer;
    const GLenum name = enum_at(call, 0);
    const float value = float_at(call, 1);
    for (size_t i = 0; i < TRANSFER_PARAMETERS; i++) {
        if (transfers[i].name != name)
            continue;
        if (i < 8)
            (i < 4 ? transfer->scale : transfer->bias)[i % 4] = value;
        transfer->problems[i] =
            value == transfers[i].initial
                ? NULL
                : problem_new(machine, call, "a pipeline has no %s%s", name_at(machine, call, 0),
                              i < TRANSFER_COLORS ? " for reads and copies" : "");
    }
    if (name == GL_MAP_COLOR)
        transfer->maps_colors = value != 0;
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
    for (size_t i = 0; name >= GL_PIXEL_MAP_I_TO_R && i < count; i++)
        values[i] =
            fminf(fmaxf(normalize_number(values[i], (GLenum)call->entry->rule->detail), 0), 1);
    machine->context->pixel_maps[name - GL_PIXEL_MAP_I_TO_I] = (PixelMap){values, count, count};
}

const CallRule conversion_rules[] = {
    {"glPixelTransfer[if]", set_transfer, 0, 0},
    {"glPixelMapfv", set_map, 0, GL_FLOAT},
    {"glPixelMapuiv", set_map, 0, GL_UNSIGNED_INT},
    {"glPixelMapusv", set_map, 0, GL_UNSIGNED_SHORT},
    {0},
};
