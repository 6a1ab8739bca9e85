/* Small uses of GL, to be captured: scenes NAME... Each starts from the same state, with a float
 * texture of noise bound and another as the target, and ends with a read-back. */
#include "examples/legacy/common.h"

#include <GL/glut.h>
#include <GL/glx.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 8, COUNT = SIDE * SIDE * 4 };

static float noise[4 * COUNT];
static GLuint source, target;

static void attach(GLuint texture)
{
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static GLuint filled(GLint format)
{
    const GLuint texture = make_texture(GL_TEXTURE_2D, format, SIDE, SIDE, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < 4 * COUNT; i++)
        noise[i] = random_float();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, noise);
    return texture;
}

static void read_as(GLenum format, GLenum type)
{
    static float pixels[4 * COUNT];
    glReadPixels(0, 0, SIDE, SIDE, format, type, pixels);
}

static void read_back(void)
{
    read_as(GL_RGBA, GL_FLOAT);
}

static void quad(void)
{
    draw_quad(SIDE, SIDE, 1, 1);
}

static void use_arb(GLenum stage, const char *text)
{
    GLuint program;
    glGenProgramsARB(1, &program);
    glBindProgramARB(stage, program);
    glProgramStringARB(stage, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text), text);
    glEnable(stage);
}

static GLuint use_glsl(const char *text)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_FRAGMENT_SHADER, text);
    link_and_use(program);
    return program;
}

static void use_halving(void)
{
    use_arb(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0\nTEMP t; TEX t, fragment.texcoord, texture, 2D;\n"
                                     "MAD result.color, t, 0.5, 0.1; END");
}

static void pixel_store(void)
{
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 11);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 2, 5, 3, GL_RGB, GL_FLOAT, noise);
    glPixelStorei(GL_PACK_ROW_LENGTH, 9);
    glPixelStorei(GL_PACK_SKIP_ROWS, 1);
    attach(source);
    read_as(GL_BGR, GL_FLOAT);
    glPopClientAttrib();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3, 3, GL_LUMINANCE_ALPHA, GL_FLOAT, noise);
}

static void bytes(void)
{
    attach(filled(GL_RGBA8));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3, 3, GL_RGB, GL_UNSIGNED_BYTE, noise);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 3, 3, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8, noise);
    read_as(GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV);
    read_as(GL_ALPHA, GL_UNSIGNED_BYTE);
}

static void formats(void)
{
    static const GLint all[] = {GL_RGB32F,
                                GL_LUMINANCE32F_ARB,
                                GL_LUMINANCE_ALPHA32F_ARB,
                                GL_INTENSITY32F_ARB,
                                GL_ALPHA32F_ARB,
                                GL_FLOAT_RG32_NV,
                                GL_RGB8};
    use_halving();
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        const GLuint texture = filled(all[i]);
        attach(target);
        quad();
        read_back();
        glBindTexture(GL_TEXTURE_2D, source);
        attach(texture);
        quad();
        read_back();
    }
}

static void fixed_texturing(void)
{
    glEnable(GL_TEXTURE_2D);
    glActiveTexture(GL_TEXTURE1);
    filled(GL_RGBA32F);
    glEnable(GL_TEXTURE_2D);
    glMultiTexCoord2f(GL_TEXTURE1, 0.3F, 0.7F);
    glActiveTexture(GL_TEXTURE0);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glMatrixMode(GL_TEXTURE);
    glTranslatef(0.25F, 0, 0);
    quad();
    glLoadIdentity();
}

static void matrices(void)
{
    glTranslated(4, 4, 0);
    glPushMatrix();
    glScalef(9, 9, 9);
    glPopMatrix();
    glRotatef(90, 0, 0, 1);
    glMultTransposeMatrixf((const float[16]){1, 0, 0, -4, 0, 1, 0, -4, 0, 0, 1, 0, 0, 0, 0, 1});
    use_halving();
    quad();
}

