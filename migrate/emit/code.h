/* Writes C source: lines, literals and identifiers. Users' text stays text in all of them. */
#ifndef GLSTEP_MIGRATE_EMIT_CODE_H
#define GLSTEP_MIGRATE_EMIT_CODE_H

#include "core/array/array.h"
#include "core/base/map.h"
#include "runtime/texels.h"

typedef struct Code {
    Text text;
    int depth;
} Code;

static inline Code code_new(Arena *arena, int depth)
{
    return (Code){{.arena = arena}, depth};
}

/* Adds an indented line, broken after commas where it is too long. One that ends in `{` indents
 * what follows, until one that starts with `}`. */
void code_line(Code *code, const char *format, ...) PRINTF_LIKE(2, 3);
/* Likewise, but what is broken off stays at the same depth. */
void code_flowing(Code *code, const char *line);
/* A line for the preprocessor, which is never indented. */
void code_directive(Code *code, const char *line);
void code_blank(Code *code);
void code_append(Code *code, const Code *more);
void code_comment(Code *code, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the rows of an initialiser. */
void code_numbers(Code *code, const Array *array);
/* Adds a string literal with one row for each line of the text, and a semicolon. */
void code_long_string(Code *code, const char *text);

NEVER_NULL const char *c_string(Arena *arena, const char *text);
static inline const char *c_bool(bool value)
{
    return value ? "true" : "false";
}
NEVER_NULL const char *c_double(Arena *arena, double value);
/* "1.0f, 0.5f" */
NEVER_NULL const char *c_floats(Arena *arena, const float *values, size_t count);
/* "float", "uint8_t"; a complex number is two of them. */
NEVER_NULL const char *c_scalar_type(ElementType type);
/* "GLRT_FLOAT32" */
NEVER_NULL const char *c_scalar_tag(GlrtScalar type);

/* With all its ASCII letters in upper case, or else in lower case. */
NEVER_NULL const char *string_in_case(Arena *arena, const char *text, bool is_upper);

/* Returns the prefix and the name as an identifier that is not in `taken`, and enters it there. */
NEVER_NULL const char *c_identifier(Arena *arena, Map *taken, const char *prefix, const char *name);

#endif
