/* The queries of lights, materials, texture units, textures and arrays. */
#include "runtime/legacy/calls.h"

void legacy_get_light(GLenum light, GLenum name, GLenum type, void *values)
{
    const LegacyAsk ask = {name, type, values};
    (void)legacy_check(legacy_tell_part(&ask, light_parts, light - GL_LIGHT0), GL_INVALID_ENUM);
}

void legacy_get_material(GLenum face, GLenum name, GLenum type, void *values)
{
    const LegacyAsk ask = {name, type, values};
    if (legacy_check((face == GL_FRONT || face == GL_BACK) && name != GL_AMBIENT_AND_DIFFUSE,
                     GL_INVALID_ENUM)) {
        legacy_take_color(legacy_gl->state.current[SLOT_COLOR]);
        legacy_expect_answer(&ask, legacy_tell_part(&ask, material_parts, face - GL_FRONT));
    }
}

static bool tell_unit_field(const LegacyAsk *ask, GLenum name)
{
    size_t member = 0;
    const LegacyField *field = legacy_find_field(name, true, &member);
    if (field == NULL || field->kind != (unsigned)FIELD_OF_UNIT) {
        return false;
    }
    return legacy_tell(ask, legacy_field_place(&legacy_gl->state, field, legacy_active_unit()), 1,
                       false);
}

void legacy_get_environment(GLenum target, GLenum name, GLenum type, void *values)
{
    const LegacyAsk ask = {name, type, values};
    const bool is_for_target =
        (name == GL_COORD_REPLACE) == (target == GL_POINT_SPRITE) &&
        (name == GL_TEXTURE_LOD_BIAS) == (target == GL_TEXTURE_FILTER_CONTROL);
    bool is_told = false;
    if (is_for_target && name - GL_S >= 4U) {
        is_told = name == GL_TEXTURE_ENV_COLOR || name == GL_COORD_REPLACE
                      ? legacy_tell_part(&ask, other_parts, (unsigned)legacy_active_unit())
                      : tell_unit_field(&ask, name);
    }
    (void)legacy_check(is_told, GL_INVALID_ENUM);
}

void legacy_get_texgen(GLenum coordinate, GLenum name, GLenum type, void *values)
{
    const LegacyAsk ask = {name, type, values};
    const unsigned lane = coordinate - GL_S;
    const ValuePart planes[] = {{GL_EYE_PLANE, STATE_TEXGEN_EYE_PLANES, 4U * lane, 4},
                                {GL_OBJECT_PLANE, STATE_TEXGEN_OBJECT_PLANES, 4U * lane, 4},
                                {0, STATE_MODELVIEW, 0, 0}};
    bool is_told = false;
    if (lane < 4U) {
        is_told = name == GL_TEXTURE_GEN_MODE
                      ? tell_unit_field(&ask, coordinate)
                      : legacy_tell_part(&ask, planes, (unsigned)legacy_active_unit());
    }
    (void)legacy_check(is_told, GL_INVALID_ENUM);
}

void legacy_get_clip_plane(GLenum plane, GLdouble *values)
{
    const unsigned index = plane - GL_CLIP_PLANE0;
    if (legacy_check(index < (unsigned)LEGACY_CLIP_PLANES, GL_INVALID_ENUM)) {
        legacy_answer(legacy_value(&legacy_gl->state, STATE_CLIP_PLANE, index), 4, false, GL_DOUBLE,
                      values);
    }
}

void legacy_get_texture(GLenum target, GLenum name, GLenum type, void *values)
{
    static const LegacyRow resident = {GL_TEXTURE_RESIDENT, 1};
    const LegacyAsk ask = {name, type, values};
    LegacyTexture *texture = legacy_texture_for(target);
    size_t count = 0;
    if (texture != NULL) {
        const float *place = legacy_sampling_place(&texture->sampling, name, &count);
        const bool is_color = name == GL_TEXTURE_BORDER_COLOR || name == GL_TEXTURE_PRIORITY;
        legacy_expect_answer(&ask, place != NULL ? legacy_tell(&ask, place, count, is_color)
                                                 : legacy_tell_row(&ask, &resident, 1));
    }
}

static bool tell_kind(const LegacyAsk *ask, LegacyBits bits)
{
    const int sizes[] = {bits.red,       bits.green,     bits.blue, bits.alpha,
                         bits.luminance, bits.intensity, bits.depth};
    const GLenum place = (ask->name - GL_TEXTURE_RED_TYPE) % (GLenum)LEGACY_COUNT(sizes);
    const LegacyRow row = {GL_TEXTURE_RED_TYPE + place, sizes[place] > 0 ? bits.kind : GL_NONE};
    return legacy_tell_row(ask, &row, 1);
}

