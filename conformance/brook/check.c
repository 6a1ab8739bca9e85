#include "conformance/brook/check.h"

#include "conformance/migration.h"
#include "migrate/brook/expand.h"
#include "shader/glsl/appendix_a.h"
#include "shader/glsl/glsl.h"

/* The evaluator's steps for one round of a probe. */
enum { ROUND_STEPS = 1 << 20 };

typedef struct KernelJudge {
    Arena *arena;
    const KernelProbe *probe;
    KernelEvaluator *evaluator;
    const Arrays *outputs;
    KernelVerdict *verdict;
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

static void judge_part(KernelJudge *judge, const KernelJob *job, const ProbeTexture *output)
{
    const KernelType type = output->part.type;
    const Array *array = arrays_find(judge->outputs, output->ports[judge->round]);
    const size_t texel = probe_texel(judge->probe->rounds[judge->round].output, judge->x, judge->y);
    const Interval *results =
        kernel_result(judge->evaluator, output->parameter) + output->part.first;
    for (size_t lane = 0; lane < type.lanes; lane++) {
        const Interval due = stored(results[lane], type.base);
        const double got = array ? array_get(array, texel * type.lanes + lane) : NAN;
        const bool is_wrong = !due.undefined && !(got >= due.low && got <= due.high);
        judge->verdict->judged += is_wrong || (!due.undefined && is_narrow(due, type.base));
        if (!is_wrong || judge->verdict->wrong++ > 0)
            continue;
        Text text = {.arena = judge->arena};
        text_format(&text, "  %s%s%s%.*s at (%zu, %zu) is %.9g, and the source gives %.9g%s",
                    judge->probe->kernel->variables.items[output->parameter]->name,
                    output->part.path, type.lanes > 1 ? "." : "", type.lanes > 1, &"xyzw"[lane],
                    judge -> x, judge -> y, got, interval_middle(due),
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
    KernelJob job = {round->arguments, .steps = ROUND_STEPS};
    for (size_t i = 0; i < count; i++) {
        /* A long kernel uses the steps up, so the elements are not taken in their order. 37 shares
         * no factor with any count. */
        const size_t element = (i * 37 + judge->round * 11) % count;
        job.x = judge->x = element % width;
        job.y = judge->y = element / width;
        if (probe->kernel->is_reduction)
            aim_at_group(&round->grouping, &job);
        const bool has_run = kernel_evaluate(judge->evaluator, &job);
        for (size_t j = 0; j < probe->textures.count; j++) {
            const ProbeTexture *texture = &probe->textures.items[j];
            judge->verdict->values += texture->program ? texture->part.type.lanes : 0;
            if (texture->program && has_run)
                judge_part(judge, &job, texture);
        }
    }
}

static bool judge_run(KernelJudge *judge, const Pipeline *pipeline, Level level, Runners *runners,
                      Error *error)
{
    RunResult result = {0};
    if (!runners_run(runners, level, pipeline, &(RunRequest){0}, judge->arena, &result, error)) {
        error_prefix(error, "the kernel '%s'", judge->probe->kernel->name);
        return false;
    }
    judge->outputs = &result.outputs;
    *judge->verdict = (KernelVerdict){0};
    for (judge->round = 0; judge->round < PROBE_ROUNDS; judge->round++)
        judge_round(judge);
    judge->outputs = NULL;
    return true;
}

static KernelJudge judge_of(const KernelProbe *probe, KernelVerdict *verdict)
{
    Arena *arena = probe->file->arena;
    return (KernelJudge){arena, probe, kernel_evaluator_new(arena, probe->file, probe->kernel),
                         .verdict = verdict};
}

bool kernel_port(PortedKernel *ported, Level level, Runners *runners, KernelVerdict *verdict,
                 Error *error)
{
    const KernelProbe *probe = &ported->probe;
    KernelJudge judge = judge_of(probe, verdict);
    Migration migration = {.arena = judge.arena, .options = probe->options};
    if (!migration_start(&migration, probe->pipeline, error) ||
        !migration_extend(&migration, probe_steps(level), error))
        return false;
    for (size_t i = 0; i < migration.stages.count; i++) {
        const StepReport *report = &migration.stages.items[i].report;
        for (size_t j = 0; j < report->loops.count; j++) {
            const LoopLimit *loop = &report->loops.items[j];
            kernel_evaluator_limit_loop(judge.evaluator, loop->location, loop->trips);
            strings_add_once(judge.arena, &ported->conditions, loop->condition);
        }
    }
    ported->pipeline = migration.stages.items[migration.stages.count - 1].pipeline;
    for (size_t i = 0; i < ported->pipeline->programs.count; i++) {
        SCRATCH_ARENA(scratch);
        const Program *program = ported->pipeline->programs.items[i];
        Tree *tree = glsl_parse_shader(&scratch, program->shaders[STAGE_FRAGMENT], error);
        if (!tree)
            return false;
        ported->most_trips = fmax(ported->most_trips, tree_most_trips(tree));
    }
    if (!runners_compile(runners, ported->pipeline, error) ||
        !judge_run(&judge, ported->pipeline, level, runners, error))
        return false;
    ported->is_checked = verdict->judged > 0;
    return true;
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
        KernelProbe probe;
        KernelVerdict verdict;
        if (!kernel_probe(origin->file, origin->kernel, 0, &probe, error))
            return false;
        KernelJudge judge = judge_of(&probe, &verdict);
        if (!judge_run(&judge, probe.pipeline, LEVEL_GL20, runners, error))
            return false;
        vec_push(pipeline->arena, &checks->lines,
                 kernel_verdict_text(pipeline->arena, origin->kernel, &verdict));
        checks->agree &= verdict.wrong == 0;
        if (verdict.judged == 0)
            vec_push(pipeline->arena, &checks->unchecked, origin->kernel->name);
    }
    return true;
}

const char *kernel_verdict_text(Arena *arena, const Kernel *kernel, const KernelVerdict *verdict)
{
    if (verdict->wrong > 0)
        return arena_format(
            arena, "FAILED: the kernel '%s' differs from its source on %zu of %zu values\n%s",
            kernel->name, verdict->wrong, verdict->judged, verdict->first_wrong);
    if (verdict->judged == 0)
        return arena_format(
            arena,
            "the kernel '%s' is NOT CHECKED: on the seeded data, none of its values is certain",
            kernel->name);
    return arena_format(arena, "the kernel '%s' agrees with its source on %zu of %zu values%s",
                        kernel->name, verdict->judged, verdict->values,
                        verdict->judged < verdict->values ? "; the rest are not certain" : "");
}
