/* The table of plain state. A row gives a field its name in glGet, its group in glPushAttrib, the
 * choices that it takes and its initial value (OpenGL 2.1, chapter 6). */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

// clang-format off
static const uint16_t tests[] = {8, GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL,
    GL_GEQUAL, GL_ALWAYS};
static const uint16_t factors[] = {15, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
    GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR,
    GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
    GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA};
static const uint16_t equations[] = {5, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
    GL_MIN, GL_MAX};
static const uint16_t operations[] = {8, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT,
    GL_INCR_WRAP, GL_DECR_WRAP};
static const uint16_t faces[] = {3, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK};
static const uint16_t windings[] = {2, GL_CW, GL_CCW};
static const uint16_t materials[] = {5, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
    GL_AMBIENT_AND_DIFFUSE};
static const uint16_t controls[] = {2, GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR};
static const uint16_t models[] = {2, GL_FLAT, GL_SMOOTH};
static const uint16_t fogs[] = {3, GL_LINEAR, GL_EXP, GL_EXP2};
static const uint16_t fog_sources[] = {2, GL_FRAGMENT_DEPTH, GL_FOG_COORD};
static const uint16_t modes[] = {3, GL_POINT, GL_LINE, GL_FILL};
static const uint16_t origins[] = {2, GL_LOWER_LEFT, GL_UPPER_LEFT};
static const uint16_t logic_ops[] = {16, GL_CLEAR, GL_AND, GL_AND_REVERSE, GL_COPY, GL_AND_INVERTED,
    GL_NOOP, GL_XOR, GL_OR, GL_NOR, GL_EQUIV, GL_INVERT, GL_OR_REVERSE, GL_COPY_INVERTED,
    GL_OR_INVERTED, GL_NAND, GL_SET};
static const uint16_t matrices[] = {11, GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE, GL_MATRIX0_ARB,
    GL_MATRIX1_ARB, GL_MATRIX2_ARB, GL_MATRIX3_ARB, GL_MATRIX4_ARB, GL_MATRIX5_ARB, GL_MATRIX6_ARB,
    GL_MATRIX7_ARB};
static const uint16_t environments[] = {6, GL_MODULATE, GL_REPLACE, GL_DECAL, GL_ADD, GL_BLEND,
    GL_COMBINE};

#define AT(member) offsetof(LegacyState, member)
#define SWITCH(name, member, group) {(name), AT(member), 1, FIELD_SWITCH, group, NULL, {0}}
#define SWITCHES(name, member, count, group) {(name), AT(member), count, FIELD_SWITCH, group, NULL, {0}}
#define CHOICE(name, member, group, choices, initial) {(name), AT(member), 1, 0, group, choices, {(initial), 0, 0, 0}}
#define WHOLE(name, member, group, initial) CHOICE(name, member, group, NULL, initial)
#define REAL(name, member, group, initial) {(name), AT(member), 1, FIELD_REAL, group, NULL, {(initial), 0, 0, 0}}
#define COLOR(name, member, group) {(name), AT(member), 4, FIELD_REAL | FIELD_COLOR, group, NULL, {0}}
#define UNIT(name, member, choices, initial) \
    {(name), AT(units[0].member), 1, FIELD_OF_UNIT, GL_TEXTURE_BIT, choices, {(initial), 0, 0, 0}}
#define UNIT_SWITCH(name, member) \
    {(name), AT(units[0].member), 1, FIELD_OF_UNIT | FIELD_SWITCH, GL_TEXTURE_BIT, NULL, {0}}

