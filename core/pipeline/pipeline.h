/* A pipeline is plain data: named arrays, textures, programs, geometry and commands. */
#ifndef GLSTEP_CORE_PIPELINE_PIPELINE_H
#define GLSTEP_CORE_PIPELINE_PIPELINE_H

#include "core/base/map.h"
#include "core/gl/extension.h"
#include "core/pipeline/command.h"

/* The limits that pipeline_validate() holds. docs/pipeline.md lists them. */
enum {
    PIPELINE_MAX_NAME = 200,           /* bytes */
    PIPELINE_MAX_TEXTURE_SIZE = 65536, /* texels along an edge */
    PIPELINE_MAX_MEMORY_MIB = 4096,    /* of textures and vertex buffers; as much again for ports */
    PIPELINE_MAX_NESTING = 16,         /* of loops */
    PIPELINE_MAX_RUN_LENGTH = 1 << 24, /* commands, with loops unrolled */
    PIPELINE_MAX_ATTRIBUTES = 32,   /* of one geometry; also bounds a generic attribute's index */
    PIPELINE_MAX_PARAMETERS = 4096, /* bounds a parameter's index and a uniform's elements */
};

/* Each number of the formula must lie from `low` to `high`. Either may be infinite. */
typedef struct Condition {
    const Formula *formula;
    double low;
    double high;
    unsigned origin;    /* of the command that needs it, or 0 */
    const char *reason; /* may be NULL: "light 0 has no cone" */
} Condition;
typedef VEC(Condition) Conditions;

/* Values of the parameters at which the results are known, such as one frame of a capture. */
typedef struct TestVector {
    const char *name;
    PipelineParameters values; /* a copy of the pipeline's, in which only the values differ */
    Arrays arrays;             /* the outputs' goldens, and the inputs that differ */
} TestVector;

typedef struct Pipeline {
    Arena *arena; /* the caller's; it holds the pipeline and all that is added to it */
    const char *name;
    Strings notes; /* for the reader: what is fixed, what a step or a capture had to assume */
    Strings steps; /* the names of the steps that it has been through */
    EsExtensions extensions; /* that it needs at gles2 or glsc2 */
    VEC(Port *) ports;
    VEC(Texture *) textures;
    VEC(Program *) programs;
    VEC(Geometry *) geometries;
    Commands commands;
    /* parameters.h has their functions. No step drops a parameter or changes their order. */
    PipelineParameters parameters;
    Conditions conditions;
    VEC(TestVector) vectors;
    /* The transform whose GL calls it is a recording of (conformance/fft/record.h), or NULL. A
     * clone has none. */
    const struct FftJob *recorded_from;
    unsigned last_origin;
    Map names_taken; /* speeds up the pipeline_add functions */
} Pipeline;

NEVER_NULL Pipeline *pipeline_new(Arena *arena, const char *name);

/* Returns a copy whose parts and lists can be changed freely. It shares what never changes
 * (strings, shaders, arrays, vertex and uniform values), so the original must outlive it. */
NEVER_NULL Pipeline *pipeline_clone(Arena *arena, const Pipeline *pipeline);

/* Drops the textures, programs, geometry and constants that no command uses. */
void pipeline_prune(Pipeline *pipeline);

/* Each copies `name`. A name that its list already has gets a number: "x", "x_2". */
NEVER_NULL Port *pipeline_add_port(Pipeline *pipeline, const char *name, PortKind kind,
                                   ElementType type, Shape shape);
NEVER_NULL Texture *pipeline_add_texture(Pipeline *pipeline, const char *name, TextureTarget target,
                                         Format format, int width, int height);
NEVER_NULL Program *pipeline_add_program(Pipeline *pipeline, const char *name, const Shader *vertex,
                                         const Shader *fragment);
NEVER_NULL Geometry *pipeline_add_geometry(Pipeline *pipeline, const char *name, GeometryForm form);
NEVER_NULL const Shader *shader_new(Arena *arena, const char *file, Stage stage, Language language,
                                    const char *source);

Port *pipeline_find_port(const Pipeline *pipeline, const char *name);
Texture *pipeline_find_texture(const Pipeline *pipeline, const char *name);
Program *pipeline_find_program(const Pipeline *pipeline, const char *name);
Geometry *pipeline_find_geometry(const Pipeline *pipeline, const char *name);

/* It is zeroed, but that masks and depth writes are on. */
NEVER_NULL Command *command_new(Arena *arena, CommandKind kind);
/* Appends one with a new origin to `list`: the pipeline's commands, or a loop's body. */
NEVER_NULL Command *pipeline_add_command(Pipeline *pipeline, Commands *list, CommandKind kind);
/* Returns a copy of one of this pipeline's commands, with the same origin and in no list. */
NEVER_NULL Command *pipeline_derive_command(Pipeline *pipeline, const Command *command);

/* The layout of a region that is `width` wide, stored row by row with the first `lanes` lanes. */
Layout layout_packed(int width, int lanes);

/* What messages call a command: its name, or else its program's or its kind's. */
NEVER_NULL const char *command_label(const Command *command);

/* Lists every command once, as written: a loop, then its body. */
Commands pipeline_list_commands(Arena *arena, const Pipeline *pipeline);

/* Calls `visit` for each command in the order of a run, with loops unrolled, until it returns
 * false. It allocates nothing. */
typedef bool CommandVisitor(const Command *command, void *context);
bool pipeline_walk(const Pipeline *pipeline, CommandVisitor *visit, void *context);

typedef struct PipelineCost {
    size_t passes;       /* draws and copies in one run */
    size_t memory_bytes; /* of textures and vertex buffers */
} PipelineCost;

PipelineCost pipeline_cost(const Pipeline *pipeline);

/* True for a name that a part may have. It is then also safe as the name of a file. */
bool pipeline_name_is_valid(const char *name);

/* Checks all that holds at every level. Code that runs or migrates a pipeline relies on it. */
bool pipeline_validate(const Pipeline *pipeline, Error *error);

#endif
