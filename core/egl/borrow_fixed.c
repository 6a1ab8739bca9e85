/* The fixed-function part of a borrowed context. The attribute stacks keep most of it. A board has
 * no desktop header, so the enums stand as numbers. */
#include "core/egl/borrow_state.h"

#include "core/pipeline/command.h"

enum {
    ALL_ATTRIBUTE_BITS = 0xFFFFF,
    CLIENT_VERTEX_ARRAY_BIT = 2,
    MODELVIEW = 0x1700,
    PROJECTION = 0x1701,
    TEXTURE = 0x1702,
    MODELVIEW_MATRIX = 0x0BA6,
    PROJECTION_MATRIX = 0x0BA7,
    TEXTURE_MATRIX = 0x0BA8,
    TEXTURE_COORD_ARRAY = 0x8078,
    MAX_TEXTURE_COORDS = 0x8871,
    FILL = 0x1B02,
    SMOOTH = 0x1D01,
    MAP_COLOR = 0x0D10,
    PROGRAM_BINDING = 0x8677,
    CLAMP_FRAGMENT_COLOR = 0x891B,
    CLAMP_READ_COLOR = 0x891C,
    FIXED_ONLY = 0x891D,
};

/* VERTEX_PROGRAM_ARB, FRAGMENT_PROGRAM_ARB */
static const GLenum program_targets[STAGE_COUNT] = {0x8620, 0x8804};
/* Beside those of draw_settings: POLYGON_STIPPLE */
static const GLenum switches[] = {0x0B42};
/* TEXTURE_GEN_S to Q; TEXTURE_1D, 2D, 3D, CUBE_MAP and RECTANGLE */
static const GLenum unit_switches[] = {0x0C60, 0x0C61, 0x0C62, 0x0C63, 0x0DE0,
                                       0x0DE1, 0x806F, 0x8513, 0x84F5};
/* VERTEX, NORMAL, COLOR, INDEX, EDGE_FLAG, FOG_COORD and SECONDARY_COLOR_ARRAY */
static const GLenum arrays[] = {0x8074, 0x8075, 0x8076, 0x8077, 0x8079, 0x8457, 0x845E};
/* The scale and the bias of red, green, blue and alpha in a pixel transfer. */
static const GLenum transfers[][2] = {
    {0x0D14, 0x0D15}, {0x0D18, 0x0D19}, {0x0D1A, 0x0D1B}, {0x0D1C, 0x0D1D}};

struct BorrowedFixed {
    ES2_CALL(ActiveTexture);
    ES2_CALL(Disable);
    ES2_CALL(GetFloatv);
    ES2_CALL(GetIntegerv);
    void (*BindProgramARB)(GLenum target, GLuint name);
    void (*ClampColor)(GLenum target, GLenum clamp);
    void (*ClientActiveTexture)(GLenum unit);
    void (*DisableClientState)(GLenum array);
    void (*GetProgramivARB)(GLenum target, GLenum name, GLint *value);
    void (*LoadIdentity)(void);
    void (*LoadMatrixf)(const GLfloat *matrix);
    void (*MatrixMode)(GLenum mode);
    void (*PixelTransferf)(GLenum name, GLfloat value);
    void (*PolygonMode)(GLenum face, GLenum mode);
    void (*PopAttrib)(void);
    void (*PopClientAttrib)(void);
    void (*PushAttrib)(GLbitfield mask);
    void (*PushClientAttrib)(GLbitfield mask);
    void (*ShadeModel)(GLenum mode);

    int version;
    GLuint units;
    GLint programs[STAGE_COUNT];
    GLfloat modelview[16];
    GLfloat projection[16];
    GLfloat texture_matrices[MAX_TEXCOORDS][16];
};

