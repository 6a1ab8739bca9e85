/* The live state of GL 1.x, and the static memory that holds it. */
#ifndef GLSTEP_RUNTIME_LEGACY_STATE_H
#define GLSTEP_RUNTIME_LEGACY_STATE_H

#include "runtime/gl/bezier.h"
#include "runtime/gl/pixel_transfer.h"
#include "runtime/gl/values.h"
#include "runtime/legacy/bridge.h"
#include "runtime/legacy/gpu.h"
#include "runtime/matrix.h"
#include <GL/gl.h>

enum {
    LEGACY_VALUE_FLOATS = 1024,
    LEGACY_MATRIX_STACKS = 2 + TEXCOORD_SLOTS + 8,
    LEGACY_MATRIX_DEPTH = 32,
    LEGACY_ATTRIB_DEPTH = 16,
    LEGACY_LIST_NESTING = 64,
    LEGACY_NAME_DEPTH = 64,
    LEGACY_LEVELS = 15,
    LEGACY_FACES = 6,
    LEGACY_ATTACHED_SHADERS = 32,
    LEGACY_BOUND_NAMES = 64,
    LEGACY_MAPS = 9,       /* of each rank, from GL_MAP1_COLOR_4 on */
    LEGACY_TILE = 16384,   /* texels that a transfer converts at a time; also the widest row */
    LEGACY_MAP_SIZE = 256, /* of glPixelMap */
    LEGACY_STAGING_SIDE = 128,
    LEGACY_CORNERS = 3072,
    LEGACY_BLOCKS = 256
};

/* In the order in which the fixed stage prefers them. */
typedef enum LegacyTarget { ON_CUBE, ON_3D, ON_RECTANGLE, ON_2D, ON_1D, ON_COUNT } LegacyTarget;

/* A deleted texture or buffer lives on in this group while a framebuffer, a vertex array or another
 * context holds it. It is then known by this name plus its place in the pool. */
#define LEGACY_ORPHANS 0xFF000000U

/* Every object starts with one. */
typedef struct LegacyName {
    GLuint name; /* 0 in a free slot */
    unsigned group;
    bool is_reserved; /* its name has been generated, and not yet bound */
} LegacyName;

/* The storage of a texture or a renderbuffer. Bytes lie in one plane. Floats have one plane for
 * each channel, and depths one for each part of a pass. A cube map or a 3D texture has only
 * stacks. */
typedef struct LegacyImage {
    LegacyFormat format;
    GLenum internal_format;
    unsigned channels; /* one bit for each of R, G, B and A that it has */
    int width;
    int height;
    LegacyPlane *planes[LEGACY_PLANES];
    LegacyPlane *stacks[LEGACY_PLANES]; /* all its levels and layers in one */
    StackShape stack;                   /* of those; zeros if there are none */
    bool has_stale_stack;               /* level 0 has been drawn to since */
} LegacyImage;

typedef struct LegacySampling {
    float filters[2]; /* minifying, then magnifying */
    float wraps[3];
    float border[4];
    float max_level;
    float lod_bias;
    float generates_mipmaps;
    float priority;
    float compare[3]; /* of depths, which no pass samples */
    float base_level; /* this and the rest must be as at first when it is sampled */
    float lod_range[2];
    float anisotropy;
} LegacySampling;

/* What the storage has of a level. Only a plane of bytes gets generated levels. */
typedef enum LegacyTexels { TEXELS_LOST, TEXELS_GENERATED, TEXELS_GIVEN } LegacyTexels;

/* One level of one face, as the program gave it. */
typedef struct LegacyLevel {
    GLenum internal_format; /* 0 if it gave none */
    int width;
    int height;
    int depth;
    LegacyTexels texels;
} LegacyLevel;

/* A renderbuffer is a texture that no unit can bind. */
typedef struct LegacyTexture {
    LegacyName id;
    GLenum target; /* 0 until it is bound */
    LegacySampling sampling;
    LegacyImage image;
    LegacyLevel base; /* that the image was made for */
    LegacyLevel given[LEGACY_FACES][LEGACY_LEVELS];
    int levels[3];      /* by LegacyTexels: how many fit the base, and have at least such texels */
    int fixed_levels;   /* of glTexStorage, or 0 */
    const char *defect; /* why it holds nothing that can be sampled, or NULL */
} LegacyTexture;

enum { ATTACHED_DEPTH = LEGACY_TARGETS, ATTACHED_STENCIL, ATTACHED_COUNT };

