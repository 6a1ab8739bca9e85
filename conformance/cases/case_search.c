/* Finds the cases in a folder, and a case by its name. */
#include "conformance/cases/case.h"

#include "core/base/file.h"
#include "core/base/install.h"
#include "core/pipeline/file/conventions.h"
#include "core/yaml/document.h"

#include <fnmatch.h>
#include <string.h>

typedef struct CaseSearch {
    Arena *arena;
    Cases *cases;
    const char *operand; /* NULL for the corpus */
    const char *root;    /* the folder that is searched */
    Strings seen;        /* real paths: folders entered, and pipelines that a case names */
    bool has_case_file;
} CaseSearch;

/* Returns whether the path is new. */
static bool mark_seen(CaseSearch *search, const char *path)
{
    const char *real = path_resolve(search->arena, path);
    if (strings_contain(&search->seen, real))
        return false;
    vec_push(search->arena, &search->seen, real);
    return true;
}

Case *case_of_pipeline(Arena *arena, const char *path)
{
    const bool is_folder = path_is_folder(path);
    Case *subject = arena_new(arena, Case);
    subject->folder = is_folder ? path : path_folder(arena, path);
    subject->pipeline = is_folder ? PIPELINE_FILE_NAME : path_base(path);
    subject->name = string_equal(subject->pipeline, PIPELINE_FILE_NAME)
                        ? path_base(path_resolve(arena, subject->folder))
                        : subject->pipeline;
    subject->group = subject->name;
    subject->location.file = path_join(arena, subject->folder, subject->pipeline);
    subject->sequence = true;
    for (Step step = 0; step < STEP_COUNT; step++)
        subject->steps[step] = !step_info(step)->is_on_request;
    return subject;
}

static void prefix_case(Arena *arena, Case *subject, const char *prefix)
{
    const bool own_group = string_equal(subject->name, subject->group);
    subject->name = path_join(arena, prefix, subject->name);
    subject->group = own_group ? subject->name : path_join(arena, prefix, subject->group);
}

static bool add_case(CaseSearch *search, Case *subject, Error *error)
{
    if (search->cases->count >= CASE_MAX_COUNT)
        return fail_at(error, ERROR_LIMIT, subject->location, "there are more than %d cases",
                       CASE_MAX_COUNT);
    subject->operand = search->operand;
    const Case *twin = cases_find(search->cases, subject->name);
    if (twin && twin->operand != subject->operand && subject->operand) {
        prefix_case(search->arena, subject, subject->operand);
        twin = cases_find(search->cases, subject->name);
    }
    if (twin)
        return fail_at(error, ERROR_INPUT, subject->location,
                       "the case '%s' is already in %s; give one of them another name",
                       subject->name, twin->location.file);
    vec_push(search->arena, search->cases, subject);
    return true;
}

static bool add_pipeline(CaseSearch *search, const char *path, const char *prefix, Error *error)
{
    Case *subject = case_of_pipeline(search->arena, path);
    if (prefix)
        subject->name = subject->group = prefix;
    return !mark_seen(search, subject->location.file) || add_case(search, subject, error);
}

/* One student's broken file must not stop the grading of the others. */
static bool add_broken(CaseSearch *search, const char *path, const char *name, Error *error)
{
    Case *subject = case_of_pipeline(search->arena, path);
    subject->name = subject->group = name;
    subject->problem_loading = arena_string(search->arena, error->message);
    *error = (Error){0};
    return add_case(search, subject, error);
}

/* A file that was found below one operand may be another operand itself. Its cases stand once. */
static bool merge_program(CaseSearch *search, Case *subject)
{
    for (size_t i = 0; i < search->cases->count; i++) {
        Case *twin = search->cases->items[i];
        if (twin->program && twin->location.line == subject->location.line &&
            twin->location.column == subject->location.column && twin->operand != search->operand &&
            path_same(twin->location.file, subject->location.file)) {
            if (subject->program->is_named && !twin->program->is_named) {
                subject->operand = search->operand;
                search->cases->items[i] = subject;
            }
            return true;
        }
    }
    return false;
}

static bool add_found(CaseSearch *search, const Cases *found, const char *prefix, Error *error)
{
    Arena *arena = search->arena;
    search->has_case_file = true;
    for (size_t i = 0; i < found->count; i++) {
        Case *subject = found->items[i];
        if (prefix)
            prefix_case(arena, subject, prefix);
        if (subject->program) {
            subject->program->is_named = search->operand && !prefix;
            if (merge_program(search, subject))
                continue;
        }
        if (subject->pipeline && !subject->is_example) {
            const char *path = path_join(arena, subject->folder, subject->pipeline);
            mark_seen(search,
                      path_is_folder(path) ? path_join(arena, path, PIPELINE_FILE_NAME) : path);
        }
        if (!add_case(search, subject, error))
            return false;
    }
    return true;
}

