/* Compiles a tree's declarations and statements. */
#include "shader/eval/compiler.h"
#include "shader/tree/query.h"

Precision compile_precision(const TreeCompiler *compiler, Type type, Precision declared)
{
    if (compiler->tree->dialect != DIALECT_ES100)
        return PRECISION_HIGH;
    return declared != PRECISION_DEFAULT ? declared : compiler->defaults.of[type.base];
}

Lvalue compile_temporary(TreeCompiler *compiler, size_t count, Precision precision)
{
    const Cell first = code_cells(compiler->code, count);
    Cell *cells = compile_list(compiler, count);
    for (Cell i = 0; i < count; i++)
        cells[i] = first + i;
    return (Lvalue){.cells = {cells, count, precision}, .span = {first, (Cell)count}};
}

/* Chapter 7 of GLSL ES 1.00. */
static Precision builtin_precision(const Symbol *symbol)
{
    if (symbol->type.base == TYPE_BOOL)
        return PRECISION_DEFAULT;
    const bool is_high =
        string_equal(symbol->name, "gl_Position") || symbol->storage == STORAGE_UNIFORM;
    return is_high ? PRECISION_HIGH : PRECISION_MEDIUM;
}

static void note_mediump(TreeCompiler *compiler, Type type, Precision precision, Location location)
{
    Evaluator *evaluator = compiler->code->evaluator;
    if (type.base == TYPE_FLOAT && precision < PRECISION_HIGH && evaluator->mediump.line == 0)
        evaluator->mediump = location;
}

static bool is_output(const Tree *tree, const Symbol *symbol)
{
    return symbol->storage == STORAGE_SYSTEM_OUT ||
           (symbol->storage == STORAGE_VARYING && tree->stage == STAGE_VERTEX);
}

const Lvalue *compile_variable(TreeCompiler *compiler, const Symbol *symbol)
{
    EvalCode *code = compiler->code;
    Lvalue *variable = &compiler->variables[symbol->id];
    if (variable->name)
        return variable;
    Precision precision = compile_precision(
        compiler, symbol->type, symbol->builtin ? builtin_precision(symbol) : symbol->precision);
    if (symbol->storage == STORAGE_DEFINE)
        precision = PRECISION_DEFAULT;
    else if (!symbol->builtin)
        note_mediump(compiler, symbol->type, precision, symbol->location);
    *variable = compile_temporary(compiler, type_components(symbol->type), precision);
    variable->name = symbol->name;
    variable->in_vector = type_is_vector(symbol->type);
    code->variables[symbol->id] = variable->span.first;
    if (symbol->builtin && symbol->storage == STORAGE_CONST)
        code->cells.items[variable->span.first] = interval_point(symbol->value.scalars[0]);
    return variable;
}

CompiledFunction *compile_signature(TreeCompiler *compiler, const Function *function)
{
    CompiledFunction *compiled = &compiler->functions[function->id];
    if (compiled->result.name)
        return compiled;
    const Type type = function->result;
    compiled->result =
        compile_temporary(compiler, type.base == TYPE_VOID ? 0 : type_components(type),
                          compile_precision(compiler, type, function->precision));
    compiled->result.name = arena_format(compiler->code->arena, "%s()", function->name);
    compiled->result.in_vector = type_is_vector(type);
    return compiled;
}

static void compile_stmts(TreeCompiler *compiler, const Stmts *list);

/* A list of statements that is a scope of its own. */
static void compile_into(TreeCompiler *compiler, CodeBlock *block, const Stmts *list)
{
    CodeBlock *outer = compiler->code->block;
    const DefaultPrecisions defaults = compiler->defaults;
    const Location *location = compiler->code->location;
    compiler->code->block = block;
    compile_stmts(compiler, list);
    compiler->code->block = outer;
    compiler->code->location = location;
    compiler->defaults = defaults;
}

