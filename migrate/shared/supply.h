/* Gives the CPU evaluator a draw's uniforms and vertices. */
#ifndef GLSTEP_MIGRATE_SHARED_SUPPLY_H
#define GLSTEP_MIGRATE_SHARED_SUPPLY_H

#include "core/pipeline/command.h"
#include "shader/eval/eval.h"

/* The lanes of the shader's own structs and of samplers are left as they are. */
void supply_uniform(Interval *lanes, const Symbol *symbol, const Draw *draw);
void supply_uniforms(const Evaluator *evaluator, Symbols uniforms, const Draw *draw);

/* The geometry must be in buffers. */
AttributeValue vertex_value(const Draw *draw, Attribute attribute, uint32_t vertex);
void supply_vertex(const Evaluator *evaluator, Symbols attributes, const Draw *draw,
                   uint32_t vertex);

#endif
