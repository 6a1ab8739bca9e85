/* Holds a translation against its original. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_TRANSLATION_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_TRANSLATION_H

#include "conformance/equivalence/equiv.h"
#include "migrate/translate/translate.h"

bool translation_verify(Arena *arena, Runners *runners, const Translation *translation,
                        EquivOptions options, EquivResult *result, Error *error);

/* ERROR_DRIVER if the driver does not link the two. If it lacks an extension that they need,
 * `missing` gets its name instead. */
bool translations_link(Arena *arena, Runners *runners, const Translation *vertex,
                       const Translation *fragment, const char **missing, Error *error);

#endif
