/* Gives the recording's drafts their places and names in a pipeline, in the order of first use. */
#include "capture/recording/assemble.h"

#include "capture/recording/keys.h"
#include "capture/trace/facts.h"
#include "core/pipeline/raster.h"

#include <math.h>

/* GL can change a texture's sampling between draws, and can sample a texture while it is drawn to.
 * A pipeline does neither, so such a draw samples a twin. That is a copy, or, for the mipmaps and
 * layers that no copy reaches, it gets the same uploads. */
typedef struct Twin {
    Texture *texture;
    size_t version;
} Twin;

typedef struct PlacedImage {
    Texture *texture;
    bool is_sampled;
    size_t version; /* counts the writes to it */
    VEC(Twin) twins;
    Commands uploads;
} PlacedImage;

typedef struct Assembly {
    Pipeline *pipeline;
    Arena *arena;
    PlacedImage *images; /* by Image.index */
    Map placed;          /* programs, shaders, geometry and ports, by their drafts' addresses */
    size_t inputs;
    size_t outputs;
    size_t frames;
    size_t shaders;
    const Port *last_output;
    size_t late_inputs;
    bool has_late_draws;
    double coverage; /* that the draws so far leave to a driver */
} Assembly;

enum { MAX_TWINS = 16, MAX_FLAGGED_INPUTS = 4 };

static void **place_of(Assembly *assembly, const void *draft)
{
    return &map_enter(assembly->arena, &assembly->placed,
                      (Bytes){(const char *)&draft, sizeof draft})
                ->value;
}

static void note(Assembly *assembly, const char *sentence)
{
    vec_push(assembly->arena, &assembly->pipeline->notes, sentence);
}

static Texture *add_texture_like(Pipeline *pipeline, const char *name, const Texture *like)
{
    Texture *texture =
        pipeline_add_texture(pipeline, name, like->target, like->format, like->width, like->height);
    texture->depth = like->depth;
    texture->levels = like->levels;
    texture->generates_mipmaps = like->generates_mipmaps && like->levels > 1;
    texture->has_stencil = like->has_stencil;
    texture->is_deep = like->is_deep;
    return texture;
}

static PlacedImage *place_image(Assembly *assembly, Texture *draft)
{
    PlacedImage *placed = &assembly->images[image_of(draft)->index];
    if (!placed->texture)
        placed->texture = add_texture_like(assembly->pipeline, draft->name, draft);
    placed->version += placed->version == 0;
    return placed;
}

static const Shader *place_shader(Assembly *assembly, const Shader *draft, const char *program)
{
    static const char *const extensions[][STAGE_COUNT] = {{"vp", "fp"}, {"vert", "frag"}};
    if (!draft)
        return NULL;
    void **place = place_of(assembly, draft);
    if (!*place) {
        Shader *shader = arena_copy(assembly->arena, draft, sizeof *draft);
        shader->file = arena_format(assembly->arena, "%s.%s", program,
                                    extensions[draft->language != LANGUAGE_ARB][draft->stage]);
        *place = shader;
    }
    return *place;
}

static Program *place_program(Assembly *assembly, const Program *draft)
{
    Program *program = *place_of(assembly, draft);
    if (program)
        return program;
    const bool is_fixed = !draft->shaders[STAGE_VERTEX] && !draft->shaders[STAGE_FRAGMENT];
    const char *name =
        is_fixed ? "fixed" : arena_format(assembly->arena, "program%zu", ++assembly->shaders);
    program =
        pipeline_add_program(assembly->pipeline, draft->name ? draft->name : name, NULL, NULL);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        program->shaders[stage] = place_shader(assembly, draft->shaders[stage], program->name);
    program->offline = draft->offline;
    *place_of(assembly, draft) = program;
    return program;
}

static Geometry *place_geometry(Assembly *assembly, const Geometry *draft)
{
    void **place = place_of(assembly, draft);
    if (!*place) {
        Pipeline *pipeline = assembly->pipeline;
        const char *name =
            arena_format(assembly->arena, "shape%zu", pipeline->geometries.count + 1);
        Geometry *geometry =
            pipeline_add_geometry(pipeline, draft->name ? draft->name : name, draft->form);
        const Geometry named = *geometry;
        *geometry = *draft;
        geometry->name = named.name;
        geometry->index = named.index;
        *place = geometry;
    }
    return *place;
}

static void flag_late_input(Assembly *assembly, const Operation *operation, const Port *port)
{
    if (++assembly->late_inputs > MAX_FLAGGED_INPUTS)
        return;
    note(
        assembly,
        arena_format(assembly->arena,
                     "%s%s is an upload after a read-back (call %zu, %s, follows %s). If the host "
                     "computed it from what it read, the port must do so too.",
                     port->name,
                     assembly->late_inputs == MAX_FLAGGED_INPUTS ? ", like every later input," : "",
                     operation->call, operation->function, assembly->last_output->name));
}

