/* What `glstep bridge` writes in the terms of the run time that all ports share. */
#ifndef GLSTEP_RUNTIME_LEGACY_GPU_TABLES_H
#define GLSTEP_RUNTIME_LEGACY_GPU_TABLES_H

#include "runtime/legacy/tables.h"
#include "runtime/pass.h"

typedef struct LegacyGpuTables {
    GlrtProgram *programs;
    size_t program_count;
    GlrtProgram *copier;
    GlrtTexture *textures; /* by LegacyPlane.index */
    uint32_t units;
    /* glrt_check_loops() and its row, if any part is watched. */
    void (*check_loops)(Glrt *rt, const GlrtPass *pass, const GlrtProgram *checker,
                        GlrtTexture *witness, uint8_t *row);
    uint8_t *row;
} LegacyGpuTables;

extern const LegacyGpuTables legacy_gpu_tables;

#endif
