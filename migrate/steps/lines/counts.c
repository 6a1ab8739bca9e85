#include "migrate/steps/lines/counts.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/slice.h"
#include "migrate/shared/vertices.h"
#include "shader/eval/eval.h"
#include "shader/tree/query.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OPERATIONS_A_VERTEX = 1 << 16 };

/* The part of a vertex shader that computes gl_Position, to be run on the CPU. */
typedef struct PositionShader {
    Evaluator *evaluator;
    Symbols attributes;
    Symbols uniforms;
    const Interval *position;
} PositionShader;

bool has_joined_segments(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        if (range.primitive == PRIMITIVE_LINE_LOOP ||
            (range.primitive == PRIMITIVE_LINE_STRIP && range.count > 2))
            return true;
    }
    return false;
}

static const PositionShader *position_shader(Variants *variants, Map *evaluators,
                                             const Program *program, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    PositionShader *shader = map_get(evaluators, program->name);
    const Parsed *parsed = shader ? NULL : variants_read(variants, program, error);
    if (!parsed)
        return shader;
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    expand_ftransform(tree);
    Wanted position = {tree_builtin(tree, "gl_Position"), ALL_LANES};
    const Slice *slice = slice_find(tree, (WantedList){&position, 1, 1}, error);
    if (!slice)
        return NULL;
    slice_cut(slice);
    shader = arena_new(arena, PositionShader);
    shader->attributes = tree_list(tree, STORAGE_ATTRIBUTE);
    shader->uniforms = tree_list(tree, STORAGE_UNIFORM);
    shader->evaluator = eval_of_tree(arena, tree, error);
    if (!shader->evaluator)
        return NULL;
    shader->position = eval_variable(shader->evaluator, position.symbol);
    map_put(arena, evaluators, program->name, shader);
    return shader;
}

static void put_lanes(Interval *lanes, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        lanes[i] = interval_point(values[i]);
}

/* `type` is no array, and `item` names a variable of that type. */
static void supply_state(Interval *lanes, Type type, StateItem item, const State *state)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        const Field *field = &type.structure->fields.items[i];
        supply_state(lanes, field->type, (StateItem){item.variable, item.index, field->name},
                     state);
        lanes += type_components(field->type);
    }
    float value[16];
    if (!type.structure && gl_state_value(state, item, value))
        put_lanes(lanes, value, type_components(type));
}

static void supply_depth_range(Interval *lanes, const State *state)
{
    const StateValue range = state_get(state, STATE_DEPTH_RANGE, 0);
    put_lanes(lanes, (float[]){range.value[0], range.value[1], range.value[1] - range.value[0]}, 3);
}

/* Structs and samplers stay undefined, so a position that depends on them is refused. */
static void supply_uniform(Interval *lanes, const Symbol *symbol, const Draw *draw)
{
    const Type element = symbol->type.length > 0 ? type_element(symbol->type) : symbol->type;
    const size_t size = type_components(element), total = type_components(symbol->type);
    if (string_equal(symbol->name, "gl_DepthRange")) {
        supply_depth_range(lanes, &draw->state);
        return;
    }
    for (size_t i = 0; symbol->builtin && i < total / size; i++)
        supply_state(&lanes[i * size], element, (StateItem){symbol->name, (int)i, NULL},
                     &draw->state);
    if (symbol->builtin || !type_is_numeric(element))
        return;
    for (size_t i = 0; i < total; i++)
        lanes[i] = interval_point(i < symbol->value.count ? symbol->value.scalars[i] : 0);
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        const char *rest = uniform->name + strcspn(uniform->name, "[");
        const size_t first = *rest ? strtoul(rest + 1, NULL, 10) * size : 0;
        const size_t given = uniform->count * uniform->rows * uniform->columns;
        if (strlen(symbol->name) == (size_t)(rest - uniform->name) &&
            string_starts_with(uniform->name, symbol->name) && first < total)
            put_lanes(&lanes[first], uniform->values,
                      given < total - first ? given : total - first);
    }
}

static AttributeValue vertex_value(const Draw *draw, Attribute attribute, uint32_t vertex)
{
    const VertexArray *array = geometry_find_array(draw->geometry, attribute);
    if (!array)
        return draw_constant(draw, attribute);
    AttributeValue value = {attribute, array->size, {0, 0, 0, 1}};
    memcpy(value.value, &array->values[(size_t)vertex * array->size], array->size * sizeof(float));
    return value;
}

static void supply_vertex(const PositionShader *shader, const Draw *draw, uint32_t vertex)
{
    for (size_t i = 0; i < shader->attributes.count; i++) {
        const Symbol *symbol = shader->attributes.items[i];
        const AttributeValue value =
            vertex_value(draw, attribute_of_variable(symbol->name), vertex);
        Interval *lanes = eval_variable(shader->evaluator, symbol);
        if (lanes && symbol->type.columns == 1)
            put_lanes(lanes, value.value, symbol->type.rows);
    }
}

typedef struct ClipPosition {
    float at[4];
} ClipPosition;

/* A length that is a whole number but for rounding counts one more if it rounds up, so the last bit
 * matters. The evaluator gives only bounds. If GL's own transform lies within them, that is it. */