static const LegacyField fields[] = {
    CHOICE(GL_MATRIX_MODE, matrix_mode, GL_TRANSFORM_BIT, matrices, GL_MODELVIEW),
    WHOLE(GL_LIST_BASE, list_base, GL_LIST_BIT, 0),
    SWITCH(GL_BLEND, output.blend, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_DEPTH_TEST, output.depth_test, GL_DEPTH_BUFFER_BIT),
    SWITCH(GL_STENCIL_TEST, output.stencil_test, GL_STENCIL_BUFFER_BIT),
    SWITCH(GL_SCISSOR_TEST, output.scissor_test, GL_SCISSOR_BIT),
    SWITCH(GL_CULL_FACE, output.culls, GL_POLYGON_BIT),
    SWITCH(GL_LIGHTING, lighting, GL_LIGHTING_BIT),
    SWITCHES(GL_LIGHT0, lights, LEGACY_LIGHTS, GL_LIGHTING_BIT),
    UNIT_SWITCH(GL_TEXTURE_2D, is_on[ON_2D]),
    {GL_VIEWPORT, AT(output.viewport), 4, 0, GL_VIEWPORT_BIT, NULL, {0}},
    {GL_SCISSOR_BOX, AT(output.scissor), 4, 0, GL_SCISSOR_BIT, NULL, {0}},
    {GL_COLOR_WRITEMASK, AT(output.color_mask), 4, 0, GL_COLOR_BUFFER_BIT, NULL, {1, 1, 1, 1}},
    REAL(GL_LINE_WIDTH, line_width, GL_LINE_BIT, 1),
    SWITCH(GL_LINE_SMOOTH, line_smooth, GL_LINE_BIT),
    SWITCH(GL_LINE_STIPPLE, line_stipple, GL_LINE_BIT),
    WHOLE(GL_LINE_STIPPLE_REPEAT, line_factor, GL_LINE_BIT, 1),
    WHOLE(GL_LINE_STIPPLE_PATTERN, line_pattern, GL_LINE_BIT, 0xFFFF),
    CHOICE(GL_SHADE_MODEL, shade_model, GL_LIGHTING_BIT, models, GL_SMOOTH),
    CHOICE(GL_BLEND_SRC_RGB, output.blend_factors[0], GL_COLOR_BUFFER_BIT, factors, GL_ONE),
    CHOICE(GL_BLEND_DST_RGB, output.blend_factors[1], GL_COLOR_BUFFER_BIT, factors, GL_ZERO),
    CHOICE(GL_BLEND_SRC_ALPHA, output.blend_factors[2], GL_COLOR_BUFFER_BIT, factors, GL_ONE),
    CHOICE(GL_BLEND_DST_ALPHA, output.blend_factors[3], GL_COLOR_BUFFER_BIT, factors, GL_ZERO),
    CHOICE(GL_BLEND_SRC, output.blend_factors[0], 0, factors, GL_ONE),
    CHOICE(GL_BLEND_DST, output.blend_factors[1], 0, factors, GL_ZERO),
    CHOICE(GL_BLEND_EQUATION_RGB, output.blend_equations[0], GL_COLOR_BUFFER_BIT, equations, GL_FUNC_ADD),
    CHOICE(GL_BLEND_EQUATION_ALPHA, output.blend_equations[1], GL_COLOR_BUFFER_BIT, equations, GL_FUNC_ADD),
    COLOR(GL_BLEND_COLOR, output.blend_color, GL_COLOR_BUFFER_BIT),
    CHOICE(GL_DEPTH_FUNC, output.depth_function, GL_DEPTH_BUFFER_BIT, tests, GL_LESS),
    WHOLE(GL_DEPTH_WRITEMASK, output.depth_mask, GL_DEPTH_BUFFER_BIT, 1),
    CHOICE(GL_STENCIL_FUNC, output.stencil[0][0], GL_STENCIL_BUFFER_BIT, tests, GL_ALWAYS),
    WHOLE(GL_STENCIL_REF, output.stencil[0][1], GL_STENCIL_BUFFER_BIT, 0),
    WHOLE(GL_STENCIL_VALUE_MASK, output.stencil[0][2], GL_STENCIL_BUFFER_BIT, 255),
    WHOLE(GL_STENCIL_FAIL, output.stencil[0][3], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_PASS_DEPTH_FAIL, output.stencil[0][4], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_PASS_DEPTH_PASS, output.stencil[0][5], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_WRITEMASK, output.stencil[0][6], GL_STENCIL_BUFFER_BIT, 255),
    CHOICE(GL_STENCIL_BACK_FUNC, output.stencil[1][0], GL_STENCIL_BUFFER_BIT, tests, GL_ALWAYS),
    WHOLE(GL_STENCIL_BACK_REF, output.stencil[1][1], GL_STENCIL_BUFFER_BIT, 0),
    WHOLE(GL_STENCIL_BACK_VALUE_MASK, output.stencil[1][2], GL_STENCIL_BUFFER_BIT, 255),
    WHOLE(GL_STENCIL_BACK_FAIL, output.stencil[1][3], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_BACK_PASS_DEPTH_FAIL, output.stencil[1][4], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_BACK_PASS_DEPTH_PASS, output.stencil[1][5], GL_STENCIL_BUFFER_BIT, GL_KEEP),
    WHOLE(GL_STENCIL_BACK_WRITEMASK, output.stencil[1][6], GL_STENCIL_BUFFER_BIT, 255),
    CHOICE(GL_CULL_FACE_MODE, output.cull_face, GL_POLYGON_BIT, faces, GL_BACK),
    CHOICE(GL_FRONT_FACE, output.front_face, GL_POLYGON_BIT, windings, GL_CCW),
    SWITCH(GL_POLYGON_OFFSET_FILL, output.offsets_fill, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_LINE, offsets[0], GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_POINT, offsets[1], GL_POLYGON_BIT),
    REAL(GL_POLYGON_OFFSET_FACTOR, output.offset[0], GL_POLYGON_BIT, 0),
    REAL(GL_POLYGON_OFFSET_UNITS, output.offset[1], GL_POLYGON_BIT, 0),
    {GL_POLYGON_MODE, AT(polygon_modes), 2, 0, GL_POLYGON_BIT, modes, {GL_FILL, GL_FILL, 0, 0}},
    SWITCH(GL_POLYGON_STIPPLE, polygon_stipple, GL_POLYGON_BIT),
    COLOR(GL_COLOR_CLEAR_VALUE, clear_color, GL_COLOR_BUFFER_BIT),
    {GL_DEPTH_CLEAR_VALUE, AT(clear_depth), 1, FIELD_REAL | FIELD_COLOR | FIELD_CLAMPED,
     GL_DEPTH_BUFFER_BIT, NULL, {1, 0, 0, 0}},
    WHOLE(GL_STENCIL_CLEAR_VALUE, clear_stencil, GL_STENCIL_BUFFER_BIT, 0),
    COLOR(GL_ACCUM_CLEAR_VALUE, clear_accum, GL_ACCUM_BUFFER_BIT),
    WHOLE(GL_LIGHT_MODEL_TWO_SIDE, two_sided, GL_LIGHTING_BIT, 0),
    WHOLE(GL_LIGHT_MODEL_LOCAL_VIEWER, local_viewer, GL_LIGHTING_BIT, 0),
    CHOICE(GL_LIGHT_MODEL_COLOR_CONTROL, color_control, GL_LIGHTING_BIT, controls, GL_SINGLE_COLOR),
    SWITCH(GL_COLOR_MATERIAL, color_material, GL_LIGHTING_BIT),
    CHOICE(GL_COLOR_MATERIAL_FACE, color_material_parts[0], GL_LIGHTING_BIT, faces, GL_FRONT_AND_BACK),
    CHOICE(GL_COLOR_MATERIAL_PARAMETER, color_material_parts[1], GL_LIGHTING_BIT, materials,
           GL_AMBIENT_AND_DIFFUSE),
    SWITCH(GL_NORMALIZE, normalize, GL_TRANSFORM_BIT),
    SWITCH(GL_RESCALE_NORMAL, rescale_normal, GL_TRANSFORM_BIT),
    SWITCHES(GL_CLIP_PLANE0, clip_planes, LEGACY_CLIP_PLANES, GL_TRANSFORM_BIT),
    SWITCH(GL_COLOR_SUM, color_sum, GL_FOG_BIT),
    SWITCH(GL_FOG, fog, GL_FOG_BIT),
    CHOICE(GL_FOG_MODE, fog_mode, GL_FOG_BIT, fogs, GL_EXP),
    CHOICE(GL_FOG_COORD_SRC, fog_source, GL_FOG_BIT, fog_sources, GL_FRAGMENT_DEPTH),
    SWITCH(GL_ALPHA_TEST, alpha_test, GL_COLOR_BUFFER_BIT),
    CHOICE(GL_ALPHA_TEST_FUNC, alpha_function, GL_COLOR_BUFFER_BIT, tests, GL_ALWAYS),
    REAL(GL_ALPHA_TEST_REF, alpha_reference, GL_COLOR_BUFFER_BIT, 0),
    SWITCH(GL_POINT_SMOOTH, point_smooth, GL_POINT_BIT),
    SWITCH(GL_POINT_SPRITE, point_sprite, GL_POINT_BIT),
    CHOICE(GL_POINT_SPRITE_COORD_ORIGIN, sprite_origin, GL_POINT_BIT, origins, GL_UPPER_LEFT),
    SWITCH(GL_VERTEX_PROGRAM_ARB, assembly[LEGACY_VERTEX], 0),
    SWITCH(GL_FRAGMENT_PROGRAM_ARB, assembly[LEGACY_FRAGMENT], 0),
    SWITCH(GL_VERTEX_PROGRAM_TWO_SIDE, back_colors, 0),
    SWITCH(GL_VERTEX_PROGRAM_POINT_SIZE, shader_sizes_points, 0),
    SWITCH(GL_COLOR_LOGIC_OP, logic_op, GL_COLOR_BUFFER_BIT),
    CHOICE(GL_LOGIC_OP_MODE, logic_function, GL_COLOR_BUFFER_BIT, logic_ops, GL_COPY),
    REAL(GL_ZOOM_X, zoom[0], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_ZOOM_Y, zoom[1], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_RED_SCALE, transfer.scales[0], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_GREEN_SCALE, transfer.scales[1], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_BLUE_SCALE, transfer.scales[2], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_ALPHA_SCALE, transfer.scales[3], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_RED_BIAS, transfer.biases[0], GL_PIXEL_MODE_BIT, 0),
    REAL(GL_GREEN_BIAS, transfer.biases[1], GL_PIXEL_MODE_BIT, 0),
    REAL(GL_BLUE_BIAS, transfer.biases[2], GL_PIXEL_MODE_BIT, 0),
    REAL(GL_ALPHA_BIAS, transfer.biases[3], GL_PIXEL_MODE_BIT, 0),
    WHOLE(GL_MAP_COLOR, transfer.maps_colors, GL_PIXEL_MODE_BIT, 0),
    WHOLE(GL_MAP_STENCIL, transfer.maps_stencils, GL_PIXEL_MODE_BIT, 0),
    WHOLE(GL_INDEX_SHIFT, transfer.index_shift, GL_PIXEL_MODE_BIT, 0),
    WHOLE(GL_INDEX_OFFSET, transfer.index_offset, GL_PIXEL_MODE_BIT, 0),
    WHOLE(GL_CLAMP_VERTEX_COLOR, clamps[0], GL_LIGHTING_BIT, GL_TRUE),
    WHOLE(GL_CLAMP_FRAGMENT_COLOR, clamps[1], GL_COLOR_BUFFER_BIT, GL_FIXED_ONLY),
    WHOLE(GL_CLAMP_READ_COLOR, clamps[2], GL_COLOR_BUFFER_BIT, GL_FIXED_ONLY),
    WHOLE(GL_ACTIVE_TEXTURE, active_unit, GL_TEXTURE_BIT, GL_TEXTURE0),
    SWITCHES(GL_MAP1_COLOR_4, maps[0], LEGACY_MAPS, GL_EVAL_BIT),
    SWITCHES(GL_MAP2_COLOR_4, maps[1], LEGACY_MAPS, GL_EVAL_BIT),
    SWITCH(GL_AUTO_NORMAL, auto_normal, GL_EVAL_BIT),
    {GL_MAP1_GRID_DOMAIN, AT(grid_domains[0]), 2, FIELD_REAL, GL_EVAL_BIT, NULL, {0, 1, 0, 0}},
    {GL_MAP2_GRID_DOMAIN, AT(grid_domains[1]), 4, FIELD_REAL, GL_EVAL_BIT, NULL, {0, 1, 0, 1}},
    {GL_MAP1_GRID_SEGMENTS, AT(grid_steps[0]), 1, 0, GL_EVAL_BIT, NULL, {1, 0, 0, 0}},
    {GL_MAP2_GRID_SEGMENTS, AT(grid_steps[1]), 2, 0, GL_EVAL_BIT, NULL, {1, 1, 0, 0}},
    {GL_CURRENT_RASTER_POSITION, AT(raster.at), 4, FIELD_REAL, 0, NULL, {0, 0, 0, 1}},
    WHOLE(GL_CURRENT_RASTER_POSITION_VALID, raster.is_valid, 0, 1),
    WHOLE(GL_EDGE_FLAG, current[SLOT_EDGE_FLAG][0], 0, 1),

    UNIT_SWITCH(GL_TEXTURE_1D, is_on[ON_1D]),
    UNIT_SWITCH(GL_TEXTURE_3D, is_on[ON_3D]),
    UNIT_SWITCH(GL_TEXTURE_RECTANGLE_ARB, is_on[ON_RECTANGLE]),
    UNIT_SWITCH(GL_TEXTURE_CUBE_MAP, is_on[ON_CUBE]),
    UNIT_SWITCH(GL_TEXTURE_GEN_S, generates[0]),
    UNIT_SWITCH(GL_TEXTURE_GEN_T, generates[1]),
    UNIT_SWITCH(GL_TEXTURE_GEN_R, generates[2]),
    UNIT_SWITCH(GL_TEXTURE_GEN_Q, generates[3]),
    UNIT(GL_S, texgen[0], NULL, GL_EYE_LINEAR),
    UNIT(GL_T, texgen[1], NULL, GL_EYE_LINEAR),
    UNIT(GL_R, texgen[2], NULL, GL_EYE_LINEAR),
    UNIT(GL_Q, texgen[3], NULL, GL_EYE_LINEAR),
    UNIT(GL_TEXTURE_ENV_MODE, environment, environments, GL_MODULATE),
    UNIT(GL_TEXTURE_LOD_BIAS, lod_bias, NULL, 0),
    UNIT(GL_COMBINE_RGB, combiners[0][0], NULL, GL_MODULATE),
    UNIT(GL_SRC0_RGB, combiners[0][1], NULL, GL_TEXTURE),
    UNIT(GL_SRC1_RGB, combiners[0][2], NULL, GL_PREVIOUS),
    UNIT(GL_SRC2_RGB, combiners[0][3], NULL, GL_CONSTANT),
    UNIT(GL_OPERAND0_RGB, combiners[0][4], NULL, GL_SRC_COLOR),
    UNIT(GL_OPERAND1_RGB, combiners[0][5], NULL, GL_SRC_COLOR),
    UNIT(GL_OPERAND2_RGB, combiners[0][6], NULL, GL_SRC_ALPHA),
    UNIT(GL_RGB_SCALE, combiners[0][7], NULL, 1),
    UNIT(GL_COMBINE_ALPHA, combiners[1][0], NULL, GL_MODULATE),
    UNIT(GL_SRC0_ALPHA, combiners[1][1], NULL, GL_TEXTURE),
    UNIT(GL_SRC1_ALPHA, combiners[1][2], NULL, GL_PREVIOUS),
    UNIT(GL_SRC2_ALPHA, combiners[1][3], NULL, GL_CONSTANT),
    UNIT(GL_OPERAND0_ALPHA, combiners[1][4], NULL, GL_SRC_ALPHA),
    UNIT(GL_OPERAND1_ALPHA, combiners[1][5], NULL, GL_SRC_ALPHA),
    UNIT(GL_OPERAND2_ALPHA, combiners[1][6], NULL, GL_SRC_ALPHA),
    UNIT(GL_ALPHA_SCALE, combiners[1][7], NULL, 1),

    /* A port has no dithering and no multisampling, and draws smooth polygons sharp. */
    {GL_DITHER, AT(idle[0]), 1, FIELD_SWITCH, GL_COLOR_BUFFER_BIT, NULL, {1, 0, 0, 0}},
    {GL_MULTISAMPLE, AT(idle[1]), 1, FIELD_SWITCH, GL_MULTISAMPLE_BIT, NULL, {1, 0, 0, 0}},
    SWITCH(GL_POLYGON_SMOOTH, idle[2], GL_POLYGON_BIT),
    SWITCH(GL_INDEX_LOGIC_OP, idle[4], GL_COLOR_BUFFER_BIT),
    WHOLE(GL_PERSPECTIVE_CORRECTION_HINT, idle[6], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_POINT_SMOOTH_HINT, idle[7], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_LINE_SMOOTH_HINT, idle[8], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_POLYGON_SMOOTH_HINT, idle[9], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_FOG_HINT, idle[10], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_GENERATE_MIPMAP_HINT, idle[11], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_TEXTURE_COMPRESSION_HINT, idle[12], GL_HINT_BIT, GL_DONT_CARE),
    WHOLE(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, idle[13], GL_HINT_BIT, GL_DONT_CARE),
    REAL(GL_FOG_INDEX, idle[14], GL_FOG_BIT, 0),
    REAL(GL_DEPTH_SCALE, idle[18], GL_PIXEL_MODE_BIT, 1),
    REAL(GL_DEPTH_BIAS, idle[19], GL_PIXEL_MODE_BIT, 0),
    SWITCH(GL_SAMPLE_ALPHA_TO_COVERAGE, idle[20], GL_MULTISAMPLE_BIT),
    SWITCH(GL_SAMPLE_ALPHA_TO_ONE, idle[21], GL_MULTISAMPLE_BIT),
    SWITCH(GL_SAMPLE_COVERAGE, idle[3], GL_MULTISAMPLE_BIT),
};
// clang-format on

