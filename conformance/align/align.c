/* Puts the alignment of two programs into a diagnosis. */
#include "conformance/align/suspect.h"

#include "core/base/minmax.h"
#include "core/pipeline/names.h"
#include "shader/glsl/glsl.h"

enum { MAX_NAMED = 3, MAPS_AROUND = 6 };

typedef struct DiagnosisDraft {
    Alignment *alignment;
    Arena *arena;
    Diagnosis *diagnosis;
} DiagnosisDraft;

PRINTF_LIKE(2, 3) static void note(const DiagnosisDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(draft->arena, format, arguments);
    va_end(arguments);
    vec_push(draft->arena, &draft->diagnosis->notes, text);
}

static const char *port_title(const DiagnosisDraft *draft, const Revision *revision)
{
    return revision_title(draft->arena, &draft->alignment->port, revision);
}

static const char *original_title(const DiagnosisDraft *draft, const Revision *revision)
{
    return revision_title(draft->arena, &draft->alignment->original, revision);
}

static void note_read_backs(const DiagnosisDraft *draft)
{
    const Alignment *alignment = draft->alignment;
    const ReadPairing *reads = &alignment->reads;
    for (size_t i = 0; i < reads->extra.count && i < MAX_NAMED; i++)
        note(draft, "the port has an extra read-back, which is not compared: %s",
             history_title(draft->arena, &alignment->port, reads->extra.items[i]->read->position));
    if (reads->extra.count > MAX_NAMED)
        note(draft, "it has %zu more of them", reads->extra.count - MAX_NAMED);
    if (reads->is_reordered)
        note(draft, "the port reads its results back in another order. They are paired by their "
                    "values, so what the program then does with each is not checked");
}

static void blame_command(const DiagnosisDraft *draft, size_t position,
                          const size_t *original_position)
{
    const Alignment *alignment = draft->alignment;
    Diagnosis *diagnosis = draft->diagnosis;
    diagnosis->command = history_command(&alignment->port, position);
    diagnosis->first_pass = diagnosis->pass = timeline_pass(&alignment->port.timeline, position);
    if (!original_position)
        return;
    diagnosis->counterpart = history_command(&alignment->original, *original_position);
    diagnosis->counterpart_title =
        history_title(draft->arena, &alignment->original, *original_position);
}

/* Names the encoding, and the original's channels if the port's texture holds only some. */
static const char *placement_text(Arena *arena, const Placement *placement, const Raster *original)
{
    Text text = {.arena = arena};
    const ChannelSet channels = placement_channels(placement);
    if (placement->encoding != ENCODING_NONE)
        text_format(&text, ", decoded as %s", encoding_names.items[placement->encoding]);
    if (channels != raster_channels(original))
        text_add(&text, ", which stands for the original's .");
    for (int i = 0; channels != raster_channels(original) && i < 4; i++) {
        if (channels >> i & 1)
            text_add_char(&text, "rgba"[original->names[i]]);
    }
    return text_string(&text);
}

static void show_value(const DiagnosisDraft *draft, const Overlay *overlay, size_t scalar,
                       const Placement *placement, const Raster *port)
{
    Diagnosis *diagnosis = draft->diagnosis;
    const TexelChannel at = placement_texel(placement, port, overlay_place(overlay, scalar));
    diagnosis->x = at.x;
    diagnosis->y = at.y;
    diagnosis->channel = at.channel;
    diagnosis->expected = array_get(overlay->expected, scalar);
    diagnosis->actual = array_get(overlay->actual, scalar);
}

