/* Which #extension a piece of a shader needs, and how GLSL ES spells what its extensions add. */
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"

#include <string.h>

static const struct {
    const char *desktop;
    EsExtensions es;
} extensions[EXTENSION_COUNT] = {
    [EXTENSION_RECTANGLE] = {"GL_ARB_texture_rectangle", 0},
    [EXTENSION_DRAW_BUFFERS] = {"GL_ARB_draw_buffers", ES_EXTENSION(DRAW_BUFFERS)},
    [EXTENSION_NV_DRAW_BUFFERS] = {NULL, ES_EXTENSION(NV_DRAW_BUFFERS)},
    [EXTENSION_TEXTURE_LOD] = {"GL_ARB_shader_texture_lod", ES_EXTENSION(TEXTURE_LOD)},
    [EXTENSION_DERIVATIVES] = {NULL, ES_EXTENSION(DERIVATIVES)},
    [EXTENSION_3D] = {NULL, ES_EXTENSION(TEXTURE_3D)},
    [EXTENSION_SHADOW] = {NULL, ES_EXTENSION(SHADOW_SAMPLERS)},
    [EXTENSION_FRAG_DEPTH] = {NULL, ES_EXTENSION(FRAG_DEPTH)},
};

const char *extension_name(Extension extension, Dialect dialect)
{
    if (dialect != DIALECT_ES100)
        return extensions[extension].desktop;
    FOR_EACH_ES_EXTENSION (member, extensions[extension].es)
        return es_extension_name(member);
    return NULL;
}

Extension tree_extension(const Tree *tree, Extension extension)
{
    const bool is_replaced = extension == EXTENSION_DRAW_BUFFERS && tree->has_nv_draw_buffers;
    return is_replaced ? EXTENSION_NV_DRAW_BUFFERS : extension;
}

EsExtensions extension_in_es(Extension extension)
{
    return extensions[extension].es;
}

bool extension_is_predefined(Extension extension, Dialect dialect)
{
    return dialect == DIALECT_ES100 ? (extensions[extension].es & es_extensions_assumed()) != 0
                                    : extensions[extension].desktop != NULL;
}

Extension type_extension(Type type)
{
    if (type.base != TYPE_SAMPLER)
        return EXTENSION_NONE;
    if (type.target == TARGET_RECTANGLE)
        return EXTENSION_RECTANGLE;
    if (type.shadow)
        return EXTENSION_SHADOW;
    return type.target == TARGET_3D ? EXTENSION_3D : EXTENSION_NONE;
}

static bool chooses_level(const Builtin *builtin, Stage stage)
{
    return builtin->lookup == LOOKUP_GRADIENTS ||
           (builtin->lookup == LOOKUP_LOD && stage == STAGE_FRAGMENT);
}

Extension builtin_extension(const Builtin *builtin, Stage stage, Dialect dialect)
{
    if (chooses_level(builtin, stage))
        return EXTENSION_TEXTURE_LOD;
    if (builtin->lookup != LOOKUP_NONE)
        return type_extension(type_sampler(builtin->target, builtin->shadow));
    if (dialect == DIALECT_ES100 && builtin_is_derivative(builtin))
        return EXTENSION_DERIVATIVES;
    return EXTENSION_NONE;
}

Extension expr_extension(const Expr *expr, Stage stage, Dialect dialect)
{
    if (expr->kind == EXPR_BUILTIN)
        return builtin_extension(expr->builtin, stage, dialect);
    if (dialect != DIALECT_ES100)
        return EXTENSION_NONE;
    if (expr_is_builtin_variable(expr, "gl_FragDepth"))
        return EXTENSION_FRAG_DEPTH;
    if (expr->kind != EXPR_INDEX || !expr_is_builtin_variable(expr->operands[0], "gl_FragData"))
        return EXTENSION_NONE;
    SCRATCH_ARENA(arena);
    int target = 0;
    return expr_evaluate_int(&arena, expr->operands[1], &target) && target == 0
               ? EXTENSION_NONE
               : EXTENSION_DRAW_BUFFERS;
}

/* EXT_shader_texture_lod has no form for 3D textures, and EXT_shadow_samplers only the plain ones.
 */
bool builtin_exists_in_es(const Builtin *builtin, Stage stage)
{
    if (builtin->shadow)
        return builtin->target == TARGET_2D && builtin->lookup == LOOKUP_PLAIN;
    if (builtin->lookup != LOOKUP_NONE && builtin->target == TARGET_3D)
        return !chooses_level(builtin, stage);
    return !builtin->desktop_only;
}

const char *builtin_spelling(Arena *arena, const Builtin *builtin, Stage stage, Dialect dialect)
{
    if (dialect != DIALECT_ES100 || !(builtin->shadow || chooses_level(builtin, stage)))
        return builtin->name;
    const size_t suffix = builtin->lookup == LOOKUP_GRADIENTS ? strlen("ARB") : 0;
    return arena_format(arena, "%.*sEXT", (int)(strlen(builtin->name) - suffix), builtin->name);
}

const char *builtin_variable_spelling(const char *name, Dialect dialect)
{
    return dialect == DIALECT_ES100 && string_equal(name, "gl_FragDepth") ? "gl_FragDepthEXT"
                                                                          : name;
}
