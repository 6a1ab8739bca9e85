/* Textures and programs. */
#include "core/pipeline/file/reader.h"

#include "core/base/unicode.h"

#include <limits.h>
#include <string.h>

static bool read_format(PipelineReader *reader, const YamlNode *node, Format *format)
{
    const char *words[FORMAT_COUNT];
    for (Format each = 0; each < FORMAT_COUNT; each++)
        words[each] = format_info(each)->name;
    const Names names = {"format", words, FORMAT_COUNT};
    return read_enum(reader, node, &names, format);
}

/* One value stands for all. */
static bool read_enums(PipelineReader *reader, const YamlNode *node, const Names *names,
                       int *values, size_t most)
{
    if (yaml_count(node) > most)
        return yaml_fail(node, reader->error, "expected at most %zu values", most);
    for (size_t i = 0; node && i < (node->kind == YAML_LIST ? node->count : most); i++) {
        if (!yaml_get_choice(yaml_item(node, i), names, &values[i], reader->error))
            return false;
    }
    return true;
}

static bool read_border(PipelineReader *reader, const YamlNode *node, Texture *texture)
{
    const Formula *border = node ? read_vector(reader, node) : NULL;
    if (border)
        texture_put_border(texture, border);
    return border || !node;
}

static bool read_sampling(PipelineReader *reader, const YamlNode *node, Texture *texture)
{
    Sampling *sampling = &texture->sampling;
    int filters[2] = {(int)sampling->min_filter, (int)sampling->mag_filter};
    if (!read_enums(reader, yaml_find(node, "filter"), &filter_names, filters, 2))
        return false;
    sampling->min_filter = (Filter)filters[0];
    sampling->mag_filter = (Filter)filters[1];
    return read_enums(reader, yaml_find(node, "wrap"), &wrap_names, (int *)sampling->wrap, 3) &&
           read_border(reader, yaml_find(node, "border"), texture) &&
           read_enum(reader, yaml_find(node, "compare"), &test_names, &sampling->compare);
}

static bool read_origins(PipelineReader *reader, const YamlNode *list, Texture *texture)
{
    for (size_t i = 0; i < yaml_count(list); i++) {
        const YamlNode *node = yaml_item(list, i);
        TextureOrigin origin = {0};
        int at[2] = {0};
        if (!yaml_expect_map(node, YAML_KEYS("texture", "channel", "lane", "at"), reader->error) ||
            !yaml_require(node, "texture", reader->error) ||
            !yaml_get_string(yaml_find(node, "texture"), &origin.name, reader->error) ||
            !read_int(reader, yaml_find(node, "channel"), 0, 3, &origin.channel) ||
            !read_int(reader, yaml_find(node, "lane"), 0, 3, &origin.lane) ||
            read_ints(reader, yaml_find(node, "at"), 2, 2, at) < 0)
            return false;
        origin.name = arena_string(reader->arena, origin.name);
        origin.x = at[0];
        origin.y = at[1];
        vec_push(reader->arena, &texture->origins, origin);
    }
    return true;
}

static bool read_size(PipelineReader *reader, const YamlNode *node, Texture *texture)
{
    const Formula *size = node ? read_whole_numbers(reader, node, 1, 3) : NULL;
    if (node && !size)
        return false;
    const size_t count = size ? size->size : 0;
    /* Commands are read against this size, so it cannot wait for validation. */
    for (size_t axis = 0; axis < count; axis++) {
        if (size->value[axis] < 1)
            return yaml_fail(node, reader->error, "a texture's size must be at least 1 by 1");
        if (size->value[axis] > PIPELINE_MAX_TEXTURE_SIZE)
            return fail_at(reader->error, ERROR_LIMIT, node->location,
                           "texture '%s': an edge of %.0f texels is past the limit of %d",
                           texture->name, size->value[axis], PIPELINE_MAX_TEXTURE_SIZE);
    }
    if (size) {
        Arena *arena = reader->arena;
        size = FORMULA(arena, LIST, size, formula_constant(arena, (const double[]){1, 1}, 2));
        if (!check_fixed(reader, node, formula_item(arena, size, 2)))
            return false;
        texture_put_size(texture, formula_slice(arena, size, 0, 2));
        texture->depth = (int)size->value[2];
    }
    if (texture->target == TARGET_CUBE && count < 3)
        texture->depth = 6;
    return true;
}

