/* The preprocessor's directives. */
#include "shader/glsl/preprocessor.h"

bool preprocessor_fail(Preprocessor *pp, ErrorKind kind, const Token *at, const char *format, ...)
{
    if (pp->failed)
        return false;
    const Location location = {at->file ? at->file : pp->text->file, at->line, at->column};
    va_list args;
    va_start(args, format);
    error_vset_at(pp->error, kind, location, format, args);
    va_end(args);
    shader_text_quote(pp->text, location, pp->error);
    if (kind == ERROR_INPUT && pp->unknown_extensions)
        error_hint(pp->error, "The shader enables %s, which glstep does not know.",
                   pp->unknown_extensions);
    pp->fault = location;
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
    Token token = pp->next;
    token.is_conditional = pp->conditionals.count > 0;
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

static const char *spell(Preprocessor *pp, Tokens line)
{
    Text text = {.arena = pp->arena};
    for (size_t i = 0; i < line.count; i++)
        text_format(&text, "%s%s", i > 0 && line.items[i].after_space ? " " : "",
                    line.items[i].word->text);
    return text_string(&text);
}

static bool evaluate_condition(Preprocessor *pp, const Token *directive, Tokens line)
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

static bool test_condition(Preprocessor *pp, const Token *directive, Tokens line)
{
    for (size_t i = 0; i < line.count; i++) {
        Word *word = line.items[i].word;
        if (line.items[i].kind == TOKEN_NAME && !word->tested &&
            !token_is(&line.items[i], "defined"))
            vec_push(pp->arena, &pp->tested, word->text);
        word->tested = true;
    }
    const bool holds = evaluate_condition(pp, directive, line);
    /* C's conditions use macros of headers that are not at hand, such as GCC_PREREQ(4, 2). */
    if (pp->lexer.reads_c && pp->failed && pp->error->kind == ERROR_INPUT) {
        *pp->error = (Error){0};
        pp->failed = false;
    }
    return holds;
}

static bool is_repeat(const Preprocessor *pp)
{
    return pp->includers.count > 0 && pp->includers.items[pp->includers.count - 1].is_repeat;
}

/* A file that comes again is stopped by its include guard, and nothing is lost. */
static void open_branch(Preprocessor *pp, const Token *directive, Tokens line)
{
    Conditional *conditional = innermost(pp);
    const bool is_reached = pp->conditionals.count == 1 || conditional[-1].active;
    conditional->skipped = (SkippedBranch){.place = token_place(directive)};
    if (is_reached && !is_repeat(pp) && !conditional->active)
        conditional->skipped.directive =
            arena_format(pp->arena, "#%s%s%.80s", directive->word->text, line.count > 0 ? " " : "",
                         spell(pp, line));
}

/* Of C, only a string that may be a piece of a shader counts. */
static void skip(Preprocessor *pp, const Token *token)
{
    if (pp->lexer.reads_c &&
        (token->kind != TOKEN_STRING || !strpbrk(text_string(&token->word->value->text), ";#")))
        return;
    Conditional *outermost = innermost(pp);
    while (outermost > pp->conditionals.items && !outermost[-1].active)
        outermost--;
    if (outermost->skipped.directive)
        vec_push(pp->arena, &pp->skipped, outermost->skipped);
    outermost->skipped.directive = NULL;
}

/* Those of the file that included this one are out of its reach. */
static size_t own_conditionals(const Preprocessor *pp)
{
    const size_t depth = pp->includers.count;
    return pp->conditionals.count - (depth > 0 ? pp->includers.items[depth - 1].conditionals : 0);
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
    open_branch(pp, directive, line);
    return true;
}

static bool continue_conditional(Preprocessor *pp, const Token *directive, Tokens line)
{
    Conditional *conditional = innermost(pp);
    const bool ends = token_is(directive, "endif");
    if (own_conditionals(pp) == 0 || (conditional->had_else && !ends))
        return preprocessor_fail(pp, ERROR_INPUT, directive, "this #%s has no #if to go with",
                                 directive->word->text);
    const bool tests = token_is(directive, "elif");
    conditional->had_else = !tests;
    conditional->active = !conditional->settled && (!tests || test_condition(pp, directive, line));
    conditional->settled |= conditional->active;
    if (!ends)
        open_branch(pp, directive, line);
    pp->conditionals.count -= ends;
    return tests || !pp->options.strict || expect_end(pp, directive, line, 0);
}

static const char *const version_numbers[] = {"110", "120", "100"};

/* The library's, those of -D, and the one that chooses the stage. GL_ES is the language's to
 * define. */
static Strings given_macros(const Preprocessor *pp)
{
    Strings given = {0};
    for (const char *const *known = pp->library_macros; known && *known; known++)
        vec_push(pp->arena, &given, *known);
    const ShaderFiles *files = pp->text->files;
    for (size_t i = 0; files && i < files->defines.count; i++) {
        if (pp->lexer.reads_c || !definition_is_of(files->defines.items[i], "GL_ES"))
            vec_push(pp->arena, &given, files->defines.items[i]);
    }
    if (pp->text->macro)
        vec_push(pp->arena, &given, pp->text->macro);
    return given;
}

/* Each shader object has macros of its own. */
static void reset_macros(Preprocessor *pp)
{
    for (size_t i = 0; i < pp->macros.count; i++) {
        const Macro *macro = pp->macros.items[i];
        if (pp->spliced.arena && macro->name.word->macro == macro && !macro->predefined)
            text_format(&pp->spliced, "\n#undef %s\n", macro->name.word->text);
        macro->name.word->macro = NULL;
    }
    pp->macros.count = 0;
    const Strings given = given_macros(pp);
    for (size_t i = 0; i < given.count; i++) {
        macro_define_given(pp, given.items[i]);
        if (pp->spliced.arena)
            text_format(&pp->spliced, "%s%s\n", i == 0 ? "\n" : "",
                        macro_given_line(pp->arena, given.items[i]));
    }
}

static void set_version(Preprocessor *pp, Dialect version)
{
    pp->version = version;
    pp->started = true;
    reset_macros(pp);
    memset(pp->extensions, 0, sizeof pp->extensions);
    macro_predefine(pp, "__VERSION__", version_numbers[version]);
    macro_predefine(pp, "__LINE__", "0");
    macro_predefine(pp, "__FILE__", "0");
    if (version == DIALECT_ES100)
        macro_predefine(pp, "GL_ES", "1");
    if (version == DIALECT_ES100 && !pp->options.no_highp)
        macro_predefine(pp, "GL_FRAGMENT_PRECISION_HIGH", "1");
    for (Extension extension = EXTENSION_NONE; extension < EXTENSION_COUNT; extension++)
        if (extension_is_predefined(extension, version) &&
            !(version == DIALECT_ES100 && (extension_in_es(extension) & pp->options.absent)))
            macro_predefine(pp, extension_name(extension, version), "1");
    /* These two are older than the rule that an extension starts disabled. */
    pp->extensions[EXTENSION_RECTANGLE] = pp->extensions[EXTENSION_DRAW_BUFFERS] = true;
}

static void start(Preprocessor *pp)
{
    const bool goes_on = pp->part > 1 && pp->text->files;
    if (!pp->started && !goes_on)
        set_version(pp, pp->options.es ? DIALECT_ES100 : DIALECT_110);
    pp->started = true;
}

static bool read_version(Preprocessor *pp, const Token *directive, Tokens line)
{
    const bool says_it_again = pp->started && pp->includers.count > 0 && line.count == 1 &&
                               token_is(line.items, version_numbers[pp->version]);
    if (says_it_again)
        return spliced_omit(pp);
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
    pp->has_version = true;
    pp->spliced_has_version |= pp->part == 1;
    if (pp->part > 1)
        spliced_omit(pp);
    else
        spliced_catch_up(pp, token_end(&pp->directive_end));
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
    if (pp->text->files && (token_is(name, "GL_ARB_shading_language_include") ||
                            token_is(name, "GL_GOOGLE_include_directive")))
        return spliced_omit(pp);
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
        (long)(number & INT32_MAX) - (long)directive->own_line - (pp->version == DIALECT_ES100);
    pp->source_number = (long)(source & INT32_MAX);
    return expect_end(pp, directive, line, position);
}

static bool read_error(Preprocessor *pp, const Token *directive, Tokens line)
{
    return preprocessor_fail(pp, ERROR_INPUT, directive, "#error %.200s", spell(pp, line));
}

static bool read_pragma(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (line.count > 0 && token_is(line.items, "include"))
        return include_if_found(pp, directive, (Tokens){line.items + 1, line.count - 1, 0});
    if (line.count > 0 && token_is(line.items, "once"))
        include_only_once(pp);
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
    bool is_conditional; /* it counts in a skipped branch too */
    bool keeps_comment;
    bool counts_in_c;
    bool may_come_first; /* before the version is settled */
} Directive;

static const Directive directives[] = {
    {"define", macro_define, .keeps_comment = true, .counts_in_c = true},
    {"undef", macro_undefine, .counts_in_c = true},
    {"if", open_conditional, .is_conditional = true, .counts_in_c = true},
    {"ifdef", open_conditional, .is_conditional = true, .counts_in_c = true},
    {"ifndef", open_conditional, .is_conditional = true, .counts_in_c = true},
    {"elif", continue_conditional, .is_conditional = true, .counts_in_c = true},
    {"else", continue_conditional, .is_conditional = true, .counts_in_c = true},
    {"endif", continue_conditional, .is_conditional = true, .counts_in_c = true},
    {"include", include_file, .counts_in_c = true, .may_come_first = true},
    {"pragma", read_pragma, .counts_in_c = true},
    {"version", read_version, .keeps_comment = true, .may_come_first = true},
    {"extension", read_extension, .counts_in_c = false},
    {"line", read_line_number, .counts_in_c = false},
    {"error", read_error, .counts_in_c = false},
};

static const Directive *find_directive(const Preprocessor *pp, Tokens line)
{
    for (size_t i = 0; line.count > 0 && i < COUNT_OF(directives); i++) {
        if (token_is(line.items, directives[i].name))
            return directives[i].counts_in_c || !pp->lexer.reads_c ? &directives[i] : NULL;
    }
    return NULL;
}

static void read_directive(Preprocessor *pp, const Token *hash)
{
    Tokens line = {0};
    pp->directive_start = *hash;
    while (!pp->next.starts_line && !pp->failed) {
        pp->directive_end = take(pp);
        vec_push(pp->arena, &line, pp->directive_end);
    }
    const Directive *directive = find_directive(pp, line);
    if (!directive || !directive->may_come_first)
        start(pp);
    if (line.count == 0 || pp->failed)
        return;
    Token *name = line.items;
    name->comment = hash->comment;
    if (!is_active(pp) && !(directive && directive->is_conditional)) {
        for (size_t i = 0; i < line.count; i++)
            skip(pp, &line.items[i]);
        if (line.count > 1 && token_is(name, "undef") && !is_repeat(pp))
            vec_push(pp->arena, &pp->skipped_undefs, line.items[1]);
    } else if (directive) {
        if (is_active(pp) && !directive->keeps_comment)
            pp->loose_comment = comments_join(pp->arena, pp->loose_comment, "\n", hash->comment);
        directive->read(pp, name, (Tokens){line.items + 1, line.count - 1, 0});
    } else if (!pp->lexer.reads_c) {
        preprocessor_fail(pp, ERROR_INPUT, name, "GLSL has no directive #%s", name->word->text);
    }
}

Token preprocessor_read(Preprocessor *pp)
{
    for (;;) {
        Token token = take(pp);
        if (token.kind == TOKEN_END && own_conditionals(pp) > 0)
            preprocessor_fail(pp, ERROR_INPUT, &innermost(pp)->opening, "this #%s has no #endif",
                              innermost(pp)->opening.word->text);
        if (pp->failed)
            token.kind = TOKEN_END;
        if (token.kind == TOKEN_END && pp->includers.count > 0 && !pp->failed) {
            include_leave(pp);
        } else if (token.kind != TOKEN_END && token.starts_line && token_is(&token, "#")) {
            read_directive(pp, &token);
        } else if (token.kind == TOKEN_END || is_active(pp)) {
            start(pp);
            pp->has_code = true;
            pp->braces += token_is(&token, "{") - token_is(&token, "}");
            token.comment = comments_join(pp->arena, pp->loose_comment, "\n", token.comment);
            pp->loose_comment = NULL;
            if (pp->written)
                vec_push(pp->arena, pp->written, token);
            return token;
        } else {
            skip(pp, &token);
        }
    }
}

bool preprocess(Preprocessor *pp, const ShaderText *text)
{
    pp->text = text;
    pp->part++;
    pp->started = pp->has_code = false;
    pp->line_offset = pp->source_number = 0;
    pp->copied = 0;
    pp->lexer.arena = pp->arena;
    pp->lexer.continued_comments = !pp->options.strict;
    pp->lexer = lexer_for_text(&pp->lexer, text);
    if (text->bytes.size > GLSL_MAX_SOURCE_SIZE && !pp->lexer.reads_c) {
        preprocessor_fail(pp, ERROR_LIMIT, &(Token){0}, "the shader is larger than %d bytes",
                          GLSL_MAX_SOURCE_SIZE);
    } else {
        pp->next = lexer_next(&pp->lexer);
    }
    if (pp->lexer.reads_c) {
        pp->started = true;
        reset_macros(pp);
    }
    if (pp->spliced.size > 0)
        text_add(&pp->spliced, "\n");
    macros_expand_file(pp);
    spliced_catch_up(pp, pp->lexer.source.size);
    return !pp->failed;
}

bool preprocess_c(Preprocessor *pp, const ShaderText *text)
{
    pp->lexer.reads_c = true;
    return preprocess(pp, text);
}

const char *preprocessor_spliced(const Preprocessor *pp)
{
    if (!pp->has_version || pp->spliced_has_version)
        return text_string(&pp->spliced);
    return arena_format(pp->arena, "#version %s\n%s", version_numbers[pp->version],
                        text_string(&pp->spliced));
}