static Port *place_port(Assembly *assembly, const Operation *operation)
{
    void **place = place_of(assembly, operation->data);
    if (*place)
        return *place;
    const bool is_input = operation->command.kind == COMMAND_UPLOAD;
    const char *name = is_input ? arena_format(assembly->arena, "input%zu", ++assembly->inputs)
                       : operation->is_frame
                           ? arena_format(assembly->arena, "frame%zu", ++assembly->frames)
                           : arena_format(assembly->arena, "output%zu", ++assembly->outputs);
    Port *port = pipeline_add_port(assembly->pipeline, name, is_input ? PORT_INPUT : PORT_OUTPUT,
                                   operation->data->type, operation->data->shape);
    port->data = operation->data;
    port->is_image = operation->is_frame;
    if (operation->is_frame) {
        port->tolerance = window_tolerance(port->type);
        port->tolerance.coverage = assembly->coverage;
    } else if (!is_input) {
        assembly->last_output = port;
    } else if (assembly->last_output) {
        flag_late_input(assembly, operation, port);
    }
    return *place = port;
}

static bool samplings_equal(const Sampling *a, const Sampling *b)
{
    return textures_alike(&(Texture){.sampling = *a}, &(Texture){.sampling = *b});
}

static bool can_be_copied(const Texture *texture)
{
    return (texture->levels == 1 || texture->generates_mipmaps) &&
           (texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE);
}

/* The version is 1 before the first write. */
static bool has_only_uploads(const PlacedImage *placed)
{
    return placed->version == placed->uploads.count + 1;
}

static void update_twin(Pipeline *pipeline, const PlacedImage *placed, Twin *twin)
{
    if (twin->version != placed->version && can_be_copied(placed->texture))
        pipeline_add_command(pipeline, &pipeline->commands, COMMAND_COPY)->copy =
            (Copy){placed->texture, twin->texture, texture_rect(twin->texture), 0, 0};
    for (size_t i = twin->version > 0 ? twin->version - 1 : 0;
         !can_be_copied(placed->texture) && i < placed->uploads.count; i++) {
        Command *upload = pipeline_add_command(pipeline, &pipeline->commands, COMMAND_UPLOAD);
        upload->transfer = placed->uploads.items[i]->transfer;
        upload->transfer.texture = twin->texture;
    }
    twin->version = placed->version;
}

static Twin *twin_for(Assembly *assembly, PlacedImage *placed, const Sampling *sampling)
{
    if (!can_be_copied(placed->texture) && !has_only_uploads(placed))
        return NULL;
    for (size_t i = 0; i < placed->twins.count; i++) {
        if (samplings_equal(&placed->twins.items[i].texture->sampling, sampling))
            return &placed->twins.items[i];
    }
    const Texture *original = placed->texture;
    if (placed->twins.count == MAX_TWINS)
        return NULL;
    Texture *texture = add_texture_like(
        assembly->pipeline, arena_format(assembly->arena, "%s_copy", original->name), original);
    texture->sampling = *sampling;
    vec_push(assembly->arena, &placed->twins, (Twin){texture, 0});
    return &placed->twins.items[placed->twins.count - 1];
}

/* The texture that a binding samples, after any copy that it needs. */
static Texture *place_sampled(Assembly *assembly, const Operation *operation, size_t index,
                              Error *error)
{
    const Draw *draw = &operation->command.draw;
    const Sampling *sampling = &operation->samplings[index];
    Texture *draft = draw->bindings.items[index].texture;
    PlacedImage *placed = place_image(assembly, draft);
    if (!placed->is_sampled)
        placed->texture->sampling = *sampling;
    placed->is_sampled = true;
    const bool is_target = draw_attaches(draw, draft);
    if (!is_target && samplings_equal(&placed->texture->sampling, sampling))
        return placed->texture;

    Twin *twin = twin_for(assembly, placed, sampling);
    if (!twin) {
        error_set(
            error, ERROR_REFUSED,
            "call %zu (%s): the sampling of %s has changed in a way that a pipeline cannot follow",
            operation->call, operation->function, placed->texture->name);
        return NULL;
    }
    if (twin->version == 0 && is_target)
        note(assembly,
             arena_format(assembly->arena,
                          "Call %zu (%s) samples %s while it draws to it, which GL leaves "
                          "undefined. The pipeline samples a copy from just before.",
                          operation->call, operation->function, placed->texture->name));
    update_twin(assembly->pipeline, placed, twin);
    return twin->texture;
}

