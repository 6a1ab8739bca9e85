/* Puts a port's own files together: its interface, its source and its tables. */
#include "migrate/emit/emitter.h"

#include "core/binary/container.h"

#include <math.h>

/* The name of the interface's files, and the start of its functions. */
static const char *choose_name(Arena *arena, const Pipeline *pipeline)
{
    static const char *const reserved[] = {"",       "context", "compare", "selftest", "tables",
                                           "texels", "last",    "glsc2",   "glrt"};
    const char *name =
        string_in_case(arena, c_identifier(arena, &(Map){0}, "", pipeline->name), false);
    bool usable = *name > '9';
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        usable = usable && !string_equal(name, reserved[i]);
    return usable ? name : c_identifier(arena, &(Map){0}, "pipeline", name);
}

static Emitter *emitter_new(Arena *arena, const EmitJob *job, Bundle *bundle)
{
    const Pipeline *pipeline = job->pipeline;
    Emitter *emitter = arena_new(arena, Emitter);
    *emitter = (Emitter){
        .arena = arena,
        .job = job,
        .pipeline = pipeline,
        .commands = pipeline_list_commands(arena, pipeline),
        .schedule = schedule_make(arena, pipeline),
        .level = job->level,
        .desktop = level_has(job->level, FEATURE(DESKTOP_CALLS)),
        .needs = pipeline_needs(pipeline, job->level),
        .name = choose_name(arena, pipeline),
        .ports = arena_alloc(arena, pipeline->ports.count, sizeof(EmittedPort)),
        .textures = arena_alloc(arena, pipeline->textures.count, sizeof(char *)),
        .programs = arena_alloc(arena, pipeline->programs.count, sizeof(EmittedProgram)),
        .meshes = arena_alloc(arena, pipeline->geometries.count, sizeof(char *)),
        .parameters = arena_alloc(arena, pipeline->parameters.count, sizeof(char *)),
        .setters = arena_alloc(arena, pipeline->parameters.count, sizeof(char *)),
        .variables = code_new(arena, 0),
        .numbers = code_new(arena, 0),
        .lists = code_new(arena, 0),
        .hooks = code_new(arena, 0),
        .init = code_new(arena, 2),
        .functions = code_new(arena, 0),
    };
    emitter->upper_name = string_in_case(arena, emitter->name, true);
    emitter->shipment = (Shipment){arena, bundle, job->level, .needs = emitter->needs};
    emitter->updates = emit_formula_block(emitter);
    for (TableKind kind = 0; kind < TABLE_COUNT; kind++)
        emitter->tables[kind] = (EmittedTable){code_new(arena, 1), .names = code_new(arena, 1)};
    return emitter;
}

/* Stippling takes its pattern as bytes, which no formula gives. */
static bool takes_formulas(const Emitter *emitter, Error *error)
{
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Command *command = emitter->commands.items[i];
        const SiteFormulas *formulas = command_formulas(command);
        for (size_t j = 0; j < formulas->count; j++) {
            const SiteFormula given = formulas->items[j];
            if (given.site.kind == SITE_STATE && given.site.key == STATE_POLYGON_STIPPLE &&
                formula_varies(given.formula))
                return fail_at(error, ERROR_UNSUPPORTED, command->location,
                               "in emitted code a polygon stipple cannot follow a parameter");
        }
    }
    return true;
}

/* A display that cannot draw straight to the host's framebuffer has each frame copied there. */
static void prepare_showing(Emitter *emitter)
{
    PortSchedule *schedule = &emitter->schedule;
    if (schedule->frames == 0 || schedule->draws_to_screen)
        return;
    emitter->shows_by_copy = emitter->desktop || emit_need_copier(emitter);
    if (emitter->shows_by_copy)
        ship_runtime(&emitter->shipment, "copy");
    else
        schedule->frames = 0;
}

/* glstep compiles the copier for its own driver, and the pipeline's binaries may be a vendor's. */
static const char *add_copier(Emitter *emitter, Error *error)
{
    Container container;
    if (!emitter->copier)
        return "";
    const char *driver = emitter->shipment.driver;
    emitter->has_foreign_copier = driver &&
                                  container_parse(emitter->copier->binary, &container, error) &&
                                  !string_equal(container.driver, driver);
    return ship_copier(&emitter->shipment, emitter->copier, error);
}

