/* The preprocessor (section 3.3): directives in preprocess.c, macros in macro.c, and the
 * expressions of #if in condition.c. */
#ifndef GLSTEP_SHADER_GLSL_PREPROCESSOR_H
#define GLSTEP_SHADER_GLSL_PREPROCESSOR_H

#include "shader/glsl/glsl.h"
#include "shader/glsl/lexer.h"
#include "shader/tree/builtin.h"

struct Macro {
    Token name; /* with the comments of its #define */
    bool predefined;
    bool has_parameters;
    bool active; /* it is being expanded */
    Tokens parameters;
    Tokens body;
    Symbol *symbol; /* stands for it in the tree, once the parser has kept its name */
};

typedef struct Conditional {
    Token opening;
    bool active;
    bool settled; /* no later branch can be taken */
    bool had_else;
} Conditional;

/* Fill in the first four fields and the lexer's arena and source. */
typedef struct Preprocessor {
    Arena *arena;
    const char *file;
    GlslOptions options;
    Error *error;
    Lexer lexer;

    /* The results. */
    Tokens tokens;
    Dialect version;
    bool extensions[EXTENSION_COUNT];
    const char *unknown_extensions; /* that are enabled, and so may explain an error */
    bool all_invariant;
    bool failed;

    Token next; /* the lexer runs one token ahead, to show where a directive ends */
    VEC(Conditional) conditionals;
    const char *loose_comment; /* of a directive, waiting for a token to hang on */
    bool started;              /* something has come that #version must precede */
    bool has_code;
    long braces;        /* how many are open */
    long line_offset;   /* set by #line, and only for __LINE__: messages give true places */
    long source_number; /* __FILE__ */
    size_t token_count;
    unsigned nesting;
} Preprocessor;

/* The tokens end with TOKEN_END. */
bool preprocess(Preprocessor *pp);

/* Keeps the first error only, and returns false. */
bool preprocessor_fail(Preprocessor *pp, ErrorKind kind, const Token *at, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Counts tokens against GLSL_MAX_TOKENS. */
bool preprocessor_spend(Preprocessor *pp, size_t count, const Token *at);
/* The next token of the file that is no directive and is not skipped. */
Token preprocessor_read(Preprocessor *pp);

/* `line` is what follows the directive's name. */
bool macro_define(Preprocessor *pp, const Token *directive, Tokens line);
bool macro_undefine(Preprocessor *pp, const Token *directive, Tokens line);
void macro_predefine(Preprocessor *pp, const char *name, const char *value);
/* Fills `tokens` from the file. */
void macros_expand_file(Preprocessor *pp);
/* Expands the macros in a directive's line, and evaluates `defined`. */
Tokens macros_expand_line(Preprocessor *pp, Tokens line);

/* Evaluates one expression from `*position` on. */
bool condition_evaluate(Preprocessor *pp, const Token *directive, Tokens line, size_t *position,
                        int64_t *value);
/* Reads a decimal, octal or hexadecimal integer. One that is too large gives UINT64_MAX. */
bool integer_parse(const char *text, uint64_t *value);

#endif
