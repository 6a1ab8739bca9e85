/* Follows a parsed program from top to bottom, to list what it uses and to find out which of its
 * values the specification leaves undefined. */
#include "shader/arb/parser.h"

/* The components of a TEMP or ADDRESS, so far. */
typedef struct RegisterContents {
    unsigned written;
    unsigned defined;
    unsigned copied; /* from an attribute, by moves alone */
} RegisterContents;

/* One flag for every index, modifier and row of every item, made when the item is first met. */
typedef struct BindingSet {
    bool **by_item;
} BindingSet;

typedef struct BindingScan {
    Arena *arena;
    ArbProgram *program;
    RegisterContents *contents; /* by symbol */
    BindingSet listed;
} BindingScan;

static BindingSet set_new(Arena *arena)
{
    size_t count = 0;
    while (arb_items[count].pattern)
        count++;
    return (BindingSet){(bool **)arena_alloc(arena, count, sizeof(bool *))};
}

/* False if the set has it already. */
static bool set_add(Arena *arena, BindingSet *set, ArbBinding binding)
{
    const size_t forms = arb_item_is_matrix(binding.item) ? (size_t)ARB_MODIFIER_COUNT * 4 : 1;
    bool **flags = &set->by_item[binding.item - arb_items];
    if (!*flags)
        *flags = arena_alloc(arena, binding.item->count, forms * sizeof(bool));
    bool *flag = &(*flags)[binding.index * forms + (size_t)binding.modifier * 4 + binding.row];
    const bool is_new = !*flag;
    *flag = true;
    return is_new;
}

static void list_binding(BindingScan *usage, ArbBinding binding)
{
    if (!binding.item || !set_add(usage->arena, &usage->listed, binding))
        return;
    ArbProgram *program = usage->program;
    ArbBindings *list =
        arb_item_is_attribute(binding.item) ? &program->attributes : &program->parameters;
    vec_push(usage->arena, list, binding);
}

/* The components of the register behind those of the operand. */
static unsigned before_swizzle(const ArbOperand *operand, unsigned components)
{
    unsigned result = 0;
    for (unsigned i = 0; i < 4; i++) {
        if ((components >> i & 1U) && operand->swizzle[i] < 4)
            result |= 1U << operand->swizzle[i];
    }
    return result;
}

static bool is_defined(const BindingScan *usage, const ArbOperand *operand, unsigned components)
{
    if (operand->address)
        return components == 0 || usage->contents[operand->address->index].defined != 0;
    if (!operand->symbol || operand->symbol->kind != ARB_SYMBOL_TEMP)
        return true;
    const unsigned defined = usage->contents[operand->symbol->index].defined;
    return (before_swizzle(operand, components) & ~defined) == 0;
}

static unsigned copied_components(const BindingScan *usage, const ArbOperand *operand)
{
    const ArbItem *item = operand->binding.item;
    unsigned held = operand->symbol ? usage->contents[operand->symbol->index].copied : 0;
    held = item && arb_item_is_attribute(item) ? ARB_XYZW : held;
    unsigned copied = 0;
    for (unsigned bit = ARB_X; bit <= ARB_W; bit <<= 1U)
        copied |= before_swizzle(operand, bit) & held ? bit : 0;
    return copied;
}

static void note_read(BindingScan *usage, ArbSymbol *symbol, unsigned components)
{
    symbol->is_used = true;
    if (symbol->kind == ARB_SYMBOL_TEMP || symbol->kind == ARB_SYMBOL_ADDRESS)
        symbol->read_unset |= components & ~usage->contents[symbol->index].written;
}

static void note_source(BindingScan *usage, const ArbOperand *operand, unsigned components)
{
    ArbSymbol *symbol = operand->symbol;
    if (symbol && symbol->is_relative && !symbol->is_used) {
        for (size_t i = 0; i < symbol->bindings.count; i++)
            list_binding(usage, symbol->bindings.items[i]);
    }
    if (symbol)
        note_read(usage, symbol, before_swizzle(operand, components));
    if (operand->address)
        note_read(usage, operand->address, ARB_X);
    list_binding(usage, operand->binding);
}

static unsigned defined_components(const BindingScan *usage, const ArbInstruction *instruction)
{
    const ArbOpcodeInfo *info = arb_opcode_info(instruction->opcode);
    unsigned defined = instruction->destination.mask & ~info->undefined;
    for (unsigned bit = ARB_X; bit <= ARB_W; bit <<= 1U) {
        for (size_t i = 0; i < info->sources && (defined & bit); i++) {
            const unsigned read = arb_components_read(usage->program, instruction, i, bit);
            if (!is_defined(usage, &instruction->sources[i], read))
                defined &= ~bit;
        }
    }
    return defined;
}

