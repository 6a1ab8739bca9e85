/* Tolerances, the FFT's laws and baselines each accept what they should, and no more. */
#include "conformance/cases/property.h"
#include "conformance/harness/baseline.h"
#include "conformance/markup.h"
#include "conformance/reference/fft.h"
#include "tests/support/test.h"

#include <math.h>

/* A bright square on black, whose right edge is at `right`. */
static Array *square(size_t right)
{
    Array *picture = array_new(test_arena, ELEMENT_UINT8, (Shape){3, {40, 40, 1}}, test_error);
    for (size_t y = 10; y < 30; y++) {
        for (size_t x = 10; x < right; x++)
            array_set(picture, y * 40 + x, 200);
    }
    return picture;
}

TEST(an_image_may_differ_at_a_few_edge_pixels_and_nowhere_else)
{
    const Tolerance tolerance = {.absolute = 2, .edges = 0.0625};
    Array *actual = square(30);
    array_set(actual, 20 * 40 + 20, 202);
    array_set(actual, 15 * 40 + 30, 200);
    ck_assert(tolerance_judge(tolerance, square(30), actual).within);
    array_set(actual, 20 * 40 + 20, 203);
    ck_assert(!tolerance_judge(tolerance, square(30), actual).within);
    ck_assert(!tolerance_judge(tolerance, square(30), square(31)).within);
}

static const Tolerance loose[] = {
    {.l2 = 10}, {.absolute = 10}, {.relative = 10}, {.absolute = 10, .edges = 0.5}};

TEST_EACH(no_tolerance_takes_a_nan, COUNT_OF(loose))
{
    Array *actual = array_convert(test_arena, square(30), ELEMENT_FLOAT32, test_error);
    const Tolerance tolerance = loose[row];
    ck_assert(tolerance_judge(tolerance, square(30), actual).within);
    array_set(actual, 0, NAN);
    ck_assert(!tolerance_judge(tolerance, square(30), actual).within);
}

TEST_EACH(a_law_holds_for_the_reference_and_breaks_with_one_wrong_value, 4)
{
    const Property property = row % 2 ? PROPERTY_SHIFT : PROPERTY_LINEARITY;
    const FftProblem problem = {.length = 128, .rows = property_rows(property), .real = row / 2};
    const FftSide side = fft_input(&problem);
    const Signal noise = {SIGNAL_NOISE, side.type, side.shape, 7, -1, 1, 0, 0};
    Array *input = signal_generate(test_arena, &noise, test_error);
    property_shape_input(property, input);
    Array *output = reference_fft(test_arena, &problem, input, test_error);
    Verdict verdict;
    assert_ok(property_judge(test_arena, property, 128, output, (Tolerance){.l2 = 0x1p-24},
                             &verdict, test_error));
    ck_assert(verdict.within);
    array_set(output, 9, array_get(output, 9) + 1e-3);
    assert_ok(property_judge(test_arena, property, 128, output, (Tolerance){.l2 = 0x1p-24},
                             &verdict, test_error));
    ck_assert(!verdict.within);
}

static const struct {
    const char *expected; /* NULL if the baseline does not list it */
    Status status;
    Change change;
} changes[] = {
    {"pass", STATUS_PASS, CHANGE_NONE},        {"pass", STATUS_FAIL, CHANGE_REGRESSION},
    {"pass", STATUS_FLAKE, CHANGE_REGRESSION}, {"pass", STATUS_UNSUPPORTED, CHANGE_REGRESSION},
    {"fail", STATUS_FAIL, CHANGE_NONE},        {"fail", STATUS_PASS, CHANGE_FIX},
    {"fail", STATUS_CRASH, CHANGE_REGRESSION}, {"flake", STATUS_PASS, CHANGE_NONE},
    {"flake", STATUS_FAIL, CHANGE_NONE},       {"unsupported", STATUS_PASS, CHANGE_FIX},
    {NULL, STATUS_PASS, CHANGE_NONE},          {NULL, STATUS_UNSUPPORTED, CHANGE_NONE},
    {NULL, STATUS_TIMEOUT, CHANGE_REGRESSION},
};

static bool parse_baseline(const char *text, Baseline *baseline)
{
    return baseline_parse(test_arena, "base.json", bytes_of_string(text), baseline, test_error);
}

TEST_EACH(a_baseline_tells_regressions_from_fixes, COUNT_OF(changes))
{
    Baseline baseline = {0};
    const char *expected = changes[row].expected;
    assert_ok(
        parse_baseline(arena_format(test_arena,
                                    "\xef\xbb\xbf{\"version\": 1, \"results\": [\r\n"
                                    "{\"case\": \"a\", \"stage\": \"%s\", \"status\": \"%s\"}]}",
                                    expected ? "gl20" : "pack", expected ? expected : "fail"),
                       &baseline));
    const Case subject = {.name = "a"};
    Report report = {0};
    vec_push(test_arena, &report.results,
             (Result){.subject = &subject,
                      .stage = check_stage_of_level(LEVEL_GL20),
                      .status = changes[row].status});
    baseline_apply(test_arena, &baseline, &report);
    ck_assert_int_eq(report.results.items[0].change, changes[row].change);
}

TEST(a_bad_baseline_is_refused)
{
    Baseline baseline = {0};
    assert_fails(parse_baseline("{\n\"version\" 1}", &baseline), ERROR_INPUT, "base.json:2:");
    assert_fails(parse_baseline("[]", &baseline), ERROR_INPUT, "no 'version'");
    assert_fails(parse_baseline("{\"version\": 2, \"results\": []}", &baseline), ERROR_INPUT,
                 "version 2");
    assert_fails(parse_baseline("{\"version\": 1, \"results\": [{\"case\": \"a\", \"stage\": "
                                "\"gl13\", \"status\": \"ok\"}]}",
                                &baseline),
                 ERROR_INPUT, "result 1: the status 'ok'");
}

TEST(users_text_stays_text)
{
    ck_assert_str_eq(markup_escape(test_arena, "<a href=\"x\">&'"),
                     "&lt;a href=&quot;x&quot;&gt;&amp;&#39;");
    ck_assert_str_eq(markup_clean(test_arena, "caf\xe9 \033[2J\r\n\xef\xbf\xbf"),
                     "caf\xef\xbf\xbd ?[2J\n\xef\xbf\xbd");
}
