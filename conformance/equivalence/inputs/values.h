/* What the numbers of an input stand for: GL state, textures, uniforms and vertices. The driver and
 * the evaluator both get their values from here. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_VALUES_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_INPUTS_VALUES_H

#include "conformance/equivalence/inputs/inputs.h"
#include "core/pipeline/texture.h"
#include "shader/eval/eval.h"

/* Those that the samples of a draw share. They are worked out anew only when their numbers change.
 */
typedef struct SharedValues {
    const InputSpace *space;
    float *numbers;
    State state;
    size_t state_changes;
    EvalTexture *textures; /* by InputGroup.texture */
    float **texels;
} SharedValues;

SharedValues values_new(const InputSpace *space);
void values_load(SharedValues *values, const float *input);

/* `scratch` is for the spelling of names. A matrix's columns follow each other without a gap. */
void values_uniform(const SharedValues *values, Arena *scratch, const Slot *slot, Feed feed,
                    float value[16]);
/* The texture that a sampler of this group reads, but for its name and texels. */
Texture values_texture(const SharedValues *values, const InputGroup *group, const Slot *sampler);
size_t texture_texel_count(const EvalTexture *texture, bool is_cube);

/* A sample is a triangle around the centre of one pixel, so a fragment gets the mean of its
 * corners. From corner 0, corner 1 lies CORNER_DISTANCE pixels to the right, and corner 2 as far
 * up. */
#define CORNER_DISTANCE 0.75
void values_attribute(const InputSpace *space, const float *input, const Slot *slot, Feed feed,
                      unsigned corner, float value[4]);
/* Clip coordinates, for the viewport of a round whose sample number `sample` this is. */
void values_position(const InputSpace *space, const float *input, size_t sample, unsigned corner,
                     float position[4]);
void values_frag_coord(const SharedValues *values, const float *input, double frag_coord[4]);

#endif
