/* The programs with which a checking build finds a loop that its limit cut short. */
#ifndef GLSTEP_MIGRATE_EMIT_LOOPS_H
#define GLSTEP_MIGRATE_EMIT_LOOPS_H

#include "core/pipeline/pipeline.h"

bool program_limits_loops(const Program *program);
/* A program that draws only where one of those loops is cut short. It has no binary yet. */
Program *loop_checker(Arena *arena, const Program *program, Error *error);

#endif
