/* Compares the arrays of the same names. Two runs get the same inputs. */
#include "cli/diff/diff.h"

static bool run_side(Arena *arena, Operand *operand, ComparedSide *named, Error *error)
{
    const Side *side = &operand->side;
    RunResult result = {0};
    if (!operand_name_driver(operand, named, error) ||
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

bool compare_by_name(Arena *arena, const DiffRequest *request, Operand operands[2],
                     Comparison *comparison, Error *error)
{
    Operand *a = &operands[0];
    Operand *b = &operands[1];
    for (size_t i = 0; i < 2; i++) {
        Operand *operand = &operands[i];
        if (operand->kind != OPERAND_RUN)
            continue;
        operand->side.inputs =
            operand_inputs(arena, operand, b->kind == OPERAND_CPU ? b : a, &request->given);
        if (!operand_takes_inputs(operand, &request->given, error) ||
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
