/* The lighting equation for one point (OpenGL 2.1, section 2.14.1). */
#include "runtime/gl/values.h"
#include "runtime/matrix.h"
#include <math.h>

/* A point in eye coordinates, as the lights see it. */
typedef struct LitPoint {
    StateSource source;
    float position[3];
    float normal[4];
    float to_eye[3];
} LitPoint;

static void read_value(const LitPoint *point, StateKey key, unsigned index, float value[16])
{
    point->source.get(point->source.state, key, index, value);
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
    float place[16];
    read_value(point, STATE_LIGHT_POSITION, light, place);
    float fading[16];
    read_value(point, STATE_LIGHT_ATTENUATION, light, fading);
    const bool is_local = place[3] != 0.0F;
    for (int i = 0; i < 3; i++) {
        to_light[i] = is_local ? place[i] / place[3] - point->position[i] : place[i];
    }
    const float squared = dot(to_light, to_light);
    const float powers[] = {1.0F, sqrtf(squared), squared};
    float strength = is_local ? 1.0F / dot(fading, powers) : 1.0F;
    normalize(to_light);
    float cutoff[16];
    read_value(point, STATE_LIGHT_SPOT_CUTOFF, light, cutoff);
    if (cutoff[0] != 180.0F) {
        float exponent[16];
        read_value(point, STATE_LIGHT_SPOT_EXPONENT, light, exponent);
        float axis[16];
        read_value(point, STATE_LIGHT_SPOT_DIRECTION, light, axis);
        normalize(axis);
        const float cosine = -dot(to_light, axis);
        const bool is_outside = cosine < cosf(cutoff[0] * radians_a_degree);
        strength = is_outside ? 0.0F : strength * powf(cosine, exponent[0]);
    }
    return strength;
}

/* Of a colour of a light, and one of the front's material. */
static void add_product(const LitPoint *point, unsigned light, StateKey of_light,
                        StateKey of_material, float factor, float color[3])
{
    float given[16];
    float material[16];
    read_value(point, of_light, light, given);
    read_value(point, of_material, 0, material);
    for (int i = 0; i < 3; i++) {
        color[i] += factor * given[i] * material[i];
    }
}

static void add_light(const LitPoint *point, unsigned light, float color[3])
{
    float to_light[3];
    const float strength = light_strength(point, light, to_light);
    const float facing = dot(point->normal, to_light);
    add_product(point, light, STATE_LIGHT_AMBIENT, STATE_MATERIAL_AMBIENT, strength, color);
    if (facing > 0.0F) {
        float shininess[16];
        read_value(point, STATE_MATERIAL_SHININESS, 0, shininess);
        float halfway[3];
        for (int i = 0; i < 3; i++) {
            halfway[i] = to_light[i] + point->to_eye[i];
        }
        normalize(halfway);
        const float gloss = powf(fmaxf(dot(point->normal, halfway), 0.0F), shininess[0]);
        add_product(point, light, STATE_LIGHT_DIFFUSE, STATE_MATERIAL_DIFFUSE, strength * facing,
                    color);
        add_product(point, light, STATE_LIGHT_SPECULAR, STATE_MATERIAL_SPECULAR, strength * gloss,
                    color);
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
    float emission[16];
    read_value(&point, STATE_MATERIAL_EMISSION, 0, emission);
    float diffuse[16];
    read_value(&point, STATE_MATERIAL_DIFFUSE, 0, diffuse);
    for (int i = 0; i < 3; i++) {
        point.position[i] = eye[i] / eye[3];
        point.to_eye[i] = lighting.has_local_viewer ? -point.position[i] : point.to_eye[i];
        color[i] = emission[i];
    }
    normalize(point.to_eye);
    color[3] = diffuse[3];
    add_product(&point, 0, STATE_LIGHT_MODEL_AMBIENT, STATE_MATERIAL_AMBIENT, 1.0F, color);
    for (unsigned light = 0; lighting.lights >> light != 0U; light++) {
        if ((lighting.lights >> light & 1U) != 0U) {
            add_light(&point, light, color);
        }
    }
}
