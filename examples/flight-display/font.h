/* Capitals and digits of 5 by 7 pixels, as display lists of glBitmap. */
#ifndef FONT_H
#define FONT_H

/* The value is the number of pixels to one of the font's. */
typedef enum Font { FONT_SMALL = 1, FONT_LARGE = 2 } Font;

void font_start(void);
/* Centres the text on a point, in the current colour. */
void font_print(Font font, float x, float y, const char *text);

#endif
