/* The FFT in OpenGL SC 2.0: as in ES, but programs are binaries made beforehand, storage is fixed
 * when it is made, and nothing is deleted. It has its own shaders, so that tuning the ES version
 * never changes those binaries.
 *
 * The points lie in textures. Each pass draws quads into other textures, and every fragment looks
 * up a butterfly's inputs and a twiddle factor, and writes the result. The plan (fft/plan.h) says
 * which textures, shader and quads each pass has. */
#include "core/base/file.h"
#include "fft/version.h"

#include <GLSC2/glsc2.h>

extern const EmbeddedFile glsc2_shaders[];

enum { QUAD_VERTICES = 6 };

/* Where a linked program takes its inputs. */
typedef struct Locations {
    GLint position;
    GLint first_set;
    GLint second_set;
    GLint clip_scale;
    GLint constants[FFT_MAX_CONSTANTS];
} Locations;

struct Fft {
    const FftPlan *plan;
    const DeviceProgram *programs; /* by kernel */
    Locations *locations;          /* likewise */
    GLuint vertices;
    GLuint *textures;
    GLuint *framebuffers;
};

/* Core SC 2.0 does not promise to draw to 8 bits a channel. */
static bool check_driver(Error *error)
{
    const char *offered = (const char *)glGetString(GL_EXTENSIONS);
    return fft_require_extension(offered, "GL_OES_rgb8_rgba8", error);
}

/* Programs */

/* The packing functions are joined to each fragment shader, since a stage has only one shader. They
 * come last, which leaves its line numbers as they are in its file. */
static Program read_shaders(Arena *arena, const EmbeddedFile *files, const char *kernel)
{
    const char *file = arena_format(arena, "%s.frag", kernel);
    const char *fragment = arena_format(arena, "%s%s", embedded_text(files, file),
                                        embedded_text(files, "packing.glsl"));
    Program program = {.name = kernel, .offline = true};
    program.shaders[STAGE_VERTEX] = shader_new(arena, "glsc2/shaders/quad.vert", STAGE_VERTEX,
                                               LANGUAGE_ESSL, embedded_text(files, "quad.vert"));
    program.shaders[STAGE_FRAGMENT] = shader_new(arena, path_join(arena, "glsc2/shaders", file),
                                                 STAGE_FRAGMENT, LANGUAGE_ESSL, fragment);
    return program;
}

/* There is no compiler: the shaders only serve to find their binary. One that the driver cannot use
 * raises no error, and shows in the link status. */
static bool make_program(ProgramBinary binary, DeviceProgram *program)
{
    const GLuint name = program->linked = glCreateProgram();
    glProgramBinary(name, binary.format, binary.data.data, (GLsizei)binary.data.size);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    return linked;
}

/* Set-up */

static void begin(void)
{
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
}

/* GLSL knows its inputs by name. Each sampler gets its texture unit here, once. */
static void find_locations(Fft *fft)
{
    for (size_t k = 0; k < fft->plan->kernels.count; k++) {
        const FftKernel *kernel = &fft->plan->kernels.items[k];
        const GLuint program = fft->programs[k].linked;
        Locations *at = &fft->locations[k];
        at->position = glGetAttribLocation(program, "position");
        at->first_set = glGetAttribLocation(program, "first_set");
        at->second_set = glGetAttribLocation(program, "second_set");
        at->clip_scale = glGetUniformLocation(program, "clip_scale");
        for (size_t i = 0; i < kernel->constants.count; i++)
            at->constants[i] = glGetUniformLocation(program, kernel->constants.items[i]);
        glUseProgram(program);
        for (size_t unit = 0; unit < kernel->samplers.count; unit++)
            glUniform1i(glGetUniformLocation(program, kernel->samplers.items[unit]), (GLint)unit);
    }
}

/* One buffer holds the quads of all the passes, each as two triangles. */
static void make_vertices(Fft *fft)
{
    static const size_t corners[QUAD_VERTICES] = {0, 1, 2, 0, 2, 3};
    const size_t count = fft->plan->quads.count * QUAD_VERTICES;
    SCRATCH_ARENA(scratch);
    FftCorner *vertices = arena_alloc(&scratch, count, sizeof *vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = fft->plan->quads.items[i / QUAD_VERTICES].corners[corners[i % QUAD_VERTICES]];
    glGenBuffers(1, &fft->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, fft->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STATIC_DRAW);
}

/* A texel is the four bytes of one number, which the shaders decode and encode. */
static void make_textures(Fft *fft)
{
    glGenTextures((GLsizei)fft->plan->textures.count, fft->textures);
    for (size_t i = 0; i < fft->plan->textures.count; i++) {
        const FftTexture *texture = &fft->plan->textures.items[i];
        glBindTexture(GL_TEXTURE_2D, fft->textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, texture->width, texture->height);
        if (texture->twiddles)
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texture->width, texture->height, GL_RGBA,
                            GL_UNSIGNED_BYTE, texture->twiddles);
    }
}

static void attach_targets(const Fft *fft, const FftFramebuffer *targets)
{
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           fft->textures[targets->textures[0]], 0);
}

