#include "migrate/emit/code.h"

#include "core/base/ascii.h"
#include "core/level/texels.h"

#include <math.h>
#include <string.h>

enum { INDENT = 4, WIDTH = 100 };

static void indent(Code *code, int depth)
{
    text_format(&code->text, "%*s", depth * INDENT, "");
}

/* Gives the length of the longest start that ends in a comma outside any string and fits. */
static size_t find_break(const char *line, size_t room)
{
    size_t best = 0;
    bool quoted = false;
    for (size_t i = 0; line[i] && (i < room || best == 0); i++) {
        if (quoted && line[i] == '\\' && line[i + 1])
            i++;
        else if (line[i] == '"')
            quoted = !quoted;
        else if (!quoted && line[i] == ',' && line[i + 1] == ' ')
            best = i + 1;
    }
    return best;
}

static void add_wrapped(Code *code, const char *line, int more_depth)
{
    size_t left = strlen(line);
    for (int depth = code->depth;; depth = more_depth) {
        const size_t room =
            depth * INDENT < WIDTH / 2 ? (size_t)(WIDTH - depth * INDENT) : WIDTH / 2;
        const size_t length = left > room ? find_break(line, room) : 0;
        indent(code, depth);
        text_append(&code->text, line, length > 0 ? length : left);
        text_add_char(&code->text, '\n');
        if (length == 0)
            return;
        line += length + 1;
        left -= length + 1;
    }
}

void code_line(Code *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *line = arena_vformat(code->text.arena, format, args);
    va_end(args);
    code->depth -= line[0] == '}';
    add_wrapped(code, line, code->depth + 1);
    code->depth += string_ends_with(line, "{");
}

void code_flowing(Code *code, const char *line)
{
    add_wrapped(code, line, code->depth);
}

void code_directive(Code *code, const char *line)
{
    text_format(&code->text, "%s\n", line);
}

void code_blank(Code *code)
{
    const Text *text = &code->text;
    if (text->size > 1 && text->data[text->size - 2] != '\n' && text->data[text->size - 2] != '{')
        text_add_char(&code->text, '\n');
}

void code_append(Code *code, const Code *more)
{
    text_append(&code->text, more->text.data, more->text.size);
}

static bool is_plain(char character)
{
    return character >= ' ' && character < 0x7f;
}

void code_comment(Code *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vformat(code->text.arena, format, args);
    va_end(args);
    indent(code, code->depth);
    text_add(&code->text, "/* ");
    size_t column = (size_t)code->depth * INDENT + 3;
    for (; *text; text++, column++) {
        if (*text == ' ' && column + strcspn(text + 1, " ") + 4 > WIDTH) {
            text_add_char(&code->text, '\n');
            indent(code, code->depth);
            text_add(&code->text, " *");
            column = (size_t)code->depth * INDENT + 2;
        }
        text_add_char(&code->text, is_plain(*text) ? *text : ' ');
        /* Keeps comment marks and trigraphs apart. */
        if (strchr("*/?", *text) && text[1] && strchr("*/?", text[1]))
            text_add_char(&code->text, ' ');
    }
    text_add(&code->text, " */\n");
}

