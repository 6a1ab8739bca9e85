/* Numbers, names, calls, and what may follow them: subscripts, fields and swizzles. */
#include "shader/brook/parser.h"

#include "shader/tree/tree.h"

#include <stdlib.h>

static const KernelExpr *parse_number(KernelParser *parser)
{
    const Token *token = kernel_take(parser);
    const char *text = token->word->text;
    const bool is_hexadecimal = text[0] == '0' && (text[1] | 0x20) == 'x';
    const bool is_float = !is_hexadecimal && strpbrk(text, ".eEfF");
    char *end = NULL;
    const double number = is_float ? strtod(text, &end) : (double)strtoull(text, &end, 0);
    if (end[strspn(end, is_float ? "fFhH" : "uUlL")] != '\0')
        return kernel_fail(parser, token_place(token), "'%.80s' is no number", text);
    vec_push(parser->arena, &parser->kernel->numbers, number);
    return node_number(parser, is_float ? KERNEL_FLOAT : KERNEL_INT, number, token_place(token));
}

/* An enumerator or a character. It is no written number, so a division of it truncates. */
static const KernelExpr *take_named_whole(KernelParser *parser, double value)
{
    KernelExpr *number = node_new(parser, NODE_NUMBER, kernel_type(KERNEL_INT, 1),
                                  token_place(kernel_take(parser)), (KernelOperands){0});
    number->number = value;
    vec_push(parser->arena, &parser->kernel->numbers, value);
    return number;
}

static const KernelExpr *parse_character(KernelParser *parser, const Token *token)
{
    const Text *text = &token->word->value->text;
    if (token->kind == TOKEN_STRING || text->size != 1)
        return kernel_fail(parser, token_place(token),
                           "a kernel has no strings, only single characters");
    const int byte = (unsigned char)text->data[0];
    return take_named_whole(parser, byte < 128 ? byte : byte - 256);
}

static KernelVariable *parse_variable(KernelParser *parser)
{
    const Token *name = kernel_expect_name(parser, "a value");
    KernelVariable *variable = parser->failed ? NULL : kernel_look_up(parser, name->word->text);
    if (!variable)
        kernel_fail(parser, token_place(name),
                    "'%.80s' is not declared: a kernel sees its parameters, macros and constants",
                    name->word->text);
    return parser->failed ? NULL : variable;
}

static const KernelExpr *node_of(KernelParser *parser, KernelExprKind kind,
                                 KernelVariable *variable, Location place)
{
    const KernelType type = kind == NODE_INDEXOF ? kernel_type(KERNEL_FLOAT, 4) : variable->type;
    KernelExpr *expr = node_new(parser, kind, type, place, (KernelOperands){0});
    expr->variable = variable;
    return expr;
}

static const KernelExpr *parse_indexof(KernelParser *parser)
{
    const Location place = token_place(kernel_take(parser));
    size_t brackets = 0;
    while (kernel_accept(parser, "("))
        brackets++;
    KernelVariable *variable = parse_variable(parser);
    while (brackets-- > 0)
        kernel_expect(parser, ")");
    if (!variable || variable->role < ROLE_INPUT || variable->role == ROLE_GATHER)
        return kernel_fail(parser, place, "indexof takes a stream that is a parameter");
    variable->wants_index = true;
    return node_of(parser, NODE_INDEXOF, variable, place);
}

static const KernelExpr *parse_subscript(KernelParser *parser)
{
    kernel_expect(parser, "[");
    const KernelExpr *index = parse_kernel_expr(parser);
    kernel_expect(parser, "]");
    return index;
}

/* `t[y][x]`, or `t[index]` with the column first. A row that is left out is 0. */
static const KernelExpr *parse_gather(KernelParser *parser, KernelVariable *array, Location place)
{
    if (!kernel_at(parser, "["))
        return kernel_fail(parser, place, "the gather array '%s' needs an index", array->name);
    const KernelType scalar = kernel_type(KERNEL_FLOAT, 1);
    const KernelType pair = kernel_type(KERNEL_FLOAT, 2);
    const KernelExpr *index = parse_subscript(parser);
    if (index->type.lanes > 1) {
        index = node_convert(parser, index, pair);
    } else if (array->columns > 0 && kernel_at(parser, "[")) {
        const KernelExpr *column = node_convert(parser, parse_subscript(parser), scalar);
        index = node_vector(parser, pair, NODES(column, index), place);
    } else {
        index = node_vector(parser, pair, NODES(index, node_number(parser, KERNEL_INT, 0, place)),
                            place);
    }
    KernelExpr *expr = node_new(parser, NODE_GATHER, array->type, place, NODES(index));
    expr->variable = array;
    return expr;
}

