/* Finds the kernels, types and constants among a file's C. The kernels' heads are read first and
 * their bodies after, so a kernel may call one that stands later. */
#include "shader/brook/parser.h"

#include "shader/glsl/preprocessor.h"

int token_bracket_step(const Token *token)
{
    const char mark = token->kind == TOKEN_PUNCTUATOR ? token->word->text[0] : ' ';
    return (mark == '(' || mark == '[' || mark == '{') -
           (mark == ')' || mark == ']' || mark == '}');
}

size_t tokens_declaration_end(Tokens tokens, size_t first)
{
    long depth = 0;
    bool has_value = false;
    bool is_function = false;
    size_t at = first;
    while (at < tokens.count && tokens.items[at].kind != TOKEN_END) {
        const Token *token = &tokens.items[at++];
        has_value |= depth == 0 && token_is(token, "=");
        if (depth == 0 && token_is(token, "{"))
            is_function = !has_value && (at == first + 1 || token_is(token - 1, ")"));
        depth += token_bracket_step(token);
        if (depth < 0 || (depth == 0 && (token_is(token, ";") || is_function)))
            break;
    }
    return at;
}

static bool marks_kernel(const Token *token)
{
    return token_is(token, "kernel") || token_is(token, "reduce");
}

/* The mark may stand before the type or after it, but it is not the name. */
bool tokens_start_kernel(Tokens tokens, size_t first)
{
    for (size_t at = first; at + 1 < tokens.count && tokens.items[at].kind == TOKEN_NAME; at++) {
        if (marks_kernel(&tokens.items[at]) && tokens.items[at + 1].kind == TOKEN_NAME)
            return true;
    }
    return false;
}

static void skip_marks(KernelParser *parser)
{
    while (marks_kernel(kernel_peek(parser, 0)) ||
           list_has_word("static extern inline", kernel_peek(parser, 0)->word->text))
        kernel_take(parser);
}

/* Sizes in a parameter's brackets mean nothing. */
static void skip_to(KernelParser *parser, const char *closing)
{
    while (!kernel_at(parser, closing) && !kernel_at(parser, "{") &&
           kernel_peek(parser, 0)->kind != TOKEN_END)
        kernel_take(parser);
    kernel_expect(parser, closing);
}

/* A word that no type or name follows is the parameter's own name. */
static KernelRole parse_qualifiers(KernelParser *parser, KernelRole role, bool *is_const)
{
    while (kernel_peek(parser, 1)->kind == TOKEN_NAME || kernel_at(parser, "vout")) {
        if (kernel_at(parser, "vout"))
            kernel_refuse(parser, token_place(kernel_peek(parser, 0)), "vout",
                          "Write a flag beside each result, and compact on the host.");
        if (kernel_accept(parser, "out") || kernel_accept(parser, "inout"))
            role = ROLE_OUTPUT;
        else if (kernel_accept(parser, "reduce"))
            role = ROLE_ACCUMULATOR;
        else if (kernel_accept(parser, "iter"))
            role = ROLE_ITERATOR;
        else if (kernel_accept(parser, "const"))
            *is_const = true;
        else if (!kernel_accept(parser, "in") && !kernel_accept(parser, "uniform"))
            break;
    }
    return role;
}

static void parse_parameter(KernelParser *parser)
{
    bool is_const = false;
    KernelRole role = parse_qualifiers(parser, ROLE_CONSTANT, &is_const);
    const KernelType type = parse_kernel_type(parser);
    role = parse_qualifiers(parser, role, &is_const);
    kernel_refuse_pointer(parser);
    const Token *name = kernel_expect_name(parser, "a parameter's name");
    unsigned dimensions = 0;
    for (; kernel_accept(parser, "["); dimensions++)
        skip_to(parser, "]");
    if (dimensions > 2)
        kernel_refuse(parser, token_place(name), "a gather array of more than two dimensions",
                      "Lay the planes side by side in two dimensions.");
    if (dimensions > 0 && role != ROLE_CONSTANT)
        kernel_refuse(parser, token_place(name), "scatter (a gather array that is written)",
                      "Let each output element gather the values that belong to it.");
    if (dimensions > 0) {
        role = ROLE_GATHER;
    } else if (kernel_accept(parser, "<")) {
        skip_to(parser, ">");
        role = role == ROLE_CONSTANT ? ROLE_INPUT : role;
    }
    KernelVariable *parameter = kernel_declare(parser, name, type, role);
    parameter->is_const = is_const && !role_is_written(role);
    parameter->columns = dimensions == 2;
    parser->kernel->is_reduction |= role == ROLE_ACCUMULATOR;
    if (++parser->kernel->parameter_count > KERNEL_MAX_PARAMETERS)
        kernel_exceed(parser, parameter->location, "the parameters are", KERNEL_MAX_PARAMETERS);
}

