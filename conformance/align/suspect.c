/* Walks back from the wrong read-backs through the revisions that are not right. The earliest of
 * them that stands for something in the original is the suspect. */
#include "conformance/align/suspect.h"

static const RevisionMatch *match_of(const Alignment *alignment, const Revision *revision)
{
    return &alignment->matches[revision->index];
}

/* Whether what the texture held before can show through. A draw that changes every texel hides it.
 */
static bool shows_previous(const Alignment *alignment, const Revision *revision)
{
    const Command *last = history_command(&alignment->port, revision_last_write(revision).position);
    return revision->previous &&
           (!match_of(alignment, revision)->is_all_new ||
            (last->kind == COMMAND_DRAW &&
             setting_is_used(&draw_settings[SETTING_color_mask], &last->draw)));
}

/* By the port's index. With a read-back that the port lacks, any revision may be meant for it. */
static const bool *mark_ancestors(Alignment *alignment)
{
    const Revisions *revisions = &alignment->port.revisions;
    bool *leads = arena_alloc(alignment->arena, revisions->count, sizeof *leads);
    for (size_t i = 0; i < alignment->reads.pairs.count; i++) {
        const ReadPair *pair = &alignment->reads.pairs.items[i];
        if (!pair->verdict.within && pair->port && pair->port->read->revision)
            leads[pair->port->read->revision->index] = true;
    }
    for (size_t i = revisions->count; i-- > 0;) {
        const Revision *revision = revisions->items[i];
        leads[i] = (leads[i] || !alignment->reads.first_wrong->port) &&
                   !match_of(alignment, revision)->is_right;
        for (size_t k = 0; leads[i] && k < revision->sources.count; k++)
            leads[revision->sources.items[k].revision->index] = true;
        if (leads[i] && shows_previous(alignment, revision))
            leads[revision->previous->index] = true;
    }
    return leads;
}

static bool has_right_reader(const Alignment *alignment, const Revision *revision)
{
    for (size_t i = 0; i < revision->readers.count; i++) {
        const RevisionMatch *match = match_of(alignment, revision->readers.items[i]);
        if (match->is_right && !match->is_constant)
            return true;
    }
    return false;
}

/* A port may have tables and half-way results of its own, which are not wrong for being new. */
static bool is_ports_own(const Alignment *alignment, const Revision *revision)
{
    static const double unlike = 0.75;
    const RevisionMatch *match = match_of(alignment, revision);
    if (match->count == 0)
        return true;
    const RevisionPair *pair = &match->likeliest[0];
    if (pair->distance > unlike && has_right_reader(alignment, revision))
        return true;
    const ChannelSet open =
        placement_channels(&pair->placement) & ~alignment->coverage[pair->revision->index].proven;
    return revision->sources.count == 0 &&
           (open == 0 || pair->revision->is_upload != revision->is_upload ||
            (revision->is_upload && !pair->placement.is_snug && pair->distance > unlike &&
             has_right_reader(alignment, revision)));
}

static void suspect_pair(const Alignment *alignment, Revision *revision, OverlayScope scope,
                         WrongRevision *wrong)
{
    *wrong = (WrongRevision){.revision = revision,
                             .counterpart = match_of(alignment, revision)->likeliest[0],
                             .scope = scope};
}

/* An error that grows from pass to pass began where the values first differed at all. */
static void follow_growth(const Alignment *alignment, WrongRevision *wrong)
{
    for (Revision *revision = wrong->revision; revision;) {
        Revision *worst = NULL;
        for (size_t i = 0; i < revision->sources.count; i++) {
            Revision *source = revision->sources.items[i].revision;
            if (match_of(alignment, source)->is_right && match_of(alignment, source)->peak > 0 &&
                (!worst || match_of(alignment, source)->peak > match_of(alignment, worst)->peak))
                worst = source;
        }
        if (!worst || match_of(alignment, revision)->peak > 8 * match_of(alignment, worst)->peak)
            return;
        suspect_pair(alignment, revision = worst, OVERLAY_TELLING, wrong);
    }
}

