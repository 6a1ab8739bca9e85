/* What an original and its ports share: their data, the words that pick a variant, and the file
 * of results. Usage: PROGRAM [WORD...] */
#ifndef HAND_PORTS_HOST_H
#define HAND_PORTS_HOST_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **words;

static inline void give_up(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static inline bool has(const char *word)
{
    for (char **given = words + 1; *given; given++)
        if (strcmp(*given, word) == 0)
            return true;
    return false;
}

/* From 0 to 1: a slope with grain, so that neither a shift nor a flip goes unseen. */
static inline float sample_at(int x, int y, unsigned seed)
{
    unsigned hash = (unsigned)x * 73856093U ^ (unsigned)y * 19349663U ^ seed * 83492791U;
    hash = (hash ^ hash >> 13) * 1274126177U;
    return (float)((x + 2 * y) % 128) / 256 + (float)(hash >> 16) / 131072;
}

static inline void fill_floats(float *values, int row_length, int height, unsigned seed)
{
    for (int i = 0; i < row_length * height; i++)
        values[i] = 8 * sample_at(i % row_length, i / row_length, seed) - 1;
}

static inline void fill_bytes(unsigned char *values, int row_length, int height, unsigned seed)
{
    for (int i = 0; i < row_length * height; i++)
        values[i] = (unsigned char)(255 * sample_at(i % row_length, i / row_length, seed));
}

static inline void flip_rows(void *values, size_t row_size, int height)
{
    unsigned char *low = values, *high = low + row_size * (size_t)(height - 1);
    for (; low < high; low += row_size, high -= row_size)
        for (size_t i = 0; i < row_size; i++) {
            const unsigned char kept = low[i];
            low[i] = high[i];
            high[i] = kept;
        }
}

static inline FILE *create(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        give_up("cannot write the result");
    return file;
}

/* Adds to result.raw, which the program's end closes. */
static inline void write_result(const void *values, size_t size)
{
    static FILE *file;
    file = file ? file : create("result.raw");
    fwrite(values, 1, size, file);
}

#endif
