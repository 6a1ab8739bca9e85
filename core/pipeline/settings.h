/* The table of draw state. A setting is a piece of GL state that a draw can set, such as culling,
 * and it is one row here. The row gives it its field in Draw, its key in a pipeline file, its
 * validation, its capture, its lint finding and its calls in emitted C. Only the levels spell out
 * GL calls of their own for it.
 *
 * Two kinds of state are elsewhere. The viewport and the scissor box are regions of a draw's
 * targets (command.h). Values that a shader can read, such as matrices, are in core/gl/state.h. */
#ifndef GLSTEP_CORE_PIPELINE_SETTINGS_H
#define GLSTEP_CORE_PIPELINE_SETTINGS_H

#include "core/base/names.h"
#include "core/pipeline/texture.h"

/* ROW(type, field, array bounds, columns...). DrawSetting, below, explains the columns. Files and
 * emitted C list settings in this order. */
// clang-format off

/* What every level has: draw->field. */
#define COMMON_SETTINGS(ROW) \
    ROW(bool, color_mask, [4], .key = "mask", .type = SETTING_CHANNELS, \
        .call = "glColorMask", .initial = {{true, true, true, true}}, \
        .group = GROUP_COLOR_BUFFER) \
    ROW(Blend, blend, , .key = "blend", CHOICE_OF(blend_factor), \
        .capability = {"GL_BLEND", 0x0BE2}, \
        .call = "glBlendFunc", .halves = HALVES_BY_CHANNEL, \
        .initial = {{BLEND_ONE, BLEND_ZERO, BLEND_ONE, BLEND_ZERO}}, .initial_does_nothing = true, \
        .group = GROUP_COLOR_BUFFER, .traits = MIXES_WITH_TARGET) \
    ROW(BlendEquation, blend_equation, [2], .key = "blend_equation", CHOICE_OF(blend_equation), \
        UNDER(blend), .call = "glBlendEquation", .halves = HALVES_BY_CHANNEL, \
        .group = GROUP_COLOR_BUFFER, .traits = MIXES_WITH_TARGET) \
    ROW(float, blend_color, [4], .key = "blend_color", .type = SETTING_NUMBERS, UNDER(blend), \
        .call = "glBlendColor", .group = GROUP_COLOR_BUFFER) \
    ROW(Test, depth_test, , .key = "depth_test", CHOICE_OF(test), \
        .capability = {"GL_DEPTH_TEST", 0x0B71}, \
        .call = "glDepthFunc", .initial = {{TEST_LESS}}, \
        .group = GROUP_DEPTH_BUFFER, .scope = SCOPE_DEPTH_TARGET, .traits = DROPS_FRAGMENTS) \
    ROW(bool, depth_write, , .key = "depth_write", .type = SETTING_FLAG, UNDER(depth_test), \
        .call = "glDepthMask", .initial = {{true}}, \
        .group = GROUP_DEPTH_BUFFER) \
    ROW(Test, stencil_test, [2], .key = "stencil_test", CHOICE_OF(test), \
        .capability = {"GL_STENCIL_TEST", 0x0B90}, \
        .call = "glStencilFunc", .halves = HALVES_BY_FACE, \
        .initial = {{TEST_ALWAYS, TEST_ALWAYS}}, \
        .group = GROUP_STENCIL_BUFFER, .scope = SCOPE_STENCIL_TARGET, .traits = DROPS_FRAGMENTS) \
    ROW(unsigned, stencil_reference, [2], .key = "stencil_reference", UP_TO(STENCIL_MAX), \
        UNDER(stencil_test), .call = "glStencilFunc", .argument = 1, .halves = HALVES_BY_FACE, \
        .group = GROUP_STENCIL_BUFFER) \
    ROW(unsigned, stencil_read_mask, [2], .key = "stencil_read_mask", BITS_OF(STENCIL_MAX), \
        UNDER(stencil_test), .call = "glStencilFunc", .argument = 2, .halves = HALVES_BY_FACE, \
        .initial = {{STENCIL_MAX, STENCIL_MAX}}, .group = GROUP_STENCIL_BUFFER) \
    /* For a fragment that fails the stencil test, that fails the depth test, and that passes. */ \
    ROW(StencilOp, stencil_ops, [2][3], .key = "stencil_ops", CHOICE_OF(stencil_op), \
        UNDER(stencil_test), .call = "glStencilOp", .halves = HALVES_BY_FACE, \
        .group = GROUP_STENCIL_BUFFER) \
    ROW(unsigned, stencil_write_mask, [2], .key = "stencil_write_mask", BITS_OF(STENCIL_MAX), \
        UNDER(stencil_test), .call = "glStencilMask", .halves = HALVES_BY_FACE, \
        .initial = {{STENCIL_MAX, STENCIL_MAX}}, .group = GROUP_STENCIL_BUFFER) \
    ROW(Winding, front_face, , .key = "front_face", CHOICE_OF(winding), .call = "glFrontFace", \
        .group = GROUP_POLYGON) \
    ROW(Cull, cull, , .key = "cull", CHOICE_OF(cull), \
        .capability = {"GL_CULL_FACE", 0x0B44}, \
        .call = "glCullFace", .initial = {{CULL_BACK}}, \
        .group = GROUP_POLYGON, .traits = DROPS_POLYGONS) \
    ROW(float, polygon_offset, [2], .key = "polygon_offset", .type = SETTING_NUMBERS, \
        .capability = {"GL_POLYGON_OFFSET_FILL", 0x8037}, .call = "glPolygonOffset", \
        .group = GROUP_POLYGON, .traits = SHIFTS_DEPTH) \
    ROW(float, line_width, , .key = "line_width", .type = SETTING_NUMBERS, .is_positive = true, \
        .call = "glLineWidth", .initial = {{1}}, .group = GROUP_LINE, .scope = SCOPE_LINES) \

