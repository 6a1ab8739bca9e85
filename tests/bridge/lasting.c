/* What outlasts a call or a frame: names, deleted buffers, and the gap that a failed draw leaves.
 * It runs on the bridge of vertices.c, and prints what it sees. The argument says where a draw
 * fails. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8, NAMES = 12, ROUNDS = 20 };

static const char *wish = "";

static bool wants(const char *name)
{
    return strcmp(wish, name) == 0;
}

static void print_pixel(const char *label)
{
    GLubyte pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    printf("%s: %d %d %d\n", label, pixel[0], pixel[1], pixel[2]);
}

static void print_lists(GLuint first)
{
    for (GLuint i = 0; i <= NAMES; i++)
        printf("%d", glIsList(first + i));
    printf("\n");
}

static void use_names(void)
{
    const GLuint first = glGenLists(NAMES);
    print_lists(first);
    glNewList(first + 2, GL_COMPILE);
    glEndList();
    glDeleteLists(first + 5, 2);
    print_lists(first);
    glDeleteLists(first + 1, 7);
    print_lists(first);
    glDeleteLists(first, NAMES);
    print_lists(first);
}

static GLuint fill_buffer(float right)
{
    const float corners[4][2] = {{-1, -1}, {right, -1}, {right, 1}, {-1, 1}};
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    return name;
}

/* The second buffer may get the first one's name. There are more rounds than the pool has places.
 */
static void draw_from_deleted_buffers(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        GLuint arrays = 0;
        glGenVertexArrays(1, &arrays);
        glBindVertexArray(arrays);
        const GLuint held = fill_buffer(1);
        glBindVertexArray(0);
        glDeleteBuffers(1, &held);
        const GLuint other = fill_buffer(-1);
        glBindVertexArray(arrays);
        glColor3ub((GLubyte)round, 255, 0);
        glDrawArrays(GL_QUADS, 0, 4);
        glDeleteVertexArrays(1, &arrays);
        glDeleteBuffers(1, &other);
    }
    print_pixel("deleted buffer");
}

static void fail_a_draw(void)
{
    GLuint names[2];
    glGenTextures(1, &names[0]);
    glBindTexture(GL_TEXTURE_2D, names[0]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (wants("texture")) {
        glGenFramebuffers(1, &names[1]);
        glBindFramebuffer(GL_FRAMEBUFFER, names[1]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, names[0], 0);
    }
    if (wants("list")) {
        (void)fill_buffer(1);
        glNewList(1, GL_COMPILE);
        glDrawArrays(GL_QUADS, 0, 8);
        glEndList();
        return;
    }
    glEnable(GL_FOG);
    glRecti(-1, -1, 1, 1);
    glDisable(GL_FOG);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (wants("copy"))
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 4, 4);
}

static void display(void)
{
    if (wants("")) {
        use_names();
        draw_from_deleted_buffers();
    } else {
        fail_a_draw();
        glutSwapBuffers();
        glClearColor(1, 1, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glutSwapBuffers();
        print_pixel("the next frame"); /* the window keeps what it has shown */
    }
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    wish = argc > 1 ? argv[1] : wish;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(SIDE, SIDE);
    glutCreateWindow("lasting");
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
