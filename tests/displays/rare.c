/* The corners of GL 1.x. Each argument names a scene, and each scene is one frame. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <GL/glx.h>

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 128, HEIGHT = 100, NOISE = 4096 };

static GLubyte noise[NOISE];

static void quad(float x, float y, float side, float reach)
{
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        const float s = corners[i][0], t = corners[i][1];
        glTexCoord3f((2 * s - 1) * reach + 0.013F, (2 * t - 1) * reach + 0.021F,
                     s - 0.77F * t + 0.3F);
        glVertex2f(x + s * side, y + t * side);
    }
    glEnd();
}

static void new_texture(GLenum target, GLint min_filter, GLint mag_filter, GLint wrap)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, min_filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, mag_filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
    glEnable(target);
}

static const GLint samplings[][3] = {{GL_NEAREST, GL_NEAREST, GL_REPEAT},
                                     {GL_LINEAR, GL_LINEAR, GL_CLAMP},
                                     {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR, GL_CLAMP_TO_EDGE},
                                     {GL_LINEAR, GL_LINEAR, GL_REPEAT}};

static void draw_cubes(void)
{
    for (int i = 0; i < 3; i++) {
        new_texture(GL_TEXTURE_CUBE_MAP, samplings[i][0], samplings[i][1], samplings[i][2]);
        for (int face = 0; face < 6; face++) {
            for (int level = 0; level < 3; level++)
                glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, level, GL_RGB,
                             4 >> level, 4 >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                             noise + 200 * face + 64 * level);
        }
        quad(2 + 42 * (float)i, 2, 40, 0.6F);
        quad(2 + 42 * (float)i, 50, 40, -0.3F);
    }
}

static void draw_volumes(void)
{
    for (int i = 0; i < 4; i++) {
        new_texture(GL_TEXTURE_3D, samplings[i][0], samplings[i][1], samplings[i][2]);
        for (int level = 0; level < 4; level++)
            glTexImage3D(GL_TEXTURE_3D, level, GL_RGB, level < 2 ? 4 >> level : 1, 8 >> level,
                         level < 2 ? 4 >> level : 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         noise + 512 * level);
        quad(1 + 32 * (float)i, 2, 30, 1.1F);
        quad(1 + 32 * (float)i, 50, 30, 3.9F);
    }
}

static void draw_logic(void)
{
    glPixelZoom(4, 4);
    glRasterPos2i(0, 0);
    glDrawPixels(32, 25, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glEnable(GL_COLOR_LOGIC_OP);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int op = 0; op < 16; op++) {
        glLogicOp(GL_CLEAR + (GLenum)op);
        glColor3ub(255, 0, 255);
        glRecti(8 * op, 2, 8 * op + 7, 20);
        glColor3ub(200, 77, 13);
        glRecti(8 * op, 22, 8 * op + 7, 40);
    }
    /* A cursor whose wide lines cross. */
    glLogicOp(GL_XOR);
    glColor3f(1, 1, 1);
    glLineWidth(3);
    glBegin(GL_LINES);
    glVertex2f(10.3F, 70.3F);
    glVertex2f(50.3F, 70.3F);
    glVertex2f(30.3F, 50.3F);
    glVertex2f(30.3F, 90.3F);
    glEnd();
    glRasterPos2i(70, 70);
    glutBitmapCharacter(GLUT_BITMAP_9_BY_15, 'X');
}

static void show_pixels(int place, GLenum format, GLenum type)
{
    glRasterPos2i(1 + place % 7 * 18, 1 + place / 7 * 18);
    glDrawPixels(16, 16, format, type, noise);
}

static void draw_conversions(void)
{
    static const GLenum types[] = {GL_UNSIGNED_BYTE_3_3_2,     GL_UNSIGNED_BYTE_2_3_3_REV,
                                   GL_UNSIGNED_SHORT_5_6_5,    GL_UNSIGNED_SHORT_5_6_5_REV,
                                   GL_UNSIGNED_SHORT_4_4_4_4,  GL_UNSIGNED_SHORT_4_4_4_4_REV,
                                   GL_UNSIGNED_SHORT_5_5_5_1,  GL_UNSIGNED_SHORT_1_5_5_5_REV,
                                   GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT_2_10_10_10_REV};
    static const GLfloat ramp[] = {0.1F, 1, 0.4F, 0.7F};
    static const GLushort steps[] = {65535, 9000};
    int place = 0;
    for (; place < 10; place++)
        show_pixels(place, place < 4 ? GL_RGB : place % 2 ? GL_BGRA : GL_RGBA, types[place]);
    glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 4, ramp);
    glPixelMapusv(GL_PIXEL_MAP_I_TO_G, 2, steps);
    glPixelMapfv(GL_PIXEL_MAP_I_TO_B, 2, ramp + 2);
    /* Mesa 22.3 pads no row of indices. */
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    show_pixels(place++, GL_COLOR_INDEX, GL_BITMAP);
    show_pixels(place++, GL_COLOR_INDEX, GL_UNSIGNED_BYTE);
    glPixelTransferf(GL_RED_SCALE, 1.5F);
    glPixelTransferf(GL_BLUE_BIAS, -0.25F);
    show_pixels(place++, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    new_texture(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, noise);
    quad(2, 60, 32, 1);
}

