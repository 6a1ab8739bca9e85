/* The matrix stacks. Products are in single precision, as
 * drivers have them, because a matrix that is off by one bit can move an interpolated value. */
#include "capture/machine/calls.h"
#include "core/pipeline/parameters.h"
#include "runtime/matrix.h"

#include <math.h>

/* NULL for a matrix that no pipeline reads. */
static MatrixStack *current_stack(Machine *machine)
{
    Context *context = machine->context;
    const GLenum mode = context->state.transform.matrix_mode;
    const unsigned unit = context->state.texture.active;
    if (mode == GL_MODELVIEW || mode == GL_PROJECTION)
        return &context->stacks[mode == GL_MODELVIEW ? STACK_MODELVIEW : STACK_PROJECTION];
    if (mode == GL_TEXTURE && unit < MAX_TEXCOORDS)
        return &context->stacks[STACK_TEXTURE + unit];
    if (mode - GL_MATRIX0_ARB < PROGRAM_MATRICES)
        return &context->stacks[STACK_PROGRAM + mode - GL_MATRIX0_ARB];
    return NULL;
}

/* The colour matrix changes pixel transfers. The others without a stack need a switch. */
static void load(Machine *machine, const Call *call, Mat4 matrix, const Formula *calls)
{
    MatrixStack *stack = current_stack(machine);
    if (stack) {
        stack->top = matrix;
        stack->top_calls = calls;
    } else if (machine->context->state.transform.matrix_mode == GL_COLOR &&
               !mat4_is_identity(matrix)) {
        machine_bar(machine, call, problem_new(machine, call, "a pipeline has no GL_COLOR matrix"));
    }
}

static const Formula *as_formula(Arena *arena, Mat4 matrix, const Formula *calls)
{
    return calls ? calls : formula_of_floats(arena, matrix.m, 16);
}

/* `made` is the call that built the matrix, or NULL. */
static void multiply(Machine *machine, const Call *call, Mat4 right, const Formula *made)
{
    enum { BYTES_OF_A_CALL = 1024 };
    const MatrixStack *stack = current_stack(machine);
    Arena *arena = machine->arena;
    const bool keeps =
        stack && machine->keeps_matrix_calls && machine_afford(machine, call, BYTES_OF_A_CALL);
    load(machine, call, stack ? mat4_multiply(stack->top, right) : right,
         keeps ? FORMULA(arena, PRODUCT, as_formula(arena, stack->top, stack->top_calls),
                         as_formula(arena, right, made))
               : NULL);
}

static void set_mode(Machine *machine, const Call *call)
{
    machine->context->state.transform.matrix_mode = enum_at(call, 0);
}

static void push(Machine *machine, const Call *call)
{
    (void)call;
    MatrixStack *stack = current_stack(machine);
    if (!stack || stack->below.count == MAX_STACK_DEPTH)
        return;
    vec_push(machine->arena, &stack->below, stack->top);
    vec_push(machine->arena, &stack->calls_below, stack->top_calls);
}

static void pop(Machine *machine, const Call *call)
{
    (void)call;
    MatrixStack *stack = current_stack(machine);
    if (!stack || stack->below.count == 0)
        return;
    stack->top = stack->below.items[--stack->below.count];
    stack->top_calls = stack->calls_below.items[--stack->calls_below.count];
}

/* The rule's detail says whether the matrix comes by rows. No argument means the identity. */
static Mat4 given_matrix(const Call *call)
{
    Mat4 given = mat4_identity();
    floats_at(call, 0, given.m, 16);
    return call->entry->rule->detail ? mat4_transpose(given) : given;
}

static void load_given(Machine *machine, const Call *call)
{
    load(machine, call, given_matrix(call), NULL);
}

static void multiply_given(Machine *machine, const Call *call)
{
    multiply(machine, call, given_matrix(call), NULL);
}

static const Formula *call_as_formula(const Machine *machine, GlrtMatrixCall call,
                                      const float *given)
{
    static const FormulaOp ops[] = {[GLRT_CALL_TRANSLATE] = FORMULA_TRANSLATE,
                                    [GLRT_CALL_SCALE] = FORMULA_SCALE,
                                    [GLRT_CALL_ROTATE] = FORMULA_ROTATE,
                                    [GLRT_CALL_ORTHO] = FORMULA_ORTHO,
                                    [GLRT_CALL_FRUSTUM] = FORMULA_FRUSTUM};
    if (!machine->keeps_matrix_calls)
        return NULL;
    const Formula *arguments =
        formula_of_floats(machine->arena, given, formula_op_info(ops[call])->takes);
    return formula_apply(machine->arena, ops[call], &arguments, 1);
}

/* The rule's detail is the GlrtMatrixCall. */
static void multiply_built(Machine *machine, const Call *call)
{
    float given[6] = {0};
    floats_at(call, 0, given, COUNT_OF(given));
    Mat4 built;
    glrt_matrix_of_call((GlrtMatrixCall)call->entry->rule->detail, given, built.m);
    multiply(machine, call, built,
             call_as_formula(machine, (GlrtMatrixCall)call->entry->rule->detail, given));
}

static void describe(Machine *machine, Draw *draw, StateKey key, unsigned index,
                     unsigned first_stack)
{
    const MatrixStack *stack = &machine->context->stacks[first_stack + index];
    state_set(machine->arena, &draw->state, key, index, stack->top.m);
    formulas_put(machine->arena, &draw->formulas, state_site(key, index), stack->top_calls);
}

void matrices_describe(Machine *machine, uint32_t slots, Draw *draw)
{
    describe(machine, draw, STATE_MODELVIEW, 0, STACK_MODELVIEW);
    describe(machine, draw, STATE_PROJECTION, 0, STACK_PROJECTION);
    for (unsigned i = 0; i < MAX_TEXCOORDS; i++) {
        if (slots >> (SLOT_TEXCOORD + i) & 1U)
            describe(machine, draw, STATE_TEXTURE_MATRIX, i, STACK_TEXTURE);
    }
    for (unsigned i = 0; i < PROGRAM_MATRICES; i++)
        describe(machine, draw, STATE_PROGRAM_MATRIX, i, STACK_PROGRAM);
}

const CallRule matrix_rules[] = {
    {"glMatrixMode", set_mode, 0, 0},
    {"glPushMatrix", push, 0, 0},
    {"glPopMatrix", pop, 0, 0},
    {"glLoadIdentity", load_given, 0, false},
    {"glLoadMatrix[fd]", load_given, 0, false},
    {"glLoadTransposeMatrix[fd]", load_given, 0, true},
    {"glMultMatrix[fd]", multiply_given, 0, false},
    {"glMultTransposeMatrix[fd]", multiply_given, 0, true},
    {"glTranslate[fd]", multiply_built, 0, GLRT_CALL_TRANSLATE},
    {"glScale[fd]", multiply_built, 0, GLRT_CALL_SCALE},
    {"glRotate[fd]", multiply_built, 0, GLRT_CALL_ROTATE},
    {"glOrtho", multiply_built, 0, GLRT_CALL_ORTHO},
    {"glOrthof", multiply_built, 0, GLRT_CALL_ORTHO},
    {"glFrustum", multiply_built, 0, GLRT_CALL_FRUSTUM},
    {"glFrustumf", multiply_built, 0, GLRT_CALL_FRUSTUM},
    {0},
};
