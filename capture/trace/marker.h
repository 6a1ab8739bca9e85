/* What glstep and its preloaded library say to each other. The library writes into the trace
 * itself, with glStringMarkerGREMEDY, which apitrace records and does not pass on. So a trace holds
 * all that is known of its run, in order. */
#ifndef GLSTEP_CAPTURE_TRACE_MARKER_H
#define GLSTEP_CAPTURE_TRACE_MARKER_H

/* A marker is one of these and then its contents. The number is the version. */

/* The bytes that a read-back wrote, from its pointer on. None if the call failed. */
#define MARKER_PIXELS "glstep 1 pixels "
/* It follows the swap or flush that showed a frame: the width and height in decimal, a zero byte,
 * and RGB bytes from the top row on. Nothing if they could not be read. */
#define MARKER_FRAME "glstep 1 frame "
/* The driver's words for a GL error. It is nested in the call that failed. */
#define MARKER_ERROR "glstep 1 error "
/* A sentence about one substitution. */
#define MARKER_STAND_IN "glstep 1 stand-in "
/* A drawable's handle, its red bits and its alpha bits, in decimal. Its samples, 1 for double
 * buffering and its depth bits may follow. */
#define MARKER_WINDOW "glstep 1 window "
/* The program has saved a binary: its hash in decimal, its vertex shader and its fragment shader,
 * with zero bytes between them. */
#define MARKER_SAVED_BINARY "glstep 1 saved-binary "
/* It stands for glProgramBinary: the binary's hash and the program's name, in decimal. */
#define MARKER_LOADED_BINARY "glstep 1 loaded-binary "
/* It follows a glLinkProgram that failed: the program's name, in decimal. */
#define MARKER_FAILED_LINK "glstep 1 failed-link "

/* A colour buffer in a replay, as RGBA floats or bytes. Its width and height come first, in
 * decimal, and a zero byte. */
#define MARKER_PROBE "glstep 1 probe "

/* A sentence about how the run went. */
#define MARKER_NOTE "glstep 1 note "

/* What no trace can hold goes as a line into the file that this variable names. Standard error
 * would not do, since a script may send that elsewhere. */
#define PRELOAD_NEWS "GLSTEP_CAPTURE_NEWS"
/* The program uses EGL under apitrace's GLX library, or the reverse. */
#define PRELOAD_OTHER_API "glstep 1 other-api\n"
/* This process uses GL while another one is traced. */
#define PRELOAD_LEFT_OUT "glstep 1 left-out\n"
/* The program has shown a frame that was not saved. */
#define PRELOAD_FRAME_PASSED "glstep 1 frame-passed\n"

/* With no number of frames, a program is ended when so many, or so many bytes, have been saved. */
enum { FRAMES_UNASKED = 300, FRAMES_UNASKED_MIB = 256, FRAMES_MAX_MIB = 2048 };

/* Environment variables. */
#define PRELOAD_SAVE_FRAMES "GLSTEP_CAPTURE_SAVE_FRAMES" /* never, unless-read or always */
#define PRELOAD_REPEATABLE "GLSTEP_CAPTURE_REPEATABLE"   /* fix the clocks and the process id */
#define PRELOAD_FRAMES "GLSTEP_CAPTURE_FRAMES"           /* end the program after so many */
#define PRELOAD_UNATTENDED "GLSTEP_CAPTURE_UNATTENDED"   /* nobody can see its windows */
#define PRELOAD_PROBE "GLSTEP_CAPTURE_PROBE"   /* the player takes snapshots: "X Y ..." or "" */
#define PRELOAD_REPLAY "GLSTEP_CAPTURE_REPLAY" /* the program is apitrace's player */
#define PRELOAD_RESPELLER "GLSTEP_CAPTURE_RESPELLER"     /* the path of glstep-respell */
#define PRELOAD_NO_BINARIES "GLSTEP_CAPTURE_NO_BINARIES" /* no program binary loads */
#define PRELOAD_WIDEN "GLSTEP_CAPTURE_WIDEN" /* 1: floats of 32 bits stand in for those of 16 */
/* If set, a display gets only the stand-ins whose sentences are in it. */
#define PRELOAD_STAND_INS "GLSTEP_CAPTURE_STAND_INS"

#endif
