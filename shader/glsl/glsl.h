/* The front end for GLSL 1.10, 1.20 and ES 1.00: preprocessor, parser and type checker. */
#ifndef GLSTEP_SHADER_GLSL_GLSL_H
#define GLSTEP_SHADER_GLSL_GLSL_H

#include "shader/source/text.h"
#include "shader/tree/build.h"
#include "shader/tree/builtin.h"

/* Past these, a shader is ERROR_LIMIT. */
enum {
    GLSL_MAX_SOURCE_SIZE = 4 << 20,    /* bytes */
    GLSL_MAX_INCLUDED_SIZE = 16 << 20, /* bytes, counting a file each time that it is included */
    GLSL_MAX_INCLUDE_DEPTH = 64,
    GLSL_MAX_TOKENS = 1 << 20,        /* those that macros make too */
    GLSL_MAX_NESTING = 200,           /* of statements, brackets, structs, macros and #if */
    GLSL_MAX_EXPRESSION_DEPTH = 1000, /* a + b + c is three deep */
    GLSL_MAX_COMPONENTS = 1 << 16,    /* scalars in one variable */
    GLSL_MAX_MEMBERS = 1024,          /* fields, parameters, or overloads of one name */
    GLSL_MAX_FOLDING = 1 << 24,       /* scalars in all constant expressions together */
};

typedef struct GlslOptions {
    /* Holds the shader to its specification. Otherwise the habits of old programs that docs/glsl.md
     * lists are taken too, and the tree is legal all the same. */
    bool strict;
    bool es;       /* a shader with no #version is GLSL ES 1.00, not GLSL 1.10 */
    bool partial;  /* it is one part of its stage: main() and other functions may be elsewhere */
    bool no_highp; /* GL_FRAGMENT_PRECISION_HIGH is not defined */
    EsExtensions absent; /* nor are the macros of these, in GLSL ES */
    /* A uniform or varying may have a reserved word as its name too. The caller must then rename
     * it. */
    bool any_interface_names;
} GlslOptions;

/* An error has the place, the line and a caret. */
Tree *glsl_parse(Arena *arena, const char *file, Bytes source, Stage stage, GlslOptions options,
                 Error *error);

/* Makes one tree of several shader objects that a program attaches to one stage. */
Tree *glsl_link(Arena *arena, const char *file, const Bytes *sources, size_t count, Stage stage,
                GlslOptions options, Error *error);

typedef VEC(ShaderText) ShaderTexts;

/* A branch of a conditional that holds code and was not taken. */
typedef struct SkippedBranch {
    Location place;
    const char *directive; /* "#ifdef FOG", "#else" */
} SkippedBranch;
typedef VEC(SkippedBranch) SkippedBranches;

/* What the preprocessor did. It is filled in after an error too. */
typedef struct GlslReading {
    /* For a driver: one text, with the macros of -D and the included files written in. */
    const char *source;
    SkippedBranches skipped;
    Location fault; /* of the error, which may lie in an included file */
} GlslReading;

/* As glsl_link(), for shaders as users keep them. A part with no #version goes on from the one
 * before it, with its version and its macros. */
Tree *glsl_read(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                GlslReading *reading, Error *error);

/* What a shader shows once it is preprocessed. After an error, it is that of the code before. */
typedef struct GlslOutline {
    bool is_es; /* by its #version, or else by its precisions */
    bool has_version;
    bool is_empty;
    bool failed;
    unsigned mains;
    bool shows_stage; /* by its built-in variables */
    Stage stage;
    Strings tested; /* the names in the conditions that were reached */
} GlslOutline;

/* `es` is as in GlslOptions. */
GlslOutline glsl_outline(Arena *arena, ShaderTexts parts, bool es);

bool stage_of_extension(const char *file, Stage *stage);

/* Parses a GLSL or GLSL ES shader of a pipeline, leniently. tree_to_shader() is the way back. */
Tree *glsl_parse_shader(Arena *arena, const Shader *shader, Error *error);

/* Tells the stage from the file's extension, or else from the built-in variables in it. */
bool glsl_guess_stage(const char *file, Bytes source, Stage *stage);

/* Whether a word outside the comments fits the fnmatch() pattern, also in a directive. */
bool glsl_has_word(const char *source, const char *pattern);

/* Builds a call of a function in `library`, which is the text of an embedded GLSL file. The first
 * call copies that overload into the tree, with its comment and all that it uses, under fresh
 * names. A fault in the library is a Tree.fault. */
NEVER_NULL Expr *glsl_call_helper(Tree *tree, const char *library, const char *name,
                                  Operands arguments);

/* The tree's copy of one of the library's globals, imported likewise. */
Symbol *glsl_import_global(Tree *tree, const char *library, const char *name);

#endif
