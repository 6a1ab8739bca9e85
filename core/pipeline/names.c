#include "core/pipeline/names.h"

static const char *const port_kind_words[] = {
    [PORT_INPUT] = "input",
    [PORT_CONSTANT] = "constant",
    [PORT_OUTPUT] = "output",
    [PORT_CHECKPOINT] = "checkpoint",
};
const Names port_kind_names = {"kind of array", port_kind_words, COUNT_OF(port_kind_words)};

static const char *const target_words[] = {
    [TARGET_2D] = "2d", [TARGET_RECTANGLE] = "rectangle", [TARGET_1D] = "1d",
    [TARGET_3D] = "3d", [TARGET_CUBE] = "cube",
};
const Names target_names = {"texture target", target_words, COUNT_OF(target_words)};

static const char *const encoding_words[] = {
    [ENCODING_NONE] = "none",   [ENCODING_FLOAT32] = "float32", [ENCODING_FIXED16] = "fixed16",
    [ENCODING_UINT8] = "uint8", [ENCODING_INT8] = "int8",       [ENCODING_UINT32] = "uint32",
    [ENCODING_INT32] = "int32",
};
const Names encoding_names = {"encoding", encoding_words, COUNT_OF(encoding_words)};

static const char *const filter_words[] = {
    [FILTER_NEAREST] = "nearest",
    [FILTER_LINEAR] = "linear",
    [FILTER_NEAREST_MIPMAP_NEAREST] = "nearest_mipmap_nearest",
    [FILTER_LINEAR_MIPMAP_NEAREST] = "linear_mipmap_nearest",
    [FILTER_NEAREST_MIPMAP_LINEAR] = "nearest_mipmap_linear",
    [FILTER_LINEAR_MIPMAP_LINEAR] = "linear_mipmap_linear",
};
const Names filter_names = {"filter", filter_words, COUNT_OF(filter_words)};

static const char *const wrap_words[] = {
    [WRAP_CLAMP_TO_EDGE] = "clamp_to_edge",     [WRAP_CLAMP] = "clamp",
    [WRAP_CLAMP_TO_BORDER] = "clamp_to_border", [WRAP_REPEAT] = "repeat",
    [WRAP_MIRRORED_REPEAT] = "mirrored_repeat",
};
const Names wrap_names = {"wrap mode", wrap_words, COUNT_OF(wrap_words)};

static const char *const test_words[] = {
    [TEST_OFF] = "off",           [TEST_NEVER] = "never",   [TEST_LESS] = "less",
    [TEST_EQUAL] = "equal",       [TEST_LEQUAL] = "lequal", [TEST_GREATER] = "greater",
    [TEST_NOTEQUAL] = "notequal", [TEST_GEQUAL] = "gequal", [TEST_ALWAYS] = "always",
};
const Names test_names = {"test", test_words, COUNT_OF(test_words)};

static const char *const stage_words[] = {
    [STAGE_VERTEX] = "vertex",
    [STAGE_FRAGMENT] = "fragment",
};
const Names stage_names = {"stage", stage_words, COUNT_OF(stage_words)};

static const char *const language_words[] = {
    [LANGUAGE_ARB] = "arb",
    [LANGUAGE_GLSL] = "glsl",
    [LANGUAGE_ESSL] = "essl",
};
const Names language_names = {"language", language_words, COUNT_OF(language_words)};

static const char *const primitive_words[] = {
    [PRIMITIVE_POINTS] = "points",
    [PRIMITIVE_LINES] = "lines",
    [PRIMITIVE_LINE_LOOP] = "line_loop",
    [PRIMITIVE_LINE_STRIP] = "line_strip",
    [PRIMITIVE_TRIANGLES] = "triangles",
    [PRIMITIVE_TRIANGLE_STRIP] = "triangle_strip",
    [PRIMITIVE_TRIANGLE_FAN] = "triangle_fan",
    [PRIMITIVE_QUADS] = "quads",
    [PRIMITIVE_QUAD_STRIP] = "quad_strip",
    [PRIMITIVE_POLYGON] = "polygon",
};
const Names primitive_names = {"primitive", primitive_words, COUNT_OF(primitive_words)};

static const char *const attribute_kind_words[] = {
    [ATTRIBUTE_POSITION] = "position",   [ATTRIBUTE_NORMAL] = "normal",
    [ATTRIBUTE_COLOR] = "color",         [ATTRIBUTE_SECONDARY_COLOR] = "secondary_color",
    [ATTRIBUTE_FOG_COORD] = "fog_coord", [ATTRIBUTE_EDGE_FLAG] = "edge_flag",
    [ATTRIBUTE_TEXCOORD] = "texcoord",   [ATTRIBUTE_GENERIC] = "attrib",
    [ATTRIBUTE_NAMED] = "named",
};
const Names attribute_kind_names = {"attribute", attribute_kind_words,
                                    COUNT_OF(attribute_kind_words)};

