/* Formulas in a pipeline's file: what they mean, how they are written, and what is refused. */
#include "core/base/install.h"
#include "core/pipeline/parameters/trials.h"
#include "core/pipeline/pipeline_file.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

static const char declarations[] = "parameters:\n"
                                   "  a: {default: 0.5, range: [-2, 3]}\n"
                                   "  n: {type: int, default: 5, range: [1, 9]}\n"
                                   "  v: {default: [3, 0, 4], range: [-4, 4]}\n";

static Pipeline *load(const char *head, const char *commands, const char *setting)
{
    test_write("p/pipeline.yaml",
               arena_format(test_arena,
                            "version: 1\n%s\ntextures: {t: {size: [8, 8]}}\ncommands: [%s]\n", head,
                            commands));
    return pipeline_load_at(test_arena, "p", NULL, (Strings){&setting, setting != NULL, 0},
                            test_error);
}

static const Formula *formula_of(const char *text, const Pipeline **pipeline)
{
    *pipeline =
        load(declarations,
             arena_format(test_arena, "draw: {to: t, uniforms: {u: {float: '%s'}}}", text), NULL);
    assert_ok(*pipeline);
    return command_get(test_arena, (*pipeline)->commands.items[0], SITE(UNIFORM, .name = "u"));
}

static const char *text_of(const Pipeline *pipeline)
{
    Bundle bundle = {0};
    assert_ok(pipeline_to_bundle(test_arena, pipeline, &bundle, test_error));
    return bundle_find(&bundle, "pipeline.yaml")->contents.data;
}

static const struct {
    const char *text;
    const char *written; /* NULL if it is the same */
    size_t size;
    double last; /* of its numbers */
} formulas[] = {
    {"a * 2 + 1", NULL, 1, 2},
    {"a - (n - 1)", NULL, 1, -3.5},
    {"n / (a * 4)", NULL, 1, 2.5},
    {"-(a + n) % 4", NULL, 1, -1.5},
    {"(2 + 3) * a * 1", "5 * a", 1, 2.5},
    {"a / 3 - -0.1", NULL, 1, 0.5 / 3 + 0.1},
    {"pow2(n) + round(n / 2) + abs(-a)", NULL, 1, 10.5},
    {"max(min(n, 3), floor(log2(n)))", NULL, 1, 3},
    {"sqrt(n - 1) + cos(a - a) + sin(0 * a)", NULL, 1, 3},
    {"v * a", NULL, 3, 2},
    {"[v[0], v[1..2], 7]", "[v, 7]", 4, 7},
    {"[1, v][1..2]", "v[0..1]", 2, 0},
    {"(v + 1)[2]", NULL, 1, 5},
    {"normalize(v)", NULL, 3, 0.8F},
    {"(translate(1, 2) * rotate(180 * a, 0, 0, 1) * [1, 0, 0, 1])[1]",
     "(translate(1, 2, 0) * rotate(180 * a, 0, 0, 1) * [1, 0, 0, 1])[1]", 1, 3},
    {"inverse(scale(a, a, a))[10]", NULL, 1, 2},
    {"transpose(translate(v))[11]", NULL, 1, 4},
    {"normal_matrix(scale(1, 1, a))", NULL, 9, 2},
};

TEST_EACH(a_formula_has_its_value_and_is_written_as_it_reads, COUNT_OF(formulas))
{
    const Pipeline *pipeline;
    const Formula *formula = formula_of(formulas[row].text, &pipeline);
    ck_assert_uint_eq(formula->size, formulas[row].size);
    ck_assert_double_eq_tol(formula->value[formula->size - 1], formulas[row].last, 1e-7);
    const char *written = formula_text(test_arena, formula, true);
    ck_assert_str_eq(written, formulas[row].written ? formulas[row].written : formulas[row].text);
    ck_assert(formulas_equal(formula, formula_of(written, &pipeline)));
}

