#include "cli/mismatch.h"

#include "capture/record.h"
#include "conformance/diagnose/frame.h"
#include "core/base/minmax.h"

#include <math.h>
#include <string.h>

/* The draws past these are not compared. */
enum { MAX_DRAWS = 4096, MAX_TEXELS = 1 << 23, PLAYER_SECONDS = 120 };

typedef struct DrawPositions {
    Arena *arena;
    size_t position;
    size_t texels;
    VEC(size_t) items; /* in the order of pipeline_walk(), as Imported.operations has them */
} DrawPositions;

static bool note_position(const Command *command, void *context)
{
    DrawPositions *positions = context;
    const Written written = command_written(command);
    for (size_t i = 0; i < written.count; i++)
        positions->texels += (size_t)written.items[i]->width * (size_t)written.items[i]->height;
    if (positions->texels > MAX_TEXELS || positions->items.count == MAX_DRAWS)
        return false;
    if (command->kind == COMMAND_DRAW)
        vec_push(positions->arena, &positions->items, positions->position);
    positions->position++;
    return true;
}

static const char *call_text(Arena *arena, const Operation *operation)
{
    const char *source = operation->command.source;
    return arena_format(arena, "call %zu (%s)%s%s", operation->call, operation->function,
                        source ? ", at " : "", source ? source : "");
}

static double probe_value(const PlayedBuffer *probe, int x, int y, size_t channel)
{
    const size_t index = ((size_t)y * (size_t)probe->width + (size_t)x) * 4 + channel;
    float value = 0;
    if (!probe->has_floats)
        return (unsigned char)probe->texels.data[index] / 255.0;
    memcpy(&value, probe->texels.data + index * sizeof value, sizeof value);
    return value;
}

/* The first texel that an output needs and on which the two disagree, in words, or NULL. */
static const char *compare_target(Arena *arena, const Operation *draw, size_t target,
                                  const PlayedBuffer *probe, const Snapshot *snapshot)
{
    const Image *image = image_of(draw->command.draw.targets[target]);
    const double scale = format_info(image->texture.format)->is_float ? 0 : UINT8_MAX;
    const Rect both =
        rect_intersect(texture_rect(&image->texture), (Rect){0, 0, probe->width, probe->height});
    const Rect region = rect_intersect(both, draw->needed);
    for (size_t i = 0; i < (size_t)region.width * (size_t)region.height * 4; i++) {
        const int x = region.x + (int)(i / 4 % (size_t)region.width);
        const int y = region.y + (int)(i / 4 / (size_t)region.width);
        double played = probe_value(probe, x, y, i % 4);
        double ours = array_get(snapshot->texels,
                                ((size_t)y * (size_t)image->texture.width + (size_t)x) * 4 + i % 4);
        if (scale > 0) {
            played = rint(played * scale);
            ours = rint(ours * scale);
        }
        if (image->channels[i % 4] && played != ours && !(isnan(played) && isnan(ours)))
            return arena_format(
                arena,
                "texel (%d, %d) of %s has %c = %.9g in the program, and %.9g in the pipeline", x, y,
                snapshot->texture, "rgba"[i % 4], played, ours);
    }
    return NULL;
}

/* What the player and the pipeline gave, both in the order of the run. */
typedef struct TwoRuns {
    PlayedBuffers probes;
    RunResult result;
    size_t next_probe;
    size_t next_snapshot;
    size_t compared; /* draws */
} TwoRuns;

static const char *compare_draw(Arena *arena, TwoRuns *runs, const Operation *draw, size_t position)
{
    const size_t first_probe = runs->next_probe;
    while (runs->next_probe < runs->probes.count &&
           runs->probes.items[runs->next_probe].call <= draw->last_call)
        runs->next_probe++;
    const Snapshot *snapshots = runs->result.snapshots.items;
    const size_t count = runs->result.snapshots.count, targets = draw->command.draw.target_count;
    while (runs->next_snapshot < count && snapshots[runs->next_snapshot].position < position)
        runs->next_snapshot++;
    const size_t first = runs->next_snapshot;
    if (runs->next_probe - first_probe != targets || first + targets > count ||
        (targets > 0 && snapshots[first + targets - 1].position != position))
        return NULL;
    runs->compared++;
    const char *difference = NULL;
    for (size_t i = 0; i < targets && !difference; i++)
        difference = compare_target(arena, draw, i, &runs->probes.items[first_probe + i],
                                    &snapshots[first + i]);
    return difference;
}

