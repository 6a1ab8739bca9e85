/* The one string builder. It holds any bytes, and keeps a NUL after them. */
#ifndef GLSTEP_CORE_BASE_TEXT_H
#define GLSTEP_CORE_BASE_TEXT_H

#include "core/base/arena.h"

#include <stdbool.h>

/* Bytes that someone else owns. */
typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

/* Start one as `Text text = {.arena = arena};`. */
typedef struct Text {
    Arena *arena;
    char *data;
    size_t size;
    size_t capacity;
} Text;

void text_append(Text *text, const void *data, size_t size);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the shortest decimal that reads back as the same float: "0.1", "3", "1e-09". */
void text_add_float(Text *text, float value);
void text_add_double(Text *text, double value);
/* Adds a word that a POSIX shell reads back unchanged, quoted only where it must be. */
void text_add_shell_word(Text *text, const char *word);
NEVER_NULL const char *text_string(const Text *text);
Bytes text_bytes(const Text *text);

Bytes bytes_of_string(const char *string);
bool bytes_start_with(Bytes bytes, const char *prefix);
/* Two NULLs are equal too. */
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
/* For a list with spaces between its words, as of GL extensions. A NULL list is empty. */
bool list_has_word(const char *list, const char *word);

/* The ending of an English noun after a count: "s" or "". */
NEVER_NULL const char *plural(size_t count);

#endif
