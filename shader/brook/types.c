/* Brook's types: their names, and how an element falls into parts. */
#include "shader/brook/kernel.h"

#include "core/base/ascii.h"

typedef struct BaseName {
    const char *stem;
    const char *in_c; /* of a scalar */
    KernelBase base;
} BaseName;

/* The first of each base is the name that glstep writes. */
static const BaseName base_names[] = {
    {"void", "void", KERNEL_VOID},    {"bool", "bool", KERNEL_BOOL},
    {"char", "char", KERNEL_CHAR},    {"uchar", "unsigned char", KERNEL_UCHAR},
    {"int", "int", KERNEL_INT},       {"uint", "unsigned int", KERNEL_UINT},
    {"fixed", "fixed", KERNEL_FIXED}, {"float", "float", KERNEL_FLOAT},
};

/* Whether `name` is `stem`, alone or with a number of lanes. */
static bool has_stem(const char *name, const char *stem, unsigned *lanes)
{
    if (!string_starts_with(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    *lanes = is_digit(rest[0]) ? (unsigned)(rest[0] - '0') : 1;
    return rest[0] == '\0' || (is_digit(rest[0]) && rest[1] == '\0' && *lanes >= 1 && *lanes <= 4);
}

bool kernel_type_parse(const char *name, KernelType *type)
{
    for (size_t i = 0; i < COUNT_OF(base_names); i++) {
        unsigned lanes = 1;
        if (has_stem(name, base_names[i].stem, &lanes) && (i > 0 || string_equal(name, "void"))) {
            *type = kernel_type(base_names[i].base, lanes);
            return true;
        }
    }
    return false;
}

const char *refused_type_way_out(const char *name)
{
    static const char *const ways_out[][2] = {
        {"double", "OpenGL ES has no double precision. Use float."},
        {"half", "Use float."},
        {"shortfixed", "Use float, or fixed for 8 bits."},
        {"short", "Use int."},
        {"long", "Use int, which is exact to 24 bits."},
    };
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        unsigned lanes = 1;
        if (has_stem(name, ways_out[i][0], &lanes))
            return ways_out[i][1];
    }
    return NULL;
}

const char *kernel_type_name(Arena *arena, KernelType type)
{
    const char *name = type.structure ? type.structure->c_name
                       : type.lanes == 1
                           ? base_names[type.base].in_c
                           : arena_format(arena, "%s%u", base_names[type.base].stem, type.lanes);
    return type.length > 0 ? arena_format(arena, "%s[%u]", name, type.length) : name;
}

bool kernel_type_is_numeric(KernelType type)
{
    return type.length == 0 && type.base != KERNEL_VOID && type.base != KERNEL_STRUCT;
}

bool kernel_types_equal(KernelType a, KernelType b)
{
    return a.base == b.base && a.lanes == b.lanes && a.length == b.length &&
           a.structure == b.structure;
}

size_t kernel_type_scalars(KernelType type)
{
    const size_t element = type.structure             ? type.structure->scalars
                           : type.base == KERNEL_VOID ? 0
                                                      : type.lanes;
    return type.length > 0 ? element * type.length : element;
}

/* In C, a scalar's size is its alignment too. */
static size_t alignment_of(KernelType type)
{
    if (!type.structure)
        return type.base == KERNEL_INT || type.base == KERNEL_UINT || type.base == KERNEL_FLOAT ? 4
                                                                                                : 1;
    size_t widest = 1;
    for (size_t i = 0; i < type.structure->fields.count && widest == 1; i++)
        widest = alignment_of(type.structure->fields.items[i].type);
    return widest;
}

static void align(KernelParts *parts, size_t alignment)
{
    parts->size = (parts->size + alignment - 1) / alignment * alignment;
}

static void add_parts(Arena *arena, KernelParts *parts, KernelPart whole)
{
    const size_t alignment = alignment_of(whole.type);
    const KernelStruct *structure = whole.type.structure;
    align(parts, alignment);
    if (!structure) {
        whole.offset = parts->size;
        vec_push(arena, parts, whole);
        parts->size += alignment * whole.type.lanes;
        return;
    }
    for (size_t i = 0; i < structure->fields.count; i++) {
        const KernelField *field = &structure->fields.items[i];
        add_parts(arena, parts,
                  (KernelPart){arena_format(arena, "%s.%s", whole.path, field->name), field->type,
                               .first = whole.first + field->first});
    }
    align(parts, alignment);
}

KernelParts kernel_type_parts(Arena *arena, KernelType type)
{
    KernelParts parts = {0};
    add_parts(arena, &parts, (KernelPart){"", .type = type});
    return parts;
}

static bool is_word(Tokens tokens, size_t position, const char *word)
{
    return position < tokens.count && token_is(&tokens.items[position], word);
}

static bool read_named_type(const KernelFile *file, Tokens tokens, size_t *position,
                            KernelType *type)
{
    const bool is_tag = is_word(tokens, *position, "struct");
    const size_t at = *position + is_tag;
    if (at >= tokens.count || tokens.items[at].kind != TOKEN_NAME)
        return false;
    const char *name = tokens.items[at].word->text;
    const KernelType *named =
        map_get(&file->types, is_tag ? arena_format(file->arena, "struct %s", name) : name);
    if (named)
        *type = *named;
    else if (is_tag || !kernel_type_parse(name, type))
        return false;
    *position = at + 1;
    return true;
}

bool tokens_read_type(const KernelFile *file, Tokens tokens, size_t *position, KernelType *type)
{
    if (is_word(tokens, *position, "enum") && !is_word(tokens, *position + 1, "{") &&
        !is_word(tokens, *position + 2, "{") && *position + 2 < tokens.count) {
        *type = kernel_type(KERNEL_INT, 1);
        *position += 2;
        return true;
    }
    const bool is_unsigned = is_word(tokens, *position, "unsigned");
    if (!is_unsigned && !is_word(tokens, *position, "signed"))
        return read_named_type(file, tokens, position, type);
    const size_t next = *position + 1;
    const char *name = next < tokens.count ? tokens.items[next].word->text : "";
    if (refused_type_way_out(name))
        return false;
    const bool is_named =
        kernel_type_parse(name, type) && (type->base == KERNEL_CHAR || type->base == KERNEL_INT);
    if (!is_named)
        *type = kernel_type(KERNEL_INT, 1);
    if (is_unsigned)
        type->base = type->base == KERNEL_CHAR ? KERNEL_UCHAR : KERNEL_UINT;
    *position = next + is_named;
    return true;
}
