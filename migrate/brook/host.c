/* Goes through the host's tokens, and puts a function in the place of each kernel. */
#include "migrate/brook/host_scan.h"

#include "runtime/brook/shapes.h"
#include "shader/glsl/preprocessor.h"

const Token *host_token(const HostScan *scan, size_t index)
{
    static Word nothing = {.text = ""};
    static const Token end = {TOKEN_END, .word = &nothing};
    return index < scan->tokens.count ? &scan->tokens.items[index] : &end;
}

size_t host_next(const HostScan *scan, size_t index)
{
    return (index < scan->tokens.count && scan->partners[index] > index ? scan->partners[index]
                                                                        : index) +
           1;
}

bool host_is_arrow(const HostScan *scan, size_t index)
{
    return host_is(scan, index, ">") && host_is(scan, index - 1, "-") &&
           host_token(scan, index - 1)->offset + 1 == host_token(scan, index)->offset;
}

static void add_edit(HostScan *scan, const Token *first, size_t end, const char *text)
{
    if (first->file && end >= first->offset)
        vec_push(scan->arena, &scan->host->edits,
                 ((HostEdit){first->file, first->offset, end, text, scan->host->edits.count,
                             scan->file}));
}

void host_replace(HostScan *scan, size_t first, size_t last, const char *text)
{
    if (host_token(scan, first)->file == host_token(scan, last)->file)
        add_edit(scan, host_token(scan, first), token_end(host_token(scan, last)), text);
}

void host_insert_at(HostScan *scan, const Token *before, const char *text)
{
    add_edit(scan, before, before->offset, text);
}

void host_insert(HostScan *scan, size_t before, const char *text)
{
    host_insert_at(scan, host_token(scan, before), text);
}

/* A character's or a string's length is not known, so the text then goes before the next token. */
void host_insert_after(HostScan *scan, size_t index, const char *text)
{
    Token end = *host_token(scan, index);
    end.offset = (unsigned)token_end(&end);
    if (end.word->value)
        host_insert(scan, index + 1, text);
    else
        add_edit(scan, &end, end.offset, text);
}

static void refuse_at(HostScan *scan, Location place, const char *what, const char *way_out)
{
    vec_push(scan->arena, &scan->file->refusals,
             ((KernelRefusal){place, what, .way_out = way_out}));
}

void host_refuse(HostScan *scan, size_t index, const char *what, const char *way_out)
{
    refuse_at(scan, token_place(host_token(scan, index)), what, way_out);
}

static bool have_one_layout(Arena *arena, KernelType a, KernelType b)
{
    const KernelParts ours = kernel_type_parts(arena, a);
    const KernelParts theirs = kernel_type_parts(arena, b);
    bool are_alike = ours.count == theirs.count && ours.size == theirs.size;
    for (size_t i = 0; are_alike && i < ours.count; i++)
        are_alike = kernel_types_equal(ours.items[i].type, theirs.items[i].type) &&
                    ours.items[i].offset == theirs.items[i].offset;
    return are_alike;
}

void host_note_struct(HostScan *scan, KernelType type, Location place)
{
    BrookHost *host = scan->host;
    if (!type.structure)
        return;
    for (size_t i = 0; i < host->structs.count; i++) {
        const KernelType known = host->structs.items[i];
        if (!string_equal(known.structure->name, type.structure->name))
            continue;
        if (known.structure != type.structure && !have_one_layout(scan->arena, known, type))
            refuse_at(scan, place, "a second struct of the same name", "Rename one of them.");
        return;
    }
    vec_push(scan->arena, &host->structs, type);
    if (kernel_type_parts(scan->arena, type).count > BROOK_MAX_PARTS)
        refuse_at(scan, place,
                  arena_format(scan->arena, "an element of more than %u fields", BROOK_MAX_PARTS),
                  "Divide the struct among several streams.");
}

static void start_tokens(HostScan *scan, Tokens tokens)
{
    scan->tokens = tokens;
    scan->partners = arena_alloc(scan->arena, tokens.count + 1, sizeof *scan->partners);
    VEC(size_t) open = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        const char mark =
            tokens.items[i].kind == TOKEN_PUNCTUATOR ? tokens.items[i].word->text[0] : ' ';
        scan->partners[i] = i;
        if (strchr("([{", mark)) {
            vec_push(scan->arena, &open, i);
        } else if (strchr(")]}", mark) && open.count > 0) {
            scan->partners[i] = open.items[--open.count];
            scan->partners[scan->partners[i]] = i;
        }
    }
}

