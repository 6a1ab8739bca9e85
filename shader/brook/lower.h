/* Makes GLSL of a Brook kernel: one fragment shader for each part of each output.
 *
 * A part of an element is one texture. It holds the values themselves, but that a char or uchar is
 * a byte of an 8-bit texture. */
#ifndef GLSTEP_SHADER_BROOK_LOWER_H
#define GLSTEP_SHADER_BROOK_LOWER_H

#include "core/gl/shader.h"
#include "shader/brook/kernel.h"

/* How a shader finds its streams. */
typedef struct KernelForm {
    /* For runtime/brook/: 2D textures, which may be larger than their streams or fold a long one
     * into rows, and a vertex shader. Otherwise rectangles and the fixed vertex stage. */
    bool is_pooled;
    /* By parameter, or NULL for none. A plain gather is a whole rectangle that clamps to its edge.
     * A plain input lies where the output does. A plain output starts at the texel (0, 0). */
    const bool *is_plain;
    size_t output; /* the parameter, and the part of it, that the shader writes */
    size_t part;
} KernelForm;

/* What a uniform holds. Positions and sizes have the column first. */
typedef enum KernelFeed {
    FEED_SAMPLER,  /* of a part */
    FEED_CONSTANT, /* a part's values */
    FEED_PLACE,    /* the domain's corner; if it is pooled, then also the texture's size */
    FEED_EXTENT,   /* a gather's domain's size */
    FEED_RESIZE,   /* an input's stride on each axis, and how often each element is repeated */
    FEED_GROUPING, /* a reduction's axis as (1, 0) or (0, 1), and a block's length before and after
                    */
    /* These two are of a pooled shader's viewport. */
    FEED_PLACEMENT, /* the element at its corner, and the step in elements from row to row */
    FEED_VIEWPORT_SIZE,
} KernelFeed;

typedef struct KernelUniform {
    const char *name;
    KernelFeed feed;
    size_t parameter;
    size_t part;
    unsigned lanes;
} KernelUniform;

typedef struct KernelShader {
    const Shader *vertex; /* NULL unless it is pooled */
    const Shader *fragment;
    VEC(KernelUniform) uniforms;
} KernelShader;

/* The pooled vertex shader's attribute: a corner of the viewport, with coordinates of 0 or 1. */
#define KERNEL_CORNER_ATTRIBUTE "corner"

/* The kernel must be an entry. The fragment shader is named `file`, and its statements keep their
 * places in the Brook source. */
bool kernel_lower(Arena *arena, const Kernel *kernel, KernelForm form, const char *file,
                  KernelShader *shader, Error *error);

#endif
