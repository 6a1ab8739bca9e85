/* The findings as text for people, and as SARIF for editors and code review. */
#include "migrate/lint/lint.h"

#include "core/base/file.h"
#include "core/base/unicode.h"
#include "core/json/writer.h"

#include <ctype.h>
#include <string.h>

static void print_plan(const Lint *lint, FILE *stream)
{
    size_t counts[REMEDY_COUNT] = {0};
    for (size_t i = 0; i < lint->findings.count; i++)
        counts[lint->findings.items[i].remedy]++;
    fprintf(stream, "\n%zu finding%s in %zu file%s. The plan for %s:\n", lint->findings.count,
            plural(lint->findings.count), lint->files, plural(lint->files),
            level_name(lint->level));
    for (Remedy remedy = 0; remedy < REMEDY_COUNT; remedy++) {
        if (counts[remedy] > 0)
            fprintf(stream, "  %-10s %5zu  %s\n", remedy_name(remedy), counts[remedy],
                    remedy_summary(remedy));
    }
}

void lint_print(const Lint *lint, FILE *stream)
{
    for (size_t i = 0; i < lint->findings.count; i++) {
        const LintFinding *finding = &lint->findings.items[i];
        fprintf(stream, "%s:%u:%u: %s: %s [%s]\n", finding->location.file, finding->location.line,
                finding->location.column, finding->feature, finding->replacement,
                remedy_name(finding->remedy));
    }
    if (lint->findings.count > 0)
        print_plan(lint, stream);
    else
        fprintf(stream, "no findings for %s in %zu file%s\n", level_name(lint->level), lint->files,
                plural(lint->files));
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

/* GitHub's code scanning asks for all three texts. */
static json_t *sarif_rule(const Lint *lint, Remedy remedy)
{
    SCRATCH_ARENA(arena);
    const char *level = level_name(lint->level);
    const char *full = arena_format(&arena, "Code that needs a change to run at %s: %s.", level,
                                    remedy_summary(remedy));
    const char *help = "Make the change that the message gives.";
    if (remedy < STEP_COUNT)
        help = arena_format(&arena,
                            "%s The step '%s' of 'glstep migrate --to %s' shows it, on a pipeline "
                            "from 'glstep capture'.",
                            help, remedy_name(remedy), level);
    return json_pack("{s:s, s:{s:s}, s:{s:s}, s:{s:s}}", "id", remedy_name(remedy),
                     "shortDescription", "text", remedy_summary(remedy), "fullDescription", "text",
                     full, "help", "text", help);
}

static Bytes sarif_tool(Arena *arena, const Lint *lint)
{
    json_t *rules = json_array();
    for (Remedy remedy = 0; remedy < REMEDY_COUNT; remedy++)
        json_array_append_new(rules, sarif_rule(lint, remedy));
    return json_finish(arena,
                       json_pack("{s:{s:s, s:s, s:o}}", "driver", "name", "glstep", "version",
                                 PACKAGE_VERSION, "rules", rules),
                       JSON_INDENT(2));
}

/* The log is written a few results at a time, so that it is never in memory whole. */
typedef struct SarifStream {
    const Lint *lint;
    Arena *arena; /* holds the part that was last given */
    size_t done;
    bool is_finished;
} SarifStream;

static Bytes next_sarif_part(void *state)
{
    enum { RESULTS_A_PART = 256 };
    SarifStream *stream = state;
    const Lint *lint = stream->lint;
    if (stream->is_finished)
        return (Bytes){0};
    arena_free(stream->arena);
    Text part = {.arena = stream->arena};
    if (stream->done == 0)
        text_format(&part,
                    "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\",\n"
                    "\"version\": \"2.1.0\",\n\"runs\": [{\"tool\": %s"
                    ", \"columnKind\": \"unicodeCodePoints\", \"results\": [\n",
                    sarif_tool(stream->arena, lint).data);
    for (size_t i = 0; i < RESULTS_A_PART && stream->done < lint->findings.count; i++) {
        text_add(&part, stream->done > 0 ? "," : "");
        json_t *result = sarif_result(lint, &lint->findings.items[stream->done++]);
        text_add(&part, json_finish(stream->arena, result, 0).data);
    }
    stream->is_finished = stream->done == lint->findings.count;
    text_add(&part, stream->is_finished ? "]}]}\n" : "");
    return text_bytes(&part);
}

bool lint_write_sarif(const Lint *lint, const char *path, Error *error)
{
    SCRATCH_ARENA(arena);
    SarifStream stream = {.lint = lint, .arena = &arena};
    return file_write_parts(path, (FileParts){next_sarif_part, &stream}, error);
}
