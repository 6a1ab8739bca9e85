/* Compiles ARB assembly, by section 2.14.5 of ARB_vertex_program and 3.11.5 of
 * ARB_fragment_program. It shares nothing with the translator, so that it can judge that. */
#include "shader/eval/code.h"

typedef struct AssemblyCompiler {
    EvalCode *code;
    const ArbProgram *program;
    Cell *registers;         /* by symbol: of a TEMP or an ADDRESS */
    Cell **elements;         /* by symbol: the first cell of each element of a relative array */
    VEC(Cell) binding_cells; /* beside Evaluator.bindings */
} AssemblyCompiler;

static Cell cells_of_binding(AssemblyCompiler *compiler, ArbBinding binding)
{
    EvalCode *code = compiler->code;
    if (!binding.item) {
        const Cell first = code_cells(code, 4);
        for (Cell i = 0; i < 4; i++) {
            code->cells.items[first + i] = interval_point(binding.value[i]);
            code_note_literal(code, binding.value[i]);
        }
        return first;
    }
    const BindingKey key = binding_key(binding);
    MapEntry *entry =
        map_enter(code->arena, &code->bindings, (Bytes){(const char *)&key, sizeof key});
    if (!entry->value) {
        vec_push(code->arena, &code->evaluator->bindings, (EvalBinding){binding, NULL});
        vec_push(code->arena, &compiler->binding_cells, code_cells(code, 4));
        entry->value = (void *)compiler->binding_cells.count;
    }
    return compiler->binding_cells.items[(uintptr_t)entry->value - 1];
}

static Cell cells_of_item(AssemblyCompiler *compiler, const char *pattern, unsigned row)
{
    const ArbItem *item = arb_items;
    while (!string_equal(item->pattern, pattern))
        item++;
    return cells_of_binding(compiler, (ArbBinding){.item = item, .row = row});
}

static Cell cells_of_register(AssemblyCompiler *compiler, const ArbOperand *operand)
{
    const ArbSymbol *symbol = operand->symbol;
    if (symbol && (symbol->kind == ARB_SYMBOL_TEMP || symbol->kind == ARB_SYMBOL_ADDRESS))
        return compiler->registers[symbol->index];
    return cells_of_binding(compiler, operand->binding);
}

static CodeTable table_of(AssemblyCompiler *compiler, const ArbSymbol *array)
{
    Cell **elements = &compiler->elements[array->index];
    if (!*elements) {
        *elements = arena_alloc(compiler->code->arena, array->bindings.count, sizeof(Cell));
        for (size_t i = 0; i < array->bindings.count; i++)
            (*elements)[i] = cells_of_binding(compiler, array->bindings.items[i]);
    }
    return (CodeTable){*elements, array->bindings.count, 1};
}

/* NVIDIA makes a 0 or a 1 of SWZ by multiplying the register by 0, which an infinity or a NaN in it
 * spoils. */
static Cell swizzled_constant(EvalCode *code, const Cell whole[4], Cell constant)
{
    const Cell zeros[4] = {CELL_ZERO, CELL_ZERO, CELL_ZERO, CELL_ZERO};
    const Cell sum = code_binary(code, ARITHMETIC_ADD, constant, code_dot(code, whole, zeros, 4));
    return code_binary(code, ARITHMETIC_EITHER, constant, sum);
}

static void load_source(AssemblyCompiler *compiler, const ArbOperand *operand, Cell lanes[4])
{
    EvalCode *code = compiler->code;
    Cell whole[6] = {[ARB_SWIZZLE_ZERO] = CELL_ZERO, [ARB_SWIZZLE_ONE] = CELL_ONE};
    if (operand->address) {
        const CodeTable table = table_of(compiler, operand->symbol);
        code->number = SCALAR_INT;
        const Cell index =
            code_binary(code, ARITHMETIC_ADD, compiler->registers[operand->address->index],
                        code_constant(code, operand->element));
        const Cell offset = code_index(code, table, index);
        code->number = SCALAR_HIGHP;
        for (Cell i = 0; i < 4; i++)
            whole[i] = code_load(code, table.cells[0] + i, offset);
    } else {
        const Cell first = cells_of_register(compiler, operand);
        for (Cell i = 0; i < 4; i++)
            whole[i] = first + i;
    }
    for (unsigned i = 0; i < 4; i++) {
        lanes[i] = whole[operand->swizzle[i]];
        if (operand->swizzle[i] >= ARB_SWIZZLE_ZERO)
            lanes[i] = swizzled_constant(code, whole, lanes[i]);
        if (operand->negated >> i & 1U)
            lanes[i] = code_unary(code, ARITHMETIC_NEGATE, lanes[i]);
    }
}

