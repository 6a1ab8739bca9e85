/* A pipeline's commands. Each stands alone: no GL state passes from one to the next. */
#ifndef GLSTEP_CORE_PIPELINE_COMMAND_H
#define GLSTEP_CORE_PIPELINE_COMMAND_H

#include "core/array/array.h"
#include "core/gl/state.h"
#include "core/pipeline/geometry.h"
#include "core/pipeline/program.h"
#include "core/pipeline/shading.h"
#include "core/pipeline/site.h"

typedef enum PortKind {
    PORT_INPUT,
    PORT_CONSTANT, /* an input that a run cannot replace, such as a table */
    PORT_OUTPUT,
    PORT_CHECKPOINT, /* an output that is read only on request */
} PortKind;

/* A named array that enters or leaves the pipeline. */
typedef struct Port {
    const char *name;
    size_t index; /* in Pipeline.ports */
    Location location;
    PortKind kind;
    ElementType type;
    Shape shape;
    const Array *data;   /* an input's default or an output's golden; may be NULL */
    const char *file;    /* the path that the pipeline names for `data`; may be NULL */
    Tolerance tolerance; /* of the golden */
    bool is_image;       /* (height, width, channels), and saved as a picture too */

    const Formula *shape_formula; /* NULL if the shape is fixed */
} Port;

enum { LANE_UNUSED = -1 };

/* Lane c of texel (region.x + i, region.y + j) is the array's scalar number
 * offset + i * x_stride + j * y_stride + lane[c]. An upload fills an unused lane with 0, or with 1
 * if it is the alpha of a texture with no encoding. A read gives the stored channels: R for
 * luminance, and for the others 0, or 1 for alpha. */
typedef struct Layout {
    ptrdiff_t offset;
    ptrdiff_t x_stride;
    ptrdiff_t y_stride;
    ptrdiff_t lane[4];
} Layout;

/* An upload or a read. */
typedef struct Transfer {
    Port *port;
    Texture *texture;
    Rect region;
    int layer; /* uploads only */
    int level; /* uploads only */
    Layout layout;
    /* An integer array's range stands for 0..1, as in GL. It always does for an 8-bit texture with
     * no encoding. */
    bool normalized;
    /* A normalized upload into floats goes as in drivers: it multiplies by the reciprocal of the
     * range, rounded to a float, and gives no less than -1. Without this, it divides exactly. */
    bool reciprocal;
    /* The layout may reach past the array's end. An upload takes zeros from there, and a read
     * drops what would go there. */
    bool is_padded;
} Transfer;

/* In a depth texture, lane 0 is the depth and lane 1 the stencil. */
typedef struct Clear {
    Texture *texture;
    Rect region;
    float value[4];   /* as glClearColor takes it, whatever the encoding */
    bool mask[4];     /* a depth texture with no stencil ignores it */
    int stencil_kept; /* the bits that keep their value */
} Clear;

static inline bool clears_depth(const Clear *clear)
{
    return clear->texture->format == FORMAT_DEPTH &&
           (clear->mask[0] || !clear->texture->has_stencil);
}

static inline bool clears_stencil(const Clear *clear)
{
    return clear->texture->has_stencil && clear->mask[1];
}

typedef struct Copy {
    Texture *source;
    Texture *destination;
    Rect region; /* of the source */
    int x;       /* in the destination */
    int y;
} Copy;

typedef enum UniformType {
    UNIFORM_FLOAT,
    UNIFORM_INT, /* also bool */
    UNIFORM_MATRIX,
} UniformType;

/* A vec3 has 3 rows and 1 column. Matrices are in column order. */
typedef struct Uniform {
    const char *name; /* as glGetUniformLocation takes it: "scale", "local[2]", "light.color" */
    UniformType type;
    unsigned rows;
    unsigned columns;
    size_t count; /* array elements, from the named one on */
    const float *values;
} Uniform;

/* ARB assembly's program.local[index] or program.env[index]. */
typedef struct Parameter {
    Stage stage;
    ParameterBank bank;
    unsigned index;
    float value[4];
} Parameter;

typedef struct Binding {
    unsigned unit;
    Texture *texture;
    const char *sampler;            /* the GLSL uniform that is set to the unit, or NULL */
    TextureEnv env;                 /* for the fixed fragment stage */
    Combiner combiners[PART_COUNT]; /* for ENV_COMBINE; else zeros */
    float lod_bias;                 /* adds to the level of detail of each look-up */
} Binding;

enum { MAX_BINDINGS = 2 * MAX_UNITS };

/* What a draw leaves unset is zero (uniforms, parameters) or GL's initial value. */
struct Draw {
    Program *program;
    Geometry *geometry;
    Texture *targets[MAX_TARGETS];
    size_t target_count;
    Texture *depth_target; /* also holds the stencil; may be NULL */
    Texture *pixels;       /* the source of GEOMETRY_PIXELS; else NULL */
    Rect viewport;
    bool has_scissor;
    Rect scissor;
    COMMON_SETTINGS(AS_FIELD) /* color_mask, blend, cull and the rest of settings.h */
    FixedFunction fixed;
    State state;
    VEC(Binding) bindings;
    VEC(Uniform) uniforms;
    VEC(Parameter) parameters;
    AttributeValues constants; /* the current values as the geometry starts */
    SiteFormulas formulas;
};

typedef struct Command Command;
typedef VEC(Command *) Commands;

typedef struct Repeat {
    size_t times;
    Commands body;
} Repeat;

/* Two textures that are alike trade their contents at no cost: the turn of a ping-pong. */
typedef struct Swap {
    Texture *first;
    Texture *second;
} Swap;

typedef enum CommandKind {
    COMMAND_UPLOAD,
    COMMAND_CLEAR,
    COMMAND_DRAW,
    COMMAND_COPY,
    COMMAND_READ,
    COMMAND_SWAP,
    COMMAND_REPEAT,
} CommandKind;
/* It stands apart, so that a switch that names every kind needs no other case. */
enum { COMMAND_KIND_COUNT = COMMAND_REPEAT + 1 };

/* A pass that the step `fuse` has made a function of a later draw's fragment shader. The function's
 * first parameter is the centre of a texel, and its result is what the pass wrote there. */
typedef struct FusedPass {
    const char *function;
    unsigned origin;
} FusedPass;

/* In Command.source, it stands before each line that called the one before. */
#define SOURCE_CALLER ", from "

struct Command {
    CommandKind kind;
    const char *name; /* for people; may be NULL */
    /* Where a captured program made it: "port.c:41, from port.c:88". NULL if that is not known.
     * In a valid pipeline, `location` is then the first of these. */
    const char *source;
    Location location;
    /* Which command of the pipeline before any step this one does the work of, counted from 1.
     * Steps pass it on, so that two stages can be compared pass by pass. */
    unsigned origin;
    bool may_round; /* the last step changed it in a way that can change the last bits */

    SiteFormulas formulas; /* a draw holds its own */
    VEC(FusedPass) fused;  /* the passes whose work it also does; copies share the list */
    union {
        Transfer transfer; /* upload, read */
        Clear clear;
        Draw draw;
        Copy copy;
        Swap swap;
        Repeat repeat;
    };
};

/* Points the command's location at its source, if it has one. */
void command_locate(Arena *arena, Command *command);

#endif
