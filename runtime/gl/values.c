/* The initial values are those of the state tables in chapter 6 of the OpenGL 2.0 specification. */
#include "runtime/gl/values.h"
#include <string.h>

typedef struct StateRow {
    StateInfo info;
    const float *initial; /* `info.size` numbers */
} StateRow;

static const float unit_matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
static const float s_and_t[16] = {[0] = 1, [5] = 1};
static const float nothing[4] = {0, 0, 0, 0};
#define SOLID 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF

static const StateRow rows[STATE_KEY_COUNT] = {
    [STATE_MODELVIEW] = {{"modelview", 16, 1}, unit_matrix},
    [STATE_PROJECTION] = {{"projection", 16, 1}, unit_matrix},
    [STATE_TEXTURE_MATRIX] = {{"texture_matrix", 16, 8}, unit_matrix},
    [STATE_PROGRAM_MATRIX] = {{"program_matrix", 16, 8}, unit_matrix},
    [STATE_MATERIAL_AMBIENT] = {{"material_ambient", 4, 2}, (const float[]){0.2F, 0.2F, 0.2F, 1}},
    [STATE_MATERIAL_DIFFUSE] = {{"material_diffuse", 4, 2}, (const float[]){0.8F, 0.8F, 0.8F, 1}},
    [STATE_MATERIAL_SPECULAR] = {{"material_specular", 4, 2}, (const float[]){0, 0, 0, 1}},
    [STATE_MATERIAL_EMISSION] = {{"material_emission", 4, 2}, (const float[]){0, 0, 0, 1}},
    [STATE_MATERIAL_SHININESS] = {{"material_shininess", 1, 2}, nothing},
    [STATE_LIGHT_AMBIENT] = {{"light_ambient", 4, 8}, (const float[]){0, 0, 0, 1}},
    [STATE_LIGHT_DIFFUSE] = {{"light_diffuse", 4, 8}, (const float[]){0, 0, 0, 1}},
    [STATE_LIGHT_SPECULAR] = {{"light_specular", 4, 8}, (const float[]){0, 0, 0, 1}},
    [STATE_LIGHT_POSITION] = {{"light_position", 4, 8}, (const float[]){0, 0, 1, 0}},
    [STATE_LIGHT_ATTENUATION] = {{"light_attenuation", 3, 8}, (const float[]){1, 0, 0}},
    [STATE_LIGHT_SPOT_DIRECTION] = {{"light_spot_direction", 3, 8}, (const float[]){0, 0, -1}},
    [STATE_LIGHT_SPOT_EXPONENT] = {{"light_spot_exponent", 1, 8}, nothing},
    [STATE_LIGHT_SPOT_CUTOFF] = {{"light_spot_cutoff", 1, 8}, (const float[]){180}},
    [STATE_LIGHT_MODEL_AMBIENT] = {{"light_model_ambient", 4, 1},
                                   (const float[]){0.2F, 0.2F, 0.2F, 1}},
    [STATE_TEXGEN_EYE_PLANES] = {{"texgen_eye_planes", 16, 8}, s_and_t},
    [STATE_TEXGEN_OBJECT_PLANES] = {{"texgen_object_planes", 16, 8}, s_and_t},
    [STATE_TEXENV_COLOR] = {{"texenv_color", 4, 8}, nothing},
    [STATE_FOG_COLOR] = {{"fog_color", 4, 1}, nothing},
    [STATE_FOG_PARAMETERS] = {{"fog_parameters", 3, 1}, (const float[]){1, 0, 1}},
    [STATE_CLIP_PLANE] = {{"clip_plane", 4, 6}, nothing},
    /* GL leaves the initial maximum to the driver. One fixed value keeps the levels alike. */
    [STATE_POINT_SIZE] = {{"point_size", 4, 1}, (const float[]){1, 0, 64, 1}},
    [STATE_POINT_ATTENUATION] = {{"point_attenuation", 3, 1}, (const float[]){1, 0, 0}},
    [STATE_COORD_REPLACE] = {{"coord_replace", 1, 8}, nothing},
    [STATE_POLYGON_STIPPLE] = {{"polygon_stipple", 16, 4},
                               (const float[]){SOLID, SOLID, SOLID, SOLID}},
    [STATE_DEPTH_RANGE] = {{"depth_range", 2, 1}, (const float[]){0, 1}},
};

const StateInfo *state_info(StateKey key)
{
    return &rows[key].info;
}

void state_initial(StateKey key, unsigned index, float value[16])
{
    (void)memset(value, 0, 16U * sizeof *value);
    (void)memcpy(value, rows[key].initial, rows[key].info.size * sizeof *value);
    if (index == 0U && (key == STATE_LIGHT_DIFFUSE || key == STATE_LIGHT_SPECULAR)) {
        value[0] = 1.0F;
        value[1] = 1.0F;
        value[2] = 1.0F;
    }
}
