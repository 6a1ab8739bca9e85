/* Builds formulas, and with that works out their numbers. */
#include "core/formula/formula.h"

#include "core/base/minmax.h"
#include "core/formula/operations.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* A longer chain of constant matrices is no help to a reader. */
enum { MAX_UNFOLDED_WEIGHT = 128 };

typedef VEC(const Formula *) FormulaList;

static const Formula *constant_of(Arena *arena, const double *kept, size_t size)
{
    Formula *formula = arena_new(arena, Formula);
    *formula = (Formula){FORMULA_CONSTANT, true, size, kept, .weight = 1};
    for (size_t i = 0; i < size; i++)
        formula->is_whole = formula->is_whole && kept[i] == trunc(kept[i]);
    return formula;
}

const Formula *formula_constant(Arena *arena, const double *numbers, size_t size)
{
    return constant_of(arena, arena_copy(arena, numbers, size * sizeof *numbers), size);
}

const Formula *formula_number(Arena *arena, double number)
{
    return formula_constant(arena, &number, 1);
}

const Formula *formula_of_floats(Arena *arena, const float *numbers, size_t size)
{
    double *value = arena_alloc(arena, size, sizeof *value);
    for (size_t i = 0; i < size; i++)
        value[i] = numbers[i];
    return constant_of(arena, value, size);
}

void formula_to_floats(const Formula *formula, float *numbers)
{
    for (size_t i = 0; i < formula->size; i++)
        numbers[i] = (float)formula->value[i];
}

const Formula *formula_parameter(Arena *arena, const PipelineParameter *parameter)
{
    const Formula formula = {FORMULA_PARAMETER, parameter->is_int, parameter->size,
                             parameter->value,  parameter->index,  parameter->name,
                             .weight = 1};
    return arena_copy(arena, &formula, sizeof formula);
}

const Formula *formula_named(Arena *arena, const Formula *formula, const char *name)
{
    if (formula->op == FORMULA_PARAMETER)
        return formula;
    Formula *named = arena_copy(arena, formula, sizeof *formula);
    named->name = arena_string(arena, name);
    return named;
}

/* Takes `op`, `size`, `index` and the operands from the model, and simplifies nothing. */
static Formula *make_node(Arena *arena, Formula model)
{
    Formula *node = arena_new(arena, Formula);
    *node = (Formula){
        model.op, true, model.size, .index = model.index, .weight = 1, .count = model.count};
    node->operands =
        arena_copy(arena, (const void *)model.operands, model.count * sizeof(const Formula *));
    for (size_t i = 0; i < node->count; i++) {
        node->is_whole = node->is_whole && node->operands[i]->is_whole;
        node->weight = smaller(node->weight + node->operands[i]->weight, SIZE_MAX / 4);
    }
    node->is_whole = operation_is_whole(node->op, node->is_whole);
    double *value = arena_alloc(arena, node->size, sizeof *value);
    operation_evaluate(node, value);
    node->value = value;
    return node;
}

const Formula *formula_slice(Arena *arena, const Formula *whole, size_t first, size_t size)
{
    if (size == whole->size)
        return whole;
    if (whole->op == FORMULA_CONSTANT)
        return constant_of(arena, whole->value + first, size);
    if (whole->op == FORMULA_SLICE)
        return formula_slice(arena, whole->operands[0], whole->index + first, size);
    if (whole->op != FORMULA_LIST)
        return make_node(arena, (Formula){FORMULA_SLICE, .size = size, .index = first, .count = 1,
                                          .operands = &whole});
    FormulaList parts = {0};
    for (size_t i = 0, at = 0; i < whole->count; at += whole->operands[i++]->size) {
        const size_t from = larger(first, at);
        const size_t to = smaller(first + size, at + whole->operands[i]->size);
        if (from < to)
            vec_push(arena, &parts, formula_slice(arena, whole->operands[i], from - at, to - from));
    }
    return formula_apply(arena, FORMULA_LIST, parts.items, parts.count);
}

/* A list has one form: no list in it, constants one by one, and neighbouring slices joined. */
static void add_to_list(Arena *arena, FormulaList *list, const Formula *part)
{
    const Formula *last = list->count > 0 ? list->items[list->count - 1] : NULL;
    if (part->op == FORMULA_LIST) {
        for (size_t i = 0; i < part->count; i++)
            add_to_list(arena, list, part->operands[i]);
    } else if (part->op == FORMULA_CONSTANT) {
        for (size_t i = 0; i < part->size; i++)
            vec_push(arena, list, formula_item(arena, part, i));
    } else if (last && last->op == FORMULA_SLICE && part->op == FORMULA_SLICE &&
               last->index + last->size == part->index &&
               formulas_equal(last->operands[0], part->operands[0])) {
        list->items[list->count - 1] =
            formula_slice(arena, last->operands[0], last->index, last->size + part->size);
    } else {
        vec_push(arena, list, part);
    }
}

static size_t result_size(FormulaOp op, const Formula *const *operands, size_t count)
{
    if (op == FORMULA_PRODUCT)
        return operands[1]->size;
    size_t size = formula_op_info(op)->gives;
    for (size_t i = 0; formula_op_info(op)->gives == 0 && i < count; i++)
        size = op == FORMULA_LIST ? size + operands[i]->size : larger(size, operands[i]->size);
    return size;
}

