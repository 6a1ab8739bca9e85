/* glstep compile */
#include "cli/common.h"

#include "conformance/fft/record.h"
#include "core/base/unicode.h"
#include "core/binary/container.h"
#include "core/binary/vendor.h"
#include "core/level/extensions.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/brook/expand.h"
#include "migrate/lint/gate.h"
#include "migrate/steps/step.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SHADER_SIZE = 16 << 20, FFT_SAMPLE_LENGTH = 1 << 13, FFT_SAMPLE_ROWS = 32 };

typedef struct Compiler {
    Arena *arena;
    Runners *runners;
    VendorCompiler vendor; /* its command is NULL where the driver compiles */
} Compiler;

/* The driver or the vendor's tool may take more than SC promises. */
static bool check_language(const Program *program, Error *error)
{
    Error need;
    if (!lint_accepts_program(LEVEL_GLSC2, level_extensions(LEVEL_GLSC2), program, error))
        return false;
    if (!lint_accepts_program(LEVEL_GLSC2, 0, program, &need))
        fprintf(stderr, "note: %s\n", need.message);
    return true;
}

static bool compile_program(const Compiler *compiler, Program *program, Error *error)
{
    if (!check_language(program, error))
        return false;
    program->binary = (Bytes){0};
    if (compiler->vendor.command)
        return vendor_compile(compiler->arena, &compiler->vendor, program, &program->binary, error);
    return runners_load(compiler->runners, compiler->arena, program, &program->binary, error);
}

static bool load_pair(Arena *arena, const char *const *paths, Program *program, Error *error)
{
    *program = (Program){.name = path_base(paths[STAGE_FRAGMENT]), .offline = true};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        Bytes contents;
        if (!file_read(arena, paths[stage], MAX_SHADER_SIZE, &contents, error))
            return false;
        contents = unicode_to_utf8(arena, contents);
        program->shaders[stage] = shader_new(arena, paths[stage], stage, LANGUAGE_ESSL,
                                             arena_copy(arena, contents.data, contents.size));
    }
    return true;
}

static bool compile_pair(const Compiler *compiler, const Strings *paths, const char *output,
                         Error *error)
{
    Program program;
    if (!load_pair(compiler->arena, paths->items, &program, error) ||
        !compile_program(compiler, &program, error) || !file_write(output, program.binary, error))
        return false;
    printf("Wrote %s (%zu bytes).\n", output, program.binary.size);
    return true;
}

static bool compile_pipeline(const Compiler *compiler, const char *path, const char *output,
                             Error *error)
{
    Arena *arena = compiler->arena;
    Pipeline *pipeline = pipeline_open(arena, path, NULL, (Strings){0}, error);
    Error refusal;
    if (pipeline && level_accepts(LEVEL_GLES2, pipeline, &refusal))
        pipeline = steps_apply_offline(arena, pipeline, error);
    if (!pipeline || !level_accepts(LEVEL_GLSC2, pipeline, error))
        return false;
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        if (!compile_program(compiler, pipeline->programs.items[i], error))
            return false;
    }
    Bundle bundle = {0};
    if (!pipeline_to_bundle(arena, pipeline, &bundle, error) ||
        !bundle_write(&bundle, output, error))
        return false;
    printf("Wrote %s with %zu program binaries.\n", path_join(arena, output, "pipeline.yaml"),
           pipeline->programs.count);
    return true;
}

static bool add_fft_programs(const Compiler *compiler, const FftProblem *problem, Bundle *bundle,
                             Error *error)
{
    static const FftLimits limits = {
        .texture_size = 2048, .draw_buffers = 1, .fragment_precision_bits = 23};
    const FftVersion *version = fft_recorded_version(LEVEL_GLSC2);
    Arena scratch = {0};
    const FftPlan *plan = fft_plan(&scratch, problem, version->style, limits, error);
    bool added = plan != NULL;
    for (size_t i = 0; added && i < plan->kernels.count; i++) {
        Program program =
            version->read_shaders(&scratch, version->shaders, plan->kernels.items[i].name);
        const char *name = binary_file_name(compiler->arena, &program);
        if (bundle_find(bundle, name))
            continue;
        added = compile_program(compiler, &program, error);
        vec_push(compiler->arena, bundle, (BundleFile){name, program.binary});
    }
    arena_free(&scratch);
    return added;
}

/* The FFT's shaders are a fixed set, and small transforms of every kind use all of them. */
static bool compile_fft(const Compiler *compiler, const char *output, Error *error)
{
    Bundle bundle = {0};
    for (size_t length = 2; length <= FFT_SAMPLE_LENGTH; length *= 2) {
        for (unsigned kind = 0; kind < 8; kind++) {
            const bool two_dimensional = kind & 1U;
            const FftProblem problem = {length, two_dimensional ? FFT_SAMPLE_ROWS : 1,
                                        two_dimensional, kind & 2U, kind & 4U};
            if (!add_fft_programs(compiler, &problem, &bundle, error))
                return false;
        }
    }
    if (output && !bundle_write(&bundle, output, error))
        return false;
    printf("The FFT's %zu program binaries are in %s.\n", bundle.count,
           output ? output : "the glsc2 runner's cache");
    return true;
}

