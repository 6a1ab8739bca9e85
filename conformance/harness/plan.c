#include "conformance/harness/plan.h"

#include "core/base/file.h"

#include <string.h>

typedef enum Wish { WISH_NONE, WISH_DEFAULT, WISH_BY_NAME } Wish;

/* A case file stands once, though two operands lead to it. */
static bool holds_known_program(const Cases *cases, const char *operand)
{
    SCRATCH_ARENA(scratch);
    for (size_t i = 0; i < cases->count; i++) {
        const Case *subject = cases->items[i];
        if (subject->program && path_lies_in(&scratch, subject->location.file, operand))
            return true;
    }
    return false;
}

/* A name that a user's path has already brought is a case's name, even if it is a folder's too. */
static bool load_operand(Arena *arena, const char *operand, Cases *cases, Strings *patterns,
                         Error *error)
{
    const size_t before = cases->count;
    const bool is_path = path_exists(operand) && !cases_find(cases, operand);
    if (is_path && !cases_load_path(arena, operand, cases, error))
        return false;
    if (cases->count == before && !(is_path && holds_known_program(cases, operand)))
        vec_push(arena, patterns, operand);
    return true;
}

static bool no_match(const char *pattern, Error *error)
{
    if (path_is_folder(pattern)) {
        error_set(error, ERROR_INPUT, "%s: the folder holds no pipeline.yaml and no case file",
                  pattern);
        return false;
    }
    error_set(error, ERROR_USAGE, "no case matches '%s', and there is no such folder", pattern);
    error_hint(error, "'glstep check --list' names the cases");
    return false;
}

/* A pattern takes the cases that run on request only if it matches no other. */
static bool apply_pattern(const Cases *cases, const char *pattern, bool everything, Wish *wishes,
                          Error *error)
{
    for (size_t i = 0; i < cases->count; i++) {
        if (string_equal(cases->items[i]->name, pattern)) {
            wishes[i] = WISH_BY_NAME;
            return true;
        }
    }
    bool matched = false;
    for (int round = everything; round < 2 && !matched; round++) {
        for (size_t i = 0; i < cases->count; i++) {
            if ((round == 0 && cases->items[i]->on_request) ||
                !case_matches(cases->items[i], pattern))
                continue;
            matched = true;
            wishes[i] = wishes[i] > WISH_DEFAULT ? wishes[i] : WISH_DEFAULT;
        }
    }
    return matched || no_match(pattern, error);
}

/* gles31 takes nothing but an FFT, and no other stage takes every size of one. */
static bool can_take(const Case *subject, CheckStage stage)
{
    const bool is_fft = !subject->pipeline && !subject->program && !subject->problem_loading;
    if (stage == check_stage_of_level(LEVEL_GLES31))
        return is_fft;
    if (stage < check_stage_of_level(subject->first_level))
        return false;
    return !is_fft || fft_has_powers_of_two(&subject->problem);
}

static bool has_stage(const Case *subject, CheckStage stage, bool everything)
{
    if (subject->program || stage == CHECK_PROGRAM)
        return subject->program && stage == CHECK_PROGRAM;
    if (subject->demands_level)
        return stage == check_stage_of_level(subject->demanded_level);
    if (stage < CHECK_FIRST_STEP || everything)
        return true;
    return stage == CHECK_SEQUENCE ? subject->sequence : subject->steps[stage - CHECK_FIRST_STEP];
}

/* An optional step is a stage only of a case that gives it work. Only then is the case loaded.
 * A step that is on request is a stage only of a case that lists it. */
static void drop_idle_steps(CheckJob *job)
{
    Features used = 0;
    bool is_known = false;
    for (Step step = 0; step < STEP_COUNT; step++) {
        bool *is_chosen = &job->stages[CHECK_FIRST_STEP + (int)step];
        *is_chosen &= !step_info(step)->is_on_request || job->subject->steps[step];
        if (!*is_chosen || !step_info(step)->is_optional)
            continue;
        used = is_known ? used : case_optional_features(job->subject);
        is_known = true;
        *is_chosen = (used & step_removes(step)) != 0;
    }
}

/* A case that the user gave or named is not passed over in silence. If none of the stages that they
 * named can take it, it keeps them, and their results say why. */
