/* A shader, and what it can name. Here it is text; shader/ understands it. */
#ifndef GLSTEP_CORE_GL_SHADER_H
#define GLSTEP_CORE_GL_SHADER_H

#include "core/base/error.h"

enum { MAX_TARGETS = 8, MAX_TEXCOORDS = 8, MAX_UNITS = 32, MAX_LIGHTS = 8, MAX_CLIP_PLANES = 6 };

typedef enum TextureTarget {
    TARGET_2D,
    TARGET_RECTANGLE,
    TARGET_1D,
    TARGET_3D,
    TARGET_CUBE,
    TARGET_COUNT,
} TextureTarget;

typedef enum ParameterBank { PARAMETER_LOCAL, PARAMETER_ENV } ParameterBank;

typedef enum Stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COUNT } Stage;

typedef enum Language {
    LANGUAGE_ARB,  /* ARB_vertex_program, ARB_fragment_program */
    LANGUAGE_GLSL, /* 1.10 or 1.20 */
    LANGUAGE_ESSL, /* GLSL ES 1.00 */
} Language;

/* A shader never changes once it is made, so programs and pipelines may share one. */
typedef struct Shader {
    const char *file; /* its relative path, as messages show it */
    Stage stage;
    Language language;
    const char *source;
    /* Of a shader that a step printed: where its statements stood in the author's file. They are
     * not saved. */
    const Location *places;
    size_t place_count;
    /* NULL, but where migrate/ hands a tree from step to step in place of text. */
    struct Tree *tree;
} Shader;

#endif
