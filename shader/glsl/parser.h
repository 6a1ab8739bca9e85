/* The parser's state, and its rules by file. Functions are named for the grammar of chapter 9.
 * After an error the parser sees only the end of the file, so every rule still returns a node and
 * none needs to check the rules that it calls. */
#ifndef GLSTEP_SHADER_GLSL_PARSER_H
#define GLSTEP_SHADER_GLSL_PARSER_H

#include "shader/glsl/preprocessor.h"
#include "shader/tree/scope.h"

/* The length of an array that is declared with none, until its indices have all been seen. */
enum { UNSIZED = GLSL_MAX_COMPONENTS + 1 };

typedef VEC(Function *) Overloads;

typedef struct GlslParser {
    Tree *tree;
    GlslOptions options;
    bool is_library;  /* the helpers in it may be for either stage */
    Preprocessor *pp; /* of the shader object being read; it holds the error */
    size_t position;
    size_t first_id; /* lower ids are from earlier shader objects */
    Scopes scopes;
    Map overloads;      /* Overloads, by name */
    Function *function; /* the one being defined */
    bool has_return;
    unsigned loops;
    unsigned nesting;
    size_t folded;       /* counts against GLSL_MAX_FOLDING */
    const char *comment; /* those passed since the last statement took its own */
    const char *remark;
    Stmts defines;
    bool texcoord_sized;
    bool has_calls; /* of the shader's own functions */
} GlslParser;

/* parser.c: tokens, errors and names */
static inline const Token *parser_peek(const GlslParser *parser, size_t ahead)
{
    const Tokens *tokens = &parser->pp->tokens;
    const size_t at = parser->position + ahead;
    return &tokens->items[at < tokens->count && !parser->pp->failed ? at : tokens->count - 1];
}

static inline bool parser_at(const GlslParser *parser, const char *text)
{
    return token_is(parser_peek(parser, 0), text);
}

NEVER_NULL const Token *parser_take(GlslParser *parser);

bool parser_accept(GlslParser *parser, const char *text);
void parser_expect(GlslParser *parser, const char *text);
/* Whether a list that `closing` ends goes on. */
bool parser_before(const GlslParser *parser, const char *closing);
#define parser_fail(parser, at, ...)                                                               \
    ((void)preprocessor_fail((parser)->pp, ERROR_INPUT, (at), __VA_ARGS__))
void parser_fail_expected(GlslParser *parser, const char *what);
void parser_fail_limit(GlslParser *parser, const Token *at, const char *what, int limit);
/* Reports a breach of the specification that old drivers accept. Only a strict parser fails. */
void parser_object(GlslParser *parser, const Token *at, const char *what);

void parser_require_120(GlslParser *parser, const Token *at, const char *feature);
void parser_require_extension(GlslParser *parser, const Token *at, Extension extension);
/* Pair each call with `parser->nesting--`. */
void parser_descend(GlslParser *parser);
/* Gives the place of a token to what is built next, and returns the tree. */
NEVER_NULL Tree *parser_tree_at(GlslParser *parser, const Token *at);
/* Reports what the builders objected to since parser_tree_at(). */
void parser_check(GlslParser *parser, const Token *at);
/* Gives the statement the comments that have been passed. */
void parser_attach_comments(GlslParser *parser, Stmt *stmt);
/* Takes a name to declare. With `renamable`, a lenient parser lets it be a reserved word. */
NEVER_NULL const Token *parser_take_name(GlslParser *parser, bool renamable);
void parser_declare(GlslParser *parser, const Token *name, Entity entity);
bool parser_is_es(const GlslParser *parser);

/* parse_expr.c */
NEVER_NULL Expr *parse_expression(GlslParser *parser);
NEVER_NULL Expr *parse_assignment(GlslParser *parser);
NEVER_NULL Expr *parse_conditional(GlslParser *parser);
/* parser_check(), and the limits on an expression. */
NEVER_NULL Expr *parser_checked(GlslParser *parser, const Token *at, Expr *expr);
void parser_check_whole_array(GlslParser *parser, const Token *at, Type type, const char *feature);
void parser_charge_folding(GlslParser *parser, const Token *at, size_t scalars);

/* parse_primary.c */
NEVER_NULL Expr *parse_primary(GlslParser *parser);
/* Returns a reference to the macro that `first` came from if it can be kept, or else `value`. */
NEVER_NULL Expr *parser_keep_macro(GlslParser *parser, const Token *first, Expr *value);

/* parse_call.c */
NEVER_NULL Expr *parse_constructor(GlslParser *parser);
NEVER_NULL Expr *parse_call(GlslParser *parser);
/* The one overload that takes the arguments, exactly or else with conversions; or NULL. */
Function *overloads_choose(const Overloads *overloads, Operands arguments, bool exact);

/* parse_type.c */
typedef struct TypeSpecifier {
    Type type;
    Precision precision;
    Expr *length;
} TypeSpecifier;

bool parser_at_type(const GlslParser *parser, size_t ahead);
/* Structs that it defines go to `definitions`, which is NULL where none may be. */
TypeSpecifier parse_type_specifier(GlslParser *parser, Stmts *definitions);
/* Adds any `[length]` to the type. */
void parse_array_suffix(GlslParser *parser, TypeSpecifier *specifier);
void parse_precision_statement(GlslParser *parser, Stmts *list);
/* Checks an expression that must be constant against the version. */
void parser_check_constant(GlslParser *parser, const Token *at, const Expr *expr);
/* A float in an ES fragment shader has no precision of its own. */
void parser_check_precision(GlslParser *parser, const Token *at, TypeSpecifier *specifier);

/* parse_declaration.c */
bool parser_at_declaration(const GlslParser *parser);
void parse_declaration(GlslParser *parser, Stmts *list);

/* parse_function.c: from the name on */
void parse_function(GlslParser *parser, TypeSpecifier result);

/* parse_statement.c */
void parse_translation_unit(GlslParser *parser);
/* From `{` to `}`, in the present scope. */
void parse_block(GlslParser *parser, Stmt *owner, Stmts *body);

/* program.c: what holds for a shader as a whole */
void parser_size_arrays(GlslParser *parser);
void parser_check_program(GlslParser *parser);

#endif
