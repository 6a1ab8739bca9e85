/* The one hash: FNV-1a in 64 bits, for checksums, cache keys and tables. It guards against
 * accidents, not forgery. Stored files depend on it, so it never changes. */
#ifndef GLSTEP_CORE_BASE_HASH_H
#define GLSTEP_CORE_BASE_HASH_H

#include "core/base/text.h"

#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, Bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* Takes in the NUL too, so that ("ab", "c") and ("a", "bc") differ. */
static inline uint64_t hash_add_string(uint64_t hash, const char *string)
{
    return hash_add(hash, (Bytes){string, strlen(string) + 1});
}

/* A table picks a slot by the low bits. FNV mixes the high bits best, so they are folded in. */
static inline size_t hash_for_table(Bytes key)
{
    const uint64_t hash = hash_add(HASH_START, key);
    return (size_t)(hash ^ (hash >> 32U));
}

#endif
