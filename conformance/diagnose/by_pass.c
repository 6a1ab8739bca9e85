/* Traces a fault by comparing the textures of two runs after every pass. */
#include "conformance/diagnose/evidence.h"
#include "conformance/diagnose/inquiry.h"
#include "conformance/diagnose/pairing.h"

#include <math.h>
#include <stdint.h>

/* Snapshots are taken in batches of about this many texels a side, each from a fresh run. */
enum { BATCH_TEXELS = 1 << 23, BATCH_COMMANDS = 1 << 14 };

typedef struct PairBatch {
    Inquiry *inquiry;
    const Side *expected_side;
    const Timeline *expected_timeline;
    const VersionPair *pairs;
    size_t count;
    Arena arena;
    RunResult expected;
    RunResult actual;
} PairBatch;

typedef struct Span {
    size_t first;
    size_t end;
    size_t texels;
} Span;

static void add_texels(Span *span, const Timeline *timeline, size_t position)
{
    Written written = command_written(timeline->commands.items[position]);
    for (size_t i = 0; i < written.count; i++)
        span->texels += (size_t)written.items[i]->width * (size_t)written.items[i]->height;
}

static bool widen(Span *span, const Timeline *timeline, const TextureVersion *image)
{
    if (span->end == 0)
        span->first = span->end = image->first;
    while (span->first > image->first)
        add_texels(span, timeline, --span->first);
    while (span->end <= image->last)
        add_texels(span, timeline, span->end++);
    return span->texels < BATCH_TEXELS && span->end - span->first < BATCH_COMMANDS;
}

/* Takes as many of the pairs as fit, and runs both sides. */
static bool run_batch(PairBatch *batch, size_t available, Error *error)
{
    Span left = {0};
    Span right = {0};
    bool has_room = true;
    while (batch->count < available &&
           (has_room || batch->pairs[batch->count].actual->last < right.end)) {
        const VersionPair *pair = &batch->pairs[batch->count++];
        has_room = widen(&left, batch->expected_timeline, pair->expected);
        has_room = widen(&right, &batch->inquiry->timeline, pair->actual) && has_room;
    }
    return side_snapshots(&batch->arena, batch->expected_side, left.first, left.end - 1,
                          &batch->expected, error) &&
           side_snapshots(&batch->arena, batch->inquiry->actual, right.first, right.end - 1,
                          &batch->actual, error);
}

static void copy_plane(Array *image, const VersionPair *pair, int index, const Plane *plane,
                       const Array *snapshot)
{
    Grid to = {pair->width, pair->height, pair->channel_count};
    Grid from = grid_of(snapshot);
    for (int y = 0; y < to.height; y++) {
        for (int x = 0; x < to.width; x++)
            array_set(
                image, grid_scalar(to, (TexelChannel){x, y, index}),
                array_get(snapshot, grid_scalar(from, (TexelChannel){x + plane->x, y + plane->y,
                                                                     plane->lane})));
    }
}

static Array *new_image(Arena *arena, const VersionPair *pair, Error *error)
{
    return array_new(
        arena, ELEMENT_FLOAT32,
        (Shape){3, {(size_t)pair->height, (size_t)pair->width, (size_t)pair->channel_count}},
        error);
}

Array *pair_assemble(Arena *arena, const VersionPair *pair, const TextureVersion *image,
                     const RunResult *result, Error *error)
{
    Array *array = new_image(arena, pair, error);
    for (int i = 0; array && i < pair->channel_count; i++) {
        const Plane *plane = &image->planes[pair->channels[i]];
        const Array *snapshot = snapshot_find(result, plane->write);
        if (!snapshot) {
            error_set(error, ERROR_PROTOCOL, "the runner gave no snapshot of texture '%s'",
                      plane->write.texture->name);
            return NULL;
        }
        copy_plane(array, pair, i, plane, snapshot);
    }
    return array;
}

bool version_holds_bytes(const VersionPair *pair, const TextureVersion *image)
{
    const Texture *texture = image->planes[pair->channels[0]].write.texture;
    return texture->encoding == ENCODING_NONE && !format_info(texture->format)->is_float;
}

const Array *fractions_as_bytes(Arena *arena, const Array *fractions, Error *error)
{
    Array *bytes = array_new(arena, ELEMENT_UINT8, fractions->shape, error);
    const size_t count = array_scalars(fractions);
    for (size_t i = 0; bytes && i < count; i++)
        array_set(bytes, i, array_get(fractions, i) * UINT8_MAX);
    return bytes;
}

typedef struct Both {
    Arena arena;
    Array *expected;
    Array *actual;
} Both;

/* The caller frees the arena, also after a failure. */
static bool assemble_both(const PairBatch *batch, const VersionPair *pair, Both *both, Error *error)
{
    *both = (Both){0};
    both->expected = pair_assemble(&both->arena, pair, pair->expected, &batch->expected, error);
    both->actual = both->expected
                       ? pair_assemble(&both->arena, pair, pair->actual, &batch->actual, error)
                       : NULL;
    return both->actual != NULL;
}

/* What the actual side's textures held before the pass. */
static const Array *earlier_image(PairBatch *batch, const VersionPair *pair, Error *error)
{
    Array *image = new_image(&batch->arena, pair, error);
    for (int i = 0; image && i < pair->channel_count; i++) {
        const Plane *plane = &pair->actual->planes[pair->channels[i]];
        Write before =
            timeline_last_write(&batch->inquiry->timeline, pair->actual->first,
                                plane->write.texture, texture_rect(plane->write.texture));
        if (!before.texture)
            continue;
        RunResult result = batch->actual;
        if (!snapshot_find(&result, before) &&
            !side_snapshots(&batch->arena, batch->inquiry->actual, before.position, before.position,
                            &result, error))
            return NULL;
        const Array *snapshot = snapshot_find(&result, before);
        if (snapshot)
            copy_plane(image, pair, i, plane, snapshot);
    }
    return image;
}

