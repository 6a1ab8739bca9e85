#include "cli/view/scene.h"

#include "cli/common.h"
#include "conformance/align/finding.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_ROW = 64 };

static bool parse_stages(const Arguments *arguments, CheckStage stages[SIDE_COUNT],
                         const CheckStage *chosen[SIDE_COUNT], Error *error)
{
    const Strings names = option_list(arguments, "level");
    if (names.count > SIDE_COUNT)
        return fail(error, ERROR_USAGE, "--level takes one or two levels");
    for (size_t i = 0; i < names.count; i++) {
        const size_t side = SIDE_COUNT - names.count + i;
        if (!check_stage_parse(names.items[i], &stages[side], error) ||
            !level_takes_pipelines(check_stage_level(stages[side]), error))
            return false;
        chosen[side] = &stages[side];
    }
    return true;
}

/* Where the pipeline cannot reach the default level, the nearest that it does reach is shown. */
static bool prepare_default(Scene *scene, Error *error)
{
    const Trial *first = &scene->originals[0];
    for (Level level =
             level_with(level_has(first->level, FEATURE(ESSL)) ? FEATURE(BINARIES) : FEATURE(ESSL));
         ; level = level_info(level)->ported_from) {
        Error refusal;
        if (trial_prepare(&first->data, check_stage_of_level(level), scene->runners[1],
                          &scene->originals[1], &refusal))
            return true;
        if (level == first->level) {
            *error = refusal;
            return false;
        }
        fprintf(stderr, "note: not at %s: %s\n", level_name(level), refusal.message);
    }
}

static bool resolve_sides(Scene *scene, const Arguments *arguments, Error *error)
{
    const Strings *operands = &arguments->operands;
    CheckStage stages[SIDE_COUNT];
    const CheckStage *chosen[SIDE_COUNT] = {NULL, NULL};
    if (!parse_stages(arguments, stages, chosen, error))
        return false;
    for (size_t side = 0; side < operands->count && side < SIDE_COUNT; side++) {
        if (!trial_resolve(arguments->arena, operands->items[side], chosen[side],
                           scene->runners[side], &scene->originals[side], error) ||
            !level_takes_pipelines(scene->originals[side].level, error))
            return false;
    }
    if (operands->count == SIDE_COUNT)
        return true;
    if (!chosen[1] && option_given(arguments, "driver"))
        stages[1] = scene->originals[0].stage;
    else if (!chosen[1])
        return prepare_default(scene, error);
    return trial_prepare(&scene->originals[0].data, stages[1], scene->runners[1],
                         &scene->originals[1], error);
}

static void add_port_stops(Scene *scene, PortKind kind)
{
    const Pipeline *first = scene->trials[0].pipeline;
    for (size_t i = 0; i < first->ports.count; i++) {
        const Port *port = first->ports.items[i];
        const Port *other = pipeline_find_port(scene->trials[1].pipeline, port->name);
        if (port->kind == kind && other && other->kind == kind &&
            array_scalars(&(Array){port->type, port->shape, NULL}) ==
                array_scalars(&(Array){other->type, other->shape, NULL}))
            vec_push(&scene->arena, &scene->stops, (Stop){.port = port});
    }
}

/* Versions of the FFT that are laid out differently meet only at their checkpoints. */
static bool list_stops(Scene *scene, Error *error)
{
    for (size_t side = 0; side < SIDE_COUNT; side++)
        scene->timelines[side] = timeline_of(&scene->arena, scene->trials[side].pipeline);
    const Pairing pairing = pair_images(&scene->arena, &scene->timelines[0], &scene->timelines[1]);
    if (pairing.complete || scene->trials[0].data.pipeline) {
        for (size_t i = 0; i < pairing.pairs.count; i++)
            vec_push(&scene->arena, &scene->stops, (Stop){.pair = &pairing.pairs.items[i]});
    }
    if (scene->stops.count == 0)
        add_port_stops(scene, PORT_CHECKPOINT);
    add_port_stops(scene, PORT_OUTPUT);
    return scene->stops.count > 0 ||
           fail(error, ERROR_INPUT, "the two sides have no pass, checkpoint or output in common");
}

