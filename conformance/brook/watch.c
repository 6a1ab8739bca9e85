#include "conformance/brook/watch.h"

bool kernel_add_watches(PortedKernel *ported, Runners *runners, Error *error)
{
    Arena *arena = ported->probe.file->arena;
    ported->watches = (Map){0};
    for (size_t i = 0; i < ported->pipeline->programs.count; i++) {
        const Program *program = ported->pipeline->programs.items[i];
        KernelWatch *watch = arena_new(arena, KernelWatch);
        if (!program_survey_loops(program, &watch->loops, error))
            return false;
        if (!watch->loops.is_limited && !watch->loops.is_long)
            continue;
        Program *checker = watch->checker = loop_checker(arena, program, error);
        if (!checker ||
            (checker->offline && !runners_load(runners, arena, checker, &checker->binary, error))) {
            error_prefix(error, "the loops of '%s' cannot be watched", ported->probe.kernel->name);
            return false;
        }
        map_put(arena, &ported->watches, program->name, watch);
    }
    return true;
}

bool kernel_find_cuts(PortedKernel *ported, Level level, Runners *runners, Arrays *cuts,
                      Error *error)
{
    Arena *arena = ported->probe.file->arena;
    if (!kernel_add_watches(ported, runners, error))
        return false;
    Pipeline *pipeline = pipeline_clone(arena, ported->pipeline);
    const Commands commands = pipeline->commands;
    pipeline->commands = (Commands){0};
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        if (command->kind == COMMAND_DRAW) {
            Program *program = command->draw.program;
            Texture *target = command->draw.targets[0];
            const KernelWatch *watch = map_get(&ported->watches, program->name);
            pipeline_add_command(pipeline, &pipeline->commands, COMMAND_CLEAR)->clear =
                (Clear){target, texture_rect(target), .mask = {true, true, true, true}};
            if (!watch || !watch->loops.is_long)
                continue;
            memcpy(program->shaders, watch->checker->shaders, sizeof program->shaders);
            program->binary = watch->checker->binary;
        }
        vec_push(arena, &pipeline->commands, command);
    }
    RunResult result = {0};
    const bool has_run =
        runners_run(runners, level, pipeline, &(RunRequest){0}, arena, &result, error);
    *cuts = result.outputs;
    return has_run;
}
