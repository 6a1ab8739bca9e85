/* The preprocessor's directives. */
#include "shader/glsl/preprocessor.h"

bool preprocessor_fail(Preprocessor *pp, ErrorKind kind, const Token *at, const char *format, ...)
{
    if (pp->failed)
        return false;
    const Location location = {pp->file, at->line, at->column};
    va_list args;
    va_start(args, format);
    error_vset_at(pp->error, kind, location, format, args);
    va_end(args);
    error_quote(pp->error, pp->lexer.source, location);
    if (kind == ERROR_INPUT && pp->unknown_extensions)
        error_hint(pp->error, "The shader enables %s, which glstep does not know.",
                   pp->unknown_extensions);
    pp->failed = true;
    return false;
}

bool preprocessor_spend(Preprocessor *pp, size_t count, const Token *at)
{
    pp->token_count += count;
    return pp->token_count <= GLSL_MAX_TOKENS ||
           preprocessor_fail(pp, ERROR_LIMIT, at,
                             "the shader has more than %d tokens, counting what its macros make",
                             GLSL_MAX_TOKENS);
}

static Token take(Preprocessor *pp)
{
    const Token token = pp->next;
    pp->next = lexer_next(&pp->lexer);
    preprocessor_spend(pp, 1, &token);
    if (token.kind == TOKEN_STRAY && token_is(&token, "/*"))
        preprocessor_fail(pp, ERROR_INPUT, &token, "this comment never ends");
    return token;
}

static Conditional *innermost(const Preprocessor *pp)
{
    return pp->conditionals.count > 0 ? &pp->conditionals.items[pp->conditionals.count - 1] : NULL;
}

static bool is_active(const Preprocessor *pp)
{
    return !innermost(pp) || innermost(pp)->active;
}

static bool expect_end(Preprocessor *pp, const Token *directive, Tokens line, size_t position)
{
    return position >= line.count ||
           preprocessor_fail(pp, ERROR_INPUT, &line.items[position], "#%s should have ended here",
                             directive->word->text);
}

static bool test_condition(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (token_is(directive, "ifdef") || token_is(directive, "ifndef")) {
        if (line.count == 0 || line.items[0].kind != TOKEN_NAME)
            return preprocessor_fail(pp, ERROR_INPUT, directive, "#%s needs a name",
                                     directive->word->text);
        return (!pp->options.strict || expect_end(pp, directive, line, 1)) &&
               (line.items[0].word->macro != NULL) == token_is(directive, "ifdef");
    }
    size_t position = 0;
    int64_t value;
    line = macros_expand_line(pp, line);
    return condition_evaluate(pp, directive, line, &position, &value) &&
           expect_end(pp, directive, line, position) && value != 0;
}

static bool open_conditional(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (pp->conditionals.count == GLSL_MAX_NESTING)
        return preprocessor_fail(pp, ERROR_LIMIT, directive, "#if is nested more than %d deep",
                                 GLSL_MAX_NESTING);
    const bool reached = is_active(pp);
    const bool taken = reached && test_condition(pp, directive, line);
    vec_push(pp->arena, &pp->conditionals,
             ((Conditional){.opening = *directive, .active = taken, .settled = taken || !reached}));
    return true;
}

static bool continue_conditional(Preprocessor *pp, const Token *directive, Tokens line)
{
    Conditional *conditional = innermost(pp);
    const bool ends = token_is(directive, "endif");
    if (!conditional || (conditional->had_else && !ends))
        return preprocessor_fail(pp, ERROR_INPUT, directive, "this #%s has no #if to go with",
                                 directive->word->text);
    const bool tests = token_is(directive, "elif");
    conditional->had_else = !tests;
    conditional->active = !conditional->settled && (!tests || test_condition(pp, directive, line));
    conditional->settled |= conditional->active;
    pp->conditionals.count -= ends;
    return tests || !pp->options.strict || expect_end(pp, directive, line, 0);
}

