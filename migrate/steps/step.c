/* The table of steps, their order, and what is done around each of them. */
#include "core/pipeline/file/conventions.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/print.h"

#include <string.h>

/* A step that gives fixed stages shaders on its way needs these gone, so that each is verified by
 * its own step. */
#define RARE_SHADING (FEATURE(FOG) | FEATURE(COMBINERS) | FEATURE(TEXGEN) | FEATURE(LIGHTING_MODES))

#define STAMPS (FEATURE(BITMAPS) | FEATURE(PIXEL_RECTANGLES))
/* What a step needs gone to move vertices about in their shader. */
#define BEFORE_RASTER (FEATURE(BEGIN_END) | FEATURE(ASSEMBLY) | RARE_SHADING)
#define RARE_RASTER                                                                                \
    (FEATURE(POLYGON_STYLES) | FEATURE(LINE_STYLES) | FEATURE(WIDE_LINES) | FEATURE(POINT_STYLES))

/* A step stands after those that remove what it needs gone. */
static const StepInfo steps[STEP_COUNT] = {
    [STEP_EVALUATORS] = {"evaluators", "Bezier curves and surfaces become their vertices",
                         .apply = step_evaluators, .is_optional = true},
    [STEP_RETAINED] = {"retained", "begin/end blocks become vertex buffers",
                       .needs = FEATURE(EVALUATORS), .adds = FEATURE(VERTEX_BUFFERS),
                       .apply = step_retained},
    [STEP_GLSL] = {"glsl", "ARB assembly becomes GLSL", .adds = FEATURE(GLSL), .apply = step_glsl},
    [STEP_FOG] = {"fog", "fog moves into the fragment shader", .needs = FEATURE(ASSEMBLY),
                  .apply = step_fog, .is_optional = true},
    [STEP_COMBINE] = {"combine", "GL_COMBINE, GL_BLEND and LOD bias move into the fragment shader",
                      .needs = FEATURE(ASSEMBLY), .apply = step_combine, .is_optional = true},
    [STEP_TEXGEN] = {"texgen", "glTexGen moves into the vertex shader", .needs = FEATURE(ASSEMBLY),
                     .apply = step_texgen, .is_optional = true},
    [STEP_LIGHTING] = {"lighting",
                       "two-sided lighting, its other modes and the colour sum move into shaders",
                       .needs = FEATURE(ASSEMBLY), .apply = step_lighting, .is_optional = true},
    [STEP_LOGIC] = {"logic", "logic operations become blending, or arithmetic in the shader",
                    .needs = BEFORE_RASTER, .apply = step_logic, .is_optional = true},
    [STEP_BITMAPS] = {"bitmaps", "bitmaps become triangles that look an atlas of glyphs up",
                      .needs = FEATURE(ASSEMBLY) | RARE_SHADING, .adds = FEATURE(VERTEX_BUFFERS),
                      .apply = step_bitmaps, .is_optional = true},
    [STEP_PIXELS] = {"pixels",
                     "zoomed, tested or blended pixel rectangles become textured triangles",
                     .needs = FEATURE(ASSEMBLY) | RARE_SHADING, .adds = FEATURE(VERTEX_BUFFERS),
                     .apply = step_pixels, .is_optional = true},
    [STEP_FUSE] = {"fuse", "a pass moves into the shader of the pass that reads its result",
                   .needs = BEFORE_RASTER | STAMPS, .apply = step_fuse, .is_on_request = true},
    [STEP_SPLIT] = {"split", "a pass with several render targets becomes one pass a target",
                    .needs = FEATURE(ASSEMBLY) | RARE_SHADING | FEATURE(LOGIC_OPS) | STAMPS,
                    .apply = step_split},
    [STEP_LAYERS] = {"layers", "cube maps and 3D textures become 2D textures",
                     .needs = FEATURE(ASSEMBLY) | RARE_SHADING | STAMPS, .apply = step_layers,
                     .is_optional = true},
    [STEP_NORMALIZE] = {"normalize",
                        "rectangle textures become 2D, and wrapping moves into the shader",
                        .needs = FEATURE(ASSEMBLY) | RARE_SHADING | FEATURE(LOGIC_OPS) | STAMPS,
                        .apply = step_normalize},
    [STEP_POLYGONS] = {"polygons",
                       "outlined polygons become lines or points, and their stipple a texture",
                       .needs = BEFORE_RASTER, .apply = step_polygons, .is_optional = true},
    [STEP_LINES] = {"lines", "wide, stippled and smooth lines become triangles",
                    .needs = BEFORE_RASTER | FEATURE(POLYGON_STYLES), .apply = step_lines,
                    .is_optional = true},
    [STEP_POINTS] = {"points", "wide and smooth points and sprites become triangles",
                     .needs = BEFORE_RASTER | FEATURE(POLYGON_STYLES), .apply = step_points,
                     .is_optional = true},
    /* An outline would show the diagonals. */
    [STEP_TRIANGLES] = {"triangles", "quads, quad strips and polygons become triangles",
                        .needs = FEATURE(BEGIN_END) | FEATURE(POLYGON_STYLES),
                        .apply = step_triangles},
    /* A driver may cut a quad along its other diagonal once a plane clips it. */
    [STEP_CLIP] = {"clip", "clip planes become a discard in the fragment shader",
                   .needs = FEATURE(ASSEMBLY) | FEATURE(QUADS), .apply = step_clip,
                   .is_optional = true},
    [STEP_BUILTINS] = {"builtins",
                       "the fixed stages and gl_* state become shaders, attributes and uniforms",
                       .needs = FEATURE(BEGIN_END) | FEATURE(ASSEMBLY) | RARE_SHADING | STAMPS |
                                RARE_RASTER | FEATURE(LOGIC_OPS) | FEATURE(CLIP_PLANES),
                       .apply = step_builtins},
    [STEP_PACK] = {"pack", "float textures become RGBA8, encoded and decoded in the shader",
                   .needs = FEATURE(DRAW_BUFFERS) | FEATURE(RECTANGLES), .apply = step_pack},
    [STEP_ESSL] = {"essl", "GLSL becomes GLSL ES 1.00",
                   .needs = FEATURE(QUADS) | FEATURE(FIXED_STAGES) | FEATURE(RECTANGLES) |
                            FEATURE(FLOAT_TEXTURES) | FEATURE(3D_TEXTURES),
                   .adds = FEATURE(ESSL), .apply = step_essl},
    /* SC 2.0 may be able to draw to RGB8, but does not promise it. */
    [STEP_OFFLINE] = {"offline", "programs become binaries, and storage becomes immutable",
                      .needs = FEATURE(GLSL) | FEATURE(LUMINANCE) | FEATURE(RGB_TARGETS) |
                               FEATURE(WIDE_LINES) | FEATURE(CUBE_MAPS),
                      .adds = FEATURE(BINARIES) | FEATURE(IMMUTABLE_STORAGE),
                      .apply = step_offline},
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
    SCRATCH_ARENA(arena);
    Text names = {.arena = &arena};
    for (Step i = 0; i < STEP_COUNT; i++)
        text_format(&names, "%s%s", i > 0 ? ", " : "", steps[i].name);
    error_set(error, ERROR_USAGE, "there is no step '%s'", name);
    error_hint(error, "The steps are %s.", text_string(&names));
    return false;
}

