/* Textures and depth buffers, and the commands that need no more than those. A command function
 * takes `count` rows of a table, and does them in turn. */
#ifndef GLRT_TEXTURE_H
#define GLRT_TEXTURE_H

#include "state.h"

/* A zero leaves a filter at GL_NEAREST, a wrap at GL_CLAMP_TO_EDGE, and comparing off. */
typedef struct GlrtSampling {
    GLenum min_filter;
    GLenum mag_filter;
    GLenum wrap[3];
#if GLRT_DESKTOP || GLRT_SHADOWS
    GLenum compare;
#endif
#if GLRT_DESKTOP
    GLfloat border[4];
#endif
} GlrtSampling;

typedef struct GlrtTexture {
    const char *label;
    GLenum target;  /* as glBindTexture takes it, or GL_RENDERBUFFER for a depth buffer */
    GLenum storage; /* the internal format */
    GLenum format;  /* these two as an upload gives them */
    GLenum type;
    GLsizei width;
    GLsizei height;
    GLsizei layers; /* of a 3D texture */
    GLsizei levels;
    GlrtSampling sampling;
    bool is_depth;
    bool has_stencil;
    bool is_target;         /* the driver can draw to it */
    bool is_screen;         /* see Glrt.is_showing */
    bool generates_mipmaps; /* before a draw samples it, if level 0 has changed */

    /* The run time's own. */
    GLuint name;
    GLuint stencil; /* what holds the stencil: itself, or a renderbuffer beside it */
    GLuint own;     /* its name, while a texture of the host's stands in for it */
    bool has_mipmaps;
    bool is_filled; /* see glrt_fill() */
    bool is_taken;  /* from a pool */
} GlrtTexture;

/* Where a command draws. What is not used is NULL. */
typedef struct GlrtTargets {
    GlrtTexture *colors[GLRT_MAX_TARGETS];
    GlrtTexture *depth;
} GlrtTargets;

/* In a depth texture, channel 0 is the depth and channel 1 the stencil. */
typedef struct GlrtClear {
    GlrtTexture *texture;
    GlrtRect region;
    GLfloat value[4];
    bool mask[4];
    GLuint stencil_kept; /* the bits that keep their value */
} GlrtClear;

/* Two textures that are alike trade their contents at no cost. */
typedef struct GlrtSwap {
    GlrtTexture *first;
    GlrtTexture *second;
} GlrtSwap;

/* An RGBA8 texture of one level that can be drawn to, and a 16-bit depth buffer. Change what should
 * differ, and then make it. */
GLRT_API GlrtTexture glrt_plane(const char *label, GLsizei width, GLsizei height);
#if !GLRT_DESKTOP
GLRT_API GlrtTexture glrt_depth_buffer(const char *label, GLsizei width, GLsizei height,
                                       bool has_stencil);
#endif

/* Gives storage to each that has none yet. Its contents are undefined. */
GLRT_API void glrt_make_textures(Glrt *rt, GlrtTexture *textures, size_t count);
/* Forgets their storage, as when their context has gone. It makes no GL call. */
GLRT_API void glrt_abandon_textures(GlrtTexture *textures, size_t count);
#if !GLRT_SC
/* Outside glrt_begin() and glrt_end(). */
GLRT_API void glrt_delete_textures(GlrtTexture *textures, size_t count);
#endif
/* Sends `sampling`, after it has been changed. */
GLRT_API void glrt_send_sampling(Glrt *rt, const GlrtTexture *texture);
/* Binds it for a draw, with its mipmaps up to date. */
GLRT_API void glrt_sample(Glrt *rt, uint32_t unit, GlrtTexture *texture);

/* The size of a mipmap level, and its number of layers or faces. */
GLRT_API GlrtRect glrt_level_rect(const GlrtTexture *texture, GLint level);
GLRT_API GLint glrt_level_layers(const GlrtTexture *texture, GLint level);
/* What glTexImage2D takes for a layer: a cube's face, or else the texture's target. */
GLRT_API GLenum glrt_image_target(const GlrtTexture *texture, GLint layer);

GLRT_API void glrt_attach(Glrt *rt, const GlrtTargets *targets);
GLRT_API void glrt_attach_alone(Glrt *rt, GlrtTexture *texture);
/* Fails unless the driver can draw to each of these. No other function asks. */
GLRT_API void glrt_check_targets(Glrt *rt, const GlrtTargets *targets, size_t count);

GLRT_API void glrt_clear(Glrt *rt, const GlrtClear *clears, size_t count);
GLRT_API void glrt_swap(const Glrt *rt, const GlrtSwap *swaps, size_t count);

#endif