/* The switches of the fixed stages: draw->fixed.field. OpenGL ES 2.0 lacks them, so the step
 * `builtins` must put the effect of each into a shader. It then sets them all to zero. */
#define FIXED_SETTINGS(ROW) \
    ROW(bool, lighting, , .key = "lighting", .type = SETTING_FLAG, \
        .capability = {"GL_LIGHTING", 0x0B50}, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS, \
        .advice = "pass the values as uniforms, and compute their effect in the vertex shader") \
    ROW(unsigned, lights, , .key = "lights", .type = SETTING_SET, UNDER(lighting), \
        .capability = {"GL_LIGHT", 0x4000}, .members = MAX_LIGHTS, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS) \
    ROW(bool, two_sided, , .key = "two_sided", .type = SETTING_FLAG, UNDER(lighting), \
        .call = "glLightModeli", .selector = {"GL_LIGHT_MODEL_TWO_SIDE", 0x0B52}, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS) \
    ROW(bool, local_viewer, , .key = "local_viewer", .type = SETTING_FLAG, UNDER(lighting), \
        .call = "glLightModeli", .selector = {"GL_LIGHT_MODEL_LOCAL_VIEWER", 0x0B51}, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS) \
    ROW(bool, separate_specular, , .key = "separate_specular", .type = SETTING_FLAG, \
        UNDER(lighting), .enums = gl_color_controls, \
        .call = "glLightModeli", .selector = {"GL_LIGHT_MODEL_COLOR_CONTROL", 0x81F8}, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS) \
    /* Which parts of the material follow the colour. They stand before their switch, since that \
     * overwrites those parts as it goes on. */ \
    ROW(MaterialFaces, color_material_face, , .key = "color_material_face", \
        CHOICE_OF(material_face), UNDER(lighting), .call = "glColorMaterial", \
        .group = GROUP_LIGHTING, .scope = SCOPE_COLOR_MATERIAL) \
    ROW(MaterialMode, color_material_mode, , .key = "color_material_mode", \
        CHOICE_OF(material_mode), UNDER(lighting), .call = "glColorMaterial", .argument = 1, \
        .group = GROUP_LIGHTING, .scope = SCOPE_COLOR_MATERIAL) \
    ROW(bool, color_material, , .key = "color_material", .type = SETTING_FLAG, UNDER(lighting), \
        .capability = {"GL_COLOR_MATERIAL", 0x0B57}, \
        .group = GROUP_LIGHTING, .scope = SCOPE_FIXED_NORMALS) \
    ROW(bool, normalize, , .key = "normalize", .type = SETTING_FLAG, \
        .capability = {"GL_NORMALIZE", 0x0BA1}, \
        .group = GROUP_TRANSFORM, .scope = SCOPE_FIXED_NORMALS, \
        .advice = "call normalize() in the vertex shader") \
    ROW(bool, rescale_normal, , .key = "rescale_normal", .type = SETTING_FLAG, \
        .capability = {"GL_RESCALE_NORMAL", 0x803A}, \
        .group = GROUP_TRANSFORM, .scope = SCOPE_FIXED_NORMALS, \
        .advice = "scale the normal in the vertex shader") \
    /* Back faces take a vertex shader's back colours. */ \
    ROW(bool, back_colors, , .key = "back_colors", .type = SETTING_FLAG, \
        .capability = {"GL_VERTEX_PROGRAM_TWO_SIDE_ARB", 0x8643}, .scope = SCOPE_SHADER_COLORS) \
    ROW(unsigned, clip_planes, , .key = "clip_planes", .type = SETTING_SET, \
        .capability = {"GL_CLIP_PLANE", 0x3000}, .members = MAX_CLIP_PLANES, \
        .group = GROUP_TRANSFORM, .traits = DROPS_POLYGONS) \
    ROW(bool, color_sum, , .key = "color_sum", .type = SETTING_FLAG, \
        .capability = {"GL_COLOR_SUM_EXT", 0x8458}, \
        .group = GROUP_FOG, .scope = SCOPE_COLOR_SUM) \
    ROW(Fog, fog, , .key = "fog", CHOICE_OF(fog), .capability = {"GL_FOG", 0x0B60}, \
        .call = "glFogi", .selector = {"GL_FOG_MODE", 0x0B65}, .initial = {{FOG_EXP}}, \
        .group = GROUP_FOG, .scope = SCOPE_FIXED_FRAGMENT) \
    ROW(FogSource, fog_source, , .key = "fog_source", CHOICE_OF(fog_source), \
        .call = "glFogi", .selector = {"GL_FOG_COORDINATE_SOURCE_EXT", 0x8450}, \
        .group = GROUP_FOG, .scope = SCOPE_FIXED_FOG_COORD) \
    ROW(bool, flat_shading, , .key = "flat_shading", .type = SETTING_FLAG, \
        .call = "glShadeModel", .enums = gl_shade_models, \
        .group = GROUP_LIGHTING, .scope = SCOPE_VERTEX_COLORS, \
        .advice = "varyings are always smooth: for flat shading give a face's vertices one value") \
    ROW(RasterMode, polygon_mode, [2], .key = "polygon_mode", CHOICE_OF(raster_mode), \
        .call = "glPolygonMode", .halves = HALVES_IN_CALL, \
        .group = GROUP_POLYGON, .scope = SCOPE_POLYGONS, .traits = DROPS_POLYGONS) \
    /* As polygon_offset, for polygons that are drawn as lines, and as points. */ \
    ROW(float, line_offset, [2], .key = "line_offset", .type = SETTING_NUMBERS, \
        .capability = {"GL_POLYGON_OFFSET_LINE", 0x2A02}, .call = "glPolygonOffset", \
        .group = GROUP_POLYGON, .scope = SCOPE_POLYGONS, .traits = SHIFTS_DEPTH) \
    ROW(float, point_offset, [2], .key = "point_offset", .type = SETTING_NUMBERS, \
        .capability = {"GL_POLYGON_OFFSET_POINT", 0x2A01}, .call = "glPolygonOffset", \
        .group = GROUP_POLYGON, .scope = SCOPE_POLYGONS, .traits = SHIFTS_DEPTH) \
    /* The pattern is STATE_POLYGON_STIPPLE. */ \
    ROW(bool, polygon_stipple, , .key = "polygon_stipple", .type = SETTING_FLAG, \
        .capability = {"GL_POLYGON_STIPPLE", 0x0B42}, \
        .group = GROUP_POLYGON, .scope = SCOPE_POLYGONS, .traits = DROPS_POLYGONS) \
    ROW(bool, polygon_smooth, , .key = "polygon_smooth", .type = SETTING_FLAG, \
        .capability = {"GL_POLYGON_SMOOTH", 0x0B41}, \
        .group = GROUP_POLYGON, .scope = SCOPE_POLYGONS, .traits = DROPS_POLYGONS) \
    ROW(bool, line_smooth, , .key = "line_smooth", .type = SETTING_FLAG, \
        .capability = {"GL_LINE_SMOOTH", 0x0B20}, .group = GROUP_LINE, .scope = SCOPE_LINES) \
    ROW(unsigned, line_stipple_factor, , .key = "line_stipple_factor", UP_TO(256), \
        .is_positive = true, .capability = {"GL_LINE_STIPPLE", 0x0B24}, \
        .call = "glLineStipple", .initial = {{1}}, .group = GROUP_LINE, .scope = SCOPE_LINES) \
    ROW(unsigned, line_stipple_pattern, , .key = "line_stipple_pattern", BITS_OF(0xFFFF), \
        UNDER(line_stipple_factor), .call = "glLineStipple", .argument = 1, \
        .initial = {{0xFFFF}}, .group = GROUP_LINE, .scope = SCOPE_LINES) \
    ROW(bool, point_smooth, , .key = "point_smooth", .type = SETTING_FLAG, \
        .capability = {"GL_POINT_SMOOTH", 0x0B10}, .group = GROUP_POINT, .scope = SCOPE_POINTS) \
    /* STATE_COORD_REPLACE says which texture coordinates a sprite's own replace. */ \
    ROW(bool, point_sprite, , .key = "point_sprite", .type = SETTING_FLAG, \
        .capability = {"GL_POINT_SPRITE", 0x8861}, .group = GROUP_POINT, .scope = SCOPE_POINTS) \
    ROW(SpriteOrigin, sprite_origin, , .key = "sprite_origin", CHOICE_OF(sprite_origin), \
        UNDER(point_sprite), .call = "glPointParameteri", \
        .selector = {"GL_POINT_SPRITE_COORD_ORIGIN", 0x8CA0}, \
        .group = GROUP_POINT, .scope = SCOPE_POINTS) \
    /* It combines the bits of bytes, and takes the place of blending. */ \
    ROW(LogicOp, logic_op, , .key = "logic_op", CHOICE_OF(logic_op), \
        .capability = {"GL_COLOR_LOGIC_OP", 0x0BF2}, .call = "glLogicOp", \
        .initial = {{LOGIC_COPY}}, .group = GROUP_COLOR_BUFFER, .traits = MIXES_WITH_TARGET) \
    ROW(Test, alpha_test, , .key = "alpha_test", CHOICE_OF(test), \
        .capability = {"GL_ALPHA_TEST", 0x0BC0}, \
        .call = "glAlphaFunc", .initial = {{TEST_ALWAYS}}, .initial_does_nothing = true, \
        .group = GROUP_COLOR_BUFFER, .traits = DROPS_FRAGMENTS, \
        .advice = "test in the fragment shader, and discard") \
    ROW(float, alpha_reference, , .key = "alpha_reference", .type = SETTING_NUMBERS, \
        UNDER(alpha_test), .call = "glAlphaFunc", .argument = 1, \
        .group = GROUP_COLOR_BUFFER)

