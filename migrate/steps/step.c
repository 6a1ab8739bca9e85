/* The table of steps, their order, and what is done around each of them. */
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"

#include <string.h>

/* A step stands after all that it needs. */
static const StepInfo steps[STEP_COUNT] = {
    [STEP_RETAINED] =
        {
            .name = "retained",
            .summary = "begin/end blocks become vertex buffers",
            .level = LEVEL_GL20,
            .apply = step_retained,
        },
    [STEP_GLSL] =
        {
            .name = "glsl",
            .summary = "ARB assembly becomes GLSL",
            .level = LEVEL_GL20,
            .apply = step_glsl,
        },
    [STEP_SPLIT] =
        {
            .name = "split",
            .summary = "a pass with several render targets becomes one pass a target",
            .needs = {[STEP_GLSL] = true},
            .level = LEVEL_GL20,
            .apply = step_split,
        },
    [STEP_NORMALIZE] =
        {
            .name = "normalize",
            .summary = "rectangle textures become 2D, and wrapping moves into the shader",
            .needs = {[STEP_GLSL] = true},
            .level = LEVEL_GL20,
            .apply = step_normalize,
        },
    [STEP_TRIANGLES] =
        {
            .name = "triangles",
            .summary = "quads, quad strips and polygons become triangles",
            .needs = {[STEP_RETAINED] = true},
            .level = LEVEL_GL20,
            .apply = step_triangles,
        },
    [STEP_BUILTINS] =
        {
            .name = "builtins",
            .summary = "the fixed stages and gl_* state become shaders, attributes and uniforms",
            .needs = {[STEP_RETAINED] = true, [STEP_GLSL] = true},
            .level = LEVEL_GL20,
            .apply = step_builtins,
        },
    [STEP_PACK] =
        {
            .name = "pack",
            .summary = "float textures become RGBA8, encoded and decoded in the shader",
            .needs = {[STEP_SPLIT] = true, [STEP_NORMALIZE] = true},
            .level = LEVEL_GL20,
            .apply = step_pack,
        },
    [STEP_ESSL] =
        {
            .name = "essl",
            .summary = "GLSL becomes GLSL ES 1.00",
            .needs = {[STEP_TRIANGLES] = true, [STEP_BUILTINS] = true, [STEP_PACK] = true},
            .level = LEVEL_GLES2,
            .apply = step_essl,
        },
    [STEP_OFFLINE] =
        {
            .name = "offline",
            .summary = "programs become binaries, and storage becomes immutable",
            .needs = {[STEP_ESSL] = true},
            .level = LEVEL_GLSC2,
            .apply = step_offline,
        },
};

const StepInfo *step_info(Step step)
{
    return &steps[step];
}

bool step_parse(const char *name, Step *step, Error *error)
{
    for (Step i = 0; i < STEP_COUNT; i++) {
        if (strcmp(steps[i].name, name) == 0) {
            *step = i;
            return true;
        }
    }
    Arena arena = {0};
    Text names = {.arena = &arena};
    for (Step i = 0; i < STEP_COUNT; i++)
        text_format(&names, "%s%s", i > 0 ? ", " : "", steps[i].name);
    error_set(error, ERROR_USAGE, "there is no step '%s'", name);
    error_hint(error, "The steps are %s.", text_string(&names));
    arena_free(&arena);
    return false;
}

static StepList with_needs(bool wanted[STEP_COUNT])
{
    for (size_t step = STEP_COUNT; step-- > 0;) {
        for (size_t earlier = 0; wanted[step] && earlier < step; earlier++)
            wanted[earlier] = wanted[earlier] || steps[step].needs[earlier];
    }
    StepList list = {0};
    for (Step step = 0; step < STEP_COUNT; step++) {
        if (wanted[step])
            list.items[list.count++] = step;
    }
    return list;
}

StepList steps_for_step(Step step)
{
    bool wanted[STEP_COUNT] = {0};
    wanted[step] = true;
    return with_needs(wanted);
}

StepList steps_for_level(Level level)
{
    bool wanted[LEVEL_COUNT][STEP_COUNT] = {
        [LEVEL_GL20] = {[STEP_RETAINED] = true, [STEP_GLSL] = true},
        [LEVEL_GLES2] = {[STEP_ESSL] = true},
        [LEVEL_GLSC2] = {[STEP_OFFLINE] = true},
    };
    return with_needs(wanted[level]);
}

bool step_was_applied(Step step, const Pipeline *pipeline)
{
    return strings_contain(&pipeline->steps, steps[step].name);
}

Pipeline *step_apply(Arena *arena, Step step, const Pipeline *input, const StepOptions *options,
                     Strings *changes, Error *error)
{
    const StepInfo *info = &steps[step];
    Pipeline *pipeline = pipeline_clone(arena, input);
    pipeline_prune(pipeline);
    rounding_forget(pipeline);
    if (!info->apply(pipeline, options, changes, error))
        return NULL;
    pipeline_prune(pipeline);
    if (!step_was_applied(step, pipeline))
        vec_push(arena, &pipeline->steps, info->name);
    if (!pipeline_validate(pipeline, error)) {
        error_hint(error, "This is in what the step '%s' made of the pipeline.", info->name);
        return NULL;
    }
    return pipeline;
}
