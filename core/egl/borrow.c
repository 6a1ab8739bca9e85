/* Enums that ES 2.0's header lacks stand as numbers, with their names beside them. */
#include "core/egl/borrow.h"

#include "core/egl/borrow_state.h"
#include "core/pipeline/command.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ATTRIBUTES = 16,
    CONTEXT_PROFILE_MASK = 0x9126,
    CORE_PROFILE_BIT = 1,
    READ_FRAMEBUFFER = 0x8CA8,
    READ_FRAMEBUFFER_BINDING = 0x8CAA,
    VERTEX_ARRAY_BINDING = 0x85B5,
    SAMPLER_BINDING = 0x8919,
};

typedef enum IntegerKind { SWITCH, PIXEL_STORE, BUFFER } IntegerKind;

/* State of one integer that starts as 0, and the first versions that have it. The switches of
 * draw_settings are not repeated here. */
static const struct {
    IntegerKind kind;
    GLenum name;
    int desktop;
    int es;
    GLenum target;
} integers[] = {
    {SWITCH, GL_DITHER, 10, 20, 0},
    {SWITCH, GL_SAMPLE_ALPHA_TO_COVERAGE, 13, 20, 0},
    {SWITCH, GL_SCISSOR_TEST, 10, 20, 0},
    {SWITCH, 0x8C89, 30, 30, 0},         /* RASTERIZER_DISCARD */
    {SWITCH, 0x8F9D, 31, NEVER, 0},      /* PRIMITIVE_RESTART */
    {SWITCH, 0x8D69, 43, 30, 0},         /* PRIMITIVE_RESTART_FIXED_INDEX */
    {SWITCH, 0x0BF2, 11, NEVER, 0},      /* COLOR_LOGIC_OP */
    {SWITCH, 0x0B41, 10, NEVER, 0},      /* POLYGON_SMOOTH */
    {PIXEL_STORE, 0x0CF0, 10, NEVER, 0}, /* UNPACK_SWAP_BYTES */
    {PIXEL_STORE, 0x0CF2, 10, 30, 0},    /* UNPACK_ROW_LENGTH */
    {PIXEL_STORE, 0x0CF3, 10, 30, 0},    /* UNPACK_SKIP_ROWS */
    {PIXEL_STORE, 0x0CF4, 10, 30, 0},    /* UNPACK_SKIP_PIXELS */
    {PIXEL_STORE, 0x0D00, 10, NEVER, 0}, /* PACK_SWAP_BYTES */
    {PIXEL_STORE, 0x0D02, 10, 30, 0},    /* PACK_ROW_LENGTH */
    {PIXEL_STORE, 0x0D03, 10, 30, 0},    /* PACK_SKIP_ROWS */
    {PIXEL_STORE, 0x0D04, 10, 30, 0},    /* PACK_SKIP_PIXELS */
    {BUFFER, GL_ARRAY_BUFFER_BINDING, 15, 20, GL_ARRAY_BUFFER},
    {BUFFER, 0x88ED, 21, 30, 0x88EB}, /* PIXEL_PACK_BUFFER */
    {BUFFER, 0x88EF, 21, 30, 0x88EC}, /* PIXEL_UNPACK_BUFFER */
};

static const GLenum blend_names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                     GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                     GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

// clang-format off
#define ES2_CALLS(CALL) \
    CALL(ActiveTexture); CALL(BindBuffer); CALL(BindFramebuffer); CALL(BindRenderbuffer); \
    CALL(BindTexture); CALL(BlendEquationSeparate); CALL(BlendFuncSeparate); CALL(ClearColor); \
    CALL(ClearDepthf); CALL(ColorMask); CALL(CullFace); CALL(DepthFunc); CALL(DepthMask); \
    CALL(DepthRangef); CALL(Disable); CALL(DisableVertexAttribArray); CALL(Enable); \
    CALL(EnableVertexAttribArray); CALL(FrontFace); CALL(GetBooleanv); CALL(GetFloatv); CALL(GetIntegerv); \
    CALL(GetString); CALL(GetVertexAttribfv); CALL(GetVertexAttribiv); \
    CALL(GetVertexAttribPointerv); CALL(PixelStorei); CALL(Scissor); CALL(UseProgram); \
    CALL(VertexAttrib4fv); CALL(VertexAttribPointer); CALL(Viewport)
