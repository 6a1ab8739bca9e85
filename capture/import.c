#include "capture/import.h"

#include "capture/machine/machine.h"
#include "capture/recording/assemble.h"
#include "capture/recording/dialect.h"
#include "capture/recording/fold.h"
#include "capture/recording/orientation.h"
#include "capture/recording/quads.h"
#include "core/base/hash.h"
#include "core/pipeline/parameters.h"

#include <string.h>

enum { MAX_LISTED = 8 };

static size_t count_kind(const Operations *operations, CommandKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < operations->count; i++)
        count += operations->items[i]->command.kind == kind;
    return count;
}

static const char *describe_sizes(const Pipeline *pipeline)
{
    Arena *arena = pipeline->arena;
    Strings sizes = {0};
    for (size_t i = 0; i < pipeline->textures.count && sizes.count <= MAX_LISTED; i++) {
        const Texture *texture = pipeline->textures.items[i];
        strings_add_once(arena, &sizes,
                         arena_format(arena, "%dx%d", texture->width, texture->height));
    }
    Text text = {.arena = arena};
    text_add(&text, "Sizes are fixed as captured: the textures (");
    for (size_t i = 0; i < sizes.count; i++)
        text_format(&text, "%s%s", i > 0 ? ", " : "", i < MAX_LISTED ? sizes.items[i] : "...");
    text_add(&text, "), the viewports and geometry, and the number of passes. New inputs must have "
                    "the same shapes.");
    return text_string(&text);
}

static void add_stand_ins(Pipeline *pipeline, const Strings *stand_ins)
{
    for (size_t i = 0; i < stand_ins->count; i++)
        vec_push(pipeline->arena, &pipeline->notes,
                 arena_format(pipeline->arena, "Substitution: %s.", stand_ins->items[i]));
}

/* They come after the last output, or the import would have failed. */
static void note_late_errors(Pipeline *pipeline, const Operations *operations)
{
    for (size_t i = 0, count = 0; i < operations->count && count < MAX_LISTED; i++) {
        const Problem *problem = operations->items[i]->problem;
        if (!problem || !problem->is_gl_error)
            continue;
        vec_push(pipeline->arena, &pipeline->notes,
                 arena_format(pipeline->arena, "Call %zu (%s) failed after the last read-back: %s.",
                              problem->call, problem->function, problem->what));
        count++;
    }
}

/* Whether every texel is like the first. */
static bool is_constant(const Array *array)
{
    const size_t components = array->shape.rank > 2 ? array->shape.size[2] : 1;
    const size_t size = element_info(array->type)->scalar_size;
    const size_t texel = components * size, total = array_scalars(array) * size;
    return total > texel &&
           memcmp(array->data, (const char *)array->data + texel, total - texel) == 0;
}

/* One texel alone, such as a sum, is no sign of anything. */
static void note_constant_goldens(Pipeline *pipeline, size_t frames)
{
    size_t blank_frames = 0;
    for (size_t i = 0, count = 0; i < pipeline->ports.count && count < MAX_LISTED; i++) {
        const Port *port = pipeline->ports.items[i];
        if (port->kind != PORT_OUTPUT || !is_constant(port->data))
            continue;
        if (port->is_image) {
            blank_frames++;
            continue;
        }
        vec_push(pipeline->arena, &pipeline->notes,
                 arena_format(pipeline->arena,
                              "Warning: the golden of %s is constant: all its texels are the same, "
                              "starting with %g. A wrong port could give that too, so capture a "
                              "run with varied data.",
                              port->name, array_get(port->data, 0)));
        count++;
    }
    if (blank_frames > 0)
        vec_push(pipeline->arena, &pipeline->notes,
                 arena_format(pipeline->arena,
                              "Warning: %zu of %zu frames show one colour only. A wrong port "
                              "could give that too, so capture frames that show more.",
                              blank_frames, frames));
}

/* A display may upload the same pixels for each frame. They become one input. */
static void share_uploads(Arena *arena, const Operations *live)
{
    Map by_hash = {0};
    const Array *last = NULL; /* the layers of a 3D upload share one array */
    Array *shared = NULL;
    for (size_t i = 0; i < live->count; i++) {
        Array *data = live->items[i]->data;
        if (live->items[i]->command.kind != COMMAND_UPLOAD)
            continue;
        if (data != last) {
            const Bytes bytes = {data->data, array_bytes(data)};
            uint64_t key[2 + ARRAY_MAX_RANK] = {hash_add(HASH_START, bytes), data->type};
            for (size_t axis = 0; axis < data->shape.rank; axis++)
                key[2 + axis] = data->shape.size[axis];
            MapEntry *entry = map_enter(arena, &by_hash, (Bytes){(const char *)key, sizeof key});
            shared = entry->value;
            if (!shared || memcmp(shared->data, bytes.data, bytes.size) != 0)
                entry->value = shared = data;
        }
        last = data;
        live->items[i]->data = shared;
    }
}

/* Returns whether Mesa keeps a material where GL takes the colour. */
static bool follow_material(Operation *operation, bool is_mesa)
{
    Draw *draw = &operation->command.draw;
    if (!operation->mesa_state ||
        geometry_gives(draw->geometry, (Attribute){.kind = ATTRIBUTE_COLOR}))
        return false;
    if (is_mesa) {
        draw->state = *operation->mesa_state;
        draw->fixed.color_material = false;
        draw->fixed.color_material_face = MATERIAL_OF_BOTH;
        draw->fixed.color_material_mode = MATERIAL_AMBIENT_AND_DIFFUSE;
    }
    return true;
}

