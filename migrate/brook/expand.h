/* Brook kernels as programs of a pipeline. Each draw of one becomes ordinary GLSL draws as the
 * pipeline is opened, so no level and no step knows of Brook. docs/brook.md has the keys. */
#ifndef GLSTEP_MIGRATE_BROOK_EXPAND_H
#define GLSTEP_MIGRATE_BROOK_EXPAND_H

#include "core/pipeline/pipeline_file.h"
#include "shader/brook/kernel.h"

/* Program.made_from */
typedef struct KernelOrigin {
    const KernelFile *file;
    const Kernel *kernel;
} KernelOrigin;

/* pipeline_load_at(), and then pipeline_expand_kernels(). Users' pipelines are opened with this. */
Pipeline *pipeline_open(Arena *arena, const char *path, const Arrays *inputs, Strings settings,
                        Error *error);

/* Leaves a pipeline with no kernel as it is. */
bool pipeline_expand_kernels(Pipeline *pipeline, Error *error);

#endif
