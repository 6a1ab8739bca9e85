/* glstep diff: compares two things that hold or compute arrays, and traces a difference. */
#include "cli/common.h"
#include "conformance/align/alignment.h"
#include "conformance/report/comparison.h"
#include "core/array/array_file.h"
#include "core/base/file.h"

#include <stdio.h>
#include <string.h>

typedef enum OperandKind { OPERAND_ARRAY, OPERAND_FOLDER, OPERAND_RUN, OPERAND_CPU } OperandKind;

typedef struct Operand {
    const char *text;
    OperandKind kind;
    Arrays arrays;
    Trial trial; /* of a run or the CPU reference */
    Side side;   /* of a run */
} Operand;

static bool is_named_as_array(const char *path)
{
    static const char *const extensions[] = {".npy", ".txt", ".csv", ".png", ".ppm", ".pgm"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (string_equal(path_extension(path), extensions[i]))
            return true;
    }
    return false;
}

static OperandKind kind_of(Arena *arena, const char *text)
{
    if (path_is_folder(text))
        return path_exists(path_join(arena, text, "pipeline.yaml")) ? OPERAND_RUN : OPERAND_FOLDER;
    if (is_named_as_array(text) || (path_exists(text) && !path_is_yaml(text)))
        return OPERAND_ARRAY;
    return string_ends_with(text, "@cpu") ? OPERAND_CPU : OPERAND_RUN;
}

static bool add_file(Arena *arena, Operand *operand, const char *path, Error *error)
{
    const char *base = path_base(path);
    NamedArray named = {arena_copy(arena, base, strlen(base) - strlen(path_extension(base))),
                        array_load(arena, path, error)};
    vec_push(arena, &operand->arrays, named);
    if (!named.array && !is_named_as_array(path))
        error_hint(error,
                   "diff takes arrays, pipelines and cases. 'glstep equiv' compares shaders.");
    return named.array != NULL;
}

static bool load_folder(Arena *arena, Operand *operand, Error *error)
{
    Strings names = {0};
    if (!folder_list(arena, operand->text, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (string_ends_with(names.items[i], ".npy") &&
            !add_file(arena, operand, path_join(arena, operand->text, names.items[i]), error))
            return false;
    }
    return operand->arrays.count > 0 ||
           fail(error, ERROR_INPUT, "%s: the folder has no pipeline.yaml and no .npy file",
                operand->text);
}

static bool load(Arena *arena, Operand *operand, Error *error)
{
    const char *name = operand->text;
    if (operand->kind == OPERAND_ARRAY)
        return add_file(arena, operand, name, error);
    if (operand->kind == OPERAND_FOLDER)
        return load_folder(arena, operand, error);
    if (operand->kind == OPERAND_CPU)
        name = arena_copy(arena, name, strlen(name) - strlen("@cpu"));
    Trial *trial = &operand->trial;
    if (!trial_resolve(arena, name, NULL, operand->side.runners, trial, error))
        return false;
    operand->side =
        (Side){operand->side.runners, trial->level, trial->pipeline, trial->data.inputs};
    if (operand->kind == OPERAND_CPU) {
        operand->arrays = trial->data.expected;
        if (operand->arrays.count == 0)
            return fail(error, ERROR_USAGE, "%s has no goldens and no CPU reference", name);
    }
    return true;
}

/* Both runs get the same data: what --input gives, or else the first one's. */
static Arrays inputs_for(Arena *arena, const Operand *operand, const Operand *first,
                         const Arrays *given)
{
    Arrays inputs = {0};
    const Pipeline *pipeline = operand->side.pipeline;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        Array *array = arrays_find(given, port->name);
        const Port *twin =
            first->trial.pipeline ? pipeline_find_port(first->trial.pipeline, port->name) : NULL;
        if (!array && twin && shape_equal(twin->shape, port->shape)) {
            array = arrays_find(&first->trial.data.inputs, port->name);
            array = array ? array : (Array *)twin->data;
        }
        if (!array)
            array = arrays_find(&operand->trial.data.inputs, port->name);
        if (array && port->kind == PORT_INPUT)
            vec_push(arena, &inputs, (NamedArray){port->name, array});
    }
    return inputs;
}

