/* A call's arguments as GL's types. */
#include "capture/machine/calls.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LARGEST_INT = 1 << 24 };

const TraceValue *argument(const Call *call, size_t index)
{
    return trace_item(&call->arguments, index);
}

int64_t handle_at(const Call *call, size_t index)
{
    return trace_integer(argument(call, index));
}

int int_at(const Call *call, size_t index)
{
    const int64_t value = handle_at(call, index);
    return value > LARGEST_INT ? LARGEST_INT : value < -LARGEST_INT ? -LARGEST_INT : (int)value;
}

GLenum enum_at(const Call *call, size_t index)
{
    const TraceValue *value = argument(call, index);
    return (GLenum)trace_integer(value->kind == TRACE_LIST ? trace_item(value, 0) : value);
}

float float_at(const Call *call, size_t index)
{
    float value = 0;
    floats_at(call, index, &value, 1);
    return value;
}

size_t size_at(const Call *call, size_t index)
{
    const int64_t value = handle_at(call, index);
    return value < 0 ? 0 : value > INT32_MAX ? INT32_MAX : (size_t)value;
}

Rect rect_at(const Call *call, size_t first)
{
    return (Rect){int_at(call, first), int_at(call, first + 1), int_at(call, first + 2),
                  int_at(call, first + 3)};
}

/* apitrace gives a value its newest name. These are the ones that programs of GL 1.x and 2.0 use.
 */
static const char *legacy_name(const char *name)
{
    static const char *const names[][2] = {
        {"GL_CLIP_DISTANCE0", "GL_CLIP_PLANE0"},
        {"GL_CLIP_DISTANCE1", "GL_CLIP_PLANE1"},
        {"GL_CLIP_DISTANCE2", "GL_CLIP_PLANE2"},
        {"GL_CLIP_DISTANCE3", "GL_CLIP_PLANE3"},
        {"GL_CLIP_DISTANCE4", "GL_CLIP_PLANE4"},
        {"GL_CLIP_DISTANCE5", "GL_CLIP_PLANE5"},
        {"GL_COMPARE_REF_TO_TEXTURE", "GL_COMPARE_R_TO_TEXTURE"},
        {"GL_PROGRAM_POINT_SIZE", "GL_VERTEX_PROGRAM_POINT_SIZE"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (string_equal(name, names[i][0]))
            return names[i][1];
    }
    return name;
}

const char *name_at(Machine *machine, const Call *call, size_t index)
{
    const TraceValue *value = argument(call, index);
    if (value->kind == TRACE_LIST)
        value = trace_item(value, 0);
    /* The value of a parameter is an enum or a number, and no such enum lies below GL_NEVER. */
    const bool is_parameter =
        index > 0 && index + 1 == call->arguments.count && strstr(call->entry->name, "Parameter");
    const char *name = trace_value_name(machine->arena, value);
    const double number = trace_number(value);
    if ((is_parameter && number < GL_NEVER) ||
        (value->kind == TRACE_REAL && (number != floor(number) || name[0] == '0')))
        return arena_format(machine->arena, "%g", number);
    return legacy_name(name);
}

float single(double value)
{
    return fabs(value) > FLT_MAX ? (value > 0 ? INFINITY : -INFINITY) : (float)value;
}

size_t floats_at(const Call *call, size_t first, float *values, size_t limit)
{
    size_t count = 0;
    for (size_t i = first; i < call->arguments.count && count < limit; i++) {
        const TraceValue *value = argument(call, i);
        if (value->kind != TRACE_LIST)
            values[count++] = single(trace_number(value));
        for (size_t j = 0; value->kind == TRACE_LIST && j < value->count && count < limit; j++)
            values[count++] = single(trace_number(&value->items[j]));
    }
    return count;
}

int enum_index(GLenum value, const GLenum *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i] == value)
            return (int)i;
    }
    return -1;
}

int gl_enum_index(GLenum value, const GlEnum *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].value == value)
            return (int)i;
    }
    return -1;
}

Test test_at(const Call *call, size_t index)
{
    return (Test)(TEST_NEVER + (enum_at(call, index) - GL_NEVER) % (TEST_COUNT - TEST_NEVER));
}
