/* C and C++: GL's names, the arguments that a call loses, and shaders in strings. */
#include "migrate/lint/source.h"

#include "shader/load/c_strings.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_CALL = 32 };

typedef struct OpenBracket {
    const ApiName *call; /* NULL unless it holds the arguments of one of GL's calls */
    CallArgument arguments[MAX_CALL_ARGUMENTS];
    size_t commas;
    size_t tokens; /* since the last comma */
} OpenBracket;

typedef struct OpenCalls {
    OpenBracket open[DEEPEST_CALL];
    size_t depth;
    const ApiName *previous; /* the token before, if it is one of GL's calls */
} OpenCalls;

/* NULL unless the innermost bracket is a GL call's. */
static OpenBracket *innermost(OpenCalls *calls)
{
    OpenBracket *bracket =
        calls->depth > 0 && calls->depth <= DEEPEST_CALL ? &calls->open[calls->depth - 1] : NULL;
    return bracket && bracket->call ? bracket : NULL;
}

static void add_to_argument(OpenBracket *bracket, const CToken *token, Location place)
{
    if (!bracket || bracket->commas >= MAX_CALL_ARGUMENTS)
        return;
    CallArgument *argument = &bracket->arguments[bracket->commas];
    const bool is_literal = bracket->tokens++ == 0 && token->kind == C_NAME;
    snprintf(argument->text, sizeof argument->text, "%s", is_literal ? token->text.data : "");
    argument->place = place;
}

static void follow_brackets(LintSource *source, OpenCalls *calls, const CToken *token,
                            Location place)
{
    const char mark = token->kind == C_OTHER ? token->text.data[0] : 'a';
    OpenBracket *bracket = innermost(calls);
    if (mark == ',' && bracket) {
        bracket->commas++;
        bracket->tokens = 0;
    } else if (strchr(")]}", mark) && calls->depth > 0) {
        if (bracket && bracket->commas < MAX_CALL_ARGUMENTS)
            lint_call(source, bracket->call, bracket->arguments, bracket->commas + 1);
        calls->depth--;
    } else if (mark == ';') {
        calls->depth = 0;
    } else if (mark != '(' || !bracket || bracket->tokens > 0) { /* else it may start a cast */
        add_to_argument(bracket, token, place);
    }
    if (!strchr("([{", mark))
        return;
    if (calls->depth < DEEPEST_CALL)
        calls->open[calls->depth] = (OpenBracket){.call = mark == '(' ? calls->previous : NULL};
    calls->depth++;
}

/* Returns whether there is a finding for the name in this call. */
static bool check_argument(LintSource *source, Location place, const ApiName *call,
                           const ApiName *name)
{
    char pair[256], feature[256];
    snprintf(pair, sizeof pair, "%s:%s", call->stem, name->name);
    snprintf(feature, sizeof feature, "%s in %s", name->name, call->name);
    const Advice *advice = advice_find(advice_for_arguments, source->lint, pair);
    if (advice)
        source_report_unless(source, advice_extension(pair), place, feature, advice->remedy,
                             advice->replacement);
    return advice != NULL;
}

static void check_extension(LintSource *source, Location place, const char *name)
{
    const Lint *lint = source->lint;
    char feature[256];
    snprintf(feature, sizeof feature, "a test for %s", name);
    if (level_has(lint->level, FEATURE(ESSL)) &&
        registry_rules_out(lint->registry, name, lint->level))
        source_report(
            source, place, feature, REMEDY_MANUAL,
            "no driver of this level lists it: remove the test, or test for its counterpart");
}

/* GLEW and glad give each extension a variable. */
static void check_loader_name(LintSource *source, Location place, const char *name)
{
    char extension[128];
    if (string_starts_with(name, "GLAD_GL_")) {
        check_extension(source, place, name + strlen("GLAD_"));
    } else if (string_starts_with(name, "GLEW_")) {
        snprintf(extension, sizeof extension, "GL_%s", name + strlen("GLEW_"));
        check_extension(source, place, extension);
    }
}

/* A string of nothing but extensions' names is what a program looks for in the driver's list. */
static void check_extension_list(LintSource *source, Location place, const char *text)
{
    if (!string_starts_with(text + strspn(text, " "), "GL_"))
        return;
    SCRATCH_ARENA(scratch);
    Strings names = {0};
    for (const char *at = text; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        if (!string_starts_with(at, "GL_"))
            return;
        vec_push(&scratch, &names, arena_copy(&scratch, at, strcspn(at, " ")));
    }
    for (size_t i = 0; i < names.count; i++)
        check_extension(source, place, names.items[i]);
}

