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

typedef enum FileKind { FILE_UNKNOWN, FILE_C, FILE_SHADER, FILE_MAYBE_SHADER } FileKind;

static FileKind kind_of_name(const char *path)
{
    static const char *const extensions[] = {
        [FILE_C] = ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .inl .inc .m .mm .cu ",
        [FILE_SHADER] = ".vert .frag .glsl .essl .vsh .fsh .vp .fp .arb .arbvp .arbfp .vp1 .fp1 ",
        [FILE_MAYBE_SHADER] = ".vs .fs .ps .asm .txt .shader .prog ",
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

static int compare_findings(const void *a, const void *b)
{
    const LintFinding *first = a;
    const LintFinding *second = b;
    if (first->location.line != second->location.line)
        return first->location.line < second->location.line ? -1 : 1;
    if (first->location.column != second->location.column)
        return first->location.column < second->location.column ? -1 : 1;
    return strcmp(first->feature, second->feature);
}

/* A macro that is used twice, or an operand that is named twice, gives one finding twice. */
static void sort_findings(Lint *lint, size_t first)
{
    LintFinding *findings = lint->findings.items;
    if (lint->findings.count == first)
        return;
    qsort(findings + first, lint->findings.count - first, sizeof *findings, compare_findings);
    size_t kept = first + 1;
    for (size_t i = kept; i < lint->findings.count; i++) {
        if (compare_findings(&findings[kept - 1], &findings[i]) != 0)
            findings[kept++] = findings[i];
    }
    lint->findings.count = kept;
}

/* In a folder, a file that may be a shader and is none is passed over. */
static bool lint_source(LintSource *source, bool was_named, Error *error)
{
    const char *text = source->text.data;
    const FileKind kind = kind_of_name(source->file);
    const bool is_shader =
        kind == FILE_SHADER ||
        (kind != FILE_C &&
         (looks_like_arb(text) || (looks_like_glsl(text) && !strstr(text, "#include"))));
    if (!was_named && !is_shader && kind != FILE_C)
        return true;
    /* UTF-16 with no byte order mark has a NUL in its first two bytes, and is not passed over. */
    if (strlen(text) < source->text.size)
        return (!was_named && strlen(text) >= 2) ||
               fail_at(error, ERROR_INPUT, (Location){.file = source->file},
                       "the file is not source text\n  " ENCODING_HINT);
    source->lint->files++;
    if (!is_shader)
        return lint_c(source, error);
    return has_arb_header(text) ? lint_arb(source, error) : lint_glsl(source, error);
}

static bool lint_text(Lint *lint, const char *file, Bytes contents, bool was_named, Error *error)
{
    SCRATCH_ARENA(scratch);
    const Bytes text = unicode_to_utf8(&scratch, contents);
    LintSource source = {.lint = lint,
                         .scratch = &scratch,
                         .file = arena_string(lint->arena, file),
                         .text = {arena_copy(&scratch, text.data, text.size), text.size}};
    const size_t first = lint->findings.count;
    const bool ok = lint_source(&source, was_named, error);
    if (lint->findings.count > LINT_MAX_FINDINGS)
        return fail_at(error, ERROR_LIMIT, (Location){.file = file},
                       "there are more findings than the limit of %d", LINT_MAX_FINDINGS);
    sort_findings(lint, first);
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
           (kind != FILE_MAYBE_SHADER || status.st_size <= LINT_MAX_FILE_BYTES);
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
