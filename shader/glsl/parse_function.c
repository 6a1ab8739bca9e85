/* Prototypes and definitions of functions (section 6.1). */
#include "shader/glsl/parser.h"

typedef VEC(const Token *) ParameterNames;

static Storage parameter_qualifier(GlslParser *parser)
{
    const Token *first = parser_peek(parser, 0);
    bool constant = parser_accept(parser, "const");
    Storage storage = STORAGE_IN;
    if (parser_accept(parser, "out"))
        storage = STORAGE_OUT;
    else if (parser_accept(parser, "inout"))
        storage = STORAGE_INOUT;
    else if (parser_accept(parser, "in") && !parser->options.strict)
        constant |= parser_accept(parser, "const");
    if (constant && storage != STORAGE_IN)
        parser_fail(parser, first, "a const parameter cannot be out or inout");
    return constant ? STORAGE_CONST_IN : storage;
}

/* `*name` is NULL for a parameter that has none. */
static Symbol *parameter_declaration(GlslParser *parser, const Token **name)
{
    const Token *first = parser_peek(parser, 0);
    const Storage storage = parameter_qualifier(parser);
    Stmts definitions = {0};
    TypeSpecifier specifier = parse_type_specifier(parser, &definitions);
    *name = parser_peek(parser, 0)->kind == TOKEN_NAME ? parser_take_name(parser, true) : NULL;
    parse_array_suffix(parser, &specifier);
    parser_check_precision(parser, first, &specifier);
    if (definitions.count > 0)
        parser_fail(parser, first, "define the struct before the function");
    if (specifier.type.base == TYPE_VOID || specifier.type.length == UNSIZED)
        parser_fail(parser, first, "a parameter needs a type with a size");
    if (storage >= STORAGE_OUT && type_has_sampler(specifier.type))
        parser_fail(parser, first, "a sampler cannot be out or inout");
    if (storage >= STORAGE_OUT && specifier.type.length > 0 && parser->pp->version == DIALECT_110)
        parser_fail(parser, first, "in GLSL 1.10 a whole array cannot be written");
    Tree *tree = parser_tree_at(parser, *name ? *name : first);
    Symbol *symbol =
        symbol_new(tree, *name ? (*name)->word->text : tree_fresh_name(tree, "unnamed"),
                   specifier.type, storage);
    symbol->precision = specifier.precision;
    symbol->length = parser->scopes.depth == 0 ? specifier.length : NULL;
    return symbol;
}

static Symbols parameter_list(GlslParser *parser, ParameterNames *names)
{
    Symbols parameters = {0};
    parser_expect(parser, "(");
    if (parser_at(parser, "void") && token_is(parser_peek(parser, 1), ")"))
        parser_take(parser);
    while (parameters.count == 0 ? parser_before(parser, ")") : parser_accept(parser, ",")) {
        const Token *name;
        Symbol *parameter = parameter_declaration(parser, &name);
        vec_push(parser->tree->arena, &parameters, parameter);
        vec_push(parser->tree->arena, names, name);
        if (parameters.count > GLSL_MAX_MEMBERS)
            parser_fail_limit(parser, parser_peek(parser, 0), "the number of parameters",
                              GLSL_MAX_MEMBERS);
    }
    parser_expect(parser, ")");
    return parameters;
}

static bool same_types(Symbols a, Symbols b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!type_equal(a.items[i]->type, b.items[i]->type))
            return false;
    return a.count == b.count;
}

/* A result with no qualifier has its type's default precision. */
static Precision result_precision(const Tree *tree, Type type, Precision written)
{
    for (size_t i = tree->globals.count; !written && i-- > 0;) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_PRECISION && stmt->type.base == type.base)
            written = stmt->precision;
    }
    return written ? written : tree->stage == STAGE_VERTEX ? PRECISION_HIGH : PRECISION_MEDIUM;
}

static void check_agreement(GlslParser *parser, const Token *name, const Function *earlier,
                            TypeSpecifier result, Symbols parameters)
{
    bool agrees = type_equal(earlier->result, result.type) &&
                  (earlier->precision == result.precision || !parser->options.strict ||
                   result_precision(parser->tree, result.type, earlier->precision) ==
                       result_precision(parser->tree, result.type, result.precision));
    for (size_t i = 0; i < parameters.count; i++)
        agrees &= earlier->parameters.items[i]->storage == parameters.items[i]->storage;
    if (!agrees)
        parser_fail(parser, name, "this differs from the declaration of '%s' in line %u",
                    earlier->name, earlier->location.line);
}

