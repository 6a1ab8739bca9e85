/* Turns the batch into the vertices and indices of its pass. Corners whose attributes have the same
 * bits share a vertex, so the GPU shades it once: along the seams of strips, in a mesh that had
 * indices, and across a flat face. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

enum { RECENT_CORNERS = 4, CORNERS_AT_ONCE = 96, HASH_PLACES = 1024 };

typedef struct VertexFeed {
    const LegacyDraw *draw;
    void (*run)(const LegacyDraw *, const LegacyMesh *);
    LegacyMesh mesh;
    const float *sources[LEGACY_ARRAYS]; /* each array's floats in the batch's first vertex */
    size_t source_stride;
    bool takes_provoking;
    /* The last few plain corners, by their vertices' remainders. The key 0 is none. */
    uint32_t recent_keys[RECENT_CORNERS];
    uint16_t recent_numbers[RECENT_CORNERS];
    bool has_transform;
    float transform[16];
    LegacyLocating locating;
} VertexFeed;

static uint16_t indices[4 * LEGACY_CORNERS];
static float gathered[LEGACY_CORNERS * 16];

static void send(VertexFeed *feed)
{
    if (feed->mesh.count > 0U) {
        legacy_keep_mesh(&feed->mesh);
        feed->run(feed->draw, &feed->mesh);
    }
    feed->mesh.count = 0;
    feed->mesh.vertex_count = 0;
    (void)memset(feed->recent_keys, 0, sizeof feed->recent_keys);
}

static void make_room(VertexFeed *feed, size_t corners)
{
    const LegacyMesh *mesh = &feed->mesh;
    const size_t vertices = mesh->vertex_count + corners;
    if (mesh->count + corners > LEGACY_COUNT(indices) ||
        vertices * mesh->stride > LEGACY_COUNT(gathered)) {
        send(feed);
    }
}

/* Returns the number of the corner's vertex in the mesh. */
static uint16_t gather(VertexFeed *feed, const LegacyCorner *corner)
{
    /* What an earlier mesh left here does no harm, since the vertices themselves are compared. */
    static uint16_t numbers[HASH_PLACES];
    static uint16_t tags[HASH_PLACES];
    const LegacyArray *arrays = feed->draw->pass->arrays;
    const size_t stride = feed->mesh.stride;
    const size_t next = feed->mesh.vertex_count;
    float *vertex = &gathered[next * stride];
    uint64_t hash = 0;
    for (size_t i = 0; i < feed->mesh.array_count; i++) {
        const LegacyRole role = arrays[i].role;
        const void *value = role == ROLE_CORNER
                                ? corner->place
                                : &feed->sources[i][feed->source_stride * corner->vertices[role]];
        uint64_t words[2];
        (void)memcpy(words, value, sizeof words);
        (void)memcpy(&vertex[4U * i], value, sizeof words);
        hash = (hash ^ words[0]) * 0x9E3779B97F4A7C15ULL;
        hash = (hash ^ hash >> 32U ^ words[1]) * 0x9E3779B97F4A7C15ULL;
    }
    const size_t place = (size_t)(hash >> 54U) % (size_t)HASH_PLACES;
    const uint16_t tag = (uint16_t)(hash >> 38U);
    if (tags[place] != tag || numbers[place] >= next ||
        !legacy_floats_match(&gathered[stride * numbers[place]], vertex, stride)) {
        tags[place] = tag;
        numbers[place] = (uint16_t)next;
        feed->mesh.vertex_count++;
    }
    return numbers[place];
}

static void add_corners(void *context, const LegacyCorner *corners, size_t count)
{
    VertexFeed *feed = context;
    make_room(feed, count);
    for (size_t i = 0; i < count; i++) {
        indices[feed->mesh.count] = gather(feed, &corners[i]);
        feed->mesh.count++;
    }
}

static bool has_edge_flag(void *context, size_t vertex)
{
    (void)context;
    return *legacy_vertex(vertex, SLOT_EDGE_FLAG) != 0.0F;
}

/* With a vertex shader this is a guess. */
static void find_clip_position(VertexFeed *feed, size_t vertex, float clip[4])
{
    if (!feed->has_transform) {
        const uint16_t source = feed->draw->key.sources[LEGACY_VERTEX];
        const bool projects = source == 0U || legacy_tables.sources[source - 1U].projects;
        glrt_matrix_product(projects ? legacy_input_state(STATE_PROJECTION, 0) : legacy_identity,
                            projects ? legacy_input_state(STATE_MODELVIEW, 0) : legacy_identity,
                            feed->transform);
        feed->has_transform = true;
    }
    glrt_matrix_transform(feed->transform, legacy_vertex(vertex, SLOT_POSITION), clip);
}

static float line_pixels(void *context, size_t start, size_t end)
{
    VertexFeed *feed = context;
    float ends[2][4];
    if (feed->draw->key.sources[LEGACY_VERTEX] != 0U) {
        legacy_locate(feed->draw, &feed->locating, start, ends[0]);
        legacy_locate(feed->draw, &feed->locating, end, ends[1]);
    } else {
        find_clip_position(feed, start, ends[0]);
        find_clip_position(feed, end, ends[1]);
    }
    return segment_pixels(ends[0], ends[1], feed->draw->output.viewport,
                          feed->draw->key.is_smooth != 0U);
}

