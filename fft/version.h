/* What each level's fft.c offers: the GL calls that carry out a plan. A transform goes
 *
 *     make_program or load_program, for each kernel
 *     create
 *         begin; upload, for each transfer; run_passes; read_back, for each transfer
 *     destroy
 *
 * fft/transform.c makes these calls on a driver, and conformance/fft/record.c records them. */
#ifndef GLSTEP_FFT_VERSION_H
#define GLSTEP_FFT_VERSION_H

#include "core/base/embedded.h"
#include "core/level/device.h"
#include "fft/plan.h"

/* The GL objects of one plan. Each level defines its own. */
typedef struct Fft Fft;

typedef struct FftVersion {
    FftStyle style;
    const EmbeddedFile *shaders;

    bool (*check_driver)(Error *error);
    /* `files` has the names of `shaders`. */
    Program (*read_shaders)(Arena *arena, const EmbeddedFile *files, const char *kernel);
    /* In its place where kernels are generated. */
    Program (*write_shader)(Arena *arena, const EmbeddedFile *files, const FftKernel *kernel);
    ProgramMaker programs;

    /* `programs` has one for each kernel. They and the plan must outlive the result. The plan's
     * textures are the first that it generates, which is how a recording knows their names. A lack
     * of memory ends it at once, so it allocates before it makes any GL object. */
    Fft *(*create)(Arena *arena, const FftPlan *plan, const DeviceProgram *programs, Error *error);
    void (*destroy)(Fft *fft); /* NULL where the API cannot delete */

    /* Sets the state in which the FFT differs from a new context. */
    void (*begin)(void);
    /* `texels` is the transfer's region, row by row, in the plan's style. */
    void (*upload)(const Fft *fft, const FftTransfer *transfer, const void *texels);
    /* From the pass `first` up to, but not with, the pass `end`. */
    void (*run_passes)(const Fft *fft, size_t first, size_t end);
    void (*read_back)(const Fft *fft, const FftTransfer *transfer, void *texels);
    /* All the passes, between two of the caller's GL buffers. NULL where points lie in textures. */
    bool (*run_between)(const Fft *fft, Name in, Name out, Error *error);
} FftVersion;

/* A library or a runner links one of them. */
extern const FftVersion gl13_fft;
extern const FftVersion gl20_fft;
extern const FftVersion gles2_fft;
extern const FftVersion glsc2_fft;
extern const FftVersion gles31_fft;

/* For the versions' errors. */

/* `offered` is GL_EXTENSIONS. */
bool fft_require_extension(const char *offered, const char *extension, Error *error);
/* `status` is that of glCheckFramebufferStatus(). Returns false. */
bool fft_fail_to_attach(const FftPlan *plan, const FftFramebuffer *targets, unsigned status,
                        Error *error);

#endif
