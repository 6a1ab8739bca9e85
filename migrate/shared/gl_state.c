/* The names and values that stand for gl_* variables (GLSL 1.10, chapter 7). */
#include "migrate/shared/gl_state.h"

#include "core/base/minmax.h"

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

static const Formula *state_of(Arena *arena, const Draw *draw, StateKey key, unsigned index)
{
    return draw_get(arena, draw, state_site(key, index));
}

static const Formula *stored_value(Arena *arena, const Draw *draw, const char *variable,
                                   unsigned index, const char *field)
{
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (string_equal(stored[i].variable, variable) && string_equal(stored[i].field, field)) {
            const Formula *whole = state_of(arena, draw, stored[i].key, index);
            return formula_slice(arena, whole, stored[i].first,
                                 smaller(whole->size - stored[i].first, (size_t)4));
        }
    }
    return NULL;
}

static const Formula *matrix_value(Arena *arena, const Draw *draw, const char *variable,
                                   unsigned index)
{
    const Formula *matrix = state_of(arena, draw, STATE_MODELVIEW, 0);
    if (string_starts_with(variable, "gl_Normal"))
        return string_equal(variable, "gl_NormalScale") ? FORMULA(arena, NORMAL_SCALE, matrix)
                                                        : FORMULA(arena, NORMAL_MATRIX, matrix);
    if (string_starts_with(variable, "gl_TextureMatrix"))
        matrix = state_of(arena, draw, STATE_TEXTURE_MATRIX, index);
    else if (string_starts_with(variable, "gl_ProjectionMatrix"))
        matrix = state_of(arena, draw, STATE_PROJECTION, 0);
    else if (string_starts_with(variable, "gl_ModelViewProjectionMatrix"))
        matrix = FORMULA(arena, PRODUCT, state_of(arena, draw, STATE_PROJECTION, 0), matrix);
    else if (!string_starts_with(variable, "gl_ModelViewMatrix"))
        return NULL;
    if (strstr(variable, "Inverse"))
        matrix = FORMULA(arena, INVERSE, matrix);
    return strstr(variable, "Transpose") ? FORMULA(arena, TRANSPOSE, matrix) : matrix;
}

static const Formula *rgb_product(Arena *arena, const Formula *a, const Formula *b)
{
    return FORMULA(arena, MULTIPLY, formula_slice(arena, a, 0, 3), formula_slice(arena, b, 0, 3));
}

/* The alpha of a product is the material's. */
static const Formula *product_value(Arena *arena, const Draw *draw, unsigned face, unsigned light,
                                    const char *field)
{
    const Formula *material = stored_value(arena, draw, "gl_FrontMaterial", face, field);
    const Formula *color = stored_value(arena, draw, "gl_LightSource", light, field);
    return material && color ? FORMULA(arena, LIST, rgb_product(arena, material, color),
                                       formula_item(arena, material, 3))
                             : NULL;
}

static const Formula *scene_color(Arena *arena, const Draw *draw, unsigned face)
{
    const Formula *lit = rgb_product(arena, state_of(arena, draw, STATE_LIGHT_MODEL_AMBIENT, 0),
                                     state_of(arena, draw, STATE_MATERIAL_AMBIENT, face));
    const Formula *emission = state_of(arena, draw, STATE_MATERIAL_EMISSION, face);
    return FORMULA(
        arena, LIST,
        FORMULA(arena, ADD, FORMULA(arena, SINGLE, lit), formula_slice(arena, emission, 0, 3)),
        formula_item(arena, state_of(arena, draw, STATE_MATERIAL_DIFFUSE, face), 3));
}

static const Formula *half_vector(Arena *arena, const Draw *draw, unsigned light)
{
    const Formula *position = state_of(arena, draw, STATE_LIGHT_POSITION, light);
    const Formula *sum =
        FORMULA(arena, ADD, FORMULA(arena, NORMALIZE, formula_slice(arena, position, 0, 3)),
                formula_constant(arena, (const double[]){-0.0, -0.0, 1}, 3));
    return FORMULA(arena, LIST, FORMULA(arena, NORMALIZE, sum), formula_number(arena, 1));
}

static const Formula *derived_value(Arena *arena, const Draw *draw, const char *field,
                                    unsigned index)
{
    if (string_equal(field, "halfVector"))
        return half_vector(arena, draw, index);
    if (string_equal(field, "spotCosCutoff")) {
        const Formula *radians =
            FORMULA(arena, MULTIPLY, state_of(arena, draw, STATE_LIGHT_SPOT_CUTOFF, index),
                    formula_number(arena, M_PI / 180));
        return FORMULA(arena, MAX, FORMULA(arena, COS, FORMULA(arena, SINGLE, radians)),
                       formula_number(arena, 0));
    }
    if (!string_equal(field, "scale"))
        return NULL;
    const Formula *fog = state_of(arena, draw, STATE_FOG_PARAMETERS, 0);
    const Formula *depth =
        FORMULA(arena, SUBTRACT, formula_item(arena, fog, 2), formula_item(arena, fog, 1));
    return FORMULA(arena, DIVIDE, formula_number(arena, 1), FORMULA(arena, SINGLE, depth));
}

const Formula *gl_state_formula(Arena *arena, const Draw *draw, StateItem item)
{
    const unsigned index = item.index == STATE_NO_INDEX ? 0 : (unsigned)item.index;
    const unsigned face = string_starts_with(item.variable, "gl_Back");
    if (string_ends_with(item.variable, "Material"))
        return stored_value(arena, draw, "gl_FrontMaterial", face, item.field);
    if (string_ends_with(item.variable, "LightProduct"))
        return product_value(arena, draw, face, index, item.field);
    if (string_ends_with(item.variable, "LightModelProduct"))
        return scene_color(arena, draw, face);
    const Formula *value = stored_value(arena, draw, item.variable, index, item.field);
    if (!value)
        value = matrix_value(arena, draw, item.variable, index);
    return value ? value : derived_value(arena, draw, item.field, index);
}

bool gl_state_value(const State *state, StateItem item, float value[16])
{
    SCRATCH_ARENA(scratch);
    const Formula *formula = gl_state_formula(&scratch, &(Draw){.state = *state}, item);
    memset(value, 0, 16 * sizeof *value);
    if (formula)
        formula_to_floats(formula, value);
    return formula != NULL;
}