static bool takes_inputs(const Operand *operand, const Arrays *given, Error *error)
{
    for (size_t i = 0; i < given->count; i++) {
        if (!arrays_find(&operand->side.inputs, given->items[i].name))
            return fail(error, ERROR_USAGE, "%s has no input '%s'", operand->text,
                        given->items[i].name);
    }
    return true;
}

static bool name_driver(const Operand *operand, ComparedSide *named, Error *error)
{
    const DriverInfo *driver = runners_driver(operand->side.runners, operand->side.level, error);
    if (driver)
        *named = (ComparedSide){operand->text, level_name(operand->side.level), driver->renderer};
    return driver != NULL;
}

static bool run_side(Arena *arena, Operand *operand, ComparedSide *named, Error *error)
{
    const Side *side = &operand->side;
    RunResult result = {0};
    if (!name_driver(operand, named, error) ||
        !runners_run(side->runners, side->level, side->pipeline,
                     &(RunRequest){.inputs = side->inputs}, arena, &result, error))
        return false;
    operand->arrays = result.outputs;
    return true;
}

static const char *value_text(Arena *arena, const Array *expected, const Array *actual,
                              size_t scalar)
{
    size_t parts = element_info(expected->type)->scalars;
    Shape index = expected->shape;
    size_t rest = scalar / parts;
    for (size_t axis = index.rank; axis-- > 0;) {
        index.size[axis] = rest % expected->shape.size[axis];
        rest /= expected->shape.size[axis];
    }
    const char *part = scalar % 2 ? ", imaginary part," : ", real part,";
    return arena_format(arena, "%s%s is %.9g, not %.9g", shape_text(arena, index),
                        parts == 2 ? part : "", array_get(actual, scalar),
                        array_get(expected, scalar));
}

/* Axes of size 1 do not count, so that a row equals a column of text. */
static bool same_shape(Shape a, Shape b)
{
    size_t i = 0;
    size_t k = 0;
    for (;; i++, k++) {
        while (i < a.rank && a.size[i] == 1)
            i++;
        while (k < b.rank && b.size[k] == 1)
            k++;
        if (i == a.rank || k == b.rank || a.size[i] != b.size[k])
            return i == a.rank && k == b.rank;
    }
}

static const Array *as_complex(Arena *arena, const Array *array)
{
    Error ignored;
    return array_convert(arena, array,
                         array->type == ELEMENT_FLOAT32 ? ELEMENT_COMPLEX64 : ELEMENT_COMPLEX128,
                         &ignored);
}

/* A real array is compared with a complex one as numbers. */
static ComparedArray compare_pair(Arena *arena, const char *name, const Array *expected,
                                  const Array *actual, Tolerance tolerance, bool explain)
{
    ComparedArray compared = {.name = name, .tolerance = tolerance};
    if (!same_shape(expected->shape, actual->shape)) {
        compared.problem =
            arena_format(arena, "the shapes differ: %s and %s", shape_text(arena, expected->shape),
                         shape_text(arena, actual->shape));
        return compared;
    }
    if (array_scalars(expected) < array_scalars(actual))
        expected = as_complex(arena, expected);
    else if (array_scalars(expected) > array_scalars(actual))
        actual = as_complex(arena, actual);
    if (!expected || !actual) {
        compared.problem = "one is real and the other complex";
        return compared;
    }
    const Verdict verdict = tolerance_judge(tolerance, expected, actual);
    compared.verdict = verdict;
    compared.expected = expected;
    compared.actual = actual;
    if (!verdict.within && explain) {
        compared.first_value =
            value_text(arena, expected, actual,
                       verdict.wrong > 0 ? verdict.first.index : verdict.difference.first);
        compared.cause = cause_find(arena, expected, actual, NULL);
    }
    return compared;
}

