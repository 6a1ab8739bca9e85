/* Declarations of variables, and their qualifiers (sections 4.2 and 4.3). */
#include "shader/glsl/parser.h"
#include "shader/tree/query.h"

typedef struct Qualifiers {
    const Token *first;
    Storage storage;
    bool invariant;
    bool centroid;
} Qualifiers;

static const struct {
    const char *word;
    Storage storage;
} storages[] = {
    {"const", STORAGE_CONST},
    {"uniform", STORAGE_UNIFORM},
    {"attribute", STORAGE_ATTRIBUTE},
    {"varying", STORAGE_VARYING},
};

/* Later versions' keywords are free names in GLSL 1.10. */
static bool at_late_keyword(const GlslParser *parser, const char *word)
{
    return parser_at(parser, word) && parser_peek(parser, 1)->kind == TOKEN_NAME &&
           !scopes_find(&parser->scopes, word);
}

/* Tells `float[2] a` from the constructor `float[2](`. */
static bool at_declared_type(const GlslParser *parser)
{
    size_t ahead = 1;
    for (unsigned depth = 0; parser_peek(parser, ahead)->kind != TOKEN_END; ahead++) {
        const Token *token = parser_peek(parser, ahead);
        if (depth == 0 && !token_is(token, "["))
            break;
        depth += (unsigned)(token_is(token, "[") - token_is(token, "]"));
    }
    return !token_is(parser_peek(parser, ahead), "(");
}

bool parser_at_declaration(const GlslParser *parser)
{
    static const char *const late[] = {"invariant", "centroid", "precision",
                                       "lowp",      "mediump",  "highp"};
    if (parser_peek(parser, 0)->kind != TOKEN_NAME)
        return false;
    for (size_t i = 0; i < COUNT_OF(storages); i++)
        if (parser_at(parser, storages[i].word))
            return true;
    for (size_t i = 0; i < COUNT_OF(late); i++)
        if (at_late_keyword(parser, late[i]))
            return true;
    return parser_at(parser, "struct") || (parser_at_type(parser, 0) && at_declared_type(parser));
}

static Qualifiers type_qualifier(GlslParser *parser)
{
    Qualifiers qualifiers = {.first = parser_peek(parser, 0)};
    qualifiers.invariant =
        at_late_keyword(parser, "invariant") && parser_accept(parser, "invariant");
    qualifiers.centroid = at_late_keyword(parser, "centroid") && parser_accept(parser, "centroid");
    if (qualifiers.centroid || (qualifiers.invariant && !parser_is_es(parser)))
        parser_require_120(parser, qualifiers.first,
                           qualifiers.centroid ? "'centroid'" : "'invariant'");
    for (size_t i = 0; i < COUNT_OF(storages) && qualifiers.storage == STORAGE_VARIABLE; i++)
        if (parser_accept(parser, storages[i].word))
            qualifiers.storage = storages[i].storage;
    if (parser->scopes.depth > 0 && (qualifiers.storage > STORAGE_CONST || qualifiers.invariant))
        parser_fail(parser, qualifiers.first, "'%s' cannot be used inside a function",
                    qualifiers.first->word->text);
    return qualifiers;
}

