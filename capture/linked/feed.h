/* What the entry points of a linked program share: the way to the machine. */
#ifndef GLSTEP_CAPTURE_LINKED_FEED_H
#define GLSTEP_CAPTURE_LINKED_FEED_H

#include "capture/linked/gl.h"

#include "capture/machine/calls.h"

typedef struct MachineFeed {
    Arena *arena;
    Arena call_arena; /* holds the calls' lists and blobs, until the next linked_flush() */
    Machine *machine;
    RunFacts facts;
    Map functions; /* the first call of each name */
    size_t calls;
    GLuint last_names[OBJECT_LABEL]; /* by ObjectKind */
    GLint next_uniform;
} MachineFeed;

/* GL's calls have no argument for their context, so each thread has a current one. */
NEVER_NULL MachineFeed *feed_current(void);

/* NOTHING alone stands for no arguments. */
void feed_call(const char *function, TraceValue result, TraceValue *arguments, size_t count);
#define FEED(function, result, ...)                                                                \
    feed_call((function), (result), (TraceValue[]){__VA_ARGS__},                                   \
              sizeof((TraceValue[]){__VA_ARGS__}) / sizeof(TraceValue))

/* Arguments and results, as a trace has them. */
#define NOTHING ((TraceValue){.kind = TRACE_NULL})
#define INT(value) ((TraceValue){.kind = TRACE_INTEGER, .integer = (value)})
#define REAL(value) ((TraceValue){.kind = TRACE_REAL, .real = (value)})
#define ADDRESS(pointer) feed_address(pointer)
#define BLOB(data, size) feed_blob((data), (size_t)(size))
#define STRING(text) feed_blob((text), strlen(text))
#define FLOATS(values, count) feed_floats((values), (count))
#define NAMES(values, count) feed_names((values), (count))

TraceValue feed_address(const void *pointer);
TraceValue feed_blob(const void *data, size_t size);
TraceValue feed_list(GLsizei count);
TraceValue feed_floats(const GLfloat *values, GLsizei count);
TraceValue feed_names(const GLuint *values, GLsizei count);

#endif
