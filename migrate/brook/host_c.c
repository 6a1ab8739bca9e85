/* Brook's own compiler writes C++, so hosts lean on a few of its liberties. Those get a form in C.
 * C++ itself, and the calls that glstep lacks, are refused. */
#include "migrate/brook/host_scan.h"

#include "shader/glsl/preprocessor.h"

bool is_library_name(const char *name)
{
    /* What brook_host.h declares that a program is likely to declare too, and what a GL driver
     * would find in the program in place of the C library's. */
    static const char names[] =
        "streamRead streamWrite streamPrint streamSwap streamSize brmalloc brcalloc brrealloc "
        "brfree "
        "printf fprintf sprintf snprintf scanf sscanf fscanf puts putchar getchar getline fopen "
        "fclose fread fwrite fflush remove rename perror "
        "malloc calloc realloc free exit abort atoi atol atof rand srand random srandom drand48 "
        "abs labs div qsort bsearch getenv system select "
        "memcpy memset memcmp memmove strlen strcmp strncmp strcpy strcat index ffs "
        "sqrt sqrtf cbrt fabs fabsf floor floorf ceil ceilf round roundf trunc rint fmod fmodf "
        "modf "
        "remainder fmin fmax fminf fmaxf fma fdim pow powf exp expf exp2 log logf log2 log10 sin "
        "sinf cos cosf tan asin acos atan atan2 sinh cosh tanh hypot erf gamma finite nan "
        "erfc lgamma tgamma exp10 ldexp frexp logb drem significand rewind rindex daylight "
        "timezone "
        "y0 y1 yn j0 j1 jn time clock read write open close link sync pipe poll send";
    return list_has_word(names, name);
}

typedef struct RefusedWord {
    const char *word;
    const char *next; /* the token after it, or NULL for any name */
    const char *what;
    const char *way_out;
} RefusedWord;

#define USE_C "Write the host in C. C++ can call it through extern \"C\"."

static const RefusedWord refused_words[] = {
    {"streamGatherOp", "(", "streamGatherOp", "Use a kernel with a gather array."},
    {"streamScatterOp", "(", "streamScatterOp (scatter)",
     "Let each output element gather the values that belong to it."},
    {"streamSetWriteMask", "(", "a write mask",
     "Pass the old values in, and choose in the kernel."},
    {":", ":", "a C++ host (`::`)", USE_C},
    {"class", NULL, "a C++ host (`class`)", USE_C},
    {"namespace", NULL, "a C++ host (`namespace`)", USE_C},
    {"new", NULL, "a C++ host (`new`)", USE_C},
    {"template", "<", "a C++ host (`template`)", USE_C},
    {"extern", "\"", "a C++ host (`extern \"C\"`)", USE_C},
};

static void refuse_words(HostScan *scan, size_t index)
{
    const Token *token = host_token(scan, index);
    for (size_t i = 0; i < COUNT_OF(refused_words); i++) {
        const RefusedWord *row = &refused_words[i];
        if (!token_is(token, row->word) ||
            !(row->next ? host_is(scan, index + 1, row->next) : host_is_name(scan, index + 1)))
            continue;
        if (token->kind == TOKEN_NAME ||
            (token[1].offset == token->offset + 1 && host_is_name(scan, index + 2)))
            host_refuse(scan, index, row->what, row->way_out);
    }
}

/* C has no number 0629. Brook's own compiler stops at the 9, and the program's results rest on
 * that. */
static void mend_octal(HostScan *scan, size_t index)
{
    const Token *token = host_token(scan, index);
    const char *text = token->word->text;
    const size_t octal = strspn(text, "01234567");
    if (token->kind != TOKEN_NUMBER || text[0] != '0' || text[octal] == '\0' ||
        text[strspn(text, "0123456789")] != '\0')
        return;
    const char *start = arena_copy(scan->arena, text, octal);
    host_replace(scan, index, index, start);
    vec_push(scan->arena, &scan->host->notes,
             arena_format(scan->arena,
                          "%s:%u: %.40s is no octal number. It is read as %.40s, as Brook's own "
                          "compiler reads it.",
                          token->file, token->line, text, start));
}

/* One past the operand of a cast. */
static size_t operand_end(const HostScan *scan, size_t index)
{
    for (;;) {
        size_t after_type = index + 1;
        KernelType type;
        const bool is_cast = host_is(scan, index, "(") &&
                             (tokens_read_type(scan->file, scan->tokens, &after_type, &type) ||
                              refused_type_way_out(host_token(scan, after_type++)->word->text)) &&
                             host_is(scan, after_type, ")");
        const char *word = host_token(scan, index)->word->text;
        index = host_next(scan, index);
        if (!is_cast && !list_has_word("+ - * ! ~ ++ --", word))
            break;
    }
    for (;; index = host_next(scan, index)) {
        if (host_is(scan, index, ".") || host_is_arrow(scan, index + 1))
            index += host_is(scan, index, ".") ? 1 : 2;
        else if (!list_has_word("( [ ++ --", host_token(scan, index)->word->text))
            return index;
    }
}

/* On the host a fixed is a struct, to which only C++ can cast. */
static void mend_fixed_cast(HostScan *scan, size_t index)
{
    const size_t end = operand_end(scan, index + 2);
    const bool is_cast = host_is(scan, index - 1, "(") && host_is(scan, index + 1, ")") &&
                         (!host_is_name(scan, index - 2) || host_is(scan, index - 2, "return")) &&
                         !host_is(scan, index + 2, "{");
    if (!is_cast || end > scan->tokens.count)
        return;
    host_replace(scan, index - 1, index + 1, "fixed(");
    host_insert_after(scan, end - 1, ")");
}