static void invariant_list(GlslParser *parser)
{
    do {
        const Token *name = parser_peek(parser, 0);
        const Meaning *meaning = scopes_find(&parser->scopes, name->word->text);
        const Symbol *known =
            meaning ? meaning->entity.symbol : tree_builtin(parser->tree, name->word->text);
        const bool was_used = known && known->uses.first.line > 0;
        Symbol *symbol = expr_root(parse_primary(parser));
        const Storage storage = symbol ? symbol->storage : STORAGE_VARIABLE;
        if (!symbol || storage < STORAGE_VARYING || storage > STORAGE_SYSTEM_OUT ||
            token_is(name, "gl_FrontFacing")) {
            parser_fail(parser, name,
                        "only varyings and built-in inputs and outputs can be invariant");
            return;
        }
        if (was_used)
            parser_fail(parser, name, "a variable must be made invariant before it is used");
        symbol->invariant = true;
        symbol->uses.first = (Location){0};
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

/* What is wrong with a variable of this storage and type, or NULL. */
static const char *storage_fault(const GlslParser *parser, Qualifiers qualifiers, Type type)
{
    const Storage storage = qualifiers.storage;
    if (type.base == TYPE_VOID)
        return "a variable cannot be void";
    if (type_has_sampler(type) && storage != STORAGE_UNIFORM)
        return "a sampler must be a uniform or a parameter";
    if ((qualifiers.invariant || qualifiers.centroid) && storage != STORAGE_VARYING)
        return "only a varying can be declared invariant or centroid";
    if (storage == STORAGE_ATTRIBUTE && parser->tree->stage != STAGE_VERTEX && !parser->is_library)
        return "only a vertex shader has attributes";
    if (storage == STORAGE_ATTRIBUTE && (type.base != TYPE_FLOAT || type.length > 0))
        return "an attribute must be a float, a vec or a mat";
    if (storage == STORAGE_VARYING && type.base != TYPE_FLOAT)
        return "a varying must be a float, a vec, a mat, or an array of them";
    if (type.length == UNSIZED && parser_is_es(parser))
        return "in GLSL ES an array needs a length";
    return NULL;
}

static void resize(GlslParser *parser, const Token *name, Symbol *symbol,
                   const TypeSpecifier *specifier)
{
    if (specifier->type.length < symbol->uses.extent)
        parser_fail(parser, name, "'%s' has been indexed beyond this length", symbol->name);
    if (specifier->type.length != UNSIZED && !parser->pp->failed) {
        symbol->type.length = specifier->type.length;
        symbol->length = specifier->length;
    }
}

/* The built-in varyings may be declared again, gl_TexCoord to give it a length. */
static void redeclare_builtin(GlslParser *parser, Qualifiers qualifiers, TypeSpecifier specifier)
{
    const Token *name = parser_take(parser);
    parse_array_suffix(parser, &specifier);
    Symbol *symbol = parser_is_es(parser) ? NULL : tree_builtin(parser->tree, name->word->text);
    const bool same_storage = symbol && symbol->storage == qualifiers.storage;
    if (!same_storage || parser->scopes.depth > 0 ||
        !type_equal(type_array(symbol->type, 0), type_array(specifier.type, 0)) ||
        (symbol->type.length > 0) != (specifier.type.length > 0)) {
        parser_fail(parser, name, "names that start with gl_ are reserved");
        return;
    }
    symbol->invariant |= qualifiers.invariant;
    if (!token_is(name, "gl_TexCoord")) {
        parser_object(parser, name,
                      "of the built-in variables, only gl_TexCoord can be declared again");
    } else if (specifier.type.length != UNSIZED) {
        if (specifier.type.length > symbol->type.length ||
            (parser->texcoord_sized && parser->first_id == 0))
            parser_fail(parser, name, "gl_TexCoord has at most %u elements, and one length",
                        symbol->type.length);
        resize(parser, name, symbol, &specifier);
        symbol->length = NULL;
        parser->texcoord_sized = true;
    }
}

/* The variable that this declaration gives a length to, or that an earlier shader object has. */
static Symbol *redeclared(const GlslParser *parser, const Token *name, Storage storage, Type type)
{
    const Meaning *meaning = scopes_find(&parser->scopes, name->word->text);
    Symbol *old = meaning && meaning->depth == parser->scopes.depth ? meaning->entity.symbol : NULL;
    if (!old || old->storage != storage || storage == STORAGE_CONST)
        return NULL;
    const bool arrays = old->type.length > 0 && type.length > 0 &&
                        type_equal(type_element(old->type), type_element(type));
    if (old->id < parser->first_id)
        return type_equal(old->type, type) ||
                       (arrays && (type.length == UNSIZED || old->type.length == UNSIZED))
                   ? old
                   : NULL;
    return arrays && old->type.length == UNSIZED ? old : NULL;
}

static Expr *initializer(GlslParser *parser, Storage storage, TypeSpecifier *specifier)
{
    if (!parser_at(parser, "="))
        return NULL;
    const Token *equals = parser_take(parser);
    Expr *value = parse_assignment(parser);
    if (storage > STORAGE_UNIFORM)
        parser_fail(parser, equals, "an attribute or a varying cannot have an initialiser");
    if (storage == STORAGE_UNIFORM)
        parser_require_120(parser, equals, "initialisers of uniforms");
    if (storage != STORAGE_VARIABLE)
        parser_check_constant(parser, equals, value);
    if (parser->scopes.depth == 0 && !value->constant && parser_is_es(parser))
        parser_fail(parser, equals, "in GLSL ES a global's initialiser must be constant");
    if (value->type.length == UNSIZED)
        parser_fail(parser, equals, "an array that has no length can only be indexed");
    parser_check_whole_array(parser, equals, specifier->type, "initialisers of arrays");
    if (specifier->type.length == UNSIZED && value->type.length > 0)
        specifier->type.length = value->type.length;
    /* Compilers differ on whether a comma leaves an expression constant. */
    Value folded;
    if (value->constant && expr_has_comma(value) &&
        expr_evaluate(parser->tree->arena, value, &folded))
        return build_value(parser_tree_at(parser, equals), value->type, folded.scalars);
    return value;
}

static void declarator(GlslParser *parser, Qualifiers qualifiers, TypeSpecifier specifier,
                       Stmts *list)
{
    if (string_starts_with(parser_peek(parser, 0)->word->text, "gl_")) {
        redeclare_builtin(parser, qualifiers, specifier);
        return;
    }
    const bool renamable =
        qualifiers.storage <= STORAGE_CONST ||
        (parser->options.any_interface_names && qualifiers.storage != STORAGE_ATTRIBUTE);
    const Token *name = parser_take_name(parser, renamable);
    parse_array_suffix(parser, &specifier);
    parser_check_precision(parser, name, &specifier);
    const char *fault = storage_fault(parser, qualifiers, specifier.type);
    if (fault)
        parser_fail(parser, name, "%s", fault);
    Expr *value = initializer(parser, qualifiers.storage, &specifier);
    Tree *tree = parser_tree_at(parser, name);
    Symbol *symbol = redeclared(parser, name, qualifiers.storage, specifier.type);
    if (symbol) {
        resize(parser, name, symbol, &specifier);
        Stmt *earlier = value ? tree_find_declaration(tree, symbol) : NULL;
        if (value && !symbol->global)
            stmts_push(tree, list, stmt_set(tree, symbol, value));
        else if (value && (!earlier || !value->constant))
            parser_fail(parser, name, "initialise '%s' where it is first declared", symbol->name);
        else if (value)
            earlier->expr = stmt_declare(tree, symbol, value)->expr;
    } else {
        symbol = symbol_new(tree, name->word->text, specifier.type, qualifiers.storage);
        symbol->precision = specifier.precision;
        symbol->length = specifier.length ? expr_clone(tree, specifier.length) : NULL;
        symbol->global = parser->scopes.depth == 0;
        symbol->invariant = qualifiers.invariant ||
                            (parser->pp->all_invariant && qualifiers.storage == STORAGE_VARYING);
        symbol->centroid = qualifiers.centroid;
        stmts_push(tree, list, stmt_declare(tree, symbol, value));
        parser_declare(parser, name, (Entity){.symbol = symbol});
    }
    parser_check(parser, name);
}

void parse_declaration(GlslParser *parser, Stmts *list)
{
    if (at_late_keyword(parser, "precision")) {
        parse_precision_statement(parser, list);
        return;
    }
    const Qualifiers qualifiers = type_qualifier(parser);
    if (qualifiers.invariant && qualifiers.storage == STORAGE_VARIABLE) {
        invariant_list(parser);
        return;
    }
    const TypeSpecifier specifier = parse_type_specifier(parser, list);
    if (token_is(parser_peek(parser, 1), "(")) {
        if (qualifiers.storage != STORAGE_VARIABLE)
            parser_fail(parser, qualifiers.first, "a function's result cannot have a qualifier");
        parse_function(parser, specifier);
        return;
    }
    const size_t first = list->count;
    /* The grammar allows a type with no name, and even `float, a;`. */
    if (!parser_at(parser, ";") && !parser_at(parser, ","))
        declarator(parser, qualifiers, specifier, list);
    while (parser_accept(parser, ","))
        declarator(parser, qualifiers, specifier, list);
    parser_expect(parser, ";");
    if (list->count > first)
        parser_attach_comments(parser, list->items[first]);
}
