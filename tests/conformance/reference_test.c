/* The CPU reference and the stored goldens, against judges that share nothing with them. */
#include "conformance/cases/trial.h"
#include "conformance/reference/fft.h"
#include "tests/support/test.h"

#include <fftw3.h>
#include <math.h>

static const FftProblem problems[] = {
    {.length = 2, .rows = 1},
    {.length = 4, .rows = 1},
    {.length = 8, .rows = 3},
    {.length = 512, .rows = 5},
    {.length = 1 << 17, .rows = 1},
    {.length = 2, .rows = 2, .two_dimensional = true},
    {.length = 8, .rows = 64, .two_dimensional = true},
    {.length = 256, .rows = 16, .two_dimensional = true},
    {.length = 3, .rows = 2},
    {.length = 1000, .rows = 3},
    {.length = 10007, .rows = 1},
    {.length = 15, .rows = 22, .two_dimensional = true},
    {.length = 16, .rows = 7, .two_dimensional = true},
};

/* FFTW's inverse real transform wants a true half spectrum, where NumPy's takes any. So this does
 * as NumPy documents: the columns first, then rows whose end bins have lost their imaginary parts.
 */
static void fftw_real_inverse(const FftProblem *problem, fftw_complex *in, double *out)
{
    const int length = (int)problem->length;
    const int rows = (int)problem->rows;
    const int half = length / 2 + 1;
    if (problem->two_dimensional) {
        fftw_plan columns = fftw_plan_many_dft(1, &rows, half, in, NULL, half, 1, in, NULL, half, 1,
                                               FFTW_BACKWARD, FFTW_ESTIMATE);
        fftw_execute(columns);
        fftw_destroy_plan(columns);
    }
    for (int y = 0; y < rows; y++)
        in[y * half][1] = in[y * half + (length % 2 == 0 ? half - 1 : 0)][1] = 0;
    fftw_plan plan = fftw_plan_many_dft_c2r(1, &length, rows, in, NULL, 1, half, out, NULL, 1,
                                            length, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

static void fftw_transform(const FftProblem *problem, void *in, void *out)
{
    if (problem->real && problem->inverse) {
        fftw_real_inverse(problem, in, out);
        return;
    }
    const int sizes[] = {(int)problem->rows, (int)problem->length};
    const int rank = problem->two_dimensional ? 2 : 1;
    const int batch = (int)fft_batch(problem);
    fftw_plan plan =
        problem->real
            ? fftw_plan_many_dft_r2c(rank, sizes + 2 - rank, batch, in, NULL, 1, sizes[1], out,
                                     NULL, 1, sizes[1] / 2 + 1, FFTW_ESTIMATE)
            : fftw_plan_many_dft(rank, sizes + 2 - rank, batch, in, NULL, 1, sizes[1], out, NULL, 1,
                                 sizes[1], problem->inverse ? FFTW_BACKWARD : FFTW_FORWARD,
                                 FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

static Array *doubled(const Array *array)
{
    return array_convert(
        test_arena, array,
        element_info(array->type)->scalars == 2 ? ELEMENT_COMPLEX128 : ELEMENT_FLOAT64, test_error);
}

TEST_EACH(the_reference_agrees_with_fftw_in_double_precision, COUNT_OF(problems) * 4)
{
    FftProblem problem = problems[row / 4];
    problem.real = row % 2;
    problem.inverse = row / 2 % 2;
    const FftSide side = fft_input(&problem);
    const Signal noise = {SIGNAL_NOISE, side.type, side.shape, (uint64_t)row, -1, 1, 0, 0};
    const Array *input = signal_generate(test_arena, &noise, test_error);
    const Array *ours = reference_fft(test_arena, &problem, input, test_error);
    assert_ok(ours);

    Array *theirs = array_new(test_arena, ours->type, ours->shape, test_error);
    fftw_transform(&problem, doubled(input)->data, theirs->data);
    for (size_t i = 0; problem.inverse && i < array_scalars(theirs); i++)
        array_set(theirs, i,
                  array_get(theirs, i) / (double)(problem.length * fft_height(&problem)));
    /* For a large prime FFTW makes two transforms, and so has more error of its own. */
    const double roundings = fft_padded_length(problem.length) > 0 ? 8 : 4;
    ck_assert_double_lt(compare_arrays(theirs, ours).relative_l2, roundings * 0x1p-53);
    fftw_cleanup();
}

static Cases corpus(void)
{
    Cases cases = {0};
    assert_ok(cases_load_corpus(test_arena, &cases, test_error));
    return cases;
}

TEST(every_stored_golden_is_what_the_reference_gives)
{
    const Cases cases = corpus();
    size_t stored = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < cases.count; i++) {
        Case computed = *cases.items[i];
        if (computed.goldens.count == 0)
            continue;
        computed.goldens.count = 0;
        CaseData from_file;
        CaseData from_reference;
        Difference difference;
        assert_ok(case_data_load(test_arena, cases.items[i], &from_file, test_error));
        assert_ok(case_data_load(test_arena, &computed, &from_reference, test_error));
        assert_ok(compare_results(&from_reference.expected, &from_file.expected, &difference,
                                  test_error));
        ck_assert_msg(difference.relative_l2 < 1e-15, "%s", computed.name);
        stored++;
        bytes += array_bytes(from_file.expected.items[0].array);
    }
    ck_assert_uint_ge(stored, 50);
    ck_assert_uint_lt(bytes, 5000000);
}

TEST(the_corpus_has_every_size_and_a_hundred_transforms_in_a_default_run)
{
    const Cases cases = corpus();
    size_t by_default = 0;
    for (size_t i = 0; i < cases.count; i++) {
        by_default += !cases.items[i]->pipeline && !cases.items[i]->on_request;
        /* The step lines is a stated approximation. */
        const bool has_lines = !cases.items[i]->same_bits &&
                               (case_optional_features(cases.items[i]) & FEATURE(LINE_STYLES));
        const bool takes_steps =
            cases.items[i]->pipeline || fft_has_powers_of_two(&cases.items[i]->problem);
        ck_assert_msg(!takes_steps || (cases.items[i]->must_migrate &&
                                       (cases.items[i]->same_bits || has_lines)),
                      "%s", cases.items[i]->name);
        ck_assert_msg(cases.items[i]->pipeline || !cases.items[i]->has_tolerance,
                      "%s must keep the derived tolerance", cases.items[i]->name);
    }
    ck_assert_uint_ge(by_default, 100);
    for (size_t size = 2; size <= 1 << 22; size *= 2) {
        const Case *subject = cases_find(&cases, arena_format(test_arena, "fft/noise/%zu", size));
        ck_assert(subject && subject->problem.length == size);
    }
    ck_assert(!cases_find(&cases, "fft/noise/1048576")->on_request);
}

TEST(noise_gets_the_tight_bound_from_256_points_on)
{
    static const struct {
        const char *name;
        double units;
    } bounds[] = {
        {"fft/noise/256", 2.8284},           {"fft/real/4096", 3.4641},
        {"fft/batch/7x256", 2.8284},         {"fft/2d/16x16", 2.8284},
        {"fft/noise/128", 46.598},           {"fft/chirp/1024", 66.569},
        {"fft/magnitude/tiny-1024", 3.1623},
    };
    const Cases cases = corpus();
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        CaseData data;
        assert_ok(
            case_data_load(test_arena, cases_find(&cases, bounds[i].name), &data, test_error));
        ck_assert_double_eq_tol(data.tolerances.items[0].l2 * 0x1p24, bounds[i].units, 1e-3);
    }
}

static const Array *spectrum_of(Signal signal)
{
    const FftProblem problem = {.length = 64, .rows = 1};
    signal.type = ELEMENT_COMPLEX64;
    signal.shape = fft_input(&problem).shape;
    signal.high = 2;
    return reference_fft(test_arena, &problem, signal_generate(test_arena, &signal, test_error),
                         test_error);
}

TEST(the_signals_have_the_spectra_that_textbooks_give)
{
    const Array *tone = spectrum_of((Signal){.kind = SIGNAL_TONE, .at = 5});
    const Array *dc = spectrum_of((Signal){.kind = SIGNAL_DC});
    const Array *impulse = spectrum_of((Signal){.kind = SIGNAL_IMPULSE, .at = 16});
    const Array *chirp = spectrum_of((Signal){.kind = SIGNAL_CHIRP});
    for (size_t k = 0; k < 64; k++) {
        ck_assert_double_eq_tol(array_get(tone, 2 * k), k == 5 ? 128 : 0, 1e-5);
        ck_assert_double_eq(array_get(dc, 2 * k), k == 0 ? 128 : 0);
        ck_assert_double_eq_tol(array_get(impulse, 2 * k + 1), -2 * sin(M_PI_2 * (double)k), 1e-12);
        ck_assert_double_eq_tol(hypot(array_get(chirp, 2 * k), array_get(chirp, 2 * k + 1)), 16,
                                1e-5);
    }
}