typedef struct LegacyFramebuffer {
    LegacyName id;
    LegacyTexture *attached[ATTACHED_COUNT];
    const char *defects[ATTACHED_COUNT]; /* why the bridge lacks what GL has there, or NULL */
    GLenum draw_buffers[LEGACY_TARGETS];
    GLenum read_buffer;
} LegacyFramebuffer;

typedef struct LegacyBuffer {
    LegacyName id;
    size_t offset; /* in LegacyMemory.buffer_bytes */
    size_t size;
    GLenum usage;
    GLenum access; /* 0 unless it is mapped */
    size_t mapped[2];
} LegacyBuffer;

typedef struct LegacyPointer {
    bool is_enabled;
    bool is_normalized;
    GLint size;
    GLenum type;
    GLsizei stride;
    GLuint buffer;
    const void *pointer;
} LegacyPointer;

typedef struct LegacyVertexArray {
    LegacyName id;
    LegacyPointer pointers[SLOT_COUNT];
    GLuint elements;
} LegacyVertexArray;

/* What glPushClientAttrib saves. */
typedef struct LegacyClient {
    GLbitfield groups; /* of a saved one */
    PixelStore pack;
    PixelStore unpack;
    GLuint pack_buffer;
    GLuint unpack_buffer;
    GLuint array_buffer;
    unsigned active_set;
    LegacyVertexArray arrays;
} LegacyClient;

typedef struct LegacyAssembly {
    LegacyName id;
    GLenum target;
    uint64_t hash;
    uint16_t source; /* 0 if its text is not known */
    float locals[LEGACY_PARAMETERS][4];
} LegacyAssembly;

/* A GLSL shader or a program, since the two share their names. */
typedef struct LegacyGlsl {
    LegacyName id;
    GLenum kind; /* of a shader, or GL_PROGRAM_OBJECT_ARB */
    bool is_deleted;
    bool is_built;                  /* compiled, or linked */
    uint64_t text;                  /* the hash of a shader's source */
    uint64_t hashes[LEGACY_STAGES]; /* as it was built; 0 for no such stage */
    struct LegacyGlsl *shaders[LEGACY_ATTACHED_SHADERS];
    uint64_t bound_names[LEGACY_BOUND_NAMES]; /* hashes, from glBindAttribLocation; then zeros */
    uint8_t bound_locations[LEGACY_BOUND_NAMES];
    const LegacyLinkage *linkage;     /* NULL if its shaders are not known */
    uint8_t locations[GENERIC_SLOTS]; /* of the linkage's attributes */
} LegacyGlsl;

typedef struct LegacyUnit {
    float is_on[ON_COUNT];
    float generates[4];
    float texgen[4];
    float environment;
    float combiners[2][COMBINER_ITEMS];
    float lod_bias;
    GLuint bound[ON_COUNT];
} LegacyUnit;

typedef struct LegacyRaster {
    float at[4];
    float is_valid;
    float values[SLOT_GENERIC][4]; /* the fog coordinate is the distance */
    const char *defect;
    bool is_generated; /* GL would have generated texture coordinates for it */
} LegacyRaster;

/* What glPushAttrib saves. state/fields.c has each field's name, group and initial value. */
typedef struct LegacyState {
    float current[SLOT_COUNT][4];
    LegacyRaster raster;
    LegacyOutput output;
    float clear_color[4];
    float clear_depth;
    float clear_stencil;
    float clear_accum[4];
    float lighting;
    float lights[LEGACY_LIGHTS];
    float two_sided;
    float local_viewer;
    float color_control;
    float color_material;
    float color_material_parts[2]; /* face and mode */
    float shade_model;
    float normalize;
    float rescale_normal;
    float clip_planes[LEGACY_CLIP_PLANES];
    float matrix_mode;
    float color_sum;
    float fog;
    float fog_mode;
    float fog_source;
    float alpha_test;
    float alpha_function;
    float alpha_reference;
    float polygon_modes[2];
    float offsets[2]; /* of lines, and of points */
    float polygon_stipple;
    float line_width;
    float line_smooth;
    float line_stipple;
    float line_factor;
    float line_pattern;
    float point_smooth;
    float point_sprite;
    float sprite_origin;
    float assembly[LEGACY_STAGES];
    float back_colors;
    float logic_op;
    float logic_function;
    float zoom[2];
    PixelTransfer transfer;
    float shader_sizes_points;
    float clamps[3]; /* vertices, fragments and reads */
    float list_base;
    float active_unit;
    float maps[2][LEGACY_MAPS];
    float auto_normal;
    float grid_domains[2][4];
    float grid_steps[2][2];
    float idle[24]; /* hints, and what bears on no pixel here */
    LegacyUnit units[LEGACY_UNITS];
    float values[LEGACY_VALUE_FLOATS]; /* of runtime/gl/values.h */
} LegacyState;

