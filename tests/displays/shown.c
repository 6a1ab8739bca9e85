/* A dial that only draws in its window. Its words choose how:
 *
 *   single   a single-buffered window, which it flushes twice a frame
 *   timer    a GLUT timer asks for each frame
 *   patient  that timer first waits for the clock to move
 *   samples  a multisampled window
 *   grow     the window grows after the first frame
 *   pick     it selects, and reads a pixel back, in each frame
 *   blurred  the accumulation buffer mixes each frame with the one before
 *   short    it exits after three frames
 *   late     the needle is one frame behind
 *   bare     there is no tick mark
 *   flicker  a square goes to the front buffer only, where a pipeline has one image for both
 *   refused  a draw with three things that no pipeline has
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 96, HEIGHT = 64, FACE = 7 };

static char **words;
static int frame;

static int has(const char *word)
{
    for (char **each = words; *each; each++) {
        if (strcmp(*each, word) == 0)
            return 1;
    }
    return 0;
}

static void make_face(void)
{
    glNewList(FACE, GL_COMPILE);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        glColor3f(0, 0.1F * (float)i, 0.4F);
        glTexCoord2i(i / 2, (i + 1) / 2 % 2);
        glVertex2f(i < 2 ? -0.75F : 0.75F, i == 1 || i == 2 ? 0.75F : -0.75F);
    }
    glEnd();
    glEndList();
}

static void draw_face(void)
{
    static const GLubyte texels[] = {255, 200, 150, 100};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 4, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glCallList(FACE);
    glDisable(GL_TEXTURE_2D);
}

static void draw_needle(void)
{
    const int time = glutGet(GLUT_ELAPSED_TIME) - (has("late") && frame > 0 ? 16 : 0);
    glPushMatrix();
    glRotatef((float)time, 0, 0, 1);
    glColor3f(1, 1, 0);
    glRectf(0, -0.07F, 0.7F, 0.07F); /* the needle */
    glPopMatrix();
}

/* Its colour comes from the process id and from each of the clocks. */
static void draw_lamp(void)
{
    struct timeval day;
    struct timespec steady;
    gettimeofday(&day, NULL);
    clock_gettime(CLOCK_MONOTONIC, &steady);
    srand((unsigned)(getpid() + time(NULL) + clock() + day.tv_usec + steady.tv_nsec));
    glColor3ub((GLubyte)rand(), (GLubyte)rand(), 255); // NOLINT(cert-msc30-c,cert-msc50-cpp)
    glRectf(-1, 0.75F, -0.75F, 1);
}

static void blur(void)
{
    if (frame == 0) {
        glClearAccum(0.25F, 0, 0.125F, 0);
        glClear(GL_ACCUM_BUFFER_BIT);
    }
    glAccum(GL_MULT, 0.5F);
    glAccum(GL_ACCUM, 0.375F);
    glScissor(8, 4, 40, 30);
    glEnable(GL_SCISSOR_TEST);
    glAccum(frame == 1 ? GL_LOAD : GL_ADD, 0.0625F);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glAccum(GL_RETURN, 1.5F);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void pick(void)
{
    GLuint hits[16];
    glSelectBuffer(16, hits);
    glRenderMode(GL_SELECT);
    glRectf(-1, -1, 1, 1);
    glRenderMode(GL_RENDER);
#ifdef READS
    glReadPixels(WIDTH / 2, HEIGHT / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, hits);
#endif
}

static void draw_refused(void)
{
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_CLAMP);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 0.25F);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    draw_face();
}

static void ask_again(int value)
{
    const time_t start = time(NULL);
    while (value && time(NULL) == start)
        continue;
    glutPostRedisplay();
}

static void display(void)
{
    /* Neither this nor the scale below may reach the saved frame. */
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    glClear(GL_COLOR_BUFFER_BIT);
    if (has("vast")) {
        glPushAttrib(GL_VIEWPORT_BIT);
        glViewport(-1000000, 0, 8, 8);
        glRectf(0, 0, 1, 1);
        glPopAttrib();
    }
    draw_face();
    draw_needle();
    glColor3f(1, 1, 1);
    if (!has("bare"))
        glRectf(-0.5F, -0.5F, -0.25F, -0.25F); /* the tick */
    draw_lamp();
    if (has("blurred"))
        blur();
    if (has("pick"))
        pick();
    if (has("refused"))
        draw_refused();
    if (has("flicker")) {
        glDrawBuffer(GL_FRONT);
        glRectf(0.5F, -1, 1, -0.5F); /* the flicker */
        glDrawBuffer(GL_BACK);
    }
    glPixelTransferf(GL_RED_SCALE, 0.5F);
    if (has("single"))
        glFinish();
    glutSwapBuffers();
    GLfloat scale = 0;
    glGetFloatv(GL_RED_SCALE, &scale);
    if (scale != 0.5F || glGetError() != GL_NO_ERROR)
        abort();
    glPixelTransferf(GL_RED_SCALE, 1);
    if (frame == 2 && has("short"))
        exit(0);
    if (frame++ == 0 && has("grow"))
        glutReshapeWindow(WIDTH + 32, HEIGHT);
    else if (has("timer"))
        glutTimerFunc(30, ask_again, has("patient"));
    else
        glutPostRedisplay();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    words = argv;
    glutInitDisplayMode((has("single") ? GLUT_SINGLE : GLUT_DOUBLE) |
                        (has("blurred") ? GLUT_ACCUM : 0) |
                        (has("samples") ? GLUT_MULTISAMPLE : 0));
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("dial");
    glFlush();
    make_face();
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
