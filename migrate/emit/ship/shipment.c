#include "migrate/emit/ship/shipment.h"

#include "core/base/embedded.h"
#include "core/binary/container.h"
#include "core/pipeline/names.h"
#include "migrate/emit/code.h"
#include "migrate/emit/ship/sha256.h"
#include "migrate/emit/ship/switches.h"

#include <string.h>

extern const EmbeddedFile ship_files[];

static const struct {
    const char *api;
    const char *library; /* settings for make */
} levels[LEVEL_COUNT] = {
    [LEVEL_GL13] = {"OpenGL 1.3", "GL_LIBS ?= -lGL\n"},
    [LEVEL_GL20] = {"OpenGL 2.0", "GL_LIBS ?= -lGL\n"},
    [LEVEL_GLES2] = {"OpenGL ES 2.0", "GL_LIBS ?= -lGLESv2\n"},
    [LEVEL_GLSC2] =
        {"OpenGL SC 2.0",
         "# These suit a desktop. Set both for a vendor's SC library, or for glstep's strict "
         "layer:\n#   make GL_CFLAGS=\"$(pkg-config --cflags glstep-sc2)\" GL_LIBS=\"$(pkg-config "
         "--libs glstep-sc2)\"\nGL_CFLAGS ?= -Idesktop\nGL_LIBS ?= -lGLESv2\n"},
};

const char *ship_api_name(Level level)
{
    return levels[level].api;
}

void ship_file(Shipment *shipment, const char *path, Bytes contents)
{
    vec_push(shipment->arena, shipment->bundle, (BundleFile){path, contents});
}

void ship_source(Shipment *shipment, const char *path, const char *text)
{
    ship_file(shipment, path, bytes_of_string(switches_settle(shipment, text)));
}

static const char *find_text(const char *name)
{
    const EmbeddedFile *file = ship_files;
    while (file->name && !string_equal(file->name, name))
        file++;
    return file->text;
}

static void ship_runtime_file(Shipment *shipment, const char *name, const char *text)
{
    static const char include[] = "#include \"";
    const char *settled = switches_settle(shipment, text);
    ship_file(shipment, path_join(shipment->arena, "runtime", name), bytes_of_string(settled));
    for (const char *at = settled; (at = strstr(at, include));) {
        at += strlen(include);
        ship_runtime(shipment, arena_copy(shipment->arena, at, strcspn(at, ".")));
    }
}

void ship_runtime(Shipment *shipment, const char *part)
{
    Arena *arena = shipment->arena;
    const char *header = arena_format(arena, "%s.h", part);
    const char *source = arena_format(arena, "%s.c", part);
    if (bundle_find(shipment->bundle, path_join(arena, "runtime", header)))
        return;
    ship_runtime_file(shipment, header, embedded_text(ship_files, header));
    if (!find_text(source))
        return;
    ship_runtime_file(shipment, source, find_text(source));
    vec_push(arena, &shipment->sources, path_join(arena, "runtime", source));
}

/* "blur.frag" is built in as `file_blur_frag`. rules.mk follows the same rule. */
static const char *array_name(Arena *arena, const char *file)
{
    char *name = arena_format(arena, "file_%s", file);
    *strchr(name, '.') = '_';
    return name;
}

/* Returns its GlrtFile, if it `is_built_in`. */
static const char *add_shader_file(Shipment *shipment, const char *stem, const char *extension,
                                   Bytes contents, bool is_built_in)
{
    Arena *arena = shipment->arena;
    const char *file = arena_format(arena, "%s.%s", stem, extension);
    ship_file(shipment, path_join(arena, "shaders", file), contents);
    vec_push(arena, &shipment->shaders, file);
    if (is_built_in)
        vec_push(arena, &shipment->built_in, file);
    const char *array = array_name(arena, file);
    return arena_format(arena, "{%s, sizeof(%s) - 1U}", array, array);
}

static const char *shader_extension(const Shader *shader)
{
    static const char *const extensions[2][STAGE_COUNT] = {{"vert", "frag"}, {"vp", "fp"}};
    return extensions[shader->language == LANGUAGE_ARB][shader->stage];
}

/* A name for files that no other has, also where case makes no difference. */
static const char *new_stem(Shipment *shipment, const char *name)
{
    const char *lower = string_in_case(shipment->arena, name, false);
    const bool is_empty = !*c_identifier(shipment->arena, &(Map){0}, "", lower);
    return c_identifier(shipment->arena, &shipment->names, is_empty ? "program" : "", lower);
}