// clang-format on

typedef struct GlEntryPoints {
    ES2_CALLS(ES2_CALL);
    void (*BindSampler)(GLuint unit, GLuint name);
    void (*BindVertexArray)(GLuint name);
    void (*GenVertexArrays)(GLsizei count, GLuint *names);
    void (*DeleteVertexArrays)(GLsizei count, const GLuint *names);
} GlEntryPoints;

typedef struct SavedAttribute {
    GLint enabled, size, type, normalized, stride, buffer;
    void *pointer;
    GLfloat current[4];
} SavedAttribute;

struct Borrowed {
    GlEntryPoints gl;
    EGLContext context; /* none under GLX */
    bool is_es;
    int version;
    BorrowedFixed *fixed;     /* NULL unless it is a compatibility context */
    BorrowedStorage *storage; /* for CONTEXT_COMPUTE, which needs none of what follows */
    GLuint own_vertex_array;
    GLuint units;
    GLuint attribute_count;

    GLint values[COUNT_OF(integers)];
    GLint switches[SETTING_COUNT];
    GLint viewport[4], scissor[4];
    GLboolean color_mask[4];
    GLfloat clear_color[4];
    GLint blend[COUNT_OF(blend_names)];
    GLint depth_test, depth_mask, cull_mode, front_face;
    GLfloat clear_depth, depth_range[2];
    GLint pack_alignment, unpack_alignment;
    GLint program, framebuffer, read_framebuffer, renderbuffer, vertex_array, indices;
    GLint active_unit, textures[MAX_UNITS], samplers[MAX_UNITS];
    SavedAttribute attributes[MAX_ATTRIBUTES];
};

static bool since(const Borrowed *borrowed, int desktop, int es)
{
    return borrowed->version >= (borrowed->is_es ? es : desktop);
}

static GLint integer(const Borrowed *borrowed, GLenum name)
{
    GLint value = 0;
    borrowed->gl.GetIntegerv(name, &value);
    return value;
}

/* In SC 2.0 a state is read only by the call of its own type (section 6.1.2). */
static GLboolean boolean(const Borrowed *borrowed, GLenum name)
{
    GLboolean value = GL_FALSE;
    borrowed->gl.GetBooleanv(name, &value);
    return value;
}

static GLuint at_most(GLint value, GLuint limit)
{
    return (GLuint)value < limit ? (GLuint)value : limit;
}

static void load_calls(GlEntryPoints *calls)
{
#define LOAD(name) LOAD_CALL(calls, name)
    ES2_CALLS(LOAD);
    LOAD(BindSampler);
    LOAD(BindVertexArray);
    LOAD(GenVertexArrays);
    LOAD(DeleteVertexArrays);
#undef LOAD
}

/* "4.5 (Compatibility Profile) Mesa", "OpenGL ES 3.2 NVIDIA" */
static void parse_version(Borrowed *borrowed, const char *text)
{
    char *end;
    borrowed->is_es = string_starts_with(text, "OpenGL ");
    borrowed->version = 10 * (int)strtol(text + strcspn(text, "0123456789"), &end, 10);
    if (*end == '.')
        borrowed->version += (int)strtol(end + 1, NULL, 10) % 10;
}

