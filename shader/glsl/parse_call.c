/* Constructors and calls, and the choice among overloads (section 6.1). */
#include "shader/glsl/parser.h"

static Operands arguments(GlslParser *parser)
{
    Exprs list = {0};
    parser_expect(parser, "(");
    if (parser_at(parser, "void") && token_is(parser_peek(parser, 1), ")"))
        parser_take(parser);
    while (list.count == 0 ? parser_before(parser, ")") : parser_accept(parser, ",")) {
        Expr *argument = parse_assignment(parser);
        vec_push(parser->tree->arena, &list, argument);
    }
    parser_expect(parser, ")");
    return (Operands){list.items, list.count};
}

Expr *parse_constructor(GlslParser *parser)
{
    const Token *name = parser_peek(parser, 0);
    Type type = parse_type_specifier(parser, NULL).type;
    const Operands given = arguments(parser);
    if (type.length == UNSIZED &&
        (given.count == 0 ||
         given.count * type_components(type_element(type)) > GLSL_MAX_COMPONENTS))
        parser_fail(parser, name, "an array holds from 1 to %d scalars", GLSL_MAX_COMPONENTS);
    if (type.length == UNSIZED)
        type.length = (unsigned)given.count;
    if (type_is_matrix(type) && given.count == 1 && type_is_matrix(given.items[0]->type) &&
        !parser_is_es(parser))
        parser_require_120(parser, name, "matrix made from a matrix");
    return parser_checked(parser, name, build_construct(parser_tree_at(parser, name), type, given));
}

static bool takes(const Function *function, Operands given, bool exact)
{
    for (size_t i = 0; i < given.count && given.count == function->parameters.count; i++) {
        const Symbol *parameter = function->parameters.items[i];
        const Type type = given.items[i]->type;
        const bool in = parameter->storage == STORAGE_OUT || type_converts(type, parameter->type);
        const bool out = parameter->storage < STORAGE_OUT || type_converts(parameter->type, type);
        if (exact ? !type_equal(type, parameter->type) : !in || !out)
            return false;
    }
    return given.count == function->parameters.count;
}

Function *overloads_choose(const Overloads *overloads, Operands arguments, bool exact)
{
    Function *chosen = NULL;
    for (size_t i = 0; overloads && i < overloads->count; i++) {
        if (!takes(overloads->items[i], arguments, exact))
            continue;
        if (chosen)
            return NULL;
        chosen = overloads->items[i];
    }
    return chosen;
}

static bool converts_on_return(const Function *function, Operands given, size_t i)
{
    const Symbol *parameter = function->parameters.items[i];
    return parameter->storage == STORAGE_OUT && !type_equal(parameter->type, given.items[i]->type);
}

/* GLSL 1.20 lets an `out int` write to a float. A wrapper spells that conversion out. */
static Function *wrap_conversions(Tree *tree, Function *inner, Operands given)
{
    Function *outer = function_new(tree, tree_fresh_name(tree, inner->name), inner->result);
    Expr **passed = arena_alloc(tree->arena, given.count, sizeof *passed);
    Stmts after = {0};
    for (size_t i = 0; i < given.count; i++) {
        const Symbol *own = inner->parameters.items[i];
        const bool converts = converts_on_return(inner, given, i);
        Symbol *symbol = symbol_new(tree, tree_fresh_name(tree, own->name),
                                    converts ? given.items[i]->type : own->type, own->storage);
        vec_push(tree->arena, &outer->parameters, symbol);
        if (converts) {
            Symbol *local =
                symbol_new(tree, tree_fresh_name(tree, own->name), own->type, STORAGE_VARIABLE);
            stmts_push(tree, &outer->body, stmt_declare(tree, local, NULL));
            stmts_push(tree, &after, stmt_set(tree, symbol, build_variable(tree, local)));
            symbol = local;
        }
        passed[i] = build_variable(tree, symbol);
    }
    Expr *call = build_call(tree, inner, (Operands){passed, given.count});
    Stmt *stmt =
        inner->result.base == TYPE_VOID ? stmt_expr(tree, call) : stmt_local(tree, "result", call);
    stmts_push(tree, &outer->body, stmt);
    stmts_insert(tree, &outer->body, outer->body.count, after);
    if (stmt->symbol)
        stmts_push(tree, &outer->body, stmt_return(tree, build_variable(tree, stmt->symbol)));
    stmts_push(tree, &tree->globals, stmt_function(tree, outer));
    return outer;
}

static Expr *call_function(GlslParser *parser, const Token *name, Function *function,
                           Operands given)
{
    Tree *tree = parser_tree_at(parser, name);
    parser->has_calls = true;
    for (size_t i = 0; i < given.count; i++) {

        if (converts_on_return(function, given, i)) {
            parser_charge_folding(parser, name, given.count * GLSL_MAX_NESTING);
            function = wrap_conversions(tree, function, given);
        }
    }
    return build_call(tree, function, given);
}

