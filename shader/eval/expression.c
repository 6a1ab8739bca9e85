/* Compiles a tree's expressions. Operands are worked out from left to right. */
#include "shader/eval/compiler.h"
#include "shader/tree/query.h"

Cell *compile_list(const TreeCompiler *compiler, size_t count)
{
    compiler->code->size += count / 16;
    return arena_alloc(compiler->code->arena, count + 1, sizeof(Cell));
}

void compile_in(TreeCompiler *compiler, BaseType base, Precision precision)
{
    if (precision == PRECISION_DEFAULT)
        precision = compile_precision(compiler, (Type){.base = base}, precision);
    const bool is_reduced = precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
    if (base == TYPE_INT)
        compiler->code->number = is_reduced ? SCALAR_MEDIUMP_INT : SCALAR_INT;
    else
        compiler->code->number = is_reduced && base == TYPE_FLOAT ? SCALAR_MEDIUMP : SCALAR_HIGHP;
}

/* An operation has the highest precision among its operands (GLSL ES 1.00, section 4.5.2). */
static Precision highest(const Cells *operands, size_t count)
{
    Precision precision = PRECISION_DEFAULT;
    for (size_t i = 0; i < count; i++)
        precision = operands[i].precision > precision ? operands[i].precision : precision;
    return precision;
}

static Cells single(const TreeCompiler *compiler, Cell cell)
{
    Cell *list = compile_list(compiler, 1);
    list[0] = cell;
    return (Cells){list, 1, PRECISION_DEFAULT};
}

/* A copy that later writes cannot change, in cells that lie in a row. */
static Cells snapshot(TreeCompiler *compiler, Cells value)
{
    const Lvalue copy = compile_temporary(compiler, value.count, value.precision);
    compiler->code->number = SCALAR_HIGHP;
    for (size_t i = 0; i < value.count; i++)
        code_copy(compiler->code, copy.cells.items[i], value.items[i], NULL, -1);
    return copy.cells;
}

void compile_store(TreeCompiler *compiler, const Lvalue *target, Type type, Cells value)
{
    const CellSpan span = target->span;
    bool overlaps = false;
    for (size_t i = 1; i < value.count; i++)
        overlaps |= value.items[i] >= span.first && value.items[i] < span.first + span.count;
    if (overlaps)
        value = snapshot(compiler, value);
    compile_in(compiler, type.base, target->cells.precision);
    for (size_t i = 0; i < target->cells.count; i++) {
        const Cell to = target->cells.items[i];
        if (target->offset == CELL_ZERO) {
            code_copy(compiler->code, to, value.items[i], target->name,
                      target->in_vector ? (int)(to - span.first) : -1);
            continue;
        }
        const Cell rounded = code_unary(compiler->code, ARITHMETIC_COPY, value.items[i]);
        code_emit(compiler->code, (CodeOp){.kind = CODE_STORE,
                                           .to = to,
                                           .from = {rounded, target->offset},
                                           .span = span,
                                           .name = target->name,
                                           .component = -1});
    }
}

static Cells load(TreeCompiler *compiler, const Lvalue *place)
{
    if (place->offset == CELL_ZERO)
        return place->cells;
    Cell *loaded = compile_list(compiler, place->cells.count);
    for (size_t i = 0; i < place->cells.count; i++)
        loaded[i] = code_load(compiler->code, place->cells.items[i], place->offset);
    return (Cells){loaded, place->cells.count, place->cells.precision};
}

static bool lie_in_a_row(Cells cells)
{
    size_t i = 1;
    while (i < cells.count && cells.items[i] == cells.items[0] + i)
        i++;
    return i >= cells.count;
}

static void take_element(TreeCompiler *compiler, const Expr *expr, Lvalue *place)
{
    EvalCode *code = compiler->code;
    const size_t stride = type_components(expr->type);
    const size_t count = place->cells.count / stride;
    int index = 0;
    if (!expr->operands[1]->constant ||
        !expr_evaluate_int(code->arena, expr->operands[1], &index) || index < 0 ||
        (size_t)index >= count) {
        if (stride > 1 && !lie_in_a_row(place->cells))
            place->cells = snapshot(compiler, place->cells);
        const Cell offset = code_index(code, (CodeTable){place->cells.items, count, stride},
                                       compile_expr(compiler, expr->operands[1]).items[0]);
        code->size += place->cells.count / 16;
        code->number = SCALAR_INT;
        place->offset = place->offset == CELL_ZERO
                            ? offset
                            : code_binary(code, ARITHMETIC_ADD, place->offset, offset);
        index = 0;
    }
    place->cells.items += (size_t)index * stride;
    place->cells.count = stride;
}

