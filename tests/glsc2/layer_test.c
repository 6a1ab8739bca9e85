/* What a correct SC program sees through the layer. */
#include "tests/glsc2/layer_fixture.h"
#include "tests/support/allocator.h"

TEST_EACH(a_program_binary_draws_indexed_triangles, DRIVER_MODES)
{
    open_context(row);
    bound_framebuffer();
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              bound_renderbuffer(GL_DEPTH_COMPONENT16, 4));
    ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    GLuint program = used_program();
    GLuint position = (GLuint)glGetAttribLocation(program, "position");
    glVertexAttribPointer(position, 2, GL_FLOAT, GL_FALSE, 0,
                          (const GLfloat[]){-1, -1, 3, -1, -1, 3});
    glEnableVertexAttribArray(position);
    glUniformMatrix2fv(glGetUniformLocation(program, "turn"), 1, GL_FALSE,
                       (const GLfloat[]){1, 0, 0, 1});
    glUniform4f(glGetUniformLocation(program, "color"), 1, 0, 1, 0);
    glViewport(0, 0, 4, 4);
    glDrawRangeElements(GL_TRIANGLES, 0, 2, 3, GL_UNSIGNED_SHORT, (const GLushort[]){0, 1, 2});

    GLubyte pixel[4] = {0};
    glReadnPixels(3, 3, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof pixel, pixel);
    ck_assert_mem_eq(pixel, "\xff\x00\xff\x00", 4);
    GLfloat color[5] = {9, 9, 9, 9, 9};
    glGetnUniformfv(program, glGetUniformLocation(program, "color"), 16, color);
    ck_assert(color[0] == 1 && color[3] == 0 && color[4] == 9);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    close_context();
}

TEST_EACH(every_format_takes_its_pixels_at_every_level, DRIVER_MODES)
{
    static const GLenum formats[][3] = {
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
        {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1},
        {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    };
    open_context(row);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        bound_texture(0, 0);
        glTexStorage2D(GL_TEXTURE_2D, 3, formats[i][0], 4, 2);
        glTexSubImage2D(GL_TEXTURE_2D, 2, 0, 0, 1, 1, formats[i][1], formats[i][2], "\1\2\3\4");
        GLint immutable = GL_FALSE;
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT, &immutable);
        ck_assert_int_eq(immutable, GL_TRUE);
        ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    }
    close_context();
}

TEST(storage_may_be_given_again_unchanged_but_not_with_another_usage)
{
    open_context(0);
    bound_buffer();
    glBufferData(GL_ARRAY_BUFFER, 16, NULL, GL_STATIC_DRAW);
    bound_renderbuffer(GL_RGBA4, 4);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA4, 4, 4);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    glBufferData(GL_ARRAY_BUFFER, 16, NULL, GL_DYNAMIC_DRAW);
    ck_assert_uint_eq(glGetError(), GL_INVALID_OPERATION);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA4, 8, 4);
    ck_assert_uint_eq(glGetError(), GL_INVALID_OPERATION);
    close_context();
}

TEST(storage_of_size_zero_is_fixed_too)
{
    open_context(0);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 0, NULL, GL_STREAM_DRAW);
    bound_renderbuffer(GL_RGB5_A1, 0);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 2, NULL, GL_STREAM_DRAW);
    ck_assert_uint_eq(glGetError(), GL_INVALID_OPERATION);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB5_A1, 1, 1);
    ck_assert_uint_eq(glGetError(), GL_INVALID_OPERATION);
    close_context();
}

TEST(what_the_specification_allows_raises_no_error)
{
    open_context(0);
    bound_framebuffer();
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0, -3);
    const Binary binary = compile_binary();
    const GLuint program = glCreateProgram();
    GLint linked[2] = {GL_TRUE, GL_FALSE};
    glProgramBinary(program, binary.format, binary.data, binary.size / 2);
    glGetProgramiv(program, GL_LINK_STATUS, &linked[0]);
    glProgramBinary(program, binary.format, binary.data, binary.size);
    glGetProgramiv(program, GL_LINK_STATUS, &linked[1]);
    ck_assert(!linked[0] && linked[1]);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    close_context();
}

