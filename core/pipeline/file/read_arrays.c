/* Inputs, constants, outputs and checkpoints, and the arrays that they hold. */
#include "core/pipeline/file/reader.h"

#include "core/array/array_file.h"
#include "core/array/picture.h"
#include "core/base/random.h"

#include <limits.h>
#include <math.h>
#include <strings.h>

static bool read_shape(PipelineReader *reader, const YamlNode *node, Port *port)
{
    if (!node)
        return true;
    if (yaml_count(node) == 0) {
        port->shape = (Shape){0};
        port->shape_formula = NULL;
        return true;
    }
    const Formula *shape = read_numbers_by(reader, node, NUMBERS_WHOLE);
    if (shape && shape->size > ARRAY_MAX_RANK)
        return fail_at(reader->error, ERROR_LIMIT, node->location,
                       "an array has at most %d dimensions", ARRAY_MAX_RANK);
    for (size_t i = 0; shape && i < shape->size; i++) {
        if (!check_whole_formula(reader,
                                 shape->size == yaml_count(node) ? yaml_item(node, i) : node,
                                 formula_item(reader->scratch, shape, i), 1, ARRAY_MAX_SCALARS))
            return false;
    }
    if (shape)
        port_put_shape(port, shape);
    return shape != NULL;
}

static Array *parse_file(PipelineReader *reader, const YamlNode *name, size_t *file_size)
{
    SCRATCH_ARENA(arena);
    Bytes contents = {"", 0};
    const char *path = path_join(&arena, reader->folder ? reader->folder : "", name->text);
    Array *array = read_file(reader, &arena, name, ARRAY_MAX_FILE_BYTES, &contents)
                       ? array_parse(reader->arena, path, contents, reader->error)
                       : NULL;
    *file_size = contents.size;
    return array;
}

static const Array *load_array(PipelineReader *reader, const YamlNode *name)
{
    Array *array = map_get(&reader->arrays, name->text);
    if (array)
        return array;
    size_t file_size = 0;
    array = parse_file(reader, name, &file_size);
    /* A picture can be a thousand times the size of its file. */
    const double bytes = array ? (double)array_bytes(array) : 0;
    if (!array || !reader_spend(reader, name, fmax(bytes - 8 * (double)file_size, 0)))
        return NULL;
    reader->loaded += bytes;
    if (reader->loaded > PIPELINE_MAX_MEMORY_MIB * 1048576.0) {
        error_set_at(reader->error, ERROR_LIMIT, name->location,
                     "with this file the arrays are past the limit of %d MiB",
                     PIPELINE_MAX_MEMORY_MIB);
        return NULL;
    }
    map_put(reader->scratch, &reader->arrays, name->text, array);
    return array;
}

static Array *make_array(PipelineReader *reader, const YamlNode *node, ElementType type,
                         Shape shape)
{
    const ElementInfo *info = element_info(type);
    const double bytes =
        (double)shape_elements(shape) * (double)(info->scalars * info->scalar_size);
    return reader_spend(reader, node, bytes) ? array_new(reader->arena, type, shape, reader->error)
                                             : NULL;
}

static bool fill_from_lists(PipelineReader *reader, const YamlNode *node, size_t axis, Array *array,
                            size_t *done)
{
    if (axis == array->shape.rank)
        return read_double(reader, node, (double *)array->data + (*done)++);
    if (node->kind != YAML_LIST || node->count != array->shape.size[axis])
        return yaml_fail(node, reader->error, "expected a list of %zu, like the first",
                         array->shape.size[axis]);
    for (size_t i = 0; i < node->count; i++) {
        if (!fill_from_lists(reader, &node->items[i], axis + 1, array, done))
            return false;
    }
    return true;
}

static const Array *array_from_lists(PipelineReader *reader, const YamlNode *node)
{
    Shape shape = {0};
    for (const YamlNode *list = node; list->kind == YAML_LIST && shape.rank < ARRAY_MAX_RANK;
         list = list->items) {
        shape.size[shape.rank++] = list->count;
        if (list->count == 0)
            break;
    }
    Array *array = make_array(reader, node, ELEMENT_FLOAT64, shape);
    size_t done = 0;
    return array && fill_from_lists(reader, node, 0, array, &done) ? array : NULL;
}

