/* Draws with the state of lines, points and polygons, and reads the picture back. With an argument
 * it gives the polygon stipple in a layout that a trace does not keep. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>

enum { SIZE = 64 };

static void draw_lines(void)
{
    glPushAttrib(GL_LINE_BIT | GL_COLOR_BUFFER_BIT);
    glLineWidth(3);
    glLineStipple(2, 0x0F37);
    glEnable(GL_LINE_STIPPLE);
    glBegin(GL_LINE_STRIP);
    glVertex2f(2.5F, 3.5F);
    glVertex2f(41.5F, 3.5F);
    glVertex2f(41.5F, 20.5F);
    glEnd();
    glDisable(GL_LINE_STIPPLE);
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBegin(GL_LINES);
    glVertex2f(3, 9);
    glVertex2f(35, 17);
    glEnd();
    glPopAttrib();
}

static void draw_outlines(void)
{
    static const GLfloat corners[][2] = {
        {3.3F, 24.2F}, {16.2F, 25.3F}, {15.3F, 36.2F}, {4.2F, 35.3F}};
    static const GLboolean flags[] = {GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE};
    glPushAttrib(GL_POLYGON_BIT);
    glPolygonMode(GL_FRONT, GL_LINE);
    glPolygonOffset(-1, -1);
    glEnable(GL_POLYGON_OFFSET_LINE);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glEdgeFlagPointer(0, flags);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_EDGE_FLAG_ARRAY);
    glDrawArrays(GL_QUADS, 0, 4);
    glPushMatrix();
    glTranslatef(18, 0, 0);
    glEdgeFlag(GL_FALSE);
    glBegin(GL_POLYGON);
    for (int i = 0; i < 4; i++) {
        glVertex2fv(corners[i]);
        glEdgeFlag(GL_TRUE);
    }
    glEnd();
    glPopMatrix();
    glPopAttrib();
}

static void draw_stippled(void)
{
    GLubyte pattern[2 * 128];
    for (unsigned i = 0; i < sizeof pattern; i++)
        pattern[i] = (GLubyte)(i * 37 + 11);
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    glPolygonStipple(pattern);
    glPushAttrib(GL_POLYGON_STIPPLE_BIT);
    glPolygonStipple(pattern + 1);
    glPopAttrib();
    glEnable(GL_POLYGON_STIPPLE);
    glRecti(2, 42, 44, 62);
}

static void draw_sprite(void)
{
    static const GLubyte texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 99, 9, 255};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glPointSize(10);
    glBegin(GL_POINTS);
    glVertex2i(54, 30);
    glEnd();
}

int main(int argc, char **argv)
{
    static GLubyte pixels[SIZE][SIZE][3];
    glutInit(&argc, argv);
    glutInitWindowSize(SIZE, SIZE);
    glutCreateWindow("raster");
    glOrtho(0, SIZE, 0, SIZE, -1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, argc > 1 ? 40 : 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    draw_lines();
    draw_outlines();
    draw_stippled();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    draw_sprite();
    glReadPixels(0, 0, SIZE, SIZE, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return 0;
}
