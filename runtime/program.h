/* Programs, and the locations of their uniforms and attributes. */
#ifndef GLRT_PROGRAM_H
#define GLRT_PROGRAM_H

#include "state.h"

/* A file that is built in. */
typedef struct GlrtFile {
    const uint8_t *bytes;
    size_t size;
} GlrtFile;

/* A name to look up. One that the program does not use gets the location -1. */
typedef struct GlrtSlot {
    const char *name;
    GLint location;
} GlrtSlot;

typedef struct GlrtProgram {
    const char *label;
#if GLRT_SC
    GlrtFile binary; /* a whole .glsb container */
#else
    GlrtFile vertex; /* the shaders' text */
    GlrtFile fragment;
#endif
#if GLRT_DESKTOP
    bool is_assembly[2]; /* of each stage; a fixed one has no text */
#endif
    GlrtSlot *uniforms;
    size_t uniform_count;
    GlrtSlot *attributes;
    size_t attribute_count;

    /* The run time's own. */
    bool is_loaded;
    GLuint name;
#if GLRT_DESKTOP
    GLuint assembly[2];
#endif
} GlrtProgram;

#if GLRT_SC
/* Checks the hash of each binary that is not loaded yet, loads it, and looks its names up. */
#else
/* Compiles each that is not loaded yet, and looks its names up. */
#endif
GLRT_API void glrt_load_programs(Glrt *rt, GlrtProgram *programs, size_t count);
#if GLRT_DESKTOP && !GLRT_GL13
/* Each fetches the value that GLSL 1.20 has given a uniform, which is no whole array. */
GLRT_API void glrt_first_floats(const Glrt *rt, const GlrtProgram *program, const char *name,
                                GLfloat *values);
GLRT_API void glrt_first_ints(const Glrt *rt, const GlrtProgram *program, const char *name,
                              GLint *values);
#endif
/* As glrt_abandon_textures(). */
GLRT_API void glrt_abandon_programs(GlrtProgram *programs, size_t count);
#if !GLRT_SC
GLRT_API void glrt_delete_programs(GlrtProgram *programs, size_t count);
#endif

#endif
