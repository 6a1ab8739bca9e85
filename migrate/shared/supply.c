#include "migrate/shared/supply.h"

#include "migrate/shared/gl_state.h"
#include "migrate/shared/vertices.h"

#include <stdlib.h>
#include <string.h>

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

void supply_uniform(Interval *lanes, const Symbol *symbol, const Draw *draw)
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

AttributeValue vertex_value(const Draw *draw, Attribute attribute, uint32_t vertex)
{
    const VertexArray *array = geometry_find_array(draw->geometry, attribute);
    if (!array)
        return draw_constant(draw, attribute);
    AttributeValue value = {attribute, array->size, {0, 0, 0, 1}};
    memcpy(value.value, &array->values[(size_t)vertex * array->size], array->size * sizeof(float));
    return value;
}

void supply_vertex(const Evaluator *evaluator, Symbols attributes, const Draw *draw,
                   uint32_t vertex)
{
    for (size_t i = 0; i < attributes.count; i++) {
        const Symbol *symbol = attributes.items[i];
        const AttributeValue value =
            vertex_value(draw, attribute_of_variable(symbol->name), vertex);
        Interval *lanes = eval_variable(evaluator, symbol);
        if (lanes && symbol->type.columns == 1)
            put_lanes(lanes, value.value, symbol->type.rows);
    }
}

void supply_uniforms(const Evaluator *evaluator, Symbols uniforms, const Draw *draw)
{
    for (size_t i = 0; i < uniforms.count; i++) {
        Interval *lanes = eval_variable(evaluator, uniforms.items[i]);
        if (lanes)
            supply_uniform(lanes, uniforms.items[i], draw);
    }
}
