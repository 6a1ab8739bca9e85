/* Finds the shaders that a command's operands name. */
#include "shader/load/load.h"

#include "core/base/file.h"
#include "shader/load/c_strings.h"
#include "shader/load/stages.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHOICES_LISTED = 20 };

/* A shader, or a part of one, whose stage may still be open. */
typedef struct FoundShader {
    LoadedShader shader;
    bool has_stage;
    bool has_main;
} FoundShader;
typedef VEC(FoundShader) FoundShaders;

/* FILE:NAME or FILE:LINE */
typedef struct ShaderOperand {
    ShaderText file;
    const char *name;
    unsigned line;
} ShaderOperand;

typedef struct ShaderLoader {
    Arena *arena;
    StageChoice choice;
    FoundShaders found;
    Error *error;
} ShaderLoader;

static const char *stage_word(Stage stage)
{
    return stage == STAGE_VERTEX ? "vertex" : "fragment";
}

static bool read_operand(ShaderFiles *files, const char *word, ShaderOperand *operand, Error *error)
{
    const char *colon = path_exists(word) ? NULL : strrchr(path_base(word), ':');
    const char *path = colon ? arena_copy(files->arena, word, (size_t)(colon - word)) : word;
    const Bytes *contents = shader_files_read(files, path, error);
    if (!contents)
        return false;
    *operand = (ShaderOperand){.file = {.file = path, .bytes = *contents, .files = files}};
    char *end = NULL;
    const unsigned long line = colon ? strtoul(colon + 1, &end, 10) : 0;
    if (line > 0 && line <= SHADER_MAX_FILE_BYTES && *end == '\0')
        operand->line = (unsigned)line;
    else if (colon)
        operand->name = colon + 1;
    return true;
}

static bool is_wanted(const ShaderLoader *loader, Stage stage)
{
    return !loader->choice.only || *loader->choice.only == stage;
}

/* `line` chooses one of several programs, unless it is 0. */
static bool add_assembly(ShaderLoader *loader, const ShaderText *text, LoadedShader shader,
                         unsigned line)
{
    ArbPrograms programs = {0};
    if (!arb_read(loader->arena, text, &programs, loader->error))
        return false;
    size_t first = 0;
    while (line > 0 && first + 1 < programs.count &&
           programs.items[first + 1]->location.line <= line)
        first++;
    for (size_t i = first; i < (line > 0 ? first + 1 : programs.count); i++) {
        shader.program = programs.items[i];
        shader.stage = shader.program->stage;
        vec_push(loader->arena, &loader->found, ((FoundShader){shader, true, true}));
    }
    return true;
}

static void add_glsl(ShaderLoader *loader, const ShaderText *text, LoadedShader shader,
                     unsigned line)
{
    Arena *arena = loader->arena;
    const StageTexts texts = stages_split(arena, text);
    for (size_t i = 0; i < texts.count; i++) {
        const StageText *part = &texts.items[i];
        FoundShader found = {shader, part->has_stage, part->has_main};
        if (line > 0 && part->text.runs.count > 0 &&
            !runs_touch_line(part->text.runs, text->file, line))
            continue;
        found.shader.stage = part->stage;
        vec_push(arena, &found.shader.parts, part->text);
        vec_unshare(arena, &found.shader.notes);
        if (part->text.macro)
            vec_push(arena, &found.shader.notes,
                     arena_format(arena, "%s holds both stages, and this one is read with -D %s",
                                  text->file, part->text.macro));
        /* --stage says what a lone file is, and chooses among several. */
        if (loader->choice.only && texts.count == 1 && !(shader.is_in_string && found.has_stage)) {
            found.shader.stage = *loader->choice.only;
            found.has_stage = true;
        }
        vec_push(arena, &loader->found, found);
    }
}

static const char *file_stem(Arena *arena, const char *path)
{
    const char *base = path_base(path);
    return arena_copy(arena, base, strlen(base) - strlen(path_extension(base)));
}

static bool check_is_literal(const CString *string, Error *error)
{
    const ShaderText *text = &string->text;
    if (string->gap.line > 0) {
        error_set_at(error, ERROR_INPUT, string->gap,
                     "the shader is put together with '%s', whose text %s", string->gap_name,
                     string->gap_is_choice ? "depends on the path that the program takes"
                                           : "the file does not show");
        shader_text_quote(text, string->gap, error);
        if (!string->gap_is_choice)
            error_hint(error, "If that is a macro, give -I its header's folder, or -D its value.");
        error_hint(error, "If the text is made at run time, 'glstep capture' records it.");
    }
    return string->gap.line == 0;
}

