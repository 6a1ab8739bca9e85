#include "shader/source/scanner.h"

#include <ctype.h>
#include <string.h>

enum { END = -1, LONGEST_DELIMITER = 16, LONGEST_PREFIX = 3 };

static const char raw_prefixes[] = "R u8R LR uR UR";

/* Any line end reads as one newline. */
static int peek_raw(const Scanner *scanner)
{
    if (scanner->cursor.at == scanner->end)
        return END;
    return *scanner->cursor.at == '\r' ? '\n' : (unsigned char)*scanner->cursor.at;
}

static void advance_raw(Scanner *scanner)
{
    ScanCursor *cursor = &scanner->cursor;
    const int c = peek_raw(scanner);
    if (c == END)
        return;
    const bool is_crlf =
        cursor->at[0] == '\r' && cursor->at + 1 < scanner->end && cursor->at[1] == '\n';
    cursor->at += is_crlf ? 2 : 1;
    if (c == '\n')
        cursor->place = (LineColumn){cursor->place.line + 1, 1};
    else if (c < 0x80 || c >= 0xc0)
        cursor->place.column++;
}

/* Moves over any backslash that ends its line, as translation phase 2 does. */
static int peek(Scanner *scanner)
{
    while (peek_raw(scanner) == '\\') {
        const ScanCursor before = scanner->cursor;
        advance_raw(scanner);
        if (peek_raw(scanner) != '\n') {
            scanner->cursor = before;
            break;
        }
        advance_raw(scanner);
    }
    return peek_raw(scanner);
}

static int take(Scanner *scanner)
{
    const int c = peek(scanner);
    advance_raw(scanner);
    return c;
}

static bool accept(Scanner *scanner, int c)
{
    return peek(scanner) == c && take(scanner) != END;
}

static bool skip_comment(Scanner *scanner)
{
    const ScanCursor before = scanner->cursor;
    if (!accept(scanner, '/'))
        return false;
    if (accept(scanner, '/')) {
        while (peek(scanner) != '\n' && peek(scanner) != END)
            take(scanner);
        return true;
    }
    if (accept(scanner, '*')) {
        for (int c = take(scanner); c != END && !(c == '*' && accept(scanner, '/'));)
            c = take(scanner);
        return true;
    }
    scanner->cursor = before;
    return false;
}

static void skip_blanks(Scanner *scanner, bool and_lines)
{
    for (int c = peek(scanner); c != END && (and_lines || c != '\n'); c = peek(scanner)) {
        scanner->line_is_fresh |= c == '\n';
        if (isspace(c))
            take(scanner);
        else if (!skip_comment(scanner))
            return;
    }
}

static bool is_name_character(int c)
{
    return c != END && (isalnum(c) || c == '_' || c == '$' || c >= 0x80);
}

static void clear_text(Scanner *scanner)
{
    scanner->text.size = scanner->places.count = 0;
    text_add(&scanner->text, "");
}

/* A name or a number. In a number an apostrophe parts digits. */
static const char *read_word(Scanner *scanner)
{
    const bool is_number = peek(scanner) != END && isdigit(peek(scanner));
    clear_text(scanner);
    while (is_name_character(peek(scanner)) || (is_number && peek(scanner) == '\''))
        text_add_char(&scanner->text, (char)take(scanner));
    return scanner->text.data;
}

static void add_to_string(Scanner *scanner, int c, LineColumn place)
{
    text_add_char(&scanner->text, (char)c);
    vec_push(scanner->arena, &scanner->places, place);
}

static int read_digits(Scanner *scanner, unsigned base, int most)
{
    unsigned value = 0;
    for (int c = peek(scanner); most > 0 && c != END && isxdigit(c); c = peek(scanner), most--) {
        const unsigned digit = (unsigned)(isdigit(c) ? c - '0' : tolower(c) - 'a' + 10);
        if (digit >= base)
            break;
        value = value * base + digit;
        take(scanner);
    }
    return (int)(value & 0xffU);
}

static int read_escape(Scanner *scanner)
{
    if (peek(scanner) >= '0' && peek(scanner) <= '7')
        return read_digits(scanner, 8, 3);
    const int c = take(scanner);
    if (c == 'x')
        return read_digits(scanner, 16, 2);
    static const char letters[] = "abtnvfr"; /* in ASCII's order */
    const char *letter = c > 0 ? strchr(letters, c) : NULL;
    return letter ? '\a' + (int)(letter - letters) : c;
}

/* One that is left open ends with its line, as an apostrophe in a skipped block must. */
static void read_quoted(Scanner *scanner)
{
    const int quote = take(scanner);
    while (peek(scanner) != END && peek(scanner) != '\n' && !accept(scanner, quote)) {
        const LineColumn place = scanner->cursor.place;
        const int c = take(scanner);
        add_to_string(scanner, c == '\\' ? read_escape(scanner) : c, place);
    }
}

/* C++'s R"delimiter( ... )delimiter". */
static void read_raw_string(Scanner *scanner)
{
    char closing[LONGEST_DELIMITER + 2] = {')'};
    size_t length = 1;
    advance_raw(scanner);
    for (; length <= LONGEST_DELIMITER && peek_raw(scanner) != '(' && peek_raw(scanner) != END;
         length++) {
        closing[length] = (char)peek_raw(scanner);
        advance_raw(scanner);
    }
    closing[length++] = '"';
    advance_raw(scanner);
    while (peek_raw(scanner) != END && ((size_t)(scanner->end - scanner->cursor.at) < length ||
                                        memcmp(scanner->cursor.at, closing, length) != 0)) {
        add_to_string(scanner, peek_raw(scanner), scanner->cursor.place);
        advance_raw(scanner);
    }
    for (size_t i = 0; i < length; i++)
        advance_raw(scanner);
}