static const Array *random_array(PipelineReader *reader, const YamlNode *node, const Port *like)
{
    const ElementInfo *info = element_info(like->type);
    double range[2] = {like->is_image ? 0 : -1, 1};
    if (info->is_integer)
        range[0] = info->min, range[1] = info->max;
    Port shaped = *like;
    int seed = 0;
    if (!yaml_expect_map(node, YAML_KEYS("random", "range", "shape"), reader->error) ||
        !yaml_require(node, "random", reader->error) ||
        (like->shape.rank == RANK_UNKNOWN && !yaml_require(node, "shape", reader->error)) ||
        !read_int(reader, yaml_find(node, "random"), 0, INT_MAX, &seed) ||
        read_doubles(reader, yaml_find(node, "range"), 2, 2, range) < 0 ||
        !read_shape(reader, yaml_find(node, "shape"), &shaped) ||
        (!like->shape_formula && !check_fixed(reader, node, shaped.shape_formula)))
        return NULL;
    Array *array = make_array(reader, node, like->type, shaped.shape);
    Random random = {(uint64_t)seed};
    for (size_t i = 0, count = array ? array_scalars(array) : 0; i < count; i++) {
        const double value = random_between(&random, range[0], range[1] + info->is_integer);
        array_set(array, i, info->is_integer ? floor(value) : value);
    }
    return array;
}

const Array *read_array(PipelineReader *reader, const YamlNode *node, const Port *like)
{
    if (node->kind == YAML_SCALAR)
        return load_array(reader, node);
    return node->kind == YAML_LIST ? array_from_lists(reader, node)
                                   : random_array(reader, node, like);
}

/* Arrays fit if they hold the same numbers in the same order. Two shapes of one rank that differ
 * are a mistake, such as a transposition. */
static bool reshape_to_port(PipelineReader *reader, const Port *port, Array *array)
{
    const size_t parts = element_info(port->type)->scalars;
    const bool is_pairs = parts == 2 && element_info(array->type)->scalars == 1 &&
                          shape_elements(array->shape) / 2 == shape_elements(port->shape) &&
                          array->shape.rank > 0 && array->shape.size[array->shape.rank - 1] == 2;
    if (is_pairs && (array->type == ELEMENT_FLOAT32 || array->type == ELEMENT_FLOAT64))
        *array = (Array){array->type == ELEMENT_FLOAT32 ? ELEMENT_COMPLEX64 : ELEMENT_COMPLEX128,
                         port->shape, array->data};
    if (shape_equal(array->shape, port->shape) ||
        (array->shape.rank != port->shape.rank &&
         shape_elements(array->shape) == shape_elements(port->shape))) {
        array->shape = port->shape;
        return true;
    }
    return fail_at(reader->error, ERROR_INPUT, port->location,
                   "'%s' has the %sshape %s, but its array is %s", port->name,
                   port->shape_formula ? "" : "fixed ", shape_text(reader->scratch, port->shape),
                   shape_text(reader->scratch, array->shape));
}

static bool check_whole_numbers(PipelineReader *reader, const Port *port, const Array *array)
{
    const ElementInfo *info = element_info(port->type);
    for (size_t i = 0, count = info->is_integer ? array_scalars(array) : 0; i < count; i++) {
        const double value = array_get(array, i);
        if (value != trunc(value) || value < info->min || value > info->max)
            return fail_at(reader->error, ERROR_INPUT, port->location,
                           "'%s' is %s, which cannot hold its number %zu, %.15g", port->name,
                           info->name, i, value);
    }
    return true;
}