static Cell is_negative(EvalCode *code, Cell value)
{
    return code_binary(code, ARITHMETIC_LESS, value, CELL_ZERO);
}

static Cell is_positive(EvalCode *code, Cell value)
{
    return code_binary(code, ARITHMETIC_LESS, CELL_ZERO, value);
}

/* The specification has 0 to the power 0 as 1, and Mesa as 0. It is left undefined, as in POW. */
static Cell specular(EvalCode *code, const Cell a[4])
{
    const Cell base = code_binary(code, ARITHMETIC_MAX, a[1], CELL_ZERO);
    const Cell exponent =
        code_clamp(code, a[3], code_constant(code, -128), code_constant(code, 128));
    const Cell power = code_binary(code, ARITHMETIC_POW, base, exponent);
    return code_apply(code, ARITHMETIC_SELECT, is_positive(code, a[0]), power, CELL_ZERO);
}

static Cell exp_part(EvalCode *code, Cell value, unsigned lane)
{
    if (lane == 0)
        return code_unary(code, ARITHMETIC_EXP2, code_unary(code, ARITHMETIC_FLOOR, value));
    return code_unary(code, lane == 1 ? ARITHMETIC_FRACT : ARITHMETIC_EXP2, value);
}

static Cell log_part(EvalCode *code, Cell value, unsigned lane)
{
    const Cell size = code_unary(code, ARITHMETIC_ABS, value);
    const Cell logarithm = code_unary(code, ARITHMETIC_LOG2, size);
    if (lane == 2)
        return logarithm;
    const Cell exponent = code_unary(code, ARITHMETIC_FLOOR, logarithm);
    if (lane == 0)
        return exponent;
    return code_binary(code, ARITHMETIC_DIVIDE, size, code_unary(code, ARITHMETIC_EXP2, exponent));
}

/* The specification leaves TXP undefined unless w is positive. Drivers divide by a negative one
 * too, but on a cube map NVIDIA's does not divide at all. */
static Cell look_up(const AssemblyCompiler *compiler, const ArbInstruction *instruction,
                    const Cell a[4])
{
    EvalCode *code = compiler->code;
    const ArbUnit *unit = &compiler->program->units[instruction->unit];
    Cell projected[3] = {a[0], a[1], a[2]};
    for (size_t i = 0; instruction->opcode == ARB_TXP && i < 3; i++) {
        projected[i] = code_binary(code, ARITHMETIC_DIVIDE, a[i], a[3]);
        if (unit->target == TARGET_CUBE)
            projected[i] =
                code_binary(code, ARITHMETIC_REQUIRE, projected[i], is_positive(code, a[3]));
    }
    CodeLookup lookup = {.target = unit->target,
                         .is_shadow = unit->is_shadow,
                         .sampler = code_constant(code, instruction->unit),
                         .reference = projected[2],
                         .level = instruction->opcode == ARB_TXB ? a[3] : CELL_ZERO};
    for (size_t i = 0; i < COUNT_OF(projected); i++)
        lookup.coordinates[i] = i < target_axes(unit->target) ? projected[i] : CELL_ZERO;
    return code_lookup(code, lookup, true);
}

