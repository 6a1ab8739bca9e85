#include "capture/proposal/proposal.h"

#include "capture/proposal/candidates.h"
#include "capture/proposal/lengths.h"

#include <float.h>
#include <math.h>

typedef struct Proposer {
    Pipeline *pipeline;
    const ParameterWishes *wishes;
    Proposal *proposal;
    AlikeFrames alike;
    Candidates candidates;
    VEC(const Candidate *) sources; /* of the parameters, by their indices */
    bool *is_left_out;              /* by frame */
    Error *error;
} Proposer;

static void note(const Proposer *proposer, const char *text)
{
    vec_push(proposer->pipeline->arena, &proposer->proposal->notes, text);
}

static const ParameterWish *find_wish(const ParameterWishList *list, const char *key)
{
    for (size_t i = 0; i < list->count; i++) {
        if (string_equal(list->items[i].key, key))
            return &list->items[i];
    }
    return NULL;
}

/* Under a name that no other proposal has. */
static const ParameterWish *offer(const Proposer *proposer, const Candidate *candidate)
{
    Arena *arena = proposer->pipeline->arena;
    ParameterWishList *offered = &proposer->proposal->offered.parameters;
    const char *key = candidate->name;
    for (unsigned n = 2; find_wish(offered, key); n++)
        key = arena_format(arena, "%.50s_%u", candidate->name, n);
    vec_push(arena, offered,
             (ParameterWish){key, .name = key, .has_range = candidate->range.high < FLT_MAX,
                             .range = {candidate->range.low, candidate->range.high}});
    vec_push(arena, &proposer->proposal->meanings, candidate->meaning);
    return &offered->items[offered->count - 1];
}

static bool check_wish(const Proposer *proposer, const ParameterWish *wish,
                       const PipelineParameter *parameter, FrameSeries series)
{
    Error *error = proposer->error;
    if (parameter->is_int &&
        !(parameter->low == trunc(parameter->low) && parameter->high == trunc(parameter->high) &&
          parameter->low >= -INT32_MAX && parameter->high <= INT32_MAX))
        return fail_at(error, ERROR_INPUT, wish->location,
                       "'%s' takes whole numbers, and its range must too", wish->key);
    for (size_t i = 0; i < series.count; i++) {
        Error cause;
        if (!parameter_accepts(parameter, series.frames[i]->value, &cause))
            return fail_at(error, ERROR_INPUT, wish->location, "%s, as it was captured",
                           cause.message);
    }
    return !pipeline_find_parameter(proposer->pipeline, parameter->name) ||
           fail_at(error, ERROR_INPUT, wish->location, "two parameters would be named '%s'",
                   parameter->name);
}

static bool declare(Proposer *proposer, Candidate *candidate)
{
    const FrameSeries series = candidate->series;
    const ParameterWish *offered = offer(proposer, candidate);
    const ParameterWish *wish = find_wish(&proposer->wishes->parameters, offered->key);
    wish = wish ? wish : offered;
    for (size_t i = 0; wish->is_fixed && i < series.count; i++)
        proposer->is_left_out[i] |= !formulas_equal(series.frames[0], series.frames[i]);
    if (wish->is_fixed)
        return true;
    const FormulaBounds range =
        wish->has_range ? (FormulaBounds){wish->range[0], wish->range[1]} : candidate->range;
    const PipelineParameter parameter = {
        wish->name,
        .is_int = candidate->is_int,
        .size = series.frames[0]->size,
        .value = series.frames[0]->value,
        .low = candidate->is_int ? range.low : (float)fmax(range.low, -FLT_MAX),
        .high = candidate->is_int ? range.high : (float)fmin(range.high, FLT_MAX)};
    if (!check_wish(proposer, wish, &parameter, series))
        return false;
    candidate->formula = pipeline_add_parameter(proposer->pipeline, parameter);
    vec_push(proposer->pipeline->arena, &proposer->sources, candidate);
    return true;
}

static void note_idle_wishes(const Proposer *proposer)
{
    for (size_t i = 0; i < proposer->wishes->parameters.count; i++) {
        const char *key = proposer->wishes->parameters.items[i].key;
        if (!find_wish(&proposer->proposal->offered.parameters, key))
            note(proposer, arena_format(proposer->pipeline->arena,
                                        "Warning: " WISHES_FILE_NAME
                                        " names '%s', which this capture does not propose.",
                                        key));
    }
}

/* An input is listed in all vectors if it differs in any. */
static bool differs_in_a_frame(const Proposer *proposer, size_t place)
{
    const AlikeFrame *frames = proposer->alike.frames.items;
    for (size_t i = 1; i < proposer->alike.frames.count; i++) {
        if (frames[i].commands.items[place]->transfer.port !=
            frames[0].commands.items[place]->transfer.port)
            return true;
    }
    return false;
}

