/* Breaks every rule of the SC layer. */
#include "tests/glsc2/layer_fixture.h"
#include "tests/support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* What the ES driver underneath would take. */
enum {
    ES_FIXED = 0x140C,
    ES_ATTRIB_DIVISOR = 0x88FE,
    ES_LINES_ADJACENCY = 0x000A,
    ES_PIXEL_PACK_BUFFER = 0x88EB,
    ES_STATIC_READ = 0x88E5,
    ES_BUFFER_MAPPED = 0x88BC,
    ES_INFO_LOG_LENGTH = 0x8B84,
    ES_UNPACK_ROW_LENGTH = 0x0CF2,
    ES_TEXTURE_CUBE_MAP = 0x8513,
    ES_RGBA32F = 0x8814,
    ES_ETC1_RGB8 = 0x8D64,
    ES_CLAMP_TO_BORDER = 0x812D,
    ES_RASTERIZER_DISCARD = 0x8C89,
    ES_MAX = 0x8008,
    ES_READ_FRAMEBUFFER = 0x8CA8,
    ES_RENDERBUFFER_SAMPLES = 0x8CAB,
    ES_SHADER_COMPILER = 0x8DFA,
};

/* Returns the error that is due. With no default, a rule that lacks its case does not compile. */
static GLenum break_rule(ScRule rule)
{
    GLuint name = 0;
    GLuint names[4096];
    GLint values[16] = {0};
    GLfloat floats[16] = {0};
    switch (rule) {
    case RULE_MEMORY:
        allocation_limit = allocations;
        glGenTextures(COUNT_OF(names), names);
        allocation_limit = LONG_MAX;
        return GL_OUT_OF_MEMORY;
    case RULE_NAME_COUNT:
        glGenTextures(-1, &name);
        return GL_INVALID_VALUE;
    case RULE_ROOM_SIZE:
        glGetnUniformiv(used_program(), 0, -4, values);
        return GL_INVALID_VALUE;
    case RULE_ATTRIBUTE_INDEX:
        glEnableVertexAttribArray(1000);
        return GL_INVALID_VALUE;
    case RULE_ATTRIBUTE_TYPE:
        glVertexAttribPointer(0, 2, ES_FIXED, GL_FALSE, 0, NULL);
        return GL_INVALID_ENUM;
    case RULE_ATTRIBUTE_SIZE:
        glVertexAttribPointer(0, 5, GL_FLOAT, GL_FALSE, 0, NULL);
        return GL_INVALID_VALUE;
    case RULE_ATTRIBUTE_QUERY:
        glGetVertexAttribiv(0, ES_ATTRIB_DIVISOR, values);
        return GL_INVALID_ENUM;
    case RULE_DRAW_MODE:
        glDrawArrays(ES_LINES_ADJACENCY, 0, 4);
        return GL_INVALID_ENUM;
    case RULE_DRAW_COUNT:
        glDrawArrays(GL_POINTS, 0, -1);
        return GL_INVALID_VALUE;
    case RULE_INDEX_TYPE:
        glDrawRangeElements(GL_POINTS, 0, 0, 1, GL_UNSIGNED_BYTE, values);
        return GL_INVALID_ENUM;
    case RULE_INDEX_RANGE:
        bound_framebuffer();
        glDrawRangeElements(GL_POINTS, 2, 1, 1, GL_UNSIGNED_SHORT, values);
        return GL_NO_ERROR;
    case RULE_INDEX_BOUNDS:
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, bound_buffer());
        glDrawRangeElements(GL_POINTS, 0, 1, 8, GL_UNSIGNED_SHORT, (const void *)2);
        return GL_INVALID_OPERATION;
    case RULE_BUFFER_TARGET:
        glBindBuffer(ES_PIXEL_PACK_BUFFER, 0);
        return GL_INVALID_ENUM;
    case RULE_BUFFER_NAME:
        glBindBuffer(GL_ARRAY_BUFFER, 77);
        return GL_INVALID_OPERATION;
    case RULE_BUFFER_BOUND:
        glBufferData(GL_ARRAY_BUFFER, 16, NULL, GL_STATIC_DRAW);
        return GL_INVALID_OPERATION;
    case RULE_BUFFER_USAGE:
        bound_buffer();
        glBufferData(GL_ARRAY_BUFFER, 16, NULL, ES_STATIC_READ);
        return GL_INVALID_ENUM;
    case RULE_BUFFER_SIZE:
        bound_buffer();
        glBufferData(GL_ARRAY_BUFFER, -1, NULL, GL_STATIC_DRAW);
        return GL_INVALID_VALUE;
    case RULE_BUFFER_IMMUTABLE:
        bound_buffer();
        glBufferData(GL_ARRAY_BUFFER, 32, NULL, GL_STATIC_DRAW);
        return GL_INVALID_OPERATION;
    case RULE_BUFFER_RANGE:
        bound_buffer();
        glBufferSubData(GL_ARRAY_BUFFER, 12, 8, values);
        return GL_INVALID_VALUE;
    case RULE_BUFFER_OFFSET:
        bound_buffer();
        glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 6, NULL);
        return GL_NO_ERROR;
    case RULE_BUFFER_QUERY:
        bound_buffer();
        glGetBufferParameteriv(GL_ARRAY_BUFFER, ES_BUFFER_MAPPED, values);
        return GL_INVALID_ENUM;
    case RULE_PROGRAM_NAME:
        glGetProgramiv(77, GL_LINK_STATUS, values);
        return GL_INVALID_VALUE;
    case RULE_PROGRAM_FORMAT:
        glProgramBinary(glCreateProgram(), 1234, values, 4);
        return GL_INVALID_ENUM;
    case RULE_PROGRAM_LENGTH:
        glProgramBinary(glCreateProgram(), compile_binary().format, values, -1);
        return GL_INVALID_VALUE;
    case RULE_PROGRAM_IMMUTABLE:
        glProgramBinary(used_program(), compile_binary().format, values, 4);
        return GL_INVALID_OPERATION;
    case RULE_PROGRAM_LINKED:
        glUseProgram(glCreateProgram());
        return GL_INVALID_OPERATION;
    case RULE_PROGRAM_QUERY:
        glGetProgramiv(glCreateProgram(), ES_INFO_LOG_LENGTH, values);
        return GL_INVALID_ENUM;
    case RULE_UNIFORM_COUNT:
        glUniform4fv(glGetUniformLocation(used_program(), "color"), -1, floats);
        return GL_INVALID_VALUE;
    case RULE_UNIFORM_TRANSPOSE:
        glUniformMatrix2fv(glGetUniformLocation(used_program(), "turn"), 1, GL_TRUE, floats);
        return GL_INVALID_VALUE;
    case RULE_UNIFORM_ROOM:
        name = used_program();
        glGetnUniformfv(name, glGetUniformLocation(name, "color"), 15, floats);
        return GL_INVALID_OPERATION;
    case RULE_VIEWPORT_SIZE:
        glViewport(0, 0, -1, 1);
        return GL_INVALID_VALUE;
    case RULE_LINE_WIDTH:
        glLineWidth(0);
        return GL_INVALID_VALUE;
    case RULE_CULL_FACE:
        glCullFace(GL_CW);
        return GL_INVALID_ENUM;
    case RULE_FRONT_FACE:
        glFrontFace(GL_FRONT);
        return GL_INVALID_ENUM;
    case RULE_PIXEL_STORE:
        glPixelStorei(ES_UNPACK_ROW_LENGTH, 4);
        return GL_INVALID_ENUM;
    case RULE_ALIGNMENT:
        glPixelStorei(GL_PACK_ALIGNMENT, 3);
        return GL_INVALID_VALUE;
    case RULE_TEXTURE_UNIT:
        glActiveTexture(GL_TEXTURE0 - 1);
        return GL_INVALID_ENUM;
    case RULE_TEXTURE_TARGET:
        glBindTexture(ES_TEXTURE_CUBE_MAP, 0);
        return GL_INVALID_ENUM;
    case RULE_TEXTURE_NAME:
        glBindTexture(GL_TEXTURE_2D, 77);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_BOUND:
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 4);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_FORMAT:
        bound_texture(0, 0);
        glTexStorage2D(GL_TEXTURE_2D, 1, ES_RGBA32F, 4, 4);
        return GL_INVALID_ENUM;
    case RULE_TEXTURE_SIZE:
        bound_texture(4, 0);
        return GL_INVALID_VALUE;
    case RULE_TEXTURE_LEVELS:
        bound_texture(0, 0);
        glTexStorage2D(GL_TEXTURE_2D, 4, GL_RGBA8, 4, 4);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_POWER_OF_TWO:
        bound_texture(0, 0);
        glTexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 6, 4);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_IMMUTABLE:
        bound_texture(4, 4);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 4);
        return GL_INVALID_OPERATION;
    case RULE_PIXEL_FORMAT:
        bound_texture(4, 4);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, floats);
        return GL_INVALID_ENUM;
    case RULE_TEXTURE_STORAGE:
        bound_texture(0, 0);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, values);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_LEVEL:
        bound_texture(4, 4);
        glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, values);
        return GL_INVALID_VALUE;
    case RULE_TEXTURE_MATCH:
        bound_texture(4, 4);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, values);
        return GL_INVALID_OPERATION;
    case RULE_TEXTURE_REGION:
        bound_texture(4, 4);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 3, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, values);
        return GL_INVALID_VALUE;
    case RULE_COMPRESSED_FORMAT:
        bound_texture(4, 4);
        glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, ES_ETC1_RGB8, 8, values);
        return GL_INVALID_ENUM;
    case RULE_TEXTURE_PARAMETER:
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, ES_CLAMP_TO_BORDER);
        return GL_INVALID_ENUM;
    case RULE_MIPMAP_STORAGE:
        bound_texture(6, 4);
        glGenerateMipmap(GL_TEXTURE_2D);
        return GL_INVALID_OPERATION;
    case RULE_SAMPLED_MIPMAPS:
    case RULE_SAMPLED_ODD_SIZE:
        bound_framebuffer();
        bound_texture(rule == RULE_SAMPLED_MIPMAPS ? 2 : 3, 2);
        draw_everywhere(used_sampling_program(), 0);
        return GL_NO_ERROR;
    case RULE_FEEDBACK:
        bound_framebuffer();
        draw_everywhere(used_sampling_program(), 0);
        return GL_NO_ERROR;
    case RULE_CAPABILITY:
        glEnable(ES_RASTERIZER_DISCARD);
        return GL_INVALID_ENUM;
    case RULE_SCISSOR_SIZE:
        glScissor(0, 0, 1, -1);
        return GL_INVALID_VALUE;
    case RULE_COMPARISON:
        glDepthFunc(GL_KEEP);
        return GL_INVALID_ENUM;
    case RULE_STENCIL_FACE:
        glStencilMaskSeparate(GL_CW, 0);
        return GL_INVALID_ENUM;
    case RULE_STENCIL_ACTION:
        glStencilOp(GL_KEEP, GL_KEEP, GL_LESS);
        return GL_INVALID_ENUM;
    case RULE_BLEND_EQUATION:
        glBlendEquation(ES_MAX);
        return GL_INVALID_ENUM;
    case RULE_BLEND_FACTOR:
        glBlendFunc(GL_ONE, GL_SRC_ALPHA_SATURATE);
        return GL_INVALID_ENUM;
    case RULE_CLEAR_MASK:
        glClear(1);
        return GL_INVALID_VALUE;
    case RULE_READ_ENUM:
        bound_framebuffer();
        glReadnPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, sizeof floats, floats);
        return GL_INVALID_ENUM;
    case RULE_READ_FORMAT:
        bound_framebuffer();
        glReadnPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, sizeof values, values);
        return GL_INVALID_OPERATION;
    case RULE_READ_SIZE:
        bound_framebuffer();
        glReadnPixels(0, 0, -1, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof values, values);
        return GL_INVALID_VALUE;
    case RULE_READ_ROOM:
        bound_framebuffer();
        glReadnPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 15, values);
        return GL_INVALID_OPERATION;
    case RULE_FRAMEBUFFER_TARGET:
        glBindFramebuffer(ES_READ_FRAMEBUFFER, 0);
        return GL_INVALID_ENUM;
    case RULE_FRAMEBUFFER_NAME:
        glBindFramebuffer(GL_FRAMEBUFFER, 77);
        return GL_INVALID_OPERATION;
    case RULE_FRAMEBUFFER_BOUND:
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
        return GL_INVALID_OPERATION;
    case RULE_ATTACHMENT:
        bound_framebuffer();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + 1, GL_TEXTURE_2D, 0, 0);
        return GL_INVALID_ENUM;
    case RULE_ATTACHMENT_EXISTS:
        bound_framebuffer();
        glGenRenderbuffers(1, &name);
        attach_renderbuffer(GL_STENCIL_ATTACHMENT, name);
        return GL_INVALID_OPERATION;
    case RULE_ATTACHMENT_LEVEL:
        bound_framebuffer();
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               bound_texture(4, 4), 1);
        return GL_INVALID_VALUE;
    case RULE_ATTACHMENT_QUERY:
        bound_framebuffer();
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                              GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, values);
        return GL_INVALID_ENUM;
    case RULE_FRAMEBUFFER_FORMATS:
        bound_framebuffer();
        attach_renderbuffer(GL_DEPTH_ATTACHMENT, bound_renderbuffer(GL_STENCIL_INDEX8, 4));
        glDrawArrays(GL_POINTS, 0, 1);
        return GL_INVALID_FRAMEBUFFER_OPERATION;
    case RULE_FRAMEBUFFER_PAIR:
        bound_framebuffer();
        attach_renderbuffer(GL_DEPTH_ATTACHMENT, bound_renderbuffer(GL_DEPTH_COMPONENT16, 4));
        glClear(GL_DEPTH_BUFFER_BIT);
        attach_renderbuffer(GL_STENCIL_ATTACHMENT, bound_renderbuffer(GL_STENCIL_INDEX8, 4));
        allocation_limit = allocations; /* ES 3 can pair them, given memory */
        glClear(GL_STENCIL_BUFFER_BIT);
        allocation_limit = LONG_MAX;
        return GL_INVALID_FRAMEBUFFER_OPERATION;
    case RULE_FRAMEBUFFER_DIMENSIONS:
        bound_framebuffer();
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  bound_renderbuffer(GL_DEPTH_COMPONENT16, 8));
        ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER),
                          GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS);
        glClear(GL_COLOR_BUFFER_BIT);
        return GL_INVALID_FRAMEBUFFER_OPERATION;
    case RULE_RENDERBUFFER_TARGET:
        glBindRenderbuffer(GL_FRAMEBUFFER, 0);
        return GL_INVALID_ENUM;
    case RULE_RENDERBUFFER_NAME:
        glBindRenderbuffer(GL_RENDERBUFFER, 77);
        return GL_INVALID_OPERATION;
    case RULE_RENDERBUFFER_BOUND:
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA4, 4, 4);
        return GL_INVALID_OPERATION;
    case RULE_RENDERBUFFER_FORMAT:
        bound_renderbuffer(GL_DEPTH_COMPONENT32_OES, 4);
        return GL_INVALID_ENUM;
    case RULE_RENDERBUFFER_SIZE:
        bound_renderbuffer(GL_RGBA4, -1);
        return GL_INVALID_VALUE;
    case RULE_RENDERBUFFER_IMMUTABLE:
        bound_renderbuffer(GL_RGBA4, 4);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB565, 4, 4);
        return GL_INVALID_OPERATION;
    case RULE_RENDERBUFFER_QUERY:
        bound_renderbuffer(GL_RGBA4, 4);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, ES_RENDERBUFFER_SAMPLES, values);
        return GL_INVALID_ENUM;
    case RULE_HINT:
        glHint(GL_DITHER, GL_NICEST);
        return GL_INVALID_ENUM;
    case RULE_STATE_TYPE:
        glGetFloatv(GL_VIEWPORT, floats);
        return GL_INVALID_ENUM;
    case RULE_STATE_QUERY:
        glGetIntegerv(ES_SHADER_COMPILER, values);
        return GL_INVALID_ENUM;
    case RULE_COUNT:
        break;
    }
    return GL_NO_ERROR;
}

