/* Geometry: begin/end blocks, their shorthands, and vertex buffers. */
#include "core/pipeline/file/reader.h"

#include <limits.h>
#include <math.h>
#include <string.h>

bool read_attribute(PipelineReader *reader, const YamlNode *node, Attribute *attribute)
{
    if (string_starts_with(node->key, ATTRIBUTE_PREFIX)) {
        const char *name = arena_string(reader->arena, node->key + strlen(ATTRIBUTE_PREFIX));
        *attribute = (Attribute){ATTRIBUTE_NAMED, 0, name};
        return true;
    }
    const Names names = {"attribute", attribute_kind_names.items, ATTRIBUTE_NAMED};
    unsigned index = 0;
    const char *word = split_index(reader, node->key, &index);
    const int kind = names_find(&names, word);
    if (kind == ATTRIBUTE_TEXCOORD || kind == ATTRIBUTE_GENERIC ||
        (kind >= 0 && word == node->key)) {
        *attribute = (Attribute){(AttributeKind)kind, index, NULL};
        return true;
    }
    names_report_unknown(&names, node->key, yaml_key_location(node), reader->error);
    error_hint(reader->error, "a GLSL attribute is written `" ATTRIBUTE_PREFIX "%.80s`", node->key);
    return false;
}

bool read_attribute_value(PipelineReader *reader, const YamlNode *node, AttributeValue *value)
{
    *value = (AttributeValue){.value = {0, 0, 0, 1}};
    if (!read_attribute(reader, node, &value->attribute))
        return false;
    const int size = read_floats(reader, node, 1, 4, value->value);
    value->size = size > 0 ? (unsigned)size : 0;
    return size > 0;
}

/* The position is sent last wherever it is written, since it ends the vertex. */
static bool read_vertex(PipelineReader *reader, const YamlNode *node, Block *block)
{
    AttributeValue position = {.size = 0};
    if (!yaml_expect_map(node, NULL, reader->error))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        AttributeValue value;
        if (!read_attribute_value(reader, &node->items[i], &value))
            return false;
        if (value.attribute.kind == ATTRIBUTE_POSITION)
            position = value;
        else
            vec_push(reader->arena, &block->calls, value);
    }
    if (position.size > 0)
        vec_push(reader->arena, &block->calls, position);
    return true;
}

static void reserve_calls(PipelineReader *reader, Block *block, size_t count)
{
    block->calls.items = arena_alloc(reader->arena, count, sizeof(AttributeValue));
    block->calls.capacity = count;
}

static bool read_vertex_array(PipelineReader *reader, const YamlNode *node, VertexArray *array,
                              size_t *count)
{
    const Port like = {.type = ELEMENT_FLOAT32, .shape = {.rank = RANK_UNKNOWN}};
    const Array *data =
        read_attribute(reader, node, &array->attribute) ? read_array(reader, node, &like) : NULL;
    if (!data)
        return false;
    const Shape shape = data->shape;
    if (shape.rank < 1 || shape.rank > 2 || (shape.rank == 2 && shape.size[1] - 1 > 3))
        return yaml_fail(node, reader->error, "expected a row of 1 to 4 numbers a vertex, not %s",
                         shape_text(reader->scratch, shape));
    if (data->type != ELEMENT_FLOAT32) {
        if (!reader_spend(reader, node, (double)array_scalars(data) * sizeof(float)))
            return false;
        data = array_convert(reader->arena, data, ELEMENT_FLOAT32, reader->error);
    }
    array->size = shape.rank == 2 ? (unsigned)shape.size[1] : 1;
    array->values = data ? data->data : NULL;
    *count = shape.size[0];
    return data != NULL;
}

