/* Lists the layouts that a port may give an original's texture, and compares the two through one.
 */
#include "conformance/align/raster.h"

#include "conformance/diagnose/inquiry.h"
#include "core/base/minmax.h"
#include "core/level/texels.h"

#include <math.h>
#include <string.h>

enum { SAMPLE_TEXELS = 48 };

/* The same memory, read as the numbers that its bytes encode. */
static Raster decoded(const Raster *port, Encoding encoding, double scale)
{
    if (encoding == ENCODING_NONE)
        return *port;
    const TexelForm form =
        texel_form(&(Texture){.format = FORMAT_RGBA8, .encoding = encoding}, TO_TEXTURE);
    Raster raster = {.grid = {port->grid.width, port->grid.height, (int)form.count},
                     .values = port->values,
                     .unit = encoding == ENCODING_FIXED16 ? scale : 1,
                     .names = {0, 1, 2, 3},
                     .written = port->written};
    raster.values.type = form.type;
    return raster;
}

static void add_placement(Placements *list, const Placement *placement)
{
    if (list->count < MAX_PLACEMENTS && placement->width > 0 && placement->height > 0 &&
        placement_channels(placement) != 0)
        list->items[list->count++] = *placement;
}

/* Texel for texel: each channel under its own name, or a few at a time, as planes hold them. */
static void add_planes(Placements *list, const Raster *original, const Raster *port, Placement base)
{
    const Grid from = original->grid;
    const Grid to = port->grid;
    base.width = smaller_int(from.width, to.width);
    base.is_snug = (from.width == to.width && from.height == to.height) ||
                   (!rect_is_empty(port->written) && rects_equal(original->written, port->written));
    Placement named = base;
    bool is_renamed = false;
    for (int channel = 0; channel < from.channels; channel++) {
        for (int lane = 0; lane < to.channels; lane++) {
            if (original->names[channel] == port->names[lane]) {
                named.layout.lane[channel] = lane;
                is_renamed |= lane != channel;
            }
        }
    }
    if (is_renamed && from.channels != to.channels)
        add_placement(list, &named);
    for (int first = 0; first < from.channels; first += to.channels) {
        Placement plane = base;
        for (int lane = 0; lane < to.channels && first + lane < from.channels; lane++)
            plane.layout.lane[first + lane] = lane;
        add_placement(list, &plane);
    }
}

/* A texel's channels spread over neighbouring texels, or several texels gathered into one. */
static void add_runs(Placements *list, const Raster *original, const Raster *port, Placement base)
{
    const Grid from = original->grid;
    const Grid to = port->grid;
    const ptrdiff_t row = base.layout.y_stride;
    for (int used = from.channels; used > 0; used--) {
        const ptrdiff_t length = (ptrdiff_t)from.width * used;
        Placement run = base;
        run.width = from.width;
        run.is_snug = length * from.height == row * to.height;
        run.layout.x_stride = used;
        for (int channel = 0; channel < used; channel++)
            run.layout.lane[channel] = channel;
        if (run.is_snug && length != row) {
            run.height = from.height;
            run.layout.y_stride = length;
            add_placement(list, &run);
        } else if (used != to.channels && to.width != from.width) {
            run.width = smaller_int(from.width, (int)(row / used));
            add_placement(list, &run);
        }
    }
}

/* Planes side by side, or above each other, in one texture. */
static void add_tiles(Placements *list, const Raster *original, const Raster *port, Placement tiles)
{
    const Grid from = original->grid;
    const Grid to = port->grid;
    const int count = (from.channels + to.channels - 1) / to.channels;
    const int columns = smaller_int(to.width / from.width, count);
    if (count == 1 || columns * smaller_int(to.height / from.height, count) < count)
        return;
    tiles.width = from.width;
    tiles.is_snug = (ptrdiff_t)from.width * from.height * count == (ptrdiff_t)to.width * to.height;
    for (int channel = 0; channel < from.channels; channel++) {
        const ptrdiff_t tile = channel / to.channels;
        tiles.layout.lane[channel] = tile % columns * from.width * tiles.layout.x_stride +
                                     tile / columns * from.height * tiles.layout.y_stride +
                                     channel % to.channels;
    }
    add_placement(list, &tiles);
}

