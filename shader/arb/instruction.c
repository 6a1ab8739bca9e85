/* Parses an instruction and its operands. */
#include "shader/arb/parser.h"

#include <string.h>

/* One selector's letters come all from xyzw or, in a fragment program, all from rgba. */
typedef struct Selector {
    const char *alphabet;
    uint8_t lanes[4];
    size_t count;
} Selector;

static bool add_letter(const ArbParser *parser, Selector *selector, char letter)
{
    if (!selector->alphabet) {
        const bool is_color = parser->program->stage == STAGE_FRAGMENT && strchr("rgba", letter);
        selector->alphabet = is_color ? "rgba" : "xyzw";
    }
    const char *found = strchr(selector->alphabet, letter);
    if (!found || selector->count == 4)
        return false;
    selector->lanes[selector->count++] = (uint8_t)(found - selector->alphabet);
    return true;
}

static const char *component_rule(const ArbParser *parser)
{
    return parser->program->stage == STAGE_FRAGMENT ? "components, all of xyzw or all of rgba"
                                                    : "components of xyzw";
}

static bool components(ArbParser *parser, Selector *selector)
{
    const ArbToken token = parser->token;
    bool valid = token.kind == ARB_TOKEN_WORD;
    for (size_t i = 0; valid && i < token.text.size; i++)
        valid = add_letter(parser, selector, token.text.data[i]);
    if (!valid)
        return arb_expected(parser, component_rule(parser));
    arb_advance(parser);
    return true;
}

static bool swizzle_suffix(ArbParser *parser, ArbOperand *operand, bool is_scalar)
{
    const Location location = parser->token.location;
    Selector selector = {0};
    if (arb_accept(parser, ".") && !components(parser, &selector))
        return false;
    if (is_scalar && selector.count != 1)
        return arb_fail(parser, location, "this operand is a scalar: pick one component, as in .x");
    if (selector.count == 2 || selector.count == 3)
        return arb_fail(parser, location, "a swizzle has one component or four");
    for (size_t i = 0; i < 4; i++)
        operand->swizzle[i] = selector.count ? selector.lanes[i % selector.count] : (uint8_t)i;
    return true;
}

static bool negative_sign(ArbParser *parser)
{
    return !arb_accept(parser, "+") && arb_accept(parser, "-");
}

static bool extended_swizzle(ArbParser *parser, ArbOperand *operand)
{
    Selector selector = {0};
    for (unsigned i = 0; i < 4; i++) {
        if (!arb_expect(parser, ","))
            return false;
        operand->negated |= negative_sign(parser) ? 1U << i : 0;
        const ArbToken token = parser->token;
        if (arb_token_is(token, "0") || arb_token_is(token, "1"))
            operand->swizzle[i] = arb_token_is(token, "0") ? ARB_SWIZZLE_ZERO : ARB_SWIZZLE_ONE;
        else if (token.kind == ARB_TOKEN_WORD && token.text.size == 1 &&
                 add_letter(parser, &selector, token.text.data[0]))
            operand->swizzle[i] = selector.lanes[selector.count - 1];
        else
            return arb_expected(parser, arena_format(parser->arena, "0, 1 or one of the %s",
                                                     component_rule(parser)));
        arb_advance(parser);
    }
    return true;
}

static ArbSymbol *address_register(ArbParser *parser)
{
    const Location location = parser->token.location;
    ArbSymbol *symbol = arb_established_name(parser);
    if (symbol && symbol->kind != ARB_SYMBOL_ADDRESS) {
        arb_report(parser, ERROR_INPUT, location, "'%s' is no ADDRESS register", symbol->name);
        return NULL;
    }
    return symbol && arb_expect(parser, ".") && arb_expect(parser, "x") ? symbol : NULL;
}

