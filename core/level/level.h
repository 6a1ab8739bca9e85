/* The API levels, and what each of them takes. Nothing here makes a GL call. */
#ifndef GLSTEP_CORE_LEVEL_LEVEL_H
#define GLSTEP_CORE_LEVEL_LEVEL_H

#include "core/level/feature.h"

/* Those that run pipelines come first. gles31 has only an FFT. */
typedef enum Level {
    LEVEL_GL13,
    LEVEL_GL20,
    LEVEL_GLES2,
    LEVEL_GLSC2,
    PIPELINE_LEVEL_COUNT,
    LEVEL_GLES31 = PIPELINE_LEVEL_COUNT,
    LEVEL_COUNT
} Level;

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

static inline bool level_is_fft_only(Level level)
{
    return level >= PIPELINE_LEVEL_COUNT;
}

/* For a level that has only an FFT this is ERROR_USAGE, and names the level to use. */
bool level_takes_pipelines(Level level, Error *error);

/* The error lists the levels. The first takes only a level that runs pipelines. */
bool level_parse(const char *name, Level *level, Error *error);
bool level_parse_any(const char *name, Level *level, Error *error);

/* Whether it stands for an FFT in compute shaders. It then has ports, and nothing else. */
static inline bool pipeline_is_outline(const Pipeline *pipeline)
{
    return pipeline->recorded_from && pipeline->commands.count == 0;
}

/* A level never emulates. For a feature that neither its API nor the pipeline's extensions give,
 * this is ERROR_REFUSED, with the place and the step that removes the feature. */
bool level_accepts(Level level, const Pipeline *pipeline, Error *error);
/* Adds a line to a refusal for each feature of the pipeline that the level lacks and no step
 * removes.
 */
void level_list_obstacles(Level level, const Pipeline *pipeline, EsExtensions offered,
                          Error *error);

/* The oldest level that accepts the pipeline. */
bool level_for_pipeline(const Pipeline *pipeline, Level *level, Error *error);

/* All zeros at a level that has no compute shaders. */
typedef struct ComputeLimits {
    int shared_bytes; /* of a work group */
    int threads;      /* likewise */
    int buffer_bytes; /* of one storage block */
} ComputeLimits;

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
    ComputeLimits compute;
} Limits;

typedef struct DriverInfo {
    const char *vendor;
    const char *renderer;
    const char *version;
    Limits limits;
    EsExtensions extensions;
} DriverInfo;

#endif
