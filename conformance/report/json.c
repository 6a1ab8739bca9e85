/* The report for programs, which is also a later check's baseline. */
#include "conformance/report/json.h"
#include "conformance/harness/baseline.h"
#include "conformance/markup.h"
#include "conformance/report/report.h"

json_t *text_json(Arena *arena, const char *text)
{
    return json_string(markup_clean(arena, text));
}

json_t *difference_json(const Difference *difference)
{
    return json_pack("{s:o, s:o, s:o, s:I, s:I}", "relative_l2",
                     json_finite(difference->relative_l2), "max_absolute",
                     json_finite(difference->max_absolute), "max_ulp",
                     json_finite(difference->max_ulp), "differing",
                     (json_int_t)difference->differing, "count", (json_int_t)difference->count);
}

/* A tolerance of 0 stands under the name that its case gave it. */
json_t *tolerance_json(Tolerance tolerance, bool is_absolute)
{
    json_t *object = json_object();
    if (tolerance.absolute > 0 || tolerance.relative > 0 || tolerance_is_for_pictures(tolerance) ||
        is_absolute)
        json_object_set_new(object, "absolute", json_finite(tolerance.absolute));
    if (tolerance.l2 > 0 || json_object_size(object) == 0)
        json_object_set_new(object, "relative_l2", json_finite(tolerance.l2));
    if (tolerance.relative > 0)
        json_object_set_new(object, "relative", json_finite(tolerance.relative));
    if (tolerance.edges > 0)
        json_object_set_new(object, "edges", json_finite(tolerance.edges));
    if (tolerance.flips > 0)
        json_object_set_new(object, "flips", json_finite(tolerance.flips));
    if (tolerance.coverage > 0)
        json_object_set_new(object, "coverage", json_finite(tolerance.coverage));
    return object;
}

json_t *strings_json(Arena *arena, const Strings *strings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(list, text_json(arena, strings->items[i]));
    return list;
}

static json_t *origin_json(Arena *arena, const CaseOrigin *origin)
{
    json_t *object = json_pack("{s:b}", "on_request", origin->on_request);
    if (origin->operand) {
        json_object_set_new(object, "operand", text_json(arena, origin->operand));
        json_object_set_new(object, "file", text_json(arena, origin->file));
    }
    return object;
}

static json_t *fault_json(Arena *arena, const Fault *fault)
{
    json_t *item = json_pack("{s:s}", "kind", fault_kind_names.items[fault->kind]);
    if (fault->name)
        json_object_set_new(item, "name", text_json(arena, fault->name));
    if (fault->measured)
        json_object_set_new(item, "error", difference_json(&fault->difference));
    if (fault->wrong > 0) {
        json_t *ranked = json_array();
        for (size_t i = 0; i < fault->ranked.count; i++)
            json_array_append_new(ranked, json_finite(fault->ranked.items[i]));
        json_object_set_new(item, "wrong", json_integer((json_int_t)fault->wrong));
        json_object_set_new(item, "ranked_errors", ranked);
        json_object_set_new(item, "first_wrong", json_integer((json_int_t)fault->first_wrong));
        json_object_set_new(item, "last_wrong", json_integer((json_int_t)fault->last_wrong));
    }
    return item;
}

static void add_findings(Arena *arena, const Result *result, json_t *item)
{
    if (result->judged.count > 0)
        json_object_set_new(item, "judged", strings_json(arena, &result->judged));
    if (result->unjudged.count > 0)
        json_object_set_new(item, "unjudged", strings_json(arena, &result->unjudged));
    if (result->agreements.count > 0)
        json_object_set_new(item, "agreements", strings_json(arena, &result->agreements));
    if (result->notes.count > 0)
        json_object_set_new(item, "notes", strings_json(arena, &result->notes));
    if (result->faults.count > 0) {
        json_t *faults = json_array();
        for (size_t i = 0; i < result->faults.count; i++)
            json_array_append_new(faults, fault_json(arena, &result->faults.items[i]));
        json_object_set_new(item, "faults", faults);
    }
    if (result->culprit)
        json_object_set_new(item, "culprit", text_json(arena, result->culprit));
}

