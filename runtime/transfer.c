#include "transfer.h"

#include <string.h>

static void rt_send_texels(Glrt *rt, const GlrtTransfer *upload, const GlrtRows *rows,
                           const void *texels)
{
    GlrtTexture *texture = upload->texture;
    const GLenum target = glrt_image_target(texture, upload->layer);
    const GlrtRect at = {upload->region.x, upload->region.y + (GLint)rows->first,
                         (GLsizei)rows->width, (GLsizei)rows->count};
    glrt_set_texture(rt, 0U, texture->target, texture->name);
    texture->has_mipmaps = false;
#if GLRT_DESKTOP
    if (target == (GLenum)GL_TEXTURE_1D) {
        glTexSubImage1D(target, upload->level, at.x, at.width, texture->format, texture->type,
                        texels);
    } else if (texture->layers > 0) {
        glTexSubImage3D(target, upload->level, at.x, at.y, upload->layer, at.width, at.height, 1,
                        texture->format, texture->type, texels);
    } else {
        glTexSubImage2D(target, upload->level, at.x, at.y, at.width, at.height, texture->format,
                        texture->type, texels);
    }
#elif GLRT_TEXTURE_3D
    if (texture->layers > 0) {
        rt->tex_sub_image_3d(target, upload->level, at.x, at.y, upload->layer, at.width, at.height,
                             1, texture->format, texture->type, texels);
    } else {
        glTexSubImage2D(target, upload->level, at.x, at.y, at.width, at.height, texture->format,
                        texture->type, texels);
    }
#else
    glTexSubImage2D(target, upload->level, at.x, at.y, at.width, at.height, texture->format,
                    texture->type, texels);
#endif
}

static size_t rt_texel_size(const GlrtLayout *layout)
{
    return (size_t)layout->slots * glrt_scalar_size(layout->slot_type);
}

static void rt_fetch_texels(const GlrtTransfer *read, const GlrtRows *rows, void *texels)
{
    const GlrtRect at = {read->region.x, read->region.y + (GLint)rows->first, (GLsizei)rows->width,
                         (GLsizei)rows->count};
#if GLRT_SC
    glReadnPixels(at.x, at.y, at.width, at.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  at.width * at.height * 4, texels);
#elif GLRT_DESKTOP
    const GLenum format = read->texture->is_depth ? (GLenum)GL_DEPTH_COMPONENT : (GLenum)GL_RGBA;
    glReadPixels(at.x, at.y, at.width, at.height, format, read->texture->type, texels);
#else
    glReadPixels(at.x, at.y, at.width, at.height, GL_RGBA, read->texture->type, texels);
#endif
}

/* Moves `rows` on to the next that fit the staging memory. False after the last. */
static bool rt_next_rows(Glrt *rt, const GlrtTransfer *transfer, size_t texel_size, GlrtRows *rows)
{
    const size_t room = rt->staging_size / ((size_t)rows->width * texel_size);
    rows->first += rows->count;
    rows->count = (ptrdiff_t)transfer->region.height - rows->first;
    if (room == 0U) {
        glrt_fail(rt, GLRT_NO_MEMORY, transfer->texture->label,
                  "a row does not fit the staging memory");
    } else if ((size_t)rows->count > room) {
        rows->count = (ptrdiff_t)room;
    } else {
        /* The rest fits. */
    }
    return glrt_is_ok(rt) && (rows->count > 0);
}

static ptrdiff_t rt_first_byte(const GlrtLayout *layout)
{
    return (layout->offset + layout->lane[0]) * (ptrdiff_t)glrt_scalar_size(layout->array_type);
}

GLRT_API void glrt_upload(Glrt *rt, const GlrtTransfer *uploads, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        const GlrtTransfer *upload = &uploads[i];
        GlrtRows rows = {upload->region.width, 0, upload->region.height};
        if ((rows.width <= 0) || (rows.count <= 0)) {
            /* There is nothing to move. */
        } else if (glrt_texels_are_direct(upload->layout, &rows, false)) {
            const uint8_t *bytes = upload->from;
            rt_send_texels(rt, upload, &rows, &bytes[rt_first_byte(upload->layout)]);
        } else {
            rows.count = 0;
            while (rt_next_rows(rt, upload, rt_texel_size(upload->layout), &rows)) {
                glrt_texels_encode(upload->layout, &rows, upload->from, rt->staging);
                rt_send_texels(rt, upload, &rows, rt->staging);
            }
        }
    }
}

