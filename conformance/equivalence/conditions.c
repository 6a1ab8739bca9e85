/* Says what a pass rests on: the code that no input reached, and the inputs that were not tried. */
#include "conformance/equivalence/blame.h"
#include "conformance/equivalence/verdict.h"
#include "shader/tree/print.h"

enum { MOST_UNREACHED_LINES = 12 };

static const char *arm_text(Arena *arena, const char *arm, const Stmts *body)
{
    static const char *const jumps[] = {[STMT_RETURN] = "return",
                                        [STMT_BREAK] = "break",
                                        [STMT_CONTINUE] = "continue",
                                        [STMT_DISCARD] = "discard"};
    const StmtKind last = body->count > 0 ? body->items[body->count - 1]->kind : STMT_EMPTY;
    if (last >= STMT_RETURN && last <= STMT_DISCARD)
        return arena_format(arena, "the %s after the %s", jumps[last], arm);
    return arena_format(arena, "the body of the %s", arm);
}

/* What did not happen if a site never had this outcome. */
static const char *unreached_text(Arena *arena, const EvalSite *site, EvalOutcome outcome)
{
    const bool is_true = outcome == EVAL_TRUE;
    switch (site->kind) {
    case EVAL_SITE_IF:
        if (!is_true && site->stmt->otherwise.count == 0)
            return "the way past the if";
        return is_true ? arm_text(arena, "if", &site->stmt->body)
                       : arm_text(arena, "else of the if", &site->stmt->otherwise);
    case EVAL_SITE_SELECT:
        return is_true ? "the first arm of the ?:" : "the second arm of the ?:";
    case EVAL_SITE_LOOP:
        if (is_true)
            return site->stmt->kind == STMT_DO ? "a second turn of the loop"
                                               : "the body of the loop";
        return "the exit by the test of the loop";
    case EVAL_SITE_KIL:
        return is_true ? "the discard of the KIL" : "the way past the KIL";
    case EVAL_SITE_COMPARISON:
        break;
    }
    return NULL;
}

/* Code within an arm that never ran is not named again. A translation's loop that has a constant
 * bound and the author's test as a break need not reach that bound. */
static size_t list_unreached(const Experiment *experiment, Role role, size_t count, Text *notes)
{
    const Evaluator *evaluator = experiment->models[role].evaluator;
    const bool is_generated = role == ROLE_PORT && experiment->options->is_translation;
    for (size_t i = 0; i < evaluator->sites.count; i++) {
        const EvalSite *site = &evaluator->sites.items[i];
        const unsigned reached = experiment->reached[role][i];
        for (EvalOutcome outcome = EVAL_TRUE; reached && outcome <= EVAL_FALSE; outcome++) {
            const char *what = unreached_text(experiment->arena, site, outcome);
            if (!what || !(site->possible & ~reached & outcome) ||
                (is_generated && site->kind == EVAL_SITE_LOOP && outcome == EVAL_FALSE))
                continue;
            if (count++ < MOST_UNREACHED_LINES)
                text_format(notes, "  %s: %s at %s\n",
                            reached & EVAL_UNSURE ? "may never have run" : "never ran", what,
                            place_text(experiment, role, site->location));
        }
    }
    return count;
}

static void add_loop_conditions(const Experiment *experiment, Strings *conditions)
{
    Arena *arena = experiment->arena;
    const unsigned turns = experiment->options->limits.turns;
    for (size_t i = 0; i < experiment->cut_loops.count; i++) {
        const CutLoop *loop = &experiment->cut_loops.items[i];
        const EvalSite *site =
            &experiment->models[ROLE_ORIGINAL].evaluator->sites.items[loop->site];
        const Expr *test = site->stmt->expr;
        const char *condition = loop->bound;
        if (!condition)
            condition = arena_format(arena, "the loop%s%s at %s takes at most %u turn%s",
                                     test ? " on " : "", test ? expr_print(arena, test) : "",
                                     place_text(experiment, ROLE_ORIGINAL, site->location), turns,
                                     plural(turns));
        strings_add_once(arena, conditions, condition);
    }
}

static void add_texture_conditions(const InputSpace *space, Strings *conditions)
{
    Text unfiltered = {.arena = space->arena};
    size_t count = 0;
    for (size_t i = 0; i < space->shared_groups; i++) {
        const InputGroup *group = &space->groups.items[i];
        const char *name = input_name(space, group->first);
        if (group->stays_unfiltered)
            text_format(&unfiltered, "%s%s", count++ > 0 ? ", " : "", name);
        if (group->fixed_size[0] > 0)
            vec_push(space->arena, conditions,
                     arena_format(space->arena, "%s has %dx%d texels", name, group->fixed_size[0],
                                  group->fixed_size[1]));
    }
    if (count > 0)
        vec_push(space->arena, conditions,
                 arena_format(space->arena, "%s %s not filtered", text_string(&unfiltered),
                              count > 1 ? "are" : "is"));
}

