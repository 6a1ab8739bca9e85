/* What the files of the ARB parser share. Functions are named for the specifications' rules. */
#ifndef GLSTEP_SHADER_ARB_PARSER_H
#define GLSTEP_SHADER_ARB_PARSER_H

#include "core/base/map.h"
#include "shader/arb/arb.h"
#include "shader/arb/lexer.h"

typedef struct ArbParser {
    Arena *arena;
    Error *error;
    ArbLexer lexer;
    ArbToken token;       /* the next one */
    ArbToken previous;    /* the last one taken */
    Strings comments;     /* since the last statement */
    size_t bound_vectors; /* in the whole file */

    ArbProgram *program;
    const char *header; /* where the program starts in the file */
    Map names;
    const ArbItem *slots[ARB_MAX_ATTRIBUTES]; /* what has taken each generic attribute's place */
} ArbParser;

/* Where a binding may stand. */
typedef enum ArbContext {
    ARB_AS_SOURCE,
    ARB_AS_ATTRIBUTE,
    ARB_AS_RESULT,
    ARB_AS_PARAMETER,
    ARB_AS_ARRAY_ITEM,
} ArbContext;

/* parser.c */
void arb_advance(ArbParser *parser);
bool arb_accept(ArbParser *parser, const char *text);
bool arb_expect(ArbParser *parser, const char *text);
/* Takes an integer below `count`. */
bool arb_integer(ArbParser *parser, const char *what, unsigned count, unsigned *value);
/* From a token that has been taken to the last one taken. */
ArbSpan arb_span_from(const ArbParser *parser, ArbToken first);
/* Sets the error, with the line and a caret. */
void arb_report(ArbParser *parser, ErrorKind kind, Location location, const char *format, ...)
    PRINTF_LIKE(4, 5);
#define arb_fail(parser, location, ...)                                                            \
    (arb_report((parser), ERROR_INPUT, (location), __VA_ARGS__), false)
/* Fails at the next token. */
void arb_report_expected(ArbParser *parser, const char *what);
#define arb_expected(parser, what) (arb_report_expected((parser), (what)), false)
NEVER_NULL const char *arb_token_text(const ArbParser *parser, ArbToken token);
NEVER_NULL const char *arb_stage_name(Stage stage);

/* binding.c */
bool arb_starts_binding(const ArbParser *parser);
/* An array item may stand for `count` vectors, of which this gives the first. */
bool arb_binding(ArbParser *parser, ArbContext context, ArbBinding *binding, unsigned *count);

/* declaration.c */
bool arb_starts_declaration(const ArbParser *parser);
bool arb_declaration(ArbParser *parser);
/* Takes a name that has been declared, and follows an alias. */
ArbSymbol *arb_established_name(ArbParser *parser);

/* instruction.c */
bool arb_instruction(ArbParser *parser, ArbInstruction *instruction);

/* usage.c: fills in what the program uses and defines, and checks the rules that need all of it. */
bool arb_find_usage(ArbParser *parser);

#endif
