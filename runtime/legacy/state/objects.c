/* Named objects in their pools, and what all families of calls need to reach them. */
#include "runtime/legacy/calls.h"
#include <math.h>

void *legacy_item(const LegacyPool *pool, size_t index)
{
    unsigned char *bytes = pool->items;
    return &bytes[index * pool->size];
}

void *legacy_find(const LegacyPool *pool, GLuint name)
{
    for (size_t i = 0; name != 0U && i < pool->count; i++) {
        LegacyName *id = legacy_item(pool, i);
        if (id->name == name && id->group == legacy_gl->group) {
            return id;
        }
    }
    return NULL;
}

void *legacy_find_held(const LegacyPool *pool, GLuint name)
{
    void *object = legacy_find(pool, name);
    const bool is_orphan =
        object == NULL && name >= LEGACY_ORPHANS && name - LEGACY_ORPHANS < pool->count;
    return is_orphan ? legacy_item(pool, name - LEGACY_ORPHANS) : object;
}

/* One above the highest, as drivers count, or else the lowest that is free. */
static GLuint free_name(const LegacyPool *pool)
{
    GLuint name = 0;
    for (size_t i = 0; i < pool->count; i++) {
        const LegacyName *id = legacy_item(pool, i);
        name = id->group == legacy_gl->group && id->name > name ? id->name : name;
    }
    do {
        name++;
    } while (name == 0U || legacy_find(pool, name) != NULL);
    return name;
}

void *legacy_create(const LegacyPool *pool, GLuint name)
{
    for (size_t i = 0; i < pool->count; i++) {
        LegacyName *id = legacy_item(pool, i);
        if (id->name == 0U) {
            (void)memset(id, 0, pool->size);
            id->name = name != 0U ? name : free_name(pool);
            id->group = legacy_gl->group;
            return id;
        }
    }
    legacy_full(pool);
    return NULL;
}

void legacy_generate(const LegacyPool *pool, GLsizei count, GLuint *names)
{
    bool has_room = legacy_check(count >= 0, GL_INVALID_VALUE);
    for (GLsizei i = 0; i < count; i++) {
        LegacyName *id = has_room ? legacy_create(pool, 0) : NULL;
        has_room = id != NULL;
        names[i] = has_room ? id->name : 0U;
        if (has_room) {
            id->is_reserved = true;
        }
    }
}

void *legacy_claim(const LegacyPool *pool, GLuint name)
{
    LegacyName *id = legacy_find(pool, name);
    id = id != NULL ? id : legacy_create(pool, name);
    if (id != NULL) {
        id->is_reserved = false;
    }
    return id;
}

GLboolean legacy_is(const LegacyPool *pool, GLuint name)
{
    const LegacyName *id = legacy_find(pool, name);
    return id != NULL && !id->is_reserved ? 1U : 0U;
}

bool legacy_resolve(GLuint buffer, const void *pointer, size_t size, unsigned char **memory)
{
    const LegacyBuffer *object = legacy_find_held(&legacy_memory.buffers, buffer);
    const size_t offset = (size_t)(uintptr_t)pointer;
    const bool fits = object != NULL && object->access == 0U && offset <= object->size &&
                      size <= object->size - offset;
    *memory = fits ? legacy_item(&legacy_memory.buffer_bytes, object->offset + offset) : NULL;
    if (buffer == 0U) {
        *memory = (void *)(uintptr_t)pointer;
    }
    return legacy_check(buffer == 0U || fits, GL_INVALID_OPERATION);
}

float *legacy_uniforms_of(const LegacyGlsl *program)
{
    const LegacyGlsl *first = legacy_memory.glsl.items;
    const ptrdiff_t index = program - first;
    return legacy_item(&legacy_memory.uniforms, (size_t)index);
}

void legacy_note_hit(float depth)
{
    LegacySelection *selection = &legacy_gl->selection;
    selection->depths[0] = selection->is_hit ? fminf(selection->depths[0], depth) : depth;
    selection->depths[1] = selection->is_hit ? fmaxf(selection->depths[1], depth) : depth;
    selection->is_hit = true;
}

void legacy_client_texture(GLenum set)
{
    if (legacy_check(set - GL_TEXTURE0 < TEXCOORD_SLOTS, GL_INVALID_ENUM)) {
        legacy_gl->client.active_set = set - GL_TEXTURE0;
    }
}

