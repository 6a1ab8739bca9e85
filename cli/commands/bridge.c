/* glstep bridge: ports the passes of some captures, and writes a library of GL's calls with them.
 */
#include "migrate/bridge/bridge.h"
#include "cli/common.h"
#include "conformance/cases/capture_settings.h"
#include "conformance/migration.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/emit/ship/shipment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MARGIN = 4, MOST_MARGIN = 1024 };

typedef struct BridgeJob {
    Bridge bridge;
    StepOptions options;
    Runners *runners;
    const char *folder;
    Strings notes;
    bool differs;
} BridgeJob;

static bool read_options(const Arguments *arguments, BridgeJob *job, Error *error)
{
    size_t margin = DEFAULT_MARGIN;
    Bridge *bridge = &job->bridge;
    *job = (BridgeJob){{arguments->arena, .level = LEVEL_GLSC2}, .options.pins_parameters = true};
    if (!option_required(arguments, "output", error) ||
        !option_level(arguments, "level", &bridge->level, error) ||
        !option_count(arguments, "margin", 1, MOST_MARGIN, &margin, error) ||
        !option_steps(arguments, &job->options, error))
        return false;
    bridge->margin = (unsigned)margin;
    vec_push(bridge->arena, &bridge->programs, copier_program(bridge->arena, bridge->level));
    return level_has(bridge->level, FEATURE(ESSL)) ||
           fail(error, ERROR_USAGE, "a bridge is for glsc2 or gles2, and not for %s",
                level_name(bridge->level));
}

static bool add_capture(Bridge *bridge, const char *path, Error *error)
{
    const char *folder = path_is_folder(path) ? path : path_folder(bridge->arena, path);
    const Pipeline *pipeline = pipeline_load(bridge->arena, path, NULL, error);
    CaptureSettings settings;
    Usage usage;
    if (!pipeline || !capture_settings_load(folder, pipeline, &settings, error) ||
        !usage_load(bridge->arena, folder, &usage, error))
        return false;
    bridge->widens_halves |= settings.widens_halves;
    return bridge_add_capture(bridge, pipeline, &usage, error);
}

static const Breach *find_breach(const Migration *migration)
{
    for (size_t i = 0; i < migration->stages.count; i++) {
        if (migration->stages.items[i].breach.kind != BREACH_NONE)
            return &migration->stages.items[i].breach;
    }
    return NULL;
}

/* Only a port that differs from its source is run stage by stage, to name the step. */
static bool verify(BridgeJob *job, Migration *migration, Error *error)
{
    if (!migration_verify_ends(migration, job->runners, error))
        return false;
    const bool is_suspect = find_breach(migration) != NULL;
    for (size_t i = 0; is_suspect && i < migration->stages.count; i++) {
        migration->stages.items[i].breach = (Breach){0};
        if (!migration_verify(migration, job->runners, i, error))
            return false;
    }
    const Breach *breach = find_breach(migration);
    job->differs = breach != NULL;
    return !breach || fail(error, ERROR_REFUSED, "%s\n%s", breach->text, breach->details);
}

static void note_loops(BridgeJob *job, const Migration *migration)
{
    for (size_t i = 0; i < migration->stages.count; i++) {
        const StepReport *report = &migration->stages.items[i].report;
        for (size_t j = 0; j < report->loops.count; j++)
            strings_add_once(migration->arena, &job->notes,
                             arena_format(migration->arena, "A loop of %s holds only while %s.",
                                          path_base(report->loops.items[j].location.file),
                                          report->loops.items[j].condition));
    }
}

static bool port_pass(BridgeJob *job, BridgePass *pass, Error *error)
{
    Bridge *bridge = &job->bridge;
    Migration migration = {.arena = bridge->arena, .options = job->options};
    Pipeline *probe = bridge_probe(bridge, pass, error);
    job->differs = false;
    if (!probe || !migration_start(&migration, probe, error) ||
        !migration_extend(&migration, bridge_steps(bridge, &job->options, probe), error) ||
        !verify(job, &migration, error))
        return false;
    note_loops(job, &migration);
    return bridge_take_port(bridge, pass,
                            migration.stages.items[migration.stages.count - 1].pipeline, error);
}

static void keep_probe(const BridgeJob *job, const Pipeline *probe, Error *error)
{
    Arena *arena = job->bridge.arena;
    const char *place = path_join(arena, job->folder, "unverified");
    Bundle bundle = {0};
    Error ignored;
    if (pipeline_to_bundle(arena, probe, &bundle, &ignored) &&
        bundle_write(&bundle, place, &ignored))
        error_hint(error, "To look into it: glstep migrate %s --to %s -o DIR", place,
                   level_name(job->bridge.level));
}

