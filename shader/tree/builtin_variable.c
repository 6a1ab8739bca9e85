/* The gl_* variables, constants and state (chapter 7 of each specification). */
#include "shader/tree/builtin.h"

#include <string.h>

typedef enum Where {
    IN_VERTEX = 1,
    IN_FRAGMENT = 2,
    IN_BOTH = 3,
    IN_110 = 4,
    IN_120 = 8,
    IN_ES = 16,
    DESKTOP = IN_110 | IN_120,
    ANY = DESKTOP | IN_ES,
} Where;

typedef struct BuiltinDeclaration {
    const char *name;
    const char *type;
    unsigned size; /* an array's length, or a constant's value */
    Storage storage;
    unsigned where;
} BuiltinDeclaration;

#define ATTRIBUTE(name, type)                                                                      \
    {                                                                                              \
        name, type, 0, STORAGE_ATTRIBUTE, IN_VERTEX | DESKTOP                                      \
    }
#define STATE(name, type, length)                                                                  \
    {                                                                                              \
        name, type, length, STORAGE_UNIFORM, IN_BOTH | DESKTOP                                     \
    }
#define MATRICES(name, length)                                                                     \
    STATE(name, "mat4", length), STATE(name "Inverse", "mat4", length),                            \
        STATE(name "Transpose", "mat4", length), STATE(name "InverseTranspose", "mat4", length)
#define PLANES(name)                                                                               \
    STATE(name "S", "vec4", 8), STATE(name "T", "vec4", 8), STATE(name "R", "vec4", 8),            \
        STATE(name "Q", "vec4", 8)
#define LIMIT(name, value, where)                                                                  \
    {                                                                                              \
        name, "int", value, STORAGE_CONST, IN_BOTH | (where)                                       \
    }

/* The limits are those of a pipeline, or else the least that the specifications allow. */
static const BuiltinDeclaration variables[] = {
    {"gl_Position", "vec4", 0, STORAGE_SYSTEM_OUT, IN_VERTEX | ANY},
    {"gl_PointSize", "float", 0, STORAGE_SYSTEM_OUT, IN_VERTEX | ANY},
    {"gl_ClipVertex", "vec4", 0, STORAGE_SYSTEM_OUT, IN_VERTEX | DESKTOP},
    {"gl_FragCoord", "vec4", 0, STORAGE_SYSTEM_IN, IN_FRAGMENT | ANY},
    {"gl_FrontFacing", "bool", 0, STORAGE_SYSTEM_IN, IN_FRAGMENT | ANY},
    {"gl_PointCoord", "vec2", 0, STORAGE_SYSTEM_IN, IN_FRAGMENT | IN_120 | IN_ES},
    {"gl_FragColor", "vec4", 0, STORAGE_SYSTEM_OUT, IN_FRAGMENT | ANY},
    {"gl_FragData", "vec4", 8, STORAGE_SYSTEM_OUT, IN_FRAGMENT | ANY},
    {"gl_FragDepth", "float", 0, STORAGE_SYSTEM_OUT, IN_FRAGMENT | DESKTOP},
    ATTRIBUTE("gl_Vertex", "vec4"),
    ATTRIBUTE("gl_Normal", "vec3"),
    ATTRIBUTE("gl_Color", "vec4"),
    ATTRIBUTE("gl_SecondaryColor", "vec4"),
    ATTRIBUTE("gl_FogCoord", "float"),
    ATTRIBUTE("gl_MultiTexCoord0", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord1", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord2", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord3", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord4", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord5", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord6", "vec4"),
    ATTRIBUTE("gl_MultiTexCoord7", "vec4"),
    {"gl_FrontColor", "vec4", 0, STORAGE_VARYING, IN_VERTEX | DESKTOP},
    {"gl_BackColor", "vec4", 0, STORAGE_VARYING, IN_VERTEX | DESKTOP},
    {"gl_FrontSecondaryColor", "vec4", 0, STORAGE_VARYING, IN_VERTEX | DESKTOP},
    {"gl_BackSecondaryColor", "vec4", 0, STORAGE_VARYING, IN_VERTEX | DESKTOP},
    {"gl_Color", "vec4", 0, STORAGE_VARYING, IN_FRAGMENT | DESKTOP},
    {"gl_SecondaryColor", "vec4", 0, STORAGE_VARYING, IN_FRAGMENT | DESKTOP},
    {"gl_TexCoord", "vec4", 8, STORAGE_VARYING, IN_BOTH | DESKTOP},
    {"gl_FogFragCoord", "float", 0, STORAGE_VARYING, IN_BOTH | DESKTOP},
    MATRICES("gl_ModelViewMatrix", 0),
    MATRICES("gl_ProjectionMatrix", 0),
    MATRICES("gl_ModelViewProjectionMatrix", 0),
    MATRICES("gl_TextureMatrix", 8),
    PLANES("gl_EyePlane"),
    PLANES("gl_ObjectPlane"),
    STATE("gl_NormalMatrix", "mat3", 0),
    STATE("gl_NormalScale", "float", 0),
    {"gl_DepthRange", "gl_DepthRangeParameters", 0, STORAGE_UNIFORM, IN_BOTH | ANY},
    STATE("gl_ClipPlane", "vec4", 6),
    STATE("gl_Point", "gl_PointParameters", 0),
    STATE("gl_FrontMaterial", "gl_MaterialParameters", 0),
    STATE("gl_BackMaterial", "gl_MaterialParameters", 0),
    STATE("gl_LightSource", "gl_LightSourceParameters", 8),
    STATE("gl_LightModel", "gl_LightModelParameters", 0),
    STATE("gl_FrontLightModelProduct", "gl_LightModelProducts", 0),
    STATE("gl_BackLightModelProduct", "gl_LightModelProducts", 0),
    STATE("gl_FrontLightProduct", "gl_LightProducts", 8),
    STATE("gl_BackLightProduct", "gl_LightProducts", 8),
    STATE("gl_TextureEnvColor", "vec4", 8),
    STATE("gl_Fog", "gl_FogParameters", 0),
    LIMIT("gl_MaxLights", 8, DESKTOP),
    LIMIT("gl_MaxClipPlanes", 6, DESKTOP),
    LIMIT("gl_MaxTextureUnits", 8, DESKTOP),
    LIMIT("gl_MaxTextureCoords", 8, DESKTOP),
    LIMIT("gl_MaxVertexAttribs", 16, ANY),
    LIMIT("gl_MaxVertexUniformComponents", 512, DESKTOP),
    LIMIT("gl_MaxVaryingFloats", 32, DESKTOP),
    LIMIT("gl_MaxVertexTextureImageUnits", 16, ANY),
    LIMIT("gl_MaxCombinedTextureImageUnits", 32, ANY),
    LIMIT("gl_MaxTextureImageUnits", 16, ANY),
    LIMIT("gl_MaxFragmentUniformComponents", 64, DESKTOP),
    LIMIT("gl_MaxDrawBuffers", 8, ANY),
    LIMIT("gl_MaxVertexUniformVectors", 128, IN_ES),
    LIMIT("gl_MaxVaryingVectors", 8, IN_ES),
    LIMIT("gl_MaxFragmentUniformVectors", 16, IN_ES),
};