static TestVector vector_of(const Proposer *proposer, size_t frame)
{
    Arena *arena = proposer->pipeline->arena;
    const AlikeFrame *frames = proposer->alike.frames.items;
    const Commands *commands = &frames[frame].commands;
    const bool is_shown = commands->items[commands->count - 1]->transfer.port->is_image;
    TestVector vector = {
        arena_format(arena, "%s%zu", is_shown ? "frame" : "turn", frames[frame].number),
        proposer->pipeline->parameters,
        {0}};
    vec_unshare(arena, &vector.values);
    for (size_t i = 0; i < proposer->sources.count; i++)
        vector.values.items[i].value = proposer->sources.items[i]->series.frames[frame]->value;
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if ((command->kind != COMMAND_UPLOAD && command->kind != COMMAND_READ) ||
            !differs_in_a_frame(proposer, i))
            continue;
        Port *port = frames[0].commands.items[i]->transfer.port;
        if (tolerance_is_for_pictures(command->transfer.port->tolerance))
            port->tolerance = command->transfer.port->tolerance;
        if (!arrays_find(&vector.arrays, port->name))
            vec_push(arena, &vector.arrays,
                     (NamedArray){port->name, (Array *)command->transfer.port->data});
    }
    return vector;
}

static void note_frames(const Proposer *proposer)
{
    Arena *arena = proposer->pipeline->arena;
    const AlikeFrames *alike = &proposer->alike;
    const size_t vectors = proposer->pipeline->vectors.count;
    /* Two read-backs need not be meant as turns at all. */
    const Command *last = alike->first.items[alike->first.count - 1];
    const bool is_shown = last->kind == COMMAND_READ && last->transfer.port->is_image;
    if (alike->misfit && (is_shown || alike->recorded > 2))
        note(proposer,
             arena_format(arena,
                          "%s from the last in more than numbers, such as in vertices or switches: "
                          "see %s%s%s. %s",
                          alike->frames.count > 1 ? "Some frames differ" : "The frames differ",
                          command_label(alike->misfit), alike->misfit->source ? " at " : "",
                          alike->misfit->source ? alike->misfit->source : "",
                          alike->frames.count > 1 ? "Those are left out." : "So they stay apart."));
    if (alike->frames.count > 1 && vectors < alike->frames.count)
        note(proposer,
             arena_format(arena,
                          "Left out, since a value that is now fixed differs there: %zu frame%s.",
                          alike->frames.count - vectors, plural(alike->frames.count - vectors)));
}

/* Makes the first frame the whole pipeline. Pruning drops only constants, so all arrays pass for
 * those while it works. */
static void keep_first_frame(Pipeline *pipeline, const AlikeFrames *alike)
{
    Arena *arena = pipeline->arena;
    pipeline->commands = alike->first;
    Port **ports =
        arena_copy(arena, (void *)pipeline->ports.items, pipeline->ports.count * sizeof(Port *));
    const size_t count = pipeline->ports.count;
    PortKind *kinds = arena_alloc(arena, count, sizeof *kinds);
    for (size_t i = 0; i < count; i++) {
        kinds[i] = ports[i]->kind;
        ports[i]->kind = PORT_CONSTANT;
    }
    pipeline_prune(pipeline);
    for (size_t i = 0; i < count; i++)
        ports[i]->kind = kinds[i];
    const Commands written = pipeline_list_commands(arena, pipeline);
    pipeline->last_origin = 0;
    for (size_t i = 0; i < written.count; i++)
        written.items[i]->origin = ++pipeline->last_origin;
}

bool propose_parameters(Arena *arena, const Pipeline *recording, const ParameterWishes *wishes,
                        bool joins_frames, Proposal *proposal, Error *error)
{
    Pipeline *pipeline = pipeline_clone(arena, recording);
    *proposal = (Proposal){.pipeline = pipeline};
    pipeline->notes.count = 0;
    Proposer proposer = {pipeline, wishes, proposal,
                         .alike =
                             (joins_frames ? frames_find_alike : frames_as_one)(arena, pipeline),
                         .error = error};
    proposer.is_left_out = arena_alloc(arena, proposer.alike.frames.count, sizeof(bool));
    proposer.candidates = candidates_find(arena, &proposer.alike, &proposal->notes);
    for (size_t i = 0; i < proposer.candidates.list.count; i++) {
        if (!declare(&proposer, proposer.candidates.list.items[i]))
            return false;
    }
    for (size_t i = 0; proposer.alike.frames.count > 1 && i < proposer.alike.frames.count; i++) {
        const TestVector vector = vector_of(&proposer, i);
        if (!proposer.is_left_out[i])
            vec_push(arena, &pipeline->vectors, vector);
    }
    candidates_apply(arena, &proposer.candidates);
    keep_first_frame(pipeline, &proposer.alike);
    note_frames(&proposer);
    note_idle_wishes(&proposer);
    lengths_offer(pipeline, &proposal->offered.lengths);
    for (size_t i = 0; i < wishes->lengths.count; i++) {
        if (!length_apply(pipeline, &wishes->lengths.items[i], error))
            return false;
    }
    for (size_t i = 0; i < proposal->notes.count; i++)
        vec_push(arena, &pipeline->notes, proposal->notes.items[i]);
    return pipeline_validate(pipeline, error);
}
