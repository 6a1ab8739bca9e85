/* Lowers a whole program: its interface, its declarations and comments, and its options. What
 * assembly leaves undefined because nothing wrote it is zero in the GLSL. */
#include "shader/arb/lowering.h"

static bool uses_bank(const ArbProgram *program, ArbItemKind kind)
{
    for (size_t i = 0; program && i < program->parameters.count; i++) {
        if (program->parameters.items[i].item->kind == kind)
            return true;
    }
    return false;
}

/* Declares the `local` or `env` array. If both stages have one, the vertex stage's is renamed. */
static void declare_bank(ArbLowering *lowering, ArbItemKind kind, ArbPartner partner)
{
    const ArbProgram *program = lowering->program;
    Tree *tree = lowering->tree;
    unsigned length = 0;
    for (size_t i = 0; i < program->parameters.count; i++) {
        const ArbBinding binding = program->parameters.items[i];
        if (binding.item->kind == kind && binding.index >= length)
            length = binding.index + 1;
    }
    if (length == 0)
        return;
    const ArbBinding bank = {.item = arb_item_find(program->stage, kind)};
    const char *name = arb_glsl_name(tree->arena, bank);
    if (program->stage == STAGE_VERTEX &&
        (uses_bank(partner.program, kind) || tree_has_name(tree, name)))
        name = arena_format(tree->arena, "vertex_%s", name);
    lowering->out.banks[arb_bank_of(bank.item)] =
        tree_add_global(tree, name, type_array(type_float(4), length), STORAGE_UNIFORM, NULL);
}

/* Declares the attributes and matrices that GLSL has no variable for. */
static void declare_own_globals(ArbLowering *lowering, const ArbBindings *bindings)
{
    Tree *tree = lowering->tree;
    for (size_t i = 0; i < bindings->count; i++) {
        const ArbBinding binding = bindings->items[i];
        if (arb_item_is_bank(binding.item))
            continue;
        const char *name = arb_glsl_name(tree->arena, binding);
        if (string_starts_with(name, "gl_") || map_get(&lowering->globals, name))
            continue;
        const bool is_matrix = arb_item_is_matrix(binding.item);
        Symbol *symbol = tree_add_global(tree, name, is_matrix ? type_matrix(4, 4) : type_float(4),
                                         is_matrix ? STORAGE_UNIFORM : STORAGE_ATTRIBUTE, NULL);
        map_put(tree->arena, &lowering->globals, name, symbol);
        if (is_matrix)
            vec_push(tree->arena, &lowering->out.matrices, (ArbMatrixUniform){binding, symbol});
    }
}

static void declare_interface(ArbLowering *lowering, ArbPartner partner)
{
    const ArbProgram *program = lowering->program;
    Tree *tree = lowering->tree;
    for (size_t i = 0; partner.tree && i < partner.tree->globals.count; i++) {
        const Stmt *global = partner.tree->globals.items[i];
        if (global->kind == STMT_DECLARE)
            tree_take_name(tree, global->symbol->name);
    }
    declare_own_globals(lowering, &program->attributes);
    for (unsigned i = 0; i < MAX_UNITS; i++) {
        const ArbUnit *unit = &program->units[i];
        if (!unit->is_used)
            continue;
        tree->here = unit->location;
        lowering->out.samplers[i] =
            tree_add_global(tree, arena_format(tree->arena, "texture%u", i),
                            type_sampler(unit->target, unit->is_shadow), STORAGE_UNIFORM, NULL);
    }
    tree->here = program->location;
    declare_bank(lowering, ARB_ITEM_LOCAL, partner);
    declare_bank(lowering, ARB_ITEM_ENV, partner);
    declare_own_globals(lowering, &program->parameters);
}

static Type type_of(const ArbSymbol *symbol)
{
    if (symbol->kind == ARB_SYMBOL_ADDRESS)
        return type_vector(TYPE_INT, 1);
    if (symbol->kind == ARB_SYMBOL_OUTPUT)
        return type_float(
            arb_lanes_of(arb_result_components(symbol->bindings.items[0].item)).count);
    if (!symbol->is_array)
        return type_float(4);
    const bool is_matrix = symbol->bindings.count == 4 && !symbol->is_relative &&
                           arb_item_is_matrix(symbol->bindings.items[0].item) &&
                           arb_run_end(symbol, 0) == 4;
    return is_matrix ? type_matrix(4, 4)
                     : type_array(type_float(4), (unsigned)symbol->bindings.count);
}

/* Where the local that collects an OUTPUT's result is kept, or NULL if nothing writes it. */
static Symbol **result_slot(const ArbLowering *lowering, ArbBinding binding)
{
    const ArbResult *result = arb_find_result(lowering->program, binding);
    return result ? &lowering->results[result - lowering->program->results.items] : NULL;
}