/* The witness is as large as any target of a pass that is watched. */
static void add_watch(Emitter *emitter, Code *code)
{
    double size[2] = {1, 1};
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Command *command = emitter->commands.items[i];
        const Draw *draw = &command->draw;
        if (command->kind != COMMAND_DRAW || !emitter->programs[draw->program->index].checker)
            continue;
        const Formula *own = texture_size(
            emitter->arena, draw->target_count > 0 ? draw->targets[0] : draw->depth_target);
        for (size_t axis = 0; axis < 2; axis++)
            size[axis] = fmax(size[axis],
                              fmin(formula_bounds(own, axis, &emitter->pipeline->parameters).high,
                                   (double)PIPELINE_MAX_TEXTURE_SIZE));
    }
    const char *const values[] = {"width", arena_format(emitter->arena, "%.0f", size[0]), "height",
                                  arena_format(emitter->arena, "%.0f", size[1]), NULL};
    text_format(&code->text, "\n%s",
                template_fill(emitter->arena, embedded_text(emit_templates, "watch.txt"), values));
}

static Bytes source_file(Emitter *emitter)
{
    const Strings *sources = &emitter->shipment.sources;
    Code code = code_new(emitter->arena, 0);
    code_comment(&code, "The order of the pipeline's commands, and its interface. tables.h has the "
                        "commands, and runtime/ makes their GL calls.");
    code_line(&code, "#include \"%s.h\"", emitter->name);
    code_blank(&code);
    code_comment(&code,
                 "The run time is private to this file, so a program can hold several ports.");
    code_line(&code, "#define GLRT_API static inline");
    for (size_t i = 0; i < sources->count; i++) {
        if (!string_equal(sources->items[i], "runtime/watch.c"))
            code_line(&code, "#include \"%s\"", sources->items[i]);
    }
    if (emitter->has_checkers)
        text_add(&code.text, "#ifdef GLRT_CHECKING\n#include \"runtime/watch.c\"\n#endif\n");
    text_add(&code.text, "\n#include <math.h>\n#include <string.h>\n\n"
                         "#include \"shaders/bytes.h\"\n#include \"tables.h\"\n\n"
                         "static Glrt rt;\nstatic bool is_ready;\n"
                         "static size_t next_part; /* 0 until a set-up has been done */\n");
    if (emitter->schedule.frames > 1)
        code_line(&code, "static size_t next_frame;");
    if (emitter->staging_size > 0)
        text_format(&code.text, "static float staging[%zu]; /* texels on their way */\n",
                    (emitter->staging_size + sizeof(float) - 1) / sizeof(float));
    if (emitter->has_checkers)
        add_watch(emitter, &code);
    code_blank(&code);
    code_append(&code, &emitter->functions);
    return text_bytes(&code.text);
}

static bool emit_own_files(Emitter *emitter, Error *error)
{
    Arena *arena = emitter->arena;
    Shipment *shipment = &emitter->shipment;
    for (size_t i = 0; i < emitter->commands.count; i++) {
        if (emitter->commands.items[i]->kind == COMMAND_DRAW)
            emit_survey_draw(emitter, &emitter->commands.items[i]->draw);
    }
    ship_runtime(shipment, "transfer");
    if (emitter->draws > 0)
        ship_runtime(shipment, "pass");
    emit_name_parameters(emitter);
    emit_textures(emitter);
    emit_name_programs(emitter);
    emit_lending(emitter);
    prepare_showing(emitter);
    emit_commands(emitter);
    emit_zeroing(emitter, &emitter->init, ZEROED_AT_INIT);
    emit_parameter_functions(emitter);
    const char *copier = emit_programs(emitter, error) ? add_copier(emitter, error) : NULL;
    if (!copier)
        return false;
    if (emitter->has_checkers) {
        code_directive(&emitter->init, "#ifdef GLRT_CHECKING");
        code_line(&emitter->init, "glrt_make_watch(&rt, &watch);");
        code_directive(&emitter->init, "#endif");
        ship_runtime(shipment, "watch");
    }
    ship_file(shipment, arena_format(arena, "%s.h", emitter->name), emit_interface(emitter));
    if (emitter->needs_matrices)
        ship_runtime(shipment, "matrix");
    ship_file(shipment, arena_format(arena, "%s.c", emitter->name), source_file(emitter));
    ship_file(shipment, "tables.h", emit_tables_file(emitter, copier));
    return true;
}

bool emit_pipeline(Arena *arena, const EmitJob *job, Bundle *bundle, Error *error)
{
    if (!level_accepts(job->level, job->pipeline, error))
        return false;
    if (job->pipeline->textures.count == 0 || job->tests.items[0].goldens.count == 0)
        return fail(error, ERROR_INPUT, "the pipeline has no output, so there is nothing to test");
    Emitter *emitter = emitter_new(arena, job, bundle);
    emit_reserve_names(emitter);
    if (!takes_formulas(emitter, error) || !emit_ports(emitter, error) ||
        !emit_own_files(emitter, error) || !emit_project(emitter, error))
        return false;
    ship_finish(&emitter->shipment);
    emit_manifest(emitter);
    return true;
}
