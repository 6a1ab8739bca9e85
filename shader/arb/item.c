/* Every attribute, result and piece of state that a program can bind, beside its GLSL form. */
#include "shader/arb/arb.h"

#include <string.h>

// clang-format off
/* The first word of a pattern settles some of its columns. An item's parts come last. */
#define VERTEX(path, kind, count, variable, ...) \
    {"vertex." path, ARB_IN_VERTEX, kind, count, variable, {__VA_ARGS__}}
#define FRAGMENT(path, kind, count, variable, ...) \
    {"fragment." path, ARB_IN_FRAGMENT, kind, count, variable, {__VA_ARGS__}}
#define RESULT(path, stages, kind, count, variable) \
    {"result." path, stages, kind, count, variable, {NULL}}
#define MATRIX(path, kind, count, variable) \
    {"state.matrix." path, ARB_IN_BOTH, kind, count, variable, {NULL}}
#define STATE(path, stages, count, variable, ...) \
    {"state." path, stages, ARB_ITEM_STATE, count, variable, {__VA_ARGS__}}
#define LIGHT(path, ...) \
    STATE("light[#]." path, ARB_IN_BOTH, MAX_LIGHTS, "gl_LightSource[]", __VA_ARGS__)
#define MATERIAL(face, prefix, field, ...) \
    STATE("material." face "." field, ARB_IN_BOTH, 1, prefix "Material", field, __VA_ARGS__)
#define PRODUCT(face, prefix, field) \
    STATE("lightprod[#]." face "." field, ARB_IN_BOTH, MAX_LIGHTS, prefix "LightProduct[]", field)
#define PLANE(path, variable) \
    STATE("texgen[?]." path, ARB_IN_VERTEX, MAX_TEXCOORDS, variable "[]", NULL)

/* What the front and the back each have. */
#define FACE(face, prefix) \
    MATERIAL(face, prefix, "ambient", NULL), \
    MATERIAL(face, prefix, "diffuse", NULL), \
    MATERIAL(face, prefix, "specular", NULL), \
    MATERIAL(face, prefix, "emission", NULL), \
    MATERIAL(face, prefix, "shininess", "0", "0", "1"), \
    STATE("lightmodel." face ".scenecolor", ARB_IN_BOTH, 1, prefix "LightModelProduct", \
          "sceneColor"), \
    PRODUCT(face, prefix, "ambient"), \
    PRODUCT(face, prefix, "diffuse"), \
    PRODUCT(face, prefix, "specular")
// clang-format on

