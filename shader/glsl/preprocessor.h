/* The preprocessor (section 3.3): directives in preprocess.c, macros in macro.c, the
 * expressions of #if in condition.c, and #include in include.c. It also reads the C around a
 * shader, of which it passes over what it does not understand. */
#ifndef GLSTEP_SHADER_GLSL_PREPROCESSOR_H
#define GLSTEP_SHADER_GLSL_PREPROCESSOR_H

#include "shader/glsl/glsl.h"
#include "shader/glsl/lexer.h"
#include "shader/tree/builtin.h"

/* A string counts against GLSL_MAX_TOKENS by its length, so that macros cannot multiply it. */
enum { STRING_BYTES_A_TOKEN = 16 };

struct Macro {
    Token name; /* with the comments of its #define */
    bool predefined;
    bool has_parameters;
    bool was_used;
    unsigned part; /* of the stage, in which it was defined */
    bool active;   /* it is being expanded */
    Tokens parameters;
    Tokens body;
    Symbol *symbol; /* stands for it in the tree, once the parser has kept its name */
};

typedef struct Conditional {
    Token opening;
    bool active;
    bool settled; /* no later branch can be taken */
    bool had_else;
    SkippedBranch skipped; /* the branch at hand, until it is known to hold code */
} Conditional;

/* A file that waits while one that it includes is read. */
typedef struct Includer {
    Lexer lexer;
    Token next;
    size_t copied;
    size_t conditionals; /* how many were open */
    bool is_repeat;      /* the included file has been read before */
} Includer;

typedef struct IncludedFile {
    bool was_read;
    bool is_once; /* #pragma once */
} IncludedFile;

/* Fill in the first six fields. */
typedef struct Preprocessor {
    Arena *arena;
    GlslOptions options;
    Error *error;
    Text spliced;    /* becomes GlslReading.source, if it is given an arena */
    Tokens *written; /* gets the tokens of the code before macros are expanded; may be NULL */
    const char *const *library_macros; /* as -D takes them, up to a NULL; may be NULL */
    const ShaderText *text;
    Lexer lexer;

    /* The results. */
    Tokens tokens;
    Dialect version;
    bool extensions[EXTENSION_COUNT];
    const char *unknown_extensions; /* that are enabled, and so may explain an error */
    bool has_version;
    bool all_invariant;
    bool failed;
    Location fault;
    SkippedBranches skipped;
    Tokens skipped_undefs; /* the names that an #undef in such a branch has */
    Strings tested;
    VEC(Macro *) macros; /* each that has been defined in this shader object */

    Token next; /* the lexer runs one token ahead, to show where a directive ends */
    Token directive_start;
    Token directive_end;
    VEC(Conditional) conditionals;
    VEC(Includer) includers;
    Map included; /* IncludedFile, by real path */
    size_t included_bytes;
    size_t copied; /* the bytes of the lexer's source that `spliced` is done with */
    bool spliced_has_version;
    unsigned part;             /* counted from 1 */
    const char *loose_comment; /* of a directive, waiting for a token to hang on */
    bool started;              /* something has come that #version must precede */
    bool has_code;
    long braces;        /* how many are open */
    long line_offset;   /* set by #line, and only for __LINE__: messages give true places */
    long source_number; /* __FILE__ */
    size_t token_count;
    unsigned nesting;
} Preprocessor;

/* Fills `tokens`, which end with TOKEN_END. Call it once for each part of a stage. */
bool preprocess(Preprocessor *pp, const ShaderText *text);
/* The same for C or C++. */
bool preprocess_c(Preprocessor *pp, const ShaderText *text);
/* After the last part: the text for a driver. */
NEVER_NULL const char *preprocessor_spliced(const Preprocessor *pp);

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
/* NAME or NAME=VALUE, as -D takes it. */
void macro_define_given(Preprocessor *pp, const char *definition);
/* The #define line that does the same. */
NEVER_NULL const char *macro_given_line(Arena *arena, const char *definition);
/* Fills `tokens` from the file. */
void macros_expand_file(Preprocessor *pp);
/* Expands the macros in a directive's line, and evaluates `defined`. */
Tokens macros_expand_line(Preprocessor *pp, Tokens line);

/* As C's `#` operator. */
Token tokens_to_string(Preprocessor *pp, Tokens tokens, const Token *at);

/* Both go on in the named file. The second leaves a missing one out. */
bool include_file(Preprocessor *pp, const Token *directive, Tokens line);
bool include_if_found(Preprocessor *pp, const Token *directive, Tokens line);
void include_only_once(Preprocessor *pp);
/* Goes back to the file that included this one. */
void include_leave(Preprocessor *pp);
/* Copies the source up to there. */
void spliced_catch_up(Preprocessor *pp, size_t offset);
/* Keeps the directive at hand from the driver, and returns true. */
bool spliced_omit(Preprocessor *pp);

/* Evaluates one expression from `*position` on. */
bool condition_evaluate(Preprocessor *pp, const Token *directive, Tokens line, size_t *position,
                        int64_t *value);
/* Reads a decimal, octal or hexadecimal integer. One that is too large gives UINT64_MAX. */
bool integer_parse(const char *text, uint64_t *value);

#endif
