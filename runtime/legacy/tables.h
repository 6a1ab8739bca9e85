/* What `glstep bridge` writes for one program: its shaders, and the closed table of its passes. */
#ifndef GLSTEP_RUNTIME_LEGACY_TABLES_H
#define GLSTEP_RUNTIME_LEGACY_TABLES_H

#include "runtime/gl/texture_stack.h"
#include "runtime/legacy/corners.h"

enum {
    LEGACY_PARAMETERS = 256, /* of ARB assembly, in each bank */
    LEGACY_PLANES = 4,       /* of one image */
    LEGACY_ARRAYS = 16,      /* of one pass */
    LEGACY_UNIFORMS = 256,   /* of one part */
    LEGACY_UNIFORM_FLOATS = 4096,
    LEGACY_LOOKUPS = 32,
    LEGACY_WITNESS_SIDE = 16384, /* of a target on which loops are watched */
    LEGACY_NO_TARGET = LEGACY_TARGETS
};

/* One stage of one of the program's own shaders. */
typedef struct LegacySource {
    const char *name;   /* of its file in the capture */
    uint64_t hashes[2]; /* of the text that the program gives, and of that which was captured */
    LegacyStage stage;
    bool is_assembly;
    bool projects;     /* a vertex shader that seems to apply the modelview and the projection */
    bool reads_state;  /* such as lights and clip planes, also those that are off */
    bool reads_points; /* their size is a value only to a pass of wide ones, so it takes that */
    LegacyInputs inputs;
    uint16_t targets[LEGACY_UNITS]; /* that ARB assembly samples on each unit, or 0 */
} LegacySource;

/* A GLSL uniform that is no struct. All its numbers are kept as floats. */
typedef struct LegacyVariable {
    const char *name;
    uint16_t type; /* as glGetActiveUniform gives it */
    uint16_t rows;
    uint16_t columns;
    uint16_t target; /* of a sampler; else 0 */
    size_t count;
    size_t offset;
    const float *initial; /* NULL for zeros */
} LegacyVariable;

/* What linking two GLSL stages gives. One of them may be the fixed stage. */
typedef struct LegacyLinkage {
    uint16_t sources[LEGACY_STAGES];
    const LegacyVariable *variables;
    size_t variable_count;
    const char *attributes[GENERIC_SLOTS]; /* passes call number i SLOT_GENERIC + i */
    uint16_t attribute_types[GENERIC_SLOTS];
    bool reads_vertex; /* gl_Vertex, which takes the location 0 */
} LegacyLinkage;

typedef struct LegacyArray {
    AttributeSlot slot;
    LegacyRole role;
} LegacyArray;

/* Beside the key's samplers, which count from 0, a part can read these. */
enum {
    SAMPLES_GLYPHS = LEGACY_UNITS,
    SAMPLES_STIPPLE,
    SAMPLES_PIXELS,
    SAMPLES_RULER,
    SAMPLES_TARGET
};
/* For legacy_input_size(). */
enum { SIZE_OF_TARGET = SAMPLES_TARGET + 1 };

typedef struct LegacyLookup {
    size_t slot; /* among its program's uniforms */
    unsigned source;
    unsigned plane;       /* of a ruler: its levels, or 0 for those of the draw */
    uint16_t sampling[4]; /* the two filters and wraps; zeros for the texture's own */
} LegacyLookup;

typedef struct LegacyUniform {
    size_t slot;
    bool is_whole;
    unsigned rows;
    unsigned columns;
    size_t count;
    float *sent; /* what the program holds now */
} LegacyUniform;

/* One SC draw. A pass has one for each plane of each target. */
typedef struct LegacyPart {
    size_t program;
    unsigned target;
    unsigned plane;
    uint8_t attributes[LEGACY_ARRAYS]; /* the program's slot for each of the pass's arrays */
    const LegacyLookup *lookups;
    size_t lookup_count;
    const LegacyUniform *uniforms;
    size_t uniform_count;
    void (*compute)(float *values); /* of the uniforms in turn, from the live state */
    bool is_watched;                /* it limits a loop, and the next program is its checker */
} LegacyPart;

typedef struct LegacyPass {
    LegacyKey key;
    LegacyArray arrays[LEGACY_ARRAYS];
    size_t array_count;
    const LegacyPart *parts;
    size_t part_count;
    const char *(*broken_condition)(void); /* gives NULL if all hold; may be NULL */
    uint16_t blend[2]; /* under a logic operation: the two factors that stand for it */
    bool reads_target; /* its shader applies that */
} LegacyPass;

typedef struct LegacyTables {
    const LegacySource *sources;
    size_t source_count;
    const LegacyLinkage *linkages;
    size_t linkage_count;
    const LegacyPass *passes;
    size_t pass_count;
    const char *extensions; /* for glGetString */
    uint32_t slots;         /* that any pass reads */
    size_t depth_twins;     /* the most parts of a pass that writes depths */
    bool has_stacks;        /* a capture has mipmaps that a shader filters */
    bool widens_halves;     /* as the captures did */
    bool has_respelled;     /* a capture made a shader legal, and may have renamed its uniforms */
    bool has_stencils;      /* beside depth buffers of framebuffer objects */
    void (*clear_accumulation)(void); /* NULL with no such buffer */
    bool accumulates_in_srgb;         /* as the captured driver did */
} LegacyTables;

extern const LegacyTables legacy_tables;

/* What the parts' functions read. A sampler counts as in the key. */
const float *legacy_input_state(unsigned key, unsigned index);
const float *legacy_input_parameter(LegacyStage stage, bool is_local, unsigned index);
const float *legacy_input_uniform(size_t offset);
const float *legacy_input_size(unsigned sampler);
const StackUniforms *legacy_input_stack(unsigned sampler);
const float *legacy_input_border(unsigned sampler);
const float *legacy_input_bias(unsigned sampler);

#endif
