/* Flies a fixed pattern in a GLUT window.   flight-display [-geometry WxH] [MODE] */
#include "display.h"

#include <GL/glut.h>
#include <math.h>

static const char *mode = "ALT HOLD";

static void draw(void)
{
    const float seconds = (float)glutGet(GLUT_ELAPSED_TIME) / 1000;
    const Flight flight = {.pitch = 4 + 8 * sinf(0.7F * seconds),
                           .roll = 35 * sinf(0.9F * seconds + 0.5F),
                           .heading = fmodf(347 + 6 * seconds, 360),
                           .speed = 142 + 25 * sinf(0.4F * seconds),
                           .altitude = 4480 + 500 * sinf(0.3F * seconds),
                           .mode = mode};
    display_draw(&flight, glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT));
    glutSwapBuffers();
}

int main(int argc, char **argv)
{
    glutInitWindowSize(480, 360);
    glutInit(&argc, argv);
    if (argc > 1)
        mode = argv[1];
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_STENCIL);
    glutCreateWindow("Primary flight display");
    display_start();
    glutDisplayFunc(draw);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
    return 0;
}
