/* The images of a texture's levels, faces and slices. What the program gave is noted apart from the
 * storage, which has the size of the level 0 that came last. So GL's rule says whether a texture is
 * complete, and a level that the storage could not take is a fault when it is sampled. */
#include "runtime/legacy/calls.h"
#include <string.h>

static int face_count(const LegacyTexture *texture)
{
    return texture->target == (GLenum)GL_TEXTURE_CUBE_MAP ? LEGACY_FACES : 1;
}

static bool levels_match(LegacyLevel a, LegacyLevel b)
{
    return a.internal_format == b.internal_format && a.width == b.width && a.height == b.height &&
           a.depth == b.depth;
}

static LegacyLevel level_below(LegacyLevel base, int level)
{
    return (LegacyLevel){base.internal_format, side_at_level(base.width, level),
                         side_at_level(base.height, level), side_at_level(base.depth, level),
                         TEXELS_LOST};
}

static bool fits_storage(const LegacyTexture *texture, int face, int level)
{
    return texture->base.width > 0 && level < legacy_whole_chain(texture) &&
           levels_match(texture->given[face][level], level_below(texture->base, level));
}

/* The levels from 0 on that fit in every face, and whose texels are at least as good as that. */
static int count_levels(const LegacyTexture *texture, LegacyTexels least)
{
    const int faces = face_count(texture);
    int at = 0;
    while (fits_storage(texture, at % faces, at / faces) &&
           texture->given[at % faces][at / faces].texels >= least) {
        at++;
    }
    return at / faces;
}

static void recount(LegacyTexture *texture)
{
    texture->levels[TEXELS_LOST] = count_levels(texture, TEXELS_LOST);
    texture->levels[TEXELS_GENERATED] = count_levels(texture, TEXELS_GENERATED);
    texture->levels[TEXELS_GIVEN] = count_levels(texture, TEXELS_GIVEN);
}

static void define_storage(LegacyTexture *texture, LegacyLevel base)
{
    const bool is_empty = base.width == 0 || base.height == 0 || base.depth == 0;
    const StackShape shape = {base.width, base.height, base.depth * face_count(texture),
                              legacy_tables.has_stacks ? legacy_chain_of(base) : 1};
    LegacyImage *image = &texture->image;
    const bool is_made = legacy_has_layers(texture->target) && !is_empty
                             ? legacy_define_layers(image, base.internal_format, shape)
                             : legacy_define_image(image, base.internal_format,
                                                   is_empty ? 0 : base.width, base.height);
    texture->defect = is_made ? NULL : "storage for this texture";
    texture->base = base;
    texture->base.width = is_empty ? 0 : base.width;
    for (int face = 0; face < LEGACY_FACES; face++) {
        for (int level = 0; level < LEGACY_LEVELS; level++) {
            texture->given[face][level].texels = TEXELS_LOST;
        }
    }
}

/* Defines a level as glTexImage does, without its pixels. False if there is nothing to fill. */
static bool define_level(LegacyTexture *texture, int face, int level, LegacyLevel given)
{
    if (level == 0 && (!levels_match(given, texture->base) || texture->defect != NULL)) {
        define_storage(texture, given);
    }
    texture->given[face][level] = given;
    bool is_kept = texture->defect == NULL && fits_storage(texture, face, level);
    if (is_kept && level > 0 && !legacy_add_levels(&texture->image)) {
        is_kept = false;
    }
    texture->given[face][level].texels = is_kept ? given.texels : TEXELS_LOST;
    recount(texture);
    return is_kept;
}

static void define_chain(LegacyTexture *texture, LegacyLevel base, int first, int end)
{
    for (int level = first; level < end; level++) {
        LegacyLevel given = level_below(base, level);
        given.texels = base.texels;
        for (int face = 0; face < face_count(texture); face++) {
            (void)define_level(texture, face, level, given);
        }
    }
}

/* The GPU fills the levels of a plane of bytes. Any other use of them is a fault. */
static void make_mipmaps(LegacyTexture *texture)
{
    const int end = legacy_level_limit(texture);
    LegacyLevel base = texture->base;
    if (texture->sampling.base_level != 0.0F) {
        texture->defect = "mipmaps that are generated from a base level";
    } else if (texture->levels[TEXELS_LOST] > 0 && end > 1) {
        base.texels = TEXELS_GENERATED;
        /* The GPU also writes over the levels past GL_TEXTURE_MAX_LEVEL. */
        for (int level = end; level < LEGACY_LEVELS; level++) {
            texture->given[0][level].texels = TEXELS_LOST;
        }
        define_chain(texture, base, 1, end);
        const LegacyPlane *plane = texture->image.planes[0];
        if (plane != NULL && plane->levels > 1 && !legacy_is_float(texture->image.format)) {
            legacy_gpu_make_mipmaps(plane);
        }
    } else {
        /* There is nothing to make. */
    }
}

