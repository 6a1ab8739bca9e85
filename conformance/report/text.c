/* The report for a terminal. */
#include "conformance/markup.h"
#include "conformance/report/causes.h"
#include "conformance/report/report.h"
#include "core/base/map.h"

#include <math.h>
#include <string.h>

/* "1.2e-7": a table of fourteen columns has no room for the exponent's zero. */
static const char *short_number(Arena *arena, double value)
{
    if (value == 0)
        return "0";
    char *text = arena_format(arena, "%.1e", value);
    char *zero = strstr(text, "e-0") ? strstr(text, "e-0") : strstr(text, "e+0");
    if (zero)
        memmove(zero + 2, zero + 3, strlen(zero + 3) + 1);
    return text;
}

const char *report_cell_text(Arena *arena, const Tally *tally)
{
    static const char *const words[STATUS_COUNT] = {
        [STATUS_UNSUPPORTED] = "n/a", [STATUS_FLAKE] = "FLAKE", [STATUS_FAIL] = "FAIL",
        [STATUS_TIMEOUT] = "TIMEOUT", [STATUS_CRASH] = "CRASH",
    };
    if (tally->total == 0)
        return "-";
    if (tally->worst != STATUS_PASS)
        return words[tally->worst];
    return arena_format(arena, "%s%s", short_number(arena, tally->worst_error),
                        tally->statuses[STATUS_UNSUPPORTED] > 0 ? "*" : "");
}

static void add_drivers(Text *text, const Report *report)
{
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const DriverInfo *driver = report->drivers[level];
        if (driver)
            text_format(text, "%-6s %s, %s\n", level_name(level), driver->renderer,
                        driver->version);
    }
}

static int column_width(CheckStage stage)
{
    const int name = (int)strlen(check_stage_name(stage));
    return name > 7 ? name : 7;
}

static void add_row(Text *text, const GroupTable *table, const GroupRow *row, int width)
{
    text_format(text, "%-*s %5zu", width, row->name, row->cases);
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        if (table->all.cells[stage].total > 0)
            text_format(text, " %*s", column_width(stage),
                        report_cell_text(text->arena, &row->cells[stage]));
    }
    text_add_char(text, '\n');
}

static void add_step_row(Text *text, const GroupTable *table, const char *title, int width)
{
    Text row = {.arena = text->arena};
    bool any = false;
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        const Tally *cell = &table->all.cells[stage];
        any |= cell->compared;
        if (cell->total > 0)
            text_format(&row, " %*s", column_width(stage),
                        !cell->compared ? "-"
                        : cell->worst_step_ulp < 1e6
                            ? arena_format(text->arena, "%.0f", cell->worst_step_ulp)
                            : short_number(text->arena, cell->worst_step_ulp));
    }
    if (any)
        text_format(text, "%-*s%s\n", width + 6, title, text_string(&row));
}

static void add_table(Text *text, const Report *report, const Tally *tally)
{
    const GroupTable table = report_groups(text->arena, report);
    const char *step_title = "ULP changed by step";
    int width = (int)strlen(step_title) - 6;
    for (size_t i = 0; i < table.rows.count; i++) {
        const int length = (int)strlen(table.rows.items[i].name);
        width = length > width ? length : width;
    }
    text_format(text, "\nWorst relative L2 error against the golden:\n%-*s cases", width, "");
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        if (table.all.cells[stage].total > 0)
            text_format(text, " %*s", column_width(stage), check_stage_name(stage));
    }
    text_add_char(text, '\n');
    for (size_t i = 0; i < table.rows.count; i++)
        add_row(text, &table, &table.rows.items[i], width);
    if (table.rows.count > 1)
        add_row(text, &table, &table.all, width);
    add_step_row(text, &table, step_title, width);
    if (tally->statuses[STATUS_UNSUPPORTED] > 0)
        text_add(text, "(n/a: unsupported; *: unsupported in part)\n");
}

static void add_indented(Text *text, const char *lines)
{
    for (const char *line = lines; line && *line;) {
        const size_t length = strcspn(line, "\n");
        text_add(text, length > 0 ? "    " : "");
        text_append(text, line, length);
        text_add_char(text, '\n');
        line += length + (line[length] == '\n');
    }
}

static bool same_reason(const Result *a, const Result *b)
{
    return a->status == STATUS_UNSUPPORTED && b->status == STATUS_UNSUPPORTED &&
           string_equal(a->message, b->message);
}

/* Each reason stands once, however many results it explains. */
static void add_unsupported(Text *text, const Report *report)
{
    bool *told = arena_alloc(text->arena, report->results.count, sizeof *told);
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *first = &report->results.items[i];
        if (told[i] || first->status != STATUS_UNSUPPORTED)
            continue;
        bool stages[CHECK_STAGE_COUNT] = {0};
        size_t others = 0;
        const Case *last = first->subject;
        for (size_t j = i; j < report->results.count; j++) {
            const Result *result = &report->results.items[j];
            if (!same_reason(first, result))
                continue;
            told[j] = stages[result->stage] = true;
            others += result->subject != last;
            last = result->subject;
        }
        text_format(text, "\nunsupported: %s", first->subject->name);
        if (others > 0)
            text_format(text, " and %zu more", others);
        const char *joint = " at ";
        for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
            if (stages[stage])
                text_format(text, "%s%s", joint, check_stage_name(stage));
            joint = stages[stage] ? ", " : joint;
        }
        text_add_char(text, '\n');
        add_indented(text, first->message);
    }
}