void host_scan_dialect(HostScan *scan, size_t index)
{
    const Token *token = host_token(scan, index);
    const char *word = token->word->text;
    refuse_words(scan, index);
    mend_octal(scan, index);
    if (token->kind != TOKEN_NAME)
        return;
    if (host_is(scan, index + 1, "(") &&
        list_has_word("malloc calloc realloc alloca brmalloc brcalloc brrealloc", word))
        vec_push(scan->arena, &scan->host->allocations, token_place(token));
    KernelType type;
    if (!kernel_type_parse(word, &type))
        return;
    if (host_is(scan, index + 1, "&") && host_is_name(scan, index + 2) && !scan->is_macro)
        host_refuse(scan, index + 1, "a C++ host (a reference)", USE_C);
    if (token_is(token, "fixed"))
        mend_fixed_cast(scan, index);
    /* float4( would start the constructor, which is a macro. */
    const bool has_constructor = type.lanes > 1 || type.base == KERNEL_FIXED;
    const size_t after = host_next(scan, index + 1);
    if (has_constructor && host_is(scan, index + 1, "(") && host_is(scan, index + 2, "*") &&
        (host_is(scan, after, "[") || host_is(scan, after, "(")))
        host_replace(scan, index, index, arena_format(scan->arena, "__typeof__(%s)", word));
}

static bool is_constant_word(const HostScan *scan, const Token *token, unsigned depth)
{
    const Macro *macro = token->word->macro;
    if (token->kind == TOKEN_NUMBER)
        return !strchr(token->word->text, '.');
    if (token->kind == TOKEN_PUNCTUATOR)
        return !token_is(token, ",") && !token_is(token, "{");
    bool is_constant = macro && !macro->has_parameters && depth < 3 && macro->body.count < 32;
    for (size_t i = 0; is_constant && i < macro->body.count; i++)
        is_constant = is_constant_word(scan, &macro->body.items[i], depth + 1);
    return is_constant || map_get(&scan->constants, token->word->text) ||
           map_get(&scan->enumerators, token->word->text);
}

/* In C++, `const int n = 8;` can size an array. In C only an enum can. */
void host_scan_constant(HostScan *scan, size_t index, bool rewrites)
{
    size_t name = index + host_is(scan, index, "static");
    KernelType type;
    if (!host_is(scan, name++, "const") ||
        !tokens_read_type(scan->file, scan->tokens, &name, &type) || type.lanes > 1 ||
        (type.base != KERNEL_INT && type.base != KERNEL_UINT) || !host_is(scan, name + 1, "="))
        return;
    size_t end = name + 2;
    while (!host_is(scan, end, ";")) {
        if (!is_constant_word(scan, host_token(scan, end++), 0))
            return;
    }
    const Token *token = host_token(scan, name);
    if (rewrites && type.base == KERNEL_UINT)
        vec_push(
            scan->arena, &scan->host->notes,
            arena_format(scan->arena,
                         "%s:%u: '%.40s' becomes an enum, so that it can be a size in C. It is "
                         "then signed: cast it to unsigned where it meets a negative number.",
                         token->file, token->line, token->word->text));
    if (rewrites) {
        host_replace(scan, index, name - 1, "enum {");
        host_replace(scan, end, end, " };");
    } else {
        map_put(scan->arena, &scan->constants, token->word->text, scan);
    }
}

static void scan_function_head(HostScan *scan)
{
    size_t open = 0;
    while (host_is_name(scan, open) || host_is(scan, open, "*"))
        open++;
    if (open == 0 || !host_is(scan, open, "(") || !host_is_name(scan, open - 1))
        return;
    const char *name = host_token(scan, open - 1)->word->text;
    const size_t after = host_next(scan, open);
    const bool is_prototype = host_is(scan, after, ";");
    if (string_equal(name, "main") && !is_prototype) {
        scan->host->has_main = true;
        if (open == 1)
            host_insert(scan, 0, "int ");
    }
    if (is_library_name(name) && host_is(scan, after, "{"))
        strings_add_once(scan->arena, &scan->host->renamed, name);
}

/* The program may not have included the header that has the name, but brook_host.h has. */
static void rename_if_taken(HostScan *scan, size_t index)
{
    const char *name = host_token(scan, index)->word->text;
    if (is_library_name(name) || list_has_word("bool true false ushort ulong", name))
        strings_add_once(scan->arena, &scan->host->renamed, name);
}

void host_scan_file_scope(HostScan *scan)
{
    scan_function_head(scan);
    bool in_value = false;
    for (size_t i = 1; i < scan->tokens.count && !host_is(scan, 0, "extern");
         i = host_next(scan, i)) {
        if (host_is(scan, i, "=") || host_is(scan, i, "<") || host_is(scan, i, ","))
            in_value = !host_is(scan, i, ",");
        if (!in_value && list_has_word("= [ < ; ,", host_token(scan, i + 1)->word->text))
            rename_if_taken(scan, i);
        const bool is_enum =
            host_is(scan, i, "{") && (host_is(scan, i - 1, "enum") || host_is(scan, i - 2, "enum"));
        for (size_t j = i; is_enum && j < scan->partners[i]; j++) {
            if (j == i || host_is(scan, j, ","))
                rename_if_taken(scan, j + 1);
        }
    }
}
