/* The same drawing code on a bridge. It uses every name of bridge.h. */
#include "bridge.h"
#include "context.h"

#include <GLSC2/glsc2.h>
#include <assert.h>

void draw(const unsigned char *picture, float gain, unsigned char *result);
void draw_in_fog(void);

static void count_fault(unsigned error, const char *description, void *user)
{
    assert(error == GL_INVALID_OPERATION && description[0]);
    ++*(int *)user;
}

int main(void)
{
    GLuint texture, framebuffer;
    assert(context_open(false));
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 2);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    const BridgeWindow window = {.framebuffer = framebuffer, .width = 4, .height = 2, .alpha_bits = 8,
                                 .depth_bits = 0, .stencil_bits = 0, .is_double = true};
    BridgeCallback *callback = count_fault;
    int faults = 0;
    bridge_set_callback(callback, &faults);
    assert(bridge_init(&window));
    bridge_set_window(&window);
    assert(bridge_create_context(1, 0) && bridge_use_context(1, &window));

    unsigned char picture[32], result[32], seen[32];
    for (int i = 0; i < 32; i++)
        picture[i] = (unsigned char)(248 - 8 * i);
    draw(picture, 0.25F, result);
    bridge_hand_over();
    glReadnPixels(0, 0, 4, 2, GL_RGBA, GL_UNSIGNED_BYTE, sizeof seen, seen);
    bridge_take_over();
    for (int i = 0; i < 32; i++)
        assert(result[i] == picture[i] / 4 + 1 && seen[i] == result[i]);
    assert(bridge_end_frame() && faults == 0);

    draw_in_fog();
    assert(!bridge_end_frame() && faults == 1);
    return 0;
}
