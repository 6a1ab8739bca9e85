/* The run time's own state, and how it fails.
 *
 * The first failure is kept, and from then on every function that takes a Glrt does nothing, until
 * glrt_forget(). So a client makes its calls in a row, and asks once. */
#ifndef GLRT_BASE_H
#define GLRT_BASE_H

#include "api.h"

typedef enum GlrtStatus {
    GLRT_OK,
    GLRT_NOT_READY,    /* a call came before the set-up, or out of its order */
    GLRT_OUT_OF_RANGE, /* a value is outside its range, or breaks a condition */
    GLRT_UNSUPPORTED,  /* the driver lacks an extension, or is too small */
    GLRT_BAD_PROGRAM,  /* a shader or a binary does not load */
    GLRT_BAD_TARGET,   /* the driver cannot draw to a framebuffer */
    GLRT_NO_MEMORY,    /* in the driver, or in a pool */
    GLRT_GL_ERROR,
    GLRT_CONTEXT_LOST,
    GLRT_LOOP_LIMIT /* a shader's loop was cut short; only a checking build can tell */
} GlrtStatus;

#define GLRT_MESSAGE_SIZE 1024U
#define GLRT_MAX_UNITS 32U
#define GLRT_MAX_ATTRIBUTES 32U
#if GLRT_DESKTOP || GLRT_DRAW_BUFFERS
#define GLRT_MAX_TARGETS 8U
#else
#define GLRT_MAX_TARGETS 1U
#endif
/* Of textures that one unit can hold at a time: 2D, cube, 3D, rectangle and 1D. */
#if GLRT_DESKTOP
#define GLRT_KINDS 5U
#elif GLRT_TEXTURE_3D
#define GLRT_KINDS 3U
#elif GLRT_SC
#define GLRT_KINDS 1U
#else
#define GLRT_KINDS 2U
#endif

typedef struct GlrtRect {
    GLint x;
    GLint y;
    GLsizei width;
    GLsizei height;
} GlrtRect;

/* What a draw does with its fragments. The values after a `has_` matter only if it is true. Pairs
 * are for colour and alpha, or for front and back faces. */
typedef struct GlrtSettings {
    bool mask[4];
    bool has_blend;
    GLenum blend[4]; /* as glBlendFuncSeparate takes them */
    GLenum blend_equation[2];
    GLfloat blend_color[4];
    bool has_depth_test;
    GLenum depth_test;
    bool depth_write;
    bool has_stencil_test;
    GLenum stencil_test[2];
    GLuint stencil_reference[2];
    GLuint stencil_read_mask[2];
    GLenum stencil_ops[6]; /* three a face */
    GLuint stencil_write_mask[2];
    GLenum front_face;
    bool has_cull;
    GLenum cull;
    bool has_polygon_offset;
    GLfloat polygon_offset[2];
    GLfloat line_width;
    GLfloat depth_range[2];
} GlrtSettings;

/* What GL's state is known to be, between glrt_begin() and glrt_end(). Only changes reach GL. */
typedef struct GlrtKnown {
    GlrtSettings settings;
    GlrtRect viewport;
    bool has_scissor;
    GlrtRect scissor;
    GLuint framebuffer;
    bool knows_attachments; /* of the run time's own framebuffer */
    GLuint colors[GLRT_MAX_TARGETS];
    GLuint depth;
    GLuint program;
    GLuint textures[GLRT_MAX_UNITS][GLRT_KINDS];
    uint32_t occupied[GLRT_KINDS]; /* a bit for each unit that holds a texture */
    GLuint buffers[2];             /* of vertices and of indices */
    uint32_t arrays;               /* a bit for each attribute whose array is on */
    uint32_t changed;              /* and for each whose value may not be (0, 0, 0, 1) */
} GlrtKnown;

struct GlrtProgram;

/* It starts as zeros, but for the first group, which is the client's to fill in. */
typedef struct Glrt {
    /* For texels that must be rearranged: room for a row at least, aligned for a float. */
    void *staging;
    size_t staging_size;
    uint32_t units;     /* the shaders sample no texture unit from this one on */
    bool flushes_early; /* after draws 1, 2, 4, 8..., so that the GPU starts on a long job */
#if GLRT_DESKTOP
    uint32_t environment; /* the assembly reads no program.env from this one on */
#endif
    struct GlrtProgram *copier; /* see copy.h */
    bool is_showing;            /* targets marked `is_screen` then stand for `screen` */
    GLuint screen;              /* a framebuffer of the host's, or 0 for its window */

    GlrtStatus status;
    char message[GLRT_MESSAGE_SIZE];
    GLenum host_error; /* the first error that the last glrt_begin() found waiting, or 0 */

    bool is_open;
    GLuint framebuffer;
    uint32_t attributes; /* the driver's limits, as far as the run time goes */
    uint32_t targets;
    GLsizei texture_size;
    uint32_t draws; /* since glrt_begin() */
    GLuint host_framebuffer;
    GlrtRect host_viewport;
    GlrtKnown known;
#if GLRT_DRAW_BUFFERS
    void(GL_APIENTRY *draw_buffers)(GLsizei count, const GLenum *buffers);
#endif
#if GLRT_TEXTURE_3D
    PFNGLTEXIMAGE3DOESPROC tex_image_3d;
    PFNGLTEXSUBIMAGE3DOESPROC tex_sub_image_3d;
#endif
} Glrt;

GLRT_API bool glrt_is_ok(const Glrt *rt);

/* Keeps "subject: problem", unless there is a failure already. */
GLRT_API void glrt_fail(Glrt *rt, GlrtStatus status, const char *subject, const char *problem);
/* The same, with a GL enum in hexadecimal after it. */
GLRT_API void glrt_fail_with(Glrt *rt, GlrtStatus status, const char *subject, const char *problem,
                             GLenum code);
GLRT_API void glrt_forget(Glrt *rt);

/* Empties GL's queue of errors, and returns the first. */
GLRT_API GLenum glrt_take_errors(void);
/* Fails if GL has an error, or has been reset. No draw or transfer asks by itself. */
GLRT_API void glrt_check(Glrt *rt, const char *subject);

/* Fails unless the driver has the extension, given with its "GL_". */
GLRT_API void glrt_require(Glrt *rt, const char *extension);

GLRT_API GLint glrt_integer(GLenum name);

#endif
