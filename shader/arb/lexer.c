/* Finds the programs in a file, and cuts them into tokens. */
#include "shader/arb/lexer.h"

#include "core/base/ascii.h"
#include "core/base/unicode.h"

#include <string.h>

ArbLexer arb_lexer_start(Arena *arena, ShaderText text)
{
    text.bytes = unicode_to_utf8(arena, text.bytes);
    return (ArbLexer){.arena = arena,
                      .origin = text,
                      .file = text.bytes,
                      .location = {text.file, 1, 1},
                      .line_is_empty = true};
}

static Location place(const ArbLexer *lexer)
{
    return shader_text_place(&lexer->origin, lexer->at, lexer->location);
}

bool arb_token_is(ArbToken token, const char *text)
{
    return token.text.size > 0 && token.text.data[0] == text[0] &&
           strlen(text) == token.text.size && memcmp(token.text.data, text, token.text.size) == 0;
}

/* Gives -1 past the end. */
static int peek(const ArbLexer *lexer, size_t ahead)
{
    return lexer->at + ahead < lexer->file.size ? (unsigned char)lexer->file.data[lexer->at + ahead]
                                                : -1;
}

static bool is_word_part(int c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$';
}

static size_t skip_while(const ArbLexer *lexer, size_t ahead, bool (*test)(int))
{
    while (test(peek(lexer, ahead)))
        ahead++;
    return ahead;
}

static Bytes take(ArbLexer *lexer, size_t size)
{
    const Bytes taken = {lexer->file.data + lexer->at, size};
    lexer->at += size;
    lexer->location.column += (unsigned)size;
    return taken;
}

static void take_line_end(ArbLexer *lexer)
{
    Strings *comments = lexer->comments;
    const bool follows_blank =
        comments && comments->count > 0 && !comments->items[comments->count - 1];
    if (comments && lexer->line_is_empty && !follows_blank)
        vec_push(lexer->arena, comments, NULL);
    take(lexer, peek(lexer, 0) == '\r' && peek(lexer, 1) == '\n' ? 2 : 1);
    lexer->location.line++;
    lexer->location.column = 1;
    lexer->line_is_empty = true;
}

/* Returns what follows the marker, up to the line's last visible character. */
static Bytes take_comment(ArbLexer *lexer, size_t marker_size)
{
    take(lexer, marker_size);
    size_t size = 0;
    while (peek(lexer, size) >= 0 && !is_line_end(peek(lexer, size)))
        size++;
    Bytes comment = take(lexer, size);
    while (comment.size > 0 && is_blank(comment.data[comment.size - 1]))
        comment.size--;
    lexer->line_is_empty = false;
    return comment;
}

static void keep_comment(ArbLexer *lexer, size_t marker_size)
{
    const Bytes comment = take_comment(lexer, marker_size);
    if (lexer->comments)
        vec_push(lexer->arena, lexer->comments,
                 arena_copy(lexer->arena, comment.data, comment.size));
}

static void skip_space(ArbLexer *lexer)
{
    for (;;) {
        take(lexer, skip_while(lexer, 0, is_blank));
        if (is_line_end(peek(lexer, 0)))
            take_line_end(lexer);
        else if (peek(lexer, 0) == '#')
            keep_comment(lexer, 1);
        else
            return;
    }
}

const char *arb_lexer_trailing_comment(ArbLexer *lexer)
{
    take(lexer, skip_while(lexer, 0, is_blank));
    if (peek(lexer, 0) != '#')
        return NULL;
    const Bytes comment = take_comment(lexer, 1);
    return arena_copy(lexer->arena, comment.data, comment.size);
}

/* The length of a header such as `!!ARBfp1.0` at this place, or 0 if there is none. */
static size_t header_size(const ArbLexer *lexer)
{
    if (peek(lexer, 0) != '!' || peek(lexer, 1) != '!' || !is_letter(peek(lexer, 2)))
        return 0;
    const size_t version = skip_while(lexer, 2, is_letter);
    const bool has_version = is_digit(peek(lexer, version)) && peek(lexer, version + 1) == '.' &&
                             is_digit(peek(lexer, version + 2));
    return has_version ? version + 3 : 0;
}

static void skip_block_comment(ArbLexer *lexer)
{
    take(lexer, 2);
    while (peek(lexer, 0) >= 0 && !(peek(lexer, 0) == '*' && peek(lexer, 1) == '/')) {
        if (is_line_end(peek(lexer, 0))) {
            lexer->line_is_empty = false;
            take_line_end(lexer);
        } else {
            take(lexer, 1);
        }
    }
}

bool arb_lexer_header(ArbLexer *lexer, ArbToken *header)
{
    for (skip_space(lexer); peek(lexer, 0) >= 0; skip_space(lexer)) {
        const size_t size = header_size(lexer);
        const bool follows_word = lexer->at > 0 && is_word_part(lexer->file.data[lexer->at - 1]);
        lexer->line_is_empty = false;
        if (size > 0) {
            const Location location = place(lexer);
            *header = (ArbToken){ARB_TOKEN_WORD, take(lexer, size), location};
            return true;
        }
        if (peek(lexer, 0) == '/' && peek(lexer, 1) == '/')
            keep_comment(lexer, 2);
        else if (!follows_word && peek(lexer, 0) == '/' && peek(lexer, 1) == '*')
            skip_block_comment(lexer);
        else
            take(lexer, 1);
    }
    return false;
}

/* The dots of `0..3` belong to neither number. */
static size_t number_size(const ArbLexer *lexer, ArbTokenKind *kind)
{
    const size_t digits = skip_while(lexer, 0, is_digit);
    size_t size = digits;
    if (peek(lexer, size) == '.' && peek(lexer, size + 1) != '.')
        size = skip_while(lexer, size + 1, is_digit);
    if (peek(lexer, size) == 'e' || peek(lexer, size) == 'E') {
        const int sign = peek(lexer, size + 1);
        const size_t exponent = size + (sign == '+' || sign == '-' ? 2 : 1);
        if (is_digit(peek(lexer, exponent)))
            size = skip_while(lexer, exponent, is_digit);
    }
    *kind = size == digits ? ARB_TOKEN_INTEGER : ARB_TOKEN_FLOAT;
    return size;
}

ArbToken arb_lexer_next(ArbLexer *lexer)
{
    skip_space(lexer);
    ArbToken token = {.kind = ARB_TOKEN_SYMBOL, .location = place(lexer)};
    const int first = peek(lexer, 0);
    size_t size = first == '.' && peek(lexer, 1) == '.' ? 2 : 1;
    if (first < 0) {
        token.kind = ARB_TOKEN_END_OF_FILE;
        size = 0;
    } else if (is_word_part(first) && (!is_digit(first) || peek(lexer, 1) == 'D')) {
        token.kind = ARB_TOKEN_WORD;
        size = skip_while(lexer, 0, is_word_part);
    } else if (is_digit(first) || (first == '.' && is_digit(peek(lexer, 1)))) {
        size = number_size(lexer, &token.kind);
    }
    token.text = take(lexer, size);
    lexer->line_is_empty = false;
    return token;
}
