/* The migration steps. Each is a function from pipeline to pipeline that makes no GL call. */
#ifndef GLSTEP_MIGRATE_STEPS_STEP_H
#define GLSTEP_MIGRATE_STEPS_STEP_H

#include "core/level/extensions.h"
#include "migrate/shared/report.h"

/* In the order of a whole migration. */
typedef enum Step {
    STEP_EVALUATORS,
    STEP_RETAINED,
    STEP_GLSL,
    STEP_FOG,
    STEP_COMBINE,
    STEP_TEXGEN,
    STEP_LIGHTING,
    STEP_LOGIC,
    STEP_BITMAPS,
    STEP_PIXELS,
    STEP_FUSE,
    STEP_SPLIT,
    STEP_LAYERS,
    STEP_NORMALIZE,
    STEP_POLYGONS,
    STEP_LINES,
    STEP_POINTS,
    STEP_TRIANGLES,
    STEP_CLIP,
    STEP_BUILTINS,
    STEP_PACK,
    STEP_ESSL,
    STEP_OFFLINE,
    STEP_COUNT,
} Step;

typedef struct PackChoice {
    const char *texture; /* NULL stands for every texture that no other choice names */
    Encoding encoding;
    double scale;
} PackChoice;

enum { MAX_LOOP_LIMIT = 1 << 20 };

/* Zeroed options pack as float32, refuse a loop with no bound, use highp, and keep to core ES. */
typedef struct StepOptions {
    VEC(PackChoice) packing;
    unsigned loop_limit;
    bool no_highp;                 /* the target's fragment shaders have mediump at best */
    EsExtensions extensions;       /* that the target offers, with all that they require */
    const struct Profile *profile; /* of the target, or NULL */
    /* A parameter that a step would build into vertices or a shader keeps its value, by a
     * condition. Without this, the step refuses. */
    bool pins_parameters;
    /* Set by step_apply() while it tries other values. A step may go by these in a choice that GL
     * leaves open. */
    const PipelineParameters *defaults;
} StepOptions;

/* Takes `[TEXTURE=]ENCODING[:SCALE]`, as --pack and case files give it. */
bool step_options_add_packing(Arena *arena, StepOptions *options, const char *choice, Error *error);

/* Works on a private copy. What it cannot keep is ERROR_REFUSED, with the place, the reason and a
 * way out. */
typedef bool StepFunction(Pipeline *pipeline, const StepOptions *options, StepReport *report,
                          Error *error);

typedef struct StepInfo {
    const char *name;
    const char *summary;
    Features needs; /* gone from its input, by earlier steps */
    Features adds;  /* what its output uses, and its input need not */
    StepFunction *apply;
    /* Only a pipeline that has something for it to remove takes it. A later step must need that
     * gone. If an earlier step can bring a feature about, its test must foresee that. */
    bool is_optional;
    bool is_on_request; /* it removes no feature, so no level or other step brings it along */
} StepInfo;

NEVER_NULL const StepInfo *step_info(Step step);
/* The features whose rows in core/level/feature.c name it. */
Features step_removes(Step step);
/* Where its output runs, if it starts from GL 1.3. */
Level step_level(Step step);
/* Where its output runs, if its input runs at `level`. */
Level step_level_after(Step step, Level level);
/* The error lists the steps. */
bool step_parse(const char *name, Step *step, Error *error);

typedef struct StepList {
    Step items[STEP_COUNT];
    size_t count;
    Features given; /* by extensions, so that no step was listed for them */
} StepList;

/* The step with all that it needs, itself last. Here and in the next, steps_due() adds the optional
 * steps that a pipeline needs on the way. */
StepList steps_for_step(Step step);
/* The steps that take a GL 1.3 pipeline to a level. */
StepList steps_for_level(Level level);
/* The same, less those that the options' extensions spare this source. */
StepList steps_for_port(Level level, const StepOptions *options, const Pipeline *source);
/* Puts steps that are on request into a list, where a whole migration has them. */
StepList steps_with(StepList list, StepList added);
/* Leaves out the steps that a pipeline at `level` is past. One of them stays if the pipeline still
 * has something that another needs gone, as an ES pipeline with luminance textures does.
 * Adds the optional steps that the others need for this pipeline. */
StepList steps_due(StepList list, const Pipeline *source, Level level);
/* The features of optional steps that the pipeline has. */
Features steps_optional_features(const Pipeline *pipeline);
/* Whether the pipeline's record names the step. */
bool step_was_applied(Step step, const Pipeline *pipeline);

/* Returns the new, validated pipeline, which shares data with `input` as a clone does. It holds
 * for all values of the parameters that its conditions allow. */
Pipeline *step_apply(Arena *arena, Step step, const Pipeline *input, const StepOptions *options,
                     StepReport *report, Error *error);

/* Takes a GLSL ES pipeline through the steps to program binaries. Nothing is verified. */
Pipeline *steps_apply_offline(Arena *arena, Pipeline *input, Error *error);

#endif