Borrowed *borrow_create(Arena *arena, ContextApi api, Error *error)
{
    Borrowed *borrowed = arena_new(arena, Borrowed);
    load_calls(&borrowed->gl);
    const GLubyte *version = borrowed->gl.GetString ? borrowed->gl.GetString(GL_VERSION) : NULL;
    if (!version) {
        error_set(error, ERROR_USAGE, "no GL context is current on this thread");
        return NULL;
    }
    parse_version(borrowed, (const char *)version);
    const bool is_core =
        since(borrowed, 32, NEVER) && integer(borrowed, CONTEXT_PROFILE_MASK) & CORE_PROFILE_BIT;
    const bool is_compatible = !borrowed->is_es && !is_core;
    const struct {
        bool is_met;
        const char *name;
    } needs[] = {[CONTEXT_DESKTOP] = {is_compatible, "a compatibility profile"},
                 [CONTEXT_ES] = {since(borrowed, 41, 20), "OpenGL ES 2.0"},
                 [CONTEXT_COMPUTE] = {since(borrowed, 45, 31), "OpenGL ES 3.1 or OpenGL 4.5"}};
    if (!needs[api].is_met) {
        error_set(error, ERROR_UNSUPPORTED, "the current context is '%s', and this level needs %s",
                  version, needs[api].name);
        return NULL;
    }
    borrowed->context = eglGetCurrentContext();
    if (api == CONTEXT_COMPUTE) {
        borrowed->storage = borrow_storage_create(arena);
        return borrowed;
    }
    borrowed->units = at_most(integer(borrowed, GL_MAX_TEXTURE_IMAGE_UNITS), MAX_UNITS);
    if (since(borrowed, 20, 20))
        borrowed->attribute_count =
            at_most(integer(borrowed, GL_MAX_VERTEX_ATTRIBS), MAX_ATTRIBUTES);
    if (is_compatible)
        borrowed->fixed = borrow_fixed_create(arena, borrowed->version);
    if (since(borrowed, 30, 30))
        borrowed->gl.GenVertexArrays(1, &borrowed->own_vertex_array);
    return borrowed;
}

static bool is_current(const Borrowed *borrowed)
{
    return eglGetCurrentContext() == borrowed->context && borrowed->gl.GetString(GL_VERSION);
}

void borrow_destroy(Borrowed *borrowed)
{
    if (borrowed->own_vertex_array && is_current(borrowed))
        borrowed->gl.DeleteVertexArrays(1, &borrowed->own_vertex_array);
}

static void apply_integer(const Borrowed *borrowed, size_t row, GLint value)
{
    const GlEntryPoints *gl = &borrowed->gl;
    if (!since(borrowed, integers[row].desktop, integers[row].es))
        return;
    if (integers[row].kind == SWITCH)
        (value ? gl->Enable : gl->Disable)(integers[row].name);
    else if (integers[row].kind == PIXEL_STORE)
        gl->PixelStorei(integers[row].name, value);
    else
        gl->BindBuffer(integers[row].target, (GLuint)value);
}

/* borrow_fixed.c sees to the switches of the fixed stages. */
static bool is_common_switch(const DrawSetting *setting)
{
    return setting->capability.name && !setting->is_fixed;
}

static void apply_switches(const Borrowed *borrowed, const GLint on[SETTING_COUNT])
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (is_common_switch(&draw_settings[i]))
            (on[i] ? borrowed->gl.Enable : borrowed->gl.Disable)(draw_settings[i].capability.value);
    }
}

static void save_settings(Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        if (since(borrowed, integers[i].desktop, integers[i].es))
            borrowed->values[i] = integers[i].kind == SWITCH ? boolean(borrowed, integers[i].name)
                                                             : integer(borrowed, integers[i].name);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (is_common_switch(&draw_settings[i]))
            borrowed->switches[i] = boolean(borrowed, draw_settings[i].capability.value);
    }
    gl->GetIntegerv(GL_VIEWPORT, borrowed->viewport);
    gl->GetIntegerv(GL_SCISSOR_BOX, borrowed->scissor);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, borrowed->color_mask);
    gl->GetFloatv(GL_COLOR_CLEAR_VALUE, borrowed->clear_color);
    borrowed->pack_alignment = integer(borrowed, GL_PACK_ALIGNMENT);
    borrowed->unpack_alignment = integer(borrowed, GL_UNPACK_ALIGNMENT);
    borrowed->active_unit = integer(borrowed, GL_ACTIVE_TEXTURE);
    borrowed->framebuffer = integer(borrowed, GL_FRAMEBUFFER_BINDING);
    borrowed->renderbuffer = integer(borrowed, GL_RENDERBUFFER_BINDING);
    if (since(borrowed, 20, 20))
        borrowed->program = integer(borrowed, GL_CURRENT_PROGRAM);
    if (since(borrowed, 30, 30))
        borrowed->read_framebuffer = integer(borrowed, READ_FRAMEBUFFER_BINDING);
}