static bool port_passes(BridgeJob *job, Error *error)
{
    static const char *const causes[] = {
        [PASS_OF_OUTPUT] = "drawn", [PASS_OF_UNUSED_DRAW] = "drawn", [PASS_OF_SWITCH] = "spare"};
    Bridge *bridge = &job->bridge;
    for (size_t i = 0; i < bridge->passes.count; i++) {
        BridgePass *pass = bridge->passes.items[i];
        const char *words = bridge_describe(bridge, pass);
        Error failure = {0};
        if (port_pass(job, pass, &failure)) {
            printf("verified  %s  %s\n", causes[pass->cause], words);
        } else if (pass->cause == PASS_OF_OUTPUT || failure.kind != ERROR_REFUSED) {
            *error = failure;
            error_hint(error, "This is the pass for %s, as in %s.", words,
                       command_label(pass->model));
            if (job->differs)
                keep_probe(job, pass->probe, error);
            return false;
        } else {
            printf("left out  %s  %s\n    %.*s\n", causes[pass->cause], words,
                   (int)strcspn(failure.message, "\n"), failure.message);
        }
        fflush(stdout);
    }
    job->differs = false;
    return true;
}

static bool compile_programs(BridgeJob *job, Error *error)
{
    const Bridge *bridge = &job->bridge;
    for (size_t i = 0; i < bridge->programs.count; i++) {
        Program *program = bridge->programs.items[i];
        program->binary = (Bytes){0};
        if (program->offline &&
            !runners_load(job->runners, bridge->arena, program, &program->binary, error))
            return false;
    }
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    BridgeJob job;
    bool ok = read_options(arguments, &job, error);
    for (size_t i = 0; ok && i < arguments->operands.count; i++)
        ok = add_capture(&job.bridge, arguments->operands.items[i], error);
    /* The probes are one tile of llvmpipe's, so its threads would only cost time. */
    setenv("LP_NUM_THREADS", "0", false);
    job.runners = ok ? runners_from_arguments(arguments, error) : NULL;
    if (!job.runners)
        return exit_status_of(error);
    const char *folder = job.folder = option_value(arguments, "output");
    Bundle bundle = {0};
    ok = port_passes(&job, error) && compile_programs(&job, error) &&
         bridge_write(&job.bridge, &bundle, &job.notes, error) &&
         bridge_keep_edits(arena, &bundle, folder, &job.notes, error) &&
         ship_write(arena, &bundle, folder, "bridge", error);
    runners_destroy(job.runners);
    if (!ok)
        return job.differs ? EXIT_DIFFERS : exit_status_of(error);
    print_notes(&job.notes);
    const char *word = ship_shell_word(arena, folder);
    printf("Wrote a bridge for %s to %s. Build it, and run the program on it:\n  make -C %s && "
           "%s/run COMMAND...\n",
           level_name(job.bridge.level), folder, word, word);
    return EXIT_AGREES;
}

const Subcommand bridge_command = {
    .name = "bridge",
    .usage = "CAPTURE... [--level LEVEL] -o DIR",
    .summary = "write a library on which an unchanged GL 1.x program runs",
    .description =
        "Finds the distinct passes of the captures, ports each for all its values, and verifies "
        "it. "
        "Then it writes a C99 library with GL's own calls, which draws with those passes on OpenGL "
        "SC "
        "2.0 or ES 2.0. The library uses no heap, and at glsc2 no shader compiler.\n\n"
        "Sizes, matrices, vertices, text and data need not be those of a capture. A draw with "
        "other "
        "shaders, formats or shading is a GL error and a callback: capture a run that has it, and "
        "give "
        "that capture too.\n\n"
        "`make -C DIR` builds the library and DIR/run, which runs the desktop binary on it.",
    .example = "glstep capture -o old --frames 10 --repeatable -- glxgears\n"
               "glstep bridge old -o gears && make -C gears && gears/run glxgears",
    .options =
        (const Option[]){
            {"output", 'o', "DIR", "the folder to write"},
            {"level", 0, "LEVEL", "glsc2 (the default) or gles2"},
            {"margin", 0, "N", "make each pool N times what the captures needed (default 4)"},
            OPTION_LOOP_LIMIT,
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {0},
        },
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