static void take_field(const TreeCompiler *compiler, const Expr *expr, Lvalue *place)
{
    const Field *fields = expr->operands[0]->type.structure->fields.items;
    for (size_t i = 0; i < expr->field; i++)
        place->cells.items += type_components(fields[i].type);
    place->cells.count = type_components(expr->type);
    place->cells.precision = compile_precision(compiler, expr->type, fields[expr->field].precision);
}

static void take_lanes(const TreeCompiler *compiler, const Expr *expr, Lvalue *place)
{
    Cell *lanes = compile_list(compiler, expr->type.rows);
    for (size_t i = 0; i < expr->type.rows; i++)
        lanes[i] = place->cells.items[expr->swizzle.lanes[i]];
    place->cells.items = lanes;
    place->cells.count = expr->type.rows;
}

/* Also takes an expression that cannot be written, such as f(x).y. */
static Lvalue compile_place(TreeCompiler *compiler, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return *compile_variable(compiler, expr->symbol);
    if (expr->kind != EXPR_SWIZZLE && expr->kind != EXPR_FIELD && expr->kind != EXPR_INDEX)
        return (Lvalue){.cells = compile_expr(compiler, expr)};
    Lvalue place = compile_place(compiler, expr->operands[0]);
    if (expr->kind == EXPR_SWIZZLE)
        take_lanes(compiler, expr, &place);
    else if (expr->kind == EXPR_FIELD)
        take_field(compiler, expr, &place);
    else
        take_element(compiler, expr, &place);
    return place;
}

/* Nothing has stored an input or a constant, so it is rounded to its precision when it is read. */
static Cells compile_read(TreeCompiler *compiler, const Expr *expr)
{
    const Lvalue place = compile_place(compiler, expr);
    const Cells value = load(compiler, &place);
    const Symbol *root = expr_root(expr);
    if (!root || root->storage == STORAGE_VARIABLE || root->storage >= STORAGE_SYSTEM_OUT ||
        !type_is_numeric(expr->type) || value.precision == PRECISION_DEFAULT ||
        value.precision == PRECISION_HIGH)
        return value;
    Cell *rounded = compile_list(compiler, value.count);
    compile_in(compiler, expr->type.base, value.precision);
    for (size_t i = 0; i < value.count; i++)
        rounded[i] = code_unary(compiler->code, ARITHMETIC_COPY, value.items[i]);
    return (Cells){rounded, value.count, value.precision};
}

/* One past the last operand that can change a variable. */
static size_t count_to_last_effect(const Expr *expr)
{
    size_t count = expr->count;
    while (count > 1 && !expr_has_effects(expr->operands[count - 1]))
        count--;
    return count;
}

static Cells *compile_operands(TreeCompiler *compiler, const Expr *expr)
{
    Cells *operands = arena_alloc(compiler->code->arena, expr->count + 1, sizeof *operands);
    const size_t effects = count_to_last_effect(expr);
    for (size_t i = 0; i < expr->count; i++) {
        operands[i] = compile_expr(compiler, expr->operands[i]);
        if (i + 1 < effects)
            operands[i] = snapshot(compiler, operands[i]);
    }
    return operands;
}

void compile_product(TreeCompiler *compiler, const Cell *left, const Cell *right, size_t rows,
                     size_t inner, size_t columns, Cell *product)
{
    for (size_t i = 0; i < rows * columns; i++) {
        Cell row[4] = {0};
        for (size_t k = 0; k < inner; k++)
            row[k] = left[k * rows + i % rows];
        product[i] = code_dot(compiler->code, row, right + i / rows * inner, inner);
    }
}

