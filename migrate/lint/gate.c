#include "migrate/lint/gate.h"

#include "core/level/extensions.h"
#include "migrate/lint/source.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/places.h"

static Tree *parse_strictly(Arena *arena, const Shader *shader, EsExtensions extensions,
                            Error *error)
{
    if (shader->tree)
        return tree_clone(shader->tree);
    Tree *tree =
        glsl_parse(arena, shader->file, bytes_of_string(shader->source), shader->stage,
                   (GlslOptions){.strict = true, .es = true, .absent = ~extensions}, error);
    if (tree && tree->dialect == DIALECT_ES100) {
        places_restore(tree, shader);
        return tree;
    }
    if (tree)
        error_set_at(error, ERROR_REFUSED, (Location){shader->file, 1, 1}, "this is desktop GLSL");
    if (error->kind != ERROR_LIMIT) {
        error->kind = ERROR_REFUSED;
        error_hint(error,
                   "OpenGL SC 2.0 has GLSL ES 1.00, which 'glstep translate --to gles2' writes.");
    }
    return NULL;
}

static bool accepts_shader(Level level, EsExtensions extensions, const Shader *shader, Error *error)
{
    SCRATCH_ARENA(arena);
    Tree *tree = parse_strictly(&arena, shader, extensions, error);
    if (!tree)
        return false;
    Lint lint = {.arena = &arena, .level = level, .extensions = extensions};
    lint_tree(&(LintSource){.lint = &lint, .scratch = &arena, .text.file = shader->file}, tree);
    lint_finish(&lint);
    if (lint.findings.count == 0)
        return true;
    const LintFinding *first = &lint.findings.items[0];
    error_set_at(error, ERROR_REFUSED, first->location, "%s is outside what %s promises",
                 first->feature, level_name(level));
    error_hint(error, "Instead, %s.", first->replacement);
    if (first->remedy == STEP_ESSL)
        error_hint(error, "'glstep translate --to gles2 --loop-limit N' rewrites it.");
    return false;
}

bool lint_accepts_program(Level level, EsExtensions extensions, const Program *program,
                          Error *error)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        if (shader && shader->language == LANGUAGE_ESSL &&
            !accepts_shader(level, extensions, shader, error))
            return false;
    }
    return true;
}

bool lint_accepts_pipeline(Level level, const Pipeline *pipeline, Error *error)
{
    for (size_t i = 0; level_has(level, FEATURE(BINARIES)) && i < pipeline->programs.count; i++) {
        if (!lint_accepts_program(level, level_extensions(level), pipeline->programs.items[i],
                                  error))
            return false;
    }
    return true;
}
