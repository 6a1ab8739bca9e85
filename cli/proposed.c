#include "cli/proposed.h"

#include "core/pipeline/pipeline_file.h"

#include <stdio.h>

static const char folder_name[] = "parametric";

bool option_proposal(const Arguments *arguments, ProposalRequest *request, Error *error)
{
    const char *path =
        path_join(arguments->arena, option_value(arguments, "output"), WISHES_FILE_NAME);
    *request = (ProposalRequest){.has_file = path_exists(path)};
    request->is_wanted = request->has_file || option_given(arguments, "parameters");
    return !request->has_file || wishes_load(arguments->arena, path, &request->wishes, error);
}

static bool run_once(const Pipeline *pipeline, Runners *runners, bool *agrees, Error *error)
{
    SCRATCH_ARENA(scratch);
    Level level = LEVEL_GL13;
    RunResult result = {0};
    if (!level_for_pipeline(pipeline, &level, error) ||
        !runners_run(runners, level, pipeline, &(RunRequest){0}, &scratch, &result, error))
        return false;
    *agrees = true;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Array *output = arrays_find(&result.outputs, port->name);
        if (port->kind == PORT_OUTPUT)
            *agrees =
                *agrees && output && tolerance_judge(port->tolerance, port->data, output).within;
    }
    return true;
}

/* `wrong` is the first run that does not give its goldens, or NULL. */
static bool run_all(const Pipeline *pipeline, Runners *runners, const char **wrong, Error *error)
{
    bool agrees = true;
    *wrong = NULL;
    if (!run_once(pipeline, runners, &agrees, error))
        return false;
    *wrong = agrees ? NULL : "the first run";
    for (size_t i = 0; agrees && i < pipeline->vectors.count; i++) {
        SCRATCH_ARENA(scratch);
        const TestVector *vector = &pipeline->vectors.items[i];
        const Pipeline *other = pipeline_at_vector(&scratch, pipeline, vector, error);
        if (!other || !run_once(other, runners, &agrees, error))
            return false;
        *wrong = agrees ? NULL : vector->name;
    }
    return true;
}

static bool write_files(const Arguments *arguments, const ProposalRequest *request,
                        const Proposal *proposal, Error *error)
{
    Arena *arena = arguments->arena;
    Bundle files = {0};
    if (!pipeline_to_bundle(arena, proposal->pipeline, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        files.items[i].name = path_join(arena, folder_name, files.items[i].name);
    if (!request->has_file)
        vec_push(arena, &files,
                 (BundleFile){WISHES_FILE_NAME,
                              wishes_text(arena, &proposal->offered, &proposal->meanings)});
    return bundle_write(&files, option_value(arguments, "output"), error);
}

static void print_proposal(const Arguments *arguments, const ProposalRequest *request,
                           const Proposal *proposal)
{
    enum { MOST_LISTED = 12 };
    Arena *arena = arguments->arena;
    const Pipeline *pipeline = proposal->pipeline;
    const char *folder = option_value(arguments, "output");
    const size_t count = pipeline->parameters.count, vectors = pipeline->vectors.count;
    printf("\n%zu parameter%s\n", count, plural(count));
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        printf("  %-10s %.100s\n", pipeline->parameters.items[i].name,
               parameter_value_text(arena, &pipeline->parameters.items[i]));
    if (count > MOST_LISTED)
        printf("  and %zu more\n", count - MOST_LISTED);
    fflush(stdout);
    print_notes(&proposal->notes);
    printf("Wrote %s/pipeline.yaml. It reproduces the reference values%s.\n",
           path_join(arena, folder, folder_name),
           vectors > 0 ? arena_format(arena, " at %zu test vector%s", vectors, plural(vectors))
                       : "");
    printf(request->has_file ? "The names and ranges follow %s.\n"
                             : "To change names and ranges, edit %s and capture again.\n",
           path_join(arena, folder, WISHES_FILE_NAME));
}

ExitStatus write_proposal(const Arguments *arguments, const ProposalRequest *request,
                          const Pipeline *recording, Runners *runners, Error *error)
{
    Arena *arena = arguments->arena;
    Proposal proposal;
    const char *wrong = NULL;
    if (!propose_parameters(arena, recording, &request->wishes, true, &proposal, error) ||
        !run_all(proposal.pipeline, runners, &wrong, error))
        return exit_status_of(error);
    if (wrong && proposal.pipeline->vectors.count > 0) {
        const char *note = arena_format(arena,
                                        "By itself, %s gives other results, as it does if it "
                                        "builds on the one before. So they all stay apart.",
                                        wrong);
        if (!propose_parameters(arena, recording, &request->wishes, false, &proposal, error) ||
            !run_all(proposal.pipeline, runners, &wrong, error))
            return exit_status_of(error);
        vec_push(arena, &proposal.notes, note);
        vec_push(arena, &proposal.pipeline->notes, note);
    }
    if (wrong) {
        printf("FAILED: with parameters, the pipeline does not reproduce the reference values. "
               "That one was not written.\n");
        return EXIT_DIFFERS;
    }
    if (!write_files(arguments, request, &proposal, error))
        return exit_status_of(error);
    print_proposal(arguments, request, &proposal);
    return EXIT_AGREES;
}
