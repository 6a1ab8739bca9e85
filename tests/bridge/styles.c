/* Draws faces, lines and points in several styles, and points that a shader sizes in a loop. An
 * argument asks for other values, or for one that no port can follow. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <stdbool.h>
#include <string.h>

static const char *wish = "";

static const char source[] = "uniform int trips, number;\n"
                             "void main() {\n"
                             "    float size = 0.0;\n"
                             "    for (int i = 0; i < trips; i++) size += 1.0;\n"
                             "    gl_PointSize = size;\n"
                             "    gl_FrontColor = vec4(float(number) / 4.0);\n"
                             "    gl_Position = gl_Vertex;\n"
                             "}\n";

static bool wants(const char *name)
{
    return strcmp(wish, name) == 0;
}

static void draw_pair(GLenum primitive, float y)
{
    glBegin(primitive);
    glVertex2f(-0.72F, y);
    glVertex2f(0.72F, y);
    glEnd();
}

static void give_corner(int x, int y)
{
    glVertex2f(((float)x + 0.5F) / 32 - 1, ((float)y + 0.5F) / 32 - 1);
}

/* Filled fronts and outlined backs lie on each other, in turns, so their order shows. */
static void draw_faces(void)
{
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPolygonMode(GL_BACK, GL_POINT);
    glPointSize(9);
    glShadeModel(GL_FLAT);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4 * 6; i++) {
        const int quad = i / 4, corner = quad % 3 == 2 ? 3 - i % 4 : i % 4;
        glColor3f((float)quad / 5, quad % 3 == 2 ? 1 : 0, 0.4F);
        give_corner(6 + 5 * quad + (corner % 3 ? 20 : 0), corner / 2 ? 26 : 8);
    }
    glEnd();
    /* This strip folds back at every second step. */
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 12; i++) {
        glColor3f((float)i / 11, 0.4F, (float)(i % 2));
        give_corner(6 + i / 2 * 6 + (i / 2 % 2 ? 20 : 0), i % 2 ? 36 : 54);
    }
    glEnd();
    glPopAttrib();
}

/* The program clips the green quads, and folds the picture so that the last two others face
 * different ways. */
static void draw_folded_faces(void)
{
    static const char text[] = "!!ARBvp1.0\n"
                               "TEMP far;\n"
                               "SUB far, vertex.position, 0.046875;\n"
                               "ABS far, far;\n"
                               "MOV result.position, vertex.position;\n"
                               "SUB result.position.x, 0.734375, far;\n"
                               "MUL result.position.z, vertex.color.y, 1.5;\n"
                               "MOV result.color, vertex.color;\n"
                               "END\n";
    glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof text - 1, text);
    glEnable(GL_VERTEX_PROGRAM_ARB);
    glViewport(64, 0, 64, 64);
    draw_faces();
    glViewport(0, 0, 64, 64);
    glDisable(GL_VERTEX_PROGRAM_ARB);
}

static void draw_styles(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_LINE_SMOOTH);
    draw_pair(GL_LINES, -0.8F);
    glDisable(GL_LINE_SMOOTH);
    glLineWidth(3);
    draw_pair(GL_LINES, -0.55F);
    glEnable(GL_LINE_STIPPLE);
    draw_pair(GL_LINES, -0.3F);
    glPointSize(6);
    glEnable(GL_POINT_SMOOTH);
    draw_pair(GL_POINTS, 0);
    glDisable(GL_POINT_SMOOTH);
    glDisable(GL_BLEND);
}

static void draw_sized_points(void)
{
    const GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, (const char *[]){source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "trips"), wants("trips") ? 9 : 3);
    glUniform1i(glGetUniformLocation(program, "number"), wants("number") ? (1 << 24) + 1 : 3);
    if (!wants("unsized"))
        glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
    draw_pair(GL_POINTS, 0.55F);
    glUseProgram(0);
    glDeleteShader(shader);
    glDeleteProgram(program);
}

/* The point is thin, and its size and attenuation show in its colour. */
static void draw_point_state(void)
{
    static const char text[] = "!!ARBvp1.0\n"
                               "MOV result.position, vertex.position;\n"
                               "MUL result.color, state.point.attenuation, state.point.size.x;\n"
                               "END\n";
    glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof text - 1, text);
    glEnable(GL_VERTEX_PROGRAM_ARB);
    glPointSize(wants("state") ? 1.25F : 1);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION,
                       (const float[]){wants("state") ? 0.25F : 1, wants("state") ? 0.5F : 0, 0});
    glBegin(GL_POINTS);
    for (int i = 0; i < 16; i++)
        glVertex2f((float)(2 * i + 1) / 64, 57.0F / 64);
    glEnd();
    glDisable(GL_VERTEX_PROGRAM_ARB);
}

/* Dims the picture by way of the accumulation buffer, but for its red. */
static void dim(void)
{
    glClearAccum(0, 0.25F, 0, 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    glAccum(GL_ACCUM, wants("state") ? 0.375F : 0.5F);
    glAccum(GL_MULT, 0.75F);
    glAccum(GL_ADD, 0.0625F);
    glColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    glAccum(GL_RETURN, 1.25F);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    draw_folded_faces();
    draw_faces();
    dim();
    draw_styles();
    draw_sized_points();
    draw_point_state();
    glutSwapBuffers();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    wish = argc > 1 ? argv[1] : wish;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_ACCUM);
    glutInitWindowSize(128, 64);
    glutCreateWindow("styles");
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