static const char *const texture_env_words[] = {
    [ENV_MODULATE] = "modulate", [ENV_REPLACE] = "replace", [ENV_DECAL] = "decal",
    [ENV_ADD] = "add",           [ENV_BLEND] = "blend",     [ENV_COMBINE] = "combine",
};
const Names texture_env_names = {"texture environment", texture_env_words,
                                 COUNT_OF(texture_env_words)};

static const char *const blend_factor_words[] = {
    [BLEND_ZERO] = "zero",
    [BLEND_ONE] = "one",
    [BLEND_SRC_COLOR] = "src_color",
    [BLEND_ONE_MINUS_SRC_COLOR] = "one_minus_src_color",
    [BLEND_SRC_ALPHA] = "src_alpha",
    [BLEND_ONE_MINUS_SRC_ALPHA] = "one_minus_src_alpha",
    [BLEND_DST_ALPHA] = "dst_alpha",
    [BLEND_ONE_MINUS_DST_ALPHA] = "one_minus_dst_alpha",
    [BLEND_DST_COLOR] = "dst_color",
    [BLEND_ONE_MINUS_DST_COLOR] = "one_minus_dst_color",
    [BLEND_SRC_ALPHA_SATURATE] = "src_alpha_saturate",
    [BLEND_CONSTANT_COLOR] = "constant_color",
    [BLEND_ONE_MINUS_CONSTANT_COLOR] = "one_minus_constant_color",
    [BLEND_CONSTANT_ALPHA] = "constant_alpha",
    [BLEND_ONE_MINUS_CONSTANT_ALPHA] = "one_minus_constant_alpha",
};
const Names blend_factor_names = {"blend factor", blend_factor_words, COUNT_OF(blend_factor_words)};

static const char *const blend_equation_words[] = {
    [EQUATION_ADD] = "add",
    [EQUATION_SUBTRACT] = "subtract",
    [EQUATION_REVERSE_SUBTRACT] = "reverse_subtract",
    [EQUATION_MIN] = "min",
    [EQUATION_MAX] = "max",
};
const Names blend_equation_names = {"blend equation", blend_equation_words,
                                    COUNT_OF(blend_equation_words)};

static const char *const stencil_op_words[] = {
    [STENCIL_KEEP] = "keep",
    [STENCIL_ZERO] = "zero",
    [STENCIL_REPLACE] = "replace",
    [STENCIL_INCREMENT] = "incr",
    [STENCIL_DECREMENT] = "decr",
    [STENCIL_INVERT] = "invert",
    [STENCIL_INCREMENT_WRAP] = "incr_wrap",
    [STENCIL_DECREMENT_WRAP] = "decr_wrap",
};
const Names stencil_op_names = {"stencil operation", stencil_op_words, COUNT_OF(stencil_op_words)};

static const char *const winding_words[] = {[WINDING_CCW] = "ccw", [WINDING_CW] = "cw"};
const Names winding_names = {"winding", winding_words, COUNT_OF(winding_words)};

static const char *const cull_words[] = {
    [CULL_NONE] = "none",
    [CULL_BACK] = "back",
    [CULL_FRONT] = "front",
    [CULL_BOTH] = "both",
};
const Names cull_names = {"face", cull_words, COUNT_OF(cull_words)};

static const char *const command_kind_words[] = {
    [COMMAND_UPLOAD] = "upload", [COMMAND_CLEAR] = "clear", [COMMAND_DRAW] = "draw",
    [COMMAND_COPY] = "copy",     [COMMAND_READ] = "read",   [COMMAND_SWAP] = "swap",
    [COMMAND_REPEAT] = "repeat",
};
const Names command_kind_names = {"command", command_kind_words, COUNT_OF(command_kind_words)};

const char *attribute_text(Arena *arena, Attribute attribute)
{
    if (attribute.kind == ATTRIBUTE_NAMED && attribute.name)
        return attribute.name;
    const char *word = attribute_kind_words[attribute.kind];
    if (attribute.kind == ATTRIBUTE_TEXCOORD || attribute.kind == ATTRIBUTE_GENERIC)
        return arena_format(arena, "%s%u", word, attribute.index);
    return word;
}
