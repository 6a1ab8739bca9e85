#include "conformance/equivalence/rigid.h"

#include "core/pipeline/pipeline.h"
#include "shader/tree/build.h"
#include "shader/tree/builtin.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <float.h>

/* A product with 1 would not do, since compilers take a common factor out of a sum. */
static const float lowest[16] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};

static Slot *add_floor(Subject *rigid, const char *name, Type type)
{
    Slot *slot = arena_new(rigid->arena, Slot);
    *slot = (Slot){.kind = SLOT_UNIFORM, .name = name, .key = name, .type = type, .fixed = lowest};
    const Slots given = rigid->slots;
    rigid->slots = (Slots){0};
    for (size_t i = 0; i < given.count; i++)
        vec_push(rigid->arena, &rigid->slots, given.items[i]);
    vec_push(rigid->arena, &rigid->slots, slot);
    return slot;
}

static ArbBinding spare_parameter(const ArbProgram *program)
{
    ArbBinding spare = {.item = arb_item_find(program->stage, ARB_ITEM_LOCAL)};
    for (size_t i = 0; i < program->parameters.count; i++) {
        const ArbBinding used = program->parameters.items[i];
        if (used.item == spare.item && used.index >= spare.index)
            spare.index = used.index + 1;
    }
    return spare;
}

static void add_span(Text *text, const ArbProgram *program, size_t start, size_t end)
{
    text_append(text, program->source + start, end - start);
}

/* A driver has several formulas for LRP and mix(), so both are spelt out. */
static void add_instruction(Text *text, const ArbProgram *program, const ArbStatement *statement)
{
    const ArbInstruction *instruction = statement->instruction;
    const ArbOpcodeInfo *info = arb_opcode_info(instruction->opcode);
    const ArbOperand *sources = instruction->sources;
    for (size_t i = 0; i < info->sources; i++) {
        text_format(text, "MAX rigid$%zu, rigid$floor, ", i);
        add_span(text, program, sources[i].span.start, sources[i].span.end);
        text_add(text, "; ");
    }
    if (instruction->opcode == ARB_LRP) {
        text_format(text,
                    "MUL rigid$1, rigid$0, rigid$1; SUB rigid$0, 1, rigid$0; MAX rigid$0, "
                    "rigid$floor, rigid$0; "
                    "MAD%s ",
                    instruction->saturate ? "_SAT" : "");
        add_span(text, program, instruction->destination.span.start,
                 instruction->destination.span.end);
        text_add(text, ", rigid$0, rigid$2, rigid$1;");
        return;
    }
    add_span(text, program, statement->span.start, sources[0].span.start);
    for (size_t i = 0; i < info->sources; i++)
        text_format(text, "%s rigid$%zu%s", i > 0 ? "," : "", i,
                    info->syntax == ARB_TAKES_SCALARS ? ".x" : "");
    add_span(text, program, sources[info->sources - 1].span.end, statement->span.end);
}

static bool rewrite_assembly(Subject *rigid, Error *error)
{
    const ArbProgram *program = rigid->program;
    const ArbBinding spare = spare_parameter(program);
    const char *name = arb_binding_text(rigid->arena, spare);
    add_floor(rigid, name, type_float(4))->binding = spare;

    Text text = {.arena = rigid->arena};
    size_t at = 0;
    for (size_t i = 0; i < program->statements.count; i++) {
        const ArbStatement *statement = &program->statements.items[i];
        const ArbInstruction *instruction = statement->instruction;
        if (!instruction || instruction->opcode == ARB_MOV || instruction->opcode == ARB_SWZ)
            continue;
        add_span(&text, program, at, statement->span.start);
        if (at == 0)
            text_format(&text, "PARAM rigid$floor = %s; TEMP rigid$0, rigid$1, rigid$2; ", name);
        add_instruction(&text, program, statement);
        at = statement->span.end;
    }
    text_add(&text, program->source + at);
    rigid->source = text_string(&text);
    rigid->program = arb_parse_shader(
        rigid->arena,
        shader_new(rigid->arena, rigid->file, rigid->stage, LANGUAGE_ARB, rigid->source), error);
    return rigid->program != NULL;
}

static bool is_arithmetic(const Expr *expr)
{
    return expr->kind == EXPR_BINARY || expr->kind == EXPR_BUILTIN ||
           (expr->kind == EXPR_ASSIGN && expr->op != OP_NONE);
}

/* Each lane has a floor of its own, as in assembly, or dot(a.xx, b) would keep a common factor. */
static Expr *hidden(const Walk *walk, Expr *value)
{
    static const unsigned char lanes[] = {0, 1, 2, 3};
    Tree *tree = walk->tree;
    Expr *floors = build_lanes(tree, build_variable(tree, walk->context), lanes, value->type.rows);
    return build_builtin(tree, "max", ARGUMENTS(value, floors));
}

static Expr *spell_out_mix(const Walk *walk, Expr *mix)
{
    Tree *tree = walk->tree;
    Expr *weight = mix->operands[2];
    if (expr_has_effects(weight))
        return mix;
    Expr *rest = hidden(
        walk, build_binary(tree, OP_SUBTRACT, build_float(tree, 1), expr_clone(tree, weight)));
    return build_binary(tree, OP_ADD, build_binary(tree, OP_MULTIPLY, rest, mix->operands[0]),
                        build_binary(tree, OP_MULTIPLY, weight, mix->operands[1]));
}

/* What one statement computes stays together, as one instruction does. */
static Expr *hide_operand(Walk *walk, Expr *expr)
{
    if (expr->kind == EXPR_BUILTIN && string_equal(expr->builtin->name, "mix"))
        return spell_out_mix(walk, expr);
    const bool is_operand = walk->parent && is_arithmetic(walk->parent) && !is_arithmetic(expr) &&
                            walk->access == ACCESS_READ;
    const bool has_max =
        expr->type.base == TYPE_FLOAT && expr->type.length == 0 && !type_is_matrix(expr->type);
    return is_operand && has_max ? hidden(walk, expr) : expr;
}

static bool may_vary(Walk *walk, Stmt *stmt)
{
    return stmt->kind != STMT_DECLARE ||
           (walk->function && stmt->symbol->storage == STORAGE_VARIABLE);
}

static bool rewrite_glsl(Subject *rigid, Error *error)
{
    Tree *tree = tree_clone(rigid->tree);
    Symbol *uniform = tree_add_global(tree, "rigid_floor", type_float(4), STORAGE_UNIFORM, NULL);
    uniform->precision = subject_is_es(rigid) ? PRECISION_HIGH : uniform->precision;
    add_floor(rigid, uniform->name, uniform->type)->symbol = uniform;
    walk_tree(&(Walk){
        .tree = tree, .context = uniform, .enter_stmt = may_vary, .leave_expr = hide_operand});
    if (!tree_validate(tree, error))
        return false;
    rigid->source = tree_print(tree);
    return true;
}

Subject *subject_rigid(const Subject *subject, Error *error)
{
    Subject *rigid = arena_new(subject->arena, Subject);
    *rigid = *subject;
    const bool done =
        subject->program ? rewrite_assembly(rigid, error) : rewrite_glsl(rigid, error);
    return done ? rigid : NULL;
}
