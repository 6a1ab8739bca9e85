/* Traces a fault through the named arrays that a run reads: its checkpoints and its outputs. That
 * needs no second run with the same passes, so it works against the CPU and across radices. */
#include "conformance/diagnose/evidence.h"
#include "conformance/diagnose/inquiry.h"
#include "core/pipeline/names.h"

enum { MOST_PARTS = 8 };

typedef struct CheckpointValues {
    const Port *port;
    size_t position; /* of its last read */
    const Array *expected;
    const Array *actual;
} CheckpointValues;
typedef VEC(CheckpointValues) Observations;

static void add_observation(const Inquiry *inquiry, CheckpointValues seen, Observations *list)
{
    if (seen.expected && seen.actual && array_scalars(seen.actual) > 0 &&
        array_scalars(seen.expected) == array_scalars(seen.actual))
        vec_push(inquiry->scratch, list, seen);
}

/* In the order of the run. An outline has no reads, and its ports are in that order. */
static Observations list_observations(const Inquiry *inquiry, const Arrays *expected,
                                      const Arrays *actual)
{
    const Timeline *timeline = &inquiry->timeline;
    size_t *last = arena_alloc(inquiry->scratch, timeline->pipeline->ports.count, sizeof *last);
    for (size_t i = 0; i < timeline->commands.count; i++) {
        if (timeline->commands.items[i]->kind == COMMAND_READ)
            last[timeline->commands.items[i]->transfer.port->index] = i;
    }
    Observations list = {0};
    for (size_t i = 0; i < timeline->commands.count; i++) {
        const Command *command = timeline->commands.items[i];
        if (command->kind != COMMAND_READ || last[command->transfer.port->index] != i)
            continue;
        const Port *port = command->transfer.port;
        add_observation(inquiry,
                        (CheckpointValues){port, i, arrays_find(expected, port->name),
                                           arrays_find(actual, port->name)},
                        &list);
    }
    for (size_t i = 0; timeline->commands.count == 0 && i < timeline->pipeline->ports.count; i++) {
        const Port *port = timeline->pipeline->ports.items[i];
        add_observation(inquiry,
                        (CheckpointValues){port, 0, arrays_find(expected, port->name),
                                           arrays_find(actual, port->name)},
                        &list);
    }
    return list;
}

static size_t scalar_at(const Transfer *read, TexelChannel at)
{
    const Layout *layout = &read->layout;
    return (size_t)(layout->offset + at.x * layout->x_stride + at.y * layout->y_stride +
                    layout->lane[at.channel]);
}

static bool read_fills(const Transfer *read, size_t scalar, TexelChannel *place)
{
    for (TexelChannel at = {0}; at.y < read->region.height; at.y++) {
        for (at.x = 0; at.x < read->region.width; at.x++) {
            for (at.channel = 0; at.channel < 4; at.channel++) {
                if (read->layout.lane[at.channel] != LANE_UNUSED && scalar_at(read, at) == scalar) {
                    *place = at;
                    return true;
                }
            }
        }
    }
    return false;
}

static int lanes_read(const Transfer *read)
{
    int lanes = 4;
    while (lanes > 1 && read->layout.lane[lanes - 1] == LANE_UNUSED)
        lanes--;
    return lanes;
}

/* The part of an array that a read fills, as the texture holds it. With `whole_texture`, `array`
 * is a snapshot. */
static Array *texels_of(Arena *arena, const Transfer *read, const Array *array, bool whole_texture,
                        Error *error)
{
    Grid grid = {read->region.width, read->region.height, lanes_read(read)};
    Array *texels = array_new(
        arena, ELEMENT_FLOAT32,
        (Shape){3, {(size_t)grid.height, (size_t)grid.width, (size_t)grid.channels}}, error);
    size_t count = texels ? array_scalars(texels) : 0;
    for (size_t i = 0; i < count; i++) {
        TexelChannel at = grid_place(grid, i);
        if (read->layout.lane[at.channel] == LANE_UNUSED ||
            scalar_at(read, at) >=
                array_scalars(&(Array){read->port->type, read->port->shape, NULL}))
            continue;
        TexelChannel in_texture = {read->region.x + at.x, read->region.y + at.y, at.channel};
        array_set(texels, i,
                  array_get(array, whole_texture ? grid_scalar((Grid){read->texture->width,
                                                                      read->texture->height, 4},
                                                               in_texture)
                                                 : scalar_at(read, at)));
    }
    return texels;
}