static bool read_likeness(PipelineReader *reader, const YamlNode *like, Texture *texture)
{
    const Texture *model = read_texture_name(reader, like);
    if (!model)
        return false;
    const Texture own = *texture;
    *texture = *model;
    texture->name = own.name;
    texture->index = own.index;
    texture->origins = own.origins;
    return true;
}

bool read_texture(PipelineReader *reader, const YamlNode *node)
{
    Texture *texture =
        pipeline_add_texture(reader->pipeline, node->key, TARGET_RECTANGLE, FORMAT_RGBA32F, 1, 1);
    const YamlNode *like = yaml_find(node, "like");
    if (!yaml_expect_map(node,
                         YAML_KEYS("size", "like", "target", "format", "levels", "filter", "wrap",
                                   "border", "compare", "encoding", "scale", "immutable", "origins",
                                   "generate_mipmaps", "stencil", "deep"),
                         reader->error) ||
        !(like ? read_likeness(reader, like, texture)
               : yaml_require(node, "size", reader->error) != NULL))
        return false;
    texture->location = reader_location(reader, node);
    map_put(reader->scratch, &reader->textures, texture->name, texture);
    if (yaml_find(node, "encoding"))
        texture->format = FORMAT_RGBA8;
    return read_enum(reader, yaml_find(node, "target"), &target_names, &texture->target) &&
           read_format(reader, yaml_find(node, "format"), &texture->format) &&
           read_size(reader, yaml_find(node, "size"), texture) &&
           read_int(reader, yaml_find(node, "levels"), 1, INT_MAX, &texture->levels) &&
           read_sampling(reader, node, texture) &&
           read_enum(reader, yaml_find(node, "encoding"), &encoding_names, &texture->encoding) &&
           read_double(reader, yaml_find(node, "scale"), &texture->scale) &&
           yaml_get_bool(yaml_find(node, "immutable"), &texture->immutable, reader->error) &&
           yaml_get_bool(yaml_find(node, "generate_mipmaps"), &texture->generates_mipmaps,
                         reader->error) &&
           yaml_get_bool(yaml_find(node, "stencil"), &texture->has_stencil, reader->error) &&
           yaml_get_bool(yaml_find(node, "deep"), &texture->is_deep, reader->error) &&
           read_origins(reader, yaml_find(node, "origins"), texture);
}

/* A driver wants an ARB program's header at the first byte, but people put text or the other
 * stage's program before it. Those lines become empty ones after the header, and so keep their
 * count. */
static const char *from_arb_header(PipelineReader *reader, const char *source, Stage stage)
{
    const char *header = stage == STAGE_VERTEX ? "!!ARBvp1.0" : "!!ARBfp1.0";
    const char *line = source + strspn(source, " \t\r\n");
    while (*line && !string_starts_with(line, header)) {
        line += strcspn(line, "\r\n");
        line += strspn(line, " \t\r\n");
    }
    if (*line == '\0' || line == source)
        return source;
    Text text = {.arena = reader->scratch};
    text_add(&text, header);
    for (const char *c = source; c < line; c++) {
        if (*c == '\n')
            text_add_char(&text, '\n');
    }
    text_add(&text, line + strlen(header));
    return text_string(&text);
}

static const char *load_source(PipelineReader *reader, const YamlNode *name)
{
    Bytes contents;
    if (!read_file(reader, reader->scratch, name, PIPELINE_MAX_SHADER_BYTES, &contents))
        return NULL;
    if (reader->folder)
        contents = unicode_to_utf8(reader->scratch, contents);
    const char *source = arena_copy(reader->scratch, contents.data, contents.size);
    if (strlen(source) == contents.size)
        return source;
    error_set_at(reader->error, ERROR_INPUT, name->location, "%.200s is not text\n  " ENCODING_HINT,
                 name->text);
    return NULL;
}

