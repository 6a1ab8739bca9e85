/* The data of photo_original.c and its ports. A row of the picture is no multiple of 4 bytes. */
#ifndef HAND_PORTS_PHOTO_H
#define HAND_PORTS_PHOTO_H

#include "host.h"

enum { WIDTH = 37, HEIGHT = 22, STAMP = 8, STAMP_X = 25, STAMP_Y = 3, TONES = 256 };

/* The picture has room for GL to take each row as padded. */
static unsigned char picture[(WIDTH * 3 + 3) * HEIGHT], logo[STAMP * STAMP * 4], tones[TONES * 4];

static inline void make_data(void)
{
    fill_bytes(picture, WIDTH * 3, HEIGHT, 3);
    fill_bytes(logo, STAMP * 4, STAMP, 4);
    for (int i = 0; i < TONES * 4; i++)
        tones[i] = (unsigned char)(i / 4 + (i / 4) * (255 - i / 4) * (i % 4 + 1) / 1200);
}

#endif