/* A vendor's compiler needs the shaders as files. By the containers, capture tells which shaders
 * each binary is of. */
static const char *add_binary(Shipment *shipment, const Program *program, Error *error)
{
    Container container;
    if (!container_parse(program->binary, &container, error) ||
        !container_matches(&container, program, NULL, error)) {
        error_prefix(error, "program '%s'", program->name);
        return NULL;
    }
    if (!shipment->driver)
        shipment->driver = *container.driver ? container.driver : "that of the vendor's compiler";
    const char *stem = new_stem(shipment, program->name);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        add_shader_file(shipment, stem, shader_extension(shader), bytes_of_string(shader->source),
                        false);
    }
    return arena_format(shipment->arena, ", .binary = %s",
                        add_shader_file(shipment, stem, "glsb", program->binary, true));
}

/* Programs that have the same shader share its file. */
static const char *add_texts(Shipment *shipment, const Program *program)
{
    Text fields = {.arena = shipment->arena};
    const char *stem = new_stem(shipment, program->name);
    bool is_assembly[STAGE_COUNT] = {false};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        if (!shader)
            continue;
        MapEntry *file =
            map_enter(shipment->arena, &shipment->texts, bytes_of_string(shader->source));
        if (!file->value)
            file->value = (void *)add_shader_file(shipment, stem, shader_extension(shader),
                                                  bytes_of_string(shader->source), true);
        text_format(&fields, ", .%s = %s", stage_names.items[stage], (const char *)file->value);
        is_assembly[stage] = shader->language == LANGUAGE_ARB;
    }
    if (is_assembly[STAGE_VERTEX] || is_assembly[STAGE_FRAGMENT])
        text_format(&fields, ", .is_assembly = {%s, %s}", c_bool(is_assembly[STAGE_VERTEX]),
                    c_bool(is_assembly[STAGE_FRAGMENT]));
    return text_string(&fields);
}

const char *ship_program(Shipment *shipment, const Program *program, Error *error)
{
    Arena *arena = shipment->arena;
    const char *files =
        program->offline ? add_binary(shipment, program, error) : add_texts(shipment, program);
    return files ? arena_format(arena, ".label = %s%s", c_string(arena, program->name), files)
                 : NULL;
}

Program *copier_program(Arena *arena, Level level)
{
    static const char *const files[STAGE_COUNT] = {"copy.vert", "copy.frag"};
    Program *program = arena_new(arena, Program);
    *program = (Program){.name = "copier", .offline = level_has(level, FEATURE(BINARIES))};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        program->shaders[stage] = shader_new(arena, files[stage], stage, LANGUAGE_ESSL,
                                             embedded_text(ship_files, files[stage]));
    return program;
}

const char *ship_copier(Shipment *shipment, const Program *copier, Error *error)
{
    const char *fields = ship_program(shipment, copier, error);
    if (!fields)
        return NULL;
    Code code = code_new(shipment->arena, 0);
    code_line(&code, "static GlrtSlot copier_uniforms[] = {{\"place\", -1}, {\"source\", -1}};");
    code_line(&code, "static GlrtSlot copier_attributes[] = {{\"corner\", -1}};");
    code_line(&code,
              "static GlrtProgram copier = {%s, .uniforms = copier_uniforms, .uniform_count = 2U, "
              ".attributes = copier_attributes, .attribute_count = 1U};",
              fields);
    return text_string(&code.text);
}

/* The same text as `make shaders` writes. A zero ends each file, since Mesa looks for one after ARB
 * assembly. */
static Bytes shader_bytes(const Shipment *shipment)
{
    enum { ROW = 16 };
    Arena *arena = shipment->arena;
    Text text = {.arena = arena};
    text_add(&text, "/* The files of this folder, as `make shaders` writes them. */\n");
    for (size_t i = 0; i < shipment->built_in.count; i++) {
        const char *file = shipment->built_in.items[i];
        const Bytes bytes =
            bundle_find(shipment->bundle, path_join(arena, "shaders", file))->contents;
        text_format(&text, "static const uint8_t %s[] = {\n", array_name(arena, file));
        for (size_t at = 0; at < bytes.size; at++)
            text_format(&text, "%u,%s", (unsigned char)bytes.data[at],
                        (at + 1) % ROW == 0 || at + 1 == bytes.size ? "\n" : "");
        text_add(&text, "0\n};\n");
    }
    return text_bytes(&text);
}

