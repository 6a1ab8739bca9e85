/* Judges a case that is a user's own program. */
#include "conformance/harness/explain.h"
#include "conformance/verify/verify.h"
#include "core/base/process.h"

/* Outputs that get a line of their own, so that a program of many frames stays readable. */
enum { MAX_TOLD = 8 };

typedef struct ProgramHearing {
    Judge *judge;
    Arena *arena;
    Verification verification;
    Mismatches mismatches;
    size_t complaints;
    Result *result;
} ProgramHearing;

static void complain(ProgramHearing *hearing, const char *message)
{
    if (message && hearing->complaints++ < MAX_TOLD)
        result_complain(hearing->judge->arena, hearing->result, STATUS_FAIL, message);
}

static void reject(ProgramHearing *hearing, const Error *error)
{
    result_reject(hearing->judge->arena, hearing->result, NULL, error);
}

static const char *place_text(Arena *arena, const DueImage *image, const DueOutput *output,
                              WrongValue value)
{
    const size_t pixel = value.index / image->lanes, width = (size_t)output->region.width;
    return arena_format(arena, "at pixel (%zu, %zu), channel %c, is %.9g, where %.9g is due",
                        pixel % width, pixel / width,
                        "RGBA"[image->color[value.index % image->lanes]], value.actual,
                        value.expected);
}

static void find_mismatch(ProgramHearing *hearing, const Counterpart *counterpart, size_t index,
                          const OutputVerdict *judged)
{
    Arena *arena = hearing->arena;
    const DueImage *image = &counterpart->image;
    const Port *port = judged->port;
    const Verdict *verdict = &judged->verdict;
    Fault fault = {FAULT_GOLDEN, port->name, .measured = true, .difference = verdict->difference};
    fault_rank_errors(hearing->judge->arena, &fault, judged->tolerance, port->data, judged->actual);
    result_add_fault(hearing->judge->arena, hearing->result, fault);
    vec_push(arena, &hearing->mismatches, (Mismatch){port->name, port->data, judged->actual});
    Text text = {.arena = arena};
    text_format(&text, "'%s' differs from %s: %s", port->name,
                arrangement_text(arena, image, &counterpart->arrangement),
                verdict_text(arena, verdict));
    if (verdict->wrong > 0)
        text_format(&text, "\n  the first wrong value, %s",
                    place_text(arena, image, &image->outputs.items[index], verdict->first));
    complain(hearing, text_string(&text));
}

static void add_agreement(ProgramHearing *hearing, const Counterpart *counterpart,
                          const OutputVerdict *worst)
{
    Arena *arena = hearing->arena;
    const Difference *difference = &worst->verdict.difference;
    const char *how =
        difference->differing == 0
            ? "the same values"
            : arena_format(arena, "%zu of %zu values differ, by up to %.3g, within %s",
                           difference->differing, difference->count, difference->max_absolute,
                           tolerance_text(arena, worst->tolerance));
    vec_push(
        hearing->judge->arena, &hearing->result->agreements,
        arena_format(hearing->judge->arena, "%s is %s: %s", due_name(arena, &counterpart->image),
                     arrangement_text(arena, &counterpart->image, &counterpart->arrangement), how));
}

