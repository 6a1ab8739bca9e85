/* The things that one API level has and another lacks. Levels and steps are described by them. */
#ifndef GLSTEP_CORE_LEVEL_FEATURE_H
#define GLSTEP_CORE_LEVEL_FEATURE_H

#include "core/pipeline/pipeline.h"

/* A refusal names the first that a level lacks, so they stand in the order of the steps. */
typedef enum Feature {
    FEATURE_ESSL,
    FEATURE_BINARIES,
    FEATURE_IMMUTABLE_STORAGE,
    FEATURE_EVALUATORS,
    FEATURE_BEGIN_END,
    FEATURE_ASSEMBLY,
    FEATURE_FOG,
    FEATURE_COMBINERS,
    FEATURE_TEXGEN,
    FEATURE_LIGHTING_MODES,
    FEATURE_LOGIC_OPS,
    FEATURE_BITMAPS,
    FEATURE_PIXEL_RECTANGLES,
    FEATURE_DRAW_BUFFERS,
    FEATURE_RECTANGLES,
    FEATURE_BORDERS,
    FEATURE_ODD_REPEAT,
    FEATURE_POLYGON_STYLES,
    FEATURE_LINE_STYLES,
    FEATURE_WIDE_LINES, /* every level takes a width, but ES and SC may draw one pixel */
    FEATURE_POINT_STYLES,
    FEATURE_QUADS,
    FEATURE_WIDE_INDICES,
    FEATURE_CLIP_PLANES,
    FEATURE_FIXED_STAGES,
    FEATURE_BUILTIN_ATTRIBUTES,
    FEATURE_FIXED_STATE,
    FEATURE_FLOAT_TEXTURES,
    FEATURE_FLOAT_TARGETS,
    FEATURE_FLOAT_FILTERS,
    FEATURE_FLOAT_BLENDING,
    FEATURE_FLOAT_CONVERSIONS,
    FEATURE_INTENSITY,
    FEATURE_LUMINANCE_TARGETS,
    FEATURE_RGB_TARGETS,
    FEATURE_GLSL,
    FEATURE_1D_TEXTURES,
    FEATURE_VERTEX_BUFFERS,
    FEATURE_COMPILER,
    FEATURE_MUTABLE_STORAGE,
    FEATURE_LUMINANCE,
    FEATURE_COPIES,
    FEATURE_OBLONG_MATRICES,
    FEATURE_3D_TEXTURES,
    FEATURE_ODD_MIPMAPS,
    FEATURE_SHORT_MIPMAPS,
    FEATURE_DEPTH_TEXTURES,
    FEATURE_SHADOW_LOOKUPS,
    FEATURE_DEPTH_DATA,
    FEATURE_BYTE_TARGETS,
    FEATURE_DEEP_DEPTHS,
    FEATURE_STENCILS,
    FEATURE_CUBE_MAPS,
    FEATURE_SEPARATE_STATE,
    FEATURE_BLEND_MINMAX,
    /* These show in a level's calls, and never in a pipeline. */
    FEATURE_DESKTOP_CALLS,
    FEATURE_BOUNDED_CALLS, /* glReadnPixels and glDrawRangeElements, in place of the plain ones */
    FEATURE_DELETION,
    FEATURE_COUNT,
} Feature;

/* A set, written as `FEATURE(GLSL) | FEATURE(QUADS)`. */
typedef uint64_t Features;
_Static_assert(FEATURE_COUNT <= 64, "a set has one bit a feature");
#define FEATURE(name) ((Features)1 << FEATURE_##name)

/* A part that any of the sets and tests finds uses the feature. */
typedef struct FeatureInfo {
    const char *name;   /* as it follows "has no" */
    const char *step;   /* that removes it from a pipeline, or NULL */
    const char *advice; /* where no step helps */
    unsigned targets;   /* these three have one bit for each value that shows the feature */
    unsigned formats;
    unsigned languages;
    bool (*texture)(const Texture *texture);
    bool (*program)(const Program *program);
    bool (*geometry)(const Geometry *geometry);
    bool (*command)(const Command *command);
} FeatureInfo;

NEVER_NULL const FeatureInfo *feature_info(Feature feature);

typedef struct FeatureUse {
    const FeatureInfo *feature; /* NULL for none */
    const char *kind;           /* of the part that uses it */
    const char *name;
    Location location;
} FeatureUse;

/* The first of these features that the pipeline uses. */
FeatureUse pipeline_find_feature(const Pipeline *pipeline, Features features);
/* All of these features that the pipeline uses. */
Features pipeline_features(const Pipeline *pipeline, Features features);

#endif