/* A reduction may end in a stream or in a variable. The C compiler can tell which. */
static void mark_result(HostScan *scan, const Kernel *kernel, size_t open)
{
    size_t first = open + 1;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        size_t end = first;
        bool is_domain = false;
        for (; end < scan->partners[open] && !host_is(scan, end, ","); end = host_next(scan, end))
            is_domain |= host_is(scan, end, "domain") && host_is(scan, end + 1, "(");
        const KernelVariable *parameter = kernel->variables.items[i];
        if (parameter->role == ROLE_ACCUMULATOR && end > first && !is_domain) {
            host_insert(scan, first,
                        arena_format(scan->arena, "BROOK_INTO(%s, ",
                                     kernel_type_name(scan->arena, parameter->type)));
            host_insert(scan, end, ")");
        }
        first = end + 1;
    }
}

static void scan_kernel_name(HostScan *scan, size_t index)
{
    const Token *token = host_token(scan, index);
    const Kernel *kernel = map_get(&scan->links->kernels, token->word->text);
    const bool is_call = token->kind == TOKEN_NAME && host_is(scan, index + 1, "(");
    if (!(kernel || is_call || map_get(&scan->shared, token->word->text)) ||
        host_is(scan, index - 1, ".") || host_is_arrow(scan, index - 1))
        return;
    map_put(scan->arena,
            is_call && !scan->is_macro ? &scan->links->called : &scan->links->mentioned,
            token->word->text, (void *)token);
    if (kernel && is_call && kernel->is_reduction)
        mark_result(scan, kernel, index + 1);
}

static HostContext context_inside(const HostScan *scan, size_t brace, HostContext outside)
{
    const size_t word =
        brace - (host_is_name(scan, brace - 2) && host_is_name(scan, brace - 1) ? 2 : 1);
    if (host_is(scan, word, "struct") || host_is(scan, word, "union") ||
        host_is(scan, brace - 1, "struct"))
        return IN_STRUCT;
    return host_is(scan, brace, "{") ? IN_FUNCTION : outside;
}

typedef struct HostBracket {
    size_t index;
    HostContext context;
} HostBracket;

typedef enum HostRound { FINDS_CONSTANTS, EDITS, EDITS_CONSTANTS } HostRound;

static void scan_token(HostScan *scan, size_t index, HostBracket inside, HostRound round)
{
    const char before = host_token(scan, index - 1)->word->text[0];
    const bool in_parentheses = host_is(scan, inside.index, "(");
    const bool starts_statement = !in_parentheses && strchr(";{}:", before);
    const bool is_in_enum =
        host_is(scan, inside.index - 1, "enum") || host_is(scan, inside.index - 2, "enum");
    if (round == FINDS_CONSTANTS && is_in_enum && host_is(scan, inside.index, "{") &&
        strchr("{,", before))
        map_put(scan->arena, &scan->enumerators, host_token(scan, index)->word->text, scan);
    if (round != EDITS) {
        if (starts_statement && inside.context != IN_STRUCT)
            host_scan_constant(scan, index, round == EDITS_CONSTANTS);
        return;
    }
    if (starts_statement || (in_parentheses && (before == '(' || before == ',')))
        host_scan_declaration(scan, index, inside.context, in_parentheses);
    scan->needs_enums |= host_is(scan, inside.index, "[") &&
                         map_get(&scan->constants, host_token(scan, index)->word->text);
    host_scan_domain(scan, index);
    host_scan_dialect(scan, index);
    scan_kernel_name(scan, index);
}

static void scan_tokens(HostScan *scan, HostRound round)
{
    VEC(HostBracket) open = {0};
    vec_push(scan->arena, &open, ((HostBracket){SIZE_MAX, scan->is_macro ? IN_FUNCTION : IN_FILE}));
    for (size_t i = 0; i < scan->tokens.count; i++) {
        const HostBracket inside = open.items[open.count - 1];
        scan_token(scan, i, inside, round);
        if (scan->partners[i] > i)
            vec_push(scan->arena, &open,
                     ((HostBracket){i, context_inside(scan, i, inside.context)}));
        else if (scan->partners[i] < i)
            open.count--;
    }
}

/* The name stands before the first bracket. */
static const char *declared_name(const HostScan *scan)
{
    size_t open = 0;
    while (host_is_name(scan, open) || host_is(scan, open, "*"))
        open++;
    return host_is(scan, open, "(") ? host_token(scan, open - 1)->word->text : "";
}

