#include "cli/view/panel.h"

#include <math.h>

enum { GAP = 12, MAX_ZOOM = 4096 };

/* A thin grid is stretched, so that no panel is more than this much longer than it is wide. */
static const double longest_aspect = 4;
/* Values of this many times the root mean square are at the ends of the colour scale. */
static const double full_scale = 2.5;

typedef struct Rgb {
    double at[3];
} Rgb;

static const Rgb not_finite = {{1, 0, 1}};
static const Rgb rounding = {{0.1, 0.16, 0.3}};
/* Differences run from red, at this many powers of ten below the values, to yellow at their size.
 */
static const double decades = 4;

static Rect fit(Rect box, double aspect)
{
    const double width = fmax(1, fmin(box.width, (box.height - PANEL_TITLE_HEIGHT) * aspect));
    const int height = (int)fmax(1, width / aspect);
    return (Rect){box.x + (box.width - (int)width) / 2,
                  box.y + (box.height + PANEL_TITLE_HEIGHT - height) / 2, (int)width, height};
}

void panels_place(Grid grid, Rect area, Rect panels[PANEL_COUNT])
{
    const double aspect =
        fmin(fmax((double)grid.width / grid.height, 1 / longest_aspect), longest_aspect);
    const int width = (area.width + GAP) / PANEL_COUNT;
    const int height = area.height / PANEL_COUNT;
    for (int i = 0; i < PANEL_COUNT; i++) {
        const Rect in_row =
            fit((Rect){area.x + i * width, area.y, width - GAP, area.height}, aspect);
        const Rect in_column = fit((Rect){area.x, area.y + i * height, area.width, height}, aspect);
        panels[i] = in_row.width >= in_column.width ? in_row : in_column;
    }
}

static double fraction_at(double centre, double zoom, double pixel, int size)
{
    return centre + (pixel / size - 0.5) / zoom;
}

static double zoom_centre(double centre, double before, double after, int pixel, int size)
{
    const double moved =
        fraction_at(centre, before, pixel, size) - fraction_at(0, after, pixel, size);
    return fmin(fmax(moved, 0.5 / after), 1 - 0.5 / after);
}

void lens_zoom(Lens *lens, Rect panel, int x, int y, double factor)
{
    const double zoom = fmin(fmax(lens->zoom * factor, 1), MAX_ZOOM);
    lens->x = zoom_centre(lens->x, lens->zoom, zoom, x, panel.width);
    lens->y = zoom_centre(lens->y, lens->zoom, zoom, y, panel.height);
    lens->zoom = zoom;
}

static int cell_at(double fraction, int count)
{
    const int cell = (int)(fraction * count);
    return cell < 0 ? 0 : cell < count ? cell : count - 1;
}

TexelChannel panel_place(const Frame *frame, Lens lens, Rect panel, int x, int y)
{
    const Grid grid = frame->grid;
    const int row = cell_at(fraction_at(lens.y, lens.zoom, y, panel.height), grid.height);
    return (TexelChannel){cell_at(fraction_at(lens.x, lens.zoom, x, panel.width), grid.width),
                          frame->top_first ? row : grid.height - 1 - row, 0};
}

static double value_at(const Frame *frame, int which, size_t scalar)
{
    if (which != PANEL_DIFFERENCE)
        return array_get(frame->values[which], scalar);
    const double first = array_get(frame->values[0], scalar);
    const double second = array_get(frame->values[1], scalar);
    return first == second || (isnan(first) && isnan(second)) ? 0 : second - first;
}

/* Orange above zero and blue below. */
static Rgb signed_colour(double value)
{
    const double size = fmin(fabs(value), 1);
    return value >= 0 ? (Rgb){{size, 0.6 * size, 0.15 * size}}
                      : (Rgb){{0.2 * size, 0.55 * size, size}};
}

