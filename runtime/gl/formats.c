#include "runtime/gl/formats.h"
#include <GL/gl.h>
#include <stddef.h>

typedef struct InternalFormat {
    Format format;
    unsigned colors; /* red, or red and green, kept in a format with more; 0 for all that it has */
    const GLenum *names; /* they end with 0 */
} InternalFormat;

/* Where GL leaves the precision to the driver, these are what today's drivers choose. */
static const InternalFormat internal_formats[] = {
    {FORMAT_RGBA8, 0, (const GLenum[]){4, GL_RGBA, GL_RGBA8, GL_BGRA, 0}},
    {FORMAT_RGB8, 0, (const GLenum[]){3, GL_RGB, GL_RGB8, 0}},
    {FORMAT_RGB8, 2, (const GLenum[]){GL_RG, GL_RG8, 0}},
    {FORMAT_RGB8, 1, (const GLenum[]){GL_RED, GL_R8, 0}},
    {FORMAT_LUMINANCE8, 0, (const GLenum[]){1, GL_LUMINANCE, GL_LUMINANCE8, 0}},
    {FORMAT_LUMINANCE_ALPHA8, 0, (const GLenum[]){2, GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, 0}},
    {FORMAT_ALPHA8, 0, (const GLenum[]){GL_ALPHA, GL_ALPHA8, 0}},
    {FORMAT_INTENSITY8, 0, (const GLenum[]){GL_INTENSITY, GL_INTENSITY8, 0}},
    {FORMAT_RGBA32F, 0, (const GLenum[]){GL_RGBA32F_ARB, 0}},
    {FORMAT_RGB32F, 0, (const GLenum[]){GL_RGB32F_ARB, 0}},
    {FORMAT_RGB32F, 2, (const GLenum[]){GL_RG32F, 0}},
    {FORMAT_RGB32F, 1, (const GLenum[]){GL_R32F, 0}},
    {FORMAT_LUMINANCE32F, 0, (const GLenum[]){GL_LUMINANCE32F_ARB, 0}},
    {FORMAT_LUMINANCE_ALPHA32F, 0, (const GLenum[]){GL_LUMINANCE_ALPHA32F_ARB, 0}},
    {FORMAT_ALPHA32F, 0, (const GLenum[]){GL_ALPHA32F_ARB, 0}},
    {FORMAT_INTENSITY32F, 0, (const GLenum[]){GL_INTENSITY32F_ARB, 0}},
    {FORMAT_DEPTH, 0,
     (const GLenum[]){GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                      GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT32F, GL_DEPTH_STENCIL,
                      GL_DEPTH24_STENCIL8, 0}},
    {FORMAT_DEPTH, 0, (const GLenum[]){GL_STENCIL_INDEX, GL_STENCIL_INDEX8, 0}},
};

bool format_of_internal(unsigned internal_format, Format *format, unsigned *colors)
{
    for (size_t i = 0; i < sizeof internal_formats / sizeof internal_formats[0]; i++) {
        for (size_t j = 0; internal_formats[i].names[j] != 0U; j++) {
            if (internal_formats[i].names[j] == internal_format) {
                *format = internal_formats[i].format;
                *colors = internal_formats[i].colors;
                return true;
            }
        }
    }
    return false;
}
