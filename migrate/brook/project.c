#include "migrate/brook/project.h"

#include "core/base/ascii.h"
#include "core/base/embedded.h"
#include "migrate/emit/code.h"

extern const EmbeddedFile brook_files[];

static bool suits_make(char c)
{
    return is_letter(c) || is_digit(c) || (c != '\0' && strchr("_-+./", c));
}

/* The file's name, less its extension and what make or a shell would misread. */
static const char *stem_of(Arena *arena, const KernelFile *file)
{
    const char *base = path_base(file->text.file);
    char *stem = arena_copy(arena, base, strlen(base) - strlen(path_extension(base)));
    for (char *c = stem; *c; c++) {
        if (!suits_make(*c) || (c == stem && !is_letter(*c) && !is_digit(*c)))
            *c = '_';
    }
    const bool is_taken =
        !*stem || list_has_word("src runtime shaders desktop objects Makefile clean "
                                "verify-shaders",
                                stem);
    return is_taken ? arena_format(arena, "%s_program", stem) : stem;
}

const char *project_product(Arena *arena, const BrookHost *host)
{
    const char *stem = stem_of(arena, host->file);
    return host->has_main ? stem : arena_format(arena, "lib%s.a", stem);
}

/* The nearest folder that holds the file and all that it includes. src/ mirrors it. */
static const char *common_folder(Arena *arena, const ShaderFiles *files)
{
    const char *folder = path_resolve(arena, path_folder(arena, files->paths.items[0]));
    for (size_t i = 1; i < files->paths.count; i++) {
        while (!string_equal(folder, "/") &&
               !path_lies_in(arena, path_folder(arena, files->paths.items[i]), folder))
            folder = path_folder(arena, folder);
    }
    return folder;
}

static const char *mirrored(Arena *arena, const char *root, const char *folder)
{
    const char *rest = path_resolve(arena, folder) + strlen(root);
    rest += *rest == '/';
    return *rest ? path_join(arena, "src", rest) : "src";
}

static bool add_include_flag(Text *flags, const char *folder, Error *error)
{
    for (const char *c = folder; *c; c++) {
        if (!suits_make(*c))
            return fail(error, ERROR_INPUT, "a Makefile cannot name the folder '%s'",
                        folder + strlen("src/"));
    }
    text_format(flags, " -iquote %s -idirafter %s", folder, folder);
    return true;
}

static const char *unit_text(const BrookHost *host, HostUnit unit)
{
    const ShaderText *text = &unit.file->text;
    Code code = code_new(host->file->arena, 0);
    code_comment(&code, "The host of %s, written by `glstep brook`.", path_base(text->file));
    text_format(&code.text, "#include \"brook_kernels.h\"\n\n%s%s",
                host_text(host, text->file, text->bytes), unit.closing_tests);
    return text_string(&code.text);
}

/* Returns the paths of the host's own C files. Make knows their objects by their names alone. */
static const char *add_units(const BrookHost *host, Shipment *shipment, const char *root,
                             Strings *folders, Error *error)
{
    Arena *arena = shipment->arena;
    Text paths = {.arena = arena};
    Strings names = {0};
    for (size_t i = 0; i < host->units.count; i++) {
        const KernelFile *file = host->units.items[i].file;
        const char *home = mirrored(arena, root, path_folder(arena, file->text.file));
        const char *name =
            arena_format(arena, string_ends_with(file->text.file, ".c") ? "%s.c" : "%s.br.c",
                         stem_of(arena, file));
        if (strings_contain(&names, name)) {
            error_set(error, ERROR_INPUT, "two files would both become %s: rename one", name);
            return NULL;
        }
        vec_push(arena, &names, name);
        strings_add_once(arena, folders, home);
        ship_file(shipment, path_join(arena, home, name),
                  bytes_of_string(unit_text(host, host->units.items[i])));
        text_format(&paths, "%s%s", i > 0 ? " " : "", path_join(arena, home, name));
    }
    return text_string(&paths);
}

static bool is_unit(const BrookHost *host, const char *path)
{
    for (size_t i = 0; i < host->units.count; i++) {
        if (string_equal(host->units.items[i].file->text.file, path))
            return true;
    }
    return false;
}

