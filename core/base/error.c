#include "core/base/error.h"

#include <stdio.h>
#include <string.h>

enum { QUOTE_WIDTH = 120 };

PRINTF_LIKE(2, 0) static void vappend(Error *error, const char *format, va_list args)
{
    const size_t used = strlen(error->message);
    vsnprintf(error->message + used, sizeof error->message - used, format, args);
}

PRINTF_LIKE(2, 3) static void append(Error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vappend(error, format, args);
    va_end(args);
}

/* The message is built in a copy, since an argument may be the error's own message. */
void error_vset_at(Error *error, ErrorKind kind, Location location, const char *format,
                   va_list args)
{
    Error fresh = {.kind = kind, .line = location.line, .column = location.column};
    if (location.file) {
        append(&fresh, "%s:", location.file);
        if (location.line > 0)
            append(&fresh, "%u:", location.line);
        if (location.line > 0 && location.column > 0)
            append(&fresh, "%u:", location.column);
        append(&fresh, " ");
    }
    fresh.what = strlen(fresh.message);
    vappend(&fresh, format, args);
    *error = fresh;
}

void error_set_at(Error *error, ErrorKind kind, Location location, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    error_vset_at(error, kind, location, format, args);
    va_end(args);
}

void error_hint(Error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    append(error, "\n  ");
    vappend(error, format, args);
    va_end(args);
}

void error_add_log(Error *error, const char *log)
{
    while (*log) {
        const size_t length = strcspn(log, "\n");
        if (length > 0)
            error_hint(error, "| %.*s", (int)length, log);
        log += length + (log[length] == '\n');
    }
}

void error_prefix(Error *error, const char *format, ...)
{
    Error fresh = {.kind = error->kind};
    va_list args;
    va_start(args, format);
    vappend(&fresh, format, args);
    va_end(args);
    append(&fresh, ": %s", error->message);
    *error = fresh;
}

/* Lines end in LF, CR LF or CR. */
static Bytes find_line(Bytes source, unsigned number)
{
    size_t start = 0;
    for (size_t i = 0; i < source.size && number > 1; i++) {
        const bool before_lf = i + 1 < source.size && source.data[i + 1] == '\n';
        if (source.data[i] == '\n' || (source.data[i] == '\r' && !before_lf)) {
            number--;
            start = i + 1;
        }
    }
    size_t end = start;
    while (number == 1 && end < source.size && source.data[end] != '\n' && source.data[end] != '\r')
        end++;
    return (Bytes){source.data + start, end - start};
}

void error_quote(Error *error, Bytes source, Location location)
{
    const Bytes line = source.data ? find_line(source, location.line) : source;
    if (line.size == 0 || location.column == 0)
        return;
    const size_t caret = location.column <= line.size ? location.column - 1 : line.size;
    const size_t first = caret >= QUOTE_WIDTH ? caret - QUOTE_WIDTH / 2 : 0;
    append(error, "\n    ");
    for (size_t i = first; i < line.size && i < first + QUOTE_WIDTH; i++) {
        const unsigned char c = (unsigned char)line.data[i];
        append(error, "%c", c == '\t' || (c >= ' ' && c < 0x7f) ? c : '?');
    }
    append(error, "\n    ");
    for (size_t i = first; i < caret; i++)
        append(error, "%c", line.data[i] == '\t' ? '\t' : ' ');
    append(error, "^");
}
