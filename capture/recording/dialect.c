#include "capture/recording/dialect.h"

#include "core/level/level.h"
#include "shader/glsl/glsl.h"

#include <string.h>

static void set_offline(Pipeline *pipeline, bool is_offline)
{
    for (size_t i = 0; i < pipeline->programs.count; i++)
        pipeline->programs.items[i]->offline = is_offline;
    for (size_t i = 0; i < pipeline->textures.count; i++)
        pipeline->textures.items[i]->immutable = is_offline;
}

/* A desktop driver compiles GLSL ES with its precisions, if the shader says `#version 100`
 * (ARB_ES2_compatibility). So the results stay those of the ES driver. */
static void label_as_desktop(Pipeline *pipeline)
{
    Arena *arena = pipeline->arena;
    Map labelled = {0};
    for (size_t i = 0; i < pipeline->programs.count * STAGE_COUNT; i++) {
        const Shader **shader =
            &pipeline->programs.items[i / STAGE_COUNT]->shaders[i % STAGE_COUNT];
        if (!*shader || (*shader)->language != LANGUAGE_ESSL)
            continue;
        MapEntry *entry = map_enter(arena, &labelled, bytes_of_string((*shader)->file));
        const char *head = glsl_has_word((*shader)->source, "version") ? "" : "#version 100\n";
        if (!entry->value)
            entry->value =
                (void *)shader_new(arena, (*shader)->file, (*shader)->stage, LANGUAGE_GLSL,
                                   arena_format(arena, "%s%s", head, (*shader)->source));
        *shader = entry->value;
    }
}

/* Whether the pipeline needs more than the level has. It then gets a note. */
static bool exceeds(Pipeline *pipeline, Level level)
{
    const LevelInfo *info = level_info(level);
    const FeatureUse use = pipeline_find_feature(pipeline, ~info->has);
    if (use.feature)
        vec_push(pipeline->arena, &pipeline->notes,
                 arena_format(pipeline->arena,
                              "The program uses more than %s has: %s (%s '%s'). It runs only where "
                              "the driver offers that, and the pipeline is one for %s.",
                              info->name, use.feature->name, use.kind, use.name,
                              level_name(info->ported_from)));
    return use.feature != NULL;
}

void fit_to_level(Pipeline *pipeline)
{
    if (pipeline_find_feature(pipeline, FEATURE(BINARIES)).feature) {
        set_offline(pipeline, true);
        if (!exceeds(pipeline, level_with(FEATURE(BINARIES))))
            return;
        set_offline(pipeline, false);
    }
    if (pipeline_find_feature(pipeline, FEATURE(ESSL)).feature &&
        exceeds(pipeline, level_with(FEATURE(ESSL))))
        label_as_desktop(pipeline);
}
