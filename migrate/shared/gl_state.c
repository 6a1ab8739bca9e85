/* The names and values that stand for gl_* variables (GLSL 1.10, chapter 7). */
#include "migrate/shared/gl_state.h"

#include "core/gl/mat4.h"

#include <math.h>
#include <string.h>

const AttributeName builtin_attributes[BUILTIN_ATTRIBUTE_COUNT] = {
    {"gl_Vertex", "a_position", {.kind = ATTRIBUTE_POSITION}},
    {"gl_Normal", "a_normal", {.kind = ATTRIBUTE_NORMAL}},
    {"gl_Color", "a_color", {.kind = ATTRIBUTE_COLOR}},
    {"gl_SecondaryColor", "a_secondary_color", {.kind = ATTRIBUTE_SECONDARY_COLOR}},
    {"gl_FogCoord", "a_fog_coord", {.kind = ATTRIBUTE_FOG_COORD}},
    {"gl_MultiTexCoord0", "a_texcoord0", {ATTRIBUTE_TEXCOORD, 0, NULL}},
    {"gl_MultiTexCoord1", "a_texcoord1", {ATTRIBUTE_TEXCOORD, 1, NULL}},
    {"gl_MultiTexCoord2", "a_texcoord2", {ATTRIBUTE_TEXCOORD, 2, NULL}},
    {"gl_MultiTexCoord3", "a_texcoord3", {ATTRIBUTE_TEXCOORD, 3, NULL}},
    {"gl_MultiTexCoord4", "a_texcoord4", {ATTRIBUTE_TEXCOORD, 4, NULL}},
    {"gl_MultiTexCoord5", "a_texcoord5", {ATTRIBUTE_TEXCOORD, 5, NULL}},
    {"gl_MultiTexCoord6", "a_texcoord6", {ATTRIBUTE_TEXCOORD, 6, NULL}},
    {"gl_MultiTexCoord7", "a_texcoord7", {ATTRIBUTE_TEXCOORD, 7, NULL}},
};

Attribute attribute_of_variable(const char *name)
{
    for (size_t i = 0; i < BUILTIN_ATTRIBUTE_COUNT; i++) {
        if (string_equal(name, builtin_attributes[i].builtin))
            return builtin_attributes[i].attribute;
    }
    return (Attribute){.kind = ATTRIBUTE_NAMED, .name = name};
}

const VaryingName builtin_varyings[BUILTIN_VARYING_COUNT] = {
    {{"gl_FrontColor", "gl_Color"}, "v_color", true},
    {{"gl_FrontSecondaryColor", "gl_SecondaryColor"}, "v_secondary_color", true},
    {{"gl_TexCoord", "gl_TexCoord"}, "v_texcoord", false},
    {{"gl_FogFragCoord", "gl_FogFragCoord"}, "v_fog_coord", false},
};

const char *gl_state_name(Arena *arena, StateItem item)
{
    Text name = {.arena = arena};
    text_format(&name, "u_%s", item.variable + strlen("gl_"));
    if (item.index != STATE_NO_INDEX)
        text_format(&name, "%d", item.index);
    if (item.field)
        text_format(&name, "_%s", item.field);
    return text_string(&name);
}

/* A gl_* item that needs no computing: it is the floats of `key`, from `first` on. */
typedef struct Stored {
    const char *variable;
    const char *field;
    StateKey key;
    unsigned first;
} Stored;