static Cells compile_arithmetic(TreeCompiler *compiler, Operator op, const Expr *expr,
                                const Cells operands[2])
{
    static const Arithmetic arithmetics[] = {[OP_ADD] = ARITHMETIC_ADD,
                                             [OP_SUBTRACT] = ARITHMETIC_SUBTRACT,
                                             [OP_MULTIPLY] = ARITHMETIC_MULTIPLY,
                                             [OP_DIVIDE] = ARITHMETIC_DIVIDE};
    const size_t count = type_components(expr->type);
    Cell *lanes = compile_list(compiler, count);
    const Cells result = {lanes, count, highest(operands, 2)};
    compile_in(compiler, expr->type.base, result.precision);
    if (op == OP_MULTIPLY && operands[0].count > 1 && operands[1].count > 1 &&
        (type_is_matrix(expr->operands[0]->type) || type_is_matrix(expr->operands[1]->type))) {
        const size_t inner = expr->operands[1]->type.rows;
        compile_product(compiler, operands[0].items, operands[1].items, operands[0].count / inner,
                        inner, operands[1].count / inner, lanes);
        return result;
    }
    for (size_t i = 0; i < count; i++) {
        lanes[i] = code_binary(compiler->code, arithmetics[op], cells_lane(operands[0], i),
                               cells_lane(operands[1], i));
        if (op == OP_DIVIDE && expr->type.base == TYPE_INT)
            lanes[i] = code_unary(compiler->code, ARITHMETIC_TRUNCATE, lanes[i]);
    }
    return result;
}

static Cells compile_comparison(TreeCompiler *compiler, const Expr *expr)
{
    EvalCode *code = compiler->code;
    const Operator op = expr->op;
    const Cells *operands = compile_operands(compiler, expr);
    const Cell *a = operands[0].items;
    const Cell *b = operands[1].items;
    if (op >= OP_LESS && op <= OP_GREATER_EQUAL) {
        const bool is_strict = op == OP_LESS || op == OP_GREATER;
        const bool is_reversed = op == OP_GREATER || op == OP_GREATER_EQUAL;
        return single(compiler,
                      code_binary(code, is_strict ? ARITHMETIC_LESS : ARITHMETIC_LESS_EQUAL,
                                  is_reversed ? b[0] : a[0], is_reversed ? a[0] : b[0]));
    }
    Cell equal = code_binary(code, ARITHMETIC_EQUAL, a[0], b[0]);
    for (size_t i = 1; i < operands[0].count; i++)
        equal = code_binary(code, ARITHMETIC_AND, equal,
                            code_binary(code, ARITHMETIC_EQUAL, a[i], b[i]));
    return single(compiler, op == OP_EQUAL ? equal : code_unary(code, ARITHMETIC_NOT, equal));
}

/* Works out only the arm that is chosen. A NULL arm has the condition's own value. */
static Cells compile_choice(TreeCompiler *compiler, const Expr *expr, const Expr *if_true,
                            const Expr *if_false)
{
    EvalCode *code = compiler->code;
    CodeControl *control = arena_new(code->arena, CodeControl);
    const Cell condition = compile_expr(compiler, expr->operands[0]).items[0];
    CodeOp op = {.kind = CODE_IF, .from = {condition}, .control = control};
    if (expr->kind == EXPR_SELECT && !expr->operands[0]->constant)
        op.site = code_site(
            code, (EvalSite){EVAL_SITE_SELECT, expr->location, NULL, EVAL_TRUE | EVAL_FALSE});
    code_emit(code, op);
    CodeBlock *outer = code->block;
    const size_t count = expr->type.base == TYPE_VOID ? 0 : type_components(expr->type);
    Lvalue result = compile_temporary(compiler, count, PRECISION_HIGH);
    Cells arms[2];
    for (size_t i = 0; i < 2; i++) {
        const Expr *arm = i == 0 ? if_true : if_false;
        code->block = i == 0 ? &control->body : &control->otherwise;
        arms[i] = arm ? compile_expr(compiler, arm) : single(compiler, i ? CELL_ZERO : CELL_ONE);
        compile_store(compiler, &result, expr->type, arms[i]);
    }
    code->block = outer;
    result.cells.precision = highest(arms, 2);
    return result.cells;
}

