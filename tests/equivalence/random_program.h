/* Seeded random ARB programs, which between them use every instruction, binding and option. */
#ifndef GLSTEP_TESTS_EQUIVALENCE_RANDOM_PROGRAM_H
#define GLSTEP_TESTS_EQUIVALENCE_RANDOM_PROGRAM_H

#include "core/base/arena.h"

#include <stdint.h>

/* A valid vertex or fragment program that Mesa loads. */
NEVER_NULL const char *random_program(Arena *arena, uint64_t seed);

#endif
