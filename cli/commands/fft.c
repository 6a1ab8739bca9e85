/* glstep fft: transforms a user's array, with the results and shapes of NumPy's functions. */
#include "cli/common.h"
#include "core/array/array_file.h"
#include "core/base/file.h"
#include "fft/problem.h"

#include <math.h>
#include <string.h>

/* The array's last axis is transformed, or its last two. Those before them are a batch. */
typedef struct Request {
    FftProblem problem;
    bool takes_any_size; /* gles31 is to do it, or may */
    size_t slices;       /* runs of the problem: more than one only for a stack of 2D arrays */
    Array *input;
    Array *output;
} Request;

/* A grey picture is (height, width, 1), and stands for (height, width). */
static Shape without_grey_channel(Shape shape, bool two_dimensional)
{
    if (two_dimensional && shape.rank == 3 && shape.size[2] == 1)
        return (Shape){2, {shape.size[0], shape.size[1]}};
    return shape;
}

static bool set_sizes(Arena *arena, Request *request, Shape shape, Error *error)
{
    FftProblem *problem = &request->problem;
    size_t axes = problem->two_dimensional ? 2 : 1;
    if (shape.rank < axes || shape_elements(shape) == 0)
        return fail(error, ERROR_INPUT, "an array of shape %s has no %s to transform",
                    shape_text(arena, shape), axes == 2 ? "rows and columns" : "points");
    size_t columns = shape.size[shape.rank - 1];
    bool half_spectrum = problem->real && problem->inverse;
    problem->length = half_spectrum ? 2 * (columns - 1) : columns;
    problem->rows = axes == 2 ? shape.size[shape.rank - 2] : shape_elements(shape) / columns;
    request->slices = shape_elements(shape) / columns / problem->rows;
    if ((request->takes_any_size ? fft_problem_check : fft_powers_check)(problem, error))
        return true;
    if (half_spectrum)
        error_hint(error,
                   "--real --inverse takes rows of length / 2 + 1 numbers, and these have %zu",
                   columns);
    if (shape.rank > 1)
        error_hint(error, "the array has shape %s, and is transformed along its last %s",
                   shape_text(arena, shape), axes == 2 ? "two axes" : "axis");
    return false;
}

static bool convert_input(Arena *arena, Request *request, const Array *given, Error *error)
{
    ElementType type = fft_input(&request->problem).type;
    if (element_info(given->type)->scalars > element_info(type)->scalars) {
        error_set(error, ERROR_INPUT, "--real takes real numbers, but these are complex");
        error_hint(error, "leave out --real, or add --inverse if this is a half spectrum");
        return false;
    }
    for (size_t i = 0; i < array_scalars(given); i++) {
        double value = array_get(given, i);
        if (isfinite(value) && isinf((float)value)) {
            error_set(error, ERROR_INPUT, "%g is too large for single precision", value);
            error_hint(error, "scale the data down, and the result up");
            return false;
        }
    }
    request->input = array_convert(arena, given, type, error);
    return request->input != NULL;
}

static bool load_request(Arena *arena, const char *path, Request *request, Error *error)
{
    const Array *given = array_load(arena, path, error);
    if (!given)
        return false;
    Shape shape = without_grey_channel(given->shape, request->problem.two_dimensional);
    if (!set_sizes(arena, request, shape, error) || !convert_input(arena, request, given, error)) {
        error_prefix(error, "%s", path);
        return false;
    }
    FftSide side = fft_output(&request->problem);
    shape.size[shape.rank - 1] = side.shape.size[1];
    request->output = array_new(arena, side.type, shape, error);
    return request->output != NULL;
}

static Array slice_of(const Array *array, FftSide side, size_t index)
{
    Array slice = {side.type, side.shape, NULL};
    slice.data = (char *)array->data + index * array_bytes(&slice);
    return slice;
}