static bool add_map(const DiagnosisDraft *draft, Revision *revision, const WrongRevision *wrong,
                    Error *error)
{
    Alignment *alignment = draft->alignment;
    const RevisionMatch *match = &alignment->matches[revision->index];
    const bool is_wrong = revision == wrong->revision;
    if (!is_wrong && (!match->is_seen || match->count == 0 || !revision->raster ||
                      !match->likeliest[0].revision->raster))
        return true;
    Arena scratch = {0};
    Overlay overlay = wrong->overlay;
    const bool ok =
        is_wrong || alignment_overlay(alignment, &scratch, revision, &match->likeliest[0],
                                      OVERLAY_TELLING, &overlay, error);
    if (ok) {
        const char *title =
            arena_format(draft->arena, "%s, texture '%s'", port_title(draft, revision),
                         revision_last_write(revision).texture->name);
        HeatMap map = heat_map(draft->arena, title, overlay.expected, overlay.actual);
        map.is_first_wrong = is_wrong;
        vec_push(draft->arena, &draft->diagnosis->maps, map);
    }
    arena_free(&scratch);
    return ok;
}

static bool show_revision(const DiagnosisDraft *draft, const WrongRevision *wrong, Error *error)
{
    Alignment *alignment = draft->alignment;
    Diagnosis *diagnosis = draft->diagnosis;
    const Placement *placement = &wrong->counterpart.placement;
    const Raster *original;
    const Raster *port;
    if (!history_raster(&alignment->original, wrong->counterpart.revision, &original, error) ||
        !history_raster(&alignment->port, wrong->revision, &port, error))
        return false;
    blame_command(draft, wrong->position, &wrong->original_position);
    diagnosis->texture = revision_last_write(wrong->revision).texture->name;
    diagnosis->observed = arena_format(draft->arena, "texture '%s'%s", diagnosis->texture,
                                       placement_text(draft->arena, placement, original));
    diagnosis->difference = wrong->verdict.difference;
    show_value(draft, &wrong->overlay, wrong->scalar, placement, port);
    const size_t index = wrong->revision->index;
    bool ok = true;
    for (size_t i = index > MAPS_AROUND ? index - MAPS_AROUND : 0;
         ok && i < alignment->matched && i <= index + MAPS_AROUND; i++)
        ok = add_map(draft, alignment->port.revisions.items[i], wrong, error);
    return ok;
}

/* The port's revision that is right, and stands for this one of the original; or NULL. */
static const Revision *find_in_port(const Alignment *alignment, const Revision *original)
{
    for (size_t i = 0; i < alignment->matched; i++) {
        if (alignment->matches[i].is_right &&
            alignment->matches[i].likeliest[0].revision == original)
            return alignment->port.revisions.items[i];
    }
    return NULL;
}

static const char *lack_text(const DiagnosisDraft *draft, const Revision *lacking)
{
    const Revision *own = find_in_port(draft->alignment, lacking);
    return own ? arena_format(draft->arena, "what the port has from %s", port_title(draft, own))
               : arena_format(draft->arena,
                              "the result of %s. The port has no such result, or never uses it",
                              original_title(draft, lacking));
}

static bool are_inputs_right(const Alignment *alignment, const Revision *revision)
{
    bool are_right = true;
    for (size_t i = 0; i < revision->sources.count; i++)
        are_right &= alignment->matches[revision->sources.items[i].revision->index].is_right;
    return are_right;
}

/* An original may bind a texture that its pass makes no use of, so this comes last. */
static void find_wrong_input(const DiagnosisDraft *draft, const WrongRevision *wrong, Cause *cause)
{
    const Revision *lacking =
        lacking_input(draft->alignment, wrong->counterpart.revision, wrong->revision);
    if (!lacking || wrong->counterpart.steps == 0 || wrong->revision->is_upload ||
        !are_inputs_right(draft->alignment, wrong->revision))
        return;
    const char *text =
        arena_format(draft->arena, "the original's pass reads %s", lack_text(draft, lacking));
    if (cause->kind == CAUSE_UNKNOWN)
        *cause = (Cause){CAUSE_TEXTURES,
                         arena_format(draft->arena, "a wrong or missing input: %s", text)};
    else
        note(draft, "this pass lacks an input: %s", text);
}