static void check_not_builtin(GlslParser *parser, const Token *name, Symbols parameters)
{
    const Builtin *builtin = builtin_find(name->word->text);
    if (!parser_is_es(parser) || !builtin || builtin->desktop_only ||
        parameters.count > BUILTIN_MAX_ARGUMENTS)
        return;
    const Extension extension = builtin_extension(builtin, parser->tree->stage, DIALECT_ES100);
    Expr *arguments[BUILTIN_MAX_ARGUMENTS];
    for (size_t i = 0; i < parameters.count; i++)
        arguments[i] = build_variable(parser->tree, parameters.items[i]);
    Signature match;
    bool same = (extension == EXTENSION_NONE || parser->pp->extensions[extension]) &&
                builtin_match(builtin, arguments, parameters.count, &match);
    for (size_t i = 0; same && i < parameters.count; i++)
        same = type_equal(match.parameters[i], arguments[i]->type);
    if (same)
        parser_fail(parser, name, "GLSL ES does not let a built-in function be defined again");
}

/* Returns the function that has this signature, which is new unless it was declared before. */
static Function *declare_function(GlslParser *parser, const Token *name, TypeSpecifier result,
                                  Symbols parameters)
{
    Tree *tree = parser_tree_at(parser, name);
    MapEntry *entry = map_enter(tree->arena, &parser->overloads, bytes_of_string(name->word->text));
    if (!entry->value)
        entry->value = arena_new(tree->arena, Overloads);
    Overloads *overloads = entry->value;
    Function *function = NULL;
    for (size_t i = 0; i < overloads->count && !function; i++)
        if (same_types(overloads->items[i]->parameters, parameters))
            function = overloads->items[i];
    if (function) {
        check_agreement(parser, name, function, result, parameters);
    } else {
        function = function_new(tree, name->word->text, result.type);
        function->precision = result.precision;
        function->parameters = parameters;
        vec_push(tree->arena, overloads, function);
    }
    if (overloads->count > GLSL_MAX_MEMBERS)
        parser_fail_limit(parser, name, "the number of overloads", GLSL_MAX_MEMBERS);
    parser_declare(parser, name, (Entity){.function = function});
    return function;
}

static void check_signature(GlslParser *parser, const Token *name, Type result, Symbols parameters)
{
    if (result.length == UNSIZED || type_has_sampler(result))
        parser_fail(parser, name, "a function cannot return a sampler, or an array with no length");
    parser_check_whole_array(parser, name, result, "functions that return arrays");
    if (token_is(name, "main") && (result.base != TYPE_VOID || parameters.count > 0))
        parser_fail(parser, name, "main() takes nothing and returns void");
    if (parser->scopes.depth > 0 && parser->pp->version != DIALECT_110)
        parser_fail(parser, name, "a function cannot be declared inside another");
    check_not_builtin(parser, name, parameters);
}

static void function_definition(GlslParser *parser, const Token *name, Stmt *stmt,
                                ParameterNames names)
{
    Function *function = stmt->function;
    parser->function = function;
    parser->has_return = false;
    scopes_enter(&parser->scopes);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i])
            parser_declare(parser, names.items[i],
                           (Entity){.symbol = function->parameters.items[i]});
        else if (!parser_is_es(parser))
            parser_fail(parser, name, "a parameter of this function has no name");
    }
    /* Only in GLSL ES is the body a scope of its own. */
    const bool nested = parser_is_es(parser);
    if (nested)
        scopes_enter(&parser->scopes);
    parse_block(parser, stmt, &function->body);
    if (nested)
        scopes_leave(&parser->scopes);
    scopes_leave(&parser->scopes);
    parser->function = NULL;
    if (!parser->has_return && function->result.base != TYPE_VOID)
        parser_fail(parser, name, "'%s' never returns a value", function->name);
}

void parse_function(GlslParser *parser, TypeSpecifier result)
{
    const Token *name = parser_take_name(parser, true);
    ParameterNames names = {0};
    const Symbols parameters = parameter_list(parser, &names);
    parser_check_precision(parser, name, &result);
    check_signature(parser, name, result.type, parameters);
    const size_t next_id = parser->tree->id_count;
    Function *function = declare_function(parser, name, result, parameters);
    Tree *tree = parser_tree_at(parser, name);
    if (!parser_at(parser, "{") || parser->scopes.depth > 0) {
        parser_expect(parser, ";");
        if (function->id < next_id) {
            if (parser_is_es(parser) && !function->defined && function->id >= parser->first_id)
                parser_fail(parser, name, "GLSL ES allows one prototype for each function");
            return;
        }
        Stmt *prototype = stmt_new(tree, STMT_PROTOTYPE);
        prototype->function = function;
        parser_attach_comments(parser, prototype);
        stmts_push(tree, &tree->globals, prototype);
        return;
    }
    if (function->defined)
        parser_fail(parser, name, "'%s' is already defined", function->name);
    function->parameters = parameters;
    Stmt *stmt = stmt_function(tree, function);
    function_definition(parser, name, stmt, names);
    stmts_push(tree, &tree->globals, stmt);
    if (token_is(name, "main"))
        tree->main = function;
}