static void vertex_program(void)
{
    use_arb(GL_VERTEX_PROGRAM_ARB, "!!ARBvp1.0\nOPTION ARB_position_invariant;\n"
                                   "MAD result.texcoord, vertex.texcoord, vertex.attrib[6], "
                                   "program.env[1]; END");
    glProgramEnvParameters4fvEXT(GL_VERTEX_PROGRAM_ARB, 0, 2, noise);
    glVertexAttrib2fARB(6, 0.5F, 0.25F);
    use_halving();
    quad();
}

static void uniforms(void)
{
    const GLuint program =
        use_glsl("struct Term { vec2 by; bool on; };\n"
                 "uniform Term terms[2]; uniform float steps[3]; uniform int n;\n"
                 "uniform sampler2D maps[2];\n"
                 "void main() { gl_FragColor = texture2D(maps[0], terms[1].by) *\n"
                 "  (terms[1].on ? steps[2] + steps[1] : 9.0) + float(n) +\n"
                 "  texture2D(maps[1], gl_TexCoord[0].xy); }");
    glActiveTexture(GL_TEXTURE3);
    filled(GL_RGBA32F);
    glUniform1i(glGetUniformLocation(program, "maps[1]"), 3);
    glUniform2f(glGetUniformLocation(program, "terms[1].by"), 0.2F, 0.9F);
    glUniform1f(glGetUniformLocation(program, "terms[1].on"), 0.5F);
    glUniform1fv(glGetUniformLocation(program, "steps"), 3, noise);
    glUniform1f(glGetUniformLocation(program, "steps[2]"), 7);
    glUniform1i(glGetUniformLocation(program, "n"), -3);
    glUniform1f(-1, 1);
    quad();
}

static void tiles(void)
{
    use_arb(GL_FRAGMENT_PROGRAM_ARB, "!!ARBfp1.0\nMOV result.color, fragment.color; END");
    for (int i = 0; i < 6; i++) {
        if (i % 2)
            glColor4ub((GLubyte)(40 * i), 3, 200, 9);
        glRecti(i, 0, i + 1, SIDE);
    }
}

static void arrays(void)
{
    static const float vertices[][5] = {{9, 9, 9, 9, 9},
                                        {0, 0, 0, 0, 0},
                                        {1, 0, SIDE, 0, 0},
                                        {0, 1, 0, SIDE, 0},
                                        {1, 1, SIDE, SIDE, 0}};
    static const GLubyte indices[] = {1, 2, 3};
    GLuint buffers[2];
    use_halving();
    glInterleavedArrays(GL_T2F_V3F, 0, vertices);
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE_AND_EXECUTE);
    glDrawArrays(GL_TRIANGLE_STRIP, 1, 4);
    glEndList();
    read_back();
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof vertices, vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glInterleavedArrays(GL_T2F_V3F, 0, NULL);
    filled(GL_RGBA32F);
    glCallList(list);
    filled(GL_RGBA32F);
    glDrawRangeElements(GL_TRIANGLES, 1, 3, 3, GL_UNSIGNED_BYTE, NULL);
    filled(GL_RGBA32F);
    glBegin(GL_TRIANGLES);
    for (int i = 2; i < 5; i++)
        glArrayElement(i);
    glEnd();
}

static void pixel_rectangles(void)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 1, 6, 5);
    glClearColor(-2, 3, 0.5F, 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glWindowPos2i(-1, 3);
    glDrawPixels(5, 7, GL_RGBA, GL_FLOAT, noise);
    glRasterPos2i(4, 1);
    glCopyPixels(0, 4, 3, 3, GL_COLOR);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1, 1, 4, 4, 0);
    use_halving();
    draw_quad(3, 3, 1, 1);
}

static void unlike_sizes(void)
{
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                              make_texture(GL_TEXTURE_2D, GL_RGBA32F, 3, 5, GL_CLAMP), 0);
    glBindTexture(GL_TEXTURE_2D, source);
    use_halving();
    quad();
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, 0, 0);
}

static void in_place(void)
{
    use_halving();
    attach(source);
    for (int i = 0; i < 3; i++)
        quad();
}

