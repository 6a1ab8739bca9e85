/* Making, comparing and naming types. */
#include "shader/tree/type.h"

#include <string.h>

/* By BaseType, then rows. */
static const char *const vector_names[][4] = {
    [TYPE_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
    [TYPE_INT] = {"int", "ivec2", "ivec3", "ivec4"},
    [TYPE_FLOAT] = {"float", "vec2", "vec3", "vec4"},
};

/* By columns, then rows. */
static const char *const matrix_names[3][3] = {
    {"mat2", "mat2x3", "mat2x4"},
    {"mat3x2", "mat3", "mat3x4"},
    {"mat4x2", "mat4x3", "mat4"},
};

static const char *const sampler_names[TARGET_COUNT][2] = {
    [TARGET_1D] = {"sampler1D", "sampler1DShadow"},
    [TARGET_2D] = {"sampler2D", "sampler2DShadow"},
    [TARGET_3D] = {"sampler3D", NULL},
    [TARGET_CUBE] = {"samplerCube", NULL},
    [TARGET_RECTANGLE] = {"sampler2DRect", "sampler2DRectShadow"},
};

void struct_add_field(Arena *arena, Struct *structure, Field field)
{
    vec_push(arena, &structure->fields, field);
    structure->components += type_components(field.type);
    structure->has_sampler |= type_has_sampler(field.type);
    structure->has_array |= type_has_array(field.type);
    if (field.type.structure && field.type.structure->depth >= structure->depth)
        structure->depth = field.type.structure->depth + 1;
}

int struct_find_field(const Struct *structure, const char *name)
{
    for (size_t i = 0; i < structure->fields.count; i++)
        if (strcmp(structure->fields.items[i].name, name) == 0)
            return (int)i;
    return -1;
}

Type type_void(void)
{
    return (Type){.base = TYPE_VOID};
}

Type type_vector(BaseType base, unsigned rows)
{
    return (Type){.base = base, .rows = (unsigned char)rows, .columns = 1};
}

Type type_float(unsigned rows)
{
    return type_vector(TYPE_FLOAT, rows);
}

Type type_matrix(unsigned columns, unsigned rows)
{
    return (Type){
        .base = TYPE_FLOAT, .rows = (unsigned char)rows, .columns = (unsigned char)columns};
}

Type type_sampler(TextureTarget target, bool shadow)
{
    return (Type){
        .base = TYPE_SAMPLER, .rows = 1, .columns = 1, .target = target, .shadow = shadow};
}

Type type_struct(Struct *structure)
{
    return (Type){.base = TYPE_STRUCT, .structure = structure};
}

Type type_array(Type element, unsigned length)
{
    element.length = length;
    return element;
}

Type type_element(Type type)
{
    if (type.length > 0)
        return type_array(type, 0);
    return type_vector(type.base, type.columns > 1 ? type.rows : 1);
}

bool type_equal(Type a, Type b)
{
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns && a.length == b.length &&
           a.structure == b.structure && a.target == b.target && a.shadow == b.shadow;
}

bool type_is_numeric(Type type)
{
    return type.length == 0 && type.base >= TYPE_BOOL && type.base <= TYPE_FLOAT;
}

bool type_is_scalar(Type type)
{
    return type_is_numeric(type) && type.rows == 1;
}

bool type_is_vector(Type type)
{
    return type_is_numeric(type) && type.rows > 1 && type.columns == 1;
}

bool type_is_matrix(Type type)
{
    return type_is_numeric(type) && type.columns > 1;
}

bool type_has_sampler(Type type)
{
    return type.base == TYPE_SAMPLER || (type.structure && type.structure->has_sampler);
}

bool type_has_array(Type type)
{
    return type.length > 0 || (type.structure && type.structure->has_array);
}

size_t type_components(Type type)
{
    const size_t one =
        type.structure ? type.structure->components : (size_t)type.rows * type.columns;
    return type.length > 0 ? one * type.length : one;
}

const char *type_name(Type type)
{
    if (type.structure)
        return type.structure->name;
    if (type.base == TYPE_SAMPLER) {
        const char *name = sampler_names[type.target][type.shadow];
        return name ? name : "sampler";
    }
    if (type.base == TYPE_VOID || type.rows < 1 || type.rows > 4)
        return "void";
    if (type.columns > 1)
        return matrix_names[type.columns - 2][type.rows - 2];
    return vector_names[type.base][type.rows - 1];
}

const char *type_describe(Arena *arena, Type type)
{
    return type.length > 0 ? arena_format(arena, "%s[%u]", type_name(type), type.length)
                           : type_name(type);
}

static bool is_size(char digit)
{
    return digit >= '2' && digit <= '4';
}

static bool parse_matrix(const char *size, Type *type)
{
    if (!is_size(size[0]))
        return false;
    const bool oblong = size[1] == 'x' && is_size(size[2]) && size[3] == '\0';
    *type = type_matrix((unsigned)(size[0] - '0'), (unsigned)(size[oblong ? 2 : 0] - '0'));
    return oblong || size[1] == '\0';
}

static bool parse_sampler(const char *name, Type *type)
{
    for (int i = 0; i < TARGET_COUNT * 2; i++) {
        *type = type_sampler((TextureTarget)(i / 2), i % 2);
        if (string_equal(name, sampler_names[i / 2][i % 2]))
            return true;
    }
    return false;
}

bool type_parse(const char *name, Type *type)
{
    if (string_starts_with(name, "mat"))
        return parse_matrix(name + 3, type);
    if (string_starts_with(name, "sampler"))
        return parse_sampler(name, type);
    for (BaseType base = TYPE_BOOL; base <= TYPE_FLOAT; base++) {
        for (unsigned rows = 1; rows <= 4; rows++) {
            const char *candidate = vector_names[base][rows - 1];
            if (name[0] == candidate[0] && strcmp(name, candidate) == 0) {
                *type = type_vector(base, rows);
                return true;
            }
        }
    }
    *type = type_void();
    return strcmp(name, "void") == 0;
}

unsigned type_index_count(Type type)
{
    if (type.length > 0)
        return type.length;
    return type_is_matrix(type) ? type.columns : type_is_vector(type) ? type.rows : 0;
}
