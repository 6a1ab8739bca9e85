/* Times FFTW where it is installed. It is loaded at run time, so glstep does not depend on it. */
#include "conformance/bench/measure.h"
#include "core/base/process.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

/* From fftw3.h. */
enum { FFTW_SIGN_FORWARD = -1, FFTW_FLAG_MEASURE = 0 };

typedef struct Fftw {
    void *(*allocate)(size_t bytes);
    void (*release)(void *memory);
    void *(*plan)(int rank, const int *sizes, int count, void *in, const int *in_sizes, int in_step,
                  int in_distance, void *out, const int *out_sizes, int out_step, int out_distance,
                  int sign, unsigned flags);
    void (*execute)(void *plan);
    void (*destroy)(void *plan);
    void (*clean_up)(void);
} Fftw;

static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool find_functions(void *library, Fftw *fftw)
{
    return find(library, "fftwf_malloc", &fftw->allocate) &&
           find(library, "fftwf_free", &fftw->release) &&
           find(library, "fftwf_plan_many_dft", &fftw->plan) &&
           find(library, "fftwf_execute", &fftw->execute) &&
           find(library, "fftwf_destroy_plan", &fftw->destroy) &&
           find(library, "fftwf_cleanup", &fftw->clean_up);
}

static double time_once(const Fftw *fftw, void *plan)
{
    double start = clock_seconds();
    fftw->execute(plan);
    return clock_seconds() - start;
}

static double time_plan(const Bench *bench, const Fftw *fftw, void *plan)
{
    size_t runs = measure_runs(bench, time_once(fftw, plan));
    double *seconds = arena_alloc(bench->arena, runs, sizeof *seconds);
    for (size_t i = 0; i < runs; i++)
        seconds[i] = time_once(fftw, plan);
    return median_ms(seconds, runs);
}

static void *make_plan(const Fftw *fftw, const FftProblem *problem, void *in, void *out)
{
    const int sizes[] = {(int)problem->rows, (int)problem->length};
    const int rank = problem->two_dimensional ? 2 : 1;
    return fftw->plan(rank, &sizes[2 - rank], (int)fft_batch(problem), in, NULL, 1, sizes[1], out,
                      NULL, 1, sizes[1], FFTW_SIGN_FORWARD, FFTW_FLAG_MEASURE);
}

/* Fills `result`, which has room for as much as `data`. */
static double time_transform(const Bench *bench, const Fftw *fftw, const FftProblem *problem,
                             const Array *data, Array *result)
{
    void *in = fftw->allocate(array_bytes(data));
    void *plan = in ? make_plan(fftw, problem, in, result->data) : NULL;
    double ms = NAN;
    if (plan) {
        /* Planning overwrites the input. */
        memcpy(in, data->data, array_bytes(data));
        ms = time_plan(bench, fftw, plan);
        fftw->destroy(plan);
    }
    fftw->release(in);
    return ms;
}

double measure_fftw(const Bench *bench, const FftProblem *problem, const Array *data,
                    const Array *expected, double bound)
{
    void *library = dlopen("libfftw3f.so.3", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return NAN;
    Fftw fftw = {0};
    double ms = NAN;
    if (find_functions(library, &fftw)) {
        Array result = {data->type, data->shape, fftw.allocate(array_bytes(data))};
        if (result.data)
            ms = time_transform(bench, &fftw, problem, data, &result);
        if (!isnan(ms) && !(compare_arrays(expected, &result).relative_l2 <= bound))
            ms = NAN;
        fftw.release(result.data);
        fftw.clean_up();
    }
    dlclose(library);
    return ms;
}