BorrowedFixed *borrow_fixed_create(Arena *arena, int version)
{
    BorrowedFixed *fixed = arena_new(arena, BorrowedFixed);
    // clang-format off
#define LOAD(name) LOAD_CALL(fixed, name)
    LOAD(ActiveTexture); LOAD(Disable); LOAD(GetFloatv); LOAD(GetIntegerv); LOAD(BindProgramARB);
    LOAD(ClampColor); LOAD(ClientActiveTexture); LOAD(DisableClientState); LOAD(GetProgramivARB);
    LOAD(LoadIdentity); LOAD(LoadMatrixf); LOAD(MatrixMode); LOAD(PixelTransferf);
    LOAD(PolygonMode); LOAD(PopAttrib); LOAD(PopClientAttrib); LOAD(PushAttrib);
    LOAD(PushClientAttrib); LOAD(ShadeModel);
#undef LOAD
    // clang-format on
    GLint units = 0;
    fixed->GetIntegerv(MAX_TEXTURE_COORDS, &units);
    fixed->units = units < MAX_TEXCOORDS ? (GLuint)units : MAX_TEXCOORDS;
    fixed->version = version;
    return fixed;
}

/* A matrix is copied out, since its own stack may be only two deep. */
static void take_matrix(const BorrowedFixed *fixed, GLenum mode, GLenum name, GLfloat *saved)
{
    fixed->GetFloatv(name, saved);
    fixed->MatrixMode(mode);
    fixed->LoadIdentity();
}

static void take_unit(BorrowedFixed *fixed, GLuint unit)
{
    fixed->ActiveTexture(GL_TEXTURE0 + unit);
    take_matrix(fixed, TEXTURE, TEXTURE_MATRIX, fixed->texture_matrices[unit]);
    for (size_t i = 0; i < COUNT_OF(unit_switches); i++)
        fixed->Disable(unit_switches[i]);
    fixed->ClientActiveTexture(GL_TEXTURE0 + unit);
    fixed->DisableClientState(TEXTURE_COORD_ARRAY);
}

static void reset_pixel_path(const BorrowedFixed *fixed)
{
    fixed->PixelTransferf(MAP_COLOR, 0);
    for (size_t i = 0; i < COUNT_OF(transfers); i++) {
        fixed->PixelTransferf(transfers[i][0], 1);
        fixed->PixelTransferf(transfers[i][1], 0);
    }
    if (fixed->version >= 30) {
        fixed->ClampColor(CLAMP_FRAGMENT_COLOR, FIXED_ONLY);
        fixed->ClampColor(CLAMP_READ_COLOR, FIXED_ONLY);
    }
}

void borrow_fixed_begin(BorrowedFixed *fixed)
{
    fixed->PushAttrib(ALL_ATTRIBUTE_BITS);
    fixed->PushClientAttrib(CLIENT_VERTEX_ARRAY_BIT);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        fixed->GetProgramivARB(program_targets[stage], PROGRAM_BINDING, &fixed->programs[stage]);
        fixed->Disable(program_targets[stage]);
    }
    FOR_EACH_SETTING (setting) {
        for (unsigned i = 0;
             setting->is_fixed && setting->capability.name && (i == 0 || i < setting->members); i++)
            fixed->Disable(setting->capability.value + i);
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        fixed->Disable(switches[i]);
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        fixed->DisableClientState(arrays[i]);
    for (GLuint unit = 0; unit < fixed->units; unit++)
        take_unit(fixed, unit);
    take_matrix(fixed, PROJECTION, PROJECTION_MATRIX, fixed->projection);
    take_matrix(fixed, MODELVIEW, MODELVIEW_MATRIX, fixed->modelview);
    fixed->PolygonMode(GL_FRONT_AND_BACK, FILL);
    fixed->ShadeModel(SMOOTH);
    reset_pixel_path(fixed);
}

void borrow_fixed_end(BorrowedFixed *fixed)
{
    for (GLuint unit = 0; unit < fixed->units; unit++) {
        fixed->ActiveTexture(GL_TEXTURE0 + unit);
        fixed->MatrixMode(TEXTURE);
        fixed->LoadMatrixf(fixed->texture_matrices[unit]);
    }
    fixed->MatrixMode(PROJECTION);
    fixed->LoadMatrixf(fixed->projection);
    fixed->MatrixMode(MODELVIEW);
    fixed->LoadMatrixf(fixed->modelview);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        fixed->BindProgramARB(program_targets[stage], (GLuint)fixed->programs[stage]);
    fixed->PopClientAttrib();
    fixed->PopAttrib();
}
