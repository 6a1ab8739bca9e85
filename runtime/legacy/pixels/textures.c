/* Texture objects, their parameters and their images. */
#include "runtime/legacy/calls.h"
#include <string.h>

void legacy_bind_texture(const LegacyCall *call)
{
    const GLenum target = (GLenum)call->i[0];
    const GLuint name = (GLuint)call->i[1];
    const LegacyTarget index = legacy_target_of(target);
    GLuint *bound = legacy_gl->state.units[legacy_active_unit()].bound;
    if (!legacy_check(index != ON_COUNT, GL_INVALID_ENUM) || bound[index] == name ||
        !legacy_change()) {
        return;
    }
    LegacyTexture *texture = legacy_find(&legacy_memory.textures, name);
    if (texture == NULL && name != 0U) {
        texture = legacy_create(&legacy_memory.textures, name);
    }
    if (texture != NULL && texture->target == 0U) {
        legacy_start_texture(texture, target);
    }
    if (texture == NULL || legacy_check(texture->target == target, GL_INVALID_OPERATION)) {
        bound[index] = name;
    }
}

GLboolean legacy_is_texture(GLuint name)
{
    const LegacyTexture *texture = legacy_find(&legacy_memory.textures, name);
    return texture != NULL && texture->target != 0U;
}

/* Its slot is used again, so it leaves every framebuffer, and not only those that are bound. */
static void delete_texture(LegacyTexture *texture, bool is_bindable)
{
    for (size_t i = 0; is_bindable && i < LEGACY_UNITS * ON_COUNT; i++) {
        GLuint *bound = &legacy_gl->state.units[i / ON_COUNT].bound[i % ON_COUNT];
        *bound = *bound == texture->id.name ? 0U : *bound;
    }
    for (size_t i = 0; i < legacy_memory.framebuffers.count * ATTACHED_COUNT; i++) {
        LegacyFramebuffer *framebuffer =
            legacy_item(&legacy_memory.framebuffers, i / ATTACHED_COUNT);
        if (framebuffer->attached[i % ATTACHED_COUNT] == texture) {
            framebuffer->attached[i % ATTACHED_COUNT] = NULL;
        }
    }
    if (legacy_gl->renderbuffer == texture) {
        legacy_gl->renderbuffer = NULL;
    }
    legacy_release_image(&texture->image);
    texture->id.name = 0;
}

void legacy_delete_textures(const LegacyPool *pool, GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count && legacy_change(); i++) {
        LegacyTexture *texture = legacy_find(pool, names[i]);
        if (texture != NULL) {
            delete_texture(texture, pool == &legacy_memory.textures);
        }
    }
}

