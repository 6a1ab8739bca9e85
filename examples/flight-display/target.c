/* The display on OpenGL SC 2.0, with no desktop GL: this file takes the place of main.c, and
 * display.c and font.c run unchanged on a bridge (docs/bridge.md).   target FRAME.ppm */
#include "bridge.h"
#include "context.h"
#include "display.h"

#include <GLSC2/glsc2.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 360 };

static void on_fault(unsigned error, const char *description, void *user)
{
    (void)user;
    fprintf(stderr, "error 0x%04X: %s\n", error, description);
}

/* A real target would draw to its screen, which is framebuffer 0. */
static GLuint make_framebuffer(void)
{
    GLuint framebuffer, colors, stencils;
    glGenTextures(1, &colors);
    glBindTexture(GL_TEXTURE_2D, colors);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, WIDTH, HEIGHT);
    glGenRenderbuffers(1, &stencils);
    glBindRenderbuffer(GL_RENDERBUFFER, stencils);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencils);
    return framebuffer;
}

static bool save_frame(const char *path)
{
    static GLubyte pixels[HEIGHT][WIDTH][4];
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    /* SC calls of one's own stand between these two. */
    bridge_hand_over();
    glReadnPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, sizeof pixels, pixels);
    bridge_take_over();
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(pixels[HEIGHT - 1 - i / WIDTH][i % WIDTH], 1, 3, file);
    return fclose(file) == 0;
}

int main(int argc, char **argv)
{
    const Flight flight = {4, 16.7799F, 347, 142, 4480, "ALT HOLD"};
    if (argc != 2 || !context_open(false))
        return 2;
    const BridgeWindow window = {make_framebuffer(), WIDTH, HEIGHT, .stencil_bits = 8};
    bridge_set_callback(on_fault, NULL);
    if (!bridge_init(&window))
        return 1;
    display_start();
    display_draw(&flight, WIDTH, HEIGHT);
    return bridge_end_frame() && save_frame(argv[1]) ? 0 : 1;
}
