/* The objects and state of a GL context, as far as they bear on pixels. */
#ifndef GLSTEP_CAPTURE_MACHINE_GL_STATE_H
#define GLSTEP_CAPTURE_MACHINE_GL_STATE_H

#include "capture/machine/stage.h"
#include "capture/trace/pixels.h"
#include "core/gl/mat4.h"
#include "runtime/gl/pixel_transfer.h"
#include "runtime/gl/slots.h"

enum {
    MAX_SWITCHES = 96,
    MAX_GENERICS = GENERIC_SLOTS,
    MAX_STACK_DEPTH = 64, /* of matrices, attributes and display lists */
    PROGRAM_MATRICES = 8,
    MAX_LEVELS = 17,
    MAX_ODD_PARAMETERS = 4,
    TRANSFER_PARAMETERS = 27,
};

typedef struct Currents {
    float values[SLOT_COUNT][4];
} Currents;

typedef struct RasterPosition {
    float at[2]; /* in the window */
    float depth;
    bool is_clipped;
    Currents values; /* as the vertex stage left them; the fog coordinate is the distance */
    const Problem *problem;
    const Problem *texture_problem; /* counts only if the coordinates are read */
} RasterPosition;

/* A parameter whose value a pipeline cannot hold. */
typedef struct OddParameter {
    GLenum name;
    const Problem *problem; /* NULL in a free slot */
} OddParameter;

/* What glTexParameter sets. */
typedef struct TextureParameters {
    Sampling sampling;
    int max_level;
    float lod_bias;
    bool compares;
    Test compare;
    bool generates_mipmaps;
    OddParameter odd[MAX_ODD_PARAMETERS];
} TextureParameters;

typedef struct TextureObject {
    GLuint name;
    TextureTarget target;
    TextureParameters parameters;
    Image *image;    /* NULL until it has storage */
    unsigned levels; /* one bit for each that has been given */
    const Problem *problem;
    const Problem *early_level_problem; /* a mipmap level came before level 0 */
} TextureObject;

/* A renderbuffer is a texture object that no unit can bind. */
typedef struct Attachment {
    TextureObject *object;
    const Problem *problem;
} Attachment;

typedef struct FramebufferObject {
    Attachment colors[MAX_TARGETS];
    Attachment depth;
    Attachment stencil;
    GLenum draw_buffers[MAX_TARGETS];
    GLenum read_buffer;
} FramebufferObject;

/* A read-back into a buffer, which may come back as an upload without passing through the host. */
typedef struct BufferedRead {
    Operation *read;
    Image *copy; /* of the pixels as they were read */
    size_t offset;
    PixelBlock block;
    PixelSpan span;
    bool seen; /* by the host */
} BufferedRead;

typedef struct BufferObject {
    char *data;
    size_t size;
    size_t capacity;
    uint64_t mapped_at; /* the address that its first byte has in the program */
    VEC(BufferedRead) reads;
} BufferObject;

typedef struct ArrayPointer {
    bool enabled;
    int size;
    GLenum type;
    bool normalized;
    size_t stride;
    BufferObject *buffer; /* or NULL, and apitrace has brought `memory` */
    size_t offset;
    Bytes memory;
} ArrayPointer;

/* What a vertex array object holds. */
typedef struct Pointers {
    ArrayPointer slots[SLOT_COUNT];
    BufferObject *elements;
} Pointers;

typedef struct PixelState {
    PixelStore pack;
    PixelStore unpack;
    BufferObject *pack_buffer;
    BufferObject *unpack_buffer;
    const Problem *inversion_problem; /* read-backs come top row first */
} PixelState;

/* What glPushClientAttrib saves, and what a display list reads when it is compiled. */
typedef struct ClientState {
    PixelState pixels;
    Pointers pointers;
    BufferObject *array_buffer;
    unsigned active_set;
} ClientState;

typedef struct ArbObject {
    Stage stage;
    const StageCode *code;
    const Problem *problem;
    Map locals; /* four floats by index */
} ArbObject;

typedef struct GlslShader {
    Stage stage;
    const char *source;
    const char *compiled;
    uint64_t given;    /* the hash of the program's own text */
    bool is_respelled; /* its next text comes from the preloaded library */
    const Problem *problem;
} GlslShader;

/* What glLinkProgram made, and the uniforms' values since. */
typedef struct Linked {
    const StageCode *stages[STAGE_COUNT];
    const char *attributes[MAX_GENERICS];
    VEC(UniformVariable *) variables;
    Map by_name;
    Map by_location;
    bool is_binary;
    const char *shader_label; /* of its fragment shader */
    const Problem *problem;
} Linked;

typedef struct GlslProgram {
    VEC(GlslShader *) shaders;
    const char *attributes[MAX_GENERICS];
    Linked *linked;
    Linked *before_link; /* what it goes on drawing with if its last link failed */
} GlslProgram;

