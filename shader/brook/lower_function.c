/* A kernel's types, statements and body, as GLSL. */
#include "shader/brook/lowering.h"

const char *lower_name(KernelLowering *lowering, const char *name)
{
    MapEntry *entry = map_enter(lowering->arena, &lowering->names, bytes_of_string(name));
    if (!entry->value)
        entry->value = (void *)tree_fresh_name(lowering->tree, name);
    return entry->value;
}

static Struct *lower_struct(KernelLowering *lowering, const KernelStruct *source)
{
    Tree *tree = lowering->tree;
    const MapEntry *known = map_find(&lowering->structs, ADDRESS_KEY(source));
    if (known)
        return known->value;
    Struct *structure = struct_new(tree, tree_fresh_name(tree, source->name));
    for (size_t i = 0; i < source->fields.count; i++) {
        const KernelField *field = &source->fields.items[i];
        const Type type = lower_type(lowering, field->type);
        struct_add_field(lowering->arena, structure,
                         (Field){lower_name(lowering, field->name), .type = type});
    }
    Stmt *definition = stmt_new(tree, STMT_STRUCT);
    definition->structure = structure;
    tree_insert_global(tree, definition);
    map_enter(lowering->arena, &lowering->structs, ADDRESS_KEY(source))->value = structure;
    return structure;
}

Type lower_type(KernelLowering *lowering, KernelType type)
{
    if (type.base == KERNEL_VOID)
        return type_void();
    const Type element = type.structure ? type_struct(lower_struct(lowering, type.structure))
                                        : type_float(type.lanes);
    return type.length > 0 ? type_array(element, type.length) : element;
}

Expr *lower_zero(KernelLowering *lowering, KernelType type)
{
    const double *zeros = arena_alloc(lowering->arena, kernel_type_scalars(type), sizeof *zeros);
    return build_value(lowering->tree, lower_type(lowering, type), zeros);
}

Symbol *lower_add_parameter(Tree *tree, Function *function, const char *name, Type type)
{
    Symbol *parameter = symbol_new(tree, name, type, STORAGE_IN);
    vec_push(tree->arena, &function->parameters, parameter);
    return parameter;
}

/* GLSL 1.10 has no value for a whole array, so its elements are set one by one. */
static void lower_declaration(KernelLowering *lowering, const KernelStmt *source, Stmts *list)
{
    Tree *tree = lowering->tree;
    const KernelVariable *variable = source->variable;
    const bool is_array = variable->type.length > 0;
    Expr *value = NULL;
    if (!is_array)
        value = source->expr ? lower_value(lowering, source->expr)
                             : lower_zero(lowering, variable->type);
    Symbol *symbol =
        symbol_new(tree, lower_name(lowering, variable->name), lower_type(lowering, variable->type),
                   variable->has_value ? STORAGE_CONST : STORAGE_VARIABLE);
    lowering->frame.symbols[variable->index] = symbol;
    stmts_push(tree, list, stmt_declare(tree, symbol, value));
    for (size_t i = 0; is_array && source->expr && i < source->expr->count; i++)
        stmts_push(tree, list,
                   stmt_assign(tree, build_member(tree, build_variable(tree, symbol), i),
                               lower_value(lowering, source->expr->operands[i])));
}

static void lower_stmts(KernelLowering *lowering, KernelStmts source, Stmts *list);

/* A loop's head cannot hold the statements that fill an array. */
static Stmt *settle_loop(Tree *tree, Stmt *loop)
{
    bool fits = true;
    for (size_t i = 1; i < loop->init.count; i++)
        fits &= loop->init.items[i]->kind == STMT_DECLARE;
    if (loop->init.count == 0 && !loop->step && loop->expr)
        loop->kind = STMT_WHILE;
    if (fits)
        return loop;
    Stmt *block = stmt_new(tree, STMT_BLOCK);
    block->body = loop->init;
    loop->init = (Stmts){0};
    stmts_push(tree, &block->body, loop);
    return block;
}

