/* What the files of this folder share. */
#ifndef GLSTEP_MIGRATE_BRIDGE_PARTS_H
#define GLSTEP_MIGRATE_BRIDGE_PARTS_H

#include "migrate/bridge/bridge.h"
#include "migrate/emit/code.h"
#include "migrate/emit/ship/shipment.h"

/* sources.c */
/* Its number, from 1. 0 for a shader that capture wrote itself, in place of some call. */
uint16_t source_enter(Bridge *bridge, const Shader *shader, const GivenShaders *given);
/* NULL for the fixed stage. */
const BridgeSource *source_of_key(const Bridge *bridge, const LegacyKey *key, LegacyStage stage);
/* NULL if neither stage is GLSL. */
const BridgeLinkage *linkage_enter(Bridge *bridge, const LegacyKey *key);
/* Whether it may read the size or the attenuation of points. NULL does not. */
bool source_reads_points(const BridgeSource *source);
LegacyInputs source_inputs(const BridgeSource *fragment);

/* probe_vertices.c */
/* The slots that a pass reads. */
uint32_t pass_slots(const Bridge *bridge, const BridgePass *pass);
Attribute attribute_of_slot(const Bridge *bridge, const BridgePass *pass, AttributeSlot slot);
/* Gives the draw geometry and constants in which no two values are alike. */
void probe_add_geometry(const Bridge *bridge, const BridgePass *pass, Draw *draw);
enum { PROBE_SIDE = 64 };

/* probe_locator.c */
Pipeline *probe_locate(const Pipeline *probe, Error *error);

/* probe_values.c */
/* Gives the draw values that bear on its result, and makes each a parameter. */
bool probe_free_values(const Bridge *bridge, BridgePass *pass, Command *command, Error *error);
typedef struct ValueRange {
    double low;
    double high;
    bool is_whole;
} ValueRange;
/* Makes `present` a parameter. `input` is C for its floats in the run time. With no range it is any
 * float. */
NEVER_NULL const Formula *probe_parameter(BridgePass *pass, const char *name,
                                          const Formula *present, const ValueRange *range,
                                          const char *input);

/* wiring.c */
typedef struct PlaneRole {
    unsigned source; /* a sampler's or a target's number, or SAMPLES_GLYPHS and its like */
    unsigned plane;
} PlaneRole;
PlaneRole role_of_texture(const Texture *texture);
/* C for the floats of a uniform that says where a stack's levels and layers lie; else NULL. */
const char *stack_input(Arena *arena, const BridgePass *pass, const Draw *part,
                        const Uniform *uniform);
size_t program_index(const Bridge *bridge, const Program *program);

/* tables.c */
/* Adds bridge_passes.c and bridge_programs.c. */
bool tables_write(const Bridge *bridge, Shipment *shipment, const Strings *families, Error *error);
uint32_t bridge_slots(const Bridge *bridge);

/* source_tables.c: the rows for the program's own shaders, and the initialiser of a key. */
void write_sources(const Bridge *bridge, Code *code);
NEVER_NULL const char *key_initialiser(Arena *arena, const LegacyKey *key);

#endif