/* Returns the name's entry if it is one of GL's calls. */
static const ApiName *check_name(LintSource *source, const CToken *token, Location place,
                                 OpenCalls *calls)
{
    const ApiName *known = registry_find(source->lint->registry, token->text.data);
    const LintFinding *lack = advice_for_name(source->lint, token->text.data);
    /* What `layers` can do for a texture's target depends on the call that it stands in. */
    const bool is_settled = known && innermost(calls) && (!lack || lack->remedy == STEP_LAYERS) &&
                            check_argument(source, place, innermost(calls)->call, known);
    if (lack && !is_settled)
        source_report(source, place, lack->feature, lack->remedy, lack->replacement);
    else if (!known)
        check_loader_name(source, place, token->text.data);
    source->gl_names += known != NULL;
    return known && known->is_call ? known : NULL;
}

static bool is_shader(const char *text)
{
    return looks_like_arb(text) || looks_like_glsl(text) || looks_like_cg(text) ||
           has_glsl_code(text);
}

static bool check_shader(const LintSource *source, const ShaderText *text, Error *error)
{
    SCRATCH_ARENA(scratch);
    LintSource shader = {
        .lint = source->lint, .scratch = &scratch, .text = *text, .is_string = true};
    bool ok = true;
    if (looks_like_arb(text->bytes.data))
        ok = lint_arb(&shader, error);
    else if (looks_like_glsl(text->bytes.data))
        ok = lint_glsl(&shader, error);
    else if (looks_like_cg(text->bytes.data))
        lint_cg(&shader);
    else
        lint_glsl_words(&shader);
    if (!ok) {
        const char *what = NULL;
        source_place_of_error(&shader, error, &what);
        error_set_at(error, error->kind, source_place(&shader, (Location){0}), "in this string: %s",
                     what);
    }
    return ok;
}

#define LINE_KEY(place) ((Bytes){(const char *)&(place).line, sizeof(place).line})

/* Checks the shaders that the C compiler would see, and enters their lines in `done`. A file that
 * the reader gives up on is left to check_literal(). */
static bool check_built_strings(LintSource *source, Map *done, Error *error)
{
    const char *code = source->text.bytes.data;
    CStrings strings = {0};
    if ((!strstr(code, "gl_") && !strstr(code, "!!")) ||
        !c_strings_find(source->scratch, &source->text, &strings, &(Error){0}))
        return true;
    for (size_t i = 0; i < strings.list.count; i++) {
        const ShaderText *text = &strings.list.items[i]->text;
        if (strings.list.items[i]->is_piece || !is_shader(text->bytes.data))
            continue;
        if (!check_shader(source, text, error))
            return false;
        for (size_t run = 0; run < text->runs.count; run++) {
            if (string_equal(text->runs.items[run].place.file, source->text.file))
                map_enter(source->scratch, done, LINE_KEY(text->runs.items[run].place));
        }
    }
    return true;
}

/* Checks a shader that the reader has not, as in a branch that the C compiler would leave out. */
static bool check_literal(const LintSource *source, const CToken *token, const Map *done,
                          Error *error)
{
    if (!is_shader(token->text.data) || map_find(done, LINE_KEY(token->places[0])))
        return true;
    SCRATCH_ARENA(scratch);
    Excerpt excerpt = {.text.arena = &scratch};
    for (size_t i = 0; token->text.data[i]; i++)
        excerpt_add(&excerpt, (Bytes){token->text.data + i, 1},
                    (Location){source->text.file, token->places[i].line, token->places[i].column});
    const ShaderText text = shader_text_of_excerpt(&source->text, &excerpt);
    return check_shader(source, &text, error);
}

bool lint_c(LintSource *source, Error *error)
{
    Map done = {0};
    if (!check_built_strings(source, &done, error))
        return false;
    Scanner scanner = scanner_start(source->scratch, source->text.bytes);
    OpenCalls calls = {.depth = 0};
    for (CToken token = scanner_next(&scanner);
         token.kind != C_END && source->lint->findings.count <= LINT_MAX_FINDINGS;
         token = scanner_next(&scanner)) {
        if (token.kind == C_STRING && !check_literal(source, &token, &done, error))
            return false;
        const Location place = {source->text.file, token.place.line, token.place.column};
        if (token.kind == C_STRING)
            check_extension_list(source, place, token.text.data);
        follow_brackets(source, &calls, &token, place);
        calls.previous = token.kind == C_NAME ? check_name(source, &token, place, &calls) : NULL;
    }
    return true;
}