/* Literals that stand side by side are one string. So are whole lines with commas between them,
 * which is how glShaderSource takes a shader. */
static void read_string(Scanner *scanner, bool is_raw)
{
    clear_text(scanner);
    (is_raw ? read_raw_string : read_quoted)(scanner);
    for (;;) {
        const ScanCursor before = scanner->cursor;
        const Text *text = &scanner->text;
        skip_blanks(scanner, true);
        if (text->size > 0 && text->data[text->size - 1] == '\n' && accept(scanner, ','))
            skip_blanks(scanner, true);
        scanner->line_is_fresh = false;
        if (peek(scanner) != '"') {
            scanner->cursor = before;
            return;
        }
        read_quoted(scanner);
    }
}

static void skip_line(Scanner *scanner)
{
    for (skip_blanks(scanner, false); peek(scanner) != END && peek(scanner) != '\n';
         skip_blanks(scanner, false)) {
        if (peek(scanner) == '"')
            read_quoted(scanner);
        else
            take(scanner);
    }
}

static bool condition_is_zero(Scanner *scanner)
{
    const bool is_zero = strcmp(read_word(scanner), "0") == 0;
    skip_blanks(scanner, false);
    return is_zero && (peek(scanner) == '\n' || peek(scanner) == END);
}

/* Of all the directives only a macro's body is code. */
static void read_directive(Scanner *scanner)
{
    skip_blanks(scanner, false);
    const char *word = read_word(scanner);
    const bool opens = string_starts_with(word, "if");
    const bool has_condition = strcmp(word, "if") == 0 || strcmp(word, "elif") == 0;
    const bool closes = strcmp(word, "endif") == 0;
    const bool turns = string_starts_with(word, "el");
    const bool defines = strcmp(word, "define") == 0;
    skip_blanks(scanner, false);
    if (defines) {
        read_word(scanner);
        return;
    }
    if (scanner->skipped > 0 && opens)
        scanner->skipped++;
    else if (scanner->skipped > 0 && (closes || (turns && scanner->skipped == 1)))
        scanner->skipped--;
    if (scanner->skipped == 0 && has_condition && condition_is_zero(scanner))
        scanner->skipped = 1;
    skip_line(scanner);
}

static CTokenKind read_token(Scanner *scanner)
{
    const int c = peek(scanner);
    const bool is_raw = is_name_character(c) && list_has_word(raw_prefixes, read_word(scanner)) &&
                        peek(scanner) == '"';
    if (c == '"' || is_raw) {
        read_string(scanner, is_raw);
        return C_STRING;
    }
    if (is_name_character(c))
        return C_NAME;
    if (c == '\'')
        read_quoted(scanner);
    else
        take(scanner);
    clear_text(scanner);
    text_add_char(&scanner->text, (char)c);
    return c == END ? C_END : C_OTHER;
}

Scanner scanner_start(Arena *arena, Bytes source)
{
    return (Scanner){.arena = arena,
                     .cursor = {source.data, {1, 1}},
                     .end = source.data + source.size,
                     .line_is_fresh = true,
                     .text = {.arena = arena}};
}

CToken scanner_next(Scanner *scanner)
{
    for (;;) {
        skip_blanks(scanner, true);
        const LineColumn place = scanner->cursor.place;
        const bool is_directive = scanner->line_is_fresh && accept(scanner, '#');
        scanner->line_is_fresh = false;
        if (is_directive) {
            read_directive(scanner);
            continue;
        }
        const CTokenKind kind = read_token(scanner);
        if (kind == C_END || scanner->skipped == 0)
            return (CToken){kind, place, text_bytes(&scanner->text), scanner->places.items};
    }
}

size_t scanner_literal(Bytes source, Location place, Excerpt *value)
{
    char prefix[LONGEST_PREFIX + 1] = "";
    size_t length = 0;
    for (; length < LONGEST_PREFIX && length < source.size &&
           isalnum((unsigned char)source.data[length]);
         length++)
        prefix[length] = source.data[length];
    const int quote = length < source.size ? source.data[length] : END;
    const bool is_raw = quote == '"' && length > 0 && list_has_word(raw_prefixes, prefix);
    if ((quote != '"' && quote != '\'') ||
        (length > 0 && !is_raw && !list_has_word("L u8 u U", prefix)))
        return 0;
    SCRATCH_ARENA(scratch);
    Scanner scanner = scanner_start(&scratch, (Bytes){source.data + length, source.size - length});
    scanner.cursor.place = (LineColumn){place.line, place.column + (unsigned)length};
    (is_raw ? read_raw_string : read_quoted)(&scanner);
    for (size_t i = 0; i < scanner.places.count; i++) {
        const LineColumn at = scanner.places.items[i];
        excerpt_add(value, (Bytes){scanner.text.data + i, 1},
                    (Location){place.file, at.line, at.column});
    }
    return (size_t)(scanner.cursor.at - source.data);
}
