/* Bytes that are the same just when two things are, so that a Map can tell repeats. */
#ifndef GLSTEP_CAPTURE_RECORDING_KEYS_H
#define GLSTEP_CAPTURE_RECORDING_KEYS_H

#include "core/pipeline/pipeline.h"

void key_add_geometry(Text *key, const Geometry *geometry);
/* All of a command but its name and its textures. Programs, geometry and ports count by address. */
void key_add_command(Text *key, const Command *command);

/* Bit for bit. */
bool floats_equal(const float *a, const float *b, size_t count);

#endif
