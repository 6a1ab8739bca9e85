/* Writes the stored goldens from the CPU references, and the examples' pictures. scripts/goldens
 * runs it. */
#include "conformance/cases/trial.h"
#include "core/array/array_file.h"
#include "core/base/file.h"
#include "core/base/install.h"

#include <stdio.h>

static const struct {
    const char *file;
    size_t width;
    size_t height;
} pictures[] = {
    {"box/image.png", 160, 90},     {"gaussian/image.png", 160, 90},
    {"laplace/image.png", 160, 90}, {"sobel/image.png", 160, 90},
    {"median/image.png", 160, 90},  {"cockpit/camera.png", 1920, 1080},
};

static bool save_in_examples(Arena *arena, const Array *array, const char *name, Error *error)
{
    return array &&
           array_save(array, path_join(arena, install_data(arena, "examples"), name), error);
}

static bool write_pictures(Arena *arena, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        const Signal signal = {.kind = SIGNAL_PICTURE,
                               .type = ELEMENT_UINT8,
                               .shape = {3, {pictures[i].height, pictures[i].width, 3}},
                               .high = UINT8_MAX};
        if (!save_in_examples(arena, signal_generate(arena, &signal, error), pictures[i].file,
                              error))
            return false;
    }
    return true;
}

static bool write_case_goldens(Arena *arena, const Case *subject, const CaseData *data,
                               Error *error)
{
    for (size_t i = 0; i < subject->goldens.count; i++) {
        const CaseArray *golden = &subject->goldens.items[i];
        const Array *array = arrays_find(&data->expected, golden->name);
        if (!array)
            return fail_at(error, ERROR_INPUT, golden->location, "no CPU reference gives '%s'",
                           golden->name);
        if (!array_save(array, path_join(arena, subject->folder, golden->file), error))
            return false;
    }
    return true;
}

/* An example keeps each golden beside its pipeline, under the output's name. */
static bool write_example_goldens(Arena *arena, const CaseData *data, Error *error)
{
    const char *example = data->subject->pipeline;
    const char *folder = path_is_yaml(example) ? path_folder(arena, example) : example;
    for (size_t i = 0; i < data->expected.count; i++) {
        const NamedArray *golden = &data->expected.items[i];
        const bool is_image = pipeline_find_port(data->pipeline, golden->name)->is_image;
        const char *name =
            arena_format(arena, "%s/%s.%s", folder, golden->name, is_image ? "png" : "npy");
        const Array *array =
            is_image ? array_convert(arena, golden->array, ELEMENT_UINT8, error) : golden->array;
        if (!save_in_examples(arena, array, name, error))
            return false;
    }
    return true;
}

static bool write_goldens(Arena *arena, const Case *subject, Error *error)
{
    const bool is_plain_example = subject->is_example && subject->reference &&
                                  subject->inputs.count == 0 && subject->turn == 0;
    if (subject->goldens.count == 0 && !is_plain_example)
        return true;
    Case computed = *subject;
    computed.goldens.count = 0;
    CaseData data;
    return case_data_load(arena, &computed, &data, error) &&
           write_case_goldens(arena, subject, &data, error) &&
           (!is_plain_example || write_example_goldens(arena, &data, error));
}

int main(void)
{
    SCRATCH_ARENA(arena);
    Cases cases = {0};
    Error error = {0};
    bool ok = write_pictures(&arena, &error) && cases_load_corpus(&arena, &cases, &error);
    for (size_t i = 0; ok && i < cases.count; i++)
        ok = write_goldens(&arena, cases.items[i], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return ok ? 0 : 1;
}