/* gl_Back* is looked up as gl_Front*. */
static const Stored stored[] = {
    {"gl_ClipPlane", NULL, STATE_CLIP_PLANE, 0},
    {"gl_TextureEnvColor", NULL, STATE_TEXENV_COLOR, 0},
    {"gl_EyePlaneS", NULL, STATE_TEXGEN_EYE_PLANES, 0},
    {"gl_EyePlaneT", NULL, STATE_TEXGEN_EYE_PLANES, 4},
    {"gl_EyePlaneR", NULL, STATE_TEXGEN_EYE_PLANES, 8},
    {"gl_EyePlaneQ", NULL, STATE_TEXGEN_EYE_PLANES, 12},
    {"gl_ObjectPlaneS", NULL, STATE_TEXGEN_OBJECT_PLANES, 0},
    {"gl_ObjectPlaneT", NULL, STATE_TEXGEN_OBJECT_PLANES, 4},
    {"gl_ObjectPlaneR", NULL, STATE_TEXGEN_OBJECT_PLANES, 8},
    {"gl_ObjectPlaneQ", NULL, STATE_TEXGEN_OBJECT_PLANES, 12},
    {"gl_Point", "size", STATE_POINT_SIZE, 0},
    {"gl_Point", "sizeMin", STATE_POINT_SIZE, 1},
    {"gl_Point", "sizeMax", STATE_POINT_SIZE, 2},
    {"gl_Point", "fadeThresholdSize", STATE_POINT_SIZE, 3},
    {"gl_Point", "distanceConstantAttenuation", STATE_POINT_ATTENUATION, 0},
    {"gl_Point", "distanceLinearAttenuation", STATE_POINT_ATTENUATION, 1},
    {"gl_Point", "distanceQuadraticAttenuation", STATE_POINT_ATTENUATION, 2},
    {"gl_FrontMaterial", "emission", STATE_MATERIAL_EMISSION, 0},
    {"gl_FrontMaterial", "ambient", STATE_MATERIAL_AMBIENT, 0},
    {"gl_FrontMaterial", "diffuse", STATE_MATERIAL_DIFFUSE, 0},
    {"gl_FrontMaterial", "specular", STATE_MATERIAL_SPECULAR, 0},
    {"gl_FrontMaterial", "shininess", STATE_MATERIAL_SHININESS, 0},
    {"gl_LightSource", "ambient", STATE_LIGHT_AMBIENT, 0},
    {"gl_LightSource", "diffuse", STATE_LIGHT_DIFFUSE, 0},
    {"gl_LightSource", "specular", STATE_LIGHT_SPECULAR, 0},
    {"gl_LightSource", "position", STATE_LIGHT_POSITION, 0},
    {"gl_LightSource", "spotDirection", STATE_LIGHT_SPOT_DIRECTION, 0},
    {"gl_LightSource", "spotExponent", STATE_LIGHT_SPOT_EXPONENT, 0},
    {"gl_LightSource", "spotCutoff", STATE_LIGHT_SPOT_CUTOFF, 0},
    {"gl_LightSource", "constantAttenuation", STATE_LIGHT_ATTENUATION, 0},
    {"gl_LightSource", "linearAttenuation", STATE_LIGHT_ATTENUATION, 1},
    {"gl_LightSource", "quadraticAttenuation", STATE_LIGHT_ATTENUATION, 2},
    {"gl_LightModel", "ambient", STATE_LIGHT_MODEL_AMBIENT, 0},
    {"gl_Fog", "color", STATE_FOG_COLOR, 0},
    {"gl_Fog", "density", STATE_FOG_PARAMETERS, 0},
    {"gl_Fog", "start", STATE_FOG_PARAMETERS, 1},
    {"gl_Fog", "end", STATE_FOG_PARAMETERS, 2},
};

static bool stored_value(const State *state, const char *variable, unsigned index,
                         const char *field, float value[16])
{
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (string_equal(stored[i].variable, variable) && string_equal(stored[i].field, field)) {
            const StateValue whole = state_get(state, stored[i].key, index);
            memcpy(value, &whole.value[stored[i].first], 4 * sizeof *value);
            return true;
        }
    }
    return false;
}

