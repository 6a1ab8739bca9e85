/* glGet, glIsEnabled and glGetString. The bridge presents itself as OpenGL 2.1. Each finder answers
 * the names that it knows, and returns whether it did. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

static bool find_limit(const LegacyAsk *ask)
{
    static const float widths[] = {1.0F, 255.0F};
    const int side = legacy_gpu_largest_texture();
    const int side_3d = legacy_largest_side(GL_TEXTURE_3D);
    const int side_cube = legacy_largest_side(GL_TEXTURE_CUBE_MAP);
    const float sides[] = {(float)side, (float)side};
    // clang-format off
    const LegacyRow rows[] = {
        {GL_MAX_TEXTURE_SIZE, side}, {GL_MAX_RECTANGLE_TEXTURE_SIZE_ARB, side},
        {GL_MAX_RENDERBUFFER_SIZE, side}, {GL_MAX_3D_TEXTURE_SIZE, side_3d},
        {GL_MAX_CUBE_MAP_TEXTURE_SIZE, side_cube}, {GL_MAX_TEXTURE_LOD_BIAS, 16},
        {GL_MAX_TEXTURE_UNITS, TEXCOORD_SLOTS}, {GL_MAX_TEXTURE_COORDS, TEXCOORD_SLOTS},
        {GL_MAX_TEXTURE_IMAGE_UNITS, LEGACY_UNITS}, {GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, LEGACY_UNITS},
        {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, LEGACY_UNITS}, {GL_MAX_VERTEX_ATTRIBS, GENERIC_SLOTS},
        {GL_MAX_DRAW_BUFFERS, LEGACY_TARGETS}, {GL_MAX_COLOR_ATTACHMENTS, LEGACY_TARGETS},
        {GL_MAX_LIGHTS, LEGACY_LIGHTS}, {GL_MAX_CLIP_PLANES, LEGACY_CLIP_PLANES},
        {GL_MAX_MODELVIEW_STACK_DEPTH, LEGACY_MATRIX_DEPTH},
        {GL_MAX_PROJECTION_STACK_DEPTH, LEGACY_MATRIX_DEPTH},
        {GL_MAX_TEXTURE_STACK_DEPTH, LEGACY_MATRIX_DEPTH},
        {GL_MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB, LEGACY_MATRIX_DEPTH},
        {GL_MAX_PROGRAM_MATRICES_ARB, 8}, {GL_MAX_ATTRIB_STACK_DEPTH, LEGACY_ATTRIB_DEPTH},
        {GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, LEGACY_ATTRIB_DEPTH},
        {GL_MAX_NAME_STACK_DEPTH, LEGACY_NAME_DEPTH}, {GL_MAX_PIXEL_MAP_TABLE, LEGACY_MAP_SIZE},
        {GL_MAX_LIST_NESTING, LEGACY_LIST_NESTING}, {GL_MAX_EVAL_ORDER, MAP_MAX_ORDER},
        {GL_MAX_ELEMENTS_VERTICES, 3000}, {GL_MAX_ELEMENTS_INDICES, 3000},
        {GL_MAX_VERTEX_UNIFORM_COMPONENTS, LEGACY_UNIFORM_FLOATS},
        {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, LEGACY_UNIFORM_FLOATS}, {GL_MAX_VARYING_FLOATS, 32},
        {GL_SUBPIXEL_BITS, 4}, {GL_POINT_SIZE_GRANULARITY, 0.1}, {GL_LINE_WIDTH_GRANULARITY, 0.1},
        {GL_RGBA_MODE, 1}, {GL_INDEX_MODE, 0}, {GL_INDEX_BITS, 0}, {GL_STEREO, 0},
        {GL_AUX_BUFFERS, 0}, {GL_SAMPLES, 0}, {GL_SAMPLE_BUFFERS, 0}, {GL_MAX_SAMPLES, 0},
        {GL_NUM_COMPRESSED_TEXTURE_FORMATS, 0}, {GL_PROGRAM_ERROR_POSITION_ARB, -1},
        {GL_FEEDBACK_BUFFER_SIZE, 0}, {GL_FEEDBACK_BUFFER_TYPE, GL_2D},
    };
    // clang-format on
    const GLenum name = ask->name;
    if (name == GL_POINT_SIZE_RANGE || name == GL_LINE_WIDTH_RANGE ||
        name == GL_ALIASED_POINT_SIZE_RANGE || name == GL_ALIASED_LINE_WIDTH_RANGE) {
        return legacy_tell(ask, widths, 2, false);
    }
    if (name == GL_MAX_VIEWPORT_DIMS || name == GL_COMPRESSED_TEXTURE_FORMATS) {
        return legacy_tell(ask, sides, name == GL_MAX_VIEWPORT_DIMS ? 2U : 0U, false);
    }
    return legacy_tell_row(ask, rows, LEGACY_COUNT(rows));
}

static const LegacyImage *image_at(const LegacyFramebuffer *framebuffer, size_t point)
{
    const LegacyTexture *texture = framebuffer->attached[point];
    return texture != NULL ? &texture->image : NULL;
}

/* Of a framebuffer object, the first that is attached. */
static const LegacyImage *drawn_colors(void)
{
    const LegacyFramebuffer *draw = legacy_gl->draw_framebuffer;
    const LegacyImage *image = draw->id.name == 0U ? legacy_window_image() : NULL;
    for (size_t i = 0; image == NULL && i < (size_t)LEGACY_TARGETS; i++) {
        image = image_at(draw, i);
    }
    return image;
}

