/* Types, typedefs, structs and enums. */
#include "shader/brook/parser.h"

enum { MAX_STRUCT_DEPTH = 8 };

/* The word that names the type at hand. */
static const Token *type_word(const KernelParser *parser)
{
    return kernel_peek(parser, kernel_at(parser, "unsigned") || kernel_at(parser, "signed") ||
                                   kernel_at(parser, "struct"));
}

bool kernel_at_type(const KernelParser *parser)
{
    size_t position = parser->position;
    KernelType type;
    const char *word = kernel_peek(parser, 0)->word->text;
    const KernelName *variable = map_get(&parser->names, word);
    if (parser->failed || variable)
        return false;
    return tokens_read_type(parser->file, parser->tokens, &position, &type) ||
           refused_type_way_out(type_word(parser)->word->text) || kernel_at(parser, "struct") ||
           map_get(&parser->unreadable, word);
}

/* Only now does it matter that a definition is no type for kernels. Reading it again says why. */
static void explain_unreadable(KernelParser *parser, const Token *name)
{
    const Token *definition = map_get(&parser->unreadable, name->word->text);
    if (definition) {
        map_put(parser->arena, &parser->unreadable, name->word->text, NULL);
        kernel_nest(parser);
        parser->position = (size_t)(definition - parser->tokens.items);
        parse_type_definition(parser);
        parser->nesting--;
        map_put(parser->arena, &parser->unreadable, name->word->text, (void *)definition);
    }
    kernel_fail(parser, token_place(name), "'%.80s' is no type that a kernel can use",
                name->word->text);
}

KernelType parse_kernel_type(KernelParser *parser)
{
    KernelType type = kernel_type(KERNEL_FLOAT, 1);
    if (parser->failed || tokens_read_type(parser->file, parser->tokens, &parser->position, &type))
        return type;
    const Token *name = type_word(parser);
    const char *way_out = refused_type_way_out(name->word->text);
    if (way_out)
        kernel_refuse(parser, token_place(name),
                      arena_format(parser->arena, "the type %s", name->word->text), way_out);
    else
        explain_unreadable(parser, name);
    return kernel_type(KERNEL_FLOAT, 1);
}

void kernel_refuse_pointer(KernelParser *parser)
{
    if (kernel_at(parser, "*") || kernel_at(parser, "&"))
        kernel_refuse(parser, token_place(kernel_peek(parser, 0)), "a pointer in a kernel",
                      "Use a gather array to read, and an `out` parameter to write.");
}

static void add_field(KernelParser *parser, KernelStruct *structure, KernelType type)
{
    kernel_refuse_pointer(parser);
    const Token *name = kernel_expect_name(parser, "a field's name");
    if (kernel_at(parser, "[") || kernel_at(parser, "<"))
        kernel_refuse(parser, token_place(name), "an array or a stream in a kernel's struct",
                      "Use a vector, or several fields.");
    if (type.base == KERNEL_VOID)
        kernel_fail(parser, token_place(name), "a field cannot be void");
    for (size_t i = 0; i < structure->fields.count; i++) {
        if (token_is(name, structure->fields.items[i].name))
            kernel_fail(parser, token_place(name), "the struct has two fields of this name");
    }
    vec_push(parser->arena, &structure->fields,
             ((KernelField){name->word->text, type, structure->scalars}));
    structure->scalars += kernel_type_scalars(type);
    if (type.structure && type.structure->depth >= structure->depth)
        structure->depth = type.structure->depth + 1;
    if (structure->scalars > KERNEL_MAX_SCALARS)
        kernel_exceed(parser, token_place(name), "the struct's scalars are", KERNEL_MAX_SCALARS);
    if (structure->depth > MAX_STRUCT_DEPTH)
        kernel_exceed(parser, token_place(name), "structs are nested", MAX_STRUCT_DEPTH);
}

static void name_type(KernelParser *parser, const char *name, KernelType type)
{
    if (!parser->failed)
        map_put(parser->arena, &parser->file->types, name,
                arena_copy(parser->arena, &type, sizeof type));
}

static KernelStruct *parse_struct(KernelParser *parser)
{
    KernelStruct *structure = arena_new(parser->arena, KernelStruct);
    kernel_expect(parser, "struct");
    if (!kernel_at(parser, "{")) {
        structure->name = kernel_expect_name(parser, "a struct's name")->word->text;
        structure->c_name = arena_format(parser->arena, "struct %s", structure->name);
    }
    kernel_expect(parser, "{");
    do {
        const KernelType type = parse_kernel_type(parser);
        do
            add_field(parser, structure, type);
        while (kernel_accept(parser, ","));
        kernel_expect(parser, ";");
    } while (!parser->failed && !kernel_accept(parser, "}"));
    return structure;
}

/* Its values are read as if they stood in a kernel of their own. */
static KernelType parse_enumeration(KernelParser *parser)
{
    const KernelType whole = kernel_type(KERNEL_INT, 1);
    const KernelParser outer = *parser;
    parser->kernel = arena_new(parser->arena, Kernel);
    parser->borrowed = (Map){0};
    parser->hoisted = (KernelStmts){0};
    parser->is_host_code = true;
    if (!kernel_at(parser, "{"))
        kernel_expect_name(parser, "an enum's name");
    kernel_expect(parser, "{");
    double value = -1;
    do {
        const Token *name = kernel_expect_name(parser, "a constant's name");
        value++;
        if (kernel_accept(parser, "=") &&
            !node_value(node_convert(parser, parse_kernel_assignment(parser), whole), &value))
            kernel_fail(parser, token_place(name),
                        "this constant has no value that a kernel can use");
        if (!parser->failed)
            map_put(parser->arena, &parser->enumerators, name->word->text,
                    arena_copy(parser->arena, &value, sizeof value));
    } while (kernel_accept(parser, ",") && !kernel_at(parser, "}"));
    kernel_expect(parser, "}");
    parser->kernel = outer.kernel;
    parser->borrowed = outer.borrowed;
    parser->hoisted = outer.hoisted;
    parser->is_host_code = outer.is_host_code;
    return whole;
}

void parse_type_definition(KernelParser *parser)
{
    const bool is_typedef = kernel_accept(parser, "typedef");
    const bool has_body =
        token_is(kernel_peek(parser, 1), "{") || token_is(kernel_peek(parser, 2), "{");
    KernelStruct *structure = has_body && kernel_at(parser, "struct") ? parse_struct(parser) : NULL;
    const KernelType type = structure ? (KernelType){KERNEL_STRUCT, 1, .structure = structure}
                            : has_body && kernel_accept(parser, "enum") ? parse_enumeration(parser)
                                                                        : parse_kernel_type(parser);
    if (structure && structure->c_name)
        name_type(parser, structure->c_name, type);
    if (!is_typedef)
        return;
    kernel_refuse_pointer(parser);
    const char *name = kernel_expect_name(parser, "the type's name")->word->text;
    if (!kernel_at(parser, ","))
        kernel_expect(parser, ";");
    if (structure && !parser->failed)
        structure->name = structure->c_name = name;
    name_type(parser, name, type);
}