static Stmt *lower_stmt(KernelLowering *lowering, const KernelStmt *source)
{
    static const StmtKind kinds[] = {
        [CLAUSE_EXPR] = STMT_EXPR,   [CLAUSE_BLOCK] = STMT_BLOCK,
        [CLAUSE_IF] = STMT_IF,       [CLAUSE_FOR] = STMT_FOR,
        [CLAUSE_DO] = STMT_DO,       [CLAUSE_RETURN] = STMT_RETURN,
        [CLAUSE_BREAK] = STMT_BREAK, [CLAUSE_CONTINUE] = STMT_CONTINUE};
    Tree *tree = lowering->tree;
    Stmt *stmt = stmt_new(tree, kinds[source->kind]);
    lower_stmts(lowering, source->init, &stmt->init);
    tree->here = source->location;
    if (source->expr)
        stmt->expr = source->kind == CLAUSE_EXPR || source->kind == CLAUSE_RETURN
                         ? lower_value(lowering, source->expr)
                         : lower_test(lowering, source->expr);
    if (source->step)
        stmt->step = lower_value(lowering, source->step);
    lower_stmts(lowering, source->body, &stmt->body);
    lower_stmts(lowering, source->otherwise, &stmt->otherwise);
    return source->kind == CLAUSE_FOR ? settle_loop(tree, stmt) : stmt;
}

static void lower_stmts(KernelLowering *lowering, KernelStmts source, Stmts *list)
{
    for (size_t i = 0; i < source.count; i++) {
        const size_t first = list->count;
        lowering->tree->here = source.items[i]->location;
        if (source.items[i]->kind == CLAUSE_DECLARE)
            lower_declaration(lowering, source.items[i], list);
        else
            stmts_push(lowering->tree, list, lower_stmt(lowering, source.items[i]));
        list->items[first]->comment = source.items[i]->comment;
    }
}

static void lower_body(KernelLowering *lowering, const Kernel *kernel, Function *function)
{
    Tree *tree = lowering->tree;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *variable = kernel->variables.items[i];
        if (variable->role == ROLE_GATHER)
            continue;
        Symbol *parameter =
            lower_add_parameter(tree, function, lower_name(lowering, variable->name),
                                lower_type(lowering, variable->type));
        parameter->storage = role_is_written(variable->role) ? STORAGE_INOUT : STORAGE_IN;
        lowering->frame.symbols[i] = parameter;
    }
    if (++lowering->instances > KERNEL_MAX_INSTANCES)
        return;
    lower_stmts(lowering, kernel->body, &function->body);
    const size_t count = kernel->body.count;
    if (kernel->result.base != KERNEL_VOID &&
        (count == 0 || kernel->body.items[count - 1]->kind != CLAUSE_RETURN))
        stmts_push(tree, &function->body, stmt_return(tree, lower_zero(lowering, kernel->result)));
}

Function *lower_instance(KernelLowering *lowering, const Kernel *kernel, StreamAccess **streams)
{
    Tree *tree = lowering->tree;
    Text key = {.arena = lowering->arena};
    text_format(&key, "kernel %s", kernel->name);
    for (size_t i = 0; i < kernel->parameter_count; i++)
        text_format(&key, " %s", streams[i] ? streams[i]->parameter->name : "-");
    Function *function = map_get(&lowering->functions, text_string(&key));
    if (function)
        return function;

    const KernelFrame caller = lowering->frame;
    const Location call = tree->here;
    lowering->frame = (KernelFrame){
        arena_alloc(lowering->arena, kernel->variables.count + 1, sizeof(Symbol *)), streams};
    tree->here = kernel->location;
    function = function_new(tree, tree_fresh_name(tree, kernel->name),
                            lower_type(lowering, kernel->result));
    Stmt *definition = stmt_function(tree, function);
    definition->comment = kernel->comment;
    lower_body(lowering, kernel, function);
    stmts_push(tree, &tree->globals, definition);
    map_put(lowering->arena, &lowering->functions, text_string(&key), function);
    lowering->frame = caller;
    tree->here = call;
    return function;
}