void legacy_generate_mipmaps(GLenum target)
{
    LegacyTexture *texture = legacy_texture_for(target);
    if (texture != NULL && legacy_change()) {
        make_mipmaps(texture);
    }
}

/* Where a call's pixels go. */
typedef struct LevelPart {
    LegacyTexture *texture; /* NULL if they go nowhere */
    int level;
    int layer; /* the first */
    int x;
    int y;
} LevelPart;

/* One place at which texels are kept. */
typedef struct LevelStore {
    LegacyImage *image;
    int level;
    int x;
    int y;
} LevelStore;

/* A level may lie in a plane, in the stack, or in both. Level 0 of a plane is copied to the stack
 * when that is sampled, since it can be drawn to. `view` is room for the stack's image. */
static size_t find_stores(LevelPart to, int layer, LegacyImage *view, LevelStore stores[2])
{
    LegacyImage *image = &to.texture->image;
    const int plane_levels = legacy_plane_levels(image);
    size_t count = 0;
    if (to.level < plane_levels) {
        stores[count] = (LevelStore){image, to.level, to.x, to.y};
        count++;
    }
    if (to.level < image->stack.levels && (to.level > 0 || plane_levels == 0)) {
        const StackPlace place = stack_place(image->stack, to.layer + layer, to.level);
        *view = legacy_stack_image(image);
        stores[count] = (LevelStore){view, 0, place.x + to.x, place.y + to.y};
        count++;
    }
    return count;
}

static void note_change(LevelPart to)
{
    if (to.level == 0 && to.texture->sampling.generates_mipmaps != 0.0F) {
        make_mipmaps(to.texture);
    }
}

/* The numbers of a call that uploads. An image has its internal format and border for x and y. */
enum { AT_TARGET, AT_LEVEL, AT_X, AT_Y, AT_Z, AT_WIDTH, AT_HEIGHT, AT_DEPTH, AT_FORMAT, AT_TYPE };

static bool is_volume(GLenum target)
{
    return target == (GLenum)GL_TEXTURE_3D || target == (GLenum)GL_PROXY_TEXTURE_3D;
}

static PixelBlock block_of(const LegacyCall *call)
{
    const GLint *i = call->i;
    return (PixelBlock){(GLenum)i[AT_FORMAT],
                        (GLenum)i[AT_TYPE],
                        i[AT_WIDTH],
                        i[AT_HEIGHT],
                        is_volume((GLenum)i[AT_TARGET]) ? i[AT_DEPTH] : 0,
                        call->store};
}

/* `size` is what is left of the call's pixels inside a border. */
static void upload(const LegacyCall *call, LevelPart to, LegacyLevel size)
{
    const PixelBlock block = block_of(call);
    const LegacyRect inside = {(block.width - size.width) / 2, (block.height - size.height) / 2,
                               size.width, size.height};
    const int first_slice = (call->i[AT_DEPTH] - size.depth) / 2;
    PixelSpan span;
    if (call->size > 0U && legacy_span(&block, &span)) {
        span.start += (size_t)first_slice * span.image_stride;
        for (int slice = 0; slice < size.depth; slice++) {
            LegacyImage view;
            LevelStore stores[2];
            const size_t count = find_stores(to, slice, &view, stores);
            for (size_t i = 0; i < count; i++) {
                legacy_upload(stores[i].image, stores[i].level, stores[i].x - inside.x,
                              stores[i].y - inside.y, &span, call->data, inside);
            }
            span.start += span.image_stride;
        }
    }
    note_change(to);
}

static void copy(LevelPart to, LegacyRect region)
{
    const LegacyImage *source = legacy_read_source();
    LegacyImage view;
    LevelStore stores[2];
    legacy_keep_pixels();
    if (source != NULL) {
        const size_t count = find_stores(to, 0, &view, stores);
        for (size_t i = 0; i < count; i++) {
            legacy_copy_region(source, region, stores[i].image, stores[i].level, stores[i].x,
                               stores[i].y);
        }
        note_change(to);
    }
}