/* A constant that is made of literals costs a run nothing. Any other is worked out like a variable,
 * since a driver folds it with its own rounding. */
static bool fill_constant(EvalCode *code, const Lvalue *constant, Cells value)
{
    for (size_t i = 0; i < value.count; i++) {
        if (!code_is_constant(code, value.items[i]))
            return false;
    }
    for (size_t i = 0; i < value.count; i++)
        code->cells.items[constant->cells.items[i]] = code->cells.items[value.items[i]];
    return true;
}

static void compile_declaration(TreeCompiler *compiler, const Stmt *stmt)
{
    const Symbol *symbol = stmt->symbol;
    if (symbol->global && !symbol_is_used(symbol) && !stmt->expr)
        return;
    const Lvalue *variable = compile_variable(compiler, symbol);
    if (symbol->storage >= STORAGE_UNIFORM)
        return;
    if (!stmt->expr) {
        code_unset(compiler->code, variable->span);
        return;
    }
    const Cells value = compile_expr(compiler, stmt->expr);
    /* The search should know a threshold such as 1.0 / 3.0 too. */
    for (size_t i = 0; i < symbol->value.count; i++)
        code_note_literal(compiler->code, symbol->value.scalars[i]);
    if (symbol->storage == STORAGE_VARIABLE || !fill_constant(compiler->code, variable, value))
        compile_store(compiler, variable, symbol->type, value);
}

static Cell compile_condition(TreeCompiler *compiler, const Expr *condition)
{
    compiler->code->steers = true;
    const Cell cell = compile_expr(compiler, condition).items[0];
    compiler->code->steers = false;
    return cell;
}

static unsigned possible_outcomes(const Expr *condition)
{
    return condition && !condition->constant ? EVAL_TRUE | EVAL_FALSE : 0;
}

static void compile_if(TreeCompiler *compiler, const Stmt *stmt)
{
    EvalCode *code = compiler->code;
    CodeControl *control = arena_new(code->arena, CodeControl);
    const Cell condition = compile_condition(compiler, stmt->expr);
    const EvalSite site = {EVAL_SITE_IF, stmt->location, stmt, possible_outcomes(stmt->expr)};
    code_emit(code, (CodeOp){.kind = CODE_IF,
                             .from = {condition},
                             .site = code_site(code, site),
                             .control = control});
    compile_into(compiler, &control->body, &stmt->body);
    compile_into(compiler, &control->otherwise, &stmt->otherwise);
}

static void compile_loop(TreeCompiler *compiler, const Stmt *stmt)
{
    EvalCode *code = compiler->code;
    CodeControl *control = arena_new(code->arena, CodeControl);
    CodeBlock *outer = code->block;
    control->tests_last = stmt->kind == STMT_DO;
    compile_into(compiler, outer, &stmt->init);
    code->block = &control->test;
    const Cell condition = stmt->expr ? compile_condition(compiler, stmt->expr) : CELL_ONE;
    code->block = &control->step;
    if (stmt->step)
        compile_expr(compiler, stmt->step);
    code->block = outer;
    const EvalSite site = {EVAL_SITE_LOOP, stmt->location, stmt, possible_outcomes(stmt->expr)};
    code_emit(code, (CodeOp){.kind = CODE_LOOP,
                             .from = {condition},
                             .site = code_site(code, site),
                             .control = control});
    compile_into(compiler, &control->body, &stmt->body);
}

static void compile_function(TreeCompiler *compiler, const Function *function)
{
    EvalCode *code = compiler->code;
    CompiledFunction *compiled = compile_signature(compiler, function);
    CodeBlock *outer = code->block;
    code->block = &compiled->body;
    code_unset(code, compiled->result.span);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Lvalue *parameter = compile_variable(compiler, function->parameters.items[i]);
        if (function->parameters.items[i]->storage == STORAGE_OUT)
            code_unset(code, parameter->span);
    }
    code->block = outer;
    compiler->result = &compiled->result;
    compile_into(compiler, &compiled->body, &function->body);
}

