/* Pairs the port's revisions with the original's, in the order of the port's run. Data flow names
 * a few candidates: what the original makes from the same inputs, and what it makes at about the
 * same time. Content decides among them. If none has the same content, the data flow decides. */
#include "conformance/align/alignment.h"

#include "core/base/minmax.h"

#include <math.h>
#include <string.h>

enum {
    MAX_INPUTS = 32,  /* of a revision, that are looked at */
    MAX_READERS = 8,  /* of one revision, that are candidates */
    MAX_FUSED = 3,    /* passes of the original that one of the port may do */
    WINDOW_BACK = 12, /* revisions around the last that was proven */
    WINDOW_ON = 20,
    ROOT_WINDOW = 128, /* the same among those that have no input, in each direction */
    MAX_CANDIDATES = 2 * ROOT_WINDOW + 64,
    MAX_BATCHES = 64,
    PAST_FAULT = 64, /* revisions in a row that are not right */
};

/* What each misfit adds to the distance of two contents, which runs from 0 to 1. */
static const struct {
    double other_kind, other_input, taken, other_height, loose, more_inputs, other_storage;
} doubts = {1, 0.6, 0.6, 0.5, 0.3, 0.25, 0.2};

typedef struct RevisionMatcher {
    Alignment *alignment;
    Revisions roots;   /* the original's revisions that have no input */
    size_t *root_rank; /* by the original's index: how many roots come before it */
    size_t *listed;    /* by the same: 1 + the port's revision that last had it as a candidate */
    size_t last_proven;
    size_t last_root;
    Placement habit; /* of the last that was proven: a port tends to store all its numbers alike */

    /* Of the revision at hand. */
    Revision *revision;
    Revision *inputs[MAX_INPUTS]; /* what its sources stand for, the latest first */
    size_t input_count;
    Revision *candidates[MAX_CANDIDATES];
    size_t candidate_count;
    RevisionMatch nearest; /* by distance alone */
    /* What the original's next pass gives, as far from the end as this one, and the port has not.
     */
    ChannelSet unproven_step;
} RevisionMatcher;

Revision *alignment_pair(const Alignment *alignment, const Revision *revision)
{
    const RevisionMatch *match = &alignment->matches[revision->index];
    return match->count > 0 ? match->likeliest[0].revision : NULL;
}

double alignment_inherited(const Alignment *alignment, const Revision *revision)
{
    double peak = 0;
    for (size_t i = 0; i < revision->sources.count; i++) {
        const RevisionMatch *match =
            &alignment->matches[revision->sources.items[i].revision->index];
        peak = match->is_right ? fmax(peak, match->peak) : peak;
    }
    return peak;
}

/* Rounding in an early pass must not take the blame for a gross fault in a later one. It is told by
 * its size: far below the error that is to be explained, and near the least that can be stored. */
bool alignment_accepts(const Alignment *alignment, const Overlay *overlay, double unit,
                       double inherited, double *peak)
{
    const ReadPairing *reads = &alignment->reads;
    const ReadPair *read = reads->first_wrong ? reads->first_wrong : &reads->pairs.items[0];
    Tolerance tolerance = read->tolerance;
    tolerance.absolute *= read->original->raster.unit / unit;
    const Verdict verdict = tolerance_judge(tolerance, overlay->expected, overlay->actual);
    const Difference *difference = &verdict.difference;
    const double size = difference->differing > 0 ? typical_magnitude(overlay->expected) : 1;
    *peak = difference->max_absolute / size;
    const bool is_rounding = difference->relative_l2 <= 2e-6 ||
                             *peak <= 1.01 * overlay->step / size + 4e-6 + 4 * inherited;
    return verdict.within ||
           (is_rounding && isfinite(*peak) && (!reads->first_wrong || *peak <= read->peak / 8));
}

bool alignment_overlay(Alignment *alignment, Arena *arena, Revision *revision,
                       const RevisionPair *counterpart, OverlayScope scope, Overlay *overlay,
                       Error *error)
{
    const Raster *original;
    const Raster *port;
    return history_raster(&alignment->original, counterpart->revision, &original, error) &&
           history_raster(&alignment->port, revision, &port, error) &&
           overlay_make(arena, &counterpart->placement, original, port, scope, overlay, error);
}

static bool is_input(const RevisionMatcher *matcher, const Revision *original)
{
    for (size_t i = 0; i < matcher->input_count; i++) {
        if (matcher->inputs[i] == original)
            return true;
    }
    return false;
}