// clang-format on

typedef enum BlendFactor {
    BLEND_OFF,
    BLEND_ZERO,
    BLEND_ONE,
    BLEND_SRC_COLOR,
    BLEND_ONE_MINUS_SRC_COLOR,
    BLEND_SRC_ALPHA,
    BLEND_ONE_MINUS_SRC_ALPHA,
    BLEND_DST_ALPHA,
    BLEND_ONE_MINUS_DST_ALPHA,
    BLEND_DST_COLOR,
    BLEND_ONE_MINUS_DST_COLOR,
    BLEND_SRC_ALPHA_SATURATE,
    BLEND_CONSTANT_COLOR,
    BLEND_ONE_MINUS_CONSTANT_COLOR,
    BLEND_CONSTANT_ALPHA,
    BLEND_ONE_MINUS_CONSTANT_ALPHA,
    BLEND_FACTOR_COUNT,
} BlendFactor;

/* The weights of the two colours. With no blending, all four are BLEND_OFF. */
typedef struct Blend {
    BlendFactor source;
    BlendFactor destination;
    BlendFactor alpha_source;
    BlendFactor alpha_destination;
} Blend;

typedef enum BlendEquation {
    EQUATION_ADD,
    EQUATION_SUBTRACT,
    EQUATION_REVERSE_SUBTRACT,
    EQUATION_MIN, /* these two ignore the weights */
    EQUATION_MAX,
    EQUATION_COUNT,
} BlendEquation;