const LegacyField *legacy_field_row(size_t index)
{
    return index < LEGACY_COUNT(fields) ? &fields[index] : NULL;
}

const LegacyField *legacy_find_field(GLenum name, bool is_of_unit, size_t *member)
{
    const LegacyField *found = NULL;
    for (size_t i = 0; i < LEGACY_COUNT(fields); i++) {
        const LegacyField *field = &fields[i];
        const size_t members = (field->kind & FIELD_SWITCH) != 0U ? field->count : 1U;
        if (name - field->name < members) {
            found = field;
            *member = name - field->name;
            /* GL_ALPHA_SCALE names one field of pixel transfers, and one of each unit. */
            if (!is_of_unit || (field->kind & FIELD_OF_UNIT) != 0U) {
                break;
            }
        }
    }
    return found;
}

float *legacy_field_place(LegacyState *state, const LegacyField *field, size_t unit)
{
    const size_t skipped = (field->kind & FIELD_OF_UNIT) != 0U ? unit * sizeof(LegacyUnit) : 0U;
    return (float *)(void *)&((unsigned char *)state)[field->offset + skipped];
}

size_t legacy_active_unit(void)
{
    return ((size_t)legacy_gl->state.active_unit - GL_TEXTURE0) % LEGACY_UNITS;
}

