/* Finds the files, and hands each to the linter of its language. */
#include "migrate/lint/source.h"

#include "core/base/file.h"
#include "core/base/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *remedy_name(Remedy remedy)
{
    if (remedy < STEP_COUNT)
        return step_info((Step)remedy)->name;
    return remedy == REMEDY_RENAME ? "rename" : "manual";
}

const char *remedy_summary(Remedy remedy)
{
    if (remedy < STEP_COUNT)
        return step_info((Step)remedy)->summary;
    return remedy == REMEDY_RENAME ? "the level has the same thing under another name"
                                   : "no step does this: change it by hand";
}

typedef enum FileKind {
    FILE_UNKNOWN,
    FILE_C,
    FILE_SHADER,
    FILE_CG,
    FILE_BROOK,
    FILE_LIKELY_SHADER, /* other languages have these extensions too */
    FILE_MAYBE_SHADER,  /* it may be prose about shaders */
} FileKind;

static FileKind kind_of_name(const char *path)
{
    static const char *const extensions[] = {
        [FILE_C] = ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .inl .inc .m .mm .cu ",
        [FILE_SHADER] = (".vert .frag .glsl .essl .vsh .fsh .vp .fp .arb .arbvp .arbfp .vp1 .fp1 "
                         ".glslv .glslf .vertex .fragment .vshader .fshader .geom .tesc .tese "),
        [FILE_CG] = ".cg .cgfx .cginc .hlsl .hlsli .fx .fxh ",
        [FILE_BROOK] = ".br .bri ",
        [FILE_LIKELY_SHADER] = ".vs .fs .ps .gs .comp .shader ",
        [FILE_MAYBE_SHADER] = ".asm .txt .prog ",
    };
    const char *extension = path_extension(path);
    const size_t length = strlen(extension);
    for (FileKind kind = FILE_C; length > 0 && kind <= FILE_MAYBE_SHADER; kind++) {
        for (const char *at = extensions[kind]; *at; at += strcspn(at, " ") + 1) {
            if (strncasecmp(at, extension, length) == 0 && at[length] == ' ')
                return kind;
        }
    }
    return FILE_UNKNOWN;
}

static bool has_arb_header(const char *text)
{
    for (const char *at = strstr(text, "!!"); at; at = strstr(at + 2, "!!")) {
        if (looks_like_arb(at))
            return true;
    }
    return false;
}

typedef struct RankedFinding {
    size_t file; /* files are numbered as their first findings come */
    LintFinding finding;
} RankedFinding;

static int compare_findings(const void *a, const void *b)
{
    const RankedFinding *first = a, *second = b;
    const Location one = first->finding.location, other = second->finding.location;
    if (first->file != second->file)
        return first->file < second->file ? -1 : 1;
    if (one.line != other.line)
        return one.line < other.line ? -1 : 1;
    if (one.column != other.column)
        return one.column < other.column ? -1 : 1;
    return strcmp(first->finding.feature, second->finding.feature);
}

/* A macro that is used twice, or a file that is included twice, gives one finding twice. */
void lint_finish(Lint *lint)
{
    uniforms_compare(lint);
    SCRATCH_ARENA(scratch);
    const size_t count = lint->findings.count;
    RankedFinding *ranked = arena_alloc(&scratch, count, sizeof *ranked);
    Map firsts = {0};
    for (size_t i = 0; i < count; i++) {
        const LintFinding finding = lint->findings.items[i];
        MapEntry *entry = map_enter(&scratch, &firsts, bytes_of_string(finding.location.file));
        const RankedFinding *first = entry->value = entry->value ? entry->value : &ranked[i];
        ranked[i] = (RankedFinding){(size_t)(first - ranked), finding};
    }
    qsort(ranked, count, sizeof *ranked, compare_findings);
    lint->findings.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_findings(&ranked[i - 1], &ranked[i]) != 0)
            lint->findings.items[lint->findings.count++] = ranked[i].finding;
    }
}

static void report_unread(LintSource *source, const char *why)
{
    source_report(source, (Location){0}, "a file that glstep cannot read", REMEDY_MANUAL, why);
}

