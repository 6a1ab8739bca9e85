#include "core/pipeline/maps.h"

static const char *const words[MAP_TARGET_COUNT] = {
    "color_4",         "normal",          "texture_coord_1", "texture_coord_2",
    "texture_coord_3", "texture_coord_4", "vertex_3",        "vertex_4",
};
const Names map_target_names = {"map", words, MAP_TARGET_COUNT};

static const MapTargetInfo targets[MAP_TARGET_COUNT] = {
    [MAP_COLOR_4] = {"COLOR_4", 0x0D90, ATTRIBUTE_COLOR, 4},
    [MAP_NORMAL] = {"NORMAL", 0x0D92, ATTRIBUTE_NORMAL, 3},
    [MAP_TEXTURE_COORD_1] = {"TEXTURE_COORD_1", 0x0D93, ATTRIBUTE_TEXCOORD, 1},
    [MAP_TEXTURE_COORD_2] = {"TEXTURE_COORD_2", 0x0D94, ATTRIBUTE_TEXCOORD, 2},
    [MAP_TEXTURE_COORD_3] = {"TEXTURE_COORD_3", 0x0D95, ATTRIBUTE_TEXCOORD, 3},
    [MAP_TEXTURE_COORD_4] = {"TEXTURE_COORD_4", 0x0D96, ATTRIBUTE_TEXCOORD, 4},
    [MAP_VERTEX_3] = {"VERTEX_3", 0x0D97, ATTRIBUTE_POSITION, 3},
    [MAP_VERTEX_4] = {"VERTEX_4", 0x0D98, ATTRIBUTE_POSITION, 4},
};

const MapTargetInfo *map_target_info(MapTarget target)
{
    return &targets[target];
}

unsigned map_target_value(MapTarget target, unsigned rank)
{
    enum { FROM_MAP1_TO_MAP2 = 0x20 };
    return targets[target].value + (rank == 2 ? FROM_MAP1_TO_MAP2 : 0);
}

size_t map_float_count(const Maps *maps, MapTarget target)
{
    const BezierMap *map = &maps->of[target];
    return map->points ? (size_t)map->order[0] * (size_t)map->order[1] * targets[target].size : 0;
}
