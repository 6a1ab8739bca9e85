/* The fixed-function values that programs can read: matrices, lights, materials, fog. */
#ifndef GLSTEP_CORE_GL_STATE_H
#define GLSTEP_CORE_GL_STATE_H

#include "core/base/vec.h"
#include "core/gl/mat4.h"
#include "runtime/gl/values.h"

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