static void changed_sampling(void)
{
    use_halving();
    draw_quad(SIDE, SIDE, 2, 2);
    read_back();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    draw_quad(SIDE, SIDE, 2, 2);
    read_back();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    draw_quad(4, 4, 1, 1);
}

static void buffer_round_trip(void)
{
    GLuint buffer;
    use_halving();
    quad();
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, sizeof noise, NULL, GL_STREAM_COPY);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, (void *)16);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, (void *)16);
    quad();
}

static void lookup_tables(void)
{
    glActiveTexture(GL_TEXTURE1);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA32F, 16, 0, GL_RGBA, GL_FLOAT, noise);
    glActiveTexture(GL_TEXTURE2);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, 4, 4, 4, 0, GL_RGBA, GL_FLOAT, noise);
    use_arb(GL_FRAGMENT_PROGRAM_ARB,
            "!!ARBfp1.0\nTEMP t; TEX t, fragment.texcoord, texture[1], 1D;\n"
            "TEX result.color, t, texture[2], 3D; END");
    quad();
}

static void add_depth_test(void)
{
    GLuint depth;
    glGenRenderbuffersEXT(1, &depth);
    glBindRenderbufferEXT(GL_RENDERBUFFER, depth);
    glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, SIDE, SIDE);
    glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
}

static void depth_and_blending(void)
{
    add_depth_test();
    use_halving();
    draw_quad(3, 5, 1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    quad();
}

/* Both decals lie on the first quad. Only the one that has the offset shows. */
static void decals(void)
{
    add_depth_test();
    quad();
    use_halving();
    glPushAttrib(GL_POLYGON_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -1024);
    draw_quad(3, 5, 1, 1);
    glPopAttrib();
    glEnable(GL_POLYGON_OFFSET_FILL);
    draw_quad(5, 3, 1, 1);
}

/* What a pipeline lacks is drawn where it is covered or never read. */
static void display_only(void)
{
    glPushAttrib(GL_ENABLE_BIT);
    glEnable(GL_FOG);
    glEnable(GL_STENCIL_TEST);
    quad();
    glPopAttrib();
    use_halving();
    quad();
    glGetError();
    glDisable(0x1234);
}

static void ping_pong(void)
{
    const char *turns = getenv("TURNS");
    const GLuint textures[] = {source, target};
    use_halving();
    for (long i = 0; i < (turns ? strtol(turns, NULL, 10) : 7); i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i % 2]);
        attach(textures[1 - i % 2]);
        quad();
    }
}

static void float_pbuffer(void)
{
    static const int wanted[] = {
        GLX_RED_SIZE,    32,  GLX_ALPHA_SIZE, 32, GLX_FLOAT_COMPONENTS_NV, True, GLX_DRAWABLE_TYPE,
        GLX_PBUFFER_BIT, None};
    static const int size[] = {GLX_PBUFFER_WIDTH, SIDE, GLX_PBUFFER_HEIGHT, SIDE, None};
    Display *display = glXGetCurrentDisplay();
    int count = 0;
    GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
    if (count == 0)
        die("there is no float pbuffer");
    glXMakeCurrent(
        display, glXCreatePbuffer(display, configs[0], size),
        glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, glXGetCurrentContext(), True));
    set_pixel_view(SIDE, SIDE);
    glBindTexture(GL_TEXTURE_2D, source);
    glDrawBuffer(GL_FRONT);
    use_halving();
    quad();
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, SIDE, SIDE);
    quad();
}

static void gl_error(void)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_NEAREST);
    printf("the program sees error %#x\n", glGetError());
}

static void incomplete(void)
{
    attach(make_texture(GL_TEXTURE_2D, GL_RGBA32F, 0, 0, GL_CLAMP));
    quad();
}

