/* On the flight display's bridge: what it cannot do must be an error and a callback, and must draw
 * nothing. mixed.c has the SC side. */
#include "bridge.h"

#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8 };

bool open_window(BridgeWindow *window, int side);
bool has_initial_values(void);
void paint_corner_and_spoil_state(void);

static char last_fault[1024];

static void on_fault(unsigned error, const char *description, void *user)
{
    (void)error, (void)user;
    snprintf(last_fault, sizeof last_fault, "%s", description);
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "FAILED: %s (the last fault: %s)\n", what, last_fault);
        exit(EXIT_FAILURE);
    }
}

static void require_fault(GLenum error, const char *words)
{
    require(glGetError() == error && strstr(last_fault, words), words);
    require(!bridge_end_frame(), "the frame is marked");
}

static bool has_color(int x, GLubyte red, GLubyte green, GLubyte blue)
{
    GLubyte pixel[4];
    glReadPixels(x, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0] == red && pixel[1] == green && pixel[2] == blue;
}

static void test_faults(void)
{
    glEnable(GL_FOG);
    glRecti(-1, -1, 1, 1);
    require_fault(GL_INVALID_OPERATION,
                  "no capture has a pass for this draw: polygons, fog GL_EXP");
    require(has_color(0, 0, 0, 0), "a draw with no pass draws nothing");
    require(bridge_end_frame(), "the next frame is whole");
    glDisable(GL_FOG);

    glBegin(GL_POINTS);
    require(!bridge_end_frame() && strstr(last_fault, "between glBegin"), "a block must end first");
    glEnd();
    require(glGetError() == GL_INVALID_OPERATION && bridge_end_frame(), "and then all is well");

    glAccum(GL_LOAD, 1);
    require_fault(GL_INVALID_OPERATION, "glAccum was not built into the bridge");
    require(!bridge_end_frame(), "no frame is whole after a call whose effect may last");

    for (int round = 0; round < 10000; round++) {
        glNewList(100000, GL_COMPILE);
        glColor3f(1, 0, 0);
        glEndList();
        glDeleteLists(100000, 1);
    }
    require(glGetError() == GL_NO_ERROR, "deleted lists make room");
    for (GLuint name = 1; name < 100000 && !strstr(last_fault, "BRIDGE_LISTS"); name++) {
        glNewList(name, GL_COMPILE);
        glEndList();
    }
    require_fault(GL_OUT_OF_MEMORY, "BRIDGE_LISTS is used up");
}

static void test_hand_over(void)
{
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColor3f(0, 1, 0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 4);
    glRecti(-1, -1, 0, 1);
    bridge_hand_over();
    require(has_initial_values(), "SC code finds the values of a new context");
    paint_corner_and_spoil_state();
    glBegin(GL_POINTS);
    require(strstr(last_fault, "bridge_hand_over"), "the bridge draws nothing meanwhile");
    bridge_take_over();
    glRecti(0, -1, 1, 1);
    require(has_color(0, 0, 0, 255), "SC code draws over what came before");
    require(has_color(1, 0, 255, 0) && has_color(SIDE - 1, 0, 255, 0), "GL 1.x state has lasted");
}

/* The window has no alpha bits, though its framebuffer has, and holds 0 there. */
static void test_blending(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA);
    glColor3f(1, 0, 1);
    glRecti(-1, -1, 1, 1);
    glDisable(GL_BLEND);
    require(has_color(1, 255, 0, 255), "blending takes the window's alpha for 1");
    glClear(GL_COLOR_BUFFER_BIT);
}

static void test_lost_state(void)
{
    bridge_hand_over();
    glClearColor(1, 0, 0, 1);
    bridge_take_over();
    require_fault(GL_INVALID_OPERATION, "bridge_hand_over");
    require(!bridge_end_frame(), "no frame is whole after state was lost in a hand-over");
}

/* No frame is whole after either test, so an argument chooses the second. */
int main(int argc, char **argv)
{
    (void)argv;
    BridgeWindow window;
    bridge_set_callback(on_fault, NULL);
    require(open_window(&window, SIDE) && bridge_init(&window), "the bridge starts");
    glClear(GL_COLOR_BUFFER_BIT);
    test_blending();
    if (argc > 1)
        test_lost_state();
    else
        test_faults();
    test_hand_over();
    return EXIT_SUCCESS;
}