Revision *lacking_input(const Alignment *alignment, const Revision *original,
                        const Revision *revision)
{
    Arena scratch = {0};
    bool *has = arena_alloc(&scratch, alignment->original.revisions.count, sizeof *has);
    for (size_t i = 0; i < revision->sources.count; i++) {
        const Revision *pair = alignment_pair(alignment, revision->sources.items[i].revision);
        if (pair)
            has[pair->index] = true;
    }
    Revision *lacking = NULL;
    for (size_t i = 0; !lacking && i < original->sources.count; i++)
        lacking = has[original->sources.items[i].revision->index]
                      ? NULL
                      : original->sources.items[i].revision;
    arena_free(&scratch);
    return lacking;
}

/* A pass that gives what its sister should, as a wrong uniform makes it do, looks right by itself.
 * It shows when the two give the same, and nothing gives what the original has beside that. */
static bool blame_twin(Alignment *alignment, WrongRevision *wrong, Error *error)
{
    const Revision *revision = wrong->revision;
    const Revision *due = wrong->counterpart.revision;
    Revision *lacking = lacking_input(alignment, due, revision);
    if (!lacking || alignment->coverage[lacking->index].proven)
        return true;
    Revision *twin = NULL;
    for (size_t i = 0; i < revision->sources.count; i++) {
        Revision *source = revision->sources.items[i].revision;
        const Revision *pair = alignment_pair(alignment, source);
        if (pair && pair->is_upload == lacking->is_upload &&
            alignment->coverage[pair->index].proven_twice &&
            (!twin || (i < due->sources.count && due->sources.items[i].revision == lacking)))
            twin = source;
    }
    const Raster *original = NULL;
    const Raster *port = NULL;
    if (twin && (!history_raster(&alignment->original, lacking, &original, error) ||
                 !history_raster(&alignment->port, twin, &port, error)))
        return false;
    if (!original || !port)
        return true;
    const Placement *own = &match_of(alignment, twin)->likeliest[0].placement;
    Placements placements;
    placements_list(original, port, own->encoding, own->scale, &placements);
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        if (placement->encoding == own->encoding &&
            placement_channels(placement) == placement_channels(own)) {
            *wrong = (WrongRevision){
                twin, {lacking, *placement, .steps = 1, .distance = 1}, .scope = OVERLAY_TELLING};
            break;
        }
    }
    return true;
}

static bool differs_at(Alignment *alignment, Revision *revision, OverlayScope scope, bool *differs,
                       Error *error)
{
    const RevisionMatch *match = match_of(alignment, revision);
    Arena scratch = {0};
    Overlay overlay;
    double peak;
    *differs = false;
    const bool ok =
        !match->is_right || alignment_overlay(alignment, &scratch, revision, &match->likeliest[0],
                                              scope, &overlay, error);
    if (ok && match->is_right)
        *differs =
            !alignment_accepts(alignment, &overlay, match->likeliest[0].revision->raster->unit,
                               alignment_inherited(alignment, revision), &peak);
    arena_free(&scratch);
    return ok;
}

/* The revision that was read counts as right, so the fault lies in what was passed over: in a plain
 * channel, or in texels that no draw touched. Follows that back as far as it goes. */
static bool look_closer(Alignment *alignment, Revision *revision, WrongRevision *wrong,
                        Error *error)
{
    enum { MAX_STEPS = 256 };
    bool differs;
    if (!differs_at(alignment, revision, OVERLAY_ALL, &differs, error))
        return false;
    if (differs)
        suspect_pair(alignment, revision, OVERLAY_ALL, wrong);
    for (size_t step = 0; differs && step < MAX_STEPS; step++) {
        const Revision *latest = wrong->revision;
        differs = false;
        for (size_t i = 0; !differs && i < latest->sources.count && i < MAX_BINDINGS; i++) {
            Revision *source = latest->sources.items[i].revision;
            if (!differs_at(alignment, source, OVERLAY_NEW, &differs, error))
                return false;
            if (differs)
                suspect_pair(alignment, source, OVERLAY_NEW, wrong);
        }
    }
    return true;
}

