#include "core/array/text_line.h"

/* A spreadsheet's #N/A, #DIV/0! or #NAME? is a bad value, and must not pass for a comment. */
static bool is_cell_error(const char *mark)
{
    const size_t length = strspn(mark + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char *end = mark + 1 + length;
    if (length > 0 && is_one_of(*end, "!?"))
        return strchr(",;\t\"\r\n", end[1 + strspn(end + 1, " ")]) != NULL;
    return string_starts_with(mark, "#N/A") || (length == 2 && string_starts_with(mark, "#NV"));
}

/* Excel's `sep=;` counts as a comment, since the rows show their separator. */
static size_t comment_start(Bytes line)
{
    const size_t indent = span(line, " \t\"");
    if (line.data[indent] == '%' || string_starts_with(line.data + indent, "//") ||
        string_starts_with(line.data + indent, "sep="))
        return 0;
    const char *mark = memchr(line.data, '#', line.size);
    return mark && !is_cell_error(mark) ? (size_t)(mark - line.data) : line.size;
}

LineKind line_advance(TextLine *line)
{
    if (!*line->next)
        return LINE_END_OF_FILE;
    const Bytes whole = {line->next, strcspn(line->next, "\r\n")};
    const Bytes bare = {whole.data, comment_start(whole)};
    const char *end = whole.data + whole.size;
    const size_t ending = end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0';
    *line = (TextLine){whole.data, trim(bare, "", " \t,;\x1a"), line->number + 1, end + ending};
    if (line->rest.size >= 3 && span(line->rest, "-=_ \t") == line->rest.size)
        return LINE_RULE;
    if (span(line->rest, " \t,;\"") < line->rest.size)
        return LINE_FILLED;
    return bare.size == whole.size && span(bare, " \t\x1a") < bare.size ? LINE_EMPTY_CELLS
                                                                        : LINE_BLANK;
}

bool line_find_filled(TextLine *line)
{
    LineKind kind = line_advance(line);
    while (kind != LINE_END_OF_FILE && kind != LINE_FILLED)
        kind = line_advance(line);
    return kind == LINE_FILLED;
}

bool line_take_field(TextLine *line, char separator, Bytes *field)
{
    const Bytes rest = trim(line->rest, " \t", "");
    size_t end = 0;
    for (bool quoted = false; end < rest.size; end++) {
        const char c = rest.data[end];
        quoted ^= c == '"';
        if (!quoted && (c == separator || (separator == ' ' && c == '\t')))
            break;
    }
    *field = trim((Bytes){rest.data, end}, " \t\"'", " \t\"'");
    line->rest = after(rest, end < rest.size ? end + 1 : end);
    return rest.size > 0;
}

bool line_take_word(Bytes *line, Bytes *word)
{
    static const char breaks[] = " \t,;\"'([";
    *line = trim(*line, breaks, "");
    *word = (Bytes){line->data, 0};
    while (word->size < line->size && !is_one_of(line->data[word->size], breaks))
        word->size++;
    *line = after(*line, word->size);
    return word->size > 0;
}
