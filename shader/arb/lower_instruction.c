/* Turns one instruction into one statement, which therefore reads all its operands before it writes
 * any component. Only the components in the write mask are computed. */
#include "shader/arb/lowering.h"

#include "core/base/embedded.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"

extern const EmbeddedFile arb_shaders[];

/* An instruction, and the components of its result that are wanted. */
typedef struct WantedInstruction {
    ArbLowering *lowering;
    Tree *tree;
    const ArbInstruction *instruction;
    ArbLanes lanes;
    const char *function; /* from its rule */
} WantedInstruction;

Expr *arb_call_helper(Tree *tree, const char *name, Operands arguments)
{
    return glsl_call_helper(tree, embedded_text(arb_shaders, "arb_helpers.glsl"), name, arguments);
}

static Expr *masked(const WantedInstruction *op, size_t source, unsigned mask)
{
    return arb_lower_source(op->lowering, &op->instruction->sources[source], arb_lanes_of(mask));
}

static Expr *scalar(const WantedInstruction *op, size_t source)
{
    return masked(op, source, ARB_X);
}

static Expr *vector(const WantedInstruction *op, size_t source)
{
    return arb_lower_source(op->lowering, &op->instruction->sources[source], op->lanes);
}

/* A vector, or a scalar that stands for all its components. */
static Expr *compact(const WantedInstruction *op, size_t source)
{
    return arb_lower_compact(op->lowering, &op->instruction->sources[source], op->lanes);
}

static Expr *spread(const WantedInstruction *op, Expr *value)
{
    if (value->type.rows == op->lanes.count)
        return value;
    return build_construct(op->tree, type_float(op->lanes.count), ARGUMENTS(value));
}

static Expr *pick(const WantedInstruction *op, Expr *whole)
{
    return build_lanes(op->tree, whole, op->lanes.items, op->lanes.count);
}

static Expr *sum(Tree *tree, Expr *left, Expr *right)
{
    if (right->kind == EXPR_UNARY && right->op == OP_NEGATE)
        return build_binary(tree, OP_SUBTRACT, left, right->operands[0]);
    return build_binary(tree, OP_ADD, left, right);
}

static Expr *lower_move(const WantedInstruction *op)
{
    return vector(op, 0);
}

static Expr *lower_add(const WantedInstruction *op)
{
    return sum(op->tree, compact(op, 0), compact(op, 1));
}

static Expr *lower_subtract(const WantedInstruction *op)
{
    return build_binary(op->tree, OP_SUBTRACT, compact(op, 0), compact(op, 1));
}

static Expr *lower_multiply(const WantedInstruction *op)
{
    return build_binary(op->tree, OP_MULTIPLY, compact(op, 0), compact(op, 1));
}

static Expr *lower_mad(const WantedInstruction *op)
{
    return sum(op->tree, lower_multiply(op), compact(op, 2));
}

static Expr *lower_unary(const WantedInstruction *op)
{
    return build_builtin(op->tree, op->function, ARGUMENTS(compact(op, 0)));
}

static Expr *lower_min_max(const WantedInstruction *op)
{
    return build_builtin(op->tree, op->function, ARGUMENTS(vector(op, 0), compact(op, 1)));
}

static Expr *lower_lrp(const WantedInstruction *op)
{
    return build_builtin(op->tree, "mix", ARGUMENTS(vector(op, 2), vector(op, 1), compact(op, 0)));
}

static Expr *lower_comparison(const WantedInstruction *op)
{
    const Operator relation = op->instruction->opcode == ARB_SLT ? OP_LESS : OP_GREATER_EQUAL;
    Expr *test =
        op->lanes.count == 1
            ? build_binary(op->tree, relation, vector(op, 0), vector(op, 1))
            : build_builtin(op->tree, op->function, ARGUMENTS(vector(op, 0), vector(op, 1)));
    return build_construct(op->tree, type_float(op->lanes.count), ARGUMENTS(test));
}

static Expr *is_negative(Tree *tree, Expr *value)
{
    const float zeros[4] = {0};
    Expr *zero = build_vector(tree, zeros, value->type.rows);
    if (type_is_scalar(value->type))
        return build_binary(tree, OP_LESS, value, zero);
    return build_builtin(tree, "any",
                         ARGUMENTS(build_builtin(tree, "lessThan", ARGUMENTS(value, zero))));
}

static Expr *lower_cmp(const WantedInstruction *op)
{
    Expr *test = compact(op, 0);
    if (type_is_scalar(test->type))
        return build_select(op->tree, is_negative(op->tree, test), vector(op, 1), vector(op, 2));
    return arb_call_helper(op->tree, "if_negative", ARGUMENTS(test, vector(op, 1), vector(op, 2)));
}

static Expr *lower_dot(const WantedInstruction *op)
{
    const unsigned mask = op->instruction->opcode == ARB_DP3 ? ARB_XYZ : ARB_XYZW;
    return build_builtin(op->tree, "dot", ARGUMENTS(masked(op, 0, mask), masked(op, 1, mask)));
}

