/* Textures, whose storage is made once, by glTexStorage2D. */
#include "glsc2/layer/layer.h"

#define IS_2D(target) HOLDS(RULE_TEXTURE_TARGET, (target) == GL_TEXTURE_2D)

/* The default texture has no record, and never has storage. */
static ScObject bound_texture(void)
{
    const ScObject *texture = sc_bound(KIND_TEXTURE);
    return texture ? *texture : (ScObject){0};
}

void glActiveTexture(GLenum texture)
{
    GLuint unit = texture - GL_TEXTURE0;
    if (!HOLDS(RULE_TEXTURE_UNIT, unit < (GLuint)sc_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)))
        return;
    PASS_ON(SECTION_TEXTURING, ActiveTexture(texture));
    ScContext *context = sc_context();
    if (unit > context->highest_unit)
        context->highest_unit = unit;
}

void glGenTextures(GLsizei n, GLuint *textures)
{
    sc_generate(__func__, KIND_TEXTURE, n, textures);
}

void glBindTexture(GLenum target, GLuint texture)
{
    if (IS_2D(target))
        sc_bind(__func__, KIND_TEXTURE, target, texture);
}

static bool is_power_of_two(GLsizei width, GLsizei height)
{
    return (width & (width - 1)) == 0 && (height & (height - 1)) == 0;
}

static GLsizei level_size(GLsizei size, GLint level)
{
    return size >> level > 1 ? size >> level : 1;
}

static GLenum parameter(GLenum name)
{
    GLint value = 0;
    sc_es()->GetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return (GLenum)value;
}

/* The rule of section 3.8.2 that the bound texture breaks, or NULL. */
static const ScRuleInfo *why_unfit(const ScObject *texture)
{
    bool wants_mipmaps = !ONE_OF(parameter(GL_TEXTURE_MIN_FILTER), GL_NEAREST, GL_LINEAR);
    bool is_clamped = parameter(GL_TEXTURE_WRAP_S) == GL_CLAMP_TO_EDGE &&
                      parameter(GL_TEXTURE_WRAP_T) == GL_CLAMP_TO_EDGE;
    if (!is_power_of_two(texture->width, texture->height) && (wants_mipmaps || !is_clamped))
        return sc_rule(RULE_SAMPLED_ODD_SIZE);
    GLint last = texture->levels - 1;
    if (wants_mipmaps && level_size(texture->width, last) + level_size(texture->height, last) > 2)
        return sc_rule(RULE_SAMPLED_MIPMAPS);
    return NULL;
}

static void judge_bound_texture(void)
{
    ScObject *texture = sc_bound(KIND_TEXTURE);
    if (!texture || !texture->format)
        return;
    texture->unfit = why_unfit(texture);
    sc_context()->has_unfit_texture |= texture->unfit != NULL;
    if (texture->unfit)
        sc_has_seen_unfit_texture = true;
}

static void allocate(const ScObject *texture)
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
    ScObject *texture = sc_bound(KIND_TEXTURE);
    const ScFormat *format = sc_format(internalformat);
    GLsizei longest = width > height ? width : height;
    if (!IS_2D(target) || !HOLDS(RULE_TEXTURE_FORMAT, format && format->format != GL_NONE) ||
        !HOLDS(RULE_TEXTURE_SIZE, levels > 0 && width > 0 && height > 0 &&
                                      longest <= sc_integer(GL_MAX_TEXTURE_SIZE)) ||
        !HOLDS(RULE_TEXTURE_LEVELS, levels < 32 && longest >> (levels - 1) > 0) ||
        !HOLDS(RULE_TEXTURE_POWER_OF_TWO, levels == 1 || is_power_of_two(width, height)) ||
        !HOLDS(RULE_TEXTURE_BOUND, texture) || !HOLDS(RULE_TEXTURE_IMMUTABLE, !texture->format))
        return;
    texture->format = format;
    texture->levels = levels;
    texture->width = width;
    texture->height = height;
    allocate(texture);
    judge_bound_texture();
    sc_after_driver(__func__, SECTION_TEXTURE_IMAGES);
}

static bool span_fits(GLint offset, GLsizei size, GLsizei side)
{
    return offset >= 0 && size >= 0 && size <= side - offset;
}

void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                     GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    ScObject texture = bound_texture();
    if (IS_2D(target) && HOLDS(RULE_PIXEL_FORMAT, sc_is_pixel_format(format, type)) &&
        HOLDS(RULE_TEXTURE_STORAGE, texture.format) &&
        HOLDS(RULE_TEXTURE_LEVEL, level >= 0 && level < texture.levels) &&
        HOLDS(RULE_TEXTURE_MATCH,
              format == texture.format->format && type == texture.format->type) &&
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
        sc_break(__func__, RULE_COMPRESSED_FORMAT);
}

void glGenerateMipmap(GLenum target)
{
    ScObject texture = bound_texture();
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
    if (!sc_require(call, RULE_TEXTURE_TARGET, target == GL_TEXTURE_2D) ||
        !sc_require(call, RULE_TEXTURE_PARAMETER, is_setting(name, setting)))
        return;
    sc_es()->TexParameteri(target, name, (GLint)setting);
    judge_bound_texture();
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
