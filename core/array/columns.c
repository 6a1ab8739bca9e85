/* Columns of numbers in a text file, as programs, people and spreadsheets save them. The whole file
 * decides the separator and the decimal mark, and where it cannot, nothing is guessed. */
#include "core/array/formats.h"

#include "core/base/ascii.h"
#include "core/base/unicode.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct TextLine {
    const char *start;
    Bytes rest; /* what is not yet read, without its comment */
    unsigned number;
    const char *next;
} TextLine;

typedef struct Table {
    const char *file;
    Bytes text;
    TextLine
        header; /* the last line of words above the numbers; its number is 0 if there is none */
    TextLine first;
    char separator; /* ' ' stands for any run of blanks */
    bool decimal_comma;
    size_t rows;
    size_t columns;
    bool is_complex;
    Error *error;
} Table;

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static size_t span(Bytes text, const char *set)
{
    size_t length = 0;
    while (length < text.size && is_one_of(text.data[length], set))
        length++;
    return length;
}

static Bytes after(Bytes text, size_t count)
{
    return (Bytes){text.data + count, text.size - count};
}

static Bytes trim(Bytes text, const char *leading, const char *trailing)
{
    text = after(text, span(text, leading));
    while (text.size > 0 && is_one_of(text.data[text.size - 1], trailing))
        text.size--;
    return text;
}

/* A spreadsheet's #N/A or #DIV/0! is a bad value, and must not pass for a comment. */
static size_t comment_start(Bytes line)
{
    static const char *const errors[] = {"#N/A", "#DIV/0", "#NUM!", "#VALUE!", "#REF!", "#NAME?"};
    const size_t indent = span(line, " \t\"");
    if (line.data[indent] == '%' || string_starts_with(line.data + indent, "//"))
        return 0;
    const char *mark = memchr(line.data, '#', line.size);
    for (size_t i = 0; mark && i < COUNT_OF(errors); i++) {
        if (string_starts_with(mark, errors[i]))
            return line.size;
    }
    return mark ? (size_t)(mark - line.data) : line.size;
}

/* Moves on to the next line that holds more than separators, rules and comments. */
static bool next_line(TextLine *line)
{
    while (*line->next) {
        const Bytes whole = {line->next, strcspn(line->next, "\r\n")};
        const char *end = whole.data + whole.size;
        *line = (TextLine){whole.data,
                           {whole.data, comment_start(whole)},
                           line->number + 1,
                           end + (end[0] == '\r' && end[1] == '\n' ? 2
                                  : *end                           ? 1
                                                                   : 0)};
        line->rest = trim(line->rest, "", " \t,;\x1a");
        const bool is_rule = line->rest.size >= 3 && span(line->rest, "-=_ \t") == line->rest.size;
        if (span(line->rest, " \t,;\"") < line->rest.size && !is_rule)
            return true;
    }
    return false;
}

/* Takes the next field off the line, without its quotes. */
static bool next_field(TextLine *line, char separator, Bytes *field)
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

static bool is_number(Bytes field)
{
    Number number;
    return number_parse(field, false, &number) || number_parse(field, true, &number);
}

static bool is_missing_value(Bytes word)
{
    static const char *const marks[] = {"NA", "N/A", "null", "None"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (word.size == strlen(marks[i]) && strncasecmp(word.data, marks[i], word.size) == 0)
            return true;
    }
    return false;
}

/* True if some run of characters between separators starts with a letter and is no number. */
static bool has_word(Bytes line)
{
    static const char breaks[] = " \t,;\"'([";
    while ((line = trim(line, breaks, "")).size > 0) {
        Bytes word = {line.data, 0};
        while (word.size < line.size && !is_one_of(line.data[word.size], breaks))
            word.size++;
        const unsigned char first = (unsigned char)word.data[0];
        /* 0xa0 is the no-break space of Latin-1, which must not turn a row into a title. */
        const bool is_alphabetic = isalpha(first) || (first >= 0x80 && first != 0xa0);
        if (is_alphabetic && !is_number(word) && !is_missing_value(word))
            return true;
        line = after(line, word.size);
    }
    return false;
}

static Location place_of(const Table *table, const TextLine *line, const char *at)
{
    return (Location){table->file, line->number, (unsigned)(at - line->start) + 1};
}

/* Quotes the line, with a caret under `at`. */
static bool fail_in_line(const Table *table, const TextLine *line, const char *at, const char *what,
                         const char *advice)
{
    const Location place = place_of(table, line, at);
    error_set_at(table->error, ERROR_INPUT, place, "%s", what);
    error_quote(table->error, table->text, place);
    error_hint(table->error, "%s", advice);
    return false;
}

static bool find_first_row(Table *table)
{
    TextLine line = {.next = table->text.data};
    while (next_line(&line)) {
        table->first = line;
        if (!has_word(line.rest))
            return true;
        table->header = line;
    }
    if (table->header.number == 0)
        return fail_in(table->file, table->error, "the file holds no numbers");
    return fail_in_line(table, &table->header, table->header.start, "no line holds only numbers",
                        "remove any column of names, dates or units");
}