static Cells compile_binary(TreeCompiler *compiler, const Expr *expr)
{
    if (expr->op == OP_AND)
        return compile_choice(compiler, expr, expr->operands[1], NULL);
    if (expr->op == OP_OR)
        return compile_choice(compiler, expr, NULL, expr->operands[1]);
    if (expr->op == OP_COMMA)
        return compile_operands(compiler, expr)[1];
    if (expr->op <= OP_DIVIDE)
        return compile_arithmetic(compiler, expr->op, expr, compile_operands(compiler, expr));
    return compile_comparison(compiler, expr);
}

/* An assignment, ++ or --. */
static Cells compile_write(TreeCompiler *compiler, const Expr *expr)
{
    const Lvalue target = compile_place(compiler, expr->operands[0]);
    Operator op = expr->op;
    const bool gives_old_value = op == OP_POST_INCREMENT || op == OP_POST_DECREMENT;
    Cells operands[2] = {{0}, single(compiler, CELL_ONE)};
    if (expr->kind == EXPR_ASSIGN)
        operands[1] = compile_expr(compiler, expr->operands[1]);
    else
        op = op == OP_PRE_INCREMENT || op == OP_POST_INCREMENT ? OP_ADD : OP_SUBTRACT;
    Cells value = operands[1];
    if (op != OP_NONE) {
        operands[0] = load(compiler, &target);
        operands[0] = gives_old_value ? snapshot(compiler, operands[0]) : operands[0];
        value = compile_arithmetic(compiler, op, expr, operands);
    }
    compile_store(compiler, &target, expr->type, value);
    return gives_old_value ? operands[0] : load(compiler, &target);
}

static Cells compile_unary(TreeCompiler *compiler, const Expr *expr)
{
    if (expr_is_write(expr))
        return compile_write(compiler, expr);
    const Cells operand = compile_expr(compiler, expr->operands[0]);
    if (expr->op == OP_PLUS)
        return operand;
    Cell *lanes = compile_list(compiler, operand.count);
    for (size_t i = 0; i < operand.count; i++)
        lanes[i] =
            code_unary(compiler->code, expr->op == OP_NOT ? ARITHMETIC_NOT : ARITHMETIC_NEGATE,
                       operand.items[i]);
    return (Cells){lanes, operand.count, operand.precision};
}

static Cell convert(EvalCode *code, Cell value, BaseType from, BaseType to)
{
    if (to == TYPE_BOOL && from != TYPE_BOOL)
        return code_unary(code, ARITHMETIC_NOT,
                          code_binary(code, ARITHMETIC_EQUAL, value, CELL_ZERO));
    if (to == TYPE_INT && from == TYPE_FLOAT)
        return code_unary(code, ARITHMETIC_TRUNCATE, value);
    if (to == TYPE_FLOAT && from == TYPE_INT && code->number == SCALAR_MEDIUMP)
        return code_unary(code, ARITHMETIC_COPY, value);
    return value;
}

/* From one scalar or one matrix. What that lacks comes from the identity. */
static void construct_matrix(Type type, Type given, const Cell *source, Cell *lanes)
{
    for (unsigned i = 0; i < type.rows * type.columns; i++) {
        const unsigned row = i % type.rows;
        const unsigned column = i / type.rows;
        if (type_is_scalar(given))
            lanes[i] = row == column ? source[0] : CELL_ZERO;
        else if (row < given.rows && column < given.columns)
            lanes[i] = source[column * given.rows + row];
        else
            lanes[i] = row == column ? CELL_ONE : CELL_ZERO;
    }
}

static Cells compile_construct(TreeCompiler *compiler, const Expr *expr)
{
    const Cells *operands = compile_operands(compiler, expr);
    const Type type = expr->type;
    const Type first = expr->operands[0]->type;
    const size_t count = type_components(type);
    Cell *given = compile_list(compiler, count + 16);
    const Precision precision =
        type.base == TYPE_BOOL ? PRECISION_DEFAULT : highest(operands, expr->count);
    compile_in(compiler, type.base, precision);
    const bool is_reshaped = type_is_matrix(type) && expr->count == 1 && !type_is_vector(first);
    size_t filled = 0;
    for (size_t i = 0; i < expr->count; i++) {
        for (size_t j = 0; j < operands[i].count && (filled < count || is_reshaped); j++)
            given[filled++] = type_is_numeric(type)
                                  ? convert(compiler->code, operands[i].items[j],
                                            expr->operands[i]->type.base, type.base)
                                  : operands[i].items[j];
    }
    if (is_reshaped) {
        Cell *lanes = compile_list(compiler, count);
        construct_matrix(type, first, given, lanes);
        return (Cells){lanes, count, precision};
    }
    for (; filled < count; filled++)
        given[filled] = given[0];
    return (Cells){given, count, precision};
}

