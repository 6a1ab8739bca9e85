/* Two wheels that turn with the frames, as glxgears' do. Run as: turning [FIRST_ANGLE [MODE]].
 * With `trails` it never clears, and with `grows` each frame has other vertices. With `turns` it
 * shows nothing, and draws with a new program parameter each time. */
#include <GL/glew.h>
#include <GL/glut.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, TURNS = 6 };

static float angle;
static const char *mode = "";

static void draw_wheel(float x, float degrees)
{
    glPushMatrix();
    glTranslatef(x, 0, 0);
    glRotatef(degrees, 0, 0, 1);
    glBegin(GL_TRIANGLES);
    glNormal3f(0, 0.6F, 0.8F);
    glVertex2f(-0.8F, -0.5F);
    glNormal3f(0.6F, 0, 0.8F);
    glVertex2f(0.9F, -0.3F);
    glVertex2f(0, strcmp(mode, "grows") == 0 ? 0.5F + angle / 100 : 0.9F);
    glEnd();
    glPopMatrix();
}

static void display(void)
{
    if (strcmp(mode, "trails") != 0 || angle == 0)
        glClear(GL_COLOR_BUFFER_BIT);
    draw_wheel(-1, angle);
    draw_wheel(1, -2 * angle - 9);
    glutSwapBuffers();
    glutPostRedisplay();
    angle += 11.5F;
}

static void draw_turns(void)
{
    static const char source[] =
        "!!ARBfp1.0\nPARAM shade = program.local[0];\nMOV result.color, shade;\nEND\n";
    unsigned char pixels[TURNS][4];
    glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1);
    glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                       (GLsizei)strlen(source), source);
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    for (int turn = 0; turn < TURNS; turn++) {
        const float shade = (float)(turn + 1) / 8;
        glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, shade, shade, shade, shade);
        glViewport(turn, 0, 1, 1);
        glRectf(-1, -1, 1, 1);
    }
    glReadPixels(0, 0, TURNS, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    angle = argc > 1 ? strtof(argv[1], NULL) : 0;
    mode = argc > 2 ? argv[2] : "";
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutInitWindowSize(SIDE, SIDE);
    glutCreateWindow("turning");
    glewInit();
    if (strcmp(mode, "turns") == 0) {
        draw_turns();
        return 0;
    }
    glMatrixMode(GL_PROJECTION);
    glFrustum(-1, 1, -1, 1, 2, 10);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(0, 0, -4.5F);
    glRotatef(20, 1, 0, 0);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