static void list_inputs(RevisionMatcher *matcher)
{
    const Revision *revision = matcher->revision;
    matcher->input_count = 0;
    for (size_t i = revision->sources.count; i-- > 0 && matcher->input_count < MAX_INPUTS;) {
        Revision *input = alignment_pair(matcher->alignment, revision->sources.items[i].revision);
        if (!input || is_input(matcher, input))
            continue;
        size_t at = matcher->input_count++;
        for (; at > 0 && matcher->inputs[at - 1]->index < input->index; at--)
            matcher->inputs[at] = matcher->inputs[at - 1];
        matcher->inputs[at] = input;
    }
}

static void add_candidate(RevisionMatcher *matcher, Revision *original)
{
    if (matcher->listed[original->index] == matcher->revision->index + 1 ||
        matcher->candidate_count == MAX_CANDIDATES)
        return;
    matcher->listed[original->index] = matcher->revision->index + 1;
    matcher->candidates[matcher->candidate_count++] = original;
}

/* A table has a reader in every pass, so only those from index `start` on count. */
static void add_readers(RevisionMatcher *matcher, const Revision *original, size_t start)
{
    const Revisions *readers = &original->readers;
    size_t low = 0;
    for (size_t high = readers->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (readers->items[middle]->index < start)
            low = middle + 1;
        else
            high = middle;
    }
    low = readers->count <= MAX_READERS ? 0 : low;
    for (size_t i = low; i < readers->count && i < low + MAX_READERS; i++)
        add_candidate(matcher, readers->items[i]);
}

static size_t back(size_t index, size_t steps)
{
    return index > steps ? index - steps : 0;
}

static void list_candidates(RevisionMatcher *matcher)
{
    matcher->candidate_count = 0;
    for (size_t i = 0; i < matcher->input_count && i < MAX_READERS; i++)
        add_readers(matcher, matcher->inputs[i], matcher->inputs[0]->index);
    for (size_t step = 1, done = 0; step < MAX_FUSED; step++) {
        const size_t end = smaller_size(matcher->candidate_count, done + MAX_READERS);
        const size_t next = matcher->candidate_count;
        for (; done < end; done++)
            add_readers(matcher, matcher->candidates[done], 0);
        done = next;
    }
    for (size_t i = 0; i < matcher->input_count; i++)
        add_candidate(matcher, matcher->inputs[i]);
    const Revisions *roots = &matcher->roots;
    for (size_t i = back(matcher->last_root, ROOT_WINDOW);
         matcher->revision->sources.count == 0 && i < roots->count &&
         i < matcher->last_root + ROOT_WINDOW;
         i++)
        add_candidate(matcher, roots->items[i]);
    const Revisions *all = &matcher->alignment->original.revisions;
    for (size_t i = back(matcher->last_proven, WINDOW_BACK);
         i < all->count && i < matcher->last_proven + WINDOW_ON; i++)
        add_candidate(matcher, all->items[i]);
}

/* Sets `steps`, and returns the doubt that the data flow casts. */
static double weigh_flow(const RevisionMatcher *matcher, const Revision *original, int *steps)
{
    const Revision *revision = matcher->revision;
    bool reads_latest = matcher->input_count == 0 && original->sources.count == 0;
    bool reads_others = false;
    for (size_t i = back(original->sources.count, MAX_INPUTS); i < original->sources.count; i++) {
        const Revision *source = original->sources.items[i].revision;
        reads_latest |= matcher->input_count > 0 && source == matcher->inputs[0];
        reads_others |= !is_input(matcher, source);
    }
    *steps = is_input(matcher, original) ? 0 : reads_latest ? 1 : 2;
    return (original->is_upload != revision->is_upload ? doubts.other_kind : 0) +
           (*steps != 1 ? doubts.other_input : 0) + (reads_others ? doubts.more_inputs : 0) +
           (original->height != revision->height ? doubts.other_height : 0);
}

typedef bool PairOrder(const RevisionPair *a, const RevisionPair *b);

static bool is_likelier(const RevisionPair *a, const RevisionPair *b)
{
    return a->doubt < b->doubt;
}

static bool is_nearer(const RevisionPair *a, const RevisionPair *b)
{
    return a->distance < b->distance || (a->distance == b->distance && is_likelier(a, b));
}

/* Keeps the first few in that order. */
static void rank(RevisionMatch *match, const RevisionPair *counterpart, PairOrder *precedes)
{
    size_t at = match->count;
    while (at > 0 && precedes(counterpart, &match->likeliest[at - 1]))
        at--;
    if (at == MAX_COUNTERPARTS)
        return;
    match->count = smaller_size(match->count + 1, MAX_COUNTERPARTS);
    memmove(&match->likeliest[at + 1], &match->likeliest[at],
            (match->count - 1 - at) * sizeof *counterpart);
    match->likeliest[at] = *counterpart;
}