static Expr *lower_dph(const WantedInstruction *op)
{
    return arb_call_helper(op->tree, "dot_homogeneous",
                           ARGUMENTS(masked(op, 0, ARB_XYZ), masked(op, 1, ARB_XYZW)));
}

static Expr *lower_rcp(const WantedInstruction *op)
{
    return build_binary(op->tree, OP_DIVIDE, build_float(op->tree, 1), scalar(op, 0));
}

static Expr *lower_rsq(const WantedInstruction *op)
{
    Expr *magnitude = build_builtin(op->tree, "abs", ARGUMENTS(scalar(op, 0)));
    return build_builtin(op->tree, "inversesqrt", ARGUMENTS(magnitude));
}

static Expr *lower_pow(const WantedInstruction *op)
{
    return build_builtin(op->tree, "pow", ARGUMENTS(scalar(op, 0), scalar(op, 1)));
}

static Expr *lower_arl(const WantedInstruction *op)
{
    Expr *whole = build_builtin(op->tree, "floor", ARGUMENTS(scalar(op, 0)));
    return build_construct(op->tree, type_vector(TYPE_INT, 1), ARGUMENTS(whole));
}

static Expr *lower_helper(const WantedInstruction *op)
{
    Expr *argument = masked(op, 0, op->instruction->opcode == ARB_LIT ? ARB_XYZW : ARB_X);
    return pick(op, arb_call_helper(op->tree, op->function, ARGUMENTS(argument)));
}

static Expr *dst_component(const WantedInstruction *op, unsigned lane)
{
    if (lane == 0)
        return build_float(op->tree, 1);
    if (lane == 1)
        return build_binary(op->tree, OP_MULTIPLY, masked(op, 0, ARB_Y), masked(op, 1, ARB_Y));
    return lane == 2 ? masked(op, 0, ARB_Z) : masked(op, 1, ARB_W);
}

/* SCS leaves z and w undefined, and XPD w. They get what Mesa gives them. */
static Expr *scs_component(const WantedInstruction *op, unsigned lane)
{
    if (lane >= 2)
        return build_float(op->tree, lane == 2 ? 0 : 1);
    return build_builtin(op->tree, lane == 0 ? "cos" : "sin", ARGUMENTS(scalar(op, 0)));
}

static Expr *lower_by_component(const WantedInstruction *op)
{
    Expr *parts[4] = {0};
    for (unsigned i = 0; i < op->lanes.count; i++)
        parts[i] = (op->instruction->opcode == ARB_DST ? dst_component
                                                       : scs_component)(op, op->lanes.items[i]);
    if (op->lanes.count == 1)
        return parts[0];
    return build_construct(op->tree, type_float(op->lanes.count),
                           (Operands){parts, op->lanes.count});
}

static Expr *lower_xpd(const WantedInstruction *op)
{
    Tree *tree = op->tree;
    const unsigned count = op->lanes.count;
    const bool has_w = op->lanes.items[count - 1] == 3;
    if (has_w && count == 1)
        return build_float(tree, 1);
    Expr *cross =
        build_builtin(tree, "cross", ARGUMENTS(masked(op, 0, ARB_XYZ), masked(op, 1, ARB_XYZ)));
    Expr *picked = build_lanes(tree, cross, op->lanes.items, count - has_w);
    if (!has_w)
        return picked;
    return build_construct(tree, type_float(count), ARGUMENTS(picked, build_float(tree, 1)));
}

static Expr *coordinates(const WantedInstruction *op, const ArbUnit *unit)
{
    const bool projects = op->instruction->opcode == ARB_TXP;
    if (projects && unit->target == TARGET_CUBE) {
        /* GLSL has no such look-up, so project as drivers do: times 1 / w, rounding twice. */
        Expr *reciprocal =
            build_binary(op->tree, OP_DIVIDE, build_float(op->tree, 1), masked(op, 0, ARB_W));
        return build_binary(op->tree, OP_MULTIPLY, masked(op, 0, ARB_XYZ), reciprocal);
    }
    if (projects) {
        /* In TXP a minus cancels in the division by w. It is dropped from a varying, where NVIDIA
         * gets it wrong. Elsewhere it stays, since it changes how a driver rounds 1 / w. */
        ArbOperand source = op->instruction->sources[0];
        if (op->instruction->reads_attribute)
            source.negated = 0;
        return arb_lower_source(op->lowering, &source, arb_lanes_of(ARB_XYZW));
    }
    const unsigned read = arb_components_read(op->lowering->program, op->instruction, 0, ARB_XYZW);
    return masked(op, 0, unit->is_shadow ? ARB_XYZ : read & ARB_XYZ);
}

