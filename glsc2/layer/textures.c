/* Textures, whose storage is made once, by glTexStorage2D. */
#include "glsc2/layer/layer.h"

#define IS_2D(target) HOLDS(RULE_TEXTURE_TARGET, (target) == GL_TEXTURE_2D)

static const ScFormat formats[] = {
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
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

ScTexture *sc_texture(GLuint name)
{
    ScContext *context = sc_context();
    for (size_t i = 0; i < context->textures.count; i++) {
        if (context->textures.items[i].name == name)
            return &context->textures.items[i];
    }
    return NULL;
}

static void record(ScTexture texture)
{
    ScContext *context = sc_context();
    ScTexture *old = sc_texture(texture.name);
    if (old)
        *old = texture;
    else
        vec_push(&context->arena, &context->textures, texture);
}

static ScTexture bound_texture(void)
{
    GLuint name = (GLuint)sc_integer(GL_TEXTURE_BINDING_2D);
    const ScTexture *texture = sc_texture(name);
    return texture ? *texture : (ScTexture){.name = name};
}

void glActiveTexture(GLenum texture)
{
    if (HOLDS(RULE_TEXTURE_UNIT,
              texture - GL_TEXTURE0 < (GLuint)sc_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)))
        PASS_ON(SECTION_TEXTURING, ActiveTexture(texture));
}

void glGenTextures(GLsizei n, GLuint *textures)
{
    if (!HOLDS(RULE_NAME_COUNT, n >= 0))
        return;
    PASS_ON(SECTION_TEXTURE_OBJECTS, GenTextures(n, textures));
    sc_create_objects(sc_es()->BindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, n, textures);
    for (GLsizei i = 0; i < n && HAS_ROOM(); i++)
        record((ScTexture){.name = textures[i]});
}

void glBindTexture(GLenum target, GLuint texture)
{
    if (IS_2D(target) && HOLDS(RULE_TEXTURE_NAME, texture == 0 || sc_es()->IsTexture(texture)))
        PASS_ON(SECTION_TEXTURE_OBJECTS, BindTexture(target, texture));
}

static bool is_power_of_two(GLsizei width, GLsizei height)
{
    return (width & (width - 1)) == 0 && (height & (height - 1)) == 0;
}

static GLsizei level_size(GLsizei size, GLint level)
{
    return size >> level > 1 ? size >> level : 1;
}

static void allocate(const ScTexture *texture)
{
    const ScFormat *format = texture->format;
    if (sc_driver_is_es3()) {
        sc_es()->TexStorage2D(GL_TEXTURE_2D, texture->levels, format->internal, texture->width,
                              texture->height);
    } else if (sc_driver_has("GL_EXT_texture_storage")) {
        sc_es()->TexStorage2DEXT(GL_TEXTURE_2D, texture->levels, format->internal, texture->width,
                                 texture->height);
    } else {
        for (GLint level = 0; level < texture->levels; level++)
            sc_es()->TexImage2D(
                GL_TEXTURE_2D, level, (GLint)format->format, level_size(texture->width, level),
                level_size(texture->height, level), 0, format->format, format->type, NULL);
    }
}

void glTexStorage2D(GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
                    GLsizei height)
{
    ScTexture old = bound_texture();
    ScTexture texture = {old.name, sc_format(internalformat), levels, width, height};
    GLsizei longest = width > height ? width : height;
    if (!texture.format) {
        HOLDS(RULE_TEXTURE_FORMAT, false);
    } else if (IS_2D(target) &&
               HOLDS(RULE_TEXTURE_SIZE, levels > 0 && width > 0 && height > 0 &&
                                            longest <= sc_integer(GL_MAX_TEXTURE_SIZE)) &&
               HOLDS(RULE_TEXTURE_LEVELS, levels < 32 && longest >> (levels - 1) > 0) &&
               HOLDS(RULE_TEXTURE_POWER_OF_TWO, levels == 1 || is_power_of_two(width, height)) &&
               HOLDS(RULE_TEXTURE_BOUND, old.name != 0) &&
               HOLDS(RULE_TEXTURE_IMMUTABLE, !old.format) && HAS_ROOM()) {
        allocate(&texture);
        record(texture);
        sc_after_driver(__func__, SECTION_TEXTURE_IMAGES);
    }
}

