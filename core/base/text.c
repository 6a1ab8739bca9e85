#include "core/base/text.h"

#include <float.h>
#include <langinfo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the end of the text, with room there for `extra` bytes and a NUL. */
static char *reserve(Text *text, size_t extra)
{
    if (!text->data || text->capacity - text->size <= extra) {
        const size_t needed = text->size + extra + 64;
        text->capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
        char *grown = arena_alloc(text->arena, text->capacity, 1);
        if (text->data)
            memcpy(grown, text->data, text->size);
        text->data = grown;
    }
    return text->data + text->size;
}

void text_append(Text *text, const void *data, size_t size)
{
    char *end = reserve(text, size);
    if (size > 0)
        memcpy(end, data, size);
    end[size] = '\0';
    text->size += size;
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_add_char(Text *text, char character)
{
    text_append(text, &character, 1);
}

void text_format(Text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (length <= 0)
        return;
    va_start(args, format);
    vsnprintf(reserve(text, (size_t)length), (size_t)length + 1, format, args);
    va_end(args);
    text->size += (size_t)length;
}

/* The libraries run in their caller's locale, whose decimal point may be a comma, or several bytes.
 */
static void add_with_point(Text *text, const char *digits)
{
    const char *point = nl_langinfo(RADIXCHAR);
    const char *found = strstr(digits, point);
    if (found)
        text_format(text, "%.*s.%s", (int)(found - digits), digits, found + strlen(point));
    else
        text_add(text, digits);
}

void text_add_float(Text *text, float value)
{
    if (fabsf(value) < 1e9F && value == truncf(value)) {
        text_format(text, "%.0f", (double)value);
        return;
    }
    /* %g drops trailing zeros, so FLT_DIG digits also cover every shorter form. */
    char digits[32];
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)value);
        if (strtof(digits, NULL) == value && (float)strtod(digits, NULL) == value)
            break;
    }
    add_with_point(text, digits);
}

void text_add_double(Text *text, double value)
{
    char digits[32];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    add_with_point(text, digits);
}

void text_add_shell_word(Text *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=./:,@%";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        text_add(text, word);
        return;
    }
    text_add_char(text, '\'');
    for (const char *c = word; *c; c++) {
        if (*c == '\'')
            text_add(text, "'\\''");
        else
            text_add_char(text, *c);
    }
    text_add_char(text, '\'');
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

Bytes text_bytes(const Text *text)
{
    return (Bytes){text_string(text), text->size};
}

Bytes bytes_of_string(const char *string)
{
    return (Bytes){string, strlen(string)};
}

bool bytes_start_with(Bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

bool string_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool list_has_word(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list; at && length > 0 && (at = strstr(at, word)); at += length) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
