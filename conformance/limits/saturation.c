/* Looks for a value that its texture's encoding cannot hold. Uploads are checked on the CPU. After
 * every other write, a pass copies the texels that are out of range to a witness. */
#include "conformance/limits/limits.h"

#include "core/base/embedded.h"
#include "core/level/texels.h"
#include "core/pipeline/effects.h"
#include "core/pipeline/names.h"
#include "migrate/shared/drawn_copy.h"
#include "migrate/shared/rewrite.h"

#include <float.h>
#include <math.h>

extern const EmbeddedFile limit_shaders[];

typedef struct WatchedTexture {
    const RangeLimit *limit; /* NULL if it has none */
    Witness witness;         /* zeroed until a command writes the texture */
    Texture *flat;           /* a 2D copy of a 1D texture */
} WatchedTexture;

typedef struct RangeWatch {
    DrawnCopies copies;
    Program *program;
    float filler;
    WatchedTexture *textures; /* by Texture.index */
} RangeWatch;

static float lowest(const RangeLimit *limit)
{
    return (float)(limit->low - limit->unit / 2);
}

static float highest(const RangeLimit *limit)
{
    return (float)(limit->high + limit->unit / 2);
}

static bool is_kept(const RangeLimit *limit, int channel)
{
    return channel >= 0 && ((limit->channels >> channel) & 1U);
}

/* Texels of floats, row by row. */
typedef struct FloatTexels {
    const float *values;
    Rect region;
    size_t slots;        /* of a texel */
    const int *channels; /* that each slot holds */
} FloatTexels;

/* NULL if all values fit. */
static const char *describe_excess(Arena *arena, const RangeLimit *limit, FloatTexels texels)
{
    const size_t width = (size_t)texels.region.width;
    const size_t count = width * (size_t)texels.region.height * texels.slots;
    size_t outside = 0;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const bool fits = texels.values[i] >= lowest(limit) && texels.values[i] <= highest(limit);
        if (!fits && is_kept(limit, texels.channels[i % texels.slots]) && outside++ == 0)
            first = i;
    }
    if (outside == 0)
        return NULL;
    const size_t texel = first / texels.slots;
    return arena_format(
        arena,
        "saturates %zu value%s of the texture '%s': (%zu, %zu).%c is %.9g, and %s holds "
        "%.10g to %.10g",
        outside, plural(outside), limit->texture, (size_t)texels.region.x + texel % width,
        (size_t)texels.region.y + texel / width, "rgba"[texels.channels[first % texels.slots]],
        (double)texels.values[first], encoding_names.items[limit->encoding], limit->low,
        limit->high);
}

static bool check_upload(Arena *arena, const Side *input, const Transfer *upload,
                         const RangeLimit *limit, const char **breach, Error *error)
{
    SCRATCH_ARENA(scratch);
    const Array *given = arrays_find(&input->inputs, upload->port->name);
    const Array *data =
        array_convert(&scratch, given ? given : upload->port->data, upload->port->type, error);
    if (!data)
        return false;
    const TexelForm form = texel_form(upload->texture, TO_TEXTURE);
    float *values =
        arena_alloc(&scratch, texels_size(upload->texture, upload->region, TO_TEXTURE), 1);
    texels_encode(upload, data->data, values);
    *breach =
        describe_excess(arena, limit, (FloatTexels){values, upload->region, form.count, form.lane});
    return true;
}