static bool span_fits(GLint offset, GLsizei size, GLsizei side)
{
    return offset >= 0 && size >= 0 && size <= side - offset;
}

void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                     GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    ScTexture texture = bound_texture();
    if (IS_2D(target) && HOLDS(RULE_PIXEL_FORMAT, sc_is_pixel_format(format, type)) &&
        HOLDS(RULE_TEXTURE_REGION, level >= 0) &&
        HOLDS(RULE_TEXTURE_STORAGE, level < texture.levels) &&
        HOLDS(RULE_TEXTURE_MATCH,
              texture.format && format == texture.format->format && type == texture.format->type) &&
        HOLDS(RULE_TEXTURE_REGION,
              span_fits(xoffset, width, level_size(texture.width, level)) &&
                  span_fits(yoffset, height, level_size(texture.height, level))))
        PASS_ON(SECTION_TEXTURE_UPDATES, TexSubImage2D(target, level, xoffset, yoffset, width,
                                                       height, format, type, pixels));
}

/* Compressed formats come from extensions, and the layer offers none. */
void glCompressedTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset,
                               GLsizei width, GLsizei height, GLenum format, GLsizei imageSize,
                               const void *data)
{
    (void)level, (void)xoffset, (void)yoffset, (void)width, (void)height;
    (void)format, (void)imageSize, (void)data;
    if (IS_2D(target))
        HOLDS(RULE_COMPRESSED_FORMAT, false);
}

void glGenerateMipmap(GLenum target)
{
    ScTexture texture = bound_texture();
    if (IS_2D(target) && HOLDS(RULE_MIPMAP_STORAGE,
                               texture.format && is_power_of_two(texture.width, texture.height)))
        PASS_ON(SECTION_MIPMAPS, GenerateMipmap(target));
}

static bool is_setting(GLenum name, GLenum value)
{
    switch (name) {
    case GL_TEXTURE_MIN_FILTER:
        return ONE_OF(value, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                      GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
    case GL_TEXTURE_MAG_FILTER:
        return ONE_OF(value, GL_NEAREST, GL_LINEAR);
    case GL_TEXTURE_WRAP_S:
    case GL_TEXTURE_WRAP_T:
        return ONE_OF(value, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT);
    default:
        return false;
    }
}

/* A float holds every GLenum exactly. */
static void set_parameter(const char *call, GLenum target, GLenum name, GLfloat value)
{
    GLenum setting = value > 0 && value < 0x10000 ? (GLenum)value : GL_NONE;
    if (sc_require(call, RULE_TEXTURE_TARGET, target == GL_TEXTURE_2D) &&
        sc_require(call, RULE_TEXTURE_PARAMETER, is_setting(name, setting)))
        sc_es()->TexParameteri(target, name, (GLint)setting);
}

void glTexParameterf(GLenum target, GLenum pname, GLfloat param)
{
    set_parameter(__func__, target, pname, param);
}

void glTexParameterfv(GLenum target, GLenum pname, const GLfloat *params)
{
    set_parameter(__func__, target, pname, params[0]);
}

void glTexParameteri(GLenum target, GLenum pname, GLint param)
{
    set_parameter(__func__, target, pname, (GLfloat)param);
}

void glTexParameteriv(GLenum target, GLenum pname, const GLint *params)
{
    set_parameter(__func__, target, pname, (GLfloat)params[0]);
}

static bool get_parameter(const char *call, GLenum target, GLenum name, GLint *value)
{
    if (!sc_require(call, RULE_TEXTURE_TARGET, target == GL_TEXTURE_2D) ||
        !sc_require(call, RULE_TEXTURE_PARAMETER,
                    ONE_OF(name, GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S,
                           GL_TEXTURE_WRAP_T, GL_TEXTURE_IMMUTABLE_FORMAT)))
        return false;
    if (name == GL_TEXTURE_IMMUTABLE_FORMAT)
        *value = bound_texture().format ? GL_TRUE : GL_FALSE;
    else
        sc_es()->GetTexParameteriv(target, name, value);
    return true;
}

void glGetTexParameterfv(GLenum target, GLenum pname, GLfloat *params)
{
    GLint value = 0;
    if (get_parameter(__func__, target, pname, &value))
        *params = (GLfloat)value;
}

void glGetTexParameteriv(GLenum target, GLenum pname, GLint *params)
{
    get_parameter(__func__, target, pname, params);
}
