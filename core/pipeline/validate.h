/* What the two halves of pipeline_validate() share. */
#ifndef GLSTEP_CORE_PIPELINE_VALIDATE_H
#define GLSTEP_CORE_PIPELINE_VALIDATE_H

#include "core/pipeline/pipeline.h"

/* Says whose fault a message reports: `file:line:column: texture 'x': ...`. */
typedef struct Culprit {
    const char *kind;
    const char *name; /* may be NULL */
    Location location;
    Error *error;
} Culprit;

void subject_report(const Culprit *subject, ErrorKind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define invalid(subject, ...) (subject_report((subject), ERROR_INPUT, __VA_ARGS__), false)
#define past_limit(subject, ...) (subject_report((subject), ERROR_LIMIT, __VA_ARGS__), false)

bool validate_attribute(const Culprit *subject, Attribute attribute, unsigned size);
/* The parts must be valid already. */
bool validate_commands(const Pipeline *pipeline, Error *error);

#endif
