/* The function of each step, one a file. Callers go through step_apply(). */
#ifndef GLSTEP_MIGRATE_STEPS_APPLY_H
#define GLSTEP_MIGRATE_STEPS_APPLY_H

#include "migrate/steps/step.h"

/* step_apply(), without its proof that the result holds at other values. */
Pipeline *step_apply_once(Arena *arena, Step step, const Pipeline *input,
                          const StepOptions *options, StepReport *report, Error *error);

StepFunction step_retained;
StepFunction step_glsl;
StepFunction step_evaluators;
StepFunction step_bitmaps;
StepFunction step_pixels;
StepFunction step_fog;
StepFunction step_combine;
StepFunction step_texgen;
StepFunction step_lighting;
StepFunction step_fuse;
StepFunction step_logic;
StepFunction step_split;
StepFunction step_layers;
StepFunction step_normalize;
StepFunction step_polygons;
StepFunction step_lines;
StepFunction step_points;
StepFunction step_triangles;
StepFunction step_clip;
StepFunction step_builtins;
StepFunction step_pack;
StepFunction step_essl;
StepFunction step_offline;

#endif
