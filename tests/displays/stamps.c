/* Draws bitmaps, pixel rectangles and evaluated curves and surfaces, in the ways that programs do.
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <stdlib.h>

static GLubyte picture[8][8][4];

static void print(float x, float y, float z, const char *text)
{
    glRasterPos3f(x, y, z);
    for (; *text; text++)
        glutBitmapCharacter(GLUT_BITMAP_HELVETICA_10, *text);
    glFlush(); /* or Mesa 22 may draw them under later state */
}

static void bitmaps(void)
{
    glRasterPos2i(2, 2);
    glColor3f(1, 0, 0); /* too late for the first glyph */
    glutBitmapCharacter(GLUT_BITMAP_9_BY_15, 'W');
    print(14.7F, 2.2F, 0, "red 0123");
    print(-1, 14, 0, "clipped whole");
    print(150, 2, 0, "cut at the edge");

    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 40);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glWindowPos2i(70, 4);
    glBitmap(13, 9, 1.5F, 2, 0, 0, picture[0][0]);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);

    glEnable(GL_DEPTH_TEST);
    glColor3f(0, 0, 1);
    glRectf(20, 16, 40, 30);
    glColor4f(1, 1, 0, 0); /* no blending, so it shows */
    print(4, 18, -0.5F, "behind the box");
    glDisable(GL_DEPTH_TEST);

    glEnable(GL_LIGHTING);
    glNormal3f(0.6F, 0, 0.8F);
    print(80, 18, 0, "lit");
    glDisable(GL_LIGHTING);

    glEnable(GL_FOG);
    glFogf(GL_FOG_DENSITY, 0.005F);
    print(100, 18, 0, "fog");
    glDisable(GL_FOG);
}

static void rectangles(void)
{
    glRasterPos2i(2, 34);
    glPixelZoom(3, 2);
    glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glRasterPos2i(30, 50);
    glPixelZoom(1, -2);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glDisable(GL_BLEND);
    glRasterPos2i(42, 34);
    glPixelZoom(1, 1);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.5F);
    glDrawPixels(16, 8, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, picture);
    glDisable(GL_ALPHA_TEST);
    glRasterPos2i(130, 34);
    glPixelZoom(-2, 2);
    glCopyPixels(14, 1, 30, 10, GL_COLOR);
}

static void evaluators(void)
{
    static const float curve[4][5] = {{4, 60, 0}, {20, 120, 0}, {40, 40, 0}, {56, 90, 0}};
    static const float colors[2][4] = {{1, 0, 0, 1}, {0, 1, 1, 1}};
    glMap1f(GL_MAP1_VERTEX_3, 2, 5, 5, 4, curve[0]);
    glMap1f(GL_MAP1_COLOR_4, 2, 5, 4, 2, colors[0]);
    glEnable(GL_MAP1_VERTEX_3);
    glEnable(GL_MAP1_COLOR_4);
    glMapGrid1f(12, 2, 5);
    glEvalMesh1(GL_LINE, 0, 12);
    glColor3f(1, 0, 1); /* Mesa spoils the current colour while it evaluates one */
    glBegin(GL_POINTS);
    glVertex2f(10.5F, 56.5F);
    glEvalCoord1f(5.1F);
    glColor3f(0, 1, 0);
    glVertex2f(14.5F, 56.5F);
    glEnd();

    static const float patch[2][3][4] = {{{70, 58, 0, 1}, {200, 116, 40, 2}, {150, 60, 0, 1}},
                                         {{72, 92, 0, 1}, {110, 88, -30, 1}, {74, 46, 0, 0.5F}}};
    glMap2f(GL_MAP2_VERTEX_4, 0, 1, 4, 3, 0, 1, 12, 2, patch[0][0]);
    glEnable(GL_MAP2_VERTEX_4);
    glEnable(GL_AUTO_NORMAL);
    glEnable(GL_LIGHTING);
    glMapGrid2f(6, 0, 1, 3, 0, 1);
    glEvalMesh2(GL_FILL, 0, 6, 0, 3);
    glDisable(GL_LIGHTING);
    glColor3f(1, 1, 0);
    glEvalMesh2(GL_LINE, 1, 3, 1, 2);
}

static void draw(void)
{
    glOrtho(0, 160, 0, 96, -64, 64);
    glClearColor(0.2F, 0.2F, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_LIGHT0);
    bitmaps();
    rectangles();
    evaluators();
    glutSwapBuffers();
    exit(0);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof picture; i++)
        ((GLubyte *)picture)[i] = (GLubyte)(i * i * 7 + i * 29);
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE);
    glutInitWindowSize(160, 96);
    glutCreateWindow("stamps");
    glutDisplayFunc(draw);
    glMatrixMode(GL_PROJECTION);
    glutMainLoop();
}
