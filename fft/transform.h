/* One version of the FFT at work on a driver: made once for a plan, then run any number of times
 * with no allocation. The libraries and the runners both use it. */
#ifndef GLSTEP_FFT_TRANSFORM_H
#define GLSTEP_FFT_TRANSFORM_H

#include "core/session/session.h"
#include "fft/version.h"

typedef struct Transform Transform;

/* The session and the plan must outlive it. `shaders` stands for the version's own. `notes`, which
 * may be NULL, learns why a program binary was made anew. */
Transform *transform_create(Arena *arena, Session *session, const FftVersion *version,
                            const EmbeddedFile *shaders, const FftPlan *plan, Strings *notes,
                            Error *error);
/* NULL is allowed. */
void transform_destroy(Transform *transform);

/* `in` and `out` hold the plan's arrays of those names, and may overlap. */
bool transform_execute(const Transform *transform, const float *in, float *out, Error *error);
/* The same between GL buffers of the session's context, for a version that has `run_between`. */
bool transform_execute_between(const Transform *transform, Name in, Name out, Error *error);

/* Its parts, for a caller that looks at checkpoints or takes times. They need an entered session,
 * and come between the version's `begin` and transform_check(). */
void transform_upload(const Transform *transform, const float *in);
void transform_run_passes(const Transform *transform, size_t first, size_t end);
void transform_read(const Transform *transform, const FftArray *array, float *numbers);
/* Turns a pending GL error into ours. */
bool transform_check(const Transform *transform, Error *error);

#endif
