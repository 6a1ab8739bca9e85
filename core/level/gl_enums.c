#include "core/level/gl_enums.h"

const GlEnum gl_targets[TARGET_COUNT] = {
    [TARGET_2D] = {"GL_TEXTURE_2D", 0x0DE1},
    [TARGET_RECTANGLE] = {"GL_TEXTURE_RECTANGLE_ARB", 0x84F5},
    [TARGET_1D] = {"GL_TEXTURE_1D", 0x0DE0},
    [TARGET_3D] = {"GL_TEXTURE_3D", 0x806F},
    [TARGET_CUBE] = {"GL_TEXTURE_CUBE_MAP", 0x8513},
};

static const GlEnum internal_formats[FORMAT_COUNT] = {
    [FORMAT_RGBA8] = {"GL_RGBA8", 0x8058},
    [FORMAT_RGB8] = {"GL_RGB8", 0x8051},
    [FORMAT_LUMINANCE8] = {"GL_LUMINANCE8", 0x8040},
    [FORMAT_LUMINANCE_ALPHA8] = {"GL_LUMINANCE8_ALPHA8", 0x8045},
    [FORMAT_ALPHA8] = {"GL_ALPHA8", 0x803C},
    [FORMAT_INTENSITY8] = {"GL_INTENSITY8", 0x804B},
    [FORMAT_RGBA32F] = {"GL_RGBA32F_ARB", 0x8814},
    [FORMAT_RGB32F] = {"GL_RGB32F_ARB", 0x8815},
    [FORMAT_LUMINANCE32F] = {"GL_LUMINANCE32F_ARB", 0x8818},
    [FORMAT_LUMINANCE_ALPHA32F] = {"GL_LUMINANCE_ALPHA32F_ARB", 0x8819},
    [FORMAT_ALPHA32F] = {"GL_ALPHA32F_ARB", 0x8816},
    [FORMAT_INTENSITY32F] = {"GL_INTENSITY32F_ARB", 0x8817},
    [FORMAT_DEPTH] = {"GL_DEPTH_COMPONENT16_ARB", 0x81A5},
};

const GlEnum gl_external_formats[FORMAT_COUNT] = {
    [FORMAT_RGBA8] = {"GL_RGBA", 0x1908},
    [FORMAT_RGB8] = {"GL_RGB", 0x1907},
    [FORMAT_LUMINANCE8] = {"GL_LUMINANCE", 0x1909},
    [FORMAT_LUMINANCE_ALPHA8] = {"GL_LUMINANCE_ALPHA", 0x190A},
    [FORMAT_ALPHA8] = {"GL_ALPHA", 0x1906},
    [FORMAT_INTENSITY8] = {"GL_LUMINANCE", 0x1909},
    [FORMAT_RGBA32F] = {"GL_RGBA", 0x1908},
    [FORMAT_RGB32F] = {"GL_RGB", 0x1907},
    [FORMAT_LUMINANCE32F] = {"GL_LUMINANCE", 0x1909},
    [FORMAT_LUMINANCE_ALPHA32F] = {"GL_LUMINANCE_ALPHA", 0x190A},
    [FORMAT_ALPHA32F] = {"GL_ALPHA", 0x1906},
    [FORMAT_INTENSITY32F] = {"GL_LUMINANCE", 0x1909},
    [FORMAT_DEPTH] = {"GL_DEPTH_COMPONENT", 0x1902},
};

const GlEnum gl_filters[FILTER_COUNT] = {
    [FILTER_NEAREST] = {"GL_NEAREST", 0x2600},
    [FILTER_LINEAR] = {"GL_LINEAR", 0x2601},
    [FILTER_NEAREST_MIPMAP_NEAREST] = {"GL_NEAREST_MIPMAP_NEAREST", 0x2700},
    [FILTER_LINEAR_MIPMAP_NEAREST] = {"GL_LINEAR_MIPMAP_NEAREST", 0x2701},
    [FILTER_NEAREST_MIPMAP_LINEAR] = {"GL_NEAREST_MIPMAP_LINEAR", 0x2702},
    [FILTER_LINEAR_MIPMAP_LINEAR] = {"GL_LINEAR_MIPMAP_LINEAR", 0x2703},
};

const GlEnum gl_wraps[WRAP_COUNT] = {
    [WRAP_CLAMP_TO_EDGE] = {"GL_CLAMP_TO_EDGE", 0x812F},     [WRAP_CLAMP] = {"GL_CLAMP", 0x2900},
    [WRAP_CLAMP_TO_BORDER] = {"GL_CLAMP_TO_BORDER", 0x812D}, [WRAP_REPEAT] = {"GL_REPEAT", 0x2901},
    [WRAP_MIRRORED_REPEAT] = {"GL_MIRRORED_REPEAT", 0x8370},
};