static void reset_settings(const Borrowed *borrowed)
{
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        apply_integer(borrowed, i, 0);
    apply_switches(borrowed, (const GLint[SETTING_COUNT]){0});
    borrowed->gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    borrowed->gl.ActiveTexture(GL_TEXTURE0);
    borrowed->gl.DepthMask(GL_TRUE);
    borrowed->gl.FrontFace(GL_CCW);
    if (since(borrowed, 20, 20)) {
        borrowed->gl.UseProgram(0);
        borrowed->gl.BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    }
}

static void restore_settings(const Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    const GLint *box = borrowed->viewport;
    gl->Viewport(box[0], box[1], box[2], box[3]);
    box = borrowed->scissor;
    gl->Scissor(box[0], box[1], box[2], box[3]);
    const GLboolean *mask = borrowed->color_mask;
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    const GLfloat *color = borrowed->clear_color;
    gl->ClearColor(color[0], color[1], color[2], color[3]);
    gl->PixelStorei(GL_PACK_ALIGNMENT, borrowed->pack_alignment);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, borrowed->unpack_alignment);
    gl->ActiveTexture((GLenum)borrowed->active_unit);
    if (since(borrowed, 20, 20))
        gl->UseProgram((GLuint)borrowed->program);
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        apply_integer(borrowed, i, borrowed->values[i]);
    apply_switches(borrowed, borrowed->switches);
}

/* In a compatibility context the attribute stack holds these. */
static void take_tests(Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    for (size_t i = 0; i < COUNT_OF(blend_names); i++)
        borrowed->blend[i] = integer(borrowed, blend_names[i]);
    borrowed->depth_test = integer(borrowed, GL_DEPTH_FUNC);
    borrowed->depth_mask = boolean(borrowed, GL_DEPTH_WRITEMASK);
    borrowed->cull_mode = integer(borrowed, GL_CULL_FACE_MODE);
    borrowed->front_face = integer(borrowed, GL_FRONT_FACE);
    gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &borrowed->clear_depth);
    gl->GetFloatv(GL_DEPTH_RANGE, borrowed->depth_range);
    gl->DepthRangef(0, 1);
}

static void restore_tests(const Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    const GLint *blend = borrowed->blend;
    gl->BlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
    gl->BlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
    gl->DepthFunc((GLenum)borrowed->depth_test);
    gl->DepthMask(borrowed->depth_mask != 0);
    gl->CullFace((GLenum)borrowed->cull_mode);
    gl->FrontFace((GLenum)borrowed->front_face);
    gl->ClearDepthf(borrowed->clear_depth);
    gl->DepthRangef(borrowed->depth_range[0], borrowed->depth_range[1]);
}

static void restore_framebuffers(const Borrowed *borrowed)
{
    borrowed->gl.BindFramebuffer(GL_FRAMEBUFFER, (GLuint)borrowed->framebuffer);
    borrowed->gl.BindRenderbuffer(GL_RENDERBUFFER, (GLuint)borrowed->renderbuffer);
    if (since(borrowed, 30, 30))
        borrowed->gl.BindFramebuffer(READ_FRAMEBUFFER, (GLuint)borrowed->read_framebuffer);
}

static void take_units(Borrowed *borrowed)
{
    for (GLuint unit = 0; unit < borrowed->units; unit++) {
        borrowed->gl.ActiveTexture(GL_TEXTURE0 + unit);
        borrowed->textures[unit] = integer(borrowed, GL_TEXTURE_BINDING_2D);
        borrowed->samplers[unit] = since(borrowed, 33, 30) ? integer(borrowed, SAMPLER_BINDING) : 0;
        if (borrowed->samplers[unit])
            borrowed->gl.BindSampler(unit, 0);
    }
}

