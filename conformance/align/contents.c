/* Gets the revisions' contents: from snapshots, a batch at a time, and for uploads from their
 * arrays. Each batch costs a whole run, so they grow with the run, to keep the time linear. */
#include "conformance/align/history.h"

#include "core/base/minmax.h"
#include "core/level/texels.h"

enum {
    BATCH_COUNT = 32,
    BATCH_MIN_TEXELS = 1 << 21,
    BATCH_MAX_TEXELS = 1 << 24, /* 256 MiB of floats */
    SNAPSHOT_OVERHEAD = 16,     /* in texels */
    LOADED_BATCHES = 4,
};

static size_t texels_written(const Command *command)
{
    const Written written = command_written(command);
    size_t texels = 0;
    for (size_t i = 0; i < written.count; i++)
        texels +=
            (size_t)written.items[i]->width * (size_t)written.items[i]->height + SNAPSHOT_OVERHEAD;
    return texels;
}

/* The end of the batch that starts at `first`. */
static size_t batch_end(const History *history, size_t first, size_t limit)
{
    const size_t room = smaller_size(larger_size(history->texels / BATCH_COUNT, BATCH_MIN_TEXELS),
                                     BATCH_MAX_TEXELS);
    size_t end = first;
    for (size_t texels = 0; end < limit && texels < room; end++)
        texels += texels_written(history_command(history, end));
    return end;
}

void history_plan_batches(History *history)
{
    const size_t count = history->timeline.commands.count;
    for (size_t position = 0; position < count; position++)
        history->texels += texels_written(history_command(history, position));
    for (SnapshotBatch batch = {0}; batch.end < count;) {
        batch.first = batch.end;
        batch.end = batch_end(history, batch.first, count);
        batch.first_revision = batch.end_revision;
        for (; batch.end_revision < history->revisions.count; batch.end_revision++) {
            Revision *revision = history->revisions.items[batch.end_revision];
            if (revision_last_write(revision).position >= batch.end)
                break;
            revision->batch = history->batches.count;
        }
        vec_push(history->arena, &history->batches, batch);
    }
}

static void unload(History *history, SnapshotBatch *batch)
{
    for (size_t i = batch->first_revision; i < batch->end_revision; i++) {
        if (!history->revisions.items[i]->is_kept)
            history->revisions.items[i]->raster = NULL;
    }
    arena_free(&batch->arena);
    batch->last_use = 0;
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->batches.count; i++)
        unload(history, &history->batches.items[i]);
}

static void make_room(History *history)
{
    SnapshotBatch *oldest = NULL;
    size_t loaded = 0;
    for (size_t i = 0; i < history->batches.count; i++) {
        SnapshotBatch *batch = &history->batches.items[i];
        loaded += batch->last_use > 0;
        if (batch->last_use > 0 && (!oldest || batch->last_use < oldest->last_use))
            oldest = batch;
    }
    if (oldest && loaded >= LOADED_BATCHES)
        unload(history, oldest);
}

/* Where the revision's work lies. A clear only prepares for that, if there is other work. */
static Rect revision_reach(const History *history, const Revision *revision)
{
    Rect reach = {0};
    for (size_t i = 0; i < revision->writes.count; i++) {
        const Command *command = history_command(history, revision->writes.items[i].position);
        const Effects effects = command_effects(command);
        for (size_t k = 0; command->kind != COMMAND_CLEAR && k < effects.count; k++) {
            const Rect region = effects.items[k].region;
            if (effects.items[k].writes)
                reach = rect_unite(reach, command->kind == COMMAND_DRAW
                                              ? rect_intersect(region, command->draw.viewport)
                                              : region);
        }
    }
    return rect_is_empty(reach) || revision_last_write(revision).texture->depth > 1 ? everywhere
                                                                                    : reach;
}

/* Does to a snapshot what the upload does to its texture. The layers lie above each other. */
static bool apply_upload(Arena *scratch, const Side *side, const Transfer *upload, Array *snapshot,
                         Error *error)
{
    const Array *given = arrays_find(&side->inputs, upload->port->name);
    const Array *numbers = given ? given : upload->port->data;
    if (!numbers || upload->level > 0)
        return true;
    if (numbers->type != upload->port->type)
        numbers = array_convert(scratch, numbers, upload->port->type, error);
    const TexelForm form = texel_form(upload->texture, TO_TEXTURE);
    const Rect region = upload->region;
    const Shape shape = {3, {(size_t)region.height, (size_t)region.width, form.count}};
    Array *texels = numbers ? array_new(scratch, form.type, shape, error) : NULL;
    if (!texels)
        return false;
    texels_encode(upload, numbers->data, texels->data);
    Transfer as_floats = *upload;
    as_floats.port = &(Port){.type = ELEMENT_FLOAT32};
    const Ratio ratio = transfer_ratio(&as_floats);
    const Grid grid = grid_of(snapshot);
    const size_t count = array_scalars(texels);
    for (size_t i = 0; i < count; i++) {
        const TexelChannel at = grid_place((Grid){region.width, region.height, (int)form.count}, i);
        const TexelChannel to = {region.x + at.x,
                                 upload->layer * upload->texture->height + region.y + at.y,
                                 form.lane[at.channel]};
        array_set(snapshot, grid_scalar(grid, to), array_get(texels, i) * ratio.array / ratio.slot);
    }
    return true;
}