static void drop_misfits(CheckJob *job, bool was_asked_for)
{
    bool any_fits = false;
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++)
        any_fits = any_fits || (job->stages[stage] && can_take(job->subject, stage));
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT && (any_fits || !was_asked_for); stage++)
        job->stages[stage] = job->stages[stage] && can_take(job->subject, stage);
}

static bool make_job(const Case *subject, const Selection *selection, Wish wish, CheckJob *job)
{
    *job = (CheckJob){.subject = subject};
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++)
        job->stages[stage] =
            wish != WISH_NONE && selection->stages[stage] &&
            has_stage(subject, stage, selection->everything || wish == WISH_BY_NAME);
    drop_misfits(job, subject->operand || wish == WISH_BY_NAME);
    drop_idle_steps(job);
    return memchr(job->stages, true, sizeof job->stages) != NULL;
}

CaseOrigin plan_origin(const Case *subject, CheckStage stage)
{
    return (CaseOrigin){subject->operand, subject->operand ? subject->location.file : NULL,
                        subject->on_request || !has_stage(subject, stage, false)};
}

static bool choose(Arena *arena, const CasePool *pool, const Selection *selection, Jobs *jobs,
                   Error *error)
{
    const Cases *cases = &pool->cases;
    const Strings *patterns = &pool->patterns;
    Wish *wishes = arena_alloc(arena, cases->count, sizeof *wishes);
    for (size_t i = 0; i < cases->count && patterns->count == 0; i++)
        wishes[i] =
            selection->everything || !cases->items[i]->on_request ? WISH_DEFAULT : WISH_NONE;
    for (size_t i = 0; i < patterns->count; i++) {
        if (!apply_pattern(cases, patterns->items[i], selection->everything, wishes, error))
            return false;
    }
    for (size_t i = 0; i < cases->count; i++) {
        CheckJob job;
        if (make_job(cases->items[i], selection, wishes[i], &job))
            vec_push(arena, jobs, job);
    }
    return true;
}

static bool matches_any(const Cases *cases, const char *pattern)
{
    for (size_t i = 0; i < cases->count; i++) {
        if (case_matches(cases->items[i], pattern))
            return true;
    }
    return false;
}

/* A pattern chooses among the user's own cases if it matches one, and else from the corpus. */
static bool choose_all(Arena *arena, CheckPlan *plan, Error *error)
{
    const Selection *selection = &plan->selection;
    Strings patterns = {0};
    for (size_t i = 0; i < selection->operands.count; i++) {
        if (!load_operand(arena, selection->operands.items[i], &plan->own.cases, &patterns, error))
            return false;
    }
    for (size_t i = 0; i < patterns.count; i++) {
        CasePool *pool =
            matches_any(&plan->own.cases, patterns.items[i]) ? &plan->own : &plan->corpus;
        vec_push(arena, &pool->patterns, patterns.items[i]);
    }
    plan->own.is_used = plan->own.cases.count > 0;
    plan->corpus.is_used = !plan->own.is_used || plan->corpus.patterns.count > 0;
    return choose(arena, &plan->own, selection, &plan->all, error) &&
           (!plan->corpus.is_used || (cases_load_corpus(arena, &plan->corpus.cases, error) &&
                                      choose(arena, &plan->corpus, selection, &plan->all, error)));
}

bool plan_check(Arena *arena, const Selection *selection, CheckPlan *plan, Error *error)
{
    *plan = (CheckPlan){.selection = *selection};
    if (!choose_all(arena, plan, error))
        return false;
    if (plan->all.count == 0) {
        error_set(error, ERROR_USAGE, "nothing to run: no chosen case has a chosen stage");
        error_hint(error, "--all adds the steps that cases leave out by default");
        if (selection->stages[check_stage_of_level(LEVEL_GLES31)])
            error_hint(error, "gles31 is a level for the FFT only; check pipelines at gles2");
        else
            error_hint(error, "an FFT whose size is no power of two runs only at gles31");
        return false;
    }
    for (size_t i = 0; i < plan->all.count; i++) {
        if (selection->shard_count == 0 || i % selection->shard_count == selection->shard - 1)
            vec_push(arena, &plan->jobs, plan->all.items[i]);
    }
    return plan->jobs.count > 0 ||
           fail(error, ERROR_USAGE, "nothing to run: there are fewer cases (%zu) than shards",
                plan->all.count);
}
