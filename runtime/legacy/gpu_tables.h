/* What `glstep bridge` writes in the terms of the run time that all ports share. */
#ifndef GLSTEP_RUNTIME_LEGACY_GPU_TABLES_H
#define GLSTEP_RUNTIME_LEGACY_GPU_TABLES_H

#include "runtime/pass.h"

typedef struct LegacyGpuTables {
    GlrtProgram *programs;
    size_t program_count;
    GlrtProgram *copier;
    GlrtTexture *textures; /* by LegacyPlane.index */
    uint32_t units;
} LegacyGpuTables;

extern const LegacyGpuTables legacy_gpu_tables;

#endif
