/* The report for a browser: one file, with no script and no link to anywhere else. */
#include "conformance/report/html.h"

#include "conformance/harness/baseline.h"
#include "conformance/markup.h"
#include "conformance/report/causes.h"
#include "conformance/report/report.h"

void html_add_head(Text *page, const char *title, int format_version)
{
    text_format(page,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; img-src data:\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta name=\"generator\" content=\"glstep " PACKAGE_VERSION
                ", report format %d\">\n"
                "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n"
                "<style>\n%s</style>\n</head>\n<body>\n",
                format_version, title, embedded_text(report_files, "report.css"));
}

static void add_count(Text *page, const char *style, size_t count, const char *label)
{
    text_format(page, "<li class=\"%s\"><b>%zu</b> %s</li>\n", count > 0 ? style : "none", count,
                label);
}

static void add_header(Text *page, const Report *report, const Tally *tally, size_t cases)
{
    text_format(
        page,
        "<header>\n<div><h1>glstep check</h1>\n<p>%zu case%s, %zu result%s, %.1f s</p></div>\n"
        "<ul id=\"counts\">\n",
        cases, plural(cases), tally->total, plural(tally->total), report->seconds);
    for (Status status = 0; status < STATUS_COUNT; status++)
        add_count(page, status_name(status), tally->statuses[status], status_name(status));
    if (tally->partly_judged > 0)
        add_count(page, "unjudged", tally->partly_judged, "with unjudged outputs");
    if (report->has_baseline) {
        add_count(page, "fail", tally->changes[CHANGE_REGRESSION], "regressed");
        add_count(page, "pass", tally->changes[CHANGE_FIX], "fixed");
    }
    text_add(page, "</ul>\n</header>\n<main>\n");
}

static void add_drivers(Text *page, const Report *report)
{
    text_add(page, "<section id=\"drivers\">\n<h2>Drivers</h2>\n<dl>\n");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const DriverInfo *driver = report->drivers[level];
        text_format(page, "<dt class=\"%s\">%s</dt>", level_name(level), level_name(level));
        if (driver)
            text_format(page, "<dd>%s<small>%s</small></dd>\n",
                        markup_escape(page->arena, driver->renderer),
                        markup_escape(page->arena, driver->version));
        else
            text_add(page, "<dd><small>not run</small></dd>\n");
    }
    text_add(page, "</dl>\n</section>\n");
}

static const char *tooltip(Arena *arena, const Result *result)
{
    Text text = {.arena = arena};
    if (result->message)
        text_add(&text, result->message);
    else
        text_format(&text, "%s %.3g, at most %.3g", result->verdict.measure_name,
                    result->verdict.measure, result->verdict.limit);
    if (result->compared)
        text_format(&text, "\nthe step changed %zu values, by up to %.0f ULP",
                    result->step_difference.differing, result->step_difference.max_ulp);
    if (result->unjudged.count > 0)
        text_format(&text, "\nunjudged: %s", quoted_names(arena, &result->unjudged));
    if (result->change != CHANGE_NONE)
        text_format(&text, "\nin the baseline: %s", status_name(result->expected));
    return markup_escape(arena, text_string(&text));
}

static void add_cell(Text *page, const Tally *tally, const char *title)
{
    text_format(page, "<span class=\"cell %s\" title=\"%s\">%s</span>",
                tally->total > 0 ? status_name(tally->worst) : "none", title,
                report_cell_text(page->arena, tally));
}

/* Returns the index of the next case's first result. */
static size_t add_case_row(Text *page, const Report *report, const Tally *columns, size_t index)
{
    const Case *subject = report->results.items[index].subject;
    text_format(page, "<div class=\"row case\"><span class=\"name\">%s</span>",
                markup_escape(page->arena, subject->name));
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        const Result *result = &report->results.items[index];
        Tally tally = {0};
        if (index < report->results.count && result->subject == subject && result->stage == stage) {
            tally_add(&tally, result);
            if (result_needs_attention(result))
                text_format(page, "<a href=\"#result-%zu\">", index);
            add_cell(page, &tally, tooltip(page->arena, result));
            text_add(page, result_needs_attention(result) ? "</a>" : "");
            index++;
        } else if (columns[stage].total > 0) {
            add_cell(page, &tally, "not run");
        }
    }
    text_add(page, "</div>\n");
    return index;
}

static void add_group(Text *page, const Report *report, const GroupTable *table,
                      const GroupRow *row)
{
    text_format(
        page, "<details%s><summary class=\"row\"><span class=\"name\">%s <small>%zu</small></span>",
        table->all.cases <= 12 && row->cases > 1 ? " open" : "",
        markup_escape(page->arena, row->name), row->cases);
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        if (table->all.cells[stage].total > 0)
            add_cell(page, &row->cells[stage], tally_text(page->arena, &row->cells[stage]));
    }
    text_add(page, "</summary>\n");
    for (size_t i = 0; i < report->results.count;) {
        const bool mine = string_equal(report->results.items[i].subject->group, row->name);
        i = mine ? add_case_row(page, report, table->all.cells, i) : i + 1;
    }
    text_add(page, "</details>\n");
}

static void add_matrix(Text *page, const Report *report, const GroupTable *table)
{
    size_t columns = 0;
    Text heads = {.arena = page->arena};
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++) {
        if (table->all.cells[stage].total == 0)
            continue;
        columns++;
        text_format(&heads, "<span class=\"%s\">%s</span>",
                    stage < CHECK_FIRST_STEP ? check_stage_name(stage) : "step",
                    check_stage_name(stage));
    }
    text_format(page,
                "<section>\n<h2>Cases by levels and steps</h2>\n<p>The worst relative L2 error "
                "against the golden. Open a row for its cases.</p>\n"
                "<div id=\"matrix\" style=\"--columns: %zu\">\n"
                "<div class=\"row head\"><span></span>%s</div>\n",
                columns, text_string(&heads));
    for (size_t i = 0; i < table->rows.count; i++)
        add_group(page, report, table, &table->rows.items[i]);
    text_add(page, "</div>\n</section>\n");
}

