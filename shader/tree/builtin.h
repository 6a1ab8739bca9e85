/* The built-in functions of GLSL 1.10, 1.20, ES 1.00 and their extensions. */
#ifndef GLSTEP_SHADER_TREE_BUILTIN_H
#define GLSTEP_SHADER_TREE_BUILTIN_H

#include "core/gl/extension.h"
#include "shader/tree/tree.h"

/* What an #extension adds to the language, on the desktop or in ES. */
typedef enum Extension {
    EXTENSION_NONE,
    EXTENSION_RECTANGLE,
    EXTENSION_DRAW_BUFFERS,
    EXTENSION_NV_DRAW_BUFFERS,
    EXTENSION_TEXTURE_LOD,
    EXTENSION_DERIVATIVES,
    EXTENSION_3D,
    EXTENSION_SHADOW,
    EXTENSION_FRAG_DEPTH,
    EXTENSION_COUNT,
} Extension;

/* NULL if the dialect has no such extension. */
const char *extension_name(Extension extension, Dialect dialect);
/* The one that this tree uses for the purpose. */
Extension tree_extension(const Tree *tree, Extension extension);
/* The extension of OpenGL ES that gives it to GLSL ES, as a set. It is empty if there is none. */
EsExtensions extension_in_es(Extension extension);
/* Whether glstep defines its macro. A shader that tests for any other takes its fallback. */
bool extension_is_predefined(Extension extension, Dialect dialect);
/* The extension that a type needs. */
Extension type_extension(Type type);
/* The extension that a call, a built-in variable or an element of gl_FragData needs. */
Extension expr_extension(const Expr *expr, Stage stage, Dialect dialect);

/* What follows the coordinates of a texture look-up. */
typedef enum LookupForm {
    LOOKUP_NONE,  /* the function is no look-up */
    LOOKUP_PLAIN, /* nothing, or a bias in a fragment shader */
    LOOKUP_LOD,
    LOOKUP_GRADIENTS,
} LookupForm;

/* One name, with all its overloads. */
struct Builtin {
    const char *name;
    const char *signatures; /* in the notation of builtin.c */
    Dialect since;          /* DIALECT_120 if GLSL 1.10 lacks it */
    bool desktop_only;      /* but for extensions of GLSL ES */
    /* A look-up's operands are the sampler, the coordinates, and then what `lookup` says. */
    LookupForm lookup;
    bool projective; /* the coordinates are divided by their last component */
    TextureTarget target;
    bool shadow;
};

const Builtin *builtin_find(const char *name);
/* The look-up for a type of sampler, or NULL if there is none of this form. */
const Builtin *builtin_find_lookup(Type sampler, LookupForm form, bool projective);
/* The extension that a call needs in a tree of this stage and dialect. */
Extension builtin_extension(const Builtin *builtin, Stage stage, Dialect dialect);

/* Whether GLSL ES has it in this stage, with an extension or without. */
bool builtin_exists_in_es(const Builtin *builtin, Stage stage);

/* The same name, or the one that an extension of GLSL ES gives it. */
NEVER_NULL const char *builtin_spelling(Arena *arena, const Builtin *builtin, Stage stage,
                                        Dialect dialect);

/* dFdx, dFdy and fwidth. */
bool builtin_is_derivative(const Builtin *builtin);

enum { BUILTIN_MAX_ARGUMENTS = 4 };

typedef struct Signature {
    Type result;
    Type parameters[BUILTIN_MAX_ARGUMENTS];
} Signature;

/* Finds the overload for these arguments: an exact one, or else one that takes floats for ints. */
bool builtin_match(const Builtin *builtin, Expr *const *arguments, size_t count, Signature *match);

/* Whether a gl_* variable exists in a dialect. */
bool builtin_variable_exists(const char *name, Dialect dialect);
/* A tree keeps the desktop's names. This gives the one that a dialect writes. */
NEVER_NULL const char *builtin_variable_spelling(const char *name, Dialect dialect);
bool builtin_variable_in_stage(const char *name, Stage stage);
/* The type of a piece of gl_* state, such as gl_FogParameters, or NULL. */
Struct *tree_builtin_struct(Tree *tree, const char *name);

#endif
