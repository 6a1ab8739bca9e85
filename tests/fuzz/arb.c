/* Any bytes as a file of ARB assembly. What parses must lower to a valid tree. */
#include "shader/arb/lower.h"
#include "shader/tree/print.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error = {0};
    ArbPrograms programs = {0};
    const Bytes contents = {(const char *)data, size};
    if (arb_parse_file(&arena, "fuzz.arb", contents, &programs, &error) && !arb_detect(contents))
        abort();
    for (size_t i = 0; i < programs.count; i++) {
        Tree *tree = arb_lower(&arena, programs.items[i], (ArbPartner){0}).tree;
        if (!tree_to_shader(&arena, tree, NULL, &error))
            abort();
    }
    arena_free(&arena);
    return 0;
}
