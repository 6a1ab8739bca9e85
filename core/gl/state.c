/* The initial values are those of the state tables in chapter 6 of the OpenGL 2.0 specification. */
#include "core/gl/state.h"

#include "core/gl/shader.h"

#include <stdbool.h>
#include <string.h>

typedef struct StateRow {
    StateInfo info;
    float initial[16];
} StateRow;

#define IDENTITY [0] = 1, [5] = 1, [10] = 1, [15] = 1
#define SOLID 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF

static const StateRow rows[STATE_KEY_COUNT] = {
    [STATE_MODELVIEW] = {{"modelview", 16, 1}, {IDENTITY}},
    [STATE_PROJECTION] = {{"projection", 16, 1}, {IDENTITY}},
    [STATE_TEXTURE_MATRIX] = {{"texture_matrix", 16, 8}, {IDENTITY}},
    [STATE_PROGRAM_MATRIX] = {{"program_matrix", 16, 8}, {IDENTITY}},
    [STATE_MATERIAL_AMBIENT] = {{"material_ambient", 4, 2}, {0.2F, 0.2F, 0.2F, 1}},
    [STATE_MATERIAL_DIFFUSE] = {{"material_diffuse", 4, 2}, {0.8F, 0.8F, 0.8F, 1}},
    [STATE_MATERIAL_SPECULAR] = {{"material_specular", 4, 2}, {0, 0, 0, 1}},
    [STATE_MATERIAL_EMISSION] = {{"material_emission", 4, 2}, {0, 0, 0, 1}},
    [STATE_MATERIAL_SHININESS] = {{"material_shininess", 1, 2}, {0}},
    [STATE_LIGHT_AMBIENT] = {{"light_ambient", 4, 8}, {0, 0, 0, 1}},
    [STATE_LIGHT_DIFFUSE] = {{"light_diffuse", 4, 8}, {0, 0, 0, 1}},
    [STATE_LIGHT_SPECULAR] = {{"light_specular", 4, 8}, {0, 0, 0, 1}},
    [STATE_LIGHT_POSITION] = {{"light_position", 4, 8}, {0, 0, 1, 0}},
    [STATE_LIGHT_ATTENUATION] = {{"light_attenuation", 3, 8}, {1, 0, 0}},
    [STATE_LIGHT_SPOT_DIRECTION] = {{"light_spot_direction", 3, 8}, {0, 0, -1}},
    [STATE_LIGHT_SPOT_EXPONENT] = {{"light_spot_exponent", 1, 8}, {0}},
    [STATE_LIGHT_SPOT_CUTOFF] = {{"light_spot_cutoff", 1, 8}, {180}},
    [STATE_LIGHT_MODEL_AMBIENT] = {{"light_model_ambient", 4, 1}, {0.2F, 0.2F, 0.2F, 1}},
    [STATE_TEXGEN_EYE_PLANES] = {{"texgen_eye_planes", 16, 8}, {[0] = 1, [5] = 1}},
    [STATE_TEXGEN_OBJECT_PLANES] = {{"texgen_object_planes", 16, 8}, {[0] = 1, [5] = 1}},
    [STATE_TEXENV_COLOR] = {{"texenv_color", 4, 8}, {0}},
    [STATE_FOG_COLOR] = {{"fog_color", 4, 1}, {0}},
    [STATE_FOG_PARAMETERS] = {{"fog_parameters", 3, 1}, {1, 0, 1}},
    [STATE_CLIP_PLANE] = {{"clip_plane", 4, MAX_CLIP_PLANES}, {0}},
    /* GL leaves the initial maximum to the driver. One fixed value keeps the levels alike. */
    [STATE_POINT_SIZE] = {{"point_size", 4, 1}, {1, 0, 64, 1}},
    [STATE_POINT_ATTENUATION] = {{"point_attenuation", 3, 1}, {1, 0, 0}},
    [STATE_COORD_REPLACE] = {{"coord_replace", 1, 8}, {0}},
    [STATE_POLYGON_STIPPLE] = {{"polygon_stipple", 16, 4}, {SOLID, SOLID, SOLID, SOLID}},
    [STATE_DEPTH_RANGE] = {{"depth_range", 2, 1}, {0, 1}},
};

const StateInfo *state_info(StateKey key)
{
    return &rows[key].info;
}

static StateValue initial_value(StateKey key, unsigned index)
{
    StateValue initial = {.key = key, .index = index};
    memcpy(initial.value, rows[key].initial, sizeof initial.value);
    if (index == 0 && (key == STATE_LIGHT_DIFFUSE || key == STATE_LIGHT_SPECULAR))
        initial.value[0] = initial.value[1] = initial.value[2] = 1;
    return initial;
}

/* Gives state->count for a value that is not set. */
static size_t find_value(const State *state, StateKey key, unsigned index)
{
    size_t i = 0;
    while (i < state->count && (state->items[i].key != key || state->items[i].index != index))
        i++;
    return i;
}

StateValue state_get(const State *state, StateKey key, unsigned index)
{
    const size_t at = find_value(state, key, index);
    return at < state->count ? state->items[at] : initial_value(key, index);
}

Mat4 state_matrix(const State *state, StateKey key, unsigned index)
{
    return mat4_of(state_get(state, key, index).value);
}

float state_plane_distance(const State *state, unsigned plane, const float eye[4])
{
    const StateValue equation = state_get(state, STATE_CLIP_PLANE, plane);
    float distance = 0;
    for (size_t i = 0; i < 4; i++)
        distance += equation.value[i] * eye[i];
    return distance;
}

void state_set(Arena *arena, State *state, StateKey key, unsigned index, const float *value)
{
    StateValue entry = initial_value(key, index);
    bool is_initial = true;
    for (unsigned i = 0; i < rows[key].info.size; i++) {
        is_initial = is_initial && entry.value[i] == value[i];
        entry.value[i] = value[i];
    }
    const size_t at = find_value(state, key, index);
    if (at == state->count) {
        if (!is_initial)
            vec_push(arena, state, entry);
    } else if (is_initial) {
        state->count--;
        memmove(&state->items[at], &state->items[at + 1], (state->count - at) * sizeof entry);
    } else {
        state->items[at] = entry;
    }
}