static void set_version(Preprocessor *pp, Dialect version)
{
    static const char *const numbers[] = {"110", "120", "100"};
    pp->version = version;
    pp->started = true;
    macro_predefine(pp, "__VERSION__", numbers[version]);
    macro_predefine(pp, "__LINE__", "0");
    macro_predefine(pp, "__FILE__", "0");
    if (version == DIALECT_ES100)
        macro_predefine(pp, "GL_ES", "1");
    if (version == DIALECT_ES100 && !pp->options.no_highp)
        macro_predefine(pp, "GL_FRAGMENT_PRECISION_HIGH", "1");
    for (Extension extension = EXTENSION_NONE; extension < EXTENSION_COUNT; extension++)
        if (extension_is_predefined(extension, version))
            macro_predefine(pp, extension_name(extension, version), "1");
    /* These two are older than the rule that an extension starts disabled. */
    pp->extensions[EXTENSION_RECTANGLE] = pp->extensions[EXTENSION_DRAW_BUFFERS] = true;
}

static void start(Preprocessor *pp)
{
    if (!pp->started)
        set_version(pp, pp->options.es ? DIALECT_ES100 : DIALECT_110);
}

static bool read_version(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (pp->started)
        return preprocessor_fail(pp, ERROR_INPUT, directive, "#version must come before all else");
    if (line.count == 0)
        return preprocessor_fail(pp, ERROR_INPUT, directive, "#version needs a number");
    const Token *number = line.items;
    if (!token_is(number, "110") && !token_is(number, "120") && !token_is(number, "100"))
        return preprocessor_fail(
            pp, ERROR_INPUT, number,
            "#version %s is not supported: glstep reads GLSL 110, 120 and ES 100",
            number->word->text);
    pp->lexer.heading = comments_join(pp->arena, pp->lexer.heading, "\n\n", directive->comment);
    set_version(pp, token_is(number, "110")   ? DIALECT_110
                    : token_is(number, "120") ? DIALECT_120
                                              : DIALECT_ES100);
    return expect_end(pp, directive, line, 1);
}

static bool read_extension(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (line.count != 3 || line.items[0].kind != TOKEN_NAME || !token_is(&line.items[1], ":"))
        return preprocessor_fail(pp, ERROR_INPUT, directive, "expected #extension NAME : BEHAVIOR");
    const Token *name = &line.items[0];
    const Token *behavior = &line.items[2];
    const bool all = token_is(name, "all");
    const bool wanted = token_is(behavior, "require") || token_is(behavior, "enable");
    if (!wanted && !token_is(behavior, "warn") && !token_is(behavior, "disable"))
        return preprocessor_fail(pp, ERROR_INPUT, behavior,
                                 "expected require, enable, warn or disable");
    bool known = false;
    for (Extension extension = EXTENSION_NONE; extension < EXTENSION_COUNT; extension++) {
        if (all || string_equal(name->word->text, extension_name(extension, pp->version))) {
            pp->extensions[extension] = !token_is(behavior, "disable");
            known = true;
        }
    }
    if (pp->has_code && pp->options.strict)
        return preprocessor_fail(pp, ERROR_INPUT, directive,
                                 "#extension must come before any code");
    if (all && wanted)
        return preprocessor_fail(pp, ERROR_INPUT, behavior, "'all' can only warn or disable");
    if (!known && !token_is(behavior, "require") && !token_is(behavior, "disable"))
        pp->unknown_extensions = pp->unknown_extensions
                                     ? arena_format(pp->arena, "%.100s and %.100s",
                                                    pp->unknown_extensions, name->word->text)
                                     : name->word->text;
    return known || !token_is(behavior, "require") ||
           preprocessor_fail(pp, ERROR_INPUT, name, "the extension %s is not supported",
                             name->word->text);
}

static bool read_line_number(Preprocessor *pp, const Token *directive, Tokens line)
{
    size_t position = 0;
    int64_t number;
    int64_t source = pp->source_number;
    line = macros_expand_line(pp, line);
    if (!condition_evaluate(pp, directive, line, &position, &number) ||
        (position < line.count && !condition_evaluate(pp, directive, line, &position, &source)))
        return false;
    /* In desktop GLSL, #line numbers its own line. In GLSL ES it numbers the next. */
    pp->line_offset =
        (long)(number & INT32_MAX) - (long)directive->line - (pp->version == DIALECT_ES100);
    pp->source_number = (long)(source & INT32_MAX);
    return expect_end(pp, directive, line, position);
}