/* The punctuation seen in the rows, from which the separator and the decimal mark are chosen. */
typedef struct Punctuation {
    bool semicolons;
    bool blanks; /* two numbers with only blanks between them */
    bool points;
    bool bare_commas;    /* outside quotes */
    bool parting_commas; /* commas that cannot be decimal marks */
    bool inner_commas;   /* commas that can be decimal marks */
    bool sure_decimals;  /* of those, any that cannot group thousands */
    bool leading_zeros;  /* after a comma, where a whole number would have none */
} Punctuation;

/* `at` is a comma's place. It can be a decimal mark only between a whole number and digits. */
static void weigh_comma(Bytes line, size_t at, bool quoted, Punctuation *evidence)
{
    size_t start = at;
    while (start > 0 && is_digit(line.data[start - 1]))
        start--;
    const size_t digits = span(after(line, at + 1), "0123456789");
    const size_t sign = start > 0 && is_one_of(line.data[start - 1], "+-") ? start - 1 : start;
    const bool continues = (sign > 0 && is_one_of(line.data[sign - 1], ",.eE"));
    if (start == at || digits == 0 || continues) {
        evidence->parting_commas |= !quoted;
    } else {
        evidence->inner_commas = true;
        evidence->sure_decimals |= digits != 3 || at - start > 3 || line.data[start] == '0';
        evidence->leading_zeros |= digits > 1 && line.data[at + 1] == '0';
    }
    evidence->bare_commas |= !quoted;
}

static void weigh_line(Bytes line, Punctuation *evidence)
{
    bool quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        const char c = line.data[i];
        quoted ^= c == '"';
        evidence->points |= c == '.';
        evidence->semicolons |= c == ';';
        if (c == ',')
            weigh_comma(line, i, quoted, evidence);
        if ((c == ' ' || c == '\t') && i > 0 && !is_one_of(line.data[i - 1], " \t,+-")) {
            const size_t next = i + span(after(line, i), " \t");
            evidence->blanks |= next < line.size && line.data[next] != ',' &&
                                !(next + 1 < line.size && line.data[next + 1] == ' ' &&
                                  is_one_of(line.data[next], "+-"));
        }
    }
}

/* Counts a line's fields, and those of them that are numbers. */
static size_t count_fields(TextLine line, char separator, size_t *numbers)
{
    size_t count = 0;
    *numbers = 0;
    for (Bytes field; next_field(&line, separator, &field); count++)
        *numbers += is_number(field);
    return count;
}

static bool fail_ambiguous(const Table *table, const char *question, const char *advice)
{
    TextLine line = table->first;
    const char *comma = NULL;
    while (!(comma = memchr(line.rest.data, ',', line.rest.size)) && next_line(&line))
        continue;
    return fail_in_line(table, &line, comma ? comma : line.start, question, advice);
}

/* Every row is like `1,5`: two whole numbers, or one with a decimal comma. */
static bool settle_lone_commas(Table *table, const Punctuation *evidence)
{
    size_t numbers = 0;
    const bool two_titles =
        table->header.number > 0 && count_fields(table->header, ',', &numbers) == 2;
    if (two_titles)
        table->separator = ',';
    else if (evidence->sure_decimals && evidence->leading_zeros)
        table->decimal_comma = true;
    else
        return fail_ambiguous(table, "the comma may be a decimal comma, or may part two columns",
                              "write decimals with a point, or put a space after the comma");
    return true;
}

static bool choose_dialect(Table *table)
{
    Punctuation evidence = {0};
    TextLine line = table->first;
    do
        weigh_line(trim(line.rest, " \t", ""), &evidence);
    while (next_line(&line));

    const bool commas_part = evidence.bare_commas && !evidence.semicolons &&
                             (evidence.parting_commas || !evidence.blanks);
    table->separator = (char)(evidence.semicolons ? ';' : ' ');
    if (commas_part && !evidence.parting_commas && !evidence.points &&
        !memchr(table->first.rest.data, '"', table->first.rest.size))
        return settle_lone_commas(table, &evidence);
    if (commas_part)
        table->separator = ',';
    const bool commas_inside = evidence.inner_commas && !evidence.points;
    table->decimal_comma = commas_inside && (!commas_part || strchr(table->first.start, '"'));
    if (table->decimal_comma && !commas_part && !evidence.sure_decimals && !evidence.semicolons)
        return fail_ambiguous(table, "the comma may be a decimal comma, or may group thousands",
                              "write decimals with a point, and no mark between thousands");
    return true;
}

