/* Finds a missing or an extra pass by experiment: a pass is left out, and a copy of its input takes
 * its place. */
#include "conformance/align/finding.h"

#include "core/base/minmax.h"

/* A pipeline that is unrolled is sent as text. */
enum { MAX_UNROLLED = 1 << 15 };

Raster *raster_in_variant(Arena *arena, const History *history, const Pipeline *variant,
                          const Revision *revision)
{
    Side side = history->side;
    side.pipeline = variant;
    const Write write = revision_last_write(revision);
    RunResult result;
    Error ignored;
    if (!pipeline_validate(variant, &ignored) ||
        !side_snapshots(arena, &side, write.position, write.position, &result, &ignored))
        return NULL;
    const Array *snapshot = snapshot_find(&result, write);
    return snapshot ? raster_of_snapshot(arena, write.texture, snapshot, NULL, everywhere, &ignored)
                    : NULL;
}

static Pipeline *unrolled(Arena *arena, const History *history)
{
    if (history->timeline.commands.count > MAX_UNROLLED)
        return NULL;
    Pipeline *variant = pipeline_clone(arena, history->side.pipeline);
    const Timeline timeline = timeline_of(arena, variant);
    const size_t count = timeline.commands.count;
    variant->commands = (Commands){
        arena_copy(arena, timeline.commands.items, count * sizeof(Command *)), count, count};
    return variant;
}

/* The input that has been through the most passes, as against a table. */
static const Sourcing *main_source(const Revision *revision)
{
    const Sourcing *best = NULL;
    for (size_t i = 0; i < revision->sources.count; i++) {
        const Sourcing *source = &revision->sources.items[i];
        const Revision *held = source->revision;
        if (!best || held->depth > best->revision->depth ||
            (held->depth == best->revision->depth &&
             held->readers.count < best->revision->readers.count))
            best = source;
    }
    return best;
}

/* A clear of no channel, which keeps a command's place and does nothing. */
static void make_idle(Command *command, Texture *target)
{
    *command = (Command){.kind = COMMAND_CLEAR, .origin = command->origin};
    command->clear = (Clear){.texture = target, .region = texture_rect(target)};
}

/* Every command keeps its position. */
static bool leave_out(Pipeline *variant, const Revision *revision)
{
    const Sourcing *source = variant->commands.items ? main_source(revision) : NULL;
    for (size_t i = 0; source && i < revision->writes.count; i++) {
        const Write *write = &revision->writes.items[i];
        Command **slot = &variant->commands.items[write->position];
        Texture *from = variant->textures.items[source->texture->index];
        Texture *to = variant->textures.items[write->texture->index];
        Command *copy = arena_new(variant->arena, Command);
        *copy = (Command){.kind = COMMAND_COPY, .origin = (*slot)->origin};
        copy->copy = (Copy){from, to, rect_intersect(texture_rect(from), texture_rect(to)), 0, 0};
        /* A draw that blends into its input has nothing to pass on. */
        if (from == to)
            make_idle(copy, to);
        *slot = copy;
    }
    return source != NULL;
}

static Revision *main_reader(const Revision *revision)
{
    Revision *best = NULL;
    for (size_t i = 0; i < revision->readers.count; i++) {
        if (!best || revision->readers.items[i]->height > best->height)
            best = revision->readers.items[i];
    }
    return best;
}

static bool find_placement(const Alignment *alignment, Arena *arena, const Raster *original,
                           const Raster *port, double inherited, RevisionPair *counterpart)
{
    Placements placements;
    placements_list(original, port, alignment->options.encoding, alignment->options.scale,
                    &placements);
    for (size_t i = 0; i < placements.count; i++) {
        Overlay overlay;
        Error ignored;
        double peak;
        counterpart->placement = placements.items[i];
        if (placement_distance(&placements.items[i], original, port) < 0.25 &&
            overlay_make(arena, &placements.items[i], original, port, OVERLAY_TELLING, &overlay,
                         &ignored) &&
            alignment_accepts(alignment, &overlay, original->unit, inherited, &peak))
            return true;
    }
    return false;
}

/* Whether the original gives the port's values without `count` passes, from `first` on. */
static bool explains(Alignment *alignment, Revision *first, size_t count, const Revision *revision,
                     const Raster *port, RevisionPair *counterpart)
{
    Arena scratch = {0};
    Pipeline *variant = unrolled(&scratch, &alignment->original);
    Revision *next = variant ? first : NULL;
    for (size_t i = 0; next && i < count; i++)
        next = leave_out(variant, next) ? main_reader(next) : NULL;
    Raster *raster = next ? raster_in_variant(&scratch, &alignment->original, variant, next) : NULL;
    if (raster && next->raster)
        raster->plain = next->raster->plain;
    RevisionPair found = {.revision = next, .steps = 2};
    const bool fits = raster && find_placement(alignment, &scratch, raster, port,
                                               alignment_inherited(alignment, revision), &found);
    if (fits)
        *counterpart = found;
    arena_free(&scratch);
    return fits;
}