static Rgb value_colour(const Frame *frame, Lens lens, int side, TexelChannel place)
{
    const double unit = (frame->is_picture ? 1 : full_scale) * frame->magnitude;
    const bool is_single = lens.channel != ALL_CHANNELS || frame->grid.channels == 1 ||
                           (frame->is_picture && frame->grid.channels == 2);
    Rgb colour;
    for (int i = 0; i < 3; i++) {
        place.channel = is_single                  ? (lens.channel > 0 ? lens.channel : 0)
                        : i < frame->grid.channels ? i
                                                   : 1;
        const double value = value_at(frame, side, grid_scalar(frame->grid, place)) / unit;
        if (!isfinite(value))
            return not_finite;
        if (is_single && !frame->is_picture)
            return signed_colour(value);
        colour.at[i] = frame->is_picture ? value : 0.5 + 0.5 * value;
    }
    return colour;
}

/* A pixel shows the largest difference among all its cells, so that none can hide. The scale is
 * fixed by the size of the values, so that a colour means the same in every frame. */
static Rgb difference_colour(const Frame *frame, Lens lens, TexelChannel from, TexelChannel to)
{
    bool differs = false;
    double largest = 0; /* of those that rounding does not explain */
    for (int y = from.y < to.y ? from.y : to.y; y <= (from.y < to.y ? to.y : from.y); y++) {
        for (int x = from.x; x <= to.x; x++) {
            for (int channel = 0; channel < frame->grid.channels; channel++) {
                if (lens.channel != ALL_CHANNELS && channel != lens.channel)
                    continue;
                const size_t scalar = grid_scalar(frame->grid, (TexelChannel){x, y, channel});
                const double size = fabs(value_at(frame, PANEL_DIFFERENCE, scalar));
                if (!isfinite(size))
                    return not_finite;
                differs |= size > 0;
                largest = size > frame_rounding(frame, scalar) ? fmax(largest, size) : largest;
            }
        }
    }
    if (largest == 0)
        return differs ? rounding : (Rgb){{0}};
    const double heat = fmin(fmax(1 + log10(largest / frame->magnitude) / decades, 0), 1);
    return (Rgb){{0.6 + 0.8 * heat, 1.6 * heat - 0.6, 0.1}};
}

const char *panel_legend(Arena *arena, const Frame *frame)
{
    if (frame->difference.differing == 0)
        return "";
    if (!frame_shows_fault(frame))
        return "dark blue: rounding, and there is no other difference";
    return arena_format(
        arena, "dark blue: rounding   red to yellow: larger differences, yellow from %.3g on",
        frame->magnitude);
}

const uint8_t *panel_paint(Arena *arena, const Frame *frame, Lens lens, int which, Rect panel)
{
    uint8_t *pixels = arena_alloc(arena, (size_t)panel.width * (size_t)panel.height, 3);
    if (which == PANEL_DIFFERENCE && frame->difference.differing == 0)
        return pixels;
    uint8_t *next = pixels;
    for (int y = 0; y < panel.height; y++) {
        for (int x = 0; x < panel.width; x++) {
            const TexelChannel place = panel_place(frame, lens, panel, x, y);
            const Rgb colour =
                which == PANEL_DIFFERENCE
                    ? difference_colour(frame, lens, place,
                                        panel_place(frame, lens, panel, x + 1, y + 1))
                    : value_colour(frame, lens, which, place);
            for (int i = 0; i < 3; i++)
                *next++ = (uint8_t)(fmin(fmax(colour.at[i], 0), 1) * UINT8_MAX + 0.5);
        }
    }
    return pixels;
}

const char *panel_values(Arena *arena, const Frame *frame, int which, TexelChannel place)
{
    Text text = {.arena = arena};
    for (place.channel = 0; place.channel < frame->grid.channels; place.channel++) {
        const double value = value_at(frame, which, grid_scalar(frame->grid, place));
        text_add(&text, place.channel > 0 ? "  " : "");
        if (element_info(frame->values[0]->type)->is_integer)
            text_format(&text, "%.0f", value);
        else
            text_add_float(&text, (float)value);
    }
    return text_string(&text);
}
