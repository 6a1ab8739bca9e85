/* What the layer draws where SC and an ES 3 driver differ. */
#include "tests/glsc2/layer_fixture.h"

#include <stdint.h>

static const uint32_t WHITE = 0xffffffff, BLACK = 0x000000ff, BLANK = 0;

static uint32_t pixel_at(GLint x)
{
    GLubyte bytes[4] = {0};
    glReadnPixels(x, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof bytes, bytes);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static GLuint white_texture(GLsizei levels, GLsizei width, GLsizei height)
{
    GLubyte white[4 * 8 * 8];
    memset(white, 255, sizeof white);
    const GLuint name = bound_texture(0, 0);
    glTexStorage2D(GL_TEXTURE_2D, levels, GL_RGBA8, width, height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, white);
    if (levels > 1)
        glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static GLint integer(GLenum name)
{
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

TEST_EACH(an_incomplete_texture_samples_black, DRIVER_MODES)
{
    static const struct {
        GLsizei levels, width, height;
        GLint filter, wrap_t;
        bool is_complete;
    } cases[] = {
        {4, 8, 2, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT, true},
        {3, 8, 2, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT, false},
        {3, 8, 2, GL_LINEAR, GL_REPEAT, true},
        {1, 1, 1, GL_NEAREST_MIPMAP_LINEAR, GL_REPEAT, true},
        {1, 4, 6, GL_LINEAR, GL_CLAMP_TO_EDGE, true},
        {1, 6, 4, GL_LINEAR, GL_MIRRORED_REPEAT, false},
        {1, 5, 1, GL_NEAREST_MIPMAP_NEAREST, GL_CLAMP_TO_EDGE, false},
    };
    open_context(row);
    bound_framebuffer();
    const GLuint program = used_sampling_program();
    for (GLuint unit = 0; unit < COUNT_OF(cases); unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        const GLuint name =
            white_texture(cases[unit].levels, cases[unit].width, cases[unit].height);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, cases[unit].filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, cases[unit].wrap_t);
        glUniform1i(glGetUniformLocation(program, "image"), (GLint)unit);
        glActiveTexture(GL_TEXTURE7);
        draw_everywhere(program, 0);
        ck_assert_msg(pixel_at(0) == (cases[unit].is_complete ? WHITE : BLACK), "case %u", unit);
        ck_assert_int_eq(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE7);
        glActiveTexture(GL_TEXTURE0 + unit);
        ck_assert_int_eq(integer(GL_TEXTURE_BINDING_2D), name);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    draw_everywhere(program, 0);
    ck_assert_uint_eq(pixel_at(0), WHITE);

    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(0);
    draw_everywhere(program, 0);
    ck_assert_uint_eq(pixel_at(0), BLANK);
    close_context();
}

TEST_EACH(every_color_format_but_r8_and_rg8_is_a_target, DRIVER_MODES)
{
    static const GLenum formats[] = {GL_R8,    GL_RG8,     GL_RGB8,  GL_RGBA8,
                                     GL_RGBA4, GL_RGB5_A1, GL_RGB565};
    open_context(row);
    bound_framebuffer();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const bool is_target = i >= 2;
        bound_renderbuffer(formats[i], 2);
        ck_assert_uint_eq(glGetError(), is_target ? GL_NO_ERROR : GL_INVALID_ENUM);
        /* It gets its storage after it is attached. */
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               bound_texture(0, 0), 0);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i], 2, 2);
        ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER),
                          is_target ? GL_FRAMEBUFFER_COMPLETE
                                    : GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
        glClear(GL_COLOR_BUFFER_BIT);
        ck_assert_uint_eq(glGetError(), is_target ? GL_NO_ERROR : GL_INVALID_FRAMEBUFFER_OPERATION);
    }
    close_context();
}