static bool find_buffers(const LegacyAsk *ask)
{
    const LegacyContext *gl = legacy_gl;
    const LegacyFramebuffer *draw = gl->draw_framebuffer;
    const bool is_window = draw->id.name == 0U;
    const LegacyBits colors = legacy_bits_of(drawn_colors());
    const LegacyBits depths = legacy_bits_of(image_at(draw, ATTACHED_DEPTH));
    const LegacyBits stencils = legacy_bits_of(image_at(draw, ATTACHED_STENCIL));
    const double accumulated = is_window && legacy_tables.clear_accumulation != NULL ? 16.0 : 0.0;
    const GLenum numbered = (ask->name - GL_DRAW_BUFFER0) % (GLenum)LEGACY_TARGETS;
    // clang-format off
    const LegacyRow rows[] = {
        {GL_RED_BITS, colors.red}, {GL_GREEN_BITS, colors.green}, {GL_BLUE_BITS, colors.blue},
        {GL_ALPHA_BITS, colors.alpha}, {GL_RGBA_FLOAT_MODE_ARB, colors.kind == GL_FLOAT ? 1 : 0},
        {GL_DEPTH_BITS, is_window ? gl->window.depth_bits : depths.depth},
        {GL_STENCIL_BITS, is_window ? gl->window.stencil_bits : stencils.stencil},
        {GL_ACCUM_RED_BITS, accumulated}, {GL_ACCUM_GREEN_BITS, accumulated},
        {GL_ACCUM_BLUE_BITS, accumulated}, {GL_ACCUM_ALPHA_BITS, accumulated},
        {GL_DOUBLEBUFFER, is_window && gl->window.is_double ? 1 : 0},
        {GL_DRAW_BUFFER, draw->draw_buffers[0]},
        {GL_DRAW_BUFFER0 + numbered, draw->draw_buffers[numbered]},
        {GL_READ_BUFFER, gl->read_framebuffer->read_buffer},
        {GL_DRAW_FRAMEBUFFER_BINDING, draw->id.name},
        {GL_READ_FRAMEBUFFER_BINDING, gl->read_framebuffer->id.name},
        {GL_RENDERBUFFER_BINDING, gl->renderbuffer != NULL ? gl->renderbuffer->id.name : 0U},
    };
    // clang-format on
    return legacy_tell_row(ask, rows, LEGACY_COUNT(rows));
}

