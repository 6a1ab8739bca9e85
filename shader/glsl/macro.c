/* Defines and expands macros, by the rules of C++ that GLSL refers to. */
#include "shader/glsl/preprocessor.h"

typedef struct MacroScan {
    Preprocessor *pp;
    bool from_file; /* more comes from there when `pending` is empty */
    bool in_directive;
    Tokens pending; /* the next token is the last */
    Tokens out;
} MacroScan;

typedef struct Argument {
    Tokens written;
    Tokens expanded;
    bool is_expanded;
} Argument;
typedef VEC(Argument) MacroArguments;

static bool read_parameters(Preprocessor *pp, Macro *macro, Tokens line, size_t *position)
{
    macro->has_parameters = true;
    size_t at = 2;
    while (at + 1 < line.count && line.items[at].kind == TOKEN_NAME) {
        for (size_t i = 0; i < macro->parameters.count; i++)
            if (macro->parameters.items[i].word == line.items[at].word)
                return preprocessor_fail(pp, ERROR_INPUT, &line.items[at],
                                         "the macro has two parameters named '%s'",
                                         line.items[at].word->text);
        if (macro->parameters.count == GLSL_MAX_NESTING)
            return preprocessor_fail(pp, ERROR_LIMIT, &line.items[at],
                                     "a macro has more than %d parameters", GLSL_MAX_NESTING);
        vec_push(pp->arena, &macro->parameters, line.items[at++]);
        if (!token_is(&line.items[at], ",") || at + 1 == line.count ||
            line.items[at + 1].kind != TOKEN_NAME)
            break;
        at++;
    }
    /* C's `...`, which may follow a name. */
    at += pp->lexer.reads_c && at + 1 < line.count && token_is(&line.items[at], ",");
    if (pp->lexer.reads_c && at + 3 < line.count && token_is(&line.items[at], ".")) {
        Token rest = line.items[at];
        rest.word = lexer_word(&pp->lexer, bytes_of_string("__VA_ARGS__"));
        if (line.items[at - 1].kind != TOKEN_NAME)
            vec_push(pp->arena, &macro->parameters, rest);
        at += strlen("...");
    }
    *position = at + 1;
    return (at < line.count && token_is(&line.items[at], ")")) ||
           preprocessor_fail(pp, ERROR_INPUT, &line.items[at < line.count ? at : at - 1],
                             "expected parameter names and ')'");
}

static bool same_tokens(Tokens a, Tokens b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (a.items[i].word != b.items[i].word)
            return false;
    return a.count == b.count;
}

static bool check_name(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (line.count == 0 || line.items[0].kind != TOKEN_NAME) {
        preprocessor_fail(pp, ERROR_INPUT, line.count > 0 ? line.items : directive,
                          "#%s needs a name", directive->word->text);
        return false;
    }
    const Word *word = line.items[0].word;
    const bool reserved =
        string_starts_with(word->text, "GL_") || (word->macro && word->macro->predefined);
    if (token_is(line.items, "defined") || (reserved && pp->options.strict))
        return preprocessor_fail(pp, ERROR_INPUT, line.items, "the macro name '%s' is reserved",
                                 word->text);
    return true;
}

bool macro_define(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (!check_name(pp, directive, line))
        return false;
    Macro *macro = arena_new(pp->arena, Macro);
    macro->name = line.items[0];
    macro->name.comment = directive->comment;
    macro->name.remark = line.items[line.count - 1].remark;
    size_t position = 1;
    const bool has_parameters =
        line.count > 1 && token_is(&line.items[1], "(") && !line.items[1].after_space;
    if (has_parameters && !read_parameters(pp, macro, line, &position))
        return false;
    macro->body = (Tokens){line.items + position, line.count - position, 0};
    if (macro->body.count > 0 &&
        (token_is(macro->body.items, "##") || token_is(&line.items[line.count - 1], "##")))
        return preprocessor_fail(pp, ERROR_INPUT, &macro->name, "'##' needs a token on each side");
    for (size_t i = 0; i < macro->body.count && has_parameters && !pp->lexer.reads_c; i++)
        if (token_is(&macro->body.items[i], "#"))
            return preprocessor_fail(pp, ERROR_INPUT, &macro->body.items[i],
                                     "GLSL has no strings for '#' to make");
    Word *word = macro->name.word;
    const Macro *old = word->macro;
    if (old && old->has_parameters == macro->has_parameters &&
        same_tokens(old->parameters, macro->parameters) && same_tokens(old->body, macro->body))
        return true;
    if (old && old->part == pp->part && !pp->lexer.reads_c)
        return preprocessor_fail(pp, ERROR_INPUT, &macro->name,
                                 "'%s' is already defined as something else", word->text);
    word->macro = macro;
    word->defined++;
    macro->part = pp->part;
    vec_push(pp->arena, &pp->macros, macro);
    return true;
}

