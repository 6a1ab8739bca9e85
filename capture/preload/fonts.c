/* The driver's glXUseXFont fills its display lists where apitrace does not see it. This one makes
 * the same lists (GLX 1.4, section 3.3.11) through calls that are recorded. */
#include "capture/preload/preload.h"

#include <stdlib.h>

/* NULL if the font lacks the character. */
static const XCharStruct *glyph_metrics(const XFontStruct *font, XChar2b code)
{
    if (code.byte1 < font->min_byte1 || code.byte1 > font->max_byte1 ||
        code.byte2 < font->min_char_or_byte2 || code.byte2 > font->max_char_or_byte2)
        return NULL;
    const size_t columns = font->max_char_or_byte2 - font->min_char_or_byte2 + 1;
    return font->per_char ? &font->per_char[(code.byte1 - font->min_byte1) * columns + code.byte2 -
                                            font->min_char_or_byte2]
                          : &font->max_bounds;
}

/* Has the X server draw the glyph, and sets its bits as glBitmap takes them. */
static void draw_glyph(Display *display, Font font, XChar2b code, const XCharStruct *metrics,
                       unsigned width, unsigned height, GLubyte *bits)
{
    const Pixmap pixmap =
        NEXT(XCreatePixmap)(display, DefaultRootWindow(display), width, height, 1);
    GC pen = NEXT(XCreateGC)(display, pixmap, GCFont | GCForeground, &(XGCValues){.font = font});
    NEXT(XFillRectangle)(display, pixmap, pen, 0, 0, width, height);
    NEXT(XSetForeground)(display, pen, 1);
    NEXT(XDrawString16)(display, pixmap, pen, -metrics->lbearing, metrics->ascent, &code, 1);
    XImage *image = NEXT(XGetImage)(display, pixmap, 0, 0, width, height, 1, XYPixmap);
    for (unsigned i = 0; image && i < width * height; i++) {
        const unsigned x = i % width, y = i / width;
        if (XGetPixel(image, (int)x, (int)(height - 1 - y)))
            bits[y * ((width + 7) / 8) + x / 8] |= (GLubyte)(0x80U >> x % 8);
    }
    if (image)
        XDestroyImage(image);
    NEXT(XFreeGC)(display, pen);
    NEXT(XFreePixmap)(display, pixmap);
}

/* A glyph with no ink gets one blank pixel, since Mesa 22.3 drops an empty bitmap from a list. */
static void send_glyph(Display *display, Font font, XChar2b code, const XCharStruct *metrics)
{
    const int ink[] = {metrics->rbearing - metrics->lbearing, metrics->ascent + metrics->descent};
    const bool has_ink = ink[0] > 0 && ink[1] > 0;
    const int width = has_ink ? ink[0] : 1, height = has_ink ? ink[1] : 1;
    GLubyte *bits = calloc((size_t)(width + 7) / 8, (size_t)height);
    if (!bits)
        return;
    if (has_ink)
        draw_glyph(display, font, code, metrics, (unsigned)width, (unsigned)height, bits);
    __typeof__(&glBitmap) send = NEXT(glBitmap);
    send(width, height, (GLfloat)-metrics->lbearing, metrics->descent, metrics->width, 0, bits);
    free(bits);
}

void glXUseXFont(Font font, int first, int count, int list)
{
    static const GLenum stores[] = {GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                    GL_UNPACK_SKIP_PIXELS};
    Display *display = DRIVER(glXGetCurrentDisplay)();
    XFontStruct *info = display && NEXT(XQueryFont) ? NEXT(XQueryFont)(display, font) : NULL;
    if (!info) {
        NEXT(glXUseXFont)(font, first, count, list);
        return;
    }
    NEXT(glPushClientAttrib)(GL_CLIENT_PIXEL_STORE_BIT);
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        NEXT(glPixelStorei)(stores[i], 0);
    NEXT(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    for (unsigned i = 0; count > 0 && i < (unsigned)count; i++) {
        const unsigned character = (unsigned)first + i;
        const XChar2b code = {(unsigned char)(character >> 8U), (unsigned char)character};
        const XCharStruct *metrics = character <= UINT16_MAX ? glyph_metrics(info, code) : NULL;
        NEXT(glNewList)((GLuint)list + i, GL_COMPILE);
        if (metrics)
            send_glyph(display, font, code, metrics);
        NEXT(glEndList)();
    }
    NEXT(glPopClientAttrib)();
    NEXT(XFreeFontInfo)(NULL, info, 1);
}
