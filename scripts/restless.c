/* For scripts/displays: a user who keeps uncovering a program's window. With RESIZE in the
 * environment, that user also drags its corner twice. It is loaded with LD_PRELOAD, and acts when
 * the program has taken all its events, so at the same frames in each run. */
#include <X11/Xlib.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SHRINKING_TURN = 2, GROWING_TURN = 290, LAST_TURN = 330 };

static Window first_window;
static XWindowAttributes at_first;

static void find_next(const char *name, void *function)
{
    const void *address = dlsym(RTLD_NEXT, name);
    memcpy(function, &address, sizeof address);
}

int XMapWindow(Display *display, Window window)
{
    static int (*next)(Display *, Window);
    find_next("XMapWindow", &next);
    if (first_window == None && XGetWindowAttributes(display, window, &at_first))
        first_window = window;
    return next(display, window);
}

static void resize(Display *display, int width_in_ninths, int height_in_ninths)
{
    XResizeWindow(display, first_window, (unsigned)(at_first.width * width_in_ninths / 9),
                  (unsigned)(at_first.height * height_in_ninths / 9));
}

int XPending(Display *display)
{
    static int (*next)(Display *);
    static int turn;
    if (!next)
        find_next("XPending", &next);
    const int count = next(display);
    if (count > 0 || first_window == None)
        return count;
    if (++turn == LAST_TURN)
        exit(EXIT_SUCCESS);
    const bool resizes = (turn == SHRINKING_TURN || turn == GROWING_TURN) && getenv("RESIZE");
    if (resizes)
        resize(display, turn == GROWING_TURN ? 10 : 4, turn == GROWING_TURN ? 11 : 3);
    XEvent event = {.xexpose = {.type = Expose, .window = first_window, .width = 1, .height = 1}};
    XSendEvent(display, first_window, False, ExposureMask, &event);
    XSync(display, False);
    /* The program must hear of a new size before it draws again. */
    return resizes ? next(display) : 0;
}
