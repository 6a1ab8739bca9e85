/* Rarer uses of GLSL's objects and of GLX: programs SIDE FILE. It draws in a float pbuffer, and
 * writes what it reads back to the file. */
#include "examples/legacy/common.h"

#include <GL/glut.h>
#include <GL/glxew.h>

static const char vertex_text[] =
    "attribute vec4 tint; attribute float gain; varying vec4 color;"
    "void main() { color = tint * gain; gl_Position = ftransform(); }";
static const char fragment_text[] = "uniform float terms[2]; varying vec4 color;"
                                    "void main() { gl_FragColor = color + terms[1]; }";

static void enter_float_pbuffer(int side)
{
    int wanted[] = {GLX_FLOAT_COMPONENTS_NV, True, GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    Display *display = glXGetCurrentDisplay();
    int count = 0;
    if (!GLXEW_VERSION_1_3 || !GLXEW_SGIX_fbconfig || !GLXEW_SGIX_pbuffer)
        die("GLX has no pbuffers");
    GLXFBConfigSGIX *configs =
        glXChooseFBConfigSGIX(display, DefaultScreen(display), wanted, &count);
    if (count == 0)
        die("there is no float pbuffer");
    glXMakeCurrent(
        display, glXCreateGLXPbufferSGIX(display, configs[0], (unsigned)side, (unsigned)side, NULL),
        glXCreateContextWithConfigSGIX(display, configs[0], GLX_RGBA_TYPE, NULL, True));
    glDrawBuffer(GL_FRONT);
}

static void use_shaders(void)
{
    const GLuint program = glCreateProgram();
    GLuint shaders[3];
    GLsizei count = 0;
    attach_shader(program, GL_VERTEX_SHADER, vertex_text);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_text);
    /* As where one list of names serves all of a program's shaders. */
    glBindAttribLocation(program, 5, "tint");
    glBindAttribLocation(program, 5, "absent");
    glBindAttribLocation(program, 5, "gain");
    glBindAttribLocation(program, 9, "gain");
    link_and_use(program);
    glGetAttachedShaders(program, 3, &count, shaders);
    if (count != 2 || !glIsShader(shaders[1]) || glGetUniformLocation(program, "terms[2]") != -1)
        die("a query of the program is wrong");
    glUniform1f(glGetUniformLocation(program, "terms[1]"), 0.125F);
    /* A link that fails leaves the program drawing as it was, with its uniforms. */
    glAttachShader(program, glCreateShader(GL_FRAGMENT_SHADER));
    glLinkProgram(program);
}

int main(int argc, char **argv)
{
    enum { LONGEST = 32 };
    static float pixels[LONGEST * LONGEST * 4];
    glutInit(&argc, argv);
    const int side = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0;
    FILE *file = side > 0 && side <= LONGEST ? fopen(argv[2], "wb") : NULL;
    if (!file)
        die("usage: programs SIDE FILE");
    glEnable(GL_FOG); /* which does nothing, with no context */
    glutCreateWindow("programs");
    glewInit();
    enter_float_pbuffer(side);
    use_shaders();
    set_pixel_view(side, side);
    glVertexAttrib1f(9, 4);
    for (int x = 0; x < side; x++) {
        glVertexAttrib4f(5, (float)x, -1, 0.5F, (float)side);
        glRecti(x, 0, x + 1, side);
    }
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, pixels);
    fwrite(pixels, sizeof pixels, 1, file);
    return fclose(file) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
