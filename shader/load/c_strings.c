/* Works on the preprocessor's tokens. A `chain` is literals and string variables that stand side by
 * side or have + or << between them. A `list` is chains with commas between them, in braces, which
 * is how glShaderSource takes a shader. */
#include "shader/load/c_strings.h"

#include "core/base/ascii.h"
#include "shader/glsl/preprocessor.h"

typedef struct StringChain {
    Excerpt value;
    const Token *first;
    const Token *gap; /* the first thing in it that is no string, or NULL */
    VEC(CString *) variables;
    size_t pieces;
} StringChain;
typedef VEC(StringChain) StringChains;

typedef struct StringFinder {
    Preprocessor pp;
    const Token *at;
    const Token *declared; /* the name before the statement's `=`, or NULL */
    Map variables;         /* CString, by name */
    CStrings *out;
} StringFinder;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static bool has_header(const char *text)
{
    for (text = skip_spaces(text); *text == '#';)
        text = skip_spaces(text + strcspn(text, "\r\n"));
    return string_starts_with(text, "!!") && is_letter(text[2]);
}

static bool has_main(const char *text)
{
    for (const char *at = strstr(text, "main"); at; at = strstr(at + 1, "main")) {
        const char *before = at;
        while (before > text && strchr(" \t\r\n", before[-1]))
            before--;
        if (before - text >= 4 && string_starts_with(before - 4, "void") &&
            *skip_spaces(at + strlen("main")) == '(')
            return true;
    }
    return false;
}

StringKind string_kind(const char *text)
{
    if (has_header(text))
        return strchr(text, ';') || strstr(text, "END") ? STRING_ASSEMBLY : STRING_OTHER;
    return has_main(text) && strchr(text, '{') && strstr(text, "gl_") ? STRING_GLSL : STRING_OTHER;
}

/* GLSL(120, ...) is the usual name and form of a macro that also writes the #version. */
static Token string_of_block(Preprocessor *pp, const Token *name, Tokens block)
{
    const bool has_version = block.items[0].kind == TOKEN_NUMBER && token_is(&block.items[1], ",");
    if (!has_version)
        return tokens_to_string(pp, block, name);
    Excerpt value = {.text.arena = pp->arena};
    excerpt_add(&value,
                bytes_of_string(arena_format(pp->arena, "#version %s\n", block.items->word->text)),
                token_place(name));
    Token string = tokens_to_string(pp, (Tokens){block.items + 2, block.count - 2, 0}, name);
    excerpt_append(&value, string.word->value);
    string.word = word_of_string(pp->arena, &value);
    return string;
}

/* `NAME(... void main() ...)` is no C, unless NAME is a macro like STRINGIFY. It is taken as one
 * where the header that defines it is not at hand. */
static void stringify_blocks(Preprocessor *pp)
{
    Tokens *tokens = &pp->tokens;
    VEC(size_t) open = {0};
    size_t kept = 0, main_depth = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token token = tokens->items[kept++] = tokens->items[i];
        if (token_is(&token, "(")) {
            vec_push(pp->arena, &open, kept - 1);
        } else if (token_is(&token, "void") && token_is(&tokens->items[i + 1], "main")) {
            main_depth = open.count;
        } else if (token_is(&token, ")") && open.count > 0) {
            const size_t start = open.items[--open.count];
            if (main_depth != open.count + 1 || start == 0)
                continue;
            Token *name = &tokens->items[start - 1];
            *name = string_of_block(pp, name, (Tokens){name + 2, kept - start - 2, 0});
            kept = start;
            main_depth = 0;
        }
    }
    tokens->count = kept;
}

static CString *variable_at(const StringFinder *finder, const Token *token)
{
    const bool is_read = token->kind == TOKEN_NAME && !strchr("=[(.", token[1].word->text[0]);
    return is_read ? map_get(&finder->variables, token->word->text) : NULL;
}

static bool is_piece(const StringFinder *finder, const Token *token)
{
    return token->kind == TOKEN_STRING || variable_at(finder, token);
}

