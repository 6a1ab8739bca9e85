/* A pipeline on disk: pipeline.yaml beside its shaders and arrays. docs/pipeline.md has the format.
 */
#ifndef GLSTEP_CORE_PIPELINE_PIPELINE_FILE_H
#define GLSTEP_CORE_PIPELINE_PIPELINE_FILE_H

#include "core/base/file.h"
#include "core/pipeline/pipeline.h"

enum {
    PIPELINE_FILE_VERSION = 1,
    PIPELINE_MAX_SHADER_BYTES = 16 << 20,
    PIPELINE_MAX_BINARY_BYTES = 64 << 20,
    PIPELINE_MAX_EXPRESSION_DEPTH = 64,
    /* Of what a file makes from little: random arrays, conversions, arrays sent as blocks. */
    PIPELINE_MAX_MADE_MIB = 512,
};

/* Reads and validates a pipeline file, or a folder's pipeline.yaml. `inputs` may be NULL. Its
 * arrays replace the inputs' defaults, and so settle the sizes that the file takes from an input;
 * the goldens then no longer apply and are dropped. */
Pipeline *pipeline_load(Arena *arena, const char *path, const Arrays *inputs, Error *error);
/* The same, with other defaults for the parameters: each setting is NAME=VALUE, as --set takes it.
 * The goldens are then those of a test vector with these values, or none. */
Pipeline *pipeline_load_at(Arena *arena, const char *path, const Arrays *inputs, Strings settings,
                           Error *error);

/* The same from and to memory, with nothing lost but locations and the shaders' folders.
 * bundle_write() puts one on disk. */
Pipeline *pipeline_from_bundle(Arena *arena, const Bundle *bundle, Error *error);
bool pipeline_to_bundle(Arena *arena, const Pipeline *pipeline, Bundle *bundle, Error *error);

#endif
