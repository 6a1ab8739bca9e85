/* Loads what `glstep diff` compares. */
#include "cli/diff/diff.h"
#include "core/array/array_file.h"
#include "core/base/file.h"

#include <string.h>

static bool is_named_as_array(const char *path)
{
    static const char *const extensions[] = {".npy", ".txt", ".csv", ".png", ".ppm", ".pgm"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (string_equal(path_extension(path), extensions[i]))
            return true;
    }
    return false;
}

OperandKind operand_kind(Arena *arena, const char *text)
{
    if (path_is_folder(text))
        return path_exists(path_join(arena, text, "pipeline.yaml")) ? OPERAND_RUN : OPERAND_FOLDER;
    if (is_named_as_array(text) || (path_exists(text) && !path_is_yaml(text)))
        return OPERAND_ARRAY;
    return string_ends_with(text, "@cpu") ? OPERAND_CPU : OPERAND_RUN;
}

static bool add_file(Arena *arena, Operand *operand, const char *path, Error *error)
{
    const char *base = path_base(path);
    NamedArray named = {arena_copy(arena, base, strlen(base) - strlen(path_extension(base))),
                        array_load(arena, path, error)};
    vec_push(arena, &operand->arrays, named);
    if (!named.array && !is_named_as_array(path))
        error_hint(error,
                   "diff takes arrays, pipelines and cases. 'glstep equiv' compares shaders.");
    return named.array != NULL;
}

static bool load_folder(Arena *arena, Operand *operand, Error *error)
{
    Strings names = {0};
    if (!folder_list(arena, operand->text, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (string_ends_with(names.items[i], ".npy") &&
            !add_file(arena, operand, path_join(arena, operand->text, names.items[i]), error))
            return false;
    }
    return operand->arrays.count > 0 ||
           fail(error, ERROR_INPUT, "%s: the folder has no pipeline.yaml and no .npy file",
                operand->text);
}

bool operand_load(Arena *arena, Operand *operand, Error *error)
{
    const char *name = operand->text;
    if (operand->kind == OPERAND_ARRAY)
        return add_file(arena, operand, name, error);
    if (operand->kind == OPERAND_FOLDER)
        return load_folder(arena, operand, error);
    if (operand->kind == OPERAND_CPU)
        name = arena_copy(arena, name, strlen(name) - strlen("@cpu"));
    Trial *trial = &operand->trial;
    if (!trial_resolve(arena, name, NULL, operand->side.runners, trial, error))
        return false;
    operand->side =
        (Side){operand->side.runners, trial->level, trial->pipeline, trial->data.inputs};
    if (operand->kind == OPERAND_CPU) {
        operand->arrays = trial->data.expected;
        if (operand->arrays.count == 0)
            return fail(error, ERROR_USAGE, "%s has no goldens and no CPU reference", name);
    }
    return true;
}

Arrays operand_inputs(Arena *arena, const Operand *operand, const Operand *first,
                      const Arrays *given)
{
    Arrays inputs = {0};
    const Pipeline *pipeline = operand->side.pipeline;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        Array *array = arrays_find(given, port->name);
        const Port *twin =
            first->trial.pipeline ? pipeline_find_port(first->trial.pipeline, port->name) : NULL;
        if (!array && twin && shape_equal(twin->shape, port->shape)) {
            array = arrays_find(&first->trial.data.inputs, port->name);
            array = array ? array : (Array *)twin->data;
        }
        if (!array)
            array = arrays_find(&operand->trial.data.inputs, port->name);
        if (array && port->kind == PORT_INPUT)
            vec_push(arena, &inputs, (NamedArray){port->name, array});
    }
    return inputs;
}

bool operand_takes_inputs(const Operand *operand, const Arrays *given, Error *error)
{
    for (size_t i = 0; i < given->count; i++) {
        if (!arrays_find(&operand->side.inputs, given->items[i].name))
            return fail(error, ERROR_USAGE, "%s has no input '%s'", operand->text,
                        given->items[i].name);
    }
    return true;
}

bool operand_name_driver(const Operand *operand, ComparedSide *named, Error *error)
{
    const DriverInfo *driver = runners_driver(operand->side.runners, operand->side.level, error);
    if (driver)
        *named = (ComparedSide){operand->text, level_name(operand->side.level), driver->renderer};
    return driver != NULL;
}
