#include "core/pipeline/shading.h"

#include "core/pipeline/command.h"

const GlEnum gl_material_faces[MATERIAL_FACES_COUNT] = {
    [MATERIAL_OF_BOTH] = {"GL_FRONT_AND_BACK", 0x0408},
    [MATERIAL_OF_FRONT] = {"GL_FRONT", 0x0404},
    [MATERIAL_OF_BACK] = {"GL_BACK", 0x0405},
};
static const char *const face_words[] = {
    [MATERIAL_OF_BOTH] = "both", [MATERIAL_OF_FRONT] = "front", [MATERIAL_OF_BACK] = "back"};
const Names material_face_names = {"face", face_words, COUNT_OF(face_words)};

const GlEnum gl_material_modes[MATERIAL_MODE_COUNT] = {
    [MATERIAL_AMBIENT_AND_DIFFUSE] = {"GL_AMBIENT_AND_DIFFUSE", 0x1602},
    [MATERIAL_AMBIENT] = {"GL_AMBIENT", 0x1200},
    [MATERIAL_DIFFUSE] = {"GL_DIFFUSE", 0x1201},
    [MATERIAL_SPECULAR] = {"GL_SPECULAR", 0x1202},
    [MATERIAL_EMISSION] = {"GL_EMISSION", 0x1600},
};
static const char *const mode_words[] = {
    [MATERIAL_AMBIENT_AND_DIFFUSE] = "ambient_and_diffuse",
    [MATERIAL_AMBIENT] = "ambient",
    [MATERIAL_DIFFUSE] = "diffuse",
    [MATERIAL_SPECULAR] = "specular",
    [MATERIAL_EMISSION] = "emission",
};
const Names material_mode_names = {"part of a material", mode_words, COUNT_OF(mode_words)};

const GlEnum gl_color_controls[2] = {{"GL_SINGLE_COLOR", 0x81F9},
                                     {"GL_SEPARATE_SPECULAR_COLOR", 0x81FA}};

/* In these two tables the entry for "off" repeats GL's initial mode. */
const GlEnum gl_fogs[FOG_COUNT] = {
    [FOG_OFF] = {"GL_EXP", 0x0800},
    [FOG_LINEAR] = {"GL_LINEAR", 0x2601},
    [FOG_EXP] = {"GL_EXP", 0x0800},
    [FOG_EXP2] = {"GL_EXP2", 0x0801},
};
const GlEnum gl_texgens[TEXGEN_COUNT] = {
    [TEXGEN_OFF] = {"GL_EYE_LINEAR", 0x2400},
    [TEXGEN_OBJECT_LINEAR] = {"GL_OBJECT_LINEAR", 0x2401},
    [TEXGEN_EYE_LINEAR] = {"GL_EYE_LINEAR", 0x2400},
    [TEXGEN_SPHERE_MAP] = {"GL_SPHERE_MAP", 0x2402},
    [TEXGEN_REFLECTION_MAP] = {"GL_REFLECTION_MAP", 0x8512},
    [TEXGEN_NORMAL_MAP] = {"GL_NORMAL_MAP", 0x8511},
};

static const char *const fog_words[] = {
    [FOG_OFF] = "off", [FOG_LINEAR] = "linear", [FOG_EXP] = "exp", [FOG_EXP2] = "exp2"};
const Names fog_names = {"kind of fog", fog_words, COUNT_OF(fog_words)};

static const char *const texgen_words[] = {
    [TEXGEN_OFF] = "off",
    [TEXGEN_OBJECT_LINEAR] = "object_linear",
    [TEXGEN_EYE_LINEAR] = "eye_linear",
    [TEXGEN_SPHERE_MAP] = "sphere_map",
    [TEXGEN_REFLECTION_MAP] = "reflection_map",
    [TEXGEN_NORMAL_MAP] = "normal_map",
};
const Names texgen_names = {"way to generate a coordinate", texgen_words, COUNT_OF(texgen_words)};

const GlEnum gl_fog_sources[FOG_SOURCE_COUNT] = {
    [FOG_FROM_DEPTH] = {"GL_FRAGMENT_DEPTH_EXT", 0x8452},
    [FOG_FROM_COORDINATE] = {"GL_FOG_COORDINATE_EXT", 0x8451},
};
static const char *const fog_source_words[] = {
    [FOG_FROM_DEPTH] = "depth", [FOG_FROM_COORDINATE] = "fog_coord"};