/* Unrelated values cannot say which counterpart is meant, but a flip or a shift of one does. */
static bool try_other_counterparts(const DiagnosisDraft *draft, WrongRevision *wrong, Cause *cause,
                                   Error *error)
{
    Alignment *alignment = draft->alignment;
    const RevisionMatch *match = &alignment->matches[wrong->revision->index];
    const bool is_longer = wrong->revision->height > wrong->counterpart.revision->height;
    for (size_t i = 1; i < match->count; i++) {
        WrongRevision other = {wrong->revision, match->likeliest[i], .scope = wrong->scope};
        Cause found;
        if (other.counterpart.steps != 1 && !(is_longer && other.counterpart.steps == 0))
            continue;
        if (!wrong_revision_cause(alignment, draft->arena, &other, &found, error))
            return false;
        if (found.kind == CAUSE_FLIP || found.kind == CAUSE_SHIFT ||
            found.kind == CAUSE_HALF_SHIFT || found.kind == CAUSE_CHANNELS ||
            found.kind == CAUSE_PACKING) {
            *wrong = other;
            *cause = found;
            return wrong_revision_examine(alignment, wrong, error);
        }
    }
    return true;
}

/* Where the port takes several passes for one of the original, the first ones have no counterpart.
 * The last shows itself by coming much nearer to the original's values. */
static void move_to_last_part(const DiagnosisDraft *draft, WrongRevision *wrong)
{
    const Alignment *alignment = draft->alignment;
    const Revision *first = wrong->revision;
    const Revision *due = wrong->counterpart.revision;
    for (const Revision *part = first; part->height > due->height && part->readers.count > 0;) {
        Revision *next = part->readers.items[0];
        const RevisionMatch *match = &alignment->matches[next->index];
        for (size_t i = 0; !match->is_right && match->is_seen && i < match->count; i++) {
            if (match->likeliest[i].revision == due &&
                match->likeliest[i].distance < wrong->counterpart.distance / 2)
                *wrong = (WrongRevision){next, match->likeliest[i], .scope = wrong->scope};
        }
        part = next;
    }
    if (wrong->revision != first)
        note(draft,
             "the port takes several passes for this one, and the original has nothing to "
             "hold the earlier ones to. The fault may lie in them, from %s on",
             port_title(draft, first));
}

static void note_unexplained(const DiagnosisDraft *draft, const WrongRevision *wrong)
{
    const Revision *due = wrong->counterpart.revision;
    const Placement *placement = &wrong->counterpart.placement;
    if (wrong->revision->height != due->height)
        note(draft,
             "from here to the read-back, the port has a chain of %zu more pass%s and the "
             "original one of %zu. So the two may not be doing the same work here",
             wrong->revision->height, wrong->revision->height == 1 ? "" : "es", due->height);
    if (placement->encoding != ENCODING_NONE)
        note(draft, "the numbers are packed, so look at how they are packed and unpacked too");
    else if (wrong->overlay.expected->type == ELEMENT_FLOAT32 && wrong->overlay.step > 0)
        note(draft, "the original has floats here, and the port bytes. If they encode numbers, "
                    "name the encoding with --decode");
}