static Operations draws_of(Arena *arena, const Imported *imported)
{
    Operations draws = {0};
    for (size_t i = 0; i < imported->operations.count; i++) {
        if (imported->operations.items[i]->command.kind == COMMAND_DRAW)
            vec_push(arena, &draws, imported->operations.items[i]);
    }
    return draws;
}

/* The player stops only between the program's calls, and one call may hold several draws. */
static bool ends_its_call(const Operations *draws, size_t index)
{
    const size_t call = draws->items[index]->last_call;
    return call > 0 && (index + 1 == draws->count || draws->items[index + 1]->last_call != call);
}

/* The read-back, and the last call before it that wrote what it reads. */
static void add_last_writer(Text *text, const ReplayCheck *mismatch)
{
    const Operations *operations = &mismatch->imported->operations;
    size_t at = 0;
    while (at < operations->count && operations->items[at]->data != mismatch->output->data)
        at++;
    if (at == operations->count)
        return;
    const Operation *read = operations->items[at];
    text_format(text, "%s is read by %s.\n", mismatch->output->name, call_text(text->arena, read));
    while (at-- > 0) {
        const Written written = command_written(&operations->items[at]->command);
        for (size_t i = 0; i < written.count; i++) {
            if (written.items[i] != read->command.transfer.texture)
                continue;
            text_format(text, "What it reads was last written by %s.\n",
                        call_text(text->arena, operations->items[at]));
            return;
        }
    }
    text_add(text, "Nothing has written what it reads, so GL leaves the values undefined.\n");
}

static size_t ending_call(const Operation *operation)
{
    return larger(operation->last_call, operation->traced_call);
}

/* The operations that draw the frame, each the last of the program's call. */
static Operations frame_writers(Arena *arena, const ReplayCheck *mismatch)
{
    const Operations *all = &mismatch->imported->operations;
    Operations writers = {0};
    size_t end = 0;
    while (all->items[end]->data != mismatch->output->data)
        end++;
    const Texture *window = all->items[end]->command.transfer.texture;
    for (size_t i = 0; i < end; i++) {
        Operation *operation = all->items[i];
        const Written written = command_written(&operation->command);
        if (operation->is_frame && operation->command.transfer.texture == window)
            writers.count = 0;
        if (written.count == 0 || written.items[0] != window)
            continue;
        if (writers.count > 0 &&
            ending_call(writers.items[writers.count - 1]) >= ending_call(operation))
            writers.count--;
        vec_push(arena, &writers, operation);
    }
    return writers;
}

/* Follows the pixels through the program's own calls, as apitrace's player makes them. */
static bool play_frame(Arena *arena, const ReplayCheck *mismatch, const FollowedPixels *pixels,
                       Moments *moments, Error *error)
{
    const Operations writers = frame_writers(arena, mismatch);
    const int height = (int)mismatch->output->shape.size[0];
    Text calls = {.arena = arena}, places = {.arena = arena};
    for (size_t i = 0; i < writers.count; i++)
        text_format(&calls, "%s%zu", i > 0 ? "," : "", ending_call(writers.items[i]));
    for (size_t i = 0; i < pixels->count; i++)
        text_format(&places, " %d %d", pixels->items[i].x, height - 1 - pixels->items[i].y);
    PlayedBuffers probes = {0};
    if (writers.count > MAX_DRAWS)
        return fail(error, ERROR_LIMIT, "the frame has more than %d", MAX_DRAWS);
    if (writers.count > 0 &&
        !record_probes(arena, mismatch->trace, mismatch->facts, text_string(&calls),
                       text_string(&places), PLAYER_SECONDS, &probes, error))
        return false;
    for (size_t i = 0, writer = 0; i < probes.count; i++) {
        const PlayedBuffer *probe = &probes.items[i];
        while (writer + 1 < writers.count && ending_call(writers.items[writer]) < probe->call)
            writer++;
        Moment moment = {.title = call_text(arena, writers.items[writer])};
        for (size_t j = 0; j < pixels->count && 4 * j < probe->texels.size; j++)
            memcpy(moment.colors[j], probe->texels.data + 4 * j, sizeof moment.colors[j]);
        vec_push(arena, moments, moment);
    }
    return true;
}