void legacy_texture_parameter(const LegacyCall *call)
{
    static const uint16_t filters[] = {6,
                                       GL_NEAREST,
                                       GL_LINEAR,
                                       GL_NEAREST_MIPMAP_NEAREST,
                                       GL_LINEAR_MIPMAP_NEAREST,
                                       GL_NEAREST_MIPMAP_LINEAR,
                                       GL_LINEAR_MIPMAP_LINEAR};
    static const uint16_t plain_filters[] = {2, GL_NEAREST, GL_LINEAR};
    static const uint16_t wraps[] = {
        5, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const uint16_t clamps[] = {3, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER};
    const GLenum name = (GLenum)call->i[1];
    const bool is_rectangle = call->i[0] == GL_TEXTURE_RECTANGLE_ARB;
    const bool is_wrap =
        name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T || name == GL_TEXTURE_WRAP_R;
    const uint16_t *choices = name == GL_TEXTURE_MIN_FILTER
                                  ? (is_rectangle ? plain_filters : filters)
                              : name == GL_TEXTURE_MAG_FILTER ? plain_filters
                              : is_wrap                       ? (is_rectangle ? clamps : wraps)
                                                              : NULL;
    LegacyTexture *texture = legacy_texture_for((GLenum)call->i[0]);
    size_t count = 0;
    float *place = texture != NULL ? legacy_sampling_place(&texture->sampling, name, &count) : NULL;
    if (texture != NULL && place == NULL) {
        legacy_lacks_enum("texture parameter", name);
    } else if (place != NULL &&
               legacy_check(legacy_is_choice(choices, call->f[0]), GL_INVALID_ENUM) &&
               legacy_check(name != GL_TEXTURE_MAX_LEVEL || call->f[0] >= 0.0F, GL_INVALID_VALUE)) {
        legacy_store(place, call->f, count);
    }
}

static void make_mipmaps(LegacyTexture *texture)
{
    LegacyImage *image = &texture->image;
    const int chain = legacy_chain_length(image->width, image->height);
    const LegacyPlane *plane = image->planes[0];
    /* Where the plane has no levels, no pass can sample them either. */
    if (plane != NULL && plane->levels > 1 && legacy_is_float(image->format)) {
        legacy_lacks("generated mipmaps of floats");
    } else if (plane != NULL && plane->levels > 1) {
        legacy_gpu_make_mipmaps(plane);
    }
    image->has_generated_levels = true;
    texture->levels = (texture->levels & 1U) != 0U ? (1U << (unsigned)chain) - 1U : texture->levels;
}

void legacy_generate_mipmaps(GLenum target)
{
    LegacyTexture *texture = legacy_texture_for(target);
    if (texture != NULL && legacy_change()) {
        make_mipmaps(texture);
    }
}

static void note_change(LegacyTexture *texture, int level)
{
    if (level == 0 && texture->sampling.generates_mipmaps != 0.0F) {
        make_mipmaps(texture);
    }
}

static bool is_size(int level, int width, int height)
{
    const int largest = legacy_gpu_largest_texture();
    return level >= 0 && level < LEGACY_LEVELS && width >= 0 && height >= 0 &&
           width <= largest >> level && height <= largest >> level;
}

/* Defines a level as glTexImage does, without its pixels. NULL if there is nothing to fill. */
static LegacyTexture *define_level(GLenum target, int level, GLenum format, int width, int height,
                                   int border)
{
    LegacyTexture *texture = legacy_texture_for(target);
    if (texture == NULL || !legacy_check(is_size(level, width, height), GL_INVALID_VALUE) ||
        !legacy_change()) {
        return NULL;
    }
    LegacyImage *image = &texture->image;
    const bool is_flat = texture->target != GL_TEXTURE_CUBE_MAP && texture->target != GL_TEXTURE_3D;
    if (level == 0 && (image->internal_format != format || image->width != width ||
                       image->height != height || border != 0 || texture->defect != NULL)) {
        const bool has_early_levels = image->width == 0 && texture->levels != 0U;
        texture->levels = 0;
        texture->defect =
            !is_flat                                        ? "cube maps or 3D textures"
            : border != 0                                   ? "textures with border texels"
            : has_early_levels && legacy_tables.has_mipmaps ? "mipmaps that come before level 0"
            : !legacy_define_image(image, format, width, height, target != GL_TEXTURE_RECTANGLE_ARB)
                ? "storage for this texture"
                : NULL;
    }
    /* A level of another size leaves the texture incomplete. */
    const LegacyRect fitting = legacy_level_rect(image, level);
    const bool fits = width == fitting.width && height == fitting.height;
    texture->levels &= ~(1U << (unsigned)level);
    texture->levels |= fits || (level > 0 && image->width == 0) ? 1U << (unsigned)level : 0U;
    return fits && image->width > 0 && texture->defect == NULL ? texture : NULL;
}

/* Its whole numbers are the target, level, x, y, width, height, format and type. */
static void upload(LegacyTexture *texture, const LegacyCall *call)
{
    const GLint *i = call->i;
    const PixelBlock block = {(GLenum)i[6], (GLenum)i[7], i[4], i[5], 0, call->store};
    PixelSpan span;
    if (call->size > 0U && legacy_span(&block, &span)) {
        legacy_upload(&texture->image, i[1], i[2], i[3], &span, call->data,
                      (LegacyRect){0, 0, i[4], i[5]});
    }
    note_change(texture, i[1]);
}

/* The internal format and the border follow those of upload(). */
static void set_image(const LegacyCall *call)
{
    const GLint *i = call->i;
    LegacyTexture *texture = define_level((GLenum)i[0], i[1], (GLenum)i[8], i[4], i[5], i[9]);
    if (texture != NULL) {
        upload(texture, call);
    }
}

/* NULL, with GL's error, unless the region lies in a level that the texture has. */
static LegacyTexture *texture_holding(GLenum target, int level, LegacyRect region)
{
    LegacyTexture *texture = legacy_texture_for(target);
    if (texture == NULL || texture->defect != NULL || !legacy_change() ||
        !legacy_check(is_size(level, region.width, region.height), GL_INVALID_VALUE) ||
        !legacy_check((texture->levels >> (unsigned)level & 1U) != 0U && texture->image.width > 0,
                      GL_INVALID_OPERATION)) {
        return NULL;
    }
    const LegacyRect room = legacy_level_rect(&texture->image, level);
    return legacy_check(region.x >= 0 && region.y >= 0 && region.x <= room.width - region.width &&
                            region.y <= room.height - region.height,
                        GL_INVALID_VALUE)
               ? texture
               : NULL;
}

static void set_part(const LegacyCall *call)
{
    const GLint *i = call->i;
    LegacyTexture *texture =
        texture_holding((GLenum)i[0], i[1], (LegacyRect){i[2], i[3], i[4], i[5]});
    if (texture != NULL) {
        upload(texture, call);
    }
}

void legacy_give_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                       GLsizei height, GLint border, GLenum format, GLenum type, const void *pixels)
{
    if (legacy_is_proxy(target)) {
        const bool fits =
            is_size(level, width, height) && legacy_knows_format((GLenum)internal_format);
        LegacyImage *image = &legacy_gl->proxy.image;
        image->width = fits ? width : 0;
        image->height = fits ? height : 0;
        image->internal_format = fits ? (GLenum)internal_format : 0U;
        return;
    }
    const LegacyCall call = {.run = set_image,
                             .i = {(GLint)target, level, 0, 0, width, height, (GLint)format,
                                   (GLint)type, internal_format, border}};
    legacy_give_pixels(
        call, (PixelBlock){.format = format, .type = type, .width = width, .height = height},
        pixels);
}