static json_t *result_json(Arena *arena, const Report *report, const Result *result)
{
    static const char *const changes[CHANGE_COUNT] = {"none", "regression", "fix"};
    json_t *item = json_pack(
        "{s:o, s:s, s:s, s:o, s:o}", "case", text_json(arena, result->subject->name), "stage",
        check_stage_name(result->stage), "status", status_name(result->status), "group",
        text_json(arena, result->subject->group), "seconds", json_finite(result->seconds));
    json_object_set_new(item, "origin", origin_json(arena, &result->origin));
    if (case_points(result->subject) > 0)
        json_object_set_new(item, "points", json_integer((json_int_t)case_points(result->subject)));
    if (result->measured) {
        json_object_set_new(item, "error", difference_json(&result->verdict.difference));
        json_object_set_new(item, "tolerance",
                            tolerance_json(result->tolerance, result->subject->bounds_each_value));
    }
    if (result->compared)
        json_object_set_new(item, "step_difference", difference_json(&result->step_difference));
    add_findings(arena, result, item);
    if (result->message)
        json_object_set_new(item, "reason", text_json(arena, result->message));
    if (result->diagnosis)
        json_object_set_new(item, "diagnosis", text_json(arena, result->diagnosis));
    if (status_is_failure(result->status))
        json_object_set_new(item, "repeat",
                            text_json(arena, report_repeat_command(arena, report, result)));
    if (report->has_baseline) {
        json_object_set_new(item, "expected", json_string(status_name(result->expected)));
        json_object_set_new(item, "change", json_string(changes[result->change]));
    }
    if (result->worsening)
        json_object_set_new(item, "worsening", text_json(arena, result->worsening));
    return item;
}

static json_t *vanished_json(Arena *arena, const Report *report)
{
    json_t *list = json_array();
    for (size_t i = 0; i < report->vanished.count; i++) {
        const Vanished *lost = &report->vanished.items[i];
        json_array_append_new(list,
                              json_pack("{s:o, s:s, s:s}", "case", text_json(arena, lost->name),
                                        "stage", check_stage_name(lost->stage), "expected",
                                        status_name(lost->expected)));
    }
    return list;
}

static json_t *drivers_json(Arena *arena, const Report *report)
{
    json_t *drivers = json_object();
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const DriverInfo *driver = report->drivers[level];
        if (driver)
            json_object_set_new(drivers, level_name(level),
                                json_pack("{s:o, s:o, s:o}", "vendor",
                                          text_json(arena, driver->vendor), "renderer",
                                          text_json(arena, driver->renderer), "version",
                                          text_json(arena, driver->version)));
    }
    return drivers;
}

const char *report_json(Arena *arena, const Report *report)
{
    const Tally tally = report_tally(report);
    json_t *summary = json_object();
    for (Status status = 0; status < STATUS_COUNT; status++)
        json_object_set_new(summary, status_name(status),
                            json_integer((json_int_t)tally.statuses[status]));
    json_t *results = json_array();
    for (size_t i = 0; i < report->results.count; i++)
        json_array_append_new(results, result_json(arena, report, &report->results.items[i]));
    json_t *root =
        json_pack("{s:i, s:s, s:o, s:o, s:o, s:o}", "version", REPORT_FORMAT_VERSION, "glstep",
                  PACKAGE_VERSION, "drivers", drivers_json(arena, report), "seconds",
                  json_finite(report->seconds), "summary", summary, "results", results);
    if (report->profile)
        json_object_set_new(root, "profile", text_json(arena, report->profile));
    if (report->has_baseline)
        json_object_set_new(root, "vanished", vanished_json(arena, report));
    return json_finish(arena, root, JSON_INDENT(1) | JSON_REAL_PRECISION(9)).data;
}