Features step_removes(Step step)
{
    Features removed = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const char *name = feature_info(feature)->step;
        removed |= (Features)(name && string_equal(name, steps[step].name)) << feature;
    }
    return removed;
}

/* The steps that remove what is unwanted, and what those need gone, as far as all that they add is
 * tolerated or removed again. An optional step counts only for a feature that is `used`. */
static StepList steps_that_remove(Features unwanted, Features tolerated, Features used,
                                  Features given)
{
    bool is_wanted[STEP_COUNT] = {0};
    for (Step step = STEP_COUNT; step-- > 0;) {
        const Features work = step_removes(step) & (steps[step].is_optional ? used : ~(Features)0);
        is_wanted[step] = (work & unwanted) && !(steps[step].adds & ~tolerated);
        /* The step that leads to ES needs nothing gone that extensions give. */
        const Features spared = steps[step].adds & FEATURE(ESSL) ? given : 0;
        unwanted |= is_wanted[step] ? steps[step].needs & ~spared : 0;
        tolerated |= is_wanted[step] ? step_removes(step) : 0;
    }
    StepList list = {.given = given};
    for (Step step = 0; step < STEP_COUNT; step++) {
        if (is_wanted[step])
            list.items[list.count++] = step;
    }
    return list;
}

/* The step, after all that it needs. */
static StepList chain_of(Step step, Features used, Features given)
{
    const Features removed = step_removes(step);
    if (!steps[step].is_on_request)
        return steps_that_remove(removed, ~(Features)0, used | removed, given);
    StepList list = steps_that_remove(steps[step].needs, ~(Features)0, used, given);
    list.items[list.count++] = step;
    return list;
}