static void add_real(Text *text, double value, bool single)
{
    if (!isfinite(value)) {
        text_add(text, isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
        return;
    }
    const size_t start = text->size;
    if (single)
        text_add_float(text, (float)value);
    else
        text_add_double(text, value);
    if (!strpbrk(text->data + start, ".e"))
        text_add(text, ".0");
    if (single)
        text_add_char(text, 'f');
}

void code_numbers(Code *code, const Array *array)
{
    const ElementInfo *info = element_info(array->type);
    const size_t count = array_scalars(array);
    SCRATCH_ARENA(scratch);
    Text row = {.arena = &scratch};
    for (size_t i = 0; i < count; i++) {
        if (info->is_integer)
            text_format(&row, "%lld", (long long)array_get(array, i));
        else
            add_real(&row, array_get(array, i), info->scalar_size == sizeof(float));
        text_add(&row, i + 1 < count ? ", " : ",");
    }
    add_wrapped(code, count > 0 ? text_string(&row) : "0", code->depth);
}

static void add_quoted(Text *out, const char *text, size_t size)
{
    text_add_char(out, '"');
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"' || text[i] == '\\' || (text[i] == '?' && i > 0 && text[i - 1] == '?'))
            text_format(out, "\\%c", text[i]);
        else if (text[i] == '\n' || text[i] == '\t' || text[i] == '\r')
            text_add(out, text[i] == '\n' ? "\\n" : text[i] == '\t' ? "\\t" : "\\r");
        else if (is_plain(text[i]))
            text_add_char(out, text[i]);
        else
            text_format(out, "\\%03o", (unsigned char)text[i]);
    }
    text_add_char(out, '"');
}

void code_long_string(Code *code, const char *text)
{
    do {
        size_t size = strcspn(text, "\n");
        size += text[size] == '\n';
        indent(code, code->depth + 1);
        add_quoted(&code->text, text, size);
        text += size;
        text_add(&code->text, *text ? "\n" : ";\n");
    } while (*text);
}

const char *c_string(Arena *arena, const char *text)
{
    Text out = {.arena = arena};
    add_quoted(&out, text, strlen(text));
    return text_string(&out);
}

const char *c_double(Arena *arena, double value)
{
    Text out = {.arena = arena};
    add_real(&out, value, false);
    return text_string(&out);
}

const char *c_floats(Arena *arena, const float *values, size_t count)
{
    Text out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        text_add(&out, i > 0 ? ", " : "");
        add_real(&out, values[i], true);
    }
    return text_string(&out);
}

static const char *const scalars[][2] = {
    [GLRT_FLOAT32] = {"float", "GLRT_FLOAT32"},  [GLRT_FLOAT64] = {"double", "GLRT_FLOAT64"},
    [GLRT_UINT8] = {"uint8_t", "GLRT_UINT8"},    [GLRT_INT8] = {"int8_t", "GLRT_INT8"},
    [GLRT_UINT16] = {"uint16_t", "GLRT_UINT16"}, [GLRT_INT16] = {"int16_t", "GLRT_INT16"},
    [GLRT_UINT32] = {"uint32_t", "GLRT_UINT32"}, [GLRT_INT32] = {"int32_t", "GLRT_INT32"},
};

const char *c_scalar_type(ElementType type)
{
    return scalars[element_scalar(type)][0];
}

const char *c_scalar_tag(GlrtScalar type)
{
    return scalars[type][1];
}

const char *string_in_case(Arena *arena, const char *text, bool is_upper)
{
    char *copy = arena_string(arena, text);
    for (char *c = copy; *c; c++) {
        if (*c >= (is_upper ? 'a' : 'A') && *c <= (is_upper ? 'z' : 'Z'))
            *c = (char)(*c + (is_upper ? 'A' - 'a' : 'a' - 'A'));
    }
    return copy;
}

static bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c);
}

const char *c_identifier(Arena *arena, Map *taken, const char *prefix, const char *name)
{
    Text text = {.arena = arena};
    text_add(&text, prefix);
    for (bool apart = true; *name; name++) {
        if (is_word_character(*name) && apart && text.size > 0)
            text_add_char(&text, '_');
        apart = !is_word_character(*name);
        if (!apart)
            text_add_char(&text, *name);
    }
    const char *stem = text_string(&text);
    const char *identifier = stem;
    /* An entry holds the last number that was tried with it. */
    size_t *number = map_get(taken, stem);
    while (number && map_get(taken, identifier))
        identifier = arena_format(arena, "%s_%zu", stem, ++*number + 1);
    map_put(arena, taken, identifier, arena_new(arena, size_t));
    return identifier;
}
