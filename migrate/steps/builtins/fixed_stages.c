#include "migrate/steps/builtins/fixed_stages.h"

#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/builtins/fixed_vertex.h"

static const Feature parts[] = {FEATURE_FOG, FEATURE_COMBINERS, FEATURE_TEXGEN,
                                FEATURE_LIGHTING_MODES};

static bool has_feature(const Command *command, Feature feature)
{
    return feature_info(feature)->command(command);
}

bool fixed_stages_to_shaders(Variants *variants, Command *command, Error *error)
{
    return fixed_fragment_to_shader(variants, command, error) &&
           fixed_vertex_to_shader(variants, command, error);
}

bool fixed_part_to_shaders(Variants *variants, FixedPart part, StepReport *report, Error *error)
{
    Pipeline *pipeline = variants->pipeline;
    const Commands draws = list_draws(pipeline);
    size_t removed[FEATURE_COUNT] = {0}, changed = 0;
    for (size_t i = 0; i < draws.count; i++) {
        Command *command = draws.items[i];
        if (!has_feature(command, part.feature))
            continue;
        const Command before = *command;
        if (!fixed_fragment_to_shader(variants, command, error) ||
            (part.stage == STAGE_VERTEX && !fixed_vertex_to_shader(variants, command, error)))
            return false;
        command->may_round = true;
        changed++;
        for (size_t p = 0; p < COUNT_OF(parts); p++)
            removed[parts[p]] += has_feature(&before, parts[p]) && !has_feature(command, parts[p]);
    }
    note_change(pipeline, report, changed, "draw", part.change);
    for (size_t p = 0; p < COUNT_OF(parts); p++) {
        const FeatureInfo *other = feature_info(parts[p]);
        if (parts[p] != part.feature)
            note_change(pipeline, report, removed[parts[p]], "draw",
                        arena_format(pipeline->arena,
                                     "%s went along, since a shader replaces its whole stage",
                                     other->name));
    }
    if (changed > 0)
        note_rounding(pipeline, report,
                      (Rounding){.levels = 1, .relative = 0x1p-10, .flips = part.flips},
                      "GL leaves the last bits of the fixed stages to the driver");
    return true;
}

bool fixed_part_step(Pipeline *pipeline, FixedPart part, StepReport *report, Error *error)
{
    Variants variants = {.pipeline = pipeline};
    if (!fixed_part_to_shaders(&variants, part, report, error))
        return false;
    variants_finish(&variants);
    return true;
}
