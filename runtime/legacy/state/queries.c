/* glGet and its kin. The bridge presents itself as OpenGL 2.1. */
#include "runtime/legacy/calls.h"
#include <string.h>

typedef struct QueryAnswer {
    float values[16];
    size_t count; /* 0 if the name is not known */
    bool is_color;
} QueryAnswer;

typedef struct QueryRow {
    GLenum name;
    float value;
} QueryRow;

static QueryAnswer answer_of(const float *values, size_t count, bool is_color)
{
    QueryAnswer answer = {{0}, count, is_color};
    (void)memcpy(answer.values, values, count * sizeof *values);
    return answer;
}

static QueryAnswer answer_from(const QueryRow *rows, size_t count, GLenum name)
{
    QueryAnswer answer = {{0}, 0, false};
    for (size_t i = 0; i < count; i++) {
        answer = rows[i].name == name ? answer_of(&rows[i].value, 1, false) : answer;
    }
    return answer;
}

static void give(QueryAnswer answer, GLenum name, GLenum type, void *values)
{
    if (answer.count == 0U) {
        legacy_lacks_enum("answer to the query", name);
    }
    legacy_answer(answer.values, answer.count, answer.is_color, type, values);
}

static QueryAnswer find_limit(GLenum name)
{
    const float side = (float)legacy_gpu_largest_texture();
    const float sides[] = {side, side};
    const float widths[] = {1, 255};
    // clang-format off
    const QueryRow rows[] = {
        {GL_MAX_TEXTURE_SIZE, side}, {GL_MAX_RECTANGLE_TEXTURE_SIZE_ARB, side},
        {GL_MAX_RENDERBUFFER_SIZE, side},
        {GL_MAX_3D_TEXTURE_SIZE, (float)legacy_largest_side(GL_TEXTURE_3D)},
        {GL_MAX_CUBE_MAP_TEXTURE_SIZE, (float)legacy_largest_side(GL_TEXTURE_CUBE_MAP)},
        {GL_MAX_TEXTURE_LOD_BIAS, 16},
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
        {GL_MAX_LIST_NESTING, LEGACY_LIST_NESTING}, {GL_MAX_EVAL_ORDER, MAP_MAX_ORDER},
        {GL_MAX_ELEMENTS_VERTICES, 3000}, {GL_MAX_ELEMENTS_INDICES, 3000},
        {GL_MAX_VERTEX_UNIFORM_COMPONENTS, LEGACY_UNIFORM_FLOATS},
        {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, LEGACY_UNIFORM_FLOATS}, {GL_MAX_VARYING_FLOATS, 32},
        {GL_SUBPIXEL_BITS, 4}, {GL_POINT_SIZE_GRANULARITY, 0.1F}, {GL_LINE_WIDTH_GRANULARITY, 0.1F},
        {GL_RGBA_MODE, 1}, {GL_INDEX_MODE, 0}, {GL_INDEX_BITS, 0}, {GL_STEREO, 0},
        {GL_AUX_BUFFERS, 0}, {GL_SAMPLES, 0}, {GL_SAMPLE_BUFFERS, 0}, {GL_MAX_SAMPLES, 0},
        {GL_NUM_COMPRESSED_TEXTURE_FORMATS, 0}, {GL_RENDER_MODE, GL_RENDER},
        {GL_PROGRAM_ERROR_POSITION_ARB, -1}, {GL_INDEX_ARRAY, 0}, {GL_PRIMITIVE_RESTART, 0},
    };
    // clang-format on
    const bool is_range = name == GL_POINT_SIZE_RANGE || name == GL_LINE_WIDTH_RANGE ||
                          name == GL_ALIASED_POINT_SIZE_RANGE ||
                          name == GL_ALIASED_LINE_WIDTH_RANGE;
    return is_range                       ? answer_of(widths, 2, false)
           : name == GL_MAX_VIEWPORT_DIMS ? answer_of(sides, 2, false)
                                          : answer_from(rows, LEGACY_COUNT(rows), name);
}

static float bits_of(const LegacyImage *image, unsigned channel)
{
    return image == NULL || (image->channels >> channel & 1U) == 0U ? 0.0F
           : legacy_is_float(image->format)                         ? 32.0F
                                                                    : 8.0F;
}