/* Every stencil buffer has eight bits. */
enum { STENCIL_MAX = 255 };

typedef enum StencilOp {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT,
    STENCIL_DECREMENT,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
    STENCIL_OP_COUNT,
} StencilOp;

typedef enum Winding { WINDING_CCW, WINDING_CW, WINDING_COUNT } Winding;

typedef enum Cull { CULL_NONE, CULL_BACK, CULL_FRONT, CULL_BOTH, CULL_COUNT } Cull;

typedef enum Face { FACE_FRONT, FACE_BACK, FACE_COUNT } Face;

typedef enum MaterialFaces {
    MATERIAL_OF_BOTH,
    MATERIAL_OF_FRONT,
    MATERIAL_OF_BACK,
    MATERIAL_FACES_COUNT,
} MaterialFaces;

typedef enum MaterialMode {
    MATERIAL_AMBIENT_AND_DIFFUSE,
    MATERIAL_AMBIENT,
    MATERIAL_DIFFUSE,
    MATERIAL_SPECULAR,
    MATERIAL_EMISSION,
    MATERIAL_MODE_COUNT,
} MaterialMode;

typedef enum Fog { FOG_OFF, FOG_LINEAR, FOG_EXP, FOG_EXP2, FOG_COUNT } Fog;

typedef enum FogSource { FOG_FROM_DEPTH, FOG_FROM_COORDINATE, FOG_SOURCE_COUNT } FogSource;

