/* Writes evaluators' maps, bitmaps and pixel rectangles. */
#include "core/pipeline/file/write.h"

static void write_points(PipelineWriter *writer, const Maps *maps, MapTarget target)
{
    const BezierMap *map = &maps->of[target];
    const size_t size = map_target_info(target)->size;
    const float *next = map->points;
    yaml_open_list(writer->yaml, "points", maps->rank == 2 ? YAML_LINES : YAML_INLINE);
    for (int u = 0; u < map->order[0]; u++) {
        if (maps->rank == 2)
            yaml_open_list(writer->yaml, NULL, YAML_INLINE);
        for (int v = 0; v < map->order[1]; v++, next += size) {
            yaml_open_list(writer->yaml, NULL, YAML_INLINE);
            for (size_t i = 0; i < size; i++)
                yaml_put_float(writer->yaml, NULL, next[i]);
            yaml_close(writer->yaml);
        }
        if (maps->rank == 2)
            yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}

void write_maps(PipelineWriter *writer, const Maps *maps)
{
    yaml_open_map(writer->yaml, "maps", YAML_LINES);
    for (MapTarget target = 0; target < MAP_TARGET_COUNT; target++) {
        if (!maps->of[target].points)
            continue;
        yaml_open_map(writer->yaml, map_target_names.items[target], YAML_LINES);
        for (unsigned axis = 0; axis < maps->rank; axis++)
            yaml_put_floats(writer->yaml, axis == 0 ? "u" : "v", maps->of[target].domain[axis], 2);
        write_points(writer, maps, target);
        yaml_close(writer->yaml);
    }
    write_flag(writer, "auto_normal", maps->auto_normal, false);
    yaml_close(writer->yaml);
}

void write_stamps(PipelineWriter *writer, const Geometry *geometry)
{
    yaml_open_list(writer->yaml, geometry->form == GEOMETRY_BITMAPS ? "bitmaps" : "pixels",
                   YAML_LINES);
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        yaml_open_map(writer->yaml, NULL, YAML_INLINE);
        write_ints(writer, "at", (const int[]){stamp->x, stamp->y}, 2);
        yaml_put_float(writer->yaml, "depth", stamp->depth);
        write_ints(writer, "size", (const int[]){stamp->width, stamp->height}, 2);
        Text digits = {.arena = writer->scratch};
        for (size_t j = 0; stamp->bits && j < stamp_size(stamp); j++)
            text_format(&digits, "%02x", stamp->bits[j]);
        if (stamp->bits)
            yaml_put_string(writer->yaml, "bits", text_string(&digits));
        else
            yaml_put_floats(writer->yaml, "zoom", stamp->zoom, 2);
        yaml_close(writer->yaml);
    }
    yaml_close(writer->yaml);
}
