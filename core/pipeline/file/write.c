/* Writes a pipeline's file: its arrays, textures and programs here, and the rest beside. */
#include "core/pipeline/file/write.h"

#include "core/array/array_file.h"

#include <ctype.h>
#include <string.h>

/* Some file systems do not tell capitals from small letters. */
static size_t *name_entry(PipelineWriter *writer, const char *name)
{
    char *key = arena_format(writer->scratch, "%s", name);
    for (char *c = key; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (!map_get(&writer->file_names, key))
        map_put(writer->scratch, &writer->file_names, key, arena_new(writer->scratch, size_t));
    return map_get(&writer->file_names, key);
}

const char *write_file(PipelineWriter *writer, const char *stem, const char *extension,
                       Bytes contents)
{
    const char *name = arena_format(writer->arena, "%.200s%s", stem, extension);
    size_t *last = name_entry(writer, name);
    while (*name_entry(writer, name) > 0)
        name = arena_format(writer->arena, "%.200s_%zu%s", stem, ++*last, extension);
    *name_entry(writer, name) = 1;
    vec_push(writer->arena, writer->bundle, (BundleFile){name, contents});
    return name;
}

bool write_array(PipelineWriter *writer, const char *key, const char *stem, const Array *array)
{
    Bytes contents;
    if (!array_serialize(writer->arena, array, "array.npy", &contents, writer->error))
        return false;
    yaml_put_string(writer->yaml, key, write_file(writer, stem, ".npy", contents));
    return true;
}

void write_ints(PipelineWriter *writer, const char *key, const int *values, size_t count)
{
    yaml_open_list(writer->yaml, key, YAML_INLINE);
    for (size_t i = 0; i < count; i++)
        yaml_put_integer(writer->yaml, NULL, values[i]);
    yaml_close(writer->yaml);
}

void write_enum(PipelineWriter *writer, const char *key, const Names *names, unsigned value,
                unsigned usual)
{
    if (value != usual)
        yaml_put_string(writer->yaml, key, names->items[value]);
}

void write_flag(PipelineWriter *writer, const char *key, bool value, bool usual)
{
    if (value != usual)
        yaml_put_bool(writer->yaml, key, value);
}

void write_section(PipelineWriter *writer, const char *key)
{
    yaml_put_comment(writer->yaml, NULL);
    yaml_open_map(writer->yaml, key, YAML_LINES);
}

static void write_unless_zero(PipelineWriter *writer, const char *key, double value)
{
    if (value != 0)
        yaml_put_double(writer->yaml, key, value);
}

static void write_tolerance(PipelineWriter *writer, Tolerance tolerance)
{
    write_unless_zero(writer, "tolerance", tolerance.l2);
    if (tolerance.absolute == 0 && tolerance.relative == 0 && !tolerance_is_for_pictures(tolerance))
        return;
    yaml_open_map(writer->yaml, "bound", YAML_INLINE);
    write_unless_zero(writer, "absolute", tolerance.absolute);
    write_unless_zero(writer, "relative", tolerance.relative);
    write_unless_zero(writer, "edges", tolerance.edges);
    write_unless_zero(writer, "flips", tolerance.flips);
    write_unless_zero(writer, "coverage", tolerance.coverage);
    yaml_close(writer->yaml);
}

/* A golden has a name of its own, so that a run into the same folder does not replace it. */
static bool write_port(PipelineWriter *writer, const Port *port)
{
    const bool is_output = port->kind >= PORT_OUTPUT;
    int shape[ARRAY_MAX_RANK] = {0};
    for (size_t i = 0; i < port->shape.rank; i++)
        shape[i] = (int)port->shape.size[i];
    yaml_open_map(writer->yaml, port->name, YAML_INLINE);
    yaml_put_string(writer->yaml, "type", element_info(port->type)->name);
    if (port->shape_formula)
        write_formula_list(writer, "shape", port->shape_formula);
    else
        write_ints(writer, "shape", shape, port->shape.rank);
    write_flag(writer, "image", port->is_image, false);
    const char *stem =
        arena_format(writer->scratch, "%s%s", port->name, is_output ? ".golden" : "");
    if (port->data && !write_array(writer, is_output ? "golden" : "data", stem, port->data))
        return false;
    if (is_output)
        write_tolerance(writer, port->tolerance);
    yaml_close(writer->yaml);
    return true;
}

static bool write_ports(PipelineWriter *writer, const Pipeline *pipeline, PortKind kind)
{
    size_t written = 0;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        if (pipeline->ports.items[i]->kind != kind)
            continue;
        if (written++ == 0)
            write_section(writer, port_section(kind));
        if (!write_port(writer, pipeline->ports.items[i]))
            return false;
    }
    if (written > 0)
        yaml_close(writer->yaml);
    return true;
}