const char *macro_given_line(Arena *arena, const char *definition)
{
    const size_t length = strcspn(definition, "=");
    return arena_format(arena, "#define %.*s %s", (int)length, definition,
                        definition[length] ? definition + length + 1 : "1");
}

void macro_define_given(Preprocessor *pp, const char *definition)
{
    const ShaderText text = {.file = arena_format(pp->arena, "-D %s", definition),
                             .bytes = bytes_of_string(macro_given_line(pp->arena, definition))};
    Lexer lexer = lexer_for_text(&pp->lexer, &text);
    lexer_next(&lexer); /* the `#` */
    const Token directive = lexer_next(&lexer);
    Tokens line = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        token.line = token.column = 0;
        vec_push(pp->arena, &line, token);
    }
    pp->lexer.words = lexer.words;
    macro_define(pp, &directive, line);
}

bool macro_undefine(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (!check_name(pp, directive, line))
        return false;
    line.items[0].word->macro = NULL;
    return line.count == 1 || !pp->options.strict ||
           preprocessor_fail(pp, ERROR_INPUT, &line.items[1], "#undef takes one name");
}

static Token number_token(Preprocessor *pp, const char *text)
{
    return (Token){.kind = TOKEN_NUMBER, .word = lexer_word(&pp->lexer, bytes_of_string(text))};
}

void macro_predefine(Preprocessor *pp, const char *name, const char *value)
{
    Macro *macro = arena_new(pp->arena, Macro);
    macro->predefined = true;
    macro->name.word = lexer_word(&pp->lexer, bytes_of_string(name));
    macro->name.word->macro = macro;
    macro->part = pp->part;
    vec_push(pp->arena, &pp->macros, macro);
    vec_push(pp->arena, &macro->body, number_token(pp, value));
}

static Token take_any(MacroScan *expansion)
{
    Preprocessor *pp = expansion->pp;
    if (expansion->pending.count > 0 && !pp->failed)
        return expansion->pending.items[--expansion->pending.count];
    if (expansion->from_file && !pp->failed)
        return preprocessor_read(pp);
    return (Token){.kind = TOKEN_END, .word = lexer_word(&pp->lexer, bytes_of_string(""))};
}

/* Passes over the ends of expansions. */
static Token take(MacroScan *expansion)
{
    Token token = take_any(expansion);
    for (; token.kind == TOKEN_MACRO_END; token = take_any(expansion))
        token.origin->active = false;
    token.painted |= token.word->macro && token.word->macro->active;
    return token;
}

static void put_back(MacroScan *expansion, Token token)
{
    vec_push(expansion->pp->arena, &expansion->pending, token);
}

static bool read_arguments(MacroScan *expansion, const Token *name, const Macro *macro,
                           MacroArguments *arguments)
{
    Preprocessor *pp = expansion->pp;
    vec_push(pp->arena, arguments, (Argument){0});
    for (unsigned depth = 0;;) {
        const Token token = take(expansion);
        if (token.kind == TOKEN_END || !preprocessor_spend(pp, 1, name))
            return preprocessor_fail(pp, ERROR_INPUT, name, "the arguments of '%s' have no ')'",
                                     name->word->text);
        if (depth == 0 && token_is(&token, ")"))
            break;
        depth += (unsigned)(token_is(&token, "(") - token_is(&token, ")"));
        /* In C the last parameter takes the rest, as `...` does, and as MSVC lets any. */
        const bool is_last = pp->lexer.reads_c && arguments->count >= macro->parameters.count;
        if (depth == 0 && token_is(&token, ",") && !is_last)
            vec_push(pp->arena, arguments, (Argument){0});
        else
            vec_push(pp->arena, &arguments->items[arguments->count - 1].written, token);
    }
    if (macro->parameters.count == 0 && arguments->count == 1 &&
        (arguments->items[0].written.count == 0 || pp->lexer.reads_c))
        arguments->count = 0;
    while (pp->lexer.reads_c && arguments->count < macro->parameters.count)
        vec_push(pp->arena, arguments, (Argument){0});
    return arguments->count == macro->parameters.count ||
           preprocessor_fail(pp, ERROR_INPUT, name, "the macro '%s' takes %zu arguments, not %zu",
                             name->word->text, macro->parameters.count, arguments->count);
}

