#include "core/level/texels.h"

_Static_assert(LANE_UNUSED == GLRT_NO_LANE, "a layout keeps its lanes");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "encodings put the lowest byte first");

static ElementType slot_type(const Texture *texture)
{
    static const ElementType encoded[ENCODING_COUNT] = {
        [ENCODING_NONE] = ELEMENT_UINT8,    [ENCODING_FLOAT32] = ELEMENT_FLOAT32,
        [ENCODING_FIXED16] = ELEMENT_INT16, [ENCODING_UINT8] = ELEMENT_UINT8,
        [ENCODING_INT8] = ELEMENT_INT8,     [ENCODING_UINT32] = ELEMENT_UINT32,
        [ENCODING_INT32] = ELEMENT_INT32,
    };
    if (texture->format == FORMAT_DEPTH || format_info(texture->format)->is_float)
        return ELEMENT_FLOAT32;
    return encoded[texture->encoding];
}

/* Whether its bytes stand for 0 to 1. */
static bool is_unit_bytes(const Texture *texture)
{
    return texture->encoding == ENCODING_NONE && slot_type(texture) == ELEMENT_UINT8;
}

TexelForm texel_form(const Texture *texture, Direction direction)
{
    TexelForm form = {.type = slot_type(texture)};
    const bool encoded = texture->encoding != ENCODING_NONE;
    const bool whole = direction == FROM_TEXTURE && texture->format != FORMAT_DEPTH;
    const int lanes = encoding_lanes(texture->encoding);
    for (int lane = 0; lane < lanes; lane++) {
        const bool stored = format_info(texture->format)->stored[lane];
        if (!stored && !whole)
            continue;
        form.lane[form.count] = lane;
        form.stored[form.count] = stored;
        if (lane == 3 && !encoded)
            form.fill[form.count] = is_unit_bytes(texture) ? UINT8_MAX : 1;
        form.count++;
    }
    return form;
}

size_t texels_size(const Texture *texture, Rect region, Direction direction)
{
    const TexelForm form = texel_form(texture, direction);
    return (size_t)region.width * (size_t)region.height * form.count *
           element_info(form.type)->scalar_size;
}

bool transfer_multiplies(const Transfer *transfer)
{
    return transfer->reciprocal && transfer->normalized && transfer->port->kind < PORT_OUTPUT &&
           element_info(transfer->port->type)->is_integer && !is_unit_bytes(transfer->texture);
}

Ratio transfer_ratio(const Transfer *transfer)
{
    const ElementInfo *element = element_info(transfer->port->type);
    const bool unit_bytes = is_unit_bytes(transfer->texture);
    Ratio ratio = {unit_bytes ? UINT8_MAX : 1, 1};
    if (element->is_integer && (transfer->normalized || unit_bytes))
        ratio.array = element->max;
    if (transfer_multiplies(transfer))
        ratio = (Ratio){1.0F / (float)element->max, 1};
    /* Drivers read a byte as a float by multiplying with a rounded 1/255. */
    if (unit_bytes && transfer->port->type == ELEMENT_FLOAT32 &&
        transfer->port->kind >= PORT_OUTPUT)
        ratio = (Ratio){1, 1.0F / UINT8_MAX};
    if (transfer->texture->encoding == ENCODING_FIXED16)
        ratio.array *= transfer->texture->scale;
    return ratio;
}

GlrtScalar element_scalar(ElementType type)
{
    static const GlrtScalar scalars[ELEMENT_TYPE_COUNT] = {
        [ELEMENT_FLOAT32] = GLRT_FLOAT32,   [ELEMENT_FLOAT64] = GLRT_FLOAT64,
        [ELEMENT_COMPLEX64] = GLRT_FLOAT32, [ELEMENT_COMPLEX128] = GLRT_FLOAT64,
        [ELEMENT_UINT8] = GLRT_UINT8,       [ELEMENT_INT8] = GLRT_INT8,
        [ELEMENT_UINT16] = GLRT_UINT16,     [ELEMENT_INT16] = GLRT_INT16,
        [ELEMENT_UINT32] = GLRT_UINT32,     [ELEMENT_INT32] = GLRT_INT32,
    };
    return scalars[type];
}

GlrtLayout transfer_layout(const Transfer *transfer, Direction direction)
{
    const TexelForm form = texel_form(transfer->texture, direction);
    const Ratio ratio = transfer_ratio(transfer);
    const Layout *given = &transfer->layout;
    const Port *port = transfer->port;
    GlrtLayout layout = {element_scalar(port->type),
                         element_scalar(form.type),
                         (ptrdiff_t)form.count,
                         given->offset,
                         given->x_stride,
                         given->y_stride,
                         .slot_unit = ratio.slot,
                         .array_unit = ratio.array,
                         .stops_at_minus_one = transfer_multiplies(transfer),
                         .is_padded = transfer->is_padded};
    if (transfer->is_padded)
        layout.end = (ptrdiff_t)array_scalars(&(Array){port->type, port->shape, NULL});
    for (size_t slot = 0; slot < 4; slot++) {
        if (slot < form.count)
            layout.lane[slot] = given->lane[form.lane[slot]];
        else
            layout.lane[slot] = direction == FROM_TEXTURE ? given->lane[slot] : GLRT_NO_LANE;
        layout.is_absent[slot] = layout.lane[slot] != GLRT_NO_LANE && !form.stored[slot];
        layout.fill[slot] = form.fill[slot];
    }
    return layout;
}

static GlrtRows all_rows(const Transfer *transfer)
{
    return (GlrtRows){transfer->region.width, 0, transfer->region.height};
}

bool transfer_is_direct(const Transfer *transfer, Direction direction, ptrdiff_t *first)
{
    const GlrtLayout layout = transfer_layout(transfer, direction);
    const GlrtRows rows = all_rows(transfer);
    *first = layout.lane[0];
    return glrt_texels_are_direct(&layout, &rows, direction == FROM_TEXTURE);
}

void texels_encode(const Transfer *transfer, const void *numbers, void *texels)
{
    const GlrtLayout layout = transfer_layout(transfer, TO_TEXTURE);
    const GlrtRows rows = all_rows(transfer);
    glrt_texels_encode(&layout, &rows, numbers, texels);
}

void texels_decode(const Transfer *transfer, const void *texels, void *numbers)
{
    const GlrtLayout layout = transfer_layout(transfer, FROM_TEXTURE);
    const GlrtRows rows = all_rows(transfer);
    glrt_texels_decode(&layout, &rows, texels, numbers);
}
