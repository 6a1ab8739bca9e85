/* glstep bench: times the FFT at each level, or a pipeline after each migration step. */
#include "conformance/bench/bench.h"
#include "cli/common.h"
#include "conformance/cases/trial.h"
#include "core/pipeline/pipeline_file.h"
#include "fft/problem.h"
#include "migrate/brook/expand.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MAX_RUNS = 10000 };

static const size_t default_sizes[] = {1 << 12, 1 << 16, 1 << 20};

static const char *const pipeline_options[] = {"input", "pack", "loop-limit", "step"};

static bool read_count(const Arguments *arguments, GivenOption given, const char *text,
                       size_t least, size_t *count, Error *error)
{
    given.value = text;
    const Arguments alone = {.arena = arguments->arena, .options = {&given, 1, 1}};
    return option_count(&alone, "size", least, FFT_MAX_POINTS, count, error);
}

/* N, or ROWSxN. */
static bool read_size(const Arguments *arguments, GivenOption given, FftProblem *problem,
                      Error *error)
{
    const char *by = strchr(given.value, 'x');
    *problem = (FftProblem){.rows = 1, .two_dimensional = by && option_given(arguments, "2d")};
    const char *rows =
        by ? arena_copy(arguments->arena, given.value, (size_t)(by - given.value)) : "1";
    return read_count(arguments, given, rows, 1, &problem->rows, error) &&
           read_count(arguments, given, by ? by + 1 : given.value, 2, &problem->length, error);
}

/* A size that only gles31 takes is an error if another level is named. */
static bool read_sizes(const Arguments *arguments, const bool levels[LEVEL_COUNT],
                       FftProblems *problems, Error *error)
{
    const bool names_others =
        option_given(arguments, "level") && memchr(levels, true, PIPELINE_LEVEL_COUNT);
    bool has_2d = false;
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        FftProblem problem;
        if (!string_equal(given.option->name, "size"))
            continue;
        if (!read_size(arguments, given, &problem, error) ||
            !(names_others ? fft_powers_check : fft_problem_check)(&problem, error))
            return false;
        has_2d = has_2d || problem.two_dimensional;
        vec_push(arguments->arena, problems, problem);
    }
    for (size_t i = 0; !option_given(arguments, "size") && i < COUNT_OF(default_sizes); i++)
        vec_push(arguments->arena, problems, (FftProblem){.length = default_sizes[i], .rows = 1});
    return has_2d || !option_given(arguments, "2d") ||
           fail(error, ERROR_USAGE, "--2d needs a size with rows, such as --size 1024x1024");
}

static bool time_fft(const Arguments *arguments, Bench *bench, const bool levels[LEVEL_COUNT],
                     Timings *timings, Error *error)
{
    FftProblems sizes = {0};
    for (size_t i = 0; i < COUNT_OF(pipeline_options); i++) {
        if (option_given(arguments, pipeline_options[i]))
            return fail(error, ERROR_USAGE, "--%s goes with a pipeline, and none is given",
                        pipeline_options[i]);
    }
    if (!option_verified_extensions(arguments, LEVEL_GLES2, NULL, bench->runners,
                                    &bench->extensions, error) ||
        !read_sizes(arguments, levels, &sizes, error) ||
        !bench_fft(bench, &sizes, levels, timings, error))
        return false;
    fputs(bench_fft_table(arguments->arena, timings), stdout);
    return true;
}

/* A case's pipeline, with the case's inputs and goldens as its own. */
static Pipeline *pipeline_of_trial(Arena *arena, const Trial *trial)
{
    Pipeline *pipeline = pipeline_clone(arena, trial->pipeline);
    const CaseData *data = &trial->data;
    for (size_t i = 0; i < data->inputs.count; i++)
        pipeline_find_port(pipeline, data->inputs.items[i].name)->data =
            data->inputs.items[i].array;
    for (size_t i = 0; i < data->expected.count; i++) {
        Port *port = pipeline_find_port(pipeline, data->expected.items[i].name);
        if (port) {
            port->data = data->expected.items[i].array;
            port->tolerance = data->tolerances.items[i];
        }
    }
    return pipeline;
}

static Pipeline *find_source(const Arguments *arguments, Runners *runners, StepOptions *options,
                             Error *error)
{
    const char *operand = arguments->operands.items[0];
    Arrays inputs = {0};
    if (!option_inputs(arguments, &inputs, error))
        return NULL;
    if (inputs.count > 0 || path_exists(operand))
        return pipeline_open(arguments->arena, operand, &inputs, (Strings){0}, error);
    Trial trial;
    if (!trial_resolve(arguments->arena, operand, NULL, runners, &trial, error) ||
        !level_takes_pipelines(trial.level, error))
        return NULL;
    *options = trial.data.subject->step_options;
    return pipeline_of_trial(arguments->arena, &trial);
}

