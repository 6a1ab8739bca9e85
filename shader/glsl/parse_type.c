/* Type specifiers, structs, array lengths and precision (sections 4.1 and 4.5). */
#include "shader/glsl/parser.h"
#include "shader/tree/keyword.h"
#include "shader/tree/query.h"

/* No identifier looks like this, so it can stand in the scopes for `precision ... float`. */
static const char float_precision_mark[] = "precision float";

/* NVIDIA's compiler took Cg's types too. */
static bool parse_cg_type(const char *name, Type *type)
{
    static const char *const aliases[][2] = {
        {"float2", "vec2"},
        {"float3", "vec3"},
        {"float4", "vec4"},
        {"half", "float"},
        {"half2", "vec2"},
        {"half3", "vec3"},
        {"half4", "vec4"},
        {"int2", "ivec2"},
        {"int3", "ivec3"},
        {"int4", "ivec4"},
        {"samplerRect", "sampler2DRect"},
        {"samplerRECT", "sampler2DRect"},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i][0][0] == name[0] && strcmp(aliases[i][0], name) == 0)
            return type_parse(aliases[i][1], type);
    return false;
}

static bool type_of_name(const GlslParser *parser, const Token *name, Type *type)
{
    const char *text = name->word->text;
    if (name->kind != TOKEN_NAME)
        return false;
    const Meaning *meaning = scopes_find(&parser->scopes, text);
    Struct *structure = meaning ? meaning->entity.structure : NULL;
    if (!meaning && string_starts_with(text, "gl_"))
        structure = tree_builtin_struct(parser->tree, text);
    if (meaning || structure) {
        *type = type_struct(structure);
        return structure != NULL;
    }
    if (type_parse(text, type))
        return !type_is_matrix(*type) || word_is_keyword(text, parser->pp->version);
    return !parser->options.strict && !parser_is_es(parser) && parse_cg_type(text, type);
}

bool parser_at_type(const GlslParser *parser, size_t ahead)
{
    Type type;
    return type_of_name(parser, parser_peek(parser, ahead), &type);
}

static Precision parse_precision_qualifier(GlslParser *parser)
{
    static const char *const words[] = {"", "lowp", "mediump", "highp"};
    for (Precision precision = PRECISION_LOW; precision <= PRECISION_HIGH; precision++) {
        if (!parser_at(parser, words[precision]))
            continue;
        const Token *token = parser_take(parser);
        if (!parser_is_es(parser))
            parser_fail(parser, token, "only GLSL ES has precision qualifiers");
        return parser_is_es(parser) ? precision : PRECISION_DEFAULT;
    }
    return PRECISION_DEFAULT;
}

static bool calls_builtin(const Expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        if (calls_builtin(expr->operands[i]))
            return true;
    return expr->kind == EXPR_BUILTIN;
}

void parser_check_constant(GlslParser *parser, const Token *at, const Expr *expr)
{
    if (expr->constant && !parser_is_es(parser) && calls_builtin(expr))
        parser_require_120(parser, at, "functions in constant expressions");
}

void parse_array_suffix(GlslParser *parser, TypeSpecifier *specifier)
{
    if (!parser_at(parser, "["))
        return;
    const Token *bracket = parser_take(parser);
    int length = UNSIZED;
    if (!parser_at(parser, "]")) {
        const Token *first = parser_peek(parser, 0);
        specifier->length = parse_conditional(parser);
        parser_check_constant(parser, first, specifier->length);
        if (!parser_is_es(parser) && expr_has_comma(specifier->length))
            parser_fail(parser, first, "an array's length cannot hold a comma");
        if (!expr_evaluate_int(parser->tree->arena, specifier->length, &length) || length < 1)
            parser_fail(parser, first, "an array's length must be a constant int above 0");
        else if ((size_t)length * type_components(specifier->type) > GLSL_MAX_COMPONENTS)
            parser_fail_limit(parser, first, "the number of scalars in this array",
                              GLSL_MAX_COMPONENTS);
    }
    parser_expect(parser, "]");
    if (specifier->type.length > 0 || specifier->type.base == TYPE_VOID || parser_at(parser, "["))
        parser_fail(parser, bracket, "an array cannot hold arrays or void");
    specifier->type.length = parser->pp->failed ? 1 : (unsigned)length;
}

static void add_field(GlslParser *parser, Struct *structure, TypeSpecifier specifier)
{
    const Token *name = parser_take_name(parser, false);
    parse_array_suffix(parser, &specifier);
    parser_check_precision(parser, name, &specifier);
    if (specifier.type.base == TYPE_VOID || specifier.type.length == UNSIZED)
        parser_fail(parser, name, "a field needs a type with a size");
    if (struct_find_field(structure, name->word->text) >= 0)
        parser_fail(parser, name, "there are two fields named '%s'", name->word->text);
    struct_add_field(parser->tree->arena, structure,
                     (Field){name->word->text, specifier.type, specifier.precision, NULL});
    tree_take_name(parser->tree, name->word->text);
    if (structure->fields.count > GLSL_MAX_MEMBERS)
        parser_fail_limit(parser, name, "the number of fields", GLSL_MAX_MEMBERS);
    if (structure->components > GLSL_MAX_COMPONENTS)
        parser_fail_limit(parser, name, "the number of scalars in this struct",
                          GLSL_MAX_COMPONENTS);
    if (structure->depth > GLSL_MAX_NESTING)
        parser_fail_limit(parser, name, "the nesting of structs", GLSL_MAX_NESTING);
}