static bool explain_revision(const DiagnosisDraft *draft, WrongRevision *wrong, Error *error)
{
    Alignment *alignment = draft->alignment;
    Arena *arena = draft->arena;
    Cause *cause = &draft->diagnosis->cause;
    if (!wrong_revision_examine(alignment, wrong, error) ||
        !remedy_find(alignment, arena, wrong, cause, error) ||
        (!cause->text && !remedy_missing_passes(alignment, arena, wrong->revision,
                                                &wrong->counterpart, cause, error)))
        return false;
    if (!cause->text && (wrong->counterpart.steps == 0 ||
                         wrong->revision->height > wrong->counterpart.revision->height))
        remedy_extra_pass(alignment, wrong->revision, cause);
    if (cause->text)
        return cause->kind != CAUSE_MISSING_PASS || wrong_revision_examine(alignment, wrong, error);

    const Revision *first = wrong->revision;
    move_to_last_part(draft, wrong);
    if (wrong->revision != first && (!wrong_revision_examine(alignment, wrong, error) ||
                                     !remedy_find(alignment, arena, wrong, cause, error)))
        return false;
    if (cause->text)
        return true;
    if (!wrong_revision_cause(alignment, arena, wrong, cause, error) ||
        (cause->kind == CAUSE_UNKNOWN && !try_other_counterparts(draft, wrong, cause, error)))
        return false;
    /* A capture may label GLSL ES as desktop GLSL, whose precision qualifiers still count. */
    const Command *command = history_command(&alignment->port, wrong->position);
    const Shader *fragment =
        command->kind == COMMAND_DRAW ? command->draw.program->shaders[STAGE_FRAGMENT] : NULL;
    if (!fragment || fragment->language != LANGUAGE_GLSL ||
        !glsl_has_word(fragment->source, "precision"))
        cause_consult_shaders(arena, cause, command, alignment->port.side.pipeline,
                              alignment->original.side.pipeline);
    find_wrong_input(draft, wrong, cause);
    if (cause->kind == CAUSE_UNKNOWN || cause->kind == CAUSE_NAN || cause->kind == CAUSE_CLAMPED)
        note_unexplained(draft, wrong);
    return true;
}

/* A revision may be right in an encoding that the user has not named. */
static bool find_undecoded(const DiagnosisDraft *draft, const Revision *revision, Cause *cause)
{
    const Placement *placement = &draft->alignment->matches[revision->index].likeliest[0].placement;
    if (placement->encoding == ENCODING_NONE || draft->alignment->options.encoding != ENCODING_NONE)
        return false;
    *cause = (Cause){CAUSE_PACKING,
                     placement->is_reversed
                         ? "the values are right as floats with their highest byte in .r, which is "
                           "none of glstep's encodings"
                         : "the values are right once they are decoded: give --decode float32"};
    return true;
}

/* Every pass that leads to the read-back is right. */
static void find_cause_of_read(const DiagnosisDraft *draft, const ReadPair *pair, Cause *cause)
{
    const Alignment *alignment = draft->alignment;
    const Revision *read = pair->port->read->revision;
    const Revision *due = pair->original->read->revision;
    const RevisionMatch *match = read ? &alignment->matches[read->index] : NULL;
    if (!due) {
        note(draft, "no pass writes the colours that the original reads, so none can be compared");
    } else if (!read) {
        *cause = (Cause){
            CAUSE_TEXTURES,
            arena_format(draft->arena,
                         "it reads a texture that nothing has written. The original reads %s",
                         lack_text(draft, due))};
    } else if (match->is_right && match->likeliest[0].revision != due) {
        const bool is_missing = !find_in_port(alignment, due);
        *cause = (Cause){is_missing ? CAUSE_MISSING_PASS : CAUSE_TEXTURES,
                         arena_format(draft->arena,
                                      "%s: it reads the result of %s, which is right as the "
                                      "original's %s. But the original reads %s",
                                      is_missing ? "a missing pass, or a read of the wrong texture"
                                                 : "a read of the wrong texture",
                                      port_title(draft, read),
                                      original_title(draft, match->likeliest[0].revision),
                                      lack_text(draft, due))};
    } else if (match->is_right && !find_undecoded(draft, read, cause)) {
        note(draft, "in a replay the texture is right. So the read-back has another region, format "
                    "or type, or the program's own run differed from the replay");
    }
}