StepList steps_for_step(Step step)
{
    return chain_of(step, 0, 0);
}

StepList steps_for_level(Level level)
{
    const LevelInfo *info = level_info(level);
    return steps_that_remove(~info->has | info->retires, info->has, 0, 0);
}

StepList steps_for_port(Level level, const StepOptions *options, const Pipeline *source)
{
    const LevelInfo *info = level_info(level);
    Features has = level_features(level, options->extensions);
    if (options->packing.count > 0)
        has &= info->has | ~step_removes(STEP_PACK);
    const Features given = has & ~info->has;
    /* A step whose work the extensions take over is left only what the source uses beyond them. */
    Features spared = 0;
    for (Step step = 0; step < STEP_COUNT; step++)
        spared |= step_removes(step) & given ? step_removes(step) : 0;
    const Features unwanted = (~has & ~spared) | pipeline_features(source, ~has & spared);
    return steps_that_remove(unwanted | info->retires, has, 0, given);
}

Level step_level(Step step)
{
    const StepList chain = steps_for_step(step);
    Features used = 0;
    for (size_t i = 0; i < chain.count; i++)
        used = (used & ~step_removes(chain.items[i])) | steps[chain.items[i]].adds;
    return level_with(used);
}

Level step_level_after(Step step, Level level)
{
    if (steps[step].is_on_request && level_has(level, FEATURE(ESSL)))
        return level;
    return level_has(level, step_removes(step)) ? step_level(step) : level;
}

Features steps_optional_features(const Pipeline *pipeline)
{
    Features optional = 0;
    for (Step step = 0; step < STEP_COUNT; step++)
        optional |= steps[step].is_optional ? step_removes(step) : 0;
    return pipeline_features(pipeline, optional);
}

/* Adds the step, after all that it needs, unless the list has them. */
static void add_with_needs(StepList *list, bool is_listed[STEP_COUNT], Step step, Features used)
{
    const StepList chain = chain_of(step, used, list->given);
    for (size_t i = 0; i < chain.count; i++) {
        if (!is_listed[chain.items[i]])
            list->items[list->count++] = chain.items[i];
        is_listed[chain.items[i]] = true;
    }
}

static StepList with_step(StepList list, Step step)
{
    StepList merged = {.given = list.given};
    bool is_merged[STEP_COUNT] = {0};
    for (size_t i = 0; i <= list.count; i++) {
        if (i == list.count || list.items[i] > step)
            add_with_needs(&merged, is_merged, step, 0);
        if (i < list.count && !is_merged[list.items[i]]) {
            merged.items[merged.count++] = list.items[i];
            is_merged[list.items[i]] = true;
        }
    }
    return merged;
}

StepList steps_with(StepList list, StepList added)
{
    for (size_t i = 0; i < added.count; i++)
        list = with_step(list, added.items[i]);
    return list;
}

/* Each optional step goes before the first listed step that follows it in a whole migration. */
static StepList with_optional_steps(StepList list, Features used)
{
    StepList all = {.given = list.given}, merged = all;
    bool is_needed[STEP_COUNT] = {0}, is_merged[STEP_COUNT] = {0};
    for (size_t i = 0; i < list.count; i++)
        add_with_needs(&all, is_needed, list.items[i], used);
    for (size_t i = 0; i < list.count; i++) {
        for (Step earlier = 0; earlier < list.items[i]; earlier++) {
            if (is_needed[earlier] && steps[earlier].is_optional)
                add_with_needs(&merged, is_merged, earlier, used);
        }
        add_with_needs(&merged, is_merged, list.items[i], used);
    }
    return merged;
}

StepList steps_due(StepList list, const Pipeline *source, Level level)
{
    const Features used = steps_optional_features(source);
    if (used)
        list = with_optional_steps(list, used);
    Features needs = 0;
    for (size_t i = 0; i < list.count; i++)
        needs |= steps[list.items[i]].needs;
    StepList due = {0};
    for (size_t i = 0; i < list.count; i++) {
        const Step step = list.items[i];
        level = step_level_after(step, level);
        if (level == step_level(step) || steps[step].is_on_request ||
            pipeline_find_feature(source, step_removes(step) & needs).feature)
            due.items[due.count++] = step;
    }
    return due;
}

