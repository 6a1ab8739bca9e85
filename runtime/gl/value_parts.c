/* Which of GL's calls sets which value. */
#include "runtime/gl/values.h"
#include "runtime/matrix.h"
#include <GL/gl.h>

unsigned state_group(StateKey key)
{
    return key <= STATE_PROGRAM_MATRIX        ? 0U
           : key <= STATE_LIGHT_MODEL_AMBIENT ? GL_LIGHTING_BIT
           : key <= STATE_TEXENV_COLOR        ? GL_TEXTURE_BIT
           : key <= STATE_FOG_PARAMETERS      ? GL_FOG_BIT
           : key == STATE_CLIP_PLANE          ? GL_TRANSFORM_BIT
           : key == STATE_POLYGON_STIPPLE     ? GL_POLYGON_STIPPLE_BIT
           : key == STATE_DEPTH_RANGE         ? GL_VIEWPORT_BIT
                                              : GL_POINT_BIT;
}

const ValuePart light_parts[] = {
    {GL_AMBIENT, STATE_LIGHT_AMBIENT, 0, 4},
    {GL_DIFFUSE, STATE_LIGHT_DIFFUSE, 0, 4},
    {GL_SPECULAR, STATE_LIGHT_SPECULAR, 0, 4},
    {GL_POSITION, STATE_LIGHT_POSITION, 0, 4},
    {GL_SPOT_DIRECTION, STATE_LIGHT_SPOT_DIRECTION, 0, 3},
    {GL_SPOT_EXPONENT, STATE_LIGHT_SPOT_EXPONENT, 0, 1},
    {GL_SPOT_CUTOFF, STATE_LIGHT_SPOT_CUTOFF, 0, 1},
    {GL_CONSTANT_ATTENUATION, STATE_LIGHT_ATTENUATION, 0, 1},
    {GL_LINEAR_ATTENUATION, STATE_LIGHT_ATTENUATION, 1, 1},
    {GL_QUADRATIC_ATTENUATION, STATE_LIGHT_ATTENUATION, 2, 1},
    {0},
};

const ValuePart material_parts[] = {
    {GL_AMBIENT, STATE_MATERIAL_AMBIENT, 0, 4},
    {GL_DIFFUSE, STATE_MATERIAL_DIFFUSE, 0, 4},
    {GL_AMBIENT_AND_DIFFUSE, STATE_MATERIAL_AMBIENT, 0, 4},
    {GL_AMBIENT_AND_DIFFUSE, STATE_MATERIAL_DIFFUSE, 0, 4},
    {GL_SPECULAR, STATE_MATERIAL_SPECULAR, 0, 4},
    {GL_EMISSION, STATE_MATERIAL_EMISSION, 0, 4},
    {GL_SHININESS, STATE_MATERIAL_SHININESS, 0, 1},
    {0},
};

const ValuePart other_parts[] = {
    {GL_LIGHT_MODEL_AMBIENT, STATE_LIGHT_MODEL_AMBIENT, 0, 4},
    {GL_TEXTURE_ENV_COLOR, STATE_TEXENV_COLOR, 0, 4},
    {GL_FOG_COLOR, STATE_FOG_COLOR, 0, 4},
    {GL_FOG_DENSITY, STATE_FOG_PARAMETERS, 0, 1},
    {GL_FOG_START, STATE_FOG_PARAMETERS, 1, 1},
    {GL_FOG_END, STATE_FOG_PARAMETERS, 2, 1},
    {GL_POINT_SIZE_MIN, STATE_POINT_SIZE, 1, 1},
    {GL_POINT_SIZE_MAX, STATE_POINT_SIZE, 2, 1},
    {GL_POINT_FADE_THRESHOLD_SIZE, STATE_POINT_SIZE, 3, 1},
    {GL_POINT_DISTANCE_ATTENUATION, STATE_POINT_ATTENUATION, 0, 3},
    {GL_COORD_REPLACE, STATE_COORD_REPLACE, 0, 1},
    {0},
};

static bool is_placed(StateKey key)
{
    return key == STATE_LIGHT_POSITION || key == STATE_LIGHT_SPOT_DIRECTION;
}

static bool is_eye_plane(StateKey key)
{
    return key == STATE_TEXGEN_EYE_PLANES || key == STATE_CLIP_PLANE;
}

bool value_is_color(ValuePart part)
{
    return part.count == 4U && !is_placed(part.key) && !is_eye_plane(part.key) &&
           part.key != STATE_TEXGEN_OBJECT_PLANES;
}

void value_to_eye(StateKey key, const float modelview[16], float given[4])
{
    const float object[] = {given[0], given[1], given[2], given[3]};
    if (is_placed(key)) {
        glrt_matrix_transform(modelview, object, given);
    }
    if (is_eye_plane(key)) {
        float inverse[16];
        float transposed[16];
        glrt_matrix_inverse(modelview, inverse);
        glrt_matrix_transpose(inverse, transposed);
        glrt_matrix_transform(transposed, object, given);
    }
}