static Cells compile_call(TreeCompiler *compiler, const Expr *expr)
{
    Arena *arena = compiler->code->arena;
    Symbol *const *parameters = expr->function->parameters.items;
    Lvalue *places = arena_alloc(arena, expr->count + 1, sizeof *places);
    Cells *values = arena_alloc(arena, expr->count + 1, sizeof *values);
    const size_t effects = count_to_last_effect(expr);
    for (size_t i = 0; i < expr->count; i++) {
        places[i] = compile_place(compiler, expr->operands[i]);
        values[i] = load(compiler, &places[i]);
        if (i + 1 < effects)
            values[i] = snapshot(compiler, values[i]);
    }
    for (size_t i = 0; i < expr->count; i++) {
        if (parameters[i]->storage != STORAGE_OUT)
            compile_store(compiler, compile_variable(compiler, parameters[i]), parameters[i]->type,
                          values[i]);
    }
    const CompiledFunction *function = compile_signature(compiler, expr->function);
    code_emit(compiler->code, (CodeOp){.kind = CODE_CALL, .block = &function->body});
    for (size_t i = 0; i < expr->count; i++) {
        if (parameters[i]->storage >= STORAGE_OUT)
            compile_store(compiler, &places[i], parameters[i]->type,
                          compile_variable(compiler, parameters[i])->cells);
    }
    return function->result.cells;
}

static Cells compile_builtin_call(TreeCompiler *compiler, const Expr *expr)
{
    const Cells *arguments = compile_operands(compiler, expr);
    const size_t count = type_components(expr->type);
    Cell *lanes = compile_list(compiler, count);
    /* A look-up has the precision of its sampler. */
    const Precision precision =
        highest(arguments, expr->builtin->lookup == LOOKUP_NONE ? expr->count : 1);
    compile_in(compiler, TYPE_FLOAT, precision);
    compile_builtin(compiler, expr, arguments, lanes);
    return (Cells){lanes, count, expr->type.base == TYPE_BOOL ? PRECISION_DEFAULT : precision};
}

static Cells compile_literal(TreeCompiler *compiler, const Expr *expr)
{
    const double value = expr->type.base == TYPE_FLOAT ? (float)expr->number : expr->number;
    code_note_literal(compiler->code, value);
    return single(compiler, code_constant(compiler->code, value));
}

/* Stands for any value once the code is too large, and will not be run. */
static Cells placeholder(TreeCompiler *compiler, Type type)
{
    const size_t count = type_components(type);
    if (!compiler->zeros.items || compiler->zeros.count < count)
        compiler->zeros = (Cells){compile_list(compiler, 2 * count), 2 * count, PRECISION_DEFAULT};
    return (Cells){compiler->zeros.items, count, PRECISION_DEFAULT};
}

Cells compile_expr(TreeCompiler *compiler, const Expr *expr)
{
    if (code_is_too_large(compiler->code))
        return placeholder(compiler, expr->type);
    switch (expr->kind) {
    case EXPR_LITERAL:
        return compile_literal(compiler, expr);
    case EXPR_VARIABLE:
    case EXPR_SWIZZLE:
    case EXPR_FIELD:
    case EXPR_INDEX:
        return compile_read(compiler, expr);
    case EXPR_UNARY:
        return compile_unary(compiler, expr);
    case EXPR_BINARY:
        return compile_binary(compiler, expr);
    case EXPR_ASSIGN:
        return compile_write(compiler, expr);
    case EXPR_SELECT:
        return compile_choice(compiler, expr, expr->operands[1], expr->operands[2]);
    case EXPR_CONSTRUCT:
        return compile_construct(compiler, expr);
    case EXPR_CALL:
        return compile_call(compiler, expr);
    case EXPR_BUILTIN:
        return compile_builtin_call(compiler, expr);
    }
    return placeholder(compiler, expr->type);
}
