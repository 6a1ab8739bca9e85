/* Lint as a refusal. OpenGL SC compiles nothing at run time, and its binaries come from a driver
 * that takes more than SC promises. So glstep itself holds their shaders to SC's language. */
#ifndef GLSTEP_MIGRATE_LINT_GATE_H
#define GLSTEP_MIGRATE_LINT_GATE_H

#include "core/level/level.h"

/* ERROR_REFUSED gives the first thing in a GLSL ES shader that the level lacks, as lint finds it.
 */
bool lint_accepts_program(Level level, EsExtensions extensions, const Program *program,
                          Error *error);
/* The same for each program, with any extension that the level can have. A level with a compiler
 * judges shaders itself, and is not checked. */
bool lint_accepts_pipeline(Level level, const Pipeline *pipeline, Error *error);

#endif
