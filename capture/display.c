#include "capture/display.h"

#include "core/base/file.h"

#include <stdlib.h>
#include <string.h>

enum { START_SECONDS = 60 };

/* A container often inherits a DISPLAY that names a local server which is not there. */
static bool has_display(void)
{
    enum { LONGEST_LIST = 1 << 26 };
    const char *name = getenv("DISPLAY");
    if (!name || name[0] != ':')
        return name && name[0] != '\0';
    SCRATCH_ARENA(arena);
    Bytes sockets;
    Error unreadable;
    const char *path = arena_format(&arena, "/tmp/.X11-unix/X%lu", strtoul(name + 1, NULL, 10));
    return path_exists(path) ||
           !file_read(&arena, "/proc/net/unix", LONGEST_LIST, &sockets, &unreadable) ||
           strstr(sockets.data, arena_format(&arena, "@%s\n", path));
}

bool display_start(VirtualDisplay *display, Error *error)
{
    /* It picks a free number and prints it when it is ready. With only its abstract socket, it
     * leaves no file behind however it ends. */
    static const char *const words[] = {"Xvfb",      "-displayfd",   "1",         "-screen",
                                        "0",         "1600x1200x24", "-nolisten", "tcp",
                                        "-nolisten", "unix",         "-noreset",  NULL};
    *display = (VirtualDisplay){0};
    if (has_display())
        return true;
    const ProcessOptions options = {.words = words, .output = STREAM_PIPE, .errors = STREAM_PIPE};
    if (!process_start(&display->server, &options, error)) {
        error_hint(error, "Install the package xvfb, or set DISPLAY.");
        return false;
    }
    const double deadline = clock_seconds() + START_SECONDS;
    char setting[sizeof display->setting] = "DISPLAY=:";
    for (size_t at = strlen(setting); at + 1 < sizeof setting; at++) {
        if (!process_read(&display->server, setting + at, 1, deadline, error))
            break;
        if (setting[at] == '\n') {
            memcpy(display->setting, setting, at);
            return true;
        }
    }
    display_stop(display);
    error_set(error, ERROR_UNSUPPORTED, "Xvfb did not start");
    error_add_log(error, display->server.last_errors);
    return false;
}

void display_stop(VirtualDisplay *display)
{
    process_stop(&display->server);
}
