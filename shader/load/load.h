/* Reads shaders as people keep them: in files with includes and conditionals, in C strings, two
 * stages in one file, or one stage in several. docs/files.md has the rules. */
#ifndef GLSTEP_SHADER_LOAD_LOAD_H
#define GLSTEP_SHADER_LOAD_LOAD_H

#include "shader/arb/arb.h"
#include "shader/glsl/glsl.h"

typedef struct LoadedShader {
    const char *name; /* of its C variable, or of its file without the extension */
    bool is_in_string;
    Stage stage;
    const ArbProgram *program; /* for assembly */
    ShaderTexts parts;         /* for GLSL; the one that has main() is number `main_part` */
    size_t main_part;
    Strings notes;
} LoadedShader;
typedef VEC(LoadedShader) LoadedShaders;

/* Either may be NULL. */
typedef struct StageChoice {
    const Stage *only;     /* what a GLSL file is, or which to take of several programs */
    const Stage *fallback; /* of a GLSL file that does not show its own */
} StageChoice;

/* An operand is FILE, FILE:NAME or FILE:LINE. A GLSL text with no main() becomes a part of each
 * shader of its stage. */
bool shaders_load(ShaderFiles *files, Strings operands, StageChoice choice, LoadedShaders *shaders,
                  Error *error);

/* As glsl_read(), but it works out `options.es`, and refuses a shader that the preprocessor leaves
 * empty. */
Tree *glsl_load(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                GlslReading *reading, Error *error);

/* Names the branches for the user, or is NULL if there are none. */
const char *skipped_branches_note(Arena *arena, SkippedBranches skipped);

#endif
