/* Draws the same lists under changing state, with strips, arrays, evaluators and a texture. The
 * first argument is a seed for the shapes, and a second asks for a fault. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 128, CELLS = 8, CLAIMED_LIST = 4 };

/* A bridge holds the families of calls that are imported, and here that is to be all of them. */
void (*const one_of_each_family[])(void) = {
    (void (*)(void))glPushAttrib,       (void (*)(void))glDrawBuffer, (void (*)(void))glBitmap,
    (void (*)(void))glDrawPixels,       (void (*)(void))glAccum,      (void (*)(void))glUseProgram,
    (void (*)(void))glProgramStringARB, (void (*)(void))glRenderMode, (void (*)(void))glBeginQuery,
    (void (*)(void))glPixelMapfv};

static int seed;
static int frame;
static const char *wish = "";
static GLuint doomed, plain, shaded, letters;

static void color(int number)
{
    glColor3ub((GLubyte)(40 + number * 67 % 200), (GLubyte)(40 + number * 29 % 200),
               (GLubyte)(40 + number * 113 % 200));
}

static void enter_cell(int cell)
{
    glViewport(cell % CELLS * SIDE / CELLS, cell / CELLS * SIDE / CELLS, SIDE / CELLS,
               SIDE / CELLS);
}

/* Only from the step `colored` on does it give colours. */
static void strip(GLenum primitive, int steps, int colored)
{
    glBegin(primitive);
    for (int i = 0; i <= steps; i++) {
        const float x = -1 + 2 * (float)i / (float)steps;
        if (i >= colored)
            color(seed + i);
        glVertex2f(x, -0.75F);
        glVertex2f(x, 0.75F);
    }
    glEnd();
}

static void list_rectangle(GLuint name, float right)
{
    glNewList(name, GL_COMPILE);
    glRectf(-1, -1, right, 0.5F);
    glEndList();
}

static void make_lists(void)
{
    /* glGenLists must go round a name that is in use, however high another one is. */
    list_rectangle(INT_MAX, 0);
    list_rectangle(CLAIMED_LIST, 1);
    doomed = glGenLists(1);
    plain = glGenLists(1);
    letters = glGenLists(2);
    shaded = glGenLists(1);
    list_rectangle(letters, -0.5F);
    list_rectangle(letters + 1, 0.5F);
    glNewList(shaded, GL_COMPILE);
    strip(GL_QUAD_STRIP, 4, 2);
    glEndList();
}

/* A kept mesh must follow the colour from before its list, the shading and the list's changes. */
static void draw_lists(void)
{
    if (frame % 2 == 0) {
        list_rectangle(doomed, 0);
        list_rectangle(plain, (float)((frame + seed) % 4) / 4);
    }
    for (int cell = 0; cell < 4 * CELLS; cell++) {
        enter_cell(cell);
        glShadeModel(cell % 3 == 0 ? GL_FLAT : GL_SMOOTH);
        color(cell < CELLS ? cell / 4 : cell + frame);
        glCallList(cell % 2 == 0 ? shaded : plain);
        if (cell % 5 == 0)
            glRectf(-1, 0.75F, 1, 1); /* in the colour that the list left */
    }
    enter_cell(32);
    glCallList(plain);
    if (frame % 2 == 1)
        glDeleteLists(doomed, 1); /* which moves a list whose draw still waits */
    enter_cell(33);
    glCallList(CLAIMED_LIST);
    for (int i = 0; i < 2; i++) {
        enter_cell(34 + i);
        glListBase(letters - 'a');
        glCallLists(1, GL_UNSIGNED_BYTE, &"ab"[i]);
    }
}

static void draw_long_strips(void)
{
    for (int row = 5; row < 7; row++) {
        glViewport(0, row * SIDE / CELLS, SIDE, SIDE / CELLS);
        glShadeModel(row == 5 ? GL_FLAT : GL_SMOOTH);
        strip(row == 5 ? GL_QUAD_STRIP : GL_TRIANGLE_STRIP, seed % 2 == 0 ? 64 : 16, 0);
    }
}

static void draw_arrays(void)
{
    static const float corners[5][2] = {{0, 0}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const float colors[5][3] = {{1, 1, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
    static const GLubyte indices[] = {0, 1, 2, 0, 2, 3, 3, 3, 4, 0, 4, 1};
    enter_cell(56);
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, strcmp(wish, "overrun") == 0 ? 8 : sizeof corners, corners,
                 GL_STATIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glColorPointer(3, GL_FLOAT, 0, colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawElements(GL_TRIANGLES, sizeof indices, GL_UNSIGNED_BYTE, indices);
    glDisableClientState(GL_COLOR_ARRAY);
}

static void draw_patch(void)
{
    static const float points[2][2][3] = {{{-1, -1, 0}, {-1, 0.5F, 0}}, {{1, -1, 0}, {1, 0.5F, 0}}};
    enter_cell(57);
    color(seed);
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, &points[0][0][0]);
    glEnable(GL_MAP2_VERTEX_3);
    glMapGrid2f(4, 0, 1, 2, 0, 1);
    glEvalMesh2(GL_FILL, 0, 2 + seed % 3, 0, 2);
    if (strcmp(wish, "mode") == 0) {
        glEvalMesh2(GL_TRIANGLES, 0, 4, 0, 2);
        exit(glGetError() == GL_INVALID_ENUM ? EXIT_SUCCESS : EXIT_FAILURE);
    }
}

static void draw_texture(void)
{
    static const GLubyte texels[8 * 8][4] = {{200, 100, 50, 255}};
    const int side = strcmp(wish, "larger") == 0 && frame > 0 ? 8 : 4;
    enter_cell(58);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glEnable(GL_TEXTURE_2D);
    glRectf(-1, -1, 1, 1);
    glDisable(GL_TEXTURE_2D);
}

static void display(void)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, seed == 1 ? SIDE : INT_MAX, seed == 1 ? SIDE : INT_MAX);
    glClearColor(0, 0, (float)(frame % 2) / 8, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_lists();
    draw_long_strips();
    draw_arrays();
    draw_patch();
    draw_texture();
    glutSwapBuffers();
    if (++frame == 6)
        exit(EXIT_SUCCESS);
    glutPostRedisplay();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    seed = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    wish = argc > 2 ? argv[2] : wish;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(SIDE, SIDE);
    glutCreateWindow("vertices");
    make_lists();
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
