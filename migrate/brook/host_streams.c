/* Declarations of streams and iterators, and their domains. */
#include "migrate/brook/host_scan.h"

#include "shader/glsl/preprocessor.h"

/* What stands before a declaration's first name. */
typedef struct Specifiers {
    size_t first;
    size_t type_word;
    size_t end;
    bool is_static;
    bool is_extern;
    bool is_typedef;
    bool is_iterator;
    bool has_type; /* one that a stream can have */
    KernelType type;
} Specifiers;

typedef struct Declarator {
    size_t first;
    size_t name; /* or its opening bracket, if it has none */
    size_t open; /* the `<` of a stream; 0 for all else */
    size_t close;
    size_t end;      /* the comma or whatever else follows it */
    size_t brackets; /* the first `[` of an array; else 0 */
    bool is_pointer;
} Declarator;

/* A macro may stand for the type. */
static bool read_type(const HostScan *scan, size_t *position, KernelType *type)
{
    const KernelFile *file = scan->file;
    if (tokens_read_type(file, scan->tokens, position, type))
        return true;
    const Macro *macro = host_token(scan, *position)->word->macro;
    size_t end = 0;
    if (!macro || macro->has_parameters || !tokens_read_type(file, macro->body, &end, type))
        return false;
    ++*position;
    return true;
}

static bool read_specifiers(const HostScan *scan, size_t index, Specifiers *specifiers)
{
    *specifiers = (Specifiers){.first = index};
    for (; list_has_word("static extern typedef const iter out",
                         host_token(scan, index)->word->text) &&
           host_is_name(scan, index + 1);
         index++) {
        specifiers->is_static |= host_is(scan, index, "static");
        specifiers->is_extern |= host_is(scan, index, "extern");
        specifiers->is_typedef |= host_is(scan, index, "typedef");
        specifiers->is_iterator |= host_is(scan, index, "iter");
    }
    specifiers->end = index;
    specifiers->has_type = read_type(scan, &specifiers->end, &specifiers->type);
    index += host_is(scan, index, "unsigned") || host_is(scan, index, "struct");
    specifiers->type_word = index;
    if (!specifiers->has_type)
        specifiers->end = index + 1;
    return specifiers->has_type ||
           (host_is_name(scan, index) && host_is_name(scan, index + 1) &&
            !list_has_word("return else case do sizeof goto", host_token(scan, index)->word->text));
}

static bool ends_declarator(const HostScan *scan, size_t index)
{
    return index >= scan->tokens.count || strchr(",;)}", host_token(scan, index)->word->text[0]);
}

static bool closes_sizes(const HostScan *scan, size_t index)
{
    return (host_is(scan, index, ">") && !host_is_arrow(scan, index)) || host_is(scan, index, ">=");
}

static size_t after_brackets(const HostScan *scan, size_t index)
{
    while (host_is(scan, index, "["))
        index = host_next(scan, index);
    return index;
}

static Declarator read_declarator(const HostScan *scan, size_t index)
{
    Declarator declarator = {.first = index};
    for (; host_is(scan, index, "*") || host_is(scan, index, "const"); index++)
        declarator.is_pointer |= host_is(scan, index, "*");
    declarator.is_pointer |= host_is(scan, index, "(") && host_is(scan, index + 1, "*");
    declarator.name = index;
    if (host_is_name(scan, index) || declarator.is_pointer)
        index = host_is(scan, index, "<") ? index : host_next(scan, index);
    declarator.brackets = host_is(scan, index, "[") ? index : 0;
    index = after_brackets(scan, index);
    if (host_is(scan, index, "<")) {
        declarator.open = index++;
        while (index < scan->tokens.count && !closes_sizes(scan, index) &&
               !host_is(scan, index, ";"))
            index = host_next(scan, index);
        declarator.close = index;
        if (!declarator.brackets && host_is(scan, index + 1, "["))
            declarator.brackets = index + 1;
    }
    while (!ends_declarator(scan, index) &&
           !(host_is(scan, index, "{") && host_is(scan, index - 1, ")")))
        index = host_next(scan, index);
    declarator.end = index;
    return declarator;
}

static bool has_bool(KernelType type)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        if (has_bool(type.structure->fields.items[i].type))
            return true;
    }
    return type.base == KERNEL_BOOL || type.base == KERNEL_VOID;
}

static size_t count_dimensions(const HostScan *scan, const Declarator *stream)
{
    size_t count = stream->close > stream->open + 1;
    for (size_t i = stream->open + 1; i < stream->close; i = host_next(scan, i))
        count += host_is(scan, i, ",");
    return count;
}

