/* Puts the rarer kinds of lighting into shaders: two sides, a local viewer, the modes of colour
 * material, and a specular colour that is added after the textures. Plain lighting waits for the
 * step `builtins`. */
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"

bool step_lighting(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    static const FixedPart modes = {FEATURE_LIGHTING_MODES, STAGE_VERTEX,
                                    "the modes of lighting and the colour sum moved into shaders",
                                    .flips = 0};
    Variants variants = {.pipeline = pipeline};
    if (!fixed_part_to_shaders(&variants, modes, report, error))
        return false;
    variants_finish(&variants);
    return true;
}
