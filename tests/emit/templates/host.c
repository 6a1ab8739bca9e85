/* A program that holds four ports in one context, and uses all of their interfaces. */
#include "context.h"
#include "count.h"
#include "dial.h"
#include "heat.h"
#include "reuse.h"

#if DESKTOP
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#else
#include <GLES3/gl3.h>
#endif

#include <EGL/egl.h>
#include <assert.h>
#include <math.h>
#include <string.h>

#define SAME(a, b) (memcmp(a, b, sizeof(a)) == 0)

static const float start[HEAT_START_COUNT] = {8, 0, 0, 16, 0, 0, 4, 0};
static const float source[HEAT_SOURCE_COUNT] = {0, 1, 0, 0, 0, 2, 0, 0};

/* The calls that the ports make, by the linker's --wrap. */
static int uploads, reads;
void __real_glTexSubImage2D(GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum,
                            const void *);
void __wrap_glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                            GLsizei height, GLenum format, GLenum type, const void *texels)
{
    uploads++;
    __real_glTexSubImage2D(target, level, x, y, width, height, format, type, texels);
}

void __real_glReadPixels(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
void __wrap_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                         GLenum type, void *texels)
{
    reads++;
    __real_glReadPixels(x, y, width, height, format, type, texels);
}

void __wrap_glReadnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                          GLenum type, GLsizei size, void *texels)
{
    assert(size == 4 * width * height);
    __wrap_glReadPixels(x, y, width, height, format, type, texels);
}

static GLenum reset_status;
GLenum __wrap_glGetGraphicsResetStatus(void)
{
    return reset_status;
}

static GLuint make_texture(int width, int height, const void *texels)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return name;
}

static GLuint make_framebuffer(GLuint texture, int size, bool has_depths)
{
    GLuint name = 0, depths = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glGenRenderbuffers(1, &depths);
    glBindRenderbuffer(GL_RENDERBUFFER, depths);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, size, size);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              has_depths ? depths : 0);
    return name;
}

/* As a picture has its rows: the top one first. */
static void fetch_picture(GLuint framebuffer, int size, uint8_t *picture)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int y = size - 1; y >= 0; y--, picture += (size_t)size * 4)
        __real_glReadPixels(0, y, size, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

/* With a rate of 1/2 or 1/4, each value is exact. */
static void simulate(float *values, float rate, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        for (int i = HEAT_STATE_COUNT - 1; i >= 0; i--)
            values[i] += rate * (values[i > 0 ? i - 1 : 0] - values[i]) + source[i];
    }
}

static void assert_heat_is(float rate, int turns)
{
    float due[HEAT_STATE_COUNT], state[HEAT_STATE_COUNT];
    memcpy(due, start, sizeof due);
    simulate(due, rate, turns);
    heat_read_state(state);
    assert(SAME(due, state));
}

static void calls_fail_cleanly_before_init(void)
{
    assert(!heat_run() && heat_status() == HEAT_NOT_READY && strstr(heat_error(), "init"));
    assert(!heat_step() && !heat_reset() && !dial_draw(0) && !count_stage(0));
    assert(!heat_init() && strstr(heat_error(), "no GL context"));
}

static void setters_refuse_what_is_out_of_range(void)
{
    assert(heat_set_rate(0.5F) && heat_set_turns(4) && heat_status() == HEAT_OK);
    assert(!heat_set_rate(1.5F) && heat_status() == HEAT_OUT_OF_RANGE);
    assert(strcmp(heat_error(), "rate: it must be from 0 to 1") == 0);
    assert(!heat_set_rate(NAN) && !heat_set_turns(-1) && !heat_set_turns(41));
    assert(heat_run() && *heat_error() == '\0');
    assert_heat_is(0.5F, 4);
    assert(heat_set_turns(0) && heat_run());
    assert_heat_is(0.5F, 0);
}

static void conditions_are_checked_together(void)
{
    float state[HEAT_STATE_COUNT];
    assert(heat_set_first(6) && !heat_run() && heat_status() == HEAT_OUT_OF_RANGE);
    assert(strstr(heat_error(), "first + count <= 8"));
    assert(heat_set_count(2) && heat_run());
    heat_read_state(state);
    assert(SAME(state, ((const float[HEAT_STATE_COUNT]){4, 0})));
    assert(heat_set_first(0) && heat_set_count(8));
}

