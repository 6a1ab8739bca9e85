#include "conformance/runner.h"

#include "conformance/fft/record.h"
#include "core/base/file.h"
#include "core/binary/container.h"
#include "core/binary/sources.h"
#include "core/pipeline/parameters.h"
#include "core/pipeline/pipeline_file.h"
#include "core/pipeline/raster.h"
#include "core/protocol/link.h"
#include "migrate/lint/gate.h"
#include "shader/arb/arb.h"
#include "shader/uses.h"

#include <string.h>

/* A runner that fails to start this often in a row is not tried again. */
enum { MAX_FAILED_STARTS = 2 };

typedef struct Runner {
    Link link;
    DriverInfo driver; /* its vendor is NULL until a runner has started */
    unsigned failed_starts;
    Error start_error;
} Runner;

struct Runners {
    Arena arena; /* holds the runners too */
    RunnerOptions options;
    Runner levels[LEVEL_COUNT];
};

static const struct {
    const char *name; /* GL_RENDERER begins with it */
    const char *environment[5];
} mesa_drivers[MESA_DRIVER_COUNT] = {
    [MESA_LLVMPIPE] = {"llvmpipe",
                       {"GALLIUM_DRIVER=llvmpipe", "MESA_LOADER_DRIVER_OVERRIDE=swrast",
                        "LIBGL_ALWAYS_SOFTWARE=1", "GLSTEP_DEVICE="}},
    [MESA_SOFTPIPE] = {"softpipe",
                       {"GALLIUM_DRIVER=softpipe", "MESA_LOADER_DRIVER_OVERRIDE=swrast",
                        "LIBGL_ALWAYS_SOFTWARE=1", "GLSTEP_DEVICE="}},
    [MESA_ZINK] = {"zink",
                   {"GALLIUM_DRIVER=zink", "MESA_LOADER_DRIVER_OVERRIDE=zink",
                    "LIBGL_ALWAYS_SOFTWARE=1", "GLSTEP_DEVICE="}},
};

bool mesa_driver_parse(const char *name, MesaDriver *driver, Error *error)
{
    for (*driver = MESA_LLVMPIPE; *driver < MESA_DRIVER_COUNT; ++*driver) {
        if (string_equal(name, mesa_drivers[*driver].name))
            return true;
    }
    error_set(error, ERROR_USAGE, "--driver takes llvmpipe, softpipe or zink, not '%s'", name);
    error_hint(error, "For any other driver, use --runner or GLSTEP_DEVICE.");
    return false;
}

bool runner_options_add(RunnerOptions *options, const char *assignment, Error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals || equals[1 + strspn(equals + 1, " \t")] == '\0')
        return fail(error, ERROR_USAGE, "--runner takes LEVEL=COMMAND, not '%s'", assignment);
    Arena arena = {0};
    Level level;
    const bool known = level_parse_any(
        arena_copy(&arena, assignment, (size_t)(equals - assignment)), &level, error);
    arena_free(&arena);
    if (known)
        options->commands[level] = equals + 1;
    return known;
}

Runners *runners_create(const RunnerOptions *options)
{
    Arena arena = {0};
    Runners *runners = arena_new(&arena, Runners);
    runners->arena = arena;
    if (options)
        runners->options = *options;
    return runners;
}

void runners_destroy(Runners *runners)
{
    if (!runners)
        return;
    /* Asks them all to end before it waits for any. */
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (link_is_open(&runners->levels[level].link))
            process_wait(&runners->levels[level].link.process, 0);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++)
        link_close(&runners->levels[level].link);
    Arena arena = runners->arena;
    arena_free(&arena);
}

static bool options_equal(const RunnerOptions *a, const RunnerOptions *b)
{
    bool equal = a->driver == b->driver && a->timeout_seconds == b->timeout_seconds;
    for (Level level = 0; level < LEVEL_COUNT; level++)
        equal = equal && string_equal(a->commands[level], b->commands[level]);
    return equal;
}

