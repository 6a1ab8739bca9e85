/* Reads a case file. */
#include "conformance/cases/case_reader.h"

#include "conformance/cases/property.h"
#include "core/base/file.h"
#include "core/yaml/document.h"
#include "fft/problem.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const char *const case_keys[] = {
    "name",      "fft",          "property", "pipeline",   "example",         "inputs", "goldens",
    "reference", "tolerance",    "pack",     "loop_limit", "on_request",      "steps",  "same_bits",
    "demand",    "must_migrate", "turn",     "from",       CASE_PROGRAM_KEYS, NULL,
};

static const char *const signal_words[SIGNAL_KIND_COUNT] = {"noise", "impulse", "tone",
                                                            "dc",    "chirp",   "picture"};
static const Names signal_names = {"signal", signal_words, SIGNAL_KIND_COUNT};

static const char *const property_words[PROPERTY_COUNT] = {"none", "round_trip", "linearity",
                                                           "shift"};
static const Names property_names = {"property", property_words, PROPERTY_COUNT};

const YamlNode *case_field(const CaseReader *reader, const char *key)
{
    const YamlNode *node = yaml_find(reader->node, key);
    return node ? node : yaml_find(reader->defaults, key);
}

/* Gives a place to the error of a parser that knows none. */
static bool failed_at(const YamlNode *node, Error *error)
{
    const Error cause = *error;
    return yaml_fail(node, error, "%s", cause.message);
}

static bool get_path(const YamlNode *node, const char **path, Error *error)
{
    if (!yaml_get_string(node, path, error))
        return false;
    if (!node || path_stays_inside(*path))
        return true;
    if (**path == '\0')
        return yaml_fail(node, error, "expected a path");
    error_set_at(error, ERROR_INPUT, node->location, "'%s' leads out of the case's folder", *path);
    error_hint(error, "copy the file into the folder, and name it by a relative path");
    return false;
}

static bool get_finite(const YamlNode *node, double least, double *value, Error *error)
{
    if (!yaml_get_double(node, value, error))
        return false;
    return !node || (isfinite(*value) && *value >= least) ||
           yaml_fail(node, error, "this must be a finite number%s",
                     least == 0 ? ", 0 or more" : "");
}

static bool read_name(const CaseReader *reader)
{
    Case *subject = reader->subject;
    const YamlNode *node = yaml_require(reader->node, "name", reader->error);
    if (!node || !yaml_get_string(node, &subject->name, reader->error))
        return false;
    if (!*subject->name || strpbrk(subject->name, "@\n"))
        return yaml_fail(node, reader->error, "a case's name is one line, with no '@' in it");
    const char *slash = strrchr(subject->name, '/');
    subject->group = slash
                         ? arena_copy(reader->arena, subject->name, (size_t)(slash - subject->name))
                         : subject->name;
    return true;
}

static bool read_property(const CaseReader *reader)
{
    Case *subject = reader->subject;
    const YamlNode *node = case_field(reader, "property");
    int property = PROPERTY_NONE;
    if (!yaml_get_choice(node, &property_names, &property, reader->error))
        return false;
    subject->property = (Property)property;
    if (!node || property == PROPERTY_NONE)
        return true;
    FftProblem *problem = &subject->problem;
    if (subject->pipeline || (problem->inverse && property != PROPERTY_LINEARITY))
        return yaml_fail(node, reader->error, "this property needs a forward FFT");
    if (property_rows(subject->property) == 0)
        return true;
    if (problem->rows > 1 || problem->two_dimensional)
        return yaml_fail(node, reader->error, "this property makes its own rows of a 1D FFT");
    problem->rows = property_rows(subject->property);
    return true;
}

static bool read_problem(const YamlNode *node, FftProblem *problem, Error *error)
{
    problem->rows = 1;
    return yaml_expect_map(node, YAML_KEYS("length", "rows", "2d", "real", "inverse"), error) &&
           yaml_require(node, "length", error) &&
           yaml_get_size(yaml_find(node, "length"), 1, INT_MAX, &problem->length, error) &&
           yaml_get_size(yaml_find(node, "rows"), 1, INT_MAX, &problem->rows, error) &&
           yaml_get_bool(yaml_find(node, "2d"), &problem->two_dimensional, error) &&
           yaml_get_bool(yaml_find(node, "real"), &problem->real, error) &&
           yaml_get_bool(yaml_find(node, "inverse"), &problem->inverse, error);
}

