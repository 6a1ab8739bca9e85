/* glstep diff: compares two things that hold or compute arrays, and traces a difference. */
#include "cli/common.h"
#include "conformance/diagnose/diagnose.h"
#include "core/array/array_file.h"
#include "core/base/file.h"

#include <math.h>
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

static bool run_side(Arena *arena, Operand *operand, const Arrays *given, Error *error)
{
    const Side *side = &operand->side;
    for (size_t i = 0; i < given->count; i++) {
        if (!arrays_find(&side->inputs, given->items[i].name))
            return fail(error, ERROR_USAGE, "%s has no input '%s'", operand->text,
                        given->items[i].name);
    }
    RunResult result = {0};
    const DriverInfo *driver = runners_driver(side->runners, side->level, error);
    if (!driver || !runners_run(side->runners, side->level, side->pipeline,
                                &(RunRequest){.inputs = side->inputs}, arena, &result, error))
        return false;
    printf("%s: %s on %s\n", operand->text, level_name(side->level), driver->renderer);
    operand->arrays = result.outputs;
    return true;
}

static void print_first(Arena *arena, const Array *expected, const Array *actual, size_t scalar)
{
    size_t parts = element_info(expected->type)->scalars;
    Shape index = expected->shape;
    size_t rest = scalar / parts;
    for (size_t axis = index.rank; axis-- > 0;) {
        index.size[axis] = rest % expected->shape.size[axis];
        rest /= expected->shape.size[axis];
    }
    const char *part = scalar % 2 ? ", imaginary part," : ", real part,";
    printf("  first value:  %s%s is %.9g, not %.9g\n", shape_text(arena, index),
           parts == 2 ? part : "", array_get(actual, scalar), array_get(expected, scalar));
    printf("  likely cause: %s\n", cause_find(arena, expected, actual, NULL).text);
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

/* A real array is compared with a complex one as numbers. Returns whether they agree. */
static bool compare_pair(Arena *arena, const char *name, const Array *expected, const Array *actual,
                         Tolerance tolerance, bool explain)
{
    if (!same_shape(expected->shape, actual->shape)) {
        printf("%s: the shapes differ: %s and %s\n", name, shape_text(arena, expected->shape),
               shape_text(arena, actual->shape));
        return false;
    }
    if (array_scalars(expected) < array_scalars(actual))
        expected = as_complex(arena, expected);
    else if (array_scalars(expected) > array_scalars(actual))
        actual = as_complex(arena, actual);
    if (!expected || !actual) {
        printf("%s: one is real and the other complex\n", name);
        return false;
    }
    const Verdict verdict = tolerance_judge(tolerance, expected, actual);
    printf("%s: %s", name, difference_text(arena, verdict.difference));
    if (verdict.difference.differing > 0 && !tolerance_is_zero(tolerance)) {
        const bool is_l2 = tolerance.l2 > 0 && verdict.limit == tolerance.l2;
        printf(", %s %s", verdict.within ? "within" : "past",
               is_l2 ? arena_format(arena, "%.3g", tolerance.l2)
                     : tolerance_text(arena, tolerance));
    }
    putchar('\n');
    if (!verdict.within && explain)
        print_first(arena, expected, actual,
                    verdict.wrong > 0 ? verdict.first.index : verdict.difference.first);
    return verdict.within;
}

/* Lists the arrays that only `one` has. A lone file asks for no others. */
static bool has_counterparts(const Operand *one, const Operand *other)
{
    bool all = true;
    for (size_t i = 0; other->kind != OPERAND_ARRAY && i < one->arrays.count; i++) {
        if (!arrays_find(&other->arrays, one->arrays.items[i].name)) {
            printf("%s: only in %s\n", one->arrays.items[i].name, one->text);
            all = false;
        }
    }
    return all;
}

static bool compare_all(Arena *arena, const Operand *a, const Operand *b,
                        const Tolerances *tolerances, bool explain)
{
    bool agree = a->arrays.count > 0;
    if (!agree)
        printf("%s has no output to compare\n", a->text);
    for (size_t i = 0; i < a->arrays.count; i++) {
        const NamedArray *due = &a->arrays.items[i];
        const Array *got = arrays_find(&b->arrays, due->name);
        if (got)
            agree = compare_pair(arena, due->name, due->array, got,
                                 tolerances_find(tolerances, due->name), explain) &&
                    agree;
    }
    agree = has_counterparts(a, b) && agree;
    return has_counterparts(b, a) && agree;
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
                  Error *error)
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
    diagnosis.hazards.count = 0;
    if (ok && diagnosis.differs)
        printf("\n%s, against %s:\n%s", run->text, other->text,
               diagnosis_text(arena, &diagnosis, "  "));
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

static ExitStatus compare(const Arguments *arguments, Operand operands[2], Error *error)
{
    Arena *arena = arguments->arena;
    Operand *a = &operands[0];
    Operand *b = &operands[1];
    Arrays given = {0};
    if (!option_inputs(arguments, &given, error))
        return exit_status_of(error);
    double l2 = 0;
    bool runs = a->kind == OPERAND_RUN || b->kind == OPERAND_RUN;
    if (!option_number(arguments, "tolerance", &l2, error))
        return exit_status_of(error);
    if (given.count > 0 && (!runs || a->kind == OPERAND_CPU || b->kind == OPERAND_CPU)) {
        error_set(error, ERROR_USAGE, "--input needs a pipeline to run, and does not go with @cpu");
        return exit_status_of(error);
    }

    bool sound = true;
    for (Operand *operand = a; operand <= b; operand++) {
        if (operand->kind != OPERAND_RUN)
            continue;
        operand->side.inputs = inputs_for(arena, operand, b->kind == OPERAND_CPU ? b : a, &given);
        sound = precheck_and_report(operand->side.pipeline) && sound;
        if (!run_side(arena, operand, &given, error))
            return exit_status_of(error);
    }
    if (!name_lone_array(b, a, error) || !name_lone_array(a, b, error))
        return exit_status_of(error);
    const Tolerances tolerances = option_given(arguments, "tolerance")
                                      ? (Tolerances){.otherwise.l2 = l2}
                                      : own_tolerances(arena, a, b);
    if (compare_all(arena, a, b, &tolerances, !runs))
        return sound ? EXIT_AGREES : EXIT_DIFFERS;
    return !runs || trace(arena, a, b, &tolerances, error) ? EXIT_DIFFERS : exit_status_of(error);
}

/* Where both run at one level, the last --runner for it is B's alone, and the one before is A's. */
static bool separate_runners(const Arguments *arguments, Operand *a, const Operand *b, Error *error)
{
    RunnerOptions options = {0};
    Level level = a->side.level;
    if (!option_runners(arguments, &options, error))
        return false;
    if (a->kind != OPERAND_RUN || b->kind != OPERAND_RUN || level != b->side.level ||
        !options.commands[level])
        return true;
    Strings assignments = option_values(arguments, "runner");
    const char *last = NULL;
    for (size_t i = 0; i < assignments.count; i++) {
        RunnerOptions one = {0};
        if (runner_options_add(&one, assignments.items[i], error) && one.commands[level]) {
            options.commands[level] = last;
            last = one.commands[level];
        }
    }
    a->side.runners = runners_create(&options);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    Operand operands[2];
    for (size_t i = 0; i < 2; i++) {
        const char *text = arguments->operands.items[i];
        operands[i] =
            (Operand){.text = text, .kind = kind_of(arena, text), .side.runners = runners};
    }
    bool ready = load(arena, &operands[0], error) && load(arena, &operands[1], error) &&
                 separate_runners(arguments, &operands[0], &operands[1], error);
    ExitStatus status = ready ? compare(arguments, operands, error) : exit_status_of(error);
    if (operands[0].side.runners != runners)
        runners_destroy(operands[0].side.runners);
    runners_destroy(runners);
    return status;
}

static const Option options[] = {
    {"tolerance", 0, "ERROR",
     "the relative L2 error that still agrees (default: the case's, else 0)"},
    OPTION_INPUT,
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
        "When both run at the same level, one --runner applies to B alone, which compares two "
        "drivers. Of two, the first is A's.",
    .example = "glstep diff old/sum.npy new/sum.npy\n"
               "glstep diff old/pipeline.yaml new/pipeline.yaml\n"
               "glstep diff fft/noise/1024@gl13 fft/noise/1024@gles2",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
