/* glstep view: hands over to glstep-view (cli/view/), so that all else runs without GLUT or X. */
#include "cli/common.h"

#include "core/base/file.h"
#include "core/base/install.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *viewer = install_helper(arena, "glstep-view");
    if (!path_exists(viewer)) {
        error_set(error, ERROR_UNSUPPORTED,
                  "this glstep was built without freeglut, so it has no viewer");
        error_hint(error, "Install it (on Debian: freeglut3-dev), and configure and build again.");
        return exit_status_of(error);
    }
    Strings words = {0};
    vec_push(arena, &words, viewer);
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        vec_push(arena, &words, arena_format(arena, "--%s=%s", given.option->name, given.value));
    }
    vec_push(arena, &words, "--");
    for (size_t i = 0; i < arguments->operands.count; i++)
        vec_push(arena, &words, arguments->operands.items[i]);
    vec_push(arena, &words, NULL);
    execv(viewer, (char *const *)words.items);
    error_set(error, ERROR_UNSUPPORTED, "cannot start %s: %s", viewer, strerror(errno));
    return exit_status_of(error);
}

const Subcommand view_command = {
    .name = "view",
    .usage = "CASE|PIPELINE [OTHER] [--level A,B] [--driver A,B]",
    .summary = "show two levels side by side in a window, pass by pass",
    .description =
        "Opens a window with one case or pipeline at two levels, or with two pipelines, and their "
        "difference. The levels default to the oldest that takes it, and gles2, or with --driver "
        "to the oldest on both sides. A depth-tested display, such as the cockpit, plays.\n\n"
        "The left and right arrows move pass by pass, Home and End go to either end, d goes to "
        "the first difference, c picks a channel, the wheel zooms, space pauses and q quits. The "
        "values under the pointer are shown, and a click prints them.",
    .example =
        "glstep view cockpit\nglstep view examples/sobel --level gl13,glsc2\nglstep view old new\n"
        "glstep view examples/sobel --driver llvmpipe,softpipe",
    .options =
        (const Option[]){
            {"level", 0, "A,B", "the levels or steps to show; one alone sets the second"},
            OPTION_DECODE,
            OPTION_DRIVERS,
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {0},
        },
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
