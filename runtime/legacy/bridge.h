/* The bridge's own calls, beside those of <GL/gl.h>. One thread uses it at a time. */
#ifndef GLSTEP_RUNTIME_LEGACY_BRIDGE_H
#define GLSTEP_RUNTIME_LEGACY_BRIDGE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the program takes for its window. Draws to it go straight to that framebuffer. */
typedef struct BridgeWindow {
    unsigned framebuffer; /* 0, or one of your own framebuffer objects */
    int width;
    int height;
    int alpha_bits; /* a buffer with 0 bits is left alone, even if the framebuffer has it */
    int depth_bits;
    int stencil_bits;
    bool is_double;
} BridgeWindow;

/* Called for all that the bridge cannot do: a draw with no pass, a full pool, a call that was not
 * built in. That call then does nothing, and glGetError gives `error`. The description lasts until
 * the callback returns. */
typedef void BridgeCallback(unsigned error, const char *description, void *user);
void bridge_set_callback(BridgeCallback *callback, void *user);

/* Loads the programs in the current SC or ES context. Call it once, before any GL 1.x call. */
bool bridge_init(const BridgeWindow *window);
/* After the window has changed. The viewport stays, as in GL. */
void bridge_set_window(const BridgeWindow *window);

/* Draws what the bridge still holds, and is GL's swap of the buffers. Call it before you show a
 * frame. False if a call has failed since the last time, so that the frame lacks something and must
 * not be shown. It stays false once a pool has run out, or a call has failed that sets state or
 * fills a texture. */
bool bridge_end_frame(void);

/* For SC calls of your own. The first draws what is pending, and leaves the context in its initial
 * state with the window's framebuffer bound and the viewport over it. The second takes the context
 * back, in any state. GL 1.x state is untouched by both. */
void bridge_hand_over(void);
void bridge_take_over(void);

/* For a program with several GL contexts, which all draw in the one SC context. The first is 0, and
 * bridge_init() makes it current. Contexts with the same `group` share their objects. */
bool bridge_create_context(unsigned context, unsigned group);
bool bridge_use_context(unsigned context, const BridgeWindow *window);

#ifdef __cplusplus
}
#endif

#endif
