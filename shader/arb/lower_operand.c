/* Turns bindings and source operands into the shortest expressions that say the same. */
#include "shader/arb/lowering.h"

#include <math.h>
#include <string.h>

ArbLanes arb_lanes_of(unsigned mask)
{
    ArbLanes lanes = {0};
    for (unsigned i = 0; i < 4; i++) {
        if (mask >> i & 1U)
            lanes.items[lanes.count++] = (unsigned char)i;
    }
    return lanes;
}

/* Assembly binds a matrix by rows and GLSL indexes it by columns, hence one more transposition. */
const char *arb_glsl_name(Arena *arena, ArbBinding binding)
{
    static const char *const builtin_suffixes[] = {"Transpose", "InverseTranspose", "", "Inverse"};
    static const char *const own_suffixes[] = {"_transpose", "_inverse_transpose", "", "_inverse"};
    const ArbItem *item = binding.item;
    if (item->kind == ARB_ITEM_GENERIC && binding.index == 0)
        return "gl_Vertex";
    const bool blends = item->kind == ARB_ITEM_MODELVIEW && binding.index > 0;
    const char *variable = blends ? "modelview_matrix#" : item->variable;
    const char *const *suffixes =
        string_starts_with(variable, "gl_") ? builtin_suffixes : own_suffixes;
    const char *suffix = arb_item_is_matrix(item) ? suffixes[binding.modifier] : "";
    const int stem = (int)strcspn(variable, "#[");
    if (variable[stem] == '#')
        return arena_format(arena, "%.*s%u%s", stem, variable, binding.index, suffix);
    return arena_format(arena, "%.*s%s", stem, variable, suffix);
}

Expr *arb_lower_variable(ArbLowering *lowering, ArbBinding binding)
{
    Tree *tree = lowering->tree;
    const ArbItem *item = binding.item;
    if (item->kind == ARB_RESULT_COLOR && !lowering->program->options.draw_buffers)
        return build_builtin_variable(tree, "gl_FragColor");
    Expr *variable = NULL;
    if (arb_item_is_bank(item)) {
        variable = build_variable(tree, lowering->out.banks[arb_bank_of(item)]);
    } else {
        const char *name = arb_glsl_name(tree->arena, binding);
        Symbol *own = map_get(&lowering->globals, name);
        variable = own ? build_variable(tree, own) : build_builtin_variable(tree, name);
    }
    if (string_ends_with(item->variable, "[]"))
        return build_member(tree, variable, binding.index);
    return variable;
}

/* One component of an operand: a constant, or a lane of one part of its register. */
typedef struct Component {
    bool is_constant;
    float value;
    const char *part; /* as in ArbItem.parts, but NULL for the register itself */
    unsigned char lane;
    bool negated;
} Component;

static Symbol *variable_of(const ArbLowering *lowering, const ArbOperand *operand)
{
    return operand->symbol ? lowering->variables[operand->symbol->index].symbol : NULL;
}

/* All of an item's parts are scalars, except that the first takes the lanes which they leave. */
static Component component_of_item(const ArbItem *item, unsigned char lane)
{
    unsigned count = 0;
    while (count < 4 && item->parts[count])
        count++;
    if (count == 0)
        return (Component){.lane = lane};
    const unsigned first_width = 5 - count;
    const char *part = item->parts[lane < first_width ? 0 : lane - first_width + 1];
    if (part[0] == '0' || part[0] == '1')
        return (Component){.is_constant = true, .value = part[0] == '1' ? 1.0F : 0.0F};
    return (Component){.part = part[0] == '.' ? NULL : part, .lane = lane < first_width ? lane : 0};
}

static Component component_of(const ArbOperand *operand, unsigned lane)
{
    const uint8_t picked = operand->swizzle[lane];
    Component component = {.lane = picked};
    if (picked >= ARB_SWIZZLE_ZERO)
        component = (Component){.is_constant = true, .value = picked == ARB_SWIZZLE_ONE ? 1 : 0};
    else if (!operand->symbol && operand->binding.item)
        component = component_of_item(operand->binding.item, picked);
    else if (!operand->symbol)
        component = (Component){.is_constant = true, .value = operand->binding.value[picked]};
    if (operand->negated >> lane & 1U) {
        component.value = -component.value;
        component.negated = !component.is_constant;
    }
    return component;
}

