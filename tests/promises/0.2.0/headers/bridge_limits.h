/* The sizes of all the bridge's pools. Each is what the captures needed, times the margin, and a
 * little more. Edit them here, or define them for the compiler. A full pool is GL_OUT_OF_MEMORY, and
 * the callback names its size. */
#ifndef BRIDGE_LIMITS_H
#define BRIDGE_LIMITS_H

#ifndef BRIDGE_MARGIN
#define BRIDGE_MARGIN 4
#endif

/* Objects that exist at once. A deleted one's place is used again. */
#ifndef BRIDGE_CONTEXTS
#define BRIDGE_CONTEXTS (1 + 1)
#endif
#ifndef BRIDGE_TEXTURES
#define BRIDGE_TEXTURES (0 * BRIDGE_MARGIN + 8)
#endif
#ifndef BRIDGE_RENDERBUFFERS
#define BRIDGE_RENDERBUFFERS (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_FRAMEBUFFERS
#define BRIDGE_FRAMEBUFFERS (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_BUFFERS
#define BRIDGE_BUFFERS (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_VERTEX_ARRAYS
#define BRIDGE_VERTEX_ARRAYS (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_ASSEMBLIES
#define BRIDGE_ASSEMBLIES (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_GLSL_OBJECTS
#define BRIDGE_GLSL_OBJECTS (2 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_QUERIES
#define BRIDGE_QUERIES (0 * BRIDGE_MARGIN + 1)
#endif
#ifndef BRIDGE_LISTS
#define BRIDGE_LISTS (0 * BRIDGE_MARGIN + 16)
#endif

/* What all buffer objects hold, and all display lists. */
#ifndef BRIDGE_BUFFER_KIB
#define BRIDGE_BUFFER_KIB ((0 + (0 > 0 ? 1024 : 0)) * BRIDGE_MARGIN + 16)
#endif
#ifndef BRIDGE_LIST_KIB
#define BRIDGE_LIST_KIB (0 * BRIDGE_MARGIN + 16)
#endif

/* The GPU's textures and depth buffers. An image of bytes takes one plane, and one of floats takes
 * one for each channel. A plane is made when it is first needed, keeps its size, and is used again
 * for an image of that size. So BRIDGE_PLANE_KIB is a bound on the GPU's memory, and takes none. */
#ifndef BRIDGE_PLANES
#define BRIDGE_PLANES (1 * BRIDGE_MARGIN + 64)
#endif
#ifndef BRIDGE_PLANE_KIB
#define BRIDGE_PLANE_KIB ((1 + 65536LL) * BRIDGE_MARGIN)
#endif

/* These three never run out. More vertices take more draws, and a full atlas starts anew. */
#ifndef BRIDGE_VERTICES
#define BRIDGE_VERTICES 8192 /* from 16 to 65536 */
#endif
#ifndef BRIDGE_ATLAS_SIDE
#define BRIDGE_ATLAS_SIDE 64 /* of the texture of glyphs: a power of two, from 64 on */
#endif
#define BRIDGE_GLYPHS (BRIDGE_ATLAS_SIDE * BRIDGE_ATLAS_SIDE / 64)

/* With 1, the front buffer is kept while the back one is drawn, even before the program has named
 * it. That takes a read-back of the window in each frame. */
#ifndef BRIDGE_KEEPS_FRONT
#define BRIDGE_KEEPS_FRONT 0
#endif

/* These follow from the passes. */
#define BRIDGE_VERTEX_SLOTS 3
#define BRIDGE_UNIFORM_FLOATS 3
#define BRIDGE_MAPS 0

#endif