static void scan_declaration(HostScan *scan, HostRound round)
{
    if (round == EDITS) {
        host_scan_file_scope(scan);
        host_find_kept(scan);
    }
    scan_tokens(scan, round);
}

static void scan_host(HostScan *scan, HostRound round)
{
    const Declarations declarations = scan->declarations;
    for (size_t i = 0; i < declarations.count; i++) {
        start_tokens(scan, declarations.items[i]);
        if (!tokens_start_kernel(scan->tokens, 0) && !map_get(&scan->shared, declared_name(scan)))
            scan_declaration(scan, round);
    }
}

/* A function that kernels call is the host's too once the host names it. It may then name others.
 */
static void scan_shared_functions(HostScan *scan)
{
    const Declarations declarations = scan->declarations;
    for (bool has_grown = scan->shared.count > 0; has_grown;) {
        has_grown = false;
        for (size_t i = declarations.count; i-- > 0;) {
            scan->tokens = declarations.items[i];
            const char *name = declared_name(scan);
            if (!map_get(&scan->shared, name) || !host_is(scan, scan->tokens.count - 1, "}") ||
                !(map_get(&scan->links->called, name) || map_get(&scan->links->mentioned, name)))
                continue;
            map_put(scan->arena, &scan->shared, name, NULL);
            start_tokens(scan, declarations.items[i]);
            scan_declaration(scan, EDITS);
            has_grown = true;
        }
    }
}

const char *host_element_word(Arena *arena, KernelType type)
{
    if (type.structure)
        return type.structure->name;
    if (type.lanes == 1 && (type.base == KERNEL_UCHAR || type.base == KERNEL_UINT))
        return type.base == KERNEL_UCHAR ? "uchar" : "uint";
    return kernel_type_name(arena, type);
}

const char *host_signature(Arena *arena, const Kernel *kernel)
{
    Text text = {.arena = arena};
    text_format(&text, "void %s(", kernel->name);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        text_format(&text, "%s%s %s", i > 0 ? ", " : "",
                    parameter->role == ROLE_CONSTANT ? kernel_type_name(arena, parameter->type)
                                                     : "BrookStream",
                    parameter->name);
    }
    text_add(&text, ")");
    return text_string(&text);
}

static const char *function_for(const HostScan *scan, const Kernel *kernel, bool is_prototype)
{
    Text text = {.arena = scan->arena};
    text_format(&text, "%s%s", scan->host->has_main && scan->is_alone ? "static " : "",
                host_signature(scan->arena, kernel));
    if (is_prototype)
        return arena_format(scan->arena, "%s;", text_string(&text));
    text_add(&text, "\n{\n    const BrookArgument brook_arguments[] = {\n");
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        text_format(&text,
                    parameter->role == ROLE_CONSTANT ? "        {NULL, &%s},\n"
                                                     : "        {&%s, NULL},\n",
                    parameter->name);
    }
    text_format(&text, "    };\n    brook_call(&brook_kernel_%s, brook_arguments);\n}",
                kernel->name);
    return text_string(&text);
}

/* Kernels give way to their functions. The C library's functions are declared already. */
static void replace_declaration(HostScan *scan, Map *placed)
{
    const size_t last = scan->tokens.count - 1;
    const char *name = declared_name(scan);
    const bool is_prototype = host_is(scan, last, ";") && host_is(scan, last - 1, ")");
    const Kernel *kernel = map_get(&scan->links->entries, name);
    if (tokens_start_kernel(scan->tokens, 0)) {
        host_replace(scan, 0, last,
                     kernel ? function_for(scan, kernel, is_prototype)
                            : arena_format(scan->arena,
                                           "/* The host does not call the kernel %s. */", name));
        if (!is_prototype)
            map_put(scan->arena, placed, name, scan);
        const Token *call = map_get(&scan->links->called, name);
        if (is_prototype && !map_get(&scan->links->kernels, name) && call)
            vec_push(scan->arena, &scan->file->refusals,
                     ((KernelRefusal){token_place(call), "a call of a kernel in another file",
                                      "Name the file that defines it on the command line too.",
                                      .needs_file = true}));
    } else if (map_get(&scan->shared, name)) {
        host_replace(scan, 0, last, arena_format(scan->arena, "/* Only kernels call %s. */", name));
    } else if (is_prototype && is_library_name(name) &&
               !strings_contain(&scan->host->renamed, name) && host_is_name(scan, 0) &&
               !host_is(scan, 0, "typedef")) {
        for (size_t i = 0; i < last; i = host_next(scan, i)) {
            if (host_is(scan, i, "=") || host_is(scan, i, ","))
                return;
        }
        host_replace(scan, 0, last, "");
    }
}

