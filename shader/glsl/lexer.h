/* Splits GLSL into tokens, and hangs each comment on the token that it is about. */
#ifndef GLSTEP_SHADER_GLSL_LEXER_H
#define GLSTEP_SHADER_GLSL_LEXER_H

#include "core/base/error.h"
#include "core/base/map.h"
#include "core/base/vec.h"

#include <string.h>

typedef struct Macro Macro;

/* All tokens with one spelling share a Word. */
typedef struct Word {
    const char *text;
    Macro *macro;     /* while it is defined */
    unsigned defined; /* how often it has been #defined */
    bool plain;       /* it has come out of the preprocessor as itself */
} Word;

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_PUNCTUATOR,
    TOKEN_STRAY,     /* a character that GLSL lacks, or a comment that never ends */
    TOKEN_MACRO_END, /* only inside the preprocessor: `origin` has been expanded */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    unsigned line;
    unsigned column;
    unsigned span; /* how many tokens `origin` became */
    bool starts_line;
    bool after_space;
    bool after_blank_line;
    bool painted; /* a macro's name inside its own expansion, which stays as it is */
    Word *word;
    const char *comment; /* above or before it */
    const char *remark;  /* after it, on its line */
    Macro *origin;       /* the macro without parameters whose expansion starts here */
} Token;
typedef VEC(Token) Tokens;

typedef struct Lexer {
    Arena *arena;
    Map words;
    Bytes source;
    bool continued_comments; /* a backslash carries a // comment on, as drivers have it */
    const char *heading;     /* a comment at the start of the file that a blank line ends */
    size_t position;
    size_t line_start;
    unsigned line; /* counted from 0 */
} Lexer;

/* At the end of the source it gives TOKEN_END, again and again. */
Token lexer_next(Lexer *lexer);
NEVER_NULL Word *lexer_word(Lexer *lexer, Bytes text);

static inline bool token_is(const Token *token, const char *text)
{
    return token->word->text[0] == text[0] && strcmp(token->word->text, text) == 0;
}

/* Either may be NULL. */
const char *comments_join(Arena *arena, const char *first, const char *joint, const char *second);

#endif