static void add_all(Placements *list, const Raster *original, const Raster *stored,
                    Encoding encoding, double scale)
{
    const Raster port = decoded(stored, encoding, scale);
    const Placement base = {
        .encoding = encoding,
        .scale = scale,
        .layout = {.x_stride = port.grid.channels,
                   .y_stride = (ptrdiff_t)port.grid.width * port.grid.channels,
                   .lane = {LANE_UNUSED, LANE_UNUSED, LANE_UNUSED, LANE_UNUSED}},
        .height = smaller_int(original->grid.height, port.grid.height)};
    add_planes(list, original, &port, base);
    add_runs(list, original, &port, base);
    add_tiles(list, original, &port, base);
}

void placements_list(const Raster *original, const Raster *port, Encoding encoding, double scale,
                     Placements *placements)
{
    const bool may_encode =
        encoding != ENCODING_NONE && port->values.type == ELEMENT_UINT8 && port->grid.channels == 4;
    const bool was_bytes = original->values.type == ELEMENT_UINT8;
    placements->count = 0;
    if (may_encode && !was_bytes)
        add_all(placements, original, port, encoding, scale);
    add_all(placements, original, port, ENCODING_NONE, 1);
    if (may_encode && was_bytes)
        add_all(placements, original, port, encoding, scale);
}

void placements_add_flipped(Placements *placements)
{
    const size_t count = smaller_size(placements->count, MAX_PLACEMENTS / 2);
    for (size_t i = 0; i < count; i++) {
        Placement *placement = &placements->items[i];
        placements->items[count + i] = *placement;
        placement->layout.offset = (placement->height - 1) * placement->layout.y_stride;
        placement->layout.y_stride *= -1;
    }
    placements->count = 2 * count;
}

void placements_add_reversed(Placements *placements)
{
    for (size_t i = 0, count = placements->count; i < count; i++) {
        Placement reversed = placements->items[i];
        reversed.is_reversed = true;
        if (reversed.encoding == ENCODING_FLOAT32)
            add_placement(placements, &reversed);
    }
}

ChannelSet placement_channels(const Placement *placement)
{
    ChannelSet channels = 0;
    for (int channel = 0; channel < 4; channel++)
        channels |= (ChannelSet)(placement->layout.lane[channel] != LANE_UNUSED) << channel;
    return channels;
}

static size_t placed_scalar(const Placement *placement, TexelChannel original)
{
    const Layout *layout = &placement->layout;
    return (size_t)(layout->offset + original.x * layout->x_stride + original.y * layout->y_stride +
                    layout->lane[original.channel]);
}

TexelChannel placement_texel(const Placement *placement, const Raster *port, TexelChannel original)
{
    const Raster raster = decoded(port, placement->encoding, placement->scale);
    TexelChannel place = grid_place(raster.grid, placed_scalar(placement, original));
    place.channel = raster.names[place.channel];
    return place;
}

static double stored_value(const Placement *placement, const Raster *port, size_t scalar)
{
    if (!placement->is_reversed)
        return array_get(&port->values, scalar);
    const uint8_t *stored = (const uint8_t *)port->values.data + scalar * sizeof(float);
    const uint8_t bytes[] = {stored[3], stored[2], stored[1], stored[0]};
    float value;
    memcpy(&value, bytes, sizeof value);
    return (double)value;
}

double placement_number(const Placement *placement, const Raster *port, TexelChannel original)
{
    const Raster raster = decoded(port, placement->encoding, placement->scale);
    return stored_value(placement, &raster, placed_scalar(placement, original)) * raster.unit;
}

/* In the original's units. A driver scales in single precision too. */
static double converted(const Placement *placement, const Raster *port, size_t scalar,
                        const Raster *original)
{
    const double value = stored_value(placement, port, scalar);
    return port->unit == original->unit ? value
                                        : (double)(float)(value * port->unit / original->unit);
}

static ChannelSet telling_channels(const Placement *placement, const Raster *original)
{
    const ChannelSet placed = placement_channels(placement);
    return placed & ~original->plain ? placed & ~original->plain : placed;
}