/* With no `channels`, the array keeps its own. */
static bool convert_for_port(PipelineReader *reader, const YamlNode *node, const Port *port,
                             size_t channels, Array *array)
{
    const bool as_picture = port->is_image && picture_channels(array) > 0;
    if (array->type == port->type &&
        (!as_picture || !channels || channels == picture_channels(array)))
        return true;
    const double size = (double)element_info(port->type)->scalar_size;
    if (!reader_spend(reader, node, (double)array_scalars(array) * size) ||
        (!as_picture && !check_whole_numbers(reader, port, array)))
        return false;
    const Array *converted =
        as_picture ? picture_convert(reader->arena, array, port->type,
                                     channels ? channels : picture_channels(array), reader->error)
                   : array_convert(reader->arena, array, port->type, reader->error);
    if (!converted)
        return fail_at(reader->error, reader->error->kind, port->location, "'%s': %s", port->name,
                       reader->error->message);
    *array = *converted;
    return true;
}

static ElementType single_precision(ElementType type)
{
    if (type == ELEMENT_COMPLEX128)
        return ELEMENT_COMPLEX64;
    return type == ELEMENT_FLOAT64 ? ELEMENT_FLOAT32 : type;
}

static bool is_picture_file(const YamlNode *node)
{
    const char *extension = node && node->text ? path_extension(node->text) : "";
    return strcasecmp(extension, ".png") == 0 || strcasecmp(extension, ".ppm") == 0 ||
           strcasecmp(extension, ".pgm") == 0;
}

/* A port's entry is a map, or else its array alone. */
static const YamlNode *find_data(const YamlNode *entry, PortKind kind)
{
    if (entry->kind == YAML_MAP && !yaml_find(entry, "random"))
        return yaml_find(entry, kind >= PORT_OUTPUT ? "golden" : "data");
    return yaml_count(entry) > 0 ? entry : NULL;
}

static bool fail_no_data(PipelineReader *reader, const Port *port)
{
    error_set_at(reader->error, ERROR_INPUT, port->location, "'%s' has neither data nor a shape",
                 port->name);
    error_hint(reader->error, "give it `data`, or run with --input %s=FILE", port->name);
    return false;
}

/* {random: 1, shape: [length]} gives the array itself that shape. */
static bool take_varying_shape(PipelineReader *reader, const YamlNode *data, Port *port)
{
    Port shaped = *port;
    if (port->shape.rank == RANK_UNKNOWN && !read_shape(reader, yaml_find(data, "shape"), &shaped))
        return false;
    if (shaped.shape_formula)
        port_put_shape(port, shaped.shape_formula);
    return true;
}

/* Where the shape varies, the file's own data is cut or repeated to fill it. */
static bool refit_to_port(PipelineReader *reader, const YamlNode *entry, const Port *port,
                          Array *array)
{
    if (port->shape.rank == 1 &&
        element_info(array->type)->scalars == element_info(port->type)->scalars)
        array->shape = (Shape){1, {shape_elements(array->shape)}};
    if (array->shape.rank != port->shape.rank || shape_equal(array->shape, port->shape))
        return true;
    const ElementInfo *info = element_info(array->type);
    const Array *fitted = reader_spend(reader, entry,
                                       (double)shape_elements(port->shape) *
                                           (double)(info->scalars * info->scalar_size))
                              ? array_refit(reader->arena, array, port->shape, reader->error)
                              : NULL;
    if (fitted)
        *array = *fitted;
    return fitted != NULL;
}

/* The file's own data settles the type and the channels, even where a given array replaces it. */
static bool read_input_data(PipelineReader *reader, const YamlNode *entry, const YamlNode *settings,
                            Port *port)
{
    const YamlNode *node = find_data(entry, port->kind);
    if (!take_varying_shape(reader, node, port))
        return false;
    const Array *own = node ? read_array(reader, node, port) : NULL;
    int channels = own ? (int)picture_channels(own) : 4;
    if (port->shape.rank != RANK_UNKNOWN)
        channels = (int)picture_channels(&(Array){port->type, port->shape, NULL});
    if ((node && !own) || !read_int(reader, yaml_find(settings, "channels"), 1, 4, &channels))
        return false;
    if (own && !yaml_find(settings, "type") && !yaml_find(settings, "like"))
        port->type = single_precision(own->type);
    const Array *given = port->kind == PORT_INPUT ? arrays_find(reader->given, port->name) : NULL;
    if (!given && !own)
        return port->shape.rank != RANK_UNKNOWN || fail_no_data(reader, port);
    Array *array = arena_copy(reader->arena, given ? given : own, sizeof *array);
    port->data = array;
    const bool is_fixed = port->shape.rank != RANK_UNKNOWN;
    const bool refits = port->shape_formula && !given;
    if ((is_fixed && !refits && !port->is_image && !reshape_to_port(reader, port, array)) ||
        !convert_for_port(reader, entry, port, (size_t)channels, array) ||
        (refits && !refit_to_port(reader, entry, port, array)))
        return false;
    if (!is_fixed)
        port->shape = array->shape;
    return reshape_to_port(reader, port, array);
}

