#include "conformance/report/causes.h"

#include "core/base/map.h"

bool result_needs_attention(const Result *result)
{
    return status_is_failure(result->status) || result->change == CHANGE_REGRESSION;
}

static const char *group_key(Arena *arena, const Result *result)
{
    const char *cause = result->culprit_key ? result->culprit_key
                        : result->message   ? result->message
                                            : result->worsening;
    return arena_format(arena, "%d %d %s", (int)result->status, (int)result->change, cause);
}

FailureGroups group_failures(Arena *arena, const Report *report)
{
    FailureGroups groups = {0};
    Map by_key = {0};
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (!result_needs_attention(result))
            continue;
        const char *key = group_key(arena, result);
        FailureGroup *group = map_get(&by_key, key);
        if (!group) {
            group = arena_new(arena, FailureGroup);
            group->example = result;
            map_put(arena, &by_key, key, group);
            vec_push(arena, &groups, group);
        }
        const size_t count = group->members.count;
        group->cases += count == 0 || group->members.items[count - 1]->subject != result->subject;
        if (result_is_smaller(result, group->example))
            group->example = result;
        vec_push(arena, &group->members, result);
    }
    return groups;
}

const char *failure_group_title(Arena *arena, const FailureGroup *group)
{
    static const char *const verbs[STATUS_COUNT] = {
        [STATUS_PASS] = "are worse",   [STATUS_UNSUPPORTED] = "are unsupported",
        [STATUS_FLAKE] = "flake",      [STATUS_FAIL] = "fail",
        [STATUS_TIMEOUT] = "time out", [STATUS_CRASH] = "crash",
    };
    const Result *example = group->example;
    if (group->cases < 2)
        return NULL;
    return arena_format(arena, "%zu cases %s %s%s; smallest: %s", group->cases,
                        verbs[example->status], example->culprit ? "first in " : "in the same way",
                        example->culprit ? example->culprit : "", example->subject->name);
}

Strings failure_group_others(Arena *arena, const FailureGroup *group)
{
    Strings lines = {0};
    const Case *last = NULL;
    for (size_t i = 0; i < group->members.count; i++) {
        const Result *result = group->members.items[i];
        const char *stage = check_stage_name(result->stage);
        if (result == group->example)
            continue;
        if (lines.count > 0 && result->subject == last)
            lines.items[lines.count - 1] =
                arena_format(arena, "%s, %s", lines.items[lines.count - 1], stage);
        else
            vec_push(arena, &lines, arena_format(arena, "%s at %s", result->subject->name, stage));
        last = result->subject;
    }
    return lines;
}