static void name_symbol(ArbLowering *lowering, const ArbSymbol *symbol)
{
    Tree *tree = lowering->tree;
    const bool is_output = symbol->kind == ARB_SYMBOL_OUTPUT;
    Symbol **slot = is_output ? result_slot(lowering, symbol->bindings.items[0]) : NULL;
    const ArbArrayForm form = arb_array_form(symbol);
    if (!symbol->is_used || form == ARB_ARRAY_IN_BANK || (is_output && (!slot || *slot)))
        return;
    const bool is_constant =
        symbol->kind == ARB_SYMBOL_PARAM && !symbol->is_array && !symbol->bindings.items[0].item;
    ArbVariable *variable = &lowering->variables[symbol->index];
    tree->here = symbol->location;
    if (form == ARB_ARRAY_FUNCTION) {
        variable->function = arb_array_function(lowering, symbol);
        return;
    }
    variable->symbol = symbol_new(tree, tree_fresh_name(tree, symbol->name), type_of(symbol),
                                  is_constant ? STORAGE_CONST : STORAGE_VARIABLE);
    if (symbol->is_array)
        variable->used_elements = arena_alloc(tree->arena, symbol->bindings.count, sizeof(bool));
    if (slot)
        *slot = variable->symbol;
}

/* The elements that usage.c lists for an instruction, so those that the interface provides for. */
static void find_used_elements(ArbLowering *lowering, const ArbInstruction *instruction)
{
    for (size_t i = 0; i < arb_opcode_info(instruction->opcode)->sources; i++) {
        const ArbOperand *source = &instruction->sources[i];
        bool *used =
            source->symbol ? lowering->variables[source->symbol->index].used_elements : NULL;
        if (used && !source->address)
            used[source->element] = true;
    }
}

static Expr *zero(Tree *tree, Type type)
{
    const double zeros[4] = {0};
    return build_value(tree, type, zeros);
}

static bool is_partly_written(const ArbResult *result)
{
    return result->written != arb_result_components(result->binding.item);
}

static Expr *initialiser(ArbLowering *lowering, const ArbSymbol *symbol, Type type)
{
    if (symbol->bindings.count == 0)
        return symbol->read_unset ? zero(lowering->tree, type) : NULL;
    if (type_is_matrix(type))
        return arb_lower_variable(lowering, symbol->bindings.items[0]);
    return symbol->is_array ? NULL : arb_lower_binding(lowering, symbol->bindings.items[0]);
}

static void emit(ArbLowering *lowering, Stmt *stmt)
{
    stmts_push(lowering->tree, &lowering->tree->main->body, stmt);
}

static void emit_note(ArbLowering *lowering, const char *note)
{
    Stmt *stmt = stmt_new(lowering->tree, STMT_EMPTY);
    stmt->comment = note;
    emit(lowering, stmt);
}

static void declare_symbol(ArbLowering *lowering, const ArbSymbol *symbol)
{
    Tree *tree = lowering->tree;
    const ArbVariable *variable = &lowering->variables[symbol->index];
    if (symbol->kind == ARB_SYMBOL_ALIAS)
        emit_note(lowering,
                  arena_format(tree->arena, "%s is %s.", symbol->name, symbol->target->name));
    if (arb_array_form(symbol) == ARB_ARRAY_IN_BANK) {
        const ArbBinding first = symbol->bindings.items[0];
        emit_note(lowering,
                  arena_format(tree->arena, "%s starts at %s[%u].", symbol->name,
                               lowering->out.banks[arb_bank_of(first.item)]->name, first.index));
    }
    if (!variable->symbol || symbol->kind == ARB_SYMBOL_OUTPUT)
        return;
    const Type type = variable->symbol->type;
    emit(lowering, stmt_declare(tree, variable->symbol, initialiser(lowering, symbol, type)));
    for (unsigned i = 0; i < type.length; i++) {
        if (!symbol->is_relative && !variable->used_elements[i])
            continue;
        Expr *element = build_member(tree, build_variable(tree, variable->symbol), i);
        emit(lowering,
             stmt_assign(tree, element, arb_lower_binding(lowering, symbol->bindings.items[i])));
    }
}

static bool is_fogged(const ArbProgram *program, ArbBinding result)
{
    return program->options.fog && result.item->kind == ARB_RESULT_COLOR && result.index == 0;
}

/* An instruction may write a result before the OUTPUT that names it, so results come first. */
static void open_results(ArbLowering *lowering)
{
    const ArbProgram *program = lowering->program;
    Tree *tree = lowering->tree;
    for (size_t i = 0; i < program->results.count; i++) {
        const ArbResult *result = &program->results.items[i];
        if (!lowering->results[i] && is_fogged(program, result->binding))
            lowering->results[i] =
                symbol_new(tree, tree_fresh_name(tree, "color"), type_float(4), STORAGE_VARIABLE);
        Expr *first_value = is_partly_written(result) ? zero(tree, type_float(4)) : NULL;
        if (lowering->results[i])
            emit(lowering, stmt_declare(tree, lowering->results[i], first_value));
        else if (first_value)
            emit(lowering,
                 stmt_assign(tree, arb_lower_variable(lowering, result->binding), first_value));
    }
}

