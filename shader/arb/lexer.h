/* Finds the programs in a file, and cuts them into tokens. */
#ifndef GLSTEP_SHADER_ARB_LEXER_H
#define GLSTEP_SHADER_ARB_LEXER_H

#include "shader/source/text.h"

typedef enum ArbTokenKind {
    ARB_TOKEN_END_OF_FILE,
    ARB_TOKEN_WORD, /* also 1D, 2D and 3D */
    ARB_TOKEN_INTEGER,
    ARB_TOKEN_FLOAT,
    ARB_TOKEN_SYMBOL, /* `..`, or any other single byte */
} ArbTokenKind;

typedef struct ArbToken {
    ArbTokenKind kind;
    Bytes text;
    Location location;
} ArbToken;

/* A copy of a lexer can look ahead, if its `comments` is set to NULL. */
typedef struct ArbLexer {
    Arena *arena;
    ShaderText origin;
    Bytes file;
    size_t at;
    Location location; /* in the text itself */
    bool line_is_empty;
    Strings *comments; /* gets the comments that are passed, and a NULL for blank lines */
} ArbLexer;

ArbLexer arb_lexer_start(Arena *arena, ShaderText text);

/* Skips to the next header such as `!!ARBfp1.0`, outside comments, and past it. */
bool arb_lexer_header(ArbLexer *lexer, ArbToken *header);

ArbToken arb_lexer_next(ArbLexer *lexer);

/* Takes the comment that follows on this line, if one does. */
const char *arb_lexer_trailing_comment(ArbLexer *lexer);

bool arb_token_is(ArbToken token, const char *text);

#endif
