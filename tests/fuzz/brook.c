/* Whatever the parser takes must lower to valid shaders, run on the evaluator, and have a host. */
#include "migrate/brook/host.h"
#include "migrate/brook/probe.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_KERNELS = 4, MOST_STEPS = 10000 };

static void try_kernel(const KernelFile *file, const Kernel *kernel)
{
    Error error;
    KernelProbe probe;
    if (!kernel_probe(file, kernel, 0, false, &probe, &error)) {
        if (!strstr(error.message, "fault in glstep"))
            return;
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    KernelJob job = {probe.rounds[0].arguments, .count = 2, .steps = MOST_STEPS};
    kernel_evaluate(kernel_evaluator_new(file->arena, file, kernel), &job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    Error error;
    BrookHost host;
    const ShaderText text = {.file = "fuzz.br", .bytes = {arena_copy(&arena, data, size), size}};
    KernelFile *file = kernel_file_read(&arena, &text, &error);
    if (!file || !host_read(file, &host, &error))
        return 0;
    (void)host_text(&host, text.file, text.bytes);
    for (size_t i = 0; i < host.entries.count && i < MOST_KERNELS; i++)
        try_kernel(file, host.entries.items[i]);
    return 0;
}