/* One word stands for values that are all the same, and none for all zeros. */
static void write_enums(PipelineWriter *writer, const char *key, const Names *names,
                        const unsigned *values, size_t count)
{
    if (values[0] == values[1] && values[0] == values[count - 1]) {
        write_enum(writer, key, names, values[0], 0);
        return;
    }
    yaml_open_list(writer->yaml, key, YAML_INLINE);
    for (size_t i = 0; i < count; i++)
        yaml_put_string(writer->yaml, NULL, names->items[values[i]]);
    yaml_close(writer->yaml);
}

static void write_sampling(PipelineWriter *writer, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    const float *border = sampling->border;
    const Wrap *wrap = sampling->wrap;
    write_enums(writer, "filter", &filter_names,
                (const unsigned[]){sampling->min_filter, sampling->mag_filter}, 2);
    write_enums(writer, "wrap", &wrap_names, (const unsigned[]){wrap[0], wrap[1], wrap[2]}, 3);
    if (texture->border_formula)
        write_formula(writer, "border", texture->border_formula, true);
    else if (border[0] != 0 || border[1] != 0 || border[2] != 0 || border[3] != 0)
        yaml_put_floats(writer->yaml, "border", border, 4);
    write_enum(writer, "compare", &test_names, sampling->compare, TEST_OFF);
}

static void write_origins(PipelineWriter *writer, const Texture *texture)
{
    yaml_open_list(writer->yaml, "origins", YAML_LINES);
    for (size_t i = 0; i < texture->origins.count; i++) {
        const TextureOrigin *origin = &texture->origins.items[i];
        yaml_open_map(writer->yaml, NULL, YAML_INLINE);
        yaml_put_string(writer->yaml, "texture", origin->name);
        yaml_put_integer(writer->yaml, "channel", origin->channel);
        yaml_put_integer(writer->yaml, "lane", origin->lane);
        if (origin->x != 0 || origin->y != 0)
            write_ints(writer, "at", (const int[]){origin->x, origin->y}, 2);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}

static void write_texture(PipelineWriter *writer, const Texture *texture)
{
    YamlWriter *yaml = writer->yaml;
    yaml_open_map(yaml, texture->name, texture->origins.count > 0 ? YAML_LINES : YAML_INLINE);
    yaml_put_string(yaml, "target", target_names.items[texture->target]);
    yaml_put_string(yaml, "format", format_info(texture->format)->name);
    if (texture->size_formula)
        write_formula(writer, "size", texture->size_formula, false);
    else
        write_ints(writer, "size", (const int[]){texture->width, texture->height, texture->depth},
                   texture->target == TARGET_3D ? 3 : 2);
    if (texture->levels != 1)
        yaml_put_integer(yaml, "levels", texture->levels);
    write_sampling(writer, texture);
    write_enum(writer, "encoding", &encoding_names, texture->encoding, ENCODING_NONE);
    if (texture->encoding == ENCODING_FIXED16)
        yaml_put_double(yaml, "scale", texture->scale);
    write_flag(writer, "generate_mipmaps", texture->generates_mipmaps, false);
    write_flag(writer, "stencil", texture->has_stencil, false);
    write_flag(writer, "deep", texture->is_deep, false);
    write_flag(writer, "immutable", texture->immutable, false);
    if (texture->origins.count > 0)
        write_origins(writer, texture);
    yaml_close(yaml);
}

/* Only a name with a shader's extension is kept, so that a stranger's pipeline cannot plant a
 * Makefile or a source file in the output folder. */
static const char *add_shader_file(PipelineWriter *writer, const Program *program,
                                   const Shader *shader)
{
    static const char *const known[] = {".vp", ".fp",  ".vert", ".frag", ".vs",
                                        ".fs", ".vsh", ".fsh",  ".glsl", ".arb"};
    const char *base = path_base(shader->file);
    const char *extension = path_extension(base);
    const char *stem = arena_copy(writer->scratch, base, strlen(base) - strlen(extension));
    if (names_find(&(Names){"extension", known, COUNT_OF(known)}, extension) < 0)
        extension = shader_extension(shader);
    const char *source = arena_string(writer->arena, shader->source);
    return write_file(writer, pipeline_name_is_valid(stem) ? stem : program->name, extension,
                      bytes_of_string(source));
}

static void write_shader(PipelineWriter *writer, const Program *program, const Shader *shader)
{
    const char *key = arena_format(writer->scratch, "%s\n%s", shader->file, shader->source);
    const char *file = map_get(&writer->shaders, key);
    if (!file) {
        file = add_shader_file(writer, program, shader);
        map_put(writer->scratch, &writer->shaders, key, arena_string(writer->scratch, file));
    }
    const Shader *fragment = program->shaders[STAGE_FRAGMENT];
    const bool follows_es = shader != fragment && fragment && fragment->language == LANGUAGE_ESSL;
    const char *stage = stage_names.items[shader->stage];
    if (shader->language == (follows_es ? LANGUAGE_ESSL : language_of_source(shader->source))) {
        yaml_put_string(writer->yaml, stage, file);
        return;
    }
    yaml_open_map(writer->yaml, stage, YAML_INLINE);
    yaml_put_string(writer->yaml, "file", file);
    yaml_put_string(writer->yaml, "language", language_names.items[shader->language]);
    yaml_close(writer->yaml);
}

static void write_program(PipelineWriter *writer, const Program *program)
{
    yaml_open_map(writer->yaml, program->name, YAML_INLINE);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (program->shaders[stage])
            write_shader(writer, program, program->shaders[stage]);
    }
    const size_t size = program->binary.size;
    write_flag(writer, "offline", program->offline, size > 0);
    if (size > 0) {
        const Bytes binary = {arena_copy(writer->arena, program->binary.data, size), size};
        yaml_put_string(writer->yaml, "binary", write_file(writer, program->name, ".bin", binary));
    }
    yaml_close(writer->yaml);
}