static void restore_units(const Borrowed *borrowed)
{
    for (GLuint unit = 0; unit < borrowed->units; unit++) {
        borrowed->gl.ActiveTexture(GL_TEXTURE0 + unit);
        borrowed->gl.BindTexture(GL_TEXTURE_2D, (GLuint)borrowed->textures[unit]);
        if (borrowed->samplers[unit])
            borrowed->gl.BindSampler(unit, (GLuint)borrowed->samplers[unit]);
    }
}

static void take_array(const GlEntryPoints *gl, GLuint index, SavedAttribute *saved)
{
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &saved->enabled);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_SIZE, &saved->size);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_TYPE, &saved->type);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &saved->normalized);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &saved->stride);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &saved->buffer);
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &saved->pointer);
    gl->DisableVertexAttribArray(index);
}

static void restore_array(const GlEntryPoints *gl, GLuint index, const SavedAttribute *saved)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)saved->buffer);
    gl->VertexAttribPointer(index, saved->size, (GLenum)saved->type, saved->normalized != 0,
                            saved->stride, saved->pointer);
    if (saved->enabled)
        gl->EnableVertexAttribArray(index);
}

/* A vertex array object, where there are any, puts all the arrays aside at once. In a compatibility
 * context the attribute stack holds the current values. */
static void take_vertices(Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    if (borrowed->own_vertex_array) {
        borrowed->vertex_array = integer(borrowed, VERTEX_ARRAY_BINDING);
        gl->BindVertexArray(borrowed->own_vertex_array);
    } else if (since(borrowed, 15, 20)) {
        borrowed->indices = integer(borrowed, GL_ELEMENT_ARRAY_BUFFER_BINDING);
    }
    for (GLuint i = 0; i < borrowed->attribute_count; i++) {
        if (!borrowed->own_vertex_array)
            take_array(gl, i, &borrowed->attributes[i]);
        if (!borrowed->fixed)
            gl->GetVertexAttribfv(i, GL_CURRENT_VERTEX_ATTRIB, borrowed->attributes[i].current);
    }
}

static void restore_vertices(const Borrowed *borrowed)
{
    const GlEntryPoints *gl = &borrowed->gl;
    if (borrowed->own_vertex_array)
        gl->BindVertexArray((GLuint)borrowed->vertex_array);
    else if (since(borrowed, 15, 20))
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, (GLuint)borrowed->indices);
    for (GLuint i = 0; i < borrowed->attribute_count; i++) {
        if (!borrowed->own_vertex_array)
            restore_array(gl, i, &borrowed->attributes[i]);
        if (!borrowed->fixed)
            gl->VertexAttrib4fv(i, borrowed->attributes[i].current);
    }
}

bool borrow_begin(Borrowed *borrowed, Error *error)
{
    if (!is_current(borrowed))
        return fail(error, ERROR_USAGE, "the context that was current at the start no longer is");
    if (borrowed->storage) {
        borrow_storage_begin(borrowed->storage);
        return true;
    }
    save_settings(borrowed);
    take_vertices(borrowed);
    if (borrowed->fixed)
        borrow_fixed_begin(borrowed->fixed);
    else
        take_tests(borrowed);
    take_units(borrowed);
    reset_settings(borrowed);
    return true;
}

/* The attribute stack writes the draw buffers into whichever framebuffer is bound. */
void borrow_end(Borrowed *borrowed)
{
    if (borrowed->storage) {
        borrow_storage_end(borrowed->storage);
        return;
    }
    restore_framebuffers(borrowed);
    if (borrowed->fixed)
        borrow_fixed_end(borrowed->fixed);
    else
        restore_tests(borrowed);
    restore_units(borrowed);
    restore_vertices(borrowed);
    restore_settings(borrowed);
}
