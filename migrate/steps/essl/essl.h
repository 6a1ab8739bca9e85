/* The step essl for one shader: GLSL becomes GLSL ES 1.00 within the limits of its Appendix A. */
#ifndef GLSTEP_MIGRATE_STEPS_ESSL_ESSL_H
#define GLSTEP_MIGRATE_STEPS_ESSL_ESSL_H

#include "migrate/steps/step.h"
#include "shader/tree/tree.h"

/* Changes the tree in place, and adds a line to `report`, in the tree's arena, for each kind of
 * change. Rectangle textures, several targets and gl_* state must be gone already, or the error
 * names the step that removes them. With no vertex shader at hand, gl_FragCoord stays. */
bool essl_convert_tree(Tree *tree, const StepOptions *options, StepReport *report, Error *error);

/* ES links two stages only if their varyings agree in invariance. */
void essl_match_invariance(Tree *vertex, Tree *fragment);

#endif