static bool write_parts(PipelineWriter *writer, const Pipeline *pipeline)
{
    for (PortKind kind = PORT_INPUT; kind <= PORT_CHECKPOINT; kind++) {
        if (!write_ports(writer, pipeline, kind))
            return false;
    }
    write_section(writer, "textures");
    for (size_t i = 0; i < pipeline->textures.count; i++)
        write_texture(writer, pipeline->textures.items[i]);
    yaml_close(writer->yaml);
    write_section(writer, "programs");
    for (size_t i = 0; i < pipeline->programs.count; i++)
        write_program(writer, pipeline->programs.items[i]);
    yaml_close(writer->yaml);
    write_section(writer, "geometry");
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        if (!write_geometry(writer, pipeline->geometries.items[i]))
            return false;
    }
    yaml_close(writer->yaml);
    return true;
}

static void write_strings(PipelineWriter *writer, const char *key, const Strings *strings,
                          YamlStyle style)
{
    if (strings->count == 0)
        return;
    yaml_open_list(writer->yaml, key, style);
    for (size_t i = 0; i < strings->count; i++)
        yaml_put_string(writer->yaml, NULL, strings->items[i]);
    yaml_close(writer->yaml);
}

static bool write_pipeline(PipelineWriter *writer, const Pipeline *pipeline)
{
    yaml_put_integer(writer->yaml, "version", PIPELINE_FILE_VERSION);
    if (pipeline->name)
        yaml_put_string(writer->yaml, "name", pipeline->name);
    write_strings(writer, "steps", &pipeline->steps, YAML_INLINE);
    const Strings extensions = es_extensions_names(writer->scratch, pipeline->extensions);
    write_strings(writer, "extensions", &extensions, YAML_INLINE);
    write_strings(writer, "notes", &pipeline->notes, YAML_LINES);
    write_parameters(writer, pipeline);
    if (!write_parts(writer, pipeline))
        return false;
    yaml_put_comment(writer->yaml, NULL);
    write_commands(writer, &pipeline->commands);
    if (pipeline->last_origin > writer->origin)
        yaml_put_integer(writer->yaml, "last_origin", pipeline->last_origin);
    if (!write_test_vectors(writer, pipeline))
        return false;
    const Bytes text = yaml_finish(writer->yaml);
    vec_push(writer->arena, writer->bundle,
             (BundleFile){PIPELINE_FILE_NAME,
                          {arena_copy(writer->arena, text.data, text.size), text.size}});
    return true;
}

bool pipeline_to_bundle(Arena *arena, const Pipeline *pipeline, Bundle *bundle, Error *error)
{
    SCRATCH_ARENA(scratch);
    YamlWriter yaml = {.text = {.arena = &scratch}};
    PipelineWriter writer = {
        .yaml = &yaml, .arena = arena, .scratch = &scratch, .bundle = bundle, .error = error};
    return pipeline_validate(pipeline, error) && write_pipeline(&writer, pipeline);
}
