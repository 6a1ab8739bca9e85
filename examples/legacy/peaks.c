/* Finds the peaks of a field and describes each, as a feature detector does. What it reads back
 * decides how many passes it makes, and how large its last textures are. */
#include "common.h"

#include <GL/glut.h>

enum { SIDE = 48, MOST_PEAKS = 60 };

static const char find_source[] =
    "uniform sampler2D field;\n"
    "uniform vec2 texel;\n"
    "uniform float least;\n"
    "void main()\n"
    "{\n"
    "    vec2 at = gl_TexCoord[0].xy;\n"
    "    float own = texture2D(field, at).r, around = least;\n"
    "    around = max(around, texture2D(field, at + vec2(texel.x, 0.0)).r);\n"
    "    around = max(around, texture2D(field, at - vec2(texel.x, 0.0)).r);\n"
    "    around = max(around, texture2D(field, at + vec2(0.0, texel.y)).r);\n"
    "    around = max(around, texture2D(field, at - vec2(0.0, texel.y)).r);\n"
    "    gl_FragColor = vec4(own > around ? own : 0.0);\n"
    "}\n";

static const char describe_source[] =
    "uniform sampler2D field, places;\n"
    "uniform vec2 texel;\n"
    "void main()\n"
    "{\n"
    "    vec2 at = texture2D(places, gl_TexCoord[0].xy).xy;\n"
    "    gl_FragColor = vec4(at, texture2D(field, at).r, texture2D(field, at + texel).r);\n"
    "}\n";

static GLuint use_shader(const char *source)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_FRAGMENT_SHADER, source);
    link_and_use(program);
    glUniform2f(glGetUniformLocation(program, "texel"), 1.0F / SIDE, 1.0F / SIDE);
    return program;
}

static void draw_to_new_texture(int width, int height)
{
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT, GL_TEXTURE_2D,
                              make_texture(GL_TEXTURE_2D, GL_RGBA32F_ARB, width, height, GL_CLAMP),
                              0);
    check_framebuffer();
    set_pixel_view(width, height);
}

/* Raises the threshold until few enough are left. Returns their number. */
static int find_peaks(float places[MOST_PEAKS][4])
{
    static float heights[SIDE][SIDE];
    const GLint least = glGetUniformLocation(use_shader(find_source), "least");
    int count = MOST_PEAKS + 1;
    for (float gap = 0.5F; count > MOST_PEAKS; gap *= 0.75F) {
        glUniform1f(least, 1 - gap);
        draw_quad(SIDE, SIDE, 1, 1);
        glReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_FLOAT, heights);
        count = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE, column = i % SIDE;
            if (heights[row][column] > 0 && count++ < MOST_PEAKS) {
                places[count - 1][0] = ((float)column + 0.5F) / SIDE;
                places[count - 1][1] = ((float)row + 0.5F) / SIDE;
            }
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    static float field[SIDE * SIDE], peaks[MOST_PEAKS][4];
    glutInit(&argc, argv);
    read_arguments(argc, argv);
    glutCreateWindow("peaks");
    glewInit();
    for (int i = 0; i < SIDE * SIDE; i++)
        field[i] = random_float();

    bind_new_framebuffer();
    draw_to_new_texture(SIDE, SIDE);
    make_texture(GL_TEXTURE_2D, GL_LUMINANCE32F_ARB, SIDE, SIDE, GL_REPEAT);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_LUMINANCE, GL_FLOAT, field);
    const int count = find_peaks(peaks);
    if (count == 0)
        die("the field has no peak");

    glActiveTexture(GL_TEXTURE1);
    draw_to_new_texture(count, 1);
    make_texture(GL_TEXTURE_2D, GL_RGBA32F_ARB, count, 1, GL_CLAMP);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, count, 1, GL_RGBA, GL_FLOAT, peaks);
    glUniform1i(glGetUniformLocation(use_shader(describe_source), "places"), 1);
    draw_quad(count, 1, 1, 1);
    glReadPixels(0, 0, count, 1, GL_RGBA, GL_FLOAT, peaks);
    save(peaks, (size_t)count * sizeof peaks[0]);
    printf("%d peaks\n", count);
    return 0;
}