/* GL leaves it undefined, and the driver's answer is not the one that a copy gives. */
static void planes(void)
{
    glPushMatrix();
    glTranslatef(0.5F, 2, 0);
    glClipPlane(GL_CLIP_PLANE1, (GLdouble[]){1, 2, 3, 4});
    glTexGenfv(GL_T, GL_EYE_PLANE, (GLfloat[]){0.5F, 1, 0, 8});
    glPopMatrix();
    use_glsl("void main() { gl_FragColor = gl_FragCoord.x * gl_ClipPlane[1] + gl_EyePlaneT[0]; }");
    quad();
}

/* The lowest of a signed type is clamped to -1. */
static void integers_into_floats(void)
{
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_BYTE,         GL_UNSIGNED_SHORT,
                                   GL_SHORT,         GL_UNSIGNED_INT, GL_INT};
    memcpy(noise, (GLushort[]){0x8000, 0x8080}, 4);
    glBindTexture(GL_TEXTURE_2D, target);
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, types[i], noise);
        read_back();
    }
}

static void GLAPIENTRY print_message(GLenum from, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const GLchar *message, const void *user)
{
    (void)from, (void)type, (void)id, (void)severity, (void)length;
    printf("%s hears %s\n", (const char *)user, message);
}

static void own_callback(void)
{
    glDebugMessageCallback(print_message, "the program");
    gl_error();
}

static void overlapping_feedback(void)
{
    use_halving();
    attach(source);
    glBegin(GL_QUADS);
    for (int i = 0; i < 8; i++) {
        glTexCoord2i(i % 4 == 1 || i % 4 == 2, i % 4 >= 2);
        glVertex2i(SIDE * (i % 4 == 1 || i % 4 == 2), SIDE * (i % 4 >= 2));
    }
    glEnd();
}

static void no_read(void)
{
    quad();
    exit(0);
}

static void crash(void)
{
    raise(SIGSEGV);
}

static void show_frame(void)
{
    read_back();
    glutSwapBuffers();
}

static void waiting(void)
{
    glutDisplayFunc(show_frame);
    glutMainLoop();
}

static void endless(void)
{
    glutIdleFunc(glutPostRedisplay);
    waiting();
}

static void hanging(void)
{
    read_back();
    printf("hanging\n");
    fflush(stdout);
    pause();
}

#define SCENE(function)                                                                            \
    {                                                                                              \
#function, function                                                                        \
    }

static const struct {
    const char *name;
    void (*play)(void);
} scenes[] = {
    SCENE(pixel_store),
    SCENE(bytes),
    SCENE(formats),
    SCENE(fixed_texturing),
    SCENE(matrices),
    SCENE(vertex_program),
    SCENE(uniforms),
    SCENE(tiles),
    SCENE(arrays),
    SCENE(pixel_rectangles),
    SCENE(unlike_sizes),
    SCENE(in_place),
    SCENE(changed_sampling),
    SCENE(buffer_round_trip),
    SCENE(lookup_tables),
    SCENE(depth_and_blending),
    SCENE(display_only),
    SCENE(ping_pong),
    SCENE(float_pbuffer),
    SCENE(gl_error),
    SCENE(incomplete),
    SCENE(overlapping_feedback),
    SCENE(no_read),
    SCENE(crash),
    SCENE(waiting),
    SCENE(endless),
    SCENE(hanging),
    SCENE(decals),
    SCENE(planes),
    SCENE(own_callback),
    SCENE(integers_into_floats),
};

static void play(const char *name)
{
    size_t i = 0;
    while (strcmp(scenes[i].name, name) != 0) {
        if (++i == sizeof scenes / sizeof *scenes)
            die("there is no such scene");
    }
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    target = filled(GL_RGBA32F);
    source = filled(GL_RGBA32F);
    bind_new_framebuffer();
    attach(target);
    set_pixel_view(SIDE, SIDE);
    scenes[i].play();
    read_back();
    glUseProgram(0);
    glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
    glPopClientAttrib();
    glPopAttrib();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutCreateWindow("scenes");
    glewInit();
    for (int i = 1; i < argc; i++)
        play(argv[i]);
    return 0;
}