static void struct_declaration(GlslParser *parser, Struct *structure, Stmts *definitions)
{
    if (parser_at(parser, "struct") && parser->pp->version != DIALECT_110)
        parser_object(parser, parser_peek(parser, 0), "a struct cannot be defined inside another");
    const TypeSpecifier specifier = parse_type_specifier(parser, definitions);
    do
        add_field(parser, structure, specifier);
    while (parser_accept(parser, ","));
    parser_expect(parser, ";");
    structure->fields.items[structure->fields.count - 1].remark =
        comments_join(parser->tree->arena, parser->comment, " ", parser->remark);
    parser->comment = parser->remark = NULL;
}

/* Each shader object of a stage repeats the structs that it shares. */
static Struct *earlier_twin(const GlslParser *parser, const Struct *structure)
{
    const Meaning *meaning = scopes_find(&parser->scopes, structure->name);
    Struct *twin = meaning && parser->scopes.depth == 0 ? meaning->entity.structure : NULL;
    if (!twin || twin->id >= parser->first_id || twin->fields.count != structure->fields.count)
        return NULL;
    for (size_t i = 0; i < twin->fields.count; i++)
        if (strcmp(twin->fields.items[i].name, structure->fields.items[i].name) != 0 ||
            !type_equal(twin->fields.items[i].type, structure->fields.items[i].type))
            return NULL;
    return twin;
}

static Type struct_specifier(GlslParser *parser, Stmts *definitions)
{
    const Token *keyword = parser_take(parser);
    const Token *name = parser_at(parser, "{") ? NULL : parser_take_name(parser, true);
    Tree *tree = parser_tree_at(parser, keyword);
    Stmt *stmt = stmt_new(tree, STMT_STRUCT);
    stmt->structure = struct_new(tree, name ? name->word->text : tree_fresh_name(tree, "Unnamed"));
    parser_expect(parser, "{");
    parser_attach_comments(parser, stmt);
    parser_descend(parser);
    do
        struct_declaration(parser, stmt->structure, definitions);
    while (parser_before(parser, "}"));
    parser->nesting--;
    parser_expect(parser, "}");
    Struct *twin = earlier_twin(parser, stmt->structure);
    if (twin)
        return type_struct(twin);
    if (name)
        parser_declare(parser, name, (Entity){.structure = stmt->structure});
    stmts_push(tree, definitions, stmt);
    return type_struct(stmt->structure);
}

static void check_dialect(GlslParser *parser, const Token *name, Type type)
{
    if (type_is_matrix(type) && type.rows != type.columns)
        parser_require_120(parser, name, "matrices that are not square");
    if (type.base != TYPE_SAMPLER)
        return;
    if (parser_is_es(parser) && (type.target == TARGET_1D || type.target == TARGET_RECTANGLE))
        parser_fail(parser, name, "GLSL ES 1.00 has no %s", type_name(type));
    parser_require_extension(parser, name, type_extension(type));
}

TypeSpecifier parse_type_specifier(GlslParser *parser, Stmts *definitions)
{
    TypeSpecifier specifier = {.precision = parse_precision_qualifier(parser)};
    const Token *name = parser_peek(parser, 0);
    if (definitions && token_is(name, "struct")) {
        specifier.type = struct_specifier(parser, definitions);
    } else if (type_of_name(parser, name, &specifier.type)) {
        check_dialect(parser, parser_take(parser), specifier.type);
    } else {
        parser_fail_expected(parser, "a type");
        specifier.type = type_float(1);
    }
    if (specifier.precision &&
        (specifier.type.base < TYPE_INT || specifier.type.base > TYPE_SAMPLER))
        parser_fail(parser, name, "%s has no precision", type_name(specifier.type));
    if (parser_at(parser, "[") && !parser_is_es(parser))
        parser_require_120(parser, name, "array types or constructors");
    else if (parser_at(parser, "[") && !definitions)
        parser_require_120(parser, name, "array constructors");
    parse_array_suffix(parser, &specifier);
    return specifier;
}

void parse_precision_statement(GlslParser *parser, Stmts *list)
{
    const Token *keyword = parser_take(parser);
    Stmt *stmt = stmt_new(parser_tree_at(parser, keyword), STMT_PRECISION);
    const size_t start = parser->position;
    stmt->precision = parse_precision_qualifier(parser);
    if (parser->position == start)
        parser_fail_expected(parser, "lowp, mediump or highp");
    stmt->type = parse_type_specifier(parser, NULL).type;
    if (stmt->type.length > 0 || stmt->type.rows != 1 || stmt->type.base == TYPE_BOOL)
        parser_fail(parser, keyword, "only float, int and samplers have a default precision");
    parser_expect(parser, ";");
    if (!parser_is_es(parser))
        return;
    if (stmt->type.base == TYPE_FLOAT)
        scopes_declare(&parser->scopes, float_precision_mark, (Entity){0});
    parser_attach_comments(parser, stmt);
    stmts_push(parser->tree, list, stmt);
}

void parser_check_precision(GlslParser *parser, const Token *at, TypeSpecifier *specifier)
{
    if (!parser_is_es(parser) || parser->tree->stage != STAGE_FRAGMENT ||
        specifier->type.base != TYPE_FLOAT || specifier->precision ||
        scopes_find(&parser->scopes, float_precision_mark))
        return;
    parser_object(parser, at, "this float has no precision; start with `precision mediump float;`");
    specifier->precision = parser->options.no_highp ? PRECISION_MEDIUM : PRECISION_HIGH;
}
