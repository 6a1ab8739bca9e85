/* NumPy's .npy, versions 1 to 3: a Python dictionary that describes the array, then its bytes. */
#include "core/array/formats.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC_SIZE = 6, MAX_HEADER = 1 << 16, HEADER_ALIGNMENT = 64 };

static const char HOST_ORDER = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';

static double widen_half(const void *bytes)
{
    uint16_t bits;
    memcpy(&bits, bytes, sizeof bits);
    const int exponent = (int)(bits >> 10U & 0x1fU);
    const double fraction = bits & 0x3ffU;
    const double special = fraction == 0 ? INFINITY : NAN;
    const double finite =
        exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 1024, exponent - 25);
    return copysign(exponent == 0x1f ? special : finite, bits >> 15U ? -1 : 1);
}

static double widen_int64(const void *bytes)
{
    int64_t value;
    memcpy(&value, bytes, sizeof value);
    return (double)value;
}

static double widen_uint64(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return (double)value;
}

/* As in NumPy, a long double is this machine's own. */
static double widen_long_double(const void *bytes)
{
    long double value = 0;
    memcpy(&value, bytes, sizeof value < 16 ? sizeof value : 16);
    return (double)value;
}

typedef struct NpyType {
    const char *code;
    ElementType type;
    size_t scalar_size;
    double (*convert)(const void *bytes); /* NULL where the bytes are the type's own */
} NpyType;

static const NpyType types[] = {
    {"f4", ELEMENT_FLOAT32, 4, NULL},
    {"f8", ELEMENT_FLOAT64, 8, NULL},
    {"c8", ELEMENT_COMPLEX64, 4, NULL},
    {"c16", ELEMENT_COMPLEX128, 8, NULL},
    {"u1", ELEMENT_UINT8, 1, NULL},
    {"i1", ELEMENT_INT8, 1, NULL},
    {"u2", ELEMENT_UINT16, 2, NULL},
    {"i2", ELEMENT_INT16, 2, NULL},
    {"u4", ELEMENT_UINT32, 4, NULL},
    {"i4", ELEMENT_INT32, 4, NULL},
    {"b1", ELEMENT_UINT8, 1, NULL},
    {"f2", ELEMENT_FLOAT32, 2, widen_half},
    {"i8", ELEMENT_FLOAT64, 8, widen_int64},
    {"u8", ELEMENT_FLOAT64, 8, widen_uint64},
    {"f16", ELEMENT_FLOAT64, 16, widen_long_double},
    {"c32", ELEMENT_COMPLEX128, 16, widen_long_double},
};

typedef struct NpyHeader {
    const NpyType *type;
    bool swapped;
    bool fortran_order;
    Shape shape;
    Bytes body;
} NpyHeader;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Where the value of a key starts, or "". */
static const char *find_value(const char *dictionary, const char *key)
{
    const char *at = strstr(dictionary, key);
    if (!at || (at[strlen(key)] != '\'' && at[strlen(key)] != '"'))
        return "";
    at = skip_spaces(at + strlen(key) + 1);
    return *at == ':' ? skip_spaces(at + 1) : "";
}

static bool parse_type(const char *file, const char *value, NpyHeader *header, Error *error)
{
    if (*value != '\'' && *value != '"')
        return fail_in(file, error, "the array holds records, or its header is damaged");
    const char *code = value + 1 + (value[1] && strchr("<>|=", value[1]));
    const size_t length = strcspn(code, "'\"");
    header->swapped = (value[1] == '<' || value[1] == '>') && value[1] != HOST_ORDER;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strlen(types[i].code) == length && strncmp(types[i].code, code, length) == 0) {
            header->type = &types[i];
            return true;
        }
    }
    error_set_at(error, ERROR_INPUT, (Location){.file = file},
                 "the array's type '%.*s' is not a number type", length < 16 ? (int)length : 16,
                 code);
    error_hint(error, "save it as a.astype(numpy.float32)");
    return false;
}

static bool parse_shape(const char *file, const char *value, Shape *shape, Error *error)
{
    const char *at = *value == '(' ? skip_spaces(value + 1) : "";
    while (*at >= '0' && *at <= '9') {
        if (shape->rank == ARRAY_MAX_RANK)
            return fail_at(error, ERROR_LIMIT, (Location){.file = file},
                           "the array is past the limit of %d dimensions", ARRAY_MAX_RANK);
        char *end = NULL;
        const unsigned long long size = strtoull(at, &end, 10);
        if (size > ARRAY_MAX_SCALARS)
            return fail_at(error, ERROR_LIMIT, (Location){.file = file},
                           "the array is past the limit of %d numbers", ARRAY_MAX_SCALARS);
        shape->size[shape->rank++] = (size_t)size;
        at = skip_spaces(end + (*end == 'L')); /* Python 2 marks a long so */
        at = skip_spaces(at + (*at == ','));
    }
    return *at == ')' || fail_in(file, error, "the .npy header has no proper shape");
}