bool legacy_is_choice(const uint16_t *choices, float value)
{
    bool found = choices == NULL;
    for (size_t i = 1; !found && i <= choices[0]; i++) {
        found = (float)choices[i] == value;
    }
    return found;
}

void legacy_store(float *place, const float *values, size_t count)
{
    if (!legacy_floats_match(place, values, count) && legacy_change()) {
        (void)memcpy(place, values, count * sizeof *values);
    }
}

void legacy_put(GLenum name, bool is_of_unit, const float *values)
{
    size_t member = 0;
    const LegacyField *field = legacy_find_field(name, is_of_unit, &member);
    if (field == NULL || (field->kind & FIELD_SWITCH) != 0U) {
        legacy_lacks_enum("parameter", name);
        legacy_spoil();
        return;
    }
    if (legacy_check(legacy_is_choice(field->choices, values[0]), GL_INVALID_ENUM)) {
        const float clamped = fminf(fmaxf(values[0], 0.0F), 1.0F);
        legacy_store(legacy_field_place(&legacy_gl->state, field, legacy_active_unit()),
                     (field->kind & FIELD_CLAMPED) != 0U ? &clamped : values, field->count);
    }
}

static void put_whole(GLenum name, GLint value)
{
    const float number = (float)value;
    legacy_put(name, false, &number);
}

