/* Runs a version of the FFT on capture's state machine. The textures, programs, geometry and state
 * in the pipeline are what its GL calls made. The plan adds only what those calls do not tell: the
 * names, what the texels mean, and where in the arrays they belong. */
#include "conformance/fft/record.h"

#include "capture/linked/linked.h"
#include "capture/recording/assemble.h"
#include "capture/recording/dialect.h"

/* A port, and the array that stands for it in the recording. */
typedef struct PlannedPort {
    const char *name;
    PortKind kind;
    Array array;
} PlannedPort;

typedef struct FftRecorder {
    Arena *arena;
    const FftVersion *version;
    const FftPlan *plan;
    const Fft *fft;
    Program *sources; /* by kernel */
    Recording recording;
    size_t seen; /* of the recording's operations */
    Operations kept;
    Strings names; /* of those; NULL for one that is part of no pass */
    VEC(PlannedPort *) ports;
    Error *error;
} FftRecorder;

const FftVersion *fft_recorded_version(Level level)
{
    static const EmbeddedFile no_shaders[] = {{NULL, NULL}};
    static const FftVersion unrecorded = {.style.compute = true, .shaders = no_shaders};
    static const FftVersion *const versions[LEVEL_COUNT] = {
        [LEVEL_GL13] = &gl13_fft,   [LEVEL_GL20] = &gl20_fft,     [LEVEL_GLES2] = &gles2_fft,
        [LEVEL_GLSC2] = &glsc2_fft, [LEVEL_GLES31] = &unrecorded,
    };
    return versions[level];
}

static const FftTexture *planned_texture(const FftPlan *plan, const Texture *texture)
{
    for (size_t i = 0; i < plan->textures.count; i++) {
        if (string_equal(plan->textures.items[i].name, texture->name))
            return &plan->textures.items[i];
    }
    return NULL;
}

static PlannedPort *add_port(FftRecorder *recorder, const char *name, PortKind kind, Array array)
{
    PlannedPort *port = arena_new(recorder->arena, PlannedPort);
    *port = (PlannedPort){name, kind, array};
    vec_push(recorder->arena, &recorder->ports, port);
    return port;
}

static bool cannot_record(const FftRecorder *recorder, const char *function, const char *why)
{
    return fail(recorder->error, ERROR_DRIVER, "the FFT cannot be recorded: %s: %s", function, why);
}

/* The call moved a tight block of texels. This makes it move the same ones in the port's array. */
static bool place_in_port(FftRecorder *recorder, Operation *operation, PlannedPort *port,
                          const FftTransfer *planned)
{
    const bool packed = recorder->plan->style.packed;
    Transfer *transfer = &operation->command.transfer;
    const Shape block = {3, {(size_t)planned->region.height, (size_t)planned->region.width, 4}};
    bool fits = operation->data->type == (packed ? ELEMENT_UINT8 : ELEMENT_FLOAT32) &&
                shape_equal(operation->data->shape, block) && transfer->layout.offset == 0;
    for (ptrdiff_t i = 0; i < 4; i++) {
        ptrdiff_t *lane = &transfer->layout.lane[i];
        fits = fits && (!packed || *lane == i);
        *lane = *lane < (ptrdiff_t)planned->count ? *lane : LANE_UNUSED;
    }
    if (!fits)
        return cannot_record(recorder, operation->function,
                             "its size, format or type is not that of the plan's texels");
    transfer->layout.offset = (ptrdiff_t)planned->first;
    transfer->layout.x_stride = (ptrdiff_t)planned->x_step;
    transfer->layout.y_stride = (ptrdiff_t)planned->y_step;
    transfer->normalized = transfer->reciprocal = false;
    operation->data = &port->array;
    return true;
}

static bool place_table(FftRecorder *recorder, Operation *operation)
{
    const FftTexture *table = planned_texture(recorder->plan, operation->command.transfer.texture);
    if (operation->command.kind != COMMAND_UPLOAD || !table || !table->twiddles)
        return cannot_record(recorder, operation->function, "the plan has no such transfer");
    const bool packed = recorder->plan->style.packed;
    const size_t count = packed ? 1 : 4;
    const Array array = {packed ? ELEMENT_UINT32 : ELEMENT_FLOAT32,
                         {3, {(size_t)table->height, (size_t)table->width, count}},
                         (void *)table->twiddles};
    const FftTransfer whole = {.region = {0, 0, table->width, table->height},
                               .x_step = count,
                               .y_step = count * (size_t)table->width,
                               .count = count};
    return place_in_port(recorder, operation, add_port(recorder, table->name, PORT_CONSTANT, array),
                         &whole);
}

