/* Works on the preprocessor's tokens, and follows the statements that make strings. A `list` is
 * chains with commas between them, in braces, which is how glShaderSource takes a shader. */
#include "shader/load/c_chains.h"

#include "core/base/ascii.h"

enum { DEEPEST_CALL = 32 };

typedef VEC(StringChain) StringChains;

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

bool string_has_main(const char *text)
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
    return string_has_main(text) && strchr(text, '{') && strstr(text, "gl_") ? STRING_GLSL
                                                                             : STRING_OTHER;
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

static bool starts_program(const StringChain *element)
{
    const char *text = text_string(&element->value.text);
    return has_header(text) || string_has_main(text);
}

/* The token that stands before, with `;` for the start of the file. */
static char mark_before(const StringFinder *finder, const Token *token)
{
    return token > finder->pp.tokens.items ? token[-1].word->text[0] : ';';
}

/* As after `if (...)`, `else` or `case 1:`. */
static bool follows_condition(const StringFinder *finder, const Token *token)
{
    const char mark = mark_before(finder, token);
    return mark == ')' || mark == ':' || (mark == 'e' && token_is(token - 1, "else"));
}

static bool starts_statement(const StringFinder *finder, const Token *token)
{
    return strchr(";{}", mark_before(finder, token)) || follows_condition(finder, token);
}

static const Token *innermost(const StringFinder *finder)
{
    return finder->brackets.count > 0 ? finder->brackets.items[finder->brackets.count - 1] : NULL;
}

/* An empty variable, which takes the place of any with that name. `name` may be NULL. */
static StringVariable *new_variable(StringFinder *finder, const Token *name, const Token *setter)
{
    Arena *arena = finder->pp.arena;
    StringVariable *variable = arena_new(arena, StringVariable);
    *variable = (StringVariable){.value.text.arena = arena, .depth = finder->brackets.count};
    while (variable->depth > 0 && !token_is(finder->brackets.items[variable->depth - 1], "{") &&
           finder->brackets.count - variable->depth < DEEPEST_CALL)
        variable->depth--;
    variable->block = variable->depth > 0 ? finder->brackets.items[variable->depth - 1] : NULL;
    if (!name)
        return variable;
    const bool is_member = strchr(".>", mark_before(finder, setter)) != NULL;
    variable->is_declared =
        finder->declares_text || (!is_member && !starts_statement(finder, setter));
    variable->is_in_branch = follows_condition(finder, setter) && !finder->declares_text;
    map_put(arena, &finder->variables, name->word->text, variable);
    return variable;
}

static void extend(StringFinder *finder, StringVariable *variable, const Token *name,
                   const StringChain *chain)
{
    Arena *arena = finder->pp.arena;
    const Token *first = chain->first;
    excerpt_append(&variable->value, &chain->value);
    gap_note(&variable->gap, chain->gap);
    variable->has_start |= starts_program(chain);
    for (size_t i = 0; i < chain->variables.count; i++)
        chain->variables.items[i]->is_piece = true;
    if (variable->value.text.size == 0)
        return;
    if (!variable->string) {
        variable->string = arena_new(arena, CString);
        *variable->string =
            (CString){.name = name ? name->word->text : NULL,
                      .macro = first->origin ? first->origin->name.word->text : NULL,
                      .place = token_place(name ? name : first)};
        if (string_equal(variable->string->place.file, finder->pp.text->file))
            vec_push(arena, &finder->out->list, variable->string);
    }
    CString *string = variable->string;
    string->text = shader_text_of_excerpt(finder->pp.text, &variable->value);
    if (variable->gap.token) {
        string->gap = token_place(variable->gap.token);
        string->gap_name = variable->gap.token->word->text;
        string->gap_is_choice = variable->gap.is_choice;
    }
}

static void add_string(StringFinder *finder, const StringChain *chain)
{
    const bool is_mere_use = chain->pieces == 1 && chain->variables.count == 1;
    if (is_mere_use)
        return;
    StringVariable *variable = new_variable(finder, finder->target, finder->setter);
    /* In `name = a ? "b" : c`, the literal need not be the value. */
    const char mark = mark_before(finder, chain->first);
    variable->is_in_branch |= finder->settings++ > 0 || mark == '?' || mark == ':';
    extend(finder, variable, finder->target, chain);
}

/* `name += ...`, `name << ...`, `name.append(...)` and `strcat(name, ...)`. `start` is the
 * statement's first token. A stream that the file does not declare is taken to start empty. */
static void read_addition(StringFinder *finder, const Token *start, const Token *name,
                          const Token *operand)
{
    StringVariable *variable = map_get(&finder->variables, name->word->text);
    finder->at = operand;
    StringChain chain = chain_read_operand(finder);
    const bool is_call = strchr("(,", operand[-1].word->text[0]) != NULL;
    if (is_call && !(token_is(finder->at, ")") && token_is(finder->at + 1, ";")))
        gap_note(&chain.gap, (StringGap){.token = name});
    if (!variable && chain.pieces == 0)
        return;
    const bool has_own_header = has_header(text_string(&chain.value.text));
    if (!variable || has_own_header || (variable->has_start && starts_program(&chain))) {
        const bool is_whole = has_own_header || (!variable && token_is(name + 1, "<<"));
        variable = new_variable(finder, name, start);
        variable->gap.token = is_whole ? NULL : name;
    } else if (variable->is_in_branch || variable->block != innermost(finder) ||
               follows_condition(finder, start)) {
        gap_note(&variable->gap, (StringGap){name, .is_choice = true});
    }
    gap_note(&variable->gap, (StringGap){.token = variable->lent});
    extend(finder, variable, name, &chain);
}

