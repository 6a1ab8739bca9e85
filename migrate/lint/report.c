/* The findings as text for people, and as SARIF for editors and code review. */
#include "migrate/lint/lint.h"

#include "core/base/unicode.h"
#include "core/json/writer.h"

#include <ctype.h>
#include <string.h>

static void add_plan(Text *text, const Lint *lint)
{
    size_t counts[REMEDY_COUNT] = {0};
    for (size_t i = 0; i < lint->findings.count; i++)
        counts[lint->findings.items[i].remedy]++;
    text_format(text, "\n%zu finding%s in %zu file%s. The plan for %s:\n", lint->findings.count,
                plural(lint->findings.count), lint->files, plural(lint->files),
                level_name(lint->level));
    for (Remedy remedy = 0; remedy < REMEDY_COUNT; remedy++) {
        if (counts[remedy] > 0)
            text_format(text, "  %-10s %5zu  %s\n", remedy_name(remedy), counts[remedy],
                        remedy_summary(remedy));
    }
}

Bytes lint_report_text(const Lint *lint)
{
    Text text = {.arena = lint->arena};
    for (size_t i = 0; i < lint->findings.count; i++) {
        const LintFinding *finding = &lint->findings.items[i];
        text_format(&text, "%s:%u:%u: %s: %s [%s]\n", finding->location.file,
                    finding->location.line, finding->location.column, finding->feature,
                    finding->replacement, remedy_name(finding->remedy));
    }
    if (lint->findings.count > 0)
        add_plan(&text, lint);
    else
        text_format(&text, "no findings for %s in %zu file%s\n", level_name(lint->level),
                    lint->files, plural(lint->files));
    return text_bytes(&text);
}

static const char *uri_of(Arena *arena, const char *path)
{
    Text uri = {.arena = arena};
    text_add(&uri, path[0] == '/' ? "file://" : "");
    for (const char *c = path; *c; c++) {
        if (isalnum((unsigned char)*c) || strchr("-._~/", *c))
            text_add_char(&uri, *c);
        else
            text_format(&uri, "%%%02X", (unsigned char)*c);
    }
    return text_string(&uri);
}

static json_t *sarif_result(const Lint *lint, const LintFinding *finding)
{
    SCRATCH_ARENA(arena);
    const char *message = arena_format(&arena, "At %s, %s: %s", level_name(lint->level),
                                       finding->feature, finding->replacement);
    return json_pack("{s:s, s:i, s:s, s:{s:s}, s:[{s:{s:{s:s}, s:{s:i, s:i}}}]}", "ruleId",
                     remedy_name(finding->remedy), "ruleIndex", (int)finding->remedy, "level",
                     "warning", "message", "text",
                     utf8_repair(&arena, bytes_of_string(message)).data, "locations",
                     "physicalLocation", "artifactLocation", "uri",
                     uri_of(&arena, finding->location.file), "region", "startLine",
                     (int)finding->location.line, "startColumn", (int)finding->location.column);
}

Bytes lint_report_sarif(const Lint *lint)
{
    json_t *rules = json_array();
    for (Remedy remedy = 0; remedy < REMEDY_COUNT; remedy++)
        json_array_append_new(rules, json_pack("{s:s, s:{s:s}}", "id", remedy_name(remedy),
                                               "shortDescription", "text", remedy_summary(remedy)));
    json_t *results = json_array();
    for (size_t i = 0; i < lint->findings.count; i++)
        json_array_append_new(results, sarif_result(lint, &lint->findings.items[i]));
    json_t *log = json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:s, s:o}]}", "$schema",
                            "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                            "runs", "tool", "driver", "name", "glstep", "version", PACKAGE_VERSION,
                            "rules", rules, "columnKind", "unicodeCodePoints", "results", results);
    return json_finish(lint->arena, log, JSON_INDENT(2));
}