static bool find_binding(const LegacyAsk *ask)
{
    const LegacyContext *gl = legacy_gl;
    const LegacyClient *client = &gl->client;
    const GLuint *bound = gl->state.units[legacy_active_unit()].bound;
    const GLenum map = (ask->name - GL_PIXEL_MAP_I_TO_I_SIZE) % (GLenum)PIXEL_MAPS;
    const size_t map_size = gl->pixel_maps[map].count;
    // clang-format off
    const LegacyRow rows[] = {
        {GL_TEXTURE_BINDING_1D, bound[ON_1D]}, {GL_TEXTURE_BINDING_2D, bound[ON_2D]},
        {GL_TEXTURE_BINDING_3D, bound[ON_3D]}, {GL_TEXTURE_BINDING_CUBE_MAP, bound[ON_CUBE]},
        {GL_TEXTURE_BINDING_RECTANGLE_ARB, bound[ON_RECTANGLE]},
        {GL_ARRAY_BUFFER_BINDING, client->array_buffer},
        {GL_ELEMENT_ARRAY_BUFFER_BINDING, client->arrays.elements},
        {GL_PIXEL_PACK_BUFFER_BINDING, client->pack_buffer},
        {GL_PIXEL_UNPACK_BUFFER_BINDING, client->unpack_buffer},
        {GL_VERTEX_ARRAY_BINDING, client->arrays.id.name}, {GL_INDEX_ARRAY_BUFFER_BINDING, 0},
        {GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE0 + client->active_set},
        {GL_CURRENT_PROGRAM, gl->glsl != NULL ? gl->glsl->id.name : 0U},
        {GL_LIST_INDEX, gl->list}, {GL_LIST_MODE, gl->list_mode},
        {GL_ATTRIB_STACK_DEPTH, (double)gl->saved_count},
        {GL_CLIENT_ATTRIB_STACK_DEPTH, (double)gl->saved_client_count},
        {GL_RENDER_MODE, gl->selection.take_batch != NULL ? GL_SELECT : GL_RENDER},
        {GL_NAME_STACK_DEPTH, (double)gl->selection.name_count},
        {GL_SELECTION_BUFFER_SIZE, (double)gl->selection.size},
        {GL_PIXEL_MAP_I_TO_I_SIZE + map, map_size > 0U ? (double)map_size : 1.0},
    };
    // clang-format on
    return legacy_tell_row(ask, rows, LEGACY_COUNT(rows));
}

static bool find_store(const LegacyAsk *ask)
{
    const int *field =
        pixel_store_field(&legacy_gl->client.pack, &legacy_gl->client.unpack, ask->name);
    const LegacyRow row = {ask->name, field != NULL ? *field : 0};
    return legacy_tell_row(ask, &row, field != NULL ? 1U : 0U);
}

/* The names of a matrix, of its transpose and of its stack's depth. */
static bool tell_matrix(const LegacyAsk *ask, const GLenum names[3], GLenum mode)
{
    static const StateKey keys[] = {STATE_MODELVIEW, STATE_PROJECTION, STATE_TEXTURE_MATRIX,
                                    STATE_PROGRAM_MATRIX};
    const unsigned set = (unsigned)legacy_active_unit();
    const bool is_of_program = mode >= GL_MATRIX0_ARB;
    const unsigned index = is_of_program ? mode - GL_MATRIX0_ARB : mode == GL_TEXTURE ? set : 0U;
    const StateKey key = keys[is_of_program ? 3U : mode - GL_MODELVIEW];
    if (ask->name != names[0] && ask->name != names[1] && ask->name != names[2]) {
        return false;
    }
    if (!legacy_check(index < state_info(key)->count, GL_INVALID_OPERATION)) {
        return true;
    }
    const unsigned first = is_of_program ? 2U + (unsigned)TEXCOORD_SLOTS : mode - GL_MODELVIEW;
    const LegacyRow depth = {names[2], (double)legacy_gl->matrix_counts[first + index] + 1.0};
    const float *matrix = legacy_value(&legacy_gl->state, key, index);
    float transposed[16];
    glrt_matrix_transpose(matrix, transposed);
    return ask->name == names[2]
               ? legacy_tell_row(ask, &depth, 1)
               : legacy_tell(ask, ask->name == names[0] ? matrix : transposed, 16, false);
}