const GlEnum gl_texture_envs[ENV_COUNT] = {
    [ENV_MODULATE] = {"GL_MODULATE", 0x2100}, [ENV_REPLACE] = {"GL_REPLACE", 0x1E01},
    [ENV_DECAL] = {"GL_DECAL", 0x2101},       [ENV_ADD] = {"GL_ADD", 0x0104},
    [ENV_BLEND] = {"GL_BLEND", 0x0BE2},       [ENV_COMBINE] = {"GL_COMBINE", 0x8570},
};

const GlEnum gl_primitives[PRIMITIVE_COUNT] = {
    [PRIMITIVE_POINTS] = {"GL_POINTS", 0x0000},
    [PRIMITIVE_LINES] = {"GL_LINES", 0x0001},
    [PRIMITIVE_LINE_LOOP] = {"GL_LINE_LOOP", 0x0002},
    [PRIMITIVE_LINE_STRIP] = {"GL_LINE_STRIP", 0x0003},
    [PRIMITIVE_TRIANGLES] = {"GL_TRIANGLES", 0x0004},
    [PRIMITIVE_TRIANGLE_STRIP] = {"GL_TRIANGLE_STRIP", 0x0005},
    [PRIMITIVE_TRIANGLE_FAN] = {"GL_TRIANGLE_FAN", 0x0006},
    [PRIMITIVE_QUADS] = {"GL_QUADS", 0x0007},
    [PRIMITIVE_QUAD_STRIP] = {"GL_QUAD_STRIP", 0x0008},
    [PRIMITIVE_POLYGON] = {"GL_POLYGON", 0x0009},
};

GlEnum gl_internal_format(const Texture *texture)
{
    if (texture->has_stencil)
        return (GlEnum){"GL_DEPTH24_STENCIL8_EXT", 0x88F0};
    return texture->is_deep ? (GlEnum){"GL_DEPTH_COMPONENT24_ARB", 0x81A6}
                            : internal_formats[texture->format];
}

GlEnum gl_texel_type(const Texture *texture)
{
    const bool is_float = format_info(texture->format)->is_float || texture->format == FORMAT_DEPTH;
    return is_float ? (GlEnum){"GL_FLOAT", 0x1406} : (GlEnum){"GL_UNSIGNED_BYTE", 0x1401};
}

EsTexelFormat es_texel_format(const Texture *texture, bool draws_floats)
{
    const GlEnum external = gl_external_formats[texture->format];
    if (texture->has_stencil) {
        const GlEnum both = {"GL_DEPTH_STENCIL_OES", 0x84F9};
        return (EsTexelFormat){both, both, {"GL_UNSIGNED_INT_24_8_OES", 0x84FA}};
    }
    if (texture->format == FORMAT_DEPTH)
        return (EsTexelFormat){external, external,
                               texture->is_deep ? (GlEnum){"GL_UNSIGNED_INT", 0x1405}
                                                : (GlEnum){"GL_UNSIGNED_SHORT", 0x1403}};
    const bool is_sized = draws_floats && texture->format == FORMAT_RGBA32F;
    return (EsTexelFormat){is_sized ? (GlEnum){"GL_RGBA32F_EXT", 0x8814} : external, external,
                           gl_texel_type(texture)};
}

const char *gl_status_name(unsigned value)
{
    static const GlEnum statuses[] = {
        {"GL_INVALID_ENUM", 0x0500},
        {"GL_INVALID_VALUE", 0x0501},
        {"GL_INVALID_OPERATION", 0x0502},
        {"GL_STACK_OVERFLOW", 0x0503},
        {"GL_STACK_UNDERFLOW", 0x0504},
        {"GL_OUT_OF_MEMORY", 0x0505},
        {"GL_INVALID_FRAMEBUFFER_OPERATION", 0x0506},
        {"GL_CONTEXT_LOST", 0x0507},
        {"GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT", 0x8CD6},
        {"GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT", 0x8CD7},
        {"GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS", 0x8CD9},
        {"GL_FRAMEBUFFER_INCOMPLETE_FORMATS_EXT", 0x8CDA},
        {"GL_FRAMEBUFFER_UNSUPPORTED", 0x8CDD},
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].value == value)
            return statuses[i].name;
    }
    return "an unknown code";
}
