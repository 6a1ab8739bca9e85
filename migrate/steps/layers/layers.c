/* Lays the faces of a cube map, or the slices of a 3D texture, out in one 2D texture, because
 * OpenGL SC 2.0 has no other kind. The shader finds the layer, and wraps and filters in it. */
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"
#include "migrate/steps/apply.h"

bool step_layers(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    SamplingMethod *methods =
        arena_alloc(pipeline->arena, pipeline->textures.count, sizeof *methods);
    size_t cubes = 0, volumes = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        Texture *texture = pipeline->textures.items[i];
        /* Other modes would show the seams. llvmpipe ignores them, as programs expect. */
        for (size_t axis = 0; texture->target == TARGET_CUBE && axis < 3; axis++)
            texture->sampling.wrap[axis] = WRAP_CLAMP_TO_EDGE;
        methods[i] = sampling_has_layers(texture) ? SAMPLING_IN_SHADER : SAMPLING_KEPT;
        cubes += texture->target == TARGET_CUBE;
        volumes += texture->target == TARGET_3D;
    }
    Variants variants = {.pipeline = pipeline};
    if (cubes + volumes > 0 && !sampling_move(&variants, methods, report, error))
        return false;
    variants_finish(&variants);
    note_change(pipeline, report, cubes, "cube map", "the faces now lie in one 2D texture");
    note_change(pipeline, report, volumes, "3D texture", "the slices now lie in one 2D texture");
    return true;
}
