/* Fourier transforms on the GPU, in single precision, through one OpenGL API level.
 *
 * Five libraries have this header: link one of glstep-gl13, glstep-gl20, glstep-gles2,
 * glstep-glsc2 and glstep-gles31 (pkg-config --cflags --libs glstep-gles2).
 *
 * Results are NumPy's: the forward sign is negative, and the inverse divides by the size. Arrays
 * are stored row by row. A complex number is two floats, the real part first. */
#ifndef GLSTEP_FFT_H
#define GLSTEP_FFT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define GLSTEP_API __attribute__((visibility("default")))
#else
#define GLSTEP_API
#endif

/* Flags for glstep_fft_plan(), joined with |. 0 is a forward complex transform of each row. */
enum {
    GLSTEP_FFT_INVERSE = 1,
    /* Forward, rows of `length` floats give rows of length / 2 + 1 complex numbers. The inverse
     * goes the other way. */
    GLSTEP_FFT_REAL = 2,
    /* Transforms the columns too. */
    GLSTEP_FFT_2D = 4,
    /* Works in the calling thread's current GL context, and not in one of the plan's own. That
     * context must be current for every call on the plan. Its state is left as it was found. */
    GLSTEP_FFT_CURRENT_CONTEXT = 8
};

typedef enum glstep_status {
    GLSTEP_OK = 0,
    GLSTEP_INVALID = 1,     /* the arguments: a size that is no power of two, say */
    GLSTEP_UNSUPPORTED = 2, /* the level is missing, or the size is past its limits or memory */
    GLSTEP_FAILED = 3       /* the driver reported an error, or a program binary is unusable */
} glstep_status;

/* A function that takes one fills it in, unless it is NULL. */
typedef struct glstep_error {
    glstep_status status;
    char message[1020]; /* what is wrong and what would work; empty for GLSTEP_OK */
} glstep_error;

/* One thread at a time may use a plan. Different plans are independent. */
typedef struct glstep_fft glstep_fft;

/* Prepares a transform of `rows` rows of `length` points, or returns NULL. The length is from 2 on.
 * Except with glstep-gles31 it is a power of two, and for GLSTEP_FFT_2D so is `rows`. */
GLSTEP_API glstep_fft *glstep_fft_plan(size_t rows, size_t length, unsigned flags,
                                       glstep_error *error);

/* Uploads `in`, transforms it and reads the result into `out`, which may overlap `in`. It allocates
 * nothing. */
GLSTEP_API glstep_status glstep_fft_execute(glstep_fft *plan, const float *in, float *out,
                                            glstep_error *error);

/* Transforms from the start of the GL buffer `in` to the start of another, `out`, with no transfer.
 * `in` is not changed. The plan must have GLSTEP_FFT_CURRENT_CONTEXT. Only glstep-gles31 can do
 * this, and the other libraries return GLSTEP_UNSUPPORTED.
 *
 * It sees what earlier commands and shaders wrote, and does not wait for the GPU. As after
 * glDispatchCompute(), call glMemoryBarrier() with the bit for the way in which you next use `out`.
 */
GLSTEP_API glstep_status glstep_fft_execute_buffers(glstep_fft *plan, unsigned in, unsigned out,
                                                    glstep_error *error);

/* NULL is allowed. */
GLSTEP_API void glstep_fft_destroy(glstep_fft *plan);

/* The level of the library that is linked, such as "gles2". */
GLSTEP_API const char *glstep_fft_level(void);

#ifdef __cplusplus
}
#endif

#endif
