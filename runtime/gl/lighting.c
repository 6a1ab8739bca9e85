/* The lighting equation for one point (OpenGL 2.1, section 2.14.1). */
#include "runtime/gl/values.h"
#include "runtime/matrix.h"
#include <math.h>

typedef struct LightValue {
    float at[16];
} LightValue;

/* A point in eye coordinates, as the lights see it. */
typedef struct LitPoint {
    StateSource source;
    float position[3];
    float normal[4];
    float to_eye[3];
} LitPoint;

static LightValue value_of(const LitPoint *point, StateKey key, unsigned index)
{
    LightValue value = {{0}};
    point->source.get(point->source.state, key, index, value.at);
    return value;
}

static float dot(const float *a, const float *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalize(float vector[3])
{
    const float given[] = {vector[0], vector[1], vector[2]};
    glrt_vector_normalize(given, vector);
}

/* How much of a light arrives, and from where. */
static float light_strength(const LitPoint *point, unsigned light, float to_light[3])
{
    const float radians_a_degree = 0.017453292F;
    const LightValue place = value_of(point, STATE_LIGHT_POSITION, light);
    const LightValue fading = value_of(point, STATE_LIGHT_ATTENUATION, light);
    const bool is_local = place.at[3] != 0.0F;
    for (int i = 0; i < 3; i++) {
        to_light[i] = is_local ? place.at[i] / place.at[3] - point->position[i] : place.at[i];
    }
    const float squared = dot(to_light, to_light);
    const float powers[] = {1.0F, sqrtf(squared), squared};
    float strength = is_local ? 1.0F / dot(fading.at, powers) : 1.0F;
    normalize(to_light);
    const LightValue cutoff = value_of(point, STATE_LIGHT_SPOT_CUTOFF, light);
    if (cutoff.at[0] != 180.0F) {
        const LightValue exponent = value_of(point, STATE_LIGHT_SPOT_EXPONENT, light);
        LightValue axis = value_of(point, STATE_LIGHT_SPOT_DIRECTION, light);
        normalize(axis.at);
        const float cosine = -dot(to_light, axis.at);
        const bool is_outside = cosine < cosf(cutoff.at[0] * radians_a_degree);
        strength = is_outside ? 0.0F : strength * powf(cosine, exponent.at[0]);
    }
    return strength;
}

static void add_product(float color[3], float factor, LightValue light, LightValue material)
{
    for (int i = 0; i < 3; i++) {
        color[i] += factor * light.at[i] * material.at[i];
    }
}

static void add_light(const LitPoint *point, unsigned light, float color[3])
{
    float to_light[3];
    const float strength = light_strength(point, light, to_light);
    const float facing = dot(point->normal, to_light);
    add_product(color, strength, value_of(point, STATE_LIGHT_AMBIENT, light),
                value_of(point, STATE_MATERIAL_AMBIENT, 0));
    if (facing > 0.0F) {
        const LightValue shininess = value_of(point, STATE_MATERIAL_SHININESS, 0);
        float halfway[3];
        for (int i = 0; i < 3; i++) {
            halfway[i] = to_light[i] + point->to_eye[i];
        }
        normalize(halfway);
        const float gloss = powf(fmaxf(dot(point->normal, halfway), 0.0F), shininess.at[0]);
        add_product(color, strength * facing, value_of(point, STATE_LIGHT_DIFFUSE, light),
                    value_of(point, STATE_MATERIAL_DIFFUSE, 0));
        add_product(color, strength * gloss, value_of(point, STATE_LIGHT_SPECULAR, light),
                    value_of(point, STATE_MATERIAL_SPECULAR, 0));
    }
}

void light_point(StateSource source, PointLighting lighting, const float modelview[16],
                 const float eye[4], const float normal[3], float color[4])
{
    LitPoint point = {source, {0}, {normal[0], normal[1], normal[2], 0}, {0, 0, 1}};
    value_to_eye(STATE_CLIP_PLANE, modelview, point.normal); /* a normal turns as a plane does */
    if (lighting.normalizes) {
        normalize(point.normal);
    }
    const LightValue emission = value_of(&point, STATE_MATERIAL_EMISSION, 0);
    const LightValue diffuse = value_of(&point, STATE_MATERIAL_DIFFUSE, 0);
    for (int i = 0; i < 3; i++) {
        point.position[i] = eye[i] / eye[3];
        point.to_eye[i] = lighting.has_local_viewer ? -point.position[i] : point.to_eye[i];
        color[i] = emission.at[i];
    }
    normalize(point.to_eye);
    color[3] = diffuse.at[3];
    add_product(color, 1.0F, value_of(&point, STATE_LIGHT_MODEL_AMBIENT, 0),
                value_of(&point, STATE_MATERIAL_AMBIENT, 0));
    for (unsigned light = 0; lighting.lights >> light != 0U; light++) {
        if ((lighting.lights >> light & 1U) != 0U) {
            add_light(&point, light, color);
        }
    }
}
