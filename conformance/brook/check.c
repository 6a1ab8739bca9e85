#include "conformance/brook/check.h"

#include "conformance/brook/cautions.h"
#include "conformance/brook/watch.h"
#include "conformance/migration.h"
#include "migrate/brook/expand.h"

/* The evaluator's steps for one round of a probe. A second probe has more, for a long kernel. */
enum { ROUND_STEPS = 1 << 20, SECOND_ROUND_STEPS = 1 << 23 };

typedef struct KernelJudge {
    Arena *arena;
    const KernelProbe *probe;
    KernelEvaluator *evaluator;
    Arrays outputs;
    Arrays cuts; /* see kernel_find_cuts() */
    bool minds_cuts;
    bool skips_steps;
    KernelVerdict *verdict;
    unsigned *judged_lanes; /* by the probe's texture: a bit for each */
    bool is_second;
    size_t long_runs; /* that were cut short, though they had all the steps of a round */
    size_t whole_runs;
    const KernelExpr *undecided;
    size_t round;
    size_t x;
    size_t y;
} KernelJudge;

static double to_byte(double value)
{
    return floor(fmin(fmax(value, 0), 1) * 255 + 0.5);
}

/* What a stream may hold for a value. A byte's is the byte itself. */
static Interval stored(Interval value, KernelBase base)
{
    if (value.undefined || base == KERNEL_FLOAT)
        return value;
    if (base == KERNEL_FIXED)
        return (Interval){to_byte(value.low - 0x1p-20), to_byte(value.high + 0x1p-20), 0};
    if (base == KERNEL_CHAR)
        return evaluate_conversion(value, KERNEL_INT, KERNEL_UCHAR);
    if (fmax(-value.low, value.high) > highp_accuracy.whole)
        return interval_undefined(UNDEFINED_PERHAPS);
    return base == KERNEL_UINT ? (Interval){fmax(value.low, 0), fmax(value.high, 0), 0} : value;
}

static bool is_narrow(Interval value, KernelBase base)
{
    const double size = fmax(fabs(interval_middle(value)), 1);
    return value.high - value.low <= (base == KERNEL_FLOAT ? size / 64 : 1);
}

static void add_scalars(Text *text, const Interval *scalars, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(text, "%s%.9g",
                    i > 0       ? ", "
                    : count > 1 ? "("
                                : "",
                    interval_middle(scalars[i]));
    text_add(text, count > 1 ? ")" : "");
}

/* The constants and the inputs, which the kernel may have changed in its own variables. */
static void add_arguments(Text *text, const KernelJudge *judge, const KernelJob *job)
{
    const Kernel *kernel = judge->probe->kernel;
    const ProbeRound *round = &judge->probe->rounds[judge->round];
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        const KernelData *data = &round->arguments[i];
        const size_t scalars = kernel_type_scalars(parameter->type);
        if (parameter->role == ROLE_GATHER || role_is_written(parameter->role))
            continue;
        const bool is_group = kernel->is_reduction && parameter->role != ROLE_CONSTANT;
        const size_t x = is_group ? job->x : judge->x * data->width / (size_t)round->output.width;
        const size_t y = is_group ? job->y : judge->y * data->height / (size_t)round->output.height;
        text_format(text, "\n  %s = ", parameter->name);
        for (size_t member = 0; member < (is_group ? job->count : 1); member++) {
            text_add(text, member > 0 ? ", then " : "");
            add_scalars(
                text,
                &data->scalars[(y * data->width + x + member * (job->goes_down ? data->width : 1)) *
                               scalars],
                scalars);
        }
    }
}

static const char *lane_name(const KernelJudge *judge, const ProbeTexture *output, size_t lane)
{
    const bool is_vector = output->part.type.lanes > 1;
    return arena_format(judge->arena, "%s%s%s%.*s",
                        judge->probe->kernel->variables.items[output->parameter]->name,
                        output->part.path, is_vector ? "." : "", is_vector, &"xyzw"[lane]);
}

