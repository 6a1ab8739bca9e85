/* Holds each result to what the baseline expects of it. */
#include "conformance/harness/baseline.h"
#include "conformance/markup.h"

static Change change_between(Status expected, Status status)
{
    /* A known flake shows as any of these three. */
    if (expected == status ||
        (expected == STATUS_FLAKE && (status == STATUS_PASS || status == STATUS_FAIL)))
        return CHANGE_NONE;
    return status == STATUS_PASS ? CHANGE_FIX : CHANGE_REGRESSION;
}

/* Takes the known fault that `fault` is, so that two new ones cannot both pass for it. A record of
 * the first fault alone may not have its name. */
static const Fault *take_known(const Expectation *known, bool *taken, const Fault *fault)
{
    for (size_t i = 0; i < known->faults.count; i++) {
        const Fault *each = &known->faults.items[i];
        const bool any_name = !each->name && known->record == RECORD_FIRST_FAULT;
        if (!taken[i] && each->kind == fault->kind &&
            (any_name || string_equal(each->name, fault->name))) {
            taken[i] = true;
            return each;
        }
    }
    return NULL;
}

/* Goldens are judged first and in order, so those before the first fault were right. */
static bool lay_behind_first_fault(const Expectation *known, const Result *result,
                                   const Fault *fault)
{
    if (fault->kind != FAULT_GOLDEN)
        return result->measured;
    const Fault *first = known->faults.count > 0 ? &known->faults.items[0] : NULL;
    if (!first || first->kind != FAULT_GOLDEN)
        return false;
    for (size_t i = 0; first->name && i < result->judged.count; i++) {
        if (string_equal(result->judged.items[i], fault->name))
            return false;
        if (string_equal(result->judged.items[i], first->name))
            return true;
    }
    return true;
}

static void add_worse_faults(Text *text, const Expectation *known, Result *result)
{
    Arena *arena = text->arena;
    bool *taken = arena_alloc(arena, known->faults.count, sizeof *taken);
    for (size_t i = 0; i < result->faults.count; i++) {
        const Fault *fault = &result->faults.items[i];
        const Fault *old = take_known(known, taken, fault);
        const char *growth = old ? fault_growth(arena, old, fault) : NULL;
        const char *joint = text->size > 0 ? "; " : "";
        if (growth)
            text_format(text, "%s%s, and %s", joint, fault_text(arena, fault), growth);
        if (old)
            continue;
        if (known->record == RECORD_ALL_FAULTS || !lay_behind_first_fault(known, result, fault))
            text_format(text, "%s%s, which is new", joint, fault_text(arena, fault));
        else if (fault->kind == FAULT_GOLDEN)
            vec_push(arena, &result->notes,
                     arena_format(arena,
                                  "%s, and the baseline has no figures for it; write a new one "
                                  "with --json",
                                  fault_text(arena, fault)));
    }
}

/* An output that lost its golden, or is gone, would otherwise look right or even fixed. */
static void add_dropped_outputs(Text *text, const Expectation *known, const Result *result)
{
    Strings judged = known->judged;
    const char *first_wrong = known->record == RECORD_FIRST_FAULT && known->faults.count > 0
                                  ? known->faults.items[0].name
                                  : NULL;
    if (first_wrong && judged.count == 0)
        vec_push(text->arena, &judged, first_wrong);
    for (size_t i = 0; i < judged.count; i++) {
        if (!strings_contain(&result->judged, judged.items[i]))
            text_format(text, "%sthe output '%s' is no longer judged", text->size > 0 ? "; " : "",
                        judged.items[i]);
    }
}

/* A flake is wrong by another amount each time, so only a steady failure has figures to keep to. */
static const char *find_worsening(Arena *arena, const Expectation *known, Result *result)
{
    Text text = {.arena = arena};
    if (known->status == STATUS_FAIL && result->status == STATUS_FAIL &&
        known->record != RECORD_STATUS)
        add_worse_faults(&text, known, result);
    if (result->measured)
        add_dropped_outputs(&text, known, result);
    return text.size > 0 ? text_string(&text) : NULL;
}

/* Two versions of the FFT round differently, so their errors agree less well than one version's. */
static const double growth_between_levels = 2;

static bool is_like_known(const Expectation *known, const Fault *fault)
{
    bool is_like = known->record == RECORD_STATUS;
    for (size_t i = 0; !is_like && i < known->faults.count; i++) {
        const Fault *old = &known->faults.items[i];
        is_like =
            old->kind == fault->kind &&
            (!old->measured || !fault->measured ||
             fault->difference.relative_l2 <= growth_between_levels * old->difference.relative_l2);
    }
    return is_like;
}

/* The results of a case stand together. */
static const Result *at_other_level(const Report *report, size_t index, Level level)
{
    const Result *results = report->results.items;
    for (size_t i = index; i-- > 0 && results[i].subject == results[index].subject;) {
        if (results[i].stage == check_stage_of_level(level))
            return &results[i];
    }
    return NULL;
}

/* A baseline from before gles31 cannot list that level. An FFT that is known to fail at every other
 * level that runs it, as by a wrong golden, may fail alike there. */
static bool fails_as_at_other_levels(const Baseline *baseline, const char *name,
                                     const Report *report, size_t index)
{
    const Result *result = &report->results.items[index];
    if (result->stage != check_stage_of_level(LEVEL_GLES31) || result->faults.count == 0)
        return false;
    bool is_like = false;
    for (Level level = 0; level < PIPELINE_LEVEL_COUNT; level++) {
        const Expectation *known = baseline_find(baseline, name, check_stage_of_level(level));
        const Result *now = at_other_level(report, index, level);
        if (now && now->status == STATUS_UNSUPPORTED)
            continue;
        if (!known || known->status != STATUS_FAIL || (now && now->status != STATUS_FAIL))
            return false;
        is_like = is_like || is_like_known(known, &result->faults.items[0]);
    }
    return is_like;
}

/* What the baseline does not list is expected not to fail. */
static Status expect_unlisted(const Baseline *baseline, const char *name, const Report *report,
                              size_t index)
{
    const Status status = report->results.items[index].status;
    if (!status_is_failure(status))
        return status;
    return fails_as_at_other_levels(baseline, name, report, index) ? STATUS_FAIL : STATUS_PASS;
}

void baseline_apply(Arena *arena, const Baseline *baseline, Report *report)
{
    report->has_baseline = true;
    for (size_t i = 0; i < report->results.count; i++) {
        Result *result = &report->results.items[i];
        /* A report holds a name as it was cleaned for JSON. */
        const char *name = markup_clean(arena, result->subject->name);
        const Expectation *known = baseline_find(baseline, name, result->stage);
        result->expected = known ? known->status : expect_unlisted(baseline, name, report, i);
        result->worsening = known ? find_worsening(arena, known, result) : NULL;
        result->change = result->worsening ? CHANGE_REGRESSION
                                           : change_between(result->expected, result->status);
    }
}
