#include "core/level/texels.h"

#include <string.h>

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

/* Whether a number and its slot have the same bits. */
static bool is_verbatim(const Transfer *transfer, const TexelForm *form)
{
    const ElementType type = transfer->port->type;
    const ElementType scalar = type == ELEMENT_COMPLEX64 ? ELEMENT_FLOAT32 : type;
    const Ratio ratio = transfer_ratio(transfer);
    return scalar == form->type && ratio.slot == ratio.array;
}

bool transfer_is_direct(const Transfer *transfer, Direction direction, ptrdiff_t *first)
{
    const TexelForm form = texel_form(transfer->texture, direction);
    const Layout *layout = &transfer->layout;
    const ptrdiff_t count = (ptrdiff_t)form.count;
    *first = layout->lane[form.lane[0]];
    for (ptrdiff_t slot = 0; slot < count; slot++) {
        if (!form.stored[slot] || layout->lane[form.lane[slot]] != *first + slot)
            return false;
    }
    for (ptrdiff_t lane = count; direction == FROM_TEXTURE && lane < 4; lane++) {
        if (layout->lane[lane] != LANE_UNUSED)
            return false;
    }
    return *first != LANE_UNUSED && !transfer->is_padded && is_verbatim(transfer, &form) &&
           (transfer->region.width == 1 || layout->x_stride == count) &&
           (transfer->region.height == 1 || layout->y_stride == count * transfer->region.width);
}

/* A run of evenly spaced scalars of one array. */
typedef struct Stripe {
    Array array;
    ptrdiff_t first;
    ptrdiff_t stride;
} Stripe;

static inline void move_words(char *to, ptrdiff_t to_step, const char *from, ptrdiff_t from_step,
                              ptrdiff_t count, size_t size)
{
    for (ptrdiff_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

static void copy_stripe(Stripe to, Stripe from, ptrdiff_t count)
{
    const ptrdiff_t size = (ptrdiff_t)element_info(to.array.type)->scalar_size;
    char *target = (char *)to.array.data + to.first * size;
    const char *source = (const char *)from.array.data + from.first * size;
    /* A constant size makes each memcpy one move. */
    if (size == 4)
        move_words(target, to.stride * 4, source, from.stride * 4, count, 4);
    else if (size == 2)
        move_words(target, to.stride * 2, source, from.stride * 2, count, 2);
    else
        move_words(target, to.stride, source, from.stride, count, 1);
}

static void convert_stripe(Stripe to, Stripe from, ptrdiff_t count, double times, double over)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const double value = array_get(&from.array, (size_t)(from.first + i * from.stride));
        const double scaled = value * times / over;
        /* Drivers scale to a byte in single precision, which can land on a tie. */
        array_set(&to.array, (size_t)(to.first + i * to.stride),
                  to.array.type == ELEMENT_UINT8 ? (float)scaled : scaled);
    }
}

/* The lowest of a signed type lies one step below the negative of the highest. */
static void multiply_stripe(Stripe to, Stripe from, ptrdiff_t count, Ratio ratio)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const double value =
            array_get(&from.array, (size_t)(from.first + i * from.stride)) * ratio.slot;
        array_set(&to.array, (size_t)(to.first + i * to.stride),
                  (value < -1 ? -1 : value) / ratio.array);
    }
}

static void fill_stripe(Stripe to, ptrdiff_t count, double value)
{
    double bits = 0;
    Array one = {.type = to.array.type, .data = &bits};
    array_set(&one, 0, value);
    if (element_info(one.type)->scalar_size == sizeof bits)
        convert_stripe(to, (Stripe){one, 0, 0}, count, 1, 1);
    else
        copy_stripe(to, (Stripe){one, 0, 0}, count);
}

static Stripe slot_stripe(const Transfer *transfer, const TexelForm *form, const void *texels,
                          ptrdiff_t row, size_t slot)
{
    const ptrdiff_t count = (ptrdiff_t)form->count;
    return (Stripe){{.type = form->type, .data = (void *)texels},
                    row * transfer->region.width * count + (ptrdiff_t)slot,
                    count};
}

static Stripe lane_stripe(const Transfer *transfer, const void *numbers, ptrdiff_t row, int lane)
{
    const Layout *layout = &transfer->layout;
    return (Stripe){{.type = transfer->port->type, .data = (void *)numbers},
                    layout->offset + row * layout->y_stride + layout->lane[lane],
                    layout->x_stride};
}

/* How many of a row's numbers lie in the array. */
static ptrdiff_t stripe_length(const Transfer *transfer, Stripe stripe)
{
    const ptrdiff_t width = transfer->region.width;
    if (!transfer->is_padded)
        return width;
    const Port *port = transfer->port;
    const ptrdiff_t left =
        (ptrdiff_t)array_scalars(&(Array){port->type, port->shape, NULL}) - stripe.first;
    const ptrdiff_t inside = left > 0 ? (left + stripe.stride - 1) / stripe.stride : 0;
    return inside < width ? inside : width;
}

void texels_encode(const Transfer *transfer, const void *numbers, void *texels)
{
    const TexelForm form = texel_form(transfer->texture, TO_TEXTURE);
    const Ratio ratio = transfer_ratio(transfer);
    const bool verbatim = is_verbatim(transfer, &form);
    const ptrdiff_t width = transfer->region.width;
    for (ptrdiff_t row = 0; row < transfer->region.height; row++) {
        for (size_t slot = 0; slot < form.count; slot++) {
            const Stripe to = slot_stripe(transfer, &form, texels, row, slot);
            const Stripe from = lane_stripe(transfer, numbers, row, form.lane[slot]);
            const bool is_used = transfer->layout.lane[form.lane[slot]] != LANE_UNUSED;
            const ptrdiff_t length = is_used ? stripe_length(transfer, from) : 0;
            if (length < width)
                fill_stripe(to, width, is_used ? 0 : form.fill[slot]);
            if (length == 0)
                continue;
            if (verbatim)
                copy_stripe(to, from, length);
            else if (transfer_multiplies(transfer))
                multiply_stripe(to, from, length, ratio);
            else
                convert_stripe(to, from, length, ratio.slot, ratio.array);
        }
    }
}

void texels_decode(const Transfer *transfer, const void *texels, void *numbers)
{
    const TexelForm form = texel_form(transfer->texture, FROM_TEXTURE);
    const Ratio ratio = transfer_ratio(transfer);
    const bool verbatim = is_verbatim(transfer, &form);
    for (ptrdiff_t row = 0; row < transfer->region.height; row++) {
        for (size_t lane = 0; lane < 4; lane++) {
            if (transfer->layout.lane[lane] == LANE_UNUSED)
                continue;
            const Stripe to = lane_stripe(transfer, numbers, row, (int)lane);
            const Stripe from = slot_stripe(transfer, &form, texels, row, lane);
            const ptrdiff_t width = stripe_length(transfer, to);
            if (width == 0)
                continue;
            if (!form.stored[lane])
                fill_stripe(to, width, form.fill[lane] * ratio.array / ratio.slot);
            else if (verbatim)
                copy_stripe(to, from, width);
            else
                convert_stripe(to, from, width, ratio.array, ratio.slot);
        }
    }
}
