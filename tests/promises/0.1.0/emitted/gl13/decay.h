/* The pipeline 'decay' at the level gl13. */
#ifndef DECAY_H
#define DECAY_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes the GL objects, in the current context. Every call needs that context, in GL's initial
 * state but for what these calls have set. */
bool decay_init(void);

/* level: float32 of shape (8,). */
enum { DECAY_LEVEL_COUNT = 8 };
void decay_upload_level(const float *values);

/* bytes: uint8 of shape (4,). */
enum { DECAY_BYTES_COUNT = 4 };
void decay_upload_bytes(const uint8_t *values);

/* Computes the outputs from the inputs that were last uploaded. */
bool decay_run(void);

/* rest: float32 of shape (8,). */
enum { DECAY_REST_COUNT = 8 };
void decay_read_rest(float *values);

/* same-bytes: uint8 of shape (4,). */
enum { DECAY_SAME_BYTES_COUNT = 4 };
void decay_read_same_bytes(uint8_t *values);

/* Why the last call returned false. */
const char *decay_error(void);

void decay_destroy(void);

#ifdef __cplusplus
}
#endif

#endif
