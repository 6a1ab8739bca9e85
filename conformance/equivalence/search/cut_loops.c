/* A translation with a loop limit is right only for inputs that stay within it. This finds those
 * that do not, and the uniform that decides. */
#include "conformance/equivalence/inputs/draw.h"
#include "conformance/equivalence/search/search.h"

#include <string.h>

enum {
    KEPT_INPUTS = 16,
    /* A limit that the smallest counts already pass is a mistake, and no condition. */
    SMALLEST_BOUND = 3,
};

static float *filled(const Experiment *experiment, float value)
{
    float *numbers = experiment_input(experiment);
    for (size_t i = 0; i < experiment->space.shared_numbers; i++)
        numbers[i] = value;
    return numbers;
}

void cut_loops_find(Experiment *experiment)
{
    const Evaluator *evaluator = experiment->models[ROLE_ORIGINAL].evaluator;
    const LoopLimits *limits = &experiment->options->limits;
    for (size_t site = 0; site < evaluator->sites.count; site++) {
        const EvalSite *loop = &evaluator->sites.items[site];
        bool is_limited = false;
        for (size_t i = 0; loop->kind == EVAL_SITE_LOOP && i < limits->loops.count; i++)
            is_limited |= string_equal(limits->loops.items[i].file, loop->location.file) &&
                          limits->loops.items[i].line == loop->location.line &&
                          limits->loops.items[i].column == loop->location.column;
        if (is_limited)
            vec_push(experiment->arena, &experiment->cut_loops,
                     (CutLoop){.site = site,
                               .highest = filled(experiment, -INFINITY),
                               .lowest = filled(experiment, INFINITY)});
    }
}

bool cut_loops_note(Experiment *experiment, const float *input)
{
    const InputSpace *space = &experiment->space;
    bool is_any_cut = false;
    for (size_t i = 0; i < experiment->cut_loops.count; i++) {
        CutLoop *loop = &experiment->cut_loops.items[i];
        const EvalVisit *visit = &experiment->models[ROLE_ORIGINAL].evaluator->visits[loop->site];
        const bool is_cut = visit->turns > experiment->options->limits.turns;
        for (size_t number = 0; visit->turns > 0 && number < space->shared_numbers; number++) {
            if (is_cut)
                loop->lowest[number] = fminf(loop->lowest[number], input[number]);
            else
                loop->highest[number] = fmaxf(loop->highest[number], input[number]);
        }
        if (is_cut && loop->cut_inputs.count < KEPT_INPUTS)
            vec_push(experiment->arena, &loop->cut_inputs,
                     arena_copy(experiment->arena, input, space->numbers.count * sizeof *input));
        loop->has_run |= visit->turns > 0 && !is_cut;
        loop->is_cut |= is_cut;
        is_any_cut |= is_cut;
    }
    return is_any_cut;
}

/* Whether the loop is cut for all the large values of this number, and for none of the small ones.
 * It moves the two bounds together by bisection. */
static bool decides(Search *search, const CutLoop *loop, size_t number, float *input)
{
    const InputSpace *space = &search->experiment->space;
    if (space->groups.items[space->numbers.items[number].group].kind != GROUP_UNIFORM)
        return false;
    memcpy(input, loop->cut_inputs.items[0], space->numbers.count * sizeof *input);
    input_set(space, input, number, loop->highest[number]);
    for (size_t step = 0; step < 64 && loop->highest[number] < loop->lowest[number]; step++) {
        search_offer(search, input);
        input_set(space, input, number, ((double)loop->highest[number] + loop->lowest[number]) / 2);
        if (input[number] == loop->highest[number] || input[number] == loop->lowest[number])
            break;
    }
    return loop->highest[number] < loop->lowest[number];
}

/* The driver then shows what the cut does. `number` is SIZE_MAX if none decides. */
static void try_cut_inputs(Search *search, CutLoop *loop, size_t number, float *input)
{
    const InputSpace *space = &search->experiment->space;
    loop->is_too_short = search->ignores_cuts = true;
    for (size_t i = 0; i < loop->cut_inputs.count; i++) {
        memcpy(input, loop->cut_inputs.items[i], space->numbers.count * sizeof *input);
        if (number != SIZE_MAX)
            input_set(space, input, number, SMALLEST_BOUND);
        search_offer(search, input);
    }
    search->ignores_cuts = false;
}

static void explain(Search *search, CutLoop *loop, float *input)
{
    const InputSpace *space = &search->experiment->space;
    if (!loop->has_run) {
        try_cut_inputs(search, loop, SIZE_MAX, input);
        return;
    }
    for (size_t number = 0; number < space->shared_numbers; number++) {
        if (!(loop->highest[number] < loop->lowest[number]) ||
            !decides(search, loop, number, input))
            continue;
        Text bound = {.arena = space->arena};
        text_format(&bound, "%s <= ", input_name(space, number));
        text_add_float(&bound, loop->highest[number]);
        loop->bound = text_string(&bound);
        if (space->numbers.items[number].kind == INPUT_INTEGER &&
            loop->highest[number] < SMALLEST_BOUND)
            try_cut_inputs(search, loop, number, input);
        return;
    }
}

void cut_loops_explain(Search *search)
{
    Experiment *experiment = search->experiment;
    float *input = experiment_input(experiment);
    for (size_t i = 0; i < experiment->cut_loops.count; i++) {
        if (experiment->cut_loops.items[i].is_cut)
            explain(search, &experiment->cut_loops.items[i], input);
    }
}