typedef struct LegacySaved {
    GLbitfield groups;
    LegacyState state;
    LegacyFramebuffer buffers;
    LegacySampling samplings[LEGACY_UNITS][ON_COUNT];
} LegacySaved;

struct LegacyDraw;

typedef struct LegacyQuery {
    LegacyName id;
    GLenum target; /* 0 until it has begun */
    uint32_t count;
    void (*count_and_draw)(const struct LegacyDraw *draw, const LegacyMesh *mesh);
} LegacyQuery;

typedef struct LegacySelection {
    void (*take_batch)(void); /* in the place of a draw; NULL in the mode GL_RENDER */
    GLuint *buffer;
    size_t size;
    size_t used;
    GLint hits;
    bool is_hit;
    float depths[2]; /* the least and the greatest of that hit */
    GLuint names[LEGACY_NAME_DEPTH];
    size_t name_count;
} LegacySelection;

typedef struct LegacyContext {
    bool exists;
    bool was_current;
    unsigned group;
    GLenum error;
    BridgeWindow window;
    LegacyState state;
    LegacyClient client;
    float matrices[LEGACY_MATRIX_STACKS][LEGACY_MATRIX_DEPTH][16]; /* below the tops */
    size_t matrix_counts[LEGACY_MATRIX_STACKS];
    LegacySaved saved[LEGACY_ATTRIB_DEPTH];
    size_t saved_count;
    LegacyClient saved_clients[LEGACY_ATTRIB_DEPTH];
    size_t saved_client_count;
    LegacyTexture default_textures[ON_COUNT];
    LegacyTexture proxy;
    LegacyFramebuffer window_buffers;
    LegacyFramebuffer *draw_framebuffer;
    LegacyFramebuffer *read_framebuffer;
    LegacyTexture *renderbuffer;
    LegacyVertexArray default_arrays; /* while another is bound */
    LegacyImage accumulation;
    LegacyAssembly default_assembly[LEGACY_STAGES];
    LegacyAssembly *assembly[LEGACY_STAGES];
    float environment[LEGACY_STAGES][LEGACY_PARAMETERS][4];
    LegacyGlsl *glsl;
    BezierMap maps[2][LEGACY_MAPS];
    PixelMap pixel_maps[PIXEL_MAPS];
    float pixel_map_values[PIXEL_MAPS][LEGACY_MAP_SIZE];
    LegacyQuery *query; /* that is counting, or NULL */
    LegacySelection selection;
    GLuint list; /* that is being compiled, or 0 */
    GLenum list_mode;
} LegacyContext;

typedef struct LegacyList {
    LegacyName id;
    size_t offset; /* in LegacyMemory.list_words */
    size_t size;
} LegacyList;

typedef struct LegacyGlyph {
    uint64_t hash; /* 0 in a free slot */
    uint16_t x;
    uint16_t y;
} LegacyGlyph;

/* Room for objects of one kind. `limit` is the name of its size in bridge_limits.h. */
typedef struct LegacyPool {
    void *items;
    size_t count;
    size_t size;
    const char *limit;
} LegacyPool;

typedef struct LegacyMemory {
    LegacyPool contexts;
    LegacyPool textures;
    LegacyPool renderbuffers;
    LegacyPool framebuffers;
    LegacyPool buffers;
    LegacyPool buffer_bytes;
    LegacyPool vertex_arrays;
    LegacyPool assemblies;
    LegacyPool glsl;
    LegacyPool uniforms; /* one item for each of `glsl` */
    LegacyPool lists;
    LegacyPool list_words;
    LegacyPool map_points; /* one item for each map of each context */
    LegacyPool queries;
    LegacyPool planes;
    LegacyPool vertices; /* an item has four floats for each of LegacyTables.slots */
    LegacyPool glyphs;
    const LegacyPlaneShape *listed_planes; /* of bridge_planes.h */
    size_t listed_plane_count;
    unsigned long long plane_bytes;
    int atlas_side;
    bool keeps_front;
} LegacyMemory;

extern const LegacyMemory legacy_memory;
/* The current context. GL's calls carry none, so it is global. It is never NULL. */
extern LegacyContext *legacy_gl;

#endif