/* The specification stops offsets at 63, but drivers take any, and programs rely on that. */
static bool relative_element(ArbParser *parser, ArbOperand *operand)
{
    operand->address = address_register(parser);
    if (!operand->address)
        return false;
    operand->symbol->is_relative = true;
    const bool negative = arb_accept(parser, "-");
    unsigned offset = 0;
    if ((negative || arb_accept(parser, "+")) &&
        !arb_integer(parser, "the offset", ARB_MAX_PARAMETERS, &offset))
        return false;
    operand->element = negative ? -(int)offset : (int)offset;
    return true;
}

static bool array_element(ArbParser *parser, ArbOperand *operand)
{
    const ArbSymbol *array = operand->symbol;
    if (!arb_accept(parser, "["))
        return arb_fail(parser, parser->previous.location, "'%s' is an array: give an index",
                        array->name);
    if (parser->token.kind == ARB_TOKEN_WORD && parser->program->stage == STAGE_VERTEX)
        return relative_element(parser, operand) && arb_expect(parser, "]");
    unsigned index = 0;
    if (!arb_integer(parser, "index", (unsigned)array->bindings.count, &index))
        return false;
    operand->element = (int)index;
    operand->binding = array->bindings.items[index];
    return arb_expect(parser, "]");
}

static bool register_name(ArbParser *parser, ArbOperand *operand, ArbContext context)
{
    unsigned count = 0;
    if (arb_starts_binding(parser))
        return arb_binding(parser, context, &operand->binding, &count);
    const Location location = parser->token.location;
    ArbSymbol *symbol = operand->symbol = arb_established_name(parser);
    if (!symbol)
        return false;
    if (symbol->kind == ARB_SYMBOL_ADDRESS)
        return arb_fail(parser, location, "only ARL and an array's index can use '%s'",
                        symbol->name);
    if (context == ARB_AS_SOURCE && symbol->kind == ARB_SYMBOL_OUTPUT)
        return arb_fail(parser, location, "'%s' is a result, and cannot be read", symbol->name);
    if (context == ARB_AS_RESULT && symbol->kind != ARB_SYMBOL_OUTPUT &&
        symbol->kind != ARB_SYMBOL_TEMP)
        return arb_fail(parser, location, "'%s' is read-only", symbol->name);
    if (symbol->is_array)
        return array_element(parser, operand);
    if (symbol->bindings.count > 0)
        operand->binding = symbol->bindings.items[0];
    return !arb_token_is(parser->token, "[") ||
           arb_fail(parser, parser->token.location, "'%s' is no array", symbol->name);
}

static bool source(ArbParser *parser, ArbOperand *operand, ArbSyntax syntax)
{
    const ArbToken first = parser->token;
    const bool is_extended = syntax == ARB_TAKES_EXTENDED_SWIZZLE;
    operand->negated = !is_extended && negative_sign(parser) ? ARB_XYZW : 0;
    if (!register_name(parser, operand, ARB_AS_SOURCE))
        return false;
    if (is_extended ? !extended_swizzle(parser, operand)
                    : !swizzle_suffix(parser, operand, syntax == ARB_TAKES_SCALARS))
        return false;
    operand->span = arb_span_from(parser, first);
    return true;
}

static bool write_mask(ArbParser *parser, ArbOperand *operand)
{
    const Location location = parser->token.location;
    Selector selector = {0};
    if (arb_accept(parser, ".") && !components(parser, &selector))
        return false;
    operand->mask = selector.count == 0 ? ARB_XYZW : 0;
    for (size_t i = 0; i < selector.count; i++) {
        if (i > 0 && selector.lanes[i] <= selector.lanes[i - 1])
            return arb_fail(parser, location, "a write mask names components once each, in order");
        operand->mask |= 1U << selector.lanes[i];
    }
    return true;
}

