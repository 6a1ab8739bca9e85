/* What a level implements: one constant table of functions that make its GL calls. The session and
 * the executor do all else, and call these only with a context current and an accepted pipeline. */
#ifndef GLSTEP_CORE_LEVEL_DEVICE_H
#define GLSTEP_CORE_LEVEL_DEVICE_H

#include "core/egl/context.h"
#include "core/level/level.h"

/* Each level defines its own. */
typedef struct Device Device;

/* A GL object's name; 0 is none. */
typedef unsigned Name;

typedef struct DeviceTexture {
    const Texture *texture;
    Name name;
    Name stencil; /* of what holds the stencil, if any: itself, or a renderbuffer beside it */
    bool is_depth_texture; /* made by create_depth_texture() */
} DeviceTexture;

typedef struct DeviceProgram {
    Name linked;                /* the GLSL stages */
    Name assembly[STAGE_COUNT]; /* the ARB stages */
} DeviceProgram;

/* The vertex buffer holds the geometry's arrays one after another. */
typedef struct DeviceGeometry {
    Name vertices;
    Name indices;
    bool has_wide_indices; /* of 32 bits, whatever DeviceApi.index_size says */
} DeviceGeometry;

typedef struct ProgramBinary {
    uint32_t format;
    Bytes data;
} ProgramBinary;

/* The GL calls that make programs and delete them. A function is NULL where the API lacks it. */
typedef struct ProgramMaker {
    bool (*compile)(const Program *program, DeviceProgram *compiled, Error *error);
    bool (*load)(ProgramBinary binary, DeviceProgram *loaded);
    void (*destroy)(DeviceProgram program);
} ProgramMaker;

typedef struct DeviceUniform {
    const Uniform *uniform;
    int location;
    const void *values;  /* floats, or ints for UNIFORM_INT */
    const void *initial; /* likewise: what the program had before */
} DeviceUniform;

typedef struct DeviceBinding {
    const Binding *binding;
    const DeviceTexture *texture;
    int location; /* of the sampler, or -1 */
} DeviceBinding;

typedef struct DeviceArray {
    const VertexArray *array;
    int location;                    /* of a generic or named attribute, else -1 */
    size_t offset;                   /* in the vertex buffer, in bytes */
    const unsigned char *edge_flags; /* if it is that attribute, its values as GL takes them */
} DeviceArray;

typedef struct DeviceValue {
    const AttributeValue *value;
    int location; /* as in DeviceArray */
} DeviceValue;
typedef VEC(DeviceValue) DeviceValues;

typedef struct DeviceBlock {
    Primitive primitive;
    DeviceValues calls;
} DeviceBlock;

/* A draw with every name looked up. What the program does not use is left out. */
typedef struct DeviceDraw {
    const Draw *draw;
    DeviceProgram program;
    DeviceGeometry geometry;
    VEC(DeviceUniform) uniforms;
    VEC(DeviceBinding) bindings;
    const DeviceTexture *pixels; /* may be NULL */
    VEC(DeviceArray) arrays;
    VEC(DeviceBlock) blocks;
    bool sizes_points; /* the vertex shader gives the size of points */
    DeviceValues constants;
    DeviceValues touched; /* the initial value of each attribute that the draw sets */
} DeviceDraw;

/* Where drawing, clearing, copying and reading take place. */
typedef struct Framebuffer {
    DeviceTexture colors[MAX_TARGETS]; /* the unused ones are zeroed */
    size_t color_count;
    DeviceTexture depth; /* likewise */
} Framebuffer;

static inline bool framebuffer_equal(const Framebuffer *a, const Framebuffer *b)
{
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        if (a->colors[i].name != b->colors[i].name)
            return false;
    }
    return a->depth.name == b->depth.name;
}

/* Every function puts back what could change the work of a later one. A
 * function is NULL where the API lacks it. */
typedef struct DeviceApi {
    Level level;
    ContextApi context_api;
    size_t index_size; /* bytes of one vertex index */

    /* Checks the current context for what the level needs. */
    Device *(*open)(Arena *arena, DriverInfo *driver, Error *error);
    void (*close)(Device *device);
    /* Sets the state in which the levels differ from GL's initial one, such as no dithering. */
    void (*begin)(Device *device);
    /* Returns glGetError(). */
    unsigned (*take_error)(void);
    void (*flush)(void);
    void (*finish)(void);

    DeviceTexture (*create_texture)(const Texture *texture);
    void (*destroy_texture)(DeviceTexture texture);
    /* Where create_texture() makes a renderbuffer of depths, and an extension a texture. */
    DeviceTexture (*create_depth_texture)(const Texture *texture);
    void (*generate_mipmaps)(DeviceTexture texture);
    /* `texels` holds the stored channels of the region, as floats or bytes like the format. */
    void (*upload)(DeviceTexture texture, Rect region, int layer, int level, const void *texels);

    bool (*compile_program)(const Program *program, DeviceProgram *compiled, Error *error);
    bool (*load_program)(ProgramBinary binary, DeviceProgram *loaded);
    bool (*save_program)(Arena *arena, DeviceProgram program, ProgramBinary *binary, Error *error);
    void (*destroy_program)(DeviceProgram program);
    int (*find_uniform)(DeviceProgram program, const char *name);
    int (*find_attribute)(DeviceProgram program, const char *name);
    /* Only where GLSL has initialisers; elsewhere uniforms start as zeros. */
    void (*get_uniform)(DeviceProgram program, int location, float values[16]);

    DeviceGeometry (*create_geometry)(Bytes vertices, Bytes indices);
    void (*destroy_geometry)(DeviceGeometry geometry);

    void (*attach)(Device *device, const Framebuffer *framebuffer);
    /* Returns glCheckFramebufferStatus(). */
    unsigned (*framebuffer_status)(void);
    /* These four work on what is attached. A read gives RGBA, as floats or bytes like the format,
     * or one float for a depth. */
    void (*clear)(const Clear *clear);
    void (*draw)(const DeviceDraw *draw);
    void (*copy)(const Copy *copy, DeviceTexture destination);
    void (*read)(const Texture *texture, Rect region, void *texels);
} DeviceApi;

/* A program links one of them. */
extern const DeviceApi gl13_device;
extern const DeviceApi gl20_device;
extern const DeviceApi gles2_device;
extern const DeviceApi glsc2_device;
extern const DeviceApi gles31_device;

#endif