bool step_was_applied(Step step, const Pipeline *pipeline)
{
    return strings_contain(&pipeline->steps, steps[step].name);
}

static bool is_essl_for_desktop(const Shader *shader)
{
    return shader && shader->language == LANGUAGE_GLSL && shader->source &&
           language_of_source(shader->source) == LANGUAGE_ESSL;
}

/* A desktop level can run `#version 100`, but links it with no other version. So where a step has
 * printed one stage of such a program as desktop GLSL, the other follows. */
static bool match_versions(Pipeline *pipeline, Error *error)
{
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const Shader **shaders = pipeline->programs.items[i]->shaders;
        const bool is_vertex = is_essl_for_desktop(shaders[STAGE_VERTEX]);
        if (is_vertex == is_essl_for_desktop(shaders[STAGE_FRAGMENT]))
            continue;
        const Shader **old = &shaders[is_vertex ? STAGE_VERTEX : STAGE_FRAGMENT];
        Tree *tree = glsl_parse_shader(pipeline->arena, *old, error);
        *old = tree ? tree_to_shader(pipeline->arena, tree, NULL, error) : NULL;
        if (!*old)
            return false;
    }
    return true;
}

/* A step would silently drop a feature that it expects an optional step to have removed. */
static bool check_optional_steps_ran(const StepInfo *info, const Pipeline *pipeline,
                                     const StepOptions *options, Error *error)
{
    const Features given = extension_features(options->extensions | pipeline->extensions);
    const FeatureUse use =
        pipeline_find_feature(pipeline, info->needs & ~given & steps_optional_features(pipeline));
    return !use.feature || fail_at(error, ERROR_REFUSED, use.location,
                                   "%s '%s': the step '%s' must come before '%s'", use.kind,
                                   use.name, use.feature->step, info->name);
}

/* Brings an ES pipeline's record up to date. What only its shaders show stays as `essl` left it. */
static void record_extensions(Pipeline *pipeline, Step step, EsExtensions offered)
{
    if (!step_was_applied(STEP_ESSL, pipeline) && !step_was_applied(STEP_OFFLINE, pipeline) &&
        !pipeline_find_feature(pipeline, FEATURE(ESSL)).feature)
        return;
    const Level level =
        step_level(step_was_applied(STEP_OFFLINE, pipeline) ? STEP_OFFLINE : STEP_ESSL);
    const EsExtensions candidates = pipeline->extensions | offered | es_extensions_assumed();
    /* Their features show whether these are still needed. */
    const EsExtensions open = es_extensions_complete(
        extensions_for(step_removes(step) | level_info(level)->has, pipeline->extensions));
    pipeline->extensions = (pipeline->extensions & ~open) |
                           pipeline_uses_extensions(pipeline, candidates & level_extensions(level));
}

Pipeline *step_apply_once(Arena *arena, Step step, const Pipeline *input,
                          const StepOptions *options, StepReport *report, Error *error)
{
    const StepInfo *info = &steps[step];
    Pipeline *pipeline = pipeline_clone(arena, input);
    pipeline_prune(pipeline);
    if (!check_optional_steps_ran(info, pipeline, options, error))
        return NULL;
    rounding_forget(pipeline);
    if (!info->apply(pipeline, options, report, error) || !match_versions(pipeline, error))
        return NULL;
    pipeline_prune(pipeline);
    if (!step_was_applied(step, pipeline))
        vec_push(arena, &pipeline->steps, info->name);
    record_extensions(pipeline, step, options->extensions);
    if (!pipeline_validate(pipeline, error)) {
        error_hint(error, "This is in what the step '%s' made of the pipeline.", info->name);
        return NULL;
    }
    return pipeline;
}

Pipeline *steps_apply_offline(Arena *arena, Pipeline *input, Error *error)
{
    const StepList due = steps_due(steps_for_step(STEP_OFFLINE), input, step_level(STEP_OFFLINE));
    for (size_t i = 0; input && i < due.count; i++)
        input = step_apply(arena, due.items[i], input, &(StepOptions){0}, &(StepReport){0}, error);
    return input;
}