static void take_piece(StringFinder *finder, StringChain *chain)
{
    Preprocessor *pp = &finder->pp;
    const Token *token = finder->at++;
    CString *variable = variable_at(finder, token);
    chain->pieces++;
    if (!variable) {
        excerpt_append(&chain->value, token->word->value);
        return;
    }
    const ShaderText *text = &variable->text;
    const Excerpt value = {{.data = (char *)text->bytes.data, .size = text->bytes.size},
                           text->runs};
    if (preprocessor_spend(pp, text->bytes.size / STRING_BYTES_A_TOKEN, token))
        excerpt_append(&chain->value, &value);
    vec_push(pp->arena, &chain->variables, variable);
    if (variable->gap.line > 0 && !chain->gap)
        chain->gap = token;
}

/* What stands between the pieces of a stream or a sum. False if its text is not known. */
static bool add_filler(StringChain *chain, const Token *token)
{
    const char *text = token->word->text;
    if (token->word->value)
        text = text_string(&token->word->value->text); /* a character, of which '\0' is nothing */
    else if (token_is(token, "endl"))
        text = "\n";
    else if (token->kind == TOKEN_PUNCTUATOR || list_has_word("std string ends", text))
        return true;
    else if (!token_is(token - 1, "<<") || text[strspn(text, "0123456789")] || *text == '0')
        return false;
    if (*text)
        excerpt_add(&chain->value, bytes_of_string(text), token_place(token));
    return true;
}

/* After a piece: moves to the next one of its chain, if there is one. C++ may have put the pieces
 * in std::string(), or given them the suffix s. */
static bool find_next_piece(StringFinder *finder, StringChain *chain)
{
    const Token *at = finder->at;
    at += at[-1].kind == TOKEN_STRING && token_is(at, "s") && !at->after_space;
    if (token_is(at, ")") && token_is(at + 1, "+"))
        at++;
    const bool is_added = token_is(at, "+") || token_is(at, "<<");
    if (!is_added && at->kind != TOKEN_STRING && at->kind != TOKEN_NAME)
        return false;
    for (unsigned depth = 0; at->kind != TOKEN_END; at++) {
        if (is_piece(finder, at)) {
            finder->at = at;
            return true;
        }
        if (strchr(depth == 0 ? ";{}=,)" : ";{}", at->word->text[0]))
            break;
        depth += (unsigned)(token_is(at, "(") - token_is(at, ")"));
        if (!add_filler(chain, at) && !chain->gap)
            chain->gap = at;
    }
    return false;
}

static StringChain read_chain(StringFinder *finder)
{
    StringChain chain = {.value.text.arena = finder->pp.arena, .first = finder->at};
    if (chain.first > finder->pp.tokens.items) {
        const Token *before = chain.first - 1;
        const bool follows_name = before->kind == TOKEN_NAME && !token_is(before, "return");
        if (follows_name || token_is(before, "+") || token_is(before, "+="))
            chain.gap = follows_name || before == finder->pp.tokens.items ? before : before - 1;
    }
    do
        take_piece(finder, &chain);
    while (find_next_piece(finder, &chain));
    return chain;
}

static void add_string(StringFinder *finder, const StringChain *chain)
{
    Arena *arena = finder->pp.arena;
    const Token *first = chain->first;
    const bool is_mere_use = chain->pieces == 1 && chain->variables.count == 1;
    if (is_mere_use || chain->value.text.size == 0)
        return;
    CString *string = arena_new(arena, CString);
    *string = (CString){.text = shader_text_of_excerpt(finder->pp.text, &chain->value),
                        .kind = string_kind(text_string(&chain->value.text)),
                        .name = finder->declared ? finder->declared->word->text : NULL,
                        .macro = first->origin ? first->origin->name.word->text : NULL,
                        .place = token_place(finder->declared ? finder->declared : first)};
    if (chain->gap) {
        string->gap = token_place(chain->gap);
        string->gap_name = chain->gap->word->text;
    }
    for (size_t i = 0; i < chain->variables.count; i++)
        chain->variables.items[i]->is_piece = true;
    if (string->name)
        map_put(arena, &finder->variables, string->name, string);
    if (string_equal(string->place.file, finder->pp.text->file))
        vec_push(arena, &finder->out->list, string);
}

