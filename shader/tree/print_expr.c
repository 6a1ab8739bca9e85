/* Prints expressions, with only the parentheses that their meaning needs. */
#include "shader/tree/print.h"
#include "shader/tree/printer.h"

#include <limits.h>
#include <math.h>
#include <string.h>

const Precedence operator_precedence[OP_COUNT] = {
    [OP_ADD] = PRECEDENCE_SUM,
    [OP_SUBTRACT] = PRECEDENCE_SUM,
    [OP_MULTIPLY] = PRECEDENCE_PRODUCT,
    [OP_DIVIDE] = PRECEDENCE_PRODUCT,
    [OP_LESS] = PRECEDENCE_RELATION,
    [OP_GREATER] = PRECEDENCE_RELATION,
    [OP_LESS_EQUAL] = PRECEDENCE_RELATION,
    [OP_GREATER_EQUAL] = PRECEDENCE_RELATION,
    [OP_EQUAL] = PRECEDENCE_EQUALITY,
    [OP_NOT_EQUAL] = PRECEDENCE_EQUALITY,
    [OP_AND] = PRECEDENCE_AND,
    [OP_XOR] = PRECEDENCE_XOR,
    [OP_OR] = PRECEDENCE_OR,
    [OP_COMMA] = PRECEDENCE_COMMA,
    [OP_PLUS] = PRECEDENCE_PREFIX,
    [OP_NEGATE] = PRECEDENCE_PREFIX,
    [OP_NOT] = PRECEDENCE_PREFIX,
    [OP_PRE_INCREMENT] = PRECEDENCE_PREFIX,
    [OP_PRE_DECREMENT] = PRECEDENCE_PREFIX,
    [OP_POST_INCREMENT] = PRECEDENCE_POSTFIX,
    [OP_POST_DECREMENT] = PRECEDENCE_POSTFIX,
};

static Precedence precedence_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_LITERAL:
        return signbit(expr->number) ? PRECEDENCE_PREFIX : PRECEDENCE_POSTFIX;
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operator_precedence[expr->op];
    case EXPR_ASSIGN:
        return PRECEDENCE_ASSIGNMENT;
    case EXPR_SELECT:
        return PRECEDENCE_SELECTION;
    default:
        return PRECEDENCE_POSTFIX;
    }
}

void print_gap(Printer *printer)
{
    vec_push(printer->line.arena, &printer->gaps, ((Gap){printer->line.size, printer->nesting}));
    text_add_char(&printer->line, ' ');
}

static void print_literal(Text *line, const Expr *expr)
{
    const double number = expr->number;
    if (expr->type.base == TYPE_BOOL) {
        text_add(line, number != 0 ? "true" : "false");
    } else if (expr->type.base == TYPE_INT) {
        text_format(line, number == INT_MIN ? "(%d - 1)" : "%d", (int)number + (number == INT_MIN));
    } else if (!isfinite(number)) {
        text_format(line, "(%s / 0.0)", isnan(number) ? "0.0" : number > 0 ? "1.0" : "-1.0");
    } else {
        const size_t start = line->size;
        text_add_float(line, (float)number);
        if (!strpbrk(line->data + start, ".e"))
            text_add(line, ".0");
    }
}

static void print_unary(Printer *printer, const Expr *expr)
{
    const bool postfix = expr->op >= OP_POST_INCREMENT;
    if (!postfix)
        text_add(&printer->line, operator_text(expr->op));
    /* Two signs in a row would read as one operator. */
    print_expr(printer, expr->operands[0],
               expr->op == OP_NOT ? PRECEDENCE_PREFIX : PRECEDENCE_POSTFIX);
    if (postfix)
        text_add(&printer->line, operator_text(expr->op));
}

static void print_binary(Printer *printer, const Expr *expr)
{
    const bool assigns = expr->kind == EXPR_ASSIGN;
    const Precedence own = precedence_of(expr);
    const Expr *left = expr->operands[0];
    /* A chain such as a + b + c is one level, so that all its gaps are equally good. */
    const bool chained = precedence_of(left) == own;
    printer->nesting -= chained;
    print_expr(printer, left, own);
    printer->nesting += chained;
    if (expr->op != OP_COMMA)
        text_add_char(&printer->line, ' ');
    text_add(&printer->line, operator_text(expr->op));
    if (assigns)
        text_add(&printer->line, "= ");
    else
        print_gap(printer);
    print_expr(printer, expr->operands[1], assigns ? own : own + 1);
}