static bool add_string(ShaderLoader *loader, const CString *string, const char *skipped)
{
    Arena *arena = loader->arena;
    const ShaderText *text = &string->text;
    LoadedShader shader = {.name = string->name ? string->name : string->macro,
                           .is_in_string = true};
    if (!shader.name)
        shader.name = file_stem(arena, text->file);
    if (skipped)
        vec_push(arena, &shader.notes, skipped);
    if (!check_is_literal(string, loader->error))
        return false;
    if (string->kind == STRING_ASSEMBLY)
        return add_assembly(loader, text, shader, 0);
    add_glsl(loader, text, shader, 0);
    return true;
}

static bool is_program(const CString *string)
{
    return string->kind != STRING_OTHER && !string->is_piece;
}

static bool is_chosen(const CString *string, const ShaderOperand *operand)
{
    if (operand->name)
        return string_equal(string->name, operand->name) ||
               string_equal(string->macro, operand->name);
    if (operand->line > 0)
        return string->place.line == operand->line ||
               runs_touch_line(string->text.runs, operand->file.file, operand->line);
    return is_program(string);
}

static void list_choices(const CStrings *strings, Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < strings->list.count; i++) {
        const CString *string = strings->list.items[i];
        if (!is_program(string) || ++count > MOST_CHOICES_LISTED)
            continue;
        const Location start = string->text.runs.items[0].place;
        const bool starts_here = string_equal(start.file, string->place.file) && !string->macro;
        error_hint(error, "  %s:%u  %s", string->place.file,
                   starts_here ? start.line : string->place.line, string->name ? string->name : "");
    }
    if (count > MOST_CHOICES_LISTED)
        error_hint(error, "  and %zu more", count - MOST_CHOICES_LISTED);
}

static bool has_program(const CStrings *strings)
{
    for (size_t i = 0; i < strings->list.count; i++) {
        if (is_program(strings->list.items[i]))
            return true;
    }
    return false;
}

static bool fail_to_choose(const ShaderLoader *loader, const ShaderOperand *operand,
                           const CStrings *strings, size_t count)
{
    Error *error = loader->error;
    const Location file = {.file = operand->file.file};
    if (count > 0)
        error_set_at(error, ERROR_USAGE, file, "%zu shaders are in its strings%s", count,
                     operand->name || operand->line > 0 ? " there" : "");
    else if (operand->name)
        error_set_at(error, ERROR_USAGE, file, "it has no string named '%s'", operand->name);
    else if (operand->line > 0)
        error_set_at(error, ERROR_USAGE, file, "it has no string on line %u", operand->line);
    else
        error_set_at(error, ERROR_INPUT, file, "none of its strings holds a shader");
    const char *skipped = skipped_branches_note(loader->arena, strings->skipped);
    if (skipped && count == 0)
        error_hint(error, "%s", skipped);
    if (has_program(strings))
        error_hint(error, "Choose one as FILE:NAME or FILE:LINE:");
    list_choices(strings, error);
    return false;
}

static bool stage_of_string(Arena *arena, const CString *string, Stage *stage)
{
    if (string->kind == STRING_ASSEMBLY) {
        const char *header = strstr(string->text.bytes.data, "!!");
        *stage = string_starts_with(header, "!!ARBvp") ? STAGE_VERTEX : STAGE_FRAGMENT;
        return true;
    }
    const StageTexts texts = stages_split(arena, &string->text);
    *stage = texts.items[0].stage;
    return texts.count == 1 && texts.items[0].has_stage;
}

/* It takes one string, or one of each stage. A program goes before the pieces that share its name
 * or its line. */
static bool add_strings(ShaderLoader *loader, const ShaderOperand *operand, const CStrings *strings)
{
    VEC(const CString *) chosen = {0};
    size_t of_stage[STAGE_COUNT] = {0};
    for (int any_kind = 0; any_kind <= 1 && chosen.count == 0; any_kind++) {
        for (size_t i = 0; i < strings->list.count; i++) {
            const CString *string = strings->list.items[i];
            Stage stage = STAGE_VERTEX;
            if (!is_chosen(string, operand) || (!any_kind && !is_program(string)))
                continue;
            const bool has_stage = stage_of_string(loader->arena, string, &stage);
            if (has_stage && !is_wanted(loader, stage) && !any_kind)
                continue;
            of_stage[stage] += has_stage;
            vec_push(loader->arena, &chosen, string);
        }
    }
    const bool is_pair = chosen.count == 2 && of_stage[0] == 1 && of_stage[1] == 1;
    if (chosen.count != 1 && !is_pair)
        return fail_to_choose(loader, operand, strings, chosen.count);
    const char *skipped = skipped_branches_note(loader->arena, strings->skipped);
    for (size_t i = 0; i < chosen.count; i++) {
        if (!add_string(loader, chosen.items[i], i == 0 ? skipped : NULL))
            return false;
    }
    return true;
}

static bool has_extension(const char *path, const char *extensions)
{
    return list_has_word(extensions, path_extension(path));
}