void runners_for_sides(const RunnerOptions options[2], Runners *sides[2])
{
    if (sides[0] && options_equal(&sides[0]->options, &options[0]) &&
        options_equal(&sides[1]->options, &options[1]))
        return;
    runners_destroy_sides(sides);
    sides[0] = runners_create(&options[0]);
    sides[1] = options_equal(&options[0], &options[1]) ? sides[0] : runners_create(&options[1]);
}

void runners_destroy_sides(Runners *sides[2])
{
    if (sides[0] != sides[1])
        runners_destroy(sides[0]);
    runners_destroy(sides[1]);
    sides[0] = sides[1] = NULL;
}

static void remember_driver(Arena *arena, Runner *runner)
{
    const DriverInfo *driver = &runner->link.driver;
    runner->driver =
        (DriverInfo){arena_string(arena, driver->vendor), arena_string(arena, driver->renderer),
                     arena_string(arena, driver->version), driver->limits, driver->extensions};
}

/* Mesa takes another driver without a word where it cannot load the one that is asked for. */
static bool start_runner(const RunnerOptions *options, Level level, Link *link, Error *error)
{
    const char *name = mesa_drivers[options->driver].name;
    const LinkOptions wishes = {options->commands[level], mesa_drivers[options->driver].environment,
                                options->timeout_seconds};
    if (link_open(link, level, &wishes, error)) {
        if (!name || string_starts_with(link->driver.renderer, name))
            return true;
        error_set(error, ERROR_UNSUPPORTED, "the %s runner got %s", level_name(level),
                  link->driver.renderer);
        link_close(link);
    }
    if (name)
        error_prefix(error, "not available with --driver %s", name);
    if (options->driver == MESA_ZINK)
        error_hint(error, "Zink needs a Vulkan driver (on Debian: mesa-vulkan-drivers).");
    return false;
}

static Link *open_link(Runners *runners, Level level, Error *error)
{
    Runner *runner = &runners->levels[level];
    if (link_is_open(&runner->link))
        return &runner->link;
    if (runner->failed_starts < MAX_FAILED_STARTS) {
        if (start_runner(&runners->options, level, &runner->link, &runner->start_error)) {
            runner->failed_starts = 0;
            remember_driver(&runners->arena, runner);
            return &runner->link;
        }
        runner->failed_starts +=
            runner->start_error.kind == ERROR_UNSUPPORTED ? MAX_FAILED_STARTS : 1;
    }
    *error = runner->start_error;
    return NULL;
}

const DriverInfo *runners_driver(Runners *runners, Level level, Error *error)
{
    const DriverInfo *driver = &runners->levels[level].driver;
    return driver->vendor || open_link(runners, level, error) ? driver : NULL;
}

/* Parameters, goldens and replaced defaults stay at home. */
static bool pack_pipeline(Arena *arena, const Pipeline *pipeline, const RunRequest *request,
                          Bundle *bundle, Error *error)
{
    Pipeline *lean = pipeline_clone(arena, pipeline);
    pipeline_fix(lean);
    for (size_t i = 0; i < lean->ports.count; i++) {
        Port *port = lean->ports.items[i];
        const bool replaced = port->kind == PORT_INPUT && arrays_find(&request->inputs, port->name);
        if (replaced || port->kind == PORT_OUTPUT || port->kind == PORT_CHECKPOINT)
            port->data = NULL;
    }
    return pipeline_to_bundle(arena, lean, bundle, error);
}

static bool arrays_fit(const Pipeline *pipeline, const Arrays *arrays, PortKind kind)
{
    for (size_t i = 0; i < arrays->count; i++) {
        const Port *port = pipeline_find_port(pipeline, arrays->items[i].name);
        const Array *array = arrays->items[i].array;
        if (!port || port->kind != kind || port->type != array->type ||
            !shape_equal(port->shape, array->shape))
            return false;
    }
    return true;
}