static float stencil_bits(GLint value)
{
    const unsigned bits = (unsigned)value & 0xFFU;
    return (float)bits;
}

/* The first whole number names the field. */
void legacy_set(const LegacyCall *call)
{
    const GLenum name = (GLenum)call->i[0];
    float values[4];
    for (size_t i = 0; i < 4U; i++) {
        values[i] = call->i[i + 1U] != 0 ? (float)call->i[i + 1U] : call->f[i];
    }
    if (name == GL_STENCIL_CLEAR_VALUE) {
        values[0] = stencil_bits(call->i[1]);
    }
    const bool is_box = name == GL_VIEWPORT || name == GL_SCISSOR_BOX;
    /* As a float, INT_MAX would round to more than an int holds. No target is that large. */
    for (size_t i = 0; is_box && i < 4U; i++) {
        values[i] = fminf(values[i], 1.0e9F);
    }
    const bool is_valid =
        is_box ? values[2] >= 0.0F && values[3] >= 0.0F : name != GL_LINE_WIDTH || values[0] > 0.0F;
    if (!legacy_check(is_valid, GL_INVALID_VALUE)) {
        return;
    }
    if (name == GL_LIST_BASE) {
        const bool fits = fabsf(values[0]) < (float)LEGACY_LARGEST_WHOLE;
        legacy_gl->state.list_base = fits ? values[0] : 0.0F; /* no draw depends on it */
        if (!fits) {
            legacy_lacks("list base beyond 2^24");
            legacy_spoil();
        }
    } else {
        legacy_put(name, false, values);
    }
}

