/* The part of the program that has no GL in it, and so needs no porting.
 * Usage: PROGRAM WIDTH HEIGHT */
#ifndef BY_HAND_HOST_H
#define BY_HAND_HOST_H

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_SIDE = 256, LARGEST_FILE = 1 << 20 };

/* How much of the detail is added to the image. */
#define AMOUNT 1.5F

static int width, height;
static float image[LONGEST_SIDE * LONGEST_SIDE], result[LONGEST_SIDE * LONGEST_SIDE];

static inline void die(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(1);
}

/* Makes an image of a bright slope with some grain. */
static inline void start(int argc, char **argv)
{
    if (argc != 3)
        die("give a width and a height");
    width = atoi(argv[1]);
    height = atoi(argv[2]);
    if (width < 1 || width > LONGEST_SIDE || height < 1 || height > LONGEST_SIDE)
        die("a side is from 1 to 256");
    /* The shaders lie beside the program. */
    if (chdir(dirname(argv[0])) != 0)
        die("cannot enter the program's folder");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            image[y * width + x] = (float)(3 * x + 2 * y + (x * x + 7 * x * y) % 17) / 10;
}

static inline int finish(void)
{
    double squares = 0;
    for (int i = 0; i < width * height; i++)
        squares += (double)result[i] * (double)result[i];
    printf("mean square %.4f\n", squares / (width * height));
    return 0;
}

/* The file's bytes with a zero after them. The caller frees them. */
static inline char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    char *bytes = calloc(LARGEST_FILE + 1, 1);
    if (!file || !bytes)
        die("cannot read a shader");
    *size = fread(bytes, 1, LARGEST_FILE, file);
    fclose(file);
    return bytes;
}

#endif