/* What is known of the program that a list's elements are being joined into. */
typedef struct JoinedProgram {
    StringChain chain;
    bool has_start; /* its header or its main() */
    bool is_whole;
    long braces;
} JoinedProgram;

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
    gap_note(&chain->gap, element->gap);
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
        StringChain element = chain_read(finder);
        gap_note(&element.gap, (StringGap){.token = finder->unknown});
        finder->unknown = NULL;
        vec_push(arena, &elements, element);
        const Token *next = finder->at + 1;
        more = token_is(finder->at, ",");
        for (; more && next->kind == TOKEN_NAME && !chain_has_piece_at(finder, next); next++) {
            vec_push(arena, &elements,
                     ((StringChain){.value.text.arena = arena, .first = next, .gap.token = next}));
            more = token_is(++next, ",");
        }
        more = more && chain_has_piece_at(finder, next);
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

typedef struct Addition {
    const Token *name; /* NULL if nothing is added here */
    const Token *operand;
} Addition;

static Addition addition_at(const StringFinder *finder, const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return (Addition){0};
    if (token_is(token, "strcat") && token_is(token + 1, "(") && token[2].kind == TOKEN_NAME &&
        token_is(token + 3, ","))
        return (Addition){token + 2, token + 4};
    if (token_is(token + 1, "+=") || (token_is(token + 1, "<<") && starts_statement(finder, token)))
        return (Addition){token, token + 2};
    if (token_is(token + 1, ".") && token_is(token + 2, "append") && token_is(token + 3, "("))
        return (Addition){token, token + 4};
    return (Addition){0};
}

/* What else the code may do with a variable. */
static void follow_name(StringFinder *finder, const Token *name)
{
    static const char types[] = "string ostringstream stringstream ostrstream strstream";
    StringVariable *variable = map_get(&finder->variables, name->word->text);
    const char mark = mark_before(finder, name);
    const char *method =
        token_is(name + 1, ".") && name[2].kind == TOKEN_NAME ? name[2].word->text : "?";
    const bool is_emptied = string_equal(method, "clear") ||
                            (string_equal(method, "str") && token_is(name + 3, "(") &&
                             name[4].kind == TOKEN_STRING && name[4].word->value->text.size == 0);
    finder->declares_text |=
        !finder->target && list_has_word("char GLchar GLcharARB string", name->word->text);
    const bool is_new =
        token_is(name + 1, ";") && is_letter(mark) && list_has_word(types, name[-1].word->text);
    if (is_new || (variable && is_emptied)) {
        new_variable(finder, name, name);
    } else if (list_has_word("strcpy sprintf snprintf", name->word->text) &&
               token_is(name + 1, "(") && name[2].kind == TOKEN_NAME && token_is(name + 3, ",")) {
        finder->setter = name;
        finder->target = name + 2;
    } else if (variable && list_has_word("insert replace erase assign push_back", method)) {
        extend(finder, variable, name,
               &(StringChain){
                   .value.text.arena = finder->pp.arena, .first = name, .gap.token = name + 2});
    } else if (variable && strchr("(,&", mark) && strchr(",)", name[1].word->text[0])) {
        variable->lent = name;
    }
}

static void follow_statement(StringFinder *finder, const Token *token)
{
    const bool opens_block = token_is(token, "{") && !opens_initialiser(finder, token) &&
                             mark_before(finder, token) == ')';
    if (opens_initialiser(finder, token)) {
        finder->setter = finder->target = name_before(finder, token);
        finder->settings = 0;
    } else if (token_is(token, ";") || opens_block) {
        if (finder->target && finder->settings == 0)
            map_put(finder->pp.arena, &finder->variables, finder->target->word->text, NULL);
        finder->target = finder->unknown = NULL;
        finder->settings = 0;
        finder->declares_text = false;
    } else if (token->kind == TOKEN_NAME) {
        follow_name(finder, token);
    }
}

static void read_code(StringFinder *finder)
{
    for (finder->at = finder->pp.tokens.items; finder->at->kind != TOKEN_END;) {
        const Token *token = finder->at, *bracket = innermost(finder);
        const bool is_element =
            bracket && token_is(bracket, "{") && strchr("{,", mark_before(finder, token));
        const Addition addition = addition_at(finder, token);
        if (addition.name) {
            read_addition(finder, token, addition.name, addition.operand);
        } else if (is_element && chain_has_piece_at(finder, token)) {
            read_list(finder);
        } else if (token->kind == TOKEN_STRING ||
                   (chain_has_piece_at(finder, token) && token_is(token + 1, "+"))) {
            const StringChain chain = chain_read(finder);
            add_string(finder, &chain);
        } else {
            /* In a table's row such an element is a label. In an array of strings it is text. */
            if (is_element && finder->declares_text && mark_before(finder, bracket) == '=' &&
                token->kind == TOKEN_NAME && !list_has_word("NULL nullptr", token->word->text))
                finder->unknown = token;
            follow_statement(finder, token);
            finder->at++;
        }
        for (; token < finder->at; token++) {
            if (token_is(token, "(") || token_is(token, "{"))
                vec_push(finder->pp.arena, &finder->brackets, token);
            else if (token_is(token, ")") || token_is(token, "}"))
                finder->brackets.count -= finder->brackets.count > 0;
        }
    }
    for (size_t i = 0; i < finder->out->list.count; i++)
        finder->out->list.items[i]->kind = string_kind(finder->out->list.items[i]->text.bytes.data);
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