static Expr *lower_lookup(const WantedInstruction *op)
{
    const ArbInstruction *instruction = op->instruction;
    const ArbUnit *unit = &op->lowering->program->units[instruction->unit];
    Symbol *sampler = op->lowering->out.samplers[instruction->unit];
    const bool projects = instruction->opcode == ARB_TXP && unit->target != TARGET_CUBE;
    Expr *arguments[3] = {build_variable(op->tree, sampler), coordinates(op, unit)};
    size_t count = 2;
    if (instruction->opcode == ARB_TXB && unit->target != TARGET_RECTANGLE)
        arguments[count++] = masked(op, 0, ARB_W);
    const char *function = builtin_find_lookup(sampler->type, LOOKUP_PLAIN, projects)->name;
    return pick(op, build_builtin(op->tree, function, (Operands){arguments, count}));
}

typedef struct OpcodeLowering {
    Expr *(*lower)(const WantedInstruction *op);
    const char *function;
} OpcodeLowering;

static const OpcodeLowering rules[ARB_OPCODE_COUNT] = {
    [ARB_ABS] = {lower_unary, "abs"},
    [ARB_ADD] = {lower_add, NULL},
    [ARB_ARL] = {lower_arl, NULL},
    [ARB_CMP] = {lower_cmp, NULL},
    [ARB_COS] = {lower_unary, "cos"},
    [ARB_DP3] = {lower_dot, NULL},
    [ARB_DP4] = {lower_dot, NULL},
    [ARB_DPH] = {lower_dph, NULL},
    [ARB_DST] = {lower_by_component, NULL},
    [ARB_EX2] = {lower_unary, "exp2"},
    [ARB_EXP] = {lower_helper, "exp2_parts"},
    [ARB_FLR] = {lower_unary, "floor"},
    [ARB_FRC] = {lower_unary, "fract"},
    [ARB_LG2] = {lower_unary, "log2"},
    [ARB_LIT] = {lower_helper, "lit"},
    [ARB_LOG] = {lower_helper, "log2_parts"},
    [ARB_LRP] = {lower_lrp, NULL},
    [ARB_MAD] = {lower_mad, NULL},
    [ARB_MAX] = {lower_min_max, "max"},
    [ARB_MIN] = {lower_min_max, "min"},
    [ARB_MOV] = {lower_move, NULL},
    [ARB_MUL] = {lower_multiply, NULL},
    [ARB_POW] = {lower_pow, NULL},
    [ARB_RCP] = {lower_rcp, NULL},
    [ARB_RSQ] = {lower_rsq, NULL},
    [ARB_SCS] = {lower_by_component, NULL},
    [ARB_SGE] = {lower_comparison, "greaterThanEqual"},
    [ARB_SIN] = {lower_unary, "sin"},
    [ARB_SLT] = {lower_comparison, "lessThan"},
    [ARB_SUB] = {lower_subtract, NULL},
    [ARB_SWZ] = {lower_move, NULL},
    [ARB_TEX] = {lower_lookup, NULL},
    [ARB_TXB] = {lower_lookup, NULL},
    [ARB_TXP] = {lower_lookup, NULL},
    [ARB_XPD] = {lower_xpd, NULL},
};

/* KIL tests all four components, but a swizzle may name one of them more than once. */
static Stmt *lower_kil(ArbLowering *lowering, const ArbOperand *operand)
{
    ArbLanes lanes = {0};
    unsigned seen = 0;
    for (unsigned char i = 0; i < 4; i++) {
        if (!(seen >> operand->swizzle[i] & 1U))
            lanes.items[lanes.count++] = i;
        seen |= 1U << operand->swizzle[i];
    }
    Tree *tree = lowering->tree;
    return stmt_if(tree, is_negative(tree, arb_lower_source(lowering, operand, lanes)),
                   stmt_new(tree, STMT_DISCARD));
}

static Expr *whole_destination(ArbLowering *lowering, const ArbOperand *operand)
{
    if (!operand->binding.item)
        return build_variable(lowering->tree, lowering->variables[operand->symbol->index].symbol);
    const ArbProgram *program = lowering->program;
    Symbol *local =
        lowering->results[arb_find_result(program, operand->binding) - program->results.items];
    return local ? build_variable(lowering->tree, local)
                 : arb_lower_variable(lowering, operand->binding);
}

Stmt *arb_lower_instruction(ArbLowering *lowering, const ArbInstruction *instruction)
{
    if (instruction->opcode == ARB_KIL)
        return lower_kil(lowering, &instruction->sources[0]);
    const ArbOperand *destination = &instruction->destination;
    const ArbItem *result = destination->binding.item;
    const unsigned mask = destination->mask & (result ? arb_result_components(result) : ARB_XYZW);
    if (mask == 0)
        return NULL;
    Tree *tree = lowering->tree;
    const OpcodeLowering *rule = &rules[instruction->opcode];
    const WantedInstruction op = {lowering, tree, instruction, arb_lanes_of(mask), rule->function};
    Expr *value = rule->lower(&op);
    if (instruction->saturate)
        value = build_builtin(tree, "clamp",
                              ARGUMENTS(value, build_float(tree, 0), build_float(tree, 1)));
    Expr *target = whole_destination(lowering, destination);
    return stmt_assign(tree, type_is_scalar(target->type) ? target : pick(&op, target),
                       spread(&op, value));
}