TEST(each_state_is_read_by_one_call_and_the_others_write_nothing)
{
    static const struct {
        GLenum name;
        char type;
    } states[] = {
        {GL_BLEND, 'b'},       {GL_COLOR_WRITEMASK, 'b'},   {GL_CONTEXT_ROBUST_ACCESS, 'b'},
        {GL_DEPTH_RANGE, 'f'}, {GL_DEPTH_CLEAR_VALUE, 'f'}, {GL_ALIASED_POINT_SIZE_RANGE, 'f'},
        {GL_SCISSOR_BOX, 'i'}, {GL_MAX_TEXTURE_SIZE, 'i'},  {GL_RESET_NOTIFICATION_STRATEGY, 'i'},
    };
    open_context(0);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        GLboolean booleans[4] = {7};
        GLfloat floats[4] = {-7};
        GLint integers[4] = {-7};
        glGetBooleanv(states[i].name, booleans);
        ck_assert_uint_eq(glGetError(), states[i].type == 'b' ? GL_NO_ERROR : GL_INVALID_ENUM);
        glGetFloatv(states[i].name, floats);
        ck_assert_uint_eq(glGetError(), states[i].type == 'f' ? GL_NO_ERROR : GL_INVALID_ENUM);
        glGetIntegerv(states[i].name, integers);
        ck_assert_uint_eq(glGetError(), states[i].type == 'i' ? GL_NO_ERROR : GL_INVALID_ENUM);
        ck_assert_int_eq((booleans[0] != 7) + (floats[0] != -7) + (integers[0] != -7), 1);
    }
    GLfloat colors[8];
    glClearColor(-1, 0.25F, 9, 1);
    glBlendColor(3, -2, 0.5F, 0);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, colors);
    glGetFloatv(GL_BLEND_COLOR, colors + 4);
    ck_assert_mem_eq(colors, ((const GLfloat[]){0, 0.25F, 1, 1, 1, 0, 0.5F, 0}), sizeof colors);
    close_context();
    ck_assert_ptr_null(glGetString(GL_EXTENSIONS));
}

TEST(the_first_error_stands_and_a_refused_call_changes_nothing)
{
    open_context(0);
    GLint bound = (GLint)bound_texture(4, 4);
    glLineWidth(-1);
    glBindTexture(GL_TEXTURE_2D, 77);
    ck_assert_uint_eq(glGetError(), GL_INVALID_VALUE);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    GLuint other = 0;
    glGenTextures(1, &other);
    GLint still = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &still);
    ck_assert_int_eq(still, bound);
    close_context();
}

TEST(a_new_context_inherits_no_error_and_no_storage)
{
    for (int i = 0; i < 20; i++) {
        open_context(0);
        bound_texture(4, 4);
        ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
        glLineWidth(-1);
        close_context();
    }
}

TEST(it_presents_itself_as_sc_with_three_extensions)
{
    open_context(0);
    ck_assert(string_starts_with((const char *)glGetString(GL_VERSION), "OpenGL SC 2.0 "));
    ck_assert_str_eq((const char *)glGetString(GL_EXTENSIONS),
                     "GL_OES_depth24 GL_OES_rgb8_rgba8 GL_OES_standard_derivatives");
    ck_assert_uint_eq(glGetGraphicsResetStatus(), GL_NO_ERROR);
    close_context();
}

/* The first allocation is the context's record, and the later ones make room for textures. */
TEST_EACH(a_lack_of_memory_is_an_error_that_the_context_outlives, 4)
{
    open_context(0);
    GLuint names[8192];
    allocation_limit = allocations + row;
    glGenTextures(COUNT_OF(names), names);
    allocation_limit = LONG_MAX;
    ck_assert_uint_eq(glGetError(), GL_OUT_OF_MEMORY);
    bound_framebuffer();
    ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    close_context();
}
