/* Splits C or C++ into names, strings and marks. It passes over comments, `#if 0` blocks, and
 * the directives that only test or include; it expands no macro. */
#ifndef GLSTEP_SHADER_SOURCE_SCANNER_H
#define GLSTEP_SHADER_SOURCE_SCANNER_H

#include "shader/source/text.h"

typedef enum CTokenKind { C_END, C_NAME, C_STRING, C_OTHER } CTokenKind;

typedef struct LineColumn {
    unsigned line;
    unsigned column;
} LineColumn;

/* Its text and places last until the next token is read. */
typedef struct CToken {
    CTokenKind kind;
    LineColumn place;
    Bytes text;               /* a string's has its escapes undone, and its neighbours joined on */
    const LineColumn *places; /* of each byte of a string */
} CToken;

typedef struct ScanCursor {
    const char *at;
    LineColumn place;
} ScanCursor;

typedef struct Scanner {
    Arena *arena;
    ScanCursor cursor;
    const char *end;
    bool line_is_fresh; /* no token stands before the cursor on its line */
    unsigned skipped;   /* how many conditionals are open, from an `#if 0` inwards */
    Text text;
    VEC(LineColumn) places;
} Scanner;

/* `source` is UTF-8. */
Scanner scanner_start(Arena *arena, Bytes source);
CToken scanner_next(Scanner *scanner);

/* Reads the one string or character literal that `source` starts with, at `place`, and adds its
 * value to `value`. Returns its length, or 0 if none starts there. */
size_t scanner_literal(Bytes source, Location place, Excerpt *value);

#endif
