/* Writes geometry. A few vertices stand in the file, and many go to arrays beside it. */
#include "core/pipeline/file/write.h"

#include <string.h>

enum { MOST_INLINE_VERTICES = 64, MOST_INLINE_INDICES = 96 };

const char *attribute_key(PipelineWriter *writer, Attribute attribute)
{
    const char *text = attribute_text(writer->scratch, attribute);
    if (attribute.kind == ATTRIBUTE_NAMED)
        return arena_format(writer->scratch, ATTRIBUTE_PREFIX "%s", text);
    return text;
}

void write_attribute_value(PipelineWriter *writer, const AttributeValue *value)
{
    static const float filling[4] = {0, 0, 0, 1};
    size_t size = 4;
    while (size > value->size && value->value[size - 1] == filling[size - 1])
        size--;
    yaml_put_floats(writer->yaml, attribute_key(writer, value->attribute), value->value, size);
}

static bool write_vertex_array(PipelineWriter *writer, const Geometry *geometry,
                               const VertexArray *array, size_t count)
{
    const char *key = attribute_key(writer, array->attribute);
    if (count == 0 || count > MOST_INLINE_VERTICES) {
        const char *stem = arena_format(writer->scratch, "%s.%s", geometry->name,
                                        attribute_text(writer->scratch, array->attribute));
        const void *values = count > 0 ? (const void *)array->values : "";
        return write_array(writer, key, stem,
                           &(Array){ELEMENT_FLOAT32, {2, {count, array->size}}, (void *)values});
    }
    yaml_open_list(writer->yaml, key, YAML_INLINE);
    for (size_t i = 0; i < count; i++)
        yaml_put_floats(writer->yaml, NULL, array->values + i * array->size, array->size);
    yaml_close(writer->yaml);
    return true;
}

/* How many calls from `first` on make one line: up to a position, or to an attribute's repeat. */
static size_t vertex_length(const AttributeValues *calls, size_t first)
{
    for (size_t end = first; end < calls->count; end++) {
        for (size_t i = first; i < end; i++) {
            if (attribute_equal(calls->items[i].attribute, calls->items[end].attribute))
                return end - first;
        }
        if (calls->items[end].attribute.kind == ATTRIBUTE_POSITION)
            return end - first + 1;
    }
    return calls->count - first;
}

/* True if every vertex makes the same `length` calls. */
static bool is_regular(const AttributeValues *calls, size_t length)
{
    if (length == 0 || calls->count % length != 0)
        return false;
    for (size_t i = length; i < calls->count; i++) {
        const AttributeValue *model = &calls->items[i % length];
        if (!attribute_equal(calls->items[i].attribute, model->attribute) ||
            calls->items[i].size != model->size)
            return false;
    }
    return true;
}

static bool write_block_as_arrays(PipelineWriter *writer, const Geometry *geometry,
                                  const AttributeValues *calls, size_t length)
{
    const size_t count = calls->count / length;
    for (size_t i = 0; i < length; i++) {
        const unsigned size = calls->items[i].size;
        float *values = arena_alloc(writer->scratch, count * size, sizeof(float));
        for (size_t vertex = 0; vertex < count; vertex++)
            memcpy(values + vertex * size, calls->items[vertex * length + i].value,
                   size * sizeof(float));
        if (!write_vertex_array(writer, geometry,
                                &(VertexArray){calls->items[i].attribute, size, values}, count))
            return false;
    }
    return true;
}

static void write_block_as_lines(PipelineWriter *writer, const AttributeValues *calls)
{
    for (size_t done = 0; done < calls->count;) {
        yaml_open_map(writer->yaml, NULL, YAML_INLINE);
        for (const size_t end = done + vertex_length(calls, done); done < end; done++)
            write_attribute_value(writer, &calls->items[done]);
        yaml_close(writer->yaml);
    }
}

static bool write_blocks(PipelineWriter *writer, const Geometry *geometry)
{
    bool ok = true;
    yaml_open_list(writer->yaml, "blocks", YAML_LINES);
    for (size_t i = 0; ok && i < geometry->blocks.count; i++) {
        const AttributeValues *calls = &geometry->blocks.items[i].calls;
        const char *primitive = primitive_names.items[geometry->blocks.items[i].primitive];
        const size_t length = vertex_length(calls, 0);
        yaml_open_map(writer->yaml, NULL, YAML_LINES);
        if (calls->count > length * MOST_INLINE_VERTICES && is_regular(calls, length)) {
            yaml_open_map(writer->yaml, primitive, YAML_LINES);
            ok = write_block_as_arrays(writer, geometry, calls, length);
        } else {
            yaml_open_list(writer->yaml, primitive, YAML_LINES);
            write_block_as_lines(writer, calls);
        }
        yaml_close(writer->yaml);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
    return ok;
}

static bool write_indices(PipelineWriter *writer, const Geometry *geometry)
{
    const size_t count = geometry->indices.count;
    if (count > MOST_INLINE_INDICES)
        return write_array(writer, "indices",
                           arena_format(writer->scratch, "%s.indices", geometry->name),
                           &(Array){ELEMENT_UINT32, {1, {count}}, geometry->indices.items});
    if (count > 0)
        write_ints(writer, "indices", (const int *)geometry->indices.items, count);
    return true;
}

static void write_ranges(PipelineWriter *writer, const Geometry *geometry)
{
    const Range *ranges = geometry->ranges.items;
    const size_t all =
        geometry->indices.count > 0 ? geometry->indices.count : geometry->vertex_count;
    if (geometry->ranges.count == 1 && ranges[0].first == 0 && ranges[0].count == all) {
        yaml_put_string(writer->yaml, "draw", primitive_names.items[ranges[0].primitive]);
        return;
    }
    yaml_open_list(writer->yaml, "draw", YAML_LINES);
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        yaml_open_map(writer->yaml, NULL, YAML_LINES);
        write_ints(writer, primitive_names.items[ranges[i].primitive],
                   (const int[]){(int)ranges[i].first, (int)ranges[i].count}, 2);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}

static bool write_buffers(PipelineWriter *writer, const Geometry *geometry)
{
    if (geometry->arrays.count == 0)
        yaml_put_integer(writer->yaml, "vertices", (long long)geometry->vertex_count);
    yaml_open_map(writer->yaml, "arrays", YAML_LINES);
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        if (!write_vertex_array(writer, geometry, &geometry->arrays.items[i],
                                geometry->vertex_count))
            return false;
    }
    yaml_close(writer->yaml);
    if (!write_indices(writer, geometry))
        return false;
    write_ranges(writer, geometry);
    return true;
}

bool write_geometry(PipelineWriter *writer, const Geometry *geometry)
{
    yaml_open_map(writer->yaml, geometry->name, YAML_LINES);
    bool ok = true;
    if (geometry->maps)
        write_maps(writer, geometry->maps);
    if (geometry_has_stamps(geometry))
        write_stamps(writer, geometry);
    else
        ok = geometry->form == GEOMETRY_IMMEDIATE ? write_blocks(writer, geometry)
                                                  : write_buffers(writer, geometry);
    yaml_close(writer->yaml);
    return ok;
}