/* The name stands before the first bracket. It is found first, as the result may be refused. */
static const Token *find_name(const KernelParser *parser)
{
    size_t ahead = 0;
    while (kernel_peek(parser, ahead)->kind == TOKEN_NAME ||
           token_is(kernel_peek(parser, ahead), "*"))
        ahead++;
    return kernel_peek(parser, ahead - 1);
}

static void parse_head(KernelParser *parser)
{
    const Token *name = find_name(parser);
    Kernel *kernel = parser->kernel = arena_new(parser->arena, Kernel);
    *kernel = (Kernel){name->word->text, token_place(name), kernel_peek(parser, 0)->comment,
                       .file = parser->file};
    if (map_get(&parser->kernels, kernel->name))
        kernel_fail(parser, kernel->location, "there are two kernels named '%s'", kernel->name);
    if (parser->file->kernels.count == KERNEL_MAX_KERNELS)
        kernel_exceed(parser, kernel->location, "the kernels are", KERNEL_MAX_KERNELS);
    map_put(parser->arena, &parser->kernels, kernel->name, kernel);
    vec_push(parser->arena, &parser->file->kernels, kernel);
    skip_marks(parser);
    kernel->result = parse_kernel_type(parser);
    skip_marks(parser);
    kernel_refuse_pointer(parser);
    kernel_expect_name(parser, "the kernel's name");
    kernel_expect(parser, "(");
    if (kernel_at(parser, "void") && token_is(kernel_peek(parser, 1), ")"))
        kernel_take(parser);
    for (bool more = !kernel_at(parser, ")"); more; more = kernel_accept(parser, ","))
        parse_parameter(parser);
    kernel_expect(parser, ")");
    kernel->opening = kernel_peek(parser, 0);
}

/* The library comes before the host's functions, which often stand in for it on the CPU. */
Kernel *kernel_for_call(KernelParser *parser, const char *name)
{
    Kernel *callee = map_get(&parser->kernels, name);
    const Token *function = map_get(&parser->functions, name);
    if (callee || !function || library_has(name) || parser->failed)
        return callee;
    const KernelParser caller = *parser;
    parser->position = (size_t)(function - parser->tokens.items);
    parse_head(parser);
    callee = parser->kernel;
    callee->is_plain = true;
    callee->is_refused = parser->failed;
    parser->kernel = caller.kernel;
    parser->position = caller.position;
    return callee;
}

/* A refusal ends one kernel, and the next is read all the same. False after an error. */
static bool settle(KernelParser *parser, Kernel *kernel)
{
    if (parser->refusal) {
        kernel->is_refused = true;
        if (parser->refusal->what)
            vec_push(parser->arena, &parser->file->refusals, *parser->refusal);
        parser->refusal = NULL;
        parser->failed = false;
    }
    return !parser->failed;
}

/* Lists the names that a declaration at file scope declares. */
static void note_names(KernelParser *parser, Map *map, size_t first, size_t end)
{
    long depth = 0;
    for (size_t at = first; at + 1 < end; at++) {
        const Token *token = &parser->tokens.items[at];
        if (depth == 0 && token->kind == TOKEN_NAME && strchr("=[;,{", token[1].word->text[0]) &&
            !map_get(map, token->word->text))
            map_put(parser->arena, map, token->word->text, &parser->tokens.items[first]);
        depth += token_bracket_step(token);
    }
}

/* The host's types may hold anything. Such a type is an error only where a kernel uses it. */
static void try_type_definition(KernelParser *parser, size_t first, size_t end)
{
    Error *error = parser->error;
    Error ignored;
    parser->error = &ignored;
    parse_type_definition(parser);
    if (parser->failed)
        note_names(parser, &parser->unreadable, first, end);
    parser->error = error;
    parser->failed = false;
    parser->refusal = NULL;
}