static bool accept_stream(HostScan *scan, const Specifiers *specifiers, const Declarator *stream)
{
    const char *type = host_token(scan, specifiers->type_word)->word->text;
    const char *way_out = refused_type_way_out(type);
    if (!closes_sizes(scan, stream->close))
        host_refuse(scan, stream->open, "a `<` with no `>`", "Close the stream's sizes.");
    else if (!specifiers->has_type || has_bool(specifiers->type))
        host_refuse(scan, specifiers->type_word, arena_format(scan->arena, "a stream of %s", type),
                    way_out ? way_out
                            : "An element is a float, int, char or fixed, a vector of those, or "
                              "a struct of them at file scope.");
    else if (count_dimensions(scan, stream) > 2)
        host_refuse(scan, stream->open, "a stream of more than two dimensions",
                    "Lay the planes side by side in two dimensions.");
    else
        return true;
    return false;
}

static const char *spell(const HostScan *scan, size_t first, size_t end)
{
    Text text = {.arena = scan->arena};
    for (size_t i = first; i < end; i++) {
        const Token *token = host_token(scan, i);
        text_format(&text, "%s%s", i > first && token->offset != token_end(token - 1) ? " " : "",
                    token->word->text);
    }
    return text_string(&text);
}

/* Puts the text in place of the specifiers, or before a later declarator. */
static void lead(HostScan *scan, const Specifiers *specifiers, const Declarator *declarator,
                 const char *text)
{
    if (declarator->first == specifiers->end)
        host_replace(scan, specifiers->first, specifiers->end - 1, text);
    else
        host_insert(scan, declarator->first, arena_format(scan->arena, "%s ", text));
}

/* A parameter, a pointer, or a name with no size. `is_new` if nothing else gives it a value. */
static void rewrite_reference(HostScan *scan, const Specifiers *specifiers,
                              const Declarator *stream, bool is_new)
{
    lead(scan, specifiers, stream,
         specifiers->is_typedef  ? "typedef BrookStream"
         : specifiers->is_extern ? "extern BrookStream"
         : specifiers->is_static ? "static BrookStream"
                                 : "BrookStream");
    const bool has_sign = host_is(scan, stream->close, ">=");
    host_replace(scan, stream->open, stream->close, has_sign ? " =" : "");
    if (is_new && !has_sign && after_brackets(scan, stream->close + 1) == stream->end)
        host_insert_after(scan, stream->end - 1, " = {0}");
}

static void note_sizes(HostScan *scan, const Declarator *stream)
{
    for (size_t i = stream->open + 1; i < stream->close; i++) {
        const Word *word = host_token(scan, i)->word;
        if (host_is_name(scan, i) && !word->macro && !map_get(&scan->constants, word->text) &&
            !map_get(&scan->enumerators, word->text) && !scan->is_macro) {
            vec_push(scan->arena, &scan->host->varying_sizes, token_place(host_token(scan, i)));
            return;
        }
    }
}

/* `= iter(from, to)` becomes the last two arguments of the macro. */
static void rewrite_ends(HostScan *scan, const Specifiers *specifiers, const Declarator *stream)
{
    const size_t word = stream->close + (host_is(scan, stream->close, ">=") ? 1 : 2);
    if (specifiers->type.base != KERNEL_FLOAT || stream->brackets || !host_is(scan, word, "iter") ||
        !host_is(scan, word + 1, "("))
        host_refuse(scan, stream->name, "this form of iterator",
                    "Write it as `iter float name<size> = iter(from, to);`, with float to float4.");
    else
        host_replace(scan, stream->close, word + 1, "), ");
}

/* The streams that the function returns, or assigns to what is no stream of its own. */
void host_find_kept(HostScan *scan)
{
    Map declared = {0};
    scan->kept = (Map){0};
    for (size_t i = 1; i < scan->tokens.count; i++) {
        const char *name = host_token(scan, i)->word->text;
        const size_t after = after_brackets(scan, i + 1);
        if (host_is_name(scan, i) && host_is(scan, after, "<"))
            map_put(scan->arena, &declared, name, scan);
        if (!host_is_name(scan, i) || !host_is(scan, after, ";"))
            continue;
        const bool stays_here = host_is(scan, i - 2, ">") ||
                                (map_get(&declared, host_token(scan, i - 2)->word->text) &&
                                 !host_is(scan, i - 3, ".") && !host_is(scan, i - 3, "*") &&
                                 !host_is_arrow(scan, i - 3));
        if (host_is(scan, i - 1, "return") || (host_is(scan, i - 1, "=") && !stays_here))
            map_put(scan->arena, &scan->kept, name, scan);
    }
}

/* As brook_host.h names it. */
static const char *life_of(HostScan *scan, const Specifiers *specifiers, const Token *name,
                           HostContext context)
{
    if (context == IN_FILE)
        return specifiers->is_static ? "PRIVATE" : "GLOBAL";
    if (specifiers->is_static)
        return "STATIC";
    if (specifiers->is_iterator || !map_get(&scan->kept, name->word->text))
        return "LOCAL";
    vec_push(scan->arena, &scan->host->allocations, token_place(name));
    return "KEPT";
}