/* Lists the arrays that only `one` has. A lone file asks for no others. */
static void add_lone_arrays(Arena *arena, const Operand *one, const Operand *other,
                            Comparison *comparison)
{
    for (size_t i = 0; other->kind != OPERAND_ARRAY && i < one->arrays.count; i++) {
        const char *name = one->arrays.items[i].name;
        if (!arrays_find(&other->arrays, name))
            vec_push(
                arena, &comparison->arrays,
                (ComparedArray){name, .problem = arena_format(arena, "only in %s", one->text)});
    }
}

static bool compare_all(Arena *arena, const Operand *a, const Operand *b,
                        const Tolerances *tolerances, Comparison *comparison)
{
    const bool explain = a->kind != OPERAND_RUN && b->kind != OPERAND_RUN;
    if (a->arrays.count == 0)
        vec_push(arena, &comparison->arrays,
                 (ComparedArray){a->text, .problem = "it has no output to compare"});
    for (size_t i = 0; i < a->arrays.count; i++) {
        const NamedArray *due = &a->arrays.items[i];
        const Array *got = arrays_find(&b->arrays, due->name);
        if (!got)
            continue;
        ComparedArray compared = compare_pair(arena, due->name, due->array, got,
                                              tolerances_find(tolerances, due->name), explain);
        if (!compared.verdict.within && a->kind == OPERAND_RUN)
            compared.port = pipeline_find_port(a->side.pipeline, due->name);
        vec_push(arena, &comparison->arrays, compared);
    }
    add_lone_arrays(arena, a, b, comparison);
    add_lone_arrays(arena, b, a, comparison);
    bool agree = true;
    for (size_t i = 0; i < comparison->arrays.count; i++)
        agree &= comparison->arrays.items[i].verdict.within;
    return agree;
}

/* A lone file stands for the other side's only array, or for the one of its own name. */
static bool name_lone_array(Operand *lone, const Operand *other, Error *error)
{
    if (lone->kind != OPERAND_ARRAY)
        return true;
    NamedArray *named = &lone->arrays.items[0];
    if (other->arrays.count == 1)
        named->name = other->arrays.items[0].name;
    return arrays_find(&other->arrays, named->name) ||
           fail(error, ERROR_USAGE, "%s has several arrays, and none is called '%s'", other->text,
                named->name);
}

static bool trace(Arena *arena, const Operand *a, const Operand *b, const Tolerances *tolerances,
                  Comparison *comparison, Error *error)
{
    const Operand *run = b->kind == OPERAND_RUN ? b : a;
    const Operand *other = run == b ? a : b;
    Diagnosis diagnosis;
    Arrays expected = other->arrays;
    vec_unshare(arena, &expected);
    Trial reference = other->trial;
    reference.pipeline = run->side.pipeline;
    bool ok =
        other->kind == OPERAND_RUN
            ? diagnose_sides(arena, &other->side, &run->side, tolerances, &diagnosis, error)
            : (other->kind != OPERAND_CPU ||
               trial_reference_checkpoints(arena, &reference, &expected, error)) &&
                  diagnose_against(arena, &expected, &run->side, tolerances, &diagnosis, error);
    diagnosis.hazards = comparison->diagnosis.hazards;
    if (ok)
        comparison->diagnosis = diagnosis;
    comparison->traced = run == b;
    return ok;
}

/* Two results that are each within a bound of the truth are within twice that of each other. */
static Tolerances own_tolerances(Arena *arena, const Operand *a, const Operand *b)
{
    const Tolerances left = trial_tolerances(arena, &a->trial);
    const Tolerances right = trial_tolerances(arena, &b->trial);
    if (a->kind != OPERAND_RUN || b->kind != OPERAND_RUN)
        return b->kind == OPERAND_CPU || left.named.count == 0 ? right : left;
    Tolerances sums = {0};
    for (size_t i = 0; i < a->arrays.count; i++) {
        const char *name = a->arrays.items[i].name;
        tolerances_put(arena, &sums, name,
                       tolerance_sum(tolerances_find(&left, name), tolerances_find(&right, name)));
    }
    return sums;
}