static const Array *snapshot_after(const Inquiry *inquiry, Write write)
{
    Error ignored;
    RunResult result = {0};
    if (!write.texture || !side_snapshots(inquiry->scratch, inquiry->actual, write.position,
                                          write.position, &result, &ignored))
        return NULL;
    return snapshot_find(&result, write);
}

/* Several draws in a row may each fill a part of one texture. This gives the one before `write`. */
static Write earlier_part(const Inquiry *inquiry, Write write, Rect area)
{
    const Command *const *commands = inquiry->timeline.commands.items;
    Write before = timeline_last_write(&inquiry->timeline, write.position, write.texture, area);
    for (size_t i = before.position; before.texture && i <= write.position; i++) {
        if (commands[i]->kind != COMMAND_DRAW || commands[write.position]->kind != COMMAND_DRAW ||
            commands[i]->draw.program != commands[write.position]->draw.program)
            return (Write){0};
    }
    return before;
}

/* A viewport does not tell which of those parts covers a texel, but the last to change it does. */
static Write find_writer(const Inquiry *inquiry, size_t end, const Texture *texture,
                         TexelChannel at)
{
    Rect texel = {at.x, at.y, 1, 1};
    size_t scalar = grid_scalar((Grid){texture->width, texture->height, 4}, at);
    Write write = timeline_last_write(&inquiry->timeline, end, texture, texel);
    Write before = write.texture ? earlier_part(inquiry, write, texel) : write;
    const Array *last = before.texture ? snapshot_after(inquiry, write) : NULL;
    for (int tries = 0; last && before.texture && tries < MOST_PARTS; tries++) {
        const Array *held = snapshot_after(inquiry, before);
        if (!held || value_distance(array_get(held, scalar), array_get(last, scalar)) > 0)
            break;
        write = before;
        before = earlier_part(inquiry, write, texel);
    }
    return write;
}

/* What the texture held before the pass, or NULL for zeros. */
static const Array *earlier_texels(const Inquiry *inquiry, const Transfer *read, Write write)
{
    Error ignored;
    for (Write part = write; part.texture; part = earlier_part(inquiry, part, read->region))
        write = part;
    const Array *snapshot =
        snapshot_after(inquiry, timeline_last_write(&inquiry->timeline, write.position,
                                                    write.texture, read->region));
    return snapshot ? texels_of(inquiry->scratch, read, snapshot, true, &ignored) : NULL;
}

static const Transfer *read_at(const Inquiry *inquiry, size_t position, const Port *port)
{
    if (position >= inquiry->timeline.commands.count)
        return NULL;
    const Command *command = inquiry->timeline.commands.items[position];
    return command->kind == COMMAND_READ && command->transfer.port == port ? &command->transfer
                                                                           : NULL;
}

/* Shifts, flips and triangles show in the texture, where the array's order hides them. */
static bool find_cause_in_texture(Inquiry *inquiry, const CheckpointValues *seen,
                                  const Transfer *read, Write write, Error *error)
{
    Cause *cause = &inquiry->diagnosis->cause;
    const Array *expected = texels_of(inquiry->scratch, read, seen->expected, false, error);
    const Array *actual =
        expected ? texels_of(inquiry->scratch, read, seen->actual, false, error) : NULL;
    if (!actual)
        return false;
    Cause in_texture = cause_find(inquiry->arena, expected, actual,
                                  write.texture ? earlier_texels(inquiry, read, write) : NULL);
    if (in_texture.kind != CAUSE_ROUNDING &&
        (in_texture.kind != CAUSE_UNKNOWN || cause->kind == CAUSE_UNWRITTEN))
        *cause = in_texture;
    for (size_t position = inquiry->right_until; position <= seen->position; position++) {
        const Transfer *other = read_at(inquiry, position, seen->port);
        if (!other || other->texture == read->texture)
            continue;
        const Array *due = texels_of(inquiry->scratch, other, seen->expected, false, error);
        if (!due || cause_find_targets(inquiry->arena, due, actual, other->texture->name, cause))
            return due != NULL;
    }
    return true;
}