static bool read_type(PipelineReader *reader, const YamlNode *node, ElementType *type)
{
    const char *words[ELEMENT_TYPE_COUNT];
    for (ElementType each = 0; each < ELEMENT_TYPE_COUNT; each++)
        words[each] = element_info(each)->name;
    const Names names = {"type", words, ELEMENT_TYPE_COUNT};
    return read_enum(reader, node, &names, type);
}

static bool read_bound(PipelineReader *reader, const YamlNode *node, Tolerance *tolerance)
{
    return !node ||
           (yaml_expect_map(node, YAML_KEYS("absolute", "relative", "edges", "flips", "coverage"),
                            reader->error) &&
            read_double(reader, yaml_find(node, "absolute"), &tolerance->absolute) &&
            read_double(reader, yaml_find(node, "relative"), &tolerance->relative) &&
            read_double(reader, yaml_find(node, "edges"), &tolerance->edges) &&
            read_double(reader, yaml_find(node, "flips"), &tolerance->flips) &&
            read_double(reader, yaml_find(node, "coverage"), &tolerance->coverage));
}

static bool read_settings(PipelineReader *reader, const YamlNode *settings, Port *port)
{
    const YamlNode *like = yaml_find(settings, "like");
    const Port *model = like ? read_reference(reader, like, &reader->ports, "inputs") : NULL;
    if (like && !model)
        return false;
    if (model) {
        port->type = model->type;
        port->shape = model->shape;
        port->shape_formula = model->shape_formula;
        port->is_image = model->is_image;
    }
    if (!yaml_get_bool(yaml_find(settings, "image"), &port->is_image, reader->error))
        return false;
    if (port->is_image && !model)
        port->type = ELEMENT_UINT8;
    return read_type(reader, yaml_find(settings, "type"), &port->type) &&
           read_shape(reader, yaml_find(settings, "shape"), port) &&
           read_double(reader, yaml_find(settings, "tolerance"), &port->tolerance.l2) &&
           read_bound(reader, yaml_find(settings, "bound"), &port->tolerance);
}

/* What an output's entry leaves to its first read. */
typedef struct Declared {
    Port *port;
    const YamlNode *entry;
    bool has_type;
} Declared;

bool read_port(PipelineReader *reader, const YamlNode *node, PortKind kind)
{
    const char *const *input_keys = YAML_KEYS("type", "shape", "like", "image", "channels", "data");
    const char *const *output_keys =
        YAML_KEYS("type", "shape", "like", "image", "golden", "tolerance", "bound");
    const YamlNode *data = find_data(node, kind);
    const YamlNode *settings = data == node ? NULL : node;
    if (map_get(&reader->ports, node->key))
        return fail_at(reader->error, ERROR_INPUT, yaml_key_location(node),
                       "another array is named '%s' too", node->key);
    Port *port = pipeline_add_port(reader->pipeline, node->key, kind, ELEMENT_FLOAT32,
                                   (Shape){.rank = RANK_UNKNOWN});
    port->location = reader_location(reader, node);
    port->is_image = is_picture_file(data);
    if (reader->folder && data && data->text)
        port->file = path_join(reader->arena, reader->folder, data->text);
    if ((yaml_count(settings) > 0 &&
         !yaml_expect_map(settings, kind >= PORT_OUTPUT ? output_keys : input_keys,
                          reader->error)) ||
        !read_settings(reader, settings, port))
        return false;
    map_put(reader->scratch, &reader->ports, port->name, port);
    if (kind < PORT_OUTPUT)
        return read_input_data(reader, node, settings, port);
    Declared *declared = arena_new(reader->scratch, Declared);
    *declared = (Declared){port, node, yaml_find(settings, "type") || yaml_find(settings, "like")};
    map_put(reader->scratch, &reader->unfinished, port->name, declared);
    return true;
}

