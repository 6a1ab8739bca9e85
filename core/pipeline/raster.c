#include "core/pipeline/raster.h"

#include "core/gl/mat4.h"
#include "core/pipeline/names.h"
#include "core/pipeline/parameters.h"

#include <math.h>
#include <string.h>

const GlEnum gl_raster_modes[RASTER_MODE_COUNT] = {
    [RASTER_FILL] = {"GL_FILL", 0x1B02},
    [RASTER_LINE] = {"GL_LINE", 0x1B01},
    [RASTER_POINT] = {"GL_POINT", 0x1B00},
};
static const char *const raster_mode_words[] = {
    [RASTER_FILL] = "fill", [RASTER_LINE] = "line", [RASTER_POINT] = "point"};
const Names raster_mode_names = {"polygon mode", raster_mode_words, COUNT_OF(raster_mode_words)};

const GlEnum gl_sprite_origins[ORIGIN_COUNT] = {
    [ORIGIN_UPPER_LEFT] = {"GL_UPPER_LEFT", 0x8CA2},
    [ORIGIN_LOWER_LEFT] = {"GL_LOWER_LEFT", 0x8CA1},
};
static const char *const sprite_origin_words[] = {
    [ORIGIN_UPPER_LEFT] = "upper_left", [ORIGIN_LOWER_LEFT] = "lower_left"};
const Names sprite_origin_names = {"corner", sprite_origin_words, COUNT_OF(sprite_origin_words)};

const GlEnum gl_logic_ops[LOGIC_OP_COUNT] = {
    [LOGIC_OFF] = {"GL_COPY", 0x1503},
    [LOGIC_CLEAR] = {"GL_CLEAR", 0x1500},
    [LOGIC_AND] = {"GL_AND", 0x1501},
    [LOGIC_AND_REVERSE] = {"GL_AND_REVERSE", 0x1502},
    [LOGIC_COPY] = {"GL_COPY", 0x1503},
    [LOGIC_AND_INVERTED] = {"GL_AND_INVERTED", 0x1504},
    [LOGIC_NOOP] = {"GL_NOOP", 0x1505},
    [LOGIC_XOR] = {"GL_XOR", 0x1506},
    [LOGIC_OR] = {"GL_OR", 0x1507},
    [LOGIC_NOR] = {"GL_NOR", 0x1508},
    [LOGIC_EQUIV] = {"GL_EQUIV", 0x1509},
    [LOGIC_INVERT] = {"GL_INVERT", 0x150A},
    [LOGIC_OR_REVERSE] = {"GL_OR_REVERSE", 0x150B},
    [LOGIC_COPY_INVERTED] = {"GL_COPY_INVERTED", 0x150C},
    [LOGIC_OR_INVERTED] = {"GL_OR_INVERTED", 0x150D},
    [LOGIC_NAND] = {"GL_NAND", 0x150E},
    [LOGIC_SET] = {"GL_SET", 0x150F},
};
static const char *const logic_op_words[LOGIC_OP_COUNT] = {
    "off", "clear", "and",    "and_reverse", "copy",          "and_inverted", "noop", "xor", "or",
    "nor", "equiv", "invert", "or_reverse",  "copy_inverted", "or_inverted",  "nand", "set"};
const Names logic_op_names = {"logic operation", logic_op_words, COUNT_OF(logic_op_words)};

RasterMode primitive_mode(Primitive primitive)
{
    if (primitive == PRIMITIVE_POINTS)
        return RASTER_POINT;
    return primitive < PRIMITIVE_TRIANGLES ? RASTER_LINE : RASTER_FILL;
}

static bool draws_polygons_as(const Draw *draw, RasterMode mode)
{
    const RasterMode *modes = draw->fixed.polygon_mode;
    const bool shows_fronts = draw->cull == CULL_NONE || draw->cull == CULL_BACK;
    const bool shows_backs = draw->cull == CULL_NONE || draw->cull == CULL_FRONT;
    return ((shows_fronts && modes[FACE_FRONT] == mode) ||
            (shows_backs && modes[FACE_BACK] == mode)) &&
           geometry_draws(draw->geometry, PRIMITIVE_TRIANGLES, PRIMITIVE_POLYGON);
}

