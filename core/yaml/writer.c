#include "core/yaml/writer.h"

#include "core/base/unicode.h"

#include <math.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static bool is_plain(const char *string)
{
    const size_t length = strlen(string);
    return strspn(string, LETTERS) > 0 && strspn(string, LETTERS "./-+ ()") == length &&
           string[length - 1] != ' ';
}

/* YAML takes these for line breaks or bars them, so they are written as escapes. */
static const char *special_escape(const char *character)
{
    static const char *const table[][2] = {
        {"\n", "\\n"},
        {"\"", "\\\""},
        {"\\", "\\\\"},
        {"\xe2\x80\xa8", "\\L"},
        {"\xe2\x80\xa9", "\\P"},
        {"\xef\xbb\xbf", "\\uFEFF"},
        {"\xef\xbf\xbe", "\\uFFFE"},
        {"\xef\xbf\xbf", "\\uFFFF"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (string_starts_with(character, table[i][0]))
            return table[i][1];
    }
    return NULL;
}

static void add_string(Text *text, const char *string)
{
    if (is_plain(string)) {
        text_add(text, string);
        return;
    }
    text_add_char(text, '"');
    for (const char *c = string, *end = c + strlen(c); c < end;) {
        const size_t length = utf8_length((Bytes){c, (size_t)(end - c)});
        const unsigned char byte = (unsigned char)*c;
        const char *escape = special_escape(c);
        if (escape)
            text_add(text, escape);
        else if (length == 0 || byte < ' ' || byte == 0x7f)
            text_format(text, "\\x%02X", byte);
        else if (byte == 0xc2 && (unsigned char)c[1] < 0xa0)
            text_format(text, "\\x%02X", (unsigned char)c[1]);
        else
            text_append(text, c, length);
        c += length > 0 ? length : 1;
    }
    text_add_char(text, '"');
}

static void start_line(YamlWriter *writer)
{
    if (writer->text.size > 0)
        text_add_char(&writer->text, '\n');
    for (size_t i = 0; i < writer->depth; i++)
        text_append(&writer->text, "  ", 2);
}

/* Writes what leads up to a value: a comma or a new line, then its key or dash. The space after
 * those is left to the caller, since a nested block needs none. */
static void start_item(YamlWriter *writer, const char *key)
{
    YamlFrame *frame = &writer->frames[writer->depth];
    if (frame->is_inline)
        text_add(&writer->text, frame->count > 0 ? ", " : "");
    else if (frame->follows_dash && frame->count == 0)
        text_add_char(&writer->text, ' ');
    else
        start_line(writer);
    frame->count++;
    if (key) {
        add_string(&writer->text, key);
        text_add_char(&writer->text, ':');
    } else if (!frame->is_inline) {
        text_add_char(&writer->text, '-');
    }
}

static Text *start_value(YamlWriter *writer, const char *key)
{
    const YamlFrame *frame = &writer->frames[writer->depth];
    start_item(writer, key);
    if (!frame->is_list || !frame->is_inline)
        text_add_char(&writer->text, ' ');
    return &writer->text;
}

static void open_frame(YamlWriter *writer, const char *key, bool is_list, YamlStyle style)
{
    const YamlFrame *parent = &writer->frames[writer->depth];
    const bool is_inline = style == YAML_INLINE || parent->is_inline;
    if (is_inline)
        text_add_char(start_value(writer, key), is_list ? '[' : '{');
    else
        start_item(writer, key);
    writer->frames[++writer->depth] = (YamlFrame){is_list, is_inline, parent->is_list, 0};
}

void yaml_open_map(YamlWriter *writer, const char *key, YamlStyle style)
{
    open_frame(writer, key, false, style);
}

void yaml_open_list(YamlWriter *writer, const char *key, YamlStyle style)
{
    open_frame(writer, key, true, style);
}

void yaml_close(YamlWriter *writer)
{
    const YamlFrame *frame = &writer->frames[writer->depth--];
    if (frame->is_inline)
        text_add_char(&writer->text, frame->is_list ? ']' : '}');
    else if (frame->count == 0)
        text_add(&writer->text, frame->is_list ? " []" : " {}");
}

void yaml_put_string(YamlWriter *writer, const char *key, const char *value)
{
    add_string(start_value(writer, key), value);
}

void yaml_put_bool(YamlWriter *writer, const char *key, bool value)
{
    text_add(start_value(writer, key), value ? "true" : "false");
}

void yaml_put_integer(YamlWriter *writer, const char *key, long long value)
{
    /* By hand, since most of a long pipeline is small whole numbers and printf is slow. */
    char digits[24];
    char *first = digits + sizeof digits;
    unsigned long long rest = value < 0 ? -(unsigned long long)value : (unsigned long long)value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *--first = '-';
    text_append(start_value(writer, key), first, (size_t)(digits + sizeof digits - first));
}

/* Writes the numbers that floats and doubles spell alike, and says whether this was one. */
static bool put_simple_number(YamlWriter *writer, const char *key, double value)
{
    if (!isfinite(value) || (value == 0 && signbit(value))) {
        Text *text = start_value(writer, key);
        text_add(text, signbit(value) ? "-" : "");
        text_add(text, isnan(value) ? ".nan" : isinf(value) ? ".inf" : "0.0");
        return true;
    }
    if (fabs(value) >= 1e9 || value != trunc(value))
        return false;
    yaml_put_integer(writer, key, (long long)value);
    return true;
}

void yaml_put_float(YamlWriter *writer, const char *key, float value)
{
    if (!put_simple_number(writer, key, value))
        text_add_float(start_value(writer, key), value);
}

void yaml_put_double(YamlWriter *writer, const char *key, double value)
{
    if (!put_simple_number(writer, key, value))
        text_add_double(start_value(writer, key), value);
}

void yaml_put_floats(YamlWriter *writer, const char *key, const float *values, size_t count)
{
    yaml_open_list(writer, key, YAML_INLINE);
    for (size_t i = 0; i < count; i++)
        yaml_put_float(writer, NULL, values[i]);
    yaml_close(writer);
}

void yaml_put_comment(YamlWriter *writer, const char *comment)
{
    if (!comment) {
        text_add_char(&writer->text, '\n');
        return;
    }
    start_line(writer);
    text_add(&writer->text, "# ");
    for (const char *c = comment; *c; c++)
        text_append(&writer->text, *c >= ' ' && *c < 0x7f ? c : "?", 1);
}

Bytes yaml_finish(YamlWriter *writer)
{
    text_add_char(&writer->text, '\n');
    return text_bytes(&writer->text);
}
