/* Parses the statements that give names: TEMP, ADDRESS, ATTRIB, PARAM, OUTPUT and ALIAS. */
#include "shader/arb/parser.h"

static const char *const keywords[] = {
    [ARB_SYMBOL_TEMP] = "TEMP",   [ARB_SYMBOL_ADDRESS] = "ADDRESS", [ARB_SYMBOL_ATTRIB] = "ATTRIB",
    [ARB_SYMBOL_PARAM] = "PARAM", [ARB_SYMBOL_OUTPUT] = "OUTPUT",   [ARB_SYMBOL_ALIAS] = "ALIAS",
};

static bool find_keyword(const ArbParser *parser, ArbSymbolKind *kind)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        *kind = (ArbSymbolKind)i;
        if (arb_token_is(parser->token, keywords[i]))
            return *kind != ARB_SYMBOL_ADDRESS || parser->program->stage == STAGE_VERTEX;
    }
    return false;
}

bool arb_starts_declaration(const ArbParser *parser)
{
    ArbSymbolKind kind;
    return find_keyword(parser, &kind);
}

/* Each language reserves only its own words: a fragment program may have a TEMP called LOG. */
static bool is_reserved(const ArbParser *parser)
{
    const ArbToken token = parser->token;
    const Stage stage = parser->program->stage;
    ArbOpcode opcode;
    bool saturate = false;
    if (arb_opcode_find(token.text, &opcode, &saturate))
        return arb_stages_have(arb_opcode_info(opcode)->stages, stage) &&
               (!saturate || stage == STAGE_FRAGMENT);
    return arb_starts_declaration(parser) || arb_starts_binding(parser) ||
           arb_token_is(token, "END") || arb_token_is(token, "OPTION") ||
           (stage == STAGE_FRAGMENT && arb_token_is(token, "texture"));
}

static bool is_identifier(ArbToken token)
{
    return token.kind == ARB_TOKEN_WORD && (token.text.data[0] < '0' || token.text.data[0] > '9');
}

static bool can_establish(ArbParser *parser)
{
    const ArbToken token = parser->token;
    if (!is_identifier(token))
        return arb_expected(parser, "a name");
    if (is_reserved(parser))
        return arb_fail(parser, token.location, "'%s' is a reserved word",
                        arb_token_text(parser, token));
    if (token.text.size > ARB_MAX_NAME_LENGTH || parser->program->symbols.count >= ARB_MAX_NAMES) {
        arb_report(parser, ERROR_LIMIT, token.location,
                   "a program may have at most %d names, of at most %d characters", ARB_MAX_NAMES,
                   ARB_MAX_NAME_LENGTH);
        return false;
    }
    const MapEntry *earlier = map_find(&parser->names, token.text);
    return !earlier || arb_fail(parser, token.location, "'%s' is already declared, on line %u",
                                earlier->key, ((const ArbSymbol *)earlier->value)->location.line);
}

ArbSymbol *arb_established_name(ArbParser *parser)
{
    const ArbToken token = parser->token;
    const MapEntry *entry = is_identifier(token) ? map_find(&parser->names, token.text) : NULL;
    if (!entry) {
        if (is_identifier(token))
            arb_report(parser, ERROR_INPUT, token.location, "'%s' is not declared",
                       arb_token_text(parser, token));
        else
            arb_report_expected(parser, "a name or a binding");
        return NULL;
    }
    arb_advance(parser);
    ArbSymbol *symbol = entry->value;
    return symbol->target ? symbol->target : symbol;
}

static bool bind(ArbParser *parser, ArbSymbol *symbol, ArbContext context)
{
    const Location location = parser->token.location;
    ArbBinding binding;
    unsigned count = 0;
    if (!arb_binding(parser, context, &binding, &count))
        return false;
    parser->bound_vectors += count;
    if (parser->bound_vectors > ARB_MAX_BOUND_VECTORS ||
        symbol->bindings.count + count > ARB_MAX_PARAMETERS) {
        arb_report(parser, ERROR_LIMIT, location,
                   "an array may bind at most %d vectors, and a file %d", ARB_MAX_PARAMETERS,
                   ARB_MAX_BOUND_VECTORS);
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        vec_push(parser->arena, &symbol->bindings, binding);
        if (arb_item_is_matrix(binding.item))
            binding.row++;
        else
            binding.index++;
    }
    return true;
}

static bool param_array(ArbParser *parser, ArbSymbol *symbol)
{
    const Location size_location = parser->token.location;
    const bool has_size = !arb_token_is(parser->token, "]");
    unsigned size = 0;
    symbol->is_array = true;
    if (has_size && !arb_integer(parser, "the size", ARB_MAX_PARAMETERS + 1, &size))
        return false;
    if (!arb_expect(parser, "]") || !arb_expect(parser, "=") || !arb_expect(parser, "{"))
        return false;
    do {
        if (!bind(parser, symbol, ARB_AS_ARRAY_ITEM))
            return false;
    } while (arb_accept(parser, ","));
    if (!arb_expect(parser, "}"))
        return false;
    return !has_size || size == symbol->bindings.count ||
           arb_fail(parser, size_location, "'%s' has size %u, but binds %zu", symbol->name, size,
                    symbol->bindings.count);
}

static bool definition(ArbParser *parser, ArbSymbol *symbol)
{
    switch (symbol->kind) {
    case ARB_SYMBOL_ATTRIB:
        return arb_expect(parser, "=") && bind(parser, symbol, ARB_AS_ATTRIBUTE);
    case ARB_SYMBOL_OUTPUT:
        return arb_expect(parser, "=") && bind(parser, symbol, ARB_AS_RESULT);
    case ARB_SYMBOL_PARAM:
        if (arb_accept(parser, "["))
            return param_array(parser, symbol);
        return arb_expect(parser, "=") && bind(parser, symbol, ARB_AS_PARAMETER);
    case ARB_SYMBOL_ALIAS:
        symbol->target = arb_expect(parser, "=") ? arb_established_name(parser) : NULL;
        return symbol->target != NULL;
    case ARB_SYMBOL_TEMP:
    case ARB_SYMBOL_ADDRESS:
        break;
    }
    return true;
}

static bool establish_name(ArbParser *parser, ArbSymbolKind kind)
{
    if (!can_establish(parser))
        return false;
    const ArbToken name = parser->token;
    ArbSymbol *symbol = arena_new(parser->arena, ArbSymbol);
    symbol->name = arena_copy(parser->arena, name.text.data, name.text.size);
    symbol->index = parser->program->symbols.count;
    symbol->location = name.location;
    symbol->kind = kind;
    arb_advance(parser);
    if (!definition(parser, symbol))
        return false;
    vec_push(parser->arena, &parser->program->symbols, symbol);
    map_put(parser->arena, &parser->names, symbol->name, symbol);
    return true;
}

bool arb_declaration(ArbParser *parser)
{
    ArbSymbolKind kind = ARB_SYMBOL_TEMP;
    find_keyword(parser, &kind);
    arb_advance(parser);
    const bool takes_list = kind == ARB_SYMBOL_TEMP || kind == ARB_SYMBOL_ADDRESS;
    do {
        if (!establish_name(parser, kind))
            return false;
    } while (takes_list && arb_accept(parser, ","));
    return true;
}