static bool choose_entries(HostScan *scan, Error *error)
{
    BrookHost *host = scan->host;
    for (size_t i = 0; i < scan->file->kernels.count; i++) {
        Kernel *kernel = scan->file->kernels.items[i];
        const bool is_called = map_get(&scan->links->called, kernel->name) != NULL;
        const bool is_wanted = is_called || map_get(&scan->links->mentioned, kernel->name) ||
                               (!host->has_main && !kernel->is_called);
        Error reason;
        if (kernel->is_refused || kernel->is_plain || !is_wanted)
            continue;
        if (!kernel_is_entry(kernel, &reason)) {
            if (!is_called && !(kernel->is_reduction && !host->has_main))
                continue;
            *error = reason;
            shader_text_quote(&scan->file->text,
                              (Location){kernel->location.file, reason.line, reason.column}, error);
            return false;
        }
        if (map_get(&scan->links->entries, kernel->name))
            refuse_at(scan, kernel->location, "a kernel that two files define",
                      "Define it in one, and give the others its prototype.");
        vec_push(scan->arena, &host->entries, kernel);
        map_put(scan->arena, &scan->links->entries, kernel->name, kernel);
        if (is_library_name(kernel->name))
            strings_add_once(scan->arena, &host->renamed, kernel->name);
        for (size_t j = 0; j < kernel->parameter_count; j++)
            host_note_struct(scan, kernel->variables.items[j]->type,
                             kernel->variables.items[j]->location);
    }
    return true;
}

static void scan_file(HostScan *scan)
{
    const KernelFile *file = scan->file;
    for (size_t first = 0, end = 0; (end = tokens_declaration_end(file->written, first)) > first;
         first = end)
        vec_push(scan->arena, &scan->declarations,
                 ((Tokens){file->written.items + first, end - first, 0}));
    scan_host(scan, FINDS_CONSTANTS);
    scan_host(scan, EDITS);
    scan->is_macro = true;
    scan->kept = (Map){0};
    for (size_t i = 0; i < file->macros.count; i++) {
        start_tokens(scan, file->macros.items[i]->body);
        if (file->macros.items[i]->was_used)
            scan_tokens(scan, EDITS);
    }
    scan->is_macro = false;
}

static void finish_file(HostScan *scan)
{
    Map placed = {0};
    for (size_t i = 0; i < scan->declarations.count; i++) {
        start_tokens(scan, scan->declarations.items[i]);
        replace_declaration(scan, &placed);
    }
    for (size_t i = 0; i < scan->file->kernels.count; i++) {
        const Kernel *kernel = scan->file->kernels.items[i];
        if (!map_get(&placed, kernel->name) && !kernel->is_refused && !kernel->is_plain)
            refuse_at(scan, kernel->location, "a kernel whose head a macro writes",
                      "Write `kernel`, its name and its braces out, or run the file through cpp.");
    }
    vec_push(scan->arena, &scan->host->units, ((HostUnit){scan->file, host_guard_shared(scan)}));
}

bool host_read_all(KernelFiles files, BrookHost *host, Error *error)
{
    *host = (BrookHost){.file = files.items[0]};
    Arena *arena = host->file->arena;
    HostLinks *links = arena_new(arena, HostLinks);
    HostScan *scans = arena_alloc(arena, files.count, sizeof *scans);
    for (size_t i = 0; i < files.count; i++) {
        scans[i] = (HostScan){arena, host, links, files.items[i], .is_alone = files.count == 1};
        for (size_t j = 0; j < files.items[i]->kernels.count; j++) {
            Kernel *kernel = files.items[i]->kernels.items[j];
            map_put(arena, kernel->is_plain ? &scans[i].shared : &links->kernels, kernel->name,
                    kernel);
        }
    }
    for (size_t i = 0; i < files.count; i++)
        scan_file(&scans[i]);
    for (size_t i = 0; i < files.count; i++) {
        scan_shared_functions(&scans[i]);
        if (scans[i].needs_enums)
            scan_host(&scans[i], EDITS_CONSTANTS);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (!choose_entries(&scans[i], error))
            return false;
    }
    for (size_t i = 0; i < files.count; i++)
        finish_file(&scans[i]);
    host_sort_edits(host);
    return true;
}