static bool matrix_value(const State *state, const char *variable, unsigned index, float value[16])
{
    Mat4 matrix = state_matrix(state, STATE_MODELVIEW, 0);
    if (string_starts_with(variable, "gl_TextureMatrix"))
        matrix = state_matrix(state, STATE_TEXTURE_MATRIX, index);
    else if (string_starts_with(variable, "gl_ProjectionMatrix"))
        matrix = state_matrix(state, STATE_PROJECTION, 0);
    else if (string_starts_with(variable, "gl_ModelViewProjectionMatrix"))
        matrix = mat4_multiply(state_matrix(state, STATE_PROJECTION, 0), matrix);
    else if (!string_starts_with(variable, "gl_ModelViewMatrix"))
        return false;
    if (strstr(variable, "Inverse"))
        matrix = mat4_inverse(matrix);
    if (strstr(variable, "Transpose"))
        matrix = mat4_transpose(matrix);
    memcpy(value, matrix.m, sizeof matrix.m);
    return true;
}

static bool normal_value(const State *state, const char *variable, float value[16])
{
    if (!string_starts_with(variable, "gl_Normal"))
        return false;
    const Mat4 inverse = mat4_inverse(state_matrix(state, STATE_MODELVIEW, 0));
    for (int i = 0; i < 9; i++)
        value[i] = inverse.m[4 * (i % 3) + i / 3];
    if (string_equal(variable, "gl_NormalScale")) {
        const float squared = value[6] * value[6] + value[7] * value[7] + value[8] * value[8];
        value[0] = squared > 0 ? 1 / sqrtf(squared) : 1;
    }
    return true;
}

/* The alpha of a product is the material's. */
static bool product_value(const State *state, unsigned face, unsigned light, const char *field,
                          float value[16])
{
    float color[16];
    if (!stored_value(state, "gl_FrontMaterial", face, field, value) ||
        !stored_value(state, "gl_LightSource", light, field, color))
        return false;
    for (int c = 0; c < 3; c++)
        value[c] *= color[c];
    return true;
}

static void scene_color(const State *state, unsigned face, float value[16])
{
    const StateValue scene = state_get(state, STATE_LIGHT_MODEL_AMBIENT, 0);
    const StateValue ambient = state_get(state, STATE_MATERIAL_AMBIENT, face);
    const StateValue emission = state_get(state, STATE_MATERIAL_EMISSION, face);
    for (int c = 0; c < 3; c++)
        value[c] = scene.value[c] * ambient.value[c] + emission.value[c];
    value[3] = state_get(state, STATE_MATERIAL_DIFFUSE, face).value[3];
}

static void half_vector(const State *state, unsigned light, float value[16])
{
    stored_value(state, "gl_LightSource", light, "position", value);
    vector3_normalize(value);
    value[2] += 1;
    vector3_normalize(value);
    value[3] = 1;
}

static bool derived_value(const State *state, const char *field, unsigned index, float value[16])
{
    const StateValue fog = state_get(state, STATE_FOG_PARAMETERS, 0);
    if (string_equal(field, "halfVector")) {
        half_vector(state, index, value);
    } else if (string_equal(field, "spotCosCutoff")) {
        const float degrees = state_get(state, STATE_LIGHT_SPOT_CUTOFF, index).value[0];
        value[0] = fmaxf(cosf((float)(degrees * M_PI / 180)), 0);
    } else if (string_equal(field, "scale")) {
        value[0] = 1 / (fog.value[2] - fog.value[1]);
    } else {
        return false;
    }
    return true;
}

bool gl_state_value(const State *state, StateItem item, float value[16])
{
    const unsigned index = item.index == STATE_NO_INDEX ? 0 : (unsigned)item.index;
    const unsigned face = string_starts_with(item.variable, "gl_Back");
    memset(value, 0, 16 * sizeof *value);
    if (string_ends_with(item.variable, "Material"))
        return stored_value(state, "gl_FrontMaterial", face, item.field, value);
    if (string_ends_with(item.variable, "LightProduct"))
        return product_value(state, face, index, item.field, value);
    if (string_ends_with(item.variable, "LightModelProduct")) {
        scene_color(state, face, value);
        return true;
    }
    return stored_value(state, item.variable, index, item.field, value) ||
           matrix_value(state, item.variable, index, value) ||
           normal_value(state, item.variable, value) ||
           derived_value(state, item.field, index, value);
}