static Bytes shader_sums(const Shipment *shipment)
{
    Arena *arena = shipment->arena;
    Text text = {.arena = arena};
    for (size_t i = 0; i <= shipment->shaders.count; i++) {
        const char *file = i < shipment->shaders.count ? shipment->shaders.items[i] : "bytes.h";
        const BundleFile *found = bundle_find(shipment->bundle, path_join(arena, "shaders", file));
        text_format(&text, "%s  %s\n", sha256_text(arena, found->contents), file);
    }
    return text_bytes(&text);
}

static const char *make_words(Arena *arena, const Strings *words)
{
    enum { WIDTH = 80 };
    Text text = {.arena = arena};
    for (size_t i = 0, start = 0; i < words->count; i++) {
        if (text.size - start + strlen(words->items[i]) > WIDTH && text.size > start) {
            text_add(&text, " \\\n   ");
            start = text.size;
        }
        text_format(&text, " %s", words->items[i]);
    }
    return text_string(&text);
}

void ship_finish(Shipment *shipment)
{
    static const char *const copied[][2] = {{"context.c", "context.c"},
                                            {"context.h", "context.h"},
                                            {"glsc2.h", "desktop/GLSC2/glsc2.h"},
                                            {"glsc2ext.h", "desktop/GLSC2/glsc2ext.h"}};
    Arena *arena = shipment->arena;
    const bool is_sc = level_has(shipment->level, FEATURE(BINARIES));
    ship_file(shipment, "shaders/bytes.h", shader_bytes(shipment));
    ship_file(shipment, "shaders/SHA256SUMS", shader_sums(shipment));
    // clang-format off
    const char *const values[] = {
        "library", levels[shipment->level].library,
        "sources", make_words(arena, &shipment->sources),
        "shaders", make_words(arena, &shipment->shaders),
        "built_in", make_words(arena, &shipment->built_in),
        NULL,
    };
    // clang-format on
    ship_source(shipment, "rules.mk",
                template_fill(arena, embedded_text(ship_files, "rules.txt"), values));
    ship_file(shipment, "misra.txt",
              bytes_of_string(arena_format(arena, "%s%s", embedded_text(ship_files, "misra.txt"),
                                           shipment->deviations ? shipment->deviations : "")));
    for (size_t i = 0; i < (is_sc ? COUNT_OF(copied) : 2); i++)
        ship_file(shipment, copied[i][1], bytes_of_string(embedded_text(ship_files, copied[i][0])));
}

const char *ship_readme_section(const Shipment *shipment)
{
    const char *const values[] = {"driver", shipment->driver ? shipment->driver : "", NULL};
    return template_fill(shipment->arena,
                         switches_settle(shipment, embedded_text(ship_files, "README-shaders.txt")),
                         values);
}

const char *template_fill(Arena *arena, const char *text, const char *const *values)
{
    Text out = {.arena = arena};
    for (const char *mark; (mark = strstr(text, "${")); text = strchr(mark, '}') + 1) {
        text_append(&out, text, (size_t)(mark - text));
        const char *key = arena_copy(arena, mark + 2, strcspn(mark + 2, "}"));
        for (size_t i = 0; values[i]; i += 2) {
            if (string_equal(values[i], key))
                text_add(&out, values[i + 1]);
        }
    }
    text_add(&out, text);
    return text_string(&out);
}

const char *ship_shell_word(Arena *arena, const char *word)
{
    Text text = {.arena = arena};
    text_add_shell_word(&text, word);
    return text_string(&text);
}

/* Names such as Makefile and README.md are likely to be taken in a project's own folder. */
static bool spares_files(Arena *arena, const Bundle *bundle, const char *folder,
                         const char *command, Error *error)
{
    enum { README_LIMIT = 1 << 20 };
    Bytes readme;
    Error ignored;
    if (file_read_inside(arena, folder, "README.md", README_LIMIT, &readme, &ignored) &&
        strstr(readme.data, arena_format(arena, "written by `glstep %s`", command)))
        return true;
    for (size_t i = 0; i < bundle->count; i++) {
        const char *path = path_join(arena, folder, bundle->items[i].name);
        if (path_exists(path)) {
            error_set(error, ERROR_USAGE, "%s would be replaced, and %s did not write that folder",
                      path, command);
            error_hint(error, "Give -o a new folder.");
            return false;
        }
    }
    return true;
}

bool ship_write(Arena *arena, const Bundle *bundle, const char *folder, const char *command,
                Error *error)
{
    return spares_files(arena, bundle, folder, command, error) &&
           bundle_write(bundle, folder, error);
}
