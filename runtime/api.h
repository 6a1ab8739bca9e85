/* The GL API that the run time calls, and the linkage of its functions. */
#ifndef GLRT_API_H
#define GLRT_API_H

#if GLRT_DESKTOP
#ifndef GL_GLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#endif
#include <GL/gl.h>
#include <GL/glext.h>
#elif GLRT_SC
#include <GLSC2/glsc2.h>
#include <GLSC2/glsc2ext.h>
#else
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#endif

#include "linkage.h"

#endif