static Texture *place_written(Assembly *assembly, Texture *draft)
{
    PlacedImage *placed = place_image(assembly, draft);
    placed->version++;
    return placed->texture;
}

static bool place_draw(Assembly *assembly, const Operation *operation, Draw *draw, Error *error)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Texture *texture = place_sampled(assembly, operation, i, error);
        if (!texture)
            return false;
        draw->bindings.items[i].texture = texture;
    }
    for (size_t i = 0; i < draw->target_count; i++)
        draw->targets[i] = place_written(assembly, draw->targets[i]);
    if (draw->pixels)
        draw->pixels = place_image(assembly, draw->pixels)->texture;
    if (draw->depth_target)
        draw->depth_target = place_written(assembly, draw->depth_target);
    draw->program = place_program(assembly, draw->program);
    draw->geometry = place_geometry(assembly, draw->geometry);
    if (assembly->last_output && !assembly->has_late_draws)
        note(assembly,
             arena_format(assembly->arena,
                          "Call %zu (%s) draws after %s was read back. If the host chose "
                          "its later draws by what it read, they suit only this run's data.",
                          operation->call, operation->function, assembly->last_output->name));
    assembly->has_late_draws |= assembly->last_output != NULL;
    return true;
}

static bool place_operation(Assembly *assembly, const Operation *operation, Error *error)
{
    Command command = operation->command;
    switch (command.kind) {
    case COMMAND_UPLOAD:
        command.transfer.texture = place_written(assembly, command.transfer.texture);
        command.transfer.port = place_port(assembly, operation);
        break;
    case COMMAND_READ:
        command.transfer.texture = place_image(assembly, command.transfer.texture)->texture;
        command.transfer.port = place_port(assembly, operation);
        break;
    case COMMAND_CLEAR:
        command.clear.texture = place_written(assembly, command.clear.texture);
        command.clear.region =
            rect_intersect(command.clear.region, texture_rect(command.clear.texture));
        if (command.clear.texture->format == FORMAT_DEPTH && !command.clear.texture->has_stencil)
            command.clear = (Clear){command.clear.texture,
                                    command.clear.region,
                                    {command.clear.value[0]},
                                    .mask = {true, true, true, true}};
        break;
    case COMMAND_COPY:
        command.copy.source = place_image(assembly, command.copy.source)->texture;
        command.copy.destination = place_written(assembly, command.copy.destination);
        break;
    case COMMAND_DRAW:
        if (!place_draw(assembly, operation, &command.draw, error))
            return false;
        assembly->coverage = fmax(assembly->coverage, draw_coverage_allowance(&command.draw));
        break;
    case COMMAND_SWAP:
    case COMMAND_REPEAT: /* only folding makes these */
        break;
    }
    Command *added =
        pipeline_add_command(assembly->pipeline, &assembly->pipeline->commands, command.kind);
    command.origin = added->origin;
    command.name = arena_format(assembly->arena, "call_%zu", operation->call);
    *added = command;
    command_locate(assembly->arena, added);
    if (command.kind == COMMAND_UPLOAD)
        vec_push(assembly->arena,
                 &place_image(assembly, operation->command.transfer.texture)->uploads, added);
    return true;
}

/* A window and its depth buffer have each grown by itself, and must end up alike. */
static void match_window_depths(const Recording *recording)
{
    for (size_t i = 0; i + 1 < recording->images.count; i++) {
        Image *color = recording->images.items[i], *depth = recording->images.items[i + 1];
        if (!color->is_window || !depth->is_window || depth->texture.format != FORMAT_DEPTH)
            continue;
        const Rect both = rect_unite(texture_rect(&color->texture), texture_rect(&depth->texture));
        color->texture.width = depth->texture.width = both.width;
        color->texture.height = depth->texture.height = both.height;
    }
}

Tolerance window_tolerance(ElementType type)
{
    const ElementInfo *element = element_info(type);
    return (Tolerance){.absolute = 2 * (element->is_integer ? element->max : 1) / UINT8_MAX,
                       .flips = 3};
}

bool assemble_pipeline(Pipeline *pipeline, const Recording *recording, const Operations *live,
                       Error *error)
{
    Assembly assembly = {
        .pipeline = pipeline,
        .arena = pipeline->arena,
        .images = arena_alloc(pipeline->arena, recording->images.count, sizeof(PlacedImage))};
    match_window_depths(recording);
    for (size_t i = 0; i < live->count; i++) {
        if (!place_operation(&assembly, live->items[i], error))
            return false;
    }
    return true;
}