static void add_unjudged(Text *text, const Report *report)
{
    const char *start = "\n";
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (result->unjudged.count == 0 || !report_starts_case(report, i))
            continue;
        text_format(text, "%sunjudged: %s: no golden for %s\n", start, result->subject->name,
                    quoted_names(text->arena, &result->unjudged));
        start = "";
    }
}

static void add_others(Text *text, const FailureGroup *group)
{
    enum { LINE_LENGTH = 100 };
    const Strings others = failure_group_others(text->arena, group);
    size_t line_start = text->size;
    for (size_t i = 0; i < others.count; i++) {
        if (i == 0) {
            text_add(text, "    also: ");
        } else if (text->size - line_start + strlen(others.items[i]) + 3 > LINE_LENGTH) {
            text_add(text, ";\n");
            line_start = text->size;
            text_add(text, "          ");
        } else {
            text_add(text, "; ");
        }
        text_add(text, others.items[i]);
    }
    text_add(text, others.count > 0 ? "\n" : "");
}

static void add_failures(Text *text, const Report *report, const FailureGroup *group)
{
    const Result *result = group->example;
    const Tally one = {.total = 1, .worst = result->status};
    const char *title = failure_group_title(text->arena, group);
    if (title)
        text_format(text, "\n%s", title);
    text_format(text, "\n%s %s at %s", report_cell_text(text->arena, &one), result->subject->name,
                check_stage_name(result->stage));
    const bool expected = report->has_baseline && result->change == CHANGE_NONE;
    text_add(text, expected ? " (as the baseline expects)\n" : "\n");
    add_indented(text, result->message);
    if (!expected)
        add_indented(text, result->diagnosis);
    text_format(text, "    repeat: %s\n", report_repeat_command(text->arena, report, result));
    add_others(text, group);
}

static void add_changes(Text *text, const Report *report, Change change, const char *word)
{
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (result->change == change)
            text_format(text, "%s: %s at %s: %s, was %s%s%s\n", word, result->subject->name,
                        check_stage_name(result->stage), status_name(result->status),
                        status_name(result->expected), result->worsening ? ": " : "",
                        result->worsening ? result->worsening : "");
    }
}

static void add_vanished(Text *text, const Report *report)
{
    for (size_t i = 0; i < report->vanished.count; i++) {
        const Vanished *lost = &report->vanished.items[i];
        text_format(text, "regression: %s at %s: vanished, was %s\n", lost->name,
                    check_stage_name(lost->stage), status_name(lost->expected));
    }
}

/* Each stands once, however many results have it. */
static void add_notes(Text *text, const Report *report)
{
    Map told = {0};
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        for (size_t n = 0; n < result->notes.count; n++) {
            if (!map_find(&told, bytes_of_string(result->notes.items[n])))
                text_format(text, "\nnote: %s: %s\n", result->subject->name,
                            result->notes.items[n]);
            map_put(text->arena, &told, result->notes.items[n], NULL);
        }
    }
}

const char *report_program_text(Arena *arena, const Result *result)
{
    enum { MAX_LISTED = 12 };
    Text text = {.arena = arena};
    const Strings *agreements = &result->agreements;
    for (size_t i = 0; i < agreements->count && i < MAX_LISTED; i++)
        text_format(&text, "%s\n", agreements->items[i]);
    if (agreements->count > MAX_LISTED)
        text_format(&text, "and %zu more agree\n", agreements->count - MAX_LISTED);
    if (result->unjudged.count > 0)
        text_format(&text, "unjudged: no golden for %s\n", quoted_names(arena, &result->unjudged));
    const ProgramCase *program = result->subject->program;
    const bool passes = result->status == STATUS_PASS;
    text_format(&text, "%s: %s %s %s\n",
                passes ? "PASS"
                       : report_cell_text(arena, &(Tally){.total = 1, .worst = result->status}),
                program->command.items[0], passes ? "agrees with" : "does not agree with",
                program->original);
    add_indented(&text, result->message);
    add_indented(&text, result->diagnosis);
    return markup_clean(arena, text_string(&text));
}

const char *report_text(Arena *arena, const Report *report)
{
    Text text = {.arena = arena};
    const Tally tally = report_tally(report);
    add_drivers(&text, report);
    if (report->profile)
        text_format(&text, "held to the profile %s\n", report->profile);
    add_table(&text, report, &tally);
    add_unsupported(&text, report);
    add_unjudged(&text, report);
    add_notes(&text, report);
    const FailureGroups groups = group_failures(arena, report);
    for (size_t i = 0; i < groups.count; i++) {
        if (status_is_failure(groups.items[i]->example->status))
            add_failures(&text, report, groups.items[i]);
    }
    text_add_char(&text, '\n');
    add_changes(&text, report, CHANGE_FIX, "fixed");
    add_changes(&text, report, CHANGE_REGRESSION, "regression");
    add_vanished(&text, report);
    text_format(&text, "%s in %.1f s", tally_text(arena, &tally), report->seconds);
    if (report->has_baseline)
        text_format(&text, "; against the baseline, %zu worse and %zu better",
                    tally.changes[CHANGE_REGRESSION], tally.changes[CHANGE_FIX]);
    text_add_char(&text, '\n');
    return markup_clean(arena, text_string(&text));
}
