/* A vertex shader sees one vertex. To widen a line or to cull a polygon's outline it needs others
 * of the primitive too, its peers. Each vertex then carries their attributes in twin arrays, and
 * the shader runs once for each. A compiler drops what those extra runs compute in vain. */
#ifndef GLSTEP_MIGRATE_SHARED_RASTER_PEERS_H
#define GLSTEP_MIGRATE_SHARED_RASTER_PEERS_H

#include "migrate/shared/variants.h"

typedef enum VertexOutput {
    OUTPUT_POSITION = 1,
    OUTPUT_COLORS = 2, /* those that flat shading takes from the provoking vertex */
    OUTPUT_OTHERS = 4,
} VertexOutput;

typedef struct ShaderInput {
    const char *variable; /* "gl_Vertex" */
    const VertexArray *array;
    unsigned outputs; /* the set of VertexOutput that depend on it */
} ShaderInput;
typedef VEC(ShaderInput) ShaderInputs;

/* The arrays that a vertex shader reads. */
bool find_shader_inputs(const Tree *vertex, const Geometry *geometry, ShaderInputs *inputs,
                        Error *error);

typedef struct TwinArray {
    const char *variable;
    const char *twin;
} TwinArray;

typedef struct Peer {
    const char *role; /* "other"; the new names start with it */
    unsigned outputs; /* what is wanted of it; its colours replace the vertex's own */
    VEC(TwinArray) twins;
    Symbol *position; /* in the tree that shade_peers() last changed */
} Peer;

/* A new geometry in the making. */
typedef struct Expansion {
    Arena *arena;
    const Parsed *parsed;
    ShaderInputs inputs;
    VertexNumbers own; /* for each new vertex, the one that it is a copy of */
    Geometry *geometry;
    Strings chosen; /* the names that new variables must avoid */
} Expansion;

/* Starts a geometry with copies of the listed vertices of the draw's, and no ranges. */
Expansion *expansion_start(Variants *variants, const Draw *draw, const char *suffix,
                           VertexNumbers own, Error *error);
/* Adds an array of floats, and returns its name: `wanted`, or one like it. */
NEVER_NULL const char *expansion_add_array(Expansion *expansion, const char *wanted, unsigned size,
                                           const float *values);
/* Adds the twins of a peer, given which of the draw's vertices it is for each new one. */
void expansion_add_peer(Expansion *expansion, Peer *peer, VertexNumbers vertices);
/* Draws each four vertices as two triangles that end with the third and the fourth. */
void expansion_draw_quads(Expansion *expansion);

/* Adds to `key` all that shade_peers() depends on. */
void peers_describe(Text *key, const Peer *peers, size_t count);
/* Makes main() shade the peers, and then the vertex itself. */
void shade_peers(Tree *vertex, Peer *peers, size_t count);

#endif
