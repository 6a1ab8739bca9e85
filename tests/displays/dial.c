/* One frame of 1920 by 1080 with much edge in it. An argument names a small fault to draw. */
#include <GL/glut.h>
#include <stdlib.h>
#include <string.h>

static const char *fault = "";

static void draw(void)
{
    glLoadIdentity();
    glOrtho(0, 1920, 0, 1080, -1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_LINES);
    for (int tick = 0; tick < 400; tick++) {
        const float x = 10.5F + 4 * (float)tick;
        if (tick != 123 || strcmp(fault, "line") != 0) {
            glVertex2f(x, 20);
            glVertex2f(x, tick % 10 == 0 ? 400 : 30);
        }
    }
    glEnd();
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_LINE_SMOOTH);
    glPushMatrix();
    glTranslatef(300, 700, 0);
    glRotatef(strcmp(fault, "smooth-needle") == 0 ? 21 : 20, 0, 0, 1);
    glBegin(GL_LINES);
    glVertex2f(0, 0);
    glVertex2f(64, 0);
    glEnd();
    glPopMatrix();
    /* Between two rows, so that it covers half of each. */
    if (strcmp(fault, "smooth-line") != 0) {
        glBegin(GL_LINES);
        glVertex2f(300, 900);
        glVertex2f(310, 900);
        glEnd();
    }
    glEnable(GL_POINT_SMOOTH);
    glBegin(GL_POINTS);
    glVertex2f(100, 1000);
    glEnd();
    glRasterPos2i(900, 500);
    for (const char *c = strcmp(fault, "digit") == 0 ? "10480" : "10400"; *c; c++)
        glutBitmapCharacter(GLUT_BITMAP_TIMES_ROMAN_10, *c);
    glTranslatef(1500, 700, 0);
    glRotatef(strcmp(fault, "needle") == 0 ? 41 : 40, 0, 0, 1);
    glRectf(0, -1.5F, 80, 1.5F);
    glutSwapBuffers();
    exit(0);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    if (argc > 1)
        fault = argv[1];
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(1920, 1080);
    glutCreateWindow("dial");
    glutDisplayFunc(draw);
    glutMainLoop();
}
