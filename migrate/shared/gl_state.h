/* What the step builtins puts in the place of GLSL 1.10's gl_* variables: names and values. */
#ifndef GLSTEP_MIGRATE_SHARED_GL_STATE_H
#define GLSTEP_MIGRATE_SHARED_GL_STATE_H

#include "core/pipeline/parameters.h"

typedef struct AttributeName {
    const char *builtin; /* "gl_Vertex" */
    const char *name;    /* "a_position" */
    Attribute attribute;
} AttributeName;

enum { BUILTIN_ATTRIBUTE_COUNT = 5 + MAX_TEXCOORDS };
extern const AttributeName builtin_attributes[BUILTIN_ATTRIBUTE_COUNT];

/* What feeds a vertex shader's attribute of this name, built in or not. */
Attribute attribute_of_variable(const char *name);

typedef struct VaryingName {
    const char *builtin[STAGE_COUNT]; /* "gl_FrontColor" and "gl_Color" */
    const char *name;                 /* "v_color"; an array's elements get their index after it */
    bool is_color;                    /* clamped to 0..1, and subject to flat shading */
} VaryingName;

enum { BUILTIN_VARYING_COUNT = 4 };
extern const VaryingName builtin_varyings[BUILTIN_VARYING_COUNT];

enum { STATE_NO_INDEX = -1 };

/* One number, vector or matrix of state, such as gl_LightSource[1].diffuse. */
typedef struct StateItem {
    const char *variable; /* "gl_LightSource" */
    int index;
    const char *field; /* NULL if the variable is no struct */
} StateItem;

/* "u_LightSource1_diffuse". Where the shader computes the index, it is an array with none in its
 * name. A name that the program already has gets a number. */
NEVER_NULL const char *gl_state_name(Arena *arena, StateItem item);

/* Its numbers, a matrix's by columns. More may follow them. NULL if there is no such item. */
const Formula *gl_state_formula(Arena *arena, const Draw *draw, StateItem item);
/* The same for state that is fixed. */
bool gl_state_value(const State *state, StateItem item, float value[16]);

#endif