/* A texture loses its border texels, as it does on Mesa and in a capture. */
static LegacyLevel without_border(GLenum target, LegacyLevel size, int border)
{
    const bool is_row = target == (GLenum)GL_TEXTURE_1D || target == (GLenum)GL_PROXY_TEXTURE_1D;
    const int rim = border == 1 ? 2 * border : 0;
    return (LegacyLevel){size.internal_format, size.width < rim ? -1 : size.width - rim,
                         is_row              ? 1
                         : size.height < rim ? -1
                                             : size.height - rim,
                         !is_volume(target) ? 1
                         : size.depth < rim ? -1
                                            : size.depth - rim,
                         TEXELS_GIVEN};
}

static bool is_size(int level, LegacyLevel size, int largest)
{
    const int side = level >= 0 && level < LEGACY_LEVELS ? side_at_level(largest, level) : -1;
    return size.width >= 0 && size.height >= 0 && size.depth >= 0 && size.width <= side &&
           size.height <= side && size.depth <= side;
}

/* A size that a desktop has and this GPU lacks is no mistake of the program's, but a fault. */
static bool may_define(const LegacyTexture *texture, int level, LegacyLevel size)
{
    const bool is_cube = texture->target == (GLenum)GL_TEXTURE_CUBE_MAP;
    const bool is_rectangle = texture->target == (GLenum)GL_TEXTURE_RECTANGLE_ARB;
    return legacy_check(is_size(level, size, LEGACY_TILE) &&
                            (!is_cube || size.width == size.height) &&
                            (!is_rectangle || level == 0),
                        GL_INVALID_VALUE) &&
           legacy_check(texture->fixed_levels == 0, GL_INVALID_OPERATION) && legacy_change();
}

/* A cube map's images are given face by face. */
static LevelPart part_of(GLenum target, int level, int x, int y, int z)
{
    const bool is_one = legacy_check(target != (GLenum)GL_TEXTURE_CUBE_MAP, GL_INVALID_ENUM);
    return (LevelPart){is_one ? legacy_texture_for(target) : NULL, level,
                       is_volume(target) ? z : legacy_face_of(target), x, y};
}

static LevelPart define_part(GLenum target, int level, LegacyLevel size, int border)
{
    LevelPart to = part_of(target, level, 0, 0, 0);
    const bool is_kept =
        to.texture != NULL && legacy_check(border == 0 || border == 1, GL_INVALID_VALUE) &&
        may_define(to.texture, level, size) && define_level(to.texture, to.layer, level, size);
    to.texture = is_kept ? to.texture : NULL;
    return to;
}

/* It has no texture, with GL's error, unless the part lies in a level that was given. */
static LevelPart given_part(GLenum target, int level, const GLint corner[3], LegacyLevel size)
{
    LevelPart to = part_of(target, level, corner[0], corner[1], corner[2]);
    bool is_kept = to.texture != NULL && legacy_change() &&
                   legacy_check(is_size(level, size, LEGACY_TILE), GL_INVALID_VALUE);
    if (is_kept) {
        const LegacyLevel *room = &to.texture->given[legacy_face_of(target)][level];
        is_kept = legacy_check(room->internal_format != 0U, GL_INVALID_OPERATION) &&
                  legacy_check(corner[0] >= 0 && corner[1] >= 0 && corner[2] >= 0 &&
                                   corner[0] <= room->width - size.width &&
                                   corner[1] <= room->height - size.height &&
                                   corner[2] <= room->depth - size.depth,
                               GL_INVALID_VALUE) &&
                  room->texels != TEXELS_LOST;
    }
    to.texture = is_kept ? to.texture : NULL;
    return to;
}

static LegacyLevel size_of_image(const LegacyCall *call)
{
    const GLint *i = call->i;
    const LegacyLevel whole = {(GLenum)i[AT_X], i[AT_WIDTH], i[AT_HEIGHT], i[AT_DEPTH],
                               TEXELS_GIVEN};
    return without_border((GLenum)i[AT_TARGET], whole, i[AT_Y]);
}

static void set_image(const LegacyCall *call)
{
    const LegacyLevel size = size_of_image(call);
    const LevelPart to =
        define_part((GLenum)call->i[AT_TARGET], call->i[AT_LEVEL], size, call->i[AT_Y]);
    if (to.texture != NULL) {
        upload(call, to, size);
    }
}