/* Callers index a result by the pipeline's sizes, so it has to have them. */
static bool check_result(const Pipeline *pipeline, const RunRequest *request,
                         const RunResult *result, Error *error)
{
    bool fits = arrays_fit(pipeline, &result->outputs, PORT_OUTPUT) &&
                arrays_fit(pipeline, &result->checkpoints, PORT_CHECKPOINT) &&
                result->seconds.count == request->timed_runs;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        fits = fits && (port->kind != PORT_OUTPUT || arrays_find(&result->outputs, port->name));
    }
    for (size_t i = 0; fits && i < result->snapshots.count; i++) {
        const Snapshot *snapshot = &result->snapshots.items[i];
        const Texture *texture = pipeline_find_texture(pipeline, snapshot->texture);
        fits = texture && snapshot->texels->type == ELEMENT_FLOAT32 &&
               snapshot->position - request->first_snapshot < request->snapshot_count &&
               shape_equal(snapshot->texels->shape,
                           (Shape){3, {(size_t)texture->height, (size_t)texture->width, 4}});
    }
    return fits || fail(error, ERROR_PROTOCOL, "its result is not what the pipeline gives");
}

/* A pipeline's shaders travel without their folders, and the FFT's keep theirs. */
static bool is_about(const Error *error, const Shader *shader)
{
    SCRATCH_ARENA(scratch);
    const char *file = arena_copy(&scratch, error->message, strcspn(error->message, ":"));
    return string_equal(path_base(file), path_base(shader->file));
}

/* A driver's words for bad assembly are its grammar's, and its position may be a statement off. So
 * where our parser refuses the same file, its message goes above the driver's log. */
static void explain_assembly(const Pipeline *pipeline, Error *error)
{
    Arena scratch = {0};
    for (size_t i = 0; i < pipeline->programs.count * STAGE_COUNT; i++) {
        const Shader *shader = pipeline->programs.items[i / STAGE_COUNT]->shaders[i % STAGE_COUNT];
        Error ours;
        if (!shader || shader->language != LANGUAGE_ARB || !is_about(error, shader) ||
            arb_parse_shader(&scratch, shader, &ours) || ours.kind != ERROR_INPUT)
            continue;
        const char *log = strstr(error->message, "\n  | ");
        const char *both = arena_format(&scratch, "%s%s", ours.message, log ? log : "");
        error_set(error, ERROR_DRIVER, "%s", both);
        break;
    }
    arena_free(&scratch);
}

static Strings list_point_sizers(Arena *arena, const Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(arena, pipeline);
    bool *asked = arena_alloc(arena, pipeline->programs.count, sizeof *asked);
    Strings names = {0};
    for (size_t i = 0; i < commands.count; i++) {
        const Draw *draw = &commands.items[i]->draw;
        if (commands.items[i]->kind != COMMAND_DRAW || asked[draw->program->index] ||
            !draw_rasterizes(draw, RASTER_POINT))
            continue;
        asked[draw->program->index] = true;
        if (shader_sizes_points(draw->program->shaders[STAGE_VERTEX]))
            vec_push(arena, &names, draw->program->name);
    }
    return names;
}

static bool ask_to_run(Link *link, const Pipeline *pipeline, const RunRequest *request,
                       Arena *arena, Bytes *payload, Error *error)
{
    SCRATCH_ARENA(scratch);
    Bundle bundle = {0};
    RunRequest sent = *request;
    if (level_has(link->level, FEATURE(DESKTOP_CALLS)))
        sent.point_sizers = list_point_sizers(&scratch, pipeline);
    return pack_pipeline(&scratch, pipeline, request, &bundle, error) &&
           link_ask(link, message_run(&scratch, &bundle, &sent), MESSAGE_RESULT, arena, payload,
                    error);
}

static bool ask_to_transform(Link *link, const FftJob *job, const RunRequest *request, Arena *arena,
                             Bytes *payload, Error *error)
{
    SCRATCH_ARENA(scratch);
    Bundle shaders = {0};
    for (const EmbeddedFile *file = fft_recorded_version(job->level)->shaders; file->name; file++)
        vec_push(&scratch, &shaders, (BundleFile){file->name, bytes_of_string(file->text)});
    const Bytes frame =
        message_transform(&scratch, fft_job_write(&scratch, job), &shaders, request);
    return link_ask(link, frame, MESSAGE_RESULT, arena, payload, error);
}

