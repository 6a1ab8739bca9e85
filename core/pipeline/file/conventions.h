/* The spellings and defaults of pipeline.yaml that its reader and its writer must agree on. */
#ifndef GLSTEP_CORE_PIPELINE_FILE_CONVENTIONS_H
#define GLSTEP_CORE_PIPELINE_FILE_CONVENTIONS_H

#include "core/pipeline/names.h"
#include "core/pipeline/pipeline_file.h"
#include "core/yaml/document.h"

#define PIPELINE_FILE_NAME "pipeline.yaml"
/* What comes before a GLSL attribute's name in a key. */
#define ATTRIBUTE_PREFIX "attribute "

/* "inputs", "constants", "outputs" or "checkpoints". */
NEVER_NULL const char *port_section(PortKind kind);
/* "local", "env", "vertex_local" or "vertex_env". */
NEVER_NULL const char *parameter_key(Stage stage, ParameterBank bank);

/* The value of a setting whose key is left out. A depth target brings the depth test, and lights
 * bring lighting. */
SettingValue setting_if_omitted(const DrawSetting *setting, const Draw *draw);

/* Gives the uniform the type that GLSL calls `name`, if there is one. */
bool uniform_type_parse(const char *name, Uniform *uniform);
NEVER_NULL const char *uniform_type_name(const Uniform *uniform);

/* What the text itself shows. */
Language language_of_source(const char *source);
/* ".vp", ".fp", ".vert" or ".frag". */
NEVER_NULL const char *shader_extension(const Shader *shader);

/* Texels in rows, each with `lanes` numbers that go to the channels that the texture stores. */
Layout layout_for_texture(const Texture *texture, int width, int lanes);
/* How many lanes make the array fill the region exactly, or 0 if no number does. */
int lanes_to_fill(const Transfer *transfer);

#endif