/* One lane of the result. Look-ups and KIL have no part in it. */
static Cell compute(EvalCode *code, ArbOpcode opcode, const Cell a[4], const Cell b[4],
                    const Cell c[4], unsigned lane)
{
    switch (opcode) {
    case ARB_ABS:
        return code_unary(code, ARITHMETIC_ABS, a[lane]);
    case ARB_ADD:
        return code_binary(code, ARITHMETIC_ADD, a[lane], b[lane]);
    case ARB_ARL:
        return code_unary(code, ARITHMETIC_TRUNCATE, code_unary(code, ARITHMETIC_FLOOR, a[0]));
    case ARB_CMP:
        return code_apply(code, ARITHMETIC_SELECT, is_negative(code, a[lane]), b[lane], c[lane]);
    case ARB_COS:
        return code_unary(code, ARITHMETIC_COS, a[0]);
    case ARB_DP3:
        return code_dot(code, a, b, 3);
    case ARB_DP4:
        return code_dot(code, a, b, 4);
    case ARB_DPH:
        return code_binary(code, ARITHMETIC_ADD, code_dot(code, a, b, 3), b[3]);
    case ARB_DST:
        if (lane == 1)
            return code_binary(code, ARITHMETIC_MULTIPLY, a[1], b[1]);
        return (const Cell[]){CELL_ONE, CELL_ZERO, a[2], b[3]}[lane];
    case ARB_EX2:
        return code_unary(code, ARITHMETIC_EXP2, a[0]);
    case ARB_EXP:
        return lane == 3 ? CELL_ONE : exp_part(code, a[0], lane);
    case ARB_FLR:
        return code_unary(code, ARITHMETIC_FLOOR, a[lane]);
    case ARB_FRC:
        return code_unary(code, ARITHMETIC_FRACT, a[lane]);
    case ARB_LG2:
        return code_unary(code, ARITHMETIC_LOG2, a[0]);
    case ARB_LIT:
        if (lane == 1)
            return code_binary(code, ARITHMETIC_MAX, a[0], CELL_ZERO);
        return lane == 2 ? specular(code, a) : CELL_ONE;
    case ARB_LOG:
        return lane == 3 ? CELL_ONE : log_part(code, a[0], lane);
    case ARB_LRP:
        return code_apply(code, ARITHMETIC_MIX, c[lane], b[lane], a[lane]);
    case ARB_MAD:
        return code_binary(code, ARITHMETIC_ADD,
                           code_binary(code, ARITHMETIC_MULTIPLY, a[lane], b[lane]), c[lane]);
    case ARB_MAX:
        return code_binary(code, ARITHMETIC_MAX, a[lane], b[lane]);
    case ARB_MIN:
        return code_binary(code, ARITHMETIC_MIN, a[lane], b[lane]);
    case ARB_MOV:
    case ARB_SWZ:
        return a[lane];
    case ARB_MUL:
        return code_binary(code, ARITHMETIC_MULTIPLY, a[lane], b[lane]);
    case ARB_POW:
        return code_binary(code, ARITHMETIC_POW, a[0], b[0]);
    case ARB_RCP:
        return code_binary(code, ARITHMETIC_DIVIDE, CELL_ONE, a[0]);
    case ARB_RSQ:
        return code_binary(
            code, ARITHMETIC_DIVIDE, CELL_ONE,
            code_unary(code, ARITHMETIC_SQRT, code_unary(code, ARITHMETIC_ABS, a[0])));
    case ARB_SCS:
        if (lane >= 2)
            break;
        return code_unary(code, lane == 0 ? ARITHMETIC_COS : ARITHMETIC_SIN, a[0]);
    case ARB_SGE:
        return code_binary(code, ARITHMETIC_LESS_EQUAL, b[lane], a[lane]);
    case ARB_SIN:
        return code_unary(code, ARITHMETIC_SIN, a[0]);
    case ARB_SLT:
        return code_binary(code, ARITHMETIC_LESS, a[lane], b[lane]);
    case ARB_SUB:
        return code_binary(code, ARITHMETIC_SUBTRACT, a[lane], b[lane]);
    case ARB_XPD:
        if (lane == 3)
            break;
        return code_cross(code, a, b, lane);
    case ARB_KIL:
    case ARB_TEX:
    case ARB_TXB:
    case ARB_TXP:
    case ARB_OPCODE_COUNT:
        break;
    }
    return code_cells(code, 1);
}