/* The first two whole numbers name fields. One value stands for both. */
void legacy_set_pair(const LegacyCall *call)
{
    const bool is_whole = call->i[2] != 0;
    const float first = is_whole ? (float)call->i[2] : call->f[0];
    const float second = !is_whole ? call->f[1] : call->i[3] != 0 ? (float)call->i[3] : first;
    if ((GLenum)call->i[0] == GL_COLOR_MATERIAL_FACE && legacy_change()) {
        legacy_take_color(legacy_gl->state.current[SLOT_COLOR]);
    }
    legacy_put((GLenum)call->i[0], false, &first);
    legacy_put((GLenum)call->i[1], false, &second);
}

void legacy_enable(const LegacyCall *call)
{
    const float value = (float)call->i[0];
    const GLenum name = (GLenum)call->i[1];
    size_t member = 0;
    const LegacyField *field = legacy_find_field(name, false, &member);
    if (field != NULL && legacy_check((field->kind & FIELD_SWITCH) != 0U, GL_INVALID_ENUM)) {
        if (name == GL_COLOR_MATERIAL && legacy_change()) {
            legacy_take_color(legacy_gl->state.current[SLOT_COLOR]);
        }
        legacy_store(&legacy_field_place(&legacy_gl->state, field, legacy_active_unit())[member],
                     &value, 1);
    }
    if (field == NULL && call->i[0] != 0 && name != GL_DEBUG_OUTPUT &&
        name != GL_DEBUG_OUTPUT_SYNCHRONOUS) {
        legacy_lacks_enum("capability", name);
        legacy_spoil();
    }
}

