/* Evaluates the integer expressions of #if, #elif and #line. */
#include "shader/glsl/preprocessor.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct ConditionReader {
    Preprocessor *pp;
    const Token *directive;
    Tokens line;
    size_t position;
    unsigned nesting;
    unsigned skipping; /* inside an operand of && or || that does not count */
} ConditionReader;

typedef enum IntegerOperator {
    LOGICAL_OR,
    LOGICAL_AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    NOT_EQUAL,
    LESS,
    GREATER,
    LESS_EQUAL,
    GREATER_EQUAL,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    NO_OPERATOR,
} IntegerOperator;

/* In the order of IntegerOperator. */
static const struct {
    const char *text;
    unsigned precedence;
} operators[NO_OPERATOR] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
};

bool integer_parse(const char *text, uint64_t *value)
{
    char *end;
    *value = strtoull(text, &end, 0);
    return isdigit((unsigned char)text[0]) && *end == '\0' &&
           !(text[0] == '0' && (text[1] | 0x20) == 'b');
}

static bool accept(ConditionReader *evaluator, const char *text)
{
    const bool found = evaluator->position < evaluator->line.count &&
                       token_is(&evaluator->line.items[evaluator->position], text);
    evaluator->position += found;
    return found;
}

static const Token *here(const ConditionReader *evaluator)
{
    return evaluator->position < evaluator->line.count ? &evaluator->line.items[evaluator->position]
                                                       : evaluator->directive;
}

static uint64_t binary(ConditionReader *evaluator, unsigned least);

static uint64_t primary(ConditionReader *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    const Token *token = here(evaluator);
    uint64_t value = 0;
    if (accept(evaluator, "(")) {
        value = binary(evaluator, 1);
        if (!accept(evaluator, ")"))
            preprocessor_fail(pp, ERROR_INPUT, here(evaluator), "expected ')'");
        return value;
    }
    if (token == evaluator->directive ||
        (token->kind != TOKEN_NAME && !integer_parse(token->word->text, &value)))
        preprocessor_fail(pp, ERROR_INPUT, token, "#%s needs an integer expression",
                          evaluator->directive->word->text);
    else if (token->kind == TOKEN_NAME && !evaluator->skipping && pp->options.strict &&
             pp->version == DIALECT_ES100)
        preprocessor_fail(pp, ERROR_INPUT, token, "'%s' is not defined", token->word->text);
    evaluator->position++;
    return value;
}

/* Values are kept unsigned, where overflow is defined. */
static uint64_t unary(ConditionReader *evaluator)
{
    uint64_t value = 0;
    if (++evaluator->nesting > GLSL_MAX_NESTING)
        preprocessor_fail(evaluator->pp, ERROR_LIMIT, here(evaluator),
                          "the expression is nested more than %d deep", GLSL_MAX_NESTING);
    else if (accept(evaluator, "+"))
        value = unary(evaluator);
    else if (accept(evaluator, "-"))
        value = 0 - unary(evaluator);
    else if (accept(evaluator, "~"))
        value = ~unary(evaluator);
    else if (accept(evaluator, "!"))
        value = !unary(evaluator);
    else
        value = primary(evaluator);
    evaluator->nesting--;
    return value;
}

static uint64_t apply(IntegerOperator op, uint64_t a, uint64_t b)
{
    const int64_t left = (int64_t)a;
    const int64_t right = (int64_t)b;
    /* The caller reports a division by zero, and one by -1 can overflow. */
    if (op >= DIVIDE && (right == 0 || right == -1))
        return op == DIVIDE ? 0 - a : 0;
    if (op >= DIVIDE)
        return (uint64_t)(op == DIVIDE ? left / right : left % right);
    const uint64_t results[NO_OPERATOR] = {
        [LOGICAL_OR] = a || b,
        [LOGICAL_AND] = a && b,
        [BIT_OR] = a | b,
        [BIT_XOR] = a ^ b,
        [BIT_AND] = a & b,
        [EQUAL] = a == b,
        [NOT_EQUAL] = a != b,
        [LESS] = (left < right),
        [GREATER] = (left > right),
        [LESS_EQUAL] = left <= right,
        [GREATER_EQUAL] = left >= right,
        [SHIFT_LEFT] = a << (b & 63),
        [SHIFT_RIGHT] = (uint64_t)(left >> (b & 63)),
        [ADD] = a + b,
        [SUBTRACT] = a - b,
        [MULTIPLY] = a * b,

    };
    return results[op];
}

static uint64_t binary(ConditionReader *evaluator, unsigned least)
{
    uint64_t value = unary(evaluator);
    while (!evaluator->pp->failed) {
        const Token *token = here(evaluator);
        IntegerOperator op = LOGICAL_OR;
        while (op < NO_OPERATOR &&
               (operators[op].precedence < least || !accept(evaluator, operators[op].text)))
            op++;
        if (op == NO_OPERATOR)
            break;
        const bool decided = (op == LOGICAL_OR && value) || (op == LOGICAL_AND && !value);
        evaluator->skipping += decided;
        const uint64_t right = binary(evaluator, operators[op].precedence + 1);
        evaluator->skipping -= decided;
        if (op >= DIVIDE && right == 0 && !evaluator->skipping)
            preprocessor_fail(evaluator->pp, ERROR_INPUT, token, "division by zero");
        value = apply(op, value, right);
    }
    return value;
}

bool condition_evaluate(Preprocessor *pp, const Token *directive, Tokens line, size_t *position,
                        int64_t *value)
{
    ConditionReader evaluator = {
        .pp = pp, .directive = directive, .line = line, .position = *position};
    *value = (int64_t)binary(&evaluator, 1);
    *position = evaluator.position;
    return !pp->failed;
}