/* Whether all lanes of the result are alike. */
static bool replicates(ArbOpcode opcode)
{
    if (arb_opcode_info(opcode)->syntax == ARB_TAKES_SCALARS)
        return opcode != ARB_EXP && opcode != ARB_LOG && opcode != ARB_SCS;
    return opcode == ARB_DP3 || opcode == ARB_DP4 || opcode == ARB_DPH;
}

/* One undefined lane spoils the test, even beside a negative one: Mesa drops such a KIL. So the
 * lanes are joined by a maximum, which passes that on where an "or" would not. */
static void compile_kil(EvalCode *code, const Cell a[4])
{
    Cell kills = CELL_ZERO;
    code->steers = true;
    for (size_t i = 0; i < 4; i++)
        kills = code_binary(code, ARITHMETIC_MAX, kills, is_negative(code, a[i]));
    code->steers = false;
    const EvalSite site = {EVAL_SITE_KIL, *code->location, NULL, EVAL_TRUE | EVAL_FALSE};
    code_emit(code, (CodeOp){.kind = CODE_DISCARD, .from = {kills}, .site = code_site(code, site)});
}

/* All operands are read before any component is written. */
static void store_result(AssemblyCompiler *compiler, const ArbOperand *destination, Cell lanes[4])
{
    EvalCode *code = compiler->code;
    const Cell first = cells_of_register(compiler, destination);
    const char *name = destination->symbol ? destination->symbol->name
                                           : arb_binding_text(code->arena, destination->binding);
    for (size_t i = 0; i < 4; i++) {
        if (lanes[i] >= first && lanes[i] < first + 4)
            lanes[i] = code_unary(code, ARITHMETIC_COPY, lanes[i]);
    }
    for (Cell i = 0; i < 4; i++) {
        if (destination->mask >> i & 1U)
            code_copy(code, first + i, lanes[i], name, (int)i);
    }
}

static void compile_instruction(AssemblyCompiler *compiler, const ArbInstruction *instruction)
{
    EvalCode *code = compiler->code;
    const ArbOpcodeInfo *info = arb_opcode_info(instruction->opcode);
    Cell sources[3][4] = {{0}};
    for (size_t i = 0; i < info->sources; i++)
        load_source(compiler, &instruction->sources[i], sources[i]);
    if (instruction->opcode == ARB_KIL) {
        compile_kil(code, sources[0]);
        return;
    }
    const bool looks_up = info->syntax == ARB_TAKES_TEXTURE;
    const Cell texel = looks_up ? look_up(compiler, instruction, sources[0]) : CELL_ZERO;
    Cell lanes[4] = {0};
    const Cell *earlier = NULL;
    for (unsigned i = 0; i < 4; i++) {
        if (!(instruction->destination.mask >> i & 1U))
            continue;
        if (earlier && replicates(instruction->opcode)) {
            lanes[i] = *earlier;
            continue;
        }
        lanes[i] = looks_up
                       ? texel + i
                       : compute(code, instruction->opcode, sources[0], sources[1], sources[2], i);
        if (instruction->saturate)
            lanes[i] = code_clamp(code, lanes[i], CELL_ZERO, CELL_ONE);
        earlier = &lanes[i];
    }
    store_result(compiler, &instruction->destination, lanes);
}

/* Section 3.10 of OpenGL 2.0. `parameters` are the density, start, end and 1 / (end - start). */
static Cell fog_factor(EvalCode *code, ArbFog fog, Cell distance, Cell parameters)
{
    Cell factor = CELL_ONE;
    if (fog == ARB_FOG_LINEAR) {
        const Cell left = code_binary(code, ARITHMETIC_SUBTRACT, parameters + 2, distance);
        factor = code_binary(code, ARITHMETIC_MULTIPLY, left, parameters + 3);
    } else {
        Cell depth = code_binary(code, ARITHMETIC_MULTIPLY, parameters, distance);
        if (fog == ARB_FOG_EXP2)
            depth = code_unary(code, ARITHMETIC_SQUARE, depth);
        factor = code_exp(code, code_unary(code, ARITHMETIC_NEGATE, depth));
    }
    return code_clamp(code, factor, CELL_ZERO, CELL_ONE);
}

