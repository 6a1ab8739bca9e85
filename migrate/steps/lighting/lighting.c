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
    return fixed_part_step(pipeline, modes, report, error);
}
