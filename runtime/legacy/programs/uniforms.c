/* GLSL uniforms. Each element of each variable has a location, in the order of the table. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* A uniform that had a reserved word as its name was captured with an underscore after that. */
static bool is_named(const LegacyVariable *variable, const char *name, size_t length)
{
    const size_t word = strcspn(name, "[.") < length ? strcspn(name, "[.") : length;
    const char *known = variable->name;
    if (strncmp(known, name, word) != 0) {
        return false;
    }
    const char *rest = &known[word + (known[word] == '_' ? 1U : 0U)];
    return strncmp(rest, &name[word], length - word) == 0 && rest[length - word] == '\0';
}

GLint legacy_uniform_location(GLuint program, const char *name)
{
    const LegacyGlsl *object = legacy_linked(program);
    const LegacyLinkage *linkage = object != NULL ? object->linkage : NULL;
    const size_t whole = strlen(name);
    const char *bracket = whole > 0U && name[whole - 1U] == ']' ? strrchr(name, '[') : NULL;
    const size_t length = bracket != NULL ? whole - strlen(bracket) : whole;
    const size_t digits = bracket != NULL ? strspn(&bracket[1], "0123456789") : 0U;
    size_t element = 0;
    size_t first = 0;
    GLint found = -1;
    if (bracket != NULL && (digits == 0U || length + digits + 2U != whole)) {
        return -1;
    }
    for (size_t i = 1; i <= digits && element < (size_t)LEGACY_UNIFORM_FLOATS; i++) {
        const int digit = bracket[i] - '0';
        element = 10U * element + (size_t)digit;
    }
    for (size_t i = 0; linkage != NULL && i < linkage->variable_count; i++) {
        const LegacyVariable *variable = &linkage->variables[i];
        const bool is_exact = strlen(variable->name) == length;
        if (is_named(variable, name, length) && element < variable->count &&
            (is_exact || (found < 0 && legacy_tables.has_respelled))) {
            found = (GLint)first + (GLint)element;
        }
        first += variable->count;
    }
    return found;
}

static const LegacyVariable *variable_at(const LegacyGlsl *program, GLint location, size_t *element)
{
    const LegacyLinkage *linkage = program != NULL ? program->linkage : NULL;
    *element = (size_t)location;
    for (size_t i = 0; linkage != NULL && location >= 0 && i < linkage->variable_count; i++) {
        if (*element < linkage->variables[i].count) {
            return &linkage->variables[i];
        }
        *element -= linkage->variables[i].count;
    }
    legacy_error(GL_INVALID_OPERATION);
    return NULL;
}

static bool is_bool(const LegacyVariable *variable)
{
    return variable->type >= GL_BOOL && variable->type <= GL_BOOL_VEC4;
}

static bool takes(const LegacyVariable *variable, const LegacyCall *call)
{
    const bool is_whole = variable->target != 0U || variable->type == GL_INT ||
                          (variable->type >= GL_INT_VEC2 && variable->type <= GL_INT_VEC4);
    const bool gives_whole = (GLenum)call->i[5] == GL_INT;
    return (GLint)variable->rows == call->i[1] && (GLint)variable->columns == call->i[2] &&
           (is_bool(variable) || is_whole == gives_whole);
}

/* Its whole numbers are the arguments of legacy_give_uniform(). */
static void set_uniform(const LegacyCall *call)
{
    size_t element = 0;
    const LegacyVariable *variable = variable_at(legacy_gl->glsl, call->i[0], &element);
    if (variable == NULL ||
        !legacy_check(takes(variable, call) && (call->i[3] == 1 || variable->count > 1U),
                      GL_INVALID_OPERATION)) {
        return;
    }
    const size_t size = (size_t)variable->rows * variable->columns;
    float *values = &legacy_uniforms_of(legacy_gl->glsl)[variable->offset];
    for (size_t e = 0; e < (size_t)call->i[3] && element + e < variable->count; e++) {
        float given[16];
        for (size_t i = 0; i < size; i++) {
            const size_t from =
                call->i[4] != 0 ? i % variable->rows * variable->columns + i / variable->rows : i;
            const double number = number_in_memory(
                &((const char *)call->data)[4U * (e * size + from)], (GLenum)call->i[5]);
            given[i] = (float)number;
            if ((GLenum)call->i[5] == GL_INT && !is_bool(variable) && fabs(number) > 0x1p24) {
                legacy_spoil();
                legacy_lacks("int uniforms beyond 2 to the 24th");
                return;
            }
            given[i] = is_bool(variable) && given[i] != 0.0F ? 1.0F : given[i];
        }
        legacy_store(&values[(element + e) * size], given, size);
    }
}

void legacy_give_uniform(GLint location, unsigned rows, unsigned columns, GLsizei count,
                         bool is_transposed, GLenum type, const void *values)
{
    if (legacy_check(count >= 0, GL_INVALID_VALUE) && count > 0 && location != -1) {
        const LegacyCall call = {.run = set_uniform,
                                 .i = {location, (GLint)rows, (GLint)columns, count,
                                       is_transposed ? 1 : 0, (GLint)type, 0, 0, 0, 0},
                                 .data = values,
                                 .size = 4U * (size_t)count * rows * columns};
        legacy_submit(&call);
    }
}

void legacy_get_uniform(GLuint program, GLint location, GLenum type, void *values)
{
    const LegacyGlsl *object = legacy_linked(program);
    size_t element = 0;
    const LegacyVariable *variable =
        object != NULL ? variable_at(object, location, &element) : NULL;
    if (variable != NULL) {
        const size_t size = (size_t)variable->rows * variable->columns;
        legacy_answer(&legacy_uniforms_of(object)[variable->offset + element * size], size, false,
                      type, values);
    }
}