static const KernelExpr *parse_array_argument(KernelParser *parser, const KernelVariable *parameter)
{
    const Location place = token_place(kernel_peek(parser, 0));
    KernelVariable *array = parse_variable(parser);
    if (!array || array->role != ROLE_GATHER || !kernel_types_equal(array->type, parameter->type))
        return kernel_fail(parser, place, "'%s' takes a gather array of %s", parameter->name,
                           kernel_type_name(parser->arena, parameter->type));
    return node_of(parser, NODE_VARIABLE, array, place);
}

static bool is_float_like(KernelType type)
{
    return type.length == 0 && (type.base == KERNEL_FLOAT || type.base == KERNEL_FIXED);
}

static const KernelExpr *parse_argument(KernelParser *parser, const KernelVariable *parameter)
{
    if (parameter && parameter->role == ROLE_GATHER)
        return parse_array_argument(parser, parameter);
    const KernelExpr *value = parse_kernel_assignment(parser);
    if (!parameter)
        return value;
    if (!role_is_written(parameter->role))
        return node_convert(parser, value, parameter->type);
    node_require_writable(parser, value);
    const bool are_floats = is_float_like(value->type) && is_float_like(parameter->type) &&
                            value->type.lanes == parameter->type.lanes;
    if (!are_floats && !kernel_types_equal(value->type, parameter->type))
        return kernel_fail(parser, value->location, "the output '%s' needs a variable of type %s",
                           parameter->name, kernel_type_name(parser->arena, parameter->type));
    return value;
}

/* `callee` is NULL for a constructor or a function of the library. */
static KernelOperands parse_arguments(KernelParser *parser, const Kernel *callee)
{
    KernelOperands arguments = {0};
    kernel_expect(parser, "(");
    if (kernel_accept(parser, ")"))
        return arguments;
    do {
        const bool is_known = callee && arguments.count < callee->parameter_count;
        const KernelExpr *argument =
            parse_argument(parser, is_known ? callee->variables.items[arguments.count] : NULL);
        vec_push(parser->arena, &arguments, argument);
    } while (kernel_accept(parser, ","));
    kernel_expect(parser, ")");
    return arguments;
}

static const KernelExpr *parse_kernel_call(KernelParser *parser, Kernel *callee, Location place)
{
    if (callee->is_refused)
        return kernel_refuse(parser, place, NULL, NULL);
    const KernelOperands arguments = parse_arguments(parser, callee);
    if (arguments.count != callee->parameter_count)
        return kernel_fail(parser, place, "'%s' takes %zu argument%s, not %zu", callee->name,
                           callee->parameter_count, plural(callee->parameter_count),
                           arguments.count);
    KernelExpr *call = node_new(parser, NODE_CALL, callee->result, place, arguments);
    call->callee = callee;
    for (size_t i = 0; i < arguments.count; i++)
        call->has_effects |= role_is_written(callee->variables.items[i]->role);
    callee->is_called = true;
    if (!parser->failed)
        vec_push(parser->arena, &parser->kernel->calls, call);
    return call;
}

static const KernelExpr *parse_call(KernelParser *parser)
{
    const Token *token = kernel_take(parser);
    const char *name = token->word->text;
    const Location place = token_place(token);
    Kernel *callee = kernel_for_call(parser, name);
    if (callee)
        return parse_kernel_call(parser, callee, place);
    if (library_has(name))
        return node_library_call(parser, name, parse_arguments(parser, NULL), place);
    if (string_equal(name, "push"))
        return kernel_refuse(parser, place, "push (a vout stream)",
                             "Write a flag beside each result, and compact on the host.");
    return kernel_fail(parser, place, "'%.80s' is neither built in, nor a function of this file",
                       name);
}

