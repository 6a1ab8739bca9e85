/* The table of levels. */
#include "core/level/level.h"

#include "core/level/extensions.h"

#define FIXED_SHADING                                                                              \
    (FEATURE(EVALUATORS) | FEATURE(BITMAPS) | FEATURE(PIXEL_RECTANGLES) | FEATURE(FOG) |           \
     FEATURE(COMBINERS) | FEATURE(TEXGEN) | FEATURE(LIGHTING_MODES) | FEATURE(CLIP_PLANES))
#define FIXED_RASTER                                                                               \
    (FEATURE(POLYGON_STYLES) | FEATURE(LINE_STYLES) | FEATURE(POINT_STYLES) | FEATURE(LOGIC_OPS))
#define DESKTOP_ONLY                                                                               \
    (FIXED_SHADING | FIXED_RASTER | FEATURE(DESKTOP_CALLS) | FEATURE(BEGIN_END) |                  \
     FEATURE(ASSEMBLY) | FEATURE(DRAW_BUFFERS) | FEATURE(RECTANGLES) | FEATURE(BORDERS) |          \
     FEATURE(ODD_REPEAT) | FEATURE(QUADS) | FEATURE(WIDE_INDICES) | FEATURE(FIXED_STAGES) |        \
     FEATURE(BUILTIN_ATTRIBUTES) | FEATURE(FIXED_STATE) | FEATURE(FLOAT_TEXTURES) |                \
     FEATURE(INTENSITY) | FEATURE(LUMINANCE_TARGETS) | FEATURE(1D_TEXTURES) |                      \
     FEATURE(OBLONG_MATRICES) | FEATURE(3D_TEXTURES) | FEATURE(ODD_MIPMAPS) |                      \
     FEATURE(SHORT_MIPMAPS) | FEATURE(DEPTH_TEXTURES) | FEATURE(SHADOW_LOOKUPS) |                  \
     FEATURE(DEPTH_DATA) | FEATURE(FLOAT_TARGETS) | FEATURE(FLOAT_FILTERS) |                       \
     FEATURE(FLOAT_BLENDING) | FEATURE(FLOAT_CONVERSIONS) | FEATURE(BLEND_MINMAX))
/* ES and SC owe these to extensions that a port assumes, such as OES_rgb8_rgba8, or to a driver
 * that does more than it must. */
#define EVERYWHERE                                                                                 \
    (FEATURE(BYTE_TARGETS) | FEATURE(RGB_TARGETS) | FEATURE(DEEP_DEPTHS) | FEATURE(STENCILS) |     \
     FEATURE(WIDE_LINES))
#define ALL_BUT_SC                                                                                 \
    (FEATURE(COMPILER) | FEATURE(MUTABLE_STORAGE) | FEATURE(LUMINANCE) | FEATURE(COPIES) |         \
     FEATURE(CUBE_MAPS) | FEATURE(DELETION))

static const LevelInfo levels[LEVEL_COUNT] = {
    [LEVEL_GL13] = {"gl13", LEVEL_GL13, .has = DESKTOP_ONLY | ALL_BUT_SC | EVERYWHERE},
    [LEVEL_GL20] = {"gl20", LEVEL_GL13,
                    .has = DESKTOP_ONLY | ALL_BUT_SC | EVERYWHERE | FEATURE(VERTEX_BUFFERS) |
                           FEATURE(SEPARATE_STATE) | FEATURE(GLSL),
                    .retires = FEATURE(BEGIN_END) | FEATURE(ASSEMBLY)},
    [LEVEL_GLES2] = {"gles2", LEVEL_GL20,
                     .has = ALL_BUT_SC | EVERYWHERE | FEATURE(VERTEX_BUFFERS) |
                            FEATURE(SEPARATE_STATE) | FEATURE(ESSL)},
    [LEVEL_GLSC2] = {"glsc2", LEVEL_GLES2,
                     .has = EVERYWHERE | FEATURE(VERTEX_BUFFERS) | FEATURE(SEPARATE_STATE) |
                            FEATURE(ESSL) | FEATURE(BINARIES) | FEATURE(IMMUTABLE_STORAGE) |
                            FEATURE(BOUNDED_CALLS)},
    [LEVEL_GLES31] = {"gles31", LEVEL_GLES31, .has = 0},
};

const LevelInfo *level_info(Level level)
{
    return &levels[level];
}