/* A pipeline's textures start as zeros. */
static bool clears_new_texture(const FftRecorder *recorder, const Command *command)
{
    bool is_needless = command->kind == COMMAND_CLEAR && !recorder->fft;
    for (size_t i = 0; is_needless && i < 4; i++)
        is_needless = command->clear.value[i] == 0;
    for (size_t i = 0; is_needless && i < recorder->kept.count; i++) {
        const Written written = command_written(&recorder->kept.items[i]->command);
        for (size_t j = 0; j < written.count; j++)
            is_needless = is_needless && written.items[j] != command->clear.texture;
    }
    return is_needless;
}

static void name_parts(const FftRecorder *recorder, Draw *draw, const char *pass)
{
    const Shader *fragment = draw->program->shaders[STAGE_FRAGMENT];
    for (size_t i = 0; fragment && i < recorder->plan->kernels.count; i++) {
        if (string_equal(recorder->sources[i].shaders[STAGE_FRAGMENT]->source, fragment->source))
            draw->program->name = recorder->sources[i].name;
    }
    if (!draw->geometry->name)
        draw->geometry->name = pass;
}

/* Takes what the version's last function added to the recording. That was called for a pass, for a
 * transfer of a port, or for neither. */
static bool take_operations(FftRecorder *recorder, const char *pass, PlannedPort *port,
                            const FftTransfer *planned)
{
    linked_flush();
    while (recorder->seen < recorder->recording.operations.count) {
        Operation *operation = recorder->recording.operations.items[recorder->seen++];
        Command *command = &operation->command;
        if (operation->problem)
            return cannot_record(recorder, operation->problem->function, operation->problem->what);
        if (operation->is_empty || clears_new_texture(recorder, command))
            continue;
        if (command->kind == COMMAND_DRAW)
            name_parts(recorder, &command->draw, pass);
        if ((command->kind == COMMAND_UPLOAD || command->kind == COMMAND_READ) &&
            !(port ? place_in_port(recorder, operation, port, planned)
                   : place_table(recorder, operation)))
            return false;
        vec_push(recorder->arena, &recorder->kept, operation);
        vec_push(recorder->arena, &recorder->names, pass);
    }
    return true;
}

static bool record_set_up(FftRecorder *recorder)
{
    const FftVersion *version = recorder->version;
    const FftPlan *plan = recorder->plan;
    DeviceProgram *programs = arena_alloc(recorder->arena, plan->kernels.count, sizeof *programs);
    recorder->sources = arena_alloc(recorder->arena, plan->kernels.count, sizeof(Program));
    for (size_t i = 0; i < plan->kernels.count; i++) {
        Program *source = &recorder->sources[i];
        *source =
            version->read_shaders(recorder->arena, version->shaders, plan->kernels.items[i].name);
        if (!source->offline && !version->programs.compile(source, &programs[i], recorder->error))
            return false;
        if (source->offline &&
            !version->programs.load((ProgramBinary){.data = linked_binary(source)}, &programs[i]))
            return cannot_record(recorder, "glProgramBinary", "the binary was not taken");
    }
    for (size_t i = 0; i < plan->textures.count; i++)
        linked_label_texture((unsigned)i + 1, plan->textures.items[i].name);
    const Fft *fft = version->create(recorder->arena, plan, programs, recorder->error);
    const bool taken = fft && take_operations(recorder, NULL, NULL, NULL);
    recorder->fft = fft;
    return taken;
}

static bool record_array(FftRecorder *recorder, const FftArray *array, PortKind kind)
{
    PlannedPort *port =
        add_port(recorder, array->name, kind, (Array){array->side.type, array->side.shape, NULL});
    float untouched = 0;
    for (size_t i = 0; i < array->transfers.count; i++) {
        const FftTransfer *transfer = &array->transfers.items[i];
        if (kind == PORT_INPUT)
            recorder->version->upload(recorder->fft, transfer, &untouched);
        else
            recorder->version->read_back(recorder->fft, transfer, &untouched);
        if (!take_operations(recorder, NULL, port, transfer))
            return false;
    }
    return true;
}

static bool record_transform(FftRecorder *recorder)
{
    const FftPlan *plan = recorder->plan;
    recorder->version->begin();
    if (!record_array(recorder, &plan->in, PORT_INPUT))
        return false;
    for (size_t pass = 0, checkpoint = 0; pass < plan->passes.count; pass++) {
        recorder->version->run_passes(recorder->fft, pass, pass + 1);
        if (!take_operations(recorder, plan->passes.items[pass].name, NULL, NULL))
            return false;
        if (checkpoint < plan->checkpoints.count &&
            plan->checkpoints.items[checkpoint].passes_before == pass + 1 &&
            !record_array(recorder, &plan->checkpoints.items[checkpoint++], PORT_CHECKPOINT))
            return false;
    }
    return record_array(recorder, &plan->out, PORT_OUTPUT);
}

/* assemble_pipeline() names commands and ports by their numbers. The copies that it adds itself
 * have no name. */