static QueryAnswer find_buffers(GLenum name)
{
    const LegacyContext *gl = legacy_gl;
    const LegacyFramebuffer *draw = gl->draw_framebuffer;
    const bool is_window = draw->id.name == 0U;
    const LegacyImage *image = is_window                   ? legacy_window_image()
                               : draw->attached[0] != NULL ? &draw->attached[0]->image
                                                           : NULL;
    const float accumulated = legacy_tables.clear_accumulation != NULL ? 16.0F : 0.0F;
    const float depth = draw->attached[ATTACHED_DEPTH] != NULL ? 24.0F : 0.0F;
    const float stencil = draw->attached[ATTACHED_STENCIL] != NULL ? 8.0F : 0.0F;
    // clang-format off
    const QueryRow rows[] = {
        {GL_RED_BITS, bits_of(image, 0)}, {GL_GREEN_BITS, bits_of(image, 1)},
        {GL_BLUE_BITS, bits_of(image, 2)}, {GL_ALPHA_BITS, bits_of(image, 3)},
        {GL_DEPTH_BITS, is_window ? (float)gl->window.depth_bits : depth},
        {GL_STENCIL_BITS, is_window ? (float)gl->window.stencil_bits : stencil},
        {GL_ACCUM_RED_BITS, accumulated}, {GL_ACCUM_GREEN_BITS, accumulated},
        {GL_ACCUM_BLUE_BITS, accumulated}, {GL_ACCUM_ALPHA_BITS, accumulated},
        {GL_DOUBLEBUFFER, is_window && gl->window.is_double ? 1.0F : 0.0F},
        {GL_DRAW_BUFFER, (float)draw->draw_buffers[0]},
        {GL_READ_BUFFER, (float)gl->read_framebuffer->read_buffer},
        {GL_DRAW_FRAMEBUFFER_BINDING, (float)draw->id.name},
        {GL_READ_FRAMEBUFFER_BINDING, (float)gl->read_framebuffer->id.name},
        {GL_RENDERBUFFER_BINDING, gl->renderbuffer != NULL ? (float)gl->renderbuffer->id.name : 0.0F},
    };
    // clang-format on
    const QueryRow numbered = {
        name, (float)draw->draw_buffers[(name - GL_DRAW_BUFFER0) % LEGACY_TARGETS]};
    return name - GL_DRAW_BUFFER0 < LEGACY_TARGETS ? answer_from(&numbered, 1, name)
                                                   : answer_from(rows, LEGACY_COUNT(rows), name);
}

static QueryAnswer find_binding(GLenum name)
{
    const LegacyContext *gl = legacy_gl;
    const LegacyClient *client = &gl->client;
    const GLuint *bound = gl->state.units[legacy_active_unit()].bound;
    // clang-format off
    const QueryRow rows[] = {
        {GL_TEXTURE_BINDING_1D, (float)bound[ON_1D]}, {GL_TEXTURE_BINDING_2D, (float)bound[ON_2D]},
        {GL_TEXTURE_BINDING_3D, (float)bound[ON_3D]},
        {GL_TEXTURE_BINDING_CUBE_MAP, (float)bound[ON_CUBE]},
        {GL_TEXTURE_BINDING_RECTANGLE_ARB, (float)bound[ON_RECTANGLE]},
        {GL_ARRAY_BUFFER_BINDING, (float)client->array_buffer},
        {GL_ELEMENT_ARRAY_BUFFER_BINDING, (float)client->arrays.elements},
        {GL_PIXEL_PACK_BUFFER_BINDING, (float)client->pack_buffer},
        {GL_PIXEL_UNPACK_BUFFER_BINDING, (float)client->unpack_buffer},
        {GL_VERTEX_ARRAY_BINDING, (float)client->arrays.id.name}, {GL_INDEX_ARRAY_BUFFER_BINDING, 0},
        {GL_CLIENT_ACTIVE_TEXTURE, (float)(GL_TEXTURE0 + client->active_set)},
        {GL_CURRENT_PROGRAM, gl->glsl != NULL ? (float)gl->glsl->id.name : 0.0F},
        {GL_LIST_INDEX, (float)gl->list}, {GL_LIST_MODE, (float)gl->list_mode},
        {GL_MODELVIEW_STACK_DEPTH, (float)(gl->matrix_counts[0] + 1U)},
        {GL_PROJECTION_STACK_DEPTH, (float)(gl->matrix_counts[1] + 1U)},
        {GL_TEXTURE_STACK_DEPTH,
         (float)(gl->matrix_counts[2U + legacy_active_unit() % TEXCOORD_SLOTS] + 1U)},
        {GL_ATTRIB_STACK_DEPTH, (float)gl->saved_count},
        {GL_CLIENT_ATTRIB_STACK_DEPTH, (float)gl->saved_client_count},
    };
    // clang-format on
    return answer_from(rows, LEGACY_COUNT(rows), name);
}

