/* Uses dial.h, on other values than the pipeline's own. */
#include "context.h"
#include "dial.h"

#include <GLSC2/glsc2.h>
#include <assert.h>
#include <string.h>

static void gives(float first, float last)
{
    float y[DIAL_Y_COUNT] = {0};
    dial_read_y(y);
    assert(dial_count_y() == 3 && y[0] == first && y[2] == last && y[3] == 0);
}

int main(void)
{
    const float x[DIAL_X_COUNT] = {1, 0, -2}, shift[2] = {0.25F, 0.75F};
    const uint8_t lamp[DIAL_LAMP_COUNT] = {200, 100, 50, 25};
    uint8_t frame[DIAL_FRAME_COUNT] = {0};
    assert(!dial_run() && dial_status() == DIAL_NOT_READY && dial_error()[0]);
    assert(context_open(false) && dial_init());

    /* Parameters, their ranges and conditions */
    assert(!dial_set_gain(9) && dial_status() == DIAL_OUT_OF_RANGE);
    assert(dial_set_gain(8) && dial_set_turns(4) && !dial_run() && dial_status() == DIAL_OUT_OF_RANGE);
    assert(dial_set_gain(3) && dial_set_turns(1) && dial_set_shift(shift) && dial_set_length(3));
    assert(dial_count_x() == 3);
    dial_upload_x(x);
    dial_upload_lamp(lamp);
    assert(dial_run() && dial_status() == DIAL_OK && dial_host_error() == 0);
    gives(4, -5);

    assert(dial_reset() && dial_step() && dial_step());
    gives(13, -14);

    assert(DIAL_STAGES == 2 && dial_stage(0));
    gives(4, -5);
    assert(dial_stage(1));
    dial_read_frame(frame);
    assert(memcmp(frame, lamp, sizeof lamp) == 0);

    /* The host's own texture and framebuffer */
    GLuint textures[2], framebuffer;
    const uint8_t own[4] = {1, 2, 3, 4};
    glGenTextures(2, textures);
    for (int i = 0; i < 2; i++) {
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, DIAL_DRAW_WIDTH, DIAL_DRAW_HEIGHT);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, DIAL_LAMP_WIDTH, DIAL_LAMP_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, own);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[0], 0);
    dial_use_lamp(&textures[1]);
    assert(DIAL_LAMP_PLANES == 1 && dial_draw(framebuffer));
    glReadnPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof frame, frame);
    assert(memcmp(frame, own, sizeof own) == 0);
    context_close();
    return 0;
}
