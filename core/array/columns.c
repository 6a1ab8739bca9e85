/* Columns of numbers in a text file, as programs, people and spreadsheets save them. The whole file
 * decides the separator and the decimal mark, and where it cannot, nothing is guessed. */
#include "core/array/formats.h"

#include "core/array/text_line.h"
#include "core/base/ascii.h"
#include "core/base/unicode.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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

static bool is_number(Bytes field)
{
    Number number;
    return number_parse(field, false, &number) || number_parse(field, true, &number);
}

static bool is_among(Bytes word, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (word.size == strlen(list[i]) && strncasecmp(word.data, list[i], word.size) == 0)
            return true;
    }
    return false;
}

static bool is_missing_value(Bytes word)
{
    static const char *const marks[] = {"NA",   "N/A",     "n.a.",     "null",
                                        "None", "missing", "undefined"};
    return is_among(word, marks, COUNT_OF(marks));
}

/* True if some word starts with a letter and is no number. */
static bool has_word(Bytes line)
{
    for (Bytes word; line_take_word(&line, &word);) {
        const unsigned char first = (unsigned char)word.data[0];
        /* 0xa0 is the no-break space of Latin-1, which must not turn a row into a title. */
        const bool is_alphabetic = isalpha(first) || (first >= 0x80 && first != 0xa0);
        if (is_alphabetic && !is_number(word) && !is_missing_value(word))
            return true;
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
    while (line_find_filled(&line)) {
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
    for (Bytes field; line_take_field(&line, separator, &field); count++)
        *numbers += is_number(field);
    return count;
}

static bool fail_ambiguous(const Table *table, const char *question, const char *advice)
{
    TextLine line = table->first;
    const char *comma = NULL;
    while (!(comma = memchr(line.rest.data, ',', line.rest.size)) && line_find_filled(&line))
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
    while (line_find_filled(&line));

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
        for (Bytes field; line_take_field(&line, table->separator, &field); count++, done++) {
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
    } while (line_find_filled(&line));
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

/* Whether a field starts like a number, or a word in it has a fraction: `1.5 V`, `about 1.5`. */
static bool looks_measured(TextLine line, char separator)
{
    for (Bytes field; line_take_field(&line, separator, &field);) {
        if (field.size > 0 && is_digit(field.data[span(field, "+-.<>~") % field.size]))
            return true;
        for (Bytes word; line_take_word(&field, &word);) {
            if (is_missing_value(word) || (is_number(word) && memchr(word.data, '.', word.size)))
                return true;
        }
    }
    return false;
}

/* Instruments put a line of units under the names. */
static bool holds_units(TextLine line, char separator)
{
    static const char *const units[] = {"s", "ms", "us", "ns",  "sec", "second", "V", "mV", "volt",
                                        "A", "mA", "Hz", "kHz", "MHz", "dB",     "m", "mm"};
    for (Bytes field; line_take_field(&line, separator, &field);) {
        if (field.size > 0 && !is_one_of(field.data[0], "([") &&
            !is_among(field, units, COUNT_OF(units)))
            return false;
    }
    return true;
}

/* Whether a line of words could name the columns. Words between blanks may as well be a title. */
static bool is_like_header(const Table *table, TextLine line)
{
    size_t numbers = 0;
    return count_fields(line, table->separator, &numbers) == table->columns && numbers == 0 &&
           (table->columns == 1 || table->separator != ' ');
}

/* The last line of words was taken for the header. It may be a row of bad values under one. */
static bool check_titles(const Table *table)
{
    bool has_title = false, has_header = false;
    TextLine line = {.next = table->text.data};
    for (LineKind kind; (kind = line_advance(&line)) && line.number < table->header.number;) {
        has_title |= kind == LINE_FILLED;
        has_header = kind == LINE_FILLED
                         ? is_like_header(table, line) || (has_header && table->columns == 1)
                         : has_header && kind == LINE_RULE;
    }
    const TextLine *last = &table->header;
    if (!(has_title && looks_measured(*last, table->separator)) &&
        !(has_header && !holds_units(*last, table->separator)))
        return true;
    return fail_in_line(table, last, last->start,
                        "this line may be the header, or a row whose values are no numbers",
                        "correct the values, or put # before each title above the header");
}

/* Empty cells or `---` stand for missing values, unless no row follows them. */
static bool check_gaps(const Table *table)
{
    TextLine line = table->header.number > 0 ? table->header : (TextLine){.next = table->text.data};
    for (LineKind kind; (kind = line_advance(&line));) {
        const bool is_dash = kind == LINE_RULE && line.number > table->first.number &&
                             trim(line.rest, " \t", "").size == strlen("---");
        /* Above the first row, a spreadsheet's empty line is a margin if no header precedes it. */
        const bool is_margin =
            table->header.number == 0 && line.number < table->first.number && table->columns > 1;
        if ((kind != LINE_EMPTY_CELLS && !is_dash) || is_margin)
            continue;
        TextLine later = line;
        return !line_find_filled(&later) ||
               fail_in_line(table, &line, line.start, "this row's values are missing",
                            "fill them in, write nan, or remove the row");
    }
    return true;
}

/* pandas and R put the row numbers first, under an empty title. */
static bool has_row_numbers(const Table *table, const Array *array)
{
    TextLine header = table->header;
    Bytes title;
    if (header.number == 0 || table->columns < 2 ||
        !line_take_field(&header, table->separator, &title) || title.size > 0)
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
        !check_header(table) || !check_titles(table) || !check_gaps(table))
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
