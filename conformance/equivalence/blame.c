/* Both shaders run with a trace. From the wrong output, it goes back through the statements that
 * went into it, for as long as they hold a value that the other shader never has. */
#include "conformance/equivalence/blame.h"

#include "shader/eval/trace.h"

#include <string.h>

typedef struct ShaderTrace {
    EvalTrace trace;
    const EvalEvent *output; /* may be NULL */
    bool has_loops;
} ShaderTrace;

static ShaderTrace run_traced(Experiment *experiment, Arena *arena, Role role, const float *input,
                              size_t channel)
{
    Model *model = &experiment->models[role];
    ShaderTrace run = {.trace = {.arena = arena}};
    Interval *lanes = arena_alloc(arena, experiment->channels.count + 1, sizeof *lanes);
    model_run(model, input, (EvalRequest){.step_limit = EXPERIMENT_STEP_LIMIT, .trace = &run.trace},
              lanes);
    if (model->outputs[channel].lane)
        run.output = eval_trace_writer(&run.trace, model->evaluator, model->outputs[channel].lane);
    for (size_t i = 0; i < model->evaluator->sites.count; i++)
        run.has_loops |= model->evaluator->sites.items[i].kind == EVAL_SITE_LOOP;
    return run;
}

/* One shader's run, held against the other's. */
typedef struct Inquest {
    const Evaluator *evaluator;
    const ShaderTrace *own;
    const ShaderTrace *other;
    double tolerance;
    bool *is_visited; /* by event */
} Inquest;

static bool are_alike(const Inquest *inquest, Interval a, Interval b)
{
    if (a.undefined || b.undefined)
        return a.undefined && b.undefined;
    return interval_gap(a, b) <= (isfinite(a.high) ? inquest->tolerance * fabs(a.high) : 0);
}

static bool are_alike_but_for_sign(const Inquest *inquest, Interval a, Interval b)
{
    return are_alike(inquest, a, b) ||
           are_alike(inquest, a, (Interval){-b.high, -b.low, b.undefined});
}

/* One shader may compare a with b where the other compares a - b with 0, or asks the opposite. So
 * comparisons are matched by their margins, and only at a tie by their results. */
static bool has_counterpart(const Inquest *inquest, const EvalEvent *event)
{
    const EvalTrace *other = &inquest->other->trace;
    const bool is_tie = event->margin.low == 0 && event->margin.high == 0;
    for (size_t i = 0; i < other->events.count; i++) {
        const EvalEvent *candidate = other->events.items[i];
        if (event->kind != EVAL_EVENT_COMPARISON) {
            if (are_alike(inquest, event->value, candidate->value))
                return true;
        } else if (candidate->kind == EVAL_EVENT_COMPARISON &&
                   are_alike_but_for_sign(inquest, event->margin, candidate->margin) &&
                   (!is_tie || are_alike(inquest, event->value, candidate->value))) {
            return true;
        }
    }
    return false;
}

/* The earliest of the stores and comparisons that feed an event directly, and have no counterpart.
 */
static const EvalEvent *find_odd_source(const Inquest *inquest, const EvalEvent *event)
{
    Arena *arena = inquest->own->trace.arena;
    VEC(const EvalEvent *) pending = {0};
    const EvalEvent *earliest = NULL;
    vec_push(arena, &pending, event);
    while (pending.count > 0) {
        const EvalEvent *next = pending.items[--pending.count];
        for (size_t i = 0; i < EVAL_MAX_SOURCES; i++) {
            const EvalEvent *source = next->sources[i];
            if (!source || inquest->is_visited[source->number])
                continue;
            inquest->is_visited[source->number] = true;
            if (source->kind == EVAL_EVENT_OPERATION)
                vec_push(arena, &pending, source);
            else if (source->kind != EVAL_EVENT_INPUT &&
                     (!earliest || source->number < earliest->number) &&
                     !has_counterpart(inquest, source))
                earliest = source;
        }
    }
    return earliest;
}

static bool is_in_loop_test(const Inquest *inquest, const EvalEvent *event)
{
    for (size_t i = 0; i < inquest->evaluator->sites.count; i++) {
        const EvalSite *site = &inquest->evaluator->sites.items[i];
        if (site->kind == EVAL_SITE_LOOP && site->location.line == event->location.line &&
            site->location.column == event->location.column)
            return true;
    }
    return false;
}

/* A condition that goes another way makes all that follows differ. But a loop's test has no
 * counterpart in a shader where the loop is written out. */
static const EvalEvent *find_odd_condition(const Inquest *inquest, size_t before)
{
    for (size_t i = 0; i < before; i++) {
        const EvalEvent *event = inquest->own->trace.events.items[i];
        if (event->steers && (inquest->other->has_loops || !is_in_loop_test(inquest, event)) &&
            !has_counterpart(inquest, event))
            return event;
    }
    return NULL;
}

static const EvalEvent *trace_back(const Inquest *inquest, const EvalEvent *event)
{
    for (const EvalEvent *source = event; source; source = find_odd_source(inquest, event))
        event = source;
    return event;
}

static const EvalEvent *find_culprit(const Experiment *experiment,
                                     const ShaderTrace runs[ROLE_COUNT], Role role)
{
    const ShaderTrace *own = &runs[role];
    const size_t count = own->trace.events.count;
    if (runs[ROLE_ORIGINAL].trace.is_cut_short || runs[ROLE_PORT].trace.is_cut_short)
        return NULL;
    const Inquest inquest = {experiment->models[role].evaluator, own,
                             &runs[role == ROLE_PORT ? ROLE_ORIGINAL : ROLE_PORT],
                             experiment->options->tolerance,
                             arena_alloc(own->trace.arena, count + 1, sizeof(bool))};
    const EvalEvent *value = trace_back(&inquest, own->output);
    const EvalEvent *condition = find_odd_condition(&inquest, value ? value->number : count);
    memset(inquest.is_visited, 0, count * sizeof(bool));
    return condition ? trace_back(&inquest, condition) : value;
}

