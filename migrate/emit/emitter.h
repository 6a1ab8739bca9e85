/* What the parts of the emitter share. Each part adds to the sections of the output, and emit.c
 * puts those together. */
#ifndef GLSTEP_MIGRATE_EMIT_EMITTER_H
#define GLSTEP_MIGRATE_EMIT_EMITTER_H

#include "core/base/embedded.h"
#include "core/level/extensions.h"
#include "core/level/gl_enums.h"
#include "migrate/emit/code.h"
#include "migrate/emit/emit.h"

extern const EmbeddedFile emit_templates[];

/* Functions from templates/, which go into the output only if it calls them. */
typedef enum Helper {
    HELPER_ERRORS,
    HELPER_ASSEMBLE,
    HELPER_COMPILE,
    HELPER_LOAD,
    HELPER_ATTACH_DESKTOP,
    HELPER_ATTACH_ES,
    HELPER_ARRAYS,
    HELPER_ATTRIBUTE,
    HELPER_SWAP,
    HELPER_EXTENSION,
    HELPER_COMPLETE,
    HELPER_ATTACH_DEPTH_TEXTURE,
    HELPER_ATTACH_MORE,
    HELPER_DEPTHS,
    HELPER_COUNT,
} Helper;

typedef enum LocationKind { LOCATION_UNIFORM, LOCATION_ATTRIBUTE } LocationKind;

/* A program is one struct in the output: its GL names, then the locations that draws ask for. */
typedef struct EmittedProgram {
    const char *variable;
    bool has_glsl;
    size_t draws;
    Map locations; /* from kind and name to the member */
    Map members;
    Code declarations;
    Code lookups;
} EmittedProgram;

typedef struct EmittedPort {
    const char *storage;
    const char *function; /* that uploads or reads it; NULL for a constant or a checkpoint */
    const char *count;    /* the constant for its number of scalars */
} EmittedPort;

typedef struct Emitter {
    Arena *arena;
    const Pipeline *pipeline;
    Level level;
    bool desktop;
    EsExtensions needs;
    const char *name; /* the prefix of the interface, and the name of its files */
    Map identifiers;
    const bool *is_constant; /* by Texture.index */

    /* By their indices in the pipeline. */
    EmittedPort *ports;
    const char **textures;
    const char **stencils; /* the renderbuffers that hold depth textures' stencils */
    EmittedProgram *programs;
    const char **buffers;

    Map made;     /* from what is written only once to its identifier */
    Map settings; /* from a uniform or a parameter to the number of draws that set it */
    size_t draws;
    size_t most_targets;
    size_t staging_size;
    bool helpers[HELPER_COUNT];

    Code tables;
    Code variables;
    Code functions;
    Code create_textures;
    Code create_buffers;
    Code check_framebuffers;
    Code destroy;
} Emitter;

static inline const char *emit_identifier(Emitter *emitter, const char *prefix, const char *name)
{
    return c_identifier(emitter->arena, &emitter->identifiers, prefix, name);
}

/* emit.c: adds a static function that takes and returns nothing. */
void emit_function(Emitter *emitter, const char *name, const Code *body);

/* textures.c */
/* "GL_TEXTURE_2D" */
NEVER_NULL const char *emit_target(const Emitter *emitter, const Texture *texture);
void emit_texture(Emitter *emitter, const Texture *texture);
void emit_attach(Emitter *emitter, Code *code, Texture *const *colors, size_t count,
                 const Texture *depth);
void emit_zeroing(Emitter *emitter, Code *code, Texture *texture);
void emit_upload(Emitter *emitter, Code *code, const Transfer *transfer);
void emit_read(Emitter *emitter, Code *code, const Transfer *transfer);
/* For the texture that is bound. */
void emit_mipmaps(const Emitter *emitter, Code *code, const Texture *texture);
void emit_clear(Emitter *emitter, Code *code, const Clear *clear);
void emit_copy(Emitter *emitter, Code *code, const Copy *copy);

/* needs.c */
bool emit_needs_egl(const Emitter *emitter);
void emit_extension_checks(Emitter *emitter, Code *init);
/* Has init try these attachments, unless it does already. */
void emit_note_framebuffer(Emitter *emitter, const Code *attachments, const Texture *first);
/* Adds the function can_draw_to_targets(). */
void emit_framebuffer_checks(Emitter *emitter);
/* A sentence that names the extensions, or "". */
NEVER_NULL const char *emit_needs_text(const Emitter *emitter);

/* programs.c */
extern const char *const assembly_targets[STAGE_COUNT];
void emit_name_programs(Emitter *emitter);
/* Returns "program_x.u_name", and sees to it that it is looked up. */
NEVER_NULL const char *emit_location(Emitter *emitter, const Program *program, LocationKind kind,
                                     const char *name);
/* After the draws: writes the function that makes the program, and gives its name. */
const char *emit_program(Emitter *emitter, const Program *program, Error *error);

/* geometry.c */
void emit_attribute(Emitter *emitter, Code *code, const Program *program,
                    const AttributeValue *value);
void emit_attribute_reset(Emitter *emitter, Code *code, const Program *program,
                          Attribute attribute);
/* Returns the function that draws the geometry with the program. */
NEVER_NULL const char *emit_geometry(Emitter *emitter, const Geometry *geometry,
                                     const Program *program);

/* fixed.c. What glTexEnv sets on the active unit. True if there was any, for glPopAttrib to undo.
 */
bool emit_environment(Code *code, const Draw *draw, const Binding *binding);
/* Each of these adds to `undo` what takes its calls back. */
void emit_enable(Code *code, Code *undo, const char *capability);
void emit_settings(Code *code, Code *undo, const Draw *draw, bool is_fixed);
/* Adds a draw's fixed-function state, and to `undo` what takes its matrices back. Returns
 * whether it set more than matrices. */
bool emit_fixed_state(Emitter *emitter, Code *code, Code *undo, const Draw *draw);

/* desktop_geometry.c */
void emit_maps(Emitter *emitter, Code *code, Code *undo, const Geometry *geometry);
void emit_stamps(Emitter *emitter, Code *code, const Geometry *geometry);
/* Makes the texture the one that glCopyPixels reads. */
void emit_pixel_source(Emitter *emitter, Code *code, Code *undo, const Texture *source);

/* pass.c */
void emit_survey_draw(Emitter *emitter, const Draw *draw);
/* Returns the name of the pass's function. */
NEVER_NULL const char *emit_pass(Emitter *emitter, const Command *command);

/* project.c: all the files around the pipeline's own. */
bool emit_project(Emitter *emitter, const SelfTest *test, Bundle *bundle, Error *error);

#endif
