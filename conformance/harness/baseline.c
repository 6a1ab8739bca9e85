#include "conformance/harness/baseline.h"

#include "core/base/file.h"
#include "core/base/unicode.h"

#include <jansson.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int compare_expectations(const void *first, const void *second)
{
    const Expectation *a = first;
    const Expectation *b = second;
    const int names = strcmp(a->name, b->name);
    return names != 0 ? names : (int)a->stage - (int)b->stage;
}

static const char *read_string(Arena *arena, json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? arena_string(arena, string) : NULL;
}

/* A report writes an infinite figure as null. One that was cut out sets no limit either. */
static bool read_figure(json_t *value, double *figure, Error *error)
{
    *figure = json_is_number(value) ? json_number_value(value) : (double)INFINITY;
    return ((!value || json_is_null(value) || json_is_number(value)) && *figure >= 0) ||
           fail(error, ERROR_INPUT, "an error's figures must be null, or numbers from 0 up");
}

static bool read_count(json_t *value, size_t *count, Error *error)
{
    double figure;
    const bool ok = read_figure(value, &figure, error);
    *count = ok && figure <= ARRAY_MAX_SCALARS ? (size_t)figure : SIZE_MAX;
    return ok;
}

static bool read_difference(json_t *object, Fault *fault, Error *error)
{
    Difference *difference = &fault->difference;
    fault->measured = object != NULL;
    if (object && !json_is_object(object))
        return fail(error, ERROR_INPUT, "an error must be an object of figures");
    return read_figure(json_object_get(object, "relative_l2"), &difference->relative_l2, error) &&
           read_figure(json_object_get(object, "max_absolute"), &difference->max_absolute, error) &&
           read_count(json_object_get(object, "differing"), &difference->differing, error);
}

static bool read_fault(Arena *arena, json_t *item, Fault *fault, Error *error)
{
    const char *kind = json_string_value(json_object_get(item, "kind"));
    const int found = kind ? names_find(&fault_kind_names, kind) : -1;
    if (found < 0) {
        names_report_unknown(&fault_kind_names, kind ? kind : "", (Location){0}, error);
        return false;
    }
    *fault = (Fault){(FaultKind)found, .name = read_string(arena, item, "name")};
    json_t *ranked = json_object_get(item, "ranked_errors");
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        double figure;
        if (!read_figure(json_array_get(ranked, i), &figure, error))
            return false;
        vec_push(arena, &fault->ranked, figure);
    }
    json_t *first_wrong = json_object_get(item, "first_wrong");
    return read_count(json_object_get(item, "wrong"), &fault->wrong, error) &&
           (!first_wrong || read_count(first_wrong, &fault->first_wrong, error)) &&
           read_count(json_object_get(item, "last_wrong"), &fault->last_wrong, error) &&
           read_difference(json_object_get(item, "error"), fault, error);
}

/* A report with no 'faults' stopped at a result's first fault, and named it only in 'reason'. */
static bool read_first_fault(Arena *arena, json_t *item, Expectation *expectation, Error *error)
{
    const char *reason = json_string_value(json_object_get(item, "reason"));
    const char *name_end =
        reason && reason[0] == '\'' ? strstr(reason + 1, "' differs from its golden") : NULL;
    const bool by_step = reason && string_starts_with(reason, "the step changed");
    expectation->record = RECORD_FIRST_FAULT;
    if (reason && !name_end && !by_step)
        return true;
    Fault fault = {.kind = by_step ? FAULT_STEP : FAULT_GOLDEN};
    fault.name = name_end ? arena_copy(arena, reason + 1, (size_t)(name_end - reason - 1)) : NULL;
    if (!read_difference(json_object_get(item, by_step ? "step_difference" : "error"), &fault,
                         error))
        return false;
    vec_push(arena, &expectation->faults, fault);
    return true;
}

static bool read_faults(Arena *arena, json_t *item, Expectation *expectation, Error *error)
{
    json_t *faults = json_object_get(item, "faults");
    if (!faults)
        return expectation->status != STATUS_FAIL || !json_object_get(item, "error") ||
               read_first_fault(arena, item, expectation, error);
    if (!json_is_array(faults))
        return fail(error, ERROR_INPUT, "'faults' must be a list");
    expectation->record = RECORD_ALL_FAULTS;
    for (size_t i = 0; i < json_array_size(faults); i++) {
        Fault fault;
        if (!read_fault(arena, json_array_get(faults, i), &fault, error))
            return false;
        vec_push(arena, &expectation->faults, fault);
    }
    return true;
}

static bool read_details(Arena *arena, json_t *item, Expectation *expectation, Error *error)
{
    json_t *origin = json_object_get(item, "origin");
    expectation->origin =
        (CaseOrigin){read_string(arena, origin, "operand"), read_string(arena, origin, "file"),
                     json_is_true(json_object_get(origin, "on_request"))};
    expectation->has_origin = json_is_object(origin);
    if (expectation->origin.operand && !expectation->origin.file)
        return fail(error, ERROR_INPUT, "its 'origin' has an 'operand', but no 'file'");
    json_t *judged = json_object_get(item, "judged");
    for (size_t i = 0; i < json_array_size(judged); i++) {
        const char *name = json_string_value(json_array_get(judged, i));
        if (!name)
            return fail(error, ERROR_INPUT, "'judged' must list the names of outputs");
        vec_push(arena, &expectation->judged, arena_string(arena, name));
    }
    return read_faults(arena, item, expectation, error);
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
            return check_stage_parse(stage, &expectation->stage, error) &&
                   read_details(arena, item, expectation, error);
    }
    return fail(error, ERROR_INPUT,
                "the status '%s' is not pass, fail, unsupported, crash, timeout or flake", status);
}

static bool read_baseline(Arena *arena, json_t *root, Baseline *baseline, Error *error)
{
    json_t *results = json_object_get(root, "results");
    json_t *version = json_object_get(root, "version");
    if (json_is_integer(version) && json_integer_value(version) != REPORT_FORMAT_VERSION)
        return fail(error, ERROR_INPUT, "it has format version %lld, and this glstep reads %d",
                    (long long)json_integer_value(version), REPORT_FORMAT_VERSION);
    if (!json_is_array(results) || !json_is_integer(version))
        return fail(error, ERROR_INPUT, "it has no 'version' or no list of 'results'");
    for (size_t i = 0; i < json_array_size(results); i++) {
        Expectation expectation = {0};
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

const Expectation *baseline_find(const Baseline *baseline, const char *name, CheckStage stage)
{
    const Expectation key = {.name = name, .stage = stage};
    return baseline->count > 0
               ? bsearch(&key, baseline->items, baseline->count, sizeof key, compare_expectations)
               : NULL;
}