/* Two programs meet wherever the port has a pass that stands for one of the original. */
static bool list_aligned_stops(Scene *scene, const AlignOptions *options, Error *error)
{
    Side sides[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Trial *trial = &scene->trials[side];
        sides[side] =
            (Side){scene->runners[side], trial->level, trial->pipeline, trial->data.inputs};
    }
    Alignment *alignment = &scene->alignment;
    if (!alignment_open(&scene->arena, &sides[0], &sides[1], options, alignment, error) ||
        !alignment_match(alignment, ALIGN_ALL, error))
        return false;
    for (size_t i = 0; i < alignment->matched; i++) {
        if (alignment->matches[i].is_seen && alignment->matches[i].count > 0)
            vec_push(&scene->arena, &scene->stops,
                     (Stop){.revision = alignment->port.revisions.items[i]});
    }
    for (size_t i = 0; i < alignment->reads.pairs.count; i++) {
        if (alignment->reads.pairs.items[i].port)
            vec_push(&scene->arena, &scene->stops,
                     (Stop){.read = &alignment->reads.pairs.items[i]});
    }
    return scene->stops.count > 0 ||
           fail(error, ERROR_INPUT, "the two programs have no pass or read-back in common");
}

static bool choose_runners(Scene *scene, const Arguments *arguments, Level shared, Error *error)
{
    RunnerOptions options[SIDE_COUNT];
    if (!option_side_runners(arguments, shared, options, error))
        return false;
    runners_for_sides(options, scene->runners);
    return true;
}

/* Names the driver where each side has its own, without the details in brackets. */
static const char *side_label(Scene *scene, const Arguments *arguments, size_t side, Error *error)
{
    const Trial *trial = &scene->originals[side];
    const char *label = check_stage_name(trial->stage);
    if (scene->runners[0] != scene->runners[1]) {
        const DriverInfo *driver = runners_driver(scene->runners[side], trial->level, error);
        if (!driver)
            return NULL;
        const char *details = strstr(driver->renderer, " (");
        label = arena_format(
            arguments->arena, "%s on %.*s", label,
            (int)(details ? (size_t)(details - driver->renderer) : strlen(driver->renderer)),
            driver->renderer);
    }
    return arguments->operands.count == SIDE_COUNT
               ? arena_format(arguments->arena, "%s (%s)", arguments->operands.items[side], label)
               : label;
}

bool scene_open(Scene *scene, const Arguments *arguments, Error *error)
{
    *scene = (Scene){0};
    const Trial *trials = scene->originals;
    AlignOptions options = {0};
    if (!option_decode(arguments, &options, error) ||
        !choose_runners(scene, arguments, LEVEL_COUNT, error) ||
        !resolve_sides(scene, arguments, error) ||
        !choose_runners(scene, arguments,
                        trials[0].level == trials[1].level ? trials[0].level : LEVEL_COUNT, error))
        return false;
    const bool is_port = are_two_programs(trials[0].pipeline, trials[1].pipeline);
    if (!is_port && option_given(arguments, "decode"))
        return fail(error, ERROR_USAGE, "--decode is for the captures of two different programs");
    scene->can_turn = !is_port;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Trial *trial = &trials[side];
        scene->trials[side] = *trial;
        scene->labels[side] = side_label(scene, arguments, side, error);
        if (!scene->labels[side])
            return false;
        scene->can_turn = scene->can_turn && trial->data.pipeline &&
                          pipeline_turn(pipeline_clone(&scene->arena, trial->data.pipeline), 0);
    }
    options.replayed = true;
    return (is_port ? list_aligned_stops(scene, &options, error) : list_stops(scene, error)) &&
           scene_go_to(scene, scene->stops.count - 1, error);
}

void scene_close(Scene *scene)
{
    alignment_close(&scene->alignment);
    runners_destroy_sides(scene->runners);
    arena_free(&scene->arena);
    arena_free(&scene->frame_arena);
}

