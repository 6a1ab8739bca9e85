/* The FFT in OpenGL 1.3, in the manner of GPUFFTW: rectangle float textures, ARB fragment programs
 * with up to four targets, and begin/end quads through the fixed vertex stage.
 *
 * The points lie in textures. Each pass draws quads into other textures, and every fragment looks
 * up a butterfly's inputs and a twiddle factor, and writes the result. The plan (fft/plan.h) says
 * which textures, shader and quads each pass has. */
#include "core/base/file.h"
#include "core/level/driver_log.h"
#include "fft/version.h"

#include <GL/glew.h>
#include <string.h>

extern const EmbeddedFile gl13_shaders[];

struct Fft {
    const FftPlan *plan;
    const DeviceProgram *programs; /* by kernel */
    GLuint *textures;
    GLuint *framebuffers;
};

static bool check_driver(Error *error)
{
    const char *offered = (const char *)glGetString(GL_EXTENSIONS);
    return fft_require_extension(offered, "GL_ARB_texture_rectangle", error) &&
           fft_require_extension(offered, "GL_ARB_fragment_program", error) &&
           fft_require_extension(offered, "GL_ARB_draw_buffers", error) &&
           fft_require_extension(offered, "GL_ARB_texture_float", error) &&
           fft_require_extension(offered, "GL_EXT_framebuffer_object", error);
}

/* Programs */

static Program read_shaders(Arena *arena, const EmbeddedFile *files, const char *kernel)
{
    const char *file = arena_format(arena, "%s.fp", kernel);
    const char *fragment = embedded_text(files, file);
    Program program = {.name = kernel};
    program.shaders[STAGE_FRAGMENT] = shader_new(arena, path_join(arena, "gl13/shaders", file),
                                                 STAGE_FRAGMENT, LANGUAGE_ARB, fragment);
    return program;
}

static bool make_program(const Program *source, DeviceProgram *program, Error *error)
{
    const Shader *shader = source->shaders[STAGE_FRAGMENT];
    glGenProgramsARB(1, &program->assembly[STAGE_FRAGMENT]);
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, program->assembly[STAGE_FRAGMENT]);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                       (GLsizei)strlen(shader->source), shader->source);
    if (glGetError() == GL_NO_ERROR)
        return true;
    GLint position = -1;
    glGetIntegerv(GL_PROGRAM_ERROR_POSITION_ARB, &position);
    const char *log = (const char *)glGetString(GL_PROGRAM_ERROR_STRING_ARB);
    return fail_to_assemble(shader, position, log, error);
}

static void delete_program(DeviceProgram program)
{
    glDeleteProgramsARB(1, &program.assembly[STAGE_FRAGMENT]);
}

/* Set-up */

static void begin(void)
{
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
}

/* A texel is four floats: two complex numbers. */
static void make_textures(Fft *fft)
{
    glGenTextures((GLsizei)fft->plan->textures.count, fft->textures);
    for (size_t i = 0; i < fft->plan->textures.count; i++) {
        const FftTexture *texture = &fft->plan->textures.items[i];
        glBindTexture(GL_TEXTURE_RECTANGLE_ARB, fft->textures[i]);
        glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_RECTANGLE_ARB, 0, GL_RGBA32F_ARB, texture->width, texture->height,
                     0, GL_RGBA, GL_FLOAT, texture->twiddles);
    }
}

static void attach_targets(const Fft *fft, const FftFramebuffer *targets)
{
    GLenum buffers[FFT_MAX_TARGETS] = {GL_NONE};
    for (GLenum i = 0; i < targets->count; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0_EXT + i;
        glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, buffers[i], GL_TEXTURE_RECTANGLE_ARB,
                                  fft->textures[targets->textures[i]], 0);
    }
    glDrawBuffersARB((GLsizei)targets->count, buffers);
}

/* Each is cleared, since a new texture may hold what an earlier one left in that memory. */
static bool make_framebuffers(Fft *fft, Error *error)
{
    glGenFramebuffersEXT((GLsizei)fft->plan->framebuffers.count, fft->framebuffers);
    glClearColor(0, 0, 0, 0);
    for (size_t i = 0; i < fft->plan->framebuffers.count; i++) {
        const FftFramebuffer *targets = &fft->plan->framebuffers.items[i];
        glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, fft->framebuffers[i]);
        attach_targets(fft, targets);
        const GLenum status = glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
        if (status != GL_FRAMEBUFFER_COMPLETE_EXT)
            return fft_fail_to_attach(fft->plan, targets, status, error);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    return true;
}