static const char *first_unchecked(const KernelJudge *judge)
{
    for (size_t i = 0; i < judge->probe->textures.count; i++) {
        const ProbeTexture *output = &judge->probe->textures.items[i];
        for (size_t lane = 0; output->program && lane < output->part.type.lanes; lane++) {
            if (!(judge->judged_lanes[i] >> lane & 1U))
                return lane_name(judge, output, lane);
        }
    }
    return NULL;
}

/* Neighbours share llvmpipe's count of trips, so a short loop may be ended for their sake. The run
 * time fails such a call, and its values say nothing of the compiler. */
static bool was_cut(const KernelJudge *judge, const ProbeTexture *output, size_t texel)
{
    const Array *marks = arrays_find(&judge->cuts, output->ports[judge->round]);
    const size_t lanes = output->part.type.lanes;
    for (size_t lane = 0; marks && lane < lanes; lane++) {
        if (array_get(marks, texel * lanes + lane) != 0)
            return true;
    }
    return false;
}

static void judge_part(KernelJudge *judge, const KernelJob *job, const ProbeTexture *output)
{
    const KernelType type = output->part.type;
    const Array *array = arrays_find(&judge->outputs, output->ports[judge->round]);
    const size_t texel = probe_texel(judge->probe->rounds[judge->round].output, judge->x, judge->y);
    const Interval *results =
        kernel_result(judge->evaluator, output->parameter) + output->part.first;
    const bool is_cut = was_cut(judge, output, texel);
    judge->long_runs += is_cut;
    judge->whole_runs += !is_cut;
    for (size_t lane = 0; lane < type.lanes && !is_cut; lane++) {
        const Interval due = stored(results[lane], type.base);
        const double got = array ? array_get(array, texel * type.lanes + lane) : NAN;
        const bool is_wrong = !due.undefined && !(got >= due.low && got <= due.high);
        const bool is_judged = is_wrong || (!due.undefined && is_narrow(due, type.base));
        judge->verdict->judged += is_judged;
        judge->judged_lanes[output - judge->probe->textures.items] |= (unsigned)is_judged << lane;
        if (!is_wrong || judge->verdict->wrong++ > 0)
            continue;
        Text text = {.arena = judge->arena};
        text_format(&text, "  %s at (%zu, %zu) is %.9g, and the source gives %.9g%s",
                    lane_name(judge, output, lane), judge->x, judge->y, got, interval_middle(due),
                    type.base == KERNEL_FIXED ? " (of 255)" : "");
        add_arguments(&text, judge, job);
        judge->verdict->first_wrong = text_string(&text);
    }
}

/* A reduction's element comes from one group of one block. */
static void aim_at_group(const BrookGrouping *grouping, KernelJob *job)
{
    size_t *along = grouping->goes_down ? &job->y : &job->x;
    const size_t before = (size_t)grouping->before;
    const size_t skipped = *along % (size_t)grouping->after * BROOK_GROUP_SIZE;
    *along = *along / (size_t)grouping->after * before + skipped;
    job->count = before - skipped < BROOK_GROUP_SIZE ? before - skipped : BROOK_GROUP_SIZE;
    job->goes_down = grouping->goes_down;
}

static void judge_round(KernelJudge *judge)
{
    const KernelProbe *probe = judge->probe;
    const ProbeRound *round = &probe->rounds[judge->round];
    const size_t width = (size_t)round->output.width;
    const size_t count = width * (size_t)round->output.height;
    KernelJob job = {round->arguments,
                     .steps = judge->is_second ? SECOND_ROUND_STEPS : ROUND_STEPS};
    for (size_t i = 0; i < count; i++) {
        /* A long kernel uses the steps up, so the elements are not taken in their order. 37 shares
         * no factor with any count. */
        const size_t element = (i * 37 + judge->round * 11) % count;
        job.x = judge->x = element % width;
        job.y = judge->y = element / width;
        if (probe->kernel->is_reduction)
            aim_at_group(&round->grouping, &job);
        const bool has_run = kernel_evaluate(judge->evaluator, &job);
        judge->long_runs += i == 0 && job.is_too_long;
        const size_t judged = judge->verdict->judged;
        for (size_t j = 0; j < probe->textures.count; j++) {
            const ProbeTexture *texture = &probe->textures.items[j];
            judge->verdict->values += texture->program ? texture->part.type.lanes : 0;
            if (texture->program && has_run)
                judge_part(judge, &job, texture);
        }
        if (judge->verdict->judged > judged)
            kernel_evaluator_cover(judge->evaluator);
    }
    if (job.undecided)
        judge->undecided = job.undecided;
}

