/* The pipeline 'dial' at the level glsc2. */
/* The driver must have GL_OES_rgb8_rgba8, which dial_init() checks. */
/* float32 keeps normal numbers, infinities and NaN; subnormals and -0 become 0 in a shader */
#ifndef DIAL_H
#define DIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call that does GL work sets all the state that it relies on. It puts back your framebuffer and
 * viewport, and leaves every switch, mask and binding as in a new context. README.md has the list.
 * A function with `use` in its name takes textures of yours, or NULL to go back to the array. */

/* Makes the GL objects, in the current context. Every call that does GL work needs that context. */
bool dial_init(void);

/* A setter refuses a value outside its range, and then keeps the old one. The next call that
 * does GL work checks what must hold of the values together. */

/* gain: from 0 to 8, at first 2. */
bool dial_set_gain(float value);

/* shift: 2 numbers, each finite. */
bool dial_set_shift(const float *values);

/* turns: from 0 to 4, at first 1. */
bool dial_set_turns(int value);

/* length: from 1 to 4, at first 4. */
bool dial_set_length(int value);

/* x: float32 of shape length. The constant is the most numbers that it can have, and the first
 * function gives how many it has now. */
enum { DIAL_X_COUNT = 4 };
size_t dial_count_x(void);

void dial_upload_x(const float *values);

/* In place of the array: your GL_TEXTURE_2D texture like old, of the format rgba8 with the
 * encoding float32. */
enum { DIAL_X_PLANES = 1, DIAL_X_WIDTH = 4, DIAL_X_HEIGHT = 1 };
void dial_use_x(const unsigned int *names);

/* lamp: uint8 of shape (1, 1, 4). */
enum { DIAL_LAMP_COUNT = 4 };
void dial_upload_lamp(const uint8_t *values);

/* In place of the array: your GL_TEXTURE_2D texture like bulb, of the format rgba8. */
enum { DIAL_LAMP_PLANES = 1, DIAL_LAMP_WIDTH = 1, DIAL_LAMP_HEIGHT = 1 };
void dial_use_lamp(const unsigned int *names);

/* Computes the outputs from the inputs that were last uploaded. */
bool dial_run(void);

/* A run is a reset and a step. A reset zeroes the textures, uploads the inputs, and does what
 * else comes before the first loop. */
bool dial_reset(void);

/* A step does the rest, on the textures as the last call left them. It takes an input again only
 * if you have uploaded it since. */
bool dial_step(void);

/* A run in stages, so that your code can make an input from an output. Call them in order, from
 * 0. */
/* Stage 0 takes x, and gives y. */
/* Stage 1 takes lamp, and gives frame. */
enum { DIAL_STAGES = 2 };
bool dial_stage(int number);

/* Draws 'frame' into the lower left of your framebuffer, or of the window if that is 0, and
 * reads nothing back. */
enum { DIAL_DRAW_WIDTH = 1, DIAL_DRAW_HEIGHT = 1 };
bool dial_draw(unsigned int framebuffer);

/* y: float32 of shape length. The constant is the most numbers that it can have, and the first
 * function gives how many it has now. */
enum { DIAL_Y_COUNT = 4 };
size_t dial_count_y(void);

void dial_read_y(float *values);

/* In place of the array: your GL_TEXTURE_2D texture like old, of the format rgba8 with the
 * encoding float32. */
enum { DIAL_Y_PLANES = 1, DIAL_Y_WIDTH = 4, DIAL_Y_HEIGHT = 1 };
void dial_use_y(const unsigned int *names);

/* frame: uint8 of shape (1, 1, 4). */
enum { DIAL_FRAME_COUNT = 4 };
void dial_read_frame(uint8_t *values);

/* In place of the array: your GL_TEXTURE_2D texture like screen, of the format rgba8. */
enum { DIAL_FRAME_PLANES = 1, DIAL_FRAME_WIDTH = 1, DIAL_FRAME_HEIGHT = 1 };
void dial_use_frame(const unsigned int *names);

typedef enum {
    DIAL_OK, /* all is well */
    DIAL_NOT_READY, /* a call came before init, or out of its order */
    DIAL_OUT_OF_RANGE, /* a value is outside its range, or breaks a condition */
    DIAL_UNSUPPORTED, /* the driver lacks an extension, or is too small */
    DIAL_BAD_PROGRAM, /* a shader or a binary does not load */
    DIAL_BAD_TARGET, /* the driver cannot draw to a texture or a framebuffer */
    DIAL_NO_MEMORY, /* in the driver */
    DIAL_GL_ERROR, /* GL refused a call of this code */
    DIAL_CONTEXT_LOST, /* the GPU was reset; init again, in a new context */
    DIAL_LOOP_LIMIT /* a shader's loop was cut short; only a checking build can tell */
} dial_Status;

/* How the last call that returns a bool ended, and if it failed, why. */
dial_Status dial_status(void);

const char *dial_error(void);

/* The error of your own GL calls that the last call found waiting, or 0. */
unsigned int dial_host_error(void);

#ifdef __cplusplus
}
#endif

#endif
