/* Holds a compiled kernel to the CPU's evaluation of its source. */
#ifndef GLSTEP_CONFORMANCE_BROOK_CHECK_H
#define GLSTEP_CONFORMANCE_BROOK_CHECK_H

#include "conformance/runner.h"
#include "migrate/brook/project.h"

typedef struct KernelVerdict {
    size_t values; /* that the probe's outputs have */
    /* Those that the source pins down. The rest are undefined, depend on rounding, or take too
     * long. */
    size_t judged;
    size_t wrong;
    const char *first_wrong; /* in lines, for people; NULL if none is */
    const char *unchecked;   /* an output, or a lane of one, with no judged value; else NULL */
    const char *obstacle;    /* a sentence on why that is, or NULL */
    VEC(Location) unreached; /* code that no judged value went through */
    Strings cautions;
} KernelVerdict;

typedef struct KernelRequest {
    const Kernel *kernel;
    Level level;
    unsigned loop_limit;
} KernelRequest;

/* Takes the kernel through the steps for the level, gives it its binaries, and checks it. */
bool kernel_port(KernelRequest request, Runners *runners, PortedKernel *ported,
                 KernelVerdict *verdict, Error *error);

typedef struct KernelChecks {
    Strings lines;     /* one for each kernel */
    Strings unchecked; /* the names of those that have an output with no certain value */
    bool agree;        /* none is wrong */
} KernelChecks;

/* Checks each kernel that a pipeline's programs were made of, at gl20 and before any step. */
bool pipeline_check_kernels(const Pipeline *pipeline, Runners *runners, KernelChecks *checks,
                            Error *error);

/* "sum agrees with its source on 1152 of 1152 values", or what is wrong or was not checked. */
NEVER_NULL const char *kernel_verdict_text(Arena *arena, const Kernel *kernel,
                                           const KernelVerdict *verdict);

#endif