TEST_EACH(a_formula_stays_within_its_bounds, COUNT_OF(formulas))
{
    const Pipeline *pipeline;
    const Formula *formula = formula_of(formulas[row].text, &pipeline);
    const ValueTrials trials = trials_in_full(test_arena, pipeline);
    ck_assert_uint_eq(trials.count, 2 * 3 + 2 + 3);
    for (size_t i = 0; i < trials.count; i++) {
        const Formula *other =
            formula_at(&(Revaluation){test_arena, &trials.items[i].values, {0}}, formula);
        for (size_t n = 0; n < formula->size; n++) {
            const FormulaBounds bounds = formula_bounds(formula, n, &pipeline->parameters);
            ck_assert(!(other->value[n] < bounds.low || other->value[n] > bounds.high));
        }
    }
}

static const char *const samples[][2] = {
    {"examples/decay", "length=77"},
    {"tests/parameters/pipelines/sizes", "w=13"},
    {"tests/parameters/pipelines/scene", "tint=0.25,0.5,0"},
};

static int compare_state(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(StateValue, value));
}

/* The order of a draw's state means nothing. */
static void fix_and_sort(Pipeline *pipeline)
{
    pipeline_fix(pipeline);
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        State *state = &pipeline->commands.items[i]->draw.state;
        if (pipeline->commands.items[i]->kind == COMMAND_DRAW && state->count > 0)
            qsort(state->items, state->count, sizeof *state->items, compare_state);
    }
}

/* The reader works a file out at other values, and so does pipeline_at(), from what was written. */
TEST_EACH(a_written_pipeline_keeps_its_formulas, COUNT_OF(samples))
{
    const char *path =
        install_data(test_arena, arena_format(test_arena, "%s/pipeline.yaml", samples[row][0]));
    const char *setting = samples[row][1];
    const Pipeline *first = pipeline_load(test_arena, path, NULL, test_error);
    Pipeline *set = pipeline_load_at(test_arena, path, NULL, (Strings){&setting, 1, 0}, test_error);
    Bundle bundle = {0};
    assert_ok(first && set && pipeline_to_bundle(test_arena, first, &bundle, test_error));
    const Pipeline *again = pipeline_from_bundle(test_arena, &bundle, test_error);
    assert_ok(again);
    ck_assert_str_eq(text_of(again), text_of(first));
    Pipeline *moved = pipeline_at(test_arena, again, &set->parameters, test_error);
    assert_ok(moved);
    fix_and_sort(moved);
    fix_and_sort(set);
    ck_assert_str_eq(text_of(moved), text_of(set));
    ck_assert_ptr_null(strstr(text_of(set), "\nparameters"));
}

TEST(expressions_with_no_parameter_are_written_as_numbers)
{
    const char *text = text_of(
        load("let: {k: 3}", "draw: {to: t, local: {0: k * 2}, state: {modelview: {scale: [k, 1]}}}",
             NULL));
    assert_contains(text, "0: [6, 6, 6, 6]");
    assert_contains(text, "modelview: [3, 0, 0, 0, 0, 1,");
    ck_assert_ptr_null(strstr(text, "let"));
}

TEST(values_keep_to_the_conditions_and_to_the_textures)
{
    const Pipeline *pipeline =
        load(arena_format(test_arena, "%sconditions: [{value: a, at_most: 1}]", declarations),
             "clear: {texture: t, region: [2, 0, n, 1]}", NULL);
    assert_ok(pipeline);
    const ValueTrials trials = trials_in_full(test_arena, pipeline);
    double most[2] = {0};
    for (size_t i = 0; i < 2 * trials.count; i++)
        most[i % 2] = fmax(most[i % 2], trials.items[i / 2].values.items[i % 2].value[0]);
    ck_assert_double_eq(most[0], 1);
    ck_assert_double_eq(most[1], 6);
    PipelineParameters values = pipeline->parameters;
    vec_unshare(test_arena, &values);
    values.items[1].value = &(const double){7};
    assert_fails(pipeline_at(test_arena, pipeline, &values, test_error), ERROR_INPUT,
                 "2 + n <= 8, so that a region lies in 't'");
}