static bool find_matrix(const LegacyAsk *ask)
{
    static const GLenum names[4][3] = {
        {GL_MODELVIEW_MATRIX, GL_TRANSPOSE_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH},
        {GL_PROJECTION_MATRIX, GL_TRANSPOSE_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH},
        {GL_TEXTURE_MATRIX, GL_TRANSPOSE_TEXTURE_MATRIX, GL_TEXTURE_STACK_DEPTH},
        {GL_CURRENT_MATRIX_ARB, GL_TRANSPOSE_CURRENT_MATRIX_ARB,
         GL_CURRENT_MATRIX_STACK_DEPTH_ARB}};
    bool is_told = false;
    for (GLenum i = 0; !is_told && i < 4U; i++) {
        is_told = tell_matrix(ask, names[i],
                              i < 3U ? GL_MODELVIEW + i : (GLenum)legacy_gl->state.matrix_mode);
    }
    return is_told;
}

static bool find_value(const LegacyAsk *ask)
{
    LegacyState *state = &legacy_gl->state;
    if (ask->name == GL_POINT_SIZE) {
        return legacy_tell(ask, legacy_value(state, STATE_POINT_SIZE, 0), 1, false);
    }
    if (ask->name == GL_DEPTH_RANGE) {
        return legacy_tell(ask, legacy_value(state, STATE_DEPTH_RANGE, 0), 2, true);
    }
    return ask->name != GL_TEXTURE_ENV_COLOR && ask->name != GL_COORD_REPLACE &&
           legacy_tell_part(ask, other_parts, 0);
}

typedef struct CurrentValue {
    GLenum name;
    bool is_of_raster;
    const float *values;
    size_t count;
    bool is_color;
} CurrentValue;

static bool find_current(const LegacyAsk *ask)
{
    const LegacyState *state = &legacy_gl->state;
    const LegacyRaster *raster = &state->raster;
    const size_t unit = legacy_active_unit();
    const size_t set = (size_t)SLOT_TEXCOORD + unit % (size_t)TEXCOORD_SLOTS;
    const CurrentValue rows[] = {
        {GL_CURRENT_COLOR, false, state->current[SLOT_COLOR], 4, true},
        {GL_CURRENT_SECONDARY_COLOR, false, state->current[SLOT_SECONDARY_COLOR], 4, true},
        {GL_CURRENT_NORMAL, false, state->current[SLOT_NORMAL], 3, true},
        {GL_CURRENT_FOG_COORD, false, state->current[SLOT_FOG_COORD], 1, false},
        {GL_CURRENT_TEXTURE_COORDS, false, state->current[set], 4, false},
        {GL_CURRENT_RASTER_POSITION, true, raster->at, 4, false},
        {GL_CURRENT_RASTER_POSITION_VALID, true, &raster->is_valid, 1, false},
        {GL_CURRENT_RASTER_COLOR, true, raster->values[SLOT_COLOR], 4, true},
        {GL_CURRENT_RASTER_SECONDARY_COLOR, true, raster->values[SLOT_SECONDARY_COLOR], 4, true},
        {GL_CURRENT_RASTER_DISTANCE, true, raster->values[SLOT_FOG_COORD], 1, false},
        {GL_CURRENT_RASTER_TEXTURE_COORDS, true, raster->values[set], 4, false}};
    const CurrentValue *row = NULL;
    for (size_t i = 0; i < LEGACY_COUNT(rows); i++) {
        row = rows[i].name == ask->name ? &rows[i] : row;
    }
    if (row == NULL) {
        return false;
    }
    if (row->is_of_raster && raster->defect != NULL) {
        legacy_lacks(raster->defect);
    } else if (row->name == GL_CURRENT_RASTER_TEXTURE_COORDS && raster->is_generated) {
        legacy_lacks("raster position with generated texture coordinates");
    } else {
        (void)legacy_tell(ask, row->values, row->count, row->is_color);
    }
    return true;
}