static bool verify(const Compiler *compiler, const char *path, const Strings *sources, Error *error)
{
    Arena *arena = compiler->arena;
    Program program = {0};
    Bytes bytes;
    if ((sources->count > 0 && !load_pair(arena, sources->items, &program, error)) ||
        !file_read(arena, path, CONTAINER_MAX_SIZE, &bytes, error))
        return false;
    program.binary = bytes;
    Container container;
    const DriverInfo *driver = NULL;
    if (!container_parse(bytes, &container, error) ||
        !container_matches(&container, program.name ? &program : NULL, NULL, error) ||
        !(driver = runners_driver(compiler->runners, LEVEL_GLSC2, error)) ||
        !container_matches(&container, NULL, driver_identity(arena, driver), error) ||
        (program.name && !check_language(&program, error)) ||
        (program.name && !runners_load(compiler->runners, arena, &program, &bytes, error))) {
        error_prefix(error, "%s", path);
        return false;
    }
    printf("%s: whole; format 0x%x, %zu bytes, for %s\n%s\n", path,
           (unsigned)container.binary.format, container.binary.data.size,
           *container.driver ? container.driver : "a vendor's driver",
           program.name ? "It is of these shaders, and the driver loads it."
                        : "Name its two shaders to check that it is up to date and loads.");
    return true;
}

static bool read_vendor(const Arguments *arguments, VendorCompiler *vendor, Error *error)
{
    vendor->command = option_value(arguments, "compiler");
    const char *format = option_value(arguments, "format");
    if (!vendor->command != !format)
        return fail(error, ERROR_USAGE, "--compiler and --format go together");
    if (!format)
        return true;
    char *end;
    errno = 0;
    const unsigned long long value = strtoull(format, &end, 0);
    vendor->format = (uint32_t)value;
    return (end != format && *end == '\0' && errno == 0 && value <= UINT32_MAX) ||
           fail(error, ERROR_USAGE, "--format takes a GL enum such as 0x8C0A, not '%s'", format);
}

static bool compile(const Compiler *compiler, const Arguments *arguments, Error *error)
{
    const Strings *operands = &arguments->operands;
    const char *container = option_value(arguments, "verify");
    if (container && (operands->count == 1 || option_given(arguments, "output")))
        return fail(error, ERROR_USAGE, "--verify takes no -o, and both shaders or neither");
    if (container)
        return verify(compiler, container, operands, error);
    const bool fft = option_given(arguments, "fft");
    if (fft != (operands->count == 0))
        return fail(error, ERROR_USAGE, "give a pipeline, or two shaders, or --fft");
    if (fft && !compiler->vendor.command)
        return compile_fft(compiler, option_value(arguments, "output"), error);
    const char *output = option_required(arguments, "output", error);
    if (!output)
        return false;
    if (fft)
        return compile_fft(compiler, output, error);
    return operands->count == 1 ? compile_pipeline(compiler, operands->items[0], output, error)
                                : compile_pair(compiler, operands, output, error);
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Compiler compiler = {.arena = arguments->arena};
    RunnerOptions options = {0};
    if (!read_vendor(arguments, &compiler.vendor, error) ||
        !option_runners(arguments, &options, error))
        return exit_status_of(error);
    compiler.vendor.timeout_seconds = options.timeout_seconds;
    compiler.runners = runners_create(&options);
    const bool done = compile(&compiler, arguments, error);
    runners_destroy(compiler.runners);
    return done ? EXIT_AGREES : exit_status_of(error);
}

const Subcommand compile_command = {
    .name = "compile",
    .usage = "(PIPELINE | VERTEX FRAGMENT | --fft) -o PATH | --verify FILE [VERTEX FRAGMENT]",
    .summary = "make the program binaries that OpenGL SC 2.0 loads",
    .description =
        "Compiles GLSL ES programs into containers that hold the binary, its format, the driver's "
        "identity, a hash of the source and a checksum. A pipeline is written again with its "
        "binaries, two shaders give one file, and --fft gives a folder for GLSTEP_BINARIES or, "
        "with no -o, fills the cache. A shader outside SC's language, or its Appendix F, is "
        "refused.\n\n"
        "The binaries are for the driver of the glsc2 runner. With --compiler they come from a "
        "vendor's tool instead, which gets three more words: the vertex shader, the fragment "
        "shader and the file to write.",
    .example = "glstep compile quad.vert blur.frag -o blur.glsb\n"
               "glstep compile --verify blur.glsb quad.vert blur.frag\n"
               "glstep compile --fft --compiler ./vendor-cc.sh --format 0x8C0A -o binaries",
    .options =
        (const Option[]){
            {"output", 'o', "PATH", "the file or folder to write"},
            {"fft", 0, NULL, "compile the shaders of the glsc2 FFT"},
            {"verify", 0, "FILE", "check a container, and say why it is refused"},
            {"compiler", 0, "COMMAND", "a vendor's offline compiler"},
            {"format", 0, "ENUM", "the binary format of that compiler's output"},
            OPTION_RUNNER,
            OPTION_TIMEOUT,
            {0},
        },
    .max_operands = 2,
    .run = run,
};