static bool read_heads(KernelParser *parser)
{
    const Tokens tokens = parser->tokens;
    for (size_t first = 0, end = 0; tokens.items[first].kind != TOKEN_END; first = end) {
        end = tokens_declaration_end(tokens, first);
        parser->position = first;
        const bool is_prototype = end >= first + 2 && token_is(&tokens.items[end - 1], ";") &&
                                  token_is(&tokens.items[end - 2], ")");
        if (tokens_start_kernel(tokens, first) && !is_prototype) {
            parse_head(parser);
            if (!settle(parser, parser->kernel))
                return false;
        } else if (token_is(&tokens.items[end - 1], "}") &&
                   tokens.items[first].kind == TOKEN_NAME) {
            map_put(parser->arena, &parser->functions, find_name(parser)->word->text,
                    &tokens.items[first]);
        } else if (kernel_at(parser, "typedef") || kernel_at(parser, "struct") ||
                   kernel_at(parser, "enum")) {
            try_type_definition(parser, first, end);
        } else if (token_is(kernel_peek(parser, kernel_at(parser, "static")), "const")) {
            note_names(parser, &parser->constants, first, end);
        }
    }
    return true;
}

/* A host always has <math.h> and <float.h>, so its kernels have their numbers. */
static const char *const library_macros[] = {
    "M_E=2.718281828459045",
    "M_LOG2E=1.442695040888963",
    "M_LOG10E=0.4342944819032518",
    "M_LN2=0.6931471805599453",
    "M_LN10=2.302585092994046",
    "M_PI=3.141592653589793",
    "M_PI_2=1.570796326794897",
    "M_PI_4=0.7853981633974483",
    "M_1_PI=0.3183098861837907",
    "M_2_PI=0.6366197723675813",
    "M_2_SQRTPI=1.128379167095513",
    "M_SQRT2=1.414213562373095",
    "M_SQRT1_2=0.7071067811865475",
    "INT_MAX=2147483647",
    "INT_MIN=(-2147483648)",
    "FLT_MAX=3.402823466e38f",
    "FLT_MIN=1.175494351e-38f",
    "FLT_EPSILON=1.192092896e-7f",
    NULL,
};

KernelFile *kernel_file_read(Arena *arena, const ShaderText *text, Error *error)
{
    KernelFile *file = arena_new(arena, KernelFile);
    *file = (KernelFile){.arena = arena, .text = *text};
    Preprocessor pp = {.arena = arena,
                       .error = error,
                       .written = &file->written,
                       .library_macros = library_macros};
    if (!preprocess_c(&pp, &file->text))
        return NULL;
    for (size_t i = 0; i < pp.macros.count; i++)
        vec_push(arena, &file->macros, pp.macros.items[i]);
    file->skipped_undefs = pp.skipped_undefs;
    KernelParser parser = {.arena = arena, .file = file, .error = error, .tokens = pp.tokens};
    matrices_declare(&parser);
    if (!read_heads(&parser))
        return NULL;
    for (size_t i = 0; i < file->kernels.count; i++) {
        Kernel *kernel = file->kernels.items[i];
        if (!kernel->is_refused)
            parse_kernel_body(&parser, kernel);
        if (!settle(&parser, kernel))
            return NULL;
    }
    kernels_follow_calls(&parser);
    return parser.failed ? NULL : file;
}

static bool stands_before(Location a, Location b)
{
    return string_equal(a.file, b.file) &&
           (a.line < b.line || (a.line == b.line && a.column < b.column));
}

bool kernel_file_accept(const KernelFile *file, Error *error)
{
    const KernelRefusal *first = NULL;
    for (size_t i = 0; i < file->refusals.count; i++) {
        if (!first || stands_before(file->refusals.items[i].location, first->location))
            first = &file->refusals.items[i];
    }
    if (!first)
        return true;
    error_set_at(error, ERROR_REFUSED, first->location, "%s is not supported", first->what);
    shader_text_quote(&file->text, first->location, error);
    error_hint(error, "%s", first->way_out);
    return false;
}

Kernel *kernel_find(const KernelFile *file, const char *name)
{
    for (size_t i = 0; i < file->kernels.count; i++) {
        if (string_equal(file->kernels.items[i]->name, name))
            return file->kernels.items[i];
    }
    return NULL;
}
