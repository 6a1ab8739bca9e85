/* The values alone may suggest mediump where the shaders have none, or have no choice. */
#include "conformance/diagnose/cause.h"

#include "shader/glsl/glsl.h"

#include <string.h>

static bool is_essl(const Shader *shader)
{
    return shader && shader->language == LANGUAGE_ESSL;
}

/* A sampler is lowp unless it, or its type, is declared otherwise (GLSL ES 1.00, 4.5.3). */
static bool has_lowp_sampler(const Tree *tree)
{
    bool is_high[TARGET_COUNT] = {0};
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        const Symbol *symbol = stmt->kind == STMT_DECLARE ? stmt->symbol : NULL;
        if (stmt->kind == STMT_PRECISION && stmt->type.base == TYPE_SAMPLER)
            is_high[stmt->type.target] = stmt->precision == PRECISION_HIGH;
        if (symbol && symbol->type.base == TYPE_SAMPLER && symbol->precision != PRECISION_HIGH &&
            !is_high[symbol->type.target])
            return true;
    }
    return false;
}

static bool shader_is_coarse(const Shader *shader)
{
    if (!is_essl(shader))
        return false;
    SCRATCH_ARENA(scratch);
    Error ignored;
    const Tree *tree = glsl_parse_shader(&scratch, shader, &ignored);
    return !tree || has_lowp_sampler(tree) || glsl_has_word(shader->source, "mediump") ||
           glsl_has_word(shader->source, "lowp") || glsl_has_word(shader->source, "gl_FragCoord");
}

static bool pipeline_is_coarse(const Pipeline *pipeline)
{
    for (size_t i = 0; pipeline && i < pipeline->programs.count; i++) {
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            if (shader_is_coarse(pipeline->programs.items[i]->shaders[stage]))
                return true;
        }
    }
    return false;
}

/* NULL where the usual advice fits. A shader with no highp may be for a GPU that has none. */
static const char *position_advice(const Shader *fragment)
{
    const bool has_highp = glsl_has_word(fragment->source, "highp");
    if (glsl_has_word(fragment->source, "gl_FragCoord"))
        return has_highp
                   ? NULL
                   : "gl_FragCoord is mediump in GLSL ES 1.00, as is all of this shader. Draw "
                     "at most 1024 texels a side, unless the GPU has highp for a varying";
    return has_highp ? "A texture coordinate, or a number that it is made from, is not highp"
                     : "This shader's texture coordinates are mediump. Keep textures within 1024 "
                       "texels a side, unless the GPU has highp";
}

void cause_consult_shaders(Arena *arena, Cause *cause, const Command *command,
                           const Pipeline *actual, const Pipeline *expected)
{
    if (cause->kind != CAUSE_MEDIUMP && cause->kind != CAUSE_MEDIUMP_INDEX)
        return;
    const Shader *fragment = command && command->kind == COMMAND_DRAW
                                 ? command->draw.program->shaders[STAGE_FRAGMENT]
                                 : NULL;
    const bool is_coarse = pipeline_is_coarse(actual) || pipeline_is_coarse(expected);
    if (!is_coarse && cause->kind == CAUSE_MEDIUMP)
        *cause =
            (Cause){CAUSE_ROUNDING,
                    "rounding, magnified: the shaders compute in full precision, but a driver "
                    "may regroup the same arithmetic. Look for large terms that cancel, or for "
                    "a less exact constant or function"};
    else if (!is_coarse)
        *cause = cause_unknown;
    else if (cause->kind == CAUSE_MEDIUMP_INDEX && is_essl(fragment) && position_advice(fragment))
        cause->text = arena_format(arena, "%.*s. %s", (int)strcspn(cause->text, "."), cause->text,
                                   position_advice(fragment));
}
