/* Turns rectangle textures into 2D ones, and moves into the shader all sampling that OpenGL ES 2.0
 * lacks: borders, and repeats and mipmaps at sizes that are no power of two. Extensions spare it
 * some of that, and with depth textures it also filters and compares depths. */
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"
#include "migrate/steps/apply.h"

static bool repeats(const Texture *texture)
{
    for (int axis = 0; axis < sampling_axes(texture); axis++) {
        if (texture->sampling.wrap[axis] >= WRAP_REPEAT)
            return true;
    }
    return false;
}

static bool es_can_sample(const Texture *texture, Features given)
{
    const int depth = texture->target == TARGET_3D ? texture->depth : 1;
    const bool is_even = (given & FEATURE(ODD_REPEAT)) || texture_is_even(texture);
    const Rect last = texture_level_rect(texture, texture->levels - 1);
    if (sampling_has_mipmaps(texture) &&
        (!is_even || last.width > 1 || last.height > 1 || depth >> (texture->levels - 1) > 1))
        return false;
    return !sampling_meets_border(texture) && (is_even || !repeats(texture));
}

/* A driver of OpenGL ES 3.0 filters depths only as it compares them. */
static bool es_can_sample_depths(const Texture *texture, Features given)
{
    const bool compares = texture->sampling.compare != TEST_OFF;
    return es_can_sample(texture, given) &&
           (compares ? given & FEATURE(SHADOW_LOOKUPS) : !sampling_interpolates(texture));
}

/* A rectangle of floats is filtered in the shader, since dividing coordinates by its size would
 * change the filter's weights. In a texture of bytes that change is too small to show. */
static SamplingMethod choose_method(const Texture *texture, Features given)
{
    const Sampling *sampling = &texture->sampling;
    const bool compares = texture->format == FORMAT_DEPTH && sampling->compare != TEST_OFF;
    if (texture->target == TARGET_3D || texture->target == TARGET_CUBE)
        return SAMPLING_KEPT;
    if (texture->format == FORMAT_DEPTH && (given & FEATURE(DEPTH_TEXTURES))
            ? !es_can_sample_depths(texture, given)
            : !compares && !es_can_sample(texture, given))
        return SAMPLING_IN_SHADER;
    if (texture->target != TARGET_RECTANGLE)
        return SAMPLING_KEPT;
    if (!sampling_interpolates(texture))
        return SAMPLING_CENTERED;
    const bool is_plain =
        sampling->min_filter == sampling->mag_filter && !format_info(texture->format)->is_float;
    return compares || is_plain ? SAMPLING_SCALED : SAMPLING_IN_SHADER;
}

static bool *find_sampled(const Pipeline *pipeline)
{
    const size_t *groups = texture_swap_groups(pipeline);
    bool *sampled = arena_alloc(pipeline->arena, pipeline->textures.count, sizeof *sampled);
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++) {
        const Draw *draw = &draws.items[i]->draw;
        for (size_t b = 0; b < draw->bindings.count; b++)
            sampled[groups[draw->bindings.items[b].texture->index]] = true;
    }
    for (size_t i = 0; i < pipeline->textures.count; i++)
        sampled[i] = sampled[groups[i]];
    return sampled;
}

/* Drops the settings that have no effect, and returns whether there were any. */
static bool tidy_sampling(Texture *texture, bool is_sampled)
{
    const Texture before = *texture;
    Sampling *sampling = &texture->sampling;
    if (!is_sampled && !es_can_sample(texture, 0))
        sampling_reset(texture);
    if (!sampling_has_mipmaps(texture)) {
        texture->levels = 1;
        texture->generates_mipmaps = false;
        if (sampling->min_filter > FILTER_LINEAR)
            sampling->min_filter = sampling->min_filter % 2 ? FILTER_LINEAR : FILTER_NEAREST;
    }
    const int axes = sampling_axes(texture);
    const bool has_border = sampling_meets_border(texture);
    const bool is_never_left = texture->target == TARGET_CUBE && !sampling_interpolates(texture);
    for (int axis = 0; axis < 3; axis++) {
        if (axis >= axes || is_never_left || (sampling->wrap[axis] == WRAP_CLAMP && !has_border))
            sampling->wrap[axis] = WRAP_CLAMP_TO_EDGE;
    }
    return !textures_alike(&before, texture);
}

static bool drop_unused_level(Command *command, Commands *out, void *context, Error *error)
{
    (void)error;
    const Transfer *transfer = &command->transfer;
    if (command->kind != COMMAND_UPLOAD || transfer->level < transfer->texture->levels)
        vec_push((Arena *)context, out, command);
    return true;
}

/* A 3D texture reaches ES only with its extension. */
static bool check_layers(const Texture *texture, Features given, Error *error)
{
    const bool is_cube = texture->target == TARGET_CUBE;
    const bool is_3d = texture->target == TARGET_3D && (given & FEATURE(3D_TEXTURES));
    if (!(is_cube || is_3d) || es_can_sample(texture, given))
        return true;
    (void)refuse(
        error, texture->location,
        "Clamp it to the edge, and give mipmaps only as a whole chain of a power of two.",
        "OpenGL ES 2.0 cannot sample the %s '%s' like this, and a shader cannot address its %s",
        is_cube ? "cube map" : "3D texture", texture->name, is_cube ? "faces" : "slices");
    if (es_can_sample(texture, FEATURE(ODD_REPEAT)))
        es_extensions_hint(error, extensions_giving(FEATURE(ODD_REPEAT)));
    return false;
}

bool step_normalize(Pipeline *pipeline, const StepOptions *options, StepReport *report,
                    Error *error)
{
    const Features given = extension_features(options->extensions);
    const bool *sampled = find_sampled(pipeline);
    SamplingMethod *methods =
        arena_alloc(pipeline->arena, pipeline->textures.count, sizeof *methods);
    size_t tidied = 0;
    size_t rectangles = 0;
    size_t moved = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        Texture *texture = pipeline->textures.items[i];
        tidied += tidy_sampling(texture, sampled[i]);
        if (!check_layers(texture, given, error))
            return false;
        methods[i] = choose_method(texture, given);
        rectangles += texture->target == TARGET_RECTANGLE;
        moved += methods[i] == SAMPLING_IN_SHADER && sampled[i];
    }
    Variants variants = {.pipeline = pipeline};
    if (!rewrite_commands(pipeline, drop_unused_level, pipeline->arena, error) ||
        !sampling_move(&variants, methods, report, error))
        return false;
    variants_finish(&variants);
    note_change(pipeline, report, rectangles, "texture", "a rectangle became 2D");
    note_change(pipeline, report, moved, "texture", "now wrapped and filtered in the shader");
    note_change(pipeline, report, tidied, "texture", "lost sampling settings that had no effect");
    if (rectangles + moved == 0)
        note_change(pipeline, report, variants.programs.count, "program",
                    "lost rectangle samplers that had no texture");
    return true;
}
