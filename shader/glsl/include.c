/* #include, which GLSL lacks and the programs that load shaders add; and the one text that a driver
 * gets in place of all the files. */
#include "core/base/file.h"
#include "shader/glsl/preprocessor.h"

void spliced_catch_up(Preprocessor *pp, size_t offset)
{
    if (pp->spliced.arena && offset > pp->copied)
        text_append(&pp->spliced, pp->lexer.source.data + pp->copied, offset - pp->copied);
    pp->copied = offset;
}

bool spliced_omit(Preprocessor *pp)
{
    spliced_catch_up(pp, pp->directive_start.offset);
    pp->copied = token_end(&pp->directive_end);
    return true;
}

/* A name is no run of tokens: it may hold a `//`. NULL if the line has none. */
static const char *read_name(const Preprocessor *pp, Tokens line, bool *is_angled)
{
    if (line.count == 0)
        return NULL;
    const Bytes source = pp->lexer.source;
    const size_t start = line.items[0].offset;
    *is_angled = source.data[start] == '<';
    if (!*is_angled && source.data[start] != '"')
        return NULL;
    size_t end = start + 1;
    while (end < source.size && !strchr("\">\r\n", source.data[end]))
        end++;
    return end < source.size && source.data[end] == (*is_angled ? '>' : '"')
               ? arena_copy(pp->arena, source.data + start + 1, end - start - 1)
               : NULL;
}

/* A file may come back once while it is open, and stop at its include guard. */
static bool check_cycle(Preprocessor *pp, const Token *directive, const char *path)
{
    Text chain = {.arena = pp->arena};
    size_t visits = 0;
    for (size_t i = 0; i <= pp->includers.count; i++) {
        const Lexer *lexer = i < pp->includers.count ? &pp->includers.items[i].lexer : &pp->lexer;
        visits += path_same(lexer->origin->file, path);
        if (visits == 1)
            text_format(&chain, "%s includes ", lexer->origin->file);
    }
    if (visits > 1)
        return preprocessor_fail(pp, ERROR_INPUT, directive, "the includes go in a circle: %s%s",
                                 text_string(&chain), path);
    return pp->includers.count < GLSL_MAX_INCLUDE_DEPTH ||
           preprocessor_fail(pp, ERROR_LIMIT, directive, "#include is nested more than %d deep",
                             GLSL_MAX_INCLUDE_DEPTH);
}

static IncludedFile *included_file(Preprocessor *pp, const char *path)
{
    MapEntry *entry =
        map_enter(pp->arena, &pp->included, bytes_of_string(path_resolve(pp->arena, path)));
    if (!entry->value)
        entry->value = arena_new(pp->arena, IncludedFile);
    return entry->value;
}

static bool enter(Preprocessor *pp, const Token *directive, const char *path)
{
    IncludedFile *file = included_file(pp, path);
    spliced_omit(pp);
    if (file->is_once || !check_cycle(pp, directive, path))
        return file->is_once;
    Error error;
    const Bytes *contents = shader_files_read(pp->text->files, path, &error);
    if (!contents)
        return preprocessor_fail(pp, error.kind, directive, "%s", error.message);
    pp->included_bytes += contents->size;
    if (pp->included_bytes > GLSL_MAX_INCLUDED_SIZE)
        return preprocessor_fail(pp, ERROR_LIMIT, directive,
                                 "the included files come to more than %d bytes",
                                 GLSL_MAX_INCLUDED_SIZE);
    vec_push(pp->arena, &pp->includers,
             ((Includer){pp->lexer, pp->next, pp->copied, pp->conditionals.count, file->was_read}));
    file->was_read = true;
    ShaderText *text = arena_new(pp->arena, ShaderText);
    *text = (ShaderText){.file = path, .bytes = *contents, .files = pp->text->files};
    pp->lexer = lexer_for_text(&pp->lexer, text);
    pp->copied = 0;
    pp->next = lexer_next(&pp->lexer);
    pp->loose_comment = comments_join(pp->arena, pp->loose_comment, "\n", pp->lexer.heading);
    return true;
}

static const char *locate(const Preprocessor *pp, const Token *directive, const char *name,
                          bool is_angled)
{
    return shader_files_locate(pp->text->files,
                               (IncludeName){name, is_angled, directive->file, pp->text->file});
}

bool include_if_found(Preprocessor *pp, const Token *directive, Tokens line)
{
    bool is_angled = false;
    const char *name = pp->text->files ? read_name(pp, line, &is_angled) : NULL;
    const char *path = name ? locate(pp, directive, name, is_angled) : NULL;
    return !path || enter(pp, directive, path);
}

bool include_file(Preprocessor *pp, const Token *directive, Tokens line)
{
    if (pp->lexer.reads_c)
        return include_if_found(pp, directive, line);
    if (!pp->text->files)
        return preprocessor_fail(pp, ERROR_INPUT, directive, "GLSL has no directive #include");
    bool is_angled = false;
    const char *name = read_name(pp, line, &is_angled);
    if (!name)
        return preprocessor_fail(pp, ERROR_INPUT, directive, "#include needs \"NAME\" or <NAME>");
    const char *path = locate(pp, directive, name, is_angled);
    if (path)
        return enter(pp, directive, path);
    preprocessor_fail(pp, ERROR_INPUT, line.items, "there is no file '%.200s' to include", name);
    error_hint(pp->error, "Give -I the folder that holds it.");
    return false;
}

void include_only_once(Preprocessor *pp)
{
    if (pp->text->files)
        included_file(pp, pp->lexer.origin->file)->is_once = true;
}

void include_leave(Preprocessor *pp)
{
    Includer *includer = &pp->includers.items[--pp->includers.count];
    spliced_catch_up(pp, pp->lexer.source.size);
    if (pp->spliced.arena)
        text_add(&pp->spliced, "\n");
    includer->lexer.words = pp->lexer.words;
    pp->lexer = includer->lexer;
    pp->next = includer->next;
    pp->copied = includer->copied;
}