static bool explain_read(const DiagnosisDraft *draft, Error *error)
{
    const ReadPair *pair = draft->alignment->reads.first_wrong;
    Diagnosis *diagnosis = draft->diagnosis;
    if (!pair->port) {
        const Grid grid = pair->original->raster.grid;
        const Revision *own = find_in_port(draft->alignment, pair->original->read->revision);
        if (own && own->read_lanes != 0 && find_undecoded(draft, own, &diagnosis->cause))
            return true;
        diagnosis->cause = (Cause){
            CAUSE_MISSING_READ,
            arena_format(
                draft->arena,
                "a missing read-back: none of the port's holds all the %dx%dx%d values that "
                "the original gets from %s",
                grid.width, grid.height, grid.channels,
                history_title(draft->arena, &draft->alignment->original,
                              pair->original->read->position))};
        return true;
    }
    const Transfer *transfer = pair->port->read->transfer;
    Overlay overlay;
    if (!overlay_make(draft->alignment->arena, &pair->placement, &pair->original->raster,
                      &pair->port->raster, OVERLAY_ALL, &overlay, error))
        return false;
    blame_command(draft, pair->port->read->position, &pair->original->read->position);
    diagnosis->observed =
        arena_format(draft->arena, "output '%s'%s", transfer->port->name,
                     placement_text(draft->arena, &pair->placement, &pair->original->raster));
    diagnosis->difference = pair->verdict.difference;
    diagnosis->texture = transfer->texture->name;
    show_value(draft, &overlay,
               first_wrong_scalar(overlay.expected, overlay.actual, &pair->verdict),
               &pair->placement, &pair->port->raster);
    diagnosis->x += pair->port->region.x;
    diagnosis->y += pair->port->region.y;
    diagnosis->cause = cause_find(draft->arena, overlay.expected, overlay.actual, NULL);
    find_cause_of_read(draft, pair, &diagnosis->cause);
    return true;
}

static void note_unpaired(const DiagnosisDraft *draft, const Suspicion *suspicion)
{
    for (size_t i = 0; i < suspicion->unpaired.count && i < MAX_NAMED; i++)
        note(draft,
             "%s could not be paired with anything in the original. It comes earlier, so "
             "the fault may lie there",
             port_title(draft, suspicion->unpaired.items[i]));
    if (suspicion->unpaired.count > MAX_NAMED)
        note(draft, "nor could %zu more", suspicion->unpaired.count - MAX_NAMED);
    if (suspicion->is_cut_short)
        note(draft,
             "%s and all after it were not compared, since the run is too long. Capture "
             "both programs with a smaller size, or with fewer turns",
             port_title(draft, draft->alignment->port.revisions.items[draft->alignment->matched]));
}

bool alignment_diagnose(Alignment *alignment, Arena *arena, Diagnosis *diagnosis, Error *error)
{
    const Pipeline *pipeline = alignment->port.side.pipeline;
    const DiagnosisDraft draft = {alignment, arena, diagnosis};
    *diagnosis = (Diagnosis){.hazards = precheck_pipeline(arena, pipeline),
                             .pass_count = pipeline_cost(pipeline).passes,
                             .differs = alignment->reads.first_wrong != NULL};
    note_read_backs(&draft);
    if (!diagnosis->differs)
        return true;
    Suspicion suspicion;
    if (!alignment_match(alignment, ALIGN_TO_FIRST_FAULT, error) ||
        !find_suspect(alignment, &suspicion, error))
        return false;
    note_unpaired(&draft, &suspicion);
    if (!suspicion.wrong.revision)
        return explain_read(&draft, error);
    return explain_revision(&draft, &suspicion.wrong, error) &&
           show_revision(&draft, &suspicion.wrong, error);
}

bool diagnose_programs(Arena *arena, const Side *original, const Side *port,
                       const AlignOptions *options, Diagnosis *diagnosis, Error *error)
{
    Arena scratch = {0};
    Alignment alignment;
    const bool ok = alignment_open(&scratch, original, port, options, &alignment, error) &&
                    alignment_diagnose(&alignment, arena, diagnosis, error);
    alignment_close(&alignment);
    arena_free(&scratch);
    return ok;
}