static const struct {
    const char *head; /* NULL for the usual parameters */
    const char *commands;
    const char *setting;
    ErrorKind kind;
    const char *message;
} refusals[] = {
    {"parameters: {2x: 1}", "", NULL, ERROR_INPUT, "'2x' cannot name a parameter"},
    {"parameters: {true: 1}", "", NULL, ERROR_INPUT, "'true' cannot name a parameter"},
    {"parameters: {a: 1}\nlet: {a: 2}", "", NULL, ERROR_INPUT, "under `let` too"},
    {"parameters: {a: {default: 3, range: [0, 2]}}", "", NULL, ERROR_INPUT,
     "runs from 0 to 2, so it cannot be 3"},
    {"parameters: {a: {default: 1, range: [2, 0]}}", "", NULL, ERROR_INPUT, "[lowest, highest]"},
    {"parameters: {a: {type: int, default: 1}}", "", NULL, ERROR_INPUT, "range"},
    {"parameters: {a: .nan}", "", NULL, ERROR_INPUT, "cannot be"},
    {"parameters: {a: 1}\nconditions: [{value: a, at_least: 2}]", "", NULL, ERROR_INPUT,
     "break the condition a >= 2"},
    {"parameters: {a: 1}\nconditions: [value: a]", "", NULL, ERROR_INPUT,
     "`at_least` or `at_most`"},
    {"parameters: {a: 1}\ngeometry: {g: {quad: {position: [0, 0, a, 1]}}}", "", NULL, ERROR_INPUT,
     "this number must be fixed"},
    {"parameters: {a: 1}\nvectors: {one: {set: {b: 1}}}", "", NULL, ERROR_INPUT, "'b'"},
    {"let: {a: '[b, b]', b: '[c, c, c, c, c, c, c, c]', c: '[d, d, d, d, d, d, d, d, d]', d: [1, "
     "1, 1, 1, 1, 1, 1, 1]}",
     "draw: {to: t, uniforms: {u: {float: a}}}", NULL, ERROR_LIMIT, "past the limit"},
    {NULL, "{repeat: a * 2, commands: []}", NULL, ERROR_INPUT, "may be none at some values"},
    {NULL, "{repeat: n / 5, commands: []}", NULL, ERROR_INPUT, "floor() or ceil()"},
    {NULL, "draw: {to: t, uniforms: {u: {int: a * 2}}}", NULL, ERROR_INPUT,
     "may be none at some values"},
    {NULL, "draw: {to: t, uniforms: {u: 'v + [1, 2]'}}", NULL, ERROR_INPUT,
     "'+' cannot take 3 and 2 numbers"},
    {NULL, "draw: {to: t, uniforms: {u: 'v[3]'}}", NULL, ERROR_INPUT, "an index from 0 to 2"},
    {NULL, "draw: {to: t, state: {modelview: 'rotate(a)'}}", NULL, ERROR_INPUT,
     "expected 4 numbers, not 1"},
    {NULL, "draw: {to: t, viewport: [n, n]}", NULL, ERROR_INPUT, "expected 4 numbers, not 2"},
    {NULL, "clear: {texture: t, value: b}", NULL, ERROR_INPUT, "among the parameters"},
    {NULL, "", "a=4", ERROR_USAGE, "--set a=4: 'a' runs from -2 to 3"},
    {NULL, "", "n=1.5", ERROR_USAGE, "takes whole numbers"},
    {NULL, "", "v=1,2", ERROR_USAGE, "takes 3 numbers, and not 2"},
    {NULL, "", "a=1x", ERROR_USAGE, "expected a number"},
    {NULL, "", "a", ERROR_USAGE, "NAME=VALUE"},
    {"", "", "a=1", ERROR_USAGE, "the pipeline has none"},
};

TEST_EACH(a_fault_is_named, COUNT_OF(refusals))
{
    assert_fails(load(refusals[row].head ? refusals[row].head : declarations,
                      refusals[row].commands, refusals[row].setting),
                 refusals[row].kind, refusals[row].message);
}