static void rewrite_definition(HostScan *scan, const Specifiers *specifiers,
                               const Declarator *stream, HostContext context)
{
    if (context == IN_STRUCT || specifiers->is_typedef) {
        host_refuse(scan, stream->open, "a size in a struct's stream or in a typedef",
                    "Leave the size out, and assign a stream that has one.");
        return;
    }
    const Token *name = host_token(scan, stream->name);
    const bool is_iterator = specifiers->is_iterator;
    const char *brackets =
        stream->brackets ? spell(scan, stream->brackets, after_brackets(scan, stream->brackets))
                         : NULL;
    host_replace(
        scan, stream->first == specifiers->end ? specifiers->first : stream->first, stream->open,
        arena_format(scan->arena, "BROOK_%s(%s, %s, %s%s%s, %s",
                     is_iterator ? "ITERATOR"
                     : brackets  ? "STREAM_ARRAY"
                                 : "STREAM",
                     life_of(scan, specifiers, name, context), name->word->text,
                     brackets ? brackets : "", brackets ? ", " : "",
                     host_element_word(scan->arena, specifiers->type), is_iterator ? "(" : ""));
    const size_t end = stream->brackets > stream->close ? after_brackets(scan, stream->brackets)
                                                        : stream->close + 1;
    if (is_iterator)
        rewrite_ends(scan, specifiers, stream);
    else if (stream->end == end && host_is(scan, stream->close, ">"))
        host_replace(scan, stream->close, end - 1, ")");
    else
        host_refuse(scan, stream->close, "a stream with a size and an initialiser",
                    "Fill it with streamRead(), or with a kernel.");
    host_note_struct(scan, specifiers->type, token_place(name));
    note_sizes(scan, stream);
}

static bool declares_a_stream(const HostScan *scan, size_t index, bool is_parameter)
{
    for (;;) {
        const Declarator declarator = read_declarator(scan, index);
        if (declarator.open || is_parameter || !host_is(scan, declarator.end, ","))
            return declarator.open;
        index = declarator.end + 1;
    }
}

/* A declaration with a stream among its names becomes one declaration for each name. */
void host_scan_declaration(HostScan *scan, size_t index, HostContext context, bool is_parameter)
{
    Specifiers specifiers;
    if (!read_specifiers(scan, index, &specifiers) ||
        !declares_a_stream(scan, specifiers.end, is_parameter))
        return;
    for (index = specifiers.end;;) {
        const Declarator declarator = read_declarator(scan, index);
        if (!declarator.open) {
            if (index > specifiers.end)
                host_insert(scan, index,
                            arena_format(scan->arena, "%s ",
                                         spell(scan, specifiers.first, specifiers.end)));
        } else if (!accept_stream(scan, &specifiers, &declarator)) {
            return;
        } else if (is_parameter || declarator.is_pointer || specifiers.is_extern) {
            rewrite_reference(scan, &specifiers, &declarator, false);
        } else if (count_dimensions(scan, &declarator) == 0) {
            rewrite_reference(scan, &specifiers, &declarator,
                              context == IN_FUNCTION && !specifiers.is_typedef);
        } else {
            rewrite_definition(scan, &specifiers, &declarator, context);
        }
        if (is_parameter || !host_is(scan, declarator.end, ","))
            return;
        host_replace(scan, declarator.end, declarator.end, ";");
        index = declarator.end + 1;
    }
}

/* The first token of the operand that ends at `last`: a name with its members and subscripts, or a
 * bracket. */
static size_t operand_start(const HostScan *scan, size_t last)
{
    for (size_t at = last;;) {
        const bool is_bracket = host_is(scan, at, ")") || host_is(scan, at, "]");
        if (is_bracket && scan->partners[at] < at)
            at = scan->partners[at];
        const bool follows_operand =
            host_is(scan, at, "[") || (host_is(scan, at, "(") && host_is(scan, at - 1, "domain"));
        const size_t step = follows_operand               ? 1
                            : host_is(scan, at - 1, ".")  ? 2
                            : host_is_arrow(scan, at - 1) ? 3
                                                          : 0;
        if (step == 0 || step > at)
            return at;
        at -= step;
    }
}

/* `s.domain(a, b)` becomes `brook_domain(s, a, b)`. */
void host_scan_domain(HostScan *scan, size_t index)
{
    const bool is_arrow = host_is_arrow(scan, index - 1);
    const size_t joint = is_arrow ? 2 : 1;
    if (!host_is(scan, index, "domain") || !host_is(scan, index + 1, "(") || index <= joint ||
        !(is_arrow || host_is(scan, index - 1, ".")))
        return;
    host_insert(scan, operand_start(scan, index - joint - 1),
                is_arrow ? "brook_domain(*" : "brook_domain(");
    host_replace(scan, index - joint, index + 1, ", ");
}
