/* Calls whose literal arguments are a GL error at gles2 or glsc2, though the level has each name.
 */
#include "migrate/lint/source.h"

#include "core/base/ascii.h"

#include <fnmatch.h>
#include <stdlib.h>

/* Each test gets the argument that its rule is about, and may look at the later ones. */

static bool is_number(const CallArgument *argument)
{
    return is_digit(argument->text[0]);
}

static bool is_not_zero(const CallArgument *argument)
{
    return (is_number(argument) && strtod(argument->text, NULL) != 0) ||
           list_has_word("GL_TRUE TRUE true", argument->text);
}

/* OpenGL 1.0 gave the number of channels. */
static bool is_channel_count(const CallArgument *argument)
{
    return is_number(argument) && strtod(argument->text, NULL) <= 4;
}

/* A name that ES lacks has a finding of its own. */
static bool is_format(const CallArgument *argument)
{
    return list_has_word("GL_ALPHA GL_LUMINANCE GL_LUMINANCE_ALPHA GL_RGB GL_RGBA GL_RED GL_RG "
                         "GL_DEPTH_COMPONENT GL_RGBA4 GL_RGB5_A1 GL_RGB565 GL_DEPTH_COMPONENT16 "
                         "GL_RGB8_OES GL_RGBA8_OES",
                         argument->text);
}

static bool differs_from_format(const CallArgument *internal)
{
    const CallArgument *format = internal + 4;
    return is_format(internal) && is_format(format) && !string_equal(internal->text, format->text);
}

static bool differs_from_type(const CallArgument *format)
{
    const char *type = format[1].text;
    if (string_equal(type, "GL_UNSIGNED_SHORT_5_6_5"))
        return is_format(format) && !string_equal(format->text, "GL_RGB");
    if (list_has_word("GL_UNSIGNED_SHORT_4_4_4_4 GL_UNSIGNED_SHORT_5_5_5_1", type))
        return is_format(format) && !string_equal(format->text, "GL_RGBA");
    return is_format(format) && !string_equal(format->text, "GL_DEPTH_COMPONENT") &&
           list_has_word("GL_BYTE GL_SHORT GL_UNSIGNED_SHORT GL_INT GL_UNSIGNED_INT", type);
}

/* The state tables of OpenGL SC 2.0.1, section 6.2. All other state is integer. */
static bool is_float_state(const CallArgument *name)
{
    return list_has_word("GL_DEPTH_RANGE GL_LINE_WIDTH GL_POLYGON_OFFSET_FACTOR "
                         "GL_POLYGON_OFFSET_UNITS GL_SAMPLE_COVERAGE_VALUE GL_BLEND_COLOR "
                         "GL_COLOR_CLEAR_VALUE GL_DEPTH_CLEAR_VALUE GL_ALIASED_LINE_WIDTH_RANGE "
                         "GL_ALIASED_POINT_SIZE_RANGE",
                         name->text);
}

static bool is_boolean_state(const CallArgument *name)
{
    return list_has_word("GL_SAMPLE_COVERAGE_INVERT GL_COLOR_WRITEMASK GL_DEPTH_WRITEMASK "
                         "GL_CONTEXT_ROBUST_ACCESS GL_BLEND GL_CULL_FACE GL_DEPTH_TEST GL_DITHER "
                         "GL_POLYGON_OFFSET_FILL GL_SAMPLE_ALPHA_TO_COVERAGE GL_SAMPLE_COVERAGE "
                         "GL_SCISSOR_TEST GL_STENCIL_TEST",
                         name->text);
}

static bool is_no_integer_state(const CallArgument *name)
{
    return is_float_state(name) || is_boolean_state(name);
}

static bool is_no_float_state(const CallArgument *name)
{
    return string_starts_with(name->text, "GL_") && !is_float_state(name);
}

static bool is_no_boolean_state(const CallArgument *name)
{
    return string_starts_with(name->text, "GL_") && !is_boolean_state(name);
}

static bool is_saturation(const CallArgument *factor)
{
    return string_equal(factor->text, "GL_SRC_ALPHA_SATURATE");
}

typedef struct ArgumentRule {
    const char *call; /* a shell pattern, for the name without its vendor's suffix */
    size_t count;     /* of its arguments */
    size_t position;  /* of the one at fault, from 0 */
    Features where;
    bool (*is_wrong)(const CallArgument *argument);
    const char *role;
    const char *replacement;
} ArgumentRule;

#define NAME_THE_FORMAT "name the format, such as GL_RGB"
#define NO_BORDER "pass 0, and leave the border texels out"
#define SOURCE_ONLY "only a source has it"
#define ONE_GET "SC converts nothing: use the glGet call of this state's own type"

static const ArgumentRule rules[] = {
    {"glTexImage2D", 9, 2, ON_EMBEDDED, is_channel_count, "internal format", NAME_THE_FORMAT},
    {"glCopyTexImage2D", 8, 2, ON_EMBEDDED, is_channel_count, "internal format", NAME_THE_FORMAT},
    {"glTexStorage2D", 5, 2, ON_GLSC2, is_channel_count, "internal format",
     "name a sized format, such as GL_RGB8"},
    {"glTexImage2D", 9, 2, ON_GLES2, differs_from_format, "internal format",
     "ES converts nothing: pass the same enum as for the pixels' format"},
    {"glTexImage2D", 9, 5, ON_EMBEDDED, is_not_zero, "border", NO_BORDER},
    {"glCopyTexImage2D", 8, 7, ON_EMBEDDED, is_not_zero, "border", NO_BORDER},
    {"glTex*Image2D", 9, 6, ON_EMBEDDED, differs_from_type, "format",
     "it does not go with that type: use GL_UNSIGNED_BYTE, or the packed shorts of this format"},
    {"glUniformMatrix[234]fv", 4, 2, ON_EMBEDDED, is_not_zero, "transpose flag",
     "transpose the matrix yourself, and pass GL_FALSE"},
    {"glFramebufferTexture2D", 5, 4, ON_EMBEDDED, is_not_zero, "level",
     "only level 0 can be attached: draw to a texture of its own"},
    {"glBlendFunc", 2, 1, ON_EMBEDDED, is_saturation, "destination factor", SOURCE_ONLY},
    {"glBlendFuncSeparate", 4, 1, ON_EMBEDDED, is_saturation, "destination factor", SOURCE_ONLY},
    {"glBlendFuncSeparate", 4, 3, ON_EMBEDDED, is_saturation, "destination factor", SOURCE_ONLY},
    {"glGetIntegerv", 2, 0, ON_GLSC2, is_no_integer_state, "state", ONE_GET},
    {"glGetFloatv", 2, 0, ON_GLSC2, is_no_float_state, "state", ONE_GET},
    {"glGetBooleanv", 2, 0, ON_GLSC2, is_no_boolean_state, "state", ONE_GET},
};

void lint_call(LintSource *source, const ApiName *call, const CallArgument *arguments, size_t count)
{
    for (const ArgumentRule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        const CallArgument *argument = &arguments[rule->position];
        if (count != rule->count || !*argument->text ||
            !level_has(source->lint->level, rule->where) ||
            fnmatch(rule->call, call->stem, 0) != 0 || !rule->is_wrong(argument))
            continue;
        char feature[256];
        snprintf(feature, sizeof feature, "the %s %s in %s", rule->role, argument->text,
                 call->name);
        source_report(source, argument->place, feature, REMEDY_MANUAL, rule->replacement);
    }
}