static bool parse_header(Arena *arena, const char *file, Bytes contents, NpyHeader *header,
                         Error *error)
{
    const unsigned char *bytes = (const unsigned char *)contents.data;
    const unsigned version = contents.size > MAGIC_SIZE ? bytes[MAGIC_SIZE] : 1;
    if (version < 1 || version > 3)
        return fail_in(file, error, "the .npy version %u is not known", version);
    const size_t start = MAGIC_SIZE + (version == 1 ? 4 : 6);
    size_t length = 0;
    for (size_t i = start; start <= contents.size && i > MAGIC_SIZE + 2; i--)
        length = length << 8U | bytes[i - 1];
    if (start > contents.size || length > contents.size - start || length > MAX_HEADER)
        return fail_in(file, error, "the .npy header is cut short or damaged");
    const char *dictionary = arena_copy(arena, bytes + start, length);
    const char *order = find_value(dictionary, "fortran_order");
    header->fortran_order = string_starts_with(order, "True");
    header->body = (Bytes){contents.data + start + length, contents.size - start - length};
    if (!header->fortran_order && !string_starts_with(order, "False"))
        return fail_in(file, error, "the .npy header does not give the array's order");
    return parse_type(file, find_value(dictionary, "descr"), header, error) &&
           parse_shape(file, find_value(dictionary, "shape"), &header->shape, error);
}

/* Where the element that is `index` in C order lies in Fortran order. */
static size_t fortran_index(Shape shape, size_t index)
{
    size_t place = 0;
    for (size_t axis = shape.rank; axis > 0; axis--) {
        place = place * shape.size[axis - 1] + index % shape.size[axis - 1];
        index /= shape.size[axis - 1];
    }
    return place;
}

static void convert_body(const NpyHeader *header, Array *array)
{
    const size_t size = header->type->scalar_size;
    const size_t parts = element_info(array->type)->scalars;
    const size_t count = array_scalars(array);
    for (size_t i = 0; i < count; i++) {
        const size_t place =
            header->fortran_order ? fortran_index(array->shape, i / parts) * parts + i % parts : i;
        char bytes[16];
        for (size_t j = 0; j < size; j++)
            bytes[j] = header->body.data[place * size + (header->swapped ? size - 1 - j : j)];
        if (header->type->convert)
            array_set(array, i, header->type->convert(bytes));
        else
            memcpy((char *)array->data + i * size, bytes, size);
    }
}

Array *npy_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    NpyHeader header = {0};
    if (!parse_header(arena, file, contents, &header, error))
        return NULL;
    const size_t elements = shape_elements(header.shape);
    const size_t size = header.type->scalar_size * element_info(header.type->type)->scalars;
    if (elements <= ARRAY_MAX_SCALARS && header.body.size / size < elements) {
        error_set_at(error, ERROR_INPUT, (Location){.file = file},
                     "the file is cut short: it holds %zu of its %zu elements",
                     header.body.size / size, elements);
        return NULL;
    }
    Array *array = array_new_for(arena, file, header.type->type, header.shape, error);
    if (array && (header.swapped || header.fortran_order || header.type->convert))
        convert_body(&header, array);
    else if (array)
        memcpy(array->data, header.body.data, array_bytes(array));
    return array;
}

bool npy_serialize(Arena *arena, const Array *array, const char *file, Bytes *contents,
                   Error *error)
{
    const NpyType *type = types;
    while (type->type != array->type)
        type++;
    Text header = {.arena = arena};
    text_append(&header, "\x93NUMPY\x01\x00\x00\x00", MAGIC_SIZE + 4);
    text_format(&header, "{'descr': '%c%s', 'fortran_order': False, 'shape': %s, }",
                type->scalar_size == 1 ? '|' : HOST_ORDER, type->code,
                shape_text(arena, array->shape));
    while ((header.size + 1) % HEADER_ALIGNMENT != 0)
        text_add_char(&header, ' ');
    text_add_char(&header, '\n');
    header.data[MAGIC_SIZE + 2] = (char)(header.size - MAGIC_SIZE - 4);

    const size_t size = header.size + array_bytes(array);
    char *data = arena_try_alloc(arena, size, 1);
    if (!data)
        return fail(error, ERROR_UNSUPPORTED, "not enough memory to write %s", file);
    memcpy(data, header.data, header.size);
    memcpy(data + header.size, array->data, array_bytes(array));
    *contents = (Bytes){data, size};
    return true;
}