/* Any other YAML file, such as a pipeline or a profile, is none of the search's business. */
static bool looks_like_cases(const char *name, Bytes contents)
{
    SCRATCH_ARENA(scratch);
    Error ignored;
    const YamlNode *root = yaml_parse(&scratch, name, contents, &ignored);
    const bool found =
        root ? yaml_find(root, "cases") != NULL : strstr(contents.data, "cases:") != NULL;
    return found || string_starts_with(name, "case");
}

static bool add_file(CaseSearch *search, const char *folder, const char *name, const char *prefix,
                     Error *error)
{
    Arena *arena = search->arena;
    const char *path = path_join(arena, folder, name);
    Bytes contents;
    Cases found = {0};
    if (file_read_inside(arena, folder, name, CASE_MAX_FILE_BYTES, &contents, error)) {
        if (search->operand && !looks_like_cases(name, contents))
            return true;
        if (cases_parse(arena, path, contents, &found, error))
            return add_found(search, &found, prefix, error);
    }
    return prefix && search->operand &&
           add_broken(search, path, path_join(arena, prefix, name), error);
}

/* A link to a folder elsewhere is not followed. It is worth a word if it leads to a pipeline. */
static bool add_link(CaseSearch *search, const char *path, const char *name, Error *error)
{
    if (!path_exists(path_join(search->arena, path, PIPELINE_FILE_NAME)))
        return true;
    error_set(error, ERROR_INPUT, "%s: the link leads outside the folder that is checked", path);
    error_hint(error, "name it on the command line, if it is meant");
    return add_broken(search, path, name, error);
}

static bool add_folder(CaseSearch *search, const char *folder, const char *prefix, unsigned depth,
                       Error *error)
{
    Arena *arena = search->arena;
    Strings names = {0};
    if (!path_lies_in(arena, folder, search->root))
        return add_link(search, folder, prefix, error);
    if (!mark_seen(search, folder))
        return true;
    if (depth > CASE_MAX_FOLDER_DEPTH)
        return fail(error, ERROR_LIMIT, "%s: folders are nested more than %d deep", folder,
                    CASE_MAX_FOLDER_DEPTH);
    if (!folder_list(arena, folder, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (path_is_yaml(name) && !string_equal(name, PIPELINE_FILE_NAME) &&
            !add_file(search, folder, name, prefix, error))
            return false;
    }
    if (path_exists(path_join(arena, folder, PIPELINE_FILE_NAME)) &&
        !add_pipeline(search, folder, prefix, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = path_join(arena, folder, name);
        if (path_is_folder(path) &&
            !add_folder(search, path, prefix ? path_join(arena, prefix, name) : name, depth + 1,
                        error))
            return false;
    }
    return true;
}

/* The capture that a program is held to is no case of its own. */
static void drop_originals(Cases *cases, size_t first)
{
    SCRATCH_ARENA(scratch);
    Map originals = {0};
    for (size_t i = 0; i < cases->count; i++) {
        const ProgramCase *program = cases->items[i]->program;
        if (!program)
            continue;
        const char *folder = path_resolve(&scratch, program->original);
        map_put(&scratch, &originals, folder, cases);
        map_put(&scratch, &originals, path_join(&scratch, folder, "unverified"), cases);
    }
    size_t kept = first;
    for (size_t i = first; i < cases->count; i++) {
        Case *subject = cases->items[i];
        const bool is_bare = subject->pipeline && subject->location.line == 0;
        if (!is_bare || subject->problem_loading ||
            !map_get(&originals, path_resolve(&scratch, subject->folder)))
            cases->items[kept++] = subject;
    }
    cases->count = kept;
}

static bool add_root(CaseSearch *search, const char *folder, Error *error)
{
    search->root = folder;
    const size_t first = search->cases->count;
    const bool ok = add_folder(search, folder, NULL, 0, error);
    drop_originals(search->cases, first);
    return ok;
}

bool cases_load_corpus(Arena *arena, Cases *cases, Error *error)
{
    CaseSearch search = {.arena = arena, .cases = cases};
    return add_root(&search, install_data(arena, "conformance/corpus"), error);
}

bool cases_load_path(Arena *arena, const char *path, Cases *cases, Error *error)
{
    CaseSearch search = {.arena = arena, .cases = cases, .operand = arena_string(arena, path)};
    if (path_is_folder(path))
        return add_root(&search, path, error);
    const char *name = path_base(path);
    if (!string_equal(name, PIPELINE_FILE_NAME) &&
        !add_file(&search, path_folder(arena, path), name, NULL, error))
        return false;
    return search.has_case_file || add_pipeline(&search, path, NULL, error);
}

const Case *cases_find(const Cases *cases, const char *name)
{
    for (size_t i = 0; i < cases->count; i++) {
        if (string_equal(cases->items[i]->name, name))
            return cases->items[i];
    }
    return NULL;
}

bool case_matches(const Case *subject, const char *pattern)
{
    if (string_equal(subject->name, pattern))
        return true;
    for (const char *part = subject->name; part;) {
        if (fnmatch(pattern, part, FNM_LEADING_DIR) == 0)
            return true;
        part = strchr(part, '/');
        part = part ? part + 1 : NULL;
    }
    return false;
}
