/* Computes generated texture coordinates in a vertex shader, because OpenGL ES 2.0 has no
 * glTexGen. */
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"

bool step_texgen(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    static const FixedPart texgen = {FEATURE_TEXGEN, STAGE_VERTEX,
                                     "texture coordinates are now generated in the vertex shader",
                                     .flips = 2};
    return fixed_part_step(pipeline, texgen, report, error);
}
