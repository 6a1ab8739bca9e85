/* Reads the calls of an apitrace file, one at a time. */
#ifndef GLSTEP_CAPTURE_TRACE_TRACE_H
#define GLSTEP_CAPTURE_TRACE_TRACE_H

#include "core/base/error.h"

#include <stdint.h>
#include <stdio.h>

/* Past these, a trace is ERROR_LIMIT. */
enum {
    TRACE_MAX_BLOB_SIZE = 1 << 29,
    TRACE_MAX_VALUES = 1 << 22, /* in one call */
    TRACE_MAX_NESTING = 32,     /* of arrays and structs */
    TRACE_MAX_ARGUMENTS = 64,
    TRACE_MAX_NAME_SIZE = 256,
    TRACE_MAX_SIGNATURES = 1 << 14, /* of each kind: functions, enums, structs, ... */
    TRACE_MAX_FRAMES = 1 << 20,     /* different ones, in all backtraces */
    TRACE_MAX_OPEN_CALLS = 256,     /* entered and not yet left */
};

typedef struct Trace {
    FILE *file;       /* it must be able to seek */
    const char *name; /* for messages */
    bool cut_short;   /* its program was stopped on purpose, so it may end anywhere */
} Trace;

typedef enum TraceKind {
    TRACE_NULL,
    TRACE_INTEGER, /* also a boolean, enum or bitmask */
    TRACE_POINTER, /* `integer` is an address in the traced program, or an offset into a buffer */
    TRACE_REAL,
    TRACE_BYTES, /* a string or a blob; a NUL follows it */
    TRACE_LIST,  /* an array or a struct */
} TraceKind;

typedef struct TraceEnum TraceEnum;

typedef struct TraceValue {
    TraceKind kind;
    const TraceEnum *names;
    union {
        int64_t integer;
        double real;
        Bytes bytes;
        struct {
            struct TraceValue *items;
            size_t count;
        };
    };
} TraceValue;

/* One step of a backtrace. What is not known is NULL or 0. */
typedef struct TraceFrame {
    const char *module;
    const char *file;
    unsigned line;
} TraceFrame;

typedef struct TraceCall {
    size_t number; /* as `apitrace dump` counts */
    uint64_t thread;
    const char *name;
    size_t function;      /* the same for all calls of one name; below TRACE_MAX_SIGNATURES */
    TraceValue arguments; /* a list */
    TraceValue result;
    const TraceFrame **frames; /* the caller first; equal frames have one address */
    size_t frame_count;
    bool fake;                      /* apitrace made it up, to record something implicit */
    const struct TraceCall *during; /* the call of the same thread that it was made from, or NULL */
} TraceCall;

/* A call's values last until this returns, and its names and frames until trace_read() does. */
typedef bool TraceVisitor(const TraceCall *call, void *context, Error *error);

/* Visits each call as it ends, until a visit fails. */
bool trace_read(const Trace *trace, TraceVisitor *visit, void *context, Error *error);

/* A list's item. What is missing is a null value. */
NEVER_NULL const TraceValue *trace_item(const TraceValue *list, size_t index);
/* Both give 0 for what is no number. */
int64_t trace_integer(const TraceValue *value);
double trace_number(const TraceValue *value);
/* Empty, with a NULL pointer, for what is no string or blob. */
Bytes trace_bytes(const TraceValue *value);
/* An enum's name, or else the number. */
NEVER_NULL const char *trace_value_name(Arena *arena, const TraceValue *value);
TraceValue trace_value_copy(Arena *arena, const TraceValue *value);

#endif
