#include "conformance/harness/result.h"

#include <math.h>

const char *status_name(Status status)
{
    static const char *const names[STATUS_COUNT] = {
        [STATUS_PASS] = "pass", [STATUS_UNSUPPORTED] = "unsupported", [STATUS_FLAKE] = "flake",
        [STATUS_FAIL] = "fail", [STATUS_TIMEOUT] = "timeout",         [STATUS_CRASH] = "crash",
    };
    return names[status];
}

/* What a profile refuses is past that GPU, and no fault of the case. */
static Status status_of_error(const Case *subject, const Profile *profile, const Error *error)
{
    switch (error->kind) {
    case ERROR_REFUSED:
        return !profile && (subject->must_migrate || subject->demands_level) ? STATUS_FAIL
                                                                             : STATUS_UNSUPPORTED;
    case ERROR_UNSUPPORTED:
        return STATUS_UNSUPPORTED;
    case ERROR_CRASH:
    case ERROR_PROTOCOL:
        return STATUS_CRASH;
    case ERROR_TIMEOUT:
        return STATUS_TIMEOUT;
    default:
        return STATUS_FAIL;
    }
}

void result_complain(Arena *arena, Result *result, Status status, const char *message)
{
    result->status = status > result->status ? status : result->status;
    result->message = result->message ? arena_format(arena, "%s\n%s", result->message, message)
                                      : arena_string(arena, message);
}

void result_add_fault(Arena *arena, Result *result, Fault fault)
{
    fault.name = fault.name ? arena_string(arena, fault.name) : NULL;
    vec_push(arena, &result->faults, fault);
}

void result_reject(Arena *arena, Result *result, const Profile *profile, const Error *error)
{
    const Status status = status_of_error(result->subject, profile, error);
    result_complain(arena, result, status, error->message);
    if (status_is_failure(status))
        result_add_fault(arena, result, (Fault){.kind = FAULT_RUN});
}

/* An output that fails is worse than any that passes. */
static bool is_worse(const Verdict *a, const Verdict *b)
{
    return a->within != b->within ? b->within
                                  : a->difference.relative_l2 > b->difference.relative_l2;
}

void result_add_verdict(Arena *arena, Result *result, const char *output, Tolerance tolerance,
                        const Verdict *verdict)
{
    vec_push(arena, &result->judged, arena_string(arena, output));
    if (!result->measured || is_worse(verdict, &result->verdict)) {
        result->measured = true;
        result->verdict = *verdict;
        result->tolerance = tolerance;
    }
}

const char *result_reason(Arena *arena, const Result *result)
{
    const char *message = result->message ? result->message : "";
    return result->worsening
               ? arena_format(arena, "worse than the baseline: %s\n%s", result->worsening, message)
               : message;
}

void report_free(Report *report)
{
    for (size_t i = 0; i < report->arenas.count; i++)
        arena_free(report->arenas.items[i]);
    *report = (Report){0};
}

bool report_starts_case(const Report *report, size_t index)
{
    const Result *results = report->results.items;
    return index == 0 || results[index - 1].subject != results[index].subject;
}

void tally_add(Tally *tally, const Result *result)
{
    tally->total++;
    tally->statuses[result->status]++;
    tally->changes[result->change]++;
    tally->owed += result->is_owed;
    tally->partly_judged += result->status == STATUS_PASS && result->unjudged.count > 0;
    if (result->status > tally->worst)
        tally->worst = result->status;
    if (tally->worst == STATUS_UNSUPPORTED && tally->statuses[STATUS_PASS] > 0)
        tally->worst = STATUS_PASS;
    if (result->measured) {
        tally->measured = true;
        tally->worst_error = fmax(tally->worst_error, result->verdict.difference.relative_l2);
    }
    if (result->compared) {
        tally->compared = true;
        tally->worst_step_ulp = fmax(tally->worst_step_ulp, result->step_difference.max_ulp);
    }
}

Tally report_tally(const Report *report)
{
    Tally tally = {0};
    for (size_t i = 0; i < report->results.count; i++)
        tally_add(&tally, &report->results.items[i]);
    tally.changes[CHANGE_REGRESSION] += report->vanished.count;
    return tally;
}

const char *tally_text(Arena *arena, const Tally *tally)
{
    Text text = {.arena = arena};
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (status == STATUS_PASS || tally->statuses[status] > 0)
            text_format(&text, "%s%zu %s", text.size > 0 ? ", " : "", tally->statuses[status],
                        status_name(status));
        if (status == STATUS_PASS && tally->partly_judged > 0)
            text_format(&text, " (%zu with unjudged outputs)", tally->partly_judged);
    }
    return text_string(&text);
}

const char *quoted_names(Arena *arena, const Strings *names)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < names->count; i++)
        text_format(&text, "%s'%s'", i > 0 ? ", " : "", names->items[i]);
    return text_string(&text);
}

static GroupRow *find_row(Arena *arena, GroupTable *table, const char *name)
{
    for (size_t i = table->rows.count; i-- > 0;) {
        if (string_equal(table->rows.items[i].name, name))
            return &table->rows.items[i];
    }
    vec_push(arena, &table->rows, (GroupRow){.name = name});
    return &table->rows.items[table->rows.count - 1];
}

GroupTable report_groups(Arena *arena, const Report *report)
{
    GroupTable table = {.all.name = "all"};
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        const bool new_case = report_starts_case(report, i);
        GroupRow *const rows[] = {find_row(arena, &table, result->subject->group), &table.all};
        for (size_t j = 0; j < COUNT_OF(rows); j++) {
            rows[j]->cases += new_case;
            tally_add(&rows[j]->cells[result->stage], result);
        }
    }
    return table;
}

static void add_operand(Text *command, const char *word, const char *dash_guard)
{
    text_add_char(command, ' ');
    text_add_shell_word(
        command, arena_format(command->arena, "%s%s", word[0] == '-' ? dash_guard : "", word));
}

static void add_words(Text *command, const Strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        add_operand(command, words->items[i], "");
}

const char *report_repeat_command(Arena *arena, const Report *report, const Result *result)
{
    const Case *subject = result->subject;
    Text command = {.arena = arena};
    /* Only `glstep verify` makes a program's case with no file. */
    if (subject->program && !subject->location.file) {
        text_add(&command, "glstep verify");
        add_operand(&command, subject->program->original, "./");
        add_words(&command, &report->repeat_options);
        text_add(&command, " --");
        add_words(&command, &subject->program->command);
        return text_string(&command);
    }
    text_add(&command, "glstep check");
    if (subject->operand)
        add_operand(&command, subject->operand, "./");
    if (!string_equal(subject->name, subject->operand))
        add_operand(&command, subject->name, "\\");
    if (result->stage != CHECK_PROGRAM)
        text_format(&command, " --%s %s", result->stage < CHECK_FIRST_STEP ? "level" : "step",
                    check_stage_name(result->stage));
    add_words(&command, &report->repeat_options);
    return text_string(&command);
}