static void print_select(Printer *printer, const Expr *expr)
{
    print_expr(printer, expr->operands[0], PRECEDENCE_OR);
    print_gap(printer);
    text_add(&printer->line, "? ");
    print_expr(printer, expr->operands[1], PRECEDENCE_OR);
    print_gap(printer);
    text_add(&printer->line, ": ");
    print_expr(printer, expr->operands[2], PRECEDENCE_SELECTION);
}

static void print_part(Printer *printer, const Expr *expr)
{
    static const char letters[][5] = {"xyzw", "rgba", "stpq"};
    Text *line = &printer->line;
    const Struct *structure = expr->operands[0]->type.structure;
    print_expr(printer, expr->operands[0], PRECEDENCE_POSTFIX);
    text_add_char(line, expr->kind == EXPR_INDEX ? '[' : '.');
    if (expr->kind == EXPR_INDEX) {
        print_expr(printer, expr->operands[1], PRECEDENCE_COMMA);
        text_add_char(line, ']');
    }
    if (expr->kind == EXPR_FIELD && structure && expr->field < structure->fields.count)
        text_add(line, structure->fields.items[expr->field].name);
    for (unsigned i = 0; expr->kind == EXPR_SWIZZLE && i < expr->type.rows; i++)
        text_add_char(line, letters[expr->swizzle.alphabet][expr->swizzle.lanes[i]]);
}

static const char *callee(Printer *printer, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTRUCT)
        return type_describe(printer->line.arena, expr->type);
    if (expr->kind == EXPR_CALL)
        return expr->function->name;
    return builtin_spelling(printer->line.arena, expr->builtin, printer->stage, printer->dialect);
}

static void print_call(Printer *printer, const Expr *expr)
{
    text_add(&printer->line, callee(printer, expr));
    text_add_char(&printer->line, '(');
    for (size_t i = 0; i < expr->count; i++) {
        if (i > 0) {
            text_add_char(&printer->line, ',');
            print_gap(printer);
        }
        print_expr(printer, expr->operands[i], PRECEDENCE_ASSIGNMENT);
    }
    text_add_char(&printer->line, ')');
}

/* A tree's shadow look-up gives (r, r, r, 1), as on the desktop. That of GLSL ES gives r alone.
 * Returns false for any other expression. */
static bool print_es_shadow(Printer *printer, const Expr *expr)
{
    const bool takes_one_lane =
        expr->kind == EXPR_SWIZZLE && expr->type.rows == 1 && expr->swizzle.lanes[0] < 3;
    const Expr *call = takes_one_lane ? expr->operands[0] : expr;
    if (printer->dialect != DIALECT_ES100 || call->kind != EXPR_BUILTIN || !call->builtin->shadow)
        return false;
    text_add(&printer->line, takes_one_lane ? "" : "vec4(vec3(");
    print_call(printer, call);
    text_add(&printer->line, takes_one_lane ? "" : "), 1.0)");
    return true;
}

static void print_bare(Printer *printer, const Expr *expr)
{
    printer->extensions[expr_extension(expr, printer->stage, printer->dialect)] = true;
    if (print_es_shadow(printer, expr))
        return;
    switch (expr->kind) {
    case EXPR_LITERAL:
        print_literal(&printer->line, expr);
        break;
    case EXPR_VARIABLE:
        text_add(&printer->line, builtin_variable_spelling(expr->symbol->name, printer->dialect));
        break;
    case EXPR_UNARY:
        print_unary(printer, expr);
        break;
    case EXPR_BINARY:
    case EXPR_ASSIGN:
        print_binary(printer, expr);
        break;
    case EXPR_SELECT:
        print_select(printer, expr);
        break;
    case EXPR_SWIZZLE:
    case EXPR_FIELD:
    case EXPR_INDEX:
        print_part(printer, expr);
        break;
    case EXPR_CONSTRUCT:
    case EXPR_CALL:
    case EXPR_BUILTIN:
        print_call(printer, expr);
    }
}

void print_expr(Printer *printer, const Expr *expr, Precedence least)
{
    const bool parenthesised = precedence_of(expr) < least;
    if (parenthesised)
        text_add_char(&printer->line, '(');
    printer->nesting++;
    print_bare(printer, expr);
    printer->nesting--;
    if (parenthesised)
        text_add_char(&printer->line, ')');
}

const char *expr_print(Arena *arena, const Expr *expr)
{
    Printer printer = {.line = {.arena = arena}};
    print_expr(&printer, expr, PRECEDENCE_COMMA);
    return text_string(&printer.line);
}
