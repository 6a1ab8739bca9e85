/* Fuzzes lint's scanner of C and C++, and the way from it into the shader parsers. */
#include "migrate/lint/lint.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Two names stand for gl.xml, which takes too long to read for each input. */
    ApiName names[] = {{.name = "glTexImage2D", .stem = "glTexImage2D", .is_call = true},
                       {.name = "GL_FLOAT", .stem = "GL_FLOAT", .in_level[LEVEL_GLSC2] = true}};
    Arena arena = {0};
    Registry registry = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        map_put(&arena, &registry.names, names[i].name, &names[i]);
    Lint lint = {.arena = &arena, .level = LEVEL_GLSC2, .registry = &registry};
    Error error;
    if (lint_contents(&lint, "input.cpp", (Bytes){(const char *)data, size}, &error)) {
        lint_finish(&lint);
        char *report = NULL;
        size_t length = 0;
        FILE *stream = open_memstream(&report, &length);
        lint_print(&lint, stream);
        if (fclose(stream) != 0 || length == 0)
            abort();
        free(report);
    }
    arena_free(&arena);
    return 0;
}
