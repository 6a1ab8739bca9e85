/* The report for CI servers: one test suite a stage, with the drivers as its properties. */
#include "conformance/harness/baseline.h"
#include "conformance/markup.h"
#include "conformance/report/report.h"

#include <string.h>

typedef enum JunitOutcome {
    OUTCOME_PASSED,
    OUTCOME_SKIPPED,
    OUTCOME_FAILURE,
    OUTCOME_ERROR,
    OUTCOME_COUNT,
} JunitOutcome;

/* A server should turn red just when the check does. */
static JunitOutcome outcome_of(const Report *report, const Result *result)
{
    if (result->is_owed)
        return OUTCOME_ERROR;
    if (result->status == STATUS_PASS && result->change != CHANGE_REGRESSION)
        return OUTCOME_PASSED;
    if (report->has_baseline ? result->change != CHANGE_REGRESSION
                             : result->status == STATUS_UNSUPPORTED)
        return OUTCOME_SKIPPED;
    return result->status >= STATUS_TIMEOUT ? OUTCOME_ERROR : OUTCOME_FAILURE;
}

static void add_outcome(Text *text, const Report *report, const Result *result,
                        JunitOutcome outcome)
{
    static const char *const elements[OUTCOME_COUNT] = {NULL, "skipped", "failure", "error"};
    Arena *arena = text->arena;
    const char *message = result_reason(arena, result);
    const char *first_line = arena_copy(arena, message, strcspn(message, "\n"));
    const char *type = result->status == STATUS_PASS ? "regression" : status_name(result->status);
    text_format(text, "      <%s ", elements[outcome]);
    if (outcome != OUTCOME_SKIPPED)
        text_format(text, "type=\"%s\" ", type);
    text_format(text, "message=\"%s: %s\">%s\n%s\nrepeat: %s</%s>\n", type,
                markup_escape(arena, first_line), markup_escape(arena, message),
                markup_escape(arena, result->diagnosis),
                markup_escape(arena, report_repeat_command(arena, report, result)),
                elements[outcome]);
}

static void add_test_case(Text *text, const Report *report, const Result *result)
{
    Arena *arena = text->arena;
    const JunitOutcome outcome = outcome_of(report, result);
    text_format(text, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"",
                check_stage_name(result->stage), markup_escape(arena, result->subject->name),
                result->seconds);
    if (outcome == OUTCOME_PASSED && result->unjudged.count == 0) {
        text_add(text, "/>\n");
        return;
    }
    text_add(text, ">\n");
    if (outcome != OUTCOME_PASSED)
        add_outcome(text, report, result, outcome);
    if (result->unjudged.count > 0)
        text_format(text, "      <system-out>unjudged: no golden for %s</system-out>\n",
                    markup_escape(arena, quoted_names(arena, &result->unjudged)));
    text_add(text, "    </testcase>\n");
}

static void add_vanished(Text *text, const Vanished *lost)
{
    text_format(text,
                "    <testcase classname=\"%s\" name=\"%s\" time=\"0\">\n"
                "      <failure type=\"vanished\" message=\"vanished: it was %s in the "
                "baseline\"/>\n    </testcase>\n",
                check_stage_name(lost->stage), markup_escape(text->arena, lost->name),
                status_name(lost->expected));
}

static void add_properties(Text *text, const Report *report)
{
    text_format(text, "    <properties>\n      <property name=\"format\" value=\"%d\"/>\n",
                REPORT_FORMAT_VERSION);
    text_add(text, "      <property name=\"glstep\" value=\"" PACKAGE_VERSION "\"/>\n");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const DriverInfo *driver = report->drivers[level];
        if (driver)
            text_format(text, "      <property name=\"driver.%s\" value=\"%s; %s; %s\"/>\n",
                        level_name(level), markup_escape(text->arena, driver->vendor),
                        markup_escape(text->arena, driver->renderer),
                        markup_escape(text->arena, driver->version));
    }
    text_add(text, "    </properties>\n");
}

/* Counts one stage's results, or all for CHECK_STAGE_COUNT. Returns NULL if there are none. */
static const char *count_attributes(Arena *arena, const Report *report, CheckStage stage)
{
    size_t counts[OUTCOME_COUNT] = {0};
    size_t total = 0;
    double seconds = 0;
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (stage != CHECK_STAGE_COUNT && result->stage != stage)
            continue;
        counts[outcome_of(report, result)]++;
        total++;
        seconds += result->seconds;
    }
    for (size_t i = 0; i < report->vanished.count; i++) {
        const bool counted = stage == CHECK_STAGE_COUNT || report->vanished.items[i].stage == stage;
        counts[OUTCOME_FAILURE] += counted;
        total += counted;
    }
    if (total == 0 && stage != CHECK_STAGE_COUNT)
        return NULL;
    return arena_format(
        arena, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\"", total,
        counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR], counts[OUTCOME_SKIPPED], seconds);
}

const char *report_junit(Arena *arena, const Report *report)
{
    Text text = {.arena = arena};
    text_format(&text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"glstep\" %s>\n",
                count_attributes(arena, report, CHECK_STAGE_COUNT));
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        const char *counts = count_attributes(arena, report, stage);
        if (!counts)
            continue;
        text_format(&text, "  <testsuite name=\"%s\" %s>\n", check_stage_name(stage), counts);
        add_properties(&text, report);
        for (size_t i = 0; i < report->results.count; i++) {
            if (report->results.items[i].stage == stage)
                add_test_case(&text, report, &report->results.items[i]);
        }
        for (size_t i = 0; i < report->vanished.count; i++) {
            if (report->vanished.items[i].stage == stage)
                add_vanished(&text, &report->vanished.items[i]);
        }
        text_add(&text, "  </testsuite>\n");
    }
    text_add(&text, "</testsuites>\n");
    return text_string(&text);
}
