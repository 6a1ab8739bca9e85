/* Finds the results that a baseline has and a check asks for, but that no case gives any more. */
#include "conformance/harness/baseline.h"
#include "conformance/markup.h"
#include "core/base/file.h"
#include "core/base/map.h"

#include <string.h>

/* What this check has, under the names that a report gives the cases. */
typedef struct Roster {
    Arena *arena;
    const CheckPlan *plan;
    Map cases;        /* every loaded case, chosen or not */
    Map jobs;         /* of every shard */
    Strings operands; /* the user's paths that brought cases */
    Map searched;     /* the baseline's paths that this check searches too, here or elsewhere */
    Map familiar;     /* the operands that the baseline has too */
    bool has_suite;   /* a path brought more than its own pipeline */
    bool has_known_case;
} Roster;

/* The part of `file` below the folder `operand`: "" for the operand itself, NULL if outside. */
static const char *path_below(const char *operand, const char *file)
{
    if (!string_starts_with(file, operand))
        return NULL;
    const char *rest = file + strlen(operand);
    if (*rest && *rest != '/' && !string_ends_with(operand, "/"))
        return NULL;
    return rest + strspn(rest, "/");
}

static bool is_lone_pipeline(Arena *arena, const Case *subject)
{
    return string_equal(subject->location.file,
                        case_of_pipeline(arena, subject->operand)->location.file) &&
           subject->location.line == 0;
}

static void add_pool(Roster *roster, const CasePool *pool)
{
    Arena *arena = roster->arena;
    for (size_t i = 0; i < pool->cases.count; i++) {
        Case *subject = pool->cases.items[i];
        map_put(arena, &roster->cases, markup_clean(arena, subject->name), subject);
        if (!subject->operand)
            continue;
        strings_add_once(arena, &roster->operands, subject->operand);
        roster->has_suite |= !is_lone_pipeline(arena, subject);
    }
}

/* Whether `subject` stands in its folder where the baseline's case of that name stood in its own.
 * A lone pipeline tells nothing, since it may be one part of the old folder. */
static bool has_same_place(Arena *arena, const Case *subject, const CaseOrigin *origin)
{
    const char *place = path_below(subject->operand, subject->location.file);
    return place && string_equal(place, path_below(origin->operand, origin->file)) &&
           !is_lone_pipeline(arena, subject);
}

/* A path of the baseline is searched if it is an operand, or if an operand that the baseline does
 * not know is a copy of it, as in another checkout. */
static void match_operands(Roster *roster, const Baseline *baseline)
{
    Arena *arena = roster->arena;
    Map seen = {0};
    for (size_t i = 0; i < baseline->count; i++) {
        const char *old = baseline->items[i].origin.operand;
        if (!old || map_get(&seen, old))
            continue;
        map_put(arena, &seen, old, roster);
        for (size_t j = 0; j < roster->operands.count; j++) {
            if (path_same(old, roster->operands.items[j])) {
                map_put(arena, &roster->searched, old, roster);
                map_put(arena, &roster->familiar, roster->operands.items[j], roster);
            }
        }
    }
    for (size_t i = 0; i < baseline->count; i++) {
        const Expectation *known = &baseline->items[i];
        const Case *subject = map_get(&roster->cases, known->name);
        if (!subject || !subject->operand)
            continue;
        roster->has_known_case = true;
        if (known->origin.operand && !map_get(&roster->familiar, subject->operand) &&
            has_same_place(arena, subject, &known->origin))
            map_put(arena, &roster->searched, known->origin.operand, roster);
    }
}

/* The folder that holds a path, or holds the folder of a path that is a case's own file. */
static const char *parent_of(Arena *arena, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *folder = path_folder(arena, arena_copy(arena, path, length));
    return string_ends_with(path, "/pipeline.yaml") ? path_folder(arena, folder) : folder;
}

/* A file that is gone from below an operand was searched for too. So was an operand that is gone
 * from beside one, since a shell's wildcard no longer lists it. */
static bool searches_origin(const Roster *roster, const CaseOrigin *origin)
{
    bool searched = map_get(&roster->searched, origin->operand) != NULL;
    for (size_t i = 0; i < roster->operands.count && !searched; i++) {
        const char *operand = roster->operands.items[i];
        searched = (path_below(operand, origin->file) && !path_exists(origin->file)) ||
                   (!path_exists(origin->operand) && map_get(&roster->familiar, operand) &&
                    path_same(parent_of(roster->arena, operand),
                              parent_of(roster->arena, origin->operand)));
    }
    return searched;
}

/* A case has its operand before its name only while another operand has a case of that name. */
static bool has_lost_prefix(const Roster *roster, const Expectation *known)
{
    const char *name = path_below(known->origin.operand, known->name);
    const Case *subject = name ? map_get(&roster->cases, name) : NULL;
    return subject && path_same(subject->location.file, known->origin.file);
}

/* A pattern that is a case's whole name chooses that case alone. */
static bool pool_asks_for(const Roster *roster, const CasePool *pool, const Expectation *known)
{
    if (!pool->is_used)
        return false;
    const bool by_default = !known->origin.on_request || roster->plan->selection.everything;
    const Case lost = {.name = known->name};
    for (size_t i = 0; i < pool->patterns.count; i++) {
        const char *pattern = pool->patterns.items[i];
        if (string_equal(pattern, known->name) ||
            (by_default && !map_get(&roster->cases, pattern) && case_matches(&lost, pattern)))
            return true;
    }
    return by_default && pool->patterns.count == 0;
}

static bool has_vanished(const Roster *roster, const Expectation *known)
{
    const CheckPlan *plan = roster->plan;
    const CheckJob *job = map_get(&roster->jobs, known->name);
    if (!plan->selection.stages[known->stage] || (job && job->stages[known->stage]))
        return false;
    if (known->has_origin && known->origin.operand)
        return pool_asks_for(roster, &plan->own, known) &&
               searches_origin(roster, &known->origin) && !has_lost_prefix(roster, known);
    if (known->has_origin)
        return pool_asks_for(roster, &plan->corpus, known);
    /* With no origin, a case that is still there may have been run only on request. One that is not
     * is taken to belong with the cases that the baseline shares with this check. */
    if (map_get(&roster->cases, known->name))
        return false;
    return pool_asks_for(roster, &plan->corpus, known) ||
           (roster->has_suite && roster->has_known_case &&
            pool_asks_for(roster, &plan->own, known));
}

void baseline_find_vanished(Arena *arena, const Baseline *baseline, const CheckPlan *plan,
                            Report *report)
{
    Arena scratch = {0};
    Roster roster = {.arena = &scratch, .plan = plan};
    add_pool(&roster, &plan->corpus);
    add_pool(&roster, &plan->own);
    for (size_t i = 0; i < plan->all.count; i++)
        map_put(&scratch, &roster.jobs, markup_clean(&scratch, plan->all.items[i].subject->name),
                &plan->all.items[i]);
    match_operands(&roster, baseline);
    for (size_t i = 0; i < baseline->count; i++) {
        const Expectation *known = &baseline->items[i];
        if (has_vanished(&roster, known))
            vec_push(arena, &report->vanished,
                     (Vanished){known->name, known->stage, known->status});
    }
    arena_free(&scratch);
}
