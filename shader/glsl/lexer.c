/* The tokens of GLSL (chapter 3). A number is taken whole here, and judged by the parser. */
#include "shader/glsl/lexer.h"

#include "core/base/ascii.h"
#include "shader/source/scanner.h"

static int peek(const Lexer *lexer, size_t ahead)
{
    const size_t at = lexer->position + ahead;
    return at < lexer->source.size ? (unsigned char)lexer->source.data[at] : -1;
}

static bool is_name_character(int c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* Takes one character, where CR LF counts as one. */
static void advance(Lexer *lexer)
{
    const int c = peek(lexer, 0);
    lexer->position += c == '\r' && peek(lexer, 1) == '\n' ? 2 : 1;
    if (is_line_end(c)) {
        lexer->line++;
        lexer->line_start = lexer->position;
    }
}

static bool skip_continuation(Lexer *lexer)
{
    if (peek(lexer, 0) != '\\' || !is_line_end(peek(lexer, 1)))
        return false;
    advance(lexer);
    advance(lexer);
    return true;
}

const char *comments_join(Arena *arena, const char *first, const char *joint, const char *second)
{
    enum { LONGEST = 2000 }; /* keeps a long run of joins linear */
    if (!first || !second)
        return first ? first : second;
    return strnlen(first, LONGEST) == LONGEST ? first
                                              : arena_format(arena, "%s%s%s", first, joint, second);
}

/* Drops the space, and in a block the column of stars, that decorate a comment's line. */
static void add_comment_line(Text *text, Bytes line, bool block)
{
    size_t start = 0;
    while (block && start < line.size && (is_blank(line.data[start]) || line.data[start] == '*'))
        start++;
    if (!block && line.size > 0 && line.data[0] == ' ')
        start++;
    while (line.size > start &&
           (is_blank(line.data[line.size - 1]) || (block && line.data[line.size - 1] == '*')))
        line.size--;
    if (text->size > 0)
        text_add_char(text, '\n');
    for (size_t i = start; i < line.size; i++)
        text_add_char(text, line.data[i] ? line.data[i] : ' ');
}

static bool at_block_end(const Lexer *lexer)
{
    return peek(lexer, 0) == '*' && peek(lexer, 1) == '/';
}

static bool at_comment(const Lexer *lexer)
{
    if (peek(lexer, 0) != '/' || peek(lexer, 1) == '/')
        return peek(lexer, 0) == '/';
    const size_t body = lexer->position + 2;
    return peek(lexer, 1) == '*' &&
           memmem(lexer->source.data + body, lexer->source.size - body, "*/", 2);
}

static void read_comment(Lexer *lexer, Text *text)
{
    const bool block = peek(lexer, 1) == '*';
    lexer->position += 2;
    for (bool more = true; more;) {
        const size_t start = lexer->position;
        while (peek(lexer, 0) >= 0 && !is_line_end(peek(lexer, 0)) &&
               !(block && at_block_end(lexer)))
            lexer->position++;
        add_comment_line(text, (Bytes){lexer->source.data + start, lexer->position - start}, block);
        const bool continued =
            lexer->continued_comments && lexer->source.data[lexer->position - 1] == '\\';
        more = is_line_end(peek(lexer, 0)) && (block || continued);
        if (more)
            advance(lexer);
    }
    lexer->position += block ? 2 : 0;
    while (block && text->size > 0 && text->data[text->size - 1] == '\n')
        text->data[--text->size] = '\0';
}

static void skip_to_token(Lexer *lexer, Token *token)
{
    const size_t start = lexer->position;
    Text comment = {.arena = lexer->arena};
    bool line_is_empty = false;
    token->starts_line = start == 0;
    for (;;) {
        const int c = peek(lexer, 0);
        if (is_line_end(c)) {
            if (line_is_empty && start == 0 && !lexer->heading && comment.size > 0) {
                lexer->heading = comment.data;
                comment = (Text){.arena = lexer->arena};
            }
            token->after_blank_line |= line_is_empty;
            token->starts_line = line_is_empty = true;
            advance(lexer);
        } else if (is_blank(c) || c == 0) {
            advance(lexer);
        } else if (at_comment(lexer)) {
            read_comment(lexer, &comment);
            line_is_empty = false;
        } else if (!skip_continuation(lexer)) {
            break;
        }
    }
    token->comment = comment.size > 0 ? comment.data : NULL;
    token->after_space =
        lexer->position > start && is_blank(lexer->source.data[lexer->position - 1]);
    token->after_space |= token->comment != NULL;
}

static const char *read_remark(Lexer *lexer)
{
    const Lexer before = *lexer;
    while (is_blank(peek(lexer, 0)))
        lexer->position++;
    Text remark = {.arena = lexer->arena};
    if (at_comment(lexer))
        read_comment(lexer, &remark);
    if (remark.size == 0)
        *lexer = before;
    return remark.data && remark.size > 0 ? remark.data : NULL;
}

static size_t number_length(const Lexer *lexer)
{
    const bool hexadecimal = peek(lexer, 0) == '0' && (peek(lexer, 1) | 0x20) == 'x';
    size_t length = 1;
    for (;; length++) {
        const int c = peek(lexer, length);
        const bool sign =
            (c == '+' || c == '-') && !hexadecimal && (peek(lexer, length - 1) | 0x20) == 'e';
        const bool separator = c == '\'' && lexer->reads_c;
        if (!is_name_character(c) && c != '.' && !sign && !separator)
            return length;
    }
}

static size_t punctuator_length(const Lexer *lexer)
{
    const int c = peek(lexer, 0);
    const int next = peek(lexer, 1);
    if (!strchr("+-*/%<>=!&|^~?:;,.()[]{}#", c))
        return 0;
    if (next == c && strchr("+-<>&|^#", c))
        return (c == '<' || c == '>') && peek(lexer, 2) == '=' ? 3 : 2;
    return next == '=' && strchr("+-*/%<>=!&|^", c) ? 2 : 1;
}

static size_t measure(const Lexer *lexer, TokenKind *kind)
{
    const int c = peek(lexer, 0);
    size_t length = 0;
    if (c < 0) {
        *kind = TOKEN_END;
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        *kind = TOKEN_NUMBER;
        length = number_length(lexer);
    } else if (is_name_character(c)) {
        *kind = TOKEN_NAME;
        while (is_name_character(peek(lexer, length)))
            length++;
    } else if (c == '/' && peek(lexer, 1) == '*') {
        *kind = TOKEN_STRAY;
        length = 2;
    } else {
        length = punctuator_length(lexer);
        *kind = length > 0 ? TOKEN_PUNCTUATOR : TOKEN_STRAY;
        length += length == 0;
    }
    return length;
}

Word *lexer_word(Lexer *lexer, Bytes text)
{
    MapEntry *entry = map_enter(lexer->arena, &lexer->words, text);
    if (!entry->value) {
        Word *word = arena_new(lexer->arena, Word);
        word->text = entry->key;
        entry->value = word;
    }
    return entry->value;
}

Word *word_of_string(Arena *arena, const Excerpt *value)
{
    Excerpt *copy = arena_new(arena, Excerpt);
    *copy = *value;
    Word *word = arena_new(arena, Word);
    *word = (Word){.text = "\"", .value = copy};
    return word;
}

Lexer lexer_for_text(const Lexer *other, const ShaderText *text)
{
    return (Lexer){.arena = other->arena,
                   .words = other->words,
                   .source = text->bytes,
                   .origin = text,
                   .reads_c = other->reads_c,
                   .continued_comments = other->continued_comments};
}

static void place_token(const Lexer *lexer, Token *token)
{
    Location place = {NULL, lexer->line + 1, (unsigned)(lexer->position - lexer->line_start) + 1};
    token->own_line = place.line;
    token->offset = (unsigned)lexer->position;
    if (lexer->origin)
        place = shader_text_place(lexer->origin, lexer->position, place);
    token->file = place.file;
    token->line = place.line;
    token->column = place.column;
}

/* A character literal counts as a stray: it is no part of a shader. */
static bool read_literal(Lexer *lexer, Token *token)
{
    const Bytes rest = {lexer->source.data + lexer->position, lexer->source.size - lexer->position};
    Excerpt value = {.text.arena = lexer->arena};
    const size_t end = lexer->position + scanner_literal(rest, token_place(token), &value);
    if (end == lexer->position)
        return false;
    token->kind = lexer->source.data[end - 1] == '\'' ? TOKEN_STRAY : TOKEN_STRING;
    token->word = word_of_string(lexer->arena, &value);
    while (lexer->position < end)
        advance(lexer);
    return true;
}

Token lexer_next(Lexer *lexer)
{
    Token token = {0};
    skip_to_token(lexer, &token);
    place_token(lexer, &token);
    if (lexer->reads_c && read_literal(lexer, &token))
        return token;
    const size_t length = measure(lexer, &token.kind);
    token.word = lexer_word(lexer, (Bytes){lexer->source.data + lexer->position, length});
    token.starts_line |= token.kind == TOKEN_END;
    const bool open_comment = token.kind == TOKEN_STRAY && length == 2;
    lexer->position = open_comment ? lexer->source.size : lexer->position + length;
    token.remark = read_remark(lexer);
    return token;
}
