/* Draws with the state that SC 2.0 has too, one tile for each kind, and reads the window back.
 * With the argument "separate" it adds what GL 2.0 brought, and with "stale" a fault. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <string.h>

enum { TILE = 16, TILES = 8 };

static void next_tile(void)
{
    static int tile;
    glPopAttrib();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glViewport(TILE * tile, 0, TILE, TILE);
    glScissor(TILE * tile++, 0, TILE, TILE);
    glEnable(GL_SCISSOR_TEST);
}

static void paint_where(int stencil, int mask, float red, float green)
{
    glStencilFunc(GL_EQUAL, stencil, (GLuint)mask);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glColor3f(red, green, 0);
    glRectf(-1, -1, 1, 1);
}

static void stencils(void)
{
    next_tile();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 300, ~0U); /* clamped to 255 */
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glStencilMask(0x0C);
    glRectf(-1, -1, 0.5F, 0.5F);
    glStencilMask(0x01);
    glClearStencil(0);
    glClear(GL_STENCIL_BUFFER_BIT); /* 3 becomes 2, and 15 becomes 14 */
    glStencilMask(~0U);
    glStencilFunc(GL_NEVER, 0, ~0U);
    glStencilOp(GL_INCR, GL_KEEP, GL_KEEP);
    glRectf(-0.5F, -0.5F, 1, 1);
    paint_where(14, 255, 1, 0);
    paint_where(15, 255, 0, 1);
    paint_where(3, 15, 1, 1);

    next_tile();
    glEnable(GL_DEPTH_TEST);
    glRectf(-1, -1, 0, 1);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_INVERT, GL_ZERO);
    glRectf(-1, -1, 1, 0);
    glDisable(GL_DEPTH_TEST);
    paint_where(252, 255, 1, 0);
    paint_where(0, 255, 0, 1);
}

static void blends(void)
{
    next_tile();
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT); /* with the weights one and zero */
    glRectf(-1, -1, 0, 1);
    glBlendEquation(GL_FUNC_SUBTRACT);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_ALPHA);
    glBlendColor(1, 0.6F, 0.8F, 0.4F);
    glRectf(0, -1, 1, 1);
}

static void faces(void)
{
    next_tile();
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glRectf(-1, -1, 0, 0);
    glRectf(1, -1, 0, 0);
    glCullFace(GL_FRONT_AND_BACK);
    glRectf(-1, 0, 1, 1);
}

static void mipmaps(int is_stale)
{
    unsigned char texels[64][64][4];
    for (size_t i = 0; i < sizeof texels; i++)
        ((unsigned char *)texels)[i] = (unsigned char)(i * i / 7 % 64 * 4);
    next_tile();
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    for (int half = -1; half < 1; half++) {
        if (!is_stale || half < 0)
            glGenerateMipmap(GL_TEXTURE_2D);
        glBegin(GL_TRIANGLE_STRIP);
        for (int corner = 0; corner < 4; corner++) {
            glTexCoord2i(corner % 2, corner / 2);
            glVertex2i(half + corner % 2, corner / 2 * 2 - 1);
        }
        glEnd();
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, texels[5]);
    }
}

static void separate_state(void)
{
    next_tile();
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_ADD);
    glColor4f(1, 0.8F, 0.6F, 0.2F);
    glRectf(-1, -1, 1, 1);

    next_tile();
    glEnable(GL_STENCIL_TEST);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    glRectf(-1, -1, 0, 1);
    glRectf(1, -1, 0, 1);
    paint_where(4, 255, 1, 0);
    paint_where(2, 255, 0, 1);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGBA | GLUT_ALPHA | GLUT_DEPTH | GLUT_STENCIL | GLUT_DOUBLE);
    glutInitWindowSize(TILE * TILES, TILE);
    glutCreateWindow("passed");
    const char *variant = argc > 1 ? argv[1] : "";
    glClearColor(0.2F, 0.2F, 0.4F, 1);
    glClearStencil(3);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    stencils();
    blends();
    faces();
    mipmaps(strcmp(variant, "stale") == 0);
    if (strcmp(variant, "separate") == 0)
        separate_state();
    static unsigned char pixels[TILE][TILE * TILES][4];
    glReadPixels(0, 0, TILE * TILES, TILE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return 0;
}
