/* Keeps the meshes of batches that came wholly from display lists, so that the next such draw reads
 * none of their vertices. They lie in the part of the lists' pool that is free, and are all
 * forgotten when that is full or a list changes. */
#include "runtime/legacy/calls.h"
#include <string.h>

enum { KEPT_CHAINS = 256 };

/* After this come the key, and then a KeptLoad for each load of vertices. */
typedef struct KeptHead {
    size_t next; /* in the chain: one more than its place, or 0 */
    size_t key_end;
    size_t end;
} KeptHead;

/* After this come the vertices, and then the indices. */
typedef struct KeptLoad {
    size_t vertex_count;
    size_t count;
} KeptLoad;

typedef struct KeptMeshes {
    unsigned char *room;
    size_t size;
    size_t used;
    size_t chains[KEPT_CHAINS];
    /* The entry that is being written starts at `used`. Its end goes on counting past `size`. */
    bool is_open;
    KeptHead head;
    size_t chain;
} KeptMeshes;

static KeptMeshes kept;

static void forget_meshes(void)
{
    kept.used = 0;
    (void)memset(kept.chains, 0, sizeof kept.chains);
}

void legacy_lend_room(unsigned char *room, size_t size)
{
    legacy_fill_batch();
    if (kept.used > 0U) {
        forget_meshes();
    }
    kept.room = room;
    kept.size = size;
}

static void append(const void *data, size_t size)
{
    if (size > 0U && kept.head.end + size <= kept.size) {
        (void)memcpy(&kept.room[kept.head.end], data, size);
    }
    kept.head.end += size;
}

static size_t whole_floats(size_t size)
{
    return (size + 3U) / 4U * 4U;
}

/* All that a mesh follows from. A block's first vertex holds the values from before the block. */
static void append_key(const LegacyPass *pass)
{
    append(&pass, sizeof(const LegacyPass *));
    append(legacy_batch.sources, sizeof legacy_batch.sources);
    for (size_t i = 0; i < legacy_batch.block_count; i++) {
        const float *before = legacy_unfilled_vertex(legacy_batch.blocks[i].first);
        append(&legacy_batch.listed[i].attributes, sizeof(const unsigned char *));
        append(&legacy_batch.blocks[i].primitive, sizeof(Primitive));
        append(&before[legacy_batch.places[SLOT_EDGE_FLAG]], sizeof(float));
        for (size_t j = 0; j < pass->array_count; j++) {
            if (pass->arrays[j].role != ROLE_CORNER && pass->arrays[j].slot != SLOT_POSITION) {
                append(&before[legacy_batch.places[pass->arrays[j].slot]], 4U * sizeof(float));
            }
        }
    }
    const unsigned char zeros[4] = {0, 0, 0, 0};
    append(zeros, whole_floats(kept.head.end) - kept.head.end);
}

static size_t chain_of(const unsigned char *key, size_t size)
{
    uint32_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        const void *stored = &key[at];
        uint32_t word = 0;
        (void)memcpy(&word, stored, sizeof word);
        hash = (hash ^ hash >> 16U ^ word) * 0x9E3779B1U;
    }
    return ((size_t)hash >> 24U) % (size_t)KEPT_CHAINS;
}

static void run_loads(const KeptHead *head, const LegacyDraw *draw, LegacyMesh mesh,
                      void (*run)(const LegacyDraw *, const LegacyMesh *))
{
    size_t at = head->key_end;
    while (at < head->end) {
        const void *stored = &kept.room[at];
        KeptLoad load;
        (void)memcpy(&load, stored, sizeof load);
        const void *vertices = &kept.room[at + sizeof load];
        at += sizeof load + load.vertex_count * mesh.stride * sizeof(float);
        const void *numbers = &kept.room[at];
        at += whole_floats(load.count * sizeof(uint16_t));
        LegacyMesh loaded = mesh;
        loaded.vertices = vertices;
        loaded.vertex_count = load.vertex_count;
        loaded.indices = numbers;
        loaded.count = load.count;
        run(draw, &loaded);
    }
}

/* How far a line's stipple has run depends on the matrices too. */
bool legacy_recall_meshes(const LegacyDraw *draw, const LegacyMesh *layout,
                          void (*run)(const LegacyDraw *, const LegacyMesh *))
{
    const size_t key = kept.used + sizeof kept.head;
    kept.is_open = legacy_batch.listed_count == legacy_batch.block_count &&
                   (draw->key.is_stippled == 0U || draw->key.shape != (uint16_t)SHAPE_LINES);
    if (!kept.is_open) {
        return false;
    }
    kept.head.end = key;
    append_key(draw->pass);
    kept.head.key_end = kept.head.end;
    if (kept.head.end > kept.size) {
        return false;
    }
    const size_t size = kept.head.end - key;
    kept.chain = chain_of(&kept.room[key], size);
    size_t link = kept.chains[kept.chain];
    while (link != 0U) {
        const void *stored = &kept.room[link - 1U];
        const size_t other = link - 1U + sizeof kept.head;
        KeptHead head;
        (void)memcpy(&head, stored, sizeof head);
        if (head.key_end - other == size && memcmp(&kept.room[other], &kept.room[key], size) == 0) {
            kept.is_open = false;
            run_loads(&head, draw, *layout, run);
            return true;
        }
        link = head.next;
    }
    return false;
}

void legacy_keep_mesh(const LegacyMesh *mesh)
{
    if (kept.is_open) {
        const KeptLoad load = {mesh->vertex_count, mesh->count};
        append(&load, sizeof load);
        append(mesh->vertices, mesh->vertex_count * mesh->stride * sizeof(float));
        append(mesh->indices, mesh->count * sizeof(uint16_t));
        kept.head.end = whole_floats(kept.head.end);
    }
}

/* One that the whole room could not hold leaves the others alone. */
void legacy_close_meshes(void)
{
    const bool fits = kept.head.end <= kept.size;
    if (kept.is_open && fits) {
        void *place = &kept.room[kept.used];
        kept.head.next = kept.chains[kept.chain];
        (void)memcpy(place, &kept.head, sizeof kept.head);
        kept.chains[kept.chain] = kept.used + 1U;
        kept.used = kept.head.end;
    }
    if (kept.is_open && !fits && kept.head.end - kept.used <= kept.size) {
        forget_meshes();
    }
    kept.is_open = false;
}