static const char *add_sources(const BrookHost *host, Shipment *shipment, Text *flags, Error *error)
{
    Arena *arena = shipment->arena;
    const ShaderFiles *files = host->file->text.files;
    const char *root = common_folder(arena, files);
    Strings folders = {0};
    const char *own = add_units(host, shipment, root, &folders, error);
    for (size_t i = 0; i < files->include_folders.count; i++) {
        if (path_lies_in(arena, files->include_folders.items[i], root))
            strings_add_once(arena, &folders,
                             mirrored(arena, root, files->include_folders.items[i]));
    }
    for (size_t i = 0; own && i < folders.count; i++) {
        if (!add_include_flag(flags, folders.items[i], error))
            return NULL;
    }
    for (size_t i = 0; i < files->paths.count; i++) {
        const char *path = files->paths.items[i];
        const char *copy =
            path_join(arena, mirrored(arena, root, path_folder(arena, path)), path_base(path));
        if (!is_unit(host, path) && !bundle_find(shipment->bundle, copy))
            ship_file(shipment, copy,
                      bytes_of_string(host_text(host, path, *shader_files_find(files, path))));
    }
    return own;
}

/* The macros of -D, which the host must see as the kernels did. */
static Bytes defines_text(Arena *arena, const ShaderFiles *files)
{
    Text text = {.arena = arena};
    text_add(&text, "/* The macros that `glstep brook` was given with -D. */\n");
    for (size_t i = 0; i < files->defines.count; i++) {
        const char *definition = files->defines.items[i];
        const size_t length = strcspn(definition, "=");
        text_format(&text, "#define %.*s %s\n", (int)length, definition,
                    definition[length] ? definition + length + 1 : "1");
    }
    return text_bytes(&text);
}

const char *project_cautions(Arena *arena, const BrookProject *project)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < project->kernels.count; i++) {
        const PortedKernel *ported = &project->kernels.items[i];
        const char *name = ported->probe.kernel->name;
        if (!ported->is_checked)
            text_format(
                &text,
                "\nThe kernel '%s' is NOT CHECKED against its source. Test it on your own data.\n",
                name);
    }
    return text_string(&text);
}

static const char *cautions_section(Arena *arena, const BrookProject *project)
{
    Text text = {.arena = arena};
    text_add(&text, project_cautions(arena, project));
    for (size_t i = 0; i < project->kernels.count; i++) {
        const PortedKernel *ported = &project->kernels.items[i];
        for (size_t j = 0; j < ported->cautions.count; j++)
            text_format(&text, "\nCAUTION for `%s`: %s\n", ported->probe.kernel->name,
                        ported->cautions.items[j]);
    }
    return text_string(&text);
}

static const char *conditions_section(Arena *arena, const BrookProject *project)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < project->kernels.count; i++) {
        const PortedKernel *ported = &project->kernels.items[i];
        for (size_t j = 0; j < ported->conditions.count; j++)
            text_format(&text, "%s- `%s` runs only while %s.\n",
                        text.size == 0 ? "\n## Loop limits\n\n" : "", ported->probe.kernel->name,
                        ported->conditions.items[j]);
    }
    if (text.size > 0)
        text_add(&text, "\nA call that would cut a loop short fails.\n");
    return text_string(&text);
}

bool project_write(const BrookProject *project, Bundle *bundle, Error *error)
{
    static const char *const shipped[] = {"runtime/brook/shapes.h", "runtime/brook/stream.h",
                                          "runtime/brook/stream.c", "runtime/brook/elements.c",
                                          "runtime/brook/kernel.h", "runtime/brook/kernel.c",
                                          "brook_host.h",           "brook_host.c"};
    const BrookHost *host = project->host;
    const ShaderFiles *files = host->file->text.files;
    Arena *arena = host->file->arena;
    Shipment shipment = {arena, bundle, .level = project->level};
    Text flags = {.arena = arena};
    const char *own = add_sources(host, &shipment, &flags, error);
    if (!own || !project_add_tables(project, &shipment, error))
        return false;
    if (files->defines.count > 0) {
        ship_file(&shipment, "defines.h", defines_text(arena, files));
        text_add(&flags, " -include defines.h");
    }
    ship_runtime(&shipment, "copy");
    ship_runtime(&shipment, "surface");
    ship_runtime(&shipment, "watch");
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        ship_source(&shipment, shipped[i], embedded_text(brook_files, path_base(shipped[i])));
    ship_finish(&shipment);
    // clang-format off
    const char *const values[] = {
        "product", project_product(arena, host),
        "host", own,
        "host_flags", text_string(&flags),
        "link", host->has_main ? "$(CC) $(LDFLAGS) -o $@ $(OBJECTS) $(GL_LIBS) -lEGL -lm $(LDLIBS)"
                               : "rm -f $@ && $(AR) rcs $@ $(OBJECTS)",
        "api", ship_api_name(project->level),
        "cautions", cautions_section(arena, project),
        "conditions", conditions_section(arena, project),
        "shaders", ship_readme_section(&shipment),
        NULL,
    };
    // clang-format on
    ship_source(&shipment, "Makefile",
                template_fill(arena, embedded_text(brook_files, "Makefile.txt"), values));
    ship_source(&shipment, "README.md",
                template_fill(arena, embedded_text(brook_files, "README.txt"), values));
    return true;
}
