/* Builds a bridge: a library of GL 1.x's calls that holds the passes of some captures, each ported
 * for all its values. docs/bridge.md describes it, and runtime/legacy/ is its run time. */
#ifndef GLSTEP_MIGRATE_BRIDGE_BRIDGE_H
#define GLSTEP_MIGRATE_BRIDGE_BRIDGE_H

#include "capture/machine/stage.h"
#include "capture/usage.h"
#include "core/level/level.h"
#include "migrate/steps/step.h"
#include "runtime/legacy/tables.h"
#include "shader/tree/tree.h"

/* One stage of the program's own shaders. */
typedef struct BridgeSource {
    const Shader *shader;
    const StageCode *code;
    GivenShader hashes;
    uint32_t slots;     /* that a vertex shader reads, but for GLSL's named attributes */
    Symbols attributes; /* those */
    Symbols uniforms;
    bool writes_depth;
    bool writes_point_size;
} BridgeSource;

typedef struct BridgeVariable {
    UniformVariable declared; /* with its first values, or NULL */
    size_t offset;
} BridgeVariable;

/* The GLSL stages of a program. */
typedef struct BridgeLinkage {
    uint16_t sources[LEGACY_STAGES];
    VEC(BridgeVariable) variables;
    size_t size; /* of those, in floats */
} BridgeLinkage;

/* Why a bridge wants a pass. It goes without any but the first kind if that cannot be ported. */
typedef enum PassCause { PASS_OF_OUTPUT, PASS_OF_UNUSED_DRAW, PASS_OF_SWITCH } PassCause;

typedef struct BridgePass {
    LegacyKey key;
    PassCause cause;
    const Command *model; /* a captured draw with its shaders */
    const BridgeLinkage *linkage;
    bool writes_depths;

    /* bridge_probe() sets these. */
    Pipeline *probe;
    const Draw *draw;
    Strings inputs; /* C for the floats of each parameter */

    /* bridge_take_port() sets these. */
    Pipeline *port;
    Commands parts;
    VEC(LegacyArray) arrays;
    Strings array_names;
} BridgePass;

/* Start one with its first three fields. */
typedef struct Bridge {
    Arena *arena;
    Level level;
    unsigned margin; /* how many times the captures' peaks its pools hold */

    Usage usage; /* of all the captures together */
    bool widens_halves;
    bool has_stencils;
    VEC(BridgeSource *) sources;
    VEC(BridgeLinkage *) linkages;
    VEC(BridgePass *) passes;
    /* Each once, and with no binaries yet. The first is the copier. One that limits loops is
     * followed by its checker. */
    VEC(Program *) programs;
} Bridge;

/* Adds the passes of a capture, and those that differ from one by a cheap switch. */
bool bridge_add_capture(Bridge *bridge, const Pipeline *pipeline, const Usage *usage, Error *error);
/* "wide lines, into RGBA8" */
NEVER_NULL const char *bridge_describe(const Bridge *bridge, const BridgePass *pass);

/* A small pipeline whose one draw takes the pass, with a parameter for each of its values. */
Pipeline *bridge_probe(const Bridge *bridge, BridgePass *pass, Error *error);
/* The steps that port it. Layers lie in 2D textures at both levels, so that one run time serves. */
StepList bridge_steps(const Bridge *bridge, const StepOptions *options, const Pipeline *probe);
/* Takes what the steps made of that. It fails if the run time could not feed it. */
bool bridge_take_port(Bridge *bridge, BridgePass *pass, Pipeline *port, Error *error);

/* With the passes that have a port. `notes` gets the calls that no capture reached. */
bool bridge_write(Bridge *bridge, Bundle *bundle, Strings *notes, Error *error);
/* Where `folder` holds a bridge already: keeps its list of planes, and a copy of edited limits. */
bool bridge_keep_edits(Arena *arena, Bundle *bundle, const char *folder, Strings *notes,
                       Error *error);

#endif