static const Array *fetch(Scene *scene, size_t side, Stop stop, Error *error)
{
    Arena *arena = &scene->frame_arena;
    const Trial *trial = &scene->trials[side];
    RunRequest request = {.inputs = trial->data.inputs};
    const TextureVersion *image = NULL;
    if (!stop.port) {
        image = side == 0 ? stop.pair->expected : stop.pair->actual;
        request.first_snapshot = image->first;
        request.snapshot_count = image->last - image->first + 1;
    } else {
        request.checkpoints = stop.port->kind == PORT_CHECKPOINT;
    }
    RunResult result;
    if (!runners_run(scene->runners[side], trial->level, trial->pipeline, &request, arena, &result,
                     error))
        return NULL;
    if (!stop.port)
        return pair_assemble(arena, stop.pair, image, &result, error);
    const Array *array =
        arrays_find(request.checkpoints ? &result.checkpoints : &result.outputs, stop.port->name);
    if (!array)
        error_set(error, ERROR_INPUT, "the run never reaches '%s'", stop.port->name);
    return array;
}

static Grid folded(Grid grid)
{
    while (grid.width > LONGEST_ROW && grid.width > 2 * grid.height && grid.width % 2 == 0)
        grid = (Grid){grid.width / 2, grid.height * 2, grid.channels};
    return grid;
}

static bool describe_pass(Scene *scene, const VersionPair *pair, Frame *frame, Error *error)
{
    const Timeline *timeline = &scene->timelines[0];
    const size_t position = pair->expected->last;
    frame->title =
        arena_format(&scene->frame_arena, "%s, texture '%s'",
                     command_title(&scene->frame_arena, timeline->commands.items[position],
                                   timeline_pass(timeline, position)),
                     pair->expected->name);
    frame->is_picture = version_holds_bytes(pair, pair->expected);
    for (size_t side = 0;
         frame->is_picture && version_holds_bytes(pair, pair->actual) && side < SIDE_COUNT;
         side++) {
        frame->values[side] = fractions_as_bytes(&scene->frame_arena, frame->values[side], error);
        if (!frame->values[side])
            return false;
    }
    return true;
}

static void describe_port(Scene *scene, const Port *port, Frame *frame)
{
    frame->title = arena_format(&scene->frame_arena, "%s '%s'",
                                port->kind == PORT_OUTPUT ? "output" : "checkpoint", port->name);
    frame->top_first = true;
    frame->is_picture = port->is_image;
    if (frame->grid.height == 1 && !port->is_image)
        frame->grid = folded(frame->grid);
}

static bool fetch_frame(Scene *scene, Stop stop, Frame *frame, Error *error)
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        frame->values[side] = fetch(scene, side, stop, error);
        if (!frame->values[side])
            return false;
    }
    frame->grid = grid_of(frame->values[0]);
    if (!stop.port)
        return describe_pass(scene, stop.pair, frame, error);
    describe_port(scene, stop.port, frame);
    return true;
}

/* Spare channels of floats are left out, since what fills them would hide any other difference. */
static bool overlay_revision(Scene *scene, Revision *revision, Overlay *overlay, Error *error)
{
    Alignment *alignment = &scene->alignment;
    const RevisionPair *pair = alignment->matches[revision->index].likeliest;
    const Raster *original;
    const Raster *port;
    if (!history_raster(&alignment->original, pair->revision, &original, error) ||
        !history_raster(&alignment->port, revision, &port, error))
        return false;
    Raster whole = *port;
    whole.written = everywhere;
    return overlay_make(&scene->frame_arena, &pair->placement, original, &whole,
                        original->values.type == ELEMENT_UINT8 ? OVERLAY_ALL : OVERLAY_TELLING,
                        overlay, error);
}