/* Programs that name one file share its shader. */
static const Shader *read_shader(PipelineReader *reader, const YamlNode *node,
                                 const Program *program, Stage stage, const YamlNode *language)
{
    const char *source = "";
    if (!yaml_get_string(node, &source, reader->error))
        return NULL;
    const bool is_inline = strchr(source, '\n') != NULL;
    const char *key = arena_format(reader->scratch, "%d %s %s", (int)stage,
                                   language && language->text ? language->text : "", source);
    if (map_get(&reader->shaders, key))
        return map_get(&reader->shaders, key);
    source = is_inline ? source : load_source(reader, node);
    if (!source || !reader_spend(reader, node, (double)strlen(source)))
        return NULL;
    Shader *shader = arena_new(reader->arena, Shader);
    *shader = (Shader){arena_string(reader->arena, node->text), stage,
                       .language = language_of_source(source)};
    if (!read_enum(reader, language, &language_names, &shader->language))
        return NULL;
    if (reader->folder && shader->language == LANGUAGE_ARB)
        source = from_arb_header(reader, source, stage);
    shader->source = arena_string(reader->arena, source);
    if (is_inline)
        shader->file = arena_format(reader->arena, "%s%s", program->name, shader_extension(shader));
    map_put(reader->scratch, &reader->shaders, key, shader);
    return shader;
}

/* A vertex shader can read the same in GLSL and GLSL ES, so the other stage's language decides. */
static const YamlNode *implied_language(const Program *program)
{
    static const YamlNode essl = {.text = "essl"};
    const Shader *fragment = program->shaders[STAGE_FRAGMENT];
    return fragment && fragment->language == LANGUAGE_ESSL ? &essl : NULL;
}

static bool read_stage(PipelineReader *reader, const YamlNode *node, Program *program, Stage stage)
{
    if (!node)
        return true;
    const YamlNode *language = yaml_find(node, "language");
    if (node->kind == YAML_MAP) {
        if (!yaml_expect_map(node, YAML_KEYS("file", "language"), reader->error))
            return false;
        node = yaml_require(node, "file", reader->error);
    }
    program->shaders[stage] = node ? read_shader(reader, node, program, stage,
                                                 language ? language : implied_language(program))
                                   : NULL;
    return program->shaders[stage] != NULL;
}

/* A missing binary is no error: it is built again. */
static bool read_binary(PipelineReader *reader, const YamlNode *name, Program *program)
{
    if (!name || (reader->folder && name->text && path_stays_inside(name->text) &&
                  !path_exists(path_join(reader->scratch, reader->folder, name->text))))
        return true;
    Bytes contents;
    if (!read_file(reader, reader->scratch, name, PIPELINE_MAX_BINARY_BYTES, &contents) ||
        !reader_spend(reader, name, (double)contents.size))
        return false;
    program->binary =
        (Bytes){arena_copy(reader->arena, contents.data, contents.size), contents.size};
    return true;
}

/* The kernel has the program's name, unless `kernel` gives another. */
static bool read_kernel(PipelineReader *reader, const YamlNode *file, const YamlNode *kernel,
                        Program *program)
{
    program->kernel = program->name;
    if (!yaml_get_string(kernel, &program->kernel, reader->error))
        return false;
    program->kernel = arena_string(reader->arena, program->kernel);
    program->shaders[STAGE_FRAGMENT] = read_shader(reader, file, program, STAGE_FRAGMENT, NULL);
    return program->shaders[STAGE_FRAGMENT] != NULL;
}

bool read_program(PipelineReader *reader, const YamlNode *node)
{
    Program *program = pipeline_add_program(reader->pipeline, node->key, NULL, NULL);
    program->location = reader_location(reader, node);
    map_put(reader->scratch, &reader->programs, program->name, program);
    if (yaml_find(node, "brook"))
        return yaml_expect_map(node, YAML_KEYS("brook", "kernel"), reader->error) &&
               read_kernel(reader, yaml_find(node, "brook"), yaml_find(node, "kernel"), program);
    if (node->text && string_ends_with(node->text, ".br"))
        return read_kernel(reader, node, NULL, program);
    if (node->text && node->text[0] != '\0')
        return read_stage(reader, node, program, STAGE_FRAGMENT);
    program->offline = yaml_find(node, "binary") != NULL;
    return yaml_expect_map(node, YAML_KEYS("vertex", "fragment", "offline", "binary"),
                           reader->error) &&
           read_stage(reader, yaml_find(node, "fragment"), program, STAGE_FRAGMENT) &&
           read_stage(reader, yaml_find(node, "vertex"), program, STAGE_VERTEX) &&
           yaml_get_bool(yaml_find(node, "offline"), &program->offline, reader->error) &&
           read_binary(reader, yaml_find(node, "binary"), program);
}