GLRT_API void glrt_fill(Glrt *rt, const GlrtTransfer *uploads, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        const GlrtTransfer *upload = &uploads[i];
        GlrtTexture *texture = upload->texture;
        const GLuint own = (texture->own != 0U) ? texture->own : texture->name;
        if (texture->is_filled) {
            /* It is up to date. */
        } else if ((upload->lent != NULL) && (*upload->lent != 0U)) {
            texture->own = own;
            texture->name = *upload->lent;
#if !GLRT_SC
            /* GL would make an empty texture of any name, and sample it as black. */
            if (glIsTexture(texture->name) == (GLboolean)GL_FALSE) {
                glrt_fail(rt, GLRT_BAD_TARGET, texture->label, "the caller's is no texture");
            }
#endif
        } else {
            texture->own = 0U;
            texture->name = own;
            glrt_upload(rt, upload, 1U);
        }
        texture->is_filled = texture->is_filled || (upload->is_last && glrt_is_ok(rt));
    }
}

GLRT_API void glrt_read(Glrt *rt, const GlrtTransfer *reads, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        const GlrtTransfer *read = &reads[i];
        GlrtRows rows = {read->region.width, 0, read->region.height};
        GlrtTexture *texture = read->texture;
        void *array = read->to;
        glrt_attach_alone(rt, texture);
        if ((rows.width <= 0) || (rows.count <= 0)) {
            /* There is nothing to move. */
        } else if (glrt_texels_are_direct(read->layout, &rows, true)) {
            uint8_t *bytes = array;
            rt_fetch_texels(read, &rows, &bytes[rt_first_byte(read->layout)]);
        } else {
            rows.count = 0;
            while (rt_next_rows(rt, read, rt_texel_size(read->layout), &rows)) {
                rt_fetch_texels(read, &rows, rt->staging);
                glrt_texels_decode(read->layout, &rows, rt->staging, array);
            }
        }
    }
}

static void rt_upload_zeros(Glrt *rt, GlrtTexture *texture)
{
    /* A texel has at most four bytes, or four floats. */
    const size_t texel_size =
        4U * ((texture->type == (GLenum)GL_UNSIGNED_BYTE) ? sizeof(GLubyte) : sizeof(GLfloat));
    const size_t size = (size_t)texture->width * (size_t)texture->height * texel_size;
    GlrtTransfer whole = {.texture = texture};
    if (rt->staging != NULL) {
        (void)memset(rt->staging, 0, (size < rt->staging_size) ? size : rt->staging_size);
    }
    for (GLint level = 0; level < texture->levels; level++) {
        const GLint layers = glrt_level_layers(texture, level);
        whole.level = level;
        whole.region = glrt_level_rect(texture, level);
        for (GLint layer = 0; layer < layers; layer++) {
            GlrtRows rows = {whole.region.width, 0, 0};
            whole.layer = layer;
            while (rt_next_rows(rt, &whole, texel_size, &rows)) {
                rt_send_texels(rt, &whole, &rows, rt->staging);
            }
        }
    }
}

GLRT_API void glrt_zero(Glrt *rt, GlrtTexture *const *textures, size_t count)
{
    for (size_t i = 0U; (i < count) && glrt_is_ok(rt); i++) {
        GlrtTexture *texture = textures[i];
        if (texture->is_target && (texture->levels == 1)) {
            const GlrtClear clear = {.texture = texture,
                                     .region = {0, 0, texture->width, texture->height},
                                     .mask = {true, true, true, true}};
            glrt_clear(rt, &clear, 1U);
        } else {
            rt_upload_zeros(rt, texture);
        }
    }
}