static bool destination(ArbParser *parser, ArbInstruction *instruction)
{
    ArbOperand *operand = &instruction->destination;
    const Location location = parser->token.location;
    if (instruction->opcode == ARB_ARL) {
        operand->symbol = address_register(parser);
        operand->mask = ARB_X;
        return operand->symbol != NULL;
    }
    if (!register_name(parser, operand, ARB_AS_RESULT))
        return false;
    const ArbItem *item = operand->binding.item;
    if (item && item->kind == ARB_RESULT_POSITION && parser->program->options.position_invariant)
        return arb_fail(parser, location,
                        "result.position cannot be written after OPTION ARB_position_invariant");
    return write_mask(parser, operand);
}

typedef struct TargetName {
    const char *name;
    TextureTarget target;
    bool is_shadow;
} TargetName;

static const TargetName target_names[] = {
    {"1D", TARGET_1D, false},          {"2D", TARGET_2D, false},
    {"3D", TARGET_3D, false},          {"CUBE", TARGET_CUBE, false},
    {"RECT", TARGET_RECTANGLE, false}, {"SHADOW1D", TARGET_1D, true},
    {"SHADOW2D", TARGET_2D, true},     {"SHADOWRECT", TARGET_RECTANGLE, true},
};

static bool texture_target(ArbParser *parser, unsigned index)
{
    const Location location = parser->token.location;
    const TargetName *name = NULL;
    for (size_t i = 0; i < COUNT_OF(target_names) && !name; i++)
        name = arb_accept(parser, target_names[i].name) ? &target_names[i] : NULL;
    if (!name)
        return arb_expected(parser, "a texture target: 1D, 2D, 3D, CUBE or RECT");
    if (name->is_shadow && !parser->program->options.shadow)
        return arb_fail(parser, location, "%s needs OPTION ARB_fragment_program_shadow",
                        name->name);
    ArbUnit *unit = &parser->program->units[index];
    if (!unit->is_used)
        *unit = (ArbUnit){true, name->target, name->is_shadow, location};
    return (unit->target == name->target && unit->is_shadow == name->is_shadow) ||
           arb_fail(parser, location, "texture[%u] has another target on line %u", index,
                    unit->location.line);
}

static bool texture_operands(ArbParser *parser, ArbInstruction *instruction)
{
    if (!arb_expect(parser, ",") || !arb_expect(parser, "texture"))
        return false;
    if (arb_accept(parser, "[") &&
        !(arb_integer(parser, "unit", MAX_UNITS, &instruction->unit) && arb_expect(parser, "]")))
        return false;
    return arb_expect(parser, ",") && texture_target(parser, instruction->unit);
}

static bool opcode(ArbParser *parser, ArbInstruction *instruction)
{
    const ArbToken token = parser->token;
    const Stage stage = parser->program->stage;
    if (token.kind != ARB_TOKEN_WORD)
        return arb_expected(parser, "an instruction, a declaration or END");
    if (!arb_opcode_find(token.text, &instruction->opcode, &instruction->saturate) ||
        !arb_stages_have(arb_opcode_info(instruction->opcode)->stages, stage) ||
        (instruction->saturate && stage == STAGE_VERTEX))
        return arb_fail(parser, token.location, "'%s' is no instruction of ARB_%s_program",
                        arb_token_text(parser, token), arb_stage_name(stage));
    arb_advance(parser);
    return true;
}

bool arb_instruction(ArbParser *parser, ArbInstruction *instruction)
{
    if (!opcode(parser, instruction))
        return false;
    const ArbOpcodeInfo *info = arb_opcode_info(instruction->opcode);
    if (instruction->opcode == ARB_KIL)
        return source(parser, &instruction->sources[0], info->syntax);
    const ArbToken first = parser->token;
    if (!destination(parser, instruction))
        return false;
    instruction->destination.span = arb_span_from(parser, first);
    for (size_t i = 0; i < info->sources; i++) {
        if (!arb_expect(parser, ",") || !source(parser, &instruction->sources[i], info->syntax))
            return false;
    }
    return info->syntax != ARB_TAKES_TEXTURE || texture_operands(parser, instruction);
}