static GLuint open_white_scene(int mode)
{
    open_context(mode);
    bound_framebuffer();
    white_texture(1, 1, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    return used_sampling_program();
}

static void use_buffers(GLuint depth, GLuint stencil)
{
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, depth);
    attach_renderbuffer(GL_STENCIL_ATTACHMENT, stencil);
    ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

/* Lets a draw pass in the columns whose bits are set. */
static void open_columns(GLbitfield plane, unsigned columns)
{
    glEnable(GL_SCISSOR_TEST);
    for (GLint x = 0; x < 4; x++) {
        glScissor(x, 0, 1, 4);
        glClearDepthf(columns >> x & 1 ? 0.51F : 0.49F);
        glClearStencil(columns >> x & 1 ? 200 : 3);
        glClear(plane);
    }
    glDisable(GL_SCISSOR_TEST);
}

static unsigned columns_drawn(GLuint program)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glStencilFunc(GL_EQUAL, 200, 255);
    glDepthMask(GL_FALSE);
    draw_everywhere(program, 0);
    glDepthMask(GL_TRUE);
    unsigned columns = 0;
    for (GLint x = 0; x < 4; x++)
        columns |= (unsigned)(pixel_at(x) == WHITE) << x;
    return columns;
}

static GLint renderbuffer_property(GLuint name, GLenum property)
{
    GLint value = -1;
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, property, &value);
    return value;
}

TEST_EACH(separate_depth_and_stencil_buffers_work_as_a_pair, DRIVER_MODES)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24_OES};
    const GLuint program = open_white_scene(row);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const GLuint depth = bound_renderbuffer(formats[i], 4);
        const GLuint stencil = bound_renderbuffer(GL_STENCIL_INDEX8, 4);
        use_buffers(depth, stencil);
        open_columns(GL_DEPTH_BUFFER_BIT, 0x3);
        open_columns(GL_STENCIL_BUFFER_BIT, 0x6);
        ck_assert_uint_eq(columns_drawn(program), 0x2);

        GLint name = 0;
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
        ck_assert_int_eq(name, stencil);
        ck_assert_int_eq(renderbuffer_property(depth, GL_RENDERBUFFER_INTERNAL_FORMAT), formats[i]);
        ck_assert_int_eq(renderbuffer_property(depth, GL_RENDERBUFFER_STENCIL_SIZE), 0);
        ck_assert_int_eq(renderbuffer_property(stencil, GL_RENDERBUFFER_DEPTH_SIZE), 0);
        use_buffers(0, stencil);
        ck_assert_int_eq(integer(GL_DEPTH_BITS), 0);
        ck_assert_uint_eq(columns_drawn(program), 0x6);
        use_buffers(depth, 0);
        ck_assert_int_eq(integer(GL_STENCIL_BITS), 0);
        ck_assert_uint_eq(columns_drawn(program), 0x3);
    }
    close_context();
}

TEST(depth_and_stencil_buffers_keep_their_values_with_any_partner)
{
    static const unsigned depth_columns[] = {0x7, 0xE}, stencil_columns[] = {0xB, 0xD};
    const GLuint program = open_white_scene(0);
    GLuint depths[2], stencils[2];
    for (size_t i = 0; i < 2; i++) {
        depths[i] = bound_renderbuffer(i ? GL_DEPTH_COMPONENT24_OES : GL_DEPTH_COMPONENT16, 4);
        stencils[i] = bound_renderbuffer(GL_STENCIL_INDEX8, 4);
        use_buffers(depths[i], 0);
        ck_assert_int_eq(integer(GL_DEPTH_BITS), i ? 24 : 16);
        open_columns(GL_DEPTH_BUFFER_BIT, depth_columns[i]);
        use_buffers(0, stencils[i]);
        open_columns(GL_STENCIL_BUFFER_BIT, stencil_columns[i]);
    }
    for (const char *pair = "00 01 11 00 10 01 "; *pair; pair += 3) {
        const int depth = pair[0] - '0', stencil = pair[1] - '0';
        glEnable(GL_SCISSOR_TEST); /* which must not cut the layer's copies short */
        use_buffers(depths[depth], stencils[stencil]);
        ck_assert(glIsEnabled(GL_SCISSOR_TEST));
        glDisable(GL_SCISSOR_TEST);
        ck_assert_uint_eq(columns_drawn(program), depth_columns[depth] & stencil_columns[stencil]);
    }
    close_context();
}
