#include "core/gl/state.h"

#include <stdbool.h>
#include <string.h>

static StateValue initial_value(StateKey key, unsigned index)
{
    StateValue initial = {.key = key, .index = index};
    state_initial(key, index, initial.value);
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
    for (unsigned i = 0; i < state_info(key)->size; i++) {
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
