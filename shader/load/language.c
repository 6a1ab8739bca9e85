/* Judges a GLSL shader's language once it is preprocessed, and tells what was left out. */
#include "shader/load/load.h"

#include <string.h>

enum { MOST_LISTED = 12 };

const char *skipped_branches_note(Arena *arena, SkippedBranches skipped)
{
    if (skipped.count == 0)
        return NULL;
    Text text = {.arena = arena};
    text_format(&text, "%zu conditional branch%s left out; -D chooses others:", skipped.count,
                skipped.count == 1 ? " is" : "es are");
    for (size_t i = 0; i < skipped.count && i < MOST_LISTED; i++) {
        const SkippedBranch *branch = &skipped.items[i];
        text_format(&text, "%s %s (%s:%u)", i > 0 ? "," : "", branch->directive, branch->place.file,
                    branch->place.line);
    }
    if (skipped.count > MOST_LISTED)
        text_format(&text, " and %zu more", skipped.count - MOST_LISTED);
    return text_string(&text);
}

static void hint_at_macros(Arena *arena, Strings tested, Error *error)
{
    Text names = {.arena = arena};
    for (size_t i = 0; i < tested.count; i++)
        text_format(&names, "%s%s", i > 0 ? ", " : "", tested.items[i]);
    if (tested.count > 0)
        error_hint(error, "It tests %.1000s. Give -D the macros that your program defines.",
                   text_string(&names));
}

static Tree *read_as(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                     const GlslOutline *outline, GlslReading *reading, Error *error)
{
    if (outline->is_empty && !outline->failed) {
        *reading = (GlslReading){.source = "", .fault = {parts.items[0].file, 1, 1}};
        error_set_at(error, ERROR_INPUT, reading->fault, "the shader is empty%s",
                     outline->tested.count > 0 ? " after preprocessing" : "");
        hint_at_macros(arena, outline->tested, error);
        return NULL;
    }
    Tree *tree = glsl_read(arena, parts, stage, options, reading, error);
    if (!tree && !outline->failed && outline->mains == 0 && !options.partial)
        hint_at_macros(arena, outline->tested, error);
    return tree;
}

Tree *glsl_load(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                GlslReading *reading, Error *error)
{
    const ShaderFiles *files = parts.items[0].files;
    GlslOutline outline = glsl_outline(arena, parts, files && shader_files_define(files, "GL_ES"));
    options.es = outline.is_es;
    Tree *tree = read_as(arena, parts, stage, options, &outline, reading, error);
    if (tree || options.es || outline.has_version || error->kind != ERROR_INPUT ||
        !strings_contain(&outline.tested, "GL_ES"))
        return tree;
    /* It is no desktop GLSL, and it knows of GLSL ES, so that may be all that it was run as. */
    options.es = true;
    outline = glsl_outline(arena, parts, true);
    GlslReading as_es;
    tree = read_as(arena, parts, stage, options, &outline, &as_es, &(Error){0});
    if (tree) {
        *reading = as_es;
        *error = (Error){0};
    }
    return tree;
}