static const char *find_obstacle(const KernelJudge *judge)
{
    if (judge->long_runs > judge->whole_runs)
        return "Its loops are too long for their limit, the driver or the check. Make their "
               "bounds parameters.";
    if (!judge->undecided || judge->whole_runs > 0)
        return NULL;
    const Location place = judge->undecided->location;
    return arena_format(judge->arena,
                        "Rounding or an undefined value decides the condition at %s:%u:%u.",
                        place.file, place.line, place.column);
}

static void judge_rounds(KernelJudge *judge)
{
    KernelVerdict *verdict = judge->verdict;
    for (judge->round = 0; judge->round < PROBE_ROUNDS && (!judge->is_second || verdict->unchecked);
         judge->round++) {
        judge_round(judge);
        verdict->unchecked = first_unchecked(judge);
    }
}

static void find_unreached(KernelJudge *judge, KernelStmts list)
{
    for (size_t i = 0; i < list.count; i++) {
        const KernelStmt *stmt = list.items[i];
        if (!kernel_evaluator_covers(judge->evaluator, stmt)) {
            vec_push(judge->arena, &judge->verdict->unreached, stmt->location);
            return;
        }
        find_unreached(judge, stmt->body);
        find_unreached(judge, stmt->otherwise);
    }
}

/* A helper that never ran is left out, since its call lies in code that is listed. */
static void list_unreached(KernelJudge *judge, const KernelFile *file)
{
    for (size_t i = 0; i < file->kernels.count; i++) {
        const KernelStmts body = file->kernels.items[i]->body;
        if (body.count > 0 && kernel_evaluator_covers(judge->evaluator, body.items[0]))
            find_unreached(judge, body);
    }
}

static bool take_steps(KernelJudge *judge, PortedKernel *ported, Level level, Runners *runners,
                       Error *error)
{
    Migration migration = {.arena = judge->arena, .options = ported->probe.options};
    if (!migration_start(&migration, ported->probe.pipeline, error) ||
        !migration_extend(&migration, probe_steps(level), error))
        return false;
    for (size_t i = 0; i < migration.stages.count; i++) {
        const StepReport *report = &migration.stages.items[i].report;
        for (size_t j = 0; j < report->loops.count; j++) {
            const LoopLimit *loop = &report->loops.items[j];
            kernel_evaluator_limit_loop(judge->evaluator, loop->location, loop->trips);
            strings_add_once(judge->arena, &ported->conditions, loop->condition);
        }
    }
    ported->pipeline = migration.stages.items[migration.stages.count - 1].pipeline;
    return runners_compile(runners, ported->pipeline, error);
}

static KernelJudge judge_new(KernelRequest request, const PortedKernel *ported,
                             KernelVerdict *verdict)
{
    Arena *arena = request.kernel->file->arena;
    *verdict = (KernelVerdict){0};
    return (KernelJudge){
        arena, &ported->probe, kernel_evaluator_new(arena, request.kernel->file, request.kernel),
        .verdict = verdict,
        .judged_lanes = arena_alloc(arena, request.kernel->parameter_count * BROOK_MAX_PARTS,
                                    sizeof(unsigned))};
}

static bool judge_probe(KernelJudge *judge, KernelRequest request, Runners *runners,
                        PortedKernel *ported, Error *error)
{
    if (!kernel_probe(request.kernel->file, request.kernel, request.loop_limit, judge->is_second,
                      &ported->probe, error))
        return false;
    ported->pipeline = ported->probe.pipeline;
    if (!judge->skips_steps && !take_steps(judge, ported, request.level, runners, error))
        return false;
    RunResult result = {0};
    if (!runners_run(runners, request.level, ported->pipeline, &(RunRequest){0}, judge->arena,
                     &result, error) ||
        (judge->minds_cuts &&
         !kernel_find_cuts(ported, request.level, runners, &judge->cuts, error))) {
        error_prefix(error, "the kernel '%s'", request.kernel->name);
        return false;
    }
    judge->outputs = result.outputs;
    judge_rounds(judge);
    return true;
}

