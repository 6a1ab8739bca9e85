/* ARB assembly. A program's text is only hashed, to find the passes that were ported from it. */
#include "runtime/legacy/calls.h"
#include <limits.h>

static bool find_stage(GLenum target, LegacyStage *stage)
{
    *stage = target == GL_VERTEX_PROGRAM_ARB ? LEGACY_VERTEX : LEGACY_FRAGMENT;
    return legacy_check(target == GL_VERTEX_PROGRAM_ARB || target == GL_FRAGMENT_PROGRAM_ARB,
                        GL_INVALID_ENUM);
}

void legacy_bind_assembly(const LegacyCall *call)
{
    const GLenum target = (GLenum)call->i[0];
    const GLuint name = (GLuint)call->i[1];
    LegacyStage stage;
    if (!find_stage(target, &stage) || !legacy_change()) {
        return;
    }
    LegacyAssembly *program = name == 0U ? &legacy_gl->default_assembly[stage]
                                         : legacy_claim(&legacy_memory.assemblies, name);
    if (program != NULL &&
        legacy_check(program->target == 0U || program->target == target, GL_INVALID_OPERATION)) {
        program->target = target;
        legacy_gl->assembly[stage] = program;
    }
}

static bool is_bound_elsewhere(const LegacyAssembly *program)
{
    bool found = false;
    for (size_t i = 0; i < legacy_memory.contexts.count; i++) {
        const LegacyContext *other = legacy_item(&legacy_memory.contexts, i);
        found = found || (other != legacy_gl && (other->assembly[LEGACY_VERTEX] == program ||
                                                 other->assembly[LEGACY_FRAGMENT] == program));
    }
    return found;
}

/* GL keeps a program for another context that has it bound. So that one only loses its name, by
 * leaving its group, and keeps its place. */
void legacy_delete_assemblies(GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count && legacy_change(); i++) {
        LegacyAssembly *program = legacy_find(&legacy_memory.assemblies, names[i]);
        if (program == NULL) {
            continue;
        }
        for (size_t stage = 0; stage < LEGACY_COUNT(legacy_gl->assembly); stage++) {
            if (legacy_gl->assembly[stage] == program) {
                legacy_gl->assembly[stage] = &legacy_gl->default_assembly[stage];
            }
        }
        if (is_bound_elsewhere(program)) {
            program->id.group = UINT_MAX;
        } else {
            program->id.name = 0;
        }
    }
}

/* Its whole numbers are the target, and the two halves of the hash. */
static void set_text(const LegacyCall *call)
{
    LegacyStage stage;
    if (find_stage((GLenum)call->i[0], &stage) && legacy_change()) {
        LegacyAssembly *program = legacy_gl->assembly[stage];
        const uint32_t halves[2] = {(uint32_t)call->i[1], (uint32_t)call->i[2]};
        program->hash = (uint64_t)halves[0] << 32U | halves[1];
        program->source = legacy_find_source(stage, true, program->hash);
    }
}

void legacy_give_assembly(GLenum target, GLsizei size, const void *text)
{
    const uint64_t hash = legacy_hash_text(LEGACY_HASH_START, text, size > 0 ? (size_t)size : 0U);
    const uint64_t high = hash >> 32U;
    const LegacyCall call = {.run = set_text,
                             .i = {[0] = (GLint)target, [1] = (GLint)high, [2] = (GLint)hash}};
    legacy_submit(&call);
}

static float *parameter_at(bool is_local, GLenum target, GLuint index)
{
    LegacyStage stage;
    return !find_stage(target, &stage) || !legacy_check(index < LEGACY_PARAMETERS, GL_INVALID_VALUE)
               ? NULL
           : is_local ? legacy_gl->assembly[stage]->locals[index]
                      : legacy_gl->environment[stage][index];
}

static void set_parameter(const LegacyCall *call)
{
    float *place = parameter_at(call->i[0] != 0, (GLenum)call->i[1], (GLuint)call->i[2]);
    if (place != NULL) {
        legacy_store(place, call->f, 4);
    }
}

void legacy_give_parameters(bool is_local, GLenum target, GLuint first, GLsizei count, GLenum type,
                            const void *values)
{
    const char *numbers = values;
    for (GLsizei i = 0; i < count; i++) {
        const GLuint index = first + (GLuint)i;
        LegacyCall call = {.run = set_parameter,
                           .i = {[0] = is_local ? 1 : 0, [1] = (GLint)target, [2] = (GLint)index}};
        for (size_t c = 0; c < 4U; c++) {
            call.f[c] =
                (float)number_in_memory(&numbers[(4U * (size_t)i + c) * number_size(type)], type);
        }
        legacy_submit(&call);
    }
}

void legacy_get_parameter(bool is_local, GLenum target, GLuint index, GLenum type, void *values)
{
    const float *place = parameter_at(is_local, target, index);
    if (place != NULL) {
        legacy_answer(place, 4, false, type, values);
    }
}

/* The passes were compiled beforehand, so a program takes none of the driver's resources here. */
void legacy_get_assembly(GLenum target, GLenum name, GLint *value)
{
    enum { PLENTY = 16384 };
    LegacyStage stage;
    const bool is_count =
        name >= GL_PROGRAM_INSTRUCTIONS_ARB && name <= GL_MAX_PROGRAM_NATIVE_ADDRESS_REGISTERS_ARB;
    if (!find_stage(target, &stage)) {
        return;
    }
    if (name == GL_PROGRAM_BINDING_ARB) {
        *value = (GLint)legacy_gl->assembly[stage]->id.name;
    } else if (name == GL_PROGRAM_UNDER_NATIVE_LIMITS_ARB) {
        *value = GL_TRUE;
    } else if (name == GL_PROGRAM_FORMAT_ARB) {
        *value = GL_PROGRAM_FORMAT_ASCII_ARB;
    } else if (name == GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB ||
               name == GL_MAX_PROGRAM_ENV_PARAMETERS_ARB) {
        *value = LEGACY_PARAMETERS;
    } else if (name == GL_MAX_PROGRAM_ATTRIBS_ARB || name == GL_MAX_PROGRAM_NATIVE_ATTRIBS_ARB) {
        *value = GENERIC_SLOTS;
    } else if (is_count) {
        *value = name % 2U == 1U ? PLENTY : 0; /* the limits have odd values */
    } else if (name >= GL_PROGRAM_ALU_INSTRUCTIONS_ARB &&
               name <= GL_MAX_PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB) {
        *value = name >= GL_MAX_PROGRAM_ALU_INSTRUCTIONS_ARB ? PLENTY : 0;
    } else {
        legacy_lacks_enum("query of an assembly program's", name);
    }
}
