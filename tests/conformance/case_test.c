/* Case files, and how they are found and chosen. */
#include "conformance/harness/plan.h"
#include "core/base/file.h"
#include "tests/support/test.h"

#include <unistd.h>

#define NOISE "inputs: {in: {signal: noise}}"

static const char *case_file(const char *cases)
{
    return arena_format(test_arena, "version: 1\ncases:\n  - %s\n", cases);
}

static const struct {
    const char *text;
    const char *complaint;
} bad_cases[] = {
    {"{fft: {length: 8}}", "name"},
    {"{name: a@b, fft: {length: 8}}", "no '@'"},
    {"{name: a}", "exactly one of"},
    {"{name: a, fft: {length: 8}, pipeline: p}", "exactly one of"},
    {"{name: a, fft: {length: 1}, " NOISE "}", "cases.yaml:3:20: "},
    {"{name: a, fft: {length: 8}}", "needs its input"},
    {"{name: a, fft: {lenght: 8}}", "length"},
    {"{name: a, fft: {length: 8}, inputs: {in: {signal: nois}}}", "noise"},
    {"{name: a, fft: {length: 8}, inputs: {in: {signal: dc, high: .inf}}}", "finite"},
    {"{name: a, fft: {length: 8}, inputs: {in: /etc/hostname}}", "leads out"},
    {"{name: a, fft: {length: 8}, " NOISE ", goldens: {out: ../x.npy}}", "leads out"},
    {"{name: a, fft: {length: 8}, " NOISE ", tolerance: -1}", "0 or more"},
    {"{name: a, fft: {length: 8}, " NOISE ", tolerance: .inf}", "finite"},
    {"{name: a, fft: {length: 8, inverse: true}, property: shift}", "forward"},
    {"{name: a, fft: {length: 8, rows: 2}, property: linearity}", "own rows"},
    {"{name: a, pipeline: ../p}", "leads out"},
    {"{name: a, example: ''}", "expected a path"},
    {"{name: a, example: ../p}", "leads out"},
    {"{name: a, pipeline: p, inputs: {x: {signal: noise}}}", "shape"},
    {"{name: a, pipeline: p, steps: [pakc]}", "pack"},
    {"{name: a, pipeline: p, demand: {level: gl20, done: [sequence]}}", "sequence"},
    {"{name: a, pipeline: p, pack: [x=float7]}", "cases.yaml:3:"},
    {"{name: a, pipeline: p, demand: {level: gl9}}", "cases.yaml:3:"},
    {"{name: a, pipeline: p, reference: nothing}", "reference"},
};

TEST_EACH(a_bad_case_is_refused_with_its_place, COUNT_OF(bad_cases))
{
    Cases cases = {0};
    const Bytes text = bytes_of_string(case_file(bad_cases[row].text));
    assert_fails(cases_parse(test_arena, "cases.yaml", text, &cases, test_error), ERROR_INPUT,
                 bad_cases[row].complaint);
    assert_contains(test_error->message, "cases.yaml:3:");
}

TEST(a_newer_format_is_refused)
{
    Cases cases = {0};
    assert_fails(cases_parse(test_arena, "c.yaml", bytes_of_string("version: 2\ncases: []\n"),
                             &cases, test_error),
                 ERROR_INPUT, "c.yaml:1:");
}

static bool load_only_case(const char *text, CaseData *data)
{
    Cases cases = {0};
    test_write("own/cases.yaml", case_file(text));
    assert_ok(cases_load_path(test_arena, "own", &cases, test_error));
    return case_data_load(test_arena, cases.items[0], data, test_error);
}

TEST(a_users_file_is_transformed_by_the_reference)
{
    CaseData data;
    test_write("own/in.txt", "1\n2\n3\n4\n");
    assert_ok(load_only_case("{name: a, fft: {length: 4}, inputs: {in: in.txt}}", &data));
    static const double spectrum[] = {10, 0, -2, 2, -2, 0, -2, -2};
    for (size_t i = 0; i < COUNT_OF(spectrum); i++)
        ck_assert_double_eq(array_get(data.expected.items[0].array, i), spectrum[i]);
    assert_fails(load_only_case("{name: a, fft: {length: 8}, inputs: {in: in.txt}}", &data),
                 ERROR_INPUT, "(1, 8)");
    assert_fails(
        load_only_case("{name: a, fft: {length: 4}, " NOISE ", goldens: {out: in.txt}}", &data),
        ERROR_INPUT, "the golden 'out'");
}

TEST(a_link_does_not_lead_out_of_a_cases_folder)
{
    CaseData data;
    test_write("secret/in.txt", "1\n2\n");
    test_write("secret/pipeline.yaml", "");
    assert_ok(folder_make("own", test_error));
    ck_assert_int_eq(symlink("../secret/in.txt", "own/in.txt"), 0);
    ck_assert(!load_only_case("{name: a, fft: {length: 2}, inputs: {in: in.txt}}", &data));
    assert_contains(test_error->message, "outside");
    ck_assert_int_eq(symlink("../secret", "own/port"), 0);
    ck_assert(!load_only_case("{name: a, pipeline: port}", &data));
    assert_contains(test_error->message, "outside");
}