/* A loop that forgets to swap its textures does one turn again and again, and each looks right. The
 * second of them should have been the original's next. */
static void blame_repetition(const Alignment *alignment, const RevisionPair *turn,
                             WrongRevision *wrong)
{
    const ChannelSet channels = placement_channels(&turn->placement);
    Revision *next = turn->revision->readers.count > 0 ? turn->revision->readers.items[0] : NULL;
    if (!next || alignment->coverage[next->index].proven || turn->revision->is_upload)
        return;
    const Texture *own = revision_last_write(turn->revision).texture;
    const Texture *target = revision_last_write(next).texture;
    if (!rects_equal(texture_rect(own), texture_rect(target)) || own->format != target->format ||
        own->encoding != target->encoding)
        return;
    for (size_t i = 0, seen = 0; i < alignment->matched && !wrong->revision; i++) {
        const RevisionPair *pair = &alignment->matches[i].likeliest[0];
        if (alignment->matches[i].is_right && pair->revision == turn->revision &&
            pair->steps == 1 && placement_channels(&pair->placement) == channels && ++seen == 2)
            *wrong = (WrongRevision){alignment->port.revisions.items[i],
                                     {next, pair->placement, .steps = 2, .distance = 1},
                                     .scope = OVERLAY_TELLING};
    }
}

static bool look_at_read(Alignment *alignment, WrongRevision *wrong, Error *error)
{
    const ReadPair *pair = alignment->reads.first_wrong;
    Revision *revision = pair->port ? pair->port->read->revision : NULL;
    if (!revision || !match_of(alignment, revision)->is_right)
        return true;
    if (alignment_pair(alignment, revision) != pair->original->read->revision) {
        blame_repetition(alignment, &match_of(alignment, revision)->likeliest[0], wrong);
        return true;
    }
    if (!look_closer(alignment, revision, wrong, error))
        return false;
    if (!wrong->revision && match_of(alignment, revision)->peak >= pair->peak / 8) {
        suspect_pair(alignment, revision, OVERLAY_TELLING, wrong);
        follow_growth(alignment, wrong);
    }
    return true;
}

bool find_suspect(Alignment *alignment, Suspicion *suspicion, Error *error)
{
    const Revisions *revisions = &alignment->port.revisions;
    const bool *leads = mark_ancestors(alignment);
    WrongRevision *wrong = &suspicion->wrong;
    *suspicion = (Suspicion){0};
    for (size_t i = 0; i < revisions->count && !wrong->revision; i++) {
        Revision *revision = revisions->items[i];
        if (!leads[i])
            continue;
        if (i >= alignment->matched)
            suspicion->is_cut_short = true;
        else if (!match_of(alignment, revision)->is_seen || is_ports_own(alignment, revision))
            vec_push(alignment->arena, &suspicion->unpaired, revision);
        else
            suspect_pair(alignment, revision, OVERLAY_TELLING, wrong);
    }
    /* A right reader does not clear a pass if there is no other, as a square hides a sign. */
    for (size_t i = 0; i < suspicion->unpaired.count && !wrong->revision; i++) {
        Revision *revision = suspicion->unpaired.items[i];
        const RevisionMatch *match = match_of(alignment, revision);
        if (match->is_seen && match->count > 0 && match->likeliest[0].steps == 1 &&
            revision->read_lanes != 0) {
            suspect_pair(alignment, revision, OVERLAY_TELLING, wrong);
            suspicion->unpaired.count = i;
        }
    }
    if (!wrong->revision)
        return look_at_read(alignment, wrong, error);
    follow_growth(alignment, wrong);
    return blame_twin(alignment, wrong, error);
}
