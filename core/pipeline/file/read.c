/* Reads a pipeline's file section by section, and finds the files and parts that it names. */
#include "core/pipeline/file/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

Location reader_location(const PipelineReader *reader, const YamlNode *node)
{
    Location location = yaml_key_location(node);
    location.file = reader->file;
    return location;
}

bool read_name(PipelineReader *reader, const YamlNode *node)
{
    if (pipeline_name_is_valid(node->key))
        return true;
    error_set_at(reader->error, ERROR_INPUT, yaml_key_location(node), "'%.80s' cannot be a name",
                 node->key);
    error_hint(reader->error, "a name has 1 to %d characters, no slash, and no dot at its start",
               PIPELINE_MAX_NAME);
    return false;
}

static void list_keys(PipelineReader *reader, const char *section, Strings *keys)
{
    const YamlNode *map = yaml_find(reader->root, section);
    for (size_t i = 0; map && i < map->count; i++)
        vec_push(reader->scratch, keys, map->items[i].key);
}

void *read_reference(PipelineReader *reader, const YamlNode *node, const Map *parts,
                     const char *section)
{
    const char *name = "";
    if (!yaml_get_string(node, &name, reader->error))
        return NULL;
    void *part = map_get(parts, name);
    if (!part) {
        Strings keys = {0};
        list_keys(reader, section, &keys);
        const char *what = arena_format(reader->scratch, "name among the %s:", section);
        names_report_unknown(&(Names){what, keys.items, keys.count}, name, node->location,
                             reader->error);
    }
    return part;
}

Texture *read_texture_name(PipelineReader *reader, const YamlNode *node)
{
    return node ? read_reference(reader, node, &reader->textures, "textures") : NULL;
}

const char *split_index(PipelineReader *reader, const char *key, unsigned *index)
{
    const size_t length = strcspn(key, "0123456789");
    const size_t digits = strspn(key + length, "0123456789");
    const bool has_index = digits > 0 && digits < 5 && key[length + digits] == '\0';
    *index = has_index ? (unsigned)strtoul(key + length, NULL, 10) : 0;
    return has_index ? arena_copy(reader->scratch, key, length) : key;
}

bool reader_spend(PipelineReader *reader, const YamlNode *node, double bytes)
{
    if ((double)reader->made + bytes > PIPELINE_MAX_MADE_MIB * 1048576.0)
        return fail_at(reader->error, ERROR_LIMIT, node->location,
                       "what the file generates or repeats is past the limit of %d MiB",
                       PIPELINE_MAX_MADE_MIB);
    reader->made += (size_t)bytes;
    return true;
}

bool read_file(PipelineReader *reader, Arena *arena, const YamlNode *name, size_t limit,
               Bytes *contents)
{
    const char *path = "";
    if (!yaml_get_string(name, &path, reader->error))
        return false;
    if (reader->folder) {
        if (file_read_inside(arena, reader->folder, path, limit, contents, reader->error))
            return true;
        error_set_at(reader->error, reader->error->kind, name->location, "%s",
                     reader->error->message);
        return false;
    }
    const Bytes *bundled = map_get(&reader->bundled, path);
    if (!bundled)
        return yaml_fail(name, reader->error, "the file '%.200s' is missing", path);
    *contents = *bundled;
    return true;
}

static bool read_section(PipelineReader *reader, const char *key,
                         bool (*read)(PipelineReader *, const YamlNode *))
{
    const YamlNode *section = yaml_find(reader->root, key);
    if (!yaml_expect_map(section, NULL, reader->error))
        return false;
    for (size_t i = 0; section && i < section->count; i++) {
        if (!read_name(reader, &section->items[i]) || !read(reader, &section->items[i]))
            return false;
    }
    return true;
}

static bool read_ports(PipelineReader *reader)
{
    for (PortKind kind = PORT_INPUT; kind <= PORT_CHECKPOINT; kind++) {
        const YamlNode *section = yaml_find(reader->root, port_section(kind));
        if (!yaml_expect_map(section, NULL, reader->error))
            return false;
        for (size_t i = 0; section && i < section->count; i++) {
            if (!read_name(reader, &section->items[i]) ||
                !read_port(reader, &section->items[i], kind))
                return false;
        }
    }
    return true;
}

static bool check_given_inputs(PipelineReader *reader)
{
    if (!yaml_expect_map(yaml_find(reader->root, "inputs"), NULL, reader->error))
        return false;
    Strings keys = {0};
    list_keys(reader, "inputs", &keys);
    const Names names = {"input", keys.items, keys.count};
    for (size_t i = 0; i < reader->given->count; i++) {
        if (names_find(&names, reader->given->items[i].name) < 0) {
            names_report_unknown(&names, reader->given->items[i].name,
                                 (Location){.file = reader->file}, reader->error);
            reader->error->kind = ERROR_USAGE;
            return false;
        }
    }
    return true;
}

static bool read_strings(PipelineReader *reader, const char *key, Strings *strings)
{
    if (!yaml_get_strings(reader->arena, yaml_find(reader->root, key), strings, reader->error))
        return false;
    for (size_t i = 0; i < strings->count; i++)
        strings->items[i] = arena_string(reader->arena, strings->items[i]);
    return true;
}

