/* The words for a pipeline's enums, as files and messages have them: wrap_names.items[wrap].
 * format_info(), state_info() and element_info() name their own. */
#ifndef GLSTEP_CORE_PIPELINE_NAMES_H
#define GLSTEP_CORE_PIPELINE_NAMES_H

#include "core/base/names.h"
#include "core/pipeline/command.h"

extern const Names port_kind_names;
extern const Names target_names;
extern const Names encoding_names;
extern const Names filter_names;
extern const Names wrap_names;
extern const Names test_names;
extern const Names stage_names;
extern const Names language_names;
extern const Names primitive_names;
extern const Names attribute_kind_names;
extern const Names texture_env_names;
extern const Names blend_factor_names;
extern const Names blend_equation_names;
extern const Names stencil_op_names;
extern const Names winding_names;
extern const Names cull_names;
extern const Names raster_mode_names;
extern const Names sprite_origin_names;
extern const Names logic_op_names;
extern const Names command_kind_names;

/* "position", "texcoord1", "attrib3", or a GLSL attribute's own name. */
NEVER_NULL const char *attribute_text(Arena *arena, Attribute attribute);

#endif
