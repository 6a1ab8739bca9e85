/* Writes a formula so that it reads back with the same numbers. */
#include "core/formula/formula.h"

#include <math.h>

typedef enum SignStrength {
    STRENGTH_SUM,
    STRENGTH_PRODUCT,
    STRENGTH_SIGN,
    STRENGTH_PRIMARY
} SignStrength;

typedef struct FormulaPrinter {
    Text text;
    bool uses_names;
} FormulaPrinter;

/* Where a part stands. What is taken as floats needs fewer digits. */
typedef struct Surroundings {
    SignStrength least;
    bool takes_floats;
} Surroundings;

static void print(FormulaPrinter *printer, const Formula *formula, Surroundings around);

static void print_number(Text *text, double number, bool is_float)
{
    if (isnan(number))
        text_add(text, "(0 / 0)");
    else if (isinf(number))
        text_add(text, number < 0 ? "-1e999" : "1e999");
    else if (number == trunc(number) && fabs(number) < 1e15)
        text_format(text, "%.0f", number);
    else if (is_float && isfinite((float)number))
        text_add_float(text, (float)number);
    else
        text_add_double(text, number);
}

static bool stands_as_name(const FormulaPrinter *printer, const Formula *formula)
{
    return formula->op == FORMULA_PARAMETER || (printer->uses_names && formula->name);
}

/* With commas between them, and no brackets. */
static void print_items(FormulaPrinter *printer, const Formula *formula, bool takes_floats)
{
    const bool is_plain = formula->op == FORMULA_CONSTANT && !formula->unfolded;
    if (stands_as_name(printer, formula) || !(is_plain || formula->op == FORMULA_LIST)) {
        print(printer, formula, (Surroundings){STRENGTH_SUM, takes_floats});
        return;
    }
    for (size_t i = 0; i < (is_plain ? formula->size : formula->count); i++) {
        text_add(&printer->text, i > 0 ? ", " : "");
        if (is_plain)
            print_number(&printer->text, formula->value[i], takes_floats);
        else
            print(printer, formula->operands[i], (Surroundings){STRENGTH_SUM, takes_floats});
    }
}

static SignStrength strength_of(const Formula *formula)
{
    const FormulaOp op = formula->op;
    if (op == FORMULA_ADD || op == FORMULA_SUBTRACT)
        return STRENGTH_SUM;
    if ((op >= FORMULA_MULTIPLY && op <= FORMULA_REMAINDER) || op == FORMULA_PRODUCT)
        return STRENGTH_PRODUCT;
    return op == FORMULA_NEGATE ? STRENGTH_SIGN : STRENGTH_PRIMARY;
}

static void print_operation(FormulaPrinter *printer, const Formula *formula)
{
    Text *text = &printer->text;
    const FormulaOpInfo *info = formula_op_info(formula->op);
    const SignStrength strength = strength_of(formula);
    const bool takes_floats = formula->op >= FORMULA_SINGLE;
    if (strength < STRENGTH_SIGN) {
        print(printer, formula->operands[0], (Surroundings){strength, takes_floats});
        text_format(text, " %s ", info->name);
        print(printer, formula->operands[1], (Surroundings){strength + 1, takes_floats});
        return;
    }
    text_add(text, info->name);
    if (strength == STRENGTH_SIGN) {
        print(printer, formula->operands[0], (Surroundings){STRENGTH_PRIMARY, false});
        return;
    }
    text_add_char(text, '(');
    for (size_t i = 0; i < formula->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        if (info->takes > 0)
            print_items(printer, formula->operands[i], true);
        else
            print(printer, formula->operands[i], (Surroundings){STRENGTH_SUM, takes_floats});
    }
    text_add_char(text, ')');
}

static void print(FormulaPrinter *printer, const Formula *formula, Surroundings around)
{
    Text *text = &printer->text;
    if (stands_as_name(printer, formula)) {
        text_add(text, formula->name);
    } else if (formula->unfolded) {
        print(printer, formula->unfolded, around);
    } else if (formula->op == FORMULA_CONSTANT && formula->size == 1) {
        print_number(text, formula->value[0], around.takes_floats);
    } else if (formula->op == FORMULA_CONSTANT || formula->op == FORMULA_LIST) {
        text_add_char(text, '[');
        print_items(printer, formula, around.takes_floats);
        text_add_char(text, ']');
    } else if (formula->op == FORMULA_SLICE) {
        print(printer, formula->operands[0], (Surroundings){STRENGTH_PRIMARY, false});
        text_format(text, "[%zu", formula->index);
        if (formula->size > 1)
            text_format(text, "..%zu", formula->index + formula->size - 1);
        text_add_char(text, ']');
    } else {
        const bool needs_brackets = strength_of(formula) < around.least;
        text_add(text, needs_brackets ? "(" : "");
        print_operation(printer, formula);
        text_add(text, needs_brackets ? ")" : "");
    }
}

const char *formula_text(Arena *arena, const Formula *formula, bool uses_names)
{
    FormulaPrinter printer = {{.arena = arena}, uses_names};
    print(&printer, formula, (Surroundings){STRENGTH_SUM, false});
    return text_string(&printer.text);
}
