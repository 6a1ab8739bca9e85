/* Follows the data through a run's commands. */
#include "conformance/align/history.h"

#include "core/base/minmax.h"

typedef struct FlowTracker {
    History *history;
    Revision **held; /* by Texture.index */
    Revisions made;  /* in the order of their first writes */
    size_t position;
} FlowTracker;

Write revision_last_write(const Revision *revision)
{
    return revision->writes.items[revision->writes.count - 1];
}

const Command *history_command(const History *history, size_t position)
{
    return history->timeline.commands.items[position];
}

/* Blending over what the last draw covered adds a term. A port may do that in a pass of its own. */
static bool accumulates(const Command *command, const Command *last)
{
    return command->kind == COMMAND_DRAW && last->kind == COMMAND_DRAW &&
           draw_has_trait(&command->draw, MIXES_WITH_TARGET) &&
           command->draw.geometry == last->draw.geometry &&
           rect_contains(command->draw.viewport, last->draw.viewport);
}

static Revision *revision_for(FlowTracker *tracker, const Command *command, const Texture *texture)
{
    Arena *arena = tracker->history->arena;
    Revision *held = tracker->held[texture->index];
    const bool is_upload = command->kind == COMMAND_UPLOAD;
    if (held && !held->is_closed && held->is_upload == is_upload &&
        !accumulates(command,
                     history_command(tracker->history, revision_last_write(held).position)))
        return held;
    Revision *revision = arena_new(arena, Revision);
    revision->previous = held;
    revision->is_upload = is_upload;
    if (held && command->kind == COMMAND_DRAW && draw_has_trait(&command->draw, MIXES_WITH_TARGET))
        vec_push(arena, &revision->sources, (Sourcing){held, texture, tracker->position});
    vec_push(arena, &tracker->made, revision);
    return tracker->held[texture->index] = revision;
}

static void track_writes(FlowTracker *tracker, const Command *command)
{
    Arena *arena = tracker->history->arena;
    const Effects effects = command_effects(command);
    Sourcing sources[COUNT_OF(effects.items)];
    size_t count = 0;
    for (size_t i = 0; i < effects.count; i++) {
        const Texture *texture = effects.items[i].texture;
        Revision *source = tracker->held[texture->index];
        if (effects.items[i].reads && source) {
            source->is_closed = true;
            sources[count++] = (Sourcing){source, texture, tracker->position};
        }
    }
    const Written written = command_written(command);
    for (size_t i = 0; i < written.count; i++) {
        Revision *revision = revision_for(tracker, command, written.items[i]);
        vec_push(arena, &revision->writes, (Write){tracker->position, written.items[i]});
        for (size_t k = 0; k < count; k++)
            vec_push(arena, &revision->sources, sources[k]);
    }
}

/* Such a copy makes nothing new, and a port may well do without it. */
static bool only_duplicates(const Copy *copy)
{
    return copy->source->format == copy->destination->format && copy->region.x == 0 &&
           copy->region.y == 0 && copy->x == 0 && copy->y == 0 &&
           rect_contains(copy->region, texture_rect(copy->destination));
}

static void track_read(FlowTracker *tracker, const Transfer *transfer)
{
    Revision *revision = tracker->held[transfer->texture->index];
    if (transfer->port->kind != PORT_OUTPUT)
        return;
    for (int lane = 0; revision && lane < 4; lane++) {
        revision->is_closed = true;
        revision->read_lanes |= (unsigned)(transfer->layout.lane[lane] != LANE_UNUSED) << lane;
    }
    vec_push(tracker->history->arena, &tracker->history->reads,
             (OutputRead){tracker->position, transfer, revision});
}

static void track(FlowTracker *tracker, const Command *command)
{
    Revision **held = tracker->held;
    if (command->kind == COMMAND_READ) {
        track_read(tracker, &command->transfer);
    } else if (command->kind == COMMAND_SWAP) {
        Revision *first = held[command->swap.first->index];
        held[command->swap.first->index] = held[command->swap.second->index];
        held[command->swap.second->index] = first;
    } else if (command->kind == COMMAND_COPY && only_duplicates(&command->copy)) {
        Revision *source = held[command->copy.source->index];
        held[command->copy.destination->index] = source;
        if (source)
            source->is_closed = true;
    } else {
        track_writes(tracker, command);
    }
}

/* By their last writes, with a counting sort. */
static void order_revisions(History *history, const Revisions *made)
{
    size_t *starts =
        arena_alloc(history->arena, history->timeline.commands.count + 1, sizeof *starts);
    for (size_t i = 0; i < made->count; i++)
        starts[revision_last_write(made->items[i]).position + 1]++;
    for (size_t position = 0; position < history->timeline.commands.count; position++)
        starts[position + 1] += starts[position];
    history->revisions = *made;
    vec_unshare(history->arena, &history->revisions);
    for (size_t i = 0; i < made->count; i++) {
        Revision *revision = made->items[i];
        revision->index = starts[revision_last_write(revision).position]++;
        history->revisions.items[revision->index] = revision;
    }
}

static void link_revisions(History *history)
{
    for (size_t i = 0; i < history->revisions.count; i++) {
        Revision *revision = history->revisions.items[i];
        for (size_t k = 0; k < revision->sources.count; k++) {
            Revision *source = revision->sources.items[k].revision;
            revision->depth = larger_size(revision->depth, source->depth + 1);
            if (source->readers.count == 0 ||
                source->readers.items[source->readers.count - 1] != revision)
                vec_push(history->arena, &source->readers, revision);
        }
    }
    for (size_t i = history->revisions.count; i-- > 0;) {
        Revision *revision = history->revisions.items[i];
        for (size_t k = 0; k < revision->readers.count; k++)
            revision->height =
                larger_size(revision->height, revision->readers.items[k]->height + 1);
    }
}

/* An output that several reads fill counts once, where it is complete. */
static void keep_last_reads(History *history)
{
    size_t *last = arena_alloc(history->arena, history->side.pipeline->ports.count, sizeof *last);
    for (size_t i = 0; i < history->reads.count; i++)
        last[history->reads.items[i].transfer->port->index] = i;
    size_t kept = 0;
    for (size_t i = 0; i < history->reads.count; i++) {
        if (last[history->reads.items[i].transfer->port->index] == i)
            history->reads.items[kept++] = history->reads.items[i];
    }
    history->reads.count = kept;
}

History history_of(Arena *arena, const Side *side)
{
    History history = {
        .arena = arena, .side = *side, .timeline = timeline_of(arena, side->pipeline)};
    FlowTracker tracker = {
        .history = &history,
        .held = arena_alloc(arena, side->pipeline->textures.count, sizeof(Revision *))};
    for (; tracker.position < history.timeline.commands.count; tracker.position++)
        track(&tracker, history_command(&history, tracker.position));
    order_revisions(&history, &tracker.made);
    link_revisions(&history);
    keep_last_reads(&history);
    history_plan_batches(&history);
    return history;
}