static const char *spell(Preprocessor *pp, Tokens line)
{
    Text text = {.arena = pp->arena};
    for (size_t i = 0; i < line.count; i++)
        text_format(&text, "%s%s", i > 0 && line.items[i].after_space ? " " : "",
                    line.items[i].word->text);
    return text_string(&text);
}

static bool read_error(Preprocessor *pp, const Token *directive, Tokens line)
{
    return preprocessor_fail(pp, ERROR_INPUT, directive, "#error %.200s", spell(pp, line));
}

static bool read_pragma(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (pp->braces > 0 && line.count > 0 &&
        (token_is(line.items, "debug") || token_is(line.items, "optimize")))
        return preprocessor_fail(pp, ERROR_INPUT, directive,
                                 "this #pragma cannot stand inside a function");
    pp->all_invariant |= line.count == 5 && token_is(&line.items[0], "STDGL") &&
                         token_is(&line.items[1], "invariant") && token_is(&line.items[3], "all");
    return true;
}

typedef struct Directive {
    const char *name;
    bool (*read)(Preprocessor *pp, const Token *directive, Tokens line);
    bool even_if_skipped;
    bool keeps_comment;
} Directive;

static const Directive directives[] = {
    {"define", macro_define, false, true},       {"undef", macro_undefine, false, false},
    {"if", open_conditional, true, false},       {"ifdef", open_conditional, true, false},
    {"ifndef", open_conditional, true, false},   {"elif", continue_conditional, true, false},
    {"else", continue_conditional, true, false}, {"endif", continue_conditional, true, false},
    {"version", read_version, false, true},      {"extension", read_extension, false, false},
    {"line", read_line_number, false, false},    {"error", read_error, false, false},
    {"pragma", read_pragma, false, false},
};

static void read_directive(Preprocessor *pp, const Token *hash)
{
    Tokens line = {0};
    while (!pp->next.starts_line && !pp->failed) {
        const Token token = take(pp);
        vec_push(pp->arena, &line, token);
    }
    if (line.count == 0 || !token_is(line.items, "version"))
        start(pp);
    if (line.count == 0 || pp->failed)
        return;
    Token *name = line.items;
    name->comment = hash->comment;
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (!token_is(name, directives[i].name))
            continue;
        if (is_active(pp) && !directives[i].keeps_comment)
            pp->loose_comment = comments_join(pp->arena, pp->loose_comment, "\n", hash->comment);
        if (is_active(pp) || directives[i].even_if_skipped)
            directives[i].read(pp, name, (Tokens){line.items + 1, line.count - 1, 0});
        return;
    }
    if (is_active(pp))
        preprocessor_fail(pp, ERROR_INPUT, name, "GLSL has no directive #%s", name->word->text);
}

Token preprocessor_read(Preprocessor *pp)
{
    for (;;) {
        Token token = take(pp);
        if (token.kind == TOKEN_END && innermost(pp))
            preprocessor_fail(pp, ERROR_INPUT, &innermost(pp)->opening, "this #%s has no #endif",
                              innermost(pp)->opening.word->text);
        if (pp->failed)
            token.kind = TOKEN_END;
        if (token.kind != TOKEN_END && token.starts_line && token_is(&token, "#")) {
            read_directive(pp, &token);
        } else if (token.kind == TOKEN_END || is_active(pp)) {
            start(pp);
            pp->has_code = true;
            pp->braces += token_is(&token, "{") - token_is(&token, "}");
            token.comment = comments_join(pp->arena, pp->loose_comment, "\n", token.comment);
            pp->loose_comment = NULL;
            return token;
        }
    }
}

bool preprocess(Preprocessor *pp)
{
    pp->lexer.continued_comments = !pp->options.strict;
    pp->next = lexer_next(&pp->lexer);
    macros_expand_file(pp);
    return !pp->failed;
}
