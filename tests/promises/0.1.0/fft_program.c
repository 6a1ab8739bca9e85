/* Uses every name of glstep/fft.h. Its argument is the level that it is linked with. */
#include <glstep/fft.h>

#include <assert.h>
#include <math.h>
#include <string.h>

static void transform(size_t rows, size_t length, unsigned flags, const float *in, const float *due,
                      size_t count)
{
    float out[16];
    glstep_error error;
    glstep_fft *plan = glstep_fft_plan(rows, length, flags, &error);
    assert(plan && error.status == GLSTEP_OK && error.message[0] == '\0');
    assert(glstep_fft_execute(plan, in, out, NULL) == GLSTEP_OK);
    for (size_t i = 0; i < count; i++)
        assert(fabsf(out[i] - due[i]) < 1e-5F);
    glstep_fft_destroy(plan);
}

static glstep_status refusal(size_t length, unsigned flags)
{
    /* A library with a larger glstep_error would write into `after`. */
    struct {
        glstep_error error;
        char after[64];
    } memory;
    memset(&memory, 'x', sizeof memory);
    assert(!glstep_fft_plan(1, length, flags, &memory.error));
    assert(memory.error.message[0] && memchr(memory.error.message, 0, sizeof memory.error.message));
    assert(memory.after[0] == 'x' && memcmp(memory.after, memory.after + 1, 63) == 0);
    return memory.error.status;
}

int main(int argc, char **argv)
{
    const float real[] = {1, 2, 3, 4}, points[] = {1, 0, 2, 0, 3, 0, 4, 0};
    const float spectrum[] = {10, 0, -2, 2, -2, 0, -2, -2};
    assert(argc == 2 && strcmp(glstep_fft_level(), argv[1]) == 0);
    transform(1, 4, 0, points, spectrum, 8);
    transform(1, 4, GLSTEP_FFT_INVERSE, spectrum, points, 8);
    transform(1, 4, GLSTEP_FFT_REAL, real, spectrum, 6);
    transform(1, 4, GLSTEP_FFT_REAL | GLSTEP_FFT_INVERSE, spectrum, real, 4);
    transform(2, 2, 0, points, (const float[]){3, 0, -1, 0, 7, 0, -1, 0}, 8);
    transform(2, 2, GLSTEP_FFT_2D, points, (const float[]){10, 0, -2, 0, -4, 0, 0, 0}, 8);
    assert(refusal(6, 0) == GLSTEP_INVALID);
    assert(refusal((size_t)1 << 30, 0) == GLSTEP_UNSUPPORTED);
    assert(refusal(4, GLSTEP_FFT_CURRENT_CONTEXT) == GLSTEP_INVALID); /* none is current */
    glstep_fft_destroy(NULL);
    return 0;
}