static const char *frame_mismatch_text(Arena *arena, const ReplayCheck *mismatch)
{
    const Port *port = mismatch->output;
    const WrongFrame frame = {port->name, port->data, mismatch->actual, port->tolerance};
    const Side side = {mismatch->runners, mismatch->level, mismatch->imported->pipeline, {0}};
    const FollowedPixels pixels = frame_choose_pixels(&frame);
    Diagnosis diagnosis = {.pass_count = pipeline_cost(side.pipeline).passes};
    Moments played = {0}, ours;
    Text text = {.arena = arena};
    Error error;
    if (!play_frame(arena, mismatch, &pixels, &played, &error))
        text_format(&text, "The program's draws could not be played one by one: %s\n",
                    error.message);
    if (frame_follow(arena, &side, port->name, true, &pixels, &ours, &error)) {
        frame_blame(arena, &frame, &pixels, &played, &ours, &diagnosis);
        text_add(&text, diagnosis_text(arena, &diagnosis, "  "));
    } else {
        text_format(&text, "It could not be traced: %s\n", error.message);
    }
    text_add(&text, frame_write_pictures(arena, &frame, mismatch->folder));
    return text_string(&text);
}

const char *mismatch_text(Arena *arena, const ReplayCheck *mismatch)
{
    if (mismatch->actual &&
        pipeline_find_frame(mismatch->imported->pipeline, mismatch->output->name))
        return frame_mismatch_text(arena, mismatch);
    const Pipeline *pipeline = mismatch->imported->pipeline;
    const Operations draws = draws_of(arena, mismatch->imported);
    DrawPositions positions = {.arena = arena};
    pipeline_walk(pipeline, note_position, &positions);
    const size_t count = smaller(positions.items.count, draws.count);
    Text calls = {.arena = arena}, text = {.arena = arena};
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        if (ends_its_call(&draws, i))
            text_format(&calls, "%s%zu", wanted++ > 0 ? "," : "", draws.items[i]->last_call);
    }
    TwoRuns runs = {0};
    Error error = {0};
    const bool ran = wanted > 0 &&
                     record_probes(arena, mismatch->trace, mismatch->facts, text_string(&calls), "",
                                   PLAYER_SECONDS, &runs.probes, &error) &&
                     runners_run(mismatch->runners, mismatch->level, pipeline,
                                 &(RunRequest){.snapshot_count = positions.position}, arena,
                                 &runs.result, &error);
    for (size_t i = 0; ran && i < count; i++) {
        const char *difference =
            ends_its_call(&draws, i)
                ? compare_draw(arena, &runs, draws.items[i], positions.items.items[i])
                : NULL;
        if (difference)
            return arena_format(arena, "The first wrong draw is %s.\n  After it, %s.\n",
                                call_text(arena, draws.items[i]), difference);
    }
    if (error.kind != ERROR_NONE)
        text_format(&text, "The draws could not be compared one by one: %s\n", error.message);
    else if (draws.count > 0)
        text_format(&text,
                    "%zu of %zu draws were compared with a replay by apitrace's player, and none "
                    "differs.\n",
                    runs.compared, draws.count);
    add_last_writer(&text, mismatch);
    return text_string(&text);
}
