/* One of two paired shaders on the CPU: gives an input to its evaluator, and reads the channels. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_MODEL_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_MODEL_H

#include "conformance/equivalence/inputs/values.h"

typedef enum ChannelKind {
    CHANNEL_DISCARD, /* 1 if the fragment is discarded, else 0 */
    CHANNEL_OUTPUT,
    CHANNEL_DEPTH,
} ChannelKind;

/* One thing that is compared: a component of an output, or whether the fragment stays. */
typedef struct Channel {
    ChannelKind kind;
    const char *key;
    const char *name; /* "result.color.x" */
    unsigned lane;
} Channel;
typedef VEC(Channel) Channels;

/* Where a shader has a channel. */
typedef struct ModelOutput {
    const Slot *slot;     /* NULL for a discard, and for a depth that it does not write */
    const Interval *lane; /* likewise */
    bool is_clamped;      /* by GL, to 0..1 */
    bool is_mediump;      /* whatever the shader declares */
} ModelOutput;

typedef struct Model {
    Role role;
    const Subject *subject;
    Evaluator *evaluator;
    SharedValues *values;
    const Channels *channels;
    ModelOutput *outputs; /* by channel */
    Interval **inputs;    /* by slot */
    EvalTexture *textures;
    EvalSlopes slopes;
    size_t state_changes; /* that its evaluator has seen */
    bool state_is_ideal;
} Model;

Model model_new(Role role, Evaluator *evaluator, SharedValues *values, const Channels *channels);

/* Takes the mode, the step limit and the trace from `request`, and writes a lane for each channel.
 * The steps include the work of loading the input. */
EvalResult model_run(Model *model, const float *input, EvalRequest request, Interval *lanes);

#endif
