/* Takes apart a GLSL text that holds both stages. */
#ifndef GLSTEP_SHADER_LOAD_STAGES_H
#define GLSTEP_SHADER_LOAD_STAGES_H

#include "shader/glsl/glsl.h"

typedef struct StageText {
    ShaderText text;
    bool has_stage; /* a marker, a macro, the file's extension or the code shows it */
    Stage stage;
    bool has_main;
} StageText;
typedef VEC(StageText) StageTexts;

/* Gives one text a stage if macros such as VERTEX and FRAGMENT choose between them, or one a
 * section if lines such as `#shader vertex` part them. Any other text comes back as it is. */
StageTexts stages_split(Arena *arena, const ShaderText *text);

#endif
