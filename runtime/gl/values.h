/* The fixed-function values that programs can read: matrices, lights, materials, fog. Here are
 * their sizes, their initial numbers, and how GL's calls set them. */
#ifndef GLSTEP_RUNTIME_GL_VALUES_H
#define GLSTEP_RUNTIME_GL_VALUES_H

#include <stdbool.h>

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
    STATE_KEY_COUNT
} StateKey;

typedef struct StateInfo {
    const char *name; /* "light_diffuse" */
    unsigned size;    /* floats */
    unsigned count;   /* of indices */
} StateInfo;

const StateInfo *state_info(StateKey key);
void state_initial(StateKey key, unsigned index, float value[16]);
/* Its bit of glPushAttrib. A matrix has none. */
unsigned state_group(StateKey key);

/* A parameter's name in GL, and the part of a value that it sets. */
typedef struct ValuePart {
    unsigned name;
    StateKey key;
    unsigned first;
    unsigned count;
} ValuePart;

/* For glLight, glMaterial and the other calls. Each ends with the name 0. */
extern const ValuePart light_parts[];
extern const ValuePart material_parts[];
extern const ValuePart other_parts[];

/* Whether integers given for it stand for fractions. */
bool value_is_color(ValuePart part);
/* Takes a position, a direction or a plane to eye coordinates, and leaves other values alone. */
void value_to_eye(StateKey key, const float modelview[16], float given[4]);

/* Some state, however it is stored. `get` fills as many numbers as the key has. */
typedef struct StateSource {
    const void *state;
    void (*get)(const void *state, StateKey key, unsigned index, float value[16]);
} StateSource;

typedef struct PointLighting {
    unsigned lights; /* one bit for each that is on */
    bool normalizes;
    bool has_local_viewer;
} PointLighting;

/* The lit colour of one point, such as the raster position. `normal` is in object coordinates. */
void light_point(StateSource source, PointLighting lighting, const float modelview[16],
                 const float eye[4], const float normal[3], float color[4]);

#endif
