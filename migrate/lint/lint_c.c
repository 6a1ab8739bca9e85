/* C and C++: GL's names, the arguments that a call loses, and shaders in strings. */
#include "migrate/lint/source.h"

#include <stdio.h>

enum { DEEPEST_CALL = 32 };

typedef struct OpenCalls {
    const ApiName *open[DEEPEST_CALL]; /* the GL call that each open bracket is inside, or NULL */
    size_t depth;
    const ApiName *previous; /* the token before, if it is one of GL's calls */
} OpenCalls;

static const ApiName *innermost(const OpenCalls *calls)
{
    return calls->depth > 0 && calls->depth <= DEEPEST_CALL ? calls->open[calls->depth - 1] : NULL;
}

static void follow_brackets(OpenCalls *calls, char mark)
{
    if (mark == '(') {
        if (calls->depth < DEEPEST_CALL)
            calls->open[calls->depth] = calls->previous;
        calls->depth++;
    } else if (mark == ')' && calls->depth > 0) {
        calls->depth--;
    } else if (mark == ';') {
        calls->depth = 0;
    }
}

static void check_argument(LintSource *source, Location place, const ApiName *call,
                           const ApiName *name)
{
    char text[256];
    snprintf(text, sizeof text, "%s:%s", call->stem, name->name);
    const Advice *advice = advice_find(advice_for_arguments, source->lint->level, text);
    snprintf(text, sizeof text, "%s in %s", name->name, call->name);
    if (advice)
        source_report(source, place, text, advice->remedy, advice->replacement);
}

/* Returns the name's entry if it is one of GL's calls. */
static const ApiName *check_name(LintSource *source, const CToken *token, const OpenCalls *calls)
{
    const Location place = {source->file, token->place.line, token->place.column};
    const ApiName *known = registry_find(source->lint->registry, token->text.data);
    const LintFinding *lack = advice_for_name(source->lint, token->text.data);
    if (lack)
        source_report(source, place, lack->feature, lack->remedy, lack->replacement);
    else if (known && innermost(calls))
        check_argument(source, place, innermost(calls), known);
    return known && known->is_call ? known : NULL;
}

static bool check_string(const LintSource *source, const CToken *token, Error *error)
{
    const bool is_arb = looks_like_arb(token->text.data);
    if (!is_arb && !looks_like_glsl(token->text.data))
        return true;
    SCRATCH_ARENA(scratch);
    LintSource shader = {.lint = source->lint,
                         .scratch = &scratch,
                         .file = source->file,
                         .text = bytes_of_string(token->text.data),
                         .places = token->places};
    const bool ok = is_arb ? lint_arb(&shader, error) : lint_glsl(&shader, error);
    if (!ok) {
        const char *what = NULL;
        source_place_of_error(&shader, error, &what);
        const Location place = {source->file, token->place.line, token->place.column};
        error_set_at(error, error->kind, place, "in this string: %s", what);
    }
    return ok;
}

bool lint_c(LintSource *source, Error *error)
{
    Scanner scanner = scanner_start(source->scratch, source->text);
    OpenCalls calls = {.depth = 0};
    for (CToken token = scanner_next(&scanner);
         token.kind != C_END && source->lint->findings.count <= LINT_MAX_FINDINGS;
         token = scanner_next(&scanner)) {
        if (token.kind == C_STRING && !check_string(source, &token, error))
            return false;
        if (token.kind == C_OTHER)
            follow_brackets(&calls, token.text.data[0]);
        calls.previous = token.kind == C_NAME ? check_name(source, &token, &calls) : NULL;
    }
    return true;
}