static bool reaches_a_plane(VertexFeed *feed, const LegacyBlock *block)
{
    const unsigned planes = feed->draw->key.clip_planes;
    bool found = false;
    for (size_t i = block->first; !found && i < block->first + block->count; i++) {
        float at[4];
        find_clip_position(feed, i, at);
        found = fabsf(at[0]) > at[3] || fabsf(at[1]) > at[3] || fabsf(at[2]) > at[3];
        if (planes != 0U) {
            glrt_matrix_transform(legacy_input_state(STATE_MODELVIEW, 0),
                                  legacy_vertex(i, SLOT_POSITION), at);
        }
        for (unsigned plane = 0; planes >> plane != 0U; plane++) {
            const float *p = legacy_input_state(STATE_CLIP_PLANE, plane);
            found = found || ((planes >> plane & 1U) != 0U &&
                              p[0] * at[0] + p[1] * at[1] + p[2] * at[2] + p[3] * at[3] < 0.0F);
        }
    }
    return found;
}

/* llvmpipe cuts a quad from its first vertex, unless the draw is clipped or stippled, or is flat
 * and its colours can vary. */
static Diagonal diagonal_of(VertexFeed *feed, const LegacyBlock *block)
{
    const LegacyKey *key = &feed->draw->key;
    const bool varies =
        key->is_lit != 0U || key->sources[LEGACY_VERTEX] != 0U || legacy_batch.has_colors;
    return block->primitive == PRIMITIVE_QUADS && block->diagonal == DIAGONAL_FROM_FIRST &&
                   !(key->is_flat != 0U && varies) && key->is_stippled == 0U &&
                   !reaches_a_plane(feed, block)
               ? DIAGONAL_FROM_FIRST
               : DIAGONAL_FROM_LAST;
}

/* No vertex of a batch has the number 65,535, so the key is never 0. */
static uint16_t gather_plain(VertexFeed *feed, size_t own, size_t provoking)
{
    const uint32_t key = ((uint32_t)provoking << 16U | (uint32_t)own) + 1U;
    const size_t at = own % (size_t)RECENT_CORNERS;
    if (feed->recent_keys[at] != key) {
        LegacyCorner corner = {.place = {0}};
        corner.vertices[ROLE_OWN] = (uint16_t)own;
        corner.vertices[ROLE_PROVOKING] = (uint16_t)provoking;
        feed->recent_keys[at] = key;
        feed->recent_numbers[at] = gather(feed, &corner);
    }
    return feed->recent_numbers[at];
}

/* What legacy_walk_block() would give, for thin points and lines and for filled polygons. */
static void add_plain_block(VertexFeed *feed, const LegacyBlock *block)
{
    const size_t most = CORNERS_AT_ONCE;
    const size_t size = primitive_size(feed->mesh.primitive);
    size_t range[2];
    legacy_corner_range(block, range);
    for (size_t done = range[0]; done < range[1]; done += most) {
        const size_t count = range[1] - done < most ? range[1] - done : most;
        size_t places[CORNERS_AT_ONCE];
        primitive_corners(block->primitive, block->count, block->diagonal, done, count, places);
        make_room(feed, count);
        for (size_t at = 0; at < count; at += size) {
            const size_t provoking =
                feed->takes_provoking ? block->first + places[at + size - 1U] : 0U;
            uint16_t *numbers = &indices[feed->mesh.count];
            for (size_t i = 0; i < size; i++) {
                numbers[i] = gather_plain(feed, block->first + places[at + i], provoking);
            }
            /* A triangle that has a vertex twice covers no pixel. */
            const bool is_empty =
                size == 3U &&
                (numbers[0] == numbers[1] || numbers[1] == numbers[2] || numbers[2] == numbers[0]);
            feed->mesh.count += is_empty ? 0U : size;
        }
    }
}

void legacy_feed(const LegacyDraw *draw, void (*run)(const LegacyDraw *, const LegacyMesh *))
{
    const LegacyPass *pass = draw->pass;
    VertexFeed feed = {.draw = draw,
                       .run = run,
                       .mesh = {.primitive = legacy_walked_primitive(&draw->key),
                                .vertices = gathered,
                                .stride = 4U * pass->array_count,
                                .array_count = pass->array_count,
                                .indices = indices},
                       .source_stride = legacy_memory.vertices.size / sizeof(float)};
    for (size_t i = 0; i < pass->array_count; i++) {
        feed.mesh.firsts[i] = 4U * i;
    }
    if (legacy_recall_meshes(draw, &feed.mesh, run)) {
        return;
    }
    bool is_plain = draw->key.is_outline == 0U && draw->key.is_wide == 0U;
    for (size_t i = 0; i < pass->array_count; i++) {
        const LegacyArray array = pass->arrays[i];
        is_plain = is_plain && (array.role == ROLE_OWN || array.role == ROLE_PROVOKING);
        feed.takes_provoking = feed.takes_provoking || array.role == ROLE_PROVOKING;
        feed.sources[i] = array.role != ROLE_CORNER ? legacy_vertex(0, array.slot) : NULL;
    }
    const LegacyWalk walk = {&draw->key, &feed, add_corners, has_edge_flag, line_pixels};
    for (size_t i = draw->first_block; i < draw->end_block; i++) {
        LegacyBlock block = legacy_batch.blocks[i];
        block.diagonal = diagonal_of(&feed, &block);
        if (is_plain) {
            add_plain_block(&feed, &block);
        } else {
            legacy_batch.stipple = legacy_walk_block(&walk, &block);
        }
    }
    send(&feed);
    legacy_close_meshes();
}
