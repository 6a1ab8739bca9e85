#include "runtime/gl/stand_ins.h"
#include <GL/gl.h>
#include <stddef.h>

#define STAND_IN(vendor, standard, remark)                                                         \
    {                                                                                              \
        (vendor), (standard), #standard " stands in for " #vendor remark                           \
    }
#define WIDER ", with 32 bits for its 16"

static const StandIn *find_stand_in(const StandIn *table, size_t count, unsigned internal_format)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].vendor == internal_format) {
            return &table[i];
        }
    }
    return NULL;
}

const StandIn *stand_in_for(unsigned internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_FLOAT_R_NV, GL_R32F, ""),
        STAND_IN(GL_FLOAT_RG_NV, GL_RG32F, ""),
        STAND_IN(GL_FLOAT_RGB_NV, GL_RGB32F_ARB, ""),
        STAND_IN(GL_FLOAT_RGBA_NV, GL_RGBA32F_ARB, ""),
        STAND_IN(GL_FLOAT_R32_NV, GL_R32F, ""),
        STAND_IN(GL_FLOAT_RG32_NV, GL_RG32F, ""),
        STAND_IN(GL_FLOAT_RGB32_NV, GL_RGB32F_ARB, ""),
        STAND_IN(GL_FLOAT_RGBA32_NV, GL_RGBA32F_ARB, ""),
        STAND_IN(GL_FLOAT_R16_NV, GL_R32F, WIDER),
        STAND_IN(GL_FLOAT_RG16_NV, GL_RG32F, WIDER),
        STAND_IN(GL_FLOAT_RGB16_NV, GL_RGB32F_ARB, WIDER),
        STAND_IN(GL_FLOAT_RGBA16_NV, GL_RGBA32F_ARB, WIDER),
    };
    return find_stand_in(stand_ins, sizeof stand_ins / sizeof stand_ins[0], internal_format);
}

const StandIn *wider_stand_in_for(unsigned internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_R16F, GL_R32F, WIDER),
        STAND_IN(GL_RG16F, GL_RG32F, WIDER),
        STAND_IN(GL_RGB16F_ARB, GL_RGB32F_ARB, WIDER),
        STAND_IN(GL_RGBA16F_ARB, GL_RGBA32F_ARB, WIDER),
        STAND_IN(GL_LUMINANCE16F_ARB, GL_LUMINANCE32F_ARB, WIDER),
        STAND_IN(GL_LUMINANCE_ALPHA16F_ARB, GL_LUMINANCE_ALPHA32F_ARB, WIDER),
        STAND_IN(GL_ALPHA16F_ARB, GL_ALPHA32F_ARB, WIDER),
        STAND_IN(GL_INTENSITY16F_ARB, GL_INTENSITY32F_ARB, WIDER),
    };
    return find_stand_in(stand_ins, sizeof stand_ins / sizeof stand_ins[0], internal_format);
}

const StandIn *plain_stand_in_for(unsigned internal_format)
{
    static const StandIn stand_ins[] = {
        STAND_IN(GL_ALPHA4, GL_ALPHA8, ""),
        STAND_IN(GL_ALPHA12, GL_ALPHA8, ""),
        STAND_IN(GL_ALPHA16, GL_ALPHA8, ""),
        STAND_IN(GL_COMPRESSED_ALPHA, GL_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE4, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE12, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE16, GL_LUMINANCE8, ""),
        STAND_IN(GL_COMPRESSED_LUMINANCE, GL_LUMINANCE8, ""),
        STAND_IN(GL_LUMINANCE4_ALPHA4, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE6_ALPHA2, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE12_ALPHA4, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE12_ALPHA12, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_LUMINANCE16_ALPHA16, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, ""),
        STAND_IN(GL_INTENSITY4, GL_INTENSITY8, ""),
        STAND_IN(GL_INTENSITY12, GL_INTENSITY8, ""),
        STAND_IN(GL_INTENSITY16, GL_INTENSITY8, ""),
        STAND_IN(GL_COMPRESSED_INTENSITY, GL_INTENSITY8, ""),
        STAND_IN(GL_R3_G3_B2, GL_RGB8, ""),
        STAND_IN(GL_RGB4, GL_RGB8, ""),
        STAND_IN(GL_RGB5, GL_RGB8, ""),
        STAND_IN(GL_RGB10, GL_RGB8, ""),
        STAND_IN(GL_RGB12, GL_RGB8, ""),
        STAND_IN(GL_RGB16, GL_RGB8, ""),
        STAND_IN(GL_COMPRESSED_RGB, GL_RGB8, ""),
        STAND_IN(GL_RGBA2, GL_RGBA8, ""),
        STAND_IN(GL_RGBA4, GL_RGBA8, ""),
        STAND_IN(GL_RGB5_A1, GL_RGBA8, ""),
        STAND_IN(GL_RGB10_A2, GL_RGBA8, ""),
        STAND_IN(GL_RGBA12, GL_RGBA8, ""),
        STAND_IN(GL_RGBA16, GL_RGBA8, ""),
        STAND_IN(GL_COMPRESSED_RGBA, GL_RGBA8, ""),
    };
    return find_stand_in(stand_ins, sizeof stand_ins / sizeof stand_ins[0], internal_format);
}

bool type_has_more_bits(unsigned type)
{
    return type >= GL_SHORT && type <= GL_FLOAT;
}