static void close_results(ArbLowering *lowering)
{
    static const char *const fog_functions[] = {
        [ARB_FOG_LINEAR] = "add_linear_fog",
        [ARB_FOG_EXP] = "add_exp_fog",
        [ARB_FOG_EXP2] = "add_exp2_fog",
    };
    const ArbProgram *program = lowering->program;
    Tree *tree = lowering->tree;
    for (size_t i = 0; i < program->results.count; i++) {
        const ArbBinding result = program->results.items[i].binding;
        if (!lowering->results[i])
            continue;
        Expr *value = build_variable(tree, lowering->results[i]);
        if (is_fogged(program, result))
            value = arb_call_helper(tree, fog_functions[program->options.fog], ARGUMENTS(value));
        emit(lowering, stmt_assign(tree, arb_lower_variable(lowering, result), value));
    }
}

/* GLSL demands a position, and assembly does not. */
static void supply_position(ArbLowering *lowering)
{
    const ArbProgram *program = lowering->program;
    Tree *tree = lowering->tree;
    const ArbBinding position = {.item = arb_item_find(STAGE_VERTEX, ARB_RESULT_POSITION)};
    const bool is_invariant = program->options.position_invariant;
    if (program->stage != STAGE_VERTEX || (arb_find_result(program, position) && !is_invariant))
        return;
    Expr *value =
        is_invariant ? build_builtin(tree, "ftransform", (Operands){0}) : zero(tree, type_float(4));
    emit(lowering, stmt_assign(tree, arb_lower_variable(lowering, position), value));
}

/* Blank lines at either end are dropped, and so is the space after each `#`. */
static const char *join_comments(Arena *arena, const Strings *lines)
{
    Text text = {.arena = arena};
    const char *gap = "";
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        if (line)
            text_format(&text, "%s%s", gap, line + (line[0] == ' '));
        gap = text.size == 0 ? "" : line ? "\n" : "\n\n";
    }
    return text.size > 0 ? text_string(&text) : NULL;
}

static void attach_comments(ArbLowering *lowering, size_t first, const Strings *lines,
                            const char *trailing)
{
    Arena *arena = lowering->tree->arena;
    Stmts *body = &lowering->tree->main->body;
    const char *comment = join_comments(arena, lines);
    const char *remark = trailing && *trailing ? trailing + (trailing[0] == ' ') : NULL;
    if (first == body->count && !comment && !remark)
        return;
    if (first == body->count)
        emit_note(lowering, NULL);
    Stmt *stmt = body->items[first];
    const bool has_code = stmt->kind != STMT_EMPTY;
    Strings all = {0};
    const char *const texts[] = {comment, has_code ? NULL : remark, stmt->comment};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i])
            vec_push(arena, &all, arena_format(arena, " %s", texts[i]));
    }
    stmt->comment = join_comments(arena, &all);
    stmt->remark = has_code ? remark : NULL;
    stmt->spaced = first > 0 && lines->count > 0 && !lines->items[0];
}

static void lower_statement(ArbLowering *lowering, const ArbStatement *statement)
{
    const size_t first = lowering->tree->main->body.count;
    lowering->tree->here = statement->location;
    for (size_t i = 0; i < statement->symbol_count; i++)
        declare_symbol(lowering, lowering->program->symbols.items[statement->first_symbol + i]);
    Stmt *stmt =
        statement->instruction ? arb_lower_instruction(lowering, statement->instruction) : NULL;
    if (stmt)
        emit(lowering, stmt);
    attach_comments(lowering, first, &statement->comments, statement->trailing);
}

ArbLowered arb_lower(Arena *arena, const ArbProgram *program, ArbPartner partner)
{
    Tree *tree = tree_new(arena, program->location.file, program->stage, DIALECT_110);
    ArbLowering lowering = {
        .tree = tree,
        .program = program,
        .out.tree = tree,
        .variables = arena_alloc(arena, program->symbols.count + 1, sizeof(ArbVariable)),
        .results = (Symbol **)arena_alloc(arena, program->results.count + 1, sizeof(Symbol *)),
    };
    tree->here = program->location;
    tree->comment = join_comments(arena, &program->opening_comments);
    declare_interface(&lowering, partner);
    tree_add_main(tree);
    for (size_t i = 0; i < program->symbols.count; i++)
        name_symbol(&lowering, program->symbols.items[i]);
    for (size_t i = 0; i < program->statements.count; i++) {
        if (program->statements.items[i].instruction)
            find_used_elements(&lowering, program->statements.items[i].instruction);
    }
    open_results(&lowering);
    for (size_t i = 0; i < program->statements.count; i++)
        lower_statement(&lowering, &program->statements.items[i]);
    close_results(&lowering);
    supply_position(&lowering);
    attach_comments(&lowering, tree->main->body.count, &program->closing_comments, NULL);
    return lowering.out;
}
