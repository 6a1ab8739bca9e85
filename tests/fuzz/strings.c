/* Fuzzes the search for shaders in C strings, and for the stages of one text. */
#include "shader/load/c_strings.h"
#include "shader/load/load.h"
#include "shader/load/stages.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_text(Arena *arena, const ShaderText *text)
{
    Error error;
    arb_read(arena, text, &(ArbPrograms){0}, &error);
    const StageTexts stages = stages_split(arena, text);
    for (size_t i = 0; i < stages.count; i++)
        glsl_load(arena, (ShaderTexts){&stages.items[i].text, 1, 1}, stages.items[i].stage,
                  (GlslOptions){0}, &(GlslReading){0}, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    /* With no ShaderFiles, no input can name a file to include. */
    const ShaderText file = {.file = "fuzz", .bytes = {arena_copy(&arena, data, size), size}};
    CStrings strings = {0};
    read_text(&arena, &file);
    if (c_strings_find(&arena, &file, &strings, &(Error){0})) {
        for (size_t i = 0; i < strings.list.count; i++)
            read_text(&arena, &strings.list.items[i]->text);
    }
    return 0;
}