/* What the command line asks for, beside the operands. */
typedef struct DiffRequest {
    Arrays given;
    bool has_tolerance;
    AlignOptions options; /* its tolerances are those of --tolerance */
} DiffRequest;

static bool compare_by_name(Arena *arena, const DiffRequest *request, Operand operands[2],
                            Comparison *comparison, Error *error)
{
    Operand *a = &operands[0];
    Operand *b = &operands[1];
    for (size_t i = 0; i < 2; i++) {
        Operand *operand = &operands[i];
        if (operand->kind != OPERAND_RUN)
            continue;
        operand->side.inputs =
            inputs_for(arena, operand, b->kind == OPERAND_CPU ? b : a, &request->given);
        if (!takes_inputs(operand, &request->given, error) ||
            !run_side(arena, operand, &comparison->sides[i], error))
            return false;
    }
    if (!name_lone_array(b, a, error) || !name_lone_array(a, b, error))
        return false;
    const Tolerances tolerances =
        request->has_tolerance ? request->options.tolerances : own_tolerances(arena, a, b);
    comparison->agrees = compare_all(arena, a, b, &tolerances, comparison);
    return comparison->agrees || (a->kind != OPERAND_RUN && b->kind != OPERAND_RUN) ||
           trace(arena, a, b, &tolerances, comparison, error);
}

/* --input names the inputs as A does. B's is the one that held the same, or else the namesake. */
static bool give_inputs(Arena *arena, const Arrays *given, Operand *a, Operand *b, Error *error)
{
    a->side.inputs = inputs_for(arena, a, a, given);
    b->side.inputs = (Arrays){0};
    if (!takes_inputs(a, given, error))
        return false;
    for (size_t i = 0; i < given->count; i++) {
        const Port *own = pipeline_find_port(a->side.pipeline, given->items[i].name);
        const Port *twin = pipeline_find_port(b->side.pipeline, own->name);
        for (size_t k = 0;
             k < b->side.pipeline->ports.count && !(twin && ports_hold_the_same(own, twin)); k++) {
            if (ports_hold_the_same(own, b->side.pipeline->ports.items[k]))
                twin = b->side.pipeline->ports.items[k];
        }
        if (!twin || twin->kind != PORT_INPUT || arrays_find(&b->side.inputs, twin->name))
            return fail(error, ERROR_USAGE, "%s has no input like '%s'", b->text, own->name);
        vec_push(arena, &b->side.inputs, (NamedArray){twin->name, given->items[i].array});
    }
    return true;
}

static void list_read_backs(Arena *arena, const Alignment *alignment, const Operand *b,
                            Comparison *comparison)
{
    comparison->arrays.count = 0;
    for (size_t i = 0; i < alignment->reads.pairs.count; i++) {
        const ReadPair *pair = &alignment->reads.pairs.items[i];
        const Port *port = pair->original->read->transfer->port;
        ComparedArray compared = {port->name, .tolerance = pair->tolerance,
                                  .verdict = pair->verdict};
        if (!pair->port) {
            compared.problem = arena_format(arena, "%s reads back nothing like it", b->text);
        } else {
            const Port *other = pair->port->read->transfer->port;
            compared.other_name = string_equal(port->name, other->name) ? NULL : other->name;
        }
        if (pair->port && pair->placement.encoding == ENCODING_NONE &&
            shape_equal(port->shape, pair->port->raster.values.shape) &&
            port->type == pair->port->raster.values.type) {
            compared.port = port;
            compared.expected = &pair->original->raster.values;
            compared.actual = &pair->port->raster.values;
        }
        vec_push(arena, &comparison->arrays, compared);
    }
}

