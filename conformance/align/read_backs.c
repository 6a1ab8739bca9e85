/* Pairs the two programs' read-backs: first those that agree, and then the rest by likeness. */
#include "conformance/align/alignment.h"

#include "core/base/minmax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With more pairs of read-backs than this, each is tried only against those near its place. */
enum { MAX_TRIED_PAIRS = 1 << 17, MIN_WINDOW = 16 };

typedef VEC(Reading) Readings;

typedef struct ReadMatcher {
    Arena *arena;
    const AlignOptions *options;
    Readings originals;
    Readings ports;
    bool *is_used;     /* by the port's */
    ChannelSet *found; /* by the original's */
    size_t latest;     /* of the port's that was paired last */
    ReadPairing *pairing;
} ReadMatcher;

static bool lacks_goldens(const History *history)
{
    bool lacks = false;
    for (size_t i = 0; i < history->reads.count; i++)
        lacks |= !history->reads.items[i].transfer->port->data;
    return lacks;
}

static bool same_form(const Reading *a, const Reading *b)
{
    return a->read->revision && a->read->revision == b->read->revision &&
           a->raster.values.type == b->raster.values.type &&
           a->raster.grid.channels == b->raster.grid.channels &&
           memcmp(a->raster.names, b->raster.names, sizeof a->raster.names) == 0;
}

/* How many readings from the first on lie edge to edge as the rows of one rectangle. */
static size_t count_strips(const Reading *first, size_t available, Rect *whole)
{
    size_t count = 1;
    for (*whole = first->read->transfer->region; count < available; count++) {
        const Rect next = first[count].read->transfer->region;
        if (!same_form(first, &first[count]) || next.x != whole->x || next.width != whole->width ||
            next.height != first[count].raster.grid.height ||
            (next.y != whole->y + whole->height && next.y + next.height != whole->y))
            break;
        *whole = rect_unite(*whole, next);
    }
    return count;
}

/* A program may read a texture a few rows at a time. The first read then stands for all. */
static bool join_strips(Arena *arena, Readings *readings, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < readings->count;) {
        Reading joined = readings->items[i];
        Raster *raster = &joined.raster;
        Rect whole;
        const size_t count = count_strips(&readings->items[i], readings->count - i, &whole);
        const Shape shape = {
            3, {(size_t)whole.height, (size_t)whole.width, (size_t)raster->grid.channels}};
        if (count > 1 && element_info(raster->values.type)->scalars == 1 &&
            raster->grid.width == whole.width) {
            const Array *values = array_new(arena, raster->values.type, shape, error);
            if (!values)
                return false;
            const size_t row = array_bytes(values) / shape.size[0];
            for (const size_t end = i + count; i < end; i++) {
                const Reading *strip = &readings->items[i];
                memcpy((char *)values->data +
                           (size_t)(strip->read->transfer->region.y - whole.y) * row,
                       strip->raster.values.data, array_bytes(&strip->raster.values));
            }
            raster->values = *values;
            raster->grid.height = raster->written.height = whole.height;
            joined.region = whole;
        } else {
            i++;
        }
        readings->items[kept++] = joined;
    }
    readings->count = kept;
    return true;
}

static bool list_readings(Arena *arena, const History *history, bool replayed,
                          const Arrays *outputs, Readings *readings, Error *error)
{
    const Side *side = &history->side;
    RunResult result = {0};
    if (!outputs && (replayed || lacks_goldens(history))) {
        if (!runners_run(side->runners, side->level, side->pipeline,
                         &(RunRequest){.inputs = side->inputs}, arena, &result, error))
            return false;
        outputs = &result.outputs;
    }
    Map by_name = {0};
    for (size_t i = 0; outputs && i < outputs->count; i++)
        map_put(arena, &by_name, outputs->items[i].name, outputs->items[i].array);
    for (size_t i = 0; i < history->reads.count; i++) {
        const OutputRead *read = &history->reads.items[i];
        const Port *port = read->transfer->port;
        const Array *array = outputs ? map_get(&by_name, port->name) : port->data;
        vec_push(arena, readings,
                 (Reading){read, raster_of_read(read->transfer, array), read->transfer->region});
    }
    return join_strips(arena, readings, error);
}

/* The port's read-backs that are worth a try: those that follow the last pair, then those before
 * it, and then those around the same share of the way. Returns false past the last. */
