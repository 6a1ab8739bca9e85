/* Takes GL over from the host, and hands it back. All other parts work between glrt_begin() and
 * glrt_end(), where nobody else may change GL's state. */
#ifndef GLRT_STATE_H
#define GLRT_STATE_H

#include "base.h"

/* Once for each context, which must be current. It changes no GL state. */
GLRT_API void glrt_open(Glrt *rt);
#if !GLRT_SC
GLRT_API void glrt_close(Glrt *rt);
#endif

/* Puts the host's waiting errors aside, and sets all the state that the run time relies on. If it
 * returns false, GL is untouched, and glrt_end() must not follow. */
GLRT_API bool glrt_begin(Glrt *rt);
/* Calls glrt_check(), and returns whether all went well. It puts back the host's framebuffer and
 * viewport, and leaves every switch, mask, binding and alignment as in a new context. */
GLRT_API bool glrt_end(Glrt *rt, const char *subject);

/* GL's initial settings. */
GLRT_API const GlrtSettings *glrt_plain_settings(void);

/* The other parts change GL's state through these. */
GLRT_API void glrt_set_settings(Glrt *rt, const GlrtSettings *settings);
GLRT_API void glrt_set_viewport(Glrt *rt, const GlrtRect *viewport);
/* NULL turns the test off. */
GLRT_API void glrt_set_scissor(Glrt *rt, const GlrtRect *scissor);
GLRT_API void glrt_set_framebuffer(Glrt *rt, GLuint framebuffer);
GLRT_API uint32_t glrt_texture_kind(GLenum target);
/* Afterwards the unit is the active one. */
GLRT_API void glrt_set_texture(Glrt *rt, uint32_t unit, GLenum target, GLuint name);
/* Unbinds all other textures. `kept` has a bit for each unit, by glrt_texture_kind(). */
GLRT_API void glrt_keep_textures(Glrt *rt, const uint32_t *kept);
#if !GLRT_GL13
GLRT_API void glrt_set_program(Glrt *rt, GLuint program);
GLRT_API void glrt_set_buffers(Glrt *rt, GLuint vertices, GLuint indices);
#endif
#if !GLRT_DESKTOP
/* Turns on just these arrays. An attribute in neither mask gets the value (0, 0, 0, 1). */
GLRT_API void glrt_set_attributes(Glrt *rt, uint32_t arrays, uint32_t constants);
#endif

#endif
