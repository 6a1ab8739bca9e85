/* Explains the look-ups that spoil a draw with no error. */
#include "glsc2/layer/layer.h"

#include <stdio.h>
#include <string.h>

enum { ES_ACTIVE_UNIFORMS = 0x8B86, NAME_SIZE = 256 };

static const ScObject *texture_on(GLint unit)
{
    const GLenum active = (GLenum)sc_integer(GL_ACTIVE_TEXTURE);
    sc_es()->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    const ScObject *texture = sc_bound(KIND_TEXTURE);
    sc_es()->ActiveTexture(active);
    return texture;
}

static void check_sampler(const char *call, GLuint program, const char *name)
{
    const GLint location = sc_es()->GetUniformLocation(program, name);
    if (location < 0)
        return;
    GLint unit = 0;
    sc_es()->GetUniformiv(program, location, &unit);
    const ScObject *texture = texture_on(unit);
    if (!texture)
        return;
    char subject[2 * NAME_SIZE];
    snprintf(subject, sizeof subject, "'%s' samples texture %u", name, texture->name);
    const ScObject *framebuffer = sc_bound(KIND_FRAMEBUFFER);
    if (framebuffer && framebuffer->attached[POINT_COLOR] == texture)
        sc_warn(call, RULE_FEEDBACK, subject);
    else if (texture->unfit)
        sc_explain(call, texture->unfit, subject);
}

/* The driver names an array by its first element, or by itself. */
static void check_array(const char *call, GLuint program, char *name, GLint size)
{
    if (string_ends_with(name, "[0]"))
        name[strlen(name) - strlen("[0]")] = '\0';
    for (GLint i = 0; i < size; i++) {
        char element[NAME_SIZE + sizeof "[-2147483648]"];
        snprintf(element, sizeof element, "%s[%d]", name, i);
        check_sampler(call, program, element);
    }
}

void sc_warn_of_samplers(const char *call)
{
    const GLuint program = (GLuint)sc_integer(GL_CURRENT_PROGRAM);
    GLint count = 0;
    sc_es()->GetProgramiv(program, ES_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[NAME_SIZE] = "";
        GLint size = 0;
        GLenum type = GL_NONE;
        sc_es()->GetActiveUniform(program, (GLuint)i, sizeof name, NULL, &size, &type, name);
        if (type == GL_SAMPLER_2D && size > 1)
            check_array(call, program, name, size);
        else if (type == GL_SAMPLER_2D)
            check_sampler(call, program, name);
    }
}
