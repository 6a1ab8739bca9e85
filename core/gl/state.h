/* The fixed-function values that programs can read: matrices, lights, materials, fog. */
#ifndef GLSTEP_CORE_GL_STATE_H
#define GLSTEP_CORE_GL_STATE_H

#include "core/base/vec.h"
#include "core/gl/mat4.h"

/* A comment names what the index counts. Matrices are in GL's column order, and positions,
 * directions and planes are in eye coordinates. */
typedef enum StateKey {
    STATE_MODELVIEW,
    STATE_PROJECTION,
    STATE_TEXTURE_MATRIX,   /* coordinate set */
    STATE_PROGRAM_MATRIX,   /* matrix */
    STATE_MATERIAL_AMBIENT, /* face: 0 front, 1 back */
    STATE_MATERIAL_DIFFUSE,
    STATE_MATERIAL_SPECULAR,
    STATE_MATERIAL_EMISSION,
    STATE_MATERIAL_SHININESS,
    STATE_LIGHT_AMBIENT, /* light */
    STATE_LIGHT_DIFFUSE,
    STATE_LIGHT_SPECULAR,
    STATE_LIGHT_POSITION,
    STATE_LIGHT_ATTENUATION, /* constant, linear, quadratic */
    STATE_LIGHT_SPOT_DIRECTION,
    STATE_LIGHT_SPOT_EXPONENT,
    STATE_LIGHT_SPOT_CUTOFF,
    STATE_LIGHT_MODEL_AMBIENT,
    STATE_TEXGEN_EYE_PLANES,    /* coordinate set; the planes for s, t, r and q */
    STATE_TEXGEN_OBJECT_PLANES, /* likewise */
    STATE_TEXENV_COLOR,         /* unit */
    STATE_FOG_COLOR,
    STATE_FOG_PARAMETERS,    /* density, start, end */
    STATE_CLIP_PLANE,        /* plane */
    STATE_POINT_SIZE,        /* size, minimum, maximum, fade threshold */
    STATE_POINT_ATTENUATION, /* constant, linear, quadratic */
    STATE_COORD_REPLACE,     /* coordinate set; 1 if a sprite's own coordinates replace it */
    STATE_POLYGON_STIPPLE,   /* eight rows, from the bottom up; 16 pixels a number */
    STATE_DEPTH_RANGE,       /* near, far */
    STATE_KEY_COUNT,
} StateKey;

typedef struct StateInfo {
    const char *name; /* "light_diffuse" */
    unsigned size;    /* floats */
    unsigned count;   /* of indices */
} StateInfo;

NEVER_NULL const StateInfo *state_info(StateKey key);

typedef struct StateValue {
    StateKey key;
    unsigned index;
    float value[16];
} StateValue;

/* Holds only what differs from GL's initial state. */
typedef VEC(StateValue) State;

/* Returns the value that is set, or else GL's initial one. */
StateValue state_get(const State *state, StateKey key, unsigned index);
Mat4 state_matrix(const State *state, StateKey key, unsigned index);
/* Of a point in eye coordinates from a clip plane. It is negative on the side that is cut away. */
float state_plane_distance(const State *state, unsigned plane, const float eye[4]);
void state_set(Arena *arena, State *state, StateKey key, unsigned index, const float *value);

#endif