/* Where one texture coordinate comes from. */
typedef enum TexGen {
    TEXGEN_OFF, /* the vertex's own */
    TEXGEN_OBJECT_LINEAR,
    TEXGEN_EYE_LINEAR,
    TEXGEN_SPHERE_MAP, /* these three need the normal */
    TEXGEN_REFLECTION_MAP,
    TEXGEN_NORMAL_MAP,
    TEXGEN_COUNT,
} TexGen;

/* What a primitive is drawn as. */
typedef enum RasterMode { RASTER_FILL, RASTER_LINE, RASTER_POINT, RASTER_MODE_COUNT } RasterMode;

/* The corner of a sprite at which its coordinates are 0. */
typedef enum SpriteOrigin { ORIGIN_UPPER_LEFT, ORIGIN_LOWER_LEFT, ORIGIN_COUNT } SpriteOrigin;

/* After OFF they are in GL's order, in which a place's bits are the operation's truth table. */
typedef enum LogicOp {
    LOGIC_OFF,
    LOGIC_CLEAR,
    LOGIC_AND,
    LOGIC_AND_REVERSE,
    LOGIC_COPY,
    LOGIC_AND_INVERTED,
    LOGIC_NOOP,
    LOGIC_XOR,
    LOGIC_OR,
    LOGIC_NOR,
    LOGIC_EQUIV,
    LOGIC_INVERT,
    LOGIC_OR_REVERSE,
    LOGIC_COPY_INVERTED,
    LOGIC_OR_INVERTED,
    LOGIC_NAND,
    LOGIC_SET,
    LOGIC_OP_COUNT,
} LogicOp;

typedef struct GlEnum {
    const char *name;
    unsigned value;
} GlEnum;