/* Returns whether Mesa and other drivers would differ. */
static bool follow_driver(Pipeline *pipeline, const Operations *live, bool is_mesa)
{
    bool has_quads = false, accumulates = false, keeps_material = false;
    for (size_t i = 0; i < live->count; i++) {
        Operation *operation = live->items[i];
        has_quads |= draws_listed_quads(operation);
        keeps_material |= follow_material(operation, is_mesa);
        accumulates |= operation->mesa_program != NULL;
        if (is_mesa && operation->mesa_program)
            operation->command.draw.program = operation->mesa_program;
    }
    if (is_mesa && has_quads) {
        cut_listed_quads(pipeline->arena, live);
        vec_push(pipeline->arena, &pipeline->notes,
                 "The quads of display lists are triangles, cut as the driver cut them.");
    }
    if (is_mesa && accumulates)
        vec_push(pipeline->arena, &pipeline->notes,
                 "This driver's glAccum takes the window's colours for sRGB, which GL does not ask "
                 "for. The pipeline does the same, and so differs from other drivers.");
    if (is_mesa && keeps_material)
        vec_push(pipeline->arena, &pipeline->notes,
                 "This driver keeps a material that was set just before GL_COLOR_MATERIAL went on, "
                 "where GL takes the colour. The pipeline does the same, and so differs from other "
                 "drivers.");
    return has_quads || accumulates || keeps_material;
}

/* The unit is one step of the depth buffer, so a pipeline's is 256 of such a window's. */
static void refine_offsets(Pipeline *pipeline, const Operations *live)
{
    bool has_offsets = false;
    for (size_t i = 0; i < live->count; i++) {
        Draw *draw = &live->items[i]->command.draw;
        if (live->items[i]->command.kind != COMMAND_DRAW || !draw->depth_target ||
            !image_of(draw->depth_target)->has_32_bit_depths)
            continue;
        float *const offsets[] = {draw->polygon_offset, draw->fixed.line_offset,
                                  draw->fixed.point_offset};
        for (size_t j = 0; j < COUNT_OF(offsets); j++) {
            has_offsets |= offsets[j][1] != 0;
            offsets[j][1] /= 256;
        }
    }
    if (has_offsets)
        vec_push(
            pipeline->arena, &pipeline->notes,
            "The window has 32-bit depths, and the pipeline 24. So the units of polygon offsets "
            "are divided by 256.");
}

static bool turn_over(Pipeline *pipeline, Error *error)
{
    vec_push(pipeline->arena, &pipeline->notes,
             "The window's texture holds its top row first, as this driver's windows do, since the "
             "driver's rounding shows in the frames. Another driver may round differently.");
    return turn_windows_over(pipeline) ||
           fail(error, ERROR_REFUSED, "the window cannot be drawn upside down");
}

bool import_trace(Arena *arena, const Trace *trace, const RunFacts *facts, ImportOptions options,
                  Imported *imported, Error *error)
{
    Recording recording;
    *imported = (Imported){0};
    const MachineOptions following = {options.ignore_errors, options.keeps_matrix_calls,
                                      options.draws == KEEP_NO_DRAWS};
    if (!machine_run(arena, trace, facts, following, &recording, error))
        return false;
    Pipeline *pipeline = pipeline_new(arena, options.name);
    add_stand_ins(pipeline, &recording.stand_ins);
    for (size_t i = 0; i < recording.notes.count; i++)
        vec_push(arena, &pipeline->notes, recording.notes.items[i]);
    Operations live = {0};
    if (!find_live_operations(arena, &recording, options.draws, &live, &imported->refusals, error))
        return false;
    imported->refusals = NULL;
    const bool depends_on_driver = follow_driver(pipeline, &live, options.follows_mesa);
    if (facts->frames.count > 0)
        share_uploads(arena, &live);
    if (options.rounds_as_window)
        refine_offsets(pipeline, &live);
    if (!assemble_pipeline(pipeline, &recording, &live, error) ||
        (options.rounds_as_window && !turn_over(pipeline, error)) ||
        !pipeline_validate(pipeline, error))
        return false;

    pipeline_prune_formulas(pipeline);
    fit_to_level(pipeline);
    const Operations *all = &recording.operations;
    *imported = (Imported){
        .pipeline = pipeline,
        .operations = live,
        .recording = recording,
        .follows_mesa = options.follows_mesa,
        .kept_draws = count_kind(&live, COMMAND_DRAW),
        .dropped_draws = count_kind(all, COMMAND_DRAW) - count_kind(&live, COMMAND_DRAW),
        .dropped_uploads = count_kind(all, COMMAND_UPLOAD) - count_kind(&live, COMMAND_UPLOAD),
        .depends_on_driver = depends_on_driver,
        .loops = fold_loops(pipeline),
    };
    if (imported->dropped_draws + imported->dropped_uploads > 0)
        vec_push(arena, &pipeline->notes,
                 arena_format(arena,
                              "Dropped, since they reach no output: %zu draw%s and %zu upload%s.",
                              imported->dropped_draws, plural(imported->dropped_draws),
                              imported->dropped_uploads, plural(imported->dropped_uploads)));
    note_late_errors(pipeline, all);
    note_constant_goldens(pipeline, facts->frames.count);
    vec_push(arena, &pipeline->notes, describe_sizes(pipeline));
    return true;
}
