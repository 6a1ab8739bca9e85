/* The geometry that only desktop GL draws: evaluators' maps, bitmaps and pixel rectangles. */
#include "core/pipeline/file/reader.h"

#include <stdlib.h>
#include <string.h>

/* A curve's points are rows of numbers, and a surface's are a list of such lists. */
static bool read_map(PipelineReader *reader, const YamlNode *node, MapTarget target, Maps *maps)
{
    const Port like = {.type = ELEMENT_FLOAT32, .shape = {.rank = RANK_UNKNOWN}};
    if (!yaml_expect_map(node, YAML_KEYS("points", "u", "v"), reader->error) ||
        !yaml_require(node, "points", reader->error))
        return false;
    const Array *data = read_array(reader, yaml_find(node, "points"), &like);
    if (!data)
        return false;
    const Shape shape = data->shape;
    const unsigned rank = shape.rank == 3 ? 2 : 1, size = map_target_info(target)->size;
    if (shape.rank != rank + 1 || shape.size[rank] != size || shape.size[0] - 1 >= MAP_MAX_ORDER ||
        shape.size[rank - 1] - 1 >= MAP_MAX_ORDER)
        return yaml_fail(node, reader->error,
                         "expected 1 to %d control points of %u numbers, or as many lists of them",
                         MAP_MAX_ORDER, size);
    if (maps->rank != 0 && maps->rank != rank)
        return yaml_fail(node, reader->error, "a geometry's maps are all curves, or all surfaces");
    maps->rank = rank;
    data = array_convert(reader->arena, data, ELEMENT_FLOAT32, reader->error);
    BezierMap *map = &maps->of[target];
    *map = (BezierMap){{(int)shape.size[0], rank == 2 ? (int)shape.size[1] : 1},
                       {{0, 1}, {0, 1}},
                       data ? data->data : NULL};
    return data && read_floats(reader, yaml_find(node, "u"), 2, 2, map->domain[0]) >= 0 &&
           read_floats(reader, yaml_find(node, "v"), 2, 2, map->domain[1]) >= 0;
}

bool read_maps(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    if (!node)
        return true;
    const char *keys[MAP_TARGET_COUNT + 2] = {[MAP_TARGET_COUNT] = "auto_normal"};
    memcpy(keys, map_target_names.items, MAP_TARGET_COUNT * sizeof *keys);
    Maps *maps = arena_new(reader->arena, Maps);
    geometry->maps = maps;
    if (!yaml_expect_map(node, keys, reader->error))
        return false;
    for (MapTarget target = 0; target < MAP_TARGET_COUNT; target++) {
        const YamlNode *map = yaml_find(node, keys[target]);
        if (map && !read_map(reader, map, target, maps))
            return false;
    }
    return yaml_get_bool(yaml_find(node, "auto_normal"), &maps->auto_normal, reader->error);
}

static bool read_bits(PipelineReader *reader, const YamlNode *node, Stamp *stamp)
{
    const size_t size = stamp_size(stamp);
    const char *text = node->text ? node->text : "";
    if (strlen(text) != 2 * size || strspn(text, "0123456789abcdefABCDEF") != 2 * size)
        return yaml_fail(node, reader->error, "a bitmap of %d by %d has %zu hexadecimal digits",
                         stamp->width, stamp->height, 2 * size);
    uint8_t *bits = arena_alloc(reader->arena, size, 1);
    for (size_t i = 0; i < size; i++)
        bits[i] = (uint8_t)strtoul((const char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    stamp->bits = bits;
    return true;
}

static bool read_stamp(PipelineReader *reader, const YamlNode *node, bool is_bitmap,
                       Geometry *geometry)
{
    Error *error = reader->error;
    int at[2] = {0}, size[2] = {0};
    Stamp stamp = {.zoom = {1, 1}};
    if (!yaml_expect_map(node, YAML_KEYS("at", "size", "depth", is_bitmap ? "bits" : "zoom"),
                         error) ||
        !yaml_require(node, "size", error) || (is_bitmap && !yaml_require(node, "bits", error)) ||
        read_ints(reader, yaml_find(node, "at"), 2, 2, at) < 0 ||
        read_ints(reader, yaml_find(node, "size"), 2, 2, size) < 0 ||
        read_floats(reader, yaml_find(node, "depth"), 1, 1, &stamp.depth) < 0 ||
        read_floats(reader, yaml_find(node, "zoom"), 2, 2, stamp.zoom) < 0)
        return false;
    if (size[0] < 1 || size[1] < 1)
        return yaml_fail(yaml_find(node, "size"), error, "a size is 1 by 1 or more");
    stamp.x = at[0];
    stamp.y = at[1];
    stamp.width = size[0];
    stamp.height = size[1];
    if (is_bitmap && !read_bits(reader, yaml_find(node, "bits"), &stamp))
        return false;
    vec_push(reader->arena, &geometry->stamps, stamp);
    return true;
}

bool read_stamps(PipelineReader *reader, const YamlNode *node, Geometry *geometry)
{
    const bool is_bitmap = geometry->form == GEOMETRY_BITMAPS;
    const char *key = is_bitmap ? "bitmaps" : "pixels";
    const YamlNode *list = yaml_find(node, key);
    if (!yaml_expect_map(node, YAML_KEYS(key), reader->error))
        return false;
    for (size_t i = 0; i < yaml_count(list); i++) {
        if (!read_stamp(reader, yaml_item(list, i), is_bitmap, geometry))
            return false;
    }
    return true;
}