/* For each fixed array: its switch, size, type, stride, buffer and pointer. */
static const GLenum array_names[][6] = {
    {GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
    {GL_NORMAL_ARRAY, 0, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE,
     GL_NORMAL_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_POINTER},
    {GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE,
     GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER},
    {GL_SECONDARY_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY_SIZE, GL_SECONDARY_COLOR_ARRAY_TYPE,
     GL_SECONDARY_COLOR_ARRAY_STRIDE, GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING,
     GL_SECONDARY_COLOR_ARRAY_POINTER},
    {GL_FOG_COORD_ARRAY, 0, GL_FOG_COORD_ARRAY_TYPE, GL_FOG_COORD_ARRAY_STRIDE,
     GL_FOG_COORD_ARRAY_BUFFER_BINDING, GL_FOG_COORD_ARRAY_POINTER},
    {GL_EDGE_FLAG_ARRAY, 0, 0, GL_EDGE_FLAG_ARRAY_STRIDE, GL_EDGE_FLAG_ARRAY_BUFFER_BINDING,
     GL_EDGE_FLAG_ARRAY_POINTER},
    {GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE,
     GL_TEXTURE_COORD_ARRAY_STRIDE, GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING,
     GL_TEXTURE_COORD_ARRAY_POINTER},
};

static QueryAnswer describe_array(const LegacyPointer *array, const GLenum names[5], GLenum name)
{
    const QueryRow rows[] = {{names[0], array->is_enabled ? 1.0F : 0.0F},
                             {names[1], array->size > 0 ? (float)array->size : 4.0F},
                             {names[2], (float)(array->type != 0U ? array->type : GL_FLOAT)},
                             {names[3], (float)array->stride},
                             {names[4], (float)array->buffer}};
    return answer_from(rows, name != 0U ? LEGACY_COUNT(rows) : 0U, name);
}

static QueryAnswer find_client(GLenum name)
{
    const int *store = pixel_store_field(&legacy_gl->client.pack, &legacy_gl->client.unpack, name);
    const QueryRow row = {name, store != NULL ? (float)*store : 0.0F};
    QueryAnswer answer = answer_from(&row, store != NULL ? 1U : 0U, name);
    for (size_t i = 0; answer.count == 0U && i < LEGACY_COUNT(array_names); i++) {
        answer = describe_array(legacy_pointer_for(array_names[i][0]), array_names[i], name);
    }
    return answer;
}

static QueryAnswer find_part(const ValuePart *table, GLenum name, unsigned index)
{
    QueryAnswer answer = {{0}, 0, false};
    for (const ValuePart *part = table; part->name != 0U; part++) {
        if (part->name == name && index < state_info(part->key)->count) {
            answer = answer_of(&legacy_value(&legacy_gl->state, part->key, index)[part->first],
                               part->count, value_is_color(*part));
        }
    }
    return answer;
}

static QueryAnswer find_value(GLenum name)
{
    static const ValuePart parts[] = {{GL_MODELVIEW_MATRIX, STATE_MODELVIEW, 0, 16},
                                      {GL_PROJECTION_MATRIX, STATE_PROJECTION, 0, 16},
                                      {GL_TEXTURE_MATRIX, STATE_TEXTURE_MATRIX, 0, 16},
                                      {GL_POINT_SIZE, STATE_POINT_SIZE, 0, 1},
                                      {GL_DEPTH_RANGE, STATE_DEPTH_RANGE, 0, 2},
                                      {0, STATE_MODELVIEW, 0, 0}};
    const bool is_transposed = name - GL_TRANSPOSE_MODELVIEW_MATRIX < 3U;
    const GLenum plain =
        is_transposed ? GL_MODELVIEW_MATRIX + (name - GL_TRANSPOSE_MODELVIEW_MATRIX) : name;
    const QueryAnswer own =
        find_part(parts, plain, plain == GL_TEXTURE_MATRIX ? (unsigned)legacy_active_unit() : 0U);
    QueryAnswer answer = own.count > 0U ? own : find_part(other_parts, name, 0);
    if (is_transposed) {
        glrt_matrix_transpose(own.values, answer.values);
    }
    return answer;
}

static QueryAnswer find_field(GLenum name, bool is_of_unit)
{
    size_t member = 0;
    const LegacyField *field = legacy_find_field(name, is_of_unit, &member);
    return field == NULL ? (QueryAnswer){{0}, 0, false}
                         : answer_of(&legacy_field_place(&legacy_gl->state, field,
                                                         legacy_active_unit())[member],
                                     (field->kind & FIELD_SWITCH) != 0U ? 1U : field->count,
                                     (field->kind & FIELD_COLOR) != 0U);
}

void legacy_get(GLenum name, GLenum type, void *values)
{
    static QueryAnswer (*const finders[])(GLenum) = {find_value, find_client, find_binding,
                                                     find_buffers, find_limit};
    QueryAnswer answer = find_field(name, false);
    if (!legacy_gl->exists) {
        return; /* as in GL with no context */
    }
    for (size_t i = 0; answer.count == 0U && i < LEGACY_COUNT(finders); i++) {
        answer = finders[i](name);
    }
    /* A program may ask for what a later GL has, and go on without it. */
    if (answer.count == 0U && name >= GL_MAJOR_VERSION) {
        legacy_error(GL_INVALID_ENUM);
    } else {
        give(answer, name, type, values);
    }
}

GLboolean legacy_is_enabled(GLenum name)
{
    GLboolean values[16] = {0};
    legacy_get(name, GL_BOOL, values);
    return values[0];
}

const GLubyte *legacy_get_string(GLenum name)
{
    const char *text = name == GL_VENDOR                     ? "glstep"
                       : name == GL_RENDERER                 ? "glstep bridge"
                       : name == GL_VERSION                  ? "2.1 glstep bridge"
                       : name == GL_SHADING_LANGUAGE_VERSION ? "1.20"
                       : name == GL_EXTENSIONS               ? legacy_tables.extensions
                       : name == GL_PROGRAM_ERROR_STRING_ARB ? ""
                                                             : NULL;
    return legacy_gl->exists && legacy_check(text != NULL, GL_INVALID_ENUM) ? (const GLubyte *)text
                                                                            : NULL;
}

void legacy_get_light(GLenum light, GLenum name, GLenum type, void *values)
{
    give(find_part(light_parts, name, light - GL_LIGHT0), name, type, values);
}

void legacy_get_material(GLenum face, GLenum name, GLenum type, void *values)
{
    legacy_take_color(legacy_gl->state.current[SLOT_COLOR]);
    give(find_part(material_parts, name, face == GL_BACK ? 1U : 0U), name, type, values);
}

/* For glGetTexEnv, and for glGetTexGen, whose target is a coordinate. */
void legacy_get_unit(GLenum target, GLenum name, GLenum type, void *values)
{
    const unsigned unit = (unsigned)legacy_active_unit();
    const unsigned first = 4U * ((target - GL_S) % 4U);
    const ValuePart planes[] = {{GL_EYE_PLANE, STATE_TEXGEN_EYE_PLANES, first, 4},
                                {GL_OBJECT_PLANE, STATE_TEXGEN_OBJECT_PLANES, first, 4},
                                {0, STATE_MODELVIEW, 0, 0}};
    const QueryAnswer part = find_part(target - GL_S < 4U ? planes : other_parts, name, unit);
    give(part.count > 0U ? part : find_field(name == GL_TEXTURE_GEN_MODE ? target : name, true),
         name, type, values);
}

void legacy_get_clip_plane(GLenum plane, GLdouble *values)
{
    const ValuePart parts[] = {{plane, STATE_CLIP_PLANE, 0, 4}, {0, STATE_MODELVIEW, 0, 0}};
    give(find_part(parts, plane, plane - GL_CLIP_PLANE0), plane, GL_DOUBLE, values);
}

static LegacyTexture *texture_asked(GLenum target)
{
    return legacy_is_proxy(target) ? &legacy_gl->proxy : legacy_texture_for(target);
}

void legacy_get_texture(GLenum target, GLenum name, GLenum type, void *values)
{
    const QueryRow resident = {GL_TEXTURE_RESIDENT, 1};
    LegacyTexture *texture = texture_asked(target);
    size_t count = 0;
    if (texture != NULL) {
        const float *place = legacy_sampling_place(&texture->sampling, name, &count);
        give(place != NULL ? answer_of(place, count, count == 4U) : answer_from(&resident, 1, name),
             name, type, values);
    }
}

void legacy_get_level(GLenum target, GLint level, GLenum name, GLenum type, void *values)
{
    const LegacyTexture *texture = texture_asked(target);
    if (texture == NULL || !legacy_check(level >= 0 && level < LEGACY_LEVELS, GL_INVALID_VALUE)) {
        return;
    }
    const LegacyImage *image = &texture->image;
    const LegacyLevel size = texture->given[legacy_face_of(target)][level];
    const unsigned kind = (image->format + 5U) % 6U + 1U;
    const bool has_colors = kind <= LEGACY_RGB8;
    // clang-format off
    const QueryRow rows[] = {
        {GL_TEXTURE_WIDTH, (float)size.width}, {GL_TEXTURE_HEIGHT, (float)size.height},
        {GL_TEXTURE_DEPTH, (float)size.depth}, {GL_TEXTURE_BORDER, 0},
        {GL_TEXTURE_INTERNAL_FORMAT, (float)size.internal_format}, {GL_TEXTURE_COMPRESSED, 0},
        {GL_TEXTURE_RED_SIZE, has_colors ? bits_of(image, 0) : 0.0F},
        {GL_TEXTURE_GREEN_SIZE, bits_of(image, 1)}, {GL_TEXTURE_BLUE_SIZE, bits_of(image, 2)},
        {GL_TEXTURE_ALPHA_SIZE, bits_of(image, 3)},
        {GL_TEXTURE_LUMINANCE_SIZE, has_colors || kind == LEGACY_INTENSITY8 ? 0.0F : bits_of(image, 0)},
        {GL_TEXTURE_INTENSITY_SIZE, kind == LEGACY_INTENSITY8 ? bits_of(image, 0) : 0.0F},
    };
    // clang-format on
    give(answer_from(rows, LEGACY_COUNT(rows), name), name, type, values);
}

void legacy_get_pointer(GLenum name, void **pointer)
{
    *pointer = NULL;
    for (size_t i = 0; i < LEGACY_COUNT(array_names); i++) {
        if (array_names[i][5] == name) {
            *pointer = (void *)(uintptr_t)legacy_pointer_for(array_names[i][0])->pointer;
        }
    }
}

void legacy_get_generic(GLuint index, GLenum name, GLenum type, void *values)
{
    static const GLenum names[] = {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
                                   GL_VERTEX_ATTRIB_ARRAY_TYPE, GL_VERTEX_ATTRIB_ARRAY_STRIDE,
                                   GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING};
    if (!legacy_check(index < GENERIC_SLOTS, GL_INVALID_VALUE)) {
        return;
    }
    const LegacyPointer *array = &legacy_gl->client.arrays.pointers[SLOT_GENERIC + index];
    const QueryRow rows[] = {
        {GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, array->is_normalized ? 1.0F : 0.0F},
        {GL_VERTEX_ATTRIB_ARRAY_INTEGER, 0},
        {GL_VERTEX_ATTRIB_ARRAY_DIVISOR, 0}};
    const QueryAnswer own =
        name == GL_CURRENT_VERTEX_ATTRIB
            ? answer_of(legacy_gl->state.current[SLOT_GENERIC + index], 4, false)
            : answer_from(rows, LEGACY_COUNT(rows), name);
    give(own.count > 0U ? own : describe_array(array, names, name), name, type, values);
}

void legacy_get_generic_pointer(GLuint index, void **pointer)
{
    if (legacy_check(index < GENERIC_SLOTS, GL_INVALID_VALUE)) {
        *pointer =
            (void *)(uintptr_t)legacy_gl->client.arrays.pointers[SLOT_GENERIC + index].pointer;
    }
}
