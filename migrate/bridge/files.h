/* The files that glstep holds as text for a bridge. */
#ifndef GLSTEP_MIGRATE_BRIDGE_FILES_H
#define GLSTEP_MIGRATE_BRIDGE_FILES_H

#include "core/base/arena.h"

/* By its path in the source tree. */
NEVER_NULL const char *bridge_file(const char *path);
/* One of migrate/bridge/templates/. */
NEVER_NULL const char *bridge_template(const char *name);

#endif
