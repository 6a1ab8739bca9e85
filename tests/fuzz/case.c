#include "conformance/cases/case.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Cases cases = {0};
    Error error;
    cases_parse(&arena, "cases.yaml", (Bytes){(const char *)data, size}, &cases, &error);
    for (size_t i = 0; i < cases.count; i++) {
        for (size_t j = 0; j < cases.items[i]->inputs.count; j++) {
            const CaseArray *input = &cases.items[i]->inputs.items[j];
            if (!input->file && shape_elements(input->signal.shape) <= 1024)
                signal_generate(&arena, &input->signal, &error);
        }
    }
    arena_free(&arena);
    return 0;
}
