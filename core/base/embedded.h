/* Files that the build puts into the program: shaders, style sheets, templates. scripts/embed
 * writes each table, and ends it with a NULL name. */
#ifndef GLSTEP_CORE_BASE_EMBEDDED_H
#define GLSTEP_CORE_BASE_EMBEDDED_H

#include "core/base/arena.h"

typedef struct EmbeddedFile {
    const char *name; /* without its folder, unless the table was made with --below */
    const char *text;
} EmbeddedFile;

/* A name that the table lacks is a fault in the build, and aborts. */
NEVER_NULL const char *embedded_text(const EmbeddedFile *table, const char *name);

#endif