/* The verdict stands even if the passes cannot be replayed. */
static bool align(Arena *arena, const AlignOptions *options, const Operand operands[2],
                  Comparison *comparison, Error *error)
{
    Alignment alignment;
    Diagnosis *diagnosis = &comparison->diagnosis;
    const Hazards hazards = diagnosis->hazards;
    Error untraced;
    const bool ok =
        alignment_open(arena, &operands[0].side, &operands[1].side, options, &alignment, error);
    if (ok) {
        list_read_backs(arena, &alignment, &operands[1], comparison);
        comparison->agrees = !alignment.reads.first_wrong;
    }
    if (ok && !alignment_diagnose(&alignment, arena, diagnosis, &untraced)) {
        *diagnosis = (Diagnosis){.differs = true};
        vec_push(arena, &diagnosis->notes,
                 arena_format(arena, "it could not be traced: %s", untraced.message));
    }
    diagnosis->hazards = hazards;
    alignment_close(&alignment);
    return ok;
}

/* What the two programs really read back comes first. If that agrees, so must the replays, since a
 * pipeline may have been edited or be asked to run on another driver. */
static bool compare_programs(Arena *arena, const DiffRequest *request, Operand operands[2],
                             Comparison *comparison, Error *error)
{
    AlignOptions options = request->options;
    if (!request->has_tolerance)
        options.tolerances = trial_tolerances(arena, &operands[0].trial);
    comparison->traced = 1;
    for (size_t i = 0; i < 2; i++) {
        if (!name_driver(&operands[i], &comparison->sides[i], error))
            return false;
    }
    if (request->given.count > 0) {
        if (!give_inputs(arena, &request->given, &operands[0], &operands[1], error))
            return false;
    } else if (!align(arena, &options, operands, comparison, error)) {
        return false;
    } else if (!comparison->agrees) {
        comparison->sides[0].renderer = comparison->sides[1].renderer = NULL;
        return true;
    }
    options.replayed = true;
    if (!align(arena, &options, operands, comparison, error))
        return false;
    if (!comparison->agrees && request->given.count == 0)
        vec_push(arena, &comparison->diagnosis.notes,
                 "the two programs read back the same when they were captured. Only these runs of "
                 "their pipelines differ");
    return true;
}

static bool read_request(const Arguments *arguments, const Operand operands[2],
                         DiffRequest *request, Error *error)
{
    *request = (DiffRequest){.has_tolerance = option_given(arguments, "tolerance")};
    if (!option_inputs(arguments, &request->given, error) ||
        !option_number(arguments, "tolerance", &request->options.tolerances.otherwise.l2, error) ||
        !option_decode(arguments, &request->options, error))
        return false;
    const bool runs = operands[0].kind == OPERAND_RUN || operands[1].kind == OPERAND_RUN;
    if (request->given.count > 0 &&
        (!runs || operands[0].kind == OPERAND_CPU || operands[1].kind == OPERAND_CPU))
        return fail(error, ERROR_USAGE,
                    "--input needs a pipeline to run, and does not go with @cpu");
    return true;
}

static bool compare(const Arguments *arguments, Operand operands[2], Comparison *comparison,
                    Error *error)
{
    Arena *arena = arguments->arena;
    DiffRequest request;
    if (!read_request(arguments, operands, &request, error))
        return false;
    const bool is_port = operands[0].kind == OPERAND_RUN && operands[1].kind == OPERAND_RUN &&
                         are_two_programs(operands[0].side.pipeline, operands[1].side.pipeline);
    if (!is_port && option_given(arguments, "decode"))
        return fail(error, ERROR_USAGE, "--decode is for the captures of two different programs");
    Hazards *hazards = &comparison->diagnosis.hazards;
    for (size_t i = 0; i < 2; i++) {
        comparison->sides[i].operand = operands[i].text;
        if (operands[i].kind != OPERAND_RUN || precheck_and_report(operands[i].side.pipeline))
            continue;
        const Hazards found = precheck_pipeline(arena, operands[i].side.pipeline);
        for (size_t k = 0; k < found.count; k++)
            vec_push(arena, hazards, found.items[k]);
    }
    const bool ok = is_port ? compare_programs(arena, &request, operands, comparison, error)
                            : compare_by_name(arena, &request, operands, comparison, error);
    comparison->agrees &= hazards->count == 0;
    return ok;
}

