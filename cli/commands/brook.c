/* glstep brook: turns a Brook file, kernels and host, into C for a level. */
#include "cli/shader_options.h"

#include "conformance/brook/check.h"

#include <stdio.h>

static KernelFile *read_file(ShaderFiles *files, const char *path, Error *error)
{
    if (list_has_word(".cpp .cc .cxx .hpp", path_extension(path))) {
        error_set_at(error, ERROR_REFUSED, (Location){.file = path}, "a C++ host is not supported");
        error_hint(error, "Write the host in C. C++ can call it through extern \"C\".");
        return NULL;
    }
    const Bytes *source = shader_files_read(files, path, error);
    if (source && strlen(source->data) < source->size) {
        error_set_at(error, ERROR_INPUT, (Location){.file = path}, "the file is not source text");
        return NULL;
    }
    return source ? kernel_file_read(files->arena,
                                     &(ShaderText){.file = path, .bytes = *source, .files = files},
                                     error)
                  : NULL;
}

static bool read_host(const Arguments *arguments, BrookHost *host, Error *error)
{
    ShaderFiles *files = option_shader_files(arguments, error);
    KernelFiles units = {0};
    for (size_t i = 0; i < arguments->operands.count; i++) {
        KernelFile *file = files ? read_file(files, arguments->operands.items[i], error) : NULL;
        if (!file)
            return false;
        vec_push(arguments->arena, &units, file);
    }
    if (!host_read_all(units, host, error))
        return false;
    for (size_t i = 0; i < units.count; i++) {
        if (!kernel_file_accept(units.items[i], error))
            return false;
        print_notes(&units.items[i]->notes);
    }
    print_notes(&host->notes);
    return host->has_main || host->entries.count > 0 ||
           fail_at(error, ERROR_INPUT, (Location){.file = host->file->text.file},
                   "the file has no main(), and no kernel that runs over streams");
}

static bool read_options(const Arguments *arguments, Level *level, StepOptions *options,
                         Error *error)
{
    if (!option_level(arguments, "level", level, error) || !option_steps(arguments, options, error))
        return false;
    return level_has(*level, FEATURE(GLSL)) || level_has(*level, FEATURE(ESSL)) ||
           fail(error, ERROR_USAGE, "kernels become GLSL, so --level is gl20, gles2 or glsc2");
}

/* A step's refusal has a place in the user's file, and gets its line and a caret here. */
static void quote_refusal(const BrookHost *host, Error *error)
{
    const ShaderFiles *files = host->file->text.files;
    for (size_t i = 0; i < files->paths.count && error->line > 0; i++) {
        const char *path = files->paths.items[i];
        if (!string_starts_with(error->message, arena_format(files->arena, "%s:", path)))
            continue;
        char *hints = strchr(error->message, '\n');
        const char *rest =
            arena_string(files->arena, hints ? hints + 1 + strspn(hints + 1, " ") : NULL);
        if (hints)
            *hints = '\0';
        shader_text_quote(&host->file->text, (Location){path, error->line, error->column}, error);
        if (rest)
            error_hint(error, "%s", rest);
        return;
    }
}

static bool port_kernels(BrookProject *project, unsigned loop_limit, Runners *runners,
                         size_t *wrong, Error *error)
{
    const BrookHost *host = project->host;
    Arena *arena = host->file->arena;
    for (size_t i = 0; i < host->entries.count; i++) {
        const Kernel *kernel = host->entries.items[i];
        const KernelRequest request = {kernel, project->level, loop_limit};
        PortedKernel ported;
        KernelVerdict verdict;
        if (!kernel_port(request, runners, &ported, &verdict, error)) {
            quote_refusal(host, error);
            return false;
        }
        puts(kernel_verdict_text(arena, kernel, &verdict));
        for (size_t j = 0; j < ported.conditions.count; j++)
            printf("  It runs only while %s.\n", ported.conditions.items[j]);
        *wrong += verdict.wrong > 0;
        vec_push(arena, &project->kernels, ported);
    }
    return true;
}

static bool write_project(BrookProject *project, const char *folder, Runners *runners, Error *error)
{
    Arena *arena = project->host->file->arena;
    Bundle bundle = {0};
    if (level_has(project->level, FEATURE(BINARIES))) {
        Program *copier = copier_program(arena, project->level);
        if (!runners_load(runners, arena, copier, &copier->binary, error))
            return false;
        project->copier = copier;
    }
    if (!project_write(project, &bundle, error) ||
        !ship_write(arena, &bundle, folder, "brook", error))
        return false;
    printf("Wrote C for %s to %s. Build %s with:\n  make -C %s\n", level_name(project->level),
           folder, project_product(arena, project->host), ship_shell_word(arena, folder));
    fputs(project_cautions(arena, project), stdout);
    return true;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    BrookHost host;
    BrookProject project = {&host, .level = LEVEL_GLSC2};
    StepOptions options = {0};
    const char *folder = option_required(arguments, "output", error);
    if (!folder || !read_options(arguments, &project.level, &options, error) ||
        !read_host(arguments, &host, error))
        return exit_status_of(error);
    Runners *runners = runners_from_arguments(arguments, error);
    if (!runners)
        return exit_status_of(error);
    size_t wrong = 0;
    const bool ok = port_kernels(&project, options.loop_limit, runners, &wrong, error) &&
                    (wrong > 0 || write_project(&project, folder, runners, error));
    runners_destroy(runners);
    if (!ok)
        return exit_status_of(error);
    if (wrong > 0) {
        printf("Nothing was written.\n");
        return EXIT_DIFFERS;
    }
    for (size_t i = 0; i < project.kernels.count; i++) {
        if (!project.kernels.items[i].is_checked)
            return EXIT_BAD_INPUT;
    }
    return EXIT_AGREES;
}

const Subcommand brook_command = {
    .name = "brook",
    .usage = "FILE.br [FILE...] [--level L] [--loop-limit N] [-D NAME] [-I DIR] -o DIR",
    .summary = "turn a Brook program into C for a level",
    .description =
        "Compiles the file's kernels into shaders, and its host into C on glstep's run time. "
        "Further "
        "files, in Brook or C, become parts of the same program. `make -C DIR` then builds "
        "DIR/FILE, "
        "or a library if there is no main().\n\n"
        "Each kernel runs at the level on seeded data, and is held to the CPU's evaluation of its "
        "source. If one differs, nothing is written and the exit status is 1. If one has an output "
        "with no certain value, the folder is written and the exit status is 2.",
    .example = "glstep brook slope.br -o slope && make -C slope && slope/slope",
    .options = (const Option[]){OPTIONS_WRITING_C("gl20, gles2 or glsc2 (the default)"),
                                OPTION_LOOP_LIMIT,
                                OPTIONS_PREPROCESSOR,
                                {0}},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
