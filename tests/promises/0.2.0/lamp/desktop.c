/* The program that was captured. Its argument is the gain. It shows frames for ever. */
#include <GL/glut.h>
#include <stdlib.h>

void draw(const unsigned char *picture, float gain, unsigned char *result);

int main(int argc, char **argv)
{
    unsigned char picture[32], result[32];
    for (int i = 0; i < 32; i++)
        picture[i] = (unsigned char)(8 * i);
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGBA | GLUT_ALPHA | GLUT_DOUBLE);
    glutInitWindowSize(4, 2);
    glutCreateWindow("lamp");
    draw(picture, (float)atof(argv[1]), result);
    for (;;)
        glutSwapBuffers();
}