static bool read_subject(const CaseReader *reader)
{
    Case *subject = reader->subject;
    const YamlNode *fft = case_field(reader, "fft");
    const YamlNode *pipeline = case_field(reader, "pipeline");
    const YamlNode *example = case_field(reader, "example");
    if ((fft != NULL) + (pipeline != NULL) + (example != NULL) != 1)
        return yaml_fail(
            reader->node, reader->error,
            "a case needs exactly one of 'fft', 'pipeline' and 'example', or a 'command'");
    subject->is_example = example != NULL;
    if (!fft)
        return get_path(example ? example : pipeline, &subject->pipeline, reader->error) &&
               get_finite(case_field(reader, "turn"), -INFINITY, &subject->turn, reader->error) &&
               read_property(reader);
    return read_problem(fft, &subject->problem, reader->error) && read_property(reader) &&
           (fft_problem_check(&subject->problem, reader->error) || failed_at(fft, reader->error));
}

static bool read_type(const YamlNode *node, ElementType *type, Error *error)
{
    const char *words[ELEMENT_TYPE_COUNT];
    for (ElementType each = 0; each < ELEMENT_TYPE_COUNT; each++)
        words[each] = element_info(each)->name;
    int choice = ELEMENT_FLOAT32;
    const bool ok =
        yaml_get_choice(node, &(Names){"type", words, ELEMENT_TYPE_COUNT}, &choice, error);
    *type = (ElementType)choice;
    return ok;
}

static bool read_shape(const YamlNode *node, Shape *shape, Error *error)
{
    shape->rank = yaml_count(node);
    if (shape->rank < 1 || shape->rank > ARRAY_MAX_RANK)
        return yaml_fail(node, error, "a shape has 1 to %d sizes", ARRAY_MAX_RANK);
    for (size_t i = 0; i < shape->rank; i++) {
        if (!yaml_get_size(yaml_item(node, i), 1, ARRAY_MAX_SCALARS, &shape->size[i], error))
            return false;
    }
    return true;
}

/* An FFT settles the type and shape of its input. */
static bool read_form(const Case *subject, const YamlNode *node, Signal *signal, Error *error)
{
    if (!subject->pipeline) {
        signal->type = fft_input(&subject->problem).type;
        signal->shape = fft_input(&subject->problem).shape;
        return yaml_expect_map(node, YAML_KEYS("signal", "seed", "low", "high", "at", "step"),
                               error);
    }
    if (!yaml_expect_map(
            node, YAML_KEYS("signal", "seed", "low", "high", "at", "step", "type", "shape"), error))
        return false;
    const YamlNode *shape = yaml_require(node, "shape", error);
    return shape && read_shape(shape, &signal->shape, error) &&
           read_type(yaml_find(node, "type"), &signal->type, error);
}

static bool read_signal(const Case *subject, const YamlNode *node, Signal *signal, Error *error)
{
    int kind = 0;
    size_t seed = 0;
    if (!read_form(subject, node, signal, error) || !yaml_require(node, "signal", error) ||
        !yaml_get_choice(yaml_find(node, "signal"), &signal_names, &kind, error) ||
        !yaml_get_size(yaml_find(node, "seed"), 0, UINT32_MAX, &seed, error))
        return false;
    const ElementInfo *element = element_info(signal->type);
    signal->kind = (SignalKind)kind;
    signal->seed = seed;
    signal->high = element->is_integer ? element->max : 1;
    if (!get_finite(yaml_find(node, "high"), -INFINITY, &signal->high, error))
        return false;
    signal->low = element->is_integer ? element->min : -signal->high;
    return get_finite(yaml_find(node, "step"), 0, &signal->step, error) &&
           get_finite(yaml_find(node, "low"), -INFINITY, &signal->low, error) &&
           get_finite(yaml_find(node, "at"), -INFINITY, &signal->at, error);
}