const char *place_text(const Experiment *experiment, Role role, Location location)
{
    const char *file = experiment->space.subjects[role]->file;
    if (role == ROLE_PORT && experiment->options->is_translation)
        return arena_format(experiment->arena, "line %u of %s", location.line, file);
    return arena_format(experiment->arena, "%s:%u", location.file ? location.file : file,
                        location.line);
}

static void add_interval(Text *text, Interval value)
{
    if (value.undefined)
        text_add(text, "no value");
    else
        text_add_float(text, (float)interval_middle(value));
}

static void add_operand(Text *text, const EvalEvent *comparison, size_t operand)
{
    const EvalEvent *source = comparison->sources[operand];
    add_interval(text, source ? source->value : interval_point(0));
}

/* The text of a line, from the statement on. Where no file is at hand, the subject's source serves,
 * which for assembly starts at its header. */
static void quote_statement(Text *text, const Subject *subject, Location location)
{
    enum { LONGEST = 100 };
    const Bytes *file = subject->files ? shader_files_find(subject->files, location.file) : NULL;
    const Location start =
        subject->program && !file ? subject->program->location : (Location){NULL, 1, 1};
    const char *at = file ? file->data : subject->source;
    for (unsigned line = start.line; line < location.line && *at; line++) {
        at += strcspn(at, "\r\n");
        at += string_starts_with(at, "\r\n") ? 2 : *at != '\0';
    }
    /* A declaration's place is that of its name, which is not its first word. */
    size_t skipped = location.column - (location.line == start.line ? start.column : 1);
    skipped = skipped < strcspn(at, "\r\n") ? skipped : 0;
    while (subject->tree && skipped > 0 && !strchr(";{}\"", at[skipped - 1]))
        skipped--;
    at += skipped + strspn(at + skipped, " \t");
    const size_t line_length = strcspn(at, "\r\n");
    const size_t length = string_starts_with(at, "for") ? line_length : strcspn(at, ";\r\n");
    text_format(text, "      %.*s%s\n", (int)(length < LONGEST ? length : LONGEST), at,
                length > LONGEST    ? "..."
                : at[length] == ';' ? ";"
                                    : "");
}

static void describe_event(const Experiment *experiment, Role role, const EvalEvent *event,
                           Text *text)
{
    text_format(text, "    %s ", place_text(experiment, role, event->location));
    if (event->kind == EVAL_EVENT_COMPARISON) {
        text_add(text, "compares ");
        add_operand(text, event, 0);
        text_add(text, " and ");
        add_operand(text, event, 1);
    } else {
        text_format(text, "gives %s", event->name);
        if (event->component >= 0)
            text_format(text, ".%c", "xyzw"[event->component]);
        text_add(text, event->value.undefined ? " " : " = ");
        add_interval(text, event->value);
    }
    text_add(text, "\n");
    quote_statement(text, experiment->space.subjects[role], event->location);
}

/* With short numbers a wrong value may match another by chance, which hides the first fault. So of
 * several inputs, it takes the one that leads furthest back. */
const Disagreement *blame_statement(Experiment *experiment, const Judgement *judgement, Text *text)
{
    const Disagreement *best = &judgement->differences[0];
    const EvalEvent *culprits[ROLE_COUNT] = {0};
    float *input = experiment_input(experiment);
    Arena scratch = {0};
    for (size_t i = 0; i < judgement->difference_count; i++) {
        const Disagreement *difference = &judgement->differences[i];
        if (difference->kind > DISAGREEMENT_UNDEFINED)
            break;
        ShaderTrace runs[ROLE_COUNT];
        experiment_assemble(experiment, &experiment->rounds.items[difference->round],
                            difference->sample, input);
        for (Role role = 0; role < ROLE_COUNT; role++)
            runs[role] = run_traced(experiment, &scratch, role, input, difference->channel);
        const EvalEvent *culprit = find_culprit(experiment, runs, ROLE_PORT);
        const EvalEvent *known = culprits[ROLE_PORT];
        const bool is_new_place =
            culprit && known && culprit->location.line != known->location.line;
        if (i == 0 || (culprit && !known) || (is_new_place && culprit->number < known->number)) {
            best = difference;
            culprits[ROLE_PORT] = culprit;
            culprits[ROLE_ORIGINAL] = find_culprit(experiment, runs, ROLE_ORIGINAL);
        }
    }
    if (culprits[ROLE_PORT] || culprits[ROLE_ORIGINAL])
        text_add(text, "  the first values that have no counterpart:\n");
    if (culprits[ROLE_PORT])
        describe_event(experiment, ROLE_PORT, culprits[ROLE_PORT], text);
    if (culprits[ROLE_ORIGINAL])
        describe_event(experiment, ROLE_ORIGINAL, culprits[ROLE_ORIGINAL], text);
    arena_free(&scratch);
    return best;
}

Location blame_undefined(Experiment *experiment, Role role, const float *input, size_t channel)
{
    Arena scratch = {0};
    const ShaderTrace run = run_traced(experiment, &scratch, role, input, channel);
    Location location = {0};
    for (const EvalEvent *event = run.output; event && event->value.undefined;) {
        const EvalEvent *const *sources = event->sources;
        location = event->location;
        event = NULL;
        for (size_t i = EVAL_MAX_SOURCES; i-- > 0;)
            event = sources[i] && sources[i]->value.undefined ? sources[i] : event;
    }
    arena_free(&scratch);
    return location;
}