typedef struct Unit {
    TextureObject *bound[TARGET_COUNT];
    TextureEnv env;
    Combiner combiners[PART_COUNT];
    float lod_bias;
    TexGen texgen[4]; /* whether they are enabled or not */
    /* Of values that only a vendor has. A combiner has them for function, sources and operands. */
    const Problem *env_problem;
    const Problem *combiner_problems[PART_COUNT][1 + 2 * COMBINE_ARGUMENTS];
    const Problem *texgen_problems[4];
} Unit;

/* A capability that is enabled. */
typedef struct Switch {
    GLenum capability;
    unsigned unit; /* of one that each unit has */
    size_t call;
    const char *name;
    const char *source;
} Switch;

typedef struct Switches {
    Switch items[MAX_SWITCHES];
    size_t count;
} Switches;

/* Of fragments or of read-backs. With no problem, only fixed-point colours are clamped. */
typedef struct Clamping {
    bool always; /* or else never */
    const Problem *problem;
} Clamping;

/* What glPushAttrib saves. Each inner struct is one of its groups. */
typedef struct ServerState {
    struct {
        Currents values;
        RasterPosition raster;
    } current;
    struct {
        Rect rect;
    } viewport;
    struct {
        Rect rect;
    } scissor;
    struct {
        float clear[4];
        Clamping fragments;
        Clamping reads;
    } color;
    struct {
        float clear;
    } depth;
    struct {
        float clear;
    } stencil;
    struct {
        float clear[4];
    } accumulation;
    struct {
        const Problem *problem;
    } polygon_stipple;
    struct {
        bool has_maximum;
    } point;
    struct {
        const Problem *distance_problem;
    } fog;
    struct {
        float zoom[2];
        PixelTransfer transfer;
        const Problem *problems[TRANSFER_PARAMETERS]; /* of those that are not the initial value */
    } pixel;
    struct {
        unsigned active;
        Unit units[MAX_UNITS];
    } texture;
    struct {
        const Problem *unclamped_problem;
    } lighting;
    struct {
        GridAxis grids[2][2]; /* by rank, then u and v */
    } evaluators;
    struct {
        GLenum matrix_mode;
    } transform;
    /* Only the fields of draw_settings count. They hold the last call's arguments, on or off. */
    Draw settings;
    const Problem *setting_problems[SETTING_COUNT];
    Switches switches;
    State values; /* never changed in place, so that copies can share it */
} ServerState;

typedef struct MatrixStack {
    Mat4 top;
    VEC(Mat4) below;
    /* The same with the calls that made them, if those are kept. NULL stands for plain numbers. */
    const Formula *top_calls;
    VEC(const Formula *) calls_below;
} MatrixStack;

enum {
    STACK_MODELVIEW,
    STACK_PROJECTION,
    STACK_TEXTURE,
    STACK_PROGRAM = STACK_TEXTURE + MAX_TEXCOORDS,
    STACK_COUNT = STACK_PROGRAM + PROGRAM_MATRICES,
};

/* Mesa departs from GL: a glMaterial that no draw has followed outlasts the start of
 * GL_COLOR_MATERIAL, until the colour changes. The sets have a bit for each face and colour. */
typedef struct LateMaterials {
    unsigned undrawn;
    unsigned lasting;
    float color[4]; /* as GL_COLOR_MATERIAL went on */
} LateMaterials;

typedef struct SavedState SavedState;
typedef struct SavedClient SavedClient;

/* A window or a pbuffer. Its front and back buffers are one image. */
typedef struct Drawable {
    TextureObject color;
    TextureObject depth;
    TextureObject stencil; /* the same image, if it has both */
    bool is_double;
    GLenum last_drawn; /* GL_FRONT or GL_BACK; 0 while the image stands for both */
} Drawable;

typedef struct Context {
    Map *objects; /* shared with other contexts */
    bool is_es;
    Drawable *draw_surface;
    Drawable *read_surface;
    FramebufferObject window; /* its attachments are the surfaces' */
    FramebufferObject *draw_framebuffer;
    FramebufferObject *read_framebuffer;
    TextureObject *renderbuffer;
    TextureObject default_textures[TARGET_COUNT];
    Pointers default_pointers;
    Pointers *vertex_array; /* where client.pointers goes when another is bound */

    ServerState state;
    ClientState client;
    SavedState *saved_states[MAX_STACK_DEPTH];
    size_t saved_count;
    SavedClient *saved_clients[MAX_STACK_DEPTH];
    size_t saved_client_count;
    MatrixStack stacks[STACK_COUNT];
    LateMaterials late_materials;

    ArbObject default_arb[STAGE_COUNT];
    ArbObject *arb[STAGE_COUNT];
    Map env[STAGE_COUNT];
    GlslProgram *glsl;
    GLuint list_base;
    PixelMap pixel_maps[PIXEL_MAPS]; /* from GL_PIXEL_MAP_I_TO_I on */
    Maps maps[2];                    /* by rank: all that were given, enabled or not */
    bool only_selects;               /* GL_SELECT or GL_FEEDBACK, under which no pixel changes */
} Context;

#endif