static void set_part(const LegacyCall *call)
{
    const GLint *i = call->i;
    const LegacyLevel size = {0U, i[AT_WIDTH], i[AT_HEIGHT], i[AT_DEPTH], TEXELS_GIVEN};
    const LevelPart to = given_part((GLenum)i[AT_TARGET], i[AT_LEVEL], &i[AT_X], size);
    if (to.texture != NULL) {
        upload(call, to, size);
    }
}

static void lose_texels(const LegacyCall *call)
{
    LegacyTexture *texture = legacy_texture_for((GLenum)call->i[AT_TARGET]);
    if (texture != NULL && legacy_change()) {
        texture->defect = "texels for this texture, since it could not take those that were given";
    }
}

/* Pixels that the bridge cannot take are a fault now, and whenever the texture is used. */
static void give_texels(const LegacyCall *call, const void *pixels)
{
    const PixelBlock block = block_of(call);
    const bool has_pixels = (pixels != NULL || legacy_gl->client.unpack_buffer != 0U) &&
                            block.width > 0 && block.height > 0 && call->i[AT_DEPTH] > 0;
    PixelBlock stored = block;
    PixelSpan span;
    stored.store = legacy_gl->client.unpack;
    if (!has_pixels) {
        legacy_submit(call);
    } else if (legacy_span(&stored, &span)) {
        legacy_give_pixels(*call, block, pixels);
    } else {
        LegacyCall instead = *call;
        instead.run = lose_texels;
        legacy_submit(&instead);
    }
}

static void try_proxy(GLenum target, int level, LegacyLevel size)
{
    LegacyTexture *proxy = &legacy_gl->proxy;
    const bool fits = is_size(level, size, legacy_largest_side(target));
    if (legacy_check(level >= 0 && level < LEGACY_LEVELS, GL_INVALID_VALUE)) {
        const bool is_known = legacy_describe_format(&proxy->image, size.internal_format);
        proxy->given[0][level] = size;
        if (!fits || !is_known) {
            (void)memset(&proxy->given[0][level], 0, sizeof size);
        }
    }
}

void legacy_give_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                       GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                       const void *pixels)
{
    const LegacyCall call = {.run = set_image,
                             .i = {(GLint)target, level, internal_format, border, 0, width, height,
                                   depth, (GLint)format, (GLint)type}};
    if (legacy_is_proxy(target)) {
        try_proxy(target, level, size_of_image(&call));
    } else {
        give_texels(&call, pixels);
    }
}

void legacy_give_part(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                      GLsizei height, GLsizei depth, GLenum format, GLenum type, const void *pixels)
{
    const LegacyCall call = {
        .run = set_part,
        .i = {(GLint)target, level, x, y, z, width, height, depth, (GLint)format, (GLint)type}};
    give_texels(&call, pixels);
}

void legacy_texture_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                            GLsizei height, GLsizei depth)
{
    const LegacyLevel base = {format, width, height, depth, TEXELS_GIVEN};
    LegacyTexture *texture = legacy_texture_for(target);
    if (texture != NULL &&
        legacy_check(levels > 0 && width > 0 && height > 0 && depth > 0, GL_INVALID_VALUE) &&
        legacy_check(levels <= legacy_chain_of(base), GL_INVALID_OPERATION) &&
        may_define(texture, 0, base)) {
        (void)memset(texture->given, 0, sizeof texture->given);
        define_chain(texture, base, 0, levels);
        texture->fixed_levels = levels;
    }
}

/* Its whole numbers are glCopyTexImage2D's. */
void legacy_copy_image(const LegacyCall *call)
{
    const GLint *i = call->i;
    const LegacyLevel whole = {(GLenum)i[2], i[5], i[6], 1, TEXELS_GIVEN};
    const LegacyLevel size = without_border((GLenum)i[0], whole, i[7]);
    const LevelPart to = define_part((GLenum)i[0], i[1], size, i[7]);
    if (to.texture != NULL) {
        copy(to, (LegacyRect){i[3] + i[7], i[4] + (whole.height - size.height) / 2, size.width,
                              size.height});
    }
}

/* And these are glCopyTexSubImage3D's. */
void legacy_copy_part(const LegacyCall *call)
{
    const GLint *i = call->i;
    const LegacyLevel size = {0U, i[7], i[8], 1, TEXELS_GIVEN};
    const LevelPart to = given_part((GLenum)i[0], i[1], &i[2], size);
    if (to.texture != NULL) {
        copy(to, (LegacyRect){i[5], i[6], i[7], i[8]});
    }
}