static bool take_result(Link *link, Bytes payload, const Pipeline *pipeline,
                        const RunRequest *request, Arena *arena, RunResult *result, Error *error)
{
    return (parse_result(arena, payload, result, error) &&
            check_result(pipeline, request, result, error)) ||
           link_give_up(link, error);
}

bool runners_run(Runners *runners, Level level, const Pipeline *pipeline, const RunRequest *request,
                 Arena *arena, RunResult *result, Error *error)
{
    *result = (RunResult){0};
    Link *link = level_accepts(level, pipeline, error) &&
                         (level_is_fft_only(level) || lint_accepts_pipeline(level, pipeline, error))
                     ? open_link(runners, level, error)
                     : NULL;
    if (!link)
        return false;
    const FftJob *job = pipeline->recorded_from;
    const bool wants_the_c = job && job->level == level &&
                             (request->snapshot_count == 0 || pipeline_is_outline(pipeline));
    const bool runs_the_c = wants_the_c && link->version != PROTOCOL_WITHOUT_TRANSFORMS;
    Bytes payload;
    if (!(runs_the_c ? ask_to_transform(link, job, request, arena, &payload, error)
                     : ask_to_run(link, pipeline, request, arena, &payload, error))) {
        if (error->kind == ERROR_DRIVER)
            explain_assembly(pipeline, error);
        return false;
    }
    if (!take_result(link, payload, pipeline, request, arena, result, error))
        return false;
    if (wants_the_c && !runs_the_c)
        vec_push(arena, &result->notes,
                 "the runner is of release 0.1.0 and has no FFT of its own, so it ran a recording");
    return true;
}

bool runners_transform(Runners *runners, const FftJob *job, const RunRequest *request, Arena *arena,
                       RunResult *result, Error *error)
{
    *result = (RunResult){0};
    Link *link = open_link(runners, job->level, error);
    if (!link)
        return false;
    SCRATCH_ARENA(scratch);
    if (link->version == PROTOCOL_WITHOUT_TRANSFORMS) {
        const Pipeline *pipeline = fft_record(&scratch, job, error);
        return pipeline &&
               runners_run(runners, job->level, pipeline, request, arena, result, error);
    }
    const FftSide out = fft_output(&job->problem);
    Pipeline *outline = pipeline_new(&scratch, "fft");
    pipeline_add_port(outline, "out", PORT_OUTPUT, out.type, out.shape);
    Bytes payload;
    return ask_to_transform(link, job, request, arena, &payload, error) &&
           take_result(link, payload, outline, request, arena, result, error);
}

bool runners_load(Runners *runners, Arena *arena, const Program *program, Bytes *container,
                  Error *error)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!program->shaders[stage] || program->shaders[stage]->language != LANGUAGE_ESSL)
            return fail_at(error, ERROR_REFUSED, program->location,
                           "program '%s': a binary needs two GLSL ES shaders, which the steps "
                           "'builtins' and 'essl' make",
                           program->name);
    }
    Link *link = open_link(runners, level_with(FEATURE(BINARIES)), error);
    if (!link || !link_compile(link, arena, program, container, error))
        return false;
    sources_remember_program(arena, program, *container);
    Container parsed;
    if (container_parse(*container, &parsed, error))
        return true;
    error->kind = ERROR_PROTOCOL;
    return link_give_up(link, error);
}

bool runners_compile(Runners *runners, Pipeline *pipeline, Error *error)
{
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        Program *program = pipeline->programs.items[i];
        if (!program->offline)
            continue;
        /* A vendor's binary stays for as long as it loads. */
        Error ignored;
        Bytes container;
        if (program->binary.size > 0 &&
            runners_load(runners, pipeline->arena, program, &container, &ignored))
            continue;
        program->binary = (Bytes){0};
        if (!runners_load(runners, pipeline->arena, program, &container, error))
            return false;
        program->binary = container;
    }
    return true;
}