LegacyPointer *legacy_pointer_for(GLenum name)
{
    static const GLenum names[] = {GL_VERTEX_ARRAY,          GL_NORMAL_ARRAY,    GL_COLOR_ARRAY,
                                   GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY, GL_EDGE_FLAG_ARRAY,
                                   GL_TEXTURE_COORD_ARRAY};
    LegacyClient *client = &legacy_gl->client;
    LegacyPointer *found = NULL;
    for (size_t slot = 0; slot < LEGACY_COUNT(names); slot++) {
        if (names[slot] == name) {
            found =
                &client->arrays
                     .pointers[slot == (size_t)SLOT_TEXCOORD ? slot + client->active_set : slot];
        }
    }
    return found;
}

const GLenum legacy_targets[ON_COUNT] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                                         GL_TEXTURE_RECTANGLE_ARB, GL_TEXTURE_2D, GL_TEXTURE_1D};

LegacyTarget legacy_target_of(GLenum target)
{
    size_t index = 0;
    while (index < (size_t)ON_COUNT && legacy_targets[index] != target) {
        index++;
    }
    return (LegacyTarget)index;
}

bool legacy_is_proxy(GLenum target)
{
    return target == GL_PROXY_TEXTURE_1D || target == GL_PROXY_TEXTURE_2D ||
           target == GL_PROXY_TEXTURE_RECTANGLE || target == GL_PROXY_TEXTURE_3D ||
           target == GL_PROXY_TEXTURE_CUBE_MAP;
}

void legacy_start_texture(LegacyTexture *texture, GLenum target)
{
    const bool is_rectangle = target == GL_TEXTURE_RECTANGLE_ARB;
    const float wrap = is_rectangle ? (float)GL_CLAMP_TO_EDGE : (float)GL_REPEAT;
    texture->target = target;
    texture->sampling = (LegacySampling){
        .filters = {is_rectangle ? GL_LINEAR : GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR},
        .wraps = {wrap, wrap, wrap},
        .max_level = 1000,
        .priority = 1,
        .compare = {GL_NONE, GL_LEQUAL, GL_LUMINANCE},
        .lod_range = {-1000, 1000},
        .anisotropy = 1};
}

float *legacy_sampling_place(LegacySampling *sampling, GLenum name, size_t *count)
{
    const struct {
        GLenum name;
        float *place;
    } places[] = {{GL_TEXTURE_MIN_FILTER, &sampling->filters[0]},
                  {GL_TEXTURE_MAG_FILTER, &sampling->filters[1]},
                  {GL_TEXTURE_WRAP_S, &sampling->wraps[0]},
                  {GL_TEXTURE_WRAP_T, &sampling->wraps[1]},
                  {GL_TEXTURE_WRAP_R, &sampling->wraps[2]},
                  {GL_TEXTURE_BORDER_COLOR, sampling->border},
                  {GL_TEXTURE_MAX_LEVEL, &sampling->max_level},
                  {GL_TEXTURE_LOD_BIAS, &sampling->lod_bias},
                  {GL_GENERATE_MIPMAP, &sampling->generates_mipmaps},
                  {GL_TEXTURE_PRIORITY, &sampling->priority},
                  {GL_TEXTURE_COMPARE_MODE, &sampling->compare[0]},
                  {GL_TEXTURE_COMPARE_FUNC, &sampling->compare[1]},
                  {GL_DEPTH_TEXTURE_MODE, &sampling->compare[2]},
                  {GL_TEXTURE_BASE_LEVEL, &sampling->base_level},
                  {GL_TEXTURE_MIN_LOD, &sampling->lod_range[0]},
                  {GL_TEXTURE_MAX_LOD, &sampling->lod_range[1]},
                  {GL_TEXTURE_MAX_ANISOTROPY_EXT, &sampling->anisotropy}};
    float *place = NULL;
    for (size_t i = 0; i < LEGACY_COUNT(places); i++) {
        place = places[i].name == name ? places[i].place : place;
    }
    *count = name == GL_TEXTURE_BORDER_COLOR ? LEGACY_COUNT(sampling->border) : 1U;
    return place;
}

uint16_t legacy_find_source(LegacyStage stage, bool is_assembly, uint64_t hash)
{
    uint16_t found = 0;
    for (size_t i = 0; i < legacy_tables.source_count; i++) {
        const LegacySource *source = &legacy_tables.sources[i];
        if (source->stage == stage && source->is_assembly == is_assembly &&
            (source->hashes[0] == hash || source->hashes[1] == hash)) {
            found = (uint16_t)(i + 1U);
        }
    }
    return found;
}
