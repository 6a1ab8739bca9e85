/* The kernels are compiled here, and the host by a compiler that knows more macros: those of the
 * system, and of its own command line. So the two may take different branches of an #if. Where a
 * kernel rests on such a branch, the host gets a mark in it and a test for that mark at its end. */
#include "migrate/brook/host_scan.h"

#include "shader/glsl/preprocessor.h"

/* A macro, a constant, a type or a function. */
typedef struct SharedDefinition {
    const Token *name;
    Tokens body;
    bool is_macro;
    struct SharedDefinition *next; /* of the same name */
} SharedDefinition;

typedef struct SharedNames {
    HostScan *scan;
    Map definitions;
    Map reached; /* bodies, by address */
    Map is_used;
    Strings used; /* by the kernels, directly or through other definitions */
    Declarations kernels;
    Text tests;
} SharedNames;

static void add_definition(SharedNames *shared, const Token *name, Tokens body, bool is_macro)
{
    Arena *arena = shared->scan->arena;
    SharedDefinition *definition = arena_new(arena, SharedDefinition);
    *definition =
        (SharedDefinition){name, body, is_macro, map_get(&shared->definitions, name->word->text)};
    map_put(arena, &shared->definitions, name->word->text, definition);
}

static void add_declared_names(SharedNames *shared, Tokens tokens)
{
    const Token *first = &tokens.items[tokens.count > 1 && token_is(tokens.items, "static")];
    if (!list_has_word("const typedef struct enum", first->word->text))
        return;
    const char *followers = token_is(first, "struct") ? "{" : "=[;,{";
    bool is_enum = token_is(first, "enum");
    bool in_value = false;
    long depth = 0;
    for (size_t i = 1; i + 1 < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        const char before = token[-1].word->text[0];
        is_enum |= token_is(token, "enum");
        depth += token_bracket_step(token);
        if (depth == 0 && (token_is(token, "=") || token_is(token, ",")))
            in_value = token_is(token, "=");
        const bool is_declared =
            depth == 0 ? !in_value && before != '*' && strchr(followers, token[1].word->text[0])
                       : depth == 1 && is_enum && strchr("{,", before);
        if (token->kind == TOKEN_NAME && is_declared)
            add_definition(shared, token, tokens, false);
    }
}

static void add_function(SharedNames *shared, Tokens tokens)
{
    size_t open = 1;
    while (open < tokens.count && !token_is(&tokens.items[open], "("))
        open++;
    const Token *name = &tokens.items[open - 1];
    const Kernel *helper = kernel_find(shared->scan->file, name->word->text);
    if (helper && helper->is_plain)
        add_definition(shared, name, tokens, false);
}

/* Many names may share one declaration, which is read once. */
static void use_names(SharedNames *shared, Tokens tokens)
{
    Arena *arena = shared->scan->arena;
    if (tokens.count == 0 || map_find(&shared->reached, ADDRESS_KEY(tokens.items)))
        return;
    (void)map_enter(arena, &shared->reached, ADDRESS_KEY(tokens.items));
    for (size_t i = 0; i < tokens.count; i++) {
        const char *name = tokens.items[i].word->text;
        if (tokens.items[i].kind == TOKEN_NAME && !map_get(&shared->is_used, name)) {
            map_put(arena, &shared->is_used, name, shared);
            vec_push(arena, &shared->used, name);
        }
    }
}

static const char *complaint(Arena *arena, const Token *name, const char *how)
{
    return arena_format(arena,
                        "#error \"%s differs between the kernels and the host: only %s line %u. "
                        "Give glstep brook -D for the macros that its #if tests.\"\n",
                        name->word->text, how, name->line);
}

/* A kernel's own text leaves the host, so no mark can stand there. */
static bool lies_in_kernel(const SharedNames *shared, const Token *token)
{
    for (size_t i = 0; i < shared->kernels.count; i++) {
        const Tokens kernel = shared->kernels.items[i];
        if (string_equal(kernel.items->file, token->file) && kernel.items->offset < token->offset &&
            token->offset < kernel.items[kernel.count - 1].offset)
            return true;
    }
    return false;
}

static void mark(SharedNames *shared, const SharedDefinition *definition)
{
    Arena *arena = shared->scan->arena;
    const Token *name = definition->name;
    const Token *place = definition->is_macro ? name : definition->body.items;
    if (!place->is_conditional || lies_in_kernel(shared, place))
        return;
    const char *word = arena_format(arena, "BROOK_SHARED_%s_%u", name->word->text, name->line);
    host_insert_at(shared->scan, place,
                   definition->is_macro ? arena_format(arena, "%s\n#define ", word)
                                        : arena_format(arena, "%s#define %s\n",
                                                       place->starts_line ? "" : "\n", word));
    text_format(&shared->tests, "\n#ifndef %s\n%s#endif\n", word,
                complaint(arena, name, "the kernels saw"));
}

const char *host_guard_shared(HostScan *scan)
{
    const Declarations declarations = scan->declarations;
    const KernelFile *file = scan->file;
    SharedNames shared = {scan, .tests.arena = scan->arena};
    for (size_t i = 0; i < file->macros.count; i++)
        add_definition(&shared, &file->macros.items[i]->name, file->macros.items[i]->body, true);
    for (size_t i = 0; i < declarations.count; i++) {
        if (tokens_start_kernel(declarations.items[i], 0)) {
            vec_push(scan->arena, &shared.kernels, declarations.items[i]);
            use_names(&shared, declarations.items[i]);
        } else if (token_is(&declarations.items[i].items[declarations.items[i].count - 1], "}")) {
            add_function(&shared, declarations.items[i]);
        } else {
            add_declared_names(&shared, declarations.items[i]);
        }
    }
    for (size_t i = 0; i < shared.used.count; i++) {
        for (const SharedDefinition *definition =
                 map_get(&shared.definitions, shared.used.items[i]);
             definition; definition = definition->next) {
            use_names(&shared, definition->body);
            mark(&shared, definition);
        }
    }
    for (size_t i = 0; i < file->skipped_undefs.count; i++) {
        const Token *name = &file->skipped_undefs.items[i];
        if (name->word->defined > 0 && map_get(&shared.is_used, name->word->text))
            host_insert_at(scan, name,
                           arena_format(scan->arena, "%s\n%s#undef ", name->word->text,
                                        complaint(scan->arena, name, "the host sees")));
    }
    return text_string(&shared.tests);
}
