/* The FFT in OpenGL ES 3.1: floats in storage buffers, and compute shaders that are generated for
 * the plan. Nothing is drawn.
 *
 * The points lie in buffers. In each dispatch a work group reads up to some thousands of them,
 * takes them through several rounds of butterflies in registers and shared memory, and writes them
 * back. The plan (fft/dispatch.h) says which buffers, shader and groups each dispatch has. */
#include "core/base/minmax.h"
#include "core/level/driver_log.h"
#include "fft/version.h"
#include "gles31/kernel.h"

#include <GLES3/gl31.h>
#include <string.h>

enum { MAX_STAGING_BYTES = 16 << 20 };
/* From EXT_buffer_storage: shaders may use a buffer that is mapped so. */
enum { MAP_PERSISTENT_BIT = 0x40 };

struct Fft {
    const FftPlan *plan;
    const DeviceProgram *programs; /* by kernel */
    GLuint *buffers;               /* by store */
    /* Results are read through it, since a driver may move a buffer that is mapped out of the
     * GPU's memory for good. */
    GLuint staging;
    size_t staging_bytes;
};

/* Core ES 3.1 has all that is needed, and compute shaders always have highp. */
static bool check_driver(Error *error)
{
    (void)error;
    return true;
}

/* Programs */

/* GLSL ES 3.20 spares a memory barrier in each exchange. Its first revisions did not, so the
 * kernels for small GPUs keep to 3.10. */
static int choose_version(const FftRecipe *recipe)
{
    const char *newest = (const char *)glGetString(GL_SHADING_LANGUAGE_VERSION);
    return recipe->fixed && string_starts_with(newest, "OpenGL ES GLSL ES 3.2") ? 320 : 310;
}

/* A Program has no stage for a compute shader, so it stands in the place of the fragment shader. */
static Program write_shader(Arena *arena, const EmbeddedFile *files, const FftKernel *kernel)
{
    Program program = {.name = kernel->name};
    program.shaders[STAGE_FRAGMENT] = shader_new(
        arena, arena_format(arena, "%s.comp", kernel->name), STAGE_FRAGMENT, LANGUAGE_ESSL,
        kernel_write(arena, files, kernel->recipe, choose_version(kernel->recipe)));
    return program;
}

static bool compile_shader(GLuint program, GLenum type, const Shader *source, Error *error)
{
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source->source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[DRIVER_LOG_SIZE] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* it lasts as long as the program */
    return compiled || fail_to_compile(source, log, error);
}

static bool make_program(const Program *source, DeviceProgram *program, Error *error)
{
    const GLuint name = program->linked = glCreateProgram();
    if (!compile_shader(name, GL_COMPUTE_SHADER, source->shaders[STAGE_FRAGMENT], error))
        return false;
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    char log[DRIVER_LOG_SIZE] = "";
    glGetProgramInfoLog(name, sizeof log, NULL, log);
    return linked || fail_to_link(source, log, error);
}

static void delete_program(DeviceProgram program)
{
    glDeleteProgram(program.linked);
}

/* Set-up */

/* No state of drawing bears on a dispatch. */
static void begin(void)
{
}

static void make_buffers(Fft *fft)
{
    glGenBuffers((GLsizei)fft->plan->stores.count, fft->buffers);
    for (size_t i = 0; i < fft->plan->stores.count; i++) {
        const FftStore *store = &fft->plan->stores.items[i];
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, fft->buffers[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)store->bytes, store->table,
                     store->table ? GL_STATIC_DRAW : GL_STATIC_COPY);
    }
    fft->staging_bytes =
        smaller(fft->plan->stores.items[STORE_OUT].bytes, (size_t)MAX_STAGING_BYTES);
    glGenBuffers(1, &fft->staging);
    glBindBuffer(GL_COPY_WRITE_BUFFER, fft->staging);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)fft->staging_bytes, NULL, GL_STREAM_READ);
}

static void destroy(Fft *fft)
{
    glDeleteBuffers((GLsizei)fft->plan->stores.count, fft->buffers);
    glDeleteBuffers(1, &fft->staging);
}

static Fft *create(Arena *arena, const FftPlan *plan, const DeviceProgram *programs, Error *error)
{
    (void)error;
    Fft *fft = arena_new(arena, Fft);
    fft->plan = plan;
    fft->programs = programs;
    fft->buffers = arena_alloc(arena, plan->stores.count, sizeof(GLuint));

    make_buffers(fft);
    return fft;
}

/* The transform */

static size_t row_bytes(const FftTransfer *transfer)
{
    return (size_t)transfer->region.width * transfer->count * sizeof(float);
}

static void upload(const Fft *fft, const FftTransfer *transfer, const void *texels)
{
    const size_t row = row_bytes(transfer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, fft->buffers[transfer->texture]);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, (GLintptr)(row * (size_t)transfer->region.y),
                    (GLsizeiptr)(row * (size_t)transfer->region.height), texels);
}

