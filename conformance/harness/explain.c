#include "conformance/harness/explain.h"

#include "core/base/file.h"
#include "core/base/hash.h"

#include <inttypes.h>

/* The page must stay small: a worker's culprits that get evidence, and a result's pictures. */
enum { MAX_PICTURED_CULPRITS = 40, MAX_PICTURES = 4 };

static const Shader *keep_shader(Arena *arena, const Command *command, Stage stage)
{
    if (!command || command->kind != COMMAND_DRAW || !command->draw.program)
        return NULL;
    const Shader *shader = command->draw.program->shaders[stage];
    return shader ? shader_new(arena, arena_string(arena, shader->file), stage, shader->language,
                               arena_string(arena, shader->source))
                  : NULL;
}

/* The command of `pipeline` that `derived` was made from, or NULL. */
static const Command *find_original(Arena *arena, const Pipeline *pipeline, const Command *derived)
{
    const Commands commands = pipeline_list_commands(arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i]->origin == derived->origin)
            return commands.items[i];
    }
    return NULL;
}

static const Command *find_counterpart(Arena *arena, const Trial *trial, const Diagnosis *diagnosis)
{
    if (!trial->before || !diagnosis->command)
        return NULL;
    return diagnosis->counterpart ? diagnosis->counterpart
                                  : find_original(arena, trial->before, diagnosis->command);
}

/* `is_users` tells a user's own shader from one that glstep made. */
static void name_culprit(Arena *arena, const Command *command, bool is_users, Result *result)
{
    const Program *program =
        command && command->kind == COMMAND_DRAW ? command->draw.program : NULL;
    const Shader *shader = program ? program->shaders[STAGE_FRAGMENT] : NULL;
    if (program && !shader)
        shader = program->shaders[STAGE_VERTEX];
    if (shader) {
        /* Two users' files may share a name, and one FFT shader has a text for each size. */
        const uint64_t text = is_users ? hash_add_string(HASH_START, shader->source) : 0;
        result->culprit = arena_string(arena, path_base(shader->file));
        result->culprit_key = arena_format(arena, "%016" PRIx64 " %s", text,
                                           is_users ? result->culprit : shader->file);
    } else {
        result->culprit_key = arena_format(arena, "case %s", result->subject->name);
    }
}

/* The report shows one result for each culprit, the smallest. */
static bool claims_evidence(Judge *judge, Result *result)
{
    const char *key = result->culprit_key;
    const Result *rival = map_get(&judge->pictured, key);
    if (rival ? result_is_smaller(rival, result) : judge->pictured.count >= MAX_PICTURED_CULPRITS)
        return false;
    map_put(judge->arena, &judge->pictured, key, result);
    return true;
}

static void keep_pictures(Arena *arena, const Pipeline *pipeline, const Mismatches *mismatches,
                          Evidence *evidence)
{
    Strings kept = {0};
    for (size_t i = 0; pipeline && i < mismatches->count && kept.count < MAX_PICTURES; i++) {
        const Mismatch *mismatch = &mismatches->items[i];
        const Port *port = pipeline_find_port(pipeline, mismatch->name);
        WrongPicture picture;
        if (!strings_contain(&kept, port->name) &&
            wrong_picture_make(arena, port, mismatch->expected, mismatch->actual, &picture)) {
            vec_push(arena, &evidence->pictures, picture);
            vec_push(arena, &kept, port->name);
        }
    }
}

Evidence *evidence_of_diagnosis(Arena *arena, const Diagnosis *diagnosis,
                                const Command *counterpart)
{
    Evidence *evidence = arena_new(arena, Evidence);
    evidence->has_before = counterpart != NULL;
    for (size_t i = 0; i < diagnosis->maps.count; i++) {
        HeatMap map = diagnosis->maps.items[i];
        map.title = arena_string(arena, map.title);
        map.errors = arena_copy(arena, map.errors, map.width * map.height * sizeof *map.errors);
        vec_push(arena, &evidence->maps, map);
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        evidence->shaders[stage] = (ShaderPair){keep_shader(arena, counterpart, stage),
                                                keep_shader(arena, diagnosis->command, stage)};
    return evidence;
}

static void keep_diagnosis(Judge *judge, const Diagnosis *diagnosis, Result *result)
{
    SCRATCH_ARENA(scratch);
    if (diagnosis->differs || diagnosis->hazards.count > 0)
        result->diagnosis = arena_string(judge->arena, diagnosis_text(&scratch, diagnosis, ""));
}

static void tell_untraced(Judge *judge, const Error *error, Diagnosis *diagnosis, Result *result)
{
    result->diagnosis = arena_format(judge->arena, "It could not be traced: %s\n", error->message);
    *diagnosis = (Diagnosis){0};
}

/* `outputs` has the ports that the mismatches name; it is NULL for an FFT. */
static void add_evidence(Judge *judge, const Diagnosis *diagnosis, const Command *counterpart,
                         const Pipeline *outputs, const Mismatches *mismatches, Result *result)
{
    if (!judge->options->wants_evidence || !claims_evidence(judge, result))
        return;
    Evidence *evidence = evidence_of_diagnosis(judge->arena, diagnosis, counterpart);
    keep_pictures(judge->arena, outputs, mismatches, evidence);
    result->evidence = evidence;
}

void explain_failure(Judge *judge, const Trial *trial, const Mismatches *mismatches, Result *result)
{
    SCRATCH_ARENA(scratch);
    Diagnosis diagnosis = {0};
    Error error;
    if (!result->measured)
        diagnosis.hazards = precheck_pipeline(&scratch, trial->pipeline);
    else if (!diagnose_trial(&scratch, trial, judge->runners, &diagnosis, &error))
        tell_untraced(judge, &error, &diagnosis, result);
    keep_diagnosis(judge, &diagnosis, result);
    if (!result->measured)
        return;
    /* A pipeline's pass is named by its shader as written, which is the same at every stage. */
    const Pipeline *written = trial->data.pipeline;
    const Command *original =
        written && diagnosis.command ? find_original(&scratch, written, diagnosis.command) : NULL;
    name_culprit(judge->arena, original ? original : diagnosis.command, written != NULL, result);
    add_evidence(judge, &diagnosis, find_counterpart(&scratch, trial, &diagnosis), written,
                 mismatches, result);
}

void explain_program(Judge *judge, const Verification *verification, const Mismatches *mismatches,
                     Result *result)
{
    SCRATCH_ARENA(scratch);
    Diagnosis diagnosis = {0};
    Error error;
    if (!verification_diagnose(&scratch, verification, judge->runners, &diagnosis, &error))
        tell_untraced(judge, &error, &diagnosis, result);
    keep_diagnosis(judge, &diagnosis, result);
    name_culprit(judge->arena, diagnosis.command, true, result);
    add_evidence(judge, &diagnosis, diagnosis.counterpart, verification->original, mismatches,
                 result);
}