/* Not every format can be read back, but an upload's values are known without that. */
static const Array *uploaded_snapshot(Arena *scratch, const History *history,
                                      const Revision *revision, Error *error)
{
    const Texture *texture = revision_last_write(revision).texture;
    const Shape shape = {
        3, {(size_t)texture->height * (size_t)texture->depth, (size_t)texture->width, 4}};
    Array *snapshot = array_new(scratch, ELEMENT_FLOAT32, shape, error);
    for (size_t i = 0; snapshot && i < revision->writes.count; i++) {
        const Command *upload = history_command(history, revision->writes.items[i].position);
        if (!apply_upload(scratch, &history->side, &upload->transfer, snapshot, error))
            return NULL;
    }
    return snapshot;
}

/* What no pass samples counts only in the channels that are read back, whatever those repeat. */
static void pass_over_unread(Raster *raster, unsigned read_lanes)
{
    ChannelSet read = 0;
    for (int channel = 0; channel < raster->grid.channels; channel++)
        read |= (read_lanes >> raster->names[channel] & 1) << channel;
    if (read != 0 && read != raster_channels(raster))
        raster->plain = raster_channels(raster) & ~read;
}

/* `snapshot` may be NULL. */
static bool set_raster(History *history, Arena *arena, Revision *revision, const Array *snapshot,
                       Error *error)
{
    if (!snapshot && !revision->is_upload)
        return true;
    Arena scratch = {0};
    const Raster *earlier = snapshot && revision->previous ? revision->previous->raster : NULL;
    snapshot = snapshot ? snapshot : uploaded_snapshot(&scratch, history, revision, error);
    Raster *raster =
        snapshot ? raster_of_snapshot(arena, revision_last_write(revision).texture, snapshot,
                                      earlier, revision_reach(history, revision), error)
                 : NULL;
    if (raster && revision->readers.count == 0 && revision->read_lanes != 0)
        pass_over_unread(raster, revision->read_lanes);
    revision->raster = raster;
    arena_free(&scratch);
    return revision->raster != NULL;
}

/* Any pass may come back to the inputs and tables that a program starts with. */
static bool is_first_upload(const Revision *revision)
{
    return revision->is_upload && !revision->previous;
}

static bool keep_upload(History *history, Revision *revision, Error *error)
{
    revision->is_kept = true;
    return revision->raster || set_raster(history, history->arena, revision, NULL, error);
}

static bool load(History *history, SnapshotBatch *batch, Error *error)
{
    make_room(history);
    Arena scratch = {0};
    RunResult result = {0};
    bool ok =
        side_snapshots(&scratch, &history->side, batch->first, batch->end - 1, &result, error);
    for (size_t i = batch->first_revision; ok && i < batch->end_revision; i++) {
        Revision *revision = history->revisions.items[i];
        ok = is_first_upload(revision)
                 ? keep_upload(history, revision, error)
                 : set_raster(history, &batch->arena, revision,
                              snapshot_find(&result, revision_last_write(revision)), error);
    }
    arena_free(&scratch);
    return ok;
}

bool history_raster(History *history, Revision *revision, const Raster **raster, Error *error)
{
    SnapshotBatch *batch = &history->batches.items[revision->batch];
    bool ok = true;
    if (is_first_upload(revision)) {
        ok = keep_upload(history, revision, error);
    } else {
        ok = batch->last_use > 0 || load(history, batch, error);
        batch->last_use = ok ? ++history->uses : 0;
        history->next_batch = larger_size(history->next_batch, revision->batch + 1);
    }
    *raster = revision->raster;
    return ok;
}

static bool visit_write(const RunResult *result, Write write, WriteVisitor *visit, void *context,
                        Error *error)
{
    const Array *snapshot = snapshot_find(result, write);
    Arena scratch = {0};
    const Raster *raster =
        snapshot ? raster_of_snapshot(&scratch, write.texture, snapshot, NULL, (Rect){0}, error)
                 : NULL;
    const bool ok = raster || !snapshot;
    visit(raster, context);
    arena_free(&scratch);
    return ok;
}

bool history_visit_writes(History *history, const Revision *revision, WriteVisitor *visit,
                          void *context, Error *error)
{
    const size_t limit = revision_last_write(revision).position + 1;
    bool ok = true;
    for (size_t next = 0; ok && next < revision->writes.count;) {
        const size_t first = revision->writes.items[next].position;
        const size_t end = batch_end(history, first, limit);
        Arena scratch = {0};
        RunResult result = {0};
        ok = side_snapshots(&scratch, &history->side, first, end - 1, &result, error);
        for (; ok && next < revision->writes.count && revision->writes.items[next].position < end;
             next++)
            ok = visit_write(&result, revision->writes.items[next], visit, context, error);
        arena_free(&scratch);
    }
    return ok;
}