/* The first whole number is how many factors follow. */
void legacy_blend_function(const LegacyCall *call)
{
    float given[4];
    bool is_valid = true;
    for (int i = 0; i < 4; i++) {
        given[i] = (float)call->i[1 + i % call->i[0]];
        is_valid = is_valid && legacy_is_choice(factors, given[i]);
    }
    if (legacy_check(is_valid, GL_INVALID_ENUM)) {
        legacy_store(legacy_gl->state.output.blend_factors, given, 4);
    }
}

static void store_faces(GLint face, float *front, float *back, const float *values, size_t count)
{
    if (legacy_check(legacy_is_choice(faces, (float)face), GL_INVALID_ENUM)) {
        legacy_store((GLenum)face != GL_BACK ? front : back, values, count);
        legacy_store((GLenum)face != GL_FRONT ? back : front, values, count);
    }
}

static void store_stencil(GLint face, size_t first, const float *values, size_t count)
{
    LegacyOutput *output = &legacy_gl->state.output;
    store_faces(face, &output->stencil[0][first], &output->stencil[1][first], values, count);
}

void legacy_stencil_function(const LegacyCall *call)
{
    const float values[] = {(float)call->i[1], fminf(fmaxf((float)call->i[2], 0.0F), 255.0F),
                            stencil_bits(call->i[3])};
    if (legacy_check(legacy_is_choice(tests, values[0]), GL_INVALID_ENUM)) {
        store_stencil(call->i[0], 0, values, 3);
    }
}

