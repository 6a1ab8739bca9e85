/* The error flag. It lives in the driver, so that it ends with its context: the layer sets the
 * driver's flag with a harmless wrong call, and keeps beside it which error is meant. */
#include "glsc2/layer/layer.h"

#include <stdlib.h>
#include <string.h>

bool sc_is_explaining(void)
{
    const char *value = getenv("GLSTEP_SC_EXPLAIN");
    return value && *value && strcmp(value, "0") != 0;
}

/* The first error since the last glGetError stands. */
static void raise_error(const char *call, const ScRuleInfo *rule)
{
    if (sc_is_explaining())
        sc_explain(call, rule, NULL);
    GLenum earlier = glGetError();
    sc_context()->error = earlier != GL_NO_ERROR ? earlier : rule->error;
    sc_es()->CullFace(GL_NONE);
}

void sc_break(const char *call, ScRule rule)
{
    raise_error(call, sc_rule(rule));
}

void sc_warn(const char *call, ScRule rule, const char *subject)
{
    if (sc_is_explaining())
        sc_explain(call, sc_rule(rule), subject);
}

void sc_after_driver(const char *call, ScSection section)
{
    if (!sc_is_explaining() || sc_context()->error != GL_NO_ERROR)
        return;
    ScRuleInfo rule = {sc_es()->GetError(), section, "it breaks a rule that ES 2.0 has too"};
    if (rule.error != GL_NO_ERROR)
        raise_error(call, &rule);
}

bool sc_one_of(GLenum value, const GLenum *set, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (set[i] == value)
            return true;
    }
    return false;
}

GLenum glGetError(void)
{
    ScContext *context = sc_context();
    GLenum meant = context->error;
    GLenum raised = sc_es()->GetError();
    context->error = GL_NO_ERROR;
    return raised != GL_NO_ERROR && meant != GL_NO_ERROR ? meant : raised;
}

GLenum glGetGraphicsResetStatus(void)
{
    return sc_driver_has("GL_EXT_robustness") ? sc_es()->GetGraphicsResetStatusEXT() : GL_NO_ERROR;
}