/* Fog follows the clamp to 0..1. NVIDIA leaves the clamp out on a float target, and takes the
 * absolute value of the fog coordinate. */
static void apply_fog(AssemblyCompiler *compiler)
{
    EvalCode *code = compiler->code;
    const ArbFog fog = compiler->program->options.fog;
    const Cell color = cells_of_item(compiler, "result.color[?]", 0);
    const Cell fog_color = cells_of_item(compiler, "state.fog.color", 0);
    const Cell parameters = cells_of_item(compiler, "state.fog.params", 0);
    const Cell coordinate = cells_of_item(compiler, "fragment.fogcoord", 0);
    const Cell distance = code_binary(code, ARITHMETIC_EITHER, coordinate,
                                      code_unary(code, ARITHMETIC_ABS, coordinate));
    const Cell factor = fog_factor(code, fog, distance, parameters);
    for (Cell i = 0; i < 4; i++) {
        const Cell clamped = code_clamp(code, color + i, CELL_ZERO, CELL_ONE);
        Cell lane = code_binary(code, ARITHMETIC_EITHER, clamped, color + i);
        if (i < 3)
            lane = code_apply(code, ARITHMETIC_MIX, fog_color + i, lane, factor);
        code_copy(code, color + i, lane, "result.color", (int)i);
    }
}

static void transform_position(AssemblyCompiler *compiler)
{
    const Cell vertex = cells_of_item(compiler, "vertex.position", 0);
    const Cell position = cells_of_item(compiler, "result.position", 0);
    for (Cell i = 0; i < 4; i++) {
        const Cell row = cells_of_item(compiler, "state.matrix.mvp", i);
        const Cell lane = code_dot(compiler->code, (const Cell[]){row, row + 1, row + 2, row + 3},
                                   (const Cell[]){vertex, vertex + 1, vertex + 2, vertex + 3}, 4);
        code_copy(compiler->code, position + i, lane, "result.position", (int)i);
    }
}

static void start_registers(AssemblyCompiler *compiler)
{
    const ArbProgram *program = compiler->program;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const ArbSymbol *symbol = program->symbols.items[i];
        if (symbol->kind != ARB_SYMBOL_TEMP && symbol->kind != ARB_SYMBOL_ADDRESS)
            continue;
        compiler->registers[i] = code_cells(compiler->code, 4);
        code_unset(compiler->code, (CellSpan){compiler->registers[i], 4});
    }
    for (size_t i = 0; i < program->results.count; i++)
        code_unset(compiler->code,
                   (CellSpan){cells_of_binding(compiler, program->results.items[i].binding), 4});
}

Evaluator *eval_of_program(Arena *arena, const ArbProgram *program, Error *error)
{
    EvalCode *code = code_new(arena, &program->location);
    AssemblyCompiler compiler = {
        .code = code,
        .program = program,
        .registers = arena_alloc(arena, program->symbols.count + 1, sizeof(Cell)),
        .elements = (Cell **)arena_alloc(arena, program->symbols.count + 1, sizeof(Cell *)),
    };
    start_registers(&compiler);
    for (size_t i = 0; i < program->statements.count && !code_is_too_large(code); i++) {
        const ArbStatement *statement = &program->statements.items[i];
        code->location = &statement->location;
        if (statement->instruction)
            compile_instruction(&compiler, statement->instruction);
    }
    code->location = &program->location;
    if (program->options.fog != ARB_FOG_NONE)
        apply_fog(&compiler);
    if (program->options.position_invariant)
        transform_position(&compiler);
    for (size_t i = 0; i < compiler.binding_cells.count; i++)
        code->evaluator->bindings.items[i].lanes =
            &code->cells.items[compiler.binding_cells.items[i]];
    return code_finish(code, error);
}