static void three_steps_are_one_long_run(void)
{
    assert(heat_set_rate(0.25F) && heat_set_turns(9) && heat_run());
    assert_heat_is(0.25F, 9);
    assert(heat_set_turns(3) && heat_reset());
    uploads = 0;
    assert(heat_step() && heat_step() && heat_step() && uploads == 0);
    assert_heat_is(0.25F, 9);
    heat_upload_start(start);
    assert(heat_step() && heat_step());
    assert_heat_is(0.25F, 6);
    assert(heat_run());
    assert_heat_is(0.25F, 3);
}

#if !DESKTOP
/* A plane of float32 holds a float's four bytes. */
static void floats_stay_in_textures(void)
{
    const GLuint first = make_texture(8, 1, start), last = make_texture(8, 1, NULL);
    const float nothing[HEAT_START_COUNT] = {0};
    float due[HEAT_STATE_COUNT], state[HEAT_STATE_COUNT];
    heat_upload_start(nothing);
    heat_use_start(&first);
    heat_use_state(&last);
    uploads = reads = 0;
    assert(heat_run() && uploads == 0 && reads == 0);
    memcpy(due, start, sizeof due);
    simulate(due, 0.25F, 3);
    make_framebuffer(last, 8, false);
    __real_glReadPixels(0, 0, 8, 1, GL_RGBA, GL_UNSIGNED_BYTE, state);
    assert(SAME(due, state));
    GLint filter = 0;
    glBindTexture(GL_TEXTURE_2D, first);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
    assert(filter == GL_LINEAR);

    heat_use_start(NULL);
    heat_use_state(NULL);
    heat_upload_start(start);
    assert(heat_run());
    assert_heat_is(0.25F, 3);
}
#endif

static void a_display_draws_what_it_would_read(void)
{
    uint8_t face[DIAL_FACE_COUNT], shown[DIAL_FRAME_COUNT], due[DIAL_FRAME_COUNT];
    const GLuint window = make_framebuffer(make_texture(16, 16, NULL), 16, true);
    for (size_t i = 0; i < sizeof face; i++)
        face[i] = (uint8_t)(i * 7);
    dial_upload_face(face);
    uploads = 0;
    for (int roll = 0; roll <= 90; roll += 90) {
        reads = 0;
        assert(dial_set_roll((float)roll) && dial_draw(window) && uploads == 1 && reads == 0);
        fetch_picture(window, DIAL_DRAW_WIDTH, shown);
        assert(dial_run());
        dial_read_frame(due);
        assert(SAME(due, shown));
        /* The red needle points up, and then left. */
        const uint8_t *tip = &shown[roll == 0 ? 4 * (16 * 4 + 8) : 4 * (16 * 7 + 4)];
        assert(tip[0] == 255 && tip[1] == 0);
    }

    memset(face, 77, sizeof face);
    const GLuint own = make_texture(DIAL_FACE_WIDTH, DIAL_FACE_HEIGHT, face);
    dial_use_face(&own);
    assert(dial_draw(window) && uploads == 1);
    fetch_picture(window, 16, shown);
    assert(shown[1] == 77);
    /* This filter wants mipmaps, and with none the texture would be black. */
    glBindTexture(GL_TEXTURE_2D, own);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert(dial_draw(window));
    fetch_picture(window, 16, shown);
    GLint filter = 0;
    glBindTexture(GL_TEXTURE_2D, own);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
    assert(shown[1] == 77 && filter == GL_NEAREST);
#if !SC
    dial_use_face(&(const GLuint){own + 1000});
    assert(!dial_draw(window) && dial_status() == DIAL_BAD_TARGET);
#endif
    dial_use_face(NULL);
    assert(dial_draw(window));
    fetch_picture(window, 16, shown);
    assert(SAME(due, shown));

    assert(!dial_draw(make_framebuffer(own, 16, false)) && dial_status() == DIAL_BAD_TARGET);
    assert(strstr(dial_error(), "no depth buffer"));
    assert(!dial_draw(make_framebuffer(0, 16, false)) && strstr(dial_error(), "cannot draw there"));
}

