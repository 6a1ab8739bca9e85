/* The pools, at the sizes of bridge_limits.h. */
#include "bridge_limits.h"
#include "runtime/legacy/calls.h"

static LegacyContext contexts[BRIDGE_CONTEXTS];
static LegacyTexture textures[BRIDGE_TEXTURES];
static LegacyTexture renderbuffers[BRIDGE_RENDERBUFFERS];
static LegacyFramebuffer framebuffers[BRIDGE_FRAMEBUFFERS];
static LegacyBuffer buffers[BRIDGE_BUFFERS];
static uint64_t buffer_words[BRIDGE_BUFFER_KIB * (size_t)128];
static LegacyVertexArray vertex_arrays[BRIDGE_VERTEX_ARRAYS];
static LegacyAssembly assemblies[BRIDGE_ASSEMBLIES];
static LegacyGlsl glsl[BRIDGE_GLSL_OBJECTS];
static float uniforms[BRIDGE_GLSL_OBJECTS][BRIDGE_UNIFORM_FLOATS];
static LegacyList lists[BRIDGE_LISTS];
static uint64_t list_words[BRIDGE_LIST_KIB * (size_t)128];
static float map_points[BRIDGE_CONTEXTS * BRIDGE_MAPS + 1][MAP_MAX_ORDER * MAP_MAX_ORDER * 4];
static LegacyQuery queries[BRIDGE_QUERIES];
static LegacyPlane planes[BRIDGE_PLANES];
static float vertices[BRIDGE_VERTICES][4 * BRIDGE_VERTEX_SLOTS];
static LegacyGlyph glyphs[BRIDGE_GLYPHS];

#define POOL(items, limit)                                                                         \
    {                                                                                              \
        items, LEGACY_COUNT(items), sizeof((items)[0]), #limit                                     \
    }

const LegacyMemory legacy_memory = {
    .contexts = POOL(contexts, BRIDGE_CONTEXTS),
    .textures = POOL(textures, BRIDGE_TEXTURES),
    .renderbuffers = POOL(renderbuffers, BRIDGE_RENDERBUFFERS),
    .framebuffers = POOL(framebuffers, BRIDGE_FRAMEBUFFERS),
    .buffers = POOL(buffers, BRIDGE_BUFFERS),
    .buffer_bytes = {buffer_words, sizeof buffer_words, 1, "BRIDGE_BUFFER_KIB"},
    .vertex_arrays = POOL(vertex_arrays, BRIDGE_VERTEX_ARRAYS),
    .assemblies = POOL(assemblies, BRIDGE_ASSEMBLIES),
    .glsl = POOL(glsl, BRIDGE_GLSL_OBJECTS),
    .uniforms = POOL(uniforms, BRIDGE_GLSL_OBJECTS),
    .lists = POOL(lists, BRIDGE_LISTS),
    .list_words = POOL(list_words, BRIDGE_LIST_KIB),
    .map_points = POOL(map_points, BRIDGE_MAPS),
    .queries = POOL(queries, BRIDGE_QUERIES),
    .planes = POOL(planes, BRIDGE_PLANES),
    .vertices = POOL(vertices, BRIDGE_VERTICES),
    .glyphs = POOL(glyphs, BRIDGE_GLYPHS),
    .plane_bytes = 1024ULL * BRIDGE_PLANE_KIB,
    .keeps_front = BRIDGE_KEEPS_FRONT != 0,
    .atlas_side = BRIDGE_ATLAS_SIDE};