/* `sides` has the buffers that stand for STORE_IN and STORE_OUT. */
static void set_buffers(const Fft *fft, const FftDispatch *dispatch, const GLuint sides[2])
{
    for (GLuint binding = 0; binding < dispatch->store_count; binding++) {
        const size_t store = dispatch->stores[binding];
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding,
                          store <= STORE_OUT ? sides[store] : fft->buffers[store], 0,
                          (GLsizeiptr)fft->plan->stores.items[store].bytes);
    }
}

static void set_inputs(const FftSizes *sizes)
{
    glUniform4ui(LOCATION_AXIS, sizes->axis.done, sizes->axis.rest, sizes->axis.inner,
                 sizes->axis.columns);
    glUniform4ui(LOCATION_ENDS, sizes->ends.source_length, sizes->ends.sink_length,
                 sizes->ends.source_factors, sizes->ends.sink_factors);
    glUniform4f(LOCATION_SCALES, sizes->scales.source[0], sizes->scales.source[1],
                sizes->scales.sink[0], sizes->scales.sink[1]);
}

/* GL orders draws by itself, but not what shaders write to buffers. So each dispatch starts with a
 * barrier, and the first waits for the transform before it and for the caller's shaders. */
static void run_dispatches(const Fft *fft, size_t first, size_t end, const GLuint sides[2])
{
    for (size_t i = first; i < end; i++) {
        const FftDispatch *dispatch = &fft->plan->dispatches.items[i];
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        glUseProgram(fft->programs[dispatch->kernel].linked);
        set_buffers(fft, dispatch, sides);
        if (!fft->plan->kernels.items[dispatch->kernel].recipe->fixed)
            set_inputs(&dispatch->sizes);
        glDispatchCompute(dispatch->groups[0], dispatch->groups[1], 1);
    }
}

static void run_passes(const Fft *fft, size_t first, size_t end)
{
    run_dispatches(fft, first, end, fft->buffers);
}

/* A mapping that fails leaves a GL error. */
static void read_back(const Fft *fft, const FftTransfer *transfer, void *texels)
{
    const size_t start = row_bytes(transfer) * (size_t)transfer->region.y;
    const size_t size = row_bytes(transfer) * (size_t)transfer->region.height;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, fft->buffers[transfer->texture]);
    glBindBuffer(GL_COPY_WRITE_BUFFER, fft->staging);
    for (size_t done = 0; done < size; done += fft->staging_bytes) {
        const size_t part = smaller(size - done, fft->staging_bytes);
        glCopyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_COPY_WRITE_BUFFER,
                            (GLintptr)(start + done), 0, (GLsizeiptr)part);
        const void *mapped =
            glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)part, GL_MAP_READ_BIT);
        if (!mapped)
            return;
        memcpy((char *)texels + done, mapped, part);
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    }
}

/* The caller's buffers */

static GLint64 bound_buffer_has(GLenum name)
{
    GLint64 value = 0;
    glGetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, name, &value);
    return value;
}

/* GL reports none of these: a shader would just read or write what it should not. */
static bool check_buffer(const Fft *fft, GLuint buffer, size_t store, Error *error)
{
    const char *role = store == STORE_IN ? "input" : "output";
    const size_t needed = fft->plan->stores.items[store].bytes;
    if (!glIsBuffer(buffer))
        return fail(error, ERROR_USAGE, "the %s, %u, is no buffer of this context", role, buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    const GLint64 size = bound_buffer_has(GL_BUFFER_SIZE);
    if (size < (GLint64)needed)
        return fail(error, ERROR_USAGE, "the %s buffer has %lld bytes, and the plan needs %zu",
                    role, (long long)size, needed);
    if (bound_buffer_has(GL_BUFFER_MAPPED) &&
        !(bound_buffer_has(GL_BUFFER_ACCESS_FLAGS) & MAP_PERSISTENT_BIT))
        return fail(error, ERROR_USAGE, "the %s buffer is mapped: unmap it first", role);
    return true;
}

static bool run_between(const Fft *fft, Name in, Name out, Error *error)
{
    if (!check_buffer(fft, in, STORE_IN, error) || !check_buffer(fft, out, STORE_OUT, error))
        return false;
    run_dispatches(fft, 0, fft->plan->dispatches.count, (const GLuint[]){in, out});
    return true;
}

const FftVersion gles31_fft = {
    .style = {.compute = true},
    .shaders = gles31_shaders,
    .check_driver = check_driver,
    .write_shader = write_shader,
    .programs = {.compile = make_program, .destroy = delete_program},
    .create = create,
    .destroy = destroy,
    .begin = begin,
    .upload = upload,
    .run_passes = run_passes,
    .read_back = read_back,
    .run_between = run_between,
};