static bool run_slice(Runners *runners, const FftJob *job, const Request *request, size_t index,
                      Error *error)
{
    SCRATCH_ARENA(arena);
    Array in = slice_of(request->input, fft_input(&request->problem), index);
    Array out = slice_of(request->output, fft_output(&request->problem), index);
    RunRequest run = {0};
    RunResult result;
    vec_push(&arena, &run.inputs, (NamedArray){"in", &in});
    bool ran = runners_transform(runners, job, &run, &arena, &result, error);
    if (ran) {
        print_notes(&result.notes);
        memcpy(out.data, arrays_find(&result.outputs, "out")->data, array_bytes(&out));
    }
    return ran;
}

/* Without --level it is the first level that this machine has, of those that take the size. */
static const DriverInfo *choose_level(const Arguments *arguments, Runners *runners,
                                      const FftProblem *problem, Level *level, Error *error)
{
    if (option_given(arguments, "level"))
        return runners_driver(runners, *level, error);
    Error absent;
    if (!fft_has_powers_of_two(problem)) {
        *level = LEVEL_GLES31;
        const DriverInfo *driver = runners_driver(runners, *level, &absent);
        if (!driver && !fft_powers_check(problem, error))
            error_hint(error, "but gles31 does not run here: %s", absent.message);
        return driver;
    }
    for (*level = 0; *level + 1 < PIPELINE_LEVEL_COUNT; ++*level) {
        if (runners_driver(runners, *level, &absent))
            break;
    }
    return runners_driver(runners, *level, error);
}

static bool transform(const Arguments *arguments, Runners *runners, const Request *request,
                      Level level, Error *error)
{
    const DriverInfo *driver = choose_level(arguments, runners, &request->problem, &level, error);
    if (!driver)
        return false;
    const FftJob job = fft_job(level, &request->problem, &driver->limits);
    for (size_t i = 0; i < request->slices; i++) {
        if (!run_slice(runners, &job, request, i, error))
            return false;
    }
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Request request = {.problem = {.two_dimensional = option_given(arguments, "2d"),
                                   .real = option_given(arguments, "real"),
                                   .inverse = option_given(arguments, "inverse")}};
    const char *named = option_value(arguments, "level");
    Level level = LEVEL_GLES31;
    if (named && !level_parse_any(named, &level, error))
        return exit_status_of(error);
    request.takes_any_size = level == LEVEL_GLES31;
    if (!load_request(arguments->arena, arguments->operands.items[0], &request, error))
        return exit_status_of(error);
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    bool done = transform(arguments, runners, &request, level, error);
    runners_destroy(runners);
    return done && array_save(request.output, arguments->operands.items[1], error)
               ? EXIT_AGREES
               : exit_status_of(error);
}

static const Option options[] = {
    {"level", 0, "LEVEL", "gl13, gl20, gles2, glsc2 or gles31 (default: the first that can do it)"},
    {"inverse", 0, NULL, "transform back, and divide by the size"},
    {"real", 0, NULL, "real points on one side, and half their spectrum on the other"},
    {"2d", 0, NULL, "transform the columns as well as the rows"},
    OPTION_RUNNER,
    OPTION_TIMEOUT,
    {0},
};

const Subcommand fft_command = {
    .name = "fft",
    .usage = "[--level LEVEL] [--inverse] [--real] [--2d] IN OUT",
    .summary = "transform an array on the GPU",
    .description =
        "Computes what NumPy's fft, ifft, rfft and irfft do, and with --2d their 2D forms, in "
        "single precision. gles31 takes any size, and the other levels powers of two. Without "
        "--2d, a 2D array is a batch of rows.\n\n"
        "IN is a .npy file or text columns, or with --2d a grey picture. The extension of OUT "
        "(.npy, .txt or .csv) decides its format.",
    .example = "glstep fft --real signal.npy spectrum.npy\n"
               "glstep fft --level gles2 --real --inverse spectrum.npy signal.csv",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