static const KernelExpr *parse_primary(KernelParser *parser)
{
    const Token *token = kernel_peek(parser, 0);
    const Location place = token_place(token);
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (token->word->value)
        return parse_character(parser, token);
    if (kernel_accept(parser, "(")) {
        const KernelExpr *inner = parse_kernel_expr(parser);
        kernel_expect(parser, ")");
        return inner;
    }
    if (kernel_at(parser, "indexof"))
        return parse_indexof(parser);
    if (kernel_accept(parser, "true") || kernel_accept(parser, "false"))
        return node_number(parser, KERNEL_BOOL, token_is(token, "true"), place);
    if (kernel_at_type(parser)) {
        const KernelType type = parse_kernel_type(parser);
        return node_vector(parser, type, parse_arguments(parser, NULL), place);
    }
    if (token->kind == TOKEN_NAME && token_is(kernel_peek(parser, 1), "("))
        return parse_call(parser);
    const double *enumerator = map_get(&parser->enumerators, token->word->text);
    if (enumerator && !map_get(&parser->names, token->word->text))
        return take_named_whole(parser, *enumerator);
    KernelVariable *variable = parse_variable(parser);
    if (!variable)
        return kernel_fail(parser, place, "expected a value");
    return variable->role == ROLE_GATHER ? parse_gather(parser, variable, place)
                                         : node_of(parser, NODE_VARIABLE, variable, place);
}

static const KernelExpr *node_swizzle(KernelParser *parser, const KernelExpr *base,
                                      const Token *name)
{
    Swizzle swizzle = {0};
    const unsigned count = (unsigned)strnlen(name->word->text, 5);
    bool fits = kernel_type_is_numeric(base->type) && swizzle_parse(name->word->text, &swizzle);
    for (unsigned i = 0; fits && i < count; i++)
        fits = swizzle.lanes[i] < base->type.lanes;
    if (!fits)
        return kernel_fail(parser, token_place(name), "%s has no '.%.80s'",
                           kernel_type_name(parser->arena, base->type), name->word->text);
    if (base->type.lanes == 1 && count == 1)
        return base;
    KernelExpr *expr = node_new(parser, NODE_SWIZZLE, kernel_type(base->type.base, count),
                                base->location, NODES(base));
    memcpy(expr->lanes, swizzle.lanes, sizeof expr->lanes);
    return expr;
}

static const KernelExpr *parse_member(KernelParser *parser, const KernelExpr *base)
{
    const Token *name = kernel_expect_name(parser, "a field or a swizzle");
    const KernelStruct *structure = base->type.length == 0 ? base->type.structure : NULL;
    for (size_t i = 0; structure && i < structure->fields.count; i++) {
        if (token_is(name, structure->fields.items[i].name))
            return node_field(parser, base, &structure->fields.items[i]);
    }
    return (kernel_type_is_matrix(base->type) ? node_matrix_entry : node_swizzle)(parser, base,
                                                                                  name);
}

static const KernelExpr *parse_whole_subscript(KernelParser *parser)
{
    return node_convert(parser, parse_subscript(parser), kernel_type(KERNEL_INT, 1));
}

static const KernelExpr *parse_element(KernelParser *parser, const KernelExpr *base)
{
    const Location place = token_place(kernel_peek(parser, 0));
    if (kernel_type_is_matrix(base->type))
        return node_matrix_row(parser, base, parse_whole_subscript(parser), place);
    const unsigned count = base->type.length > 0 ? base->type.length : base->type.lanes;
    if (base->type.length > 0 ? base->kind != NODE_VARIABLE : count == 1)
        return kernel_fail(parser, place, "%s cannot be indexed",
                           kernel_type_name(parser->arena, base->type));
    const KernelExpr *index = parse_whole_subscript(parser);
    if (base->type.length > 0 && base->variable->columns > 0) {
        const KernelExpr *columns = node_number(parser, KERNEL_INT, base->variable->columns, place);
        const KernelExpr *row = node_binary(parser, DO_MULTIPLY, index, columns, place);
        index = node_binary(parser, DO_ADD, row, parse_whole_subscript(parser), place);
    }
    double known = 0;
    if (node_value(index, &known) && (known < 0 || known >= count))
        return kernel_fail(parser, place, "index %g is outside 0..%u", known, count - 1);
    KernelType type = base->type;
    type.lanes = type.length > 0 ? type.lanes : 1;
    type.length = 0;
    return node_new(parser, NODE_ELEMENT, type, base->location, NODES(base, index));
}

const KernelExpr *parse_kernel_postfix(KernelParser *parser)
{
    const KernelExpr *expr = parse_primary(parser);
    for (;;) {
        const Token *token = kernel_peek(parser, 0);
        if (kernel_accept(parser, "."))
            expr = parse_member(parser, expr);
        else if (kernel_at(parser, "["))
            expr = parse_element(parser, expr);
        else if (kernel_accept(parser, "++") || kernel_accept(parser, "--"))
            expr = node_post_update(parser, token_is(token, "++") ? DO_ADD : DO_SUBTRACT, expr,
                                    token_place(token));
        else if (expr->type.length > 0)
            return kernel_fail(parser, expr->location, "an array needs an index");
        else
            return expr;
    }
}