static void the_host_works_between_stages(void)
{
    uint8_t trips[COUNT_TRIPS_COUNT] = {[0] = 2, [4] = 3, [8] = 4, [12] = 8};
    uint8_t halves[COUNT_HALVES_COUNT], picture[COUNT_PICTURE_COUNT], shown[COUNT_PICTURE_COUNT];
    count_upload_trips(trips);
    assert(COUNT_STAGES == 2 && !count_stage(1) && count_status() == COUNT_NOT_READY);
    assert(!count_stage(-1) && !count_stage(2) && count_stage(0));
    count_read_halves(halves);
    assert(halves[0] == 64 && halves[12] == 1);
    for (size_t i = 0; i < sizeof halves; i++)
        halves[i] /= 2;
    count_upload_offset(halves);
    assert(count_stage(1) && !count_stage(1));
    count_read_picture(picture);
    assert(picture[0] == 192 && picture[4] == 96 && picture[12] == 1);

    const GLuint window = make_framebuffer(make_texture(2, 2, NULL), 2, false);
    reads = 0;
    assert(count_draw(window) && (CHECKING || reads == 0));
    fetch_picture(window, 2, shown);
    assert(SAME(picture, shown));

    trips[12] = 9;
    count_upload_trips(trips);
    assert(count_run() == !CHECKING);
    assert(count_status() == (CHECKING ? COUNT_LOOP_LIMIT : COUNT_OK));
}

static void a_texture_may_serve_twice(void)
{
    uint8_t base[REUSE_BASE_COUNT], gain[REUSE_GAIN_COUNT], shown[REUSE_PICTURE_COUNT];
    memset(base, 50, sizeof base);
    memset(gain, 3, sizeof gain);
    reuse_upload_base(base);
    reuse_upload_gain(gain);
    const GLuint window = make_framebuffer(make_texture(2, 2, NULL), 2, false);
    assert(reuse_init() && reuse_draw(window));
    fetch_picture(window, 2, shown);
    assert(shown[0] == 56);

    assert(reuse_run());
    memset(gain, 5, sizeof gain);
    reuse_upload_gain(gain);
    assert(reuse_step());
    reuse_read_picture(shown);
    assert(shown[0] == 66);
    reuse_upload_base(base);
    assert(!reuse_step() && reuse_status() == REUSE_NOT_READY && strstr(reuse_error(), "base"));
    assert(reuse_reset() && reuse_step());
    reuse_read_picture(shown);
    assert(shown[0] == 60);
}

static void a_call_fails_where_gl_would_not_draw(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    assert(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    assert(!heat_run() && heat_status() == HEAT_NOT_READY && strstr(heat_error(), "no context"));
    assert(eglMakeCurrent(display, surface, surface, context));
#if DESKTOP
    GLuint hits[64];
    glSelectBuffer(64, hits);
    glRenderMode(GL_SELECT);
    assert(!heat_run() && strstr(heat_error(), "selection"));
    glRenderMode(GL_RENDER);
    glNewList(1, GL_COMPILE);
    assert(!heat_run() && strstr(heat_error(), "display list"));
    glEndList();
#endif
#if !SC
    glVertexAttribDivisor(1, 1);
    assert(!heat_run() && strstr(heat_error(), "divisor"));
    glVertexAttribDivisor(1, 0);
#endif
    assert(heat_run());
    assert_heat_is(0.25F, 3);
}

static void a_new_context_starts_afresh(void)
{
#if SC
    reset_status = 0x8253;
    assert(!heat_run() && heat_status() == HEAT_CONTEXT_LOST);
    reset_status = 0;
#else
    heat_destroy();
    heat_destroy();
    assert(!heat_run() && heat_status() == HEAT_NOT_READY);
#endif
    context_close();
    assert(context_open(DESKTOP) && heat_init() && heat_step());
    assert_heat_is(0.25F, 3);
}

int main(void)
{
    calls_fail_cleanly_before_init();
    assert(context_open(DESKTOP) && heat_init() && dial_init() && count_init());
    heat_upload_start(start);
    heat_upload_source(source);
    setters_refuse_what_is_out_of_range();
    conditions_are_checked_together();
    three_steps_are_one_long_run();
#if !DESKTOP
    floats_stay_in_textures();
#endif
    a_display_draws_what_it_would_read();
    the_host_works_between_stages();
    a_texture_may_serve_twice();
    a_call_fails_where_gl_would_not_draw();
    a_new_context_starts_afresh();
    context_close();
    return 0;
}