/* The runners that the operands were loaded with make way for one set a side. */
static bool separate_runners(const Arguments *arguments, Operand operands[2], Runners *runners[2],
                             Error *error)
{
    const Operand *a = &operands[0];
    const Operand *b = &operands[1];
    const bool both_run = a->kind == OPERAND_RUN && b->kind == OPERAND_RUN;
    RunnerOptions options[2];
    if (!option_side_runners(
            arguments, both_run && a->side.level == b->side.level ? a->side.level : LEVEL_COUNT,
            options, error))
        return false;
    if (b->kind != OPERAND_RUN && option_list(arguments, "driver").count == 1)
        options[0].driver = options[1].driver;
    runners_for_sides(options, runners);
    operands[0].side.runners = runners[0];
    operands[1].side.runners = runners[1];
    return true;
}

static const char *html_path(const Arguments *arguments)
{
    const char *folder = option_value(arguments, "html");
    return folder ? path_join(arguments->arena, folder, "index.html") : NULL;
}

/* A file that cannot be written does not cost the other. */
static bool write_reports(const Arguments *arguments, const Comparison *comparison, Error *error)
{
    Arena *arena = arguments->arena;
    const char *json = option_value(arguments, "json");
    const char *html = html_path(arguments);
    bool ok = !json || file_write(json, bytes_of_string(comparison_json(arena, comparison)), error);
    if (html)
        ok &= file_write(html, bytes_of_string(comparison_html(arena, comparison)), error);
    return ok;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *const reports[] = {option_value(arguments, "json"), html_path(arguments)};
    RunnerOptions options[2];
    Runners *runners[2] = {NULL, NULL};
    Operand operands[2];
    Comparison comparison = {0};
    bool ok = option_side_runners(arguments, LEVEL_COUNT, options, error);
    if (ok)
        runners_for_sides(options, runners);
    for (size_t i = 0; ok && i < 2; i++) {
        const char *text = arguments->operands.items[i];
        operands[i] =
            (Operand){.text = text, .kind = kind_of(arena, text), .side.runners = runners[i]};
        ok = (!reports[i] || file_may_write(reports[i], error)) && load(arena, &operands[i], error);
    }
    ok = ok && separate_runners(arguments, operands, runners, error) &&
         compare(arguments, operands, &comparison, error);
    fputs(comparison_text(arena, &comparison), stdout);
    ok = ok && write_reports(arguments, &comparison, error);
    runners_destroy_sides(runners);
    return !ok ? exit_status_of(error) : comparison.agrees ? EXIT_AGREES : EXIT_DIFFERS;
}

static const Option options[] = {
    {"tolerance", 0, "ERROR",
     "the relative L2 error that still agrees (default: the case's, else 0)"},
    OPTION_INPUT,
    OPTION_DECODE,
    {"json", 0, "FILE", "write what was found as JSON"},
    {"html", 0, "DIR", "write a report that opens from DIR/index.html"},
    OPTION_DRIVERS,
    OPTION_RUNNER,
    OPTION_TIMEOUT,
    {0},
};

const Subcommand diff_command = {
    .name = "diff",
    .usage = "[OPTION...] A B",
    .summary = "compare two results or runs, and trace a difference to its pass",
    .description =
        "A and B are each an array file, a folder of results, a pipeline, or a case of the corpus. "
        "A pipeline or case may end in @LEVEL, in @STEP, or in @cpu for its goldens. A is what is "
        "expected.\n\n"
        "Where they differ, diff finds the first pass that does, shows its program and the first "
        "wrong texel, and names the likely cause.\n\n"
        "The captures of two programs are compared by what each really read back. Their uploads "
        "and passes are paired by data flow and content.\n\n"
        "One --driver applies to B alone, which compares two drivers. Of two, the first is A's. So "
        "does --runner, when both run at the same level.",
    .example = "glstep diff old/sum.npy new/sum.npy\n"
               "glstep diff old/pipeline.yaml new/pipeline.yaml\n"
               "glstep diff fft/noise/1024@gl13 fft/noise/1024@gles2\n"
               "glstep diff captured ported --decode float32 --html report\n"
               "glstep diff captured captured --driver llvmpipe,softpipe",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
