/* Finds the shaders that a driver's binary was made from. A binary does not hold them, and capture
 * needs them to follow a program that only loads binaries. docs/binaries.md says where it looks. */
#ifndef GLSTEP_CORE_BINARY_SOURCES_H
#define GLSTEP_CORE_BINARY_SOURCES_H

#include "core/base/vec.h"
#include "core/pipeline/program.h"

#include <stdint.h>

typedef struct BinarySources {
    uint64_t hash;                   /* of the bytes that glProgramBinary takes */
    const char *stages[STAGE_COUNT]; /* NULL while they are not known */
} BinarySources;

/* glstep's folder in the user's cache, or NULL if the user has no home. */
const char *cache_root(Arena *arena);

/* Both write to the cache, which only helps, so a failure is no error. */
void sources_remember(Arena *arena, const BinarySources *sources);
/* For a program with a container. */
void sources_remember_program(Arena *arena, const Program *program, Bytes container);

/* Fills in the stages that are missing: from the cache, or else from a container with that binary
 * and two shader files with its source hash, which lie in or just below the folders. */
void sources_find(Arena *arena, BinarySources *wanted, size_t count, const Strings *folders);

#endif
