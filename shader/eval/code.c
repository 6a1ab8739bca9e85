/* Builds the code, for both languages. */
#include "shader/eval/code.h"

EvalCode *code_new(Arena *arena, const Location *location)
{
    EvalCode *code = arena_new(arena, EvalCode);
    code->arena = arena;
    code->evaluator = arena_new(arena, Evaluator);
    code->evaluator->code = code;
    code->block = &code->main;
    code->location = location;
    code_constant(code, 0);
    code_constant(code, 1);
    return code;
}

Evaluator *code_finish(EvalCode *code, Error *error)
{
    if (code_is_too_large(code)) {
        error_set_at(error, ERROR_LIMIT, *code->location,
                     "the shader is too large to evaluate: the limit is %d scalar operations, and "
                     "as many scalars",
                     EVAL_MAX_SIZE);
        return NULL;
    }
    Evaluator *evaluator = code->evaluator;
    evaluator->visits = arena_alloc(code->arena, evaluator->sites.count + 1, sizeof(EvalVisit));
    return evaluator;
}

Cell code_cells(EvalCode *code, size_t count)
{
    const Cell first = (Cell)code->cells.count;
    for (size_t i = 0; i < count; i++)
        vec_push(code->arena, &code->cells, interval_undefined(UNDEFINED_UNSET));
    return first;
}

Cell code_constant(EvalCode *code, double value)
{
    MapEntry *entry =
        map_enter(code->arena, &code->constants, (Bytes){(const char *)&value, sizeof value});
    if (!entry->value) {
        vec_push(code->arena, &code->cells, interval_point(value));
        entry->value = (void *)code->cells.count;
    }
    return (Cell)((uintptr_t)entry->value - 1);
}

void code_note_literal(EvalCode *code, double value)
{
    MapEntry *entry =
        map_enter(code->arena, &code->literals, (Bytes){(const char *)&value, sizeof value});
    if (!entry->value && isfinite(value))
        vec_push(code->arena, &code->evaluator->literals, value);
    entry->value = code;
}

void code_emit(EvalCode *code, CodeOp op)
{
    op.number = code->number;
    op.location = code->location;
    op.steers = code->steers;
    if (code->size++ < EVAL_MAX_SIZE)
        vec_push(code->arena, code->block, op);
}

uint32_t code_site(EvalCode *code, EvalSite site)
{
    vec_push(code->arena, &code->evaluator->sites, site);
    return (uint32_t)code->evaluator->sites.count;
}

Cell code_apply(EvalCode *code, Arithmetic arithmetic, Cell a, Cell b, Cell c)
{
    if (code_is_too_large(code))
        return CELL_ZERO;
    if (arithmetic == ARITHMETIC_NEGATE && code_is_constant(code, a))
        return code_constant(code, -code->cells.items[a].low);
    /* Intervals do not know that two factors are one number, whose square cannot be negative. */
    if (arithmetic == ARITHMETIC_MULTIPLY && a == b)
        arithmetic = ARITHMETIC_SQUARE;
    CodeOp op = {.arithmetic = arithmetic, .to = code_cells(code, 1), .from = {a, b, c}};
    if (arithmetic >= ARITHMETIC_ABS && !(code_is_constant(code, a) && code_is_constant(code, b)))
        op.site = code_site(code, (EvalSite){EVAL_SITE_COMPARISON, *code->location, NULL,
                                             EVAL_TRUE | EVAL_FALSE | EVAL_TIE});
    code_emit(code, op);
    return op.to;
}

Cell code_clamp(EvalCode *code, Cell value, Cell low, Cell high)
{
    return code_binary(code, ARITHMETIC_MIN, code_binary(code, ARITHMETIC_MAX, value, low), high);
}

Cell code_dot(EvalCode *code, const Cell *a, const Cell *b, size_t count)
{
    Cell sum = code_binary(code, ARITHMETIC_MULTIPLY, a[0], b[0]);
    for (size_t i = 1; i < count; i++) {
        const Cell product = code_binary(code, ARITHMETIC_MULTIPLY, a[i], b[i]);
        sum = code_binary(code, ARITHMETIC_ADD, sum, product);
    }
    return sum;
}