/* What is known of the program that a list's elements are being joined into. */
typedef struct JoinedProgram {
    StringChain chain;
    bool has_start; /* its header or its main() */
    bool is_whole;
    long braces;
} JoinedProgram;

static bool starts_program(const StringChain *element)
{
    const char *text = text_string(&element->value.text);
    return has_header(text) || has_main(text);
}

static void join_element(JoinedProgram *program, const StringChain *element, bool add_line_end)
{
    StringChain *chain = &program->chain;
    Arena *arena = element->value.text.arena;
    const char *text = text_string(&element->value.text);
    if (chain->pieces == 0)
        *chain = (StringChain){.value.text.arena = arena, .first = element->first};
    else if (add_line_end)
        excerpt_add(&chain->value, bytes_of_string("\n"), token_place(element->first));
    excerpt_append(&chain->value, &element->value);
    chain->pieces += element->pieces;
    chain->gap = chain->gap ? chain->gap : element->gap;
    for (size_t i = 0; i < element->variables.count; i++)
        vec_push(arena, &chain->variables, element->variables.items[i]);
    for (const char *at = text; *at; at++)
        program->braces += (*at == '{') - (*at == '}');
    program->has_start |= starts_program(element);
    program->is_whole = program->has_start && program->braces == 0 &&
                        (strstr(text, "END") || strchr(text, '}') || program->is_whole);
}

/* A list may be one program's lines, several programs, or a row of a table with a label. Where no
 * element has a line end, the host must be adding them. */
static void add_list(StringFinder *finder, StringChains elements)
{
    size_t starts = 0;
    bool has_line_ends = false;
    for (size_t i = 0; i < elements.count; i++) {
        starts += starts_program(&elements.items[i]);
        has_line_ends |= strchr(text_string(&elements.items[i].value.text), '\n') != NULL;
    }
    JoinedProgram program = {0};
    for (size_t i = 0; i < elements.count; i++) {
        const StringChain *element = &elements.items[i];
        const char *text = text_string(&element->value.text);
        const bool is_label = !strpbrk(text, "#!;(){}\n") && !strstr(text, "//");
        if (is_label && (program.chain.pieces == 0 || program.is_whole))
            continue;
        if (program.chain.pieces > 0 && (has_header(text) || (program.is_whole && starts > 0))) {
            add_string(finder, &program.chain);
            program = (JoinedProgram){0};
        }
        starts -= starts_program(element);
        join_element(&program, element, !has_line_ends);
    }
    if (program.chain.pieces > 0)
        add_string(finder, &program.chain);
}

/* A name between two strings is text that the file does not show. */
static void read_list(StringFinder *finder)
{
    Arena *arena = finder->pp.arena;
    StringChains elements = {0};
    for (bool more = true; more;) {
        const StringChain element = read_chain(finder);
        vec_push(arena, &elements, element);
        const Token *next = finder->at + 1;
        more = token_is(finder->at, ",");
        for (; more && next->kind == TOKEN_NAME && !is_piece(finder, next); next++) {
            vec_push(arena, &elements,
                     ((StringChain){.value.text.arena = arena, .first = next, .gap = next}));
            more = token_is(++next, ",");
        }
        more = more && is_piece(finder, next);
        finder->at = more ? next : finder->at;
    }
    add_list(finder, elements);
}

static const Token *name_before(const StringFinder *finder, const Token *token)
{
    const Token *first = finder->pp.tokens.items;
    for (unsigned depth = 0; token-- > first && !strchr(";{}=", token->word->text[0]);) {
        depth += (unsigned)(token_is(token, "]") - token_is(token, "["));
        if (depth == 0 && !token_is(token, "["))
            return token->kind == TOKEN_NAME ? token : NULL;
    }
    return NULL;
}