static void note_result(BindingScan *usage, ArbBinding binding, unsigned mask, unsigned defined)
{
    const unsigned used = arb_result_components(binding.item);
    if ((mask & used) == 0)
        return;
    if (!arb_find_result(usage->program, binding))
        vec_push(usage->arena, &usage->program->results, (ArbResult){.binding = binding});
    ArbResult *result = arb_find_result(usage->program, binding);
    result->written |= mask & used;
    result->defined = (result->defined & ~mask) | (defined & used);
}

static void note_instruction(BindingScan *usage, ArbInstruction *instruction)
{
    const ArbOperand *destination = &instruction->destination;
    const bool kills = instruction->opcode == ARB_KIL;
    const unsigned mask = kills ? ARB_XYZW : destination->mask;
    for (size_t i = 0; i < arb_opcode_info(instruction->opcode)->sources; i++)
        note_source(usage, &instruction->sources[i],
                    arb_components_read(usage->program, instruction, i, mask));
    usage->program->kills |= kills;
    const unsigned defined = defined_components(usage, instruction);
    const unsigned copied = copied_components(usage, &instruction->sources[0]);
    const bool moves = instruction->opcode == ARB_MOV || instruction->opcode == ARB_SWZ;
    instruction->reads_attribute = copied != 0;
    if (destination->binding.item)
        note_result(usage, destination->binding, mask, defined);
    if (destination->symbol) {
        RegisterContents *contents = &usage->contents[destination->symbol->index];
        destination->symbol->is_used = true;
        contents->written |= mask;
        contents->defined = (contents->defined & ~mask) | defined;
        contents->copied = (contents->copied & ~mask) | (moves ? copied & mask : 0);
    }
}

static void note_options(BindingScan *usage)
{
    const ArbProgram *program = usage->program;
    const Stage stage = program->stage;
    if (program->options.fog)
        list_binding(usage, (ArbBinding){.item = arb_item_find(stage, ARB_ITEM_FOG_COORD)});
    /* Drivers do not agree whether fog reaches the first of several draw buffers. */
    ArbResult *first =
        arb_find_result(program, (ArbBinding){.item = arb_item_find(stage, ARB_RESULT_COLOR)});
    if (first && program->options.fog && program->options.draw_buffers)
        first->defined = 0;
    if (program->options.position_invariant) {
        list_binding(usage, (ArbBinding){.item = arb_item_find(stage, ARB_ITEM_POSITION)});
        note_result(usage, (ArbBinding){.item = arb_item_find(stage, ARB_RESULT_POSITION)},
                    ARB_XYZW, ARB_XYZW);
    }
}

static void find_live_components(Arena *arena, const ArbProgram *program)
{
    unsigned *wanted = arena_alloc(arena, program->symbols.count + 1, sizeof *wanted);
    for (size_t i = program->statements.count; i-- > 0;) {
        ArbInstruction *instruction = program->statements.items[i].instruction;
        if (!instruction)
            continue;
        const ArbOperand *destination = &instruction->destination;
        instruction->live = ARB_XYZW;
        if (destination->binding.item) {
            instruction->live =
                destination->mask & arb_result_components(destination->binding.item);
        } else if (destination->symbol) {
            instruction->live = destination->mask & wanted[destination->symbol->index];
            wanted[destination->symbol->index] &= ~destination->mask;
        }
        for (size_t j = 0; j < arb_opcode_info(instruction->opcode)->sources; j++) {
            const ArbOperand *source = &instruction->sources[j];
            const unsigned read = arb_components_read(program, instruction, j, instruction->live);
            if (source->symbol)
                wanted[source->symbol->index] |= before_swizzle(source, read);
            if (source->address && read)
                wanted[source->address->index] = ARB_X;
        }
    }
}

/* ARB_vertex_program, section 2.14.3.2. */
static bool check_relative_arrays(ArbParser *parser)
{
    BindingSet bound = set_new(parser->arena);
    for (size_t i = 0; i < parser->program->symbols.count; i++) {
        const ArbSymbol *array = parser->program->symbols.items[i];
        for (size_t j = 0; array->is_relative && j < array->bindings.count; j++) {
            const ArbBinding binding = array->bindings.items[j];
            if (binding.item && !set_add(parser->arena, &bound, binding))
                return arb_fail(parser, array->location,
                                "%s is bound twice in arrays that an ADDRESS register indexes",
                                arb_binding_text(parser->arena, binding));
        }
    }
    return true;
}

bool arb_find_usage(ArbParser *parser)
{
    ArbProgram *program = parser->program;
    BindingScan usage = {
        parser->arena, program,
        arena_alloc(parser->arena, program->symbols.count + 1, sizeof(RegisterContents)),
        set_new(parser->arena)};
    for (size_t i = 0; i < program->statements.count; i++) {
        if (program->statements.items[i].instruction)
            note_instruction(&usage, program->statements.items[i].instruction);
    }
    note_options(&usage);
    find_live_components(parser->arena, program);
    return check_relative_arrays(parser);
}
