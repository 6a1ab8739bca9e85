/* One draw of a kernel in a pipeline, with its textures and uniforms matched to the parameters. */
#ifndef GLSTEP_MIGRATE_BROOK_CALL_H
#define GLSTEP_MIGRATE_BROOK_CALL_H

#include "core/pipeline/parameters.h"
#include "shader/brook/kernel.h"

typedef struct CallOperand {
    const KernelVariable *parameter;
    KernelParts parts;
    Texture **textures;     /* by part */
    const Formula **values; /* of a constant, by part */
    const Formula *domain;  /* x, y, width and height; NULL for a constant */
    bool is_whole;          /* the draw names no domain */
} CallOperand;

/* Returns one operand for each parameter. An iterator gets a texture, and pushes the command that
 * fills it to `uploads`. */
CallOperand *call_match(Pipeline *pipeline, const Kernel *kernel, const Command *command,
                        Commands *uploads, Error *error);

/* A rectangle for values of this type. */
NEVER_NULL Texture *call_add_texture(Pipeline *pipeline, const char *name, KernelType type,
                                     const Formula *size);

#endif
