/* Looks up all of a draw's names once, so that running it is GL calls alone. */
#ifndef GLSTEP_CORE_SESSION_RESOLVE_H
#define GLSTEP_CORE_SESSION_RESOLVE_H

#include "core/level/device.h"

/* `resolved` comes with its draw, program and geometry. Its bindings will point into `textures`,
 * which is indexed as the pipeline's are. */
void resolve_draw(Arena *arena, const DeviceApi *api, const DeviceTexture *textures,
                  DeviceDraw *resolved);

/* The contents of a geometry's two buffers. */
Bytes geometry_vertex_bytes(Arena *arena, const Geometry *geometry);
Bytes geometry_index_bytes(Arena *arena, const Geometry *geometry, size_t index_size);

/* ERROR_UNSUPPORTED names what is past the driver's limits. */
bool limits_allow(const Limits *limits, const Pipeline *pipeline, const Commands *commands,
                  Error *error);

#endif