static bool judge_counterpart(ProgramHearing *hearing, const Counterpart *counterpart, Error *error)
{
    const DueImage *image = &counterpart->image;
    Result *result = hearing->result;
    OutputVerdict worst = {0};
    for (size_t i = 0; i < image->outputs.count; i++) {
        const Port *port = image->outputs.items[i].port;
        OutputVerdict judged;
        result->size += array_scalars(port->data);
        if (counterpart->kind == MATCH_NONE) {
            result_add_fault(hearing->judge->arena, result,
                             (Fault){FAULT_MISSING, .name = port->name});
            continue;
        }
        if (!arrangement_judge(hearing->arena, image, i, &counterpart->arrangement, &judged, error))
            return false;
        result_add_verdict(hearing->judge->arena, result, port->name, judged.tolerance,
                           &judged.verdict);
        tolerances_put(hearing->arena, &hearing->verification.tolerances, port->name,
                       judged.tolerance);
        if (!judged.verdict.within)
            find_mismatch(hearing, counterpart, i, &judged);
        if (i == 0 ||
            judged.verdict.difference.max_absolute > worst.verdict.difference.max_absolute)
            worst = judged;
    }
    if (counterpart->kind == MATCH_RIGHT)
        add_agreement(hearing, counterpart, &worst);
    else
        result->status = STATUS_FAIL;
    complain(hearing, counterpart_complaint(hearing->arena, &hearing->verification, counterpart));
    return true;
}

static void judge_matching(ProgramHearing *hearing)
{
    const Verification *verification = &hearing->verification;
    const Matching *matching = &verification->matching;
    Arena *kept = hearing->judge->arena;
    Result *result = hearing->result;
    Error error;
    for (size_t i = 0; i < matching->strays.count; i++) {
        complain(hearing, stray_complaint(hearing->arena, verification, matching->strays.items[i]));
        result_add_fault(kept, result, (Fault){.kind = FAULT_MISSING});
    }
    for (size_t i = 0; i < matching->counterparts.count; i++) {
        if (!judge_counterpart(hearing, &matching->counterparts.items[i], &error)) {
            reject(hearing, &error);
            return;
        }
    }
    if (result->status == STATUS_PASS)
        return;
    if (hearing->complaints > MAX_TOLD)
        result_complain(
            kept, result, STATUS_FAIL,
            arena_format(hearing->arena, "and %zu more", hearing->complaints - MAX_TOLD));
    const char *hint = verification_hint(hearing->arena, verification);
    if (hint)
        result_complain(kept, result, STATUS_FAIL, hint);
    if (hearing->mismatches.count > 0 || matching->extra.count > 0)
        explain_program(hearing->judge, verification, &hearing->mismatches, result);
    /* The cases of a check may share an original, and have their pictures in its report. */
    WrongFrame frame;
    if (!result->subject->operand && verification_wrong_frame(hearing->arena, verification, &frame))
        result->diagnosis = arena_format(
            kept, "%s%s", result->diagnosis ? result->diagnosis : "",
            frame_write_pictures(hearing->arena, &frame,
                                 verification_picture_folder(hearing->arena, verification)));
}

static void hear(ProgramHearing *hearing)
{
    Result *result = hearing->result;
    const Case *subject = result->subject;
    Verification *verification = &hearing->verification;
    const VerifyOptions options = {hearing->judge->options->runners.timeout_seconds,
                                   .is_quiet = subject->operand != NULL};
    Error error;
    if (!case_may_run(subject, &error) ||
        !verify_program(hearing->arena, subject, options, verification, &error)) {
        reject(hearing, &error);
        result->obstacle = error.kind;
        return;
    }
    Arena *kept = hearing->judge->arena;
    for (size_t i = 0; i < verification->notes.count; i++)
        vec_push(kept, &result->notes, arena_string(kept, verification->notes.items[i]));
    for (size_t i = 0; i < verification->original->ports.count; i++) {
        const Port *port = verification->original->ports.items[i];
        if (port->kind == PORT_OUTPUT && !port->data)
            vec_push(kept, &result->unjudged, arena_string(kept, port->name));
    }
    if (verification->is_matched)
        judge_matching(hearing);
    else
        reject(hearing, &verification->failure);
}

void judge_program(Judge *judge, Result *result)
{
    SCRATCH_ARENA(scratch);
    ProgramHearing hearing = {.judge = judge, .arena = &scratch, .result = result};
    const double start = clock_seconds();
    hear(&hearing);
    verification_close(&hearing.verification);
    result->seconds = clock_seconds() - start;
}
