/* Mixes the fog in a fragment shader, because OpenGL ES 2.0 has no fog stage. The vertex stage
 * stays as it is, and supplies the distance as gl_FogFragCoord. */
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"

bool step_fog(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    static const FixedPart fog = {FEATURE_FOG, STAGE_FRAGMENT, "fog moved into the fragment shader",
                                  .flips = 0};
    return fixed_part_step(pipeline, fog, report, error);
}
