#include "migrate/steps/polygons/outlines.h"

#include "migrate/shared/vertices.h"

typedef struct Outlining {
    Arena *arena;
    const Draw *draw;
    RasterMode mode;
    bool is_joined;
    Outlines made;
} Outlining;

/* Strips and fans have no edge flags (OpenGL 2.1, section 2.6.2). */
static bool starts_an_edge(const Draw *draw, Primitive primitive, uint32_t vertex)
{
    if (primitive_size(primitive) == 0 && primitive != PRIMITIVE_POLYGON)
        return true;
    const Attribute flag = {.kind = ATTRIBUTE_EDGE_FLAG};
    const VertexArray *flags = geometry_find_array(draw->geometry, flag);
    return (flags ? flags->values[(size_t)vertex * flags->size]
                  : draw_constant(draw, flag).value[0]) != 0;
}

/* The polygon is a fan of triangles, and `fan` is the place of this one's second corner. */
static void add_vertex(Outlining *outlining, VertexNumbers polygon, size_t corner, size_t fan)
{
    Outlines *made = &outlining->made;
    vec_push(outlining->arena, &made->own, polygon.items[corner % polygon.count]);
    for (size_t i = 0; i < 3; i++)
        vec_push(outlining->arena, &made->triangle[i], polygon.items[i == 0 ? 0 : fan + i - 1]);
    made->ranges.items[made->ranges.count - 1].count++;
}

static void start_range(Outlining *outlining, Primitive primitive)
{
    Outlines *made = &outlining->made;
    vec_push(outlining->arena, &made->ranges, (Range){primitive, made->own.count, 0});
}

static void add_polygon(Outlining *outlining, Primitive primitive, VertexNumbers polygon)
{
    bool follows_an_edge = false;
    for (size_t i = 0; i < polygon.count; i++) {
        const bool is_drawn = starts_an_edge(outlining->draw, primitive, polygon.items[i]);
        const size_t fan = outlining->is_joined || i == 0 ? 1 : i + 1 < polygon.count ? i : i - 1;
        if (is_drawn && outlining->is_joined && !follows_an_edge)
            start_range(outlining, PRIMITIVE_LINE_STRIP);
        if (is_drawn && !(outlining->is_joined && follows_an_edge))
            add_vertex(outlining, polygon, i, fan);
        if (is_drawn && outlining->mode == RASTER_LINE)
            add_vertex(outlining, polygon, i + 1, fan);
        follows_an_edge = is_drawn;
    }
}

/* Lists a range's polygons, each from its provoking vertex on, and returns their size. */
static size_t separate_polygons(Arena *arena, const Geometry *geometry, Range range,
                                VertexNumbers *out)
{
    const size_t size = polygon_size(range.primitive, range.count);
    for (size_t i = 0; i < size * polygon_count(range.primitive, range.count); i++)
        vec_push(arena, out,
                 range_vertex(geometry, range,
                              polygon_corner(range.primitive, range.count, i / size, i % size)));
    return size;
}

Outlines outlines_find(Arena *arena, const Draw *draw, RasterMode mode, bool is_joined)
{
    Outlining outlining = {arena, draw, mode, .is_joined = is_joined};
    if (!is_joined)
        start_range(&outlining, mode == RASTER_LINE ? PRIMITIVE_LINES : PRIMITIVE_POINTS);
    for (size_t r = 0; r < draw->geometry->ranges.count; r++) {
        SCRATCH_ARENA(scratch);
        const Range range = draw->geometry->ranges.items[r];
        VertexNumbers corners = {0};
        const size_t size = separate_polygons(&scratch, draw->geometry, range, &corners);
        for (size_t at = 0; at < corners.count; at += size)
            add_polygon(&outlining, range.primitive,
                        (VertexNumbers){&corners.items[at], size, size});
    }
    return outlining.made;
}