/* `std::string name("...")` and `name{"..."}` declare too. */
static bool opens_initialiser(const StringFinder *finder, const Token *token)
{
    return token_is(token, "=") || ((token_is(token, "(") || token_is(token, "{")) &&
                                    token - finder->pp.tokens.items >= 2 &&
                                    list_has_word("string string_view", token[-2].word->text));
}

static void read_code(StringFinder *finder)
{
    VEC(char) brackets = {0};
    for (finder->at = finder->pp.tokens.items; finder->at->kind != TOKEN_END;) {
        const Token *token = finder->at;
        const bool is_in_braces = brackets.count > 0 && brackets.items[brackets.count - 1] == '{';
        const bool is_element = is_in_braces && strchr("{,", token[-1].word->text[0]);
        if (is_element && is_piece(finder, token)) {
            read_list(finder);
        } else if (token->kind == TOKEN_STRING ||
                   (variable_at(finder, token) && token_is(token + 1, "+"))) {
            const StringChain chain = read_chain(finder);
            add_string(finder, &chain);
            for (; token < finder->at; token++) {
                if (token_is(token, "("))
                    vec_push(finder->pp.arena, &brackets, '(');
                brackets.count -= token_is(token, ")") && brackets.count > 0;
            }
        } else {
            if (opens_initialiser(finder, token))
                finder->declared = name_before(finder, token);
            else if (token_is(token, ";"))
                finder->declared = NULL;
            if (token_is(token, "(") || token_is(token, "{"))
                vec_push(finder->pp.arena, &brackets, token->word->text[0]);
            brackets.count -= (token_is(token, ")") || token_is(token, "}")) && brackets.count > 0;
            finder->at++;
        }
    }
}

/* A header may hold its shaders in macros that only other files use. Each is read as if the file
 * ended with `NAME = NAME;`. */
static void append_unused_macros(Preprocessor *pp)
{
    const Token end = pp->tokens.items[--pp->tokens.count];
    Token equals = {.kind = TOKEN_PUNCTUATOR, .word = lexer_word(&pp->lexer, bytes_of_string("="))};
    Token stop = {.kind = TOKEN_PUNCTUATOR, .word = lexer_word(&pp->lexer, bytes_of_string(";"))};
    /* From the last, since a macro that a later one uses is only a piece. */
    VEC(Tokens) values = {0};
    for (size_t i = pp->macros.count; i-- > 0 && !pp->failed;) {
        Macro *macro = pp->macros.items[i];
        if (macro->was_used || macro->has_parameters || macro->name.word->macro != macro ||
            !string_equal(macro->name.file, pp->text->file))
            continue;
        const Tokens body = macros_expand_line(pp, (Tokens){&macro->name, 1, 1});
        Tokens value = {0};
        vec_push(pp->arena, &value, macro->name);
        vec_push(pp->arena, &value, equals);
        for (size_t j = 0; j < body.count; j++)
            vec_push(pp->arena, &value, body.items[j]);
        vec_push(pp->arena, &value, stop);
        vec_push(pp->arena, &values, value);
    }
    for (size_t i = values.count; i-- > 0;) {
        for (size_t j = 0; j < values.items[i].count; j++)
            vec_push(pp->arena, &pp->tokens, values.items[i].items[j]);
    }
    vec_push(pp->arena, &pp->tokens, end);
}

bool c_strings_find(Arena *arena, const ShaderText *file, CStrings *strings, Error *error)
{
    StringFinder finder = {.pp = {.arena = arena, .error = error}, .out = strings};
    if (!preprocess_c(&finder.pp, file))
        return false;
    append_unused_macros(&finder.pp);
    stringify_blocks(&finder.pp);
    read_code(&finder);
    strings->skipped = finder.pp.skipped;
    return !finder.pp.failed;
}