/* The port's numbers are shown in the original's layout. */
static bool fetch_aligned_frame(Scene *scene, Stop stop, Frame *frame, Error *error)
{
    Arena *arena = &scene->frame_arena;
    const Alignment *alignment = &scene->alignment;
    Overlay overlay;
    if (stop.revision ? !overlay_revision(scene, stop.revision, &overlay, error)
                      : !overlay_make(arena, &stop.read->placement, &stop.read->original->raster,
                                      &stop.read->port->raster, OVERLAY_ALL, &overlay, error))
        return false;
    frame->values[0] = overlay.expected;
    frame->values[1] = overlay.actual;
    frame->grid = grid_of(overlay.expected);
    frame->is_picture = overlay.expected->type == ELEMENT_UINT8;
    frame->step = overlay.step;
    const size_t ours = stop.revision ? revision_last_write(stop.revision).position
                                      : stop.read->port->read->position;
    const size_t theirs =
        stop.revision ? revision_last_write(alignment_pair(alignment, stop.revision)).position
                      : stop.read->original->read->position;
    frame->title = arena_format(arena, "%s against %s",
                                command_title(arena, history_command(&alignment->original, theirs),
                                              timeline_pass(&alignment->original.timeline, theirs)),
                                history_title(arena, &alignment->port, ours));
    return true;
}

bool scene_go_to(Scene *scene, size_t index, Error *error)
{
    const Stop stop = scene->stops.items[index];
    arena_free(&scene->frame_arena);
    scene->frame = (Frame){.title = "no result"};
    scene->stop = index;
    Frame frame = {0};
    if (!(stop.revision || stop.read ? fetch_aligned_frame : fetch_frame)(scene, stop, &frame,
                                                                          error))
        return false;
    const ElementType type = frame.values[0]->type;
    const ElementInfo *element = element_info(type);
    frame.difference = compare_arrays(frame.values[0], frame.values[1]);
    frame.magnitude = !frame.is_picture     ? typical_magnitude(frame.values[0])
                      : element->is_integer ? element->max
                                            : 1;
    frame.step = type == ELEMENT_UINT8 ? 1 : frame.step;
    scene->frame = frame;
    return true;
}

double frame_rounding(const Frame *frame, size_t scalar)
{
    const double value = fabs(array_get(frame->values[0], scalar));
    return frame->step + 1e-5 * (frame->magnitude + (isfinite(value) ? value : 0));
}

bool frame_shows_fault(const Frame *frame)
{
    for (size_t i = frame->difference.first;
         frame->difference.differing > 0 && i < frame->difference.count; i++) {
        if (value_distance(array_get(frame->values[0], i), array_get(frame->values[1], i)) >
            frame_rounding(frame, i))
            return true;
    }
    return false;
}

bool scene_go_to_difference(Scene *scene, Error *error)
{
    size_t first = scene->stops.count - 1;
    for (size_t stop = 0; stop < scene->stops.count; stop++) {
        const Revision *revision = scene->stops.items[stop].revision;
        if (revision && scene->alignment.matches[revision->index].is_right)
            continue;
        if (!scene_go_to(scene, stop, error))
            return false;
        if (frame_shows_fault(&scene->frame))
            return true;
        if (scene->frame.difference.differing > 0 && stop < first)
            first = stop;
    }
    return scene_go_to(scene, first, error);
}

static bool turn_sides(Scene *scene, double degrees, Arena *arena, Trial trials[SIDE_COUNT],
                       Error *error)
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Trial *original = &scene->originals[side];
        CaseData data = original->data;
        Pipeline *turned = pipeline_clone(arena, data.pipeline);
        pipeline_turn(turned, degrees);
        data.pipeline = turned;
        data.derivations = derivations_new(arena);
        if (!trial_prepare(&data, original->stage, scene->runners[side], &trials[side], error))
            return false;
    }
    return true;
}

bool scene_turn(Scene *scene, double degrees, Error *error)
{
    const size_t stop = scene->stop;
    arena_free(&scene->arena);
    scene->stops.items = NULL;
    scene->stops.count = scene->stops.capacity = 0;
    return turn_sides(scene, degrees, &scene->arena, scene->trials, error) &&
           list_stops(scene, error) &&
           scene_go_to(scene, stop < scene->stops.count ? stop : scene->stops.count - 1, error);
}
