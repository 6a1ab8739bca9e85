#include "migrate/lint/source.h"

#include "core/base/ascii.h"
#include "shader/load/c_strings.h"

#include <string.h>

static const char *intern(Lint *lint, const char *string)
{
    return map_enter(lint->arena, &lint->strings, bytes_of_string(string))->key;
}

Location source_place(LintSource *source, Location where)
{
    if (where.line == 0)
        where = shader_text_place(&source->text, 0, (Location){.line = 1, .column = 1});
    return (Location){intern(source->lint, where.file ? where.file : source->text.file), where.line,
                      where.column ? where.column : 1};
}

void source_report(LintSource *source, Location where, const char *feature, Remedy remedy,
                   const char *replacement)
{
    Lint *lint = source->lint;
    if (lint->findings.count <= LINT_MAX_FINDINGS)
        vec_push(lint->arena, &lint->findings,
                 (LintFinding){source_place(source, where), intern(lint, feature),
                               intern(lint, replacement), remedy});
}

void source_report_unless(LintSource *source, EsExtensions offers, Location where,
                          const char *feature, Remedy remedy, const char *replacement)
{
    SCRATCH_ARENA(scratch);
    if (!(offers & source->lint->extensions))
        source_report(source, where, feature, remedy,
                      advice_or_extension(&scratch, source->lint, replacement, offers));
}

void source_report_glsl_name(LintSource *source, Location where, const char *name,
                             const char *feature)
{
    const Advice *advice = advice_find(advice_for_glsl, source->lint, name);
    if (advice)
        source_report_unless(source, advice_extension(name), where, feature, advice->remedy,
                             advice->replacement);
}

Location source_place_of_error(LintSource *source, const Error *error, const char **what)
{
    const char *text = error->message + error->what;
    *what = arena_copy(source->scratch, text, strcspn(text, "\n"));
    return (Location){source_place(source, (Location){0}).file, error->line, error->column};
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

bool looks_like_arb(const char *text)
{
    text = skip_spaces(text);
    while (*text == '#')
        text = skip_spaces(text + strcspn(text, "\r\n"));
    if (!string_starts_with(text, "!!ARBfp1.0") && !string_starts_with(text, "!!ARBvp1.0") &&
        !string_starts_with(text, "!!FP1.0") && !string_starts_with(text, "!!VP"))
        return false;
    const char *rest = text + strcspn(text, " \t\r\n");
    return rest[strspn(rest, " \t\r")] == '\n' || strchr(text, ';');
}

bool has_glsl_code(const char *text)
{
    static const char *const words[] = {"vec2", "vec3", "vec4", "sampler2D", "sampler3D"};
    if (!strchr(text, ';'))
        return false;
    for (const char *at = text; *at; at++) {
        if (at > text && (is_letter(at[-1]) || is_digit(at[-1]) || strchr("_:", at[-1])))
            continue;
        if (string_starts_with(at, "gl_") && at[3] >= 'A' && at[3] <= 'Z')
            return true;
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (string_starts_with(at, words[i]))
                return true;
        }
    }
    return false;
}

bool looks_like_glsl(const char *text)
{
    return (string_starts_with(skip_spaces(text), "#version") && strchr(text, ';')) ||
           string_kind(text) == STRING_GLSL ||
           (string_has_main(text) && strchr(text, '{') && has_glsl_code(text));
}

/* Cg and HLSL bind a variable to a register with a colon, as in `float4 color : COLOR`. */
bool looks_like_cg(const char *text)
{
    static const char *const semantics[] = {"COLOR", "POSITION", "TEXCOORD", "WPOS", "SV_"};
    if (!strstr(text, "float4") && !strstr(text, "half4") && !strstr(text, "float2"))
        return false;
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        for (size_t i = 0; i < COUNT_OF(semantics); i++) {
            if (string_starts_with(skip_spaces(colon + 1), semantics[i]))
                return strchr(text, '{') != NULL;
        }
    }
    return false;
}

void lint_cg(LintSource *source)
{
    source_report(source, (Location){0}, "Cg or HLSL, which glstep cannot read", REMEDY_MANUAL,
                  CG_ADVICE);
}
