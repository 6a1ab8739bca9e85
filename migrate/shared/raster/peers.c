#include "migrate/shared/raster/peers.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/slice.h"
#include "migrate/shared/vertices.h"
#include "shader/tree/query.h"

#include <string.h>

static VertexOutput output_of(const Symbol *symbol)
{
    if (string_equal(symbol->name, "gl_Position"))
        return OUTPUT_POSITION;
    return symbol->builtin && string_ends_with(symbol->name, "Color") ? OUTPUT_COLORS
                                                                      : OUTPUT_OTHERS;
}

static WantedList list_outputs(Tree *tree, VertexOutput output)
{
    const Symbols lists[] = {tree_list(tree, STORAGE_VARYING), tree_list(tree, STORAGE_SYSTEM_OUT)};
    WantedList wanted = {0};
    for (const Symbols *list = lists; list < lists + COUNT_OF(lists); list++) {
        for (size_t i = 0; i < list->count; i++) {
            if (output_of(list->items[i]) == output)
                vec_push(tree->arena, &wanted, (Wanted){list->items[i], ALL_LANES});
        }
    }
    return wanted;
}

bool find_shader_inputs(const Tree *vertex, const Geometry *geometry, ShaderInputs *inputs,
                        Error *error)
{
    Tree *tree = tree_clone(vertex);
    expand_ftransform(tree);
    const Symbols attributes = tree_list(tree, STORAGE_ATTRIBUTE);
    for (size_t i = 0; i < attributes.count; i++) {
        const char *name = attributes.items[i]->name;
        const VertexArray *array = geometry_find_array(geometry, attribute_of_variable(name));
        if (array)
            vec_push(tree->arena, inputs, (ShaderInput){name, array, 0});
    }
    for (unsigned output = OUTPUT_POSITION; output <= OUTPUT_OTHERS; output *= 2) {
        const Slice *slice = slice_find(tree, list_outputs(tree, output), error);
        if (!slice)
            return false;
        for (size_t i = 0; i < inputs->count; i++) {
            if (slice_input_lanes(slice, tree_find_global(tree, inputs->items[i].variable)))
                inputs->items[i].outputs |= output;
        }
    }
    return true;
}

Expansion *expansion_start(Variants *variants, const Draw *draw, const char *suffix,
                           VertexNumbers own, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Geometry *source = draw->geometry;
    Expansion *expansion = arena_new(arena, Expansion);
    *expansion = (Expansion){arena, variants_read(variants, draw->program, error), .own = own};
    const Tree *vertex = expansion->parsed ? expansion->parsed->trees.stage[STAGE_VERTEX] : NULL;
    if (!expansion->parsed ||
        (vertex && !find_shader_inputs(vertex, source, &expansion->inputs, error)))
        return NULL;
    Geometry *geometry = expansion->geometry = pipeline_add_geometry(
        variants->pipeline, arena_format(arena, "%.150s%s", source->name, suffix),
        GEOMETRY_BUFFERS);
    geometry->location = source->location;
    geometry->vertex_count = own.count;
    for (size_t i = 0; i < source->arrays.count; i++) {
        const VertexArray array = source->arrays.items[i];
        if (array.attribute.kind != ATTRIBUTE_EDGE_FLAG)
            vec_push(arena, &geometry->arrays, array_gather(arena, array, own));
        if (array.attribute.kind == ATTRIBUTE_NAMED)
            vec_push(arena, &expansion->chosen, array.attribute.name);
    }
    return expansion;
}

const char *expansion_add_array(Expansion *expansion, const char *wanted, unsigned size,
                                const float *values)
{
    const char *name =
        program_fresh_name(expansion->arena, expansion->parsed, &expansion->chosen, wanted);
    vec_push(expansion->arena, &expansion->geometry->arrays,
             (VertexArray){{.kind = ATTRIBUTE_NAMED, .name = name}, size, values});
    return name;
}

/* "position" for gl_Vertex. */
static const char *plain_name(const char *variable)
{
    for (size_t i = 0; i < BUILTIN_ATTRIBUTE_COUNT; i++) {
        if (string_equal(variable, builtin_attributes[i].builtin))
            variable = builtin_attributes[i].name;
    }
    return string_starts_with(variable, "a_") ? variable + strlen("a_") : variable;
}

