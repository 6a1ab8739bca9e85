/* The matrix stacks. Products are in single precision, as
 * drivers have them, because a matrix that is off by one bit can move an interpolated value. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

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
static void load(Machine *machine, const Call *call, Mat4 matrix)
{
    MatrixStack *stack = current_stack(machine);
    if (stack)
        stack->top = matrix;
    else if (machine->context->state.transform.matrix_mode == GL_COLOR && !mat4_is_identity(matrix))
        machine_bar(machine, call, problem_new(machine, call, "a pipeline has no GL_COLOR matrix"));
}

static void multiply(Machine *machine, const Call *call, Mat4 right)
{
    const MatrixStack *stack = current_stack(machine);
    load(machine, call, stack ? mat4_multiply(stack->top, right) : right);
}

static void set_mode(Machine *machine, const Call *call)
{
    machine->context->state.transform.matrix_mode = enum_at(call, 0);
}

static void push(Machine *machine, const Call *call)
{
    (void)call;
    MatrixStack *stack = current_stack(machine);
    if (stack && stack->below.count < MAX_STACK_DEPTH)
        vec_push(machine->arena, &stack->below, stack->top);
}

static void pop(Machine *machine, const Call *call)
{
    (void)call;
    MatrixStack *stack = current_stack(machine);
    if (stack && stack->below.count > 0)
        stack->top = stack->below.items[--stack->below.count];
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
    load(machine, call, given_matrix(call));
}

static void multiply_given(Machine *machine, const Call *call)
{
    multiply(machine, call, given_matrix(call));
}

/* The matrices of section 2.11.2 of the OpenGL 2.0 specification. They are rounded after each
 * operation, as in drivers, since their last bits decide ties in depth and on edges. */

static void build_translation(const float *given, float *matrix)
{
    memcpy(&matrix[12], given, 3 * sizeof *given);
}

static void build_scaling(const float *given, float *matrix)
{
    for (size_t axis = 0; axis < 3; axis++)
        matrix[5 * axis] = given[axis];
}

static void build_rotation(const float *given, float *matrix)
{
    const float *axis = &given[1];
    const float length = sqrtf(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    if (!(length > 0))
        return;
    const float radians = (float)(given[0] * M_PI / 180), cosine = cosf(radians),
                sine = sinf(radians);
    const float u[3] = {axis[0] / length, axis[1] / length, axis[2] / length};
    for (size_t i = 0; i < 3; i++) {
        const size_t next = (i + 1) % 3, last = (i + 2) % 3;
        const float shared = (1 - cosine) * (u[i] * u[next]);
        if (u[next] != 0 || u[last] != 0)
            matrix[5 * i] = (1 - cosine) * (u[i] * u[i]) + cosine;
        matrix[4 * i + next] = shared + u[last] * sine;
        matrix[4 * next + i] = shared - u[last] * sine;
    }
}

static void build_ortho(const float *planes, float *matrix)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float low = planes[2 * axis], high = planes[2 * axis + 1];
        matrix[5 * axis] = (axis == 2 ? -2.0F : 2.0F) / (high - low);
        matrix[12 + axis] = -(high + low) / (high - low);
    }
}

static void build_frustum(const float *planes, float *matrix)
{
    const float near = planes[4], far = planes[5];
    for (size_t axis = 0; axis < 2; axis++) {
        const float low = planes[2 * axis], high = planes[2 * axis + 1];
        matrix[5 * axis] = 2 * near / (high - low);
        matrix[8 + axis] = (high + low) / (high - low);
    }
    matrix[10] = -(far + near) / (far - near);
    matrix[11] = -1;
    matrix[14] = -(2 * far * near) / (far - near);
    matrix[15] = 0;
}

typedef enum Builder { TRANSLATE, SCALE, ROTATE, ORTHO, FRUSTUM } Builder;

/* The rule's detail is the builder. */
static void multiply_built(Machine *machine, const Call *call)
{
    static void (*const builders[])(const float *, float *) = {
        build_translation, build_scaling, build_rotation, build_ortho, build_frustum};
    float given[6] = {0};
    floats_at(call, 0, given, COUNT_OF(given));
    Mat4 built = mat4_identity();
    builders[call->entry->rule->detail](given, built.m);
    multiply(machine, call, built);
}

void matrices_describe(Machine *machine, uint32_t slots, State *state)
{
    const MatrixStack *stacks = machine->context->stacks;
    state_set(machine->arena, state, STATE_MODELVIEW, 0, stacks[STACK_MODELVIEW].top.m);
    state_set(machine->arena, state, STATE_PROJECTION, 0, stacks[STACK_PROJECTION].top.m);
    for (unsigned i = 0; i < MAX_TEXCOORDS; i++) {
        if (slots >> (SLOT_TEXCOORD + i) & 1U)
            state_set(machine->arena, state, STATE_TEXTURE_MATRIX, i,
                      stacks[STACK_TEXTURE + i].top.m);
    }
    for (unsigned i = 0; i < PROGRAM_MATRICES; i++)
        state_set(machine->arena, state, STATE_PROGRAM_MATRIX, i, stacks[STACK_PROGRAM + i].top.m);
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
    {"glTranslate[fd]", multiply_built, 0, TRANSLATE},
    {"glScale[fd]", multiply_built, 0, SCALE},
    {"glRotate[fd]", multiply_built, 0, ROTATE},
    {"glOrtho", multiply_built, 0, ORTHO},
    {"glOrthof", multiply_built, 0, ORTHO},
    {"glFrustum", multiply_built, 0, FRUSTUM},
    {"glFrustumf", multiply_built, 0, FRUSTUM},
    {0},
};
