/* The names that a trace gives to an enum's values. */
#ifndef GLSTEP_CAPTURE_TRACE_TRACE_ENUM_H
#define GLSTEP_CAPTURE_TRACE_TRACE_ENUM_H

#include "capture/trace/trace.h"

typedef struct TraceEnumItem {
    const char *name;
    int64_t value;
} TraceEnumItem;

struct TraceEnum {
    TraceEnumItem *items;
    size_t count;
};

#endif
