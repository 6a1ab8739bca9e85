#include "conformance/harness/baseline.h"

#include "core/base/file.h"
#include "core/base/unicode.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static int compare_expectations(const void *first, const void *second)
{
    const Expectation *a = first;
    const Expectation *b = second;
    const int names = strcmp(a->name, b->name);
    return names != 0 ? names : (int)a->stage - (int)b->stage;
}

static bool read_expectation(Arena *arena, json_t *item, Expectation *expectation, Error *error)
{
    const char *name = json_string_value(json_object_get(item, "case"));
    const char *stage = json_string_value(json_object_get(item, "stage"));
    const char *status = json_string_value(json_object_get(item, "status"));
    if (!name || !stage || !status)
        return fail(error, ERROR_INPUT, "it needs the strings 'case', 'stage' and 'status'");
    if (strstr(name, REPLACEMENT_CHARACTER))
        return fail(error, ERROR_INPUT, "the case '%s' is not UTF-8\n  " ENCODING_HINT, name);
    expectation->name = arena_string(arena, name);
    for (Status each = 0; each < STATUS_COUNT; each++) {
        expectation->status = each;
        if (string_equal(status, status_name(each)))
            return check_stage_parse(stage, &expectation->stage, error);
    }
    return fail(error, ERROR_INPUT,
                "the status '%s' is not pass, fail, unsupported, crash, timeout or flake", status);
}

static bool read_baseline(Arena *arena, json_t *root, Baseline *baseline, Error *error)
{
    json_t *results = json_object_get(root, "results");
    json_t *version = json_object_get(root, "version");
    if (!json_is_array(results) || !json_is_integer(version))
        return fail(error, ERROR_INPUT, "it has no 'version' or no list of 'results'");
    if (json_integer_value(version) != REPORT_FORMAT_VERSION)
        return fail(error, ERROR_INPUT, "it has format version %lld, and this glstep reads %d",
                    (long long)json_integer_value(version), REPORT_FORMAT_VERSION);
    for (size_t i = 0; i < json_array_size(results); i++) {
        Expectation expectation;
        if (!read_expectation(arena, json_array_get(results, i), &expectation, error)) {
            error_prefix(error, "result %zu", i + 1);
            return false;
        }
        vec_push(arena, baseline, expectation);
    }
    if (baseline->count > 0)
        qsort(baseline->items, baseline->count, sizeof *baseline->items, compare_expectations);
    for (size_t i = 1; i < baseline->count; i++) {
        const Expectation *one = &baseline->items[i];
        if (compare_expectations(one - 1, one) == 0 && one[-1].status != one->status)
            return fail(error, ERROR_INPUT, "it has two statuses for %s at %s", one->name,
                        check_stage_name(one->stage));
    }
    return true;
}

bool baseline_parse(Arena *arena, const char *file, Bytes contents, Baseline *baseline,
                    Error *error)
{
    const Bytes text = utf8_repair(arena, unicode_to_utf8(arena, contents));
    json_error_t problem;
    json_t *root = json_loadb(text.data, text.size, 0, &problem);
    const bool ok = root && read_baseline(arena, root, baseline, error);
    if (!root) {
        const Location place = {file, problem.line > 0 ? (unsigned)problem.line : 0,
                                problem.column > 0 ? (unsigned)problem.column : 0};
        error_set_at(error, ERROR_INPUT, place, "%s", problem.text);
    } else if (!ok) {
        error->kind = ERROR_INPUT;
        error_prefix(error, "%s", file);
    }
    if (!ok)
        error_hint(error, "a baseline is a file that 'glstep check --json' wrote");
    json_decref(root);
    return ok;
}

bool baseline_load(Arena *arena, const char *path, Baseline *baseline, Error *error)
{
    Bytes contents;
    return file_read(arena, path, BASELINE_MAX_BYTES, &contents, error) &&
           baseline_parse(arena, path, contents, baseline, error);
}

static Change change_between(Status expected, Status status)
{
    /* A known flake shows as any of these three. */
    if (expected == status ||
        (expected == STATUS_FLAKE && (status == STATUS_PASS || status == STATUS_FAIL)))
        return CHANGE_NONE;
    return status == STATUS_PASS ? CHANGE_FIX : CHANGE_REGRESSION;
}

void baseline_apply(const Baseline *baseline, Report *report)
{
    report->has_baseline = true;
    for (size_t i = 0; i < report->results.count; i++) {
        Result *result = &report->results.items[i];
        const Expectation key = {.name = result->subject->name, .stage = result->stage};
        const Expectation *found =
            baseline->count > 0
                ? bsearch(&key, baseline->items, baseline->count, sizeof key, compare_expectations)
                : NULL;
        /* What the baseline does not list is expected not to fail. */
        const Status unlisted = status_is_failure(result->status) ? STATUS_PASS : result->status;
        result->expected = found ? found->status : unlisted;
        result->change = change_between(result->expected, result->status);
    }
}