bool formula_operands_fit(FormulaOp op, const Formula *const *operands, size_t count)
{
    const FormulaOpInfo *info = formula_op_info(op);
    if (op == FORMULA_LIST || count != info->operands)
        return op == FORMULA_LIST && count > 0;
    if (op == FORMULA_PRODUCT)
        return operands[0]->size == 16 && (operands[1]->size == 16 || operands[1]->size == 4);
    if (info->takes > 0)
        return operands[0]->size == info->takes;
    return count == 1 || operands[0]->size == operands[1]->size || operands[0]->size == 1 ||
           operands[1]->size == 1;
}

/* Whether it is a constant that leaves the other operand as it is. A call stays, for its reader. */
static bool is_neutral(FormulaOp op, const Formula *formula, const Formula *other)
{
    const bool scales = op == FORMULA_MULTIPLY || op == FORMULA_DIVIDE;
    bool is = formula->op == FORMULA_CONSTANT && !formula->unfolded && formula->size <= other->size;
    for (size_t i = 0; is && i < formula->size; i++)
        is = formula->value[i] == (op == FORMULA_PRODUCT ? i % 5 == 0 : scales);
    return is;
}

/* One of the operands, or NULL. */
static const Formula *without_effect(FormulaOp op, const Formula *const *operands)
{
    const Formula *first = operands[0];
    if (op == FORMULA_SINGLE)
        return first->op >= FORMULA_SINGLE || (first->op == FORMULA_PARAMETER && !first->is_whole)
                   ? first
                   : NULL;
    const bool commutes = op == FORMULA_ADD || op == FORMULA_MULTIPLY || op == FORMULA_PRODUCT;
    if (!commutes && op != FORMULA_SUBTRACT && op != FORMULA_DIVIDE)
        return NULL;
    if (operands[1]->size == first->size || op != FORMULA_PRODUCT) {
        if (is_neutral(op, operands[1], first))
            return first;
    }
    return commutes && is_neutral(op, first, operands[1]) ? operands[1] : NULL;
}

static const Formula *fold(Arena *arena, const Formula *node)
{
    const bool is_made_by_calls = node->op >= FORMULA_TRANSLATE ||
                                  (node->op == FORMULA_PRODUCT && node->size == 16 &&
                                   (node->operands[0]->unfolded || node->operands[1]->unfolded));
    Formula *constant = (Formula *)constant_of(arena, node->value, node->size);
    if (is_made_by_calls && node->weight <= MAX_UNFOLDED_WEIGHT) {
        constant->unfolded = node;
        constant->weight = node->weight;
    }
    return constant;
}

const Formula *formula_apply(Arena *arena, FormulaOp op, const Formula *const *operands,
                             size_t count)
{
    bool varies = false;
    for (size_t i = 0; i < count; i++)
        varies = varies || formula_varies(operands[i]);
    Formula model = {op, .size = result_size(op, operands, count), .count = count,
                     .operands = operands};
    if (op == FORMULA_LIST && varies && count > 1) {
        FormulaList list = {0};
        for (size_t i = 0; i < count; i++)
            add_to_list(arena, &list, operands[i]);
        model.operands = list.items;
        model.count = list.count;
    }
    if (op == FORMULA_LIST && model.count == 1)
        return model.operands[0];
    const bool is_unfolded =
        op == FORMULA_PRODUCT && (operands[0]->unfolded || operands[1]->unfolded);
    const Formula *same = varies || is_unfolded ? without_effect(op, operands) : NULL;
    if (same)
        return same;
    if (op == FORMULA_SUBTRACT && varies && operands[0]->is_whole &&
        formulas_equal(operands[0], operands[1]))
        return constant_of(arena, arena_alloc(arena, model.size, sizeof(double)), model.size);
    const Formula *node = make_node(arena, model);
    return varies ? node : fold(arena, node);
}

bool formulas_equal(const Formula *a, const Formula *b)
{
    if (a == b || !a || !b)
        return a == b;
    if (a->op != b->op || a->size != b->size || a->index != b->index || a->count != b->count)
        return false;
    if (a->op == FORMULA_CONSTANT)
        return memcmp((const void *)a->value, (const void *)b->value, a->size * sizeof(double)) ==
               0;
    for (size_t i = 0; i < a->count; i++) {
        if (!formulas_equal(a->operands[i], b->operands[i]))
            return false;
    }
    return true;
}

void formula_mark_parameters(const Formula *formula, bool *used)
{
    if (formula && formula->op == FORMULA_PARAMETER)
        used[formula->index] = true;
    for (size_t i = 0; formula && i < formula->count; i++)
        formula_mark_parameters(formula->operands[i], used);
}

const Formula *formula_at(Revaluation *revaluation, const Formula *formula)
{
    Arena *arena = revaluation->arena;
    if (!formula_varies(formula))
        return formula;
    if (formula->op == FORMULA_PARAMETER)
        return formula_parameter(arena, &revaluation->parameters->items[formula->index]);
    const MapEntry *known = map_find(&revaluation->done, ADDRESS_KEY(formula));
    if (known)
        return known->value;
    const Formula **operands = arena_alloc(arena, formula->count, sizeof(const Formula *));
    for (size_t i = 0; i < formula->count; i++)
        operands[i] = formula_at(revaluation, formula->operands[i]);
    Formula model = *formula;
    model.operands = operands;
    Formula *node = make_node(arena, model);
    node->name = formula->name;
    map_enter(arena, &revaluation->done, ADDRESS_KEY(formula))->value = node;
    return node;
}