/* The same content proves less the further it is from where the data flow expects it: a draw that
 * misses its target leaves an older revision there, and many faults give one value everywhere. */
static bool could_prove(const RevisionMatcher *matcher, const RevisionPair *counterpart,
                        const Raster *original, const Raster *port)
{
    static const double alike = 0.25;
    const Placement *placement = &counterpart->placement;
    const PortCoverage *coverage = &matcher->alignment->coverage[counterpart->revision->index];
    const bool is_proven = coverage->proven & placement_channels(placement);
    if (counterpart->distance > alike ||
        !(rect_is_empty(original->written) ||
          rect_contains((Rect){0, 0, placement->width, placement->height}, original->written)))
        return false;
    if (counterpart->steps == 1)
        return true;
    /* A plain channel may repeat any other, so a copy of it is a copy of them too. */
    const ChannelSet held = placement_channels(placement);
    const ChannelSet copied = held & ~original->plain ? held : raster_channels(original);
    if (counterpart->steps == 0)
        return placement->is_snug && !(matcher->unproven_step & copied);
    return placement->is_snug && !port->is_constant && (!is_proven || matcher->revision->is_upload);
}

/* Without a word from the user, floats in bytes are still worth a try. */
static Encoding encoding_to_try(const AlignOptions *options, const Raster *original)
{
    return options->encoding == ENCODING_NONE && original->values.type == ELEMENT_FLOAT32
               ? ENCODING_FLOAT32
               : options->encoding;
}

static void weigh(RevisionMatcher *matcher, RevisionPair counterpart, double flow,
                  const Raster *original, const Raster *port)
{
    Alignment *alignment = matcher->alignment;
    const PortCoverage *coverage = &alignment->coverage[counterpart.revision->index];
    Placements placements;
    placements_list(original, port, encoding_to_try(&alignment->options, original),
                    alignment->options.scale, &placements);
    if (alignment->options.encoding == ENCODING_NONE)
        placements_add_reversed(&placements);
    if (alignment->options.is_flipped)
        placements_add_flipped(&placements);
    const Placement *habit = &matcher->habit;
    const Encoding likeliest = alignment->options.encoding == ENCODING_NONE || placements.count == 0
                                   ? habit->encoding
                                   : placements.items[0].encoding;
    if (counterpart.steps == 1 && !original->is_constant &&
        counterpart.revision->height == matcher->revision->height)
        matcher->unproven_step |= raster_channels(original) & ~original->plain & ~coverage->proven;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        counterpart.placement = *placement;
        counterpart.distance = placement_distance(placement, original, port);
        counterpart.doubt =
            counterpart.distance + flow + (placement->is_snug ? 0 : doubts.loose) +
            (coverage->paired & placement_channels(placement) ? doubts.taken : 0) +
            (placement->encoding == likeliest && placement->is_reversed == habit->is_reversed
                 ? 0
                 : doubts.other_storage);
        rank(&alignment->matches[matcher->revision->index], &counterpart, is_likelier);
        if (could_prove(matcher, &counterpart, original, port))
            rank(&matcher->nearest, &counterpart, is_nearer);
    }
}

/* The batches are loaded in order, each once. So a candidate is passed over if it lies before the
 * batches that are at hand, or more than two batches ahead. */
static bool is_within_reach(const RevisionMatcher *matcher, const Revision *revision)
{
    const History *history = &matcher->alignment->original;
    const size_t proven = history->revisions.items[matcher->last_proven]->batch;
    const size_t input = matcher->input_count > 0 ? matcher->inputs[0]->batch : 0;
    return revision->raster || (revision->is_upload && !revision->previous) ||
           (revision->batch >= history->next_batch &&
            revision->batch <= larger_size(proven, input) + 2);
}

static bool weigh_candidates(RevisionMatcher *matcher, const Raster *port, Error *error)
{
    for (size_t i = 0; i < matcher->candidate_count; i++) {
        RevisionPair counterpart = {.revision = matcher->candidates[i]};
        const double flow = weigh_flow(matcher, counterpart.revision, &counterpart.steps);
        const Raster *original = NULL;
        if (is_within_reach(matcher, counterpart.revision) &&
            !history_raster(&matcher->alignment->original, counterpart.revision, &original, error))
            return false;
        if (original)
            weigh(matcher, counterpart, flow, original, port);
    }
    return true;
}

