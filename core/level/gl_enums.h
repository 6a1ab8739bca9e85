/* GL's names and values for the pipeline's enums. The values are the same in every API that has
 * them, so the levels and the code that glstep emits share these tables. Those of draw state are in
 * core/pipeline/settings.h. */
#ifndef GLSTEP_CORE_LEVEL_GL_ENUMS_H
#define GLSTEP_CORE_LEVEL_GL_ENUMS_H

#include "core/pipeline/command.h"

extern const GlEnum gl_targets[TARGET_COUNT];
/* The stored channels, as an upload gives them. */
extern const GlEnum gl_external_formats[FORMAT_COUNT];
extern const GlEnum gl_filters[FILTER_COUNT];
extern const GlEnum gl_wraps[WRAP_COUNT];
extern const GlEnum gl_texture_envs[ENV_COUNT];
extern const GlEnum gl_primitives[PRIMITIVE_COUNT];

/* The sized format. ES 2.0 takes the external one in its place. */
GlEnum gl_internal_format(const Texture *texture);

/* What glTexImage2D takes in OpenGL ES 2.0 and its extensions. */
typedef struct EsTexelFormat {
    GlEnum internal;
    GlEnum external;
    GlEnum type;
} EsTexelFormat;

/* `draws_floats`: with EXT_color_buffer_float, which draws only to sized formats. */
EsTexelFormat es_texel_format(const Texture *texture, bool draws_floats);
/* Of the numbers in an upload or a read. */
GlEnum gl_texel_type(const Texture *texture);

enum { OUT_OF_MEMORY = 0x0505, FRAMEBUFFER_COMPLETE = 0x8CD5 };

/* Of an error code or a framebuffer status. */
NEVER_NULL const char *gl_status_name(unsigned value);

#endif