static void name_commands(const FftRecorder *recorder, Pipeline *pipeline)
{
    for (size_t i = 0, kept = 0; i < pipeline->commands.count; i++) {
        Command *command = pipeline->commands.items[i];
        if (command->name)
            command->name = recorder->names.items[kept++];
    }
}

static void name_ports(const FftRecorder *recorder, Pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        Port *port = pipeline->ports.items[i];
        for (size_t j = 0; j < recorder->ports.count; j++) {
            const PlannedPort *planned = recorder->ports.items[j];
            if (port->data != &planned->array)
                continue;
            port->name = planned->name;
            port->kind = planned->kind;
            port->data = planned->array.data ? port->data : NULL;
        }
    }
    pipeline->names_taken = (Map){0};
}

/* Gives each shader the path of its file, for messages. */
static void name_shaders(const FftRecorder *recorder, Program *program)
{
    for (size_t i = 0; i < recorder->plan->kernels.count * STAGE_COUNT; i++) {
        const Shader *source = recorder->sources[i / STAGE_COUNT].shaders[i % STAGE_COUNT];
        const Shader **shader = &program->shaders[i % STAGE_COUNT];
        if (source && *shader && string_equal(source->source, (*shader)->source))
            *shader = source;
    }
}

static void set_encoding(const FftPlan *plan, Texture *texture)
{
    const FftTexture *planned = planned_texture(plan, texture);
    if (planned && plan->style.packed)
        texture->encoding = planned->twiddles ? ENCODING_UINT32 : ENCODING_FLOAT32;
}

static Pipeline *assemble(const FftRecorder *recorder)
{
    Pipeline *pipeline = pipeline_new(recorder->arena, recorder->plan->name);
    if (!assemble_pipeline(pipeline, &recorder->recording, &recorder->kept, recorder->error))
        return NULL;
    /* They warn of a host that acts on what it reads, and this one does not. */
    pipeline->notes.count = 0;
    name_commands(recorder, pipeline);
    name_ports(recorder, pipeline);
    for (size_t i = 0; i < pipeline->programs.count; i++)
        name_shaders(recorder, pipeline->programs.items[i]);
    for (size_t i = 0; i < pipeline->textures.count; i++)
        set_encoding(recorder->plan, pipeline->textures.items[i]);
    if (!pipeline_validate(pipeline, recorder->error))
        return NULL;
    fit_to_level(pipeline);
    return pipeline;
}

static Pipeline *record(FftRecorder *recorder, Level level)
{
    linked_begin(recorder->arena, level_has(level, FEATURE(ESSL)) ? CONTEXT_ES : CONTEXT_DESKTOP,
                 &recorder->recording, recorder->error);
    const bool recorded = record_set_up(recorder) && record_transform(recorder);
    return linked_end() && recorded ? assemble(recorder) : NULL;
}

static void add_outline_port(Pipeline *pipeline, const FftArray *array, PortKind kind)
{
    pipeline_add_port(pipeline, array->name, kind, array->side.type, array->side.shape);
}

static Pipeline *outline(Arena *arena, const FftPlan *plan)
{
    Pipeline *pipeline = pipeline_new(arena, plan->name);
    add_outline_port(pipeline, &plan->in, PORT_INPUT);
    for (size_t i = 0; i < plan->checkpoints.count; i++)
        add_outline_port(pipeline, &plan->checkpoints.items[i], PORT_CHECKPOINT);
    add_outline_port(pipeline, &plan->out, PORT_OUTPUT);
    return pipeline;
}

const Pipeline *fft_record(Arena *arena, const FftJob *job, Error *error)
{
    FftRecorder recorder = {
        .arena = arena, .version = fft_recorded_version(job->level), .error = error};
    recorder.plan = fft_plan(arena, &job->problem, recorder.version->style, job->limits, error);
    if (!recorder.plan)
        return NULL;
    Pipeline *pipeline = recorder.plan->style.compute ? outline(arena, recorder.plan)
                                                      : record(&recorder, job->level);
    if (pipeline)
        pipeline->recorded_from = arena_copy(arena, job, sizeof *job);
    return pipeline;
}

PipelineCost fft_cost(const Pipeline *pipeline)
{
    if (!pipeline_is_outline(pipeline))
        return pipeline_cost(pipeline);
    SCRATCH_ARENA(scratch);
    const FftJob *job = pipeline->recorded_from;
    const FftPlan *plan = fft_plan(&scratch, &job->problem, fft_recorded_version(job->level)->style,
                                   job->limits, &(Error){0});
    PipelineCost cost = {.passes = plan ? fft_pass_count(plan) : 0};
    for (size_t i = 0; plan && i < plan->stores.count; i++)
        cost.memory_bytes += plan->stores.items[i].bytes;
    return cost;
}