double placement_distance(const Placement *placement, const Raster *original, const Raster *port)
{
    const Raster raster = decoded(port, placement->encoding, placement->scale);
    const ChannelSet channels = telling_channels(placement, original);
    const Rect placed = {0, 0, placement->width, placement->height};
    const Rect fresh = rect_intersect(original->written, placed);
    const Rect box = rect_is_empty(fresh) ? placed : fresh;
    double count = 0, differing = 0, sum = 0, squares = 0, errors = 0;
    for (int i = 0; i < SAMPLE_TEXELS; i++) {
        /* Steps of the plastic number's powers spread points evenly over a square. */
        TexelChannel at = {box.x + (int)(fmod(0.5 + i * 0.7548776662, 1) * box.width),
                           box.y + (int)(fmod(0.5 + i * 0.5698402910, 1) * box.height), 0};
        for (; at.channel < original->grid.channels; at.channel++) {
            if (!(channels >> at.channel & 1))
                continue;
            const double due = array_get(&original->values, grid_scalar(original->grid, at));
            const double error = value_distance(
                due, converted(placement, &raster, placed_scalar(placement, at), original));
            count++;
            differing += error > 0;
            errors += error * error;
            sum += isfinite(due) ? due : 0;
            squares += isfinite(due) ? due * due : 0;
        }
    }
    const double spread = fmax(squares - sum * sum / count, 1e-6 * squares);
    return differing == 0 ? 0 : fmin(differing / count, sqrt(errors / spread));
}

static bool is_inside(Rect box, TexelChannel place)
{
    return place.x >= box.x && place.x < box.x + box.width && place.y >= box.y &&
           place.y < box.y + box.height;
}

static double storage_step(const Raster *original, const Raster *port)
{
    return fmax(element_info(original->values.type)->is_integer ? 1 : 0,
                element_info(port->values.type)->is_integer ? port->unit / original->unit : 0);
}

static ElementType scalar_type(const Raster *raster)
{
    const ElementType type = raster->values.type;
    return type == ELEMENT_COMPLEX64    ? ELEMENT_FLOAT32
           : type == ELEMENT_COMPLEX128 ? ELEMENT_FLOAT64
                                        : type;
}

bool overlay_make(Arena *arena, const Placement *placement, const Raster *original,
                  const Raster *port, OverlayScope scope, Overlay *overlay, Error *error)
{
    const Raster raster = decoded(port, placement->encoding, placement->scale);
    const ChannelSet compared = scope == OVERLAY_TELLING ? telling_channels(placement, original)
                                                         : placement_channels(placement);
    const bool is_whole =
        scope == OVERLAY_ALL || (rect_is_empty(original->written) && rect_is_empty(port->written));
    *overlay = (Overlay){.step = storage_step(original, &raster)};
    Shape shape = {3, {(size_t)placement->height, (size_t)placement->width, 0}};
    for (int channel = 0; channel < 4; channel++) {
        if (compared >> channel & 1)
            overlay->channels[shape.size[2]++] = channel;
    }
    const ElementType type = scalar_type(original);
    const bool is_alike = scalar_type(&raster) == type && raster.unit == original->unit;
    overlay->expected = array_new(arena, type, shape, error);
    overlay->actual = array_new(arena, is_alike ? type : ELEMENT_FLOAT32, shape, error);
    if (!overlay->expected || !overlay->actual)
        return false;
    size_t next = 0;
    for (TexelChannel at = {0}; at.y < placement->height; at.y++) {
        for (at.x = 0; at.x < placement->width; at.x++) {
            for (size_t i = 0; i < shape.size[2]; i++, next++) {
                at.channel = overlay->channels[i];
                const size_t scalar = placed_scalar(placement, at);
                const double due = array_get(&original->values, grid_scalar(original->grid, at));
                const bool counts = is_whole || is_inside(original->written, at) ||
                                    is_inside(port->written, grid_place(raster.grid, scalar));
                array_set(overlay->expected, next, due);
                array_set(overlay->actual, next,
                          counts ? converted(placement, &raster, scalar, original) : due);
            }
        }
    }
    return true;
}

TexelChannel overlay_place(const Overlay *overlay, size_t scalar)
{
    TexelChannel place = grid_place(grid_of(overlay->expected), scalar);
    place.channel = overlay->channels[place.channel];
    return place;
}
