/* The lines, fields and words of a text file of numbers. Only columns.c uses them. */
#ifndef GLSTEP_CORE_ARRAY_TEXT_LINE_H
#define GLSTEP_CORE_ARRAY_TEXT_LINE_H

#include "core/base/text.h"

#include <string.h>

static inline bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static inline size_t span(Bytes text, const char *set)
{
    size_t length = 0;
    while (length < text.size && is_one_of(text.data[length], set))
        length++;
    return length;
}

static inline Bytes after(Bytes text, size_t count)
{
    return (Bytes){text.data + count, text.size - count};
}

static inline Bytes trim(Bytes text, const char *leading, const char *trailing)
{
    text = after(text, span(text, leading));
    while (text.size > 0 && is_one_of(text.data[text.size - 1], trailing))
        text.size--;
    return text;
}

/* Start one as `TextLine line = {.next = text};`, with a NUL after the text. */
typedef struct TextLine {
    const char *start;
    Bytes rest; /* what is not yet read, without its comment */
    unsigned number;
    const char *next;
} TextLine;

typedef enum LineKind {
    LINE_END_OF_FILE,
    LINE_BLANK,       /* or a comment */
    LINE_RULE,        /* of dashes or their like */
    LINE_EMPTY_CELLS, /* only separators and quotes */
    LINE_FILLED,
} LineKind;

/* Moves on to the next line. */
LineKind line_advance(TextLine *line);
/* Moves on to the next line that holds more than separators, rules and comments. */
bool line_find_filled(TextLine *line);
/* Takes the next field off the line, without its quotes. */
bool line_take_field(TextLine *line, char separator, Bytes *field);
/* Takes the next run of characters between separators of any kind off the line. */
bool line_take_word(Bytes *line, Bytes *word);

#endif