static void expand(MacroScan *expansion);

static Tokens expand_list(Preprocessor *pp, Tokens list, bool in_directive)
{
    MacroScan expansion = {.pp = pp, .in_directive = in_directive};
    for (size_t i = list.count; i-- > 0;)
        put_back(&expansion, list.items[i]);
    if (++pp->nesting > GLSL_MAX_NESTING && list.count > 0)
        preprocessor_fail(pp, ERROR_LIMIT, list.items, "macros are nested more than %d deep",
                          GLSL_MAX_NESTING);
    expand(&expansion);
    pp->nesting--;
    return expansion.out;
}

Tokens macros_expand_line(Preprocessor *pp, Tokens line)
{
    return expand_list(pp, line, true);
}

static void paste(Preprocessor *pp, Token *left, const Token *right)
{
    if (!preprocessor_spend(pp, strlen(left->word->text) + strlen(right->word->text), left))
        return;
    const char *text = arena_format(pp->arena, "%s%s", left->word->text, right->word->text);
    Lexer lexer = {.arena = pp->arena, .words = pp->lexer.words, .source = bytes_of_string(text)};
    const Token joined = lexer_next(&lexer);
    pp->lexer.words = lexer.words;
    if (pp->lexer.reads_c && !token_is(&joined, text)) {
        *left = *right; /* as in L##"text", and the `, ##__VA_ARGS__` of GNU C */
        return;
    }
    if (!token_is(&joined, text) || pp->version == DIALECT_ES100)
        preprocessor_fail(pp, ERROR_INPUT, left, "'##' cannot make a token of '%s'", text);
    left->kind = joined.kind;
    left->word = joined.word;
    left->painted = false;
}

/* What token number `at` of a macro's body stands for. */
static Tokens replacement(MacroScan *expansion, const Macro *macro, MacroArguments arguments,
                          size_t at)
{
    const Tokens body = macro->body;
    for (size_t i = 0; i < arguments.count; i++) {
        if (macro->parameters.items[i].word != body.items[at].word)
            continue;
        Argument *argument = &arguments.items[i];
        if ((at > 0 && body.items[at - 1].word->text[0] == '#') ||
            (at + 1 < body.count && token_is(&body.items[at + 1], "##")))
            return argument->written;
        if (!argument->is_expanded)
            argument->expanded =
                expand_list(expansion->pp, argument->written, expansion->in_directive);
        argument->is_expanded = true;
        return argument->expanded;
    }
    return (Tokens){&body.items[at], 1, 1};
}

/* The macro's body with its arguments put in. The body's own tokens get the place of the use. */
static Tokens substitute(MacroScan *expansion, const Token *name, const Macro *macro,
                         MacroArguments arguments)
{
    Preprocessor *pp = expansion->pp;
    Tokens result = {0};
    size_t operand_start = 0;
    for (size_t at = 0; at < macro->body.count && !pp->failed; at++) {
        if (token_is(&macro->body.items[at], "##"))
            continue;
        if (macro->has_parameters && token_is(&macro->body.items[at], "#") &&
            at + 1 < macro->body.count) {
            const Tokens operand = replacement(expansion, macro, arguments, ++at);
            const Token string = tokens_to_string(pp, operand, name);
            vec_push(pp->arena, &result, string);
            continue;
        }
        const bool pasting = at > 0 && token_is(&macro->body.items[at - 1], "##");
        operand_start = pasting ? operand_start : result.count;
        const Tokens part = replacement(expansion, macro, arguments, at);
        preprocessor_spend(pp, part.count + 1, name);
        for (size_t i = 0; i < part.count && !pp->failed; i++) {
            Token token = part.items[i];
            if (!pp->lexer.reads_c)
                token.comment = token.remark = NULL;
            if (token.kind == TOKEN_STRING)
                preprocessor_spend(pp, token.word->value->text.size / STRING_BYTES_A_TOKEN, name);
            if (part.items == &macro->body.items[at]) {
                token.file = name->file;
                token.line = name->line;
                token.own_line = name->own_line;
                token.column = name->column;
            }
            if (i == 0 && pasting && result.count > operand_start)
                paste(pp, &result.items[result.count - 1], &token);
            else
                vec_push(pp->arena, &result, token);
        }
    }
    return result;
}