void legacy_get_level(GLenum target, GLint level, GLenum name, GLenum type, void *values)
{
    const LegacyAsk ask = {name, type, values};
    const LegacyTexture *texture =
        legacy_is_proxy(target) ? &legacy_gl->proxy : legacy_texture_for(target);
    if (texture == NULL ||
        !legacy_check(level >= 0 && level < (GLint)LEGACY_LEVELS, GL_INVALID_VALUE)) {
        return;
    }
    const LegacyLevel given = texture->given[legacy_face_of(target)][level];
    LegacyImage image = {.format = LEGACY_NO_FORMAT};
    const bool is_known = legacy_describe_format(&image, given.internal_format);
    const LegacyBits bits = legacy_bits_of(is_known ? &image : NULL);
    // clang-format off
    const LegacyRow rows[] = {
        {GL_TEXTURE_WIDTH, given.width}, {GL_TEXTURE_HEIGHT, given.height},
        {GL_TEXTURE_DEPTH, given.depth}, {GL_TEXTURE_BORDER, 0}, {GL_TEXTURE_COMPRESSED, 0},
        {GL_TEXTURE_INTERNAL_FORMAT, given.internal_format != 0U ? given.internal_format : GL_RGBA},
        {GL_TEXTURE_RED_SIZE, bits.red}, {GL_TEXTURE_GREEN_SIZE, bits.green},
        {GL_TEXTURE_BLUE_SIZE, bits.blue}, {GL_TEXTURE_ALPHA_SIZE, bits.alpha},
        {GL_TEXTURE_LUMINANCE_SIZE, bits.luminance}, {GL_TEXTURE_INTENSITY_SIZE, bits.intensity},
        {GL_TEXTURE_DEPTH_SIZE, bits.depth}, {GL_TEXTURE_STENCIL_SIZE, bits.stencil},
    };
    // clang-format on
    if (!legacy_tell_row(&ask, rows, LEGACY_COUNT(rows))) {
        legacy_expect_answer(&ask, tell_kind(&ask, bits));
    }
}

/* The names of an array's state. It may lack a size or a type. */
typedef struct ArrayNames {
    GLenum array;
    GLenum size;
    GLenum type;
    GLenum stride;
    GLenum buffer;
    GLenum pointer;
} ArrayNames;

static const ArrayNames fixed_arrays[] = {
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

static bool describe_array(const LegacyAsk *ask, const LegacyPointer *array,
                           const ArrayNames *names)
{
    const int first_size = names->array == GL_SECONDARY_COLOR_ARRAY ? (int)3 : (int)4;
    const LegacyRow rows[] = {{names->array, array->is_enabled ? 1 : 0},
                              {names->size, array->size > 0 ? array->size : first_size},
                              {names->type, array->type != 0U ? array->type : GL_FLOAT},
                              {names->stride, array->stride},
                              {names->buffer, array->buffer}};
    return legacy_tell_row(ask, rows, LEGACY_COUNT(rows));
}

bool legacy_tell_array(const LegacyAsk *ask)
{
    bool is_told = false;
    for (size_t i = 0; !is_told && i < LEGACY_COUNT(fixed_arrays); i++) {
        is_told = describe_array(ask, legacy_pointer_for(fixed_arrays[i].array), &fixed_arrays[i]);
    }
    return is_told;
}

void legacy_get_pointer(GLenum name, void **pointer)
{
    *pointer = name == GL_SELECTION_BUFFER_POINTER ? legacy_gl->selection.buffer : NULL;
    for (size_t i = 0; i < LEGACY_COUNT(fixed_arrays); i++) {
        if (fixed_arrays[i].pointer == name) {
            *pointer = (void *)(uintptr_t)legacy_pointer_for(fixed_arrays[i].array)->pointer;
        }
    }
}

void legacy_get_generic(GLuint index, GLenum name, GLenum type, void *values)
{
    static const ArrayNames names = {
        GL_VERTEX_ATTRIB_ARRAY_ENABLED,        GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,           GL_VERTEX_ATTRIB_ARRAY_STRIDE,
        GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, GL_VERTEX_ATTRIB_ARRAY_POINTER};
    const LegacyAsk ask = {name, type, values};
    if (!legacy_check(index < (GLuint)GENERIC_SLOTS, GL_INVALID_VALUE)) {
        return;
    }
    const GLuint slot = (GLuint)SLOT_GENERIC + index;
    const LegacyPointer *array = &legacy_gl->client.arrays.pointers[slot];
    const LegacyRow rows[] = {{GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, array->is_normalized ? 1 : 0},
                              {GL_VERTEX_ATTRIB_ARRAY_INTEGER, 0},
                              {GL_VERTEX_ATTRIB_ARRAY_DIVISOR, 0}};
    if (name == GL_CURRENT_VERTEX_ATTRIB) {
        legacy_answer(legacy_gl->state.current[slot], 4, false, type, values);
    } else if (!legacy_tell_row(&ask, rows, LEGACY_COUNT(rows))) {
        (void)legacy_check(describe_array(&ask, array, &names), GL_INVALID_ENUM);
    } else {
        /* It has been told. */
    }
}

void legacy_get_generic_pointer(GLuint index, void **pointer)
{
    if (legacy_check(index < (GLuint)GENERIC_SLOTS, GL_INVALID_VALUE)) {
        const LegacyPointer *arrays = &legacy_gl->client.arrays.pointers[SLOT_GENERIC];
        *pointer = (void *)(uintptr_t)arrays[index].pointer;
    }
}
