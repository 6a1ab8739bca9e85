/* glstep migrate: takes a pipeline through steps, verifies each, and writes the result. */
#include "cli/common.h"

#include "conformance/brook/check.h"
#include "conformance/diagnose/frame.h"
#include "conformance/migration.h"
#include "core/pipeline/pipeline_file.h"

#include <math.h>
#include <stdio.h>

static bool read_options(const Arguments *arguments, Migration *migration, Error *error)
{
    if (!option_steps(arguments, &migration->options, error) ||
        !option_profile(arguments, &migration->profile, error) ||
        !option_number(arguments, "tolerance", &migration->tolerance, error))
        return false;
    migration->options.profile = migration->profile;
    migration->options.no_highp = profile_lacks_highp(migration->profile);
    return true;
}

/* The named steps in their order, each after those that it needs. */
static bool listed_steps(const Arguments *arguments, StepList *steps, Error *error)
{
    const Strings names = option_list(arguments, "step");
    bool listed[STEP_COUNT] = {0};
    for (size_t i = 0; i < names.count; i++) {
        Step step;
        if (!step_parse(names.items[i], &step, error))
            return false;
        const StepList chain = steps_for_step(step);
        for (size_t j = 0; j < chain.count; j++) {
            if (!listed[chain.items[j]])
                steps->items[steps->count++] = chain.items[j];
            listed[chain.items[j]] = true;
        }
    }
    return steps->count > 0 || fail(error, ERROR_USAGE, "--step names no step");
}

/* `level` is where the result must run. The steps for --to wait until the source is known. */
static bool choose_steps(const Arguments *arguments, StepList *steps, Level *level, Error *error)
{
    if (!option_given(arguments, "to")) {
        if (!option_given(arguments, "step"))
            return fail(error, ERROR_USAGE, "give either --to LEVEL or --step STEP");
        if (!listed_steps(arguments, steps, error))
            return false;
        *level = step_level(steps->items[steps->count - 1]);
        return true;
    }
    return option_level(arguments, "to", level, error) &&
           option_added_steps(arguments, steps, error);
}

static bool check_folder(Arena *arena, const char *source, const char *folder, Error *error)
{
    if (path_exists(folder) && !path_is_folder(folder))
        return fail(error, ERROR_USAGE, "%s: -o needs a folder, and this is a file", folder);
    if (!path_same(path_is_folder(source) ? source : path_folder(arena, source), folder))
        return true;
    error_set(error, ERROR_USAGE, "%s: the result would overwrite its own source", folder);
    error_hint(error, "Give -o another folder.");
    return false;
}

static const MigrationStage *last_stage(const Migration *migration)
{
    return &migration->stages.items[migration->stages.count - 1];
}

static bool plan(const Arguments *arguments, Migration *migration, Runners *runners,
                 const char *folder, Error *error)
{
    const char *path = arguments->operands.items[0];
    StepList steps = {0};
    Level level = LEVEL_GL13;
    if (!choose_steps(arguments, &steps, &level, error) ||
        !read_options(arguments, migration, error) ||
        !check_folder(arguments->arena, path, folder, error))
        return false;
    /* Such a step keeps the source's level, and heeds the profile at any. */
    const bool stays =
        !option_given(arguments, "to") && step_info(steps.items[steps.count - 1])->is_on_request;
    if (migration->profile && !level_has(level, FEATURE(ESSL)) && !stays)
        return fail(error, ERROR_USAGE,
                    "--profile is for gles2 and glsc2, and these steps end at %s",
                    level_name(level));
    /* A step on the way to ES does its work for ES. */
    const bool is_on_the_way = !option_given(arguments, "to") && !level_extensions(level);
    if (!option_verified_extensions(arguments, is_on_the_way ? LEVEL_GLES2 : level,
                                    migration->profile, runners, &migration->options.extensions,
                                    error))
        return false;
    Pipeline *source = load_given_pipeline(arguments, path, error);
    if (!source || !migration_start(migration, source, error))
        return false;
    precheck_and_report(source);
    if (option_given(arguments, "to"))
        steps = steps_with(steps_for_port(level, &migration->options, source), steps);
    if (migration_extend(migration, steps, error) &&
        (stays || level_accepts(level, last_stage(migration)->pipeline, error)))
        return true;
    if (error->kind == ERROR_REFUSED && !stays)
        level_list_obstacles(level, source, migration->options.extensions, error);
    return false;
}

