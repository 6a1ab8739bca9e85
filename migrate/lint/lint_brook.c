/* What lies outside Brook Auto, the subset that is meant for certification. docs/lint.md has it. */
#include "migrate/lint/source.h"

#include "migrate/brook/host.h"
#include "migrate/brook/probe.h"

static void report_error(LintSource *source, const Error *error)
{
    const char *what = "";
    const Location place = source_place_of_error(source, error, &what);
    source_report(source, place, "Brook that glstep cannot compile", REMEDY_MANUAL, what);
}

static void lint_signature(LintSource *source, const Kernel *kernel)
{
    size_t outputs = 0;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        const KernelType type = parameter->type;
        if (role_is_written(parameter->role) && ++outputs == 2)
            source_report(source, parameter->location, "a kernel with several outputs", STEP_SPLIT,
                          "one pass for each output");
        if (parameter->role == ROLE_CONSTANT)
            continue;
        if (type.structure)
            source_report(source, parameter->location, "a stream of structs", STEP_SPLIT,
                          "one stream for each field");
        else if (kernel_type_parts(source->scratch, type).size > 4)
            source_report(source, parameter->location, "an element of more than 32 bits", STEP_PACK,
                          "one texture and one pass for each lane");
    }
}

/* The step essl knows which loops have a bound. Given a limit, it lists the others. */
static void lint_loops(LintSource *source, const KernelFile *file, const Kernel *kernel)
{
    KernelProbe probe;
    Error error;
    const Pipeline *pipeline =
        kernel_probe(file, kernel, 1, false, &probe, &error) ? probe.pipeline : NULL;
    const StepList steps = probe_steps(LEVEL_GLES2);
    for (size_t i = 0; pipeline && i < steps.count; i++) {
        StepReport report = {0};
        pipeline =
            step_apply(source->scratch, steps.items[i], pipeline, &probe.options, &report, &error);
        for (size_t j = 0; j < report.loops.count; j++)
            source_report(source, report.loops.items[j].location, "a loop with no static bound",
                          STEP_ESSL, "a constant bound and a `break`, or --loop-limit N");
    }
    if (!pipeline)
        report_error(source, &error);
}

static void lint_host(LintSource *source, const BrookHost *host)
{
    for (size_t i = 0; i < host->allocations.count; i++)
        source_report(source, host->allocations.items[i], "dynamic memory", REMEDY_MANUAL,
                      "a static array");
    for (size_t i = 0; i < host->varying_sizes.count; i++)
        source_report(source, host->varying_sizes.items[i], "a stream whose size is no constant",
                      REMEDY_MANUAL, "a stream of the largest size, and a domain of it");
}

bool lint_brook(LintSource *source, Error *error)
{
    Error failure;
    BrookHost host;
    KernelFile *file = kernel_file_read(source->scratch, &source->text, &failure);
    if (!file || !host_read(file, &host, &failure)) {
        if (failure.kind == ERROR_LIMIT)
            *error = failure;
        else
            report_error(source, &failure);
        return failure.kind != ERROR_LIMIT;
    }
    for (size_t i = 0; i < file->refusals.count; i++) {
        const KernelRefusal *refusal = &file->refusals.items[i];
        if (!refusal->needs_file)
            source_report(source, refusal->location, refusal->what, REMEDY_MANUAL,
                          refusal->way_out);
    }
    lint_host(source, &host);
    for (size_t i = 0; i < host.entries.count; i++) {
        lint_signature(source, host.entries.items[i]);
        lint_loops(source, file, host.entries.items[i]);
    }
    return true;
}
