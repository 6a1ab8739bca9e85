/* Every attribute, result and piece of state that a program can bind, beside its GLSL form. */
#include "shader/arb/arb.h"

#include <string.h>

const ArbItem arb_items[] = {
    {"vertex.position", ARB_IN_VERTEX, ARB_ITEM_POSITION, 1, "gl_Vertex", {0}},
    {"vertex.weight[?]", ARB_IN_VERTEX, ARB_ITEM_WEIGHT, ARB_MAX_VERTEX_UNITS, "weight#", {0}},
    {"vertex.normal", ARB_IN_VERTEX, ARB_ITEM_NORMAL, 1, "gl_Normal", {".", "1"}},
    {"vertex.color.?primary", ARB_IN_VERTEX, ARB_ITEM_COLOR, 1, "gl_Color", {0}},
    {"vertex.color.secondary",
     ARB_IN_VERTEX,
     ARB_ITEM_SECONDARY_COLOR,
     1,
     "gl_SecondaryColor",
     {0}},
    {"vertex.fogcoord", ARB_IN_VERTEX, ARB_ITEM_FOG_COORD, 1, "gl_FogCoord", {".", "0", "0", "1"}},
    {"vertex.texcoord[?]",
     ARB_IN_VERTEX,
     ARB_ITEM_TEXCOORD,
     MAX_TEXCOORDS,
     "gl_MultiTexCoord#",
     {0}},
    {"vertex.matrixindex[?]",
     ARB_IN_VERTEX,
     ARB_ITEM_MATRIX_INDEX,
     ARB_MAX_VERTEX_UNITS,
     "matrix_index#",
     {0}},
    {"vertex.attrib[#]", ARB_IN_VERTEX, ARB_ITEM_GENERIC, ARB_MAX_ATTRIBUTES, "attrib#", {0}},
    {"fragment.color.?primary", ARB_IN_FRAGMENT, ARB_ITEM_COLOR, 1, "gl_Color", {0}},
    {"fragment.color.secondary",
     ARB_IN_FRAGMENT,
     ARB_ITEM_SECONDARY_COLOR,
     1,
     "gl_SecondaryColor",
     {0}},
    {"fragment.texcoord[?]",
     ARB_IN_FRAGMENT,
     ARB_ITEM_TEXCOORD,
     MAX_TEXCOORDS,
     "gl_TexCoord[]",
     {0}},
    {"fragment.fogcoord",
     ARB_IN_FRAGMENT,
     ARB_ITEM_FOG_COORD,
     1,
     "gl_FogFragCoord",
     {".", "0", "0", "1"}},
    {"fragment.position", ARB_IN_FRAGMENT, ARB_ITEM_POSITION, 1, "gl_FragCoord", {0}},

    {"result.position", ARB_IN_VERTEX, ARB_RESULT_POSITION, 1, "gl_Position", {0}},
    {"result.color.?front.?primary",
     ARB_IN_VERTEX,
     ARB_RESULT_VERTEX_COLOR,
     1,
     "gl_FrontColor",
     {0}},
    {"result.color.?front.secondary",
     ARB_IN_VERTEX,
     ARB_RESULT_VERTEX_COLOR,
     1,
     "gl_FrontSecondaryColor",
     {0}},
    {"result.color.back.?primary", ARB_IN_VERTEX, ARB_RESULT_VERTEX_COLOR, 1, "gl_BackColor", {0}},
    {"result.color.back.secondary",
     ARB_IN_VERTEX,
     ARB_RESULT_VERTEX_COLOR,
     1,
     "gl_BackSecondaryColor",
     {0}},
    {"result.fogcoord", ARB_IN_VERTEX, ARB_RESULT_SCALAR, 1, "gl_FogFragCoord", {0}},
    {"result.pointsize", ARB_IN_VERTEX, ARB_RESULT_SCALAR, 1, "gl_PointSize", {0}},
    {"result.texcoord[?]", ARB_IN_VERTEX, ARB_RESULT_TEXCOORD, MAX_TEXCOORDS, "gl_TexCoord[]", {0}},
    {"result.color[?]", ARB_IN_FRAGMENT, ARB_RESULT_COLOR, MAX_TARGETS, "gl_FragData[]", {0}},
    {"result.depth", ARB_IN_FRAGMENT, ARB_RESULT_DEPTH, 1, "gl_FragDepth", {0}},

    {"program.local[#]", ARB_IN_BOTH, ARB_ITEM_LOCAL, ARB_MAX_PARAMETERS, "local[]", {0}},
    {"program.env[#]", ARB_IN_BOTH, ARB_ITEM_ENV, ARB_MAX_PARAMETERS, "env[]", {0}},

    {"state.material.?front.ambient",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontMaterial",
     {"ambient"}},
    {"state.material.?front.diffuse",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontMaterial",
     {"diffuse"}},
    {"state.material.?front.specular",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontMaterial",
     {"specular"}},
    {"state.material.?front.emission",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontMaterial",
     {"emission"}},
    {"state.material.?front.shininess",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontMaterial",
     {"shininess", "0", "0", "1"}},
    {"state.lightmodel.?front.scenecolor",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_FrontLightModelProduct",
     {"sceneColor"}},
    {"state.lightprod[#].?front.ambient",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_FrontLightProduct[]",
     {"ambient"}},
    {"state.lightprod[#].?front.diffuse",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_FrontLightProduct[]",
     {"diffuse"}},
    {"state.lightprod[#].?front.specular",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_FrontLightProduct[]",
     {"specular"}},
    {"state.material.back.ambient", ARB_IN_BOTH, ARB_ITEM_STATE, 1, "gl_BackMaterial", {"ambient"}},
    {"state.material.back.diffuse", ARB_IN_BOTH, ARB_ITEM_STATE, 1, "gl_BackMaterial", {"diffuse"}},
    {"state.material.back.specular",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_BackMaterial",
     {"specular"}},
    {"state.material.back.emission",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_BackMaterial",
     {"emission"}},
    {"state.material.back.shininess",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_BackMaterial",
     {"shininess", "0", "0", "1"}},
    {"state.lightmodel.back.scenecolor",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_BackLightModelProduct",
     {"sceneColor"}},
    {"state.lightprod[#].back.ambient",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_BackLightProduct[]",
     {"ambient"}},
    {"state.lightprod[#].back.diffuse",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_BackLightProduct[]",
     {"diffuse"}},
    {"state.lightprod[#].back.specular",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_BackLightProduct[]",
     {"specular"}},
    {"state.light[#].ambient",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"ambient"}},
    {"state.light[#].diffuse",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"diffuse"}},
    {"state.light[#].specular",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"specular"}},
    {"state.light[#].position",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"position"}},
    {"state.light[#].attenuation",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"constantAttenuation", "linearAttenuation", "quadraticAttenuation", "spotExponent"}},
    {"state.light[#].spot.direction",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"spotDirection", "spotCosCutoff"}},
    {"state.light[#].half",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     MAX_LIGHTS,
     "gl_LightSource[]",
     {"halfVector"}},
    {"state.lightmodel.ambient", ARB_IN_BOTH, ARB_ITEM_STATE, 1, "gl_LightModel", {"ambient"}},
    {"state.texgen[?].eye.s", ARB_IN_VERTEX, ARB_ITEM_STATE, MAX_TEXCOORDS, "gl_EyePlaneS[]", {0}},
    {"state.texgen[?].eye.t", ARB_IN_VERTEX, ARB_ITEM_STATE, MAX_TEXCOORDS, "gl_EyePlaneT[]", {0}},
    {"state.texgen[?].eye.r", ARB_IN_VERTEX, ARB_ITEM_STATE, MAX_TEXCOORDS, "gl_EyePlaneR[]", {0}},
    {"state.texgen[?].eye.q", ARB_IN_VERTEX, ARB_ITEM_STATE, MAX_TEXCOORDS, "gl_EyePlaneQ[]", {0}},
    {"state.texgen[?].object.s",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     MAX_TEXCOORDS,
     "gl_ObjectPlaneS[]",
     {0}},
    {"state.texgen[?].object.t",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     MAX_TEXCOORDS,
     "gl_ObjectPlaneT[]",
     {0}},
    {"state.texgen[?].object.r",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     MAX_TEXCOORDS,
     "gl_ObjectPlaneR[]",
     {0}},
    {"state.texgen[?].object.q",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     MAX_TEXCOORDS,
     "gl_ObjectPlaneQ[]",
     {0}},
    {"state.texenv[?].color",
     ARB_IN_FRAGMENT,
     ARB_ITEM_STATE,
     MAX_TEXCOORDS,
     "gl_TextureEnvColor[]",
     {0}},
    {"state.fog.color", ARB_IN_BOTH, ARB_ITEM_STATE, 1, "gl_Fog", {"color"}},
    {"state.fog.params",
     ARB_IN_BOTH,
     ARB_ITEM_STATE,
     1,
     "gl_Fog",
     {"density", "start", "end", "scale"}},
    {"state.clip[#].plane",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     ARB_MAX_CLIP_PLANES,
     "gl_ClipPlane[]",
     {0}},
    {"state.point.size",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     1,
     "gl_Point",
     {"size", "sizeMin", "sizeMax", "fadeThresholdSize"}},
    {"state.point.attenuation",
     ARB_IN_VERTEX,
     ARB_ITEM_STATE,
     1,
     "gl_Point",
     {"distanceConstantAttenuation", "distanceLinearAttenuation", "distanceQuadraticAttenuation",
      "1"}},
    {"state.depth.range",
     ARB_IN_FRAGMENT,
     ARB_ITEM_STATE,
     1,
     "gl_DepthRange",
     {"near", "far", "diff", "1"}},

    {"state.matrix.modelview[?]",
     ARB_IN_BOTH,
     ARB_ITEM_MODELVIEW,
     ARB_MAX_VERTEX_UNITS,
     "gl_ModelViewMatrix",
     {0}},
    {"state.matrix.projection", ARB_IN_BOTH, ARB_ITEM_MATRIX, 1, "gl_ProjectionMatrix", {0}},
    {"state.matrix.mvp", ARB_IN_BOTH, ARB_ITEM_MATRIX, 1, "gl_ModelViewProjectionMatrix", {0}},
    {"state.matrix.texture[?]",
     ARB_IN_BOTH,
     ARB_ITEM_MATRIX,
     MAX_TEXCOORDS,
     "gl_TextureMatrix[]",
     {0}},
    {"state.matrix.palette[#]",
     ARB_IN_BOTH,
     ARB_ITEM_PALETTE_MATRIX,
     ARB_MAX_PALETTE_MATRICES,
     "palette_matrix#",
     {0}},
    {"state.matrix.program[#]",
     ARB_IN_BOTH,
     ARB_ITEM_PROGRAM_MATRIX,
     ARB_MAX_PROGRAM_MATRICES,
     "program_matrix#",
     {0}},
    {0},
};

