/* Lowers ARB assembly onto the syntax tree, as GLSL 1.10 with the author's names and comments. */
#ifndef GLSTEP_SHADER_ARB_LOWER_H
#define GLSTEP_SHADER_ARB_LOWER_H

#include "shader/arb/arb.h"
#include "shader/tree/tree.h"

/* The program's other stage, if it has one. GLSL gives the two stages one set of uniforms. */
typedef struct ArbPartner {
    const ArbProgram *program;
    const Tree *tree;
} ArbPartner;

/* A mat4 uniform that stands for a matrix which GLSL has no variable for. */
typedef struct ArbMatrixUniform {
    ArbBinding binding; /* column n of the uniform is this binding's row n */
    const Symbol *uniform;
} ArbMatrixUniform;

/* The tree, and the uniforms that it has in place of bindings. An unused one is NULL. */
typedef struct ArbLowered {
    Tree *tree;
    Symbol *banks[2]; /* by ParameterBank */
    Symbol *samplers[MAX_UNITS];
    VEC(ArbMatrixUniform) matrices;
} ArbLowered;

/* It takes any program that parses. */
ArbLowered arb_lower(Arena *arena, const ArbProgram *program, ArbPartner partner);

/* The name that a binding has in GLSL by convention, less any subscript: "gl_TexCoord", "attrib3",
 * "local", "gl_TextureMatrixTranspose". */
NEVER_NULL const char *arb_glsl_name(Arena *arena, ArbBinding binding);

static inline ParameterBank arb_bank_of(const ArbItem *item)
{
    return item->kind == ARB_ITEM_ENV ? PARAMETER_ENV : PARAMETER_LOCAL;
}

#endif