/* The state keeps what it was given, where GL keeps a flag or clamps. */
static float as_kept(const LegacyField *field, float value)
{
    const GLenum name = field->name;
    if (name == GL_COLOR_WRITEMASK || name == GL_DEPTH_WRITEMASK || name == GL_EDGE_FLAG ||
        name == GL_LIGHT_MODEL_TWO_SIDE || name == GL_LIGHT_MODEL_LOCAL_VIEWER ||
        name == GL_MAP_COLOR || name == GL_MAP_STENCIL) {
        return value != 0.0F ? 1.0F : 0.0F;
    }
    if (name == GL_ALPHA_TEST_REF || name == GL_COLOR_CLEAR_VALUE || name == GL_BLEND_COLOR) {
        const bool clamps = legacy_clamps(legacy_gl->state.clamps[1], drawn_colors());
        return clamps ? fminf(fmaxf(value, 0.0F), 1.0F) : value;
    }
    return name == GL_ACCUM_CLEAR_VALUE ? fminf(fmaxf(value, -1.0F), 1.0F) : value;
}

static bool find_switch(const LegacyAsk *ask)
{
    /* Tracers ask for these two before each draw of arrays. */
    static const LegacyRow never_on[] = {{GL_INDEX_ARRAY, 0}, {GL_PRIMITIVE_RESTART, 0}};
    size_t member = 0;
    const LegacyField *field = legacy_find_field(ask->name, false, &member);
    const LegacyPointer *array = legacy_pointer_for(ask->name);
    if (field != NULL && (field->kind & (unsigned)FIELD_SWITCH) != 0U) {
        const float *set = legacy_field_place(&legacy_gl->state, field, legacy_active_unit());
        return legacy_tell(ask, &set[member], 1, false);
    }
    if (array != NULL) {
        const float is_on = array->is_enabled ? 1.0F : 0.0F;
        return legacy_tell(ask, &is_on, 1, false);
    }
    return legacy_tell_row(ask, never_on, LEGACY_COUNT(never_on));
}

static bool find_field(const LegacyAsk *ask)
{
    size_t member = 0;
    const LegacyField *field = legacy_find_field(ask->name, false, &member);
    float values[4];
    if (field == NULL || (field->kind & ((unsigned)FIELD_OF_UNIT | (unsigned)FIELD_SWITCH)) != 0U) {
        return false;
    }
    for (size_t i = 0; i < field->count; i++) {
        values[i] = as_kept(field, legacy_field_place(&legacy_gl->state, field, 0)[i]);
    }
    return legacy_tell(ask, values, field->count,
                       (field->kind & (unsigned)FIELD_COLOR) != 0U ||
                           ask->name == GL_ALPHA_TEST_REF);
}

typedef struct QueryFinder {
    bool (*tells)(const LegacyAsk *ask);
} QueryFinder;

void legacy_get(GLenum name, GLenum type, void *values)
{
    static const QueryFinder finders[] = {
        {find_matrix},       {find_current}, {find_field},   {find_switch},  {find_value},
        {legacy_tell_array}, {find_store},   {find_binding}, {find_buffers}, {find_limit}};
    const LegacyAsk ask = {name, type, values};
    bool is_told = !legacy_gl->exists; /* as in GL, where nothing happens with no context */
    for (size_t i = 0; !is_told && i < LEGACY_COUNT(finders); i++) {
        is_told = finders[i].tells(&ask);
    }
    /* All of GL 2.1's names from there on have an answer. A program may ask for what a later GL
     * has, and go on without it. */
    if (!is_told && name >= GL_MAJOR_VERSION) {
        legacy_error(GL_INVALID_ENUM);
    } else {
        legacy_expect_answer(&ask, is_told);
    }
}

GLboolean legacy_is_enabled(GLenum name)
{
    GLboolean is_on = 0;
    const LegacyAsk ask = {name, GL_BOOL, &is_on};
    if (legacy_gl->exists) {
        (void)legacy_check(find_switch(&ask), GL_INVALID_ENUM);
    }
    return is_on;
}

const GLubyte *legacy_get_string(GLenum name)
{
    const void *text = name == GL_VENDOR                     ? "glstep"
                       : name == GL_RENDERER                 ? "glstep bridge"
                       : name == GL_VERSION                  ? "2.1 glstep bridge"
                       : name == GL_SHADING_LANGUAGE_VERSION ? "1.20"
                       : name == GL_EXTENSIONS               ? legacy_tables.extensions
                       : name == GL_PROGRAM_ERROR_STRING_ARB ? ""
                                                             : NULL;
    return legacy_gl->exists && legacy_check(text != NULL, GL_INVALID_ENUM) ? text : NULL;
}