const Names fog_source_names = {"source of fog", fog_source_words, COUNT_OF(fog_source_words)};

const CombinerNames combiner_names[PART_COUNT] = {
    [PART_RGB] =
        {"rgb",
         {"GL_COMBINE_RGB", 0x8571},
         {{"GL_SOURCE0_RGB", 0x8580}, {"GL_SOURCE1_RGB", 0x8581}, {"GL_SOURCE2_RGB", 0x8582}},
         {{"GL_OPERAND0_RGB", 0x8590}, {"GL_OPERAND1_RGB", 0x8591}, {"GL_OPERAND2_RGB", 0x8592}},
         {"GL_RGB_SCALE", 0x8573}},
    [PART_ALPHA] = {"alpha",
                    {"GL_COMBINE_ALPHA", 0x8572},
                    {{"GL_SOURCE0_ALPHA", 0x8588},
                     {"GL_SOURCE1_ALPHA", 0x8589},
                     {"GL_SOURCE2_ALPHA", 0x858A}},
                    {{"GL_OPERAND0_ALPHA", 0x8598},
                     {"GL_OPERAND1_ALPHA", 0x8599},
                     {"GL_OPERAND2_ALPHA", 0x859A}},
                    {"GL_ALPHA_SCALE", 0x0D1C}},
};

const GlEnum gl_combine_functions[COMBINE_FUNCTION_COUNT] = {
    [COMBINE_MODULATE] = {"GL_MODULATE", 0x2100},
    [COMBINE_REPLACE] = {"GL_REPLACE", 0x1E01},
    [COMBINE_ADD] = {"GL_ADD", 0x0104},
    [COMBINE_ADD_SIGNED] = {"GL_ADD_SIGNED", 0x8574},
    [COMBINE_INTERPOLATE] = {"GL_INTERPOLATE", 0x8575},
    [COMBINE_SUBTRACT] = {"GL_SUBTRACT", 0x84E7},
    [COMBINE_DOT3_RGB] = {"GL_DOT3_RGB", 0x86AE},
    [COMBINE_DOT3_RGBA] = {"GL_DOT3_RGBA", 0x86AF},
};

const GlEnum gl_combine_sources[COMBINE_SOURCE_COUNT] = {
    [COMBINE_TEXTURE] = {"GL_TEXTURE", 0x1702},
    [COMBINE_PREVIOUS] = {"GL_PREVIOUS", 0x8578},
    [COMBINE_CONSTANT] = {"GL_CONSTANT", 0x8576},
    [COMBINE_PRIMARY_COLOR] = {"GL_PRIMARY_COLOR", 0x8577},
    [COMBINE_TEXTURE0] = {"GL_TEXTURE0", 0x84C0},
    {"GL_TEXTURE1", 0x84C1},
    {"GL_TEXTURE2", 0x84C2},
    {"GL_TEXTURE3", 0x84C3},
    {"GL_TEXTURE4", 0x84C4},
    {"GL_TEXTURE5", 0x84C5},
    {"GL_TEXTURE6", 0x84C6},
    {"GL_TEXTURE7", 0x84C7},
};

const GlEnum gl_combine_operands[OPERAND_COUNT] = {
    [OPERAND_ALPHA] = {"GL_SRC_ALPHA", 0x0302},
    [OPERAND_ONE_MINUS_ALPHA] = {"GL_ONE_MINUS_SRC_ALPHA", 0x0303},
    [OPERAND_COLOR] = {"GL_SRC_COLOR", 0x0300},
    [OPERAND_ONE_MINUS_COLOR] = {"GL_ONE_MINUS_SRC_COLOR", 0x0301},
};

static const char *const function_words[] = {
    [COMBINE_MODULATE] = "modulate",
    [COMBINE_REPLACE] = "replace",
    [COMBINE_ADD] = "add",
    [COMBINE_ADD_SIGNED] = "add_signed",
    [COMBINE_INTERPOLATE] = "interpolate",
    [COMBINE_SUBTRACT] = "subtract",
    [COMBINE_DOT3_RGB] = "dot3_rgb",
    [COMBINE_DOT3_RGBA] = "dot3_rgba",
};
const Names combine_function_names = {"function", function_words, COUNT_OF(function_words)};

