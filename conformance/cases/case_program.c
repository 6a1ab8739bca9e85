/* Reads a case that is a user's own program, and says whether its command may run. */
#include "conformance/cases/case_reader.h"

/* With no repository, as in an unpacked archive, the folder that the user is in stands for it. */
static const char *find_root(Arena *arena, const char *folder)
{
    static const char *const marks[] = {".git", ".hg", ".svn"};
    const char *start = path_resolve(arena, folder), *here = path_resolve(arena, ".");
    for (const char *at = start; at[0] == '/' && at[1] != '\0'; at = path_folder(arena, at)) {
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            if (path_exists(path_join(arena, at, marks[i])))
                return at;
        }
    }
    return path_lies_in(arena, start, here) && !string_equal(here, "/") ? here : start;
}

/* Gives the path from the current folder. */
static bool read_path(const CaseReader *reader, const YamlNode *node, const char **path)
{
    Arena *arena = reader->arena;
    const char *name = "";
    if (!yaml_get_string(node, &name, reader->error))
        return false;
    if (name[0] == '\0')
        return yaml_fail(node, reader->error, "expected a path");
    *path = path_join(arena, reader->subject->folder, name);
    SCRATCH_ARENA(scratch);
    const char *root = find_root(&scratch, reader->subject->folder);
    return path_lies_in(&scratch, *path, root) ||
           yaml_fail(node, reader->error, "'%s' leads out of the repository, %s", name, root);
}

static bool read_words(const CaseReader *reader, const YamlNode *node, Strings *words)
{
    if (node->kind != YAML_LIST || node->count == 0) {
        error_set_at(reader->error, ERROR_INPUT, node->location,
                     "a command is a list of words, as in [./port, 48, 32]");
        error_hint(reader->error, "no shell reads it");
        return false;
    }
    return yaml_get_strings(reader->arena, node, words, reader->error);
}

/* One word is the old program, and takes the command's arguments. */
static bool read_record(const CaseReader *reader, ProgramCase *program)
{
    const YamlNode *node = case_field(reader, "record");
    if (node && node->kind != YAML_SCALAR)
        return read_words(reader, node, &program->record);
    program->record = program->command;
    vec_unshare(reader->arena, &program->record);
    return yaml_get_string(node, &program->record.items[0], reader->error);
}

bool case_read_program(const CaseReader *reader)
{
    Error *error = reader->error;
    ProgramCase *program = arena_new(reader->arena, ProgramCase);
    reader->subject->program = program;
    const YamlNode *original = case_field(reader, "original");
    if (!original)
        return yaml_fail(reader->node, error,
                         "a case with a command needs 'original': the folder of a capture");
    const YamlNode *results = case_field(reader, "result");
    for (size_t i = 0; results && i < yaml_count(results); i++) {
        const char *path = NULL;
        if (!read_path(reader, yaml_item(results, i), &path))
            return false;
        vec_push(reader->arena, &program->results, path);
    }
    return read_words(reader, case_field(reader, "command"), &program->command) &&
           read_record(reader, program) && read_path(reader, original, &program->original) &&
           case_read_packing(reader, "decode", &program->decoding) &&
           yaml_get_bool(case_field(reader, "flip"), &program->is_flipped, error) &&
           capture_settings_parse(case_field(reader, "capture"), &program->capture, error);
}

bool case_may_run(const Case *subject, Error *error)
{
    if (subject->problem_loading)
        return fail(error, ERROR_INPUT, "%s", subject->problem_loading);
    if (!subject->program || subject->program->is_named)
        return true;
    error_set_at(error, ERROR_INPUT, (Location){.file = subject->location.file},
                 "its commands are not run, since neither the file nor its folder was named");
    error_hint(error, "name one of them on the command line, if you trust the file");
    return false;
}