const ArbItem *arb_item_find(Stage stage, ArbItemKind kind)
{
    const ArbItem *item = arb_items;
    while (item->pattern && !(item->kind == kind && arb_stages_have(item->stages, stage)))
        item++;
    return item->pattern ? item : NULL;
}

bool arb_binding_equal(ArbBinding a, ArbBinding b)
{
    return a.item && a.item == b.item && a.index == b.index && a.modifier == b.modifier &&
           a.row == b.row;
}

const char *arb_modifier_name(unsigned modifier)
{
    static const char *const names[ARB_MODIFIER_COUNT] = {"", "inverse", "transpose", "invtrans"};
    return names[modifier];
}

const char *arb_binding_text(Arena *arena, ArbBinding binding)
{
    const ArbItemKind kind = binding.item->kind;
    const bool hides_index =
        binding.index == 0 && (kind == ARB_RESULT_COLOR || kind == ARB_ITEM_MODELVIEW);
    Text text = {.arena = arena};
    for (const char *at = binding.item->pattern; *at;) {
        if (string_starts_with(at, ".?")) {
            at += 1 + strcspn(at + 1, ".");
        } else if (*at == '[') {
            if (!hides_index)
                text_format(&text, "[%u]", binding.index);
            at += strlen("[#]");
        } else {
            text_add_char(&text, *at++);
        }
    }
    if (binding.modifier != ARB_PLAIN)
        text_format(&text, ".%s", arb_modifier_name(binding.modifier));
    if (arb_item_is_matrix(binding.item))
        text_format(&text, ".row[%u]", binding.row);
    return text_string(&text);
}