static bool find_cause(PairBatch *batch, const VersionPair *pair, const Both *both, Error *error)
{
    Cause *cause = &batch->inquiry->diagnosis->cause;
    const Array *earlier = earlier_image(batch, pair, error);
    if (!earlier)
        return false;
    *cause = cause_find(batch->inquiry->arena, both->expected, both->actual, earlier);
    for (const VersionPair *other = batch->pairs; other < batch->pairs + batch->count; other++) {
        if (other == pair || other->expected->first != pair->expected->first)
            continue;
        const Array *due =
            pair_assemble(&batch->arena, other, other->expected, &batch->expected, error);
        if (!due || cause_find_targets(batch->inquiry->arena, due, both->actual,
                                       other->expected->name, cause))
            return due != NULL;
    }
    return true;
}

static bool add_maps(const PairBatch *batch, size_t wrong, Error *error)
{
    Inquiry *inquiry = batch->inquiry;
    inquiry->diagnosis->maps.count = 0;
    size_t first = wrong > HEAT_MAP_MAX_COUNT / 2 ? wrong - HEAT_MAP_MAX_COUNT / 2 : 0;
    bool ok = true;
    for (size_t i = first; ok && i < batch->count && i < first + HEAT_MAP_MAX_COUNT; i++) {
        const VersionPair *pair = &batch->pairs[i];
        size_t position = pair->actual->planes[pair->channels[0]].write.position;
        Both both;
        ok = assemble_both(batch, pair, &both, error);
        if (ok) {
            const char *writer =
                command_title(&both.arena, inquiry->timeline.commands.items[position],
                              timeline_pass(&inquiry->timeline, position));
            HeatMap map = heat_map(
                inquiry->arena,
                arena_format(inquiry->arena, "%s, texture '%s'", writer, pair->actual->name),
                both.expected, both.actual);
            map.is_first_wrong = i == wrong;
            vec_push(inquiry->arena, &inquiry->diagnosis->maps, map);
        }
        arena_free(&both.arena);
    }
    return ok;
}

static void blame(const PairBatch *batch, const VersionPair *pair, const Both *both,
                  const Verdict *verdict, size_t right_until)
{
    Inquiry *inquiry = batch->inquiry;
    Diagnosis *diagnosis = inquiry->diagnosis;
    size_t scalar = first_wrong_scalar(both->expected, both->actual, verdict);
    TexelChannel at = grid_place(grid_of(both->expected), scalar);
    int channel = pair->channels[at.channel];
    size_t position = pair->actual->planes[channel].write.position;
    inquiry_blame(inquiry,
                  timeline_first_feeding(&inquiry->timeline,
                                         right_until < position ? right_until : position, position),
                  position);
    diagnosis->counterpart =
        batch->expected_timeline->commands.items[pair->expected->planes[channel].write.position];
    diagnosis->observed = arena_format(inquiry->arena, "texture '%s'", pair->actual->name);
    diagnosis->difference = verdict->difference;
    diagnosis->texture = pair->actual->name;
    diagnosis->x = at.x;
    diagnosis->y = at.y;
    diagnosis->channel = channel;
    diagnosis->expected = array_get(both->expected, scalar);
    diagnosis->actual = array_get(both->actual, scalar);
    if (version_holds_bytes(pair, pair->expected) && version_holds_bytes(pair, pair->actual)) {
        Difference *difference = &diagnosis->difference;
        diagnosis->expected = round(diagnosis->expected * UINT8_MAX);
        diagnosis->actual = round(diagnosis->actual * UINT8_MAX);
        difference->max_ulp = difference->max_absolute =
            round(difference->max_absolute * UINT8_MAX);
    }
}

/* Sets `found` at the first pair that differs. If a later checkpoint is right, the two sides only
 * keep their data differently, and the diagnosis stays as it was. */
static bool search_batch(PairBatch *batch, bool complete, bool *found, Error *error)
{
    Inquiry *inquiry = batch->inquiry;
    bool ok = true;
    for (size_t i = 0; ok && !*found && i < batch->count; i++) {
        const VersionPair *pair = &batch->pairs[i];
        Both both;
        ok = assemble_both(batch, pair, &both, error);
        const Verdict verdict =
            ok ? tolerance_judge(inquiry->inner, both.expected, both.actual) : (Verdict){0};
        *found = ok && !verdict.within;
        if (*found && pair->actual->last >= inquiry->right_until) {
            blame(batch, pair, &both, &verdict,
                  complete ? pair->actual->last : inquiry->right_until);
            trace_parts(inquiry, batch->expected_side, batch->expected_timeline, pair,
                        both.expected);
            ok = find_cause(batch, pair, &both, error) && add_maps(batch, i, error);
        }
        arena_free(&both.arena);
    }
    return ok;
}

bool trace_passes(Inquiry *inquiry, const Side *expected, Error *error)
{
    Timeline timeline = timeline_of(inquiry->scratch, expected->pipeline);
    Pairing pairing = pair_images(inquiry->scratch, &timeline, &inquiry->timeline);
    bool ok = true;
    bool found = false;
    for (size_t done = 0; ok && !found && done < pairing.pairs.count;) {
        PairBatch batch = {.inquiry = inquiry,
                           .expected_side = expected,
                           .expected_timeline = &timeline,
                           .pairs = pairing.pairs.items + done};
        ok = run_batch(&batch, pairing.pairs.count - done, error) &&
             search_batch(&batch, pairing.complete, &found, error);
        done += batch.count;
        arena_free(&batch.arena);
    }
    return ok;
}
