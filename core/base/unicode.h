/* Text as editors save it. */
#ifndef GLSTEP_CORE_BASE_UNICODE_H
#define GLSTEP_CORE_BASE_UNICODE_H

#include "core/base/text.h"

/* U+FFFD, which stands for what could not be read. */
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"
#define ENCODING_HINT "save the file as UTF-8"

/* Text with a byte order mark, of UTF-8 or UTF-16, is returned as UTF-8 with no mark. Any other is
 * returned as it is, and may hold any bytes. Line ends stay as they are. The result may point into
 * `contents`; where it does not, a NUL follows it. */
Bytes unicode_to_utf8(Arena *arena, Bytes contents);

/* For YAML, JSON and XML, which take only UTF-8. Replaces each byte that is not UTF-8, and the
 * characters that YAML or XML bars: U+0080 to U+009F, U+FFFE and U+FFFF. Returns `text` itself if
 * it holds none. */
Bytes utf8_repair(Arena *arena, Bytes text);

/* The length of the well-formed UTF-8 character that `text` starts with, or 0. */
size_t utf8_length(Bytes text);

#endif