static bool try_to_prove(RevisionMatcher *matcher, const RevisionPair *counterpart, Error *error)
{
    Alignment *alignment = matcher->alignment;
    RevisionMatch *match = &alignment->matches[matcher->revision->index];
    Arena scratch = {0};
    Overlay overlay;
    double peak = 0;
    const bool ok = alignment_overlay(alignment, &scratch, matcher->revision, counterpart,
                                      OVERLAY_TELLING, &overlay, error);
    if (ok && alignment_accepts(alignment, &overlay, counterpart->revision->raster->unit,
                                alignment_inherited(alignment, matcher->revision), &peak)) {
        match->likeliest[0] = *counterpart;
        match->count = 1;
        match->is_right = true;
    }
    if (match->is_right || counterpart->revision == match->likeliest[0].revision)
        match->peak = match->is_right ? peak : fmin(peak, match->peak);
    arena_free(&scratch);
    return ok;
}

static void record_coverage(RevisionMatcher *matcher, const RevisionMatch *match)
{
    const RevisionPair *pair = &match->likeliest[0];
    const size_t index = pair->revision->index;
    const ChannelSet channels = placement_channels(&pair->placement);
    PortCoverage *coverage = &matcher->alignment->coverage[index];
    coverage->paired |= channels;
    if (pair->revision->sources.count == 0 && matcher->revision->sources.count == 0)
        matcher->last_root = matcher->root_rank[index];
    if (!match->is_right)
        return;
    if (pair->steps > 0)
        coverage->proven_twice |= coverage->proven & channels;
    coverage->proven |= channels;
    matcher->habit = pair->placement;
    if (pair->revision->sources.count > 0)
        matcher->last_proven = index;
}

/* What cannot be seen is most often a copy, so it stands for what its source does. */
static void pass_through(RevisionMatcher *matcher, RevisionMatch *match)
{
    const Revision *revision = matcher->revision;
    if (revision->sources.count == 0)
        return;
    *match = matcher->alignment->matches[revision->sources.items[0].revision->index];
    match->is_right = match->is_seen = false;
}

static bool match_revision(RevisionMatcher *matcher, Revision *revision, Error *error)
{
    RevisionMatch *match = &matcher->alignment->matches[revision->index];
    const Raster *raster;
    matcher->revision = revision;
    matcher->nearest.count = 0;
    matcher->unproven_step = 0;
    if (!history_raster(&matcher->alignment->port, revision, &raster, error))
        return false;
    if (!raster) {
        pass_through(matcher, match);
        return true;
    }
    match->is_seen = true;
    match->peak = INFINITY;
    match->is_constant = raster->is_constant;
    match->is_all_new =
        rects_equal(raster->written, (Rect){0, 0, raster->grid.width, raster->grid.height});
    list_inputs(matcher);
    list_candidates(matcher);
    if (!weigh_candidates(matcher, raster, error))
        return false;
    for (size_t i = 0; i < matcher->nearest.count && !match->is_right; i++) {
        if (!try_to_prove(matcher, &matcher->nearest.likeliest[i], error))
            return false;
    }
    if (match->count > 0)
        record_coverage(matcher, match);
    return true;
}

bool alignment_match(Alignment *alignment, MatchLength length, Error *error)
{
    Arena *arena = alignment->arena;
    const Revisions *originals = &alignment->original.revisions;
    alignment->matches = arena_alloc(arena, alignment->port.revisions.count, sizeof(RevisionMatch));
    alignment->coverage = arena_alloc(arena, originals->count, sizeof(PortCoverage));
    RevisionMatcher matcher = {.alignment = alignment,
                               .root_rank = arena_alloc(arena, originals->count, sizeof(size_t)),
                               .listed = arena_alloc(arena, originals->count, sizeof(size_t))};
    for (size_t i = 0; i < originals->count; i++) {
        matcher.root_rank[i] = matcher.roots.count;
        if (originals->items[i]->sources.count == 0)
            vec_push(arena, &matcher.roots, originals->items[i]);
    }
    const Revisions *ports = &alignment->port.revisions;
    size_t not_right = 0;
    for (alignment->matched = 0; alignment->matched < ports->count; alignment->matched++) {
        Revision *revision = ports->items[alignment->matched];
        if (!revision->raster && (revision->batch >= MAX_BATCHES ||
                                  (length == ALIGN_TO_FIRST_FAULT && not_right >= PAST_FAULT)))
            break;
        if (!match_revision(&matcher, revision, error))
            return false;
        not_right = alignment->matches[revision->index].is_right ? 0 : not_right + 1;
    }
    return true;
}