void legacy_stencil_operations(const LegacyCall *call)
{
    const float values[] = {(float)call->i[1], (float)call->i[2], (float)call->i[3]};
    if (legacy_check(legacy_is_choice(operations, values[0]) &&
                         legacy_is_choice(operations, values[1]) &&
                         legacy_is_choice(operations, values[2]),
                     GL_INVALID_ENUM)) {
        store_stencil(call->i[0], STENCIL_OPERATIONS, values, 3);
    }
}

void legacy_stencil_mask(const LegacyCall *call)
{
    const float mask = stencil_bits(call->i[1]);
    store_stencil(call->i[0], STENCIL_WRITE_MASK, &mask, 1);
}

void legacy_polygon_mode(const LegacyCall *call)
{
    const float mode = (float)call->i[1];
    float *both = legacy_gl->state.polygon_modes;
    if (legacy_check(legacy_is_choice(modes, mode), GL_INVALID_ENUM)) {
        store_faces(call->i[0], &both[0], &both[1], &mode, 1);
    }
}

void legacy_alpha_function(const LegacyCall *call)
{
    put_whole(GL_ALPHA_TEST_FUNC, call->i[0]);
    legacy_put(GL_ALPHA_TEST_REF, false, call->f);
}

void legacy_line_stipple(const LegacyCall *call)
{
    put_whole(GL_LINE_STIPPLE_REPEAT, call->i[0] < 1 ? 1 : call->i[0] > 256 ? 256 : call->i[0]);
    put_whole(GL_LINE_STIPPLE_PATTERN, call->i[1]);
}

void legacy_set_active_unit(const LegacyCall *call)
{
    if ((GLenum)call->i[0] - GL_TEXTURE0 < LEGACY_UNITS) {
        legacy_gl->state.active_unit = (float)call->i[0];
    } else {
        legacy_lacks_enum("texture unit", (GLenum)call->i[0]);
        legacy_spoil();
    }
}