/* A named file of no known kind is searched as C, which suits most languages that call GL. */
static bool lint_as_c(LintSource *source, FileKind kind, Error *error)
{
    const size_t before = source->lint->findings.count;
    const bool ok = lint_c(source, error);
    if (ok && kind != FILE_C && source->gl_names == 0 && source->lint->findings.count == before)
        report_unread(source, "it is no C, GLSL or ARB assembly, and holds none of GL's names");
    return ok;
}

/* In a folder, a file that may be a shader and is none is passed over. */
static bool lint_source(LintSource *source, bool was_named, Error *error)
{
    const char *text = source->text.bytes.data;
    const FileKind kind = kind_of_name(source->text.file);
    const bool is_shader =
        kind == FILE_SHADER || (kind == FILE_LIKELY_SHADER && has_glsl_code(text)) ||
        (kind != FILE_C && (looks_like_arb(text) ||
                            (looks_like_glsl(text) &&
                             (!strstr(text, "#include") || string_starts_with(text, "#version")))));
    const bool is_cg = kind == FILE_CG || (kind != FILE_C && !looks_like_glsl(text) &&
                                           !looks_like_arb(text) && looks_like_cg(text));
    if (!was_named && !is_shader && !is_cg && kind != FILE_C && kind != FILE_BROOK)
        return true;
    /* UTF-16 with no byte order mark has a NUL in its first two bytes. */
    const bool is_binary = strlen(text) < source->text.bytes.size;
    if (is_binary && (was_named || strlen(text) < 2))
        return fail_at(error, ERROR_INPUT, (Location){.file = source->text.file},
                       "the file is not source text\n  " ENCODING_HINT);
    source->lint->files++;
    if (is_binary)
        report_unread(source, "it holds NUL bytes");
    else if (kind == FILE_BROOK)
        return lint_brook(source, error);
    else if (is_cg)
        lint_cg(source);
    else if (!is_shader)
        return lint_as_c(source, kind, error);
    else
        return has_arb_header(text) ? lint_arb(source, error) : lint_glsl(source, error);
    return true;
}

static bool lint_text(Lint *lint, const char *file, Bytes contents, bool was_named, Error *error)
{
    SCRATCH_ARENA(scratch);
    ShaderFiles files = {.arena = &scratch,
                         .defines = lint->defines,
                         .include_folders = lint->include_folders,
                         .omits_quotes = true};
    LintSource source = {.lint = lint,
                         .scratch = &scratch,
                         .text = {.file = file,
                                  .bytes = *shader_files_add(&files, file, contents),
                                  .files = &files}};
    const bool ok = lint_source(&source, was_named, error);
    if (lint->findings.count > LINT_MAX_FINDINGS)
        return fail_at(error, ERROR_LIMIT, (Location){.file = file},
                       "there are more findings than the limit of %d", LINT_MAX_FINDINGS);
    return ok;
}

bool lint_contents(Lint *lint, const char *file, Bytes contents, Error *error)
{
    return lint_text(lint, file, contents, true, error);
}

static bool lint_file(Lint *lint, const char *path, bool was_named, Error *error)
{
    SCRATCH_ARENA(scratch);
    Bytes contents;
    return file_read(&scratch, path, LINT_MAX_FILE_BYTES, &contents, error) &&
           lint_text(lint, path, contents, was_named, error);
}

static bool is_worth_reading(const char *path)
{
    struct stat status;
    const FileKind kind = kind_of_name(path);
    return kind != FILE_UNKNOWN && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (kind < FILE_LIKELY_SHADER || status.st_size <= LINT_MAX_FILE_BYTES);
}

/* Links to folders are not followed, since they can go round in a circle. */
static bool lint_folder(Lint *lint, const char *folder, int depth, Error *error)
{
    if (depth > LINT_MAX_FOLDER_DEPTH)
        return fail_at(error, ERROR_LIMIT, (Location){.file = folder},
                       "folders nest deeper than the limit of %d", LINT_MAX_FOLDER_DEPTH);
    SCRATCH_ARENA(scratch);
    Strings names = {0};
    bool ok = folder_list(&scratch, folder, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *path = path_join(&scratch, folder, names.items[i]);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            ok = lint_folder(lint, path, depth + 1, error);
        else if (is_worth_reading(path))
            ok = lint_file(lint, path, false, error);
    }
    return ok;
}

bool lint_path(Lint *lint, const char *path, Error *error)
{
    return path_is_folder(path) ? lint_folder(lint, path, 0, error)
                                : lint_file(lint, path, true, error);
}
