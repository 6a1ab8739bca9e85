/* Writes translations as C strings. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_C_HEADER_H
#define GLSTEP_MIGRATE_TRANSLATE_C_HEADER_H

#include "migrate/translate/translate.h"

/* One `static const char NAME[]` a shader. A shader that came from a C variable keeps its name. */
Bytes translations_as_c(Arena *arena, const Translation *translations, size_t count);

#endif
