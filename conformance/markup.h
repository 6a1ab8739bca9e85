/* Keeps users' text as text in JSON, XML and HTML, and on a terminal. */
#ifndef GLSTEP_CONFORMANCE_MARKUP_H
#define GLSTEP_CONFORMANCE_MARKUP_H

#include "core/base/text.h"

/* Returns valid UTF-8 with no control characters but tabs and newlines. A byte that is not UTF-8
 * becomes U+FFFD. NULL gives "". */
NEVER_NULL const char *markup_clean(Arena *arena, const char *string);

/* The same, escaped for an element's contents or a quoted attribute. */
NEVER_NULL const char *markup_escape(Arena *arena, const char *string);

#endif
