/* SC code that shares a context with a bridge. faults.c calls it. */
#include "bridge.h"
#include "context.h"

#include <GLSC2/glsc2.h>
#include <string.h>

bool open_window(BridgeWindow *window, int side);
bool has_initial_values(void);
void paint_corner_and_spoil_state(void);

enum { VALUES = 11 };

static GLint initial_values[VALUES][4];

static void ask_values(GLint values[VALUES][4])
{
    static const GLenum names[VALUES] = {
        GL_COLOR_CLEAR_VALUE, GL_DEPTH_CLEAR_VALUE, GL_STENCIL_CLEAR_VALUE, GL_BLEND_SRC_RGB,
        GL_BLEND_DST_ALPHA,   GL_DEPTH_FUNC,        GL_STENCIL_FUNC,        GL_STENCIL_BACK_FAIL,
        GL_STENCIL_REF,       GL_CULL_FACE_MODE,    GL_POLYGON_OFFSET_UNITS};
    for (int i = 0; i < VALUES; i++)
        glGetIntegerv(names[i], values[i]);
}

bool has_initial_values(void)
{
    GLint values[VALUES][4] = {{0}};
    ask_values(values);
    return memcmp(values, initial_values, sizeof values) == 0;
}

bool open_window(BridgeWindow *window, int side)
{
    GLuint texture;
    *window = (BridgeWindow){.width = side, .height = side};
    if (!context_open(false))
        return false;
    ask_values(initial_values);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);
    glGenFramebuffers(1, &window->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, window->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return true;
}

void paint_corner_and_spoil_state(void)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glViewport(0, 0, 1, 1);
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