static const char *memory_text(Arena *arena, size_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    double size = (double)bytes;
    for (; size >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        size /= 1024;
    return arena_format(arena, "%.*f %s", unit > 0, size, units[unit]);
}

static const char *ulp_text(Arena *arena, const Difference *difference)
{
    if (difference->differing == 0)
        return "0 ULP, the same bits";
    return arena_format(arena, "%.10g ULP at most; %zu of %zu values differ, relative L2 %.2g",
                        difference->max_ulp, difference->differing, difference->count,
                        difference->relative_l2);
}

static void print_stage(const Migration *migration, size_t index)
{
    const MigrationStage *stage = &migration->stages.items[index];
    const PipelineCost cost = pipeline_cost(stage->pipeline);
    if (index == 0)
        printf("%-10s %-6s %7s %10s  %s\n", "step", "level", "passes", "memory", "difference");
    printf("%-10s %-6s %7zu %10s", stage->name, level_name(stage->level), cost.passes,
           memory_text(migration->arena, cost.memory_bytes));
    if (index > 0)
        printf("  %s", ulp_text(migration->arena, &stage->difference));
    putchar('\n');
    for (size_t i = 0; i < stage->report.changes.count; i++)
        printf("    %s\n", stage->report.changes.items[i]);
    if (index > 0 && stage->report.changes.count == 0)
        printf("    nothing to change\n");
    for (size_t i = 0; index == 0 && i < migration->seeded.count; i++)
        printf("    the input '%s' has no data, and gets seeded noise\n",
               migration->seeded.items[i].name);
    fflush(stdout);
}

/* A frame has broken its own too, which is the wider. */
static Tolerance broken_tolerance(const Pipeline *pipeline, const Breach *breach)
{
    return pipeline_find_frame(pipeline, breach->port->name) ? breach->port->tolerance
                                                             : breach->tolerance;
}

/* False unless the breach is about a frame. */
static bool show_frame(const Migration *migration, size_t index, const char *folder)
{
    const MigrationStage *stages = migration->stages.items;
    const Breach *breach = &stages[index].breach;
    if (!breach->port || !pipeline_find_frame(stages[index].pipeline, breach->port->name))
        return false;
    const char *name = breach->port->name;
    const size_t earlier = breach->kind == BREACH_SOURCE || index == 0 ? 0 : index - 1;
    const WrongFrame frame = {name,
                              breach->kind == BREACH_GOLDEN
                                  ? breach->port->data
                                  : arrays_find(&stages[earlier].outputs, name),
                              arrays_find(&stages[index].outputs, name), breach->port->tolerance};
    Arena *arena = migration->arena;
    fputs(frame_write_pictures(arena, &frame, path_join(arena, folder, "mismatch")), stdout);
    return true;
}

static void print_trace(const Migration *migration, Runners *runners, size_t index)
{
    Arena *arena = migration->arena;
    const Breach *breach = &migration->stages.items[index].breach;
    const Side actual = migration_side(migration, runners, index);
    /* The other outputs may differ as they like, so that the trace is about this one. */
    Tolerances tolerances = {.otherwise.absolute = INFINITY};
    tolerances_put(arena, &tolerances, breach->port->name,
                   broken_tolerance(actual.pipeline, breach));
    Diagnosis diagnosis = {0};
    Error error = {0};
    if (breach->kind == BREACH_GOLDEN) {
        NamedArray golden = {breach->port->name, (Array *)breach->port->data};
        diagnose_against(arena, &(Arrays){&golden, 1, 1}, &actual, &tolerances, &diagnosis, &error);
    } else {
        const Side expected =
            migration_side(migration, runners, breach->kind == BREACH_SOURCE ? 0 : index - 1);
        diagnose_sides(arena, &expected, &actual, &tolerances, &diagnosis, &error);
    }
    if (breach->kind == BREACH_RANGE || breach->kind == BREACH_LOOP)
        diagnosis.cause.text = breach->kind == BREACH_RANGE ? "saturation" : "the loop limit";
    if (error.kind == ERROR_NONE)
        fputs(diagnosis_text(arena, &diagnosis, "  "), stdout);
    else
        printf("  it could not be traced: %s\n", error.message);
}

static const char *way_out(BreachKind kind)
{
    switch (kind) {
    case BREACH_RANGE:
        return "Saturation is no rounding: give --pack a wider encoding or a larger scale.";
    case BREACH_LOOP:
        return "A loop that is cut short is no rounding: raise --loop-limit.";
    case BREACH_NONE:
    case BREACH_STEP:
    case BREACH_SOURCE:
    case BREACH_GOLDEN:
        break;
    }
    return "--tolerance accepts a difference that you have judged harmless.";
}

/* Whether a step that allows no change has moved whole numbers, such as bytes, by 1 at most. */
static bool may_be_a_tie(const MigrationStage *stage)
{
    const Breach *breach = &stage->breach;
    return breach->kind == BREACH_STEP && breach->port &&
           element_info(breach->port->type)->is_integer && tolerance_is_zero(breach->tolerance) &&
           stage->difference.max_absolute <= 1;
}

static void print_failure(const Migration *migration, Runners *runners, size_t index,
                          const char *folder)
{
    const MigrationStage *stage = &migration->stages.items[index];
    const Breach *breach = &stage->breach;
    printf("\nFAILED: %s\n%s", breach->text, breach->details);
    if (breach->port)
        print_trace(migration, runners, index);
    if (level_has(stage->level, FEATURE(ESSL)) && profile_lacks_highp(migration->profile))
        printf("The fragment shaders ran in mediump, as on %s.\n", migration->profile->name);
    if (breach->kind == BREACH_STEP && string_equal(stage->name, step_info(STEP_PACK)->name))
        printf("Every value, also between passes, must be close to one that its encoding holds, "
               "and a\nshader must write its colour on every path.\n");
    if (may_be_a_tie(stage))
        printf("A driver may regroup a sum, and one that lies halfway between two bytes then takes "
               "the other.\nIf that is harmless here, give '%s' `bound: {absolute: 1}` in the "
               "pipeline.\n",
               breach->port->name);
    const bool has_pictures = show_frame(migration, index, folder);
    printf("%s was written. %s\n", has_pictures ? "No pipeline" : "Nothing", way_out(breach->kind));
}

static ExitStatus verify(Migration *migration, Runners *runners, const char *folder,
                         KernelChecks *kernels, Error *error)
{
    if (!pipeline_check_kernels(migration->stages.items[0].pipeline, runners, kernels, error))
        return exit_status_of(error);
    for (size_t i = 0; i < kernels->lines.count; i++)
        puts(kernels->lines.items[i]);
    if (!kernels->agree)
        return EXIT_DIFFERS;
    for (size_t i = 0; i < migration->stages.count; i++) {
        const MigrationStage *stage = &migration->stages.items[i];
        if (!migration_verify(migration, runners, i, error)) {
            error_hint(error, "This was in the run of the stage '%s' at %s.", stage->name,
                       level_name(stage->level));
            return exit_status_of(error);
        }
        print_stage(migration, i);
        if (stage->breach.kind != BREACH_NONE) {
            print_failure(migration, runners, i, folder);
            return EXIT_DIFFERS;
        }
    }
    const MigrationStage *last = last_stage(migration);
    if (level_has(last->level, FEATURE(BINARIES)) &&
        !runners_compile(runners, last->pipeline, error))
        return exit_status_of(error);
    return EXIT_AGREES;
}

static ExitStatus verify_values(Migration *migration, Runners *runners, const char *folder,
                                bool keep, Error *error)
{
    ValuesVerdict verdict;
    if (!migration_verify_values(migration, runners, keep, &verdict, error))
        return exit_status_of(error);
    if (verdict.failed) {
        printf("\nAll that holds at the defaults. This is at %s:\n", verdict.where);
        print_failure(verdict.failed, runners, verdict.stage, folder);
        return EXIT_DIFFERS;
    }
    for (size_t i = 0; i < verdict.lines.count; i++)
        printf("%s%s\n", i == 0 ? "\nverified at other values too: " : "    ",
               verdict.lines.items[i]);
    return EXIT_AGREES;
}

static bool add_stage(const Migration *migration, size_t index, Bundle *files, Error *error)
{
    Arena *arena = migration->arena;
    const MigrationStage *stage = &migration->stages.items[index];
    Bundle own = {0};
    if (!pipeline_to_bundle(arena, stage->pipeline, &own, error))
        return false;
    for (size_t i = 0; i < own.count; i++) {
        const char *name =
            arena_format(arena, "stages/%zu-%s/%s", index, stage->name, own.items[i].name);
        vec_push(arena, files, (BundleFile){name, own.items[i].contents});
    }
    return true;
}

static bool save(Migration *migration, const KernelChecks *kernels, const char *folder, bool keep,
                 Error *error)
{
    Arena *arena = migration->arena;
    Strings notes = {0};
    migration_settle_goldens(migration, &notes);
    Bundle files = {0};
    if (!pipeline_to_bundle(arena, last_stage(migration)->pipeline, &files, error))
        return false;
    for (size_t i = 0; keep && i < migration->stages.count; i++) {
        if (!add_stage(migration, i, &files, error))
            return false;
    }
    if (!bundle_write(&files, folder, error))
        return false;
    print_notes(&notes);
    putchar('\n');
    const EsExtensions needs =
        pipeline_needs(last_stage(migration)->pipeline, last_stage(migration)->level);
    if (needs)
        printf("the GPU must have %s\n", es_extensions_text(arena, needs, ", "));
    if (keep)
        printf("every stage is in %s\n", path_join(arena, folder, "stages"));
    printf("wrote %s, verified at %s%s", path_join(arena, folder, "pipeline.yaml"),
           level_name(last_stage(migration)->level), migration_conditions(migration));
    for (size_t i = 0; i < kernels->unchecked.count; i++)
        printf("; the kernel '%s' is NOT CHECKED against its source", kernels->unchecked.items[i]);
    putchar('\n');
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Migration migration = {.arena = arguments->arena};
    const char *folder = option_required(arguments, "output", error);
    Runners *runners = folder ? runners_from_arguments(arguments, error) : NULL;
    if (!runners)
        return exit_status_of(error);
    const bool planned = plan(arguments, &migration, runners, folder, error);
    if (planned)
        print_notes(&migration.notes);
    const bool keep = option_given(arguments, "keep");
    KernelChecks kernels = {0};
    ExitStatus status =
        planned ? verify(&migration, runners, folder, &kernels, error) : exit_status_of(error);
    if (status == EXIT_AGREES)
        status = verify_values(&migration, runners, folder, keep, error);
    runners_destroy(runners);
    if (status != EXIT_AGREES)
        return status;
    if (!save(&migration, &kernels, folder, keep, error))
        return exit_status_of(error);
    return kernels.unchecked.count > 0 ? EXIT_BAD_INPUT : EXIT_AGREES;
}

const Subcommand migrate_command = {
    .name = "migrate",
    .usage = "PIPELINE (--to L | --step S) -o DIR",
    .summary = "take a pipeline to a later level, one verified step at a time",
    .description =
        "Applies the steps that lead to a level, or one step with those that it needs, and writes "
        "DIR/pipeline.yaml. The steps are retained, glsl, split, normalize, triangles, builtins, "
        "pack, essl and offline. A pipeline that needs them also takes evaluators, fog, combine, "
        "texgen, lighting, logic, bitmaps, pixels, layers, polygons, lines, points and clip. The "
        "step fuse merges passes to save time, and is taken only on request.\n\n"
        "Each step's output is run and compared, value by value, with its input and with the "
        "goldens. The last is also compared with the source. An input with no data gets seeded "
        "noise. For each step, migrate prints what it changed, the difference in ULP, and the "
        "passes and memory that the pipeline then takes.\n\n"
        "A pipeline with parameters keeps them. It is also verified at its test vectors, at the "
        "ends of each range, and at seeded values between.\n\n"
        "The last line says what the result rests on. The exit status is 1 if a step changes a "
        "result, saturates a value or cuts a loop short, and 2 if it refuses something that it "
        "cannot keep. Nothing is written then, but the pictures of a wrong frame.",
    .example = "glstep migrate examples/saxpy --to glsc2 -o saxpy-sc\n"
               "glstep migrate examples/saxpy --step pack --keep -o saxpy-packed",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "the folder for the new pipeline"},
            {"to", 0, "L", "gl20, gles2 or glsc2"},
            {"step", 0, "S,..", "these steps, in this order; beside --to, only fuse"},
            OPTION_PACK,
            OPTION_LOOP_LIMIT,
            OPTION_EXTENSIONS,
            {"tolerance", 0, "X", "the relative L2 difference that a step may make"},
            {"keep", 0, NULL, "also write every stage, under DIR/stages"},
            OPTION_INPUT,
            OPTION_SET,
            OPTION_PROFILE,
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {NULL, 0, NULL, NULL},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