/* Assembly that has lost its header is still better told so than read as GLSL. */
static bool is_assembly(const ShaderText *file)
{
    return arb_detect(file->bytes) || bytes_start_with(file->bytes, "!!") ||
           has_extension(file->file, ".arb .arbfp .arbvp .vfp .asm");
}

/* What a file holds counts for more than its name: a .h may be plain GLSL, and a .frag may be a raw
 * string for C++ to include. */
static bool add_file(ShaderLoader *loader, ShaderOperand *operand)
{
    Arena *arena = loader->arena;
    ShaderText *file = &operand->file;
    const bool is_named_c = has_extension(file->file, ".c .cc .cpp .cxx .c++ .C .m .mm .cu");
    const bool is_header = has_extension(file->file, ".h .hh .hpp .hxx .inl .inc");
    CStrings strings = {0};
    Error error = {0};
    const bool is_read = c_strings_find(arena, file, &strings, &error);
    if (!is_read && (is_named_c || is_header)) {
        *loader->error = error;
        return false;
    }
    const bool has_strings = strings.list.count > 0 || strings.skipped.count > 0;
    if (is_read &&
        (has_program(&strings) || is_named_c || operand->name || (is_header && has_strings)))
        return add_strings(loader, operand, &strings);
    const LoadedShader shader = {.name = file_stem(arena, file->file)};
    if (is_assembly(file))
        return add_assembly(loader, file, shader, operand->line);
    add_glsl(loader, file, shader, operand->line);
    return true;
}

static bool add_operand(ShaderLoader *loader, ShaderFiles *files, const char *word)
{
    FoundShaders *found = &loader->found;
    const size_t first = found->count;
    ShaderOperand operand;
    if (!read_operand(files, word, &operand, loader->error) || !add_file(loader, &operand))
        return false;
    if (found->count == first)
        return fail(loader->error, ERROR_USAGE, "there is no shader at %s", word);
    const LoadedShader any = found->items[first].shader;
    size_t kept = first;
    for (size_t i = first; i < found->count; i++) {
        if (is_wanted(loader, found->items[i].shader.stage))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    if (kept > first)
        return true;
    const Location place =
        any.program ? any.program->location : (Location){operand.file.file, 1, 1};
    error_set_at(loader->error, ERROR_INPUT, place, "the file holds no %s program",
                 stage_word(*loader->choice.only));
    shader_text_quote(&operand.file, place, loader->error);
    return false;
}

static bool settle_stage(const ShaderLoader *loader, FoundShader *found)
{
    if (!found->has_stage && loader->choice.fallback)
        found->shader.stage = *loader->choice.fallback;
    if (found->has_stage || loader->choice.fallback)
        return true;
    const ShaderText *text = found->shader.parts.items;
    /* An empty shader has no stage, and its error says why it is empty. */
    if (glsl_outline(loader->arena, found->shader.parts, false).is_empty && text->bytes.size > 0)
        return true;
    error_set_at(loader->error, ERROR_INPUT, shader_text_place(text, 0, (Location){NULL, 1, 1}),
                 "this has no ARB header, and nothing shows it to be a GLSL shader of one stage");
    error_hint(loader->error,
               "Start assembly with !!ARBvp1.0 or !!ARBfp1.0. For GLSL, give --stage.");
    return false;
}

/* The parts keep the order of the operands. */
static void gather_parts(const ShaderLoader *loader, const FoundShader *owner, LoadedShader *shader,
                         bool *is_used)
{
    shader->parts = (ShaderTexts){0};
    for (size_t i = 0; i < loader->found.count; i++) {
        const FoundShader *part = &loader->found.items[i];
        const bool fits = !part->has_stage || part->shader.stage == shader->stage;
        if (part != owner && (part->has_main || !fits))
            continue;
        if (part == owner)
            shader->main_part = shader->parts.count;
        vec_push(loader->arena, &shader->parts, part->shader.parts.items[0]);
        is_used[i] = true;
    }
}

bool shaders_load(ShaderFiles *files, Strings operands, StageChoice choice, LoadedShaders *shaders,
                  Error *error)
{
    ShaderLoader loader = {.arena = files->arena, .choice = choice, .error = error};
    for (size_t i = 0; i < operands.count; i++) {
        if (!add_operand(&loader, files, operands.items[i]))
            return false;
    }
    /* Those with a main() go first. Parts that are left over make a shader with none. */
    bool *is_used = arena_alloc(loader.arena, loader.found.count + 1, sizeof *is_used);
    for (int has_main = 1; has_main >= 0; has_main--) {
        for (size_t i = 0; i < loader.found.count; i++) {
            FoundShader *found = &loader.found.items[i];
            if (found->has_main != has_main || is_used[i])
                continue;
            if (!settle_stage(&loader, found))
                return false;
            LoadedShader shader = found->shader;
            if (!shader.program)
                gather_parts(&loader, found, &shader, is_used);
            vec_push(loader.arena, shaders, shader);
        }
    }
    return true;
}