static bool read_arrays(const CaseReader *reader, const char *key, const char *fft_port,
                        CaseArrays *arrays)
{
    const YamlNode *map = case_field(reader, key);
    const char *const *names = reader->subject->pipeline ? NULL : YAML_KEYS(fft_port);
    if (!yaml_expect_map(map, names, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        const YamlNode *node = &map->items[i];
        CaseArray array = {.name = node->key, .location = node->location};
        if (node->kind == YAML_MAP && arrays == &reader->subject->inputs
                ? !read_signal(reader->subject, node, &array.signal, reader->error)
                : !get_path(node, &array.file, reader->error))
            return false;
        vec_push(reader->arena, arrays, array);
    }
    return true;
}

static bool read_reference(const CaseReader *reader)
{
    Case *subject = reader->subject;
    const YamlNode *node = case_field(reader, "reference");
    if (!subject->pipeline && subject->inputs.count == 0)
        return yaml_fail(reader->node, reader->error,
                         "an FFT needs its input, as in 'inputs: {in: {signal: noise, seed: 1}}'");
    if (!node)
        return true;
    if (!subject->pipeline)
        return yaml_fail(node, reader->error, "an FFT has a reference of its own");
    Strings words = {0};
    for (const Reference *each = references; each->name; each++)
        vec_push(reader->arena, &words, each->name);
    int choice = 0;
    if (!yaml_get_choice(node, &(Names){"reference", words.items, words.count}, &choice,
                         reader->error))
        return false;
    subject->reference = &references[choice];
    return true;
}

static bool read_tolerance(const CaseReader *reader)
{
    const YamlNode *node = case_field(reader, "tolerance");
    Tolerance *tolerance = &reader->subject->tolerance;
    Error *error = reader->error;
    reader->subject->has_tolerance = node != NULL;
    if (!node || node->kind != YAML_MAP)
        return get_finite(node, 0, &tolerance->l2, error);
    reader->subject->bounds_each_value = true;
    if (!reader->subject->pipeline && !reader->subject->program)
        return yaml_fail(node, error, "an FFT's tolerance is a relative L2 error: one number");
    return yaml_expect_map(node, YAML_KEYS("absolute", "relative", "edges", "flips", "coverage"),
                           error) &&
           (yaml_find(node, "relative") || yaml_require(node, "absolute", error)) &&
           get_finite(yaml_find(node, "absolute"), 0, &tolerance->absolute, error) &&
           get_finite(yaml_find(node, "relative"), 0, &tolerance->relative, error) &&
           get_finite(yaml_find(node, "edges"), 0, &tolerance->edges, error) &&
           get_finite(yaml_find(node, "flips"), 0, &tolerance->flips, error) &&
           get_finite(yaml_find(node, "coverage"), 0, &tolerance->coverage, error);
}

/* With a `sequence` to set, the list may hold that word too. */
static bool read_steps(const YamlNode *list, bool steps[STEP_COUNT], bool *sequence, Error *error)
{
    const char *words[STEP_COUNT + 1] = {[STEP_COUNT] = "sequence"};
    for (Step step = 0; step < STEP_COUNT; step++)
        words[step] = step_info(step)->name;
    const Names names = {"step", words, STEP_COUNT + (sequence != NULL)};
    for (size_t i = 0; list && i < yaml_count(list); i++) {
        int choice = 0;
        if (!yaml_get_choice(yaml_item(list, i), &names, &choice, error))
            return false;
        if (choice < STEP_COUNT)
            steps[choice] = true;
        else if (sequence)
            *sequence = true;
    }
    return true;
}

bool case_read_packing(const CaseReader *reader, const char *key, StepOptions *options)
{
    const YamlNode *pack = case_field(reader, key);
    for (size_t i = 0; pack && i < yaml_count(pack); i++) {
        const char *choice = NULL;
        if (!yaml_get_string(yaml_item(pack, i), &choice, reader->error))
            return false;
        if (!step_options_add_packing(reader->arena, options, choice, reader->error))
            return failed_at(yaml_item(pack, i), reader->error);
    }
    return true;
}

static bool read_step_options(const CaseReader *reader)
{
    StepOptions *options = &reader->subject->step_options;
    size_t limit = 0;
    const bool ok =
        case_read_packing(reader, "pack", options) &&
        yaml_get_size(case_field(reader, "loop_limit"), 1, MAX_LOOP_LIMIT, &limit, reader->error);
    options->loop_limit = (unsigned)limit;
    return ok;
}

static bool read_stages(const CaseReader *reader)
{
    Case *subject = reader->subject;
    const YamlNode *steps = case_field(reader, "steps");
    const YamlNode *from = case_field(reader, "from");
    const char *level = level_name(subject->first_level);
    if (!yaml_get_string(from, &level, reader->error) ||
        !(level_parse(level, &subject->first_level, reader->error) ||
          failed_at(from, reader->error)))
        return false;
    subject->sequence = !steps;
    for (Step step = 0; step < STEP_COUNT; step++)
        subject->steps[step] = !steps && !step_info(step)->is_on_request;
    return read_steps(steps, subject->steps, &subject->sequence, reader->error) &&
           yaml_get_bool(case_field(reader, "same_bits"), &subject->same_bits, reader->error) &&
           yaml_get_bool(case_field(reader, "on_request"), &subject->on_request, reader->error) &&
           yaml_get_bool(case_field(reader, "must_migrate"), &subject->must_migrate, reader->error);
}

/* Such a case would pass at gles31, with none of the steps that it asks for. */
static bool check_steps_can_run(const CaseReader *reader)
{
    const Case *subject = reader->subject;
    const YamlNode *steps = case_field(reader, "steps");
    if (subject->pipeline || fft_has_powers_of_two(&subject->problem) ||
        (!subject->must_migrate && (!steps || yaml_count(steps) == 0)))
        return true;
    error_set_at(reader->error, ERROR_INPUT, reader->node->location,
                 "an FFT whose size is no power of two runs only at gles31, and takes no steps");
    error_hint(reader->error, "give this case '%s'",
               subject->must_migrate ? "must_migrate: false" : "steps: []");
    return false;
}

static bool read_demand(const CaseReader *reader)
{
    Case *subject = reader->subject;
    Error *error = reader->error;
    const YamlNode *node = case_field(reader, "demand");
    if (!node)
        return true;
    if (!subject->pipeline)
        return yaml_fail(node, error, "only a pipeline can be held to a demand");
    if (!yaml_expect_map(node, YAML_KEYS("level", "done"), error))
        return false;
    const YamlNode *level = yaml_require(node, "level", error);
    const char *name = NULL;
    subject->demands_level = true;
    return level && yaml_get_string(level, &name, error) &&
           ((subject->pipeline ? level_parse : level_parse_any)(name, &subject->demanded_level,
                                                                error) ||
            failed_at(level, error)) &&
           read_steps(yaml_find(node, "done"), subject->demanded_steps, NULL, error);
}

/* A case's own keys decide its kind before the defaults do, so one file may hold both kinds. */
static bool is_program(const CaseReader *reader)
{
    const YamlNode *node = reader->node;
    return yaml_find(node, "command") ||
           (yaml_find(reader->defaults, "command") && !yaml_find(node, "fft") &&
            !yaml_find(node, "pipeline") && !yaml_find(node, "example"));
}

static bool read_program(const CaseReader *reader)
{
    return yaml_expect_map(reader->node,
                           YAML_KEYS("name", CASE_PROGRAM_KEYS, "tolerance", "on_request"),
                           reader->error) &&
           read_name(reader) && case_read_program(reader) && read_tolerance(reader) &&
           yaml_get_bool(case_field(reader, "on_request"), &reader->subject->on_request,
                         reader->error);
}

static bool has_no_program_key(const CaseReader *reader)
{
    for (const char *const *key = YAML_KEYS(CASE_PROGRAM_KEYS); *key; key++) {
        const YamlNode *node = yaml_find(reader->node, *key);
        if (node)
            return yaml_fail(node, reader->error, "'%s' is for a case with a 'command'", *key);
    }
    return true;
}

static bool read_case(const CaseReader *reader)
{
    Case *subject = reader->subject;
    if (is_program(reader))
        return read_program(reader);
    return yaml_expect_map(reader->node, case_keys, reader->error) && has_no_program_key(reader) &&
           read_name(reader) && read_subject(reader) &&
           read_arrays(reader, "inputs", "in", &subject->inputs) &&
           read_arrays(reader, "goldens", "out", &subject->goldens) && read_reference(reader) &&
           read_tolerance(reader) && read_step_options(reader) && read_stages(reader) &&
           check_steps_can_run(reader) && read_demand(reader);
}

bool cases_parse(Arena *arena, const char *file, Bytes contents, Cases *cases, Error *error)
{
    const YamlNode *root = yaml_parse(arena, file, contents, error);
    if (!root || !yaml_expect_version(root, "version", CASE_FORMAT_VERSION, error) ||
        !yaml_expect_map(root, YAML_KEYS("version", "defaults", "cases"), error))
        return false;
    const YamlNode *defaults = yaml_find(root, "defaults");
    const YamlNode *list = yaml_require(root, "cases", error);
    if (!list || !yaml_expect_list(list, error) || !yaml_expect_map(defaults, case_keys + 1, error))
        return false;
    if (list->count == 0)
        return yaml_fail(list, error, "the list of cases is empty");
    if (list->count > CASE_MAX_COUNT)
        return fail_at(error, ERROR_LIMIT, list->location, "there are more than %d cases",
                       CASE_MAX_COUNT);
    /* The defaults are read again for each case, so their size multiplies. */
    for (size_t i = 0; defaults && i < defaults->count; i++) {
        if (defaults->items[i].count > CASE_MAX_DEFAULT_ITEMS)
            return fail_at(error, ERROR_LIMIT, defaults->items[i].location,
                           "a default has more than %d items", CASE_MAX_DEFAULT_ITEMS);
    }
    const char *folder = path_folder(arena, file);
    for (size_t i = 0; i < list->count; i++) {
        Case *subject = arena_new(arena, Case);
        *subject = (Case){.location = list->items[i].location, .folder = folder};
        if (!read_case(&(CaseReader){arena, &list->items[i], defaults, subject, error}))
            return false;
        vec_push(arena, cases, subject);
    }
    return true;
}