/* A constant past the last pixel that is drawn may be a threshold that no input crossed. */
static void add_window_condition(const InputSpace *space, Strings *conditions)
{
    const double side =
        (double)space->numbers.items[space->fragment + FRAGMENT_X].high + ROUND_SIDE;
    for (size_t i = 0; space->reads_frag_coord && i < space->constants.count; i++) {
        if (fabsf(space->constants.items[i]) >= side)
            strings_add_once(space->arena, conditions,
                             arena_format(space->arena, "gl_FragCoord stays below %g", side));
    }
}

static void add_precision_conditions(const Experiment *experiment, Strings *conditions)
{
    const InputSpace *space = &experiment->space;
    const Subject *port = space->subjects[ROLE_PORT];
    if (subject_is_es(port) && !subject_is_es(space->subjects[ROLE_ORIGINAL]) &&
        subject_find_key(port, SLOT_ATTRIBUTE, "gl_FragCoord"))
        vec_push(space->arena, conditions, "gl_FragCoord, which is mediump, stays below 1024");
    else
        add_window_condition(space, conditions);
    if (subject_is_es(port) && !subject_is_es(space->subjects[ROLE_ORIGINAL]) &&
        subject_find_key(port, SLOT_ATTRIBUTE, "gl_PointCoord"))
        vec_push(space->arena, conditions, "gl_PointCoord, which is mediump, needs only 10 bits");
    if (space->is_mediump)
        vec_push(space->arena, conditions, "all values stay within the range of mediump");
}

static void add_luck(Experiment *experiment, const Disagreement *lucky, Strings *conditions)
{
    float *input = experiment_input(experiment);
    experiment_assemble(experiment, &experiment->rounds.items[lucky->round], lucky->sample, input);
    const Location place = blame_undefined(experiment, ROLE_PORT, input, lucky->channel);
    vec_push(experiment->arena, conditions,
             arena_format(experiment->arena,
                          "the driver gives what this one does for the undefined operation %s %s",
                          place.line > 0 ? "at" : "in",
                          place.line > 0 ? place_text(experiment, ROLE_PORT, place)
                                         : experiment->space.subjects[ROLE_PORT]->file));
}

/* "gl_FragColor.z, gl_FragColor.w", or "". */
static const char *list_unjudged(const Experiment *experiment, const Judgement *judgement)
{
    Text text = {.arena = experiment->arena};
    for (size_t i = 0; i < experiment->channels.count; i++) {
        if (judgement->channels[i].compared == 0)
            text_format(&text, "%s%s", text.size > 0 ? ", " : "",
                        experiment->channels.items[i].name);
    }
    return text_string(&text);
}

const char *describe_conditions(Experiment *experiment, const Judgement *judgement, Text *notes)
{
    Arena *arena = experiment->arena;
    size_t unreached = 0;
    for (Role role = 0; role < ROLE_COUNT; role++)
        unreached = list_unreached(experiment, role, unreached, notes);
    if (unreached > MOST_UNREACHED_LINES)
        text_format(notes, "  and %zu more never ran\n", unreached - MOST_UNREACHED_LINES);

    Strings conditions = {0};
    for (size_t i = 0; i < experiment->options->settings.count; i++)
        vec_push(arena, &conditions, experiment->options->settings.items[i]);
    if (experiment->options->assumption)
        vec_push(arena, &conditions, experiment->options->assumption);
    add_loop_conditions(experiment, &conditions);
    add_texture_conditions(&experiment->space, &conditions);
    add_precision_conditions(experiment, &conditions);
    if (judgement->has_lucky)
        add_luck(experiment, &judgement->lucky, &conditions);

    Text text = {.arena = arena};
    for (size_t i = 0; i < conditions.count; i++)
        text_format(&text, "%s%s", i == 0 ? "while " : " and ", conditions.items[i]);
    if (unreached > 0)
        text_format(&text, "%sexcept for the code that never ran", text.size > 0 ? ", " : "");
    const char *unjudged = list_unjudged(experiment, judgement);
    if (*unjudged)
        text_format(&text, "%sexcept for %s, of which no value could be judged",
                    text.size > 0 ? ", " : "", unjudged);
    return text.size > 0 ? text_string(&text) : NULL;
}
