/* The maps of GL's evaluators: Bezier curves and surfaces that give a vertex its attributes. */
#ifndef GLSTEP_CORE_PIPELINE_MAPS_H
#define GLSTEP_CORE_PIPELINE_MAPS_H

#include "core/base/names.h"
#include "core/gl/attribute.h"
#include "runtime/gl/bezier.h"

/* Of two maps for one attribute, the later one here counts. */
typedef enum MapTarget {
    MAP_COLOR_4,
    MAP_NORMAL,
    MAP_TEXTURE_COORD_1,
    MAP_TEXTURE_COORD_2,
    MAP_TEXTURE_COORD_3,
    MAP_TEXTURE_COORD_4,
    MAP_VERTEX_3,
    MAP_VERTEX_4,
    MAP_TARGET_COUNT,
} MapTarget;

extern const Names map_target_names;

typedef struct MapTargetInfo {
    const char *suffix; /* after GL_MAP1_ or GL_MAP2_ */
    unsigned value;     /* of its GL_MAP1_ name */
    AttributeKind attribute;
    unsigned size;
} MapTargetInfo;

NEVER_NULL const MapTargetInfo *map_target_info(MapTarget target);
/* What glEnable takes, for a curve (rank 1) or a surface (rank 2). */
unsigned map_target_value(MapTarget target, unsigned rank);

typedef struct Maps {
    unsigned rank;    /* 1 or 2 */
    bool auto_normal; /* a surface's normal follows from its slopes */
    BezierMap of[MAP_TARGET_COUNT];
} Maps;

size_t map_float_count(const Maps *maps, MapTarget target);

#endif