static const char *explanations_of(GLenum (*action)(ScRule), ScRule rule, GLenum *due)
{
    int saved = dup(STDERR_FILENO);
    ck_assert(freopen("explained", "w", stderr));
    *due = action(rule);
    fflush(stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);
    return test_read("explained");
}

TEST_EACH(each_broken_rule_gives_its_error_and_its_explanation, DRIVER_MODES)
{
    setenv("GLSTEP_SC_EXPLAIN", "1", 1);
    for (ScRule rule = 0; rule < RULE_COUNT; rule++) {
        open_context(row);
        GLenum due = GL_NO_ERROR;
        const char *explained = explanations_of(break_rule, rule, &due);
        GLenum raised = glGetError();
        ck_assert_msg(raised == due, "'%s' gave 0x%x, not 0x%x", sc_rule(rule)->text, raised, due);
        ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
        assert_contains(explained, sc_rule(rule)->text);
        assert_contains(explained, "section ");
        ck_assert_msg(strchr(explained, '\n')[1] == '\0', "more than one error: %s", explained);
        close_context();
    }
}

static GLenum set_a_uniform_of_the_wrong_type(ScRule unused)
{
    (void)unused;
    glUniform1i(glGetUniformLocation(used_program(), "color"), 1);
    return GL_INVALID_OPERATION;
}

TEST(an_error_of_the_driver_is_explained_too)
{
    setenv("GLSTEP_SC_EXPLAIN", "1", 1);
    open_context(0);
    GLenum due = GL_NO_ERROR;
    assert_contains(explanations_of(set_a_uniform_of_the_wrong_type, RULE_COUNT, &due),
                    "glUniform1i: GL_INVALID_OPERATION");
    ck_assert_uint_eq(glGetError(), due);
    close_context();
}

TEST(nothing_is_explained_unasked)
{
    unsetenv("GLSTEP_SC_EXPLAIN");
    open_context(0);
    GLenum due = GL_NO_ERROR;
    ck_assert_str_eq(explanations_of(break_rule, RULE_TEXTURE_IMMUTABLE, &due), "");
    ck_assert_uint_eq(glGetError(), due);
    close_context();
}
