/* What every folder of C to ship has: its parts of runtime/, its shaders and binaries with their
 * hashes, an EGL context and the make rules for those. emit, bridge and brook each add their own.
 */
#ifndef GLSTEP_MIGRATE_EMIT_SHIP_SHIPMENT_H
#define GLSTEP_MIGRATE_EMIT_SHIP_SHIPMENT_H

#include "core/base/file.h"
#include "core/level/level.h"

typedef struct Shipment {
    /* The client sets these, and leaves the rest zeroed. */
    Arena *arena;
    Bundle *bundle;
    Level level;
    EsExtensions needs;
    bool has_oblong_matrices;
    const char *deviations; /* lines for misra.txt beyond those of every folder; may be NULL */

    Strings sources;    /* the C files of runtime/ that it has, each after those that it needs */
    Strings shaders;    /* the files of shaders/, without that folder */
    Strings built_in;   /* those of them that the C holds */
    const char *driver; /* that its binaries are for; NULL while it has none */
    Map names;
    Map texts;
} Shipment;

/* "OpenGL SC 2.0" */
NEVER_NULL const char *ship_api_name(Level level);

void ship_file(Shipment *shipment, const char *path, Bytes contents);

/* Adds C with its switches settled. A switch is GLRT_DESKTOP, GLRT_GL13, GLRT_SC or another of
 * ship/switches.c, in an #if or #elif. What the level does not take is left out of the text. */
void ship_source(Shipment *shipment, const char *path, const char *text);

/* Adds a part of runtime/, such as "pass", and the parts that it needs. */
void ship_runtime(Shipment *shipment, const char *part);

/* Adds a program's files to shaders/. Returns the fields of its GlrtProgram, as text for an
 * initialiser, but for its uniforms and attributes. They name arrays of shaders/bytes.h. An offline
 * program must have its binary. */
const char *ship_program(Shipment *shipment, const Program *program, Error *error);

/* The program for Glrt.copier at gles2 and glsc2. It has no binary yet. */
NEVER_NULL Program *copier_program(Arena *arena, Level level);
/* Adds it. Returns C that defines `static GlrtProgram copier`. */
const char *ship_copier(Shipment *shipment, const Program *copier, Error *error);

/* Last: adds shaders/bytes.h, shaders/SHA256SUMS, context.c, context.h, SC's stand-in headers,
 * misra.txt and rules.mk. A Makefile includes that after its first rule. It gives GL_CFLAGS,
 * GL_LIBS and RUNTIME_SOURCES, the target `shaders`, `verify-shaders` for objects to depend on, and
 * `misra`, which checks MISRA_SOURCES with MISRA_FLAGS. */
void ship_finish(Shipment *shipment);

/* A section for a README: how to change a shader, and for which driver the binaries are. */
NEVER_NULL const char *ship_readme_section(const Shipment *shipment);

/* Replaces each ${key}. `values` holds keys and values in turn, and ends with NULL. */
NEVER_NULL const char *template_fill(Arena *arena, const char *text, const char *const *values);

/* A path as one word of a command, for a script or for the user to type. */
NEVER_NULL const char *ship_shell_word(Arena *arena, const char *word);

/* Writes the bundle. Fails if a file would be replaced in a folder that `command` did not write. It
 * knows its own by the words "written by `glstep COMMAND`" in README.md. */
bool ship_write(Arena *arena, const Bundle *bundle, const char *folder, const char *command,
                Error *error);

#endif
