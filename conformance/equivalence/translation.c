#include "conformance/equivalence/translation.h"

#include "conformance/equivalence/probe.h"
#include "migrate/translate/renaming.h"
#include "migrate/translate/unset.h"
#include "shader/tree/print.h"

#include <string.h>

/* A part's one colour is the original's colour of that number. */
static void aim_at_target(Subject *original, Subject *port, size_t target)
{
    const char *key = arena_format(port->arena, "gl_FragData[%zu]", target);
    size_t number = 0;
    for (size_t i = 0; i < original->slots.count; i++) {
        if (slot_target(original->slots.items[i], &number) && number != target)
            original->slots.items[i]->defined = 0;
    }
    for (size_t i = 0; i < port->slots.count; i++) {
        if (slot_target(port->slots.items[i], &number))
            port->slots.items[i]->key = key;
    }
}

static Subject *read_back(Arena *arena, const Shader *shader, Error *error)
{
    ShaderTexts parts = {0};
    vec_push(arena, &parts,
             ((ShaderText){.file = shader->file, .bytes = bytes_of_string(shader->source)}));
    return subject_of_glsl(arena, parts, shader->stage, (GlslOptions){.partial = true}, error);
}

static bool compare(Arena *arena, Runners *runners, const Subject *given,
                    const Translation *translation, EquivOptions options, EquivResult *result,
                    Error *error)
{
    Subject *original = subject_copy(given);
    Subject *port = read_back(arena, translation->shader, error);
    if (!port)
        return false;
    port->file = "the translation";
    renaming_follow(original, port, &translation->origins);
    if (translation->is_part)
        aim_at_target(original, port, translation->target);
    for (size_t i = 0; subject_is_es(port) && i < original->slots.count; i++) {
        Slot *slot = original->slots.items[i];
        if (slot_is_back_color(slot) || strcmp(slot->key, "gl_ClipVertex") == 0)
            slot->defined = 0;
    }
    original->runs_in_highp = subject_is_es(original) && !subject_is_es(port);
    options.is_translation = true;
    options.limits = translation->limits;
    if (!equiv_compare(arena, runners, original, port, &options, result, error))
        return false;
    if (result->verdict == EQUIV_INCONCLUSIVE && translation->is_part &&
        subject_computes_target(given)) {
        result->verdict = EQUIV_NO_RESULT;
        result->summary = "no input made the original write this target";
    }
    return true;
}

/* Where the translation gives unset variables a 0, the original is judged as if it did so too, and
 * the verdict says so. The driver still gets the author's text, unless it gives other values. */
bool translation_verify(Arena *arena, Runners *runners, const Translation *translation,
                        EquivOptions options, EquivResult *result, Error *error)
{
    Subject given = *translation->original;
    if (translation->zeroed) {
        given.tree = tree_clone(given.tree);
        tree_zero_unset(given.tree);
        options.assumption =
            arena_format(arena, "the original's driver starts %s at 0", translation->zeroed);
    }
    if (!compare(arena, runners, &given, translation, options, result, error))
        return false;
    if (!translation->zeroed || result->verdict <= EQUIV_WITHIN_TOLERANCE)
        return true;
    given.source = tree_print(given.tree);
    options.assumption = arena_format(arena, "%s (this one does not)", options.assumption);
    return compare(arena, runners, &given, translation, options, result, error);
}

/* A level links only the programs that a draw uses. One vertex makes no triangle, so none runs. */
static void add_idle_draw(Pipeline *pipeline, Program *program)
{
    Block block = {.primitive = PRIMITIVE_TRIANGLES};
    vec_push(pipeline->arena, &block.calls,
             (AttributeValue){.attribute = {.kind = ATTRIBUTE_POSITION}, .size = 2});
    Draw *draw = &pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW)->draw;
    draw->program = program;
    draw->geometry = pipeline_add_geometry(pipeline, "vertex", GEOMETRY_IMMEDIATE);
    vec_push(pipeline->arena, &draw->geometry->blocks, block);
    draw->targets[draw->target_count++] =
        pipeline_add_texture(pipeline, "target", TARGET_2D, FORMAT_RGBA8, 1, 1);
    draw->viewport = (Rect){0, 0, 1, 1};
}

bool translations_link(Arena *arena, Runners *runners, const Translation *vertex,
                       const Translation *fragment, const char **missing, Error *error)
{
    Pipeline *pipeline = pipeline_new(arena, "pair");
    const Shader *shaders[STAGE_COUNT] = {vertex->shader, fragment->shader};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        shaders[stage] =
            shader_new(arena, shaders[stage]->file, stage, LANGUAGE_GLSL, shaders[stage]->source);
    const char *name = arena_format(arena, "%s with %s", shaders[0]->file, shaders[1]->file);
    add_idle_draw(pipeline, pipeline_add_program(pipeline, name, shaders[STAGE_VERTEX],
                                                 shaders[STAGE_FRAGMENT]));
    if (runners_run(runners, LEVEL_GL20, pipeline, &(RunRequest){0}, arena, &(RunResult){0}, error))
        return true;
    for (Stage stage = 0; error->kind == ERROR_DRIVER && stage < STAGE_COUNT && !*missing;
         stage++) {
        const Subject *port = read_back(arena, shaders[stage], &(Error){0});
        *missing = port ? probe_missing_extension(arena, runners, port) : NULL;
    }
    if (*missing)
        *error = (Error){0};
    return *missing != NULL;
}
