/* An X display for a program that is recorded. */
#ifndef GLSTEP_CAPTURE_DISPLAY_H
#define GLSTEP_CAPTURE_DISPLAY_H

#include "core/base/process.h"

typedef struct VirtualDisplay {
    Process server;
    char setting[32]; /* DISPLAY=:N, or empty if the user's own display serves */
} VirtualDisplay;

/* Starts Xvfb unless DISPLAY names a server. Call display_stop() whether or not it succeeds. */
bool display_start(VirtualDisplay *display, Error *error);
void display_stop(VirtualDisplay *display);

#endif