Cell code_cross(EvalCode *code, const Cell *a, const Cell *b, size_t lane)
{
    const size_t next = (lane + 1) % 3;
    const size_t last = (lane + 2) % 3;
    const Cell first = code_binary(code, ARITHMETIC_MULTIPLY, a[next], b[last]);
    const Cell second = code_binary(code, ARITHMETIC_MULTIPLY, a[last], b[next]);
    return code_binary(code, ARITHMETIC_SUBTRACT, first, second);
}

Cell code_exp(EvalCode *code, Cell power)
{
    return code_unary(code, ARITHMETIC_EXP2,
                      code_binary(code, ARITHMETIC_MULTIPLY, power, code_constant(code, M_LOG2E)));
}

Cell code_index(EvalCode *code, CodeTable table, Cell index)
{
    const Cell offset = code_cells(code, 1);
    code_note_literal(code, (double)table.count - 1);
    code_emit(code, (CodeOp){.kind = CODE_INDEX,
                             .to = offset,
                             .from = {index},
                             .table = arena_copy(code->arena, &table, sizeof table)});
    return offset;
}

Cell code_load(EvalCode *code, Cell first, Cell offset)
{
    const Cell value = code_cells(code, 1);
    code_emit(code, (CodeOp){.kind = CODE_LOAD, .to = value, .from = {first, offset}});
    return value;
}

Cell code_derivative(EvalCode *code, Cell value)
{
    const Cell slopes = code_cells(code, 2);
    code_emit(code, (CodeOp){.kind = CODE_DERIVATIVE, .to = slopes, .from = {value}});
    return slopes;
}

size_t target_axes(TextureTarget target)
{
    static const size_t axes[TARGET_COUNT] = {[TARGET_1D] = 1,
                                              [TARGET_2D] = 2,
                                              [TARGET_RECTANGLE] = 2,
                                              [TARGET_3D] = 3,
                                              [TARGET_CUBE] = 3};
    return axes[target];
}

Cell code_lookup(EvalCode *code, CodeLookup lookup, bool takes_derivatives)
{
    CodeLookup *kept = arena_copy(code->arena, &lookup, sizeof lookup);
    CodeBlock *outer = code->block;
    code->block = &kept->derivatives;
    for (size_t i = 0; takes_derivatives && i < target_axes(lookup.target); i++) {
        kept->has_gradients = true;
        kept->gradients[i][0] = code_derivative(code, lookup.coordinates[i]);
        kept->gradients[i][1] = kept->gradients[i][0] + 1;
    }
    code->block = outer;
    const Cell color = code_cells(code, 4);
    code_emit(code, (CodeOp){.kind = CODE_LOOKUP, .to = color, .lookup = kept});
    return color;
}

void code_copy(EvalCode *code, Cell to, Cell from, const char *name, int component)
{
    code_emit(code, (CodeOp){.arithmetic = ARITHMETIC_COPY,
                             .to = to,
                             .from = {from},
                             .name = name,
                             .component = (signed char)component});
}

void code_unset(EvalCode *code, CellSpan span)
{
    code_emit(code, (CodeOp){.kind = CODE_UNSET, .span = span});
}

Interval *eval_variable(const Evaluator *evaluator, const Symbol *symbol)
{
    const EvalCode *code = evaluator->code;
    const Cell first = symbol->id < code->variable_count ? code->variables[symbol->id] : 0;
    return first ? &code->cells.items[first] : NULL;
}

Interval *eval_binding(const Evaluator *evaluator, ArbBinding binding)
{
    const BindingKey key = binding_key(binding);
    const MapEntry *entry =
        map_find(&evaluator->code->bindings, (Bytes){(const char *)&key, sizeof key});
    return entry ? evaluator->bindings.items[(uintptr_t)entry->value - 1].lanes : NULL;
}
