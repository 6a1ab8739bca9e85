#include "runtime/legacy/corners.h"

/* Two triangles of four vertices. */
static const size_t quad_corners[6] = {0, 1, 2, 1, 2, 3};

Primitive legacy_walked_primitive(const LegacyKey *key)
{
    const bool is_thin = key->is_wide == 0U;
    Primitive primitive = PRIMITIVE_TRIANGLES;
    if (is_thin && legacy_shape_of(key) == SHAPE_LINES) {
        primitive = PRIMITIVE_LINES;
    }
    if (is_thin && legacy_shape_of(key) == SHAPE_POINTS) {
        primitive = PRIMITIVE_POINTS;
    }
    return primitive;
}

static LegacyCorner corner_of(size_t own, size_t provoking)
{
    const uint16_t vertex = (uint16_t)own;
    const LegacyCorner corner = {{vertex, vertex, (uint16_t)provoking, vertex, vertex}, {0}};
    return corner;
}

void legacy_locator_place(size_t vertex, float place[4])
{
    const size_t pixel[] = {vertex % LEGACY_LOCATOR_SIDE, vertex / LEGACY_LOCATOR_SIDE};
    for (size_t i = 0; i < 2U; i++) {
        place[i] = (2.0F * (float)pixel[i] + 1.0F) / (float)LEGACY_LOCATOR_SIDE - 1.0F;
    }
    place[2] = 0.0F;
    place[3] = 1.0F;
}

static void add_point(const LegacyWalk *walk, LegacyCorner center)
{
    LegacyCorner corners[6];
    for (size_t i = 0; i < 6U; i++) {
        corners[i] = center;
        corners[i].place[0] = quad_corners[i] % 2U == 1U ? 1.0F : -1.0F;
        corners[i].place[1] = quad_corners[i] / 2U == 1U ? 1.0F : -1.0F;
    }
    if (walk->key->is_locator != 0U) {
        legacy_locator_place(center.vertices[ROLE_OWN], corners[0].place);
    }
    walk->add(walk->context, corners, walk->key->is_wide != 0U ? 6U : 1U);
}

/* Returns the pixels of stipple after it. */
static float add_line(const LegacyWalk *walk, LegacyCorner ends[2], float stipple, bool is_joined)
{
    const size_t start = ends[0].vertices[ROLE_OWN];
    const size_t end = ends[1].vertices[ROLE_OWN];
    ends[0].vertices[ROLE_OTHER_END] = (uint16_t)end;
    ends[1].vertices[ROLE_OTHER_END] = (uint16_t)start;
    if (walk->key->is_wide == 0U) {
        walk->add(walk->context, ends, 2);
        return 0.0F;
    }
    LegacyCorner corners[6];
    for (size_t i = 0; i < 6U; i++) {
        const size_t at = quad_corners[i] / 2U;
        corners[i] = ends[at];
        corners[i].place[0] = (float)at;
        corners[i].place[1] = quad_corners[i] % 2U == 1U ? 1.0F : -1.0F;
        corners[i].place[2] = stipple;
    }
    walk->add(walk->context, corners, 6);
    return is_joined && walk->key->is_stippled != 0U
               ? stipple + walk->line_pixels(walk->context, start, end)
               : 0.0F;
}

static size_t polygon_vertex(const LegacyBlock *block, size_t polygon, size_t corner)
{
    return block->first + polygon_corner(block->primitive, block->count, polygon, corner);
}

/* Strips and fans have no edge flags (OpenGL 2.1, section 2.6.2). */
static bool starts_edge(const LegacyWalk *walk, const LegacyBlock *block, size_t vertex)
{
    const bool has_flags =
        primitive_size(block->primitive) > 0U || block->primitive == PRIMITIVE_POLYGON;
    return !has_flags || walk->starts_edge(walk->context, vertex);
}

static void add_outline(const LegacyWalk *walk, const LegacyBlock *block, size_t polygon)
{
    const size_t size = polygon_size(block->primitive, block->count);
    const bool is_joined = walk->key->is_stippled != 0U;
    float stipple = 0.0F;
    for (size_t i = 0; i < size; i++) {
        /* The polygon is a fan of triangles, and this is the place of this one's second corner. */
        const size_t fan = is_joined || i == 0U ? 1U : i + 1U < size ? i : i - 1U;
        LegacyCorner ends[2];
        for (size_t end = 0; end < 2U; end++) {
            ends[end] = corner_of(polygon_vertex(block, polygon, (i + end) % size),
                                  polygon_vertex(block, polygon, 0));
            ends[end].vertices[ROLE_SECOND] = (uint16_t)polygon_vertex(block, polygon, fan);
            ends[end].vertices[ROLE_THIRD] = (uint16_t)polygon_vertex(block, polygon, fan + 1U);
        }
        if (!starts_edge(walk, block, ends[0].vertices[ROLE_OWN])) {
            /* The stipple runs on after a hidden edge (OpenGL 2.1, section 3.5.4). */
        } else if (legacy_shape_of(walk->key) == SHAPE_LINES) {
            stipple = add_line(walk, ends, stipple, true);
        } else {
            add_point(walk, ends[0]);
        }
    }
}

void legacy_corner_range(const LegacyBlock *block, size_t range[2])
{
    const size_t count = primitive_corner_count(block->primitive, block->count);
    const size_t polygons = polygon_count(block->primitive, block->count);
    const size_t each = polygons > 0U ? count / polygons : 0U;
    range[0] = each * block->skipped[0];
    range[1] = count - each * block->skipped[1];
}

float legacy_walk_block(const LegacyWalk *walk, const LegacyBlock *block)
{
    const Primitive primitive = block->primitive;
    if (walk->key->is_outline != 0U) {
        const size_t end = polygon_count(primitive, block->count) - block->skipped[1];
        for (size_t i = block->skipped[0]; i < end; i++) {
            add_outline(walk, block, i);
        }
        return 0.0F;
    }
    const size_t size = primitive_size(primitive_separated(primitive));
    const size_t count = primitive_corner_count(primitive, block->count);
    /* One segment alone has nothing after it to count for. */
    const bool is_joined = primitive != PRIMITIVE_LINES && count > 2U;
    float stipple = block->stipple;
    size_t range[2];
    legacy_corner_range(block, range);
    for (size_t at = range[0]; at < range[1]; at += size) {
        size_t vertices[3] = {0};
        LegacyCorner corners[3];
        for (size_t i = 0; i < size; i++) {
            vertices[i] =
                block->first + primitive_corner(primitive, block->count, block->diagonal, at + i);
        }
        for (size_t i = 0; i < 3U; i++) {
            corners[i] = corner_of(vertices[i], vertices[size - 1U]);
        }
        if (size == 1U) {
            add_point(walk, corners[0]);
        } else if (size == 2U) {
            stipple = add_line(walk, corners, stipple, is_joined);
        } else {
            walk->add(walk->context, corners, 3);
        }
    }
    return stipple;
}