static void add_watching_pass(RangeWatch *watch, const Command *parent, Texture *texture,
                              Commands *out)
{
    Pipeline *pipeline = watch->copies.pipeline;
    Arena *arena = pipeline->arena;
    WatchedTexture *watched = &watch->textures[texture->index];
    if (!watched->witness.texture) {
        watched->witness = witness_add(pipeline, texture);
        if (texture->target != TARGET_2D)
            watched->flat = pipeline_add_texture(pipeline, "flat", TARGET_2D, texture->format,
                                                 texture->width, texture->height);
    }
    const Formula *whole = texture_whole(arena, texture);
    if (watched->flat)
        vec_push(arena, out, command_copy_for(pipeline, parent, texture, watched->flat, whole));
    Command *copy = command_copy_for(pipeline, parent, watched->flat ? watched->flat : texture,
                                     watched->witness.texture, whole);
    copy->name = parent->name;
    Command *pass = drawn_copy(&watch->copies, copy);
    if (!watch->program)
        watch->program =
            pipeline_add_program(pipeline, "range", pass->draw.program->shaders[STAGE_VERTEX],
                                 shader_new(arena, "range.frag", STAGE_FRAGMENT, LANGUAGE_GLSL,
                                            embedded_text(limit_shaders, "range.frag")));
    pass->draw.program = watch->program;
    float lanes[4];
    for (size_t lane = 0; lane < 4; lane++)
        lanes[lane] = is_kept(watched->limit, format_info(texture->format)->sampled[lane]);
    draw_set_floats(arena, &pass->draw, "watched", 4, 1, lanes);
    draw_set_floats(arena, &pass->draw, "filler", 1, 1, &watch->filler);
    draw_set_floats(arena, &pass->draw, "range", 2, 1,
                    (const float[]){lowest(watched->limit), highest(watched->limit)});
    vec_push(arena, out, pass);
}

static bool watch_command(Command *command, Commands *out, void *context, Error *error)
{
    (void)error;
    RangeWatch *watch = context;
    vec_push(watch->copies.pipeline->arena, out, command);
    const Written written = command_written(command);
    for (size_t i = 0; command->kind != COMMAND_UPLOAD && i < written.count; i++) {
        if (watch->textures[written.items[i]->index].limit)
            add_watching_pass(watch, command, written.items[i], out);
    }
    return true;
}

/* Sorts and reductions clear spare texels to the largest float. That stands for "beyond all data",
 * which the end of a range is too. 0 if the pipeline has no such clear. */
static float filler_of(const Pipeline *pipeline)
{
    const Commands clears = list_commands(pipeline, COMMAND_CLEAR);
    for (size_t i = 0; i < 4 * clears.count; i++) {
        if (fabsf(clears.items[i / 4]->clear.value[i % 4]) == FLT_MAX)
            return FLT_MAX;
    }
    return 0;
}

static bool check_passes(Arena *arena, const Side *input, RangeWatch *watch, const char **breach,
                         Error *error)
{
    Pipeline *pipeline = watch->copies.pipeline;
    const size_t count = pipeline->textures.count;
    if (!rewrite_commands(pipeline, watch_command, watch, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (watch->textures[i].witness.texture)
            witness_read(pipeline, watch->textures[i].witness);
    }
    RunResult result = {0};
    if (watch->program &&
        !runners_run(input->runners, input->level, pipeline, &(RunRequest){.inputs = input->inputs},
                     pipeline->arena, &result, error))
        return false;
    for (size_t i = 0; i < count && !*breach; i++) {
        const WatchedTexture *watched = &watch->textures[i];
        const Texture *texture = pipeline->textures.items[i];
        if (watched->witness.texture)
            *breach = describe_excess(
                arena, watched->limit,
                (FloatTexels){arrays_find(&result.outputs, watched->witness.port->name)->data,
                              texture_rect(texture), 4, format_info(texture->format)->sampled});
    }
    return true;
}

bool find_saturation(Arena *arena, const Side *input, const StepReport *report, const char **breach,
                     Error *error)
{
    *breach = NULL;
    if (report->ranges.count == 0)
        return true;
    SCRATCH_ARENA(scratch);
    Pipeline *pipeline = pipeline_clone(&scratch, input->pipeline);
    RangeWatch watch = {
        .copies.pipeline = pipeline,
        .filler = filler_of(pipeline),
        .textures = arena_alloc(&scratch, pipeline->textures.count, sizeof *watch.textures)};
    /* A texture that the step has added only holds copies of another. */
    for (size_t i = 0; i < report->ranges.count; i++) {
        const Texture *texture = pipeline_find_texture(pipeline, report->ranges.items[i].texture);
        if (texture && format_info(texture->format)->is_float)
            watch.textures[texture->index].limit = &report->ranges.items[i];
    }
    const Commands uploads = list_commands(pipeline, COMMAND_UPLOAD);
    for (size_t i = 0; i < uploads.count && !*breach; i++) {
        const Transfer *upload = &uploads.items[i]->transfer;
        const RangeLimit *limit = watch.textures[upload->texture->index].limit;
        if (limit && !check_upload(arena, input, upload, limit, breach, error))
            return false;
    }
    return *breach || check_passes(arena, input, &watch, breach, error);
}
