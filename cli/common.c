#include "cli/common.h"

#include "core/array/array_file.h"
#include "core/level/extensions.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/brook/expand.h"

#include <stdio.h>
#include <string.h>

bool option_level(const Arguments *arguments, const char *name, Level *level, Error *error)
{
    const char *value = option_value(arguments, name);
    return !value || level_parse(value, level, error);
}

bool option_levels(const Arguments *arguments, bool levels[LEVEL_COUNT], Error *error)
{
    const bool given = option_given(arguments, "level");
    const Strings names = option_list(arguments, "level");
    for (Level level = 0; level < LEVEL_COUNT; level++)
        levels[level] = !given;
    if (given && names.count == 0)
        return fail(error, ERROR_USAGE, "--level names no level");
    for (size_t i = 0; i < names.count; i++) {
        Level level;
        if (!level_parse_any(names.items[i], &level, error))
            return false;
        levels[level] = true;
    }
    return true;
}

static bool option_commands(const Arguments *arguments, RunnerOptions *options, Error *error)
{
    const Strings assignments = option_values(arguments, "runner");
    for (size_t i = 0; i < assignments.count; i++) {
        if (!runner_options_add(options, assignments.items[i], error))
            return false;
    }
    if (!option_number(arguments, "timeout", &options->timeout_seconds, error))
        return false;
    if (option_given(arguments, "timeout") && !(options->timeout_seconds > 0))
        return fail(error, ERROR_USAGE, "--timeout takes a number of seconds above 0");
    return true;
}

bool option_runners(const Arguments *arguments, RunnerOptions *options, Error *error)
{
    const Strings drivers = option_values(arguments, "driver");
    if (drivers.count > 1)
        return fail(error, ERROR_USAGE, "--driver takes one driver here");
    return (drivers.count == 0 || mesa_driver_parse(drivers.items[0], &options->driver, error)) &&
           option_commands(arguments, options, error);
}

bool option_side_runners(const Arguments *arguments, Level shared, RunnerOptions sides[2],
                         Error *error)
{
    const Strings drivers = option_list(arguments, "driver");
    if (drivers.count > 2 || (drivers.count == 0 && option_given(arguments, "driver")))
        return fail(error, ERROR_USAGE, "--driver takes one or two drivers");
    sides[0] = (RunnerOptions){0};
    if (!option_commands(arguments, &sides[0], error))
        return false;
    sides[1] = sides[0];
    for (size_t i = 0; i < drivers.count; i++) {
        if (!mesa_driver_parse(drivers.items[i], &sides[2 - drivers.count + i].driver, error))
            return false;
    }
    const Strings assignments = option_values(arguments, "runner");
    const char *last = NULL;
    for (size_t i = 0; shared < LEVEL_COUNT && i < assignments.count; i++) {
        RunnerOptions one = {0};
        if (runner_options_add(&one, assignments.items[i], error) && one.commands[shared]) {
            sides[0].commands[shared] = last;
            last = one.commands[shared];
        }
    }
    return true;
}

Runners *runners_from_arguments(const Arguments *arguments, Error *error)
{
    RunnerOptions options = {0};
    return option_runners(arguments, &options, error) ? runners_create(&options) : NULL;
}

bool option_profile(const Arguments *arguments, const Profile **profile, Error *error)
{
    const char *name = option_value(arguments, "profile");
    *profile = name ? profile_load(arguments->arena, name, error) : NULL;
    return !name || *profile;
}

bool option_extensions(const Arguments *arguments, Level level, EsExtensions offered,
                       EsExtensions *extensions, Error *error)
{
    Arena *arena = arguments->arena;
    const Strings names = option_list(arguments, "extensions");
    const EsExtensions possible = level_extensions(level);
    if (option_given(arguments, "extensions") && (!possible || names.count == 0))
        return possible ? fail(error, ERROR_USAGE, "--extensions names no extension")
                        : fail(error, ERROR_USAGE, "--extensions is for gles2 and glsc2, not %s",
                               level_name(level));
    EsExtensions named = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (string_equal(names.items[i], "all")) {
            named |= es_extensions_usable(possible & offered);
        } else if (!es_extensions_add(&named, names.items[i], (Location){0}, error)) {
            error->kind = ERROR_USAGE;
            return false;
        }
    }
    *extensions = es_extensions_complete(named);
    if (named & ~possible) {
        error_set(error, ERROR_USAGE, "%s cannot have %s", level_name(level),
                  es_extensions_text(arena, named & ~possible, " or "));
        error_hint(error, "It can have %s.", es_extensions_text(arena, possible, ", "));
        return false;
    }
    return !(*extensions & ~offered) ||
           fail(error, ERROR_USAGE, "the profile's GPU does not list %s",
                es_extensions_text(arena, *extensions & ~offered, " or "));
}