static void prefer_fixed_transform(const PositionShader *shader, const Draw *draw, uint32_t vertex,
                                   ClipPosition *position)
{
    const AttributeValue given =
        vertex_value(draw, (Attribute){.kind = ATTRIBUTE_POSITION}, vertex);
    Mat4 transform;
    gl_state_value(&draw->state, (StateItem){"gl_ModelViewProjectionMatrix", STATE_NO_INDEX, NULL},
                   transform.m);
    ClipPosition fixed;
    mat4_transform(transform, given.value, fixed.at);
    bool is_within = true;
    for (size_t i = 0; i < 4; i++)
        is_within =
            is_within && interval_gap(shader->position[i], interval_point(fixed.at[i])) == 0;
    if (is_within)
        *position = fixed;
}

static bool find_position(const PositionShader *shader, const Draw *draw, uint32_t vertex,
                          ClipPosition *position)
{
    supply_vertex(shader, draw, vertex);
    const EvalRequest request = {EVAL_IDEAL, .step_limit = MAX_OPERATIONS_A_VERTEX};
    bool is_known =
        shader->position && eval_run(shader->evaluator, &request).ending == EVAL_FINISHED;
    for (size_t i = 0; is_known && i < 4; i++) {
        position->at[i] = (float)interval_middle(shader->position[i]);
        is_known = !shader->position[i].undefined;
    }
    if (is_known)
        prefer_fixed_transform(shader, draw, vertex, position);
    return is_known;
}

/* The fractions of a segment between which it is in the view volume, as in raster.glsl. */
static bool find_visible_span(ClipPosition start, ClipPosition end, float span[2])
{
    span[0] = 0, span[1] = 1;
    for (size_t plane = 0; plane < 6; plane++) {
        const float sign = plane % 2 ? -1 : 1;
        const float first = start.at[3] + sign * start.at[plane / 2];
        const float last = end.at[3] + sign * end.at[plane / 2];
        if (first < 0)
            span[0] = fmaxf(span[0], last < 0 ? 1 : first / (first - last));
        else if (last < 0)
            span[1] = fminf(span[1], first / (first - last));
    }
    return span[0] < span[1];
}

/* The window coordinate at a fraction of the way. At the ends it rounds as llvmpipe does. */
static float window_coordinate(ClipPosition start, ClipPosition end, float fraction, Rect viewport,
                               size_t axis)
{
    const float half = (float)(axis == 0 ? viewport.width : viewport.height) / 2;
    const float clip = start.at[axis] * (1 - fraction) + end.at[axis] * fraction;
    const float w = start.at[3] * (1 - fraction) + end.at[3] * fraction;
    return fmaf(clip * (1 / w), half, half + (float)(axis == 0 ? viewport.x : viewport.y));
}

/* A last, shorter pixel counts as a whole one. GL says so for smooth lines, and for sharp ones it
 * lets the number of pixels be one off (OpenGL 2.1, sections 3.4.1 and 3.4.2). */
static float segment_pixels(const Draw *draw, ClipPosition start, ClipPosition end)
{
    float span[2], run[2];
    if (!find_visible_span(start, end, span))
        return 0;
    for (size_t axis = 0; axis < 2; axis++)
        run[axis] = fabsf(window_coordinate(start, end, span[1], draw->viewport, axis) -
                          window_coordinate(start, end, span[0], draw->viewport, axis));
    const float length =
        draw->fixed.line_smooth ? sqrtf(run[0] * run[0] + run[1] * run[1]) : fmaxf(run[0], run[1]);
    return isfinite(length) ? ceilf(length) : 0;
}

static bool count_range(Arena *arena, const PositionShader *shader, const Draw *draw, Range range,
                        StippleCounts *counts)
{
    SCRATCH_ARENA(scratch);
    VertexNumbers ends = {0};
    range_separate(&scratch, draw->geometry, range, DIAGONAL_FROM_LAST, &ends);
    const bool is_joined = range.primitive != PRIMITIVE_LINES && ends.count > 0;
    ClipPosition start = {{0}}, end = {{0}};
    if (is_joined && !find_position(shader, draw, ends.items[0], &end))
        return false;
    float count = 0;
    for (size_t i = 0; i < ends.count; i += 2) {
        vec_push(arena, counts, count);
        start = end;
        if (is_joined && !find_position(shader, draw, ends.items[i + 1], &end))
            return false;
        count += is_joined ? segment_pixels(draw, start, end) : 0;
    }
    return true;
}

bool count_stipple(Variants *variants, Map *evaluators, const Command *command,
                   StippleCounts *counts, Error *error)
{
    const Draw *draw = &command->draw;
    const PositionShader *shader = position_shader(variants, evaluators, draw->program, error);
    if (!shader)
        return false;
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        Interval *lanes = eval_variable(shader->evaluator, shader->uniforms.items[i]);
        if (lanes)
            supply_uniform(lanes, shader->uniforms.items[i], draw);
    }
    for (size_t i = 0; i < draw->geometry->ranges.count; i++) {
        if (!count_range(variants->pipeline->arena, shader, draw, draw->geometry->ranges.items[i],
                         counts))
            return refuse(error, command->location,
                          "Draw GL_LINES, or compute the position from attributes and plain "
                          "uniforms alone.",
                          "a stipple runs on along this strip, and the step cannot work out where "
                          "its vertices are");
    }
    return true;
}