static const char *planned(Selection selection, const char *first, const char *second)
{
    if (first)
        vec_push(test_arena, &selection.operands, first);
    if (second)
        vec_push(test_arena, &selection.operands, second);
    memset(selection.stages, true, sizeof selection.stages);
    CheckPlan plan;
    if (!plan_check(test_arena, &selection, &plan, test_error))
        return NULL;
    const Jobs jobs = plan.jobs;
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < jobs.count; i++) {
        size_t stages = 0;
        for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++)
            stages += jobs.items[i].stages[stage];
        text_format(&text, "%s:%zu ", jobs.items[i].subject->name, stages);
    }
    return text_string(&text);
}

TEST(a_folder_gives_its_case_files_and_the_pipelines_that_they_leave)
{
    test_write("work/ann/cases.yaml",
               case_file("{name: port, pipeline: ., demand: {level: gles2}}"));
    test_write("work/ann/pipeline.yaml", "");
    test_write("work/bob/cases.yaml", "cases: [");
    test_write("work/cy/deep/pipeline.yaml", "");
    test_write("work/profile.yaml", "texture_size: 64\n");
    ck_assert_int_eq(symlink("..", "work/cy/loop"), 0);
    ck_assert_str_eq(planned((Selection){0}, "work", NULL),
                     "ann/port:1 bob/cases.yaml:14 cy/deep:14 ");
    ck_assert_str_eq(planned((Selection){0}, "work", "deep"), "cy/deep:14 ");
    ck_assert_str_eq(planned((Selection){0}, "work/cy/deep/", NULL), "deep:14 ");
    ck_assert_str_eq(planned((Selection){0}, "work/cy/deep/pipeline.yaml", NULL), "deep:14 ");
    ck_assert_str_eq(planned((Selection){0}, "work/cy", "fft/dc/4"), "deep:14 fft/dc/4:15 ");
    assert_fails(planned((Selection){0}, "work/bob", NULL), ERROR_INPUT, "work/bob/cases.yaml:");
}

TEST(a_link_to_a_pipeline_elsewhere_fails_and_is_not_followed)
{
    test_write("solutions/port/pipeline.yaml", "");
    assert_ok(folder_make("work", test_error));
    ck_assert_int_eq(symlink("../solutions/port", "work/port"), 0);
    ck_assert_int_eq(symlink("../solutions", "work/all"), 0);
    Cases cases = {0};
    assert_ok(cases_load_path(test_arena, "work", &cases, test_error));
    ck_assert_uint_eq(cases.count, 1);
    assert_contains(cases.items[0]->problem_loading, "leads outside");
}

TEST(two_cases_of_one_name_are_told_apart_or_refused)
{
    test_write("a/port/pipeline.yaml", "");
    test_write("b/port/pipeline.yaml", "");
    ck_assert_str_eq(planned((Selection){0}, "a", "b"), "port:14 b/port:14 ");
    test_write("c/cases.yaml", case_file("{name: x, pipeline: p}\n  - {name: x, pipeline: q}"));
    assert_fails(planned((Selection){0}, "c", NULL), ERROR_INPUT, "already in");
}

TEST(large_cases_and_costly_steps_run_when_they_are_asked_for)
{
    test_write("own/cases.yaml", case_file("{name: g/small, pipeline: p}\n"
                                           "  - {name: g/mid, pipeline: p, steps: [glsl]}\n"
                                           "  - {name: g/big, pipeline: p, on_request: true}"));
    ck_assert_str_eq(planned((Selection){0}, "own", NULL), "g/small:14 g/mid:5 ");
    ck_assert_str_eq(planned((Selection){0}, "own", "g"), "g/small:14 g/mid:5 ");
    ck_assert_str_eq(planned((Selection){0}, "own", "g/mid"), "g/mid:14 ");
    ck_assert_str_eq(planned((Selection){0}, "own", "b?g"), "g/big:14 ");
    ck_assert_str_eq(planned((Selection){.everything = true}, "own", NULL),
                     "g/small:14 g/mid:14 g/big:14 ");
    ck_assert_str_eq(planned((Selection){.shard = 2, .shard_count = 2}, "own", NULL), "g/mid:5 ");
    assert_fails(planned((Selection){.shard = 3, .shard_count = 3}, "own", NULL), ERROR_USAGE,
                 "nothing to run");
    assert_fails(planned((Selection){0}, "own", "mal"), ERROR_USAGE, "no case matches");
}

TEST(a_folder_with_no_cases_is_a_pattern_or_an_error)
{
    assert_ok(folder_make("impulse", test_error) && folder_make("empty", test_error));
    assert_contains(planned((Selection){0}, "impulse", NULL), "fft/impulse/16-at-0");
    assert_fails(planned((Selection){0}, "empty", NULL), ERROR_INPUT, "holds no pipeline.yaml");
}
