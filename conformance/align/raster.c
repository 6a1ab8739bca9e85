/* Turns snapshots and read-backs into rasters. */
#include "conformance/align/raster.h"

#include "core/base/minmax.h"
#include "core/level/texels.h"

#include <string.h>

/* Drivers read a byte as a float by multiplying with a rounded 1/255. */
static const double byte_unit = (double)(1.0F / UINT8_MAX);

ChannelSet raster_channels(const Raster *raster)
{
    return (1U << raster->grid.channels) - 1;
}

static const char *scalar_bytes(const Raster *raster, TexelChannel place)
{
    return (const char *)raster->values.data +
           grid_scalar(raster->grid, place) * element_info(raster->values.type)->scalar_size;
}

static Rect changed_box(const Raster *raster, const Raster *earlier, Rect reach)
{
    static const char zeros[4 * sizeof(float)];
    if (earlier && (earlier->values.type != raster->values.type ||
                    !shape_equal(earlier->values.shape, raster->values.shape)))
        return reach;
    const size_t size =
        (size_t)raster->grid.channels * element_info(raster->values.type)->scalar_size;
    Rect box = {0};
    for (int y = reach.y; y < reach.y + reach.height; y++) {
        const char *now = scalar_bytes(raster, (TexelChannel){0, y, 0});
        const char *before = earlier ? scalar_bytes(earlier, (TexelChannel){0, y, 0}) : NULL;
        int left = reach.x + reach.width;
        int right = reach.x;
        for (int x = reach.x; x < reach.x + reach.width; x++) {
            const size_t at = (size_t)x * size;
            if (memcmp(now + at, before ? before + at : zeros, size) != 0) {
                left = smaller_int(left, x);
                right = x + 1;
            }
        }
        box = left < right ? rect_unite(box, (Rect){left, y, right - left, 1}) : box;
    }
    return box;
}

/* Whether the channel equals `other` in each texel of the box, or for itself, is constant there. */
static bool channel_repeats(const Raster *raster, Rect box, int channel, int other)
{
    const size_t size = element_info(raster->values.type)->scalar_size;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            const TexelChannel model = other == channel ? (TexelChannel){box.x, box.y, channel}
                                                        : (TexelChannel){x, y, other};
            if (memcmp(scalar_bytes(raster, (TexelChannel){x, y, channel}),
                       scalar_bytes(raster, model), size) != 0)
                return false;
        }
    }
    return true;
}

static void find_plain_channels(Raster *raster)
{
    const Rect box = rect_is_empty(raster->written)
                         ? (Rect){0, 0, raster->grid.width, raster->grid.height}
                         : raster->written;
    raster->is_constant = true;
    for (int channel = 0; channel < raster->grid.channels; channel++) {
        bool is_plain = channel_repeats(raster, box, channel, channel);
        raster->is_constant &= is_plain;
        for (int other = 0; other < channel && !is_plain; other++)
            is_plain = channel_repeats(raster, box, channel, other);
        raster->plain |= (ChannelSet)is_plain << channel;
    }
}

Raster *raster_of_snapshot(Arena *arena, const Texture *texture, const Array *snapshot,
                           const Raster *earlier, Rect reach, Error *error)
{
    const TexelForm form = texel_form(texture, TO_TEXTURE);
    const bool is_bytes = texture->encoding == ENCODING_NONE && form.type == ELEMENT_UINT8;
    const Shape shape = {3, {snapshot->shape.size[0], snapshot->shape.size[1], form.count}};
    const Array *values =
        array_new(arena, is_bytes ? ELEMENT_UINT8 : ELEMENT_FLOAT32, shape, error);
    if (!values)
        return NULL;
    const float *texel = snapshot->data;
    const size_t count = array_scalars(values);
    for (size_t i = 0; i < count; texel += 4) {
        for (size_t slot = 0; slot < form.count; slot++, i++) {
            if (is_bytes)
                ((uint8_t *)values->data)[i] = (uint8_t)(texel[form.lane[slot]] * UINT8_MAX + 0.5F);
            else
                ((float *)values->data)[i] = texel[form.lane[slot]];
        }
    }
    Raster *raster = arena_new(arena, Raster);
    *raster = (Raster){.grid = {(int)shape.size[1], (int)shape.size[0], (int)form.count},
                       .values = *values,
                       .unit = is_bytes ? byte_unit : 1};
    memcpy(raster->names, form.lane, sizeof raster->names);
    raster->written =
        changed_box(raster, earlier,
                    rect_intersect(reach, (Rect){0, 0, raster->grid.width, raster->grid.height}));
    find_plain_channels(raster);
    return raster;
}

Raster raster_of_read(const Transfer *read, const Array *array)
{
    const ElementInfo *element = element_info(array->type);
    const size_t texels = (size_t)read->region.width * (size_t)read->region.height;
    const size_t scalars = array_scalars(array);
    const bool is_whole = texels > 0 && scalars % texels == 0 && scalars / texels <= 4;
    Raster raster = {
        .grid = is_whole ? (Grid){read->region.width, read->region.height, (int)(scalars / texels)}
                         : (Grid){(int)scalars, 1, 1},
        .values = *array,
        .unit = 1,
        .names = {0, 1, 2, 3}};
    if (element->is_integer && transfer_ratio(read).array == element->max)
        raster.unit = array->type == ELEMENT_UINT8 ? byte_unit : 1 / element->max;
    for (int name = 4; name-- > 0;) {
        if (read->layout.lane[name] >= 0 && read->layout.lane[name] < raster.grid.channels)
            raster.names[read->layout.lane[name]] = name;
    }
    raster.written = (Rect){0, 0, raster.grid.width, raster.grid.height};
    return raster;
}