static bool parse_field(const Table *table, const TextLine *line, Bytes field, Number *number)
{
    if (number_parse(field, table->decimal_comma, number))
        return true;
    const Location place = place_of(table, line, field.data);
    const int shown = field.size < 40 ? (int)field.size : 40;
    if (field.size == 0)
        error_set_at(table->error, ERROR_INPUT, place, "a value is missing");
    else
        error_set_at(table->error, ERROR_INPUT, place, "'%.*s' is not a number", shown, field.data);
    error_quote(table->error, table->text, place);
    if (memchr(field.data, ',', field.size))
        error_hint(table->error, "use one decimal mark throughout, and none between thousands");
    if (memchr(field.data, 0xa0, field.size))
        error_hint(table->error, ENCODING_HINT);
    return false;
}

/* With no array, this checks the rows and measures the table. */
static bool read_rows(Table *table, Array *array)
{
    const size_t parts = table->is_complex ? 2 : 1;
    size_t done = 0;
    TextLine line = table->first;
    do {
        size_t count = 0;
        for (Bytes field; next_field(&line, table->separator, &field); count++, done++) {
            Number number;
            if (!parse_field(table, &line, field, &number))
                return false;
            table->is_complex |= number.is_complex;
            if (array)
                memcpy((double *)array->data + done * parts,
                       (double[]){number.real, number.imaginary}, parts * sizeof(double));
        }
        table->columns = line.number == table->first.number ? count : table->columns;
        if (count != table->columns)
            return fail_at(table->error, ERROR_INPUT, place_of(table, &line, line.start),
                           "this row has %zu values, and line %u has %zu", count,
                           table->first.number, table->columns);
    } while (next_line(&line));
    table->rows = table->columns > 0 ? done / table->columns : 0;
    return true;
}

/* Refuses a title line that is as wide as the rows and holds a number. It may be a row with a
 * typing error, which must not be dropped in silence. */
static bool check_header(const Table *table)
{
    size_t numbers = 0;
    if (table->header.number == 0 ||
        count_fields(table->header, table->separator, &numbers) != table->columns || numbers == 0)
        return true;
    return fail_in_line(table, &table->header, table->header.start,
                        "this line mixes numbers and words", "if it is a title, put # before it");
}

/* pandas and R put the row numbers first, under an empty title. */
static bool has_row_numbers(const Table *table, const Array *array)
{
    TextLine header = table->header;
    Bytes title;
    if (header.number == 0 || table->columns < 2 ||
        !next_field(&header, table->separator, &title) || title.size > 0)
        return false;
    const size_t stride = table->columns * element_info(array->type)->scalars;
    for (size_t row = 0; row < table->rows; row++) {
        if (array_get(array, row * stride) != array_get(array, 0) + (double)row)
            return false;
    }
    return array_get(array, 0) == 0 || array_get(array, 0) == 1;
}

static void drop_first_column(Array *array)
{
    const size_t size = element_info(array->type)->scalars * sizeof(double);
    const size_t kept = --array->shape.size[1] * size;
    char *data = array->data;
    for (size_t row = 0; row < array->shape.size[0]; row++)
        memmove(data + row * kept, data + row * (kept + size) + size, kept);
}

/* Returns the text with a NUL after it, and with plain spaces and minus signs. */
static Bytes plain_text(Arena *arena, Bytes contents)
{
    const Bytes text = unicode_to_utf8(arena, contents);
    char *plain = arena_copy(arena, text.data, text.size);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        const bool is_special = (unsigned char)plain[i] >= 0x80;
        const bool is_space = is_special && string_starts_with(plain + i, "\xc2\xa0");
        const bool is_minus = is_special && string_starts_with(plain + i, "\xe2\x88\x92");
        plain[size++] = (char)(is_space ? ' ' : is_minus ? '-' : plain[i]);
        i += is_space ? 1 : is_minus ? 2 : 0;
    }
    plain[size] = '\0';
    return (Bytes){plain, size};
}

static Array *parse_table(Arena *arena, Table *table)
{
    if (!find_first_row(table) || !choose_dialect(table) || !read_rows(table, NULL) ||
        !check_header(table))
        return NULL;
    Array *array =
        array_new_for(arena, table->file, table->is_complex ? ELEMENT_COMPLEX128 : ELEMENT_FLOAT64,
                      (Shape){2, {table->rows, table->columns}}, table->error);
    if (!array || !read_rows(table, array))
        return NULL;
    if (has_row_numbers(table, array))
        drop_first_column(array);
    if (array->shape.size[0] == 1 || array->shape.size[1] == 1)
        array->shape = (Shape){1, {shape_elements(array->shape)}};
    return array;
}

Array *columns_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    if (contents.size > ARRAY_MAX_TEXT_BYTES) {
        error_set_at(error, ERROR_LIMIT, (Location){.file = file},
                     "the file is past the limit of %d bytes of text\n  save it as .npy",
                     ARRAY_MAX_TEXT_BYTES);
        return NULL;
    }
    SCRATCH_ARENA(scratch);
    Table table = {.file = file, .text = plain_text(&scratch, contents), .error = error};
    const bool is_text =
        strlen(table.text.data) == table.text.size ||
        fail_in(file, error,
                "the file is not .npy, text, PNG, PPM or PGM\n  if it is text, " ENCODING_HINT);
    return is_text ? parse_table(arena, &table) : NULL;
}
