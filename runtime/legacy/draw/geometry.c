/* Turns the batch into the vertices of its pass. Where every attribute is a vertex's own, they stay
 * where they are, and only indices are written. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

enum { RECENT_CORNERS = 4 };

typedef struct VertexFeed {
    const LegacyDraw *draw;
    void (*run)(const LegacyDraw *, const LegacyMesh *);
    LegacyMesh mesh;
    size_t room; /* in corners */
    bool gathers;
    LegacyCorner recent[RECENT_CORNERS]; /* that were gathered, by their numbers' remainders */
    bool has_transform;
    float transform[16];
    LegacyLocating locating;
} VertexFeed;

static uint16_t indices[4 * LEGACY_CORNERS];
static float gathered[LEGACY_CORNERS * 16];

static void send(VertexFeed *feed)
{
    if (feed->mesh.count > 0U) {
        feed->run(feed->draw, &feed->mesh);
    }
    feed->mesh.count = 0;
    feed->mesh.vertex_count = feed->gathers ? 0U : feed->mesh.vertex_count;
}

static bool corners_match(const LegacyCorner *a, const LegacyCorner *b)
{
    return memcmp(a->vertices, b->vertices, sizeof a->vertices) == 0 &&
           a->place[0] == b->place[0] && a->place[1] == b->place[1] && a->place[2] == b->place[2];
}

/* Returns the corner's number. The two triangles of a quad share two of theirs. */
static size_t gather(VertexFeed *feed, const LegacyCorner *corner)
{
    const LegacyPass *pass = feed->draw->pass;
    const size_t next = feed->mesh.vertex_count;
    for (size_t back = 1; back <= RECENT_CORNERS && back <= next; back++) {
        if (corners_match(&feed->recent[(next - back) % RECENT_CORNERS], corner)) {
            return next - back;
        }
    }
    for (size_t i = 0; i < pass->array_count; i++) {
        const LegacyArray array = pass->arrays[i];
        const float *value = array.role == ROLE_CORNER
                                 ? corner->place
                                 : legacy_vertex(corner->vertices[array.role], array.slot);
        (void)memcpy(&gathered[next * feed->mesh.stride + 4U * i], value, sizeof corner->place);
    }
    feed->recent[next % RECENT_CORNERS] = *corner;
    feed->mesh.vertex_count++;
    return next;
}

static void add_corners(void *context, const LegacyCorner *corners, size_t count)
{
    VertexFeed *feed = context;
    if (feed->mesh.count + count > feed->room) {
        send(feed);
    }
    for (size_t i = 0; i < count; i++) {
        indices[feed->mesh.count] =
            feed->gathers ? (uint16_t)gather(feed, &corners[i]) : corners[i].vertices[ROLE_OWN];
        feed->mesh.count++;
    }
}

static bool starts_edge(void *context, size_t vertex)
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

static bool is_clipped(VertexFeed *feed, const LegacyBlock *block)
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

/* llvmpipe cuts a quad from its first vertex, unless the draw is clipped, flat or stippled. */
static Diagonal diagonal_of(VertexFeed *feed, const LegacyBlock *block)
{
    const LegacyKey *key = &feed->draw->key;
    return block->primitive == PRIMITIVE_QUADS && block->diagonal == DIAGONAL_FROM_FIRST &&
                   (key->is_flat | key->is_stippled) == 0U && !is_clipped(feed, block)
               ? DIAGONAL_FROM_FIRST
               : DIAGONAL_FROM_LAST;
}

/* What legacy_walk_block() would give, for plain points, lines and polygons. */
static void add_indices(VertexFeed *feed, const LegacyBlock *block)
{
    const size_t count = primitive_corner_count(block->primitive, block->count);
    for (size_t i = 0; i < count; i++) {
        if (feed->mesh.count == feed->room) {
            send(feed);
        }
        indices[feed->mesh.count] =
            (uint16_t)(block->first +
                       primitive_corner(block->primitive, block->count, block->diagonal, i));
        feed->mesh.count++;
    }
}

void legacy_feed(const LegacyDraw *draw, void (*run)(const LegacyDraw *, const LegacyMesh *))
{
    const LegacyPass *pass = draw->pass;
    bool is_indexed = true;
    for (size_t i = 0; i < pass->array_count; i++) {
        is_indexed = is_indexed && pass->arrays[i].role == ROLE_OWN;
    }
    VertexFeed feed = {.draw = draw, .run = run, .gathers = !is_indexed};
    LegacyMesh *mesh = &feed.mesh;
    mesh->primitive = legacy_walked_primitive(&draw->key);
    mesh->vertices = is_indexed ? legacy_memory.vertices.items : gathered;
    mesh->vertex_count = is_indexed ? legacy_batch.vertex_count : 0U;
    mesh->stride =
        is_indexed ? legacy_memory.vertices.size / sizeof(float) : 4U * pass->array_count;
    mesh->array_count = pass->array_count;
    mesh->indices = indices;
    feed.room = is_indexed ? LEGACY_COUNT(indices) : LEGACY_COUNT(gathered) / mesh->stride;
    for (size_t i = 0; i < pass->array_count; i++) {
        mesh->firsts[i] = is_indexed ? legacy_batch.places[pass->arrays[i].slot] : 4U * i;
    }
    const LegacyWalk walk = {&draw->key, &feed, add_corners, starts_edge, line_pixels};
    for (size_t i = 0; i < legacy_batch.block_count; i++) {
        LegacyBlock block = legacy_batch.blocks[i];
        block.diagonal = diagonal_of(&feed, &block);
        if (is_indexed && draw->key.is_outline == 0U) {
            add_indices(&feed, &block);
        } else {
            legacy_batch.stipple = legacy_walk_block(&walk, &block);
        }
    }
    send(&feed);
}
