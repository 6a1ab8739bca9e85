/* The shaders that a draw runs. */
#ifndef GLSTEP_CORE_PIPELINE_PROGRAM_H
#define GLSTEP_CORE_PIPELINE_PROGRAM_H

#include "core/gl/shader.h"

typedef struct Program {
    const char *name;
    size_t index; /* in Pipeline.programs */
    Location location;
    const Shader *shaders[STAGE_COUNT]; /* NULL is the fixed stage */
    /* Its fragment shader is Brook source, and this is the kernel to run; else NULL. Only a
     * pipeline that has just been read has one: see migrate/brook/expand.h. */
    const char *kernel;
    const struct KernelOrigin *made_from; /* the kernel that its shader was made of, or NULL */
    bool offline;                         /* loaded as a binary, and never compiled by its level */
    bool sizes_points; /* in a runner: the request says that its vertex shader does */
    Bytes binary;      /* its container; empty until it has been compiled */
} Program;

#endif