static bool read_vertex_arrays(PipelineReader *reader, const YamlNode *map, Geometry *geometry)
{
    if (!yaml_expect_map(map, NULL, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        VertexArray array;
        size_t count = 0;
        if (!read_vertex_array(reader, &map->items[i], &array, &count))
            return false;
        if (i > 0 && count != geometry->vertex_count)
            return yaml_fail(&map->items[i], reader->error, "%zu vertices here, and %zu in '%s'",
                             count, geometry->vertex_count, map->items[0].key);
        geometry->vertex_count = count;
        vec_push(reader->arena, &geometry->arrays, array);
    }
    return true;
}

static void add_call(PipelineReader *reader, Block *block, const VertexArray *array, size_t vertex)
{
    AttributeValue call = {array->attribute, array->size, {0, 0, 0, 1}};
    memcpy(call.value, array->values + vertex * array->size, array->size * sizeof(float));
    vec_push(reader->arena, &block->calls, call);
}

/* Sends whole arrays vertex by vertex. */
static bool read_block_of_arrays(PipelineReader *reader, const YamlNode *node, Block *block)
{
    Geometry source = {0};
    if (!read_vertex_arrays(reader, node, &source) ||
        !reader_spend(reader, node,
                      (double)source.vertex_count *
                          (double)(source.arrays.count * sizeof(AttributeValue))))
        return false;
    reserve_calls(reader, block, source.vertex_count * source.arrays.count);
    for (size_t vertex = 0; vertex < source.vertex_count; vertex++) {
        const VertexArray *position = NULL;
        for (size_t i = 0; i < source.arrays.count; i++) {
            if (source.arrays.items[i].attribute.kind == ATTRIBUTE_POSITION)
                position = &source.arrays.items[i];
            else
                add_call(reader, block, &source.arrays.items[i], vertex);
        }
        if (position)
            add_call(reader, block, position, vertex);
    }
    return true;
}

/* Reads a map whose one key is a primitive, and returns that item. */
static const YamlNode *read_primitive_entry(PipelineReader *reader, const YamlNode *node,
                                            Primitive *primitive)
{
    if (node->kind != YAML_MAP || node->count != 1) {
        error_set_at(reader->error, ERROR_INPUT, node->location,
                     "expected one primitive and a colon, such as `quads:`");
        return NULL;
    }
    const YamlNode key = {.location = yaml_key_location(node->items), .text = node->items->key};
    return read_enum(reader, &key, &primitive_names, primitive) ? node->items : NULL;
}

static bool read_block(PipelineReader *reader, const YamlNode *entry, Block *block)
{
    const YamlNode *node = read_primitive_entry(reader, entry, &block->primitive);
    if (!node)
        return false;
    if (node->kind == YAML_MAP)
        return read_block_of_arrays(reader, node, block);
    size_t calls = 0;
    for (size_t i = 0; i < yaml_count(node); i++)
        calls += yaml_item(node, i)->count;
    reserve_calls(reader, block, calls);
    for (size_t i = 0; i < yaml_count(node); i++) {
        if (!read_vertex(reader, yaml_item(node, i), block))
            return false;
    }
    return true;
}

/* Each span holds an attribute's left, bottom, right and top. The last is the position's. */
static void add_quad(Arena *arena, Geometry *geometry, const AttributeValue *spans, size_t count)
{
    static const int corners[4][2] = {{0, 1}, {2, 1}, {2, 3}, {0, 3}};
    Block block = {.primitive = PRIMITIVE_QUADS};
    for (size_t corner = 0; corner < 4; corner++) {
        for (size_t i = 0; i < count; i++) {
            const float *span = spans[i].value;
            vec_push(arena, &block.calls,
                     (AttributeValue){spans[i].attribute,
                                      2,
                                      {span[corners[corner][0]], span[corners[corner][1]], 0, 1}});
        }
    }
    vec_push(arena, &geometry->blocks, block);
}

static bool read_quad(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    Block spans = {0};
    if (!read_vertex(reader, node, &spans))
        return false;
    for (size_t i = 0; i < spans.calls.count; i++) {
        if (spans.calls.items[i].size != 4)
            return yaml_fail(node, reader->error,
                             "each span of a quad is [left, bottom, right, top]");
    }
    if (!yaml_find(node, "position"))
        vec_push(reader->arena, &spans.calls,
                 (AttributeValue){{ATTRIBUTE_POSITION, 0, NULL}, 4, {-1, -1, 1, 1}});
    add_quad(reader->arena, geometry, spans.calls.items, spans.calls.count);
    return true;
}

Geometry *implied_quad(PipelineReader *reader, Location location, int s, int t)
{
    const char *key = arena_format(reader->scratch, "quad %d %d", s, t);
    Geometry *geometry = map_get(&reader->implied, key);
    if (geometry)
        return geometry;
    const AttributeValue spans[] = {
        {{ATTRIBUTE_TEXCOORD, 0, NULL}, 4, {0, 0, (float)s, (float)t}},
        {{ATTRIBUTE_POSITION, 0, NULL}, 4, {-1, -1, 1, 1}},
    };
    geometry = pipeline_add_geometry(reader->pipeline, "quad", GEOMETRY_IMMEDIATE);
    geometry->location = location;
    add_quad(reader->arena, geometry, spans, COUNT_OF(spans));
    map_put(reader->scratch, &reader->implied, key, geometry);
    return geometry;
}

static bool read_indices(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    const Port like = {.type = ELEMENT_UINT16, .shape = {.rank = RANK_UNKNOWN}};
    const Array *data = node ? read_array(reader, node, &like) : NULL;
    const size_t count = data ? array_scalars(data) : 0;
    if (!data || !reader_spend(reader, node, (double)count * sizeof(uint32_t)))
        return !node;
    geometry->indices.items = arena_alloc(reader->arena, count, sizeof(uint32_t));
    geometry->indices.count = geometry->indices.capacity = count;
    for (size_t i = 0; i < count; i++) {
        const double index = array_get(data, i);
        if (index != trunc(index) || index < 0 || index > UINT32_MAX)
            return yaml_fail(node, reader->error, "%g cannot be an index", index);
        geometry->indices.items[i] = (uint32_t)index;
    }
    return true;
}

/* A primitive alone draws everything. */
static bool read_range(PipelineReader *reader, const YamlNode *entry, const Geometry *geometry,
                       Range *range)
{
    range->count = geometry->indices.count > 0 ? geometry->indices.count : geometry->vertex_count;
    if (entry->text)
        return read_enum(reader, entry, &primitive_names, &range->primitive);
    const YamlNode *node = read_primitive_entry(reader, entry, &range->primitive);
    int numbers[2] = {0};
    if (!node || read_ints(reader, node, 2, 2, numbers) < 0)
        return false;
    range->first = (size_t)numbers[0];
    range->count = (size_t)numbers[1];
    return (numbers[0] >= 0 && numbers[1] >= 0) ||
           yaml_fail(node, reader->error, "a range is [first, count], and neither is negative");
}

static bool read_buffers(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    int vertices = 0;
    if (!yaml_expect_map(node, YAML_KEYS("arrays", "vertices", "indices", "draw"), reader->error) ||
        !read_int(reader, yaml_find(node, "vertices"), 0, INT_MAX, &vertices))
        return false;
    geometry->vertex_count = (size_t)vertices;
    const YamlNode *ranges = yaml_require(node, "draw", reader->error);
    if (!ranges)
        error_hint(reader->error, "name a primitive, as in `draw: quads`, indented like `arrays`");
    if (!ranges || !read_vertex_arrays(reader, yaml_find(node, "arrays"), geometry) ||
        !read_indices(reader, yaml_find(node, "indices"), geometry))
        return false;
    for (size_t i = 0; i < yaml_count(ranges); i++) {
        Range range = {0};
        if (!read_range(reader, yaml_item(ranges, i), geometry, &range))
            return false;
        vec_push(reader->arena, &geometry->ranges, range);
    }
    return true;
}

static bool read_blocks(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    const YamlNode *quads = yaml_find(node, "quad");
    const YamlNode *blocks = yaml_find(node, "blocks");
    if (!yaml_expect_map(node, YAML_KEYS("quad", "blocks", "maps"), reader->error) ||
        !read_maps(reader, yaml_find(node, "maps"), geometry))
        return false;
    for (size_t i = 0; i < yaml_count(quads); i++) {
        if (!read_quad(reader, yaml_item(quads, i), geometry))
            return false;
    }
    for (size_t i = 0; i < yaml_count(blocks); i++) {
        Block block = {0};
        if (!read_block(reader, yaml_item(blocks, i), &block))
            return false;
        vec_push(reader->arena, &geometry->blocks, block);
    }
    return true;
}

static GeometryForm form_of(const YamlNode *node)
{
    if (yaml_find(node, "quad") || yaml_find(node, "blocks"))
        return GEOMETRY_IMMEDIATE;
    if (yaml_find(node, "bitmaps"))
        return GEOMETRY_BITMAPS;
    return yaml_find(node, "pixels") ? GEOMETRY_PIXELS : GEOMETRY_BUFFERS;
}

bool read_geometry(PipelineReader *reader, const YamlNode *node)
{
    Geometry *geometry = pipeline_add_geometry(reader->pipeline, node->key, form_of(node));
    geometry->location = reader_location(reader, node);
    map_put(reader->scratch, &reader->geometries, geometry->name, geometry);
    if (!yaml_expect_map(node,
                         YAML_KEYS("quad", "blocks", "maps", "arrays", "vertices", "indices",
                                   "draw", "bitmaps", "pixels"),
                         reader->error))
        return false;
    if (geometry_has_stamps(geometry))
        return read_stamps(reader, node, geometry);
    if (geometry->form == GEOMETRY_IMMEDIATE)
        return read_blocks(reader, node, geometry);
    return read_maps(reader, yaml_find(node, "maps"), geometry) &&
           read_buffers(reader, node, geometry);
}