const ArbItem arb_items[] = {
    VERTEX("position", ARB_ITEM_POSITION, 1, "gl_Vertex", NULL),
    VERTEX("weight[?]", ARB_ITEM_WEIGHT, ARB_MAX_VERTEX_UNITS, "weight#", NULL),
    VERTEX("normal", ARB_ITEM_NORMAL, 1, "gl_Normal", ".", "1"),
    VERTEX("color.?primary", ARB_ITEM_COLOR, 1, "gl_Color", NULL),
    VERTEX("color.secondary", ARB_ITEM_SECONDARY_COLOR, 1, "gl_SecondaryColor", NULL),
    VERTEX("fogcoord", ARB_ITEM_FOG_COORD, 1, "gl_FogCoord", ".", "0", "0", "1"),
    VERTEX("texcoord[?]", ARB_ITEM_TEXCOORD, MAX_TEXCOORDS, "gl_MultiTexCoord#", NULL),
    VERTEX("matrixindex[?]", ARB_ITEM_MATRIX_INDEX, ARB_MAX_VERTEX_UNITS, "matrix_index#", NULL),
    VERTEX("attrib[#]", ARB_ITEM_GENERIC, ARB_MAX_ATTRIBUTES, "attrib#", NULL),
    FRAGMENT("color.?primary", ARB_ITEM_COLOR, 1, "gl_Color", NULL),
    FRAGMENT("color.secondary", ARB_ITEM_SECONDARY_COLOR, 1, "gl_SecondaryColor", NULL),
    FRAGMENT("texcoord[?]", ARB_ITEM_TEXCOORD, MAX_TEXCOORDS, "gl_TexCoord[]", NULL),
    FRAGMENT("fogcoord", ARB_ITEM_FOG_COORD, 1, "gl_FogFragCoord", ".", "0", "0", "1"),
    FRAGMENT("position", ARB_ITEM_POSITION, 1, "gl_FragCoord", NULL),

    RESULT("position", ARB_IN_VERTEX, ARB_RESULT_POSITION, 1, "gl_Position"),
    RESULT("color.?front.?primary", ARB_IN_VERTEX, ARB_RESULT_VERTEX_COLOR, 1, "gl_FrontColor"),
    RESULT("color.?front.secondary", ARB_IN_VERTEX, ARB_RESULT_VERTEX_COLOR, 1,
           "gl_FrontSecondaryColor"),
    RESULT("color.back.?primary", ARB_IN_VERTEX, ARB_RESULT_VERTEX_COLOR, 1, "gl_BackColor"),
    RESULT("color.back.secondary", ARB_IN_VERTEX, ARB_RESULT_VERTEX_COLOR, 1,
           "gl_BackSecondaryColor"),
    RESULT("fogcoord", ARB_IN_VERTEX, ARB_RESULT_SCALAR, 1, "gl_FogFragCoord"),
    RESULT("pointsize", ARB_IN_VERTEX, ARB_RESULT_SCALAR, 1, "gl_PointSize"),
    RESULT("texcoord[?]", ARB_IN_VERTEX, ARB_RESULT_TEXCOORD, MAX_TEXCOORDS, "gl_TexCoord[]"),
    RESULT("color[?]", ARB_IN_FRAGMENT, ARB_RESULT_COLOR, MAX_TARGETS, "gl_FragData[]"),
    RESULT("depth", ARB_IN_FRAGMENT, ARB_RESULT_DEPTH, 1, "gl_FragDepth"),

    {"program.local[#]", ARB_IN_BOTH, ARB_ITEM_LOCAL, ARB_MAX_PARAMETERS, "local[]", {0}},
    {"program.env[#]", ARB_IN_BOTH, ARB_ITEM_ENV, ARB_MAX_PARAMETERS, "env[]", {0}},

    FACE("?front", "gl_Front"),
    FACE("back", "gl_Back"),
    LIGHT("ambient", "ambient"),
    LIGHT("diffuse", "diffuse"),
    LIGHT("specular", "specular"),
    LIGHT("position", "position"),
    LIGHT("attenuation", "constantAttenuation", "linearAttenuation", "quadraticAttenuation",
          "spotExponent"),
    LIGHT("spot.direction", "spotDirection", "spotCosCutoff"),
    LIGHT("half", "halfVector"),
    STATE("lightmodel.ambient", ARB_IN_BOTH, 1, "gl_LightModel", "ambient"),
    PLANE("eye.s", "gl_EyePlaneS"),
    PLANE("eye.t", "gl_EyePlaneT"),
    PLANE("eye.r", "gl_EyePlaneR"),
    PLANE("eye.q", "gl_EyePlaneQ"),
    PLANE("object.s", "gl_ObjectPlaneS"),
    PLANE("object.t", "gl_ObjectPlaneT"),
    PLANE("object.r", "gl_ObjectPlaneR"),
    PLANE("object.q", "gl_ObjectPlaneQ"),
    STATE("texenv[?].color", ARB_IN_FRAGMENT, MAX_TEXCOORDS, "gl_TextureEnvColor[]", NULL),
    STATE("fog.color", ARB_IN_BOTH, 1, "gl_Fog", "color"),
    STATE("fog.params", ARB_IN_BOTH, 1, "gl_Fog", "density", "start", "end", "scale"),
    STATE("clip[#].plane", ARB_IN_VERTEX, ARB_MAX_CLIP_PLANES, "gl_ClipPlane[]", NULL),
    STATE("point.size", ARB_IN_VERTEX, 1, "gl_Point", "size", "sizeMin", "sizeMax",
          "fadeThresholdSize"),
    STATE("point.attenuation", ARB_IN_VERTEX, 1, "gl_Point", "distanceConstantAttenuation",
          "distanceLinearAttenuation", "distanceQuadraticAttenuation", "1"),
    STATE("depth.range", ARB_IN_FRAGMENT, 1, "gl_DepthRange", "near", "far", "diff", "1"),

    MATRIX("modelview[?]", ARB_ITEM_MODELVIEW, ARB_MAX_VERTEX_UNITS, "gl_ModelViewMatrix"),
    MATRIX("projection", ARB_ITEM_MATRIX, 1, "gl_ProjectionMatrix"),
    MATRIX("mvp", ARB_ITEM_MATRIX, 1, "gl_ModelViewProjectionMatrix"),
    MATRIX("texture[?]", ARB_ITEM_MATRIX, MAX_TEXCOORDS, "gl_TextureMatrix[]"),
    MATRIX("palette[#]", ARB_ITEM_PALETTE_MATRIX, ARB_MAX_PALETTE_MATRICES, "palette_matrix#"),
    MATRIX("program[#]", ARB_ITEM_PROGRAM_MATRIX, ARB_MAX_PROGRAM_MATRICES, "program_matrix#"),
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