static ElementType type_of_texture(const Texture *texture)
{
    static const ElementType types[ENCODING_COUNT] = {
        [ENCODING_NONE] = ELEMENT_UINT8,      [ENCODING_FLOAT32] = ELEMENT_FLOAT32,
        [ENCODING_FIXED16] = ELEMENT_FLOAT32, [ENCODING_UINT8] = ELEMENT_UINT8,
        [ENCODING_INT8] = ELEMENT_INT8,       [ENCODING_UINT32] = ELEMENT_UINT32,
        [ENCODING_INT32] = ELEMENT_INT32,
    };
    const bool holds_floats =
        format_info(texture->format)->is_float || texture->format == FORMAT_DEPTH;
    return holds_floats ? ELEMENT_FLOAT32 : types[texture->encoding];
}

static const Formula *shape_of_read(Arena *arena, const Command *command, int lanes)
{
    const Transfer *read = &command->transfer;
    const bool *stored = format_info(read->texture->format)->stored;
    const int held = read->texture->encoding == ENCODING_NONE
                         ? stored[0] + stored[1] + stored[2] + stored[3]
                         : encoding_lanes(read->texture->encoding);
    const int channels = lanes > 0 ? lanes : held;
    const Formula *region = command_get(arena, command, SITE(REGION));
    const Formula *shape = FORMULA(arena, LIST, formula_item(arena, region, 3),
                                   formula_item(arena, region, 2), formula_number(arena, channels));
    return formula_slice(arena, shape, 0, channels > 1 ? 3 : 2);
}

Array *read_array_for(PipelineReader *reader, const YamlNode *node, const Port *port)
{
    const Array *given = read_array(reader, node, port);
    if (!given)
        return NULL;
    Array *array = arena_copy(reader->arena, given, sizeof *array);
    const size_t channels = picture_channels(&(Array){port->type, port->shape, NULL});
    const bool converts = port->kind == PORT_INPUT || is_picture_file(node);
    return (!converts || convert_for_port(reader, node, port, channels, array)) &&
                   (port->shape_formula || reshape_to_port(reader, port, array))
               ? array
               : NULL;
}

static bool set_golden(PipelineReader *reader, const YamlNode *node, const Array *golden,
                       Port *port)
{
    Array *array = arena_copy(reader->arena, golden, sizeof *array);
    port->data = array;
    const size_t channels = picture_channels(&(Array){port->type, port->shape, NULL});
    return (!is_picture_file(node) || convert_for_port(reader, node, port, channels, array)) &&
           reshape_to_port(reader, port, array);
}

bool finish_output(PipelineReader *reader, Port *port, const Command *first_read, int lanes)
{
    const Declared *declared = map_get(&reader->unfinished, port->name);
    if (!declared)
        return true;
    map_put(reader->scratch, &reader->unfinished, port->name, NULL);
    const YamlNode *node =
        reader->given->count == 0 ? find_data(declared->entry, port->kind) : NULL;
    const Array *golden = node ? read_array(reader, node, port) : NULL;
    if (node && !golden)
        return false;
    if (first_read && !declared->has_type)
        port->type = type_of_texture(first_read->transfer.texture);
    if (golden && !declared->has_type && element_info(golden->type)->scalars == 2)
        port->type = ELEMENT_COMPLEX64;
    if (port->shape.rank == RANK_UNKNOWN && !first_read)
        return fail_at(reader->error, ERROR_INPUT, port->location, "no command reads into '%s'",
                       port->name);
    if (port->shape.rank == RANK_UNKNOWN) {
        const Formula *shape = shape_of_read(reader->arena, first_read, lanes);
        if (golden && !formula_varies(shape))
            port->shape = golden->shape;
        else
            port_put_shape(port, shape);
    }
    return !golden || reader->has_other_values || set_golden(reader, node, golden, port);
}