static bool read_extensions(PipelineReader *reader)
{
    const YamlNode *node = yaml_find(reader->root, "extensions");
    Strings names = {0};
    EsExtensions named = 0;
    if (!yaml_get_strings(reader->scratch, node, &names, reader->error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (!es_extensions_add(&named, names.items[i], node->location, reader->error))
            return false;
    }
    reader->pipeline->extensions = es_extensions_complete(named);
    return true;
}

static bool read_preamble(PipelineReader *reader)
{
    const YamlNode *root = reader->root;
    Pipeline *pipeline = reader->pipeline;
    if (!yaml_expect_version(root, "version", PIPELINE_FILE_VERSION, reader->error) ||
        !yaml_expect_map(root,
                         YAML_KEYS("version", "name", "notes", "steps", "extensions", "last_origin",
                                   "let", "inputs", "constants", "outputs", "checkpoints",
                                   "textures", "programs", "geometry", "commands", "parameters",
                                   "conditions", "vectors"),
                         reader->error) ||
        !yaml_get_string(yaml_find(root, "name"), &pipeline->name, reader->error))
        return false;
    pipeline->name = arena_string(reader->arena, pipeline->name);
    return read_strings(reader, "notes", &pipeline->notes) &&
           read_strings(reader, "steps", &pipeline->steps) && read_extensions(reader) &&
           check_given_inputs(reader) && read_variables(reader, yaml_find(root, "let")) &&
           read_pipeline_parameters(reader, yaml_find(root, "parameters"));
}

static bool finish_pipeline(PipelineReader *reader)
{
    Pipeline *pipeline = reader->pipeline;
    int last_origin = 0;
    if (!read_int(reader, yaml_find(reader->root, "last_origin"), 0, INT_MAX, &last_origin))
        return false;
    if ((unsigned)last_origin > pipeline->last_origin)
        pipeline->last_origin = (unsigned)last_origin;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        Port *port = pipeline->ports.items[i];
        if (port->kind >= PORT_OUTPUT && !finish_output(reader, port, NULL, 0))
            return false;
    }
    if (!read_conditions(reader, yaml_find(reader->root, "conditions")) ||
        !read_section(reader, "vectors", read_test_vector) || !settle_values(reader))
        return false;
    /* A fault of the file is shown in the file, and any later one in the captured program. */
    if (!pipeline_validate(pipeline, reader->error))
        return false;
    const Commands commands = pipeline_list_commands(reader->scratch, pipeline);
    for (size_t i = 0; i < commands.count; i++)
        command_locate(reader->arena, commands.items[i]);
    return true;
}

static Pipeline *read_pipeline(PipelineReader *reader, const char *name, Bytes contents)
{
    Pipeline *pipeline = reader->pipeline = pipeline_new(reader->arena, name);
    reader->root = yaml_parse(reader->scratch, reader->file, contents, reader->error);
    const bool ok =
        reader->root && read_preamble(reader) && read_ports(reader) &&
        read_section(reader, "textures", read_texture) &&
        read_section(reader, "programs", read_program) &&
        read_section(reader, "geometry", read_geometry) &&
        yaml_require(reader->root, "commands", reader->error) &&
        read_commands(reader, yaml_find(reader->root, "commands"), &pipeline->commands) &&
        finish_pipeline(reader);
    return ok ? pipeline : NULL;
}

/* A pipeline with no name has its folder's. */
static const char *folder_name(Arena *arena, const char *folder)
{
    char real_path[PATH_MAX];
    const char *name = realpath(folder, real_path) ? path_base(real_path) : "";
    return arena_string(arena, name[0] ? name : "pipeline");
}

Pipeline *pipeline_load(Arena *arena, const char *path, const Arrays *inputs, Error *error)
{
    return pipeline_load_at(arena, path, inputs, (Strings){0}, error);
}

Pipeline *pipeline_load_at(Arena *arena, const char *path, const Arrays *inputs, Strings settings,
                           Error *error)
{
    static const Arrays no_inputs = {0};
    SCRATCH_ARENA(scratch);
    const bool is_folder = path_is_folder(path);
    const char *file =
        is_folder ? path_join(arena, path, PIPELINE_FILE_NAME) : arena_string(arena, path);
    PipelineReader reader = {.arena = arena,
                             .scratch = &scratch,
                             .error = error,
                             .file = file,
                             .folder = path_folder(&scratch, file),
                             .given = inputs ? inputs : &no_inputs,
                             .settings = settings};
    /* A file that the user names may be a link. One that is found in a folder may not lead out. */
    Bytes contents;
    const bool found = is_folder ? file_read_inside(&scratch, path, PIPELINE_FILE_NAME,
                                                    YAML_MAX_BYTES, &contents, error)
                                 : file_read(&scratch, file, YAML_MAX_BYTES, &contents, error);
    Pipeline *pipeline =
        found ? read_pipeline(&reader, folder_name(&scratch, reader.folder), contents) : NULL;
    if (found && !pipeline && !path_is_yaml(file))
        error_hint(error, "A pipeline is a %s, or its folder.", PIPELINE_FILE_NAME);
    return pipeline;
}

Pipeline *pipeline_from_bundle(Arena *arena, const Bundle *bundle, Error *error)
{
    SCRATCH_ARENA(scratch);
    PipelineReader reader = {.arena = arena,
                             .scratch = &scratch,
                             .error = error,
                             .file = PIPELINE_FILE_NAME,
                             .given = &(const Arrays){0}};
    for (size_t i = 0; i < bundle->count; i++)
        map_put(&scratch, &reader.bundled, bundle->items[i].name, &bundle->items[i].contents);
    const Bytes *contents = map_get(&reader.bundled, PIPELINE_FILE_NAME);
    if (!contents)
        error_set(error, ERROR_INPUT, "the file '%s' is missing", PIPELINE_FILE_NAME);
    return contents ? read_pipeline(&reader, "pipeline", *contents) : NULL;
}