/* The entries for TEST_OFF, BLEND_OFF and CULL_NONE repeat a later one. */
extern const GlEnum gl_tests[TEST_COUNT];
extern const GlEnum gl_blend_factors[BLEND_FACTOR_COUNT];
extern const GlEnum gl_culls[CULL_COUNT];
extern const GlEnum gl_blend_equations[EQUATION_COUNT];
extern const GlEnum gl_stencil_ops[STENCIL_OP_COUNT];
extern const GlEnum gl_windings[WINDING_COUNT];
/* core/pipeline/shading.c has these. */
extern const GlEnum gl_material_faces[MATERIAL_FACES_COUNT];
extern const GlEnum gl_material_modes[MATERIAL_MODE_COUNT];
extern const GlEnum gl_color_controls[2];
extern const GlEnum gl_fogs[FOG_COUNT];
extern const GlEnum gl_fog_sources[FOG_SOURCE_COUNT];
/* core/pipeline/raster.c has these. */
extern const GlEnum gl_raster_modes[RASTER_MODE_COUNT];
extern const GlEnum gl_sprite_origins[ORIGIN_COUNT];
extern const GlEnum gl_logic_ops[LOGIC_OP_COUNT];
/* The faces that the halves of a setting are for. */
extern const GlEnum gl_faces[2];

/* What a field is made of, and how a file writes it. */
typedef enum SettingType {
    SETTING_FLAG,     /* a bool: true */
    SETTING_CHANNELS, /* four bools: rgb */
    SETTING_CHOICES,  /* enums: back, or [one, zero] */
    SETTING_NUMBERS,  /* floats: 0.5, or [1, 2] */
    SETTING_INTEGERS, /* unsigneds, which GL clamps to their range: 3 */
    SETTING_BITS,     /* unsigneds, of which GL keeps the low bits: 255 */
    SETTING_SET,      /* an unsigned with one bit a member: [0, 2] */
} SettingType;

/* Some settings hold their items twice. A file gives them once where the halves are equal. */
typedef enum SettingHalves {
    HALVES_NONE,
    HALVES_BY_CHANNEL, /* the call sets both, and its "Separate" form takes one after the other */
    HALVES_BY_FACE,    /* the call sets both, and its "Separate" form takes a face first */
    HALVES_IN_CALL,    /* the call itself takes a face first */
} SettingHalves;

/* A field of any type, item by item. Floats hold them all exactly, as they do for glGetFloatv. */
typedef struct SettingValue {
    float items[6];
} SettingValue;

/* The bits of glPushAttrib. */
typedef enum AttribBit {
    GROUP_POINT = 0x0002,
    GROUP_LINE = 0x0004,
    GROUP_POLYGON = 0x0008,
    GROUP_LIGHTING = 0x0040,
    GROUP_FOG = 0x0080,
    GROUP_DEPTH_BUFFER = 0x0100,
    GROUP_STENCIL_BUFFER = 0x0400,
    GROUP_TRANSFORM = 0x1000,
    GROUP_COLOR_BUFFER = 0x4000,
} AttribBit;

/* The draws that a setting bears on. Capture leaves it out of the others. */
typedef enum SettingScope {
    SCOPE_ALL_DRAWS,
    SCOPE_DEPTH_TARGET,
    SCOPE_STENCIL_TARGET,
    SCOPE_FIXED_NORMALS,  /* the fixed vertex stage runs, and reads normals */
    SCOPE_VERTEX_COLORS,  /* the fragment stage reads the vertices' colours */
    SCOPE_SHADER_COLORS,  /* and those come from a vertex shader */
    SCOPE_COLOR_MATERIAL, /* GL_COLOR_MATERIAL is on */
    SCOPE_FIXED_FRAGMENT,
    SCOPE_COLOR_SUM,       /* the fixed fragment stage runs, and the fixed lights do not decide */
    SCOPE_FIXED_FOG_COORD, /* the fixed vertex stage runs, and its fog coordinate is read */
    SCOPE_POLYGONS,        /* these three follow from the geometry: see raster.h */
    SCOPE_LINES,
    SCOPE_POINTS,
    SCOPE_COUNT,
} SettingScope;