/* Each is cleared, since a new texture may hold what an earlier one left in that memory. */
static bool make_framebuffers(Fft *fft, Error *error)
{
    glGenFramebuffers((GLsizei)fft->plan->framebuffers.count, fft->framebuffers);
    glClearColor(0, 0, 0, 0);
    for (size_t i = 0; i < fft->plan->framebuffers.count; i++) {
        const FftFramebuffer *targets = &fft->plan->framebuffers.items[i];
        glBindFramebuffer(GL_FRAMEBUFFER, fft->framebuffers[i]);
        attach_targets(fft, targets);
        const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
        if (status != GL_FRAMEBUFFER_COMPLETE)
            return fft_fail_to_attach(fft->plan, targets, status, error);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    return true;
}

static Fft *create(Arena *arena, const FftPlan *plan, const DeviceProgram *programs, Error *error)
{
    Fft *fft = arena_new(arena, Fft);
    fft->plan = plan;
    fft->programs = programs;
    fft->locations = arena_alloc(arena, plan->kernels.count, sizeof(Locations));
    fft->textures = arena_alloc(arena, plan->textures.count, sizeof(GLuint));
    fft->framebuffers = arena_alloc(arena, plan->framebuffers.count, sizeof(GLuint));

    begin();
    find_locations(fft);
    make_vertices(fft);
    make_textures(fft);
    if (make_framebuffers(fft, error))
        return fft;
    return NULL;
}

/* The transform */

static void upload(const Fft *fft, const FftTransfer *transfer, const void *texels)
{
    const Rect region = transfer->region;
    glBindTexture(GL_TEXTURE_2D, fft->textures[transfer->texture]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, texels);
}

/* Positions are in texels, and the vertex shader maps them to the viewport. */
static void set_targets(const Fft *fft, const FftPass *pass)
{
    glBindFramebuffer(GL_FRAMEBUFFER, fft->framebuffers[pass->framebuffer]);
    glViewport(0, 0, pass->width, pass->height);
    glUniform2f(fft->locations[pass->kernel].clip_scale, 2 / (float)pass->width,
                2 / (float)pass->height);
}

static void set_inputs(const Fft *fft, const FftPass *pass)
{
    const FftKernel *kernel = &fft->plan->kernels.items[pass->kernel];
    for (GLuint i = 0; i < kernel->constants.count; i++)
        glUniform4fv(fft->locations[pass->kernel].constants[i], 1, pass->constants[i]);
    for (GLuint unit = 0; unit < kernel->samplers.count; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, fft->textures[pass->sources[unit]]);
    }
}

/* An attribute that the program does not use has the location -1. */
static void enable_attribute(GLint location, GLint size, size_t offset)
{
    if (location < 0)
        return;
    glVertexAttribPointer((GLuint)location, size, GL_FLOAT, GL_FALSE, sizeof(FftCorner),
                          (void *)offset);
    glEnableVertexAttribArray((GLuint)location);
}

static void disable_attribute(GLint location)
{
    if (location >= 0)
        glDisableVertexAttribArray((GLuint)location);
}

static void draw_quads(const Fft *fft, const FftPass *pass)
{
    const Locations *at = &fft->locations[pass->kernel];
    glBindBuffer(GL_ARRAY_BUFFER, fft->vertices);
    enable_attribute(at->position, 2, offsetof(FftCorner, position));
    enable_attribute(at->first_set, 4, offsetof(FftCorner, sets[0]));
    enable_attribute(at->second_set, 4, offsetof(FftCorner, sets[1]));
    glDrawArrays(GL_TRIANGLES, (GLint)pass->first_quad * QUAD_VERTICES,
                 (GLsizei)pass->quad_count * QUAD_VERTICES);
    disable_attribute(at->position);
    disable_attribute(at->first_set);
    disable_attribute(at->second_set);
}

static void run_passes(const Fft *fft, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const FftPass *pass = &fft->plan->passes.items[i];
        glUseProgram(fft->programs[pass->kernel].linked);
        set_targets(fft, pass);
        set_inputs(fft, pass);
        draw_quads(fft, pass);
        /* A driver may hold its draws back until a result is asked for. A flush after passes 1, 2,
         * 4, 8 and so on lets the GPU work while the rest are issued. */
        if (((i + 1) & i) == 0)
            glFlush();
    }
}

static void read_back(const Fft *fft, const FftTransfer *transfer, void *texels)
{
    const Rect region = transfer->region;
    glBindFramebuffer(GL_FRAMEBUFFER, fft->framebuffers[transfer->framebuffer]);
    glReadnPixels(region.x, region.y, region.width, region.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  region.width * region.height * 4, texels);
}

const FftVersion glsc2_fft = {
    .style = {.packed = true, .normalized = true},
    .shaders = glsc2_shaders,
    .check_driver = check_driver,
    .read_shaders = read_shaders,
    .programs = {.load = make_program},
    .create = create,
    .begin = begin,
    .upload = upload,
    .run_passes = run_passes,
    .read_back = read_back,
};