static bool nth_candidate(const ReadMatcher *matcher, size_t original, size_t n, size_t *port)
{
    const size_t count = matcher->ports.count;
    const size_t window = larger_size(MAX_TRIED_PAIRS / matcher->originals.count, MIN_WINDOW);
    if (count <= window) {
        *port = count > 0 ? (matcher->latest + n) % count : 0;
        return n < count;
    }
    const size_t half = window / 2;
    const size_t share = (original + 1) * count / matcher->originals.count;
    *port = n < half     ? matcher->latest + n
            : n < window ? matcher->latest + count - (n - half) - 1
                         : share + count + (n - window) - half;
    *port %= count;
    return n < 2 * window;
}

/* A verdict rests on these, so each must hold all texels of channels that are still to be found. */
static void list_whole_placements(const ReadMatcher *matcher, size_t original, size_t port,
                                  Placements *placements)
{
    const Raster *due = &matcher->originals.items[original].raster;
    placements_list(due, &matcher->ports.items[port].raster, matcher->options->encoding,
                    matcher->options->scale, placements);
    if (matcher->options->is_flipped) {
        placements_add_flipped(placements);
        placements->count /= 2;
    }
    size_t kept = 0;
    for (size_t i = 0; !matcher->is_used[port] && i < placements->count; i++) {
        const Placement *placement = &placements->items[i];
        if (placement->is_snug && placement->width == due->grid.width &&
            placement->height == due->grid.height &&
            !(placement_channels(placement) & matcher->found[original]))
            placements->items[kept++] = *placement;
    }
    placements->count = kept;
}

static bool judge_pair(const ReadMatcher *matcher, ReadPair *pair, Error *error)
{
    Arena scratch = {0};
    Overlay overlay;
    pair->tolerance =
        tolerances_find(&matcher->options->tolerances, pair->original->read->transfer->port->name);
    const bool ok = overlay_make(&scratch, &pair->placement, &pair->original->raster,
                                 &pair->port->raster, OVERLAY_ALL, &overlay, error);
    if (ok)
        pair->verdict = tolerance_judge(pair->tolerance, overlay.expected, overlay.actual);
    if (ok && !pair->verdict.within)
        pair->peak = pair->verdict.difference.max_absolute / typical_magnitude(overlay.expected);
    arena_free(&scratch);
    return ok;
}

static void keep_pair(ReadMatcher *matcher, const ReadPair *pair)
{
    matcher->latest = (size_t)(pair->port - matcher->ports.items);
    matcher->is_used[matcher->latest] = true;
    matcher->found[pair->original - matcher->originals.items] |=
        placement_channels(&pair->placement);
    vec_push(matcher->arena, &matcher->pairing->pairs, *pair);
}

static bool is_complete(const ReadMatcher *matcher, size_t original)
{
    return matcher->found[original] == raster_channels(&matcher->originals.items[original].raster);
}

/* Whole comparisons are for those that look alike, and a few at most. */
static bool pair_agreeing(ReadMatcher *matcher, size_t original, Error *error)
{
    enum { MAX_FAILURES = 8 };
    static const double alike = 0.1;
    size_t failures = 0;
    size_t port;
    for (size_t n = 0; !is_complete(matcher, original) && failures < MAX_FAILURES &&
                       nth_candidate(matcher, original, n, &port);
         n++) {
        Placements placements;
        list_whole_placements(matcher, original, port, &placements);
        for (size_t i = 0; i < placements.count && !matcher->is_used[port]; i++) {
            ReadPair pair = {&matcher->originals.items[original], &matcher->ports.items[port],
                             .placement = placements.items[i]};
            const double distance =
                placement_distance(&pair.placement, &pair.original->raster, &pair.port->raster);
            if (distance > alike)
                continue;
            if (!judge_pair(matcher, &pair, error))
                return false;
            failures += !pair.verdict.within;
            if (pair.verdict.within) {
                keep_pair(matcher, &pair);
                n = 0;
            }
        }
    }
    return true;
}

static double depth_of(const Reading *reading)
{
    return reading->read->revision ? (double)reading->read->revision->depth : 0;
}

/* Likeness counts most, then the number of passes that lead to each, and last their order. */
static ReadPair likeliest_pair(const ReadMatcher *matcher, size_t original)
{
    ReadPair best = {.original = &matcher->originals.items[original]};
    double least = INFINITY;
    size_t port;
    for (size_t n = 0; nth_candidate(matcher, original, n, &port); n++) {
        const Reading *reading = &matcher->ports.items[port];
        const double gap = fabs(depth_of(reading) - depth_of(best.original));
        Placements placements;
        list_whole_placements(matcher, original, port, &placements);
        for (size_t i = 0; i < placements.count; i++) {
            const Placement *placement = &placements.items[i];
            const double doubt =
                placement_distance(placement, &best.original->raster, &reading->raster) +
                0.6 * gap / (gap + 1) +
                (placement->encoding == placements.items[0].encoding ? 0 : 0.3);
            if (doubt < least) {
                least = doubt;
                best.port = reading;
                best.placement = *placement;
            }
        }
    }
    return best;
}