/* If the first probe leaves an output with no certain value, a second one has tame data. If a value
 * is wrong, all is done again, without the values whose loops the driver has cut. */
static bool judge_kernel(KernelRequest request, bool skips_steps, Runners *runners,
                         PortedKernel *ported, KernelVerdict *verdict, Error *error)
{
    *ported = (PortedKernel){0};
    for (int tries = 0; tries == 0 || (tries == 1 && verdict->wrong > 0); tries++) {
        KernelJudge judge = judge_new(request, ported, verdict);
        judge.skips_steps = skips_steps;
        judge.minds_cuts = tries > 0;
        if (!judge_probe(&judge, request, runners, ported, error))
            return false;
        judge.is_second = verdict->unchecked && verdict->wrong == 0;
        if (judge.is_second && !judge_probe(&judge, request, runners, ported, error))
            return false;
        list_unreached(&judge, request.kernel->file);
        verdict->obstacle = find_obstacle(&judge);
        verdict->cautions = kernel_cautions(&ported->probe, judge.evaluator);
    }
    ported->cautions = verdict->cautions;
    ported->is_checked = !verdict->unchecked;
    return true;
}

bool kernel_port(KernelRequest request, Runners *runners, PortedKernel *ported,
                 KernelVerdict *verdict, Error *error)
{
    return judge_kernel(request, false, runners, ported, verdict, error) &&
           kernel_add_watches(ported, runners, error);
}

bool pipeline_check_kernels(const Pipeline *pipeline, Runners *runners, KernelChecks *checks,
                            Error *error)
{
    Map checked = {0};
    *checks = (KernelChecks){.agree = true};
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const KernelOrigin *origin = pipeline->programs.items[i]->made_from;
        if (!origin || map_find(&checked, ADDRESS_KEY(origin->kernel)))
            continue;
        (void)map_enter(pipeline->arena, &checked, ADDRESS_KEY(origin->kernel));
        const KernelRequest request = {origin->kernel, .level = LEVEL_GL20};
        PortedKernel ported;
        KernelVerdict verdict;
        if (!judge_kernel(request, true, runners, &ported, &verdict, error))
            return false;
        vec_push(pipeline->arena, &checks->lines,
                 kernel_verdict_text(pipeline->arena, origin->kernel, &verdict));
        checks->agree &= verdict.wrong == 0;
        if (verdict.unchecked)
            vec_push(pipeline->arena, &checks->unchecked, origin->kernel->name);
    }
    return true;
}

static void add_unchecked(Text *text, const KernelVerdict *verdict)
{
    text_format(text, "is NOT CHECKED: on the seeded data, no value of '%s' is certain",
                verdict->unchecked);
    if (verdict->obstacle)
        text_format(text, "\n  %s", verdict->obstacle);
}

static void add_agreement(Text *text, const KernelVerdict *verdict)
{
    text_format(text, "agrees with its source on %zu of %zu values%s", verdict->judged,
                verdict->values,
                verdict->judged < verdict->values ? "; the rest are not certain" : "");
    for (size_t i = 0; i < verdict->unreached.count; i++) {
        const Location place = verdict->unreached.items[i];
        text_format(text, "%s %s:%u:%u", i == 0 ? "\n  None of them went through the code at" : ",",
                    place.file, place.line, place.column);
    }
}

const char *kernel_verdict_text(Arena *arena, const Kernel *kernel, const KernelVerdict *verdict)
{
    if (verdict->wrong > 0)
        return arena_format(
            arena, "FAILED: the kernel '%s' differs from its source on %zu of %zu values\n%s",
            kernel->name, verdict->wrong, verdict->judged, verdict->first_wrong);
    Text text = {.arena = arena};
    text_format(&text, "the kernel '%s' ", kernel->name);
    (verdict->unchecked ? add_unchecked : add_agreement)(&text, verdict);
    for (size_t i = 0; i < verdict->cautions.count; i++)
        text_format(&text, "\n  CAUTION: %s", verdict->cautions.items[i]);
    return text_string(&text);
}
