/* The formats of textures (table 3.4) and of what can be drawn to (table 4.5). */
#include "glsc2/layer/layer.h"

static const ScFormat formats[] = {
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE, POINT_NONE, NULL},
    {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, POINT_NONE, NULL},
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, POINT_COLOR, "GL_OES_rgb8_rgba8"},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, POINT_COLOR, "GL_OES_rgb8_rgba8"},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, POINT_COLOR, NULL},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, POINT_COLOR, NULL},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, POINT_COLOR, NULL},
    {GL_DEPTH_COMPONENT16, GL_NONE, GL_NONE, POINT_DEPTH, NULL},
    {GL_DEPTH_COMPONENT24_OES, GL_NONE, GL_NONE, POINT_DEPTH, "GL_OES_depth24"},
    {GL_STENCIL_INDEX8, GL_NONE, GL_NONE, POINT_STENCIL, NULL},
};

const ScFormat *sc_format(GLenum internal)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].internal == internal)
            return &formats[i];
    }
    return NULL;
}

bool sc_is_pixel_format(GLenum format, GLenum type)
{
    return ONE_OF(format, GL_RED, GL_RG, GL_RGB, GL_RGBA) &&
           ONE_OF(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_SHORT_5_5_5_1,
                  GL_UNSIGNED_SHORT_5_6_5);
}

bool sc_is_renderable(const ScFormat *format)
{
    return format->point != POINT_NONE && (!format->extension || sc_offers(format->extension));
}