/* NVIDIA's compiler took Cg's names too. */
static const Builtin *find_by_cg_name(const char *name)
{
    static const char *const aliases[][2] = {
        {"frac", "fract"},
        {"lerp", "mix"},
        {"rsqrt", "inversesqrt"},
        {"atan2", "atan"},
        {"ddx", "dFdx"},
        {"ddy", "dFdy"},
        {"tex1D", "texture1D"},
        {"tex2D", "texture2D"},
        {"tex3D", "texture3D"},
        {"texCUBE", "textureCube"},
        {"texRECT", "texture2DRect"},
        {"textureRect", "texture2DRect"},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(aliases[i][0], name) == 0)
            return builtin_find(aliases[i][1]);
    return NULL;
}

static const Builtin *find_builtin(GlslParser *parser, const char *name)
{
    const Builtin *builtin = builtin_find(name);
    if (!parser_is_es(parser))
        return builtin || parser->options.strict ? builtin : find_by_cg_name(name);
    Arena *arena = parser->tree->arena;
    if (string_ends_with(name, "EXT"))
        builtin = builtin_find(arena_format(arena, "%.*s%s", (int)(strlen(name) - strlen("EXT")),
                                            name, strstr(name, "Grad") ? "ARB" : ""));
    if (!builtin || !builtin_exists_in_es(builtin, parser->tree->stage))
        return NULL;
    return strcmp(name, builtin_spelling(arena, builtin, parser->tree->stage, DIALECT_ES100)) == 0
               ? builtin
               : NULL;
}

static Expr *call_builtin(GlslParser *parser, const Token *name, const Builtin *builtin,
                          Operands given)
{
    const Stage stage = parser->tree->stage;
    const bool biased = builtin->lookup == LOOKUP_PLAIN && given.count == 3;
    const bool elsewhere = stage == STAGE_VERTEX ? biased || builtin_is_derivative(builtin)
                                                 : strcmp(builtin->name, "ftransform") == 0;
    if (elsewhere && !parser->is_library)
        parser_fail(parser, name, "this form of '%s' is for %s shaders only", builtin->name,
                    stage == STAGE_VERTEX ? "fragment" : "vertex");
    if (builtin->since == DIALECT_120)
        parser_require_120(parser, name, builtin->name);
    parser_require_extension(parser, name, builtin_extension(builtin, stage, parser->pp->version));
    const bool is_es_shadow = builtin->shadow && parser_is_es(parser);
    if (is_es_shadow && biased)
        parser_fail(parser, name, "'%s' takes no bias", name->word->text);
    Tree *tree = parser_tree_at(parser, name);
    Expr *call = build_builtin(tree, builtin->name, given);
    return is_es_shadow && !tree->fault ? build_swizzle(tree, call, "r") : call;
}

static Expr *resolve(GlslParser *parser, const Token *name, Operands given)
{
    const char *text = name->word->text;
    const Meaning *meaning = scopes_find(&parser->scopes, text);
    while (meaning && meaning->entity.symbol && parser->pp->version == DIALECT_110)
        meaning = meaning->hidden;
    Tree *tree = parser_tree_at(parser, name);
    if (meaning && !meaning->entity.function)
        return build_fault(tree, "'%s' is no function", text);
    const Overloads *overloads = meaning ? map_get(&parser->overloads, text) : NULL;
    Function *function = overloads_choose(overloads, given, true);
    if (function)
        return call_function(parser, name, function, given);
    /* On the desktop a function of the shader's own hides all built-in ones of its name. */
    const bool hidden = overloads && !parser_is_es(parser);
    const Builtin *builtin = hidden ? NULL : find_builtin(parser, text);
    Signature match;
    bool exact = builtin && builtin_match(builtin, given.items, given.count, &match);
    for (size_t i = 0; exact && i < given.count; i++)
        exact = type_equal(match.parameters[i], given.items[i]->type);
    function = exact ? NULL : overloads_choose(overloads, given, false);
    if (function)
        return call_function(parser, name, function, given);
    if (builtin)
        return call_builtin(parser, name, builtin, given);
    return overloads ? build_no_overload(tree, text, given)
                     : build_fault(tree, "there is no function '%.80s'", text);
}

Expr *parse_call(GlslParser *parser)
{
    const Token *name = parser_take(parser);
    const Operands given = arguments(parser);
    const Overloads *overloads = map_get(&parser->overloads, name->word->text);
    parser_charge_folding(parser, name, overloads ? overloads->count * given.count : 0);
    return parser_checked(parser, name, resolve(parser, name, given));
}
