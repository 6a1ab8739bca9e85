/* The four API levels, and what each of them takes. Nothing here makes a GL call. */
#ifndef GLSTEP_CORE_LEVEL_LEVEL_H
#define GLSTEP_CORE_LEVEL_LEVEL_H

#include "core/level/feature.h"

typedef enum Level { LEVEL_GL13, LEVEL_GL20, LEVEL_GLES2, LEVEL_GLSC2, LEVEL_COUNT } Level;

typedef struct LevelInfo {
    const char *name;
    Level ported_from; /* itself, if no step leads to it */
    Features has;
    Features retires; /* of those, what a port to it leaves behind all the same */
} LevelInfo;

NEVER_NULL const LevelInfo *level_info(Level level);

static inline const char *level_name(Level level)
{
    return level_info(level)->name;
}

/* Whether it has all of them. */
static inline bool level_has(Level level, Features features)
{
    return (level_info(level)->has & features) == features;
}

/* The oldest level that has all of them. One must. */
Level level_with(Features features);

/* The error lists the levels. */
bool level_parse(const char *name, Level *level, Error *error);

/* A level never emulates. For a feature that neither its API nor the pipeline's extensions give,
 * this is ERROR_REFUSED, with the place and the step that removes the feature. */
bool level_accepts(Level level, const Pipeline *pipeline, Error *error);

/* The oldest level that accepts the pipeline. */
bool level_for_pipeline(const Pipeline *pipeline, Level *level, Error *error);

typedef struct Limits {
    int texture_size;
    int texture_units;
    int vertex_texture_units;
    int draw_buffers;
    int attributes;
    int varying_vectors;
    int vertex_uniform_vectors;
    int fragment_uniform_vectors;
    int fragment_precision_bits; /* of the best fragment float: 23 with highp, 10 without */
    int binary_formats;
    int extended_draw_buffers; /* with EXT_draw_buffers; only the runner knows it */
} Limits;

typedef struct DriverInfo {
    const char *vendor;
    const char *renderer;
    const char *version;
    Limits limits;
    EsExtensions extensions;
} DriverInfo;

#endif