bool option_verified_extensions(const Arguments *arguments, Level level, const Profile *profile,
                                Runners *runners, EsExtensions *extensions, Error *error)
{
    if (!option_extensions(arguments, level, profile_extensions(profile), extensions, error))
        return false;
    const Strings names = option_list(arguments, "extensions");
    if (!strings_contain(&names, "all"))
        return true;
    const DriverInfo *driver = runners_driver(runners, level, error);
    if (!driver)
        return false;
    const EsExtensions usable = es_extensions_usable(*extensions & driver->extensions);
    const EsExtensions lost = *extensions & ~usable & ~es_extensions_assumed();
    if (lost)
        fprintf(stderr, "note: 'all' leaves out what this %s driver lacks: %s\n", level_name(level),
                es_extensions_text(arguments->arena, lost, ", "));
    *extensions = usable;
    return true;
}

bool option_steps(const Arguments *arguments, StepOptions *options, Error *error)
{
    const Strings choices = option_list(arguments, "pack");
    for (size_t i = 0; i < choices.count; i++) {
        if (!step_options_add_packing(arguments->arena, options, choices.items[i], error))
            return false;
    }
    size_t loop_limit = options->loop_limit;
    if (!option_count(arguments, "loop-limit", 1, MAX_LOOP_LIMIT, &loop_limit, error))
        return false;
    options->loop_limit = (unsigned)loop_limit;
    return true;
}

bool option_added_steps(const Arguments *arguments, StepList *steps, Error *error)
{
    const Strings names = option_list(arguments, "step");
    for (size_t i = 0; i < names.count; i++) {
        Step step;
        if (!step_parse(names.items[i], &step, error))
            return false;
        if (!step_info(step)->is_on_request)
            return fail(
                error, ERROR_USAGE,
                "give either a level or --step %s: only fuse can be added to a level's steps",
                names.items[i]);
        if (steps->count < STEP_COUNT)
            steps->items[steps->count++] = step;
    }
    return true;
}

bool option_decode(const Arguments *arguments, AlignOptions *options, Error *error)
{
    const char *choice = option_value(arguments, "decode");
    StepOptions parsed = {0};
    if (!choice)
        return true;
    if (!step_options_add_packing(arguments->arena, &parsed, choice, error))
        return false;
    options->encoding = parsed.packing.items[0].encoding;
    options->scale = parsed.packing.items[0].scale;
    return !parsed.packing.items[0].texture ||
           fail(error, ERROR_USAGE, "--decode takes one encoding for all textures, not '%s'",
                choice);
}

bool option_inputs(const Arguments *arguments, Arrays *inputs, Error *error)
{
    const Strings assignments = option_values(arguments, "input");
    for (size_t i = 0; i < assignments.count; i++) {
        const char *text = assignments.items[i];
        const char *equals = strchr(text, '=');
        if (!equals || equals == text || equals[1] == '\0')
            return fail(error, ERROR_USAGE, "--input takes NAME=FILE, not '%s'", text);
        const char *name = arena_copy(arguments->arena, text, (size_t)(equals - text));
        if (arrays_find(inputs, name))
            return fail(error, ERROR_USAGE, "the input '%s' is given twice", name);
        Array *array = array_load(arguments->arena, equals + 1, error);
        if (!array)
            return false;
        vec_push(arguments->arena, inputs, (NamedArray){name, array});
    }
    return true;
}

Pipeline *load_given_pipeline(const Arguments *arguments, const char *path, Error *error)
{
    Arrays inputs = {0};
    return option_inputs(arguments, &inputs, error)
               ? pipeline_open(arguments->arena, path, &inputs, option_values(arguments, "set"),
                               error)
               : NULL;
}

void print_notes(const Strings *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        fprintf(stderr, "note: %s\n", notes->items[i]);
}