bool draw_rasterizes(const Draw *draw, RasterMode mode)
{
    return draws_polygons_as(draw, mode) ||
           (mode == RASTER_LINE &&
            geometry_draws(draw->geometry, PRIMITIVE_LINES, PRIMITIVE_LINE_STRIP)) ||
           (mode == RASTER_POINT &&
            geometry_draws(draw->geometry, PRIMITIVE_POINTS, PRIMITIVE_POINTS));
}

unsigned char *geometry_edge_flags(Arena *arena, const Geometry *geometry, const VertexArray *array)
{
    unsigned char *flags = arena_alloc(arena, geometry->vertex_count + 1, sizeof *flags);
    for (size_t i = 0; i < geometry->vertex_count; i++)
        flags[i] = array->values[i * array->size] != 0;
    return flags;
}

bool draw_attenuates_points(const Draw *draw)
{
    const StateValue terms = state_get(&draw->state, STATE_POINT_ATTENUATION, 0);
    return (terms.value[0] != 1 || terms.value[1] != 0 || terms.value[2] != 0 ||
            draw_varies(draw, state_site(STATE_POINT_ATTENUATION, 0))) &&
           draw_rasterizes(draw, RASTER_POINT);
}

bool draw_has_styled_polygons(const Draw *draw)
{
    return draws_polygons_as(draw, RASTER_LINE) || draws_polygons_as(draw, RASTER_POINT) ||
           ((draw->fixed.polygon_stipple || draw->fixed.polygon_smooth) &&
            draws_polygons_as(draw, RASTER_FILL));
}

bool draw_has_styled_lines(const Draw *draw)
{
    return (draw->fixed.line_smooth || draw->fixed.line_stipple_factor > 0) &&
           draw_rasterizes(draw, RASTER_LINE);
}

/* GL rounds the width of a sharp line, and the size of a sharp point, to a whole number. */
static bool is_wide(float size)
{
    return size >= 1.5F;
}

bool draw_has_wide_lines(const Draw *draw)
{
    return (is_wide(draw->line_width) ||
            draw_varies(draw, SITE(SETTING, .key = SETTING_line_width))) &&
           draw_rasterizes(draw, RASTER_LINE);
}

/* Takes positions to the window, as the fixed vertex stage does. */
typedef struct WindowMap {
    Mat4 matrix;
    Rect viewport;
} WindowMap;

static bool is_well_inside_pixel(const WindowMap *map, const float *position, unsigned size)
{
    /* GL promises four bits of a position below the pixel. */
    const float margin = 1.0F / 8;
    const int lengths[2] = {map->viewport.width, map->viewport.height};
    float at[4] = {0, 0, 0, 1};
    memcpy(at, position, size * sizeof *at);
    mat4_transform(map->matrix, at, at);
    bool is_inside = true;
    for (size_t axis = 0; axis < 2; axis++) {
        const float place = (at[axis] / at[3] + 1) / 2 * (float)lengths[axis];
        is_inside &= fabsf(place - floorf(place) - 0.5F) <= 0.5F - margin;
    }
    return is_inside;
}

/* Whether every driver gives each vertex the same pixel, as in a scatter to texels' centres. */
static bool has_sure_pixels(const Draw *draw)
{
    const Geometry *geometry = draw->geometry;
    if (geometry->maps || draw_varies(draw, SITE(VIEWPORT)) ||
        draw_varies(draw, state_site(STATE_MODELVIEW, 0)) ||
        draw_varies(draw, state_site(STATE_PROJECTION, 0)))
        return false;
    const WindowMap map = {
        mat4_multiply(mat4_of(state_get(&draw->state, STATE_PROJECTION, 0).value),
                      mat4_of(state_get(&draw->state, STATE_MODELVIEW, 0).value)),
        draw->viewport};
    bool is_sure = true;
    for (size_t b = 0; b < geometry->blocks.count; b++) {
        const AttributeValues *calls = &geometry->blocks.items[b].calls;
        for (size_t i = 0; is_sure && i < calls->count; i++)
            is_sure = calls->items[i].attribute.kind != ATTRIBUTE_POSITION ||
                      is_well_inside_pixel(&map, calls->items[i].value, 4);
    }
    for (size_t a = 0; a < geometry->arrays.count; a++) {
        const VertexArray *array = &geometry->arrays.items[a];
        const size_t count =
            array->attribute.kind == ATTRIBUTE_POSITION ? geometry->vertex_count : 0;
        for (size_t i = 0; is_sure && i < count; i++)
            is_sure = is_well_inside_pixel(&map, array->values + i * array->size, array->size);
    }
    return is_sure;
}

