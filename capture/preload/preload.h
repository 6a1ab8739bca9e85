/* The library that `glstep capture` loads ahead of apitrace's. It defines a few GL functions, and
 * each goes on to apitrace's function of the same name. It links no GL library, so that it serves
 * GLX and EGL programs alike, and its state is global because GL's calls carry none. */
#ifndef GLSTEP_CAPTURE_PRELOAD_PRELOAD_H
#define GLSTEP_CAPTURE_PRELOAD_PRELOAD_H

#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES

/* Every function that these declare and this library defines is exported. */
#pragma GCC visibility push(default)
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#pragma GCC visibility pop

#include "capture/trace/marker.h"
#include "capture/trace/pixels.h"

#define EXPORTED __attribute__((visibility("default")))

typedef void (*Procedure)(void);

/* The definition of a function that comes after this library's. */
Procedure next_procedure(const char *name);
#define NEXT(function) ((__typeof__(&(function)))next_procedure(#function))
/* The driver's own function, which apitrace does not see. */
Procedure driver_procedure(const char *name);
#define DRIVER(function) ((__typeof__(&(function)))driver_procedure(#function))

/* Ends the program unless apitrace's library has this function of a window system. */
void require_traced(const char *name);

/* Writes a marker. `head` is one of marker.h's. */
void mark(const char *head, const void *contents, size_t size);
void mark_text(const char *head, const char *text);

/* Tells glstep one of marker.h's lines of news. */
void send_news(const char *line);

void report_stand_in(const char *what);
/* Whether a display is to get a stand-in that changes its picture. If so, it is reported. */
bool grant_display_stand_in(const char *what);

typedef struct AttributeList {
    int items[256];
} AttributeList;
/* The list for glXChooseFBConfig, or a copy in `room` that asks for no multisampling. */
const int *glx_single_sampled(const int *list, AttributeList *room);

/* Puts a framebuffer object in the place of a float pbuffer's buffers, or takes it away. */
void pbuffer_made_current(uintptr_t drawable);

GLint get_integer(GLenum name);
/* The same, past apitrace. */
GLint driver_integer(GLenum name);
/* Whether the current context has pixel buffers and row lengths: all but OpenGL ES 2.0 do. */
bool context_has_pixel_buffers(void);
bool context_is_egl(void);
/* Whether the current context is one of OpenGL ES, made with EGL. */
bool context_is_es(void);
/* Whether it is neither one of OpenGL ES nor a core profile. */
bool context_has_fixed_functions(void);
/* Whether the current drawable has a back buffer. */
bool window_is_double(void);
bool binaries_reach_driver(void);
/* After a link that worked. */
void binaries_note_link(GLuint program);

/* Whether frames are outputs, as far as can be told now. */
bool frames_are_saved(void);
void frames_note_read_back(void);
/* For when the current window may be new, or have another size. */
void frames_follow_size(void);
void clocks_next_frame(void);

/* Whether the program's executable holds this text, as it does the functions that it calls. */
bool program_names(const char *text);

/* Whether another process holds the trace, so that this one's calls go nowhere. */
bool process_is_left_out(void);

/* How many GL errors this thread's calls have raised. */
unsigned long error_count(void);

#endif