void expansion_add_peer(Expansion *expansion, Peer *peer, VertexNumbers vertices)
{
    Arena *arena = expansion->arena;
    for (size_t i = 0; i < expansion->inputs.count; i++) {
        const ShaderInput *input = &expansion->inputs.items[i];
        if (!(input->outputs & peer->outputs))
            continue;
        VertexArray *own = geometry_find_array(expansion->geometry, input->array->attribute);
        const VertexArray twin = array_gather(arena, *input->array, vertices);
        const size_t bytes = vertices.count * twin.size * sizeof(float);
        /* Attributes are scarce, so there is no twin where one array can serve both. */
        if (input->outputs == OUTPUT_COLORS) {
            *own = twin;
        } else if (memcmp((const void *)own->values, (const void *)twin.values, bytes) != 0) {
            const char *name =
                arena_format(arena, "a_%s_%s", peer->role, plain_name(input->variable));
            name = expansion_add_array(expansion, name, twin.size, twin.values);
            vec_push(arena, &peer->twins, (TwinArray){input->variable, name});
        }
    }
}

void expansion_draw_quads(Expansion *expansion)
{
    static const uint32_t corners[] = {0, 1, 2, 1, 2, 3};
    Geometry *geometry = expansion->geometry;
    for (uint32_t first = 0; first < geometry->vertex_count; first += 4) {
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            vec_push(expansion->arena, &geometry->indices, first + corners[i]);
    }
    vec_push(expansion->arena, &geometry->ranges,
             (Range){PRIMITIVE_TRIANGLES, 0, geometry->indices.count});
}

void peers_describe(Text *key, const Peer *peers, size_t count)
{
    for (const Peer *peer = peers; peer < peers + count; peer++) {
        text_format(key, " %s %u", peer->role, peer->outputs);
        for (size_t i = 0; i < peer->twins.count; i++)
            text_format(key, " %s=%s", peer->twins.items[i].twin, peer->twins.items[i].variable);
    }
}

/* An attribute that has twins, and the variable that the shader now reads in its place. */
typedef struct StandInVariable {
    Symbol *attribute;
    Symbol *current;
} StandInVariable;
typedef VEC(StandInVariable) StandInVariables;

static void add_stand_in(Tree *tree, const char *variable, StandInVariables *list)
{
    Symbol *attribute = tree_find_global(tree, variable);
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].attribute == attribute)
            return;
    }
    Symbol *current =
        tree_add_global(tree, arena_format(tree->arena, "current_%s", plain_name(variable)),
                        attribute->type, STORAGE_VARIABLE, NULL);
    replace_symbol(tree, attribute, current);
    vec_push(tree->arena, list, (StandInVariable){attribute, current});
}

/* With no peer, it shades the vertex itself. */
static void shade_one(Tree *tree, Function *shade, StandInVariables list, const Peer *peer)
{
    Stmts *body = &tree->main->body;
    const size_t first = body->count;
    for (size_t i = 0; i < list.count; i++) {
        Symbol *source = list.items[i].attribute;
        for (size_t t = 0; peer && t < peer->twins.count; t++) {
            const TwinArray *twin = &peer->twins.items[t];
            if (string_equal(twin->variable, list.items[i].attribute->name))
                source = declare_global(tree, twin->twin, source->type, STORAGE_ATTRIBUTE);
        }
        stmts_push(tree, body, stmt_set(tree, list.items[i].current, build_variable(tree, source)));
    }
    stmts_push(tree, body, stmt_call(tree, shade));
    body->items[first]->spaced = first > 0;
    body->items[first]->comment =
        peer ? arena_format(tree->arena, "The %s vertex.", peer->role) : "This vertex.";
}

/* Keeps an output in a local, whose name starts with the peer's role. */
static Symbol *keep_output(Tree *tree, const Peer *peer, const char *what, Symbol *output)
{
    Stmt *kept = stmt_local(tree, arena_format(tree->arena, "%s_%s", peer->role, what),
                            build_variable(tree, output));
    stmts_push(tree, &tree->main->body, kept);
    return kept->symbol;
}

void shade_peers(Tree *vertex, Peer *peers, size_t count)
{
    expand_ftransform(vertex);
    const WantedList colors = list_outputs(vertex, OUTPUT_COLORS);
    StandInVariables list = {0};
    for (const Peer *peer = peers; peer < peers + count; peer++) {
        for (size_t i = 0; i < peer->twins.count; i++)
            add_stand_in(vertex, peer->twins.items[i].variable, &list);
    }
    Function *shade = main_to_function(vertex, "shade_vertex");
    Stmts last = {0};
    for (Peer *peer = peers; peer < peers + count; peer++) {
        shade_one(vertex, shade, list, peer);
        if (peer->outputs & OUTPUT_POSITION)
            peer->position =
                keep_output(vertex, peer, "position", tree_builtin(vertex, "gl_Position"));
        for (size_t i = 0; (peer->outputs & OUTPUT_COLORS) && i < colors.count; i++) {
            Symbol *color = colors.items[i].symbol;
            Symbol *kept = keep_output(vertex, peer, "color", color);
            stmts_push(vertex, &last, stmt_set(vertex, color, build_variable(vertex, kept)));
        }
    }
    shade_one(vertex, shade, list, NULL);
    tree_append_to_main(vertex, last);
}
