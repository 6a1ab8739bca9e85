/* All that a traced program did to pixels, in order, before anything is dropped or folded. Its
 * commands name drafts: the textures, programs and geometry here belong to no pipeline yet. */
#ifndef GLSTEP_CAPTURE_RECORDING_RECORDING_H
#define GLSTEP_CAPTURE_RECORDING_RECORDING_H

#include "core/pipeline/effects.h"

/* Something that a pipeline cannot hold. It is a refusal only if it reaches an output. */
typedef struct Problem {
    size_t call;
    const char *function;
    const char *what;
    bool is_gl_error;
    const char *source;         /* of the call, as Command.source has it */
    const struct Problem *next; /* another that was found with it, or NULL */
} Problem;

enum { MAX_OTHER_PROBLEMS = 11 };

/* The storage of a texture, a renderbuffer or a window. */
typedef struct Image {
    Texture texture; /* first, so that a command's texture is also its image */
    size_t index;    /* in Recording.images */
    unsigned internal_format;
    bool channels[4];       /* GL's format has these; it may have fewer than `texture.format` */
    bool is_window;         /* it grows to hold what is read from it */
    bool has_32_bit_depths; /* as a window may; a pipeline has 24 at most */
    const Problem *problem;
    const Problem *mipmap_problem;
    size_t mipmaps_made; /* these two count the operations up to that point */
    size_t last_written;
} Image;

static inline Image *image_of(Texture *texture)
{
    return (Image *)texture;
}

typedef struct Operation {
    Command command;
    size_t call;
    const char *function;
    size_t traced_call; /* the program's call in which it began: `call`, or a glCallList */
    size_t last_call;   /* of a draw: the program's call that ends it; 0 if it made no such draw */
    Rect needed;        /* of a draw that reaches an output: the texels of its targets that do */
    const Problem *problem; /* the first */
    const Problem *other_problems[MAX_OTHER_PROBLEMS];
    bool is_barrier;       /* its problem may affect all that follows; it has no command */
    bool may_discard;      /* a draw whose fragment program can */
    bool reads_colors;     /* a draw whose fragment stage reads the colours of vertices */
    bool is_listed;        /* it began in a display list */
    bool is_empty;         /* a draw with no vertices */
    bool is_unseen;        /* a read into a buffer that only the GPU then used */
    bool is_frame;         /* a read that stands for what a window showed */
    Program *mesa_program; /* for a draw whose call does something else on Mesa; else NULL */
    /* For a draw that Mesa lights with these values in place of colour material, if its vertices
     * have no colours; else NULL. */
    const State *mesa_state;
    Sampling *samplings; /* of a draw: one for each binding */
    /* What an upload brought or a read gave. The layers of a 3D upload share it. */
    Array *data;
} Operation;

typedef VEC(Operation *) Operations;

/* One stage of the program's own shaders, by the hashes that a bridge knows it by. The two texts
 * differ where several shaders were joined, or one was made legal. */
typedef struct GivenShader {
    uint64_t given;
    uint64_t captured;
} GivenShader;
typedef VEC(GivenShader) GivenShaders;

typedef struct Recording {
    Operations operations;
    VEC(Image *) images;
    Strings notes;
    Strings stand_ins;
    GivenShaders shaders;
    const Problem *last_warning; /* an error or an incomplete framebuffer that GL told of */
} Recording;

#endif