bool draw_paints_points(const Draw *draw)
{
    return draw->target_count > 0 && !format_info(draw->targets[0]->format)->is_float &&
           draw_rasterizes(draw, RASTER_POINT) && !has_sure_pixels(draw);
}

bool draw_has_styled_points(const Draw *draw)
{
    const StateValue size = state_get(&draw->state, STATE_POINT_SIZE, 0);
    const bool is_fixed =
        !draw->program->shaders[STAGE_VERTEX] && !draw->program->shaders[STAGE_FRAGMENT];
    return (draw->fixed.point_smooth || draw->fixed.point_sprite ||
            (is_fixed && draw_paints_points(draw)) ||
            is_wide(fmaxf(size.value[0], size.value[1])) ||
            draw_varies(draw, state_site(STATE_POINT_SIZE, 0)) || draw_attenuates_points(draw)) &&
           draw_rasterizes(draw, RASTER_POINT);
}

double draw_coverage_allowance(const Draw *draw)
{
    if (draw->fixed.point_smooth && !draw->fixed.point_sprite &&
        draw_rasterizes(draw, RASTER_POINT))
        return 0.5;
    return draw->fixed.line_smooth && draw_rasterizes(draw, RASTER_LINE) ? 0.25 : 0;
}

void draw_drop_settings(Draw *draw, SettingScope scope)
{
    FOR_EACH_SETTING (setting) {
        if (setting->scope == scope)
            draw_drop_setting(draw, setting);
    }
    if (scope != SCOPE_LINES)
        draw_drop_state(draw, scope == SCOPE_POINTS ? STATE_COORD_REPLACE : STATE_POLYGON_STIPPLE);
}

void draw_drop_idle_settings(Draw *draw)
{
    if (!draw_rasterizes(draw, RASTER_POINT))
        draw_drop_settings(draw, SCOPE_POINTS);
    if (!draw_rasterizes(draw, RASTER_LINE))
        draw_drop_settings(draw, SCOPE_LINES);
    if (!draw_has_styled_polygons(draw))
        draw_drop_settings(draw, SCOPE_POLYGONS);
}

/* Each number of the state holds two bytes of the pattern, the first as its high one. */
enum { BYTES_AN_INDEX = 32 };

PolygonStipple state_polygon_stipple(const State *state)
{
    PolygonStipple pattern;
    for (unsigned index = 0; index < state_info(STATE_POLYGON_STIPPLE)->count; index++) {
        const StateValue part = state_get(state, STATE_POLYGON_STIPPLE, index);
        for (unsigned i = 0; i < BYTES_AN_INDEX; i++)
            pattern.bytes[index * BYTES_AN_INDEX + i] =
                (unsigned char)((unsigned)part.value[i / 2] >> (i % 2 ? 0 : 8));
    }
    return pattern;
}

StateValue polygon_stipple_part(const PolygonStipple *pattern, unsigned index)
{
    StateValue part = {STATE_POLYGON_STIPPLE, index, {0}};
    const unsigned char *bytes = &pattern->bytes[index * BYTES_AN_INDEX];
    for (size_t i = 0; i < BYTES_AN_INDEX / 2; i++)
        part.value[i] = (float)(bytes[2 * i] << 8 | bytes[2 * i + 1]);
    return part;
}
