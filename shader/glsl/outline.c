/* Tells a shader's language and stage, before it is parsed. */
#include "core/base/file.h"
#include "core/base/unicode.h"
#include "shader/glsl/preprocessor.h"

#include <strings.h>

static bool stage_of_suffix(const char *suffix, Stage *stage)
{
    static const char *const extensions[STAGE_COUNT][6] = {
        [STAGE_VERTEX] = {".vert", ".vs", ".vsh", ".vp", ".glslv", ".vertex"},
        [STAGE_FRAGMENT] = {".frag", ".fs", ".fsh", ".fp", ".glslf", ".fragment"},
    };
    for (Stage each = 0; each < STAGE_COUNT; each++) {
        for (size_t i = 0; i < COUNT_OF(extensions[0]); i++) {
            if (strcasecmp(suffix, extensions[each][i]) == 0) {
                *stage = each;
                return true;
            }
        }
    }
    return false;
}

bool stage_of_extension(const char *file, Stage *stage)
{
    SCRATCH_ARENA(scratch);
    const char *extension = path_extension(file);
    if (string_equal(extension, ".glsl"))
        extension = path_extension(arena_copy(&scratch, file, (size_t)(extension - file)));
    return stage_of_suffix(extension, stage);
}

static bool only_in_stage(const Token *token, Stage stage)
{
    const char *name = token->word->text;
    if (token_is(token, stage == STAGE_VERTEX ? "attribute" : "discard"))
        return true;
    return string_starts_with(name, "gl_") && builtin_variable_in_stage(name, stage) &&
           !builtin_variable_in_stage(name, stage == STAGE_VERTEX ? STAGE_FRAGMENT : STAGE_VERTEX);
}

static bool stage_of_token(const Token *token, Stage *stage)
{
    *stage = only_in_stage(token, STAGE_VERTEX) ? STAGE_VERTEX : STAGE_FRAGMENT;
    return only_in_stage(token, *stage);
}

bool glsl_guess_stage(const char *file, Bytes source, Stage *stage)
{
    if (stage_of_extension(file, stage))
        return true;
    SCRATCH_ARENA(scratch);
    Lexer lexer = {.arena = &scratch, .source = unicode_to_utf8(&scratch, source)};
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !stage_of_token(&token, stage))
        token = lexer_next(&lexer);
    return token.kind != TOKEN_END;
}

/* In GLSL 1.10 these words are ordinary names, and then no name follows them. */
static bool is_precision(const Token *token)
{
    return token[1].kind == TOKEN_NAME &&
           (token_is(token, "lowp") || token_is(token, "mediump") || token_is(token, "highp"));
}

/* `token` is not the last. */
static bool defines_main(const Token *token)
{
    if (!token_is(token, "main") || !token_is(token + 1, "("))
        return false;
    token += token_is(token + 2, "void") ? 3 : 2;
    return token_is(token, ")") && token_is(token + 1, "{");
}

static void look_at_tokens(const Preprocessor *pp, GlslOutline *outline)
{
    for (const Token *token = pp->tokens.items; token->kind != TOKEN_END; token++) {
        outline->is_empty = false;
        outline->is_es |= !pp->has_version && is_precision(token);
        outline->mains += defines_main(token);
        if (!outline->shows_stage)
            outline->shows_stage = stage_of_token(token, &outline->stage);
    }
}

GlslOutline glsl_outline(Arena *arena, ShaderTexts parts, bool es)
{
    SCRATCH_ARENA(scratch);
    Error error;
    Preprocessor pp = {.arena = &scratch, .options = {.es = es}, .error = &error};
    GlslOutline outline = {.is_empty = true};
    for (size_t i = 0; i < parts.count && !outline.failed; i++) {
        outline.failed = !preprocess(&pp, &parts.items[i]);
        outline.is_es |= pp.version == DIALECT_ES100;
        look_at_tokens(&pp, &outline);
    }
    outline.has_version = pp.has_version;
    for (size_t i = 0; i < pp.tested.count; i++)
        vec_push(arena, &outline.tested, arena_string(arena, pp.tested.items[i]));
    return outline;
}