bool level_takes_pipelines(Level level, Error *error)
{
    if (!level_is_fft_only(level))
        return true;
    error_set(error, ERROR_USAGE, "%s is a level for the FFT only, and has no pipelines",
              level_name(level));
    error_hint(error, "Use gles2: every ES 3.1 device runs that too.");
    return false;
}

bool level_parse_any(const char *name, Level *level, Error *error)
{
    for (Level candidate = 0; candidate < LEVEL_COUNT; candidate++) {
        if (string_equal(name, level_name(candidate))) {
            *level = candidate;
            return true;
        }
    }
    return fail(
        error, ERROR_USAGE,
        "unknown level '%s'; the levels are gl13, gl20, gles2 and glsc2, and gles31 for the FFT",
        name);
}

bool level_parse(const char *name, Level *level, Error *error)
{
    return level_parse_any(name, level, error) && level_takes_pipelines(*level, error);
}

Level level_with(Features features)
{
    Level level = 0;
    while (level + 1 < PIPELINE_LEVEL_COUNT && !level_has(level, features))
        level++;
    return level;
}

static FeatureUse find_lack(Level level, const Pipeline *pipeline)
{
    return pipeline_find_feature(pipeline, ~level_features(level, pipeline->extensions));
}

/* An extension of the shading language shows in no feature. */
static bool can_have_extensions(Level level, const Pipeline *pipeline, Error *error)
{
    const EsExtensions possible = level_extensions(level);
    FOR_EACH_ES_EXTENSION (extension, pipeline->extensions & ~possible & ~es_extensions_assumed()) {
        if (possible)
            return fail(error, ERROR_REFUSED, "'%s' needs %s, which %s cannot have", pipeline->name,
                        es_extension_name(extension), level_name(level));
    }
    return true;
}

static void hint_at_extension(const FeatureInfo *feature, Error *error)
{
    FOR_EACH_ES_EXTENSION (extension, extensions_giving((Features)1 << (feature - feature_info(0))))
        error_hint(error,
                   "Or use %s at gles2: give it to migrate's --extensions, or to the pipeline's "
                   "`extensions:`.",
                   es_extension_name(extension));
}

bool level_accepts(Level level, const Pipeline *pipeline, Error *error)
{
    if (level_is_fft_only(level))
        return pipeline_is_outline(pipeline) || level_takes_pipelines(level, error);
    const FeatureUse use = find_lack(level, pipeline);
    if (!use.feature)
        return can_have_extensions(level, pipeline, error);
    error_set_at(error, ERROR_REFUSED, use.location, "%s '%s': %s has no %s", use.kind, use.name,
                 level_name(level), use.feature->name);
    if (use.feature->step && levels[level].ported_from != level)
        error_hint(error, "The step '%s' removes that; 'glstep migrate --to %s' takes every step.",
                   use.feature->step, level_name(level));
    else if (use.feature->advice)
        error_hint(error, "%s", use.feature->advice);
    else
        error_hint(error, "The pipeline is written for a later level: run it there.");
    hint_at_extension(use.feature, error);
    return false;
}

void level_list_obstacles(Level level, const Pipeline *pipeline, EsExtensions offered, Error *error)
{
    const Features lacking = ~level_features(level, offered | pipeline->extensions);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureUse use =
            feature_info(feature)->advice
                ? pipeline_find_feature(pipeline, lacking & (Features)1 << feature)
                : (FeatureUse){0};
        if (!use.feature)
            continue;
        Error obstacle;
        error_set_at(&obstacle, ERROR_REFUSED, use.location, "%s '%s': %s has no %s", use.kind,
                     use.name, level_name(level), use.feature->name);
        error_hint(error, "No step removes this: %s. %s", obstacle.message, use.feature->advice);
    }
}

bool level_for_pipeline(const Pipeline *pipeline, Level *level, Error *error)
{
    for (Level candidate = 0; candidate < PIPELINE_LEVEL_COUNT; candidate++) {
        if (!find_lack(candidate, pipeline).feature) {
            *level = candidate;
            return true;
        }
    }
    /* The level that the programs are written for gives the refusal that says most. */
    const Features language =
        pipeline_find_feature(pipeline, FEATURE(BINARIES)).feature ? FEATURE(BINARIES)
        : pipeline_find_feature(pipeline, FEATURE(ESSL)).feature   ? FEATURE(ESSL)
                                                                   : FEATURE(GLSL);
    return level_accepts(level_with(language), pipeline, error);
}
