/* glstep info */
#include "cli/common.h"
#include "conformance/mediump.h"
#include "core/base/file.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *title;
    size_t offset;
} rows[] = {
    {"largest texture", offsetof(Limits, texture_size)},
    {"texture units", offsetof(Limits, texture_units)},
    {"vertex texture units", offsetof(Limits, vertex_texture_units)},
    {"render targets", offsetof(Limits, draw_buffers)},
    {"attributes", offsetof(Limits, attributes)},
    {"varying vectors", offsetof(Limits, varying_vectors)},
    {"vertex uniform vectors", offsetof(Limits, vertex_uniform_vectors)},
    {"fragment uniform vectors", offsetof(Limits, fragment_uniform_vectors)},
    {"binary formats", offsetof(Limits, binary_formats)},
};

static void print_limits(const DriverInfo *const drivers[LEVEL_COUNT])
{
    printf("\n%-24s", "");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (drivers[level])
            printf(" %7s", level_name(level));
    }
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        printf("\n%-24s", rows[row].title);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            int value;
            if (!drivers[level])
                continue;
            memcpy(&value, (const char *)&drivers[level]->limits + rows[row].offset, sizeof value);
            printf(" %7d", value);
        }
    }
    putchar('\n');
}

/* Each level that has precisions gets its measured bits, and the rest 0. A driver's claim can be
 * wrong, and SC makes none. */
static void print_precisions(Runners *runners, const DriverInfo *const drivers[LEVEL_COUNT],
                             int bits[LEVEL_COUNT])
{
    Error reasons[LEVEL_COUNT] = {0};
    printf("%-24s", "fragment mantissa bits");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (!drivers[level])
            continue;
        if (level_has(level, FEATURE(ESSL)) &&
            runners_measure_mantissa(runners, level, &bits[level], &reasons[level]))
            printf(" %7d", bits[level]);
        else
            printf(" %7s", "-");
    }
    putchar('\n');
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (bits[level] == 0 && reasons[level].kind != ERROR_NONE)
            printf("\nThe precision at %s could not be measured: %s\n", level_name(level),
                   reasons[level].message);
    }
}

static void print_compute_limits(ComputeLimits limits)
{
    printf("       %d threads and %d bytes of shared memory a group, buffers of %d bytes\n",
           limits.threads, limits.shared_bytes, limits.buffer_bytes);
}

/* For a level that is wanted. */
static bool is_named(const Arguments *arguments, Level level)
{
    RunnerOptions options = {0};
    return option_given(arguments, "level") ||
           (option_runners(arguments, &options, &(Error){0}) && options.commands[level]);
}

static ExitStatus describe(const Arguments *arguments, Runners *runners,
                           const bool wanted[LEVEL_COUNT], int bits[LEVEL_COUNT])
{
    const DriverInfo *drivers[LEVEL_COUNT] = {0};
    bool any = false, all = true, has_table = false;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (!wanted[level])
            continue;
        Error reason;
        const DriverInfo *driver = runners_driver(runners, level, &reason);
        drivers[level] = level_is_fft_only(level) ? NULL : driver;
        has_table |= drivers[level] != NULL;
        if (driver)
            printf("%-6s %s, %s\n       %s\n", level_name(level), driver->vendor, driver->renderer,
                   driver->version);
        else
            printf("%-6s unavailable: %s\n", level_name(level), reason.message);
        if (driver && level_is_fft_only(level))
            print_compute_limits(driver->limits.compute);
        any |= driver != NULL;
        /* A script that gives a board's runners, and no --level, asks nothing of compute shaders.
         */
        all &= driver != NULL || (level_is_fft_only(level) && !is_named(arguments, level));
    }
    if (has_table) {
        print_limits(drivers);
        print_precisions(runners, drivers, bits);
    }
    const bool is_choosy = option_given(arguments, "level") || option_given(arguments, "runner");
    return (is_choosy ? all : any) ? EXIT_AGREES : EXIT_CANNOT_RUN;
}

static bool check_profile_option(const Arguments *arguments, const bool wanted[LEVEL_COUNT],
                                 Error *error)
{
    if (!option_given(arguments, "profile"))
        return true;
    const char *path = option_value(arguments, "profile");
    if (profile_is_built_in(arguments->arena, path))
        return fail(error, ERROR_USAGE,
                    "'%s' is a built-in profile, and here --profile names a file to write", path);
    return wanted[LEVEL_GLES2] || wanted[LEVEL_GLSC2] ||
           fail(error, ERROR_USAGE,
                "a profile is taken from gles2 or glsc2, and --level names neither");
}

/* A board may have only the SC runner. */
static bool write_profile(const Arguments *arguments, Runners *runners,
                          const bool wanted[LEVEL_COUNT], const int bits[LEVEL_COUNT], Error *error)
{
    const char *path = option_value(arguments, "profile");
    RunnerOptions options = {0};
    if (!option_runners(arguments, &options, error))
        return false;
    const bool from_sc =
        !wanted[LEVEL_GLES2] ||
        (wanted[LEVEL_GLSC2] && options.commands[LEVEL_GLSC2] && !options.commands[LEVEL_GLES2]);
    const Level level = from_sc ? LEVEL_GLSC2 : LEVEL_GLES2;
    const DriverInfo *driver = runners_driver(runners, level, error);
    if (!driver || !file_write(path, profile_text(arguments->arena, driver, bits[level]), error))
        return false;
    printf("\nwrote the profile of %s to %s\n", driver->renderer, path);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    bool wanted[LEVEL_COUNT];
    Runners *runners =
        option_levels(arguments, wanted, error) && check_profile_option(arguments, wanted, error)
            ? runners_from_arguments(arguments, error)
            : NULL;
    if (!runners)
        return exit_status_of(error);
    int bits[LEVEL_COUNT] = {0};
    ExitStatus status = describe(arguments, runners, wanted, bits);
    if (option_given(arguments, "profile") &&
        !write_profile(arguments, runners, wanted, bits, error))
        status = exit_status_of(error);
    runners_destroy(runners);
    return status;
}

const Subcommand info_command = {
    .name = "info",
    .usage = "[--level L,..] [--profile FILE] [--runner LEVEL=COMMAND]",
    .summary = "show each level's driver and limits",
    .description =
        "Starts each level's runner, and shows its driver and that driver's limits, or why "
        "this machine lacks the level. At gles2 and glsc2 it measures the precision with a draw.",
    .example =
        "glstep info\nglstep info --level gles2 --runner 'gles2=ssh board glstep-runner-gles2'",
    .options =
        (const Option[]){
            {"level", 0, "L,..", "show only these levels"},
            {"profile", 0, "FILE",
             "also write the limits at gles2 as a profile, for --profile elsewhere"},
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {0},
        },
    .run = run,
};