typedef struct StateStruct {
    const char *name;
    struct {
        const char *name;
        unsigned rows;
    } fields[13];
} StateStruct;

static const StateStruct structs[] = {
    {"gl_DepthRangeParameters", {{"near", 1}, {"far", 1}, {"diff", 1}}},
    {"gl_PointParameters",
     {{"size", 1},
      {"sizeMin", 1},
      {"sizeMax", 1},
      {"fadeThresholdSize", 1},
      {"distanceConstantAttenuation", 1},
      {"distanceLinearAttenuation", 1},
      {"distanceQuadraticAttenuation", 1}}},
    {"gl_MaterialParameters",
     {{"emission", 4}, {"ambient", 4}, {"diffuse", 4}, {"specular", 4}, {"shininess", 1}}},
    {"gl_LightSourceParameters",
     {{"ambient", 4},
      {"diffuse", 4},
      {"specular", 4},
      {"position", 4},
      {"halfVector", 4},
      {"spotDirection", 3},
      {"spotExponent", 1},
      {"spotCutoff", 1},
      {"spotCosCutoff", 1},
      {"constantAttenuation", 1},
      {"linearAttenuation", 1},
      {"quadraticAttenuation", 1}}},
    {"gl_LightModelParameters", {{"ambient", 4}}},
    {"gl_LightModelProducts", {{"sceneColor", 4}}},
    {"gl_LightProducts", {{"ambient", 4}, {"diffuse", 4}, {"specular", 4}}},
    {"gl_FogParameters", {{"color", 4}, {"density", 1}, {"start", 1}, {"end", 1}, {"scale", 1}}},
};

Struct *tree_builtin_struct(Tree *tree, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(structs); i++) {
        if (strcmp(structs[i].name, name) != 0)
            continue;
        const uintptr_t known = (uintptr_t)map_get(&tree->builtin_names, name);
        if (known)
            return tree->entities.items[known - 1].structure;
        Struct *structure = struct_new(tree, name);
        structure->builtin = true;
        for (size_t f = 0; structs[i].fields[f].name; f++)
            struct_add_field(tree->arena, structure,
                             (Field){.name = structs[i].fields[f].name,
                                     .type = type_float(structs[i].fields[f].rows)});
        map_put(tree->arena, &tree->builtin_names, structure->name, (void *)(structure->id + 1));
        return structure;
    }
    return NULL;
}

static const BuiltinDeclaration *find_variable(const char *name, unsigned where)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if ((variables[i].where & where) && strcmp(variables[i].name, name) == 0)
            return &variables[i];
    return NULL;
}

bool builtin_variable_exists(const char *name, Dialect dialect)
{
    return find_variable(name, (unsigned)IN_110 << dialect) != NULL;
}

bool builtin_variable_in_stage(const char *name, Stage stage)
{
    return find_variable(name, stage == STAGE_VERTEX ? IN_VERTEX : IN_FRAGMENT) != NULL;
}

static Symbol *make_symbol(Tree *tree, const BuiltinDeclaration *variable)
{
    Type type;
    if (!type_parse(variable->type, &type))
        type = type_struct(tree_builtin_struct(tree, variable->type));
    Symbol *symbol = symbol_new(tree, variable->name, type, variable->storage);
    symbol->builtin = symbol->global = true;
    if (variable->storage == STORAGE_CONST) {
        const double value = variable->size;
        symbol->value = (Value){1, arena_copy(tree->arena, &value, sizeof value)};
    } else {
        symbol->type.length = variable->size;
    }
    return symbol;
}

/* Tree.builtin_names holds ids plus one, which stay right in a clone. */
Symbol *tree_builtin(Tree *tree, const char *name)
{
    const uintptr_t known = (uintptr_t)map_get(&tree->builtin_names, name);
    if (known)
        return tree->entities.items[known - 1].symbol;
    const BuiltinDeclaration *variable =
        find_variable(name, tree->stage == STAGE_VERTEX ? IN_VERTEX : IN_FRAGMENT);
    if (!variable)
        return NULL;
    Symbol *symbol = make_symbol(tree, variable);
    vec_push(tree->arena, &tree->builtins, symbol);
    map_put(tree->arena, &tree->builtin_names, variable->name, (void *)(symbol->id + 1));
    return symbol;
}