static void compile_jump(TreeCompiler *compiler, Flow flow)
{
    code_emit(compiler->code, (CodeOp){.kind = CODE_JUMP, .flow = flow});
}

static void compile_return(TreeCompiler *compiler, const Expr *value)
{
    if (value)
        compile_store(compiler, compiler->result, value->type, compile_expr(compiler, value));
    compile_jump(compiler, FLOW_RETURN);
}

static void compile_stmt(TreeCompiler *compiler, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_STRUCT:
    case STMT_PROTOTYPE:
        break;
    case STMT_EXPR:
        compile_expr(compiler, stmt->expr);
        break;
    case STMT_DECLARE:
        compile_declaration(compiler, stmt);
        break;
    case STMT_BLOCK:
        compile_into(compiler, compiler->code->block, &stmt->body);
        break;
    case STMT_IF:
        compile_if(compiler, stmt);
        break;
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO:
        compile_loop(compiler, stmt);
        break;
    case STMT_RETURN:
        compile_return(compiler, stmt->expr);
        break;
    case STMT_BREAK:
        compile_jump(compiler, FLOW_BREAK);
        break;
    case STMT_CONTINUE:
        compile_jump(compiler, FLOW_CONTINUE);
        break;
    case STMT_DISCARD:
        code_emit(compiler->code, (CodeOp){.kind = CODE_DISCARD, .from = {CELL_ONE}});
        break;
    case STMT_PRECISION:
        compiler->defaults.of[stmt->type.base] = stmt->precision;
        break;
    case STMT_FUNCTION:
        if (stmt->function->reached)
            compile_function(compiler, stmt->function);
        break;
    }
}

static void compile_stmts(TreeCompiler *compiler, const Stmts *list)
{
    for (size_t i = 0; i < list->count && !code_is_too_large(compiler->code); i++) {
        compiler->code->location = &list->items[i]->location;
        compile_stmt(compiler, list->items[i]);
    }
}

/* Section 4.5.3 of GLSL ES 1.00. A fragment shader's float has no default, and glstep reads it as
 * highp. */
static DefaultPrecisions first_defaults(Stage stage)
{
    return (DefaultPrecisions){{
        [TYPE_FLOAT] = PRECISION_HIGH,
        [TYPE_INT] = stage == STAGE_VERTEX ? PRECISION_HIGH : PRECISION_MEDIUM,
        [TYPE_SAMPLER] = PRECISION_LOW,
        [TYPE_STRUCT] = PRECISION_HIGH,
    }};
}

Evaluator *eval_of_tree(Arena *arena, Tree *tree, Error *error)
{
    /* What ftransform() reads must have ids before the tables are made. */
    if (tree->stage == STAGE_VERTEX && tree->dialect != DIALECT_ES100) {
        tree_builtin(tree, "gl_ModelViewProjectionMatrix");
        tree_builtin(tree, "gl_Vertex");
    }
    tree_count_uses(tree);
    EvalCode *code = code_new(arena, &tree->main->location);
    code->variable_count = tree->id_count;
    code->variables = arena_alloc(arena, tree->id_count, sizeof(Cell));
    TreeCompiler compiler = {
        .code = code,
        .tree = tree,
        .variables = arena_alloc(arena, tree->id_count, sizeof(Lvalue)),
        .functions = arena_alloc(arena, tree->id_count, sizeof(CompiledFunction)),
        .defaults = first_defaults(tree->stage),
    };
    compile_stmts(&compiler, &tree->globals);
    for (size_t id = 0; id < tree->id_count; id++) {
        if (compiler.variables[id].name && is_output(tree, tree->entities.items[id].symbol))
            code_unset(code, compiler.variables[id].span);
    }
    code_emit(code, (CodeOp){.kind = CODE_CALL, .block = &compiler.functions[tree->main->id].body});
    return code_finish(code, error);
}
