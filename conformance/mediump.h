/* Finds out with a draw how precise a driver's fragment shaders are. Its own word is not enough. */
#ifndef GLSTEP_CONFORMANCE_MEDIUMP_H
#define GLSTEP_CONFORMANCE_MEDIUMP_H

#include "conformance/runner.h"
#include "migrate/profile/profile.h"

/* Runs one pixel at gles2 or glsc2 if the profile, which may be NULL, lacks highp. A driver that
 * computes mediump in full is ERROR_UNSUPPORTED. */
bool runners_can_imitate(Runners *runners, Level level, const Profile *profile, Error *error);

/* The mantissa bits of the best float in a fragment shader, at gles2 or glsc2. */
bool runners_measure_mantissa(Runners *runners, Level level, int *bits, Error *error);

#endif
