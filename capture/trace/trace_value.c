/* Access to a call's values that is safe whatever a trace holds. */
#include "capture/trace/trace_enum.h"

#include <inttypes.h>
#include <math.h>

const TraceValue *trace_item(const TraceValue *list, size_t index)
{
    static const TraceValue missing = {.kind = TRACE_NULL};
    return list->kind == TRACE_LIST && index < list->count ? &list->items[index] : &missing;
}

int64_t trace_integer(const TraceValue *value)
{
    if (value->kind == TRACE_REAL)
        return fabs(value->real) < 0x1p62 ? (int64_t)value->real : 0;
    return value->kind == TRACE_INTEGER || value->kind == TRACE_POINTER ? value->integer : 0;
}

double trace_number(const TraceValue *value)
{
    return value->kind == TRACE_REAL ? value->real : (double)trace_integer(value);
}

Bytes trace_bytes(const TraceValue *value)
{
    return value->kind == TRACE_BYTES ? value->bytes : (Bytes){0};
}

const char *trace_value_name(Arena *arena, const TraceValue *value)
{
    const int64_t number = trace_integer(value);
    for (size_t i = 0; value->names && i < value->names->count; i++) {
        if (value->names->items[i].value == number)
            return arena_string(arena, value->names->items[i].name);
    }
    return arena_format(arena, "0x%04" PRIX64, (uint64_t)number);
}

TraceValue trace_value_copy(Arena *arena, const TraceValue *value)
{
    TraceValue copy = *value;
    if (value->kind == TRACE_BYTES)
        copy.bytes.data = arena_copy(arena, value->bytes.data, value->bytes.size);
    if (value->kind == TRACE_LIST) {
        copy.items = arena_alloc(arena, value->count, sizeof *copy.items);
        for (size_t i = 0; i < value->count; i++)
            copy.items[i] = trace_value_copy(arena, &value->items[i]);
    }
    return copy;
}
