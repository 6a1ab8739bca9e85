#include "migrate/emit/ship/sha256.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BLOCK_SIZE = 64, ROUNDS = 64 };

typedef struct Sha256 {
    uint32_t state[8];
    uint32_t constants[ROUNDS];
} Sha256;

static uint32_t first_fraction_bits(double number)
{
    return (uint32_t)ldexp(number - floor(number), 32);
}

/* Sections 4.2.2 and 5.3.3 define the constants by roots of the first primes. */
static Sha256 sha256_start(void)
{
    Sha256 hash;
    for (unsigned number = 2, found = 0; found < ROUNDS; number++) {
        unsigned divisor = 2;
        while (number % divisor != 0)
            divisor++;
        if (divisor < number)
            continue;
        if (found < COUNT_OF(hash.state))
            hash.state[found] = first_fraction_bits(sqrt(number));
        hash.constants[found++] = first_fraction_bits(cbrt(number));
    }
    return hash;
}

static uint32_t rotated(uint32_t word, unsigned bits)
{
    return word >> bits | word << (32 - bits);
}

static void add_block(Sha256 *hash, const unsigned char *block)
{
    uint32_t w[ROUNDS] = {0}, v[8];
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        w[i / 4] = w[i / 4] << 8U | block[i];
    for (size_t i = 16; i < ROUNDS; i++)
        w[i] = w[i - 16] + (rotated(w[i - 15], 7) ^ rotated(w[i - 15], 18) ^ w[i - 15] >> 3U) +
               w[i - 7] + (rotated(w[i - 2], 17) ^ rotated(w[i - 2], 19) ^ w[i - 2] >> 10U);
    memcpy(v, hash->state, sizeof v);
    for (size_t i = 0; i < ROUNDS; i++) {
        const uint32_t first = v[7] + (rotated(v[4], 6) ^ rotated(v[4], 11) ^ rotated(v[4], 25)) +
                               ((v[4] & v[5]) ^ (~v[4] & v[6])) + hash->constants[i] + w[i];
        const uint32_t second = (rotated(v[0], 2) ^ rotated(v[0], 13) ^ rotated(v[0], 22)) +
                                ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(&v[1], &v[0], 7 * sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (size_t i = 0; i < COUNT_OF(v); i++)
        hash->state[i] += v[i];
}

const char *sha256_text(Arena *arena, Bytes bytes)
{
    Sha256 hash = sha256_start();
    size_t done = 0;
    for (; bytes.size - done >= BLOCK_SIZE; done += BLOCK_SIZE)
        add_block(&hash, (const unsigned char *)bytes.data + done);

    /* The rest, a set bit, zeros, and the number of bits fill one block or two. */
    unsigned char tail[2 * BLOCK_SIZE] = {0};
    const size_t rest = bytes.size - done;
    const size_t size = rest + 9 > BLOCK_SIZE ? 2 * BLOCK_SIZE : BLOCK_SIZE;
    if (rest > 0)
        memcpy(tail, bytes.data + done, rest);
    tail[rest] = 0x80;
    for (size_t i = 0; i < 8; i++)
        tail[size - 1 - i] = (unsigned char)((uint64_t)bytes.size * 8 >> 8 * i);
    for (size_t at = 0; at < size; at += BLOCK_SIZE)
        add_block(&hash, tail + at);

    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(hash.state); i++)
        text_format(&text, "%08" PRIx32, hash.state[i]);
    return text_string(&text);
}