/* False if the name turns out to be no use of its macro. */
static bool expand_macro(MacroScan *expansion, const Token *name)
{
    Macro *macro = name->word->macro;
    MacroArguments arguments = {0};
    if (macro->has_parameters) {
        const Token next = take(expansion);
        if (!token_is(&next, "(")) {
            put_back(expansion, next);
            return false;
        }
        if (!read_arguments(expansion, name, macro, &arguments))
            return true;
    }
    const Tokens result = substitute(expansion, name, macro, arguments);
    if (result.count > 0) {
        result.items[0].comment = name->comment;
        result.items[0].after_blank_line = name->after_blank_line;
        result.items[0].after_space = name->after_space || name->starts_line;
        result.items[result.count - 1].remark = name->remark;
    }
    macro->active = macro->was_used = true;
    put_back(expansion, (Token){.kind = TOKEN_MACRO_END,
                                .word = name->word,
                                .origin = macro,
                                .span = (unsigned)expansion->out.count});
    for (size_t i = result.count; i-- > 0;)
        put_back(expansion, result.items[i]);
    return true;
}

/* Marks what a macro became, so that the parser can keep its name. */
static void end_macro(MacroScan *expansion, const Token *end)
{
    Macro *macro = end->origin;
    macro->active = false;
    if (!macro->has_parameters && !macro->predefined && expansion->out.count > end->span) {
        expansion->out.items[end->span].origin = macro;
        expansion->out.items[end->span].span = (unsigned)expansion->out.count - end->span;
    }
}

static void become_number(Preprocessor *pp, Token *token, long value)
{
    token->kind = TOKEN_NUMBER;
    token->word = number_token(pp, arena_format(pp->arena, "%ld", value)).word;
}

static void read_defined(MacroScan *expansion, Token *token)
{
    Token name = take(expansion);
    const bool parenthesised = token_is(&name, "(");
    if (parenthesised)
        name = take(expansion);
    const Token closing = parenthesised ? take(expansion) : name;
    if (name.kind != TOKEN_NAME || (parenthesised && !token_is(&closing, ")")))
        preprocessor_fail(expansion->pp, ERROR_INPUT, token, "'defined' takes one name");
    become_number(expansion->pp, token, name.word->macro != NULL);
}

static void expand(MacroScan *expansion)
{
    Preprocessor *pp = expansion->pp;
    for (;;) {
        Token token = take_any(expansion);
        if (token.kind == TOKEN_MACRO_END) {
            end_macro(expansion, &token);
            continue;
        }
        const Macro *macro = token.word->macro;
        token.painted |= macro && macro->active;
        if (expansion->in_directive && token_is(&token, "defined"))
            read_defined(expansion, &token);
        else if (token_is(&token, "__LINE__"))
            become_number(pp, &token, (long)token.own_line + pp->line_offset);
        else if (token_is(&token, "__FILE__"))
            become_number(pp, &token, pp->source_number);
        else if (macro && !token.painted && expand_macro(expansion, &token))
            continue;
        token.word->plain |= expansion->from_file;
        if (token.kind != TOKEN_END || expansion->from_file)
            vec_push(pp->arena, &expansion->out, token);
        if (token.kind == TOKEN_END)
            return;
    }
}

void macros_expand_file(Preprocessor *pp)
{
    MacroScan expansion = {.pp = pp, .from_file = true};
    expand(&expansion);
    pp->tokens = expansion.out;
}
