#include "conformance/harness/explain.h"

/* One fault fails a hundred cases in the same way, and the page must stay small. */
enum { MAX_PICTURED = 5 };

static const Shader *keep_shader(Arena *arena, const Command *command, Stage stage)
{
    if (!command || command->kind != COMMAND_DRAW || !command->draw.program)
        return NULL;
    const Shader *shader = command->draw.program->shaders[stage];
    return shader ? shader_new(arena, arena_string(arena, shader->file), stage, shader->language,
                               arena_string(arena, shader->source))
                  : NULL;
}

static const Command *find_counterpart(Arena *arena, const Trial *trial, const Diagnosis *diagnosis)
{
    if (!trial->before || !diagnosis->command)
        return NULL;
    if (diagnosis->counterpart)
        return diagnosis->counterpart;
    const Commands commands = pipeline_list_commands(arena, trial->before);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i]->origin == diagnosis->command->origin)
            return commands.items[i];
    }
    return NULL;
}

static const Evidence *keep_evidence(Arena *arena, const Diagnosis *diagnosis,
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

void explain_failure(Judge *judge, const Trial *trial, Result *result)
{
    SCRATCH_ARENA(scratch);
    Diagnosis diagnosis = {0};
    Error error;
    if (!result->measured) {
        diagnosis.hazards = precheck_pipeline(&scratch, trial->pipeline);
    } else if (!diagnose_trial(&scratch, trial, judge->runners, &diagnosis, &error)) {
        result->diagnosis =
            arena_format(judge->arena, "It could not be traced: %s\n", error.message);
        diagnosis = (Diagnosis){0};
    }
    if (diagnosis.differs || diagnosis.hazards.count > 0)
        result->diagnosis = arena_string(judge->arena, diagnosis_text(&scratch, &diagnosis, ""));
    if (diagnosis.differs && judge->options->wants_evidence &&
        judge->pictured[result->stage]++ < MAX_PICTURED)
        result->evidence =
            keep_evidence(judge->arena, &diagnosis, find_counterpart(&scratch, trial, &diagnosis));
}