static Expr *relative_index(ArbLowering *lowering, const ArbOperand *operand, int offset)
{
    return arb_offset_index(lowering->tree, lowering->variables[operand->address->index].symbol,
                            offset);
}

static Expr *register_of(ArbLowering *lowering, const ArbOperand *operand)
{
    Tree *tree = lowering->tree;
    Symbol *variable = variable_of(lowering, operand);
    if (variable && !operand->symbol->is_array)
        return build_variable(tree, variable);
    Function *function =
        operand->symbol ? lowering->variables[operand->symbol->index].function : NULL;
    if (variable || function) {
        Expr *index = operand->address ? relative_index(lowering, operand, operand->element)
                                       : build_int(tree, operand->element);
        return function ? build_call(tree, function, ARGUMENTS(index))
                        : build_index(tree, build_variable(tree, variable), index);
    }
    if (operand->address) {
        const ArbBinding first = operand->symbol->bindings.items[0];
        return build_index(tree, build_variable(tree, lowering->out.banks[arb_bank_of(first.item)]),
                           relative_index(lowering, operand, (int)first.index + operand->element));
    }
    Expr *bound = arb_lower_variable(lowering, operand->binding);
    if (arb_item_is_matrix(operand->binding.item))
        return build_member(tree, bound, operand->binding.row);
    return bound;
}

static bool same_run(Component a, Component b)
{
    return a.is_constant == b.is_constant && a.part == b.part && a.negated == b.negated;
}

static Expr *lower_run(ArbLowering *lowering, const ArbOperand *operand, const Component *run,
                       unsigned count)
{
    Tree *tree = lowering->tree;
    float values[4] = {0};
    unsigned char lanes[4] = {0};
    for (unsigned i = 0; i < count; i++) {
        values[i] = run[i].value;
        lanes[i] = run[i].lane;
    }
    if (run->is_constant)
        return build_vector(tree, values, count);
    Expr *whole = register_of(lowering, operand);
    Expr *picked =
        build_lanes(tree, run->part ? build_field(tree, whole, run->part) : whole, lanes, count);
    return run->negated ? build_unary(tree, OP_NEGATE, picked) : picked;
}

Expr *arb_lower_source(ArbLowering *lowering, const ArbOperand *operand, ArbLanes lanes)
{
    Component components[4] = {0};
    bool is_one_run = true;
    for (unsigned i = 0; i < lanes.count; i++) {
        components[i] = component_of(operand, lanes.items[i]);
        is_one_run &= same_run(components[0], components[i]);
    }
    if (is_one_run)
        return lower_run(lowering, operand, components, lanes.count);
    Expr *runs[4];
    size_t run_count = 0;
    for (unsigned first = 0, end = 1; first < lanes.count; first = end++) {
        while (end < lanes.count && !components[first].is_constant &&
               same_run(components[first], components[end]))
            end++;
        runs[run_count++] = lower_run(lowering, operand, components + first, end - first);
    }
    return build_construct(lowering->tree, type_float(lanes.count), (Operands){runs, run_count});
}

Expr *arb_lower_compact(ArbLowering *lowering, const ArbOperand *operand, ArbLanes lanes)
{
    const Component first = component_of(operand, lanes.items[0]);
    for (unsigned i = 1; i < lanes.count; i++) {
        const Component other = component_of(operand, lanes.items[i]);
        if (!same_run(first, other) || first.lane != other.lane || first.value != other.value ||
            !signbit(first.value) != !signbit(other.value))
            return arb_lower_source(lowering, operand, lanes);
    }
    return lower_run(lowering, operand, &first, 1);
}

Expr *arb_lower_binding(ArbLowering *lowering, ArbBinding binding)
{
    const ArbOperand whole = {.binding = binding, .swizzle = {0, 1, 2, 3}};
    return arb_lower_source(lowering, &whole, arb_lanes_of(ARB_XYZW));
}