void legacy_give_part(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                      GLenum format, GLenum type, const void *pixels)
{
    const LegacyCall call = {
        .run = set_part,
        .i = {(GLint)target, level, x, y, width, height, (GLint)format, (GLint)type}};
    legacy_give_pixels(
        call, (PixelBlock){.format = format, .type = type, .width = width, .height = height},
        pixels);
}

void legacy_texture_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                            GLsizei height)
{
    LegacyTexture *texture =
        legacy_check(levels > 0 && levels <= legacy_chain_length(width, height), GL_INVALID_VALUE)
            ? define_level(target, 0, format, width, height, 0)
            : NULL;
    if (texture != NULL) {
        texture->levels = (1U << (unsigned)levels) - 1U;
        texture->sampling.max_level = (float)(levels - 1);
    }
}

/* Its whole numbers are glCopyTexImage2D's. */
void legacy_copy_image(const LegacyCall *call)
{
    const GLint *i = call->i;
    LegacyTexture *texture = define_level((GLenum)i[0], i[1], (GLenum)i[2], i[5], i[6], i[7]);
    const LegacyImage *source = texture != NULL ? legacy_read_source() : NULL;
    if (source != NULL) {
        legacy_copy_region(source, (LegacyRect){i[3], i[4], i[5], i[6]}, &texture->image, i[1], 0,
                           0);
        note_change(texture, i[1]);
    }
}

/* And these are glCopyTexSubImage2D's. */
void legacy_copy_part(const LegacyCall *call)
{
    const GLint *i = call->i;
    LegacyTexture *texture =
        texture_holding((GLenum)i[0], i[1], (LegacyRect){i[2], i[3], i[6], i[7]});
    const LegacyImage *source = texture != NULL ? legacy_read_source() : NULL;
    if (source != NULL) {
        legacy_copy_region(source, (LegacyRect){i[4], i[5], i[6], i[7]}, &texture->image, i[1],
                           i[2], i[3]);
        note_change(texture, i[1]);
    }
}
