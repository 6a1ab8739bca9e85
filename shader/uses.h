/* Questions about a pipeline's shader, whatever its language. Its comments do not count. */
#ifndef GLSTEP_SHADER_USES_H
#define GLSTEP_SHADER_USES_H

#include "core/gl/shader.h"

/* Whether code that main() reaches uses a variable, or calls a built-in function, whose name in
 * GLSL fits the fnmatch() pattern. False for NULL, the fixed stage. */
bool shader_uses(const Shader *shader, const char *pattern);

/* OpenGL ES always heeds a vertex shader's point size, so the desktop levels must be told to. */
static inline bool shader_sizes_points(const Shader *vertex)
{
    return shader_uses(vertex, "gl_PointSize");
}

#endif