static void destroy(Fft *fft)
{
    glDeleteFramebuffersEXT((GLsizei)fft->plan->framebuffers.count, fft->framebuffers);
    glDeleteTextures((GLsizei)fft->plan->textures.count, fft->textures);
}

static Fft *create(Arena *arena, const FftPlan *plan, const DeviceProgram *programs, Error *error)
{
    Fft *fft = arena_new(arena, Fft);
    fft->plan = plan;
    fft->programs = programs;
    fft->textures = arena_alloc(arena, plan->textures.count, sizeof(GLuint));
    fft->framebuffers = arena_alloc(arena, plan->framebuffers.count, sizeof(GLuint));

    begin();
    make_textures(fft);
    if (make_framebuffers(fft, error))
        return fft;
    destroy(fft);
    return NULL;
}

/* The transform */

static void upload(const Fft *fft, const FftTransfer *transfer, const void *texels)
{
    const Rect region = transfer->region;
    glBindTexture(GL_TEXTURE_RECTANGLE_ARB, fft->textures[transfer->texture]);
    glTexSubImage2D(GL_TEXTURE_RECTANGLE_ARB, 0, region.x, region.y, region.width, region.height,
                    GL_RGBA, GL_FLOAT, texels);
}

/* Positions are in texels, and the projection maps them to the viewport. */
static void set_targets(const Fft *fft, const FftPass *pass)
{
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, fft->framebuffers[pass->framebuffer]);
    glViewport(0, 0, pass->width, pass->height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, pass->width, 0, pass->height, -1, 1);
}

/* Assembly has no names: it knows constants and textures by number. */
static void set_inputs(const Fft *fft, const FftPass *pass)
{
    const FftKernel *kernel = &fft->plan->kernels.items[pass->kernel];
    for (GLuint i = 0; i < kernel->constants.count; i++)
        glProgramLocalParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, i, pass->constants[i]);
    for (GLuint unit = 0; unit < kernel->samplers.count; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_RECTANGLE_ARB, fft->textures[pass->sources[unit]]);
    }
}

static void draw_quads(const Fft *fft, const FftPass *pass)
{
    glBegin(GL_QUADS);
    for (size_t i = 0; i < pass->quad_count; i++) {
        const FftCorner *corners = fft->plan->quads.items[pass->first_quad + i].corners;
        for (size_t j = 0; j < QUAD_CORNERS; j++) {
            glMultiTexCoord4fv(GL_TEXTURE0, corners[j].sets[0]);
            glMultiTexCoord4fv(GL_TEXTURE1, corners[j].sets[1]);
            glVertex2fv(corners[j].position);
        }
    }
    glEnd();
}

static void run_passes(const Fft *fft, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const FftPass *pass = &fft->plan->passes.items[i];
        glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB,
                         fft->programs[pass->kernel].assembly[STAGE_FRAGMENT]);
        set_targets(fft, pass);
        set_inputs(fft, pass);
        glColorMask(GL_TRUE, GL_TRUE, pass->writes_second_point, pass->writes_second_point);
        draw_quads(fft, pass);
        /* A driver may hold its draws back until a result is asked for. A flush after passes 1, 2,
         * 4, 8 and so on lets the GPU work while the rest are issued. */
        if (((i + 1) & i) == 0)
            glFlush();
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void read_back(const Fft *fft, const FftTransfer *transfer, void *texels)
{
    const Rect region = transfer->region;
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, fft->framebuffers[transfer->framebuffer]);
    glReadPixels(region.x, region.y, region.width, region.height, GL_RGBA, GL_FLOAT, texels);
}

const FftVersion gl13_fft = {
    .style = {.packed = false, .normalized = false},
    .shaders = gl13_shaders,
    .check_driver = check_driver,
    .read_shaders = read_shaders,
    .programs = {.compile = make_program, .destroy = delete_program},
    .create = create,
    .destroy = destroy,
    .begin = begin,
    .upload = upload,
    .run_passes = run_passes,
    .read_back = read_back,
};