static const char *const source_words[] = {
    [COMBINE_TEXTURE] = "texture",
    [COMBINE_PREVIOUS] = "previous",
    [COMBINE_CONSTANT] = "constant",
    [COMBINE_PRIMARY_COLOR] = "primary_color",
    [COMBINE_TEXTURE0] = "texture0",
    "texture1",
    "texture2",
    "texture3",
    "texture4",
    "texture5",
    "texture6",
    "texture7",
};
const Names combine_source_names = {"source", source_words, COUNT_OF(source_words)};

static const char *const operand_words[] = {
    [OPERAND_ALPHA] = "alpha",
    [OPERAND_ONE_MINUS_ALPHA] = "one_minus_alpha",
    [OPERAND_COLOR] = "color",
    [OPERAND_ONE_MINUS_COLOR] = "one_minus_color",
};
const Names combine_operand_names = {"operand", operand_words, COUNT_OF(operand_words)};

Combiner combiner_initial(CombinePart part)
{
    const CombineOperand own = part == PART_RGB ? OPERAND_COLOR : OPERAND_ALPHA;
    return (Combiner){COMBINE_MODULATE,
                      {COMBINE_TEXTURE, COMBINE_PREVIOUS, COMBINE_CONSTANT},
                      {own, own, OPERAND_ALPHA},
                      1};
}

size_t combiner_argument_count(const Combiner *combiner)
{
    if (combiner->function == COMBINE_REPLACE)
        return 1;
    return combiner->function == COMBINE_INTERPOLATE ? 3 : 2;
}

const char *combiner_fault(const Combiner *combiner, CombinePart part)
{
    if (combiner->function >= (part == PART_RGB ? COMBINE_FUNCTION_COUNT : COMBINE_DOT3_RGB))
        return "cannot have this function";
    for (size_t i = 0; i < COMBINE_ARGUMENTS; i++) {
        if (combiner->sources[i] >= COMBINE_SOURCE_COUNT ||
            combiner->operands[i] >= (part == PART_RGB ? OPERAND_COUNT : OPERAND_COLOR))
            return "cannot have these operands";
    }
    return combiner->scale == 1 || combiner->scale == 2 || combiner->scale == 4
               ? NULL
               : "must have a scale of 1, 2 or 4";
}

size_t texgen_lane_count(TexGen mode)
{
    if (!texgen_needs_normal(mode))
        return 4;
    return mode == TEXGEN_SPHERE_MAP ? 2 : 3;
}

size_t texgen_used_lanes(const TexGen modes[4])
{
    size_t count = 4;
    while (count > 0 && modes[count - 1] == TEXGEN_OFF)
        count--;
    return count;
}

bool material_follows_color(const FixedFunction *fixed, Face face, StateKey key)
{
    static const StateKey keys[MATERIAL_MODE_COUNT][2] = {
        [MATERIAL_AMBIENT_AND_DIFFUSE] = {STATE_MATERIAL_AMBIENT, STATE_MATERIAL_DIFFUSE},
        [MATERIAL_AMBIENT] = {STATE_MATERIAL_AMBIENT, STATE_MATERIAL_AMBIENT},
        [MATERIAL_DIFFUSE] = {STATE_MATERIAL_DIFFUSE, STATE_MATERIAL_DIFFUSE},
        [MATERIAL_SPECULAR] = {STATE_MATERIAL_SPECULAR, STATE_MATERIAL_SPECULAR},
        [MATERIAL_EMISSION] = {STATE_MATERIAL_EMISSION, STATE_MATERIAL_EMISSION},
    };
    const StateKey *followers = keys[fixed->color_material_mode];
    const MaterialFaces other = face == FACE_FRONT ? MATERIAL_OF_BACK : MATERIAL_OF_FRONT;
    return fixed->color_material && fixed->color_material_face != other &&
           (key == followers[0] || key == followers[1]);
}

bool draw_sums_colors(const Draw *draw)
{
    const bool is_lit = draw->fixed.lighting && !draw->program->shaders[STAGE_VERTEX];
    return is_lit ? draw->fixed.separate_specular : draw->fixed.color_sum;
}