static bool time_steps(const Arguments *arguments, Bench *bench, const bool levels[LEVEL_COUNT],
                       Timings *timings, Error *error)
{
    if (option_given(arguments, "size") || option_given(arguments, "2d"))
        return fail(error, ERROR_USAGE, "%s goes with the FFT; a pipeline has its own sizes",
                    option_given(arguments, "size") ? "--size" : "--2d");
    if (option_given(arguments, "level") && levels[LEVEL_GLES31])
        return level_takes_pipelines(LEVEL_GLES31, error);
    Migration migration = {.arena = arguments->arena};
    Pipeline *source = find_source(arguments, bench->runners, &migration.options, error);
    if (!source || !option_steps(arguments, &migration.options, error) ||
        !migration_start(&migration, source, error))
        return false;
    Level goal = LEVEL_GL13;
    for (Level level = 0; level < PIPELINE_LEVEL_COUNT; level++)
        goal = levels[level] && steps_for_level(level).count > steps_for_level(goal).count ? level
                                                                                           : goal;
    if (option_given(arguments, "extensions") && !option_given(arguments, "level"))
        goal = LEVEL_GLES2;
    if (!option_verified_extensions(arguments, goal, NULL, bench->runners,
                                    &migration.options.extensions, error))
        return false;
    StepList added = {0};
    if (!option_added_steps(arguments, &added, error))
        return false;
    bench_steps(bench, &migration,
                steps_with(steps_for_port(goal, &migration.options, source), added), timings);
    fputs(bench_steps_table(arguments->arena, timings), stdout);
    return true;
}

/* A level that this machine lacks is no failure, so long as something was timed and the user did
 * not name the level. */
static ExitStatus verdict(const Timings *timings, const bool named[LEVEL_COUNT])
{
    bool any = false, all_named = true;
    for (size_t i = 0; i < timings->count; i++) {
        const Timing *timing = &timings->items[i];
        if (!timing->reason)
            any = true;
        else if (timing->wrong)
            return EXIT_DIFFERS;
        else if (timing->failure != ERROR_UNSUPPORTED)
            return exit_status_of(&(Error){.kind = timing->failure});
        else if (named[timing->level])
            all_named = false;
    }
    return any && all_named ? EXIT_AGREES : EXIT_CANNOT_RUN;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Bench bench = {.arena = arguments->arena, .seed = (uint64_t)time(NULL)};
    bool levels[LEVEL_COUNT];
    const char *json = option_value(arguments, "json");
    if (!option_levels(arguments, levels, error) || (json && !file_may_write(json, error)) ||
        !option_count(arguments, "runs", 1, MAX_RUNS, &bench.runs, error))
        return exit_status_of(error);
    RunnerOptions runners = {0};
    if (!option_runners(arguments, &runners, error))
        return exit_status_of(error);
    bench.runners = runners_create(&runners);
    /* A pipeline needs every level on its way to the one that is named. */
    bool named[LEVEL_COUNT];
    for (Level level = 0; level < LEVEL_COUNT; level++)
        named[level] = option_given(arguments, "level") || runners.commands[level];

    Timings timings = {0};
    bool done = (arguments->operands.count > 0 ? time_steps : time_fft)(arguments, &bench, levels,
                                                                        &timings, error) &&
                (!json || file_write(json, bytes_of_string(bench_json(&bench, &timings)), error));
    runners_destroy(bench.runners);
    return done ? verdict(&timings, named) : exit_status_of(error);
}

static const Option options[] = {
    {"size", 0, "N", "time N points, or ROWSxN; may be repeated (default 4096, 65536 and 1048576)"},
    {"2d", 0, NULL, "take ROWSxN as one 2D transform, and not as a batch"},
    {"level", 0, "LEVEL,..", "time only these levels, or take a pipeline only this far"},
    {"runs", 0, "N", "runs behind each median (default: 5 to 101, as time allows)"},
    {"json", 0, "FILE", "write the figures as JSON too"},
    {"step", 0, "fuse", "take a pipeline through this step too"},
    OPTION_INPUT,
    OPTION_PACK,
    OPTION_LOOP_LIMIT,
    OPTION_EXTENSIONS,
    OPTION_RUNNER,
    OPTION_TIMEOUT,
    {0},
};

const Subcommand bench_command = {
    .name = "bench",
    .usage = "[--size N] [--level LEVEL,..] [--json FILE] [PIPELINE|CASE]",
    .summary = "time the FFT at each level, or a pipeline after each step",
    .description =
        "Times one complex transform of random data at each level, with the data resident and "
        "with upload and read-back. Beside it stand one float copy pass over the same data and, "
        "where it is installed, single-precision FFTW. With --extensions, the row 'ported' is "
        "gl20's FFT as the steps port it to gles2 with those. A size that is no power of two is "
        "timed at gles31 alone.\n\n"
        "Given a pipeline or a case, it times that before any step and after each.\n\n"
        "Every time is a median in milliseconds, after a warm-up. Every result is checked, and a "
        "wrong one gets no time.",
    .example = "glstep bench --size 1048576 --json speed.json\n"
               "glstep bench --level gles2 old/pipeline.yaml",
    .options = options,
    .max_operands = 1,
    .run = run,
};