/* What steps and analyses must know of a setting that is in use. */
typedef enum SettingTrait {
    MIXES_WITH_TARGET = 1, /* a pixel's new colour depends on its old one */
    DROPS_FRAGMENTS = 2,
    DROPS_POLYGONS = 4,
    SHIFTS_DEPTH = 8, /* gl_FragCoord.z no longer follows from the vertices' positions */
} SettingTrait;

typedef struct DrawSetting DrawSetting;
struct DrawSetting {
    const char *key; /* in a pipeline file */
    SettingType type;
    const Names *words;  /* of choices */
    const GlEnum *enums; /* of choices, or of a flag that GL does not take as a boolean */
    unsigned members;    /* how many a set can have */
    unsigned largest;    /* of integers or bits */
    bool is_positive;    /* numbers or integers must be above 0 */
    SettingHalves halves;
    /* An earlier row. While that one is not in use, this one has no effect. */
    const DrawSetting *parent;

    /* What glEnable takes to turn it on, if anything; a field of zeros then means off. Each member
     * of a set has its own, with the member's number added to this name and value. */
    GlEnum capability;
    const char *call;          /* the GL function that takes the field's items, if any */
    GlEnum selector;           /* its first argument, where it sets many things, as glFogi does */
    unsigned argument;         /* where the items start, if earlier rows share the call */
    SettingValue initial;      /* those items in a new context */
    bool initial_does_nothing; /* even with the capability on */
    AttribBit group;

    SettingScope scope;
    unsigned traits;
    const char *advice; /* lint's, for a level that lacks it; NULL stands for the parent's */

    /* These follow from the row's place and its field. */
    bool is_fixed;
    size_t offset; /* in Draw */
    size_t size;
};

#define AS_FIELD(type, field, bounds, ...) type field bounds;
#define AS_INDEX(type, field, ...) SETTING_##field,

typedef struct FixedFunction {
    FIXED_SETTINGS(AS_FIELD)
    TexGen texgen[MAX_TEXCOORDS][4]; /* for s, t, r and q; no row, since each unit has its own */
} FixedFunction;

enum { COMMON_SETTINGS(AS_INDEX) FIXED_SETTINGS(AS_INDEX) SETTING_COUNT };
extern const DrawSetting draw_settings[SETTING_COUNT];

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that the loop declares
#define FOR_EACH_SETTING(setting)                                                                  \
    for (const DrawSetting *setting = draw_settings; setting < draw_settings + SETTING_COUNT;      \
         setting++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct Draw Draw;

size_t setting_item_count(const DrawSetting *setting);
/* The number of items in one half; all of them for a setting that has none. */
size_t setting_half_count(const DrawSetting *setting);
bool setting_halves_differ(const DrawSetting *setting, const Draw *draw);
/* How many items a file or a message gives: one half, where the two are equal. */
size_t setting_shown_count(const DrawSetting *setting, const Draw *draw);
/* Copies the first half over the second. */
SettingValue setting_doubled(const DrawSetting *setting, SettingValue value);
/* The length of `enums`, or 0. */
size_t setting_enum_count(const DrawSetting *setting);
SettingValue setting_get(const DrawSetting *setting, const Draw *draw);
void setting_put(const DrawSetting *setting, Draw *draw, SettingValue value);
bool setting_equals(const DrawSetting *setting, const Draw *draw, SettingValue value);
/* The value in a draw that does not use the setting: off, or else GL's initial one. */
SettingValue setting_unused(const DrawSetting *setting);
bool setting_is_used(const DrawSetting *setting, const Draw *draw);

/* Whether a setting in use differs between colour and alpha, or between the stencil's faces. */
bool draw_sets_halves_apart(const Draw *draw);

/* Every new draw starts with this, since zeros would mask all colours. */
void draw_reset_settings(Draw *draw);
/* Leaves only what bears on a bitmap or a pixel rectangle, which have no vertices. */
void draw_drop_vertex_state(Draw *draw);
/* Whether a setting in use has one of these traits. */
bool draw_has_trait(const Draw *draw, unsigned traits);

#endif