bool arb_binding_attribute(ArbBinding binding, Attribute *attribute)
{
    static const AttributeKind kinds[] = {
        [ARB_ITEM_POSITION] = ATTRIBUTE_POSITION,
        [ARB_ITEM_NORMAL] = ATTRIBUTE_NORMAL,
        [ARB_ITEM_COLOR] = ATTRIBUTE_COLOR,
        [ARB_ITEM_SECONDARY_COLOR] = ATTRIBUTE_SECONDARY_COLOR,
        [ARB_ITEM_FOG_COORD] = ATTRIBUTE_FOG_COORD,
        [ARB_ITEM_TEXCOORD] = ATTRIBUTE_TEXCOORD,
        [ARB_ITEM_GENERIC] = ATTRIBUTE_GENERIC,
    };
    if (binding.item->kind >= COUNT_OF(kinds))
        return false;
    *attribute = (Attribute){kinds[binding.item->kind], binding.index, NULL};
    if (attribute->kind == ATTRIBUTE_GENERIC && attribute->index == 0)
        attribute->kind = ATTRIBUTE_POSITION;
    return true;
}

int arb_item_slot(const ArbItem *item, unsigned index)
{
    static const int first_slots[] = {
        [ARB_ITEM_POSITION] = 0, [ARB_ITEM_WEIGHT] = 1,          [ARB_ITEM_NORMAL] = 2,
        [ARB_ITEM_COLOR] = 3,    [ARB_ITEM_SECONDARY_COLOR] = 4, [ARB_ITEM_FOG_COORD] = 5,
        [ARB_ITEM_TEXCOORD] = 8, [ARB_ITEM_GENERIC] = 0,
    };
    if (item->kind == ARB_ITEM_MATRIX_INDEX || (item->kind == ARB_ITEM_WEIGHT && index > 0))
        return -1;
    return first_slots[item->kind] + (int)index;
}

ArbResult *arb_find_result(const ArbProgram *program, ArbBinding binding)
{
    for (size_t i = 0; i < program->results.count; i++) {
        if (arb_binding_equal(program->results.items[i].binding, binding))
            return &program->results.items[i];
    }
    return NULL;
}

unsigned arb_result_components(const ArbItem *item)
{
    if (item->kind == ARB_RESULT_DEPTH)
        return ARB_Z;
    return item->kind == ARB_RESULT_SCALAR ? ARB_X : ARB_XYZW;
}
