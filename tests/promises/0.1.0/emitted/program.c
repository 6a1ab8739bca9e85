/* Uses every name of decay.h, on other values than the pipeline's own. */
#include "context.h"
#include "decay.h"

#include <assert.h>
#include <string.h>

int main(void)
{
    const float level[DECAY_LEVEL_COUNT] = {2, 10, 18, 26, -6, -22, 802, 0};
    const float due[DECAY_REST_COUNT] = {2, 3, 4, 5, 1, -1, 102, 1.75F};
    const uint8_t bytes[DECAY_BYTES_COUNT] = {255, 0, 128, 7};
    assert(context_open(DESKTOP) && decay_init());
    decay_upload_level(level);
    decay_upload_bytes(bytes);
    /* Inputs stay until they are uploaded again. */
    for (int run = 0; run < 2; run++) {
        float rest[DECAY_REST_COUNT] = {0};
        uint8_t same_bytes[DECAY_SAME_BYTES_COUNT] = {0};
        assert(decay_run());
        decay_read_rest(rest);
        decay_read_same_bytes(same_bytes);
        assert(memcmp(rest, due, sizeof due) == 0 && memcmp(same_bytes, bytes, sizeof bytes) == 0);
    }
    assert(decay_error());
#if DESKTOP
    decay_destroy();
#endif
    context_close();
    return 0;
}
