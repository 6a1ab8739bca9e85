#include "cli/view/scene.h"

#include "cli/common.h"
#include "conformance/diagnose/inquiry.h"

#include <stdio.h>

enum { LONGEST_ROW = 64 };

static bool parse_stages(const Arguments *arguments, CheckStage stages[SIDE_COUNT],
                         const CheckStage *chosen[SIDE_COUNT], Error *error)
{
    const Strings names = option_list(arguments, "level");
    if (names.count > SIDE_COUNT)
        return fail(error, ERROR_USAGE, "--level takes one or two levels");
    for (size_t i = 0; i < names.count; i++) {
        const size_t side = SIDE_COUNT - names.count + i;
        if (!check_stage_parse(names.items[i], &stages[side], error))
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
        if (trial_prepare(&first->data, check_stage_of_level(level), scene->runners,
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
        if (!trial_resolve(arguments->arena, operands->items[side], chosen[side], scene->runners,
                           &scene->originals[side], error))
            return false;
    }
    if (operands->count == SIDE_COUNT)
        return true;
    if (!chosen[1])
        return prepare_default(scene, error);
    return trial_prepare(&scene->originals[0].data, stages[1], scene->runners, &scene->originals[1],
                         error);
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

bool scene_open(Scene *scene, const Arguments *arguments, Error *error)
{
    *scene = (Scene){.runners = runners_from_arguments(arguments, error)};
    if (!scene->runners || !resolve_sides(scene, arguments, error))
        return false;
    scene->can_turn = true;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Trial *trial = &scene->originals[side];
        const char *stage = check_stage_name(trial->stage);
        scene->trials[side] = *trial;
        scene->labels[side] =
            arguments->operands.count == SIDE_COUNT
                ? arena_format(arguments->arena, "%s (%s)", arguments->operands.items[side], stage)
                : stage;
        scene->can_turn = scene->can_turn && trial->data.pipeline &&
                          pipeline_turn(pipeline_clone(&scene->arena, trial->data.pipeline), 0);
    }
    return list_stops(scene, error) && scene_go_to(scene, scene->stops.count - 1, error);
}

void scene_close(Scene *scene)
{
    runners_destroy(scene->runners);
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
    if (!runners_run(scene->runners, trial->level, trial->pipeline, &request, arena, &result,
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

static void describe_pass(Scene *scene, const VersionPair *pair, Frame *frame)
{
    const Timeline *timeline = &scene->timelines[0];
    const size_t position = pair->expected->last;
    const Texture *texture = pair->expected->planes[pair->channels[0]].write.texture;
    frame->title =
        arena_format(&scene->frame_arena, "%s, texture '%s'",
                     command_title(&scene->frame_arena, timeline->commands.items[position],
                                   timeline_pass(timeline, position)),
                     pair->expected->name);
    frame->is_picture =
        texture->encoding == ENCODING_NONE && !format_info(texture->format)->is_float;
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

bool scene_go_to(Scene *scene, size_t index, Error *error)
{
    const Stop stop = scene->stops.items[index];
    arena_free(&scene->frame_arena);
    scene->frame = (Frame){.title = "no result"};
    scene->stop = index;
    Frame frame = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        frame.values[side] = fetch(scene, side, stop, error);
        if (!frame.values[side])
            return false;
    }
    frame.grid = grid_of(frame.values[0]);
    frame.difference = compare_arrays(frame.values[0], frame.values[1]);
    if (!stop.port)
        describe_pass(scene, stop.pair, &frame);
    else
        describe_port(scene, stop.port, &frame);
    frame.magnitude = frame.is_picture ? 1 : typical_magnitude(frame.values[0]);
    scene->frame = frame;
    return true;
}

bool scene_go_to_difference(Scene *scene, Error *error)
{
    for (size_t stop = 0; stop < scene->stops.count; stop++) {
        if (!scene_go_to(scene, stop, error))
            return false;
        if (scene->frame.difference.differing > 0)
            break;
    }
    return true;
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
        if (!trial_prepare(&data, original->stage, scene->runners, &trials[side], error))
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