static void draw_stencil(void)
{
    glStencilMask(0xF7);
    glRasterPos2i(3, 5);
    glDrawPixels(60, 60, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, noise);
    glPixelZoom(2, 3);
    glRasterPos2i(70, 5);
    glDrawPixels(16, 16, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, noise);
    /* Each bit adds its weight to the red. */
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (GLuint bit = 1; bit < 256; bit *= 2) {
        glStencilFunc(GL_EQUAL, (GLint)bit, bit);
        glColor3ub((GLubyte)bit, (GLubyte)(bit < 16 ? 16 * bit : 0), 0);
        glRecti(0, 0, WIDTH, HEIGHT);
    }
}

static void draw_textures(void)
{
    new_texture(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB5, 6, 6, 1, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 4);
    quad(2, 2, 32, 1);
    /* Mipmaps that are sampled in two ways. */
    new_texture(GL_TEXTURE_2D, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST, GL_REPEAT);
    for (int level = 0; level < 4; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGB, 8 >> level, 8 >> level, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, noise + 256 * level);
    quad(40, 2, 32, 4);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    quad(80, 2, 32, 4);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, noise + 2000);
    quad(80, 50, 32, 4);
}

static void draw_arrays(void)
{
    static const GLshort corners[][2] = {{5, 5}, {60, 8}, {55, 70}, {8, 60}};
    static const GLubyte order[] = {0, 1, 2, 3};
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(2, GL_SHORT, 0, corners);
    glColorPointer(3, GL_UNSIGNED_BYTE, 8, noise);
    glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, order);
    glPixelZoom(1.8F, 1.8F);
    glRasterPos2i(3, 74);
    glCopyPixels(4, 4, 13, 13, GL_COLOR);
    /* The fifth vertex is left over, and clips nothing. */
    glBegin(GL_QUADS);
    for (int i = 0; i < 5; i++) {
        glColor3ubv(noise + 3 * i);
        glVertex2i(i < 4 ? 105 + corners[i][0] / 3 : 999, 74 + corners[i % 4][1] / 3);
    }
    glEnd();
    glTranslatef(62, 0, 0);
    glBegin(GL_TRIANGLES);
    for (int i = 3; i > 0; i--)
        glArrayElement(i);
    glEnd();
    /* Points on the corners of pixels. */
    glTranslatef(-30, 25, 0);
    glDrawArrays(GL_POINTS, 0, 4);
    glDisableClientState(GL_VERTEX_ARRAY);
    glDisableClientState(GL_COLOR_ARRAY);
}

static void draw_x_font(void)
{
    const XFontStruct *font = XLoadQueryFont(glXGetCurrentDisplay(), "fixed");
    if (!font)
        exit(EXIT_FAILURE);
    const GLuint lists = glGenLists(128);
    glXUseXFont(font->fid, 0, 128, (int)lists);
    glLineWidth(0); /* an error */
    glListBase(lists);
    glRasterPos2i(4, 40);
    glCallLists(12, GL_UNSIGNED_BYTE, "ALT 12500 ft");
}

/* Overlapping faces in one plane, so that rounding decides which is seen. */
static void draw_ties(void)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 3, WIDTH, 90);
    glRasterPos2i(2, 4);
    glutBitmapCharacter(GLUT_BITMAP_9_BY_15, 'F');
    glRasterPos2i(2, 70);
    glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glPolygonStipple(noise);
    glTranslatef(70.1F, 48.2F, 0);
    glRotatef(35, 1, 0.4F, 0);
    for (int i = 0; i < 24; i++) {
        (i == 3 ? glEnable : glDisable)(GL_POLYGON_STIPPLE);
        glColor3ubv(noise + 3 * i);
        glBegin(GL_TRIANGLES);
        glVertex2f(0, 0);
        glVertex2f(45 * cosf(0.26F * (float)i), 45 * sinf(0.26F * (float)i));
        glVertex2f(45 * cosf(0.26F * (float)(i + 3)), 45 * sinf(0.26F * (float)(i + 3)));
        glEnd();
    }
}

/* An offset that is too small for a float, if the depths have 32 bits. */
static void draw_offset(void)
{
    glEnable(GL_DEPTH_TEST);
    glRecti(2, 30, 20, 50);
    glColor3f(1, 0, 0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, -2);
    glRecti(6, 34, 26, 46);
}

/* What no step removes. */
static void draw_obstacles(void)
{
    new_texture(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_REPEAT);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, 8, 8, 0);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    quad(2, 2, 32, 1);
}

static char **names;

static void display(void)
{
    static const struct {
        const char *name;
        void (*draw)(void);
    } scenes[] = {{"cubes", draw_cubes},        {"volumes", draw_volumes},
                  {"logic", draw_logic},        {"conversions", draw_conversions},
                  {"stencil", draw_stencil},    {"textures", draw_textures},
                  {"arrays", draw_arrays},      {"font", draw_x_font},
                  {"ties", draw_ties},          {"offset", draw_offset},
                  {"obstacles", draw_obstacles}};
    for (; *names; names++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glLoadIdentity();
        glOrtho(0, WIDTH, 0, HEIGHT, -64, 64);
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
            if (strcmp(*names, scenes[i].name) == 0)
                scenes[i].draw();
        }
        glPopAttrib();
        glutSwapBuffers();
    }
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    for (unsigned i = 0, state = 1; i < NOISE; i++) {
        state = state * 1664525U + 1013904223U;
        noise[i] = (GLubyte)(state >> 24U);
    }
    glutInit(&argc, argv);
    names = argv + 1;
    /* With no stencil, Mesa gives 32 bits of depth. */
    const bool has_stencil = argc < 2 || strcmp(argv[1], "offset") != 0;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH | (has_stencil ? GLUT_STENCIL : 0));
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("rare");
    glutDisplayFunc(display);
    glutMainLoop();
}
