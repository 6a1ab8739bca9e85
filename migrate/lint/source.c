#include "migrate/lint/source.h"

#include <stdlib.h>
#include <string.h>

Location source_place(LintSource *source, Location where)
{
    if (!source->places)
        return (Location){source->file, where.line ? where.line : 1,
                          where.column ? where.column : 1};
    const char *text = source->text.data;
    for (size_t i = source->line_starts.count > 0 ? source->text.size : 0; i < source->text.size;
         i++) {
        if (i == 0 || text[i - 1] == '\n' || (text[i - 1] == '\r' && text[i] != '\n'))
            vec_push(source->scratch, &source->line_starts, i);
    }
    const bool has_line = where.line > 0 && where.line <= source->line_starts.count;
    const size_t offset =
        has_line ? source->line_starts.items[where.line - 1] + where.column - 1 : 0;
    const LineColumn place =
        source->places[offset < source->text.size ? offset : source->text.size - 1];
    return (Location){source->file, place.line, place.column};
}

static const char *intern(Lint *lint, const char *string)
{
    return map_enter(lint->arena, &lint->strings, bytes_of_string(string))->key;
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
    return (Location){source->file, error->line, error->column};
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

bool looks_like_glsl(const char *text)
{
    if (string_starts_with(skip_spaces(text), "#version") && strchr(text, ';'))
        return true;
    for (const char *at = strstr(text, "void"); at; at = strstr(at + 1, "void")) {
        const char *name = skip_spaces(at + strlen("void"));
        if (string_starts_with(name, "main") && *skip_spaces(name + strlen("main")) == '(')
            return strchr(name, '{') && strstr(text, "gl_");
    }
    return false;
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