static bool pair_the_rest(ReadMatcher *matcher, size_t original, Error *error)
{
    while (!is_complete(matcher, original)) {
        ReadPair pair = likeliest_pair(matcher, original);
        if (!pair.port) {
            pair.peak = INFINITY;
            vec_push(matcher->arena, &matcher->pairing->pairs, pair);
            break;
        }
        if (!judge_pair(matcher, &pair, error))
            return false;
        keep_pair(matcher, &pair);
    }
    return true;
}

static int compare_pairs(const void *left, const void *right)
{
    const ReadPair *a = left;
    const ReadPair *b = right;
    if (a->original != b->original)
        return a->original < b->original ? -1 : 1;
    return (int)placement_channels(&a->placement) - (int)placement_channels(&b->placement);
}

/* A port that goes on from the original's last result, and reads that, shows its user other values.
 * So that last read-back is the one to compare, and the one that agrees is the extra. */
static bool prefer_last_read(ReadMatcher *matcher, Error *error)
{
    ReadPair *pair = &matcher->pairing->pairs.items[matcher->pairing->pairs.count - 1];
    const size_t port = matcher->ports.count - 1;
    if (!pair->port || !pair->verdict.within || matcher->is_used[port])
        return true;
    const Reading *last = &matcher->ports.items[port];
    const Grid a = last->raster.grid;
    const Grid b = pair->port->raster.grid;
    if (depth_of(last) <= depth_of(pair->port) || a.width != b.width || a.height != b.height ||
        a.channels != b.channels || last->raster.values.type != pair->port->raster.values.type)
        return true;
    matcher->is_used[pair->port - matcher->ports.items] = false;
    matcher->is_used[port] = true;
    pair->port = last;
    return judge_pair(matcher, pair, error);
}

static void sum_up(ReadMatcher *matcher)
{
    ReadPairing *pairing = matcher->pairing;
    const Reading *latest = NULL;
    for (size_t i = 0; i < pairing->pairs.count; i++) {
        const ReadPair *pair = &pairing->pairs.items[i];
        if (!pair->verdict.within && !pairing->first_wrong)
            pairing->first_wrong = pair;
        pairing->is_reordered |= pair->port && latest && pair->port < latest;
        latest = pair->port ? pair->port : latest;
    }
    for (size_t port = 0; port < matcher->ports.count; port++) {
        if (!matcher->is_used[port])
            vec_push(matcher->arena, &pairing->extra, &matcher->ports.items[port]);
    }
}

bool pair_read_backs(Arena *arena, const Alignment *alignment, const Arrays *port_outputs,
                     ReadPairing *pairing, Error *error)
{
    const AlignOptions *options = &alignment->options;
    ReadMatcher matcher = {.arena = arena, .options = options, .pairing = pairing};
    *pairing = (ReadPairing){0};
    if (!list_readings(arena, &alignment->original, options->replayed, NULL, &matcher.originals,
                       error) ||
        !list_readings(arena, &alignment->port, options->replayed, port_outputs, &matcher.ports,
                       error))
        return false;
    if (matcher.originals.count == 0)
        return fail(error, ERROR_INPUT, "the original reads nothing back");
    matcher.is_used = arena_alloc(arena, matcher.ports.count, sizeof *matcher.is_used);
    matcher.found = arena_alloc(arena, matcher.originals.count, sizeof *matcher.found);
    bool ok = true;
    for (size_t i = 0; ok && i < matcher.originals.count; i++)
        ok = pair_agreeing(&matcher, i, error);
    matcher.latest = 0;
    for (size_t i = 0; ok && i < matcher.originals.count; i++)
        ok = pair_the_rest(&matcher, i, error);
    if (!ok)
        return false;
    qsort(pairing->pairs.items, pairing->pairs.count, sizeof(ReadPair), compare_pairs);
    if (!prefer_last_read(&matcher, error))
        return false;
    sum_up(&matcher);
    return true;
}

bool alignment_open(Arena *arena, const Side *original, const Side *port,
                    const AlignOptions *options, Alignment *alignment, Error *error)
{
    *alignment = (Alignment){.arena = arena,
                             .options = *options,
                             .original = history_of(arena, original),
                             .port = history_of(arena, port)};
    return pair_read_backs(arena, alignment, NULL, &alignment->reads, error);
}

void alignment_close(Alignment *alignment)
{
    history_free(&alignment->original);
    history_free(&alignment->port);
}
