/* SHA-256 (FIPS 180-4), for hashes that a port's owner checks with sha256sum. */
#ifndef GLSTEP_MIGRATE_EMIT_SHIP_SHA256_H
#define GLSTEP_MIGRATE_EMIT_SHIP_SHA256_H

#include "core/base/text.h"

/* 64 hexadecimal digits. */
NEVER_NULL const char *sha256_text(Arena *arena, Bytes bytes);

#endif
