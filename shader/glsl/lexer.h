/* Splits GLSL into tokens, and hangs each comment on the token that it is about. */
#ifndef GLSTEP_SHADER_GLSL_LEXER_H
#define GLSTEP_SHADER_GLSL_LEXER_H

#include "shader/source/text.h"

#include <string.h>

typedef struct Macro Macro;

/* All tokens with one spelling share a Word. */
typedef struct Word {
    const char *text;
    Macro *macro;         /* while it is defined */
    unsigned defined;     /* how often it has been #defined */
    bool plain;           /* it has come out of the preprocessor as itself */
    bool tested;          /* a conditional has named it */
    const Excerpt *value; /* of a string, which shares its Word with no other */
} Word;

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_PUNCTUATOR,
    TOKEN_STRING,    /* only in C */
    TOKEN_STRAY,     /* a character that GLSL lacks, or a comment that never ends */
    TOKEN_MACRO_END, /* only inside the preprocessor: `origin` has been expanded */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *file; /* these three are its place in the user's files */
    unsigned line;
    unsigned column;
    unsigned own_line; /* these two are its place in the text that was read */
    unsigned offset;
    unsigned span; /* how many tokens `origin` became */
    bool starts_line;
    bool after_space;
    bool after_blank_line;
    bool is_conditional; /* it stands in a branch of an #if */
    bool painted;        /* a macro's name inside its own expansion, which stays as it is */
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
    const ShaderText *origin; /* of the source; may be NULL */
    bool reads_c;             /* the C or C++ around a shader, which has strings */
    bool continued_comments;  /* a backslash carries a // comment on, as drivers have it */
    const char *heading;      /* a comment at the start of the file that a blank line ends */
    size_t position;
    size_t line_start;
    unsigned line; /* counted from 0 */
} Lexer;

/* A lexer like `other`, and with its words, at the start of another text. */
Lexer lexer_for_text(const Lexer *other, const ShaderText *text);
/* At the end of the source it gives TOKEN_END, again and again. */
Token lexer_next(Lexer *lexer);
NEVER_NULL Word *lexer_word(Lexer *lexer, Bytes text);

static inline bool token_is(const Token *token, const char *text)
{
    return token->word->text[0] == text[0] && strcmp(token->word->text, text) == 0;
}

static inline Location token_place(const Token *token)
{
    return (Location){token->file, token->line, token->column};
}

/* The offset after it. Not for a string. */
static inline size_t token_end(const Token *token)
{
    return token->offset + strlen(token->word->text);
}

NEVER_NULL Word *word_of_string(Arena *arena, const Excerpt *value);

/* Either may be NULL. */
const char *comments_join(Arena *arena, const char *first, const char *joint, const char *second);

#endif