static void add_result_title(Text *page, const Report *report, const Result *result)
{
    const char *status = status_name(result->status);
    text_format(page, "<span class=\"cell %s\">%s</span> %s <small>at</small> %s", status, status,
                markup_escape(page->arena, result->subject->name), check_stage_name(result->stage));
    if (report->has_baseline)
        text_format(page, " <small>in the baseline: %s</small>", status_name(result->expected));
}

static void add_account(Text *page, const Report *report, const Result *result)
{
    Arena *arena = page->arena;
    text_format(page, "<pre class=\"reason\">%s\n%s</pre>\n<code class=\"repeat\">%s</code>\n",
                markup_escape(arena, result_reason(arena, result)),
                markup_escape(arena, result->diagnosis),
                markup_escape(arena, report_repeat_command(arena, report, result)));
}

/* A link from the matrix opens the row that it leads into. */
static void add_others(Text *page, const Report *report, const FailureGroup *group)
{
    const size_t count = group->members.count - 1;
    text_format(page, "<h3>%zu more result%s with this cause</h3>\n<div class=\"others\">\n", count,
                plural(count));
    for (size_t i = 0; i < group->members.count; i++) {
        const Result *result = group->members.items[i];
        if (result == group->example)
            continue;
        text_format(page,
                    "<details><summary>%s <small>at</small> %s</summary>\n"
                    "<div id=\"result-%td\">\n",
                    markup_escape(page->arena, result->subject->name),
                    check_stage_name(result->stage), result - report->results.items);
        add_account(page, report, result);
        text_add(page, "</div></details>\n");
    }
    text_add(page, "</div>\n");
}

static void add_card(Text *page, const Report *report, const FailureGroup *group)
{
    const Result *example = group->example;
    const char *title = failure_group_title(page->arena, group);
    text_format(page, "<section class=\"failure\" id=\"result-%td\">\n",
                example - report->results.items);
    if (title)
        text_format(page, "<h2 class=\"cause\">%s</h2>\n", markup_escape(page->arena, title));
    text_add(page, "<h2>");
    add_result_title(page, report, example);
    text_add(page, "</h2>\n");
    add_account(page, report, example);
    if (example->evidence)
        html_add_evidence(page, example->evidence);
    else if (example->culprit_key)
        text_add(page, "<p>Add --html to the command for this failure's pictures.</p>\n");
    if (group->members.count > 1)
        add_others(page, report, group);
    text_add(page, "</section>\n");
}

static void add_vanished(Text *page, const Report *report)
{
    text_add(page, "<section class=\"failure list\" id=\"vanished\">\n<h2>Vanished since the "
                   "baseline</h2>\n");
    for (size_t i = 0; i < report->vanished.count; i++) {
        const Vanished *lost = &report->vanished.items[i];
        text_format(page, "<p><b>%s</b> at %s: was %s</p>\n",
                    markup_escape(page->arena, lost->name), check_stage_name(lost->stage),
                    status_name(lost->expected));
    }
    text_add(page, "</section>\n");
}

static void add_unjudged(Text *page, const Report *report)
{
    Arena *arena = page->arena;
    Text lines = {.arena = arena};
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (result->unjudged.count > 0 && report_starts_case(report, i))
            text_format(&lines, "<p><b>%s</b>: no golden for %s</p>\n",
                        markup_escape(arena, result->subject->name),
                        markup_escape(arena, quoted_names(arena, &result->unjudged)));
    }
    if (lines.size > 0)
        text_format(page,
                    "<section class=\"list\" id=\"unjudged\">\n<h2>Unjudged outputs</h2>\n%s"
                    "</section>\n",
                    text_string(&lines));
}

static void add_unsupported(Text *page, const Report *report, const Tally *tally)
{
    text_format(page,
                "<section class=\"list%s\" id=\"unsupported\">\n<details%s>\n<summary><h2>Why "
                "results are unsupported</h2></summary>\n",
                tally->owed > 0 ? " failure" : "", tally->owed > 0 ? " open" : "");
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (result->status == STATUS_UNSUPPORTED)
            text_format(page, "<p><b>%s</b> at %s: %s</p>\n",
                        markup_escape(page->arena, result->subject->name),
                        check_stage_name(result->stage),
                        markup_escape(page->arena, result->message));
    }
    text_add(page, "</details>\n</section>\n");
}

const char *report_html(Arena *arena, const Report *report)
{
    Text page = {.arena = arena};
    const Tally tally = report_tally(report);
    const GroupTable table = report_groups(arena, report);
    html_add_head(&page, arena_format(arena, "glstep check: %s", tally_text(arena, &tally)),
                  REPORT_FORMAT_VERSION);
    add_header(&page, report, &tally, table.all.cases);
    add_matrix(&page, report, &table);
    text_add(&page, "<div class=\"pair\">\n");
    html_add_chart(&page, report);
    add_drivers(&page, report);
    text_add(&page, "</div>\n");
    if (report->vanished.count > 0)
        add_vanished(&page, report);
    add_unjudged(&page, report);
    const FailureGroups groups = group_failures(arena, report);
    for (size_t i = 0; i < groups.count; i++)
        add_card(&page, report, groups.items[i]);
    if (tally.statuses[STATUS_UNSUPPORTED] > 0)
        add_unsupported(&page, report, &tally);
    text_add(&page, "</main>\n</body>\n</html>\n");
    return text_string(&page);
}
