/* The pools, at the sizes of bridge_limits.h. */
#include "bridge_limits.h"
#include "runtime/legacy/calls.h"

#if BRIDGE_VERTICES < 16 || BRIDGE_VERTICES > 65536
#error "BRIDGE_VERTICES must be from 16 to 65536"
#endif
#if BRIDGE_ATLAS_SIDE < 64 || (BRIDGE_ATLAS_SIDE & (BRIDGE_ATLAS_SIDE - 1)) != 0
#error "BRIDGE_ATLAS_SIDE must be a power of two, from 64 on"
#endif

static LegacyContext contexts[BRIDGE_CONTEXTS];
static LegacyTexture all_textures[BRIDGE_TEXTURES];
static LegacyTexture renderbuffers[BRIDGE_RENDERBUFFERS];
static LegacyFramebuffer framebuffers[BRIDGE_FRAMEBUFFERS];
static LegacyBuffer all_buffers[BRIDGE_BUFFERS];
static uint64_t buffer_words[BRIDGE_BUFFER_KIB][128];
static LegacyVertexArray vertex_arrays[BRIDGE_VERTEX_ARRAYS];
static LegacyAssembly assemblies[BRIDGE_ASSEMBLIES];
static LegacyGlsl glsl[BRIDGE_GLSL_OBJECTS];
static float all_uniforms[BRIDGE_GLSL_OBJECTS][BRIDGE_UNIFORM_FLOATS];
static LegacyList all_lists[BRIDGE_LISTS];
static uint64_t list_words[BRIDGE_LIST_KIB][128];
static float map_points[BRIDGE_CONTEXTS * BRIDGE_MAPS + 1][MAP_MAX_ORDER * MAP_MAX_ORDER * 4];
static LegacyQuery queries[BRIDGE_QUERIES];
static LegacyPlane all_planes[BRIDGE_PLANES];
static float all_vertices[BRIDGE_VERTICES][4 * BRIDGE_VERTEX_SLOTS];
static LegacyGlyph glyphs[BRIDGE_GLYPHS];

static const LegacyPlaneShape listed_planes[] = {
#include "bridge_planes.h"
    {PLANE_WINDOW, 0, 0, 0}};

#define POOL(items, limit)                                                                         \
    {                                                                                              \
        (items), LEGACY_COUNT(items), sizeof((items)[0]), #limit                                   \
    }

const LegacyMemory legacy_memory = {
    .contexts = POOL(contexts, BRIDGE_CONTEXTS),
    .textures = POOL(all_textures, BRIDGE_TEXTURES),
    .renderbuffers = POOL(renderbuffers, BRIDGE_RENDERBUFFERS),
    .framebuffers = POOL(framebuffers, BRIDGE_FRAMEBUFFERS),
    .buffers = POOL(all_buffers, BRIDGE_BUFFERS),
    .buffer_bytes = {buffer_words, sizeof buffer_words, 1, "BRIDGE_BUFFER_KIB"},
    .vertex_arrays = POOL(vertex_arrays, BRIDGE_VERTEX_ARRAYS),
    .assemblies = POOL(assemblies, BRIDGE_ASSEMBLIES),
    .glsl = POOL(glsl, BRIDGE_GLSL_OBJECTS),
    .uniforms = POOL(all_uniforms, BRIDGE_GLSL_OBJECTS),
    .lists = POOL(all_lists, BRIDGE_LISTS),
    .list_words = POOL(list_words, BRIDGE_LIST_KIB),
    .map_points = POOL(map_points, BRIDGE_MAPS),
    .queries = POOL(queries, BRIDGE_QUERIES),
    .planes = POOL(all_planes, BRIDGE_PLANES),
    .vertices = POOL(all_vertices, BRIDGE_VERTICES),
    .glyphs = POOL(glyphs, BRIDGE_GLYPHS),
    .listed_planes = listed_planes,
    .listed_plane_count = LEGACY_COUNT(listed_planes) - 1U,
    .plane_bytes = 1024LL * BRIDGE_PLANE_KIB,
    .keeps_front = BRIDGE_KEEPS_FRONT != 0,
    .atlas_side = BRIDGE_ATLAS_SIDE};
