/* glstep_fft_execute_buffers() at gles31, in a context of the test's own. */
#include "core/egl/context.h"

#include "glstep/fft.h"
#include "tests/support/allocator.h"
#include "tests/support/test.h"

#include <GLES3/gl31.h>

enum { POINTS = 22, FLOATS = 2 * POINTS, BYTES = FLOATS * sizeof(float) };

static Context *enter(ContextApi api)
{
    Context *context = context_create(test_arena, api, test_error);
    assert_ok(context && context_enter(context, test_error));
    return context;
}

static void leave(Context *context)
{
    context_leave(context);
    context_destroy(context);
}

static glstep_fft *make_plan(unsigned flags)
{
    glstep_error error;
    glstep_fft *plan = glstep_fft_plan(1, POINTS, flags, &error);
    ck_assert_msg(plan, "%s", error.message);
    return plan;
}

/* Its floats are first, first + 1 and so on. */
static GLuint make_buffer(size_t count, float first)
{
    float *numbers = arena_alloc(test_arena, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = first + (float)i;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *numbers), numbers, GL_DYNAMIC_COPY);
    return buffer;
}

static const float *contents(GLuint buffer, size_t count)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const size_t bytes = count * sizeof(float);
    const void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    ck_assert_ptr_nonnull(mapped);
    const float *numbers = arena_copy(test_arena, mapped, bytes);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return numbers;
}

static void execute(glstep_fft *plan, GLuint in, GLuint out)
{
    glstep_error error;
    const glstep_status status = glstep_fft_execute_buffers(plan, in, out, &error);
    ck_assert_msg(status == GLSTEP_OK, "%s", error.message);
}

static const ContextApi apis[] = {CONTEXT_COMPUTE, CONTEXT_DESKTOP};

TEST_EACH(buffers_give_the_bits_of_arrays_and_keep_the_rest, COUNT_OF(apis))
{
    Context *context = enter(apis[row]);
    glstep_fft *forward = make_plan(GLSTEP_FFT_CURRENT_CONTEXT);
    glstep_fft *inverse = make_plan(GLSTEP_FFT_CURRENT_CONTEXT | GLSTEP_FFT_INVERSE);
    const GLuint points = make_buffer(FLOATS, 1);
    const GLuint bins = make_buffer(FLOATS + 8, 100);
    const GLuint back = make_buffer(FLOATS, 200);
    float expected[FLOATS];
    ck_assert_int_eq(glstep_fft_execute(forward, contents(points, FLOATS), expected, NULL),
                     GLSTEP_OK);

    const long before = allocations;
    const glstep_status status = glstep_fft_execute_buffers(forward, points, bins, NULL);
    const long allocated = allocations - before;
    execute(inverse, bins, back);
    ck_assert(status == GLSTEP_OK && allocated == 0);
    ck_assert_mem_eq(contents(bins, FLOATS), expected, BYTES);
    for (size_t i = 0; i < FLOATS; i++) {
        ck_assert_float_eq(contents(points, FLOATS)[i], 1 + (float)i);
        ck_assert_float_eq_tol(contents(back, FLOATS)[i], 1 + (float)i, 1e-4F);
    }
    for (size_t i = FLOATS; i < FLOATS + 8; i++)
        ck_assert_float_eq(contents(bins, FLOATS + 8)[i], 100 + (float)i);
    glstep_fft_destroy(forward);
    glstep_fft_destroy(inverse);
    leave(context);
}

static GLint64 integer(GLenum name)
{
    GLint64 value = -1;
    glGetInteger64v(name, &value);
    return value;
}

static GLint64 indexed(GLenum name, GLuint index)
{
    GLint64 value = -1;
    glGetInteger64i_v(name, index, &value);
    return value;
}

TEST(the_callers_program_and_bindings_come_back)
{
    Context *context = enter(CONTEXT_COMPUTE);
    const char *source = "#version 310 es\nlayout(local_size_x = 1) in;\nvoid main() {}\n";
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    const GLuint in = make_buffer(FLOATS, 0), out = make_buffer(FLOATS, 0);
    const GLuint other = make_buffer(256, 0);
    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, out);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 3, other, 256, 64);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, in);
    glBindBuffer(GL_COPY_WRITE_BUFFER, other);

    glstep_fft *plan = make_plan(GLSTEP_FFT_CURRENT_CONTEXT);
    float numbers[FLOATS] = {0};
    execute(plan, in, out);
    ck_assert_int_eq(glstep_fft_execute(plan, numbers, numbers, NULL), GLSTEP_OK);
    glstep_fft_destroy(plan);
    ck_assert_int_eq(integer(GL_CURRENT_PROGRAM), program);
    ck_assert_int_eq(integer(GL_SHADER_STORAGE_BUFFER_BINDING), in);
    ck_assert_int_eq(integer(GL_COPY_WRITE_BUFFER_BINDING), other);
    const GLint64 due[][3] = {{out, 0, 0}, {0, 0, 0}, {0, 0, 0}, {other, 256, 64}};
    for (GLuint i = 0; i < COUNT_OF(due); i++) {
        ck_assert_int_eq(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, i), due[i][0]);
        ck_assert_int_eq(indexed(GL_SHADER_STORAGE_BUFFER_START, i), due[i][1]);
        ck_assert_int_eq(indexed(GL_SHADER_STORAGE_BUFFER_SIZE, i), due[i][2]);
    }
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    leave(context);
}

static void assert_refused(glstep_fft *plan, GLuint in, GLuint out, const char *message)
{
    glstep_error error;
    ck_assert_int_eq(glstep_fft_execute_buffers(plan, in, out, &error), GLSTEP_INVALID);
    assert_contains(error.message, message);
}

TEST(unfit_buffers_are_refused_and_nothing_is_written)
{
    Context *context = enter(CONTEXT_COMPUTE);
    glstep_fft *plan = make_plan(GLSTEP_FFT_CURRENT_CONTEXT);
    glstep_fft *apart = make_plan(0);
    const GLuint small = make_buffer(FLOATS - 1, 0), out = make_buffer(FLOATS, 7);
    const GLuint in = make_buffer(FLOATS, 0);
    assert_refused(NULL, in, out, "the plan is NULL");
    assert_refused(apart, in, out, "GLSTEP_FFT_CURRENT_CONTEXT");
    assert_refused(plan, out, out, "two buffers");
    assert_refused(plan, 0, out, "the input, 0, is no buffer");
    assert_refused(plan, in, 9999, "the output, 9999, is no buffer");
    assert_refused(plan, small, out, "the input buffer has 172 bytes, and the plan needs 176");
    assert_refused(plan, in, small, "the output buffer has 172 bytes");
    glMapBufferRange(GL_ARRAY_BUFFER, 0, BYTES, GL_MAP_READ_BIT);
    assert_refused(plan, in, out, "the input buffer is mapped");
    glUnmapBuffer(GL_ARRAY_BUFFER);
    ck_assert_float_eq(contents(out, FLOATS)[0], 7);

    Context *another = enter(CONTEXT_COMPUTE);
    assert_refused(plan, in, out, "no longer is");
    leave(another);
    execute(plan, in, out);
    glstep_fft_destroy(plan);
    glstep_fft_destroy(apart);
    leave(context);
}
