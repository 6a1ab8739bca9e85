#include "conformance/cases/capture_settings.h"

#include "core/yaml/writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SETTINGS_VERSION = 1, LARGEST_STATUS = 255 };

static const char file_name[] = "capture.yaml";

#define OPTION_KEYS                                                                                \
    "seconds", "frames", "widen_halves", "ignore_errors", "repeatable", "with_frames"

static bool read_options(const YamlNode *map, CaptureSettings *settings, Error *error)
{
    const YamlNode *seconds = yaml_find(map, "seconds");
    return yaml_get_double(seconds, &settings->seconds, error) &&
           (!seconds || (isfinite(settings->seconds) && settings->seconds > 0) ||
            yaml_fail(seconds, error, "this must be a number above 0")) &&
           yaml_get_size(yaml_find(map, "frames"), 1, SIZE_MAX, &settings->frames, error) &&
           yaml_get_bool(yaml_find(map, "widen_halves"), &settings->widens_halves, error) &&
           yaml_get_bool(yaml_find(map, "repeatable"), &settings->is_repeatable, error) &&
           yaml_get_bool(yaml_find(map, "with_frames"), &settings->with_frames, error) &&
           yaml_get_bool(yaml_find(map, "ignore_errors"), &settings->ignores_errors, error);
}

bool capture_settings_parse(const YamlNode *map, CaptureSettings *settings, Error *error)
{
    *settings = (CaptureSettings){.seconds = CAPTURE_DEFAULT_SECONDS};
    return yaml_expect_map(map, YAML_KEYS(OPTION_KEYS), error) &&
           read_options(map, settings, error);
}

/* A capture with no such file has these facts only as sentences. */
static void take_note(const char *note, CaptureSettings *settings)
{
    static const char exited[] = "The program exited with status ";
    static const char stopped[] = "The program was stopped after ";
    if (string_starts_with(note, exited))
        settings->exit_status = (int)strtol(note + strlen(exited), NULL, 10);
    if (string_starts_with(note, stopped) && strtod(note + strlen(stopped), NULL) > 0) {
        settings->seconds = strtod(note + strlen(stopped), NULL);
        settings->was_stopped = true;
    }
    if (string_starts_with(note, "Substitution: ") && strstr(note, "16F"))
        settings->widens_halves = true;
}

bool capture_settings_load(const char *folder, const Pipeline *pipeline, CaptureSettings *settings,
                           Error *error)
{
    SCRATCH_ARENA(scratch);
    *settings = (CaptureSettings){.seconds = CAPTURE_DEFAULT_SECONDS};
    for (size_t i = 0; i < pipeline->notes.count; i++)
        take_note(pipeline->notes.items[i], settings);
    const char *path = path_join(&scratch, folder, file_name);
    if (!path_exists(path))
        return true;
    Bytes contents;
    const YamlNode *root =
        file_read_inside(&scratch, folder, file_name, YAML_MAX_BYTES, &contents, error)
            ? yaml_parse(&scratch, path, contents, error)
            : NULL;
    return root && yaml_expect_version(root, "version", SETTINGS_VERSION, error) &&
           yaml_expect_map(root, YAML_KEYS("version", OPTION_KEYS, "exit_status", "stopped"),
                           error) &&
           read_options(root, settings, error) &&
           yaml_get_int(yaml_find(root, "exit_status"), 0, LARGEST_STATUS, &settings->exit_status,
                        error) &&
           yaml_get_bool(yaml_find(root, "stopped"), &settings->was_stopped, error);
}

void capture_settings_add(Arena *arena, const CaptureSettings *settings, Bundle *bundle)
{
    YamlWriter writer = {.text = {.arena = arena}};
    yaml_put_comment(&writer, "How the program was run. `glstep verify` runs its ports likewise.");
    yaml_put_integer(&writer, "version", SETTINGS_VERSION);
    yaml_put_double(&writer, "seconds", settings->seconds);
    if (settings->frames > 0)
        yaml_put_integer(&writer, "frames", (long long)settings->frames);
    if (settings->widens_halves)
        yaml_put_bool(&writer, "widen_halves", true);
    if (settings->is_repeatable)
        yaml_put_bool(&writer, "repeatable", true);
    if (settings->with_frames)
        yaml_put_bool(&writer, "with_frames", true);
    if (settings->ignores_errors)
        yaml_put_bool(&writer, "ignore_errors", true);
    if (settings->exit_status != 0)
        yaml_put_integer(&writer, "exit_status", settings->exit_status);
    if (settings->was_stopped)
        yaml_put_bool(&writer, "stopped", true);
    vec_push(arena, bundle, (BundleFile){file_name, yaml_finish(&writer)});
}