static bool explain(Inquiry *inquiry, const CheckpointValues *seen, const Verdict *verdict,
                    Error *error)
{
    Diagnosis *diagnosis = inquiry->diagnosis;
    size_t scalar = first_wrong_scalar(seen->expected, seen->actual, verdict);
    diagnosis->observed = arena_format(inquiry->arena, "%s '%s'",
                                       port_kind_names.items[seen->port->kind], seen->port->name);
    diagnosis->difference = verdict->difference;
    diagnosis->expected = array_get(seen->expected, scalar);
    diagnosis->actual = array_get(seen->actual, scalar);
    diagnosis->cause = cause_find(inquiry->arena, seen->expected, seen->actual, NULL);

    for (size_t position = seen->position + 1; position-- > 0;) {
        const Transfer *read = read_at(inquiry, position, seen->port);
        TexelChannel at = {0};
        if (!read || !read_fills(read, scalar, &at))
            continue;
        diagnosis->x = read->region.x + at.x;
        diagnosis->y = read->region.y + at.y;
        diagnosis->channel = at.channel;
        Write write = find_writer(inquiry, position, read->texture,
                                  (TexelChannel){diagnosis->x, diagnosis->y, at.channel});
        diagnosis->texture = (write.texture ? write.texture : read->texture)->name;
        if (write.texture)
            inquiry_blame(
                inquiry,
                timeline_first_feeding(&inquiry->timeline, inquiry->right_until, write.position),
                write.position);
        CauseKind kind = diagnosis->cause.kind;
        bool is_about_places = kind == CAUSE_UNKNOWN || kind == CAUSE_UNWRITTEN ||
                               (kind >= CAUSE_MEDIUMP_INDEX && kind <= CAUSE_ONE_TEXEL);
        return !is_about_places || find_cause_in_texture(inquiry, seen, read, write, error);
    }
    return true;
}

static bool add_map(Inquiry *inquiry, const CheckpointValues *seen, bool is_first_wrong,
                    Error *error)
{
    /* The read that shows the most of the error. */
    HeatMap worst = {.relative_l2 = -1};
    for (size_t position = 0; position <= seen->position; position++) {
        const Transfer *read = read_at(inquiry, position, seen->port);
        if (!read)
            continue;
        SCRATCH_ARENA(scratch);
        const Array *expected = texels_of(&scratch, read, seen->expected, false, error);
        const Array *actual =
            expected ? texels_of(&scratch, read, seen->actual, false, error) : NULL;
        if (actual && compare_arrays(expected, actual).relative_l2 > worst.relative_l2) {
            Write write =
                timeline_last_write(&inquiry->timeline, position, read->texture, read->region);
            const char *writer =
                write.texture
                    ? command_title(&scratch, inquiry->timeline.commands.items[write.position],
                                    timeline_pass(&inquiry->timeline, write.position))
                    : "no pass";
            worst =
                heat_map(inquiry->arena,
                         arena_format(inquiry->arena, "%s, read as '%s'", writer, seen->port->name),
                         expected, actual);
        }
        if (!actual)
            return false;
    }
    worst.is_first_wrong = is_first_wrong;
    if (worst.errors)
        vec_push(inquiry->arena, &inquiry->diagnosis->maps, worst);
    return true;
}

bool trace_checkpoints(Inquiry *inquiry, const Arrays *expected, const Arrays *actual, Error *error)
{
    Observations list = list_observations(inquiry, expected, actual);
    for (size_t wrong = 0; wrong < list.count; wrong++) {
        const CheckpointValues *seen = &list.items[wrong];
        const Tolerance tolerance = seen->port->kind == PORT_OUTPUT
                                        ? tolerances_find(inquiry->tolerances, seen->port->name)
                                        : inquiry->inner;
        const Verdict verdict = tolerance_judge(tolerance, seen->expected, seen->actual);
        if (verdict.within) {
            /* An output may show only a part of what the passes before it made. */
            if (seen->port->kind == PORT_CHECKPOINT)
                inquiry->right_until = seen->position + 1;
            continue;
        }
        size_t first = wrong > HEAT_MAP_MAX_COUNT / 2 ? wrong - HEAT_MAP_MAX_COUNT / 2 : 0;
        for (size_t i = first; i < list.count && i < first + HEAT_MAP_MAX_COUNT; i++) {
            if (!add_map(inquiry, &list.items[i], i == wrong, error))
                return false;
        }
        return explain(inquiry, seen, &verdict, error);
    }
    return true;
}