/* Whether the original gives the port's values without one of the draws that make a revision. */
static bool explains_without(Alignment *alignment, Write write, const Revision *revision,
                             const Raster *port, RevisionPair counterpart)
{
    Arena scratch = {0};
    Pipeline *variant = unrolled(&scratch, &alignment->original);
    Raster *raster = NULL;
    if (variant) {
        Command *idle = arena_new(&scratch, Command);
        idle->origin = variant->commands.items[write.position]->origin;
        make_idle(idle, variant->textures.items[write.texture->index]);
        variant->commands.items[write.position] = idle;
        raster = raster_in_variant(&scratch, &alignment->original, variant, counterpart.revision);
    }
    const bool fits =
        raster && find_placement(alignment, &scratch, raster, port,
                                 alignment_inherited(alignment, revision), &counterpart);
    arena_free(&scratch);
    return fits;
}

/* Several draws into one target make one revision, and the port may lack one of them. */
static void find_missing_draw(Alignment *alignment, Arena *arena, const Revision *revision,
                              const Raster *port, const RevisionPair *counterpart, Cause *cause)
{
    enum { MAX_DRAWS = 8 };
    const Revision *due = counterpart->revision;
    if (port->is_constant || due->writes.count <= revision->writes.count)
        return;
    for (size_t i = 1; i <= due->writes.count && i <= MAX_DRAWS && !cause->text; i++) {
        const Write write = due->writes.items[due->writes.count - i];
        if (history_command(&alignment->original, write.position)->kind == COMMAND_DRAW &&
            explains_without(alignment, write, revision, port, *counterpart))
            *cause = (Cause){
                CAUSE_MISSING_PASS,
                arena_format(arena,
                             "a missing pass into the same texture: without its %s, the original "
                             "gives the same values",
                             history_title(arena, &alignment->original, write.position))};
    }
}

bool remedy_missing_passes(Alignment *alignment, Arena *arena, Revision *revision,
                           RevisionPair *counterpart, Cause *cause, Error *error)
{
    const Sourcing *source = main_source(revision);
    const Revision *input = source ? alignment_pair(alignment, source->revision) : NULL;
    const Raster *port;
    if (!history_raster(&alignment->port, revision, &port, error))
        return false;
    enum { MAX_TRIED = 3 };
    for (size_t i = 0; input && !port->is_constant && i < input->readers.count && i < MAX_TRIED;
         i++) {
        Revision *first = input->readers.items[i];
        const size_t gap = first->height > revision->height ? first->height - revision->height : 1;
        if (alignment->coverage[first->index].proven)
            continue;
        const size_t count = explains(alignment, first, gap, revision, port, counterpart) ? gap
                             : gap > 1 && explains(alignment, first, 1, revision, port, counterpart)
                                 ? 1
                                 : 0;
        if (count == 0)
            continue;
        *cause = (Cause){
            CAUSE_MISSING_PASS,
            arena_format(arena,
                         "a missing pass just before it: without its %s%s, the original gives the "
                         "same values. The port may also draw it and not use the result",
                         revision_title(arena, &alignment->original, first),
                         count > 1 ? arena_format(arena, " and the %zu after it", count - 1) : "")};
        return true;
    }
    find_missing_draw(alignment, arena, revision, port, counterpart, cause);
    return true;
}

void remedy_extra_pass(Alignment *alignment, const Revision *revision, Cause *cause)
{
    Arena scratch = {0};
    const Side *side = &alignment->port.side;
    Pipeline *variant = unrolled(&scratch, &alignment->port);
    RunResult result;
    ReadPairing reads;
    Error ignored;
    if (variant && leave_out(variant, revision) && pipeline_validate(variant, &ignored) &&
        runners_run(side->runners, side->level, variant, &(RunRequest){.inputs = side->inputs},
                    &scratch, &result, &ignored) &&
        pair_read_backs(&scratch, alignment, &result.outputs, &reads, &ignored) &&
        (!reads.first_wrong || reads.first_wrong->peak < alignment->reads.first_wrong->peak / 1024))
        *cause = (Cause){CAUSE_EXTRA_PASS,
                         "an extra pass: without it, the port reads back the original's values"};
    arena_free(&scratch);
}
