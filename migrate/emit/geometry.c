/* Emits what gives a pass its vertices: meshes, begin/end blocks and constant attributes. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/names.h"
#include "core/pipeline/raster.h"

#include <string.h>

static const char *const kinds[ATTRIBUTE_KIND_COUNT] = {
    [ATTRIBUTE_POSITION] = "GLRT_POSITION",   [ATTRIBUTE_NORMAL] = "GLRT_NORMAL",
    [ATTRIBUTE_COLOR] = "GLRT_COLOR",         [ATTRIBUTE_SECONDARY_COLOR] = "GLRT_SECONDARY_COLOR",
    [ATTRIBUTE_FOG_COORD] = "GLRT_FOG_COORD", [ATTRIBUTE_EDGE_FLAG] = "GLRT_EDGE_FLAG",
    [ATTRIBUTE_TEXCOORD] = "GLRT_TEXCOORD",   [ATTRIBUTE_GENERIC] = "GLRT_GENERIC",
    [ATTRIBUTE_NAMED] = "GLRT_NAMED",
};

/* Whether the program can have the attribute at all. */
static bool is_known(const Emitter *emitter, const Program *program, Attribute attribute)
{
    return attribute.kind != ATTRIBUTE_NAMED || emitter->programs[program->index].has_glsl;
}

static size_t slot_of(Emitter *emitter, const Program *program, Attribute attribute)
{
    return attribute.kind == ATTRIBUTE_NAMED
               ? emit_slot(emitter, program, LOOKUP_ATTRIBUTE, attribute.name)
               : attribute.index;
}

static const char *value_row(Emitter *emitter, const Program *program, const AttributeValue *value,
                             const char *kind, unsigned size)
{
    Arena *arena = emitter->arena;
    return arena_format(arena, "%zuU, {%s}%s", slot_of(emitter, program, value->attribute),
                        c_floats(arena, value->value, 4),
                        emitter->desktop ? arena_format(arena, ", %s, %u", kind, size) : "");
}

static const char *constants_fields(Emitter *emitter, const Draw *draw)
{
    Arena *arena = emitter->arena;
    VEC(const Formula *) formulas = {0};
    Text rows = {.arena = arena}, key = {.arena = arena};
    for (size_t i = 0; i < draw->constants.count; i++) {
        const AttributeValue *value = &draw->constants.items[i];
        const Formula *formula = formulas_find(&draw->formulas, attribute_site(value->attribute));
        if (!is_known(emitter, draw->program, value->attribute))
            continue;
        text_format(&rows, "%s{%s}", rows.size > 0 ? "\n" : "",
                    value_row(emitter, draw->program, value, kinds[value->attribute.kind], 4));
        if (formula)
            text_format(&key, "%zu%s ", formulas.count, emit_formula_key(emitter, formula));
        vec_push(arena, &formulas, formula);
    }
    if (formulas.count == 0)
        return "";
    SharedValue shared = {&emitter->numbers,   "GlrtConstant[]",   "constants",
                          draw->program->name, text_string(&rows), .formulas = text_string(&key)};
    const char *name = emit_shared(emitter, &shared);
    for (size_t i = 0; shared.is_new && i < 4 * formulas.count; i++)
        emit_update(emitter, arena_format(arena, "%s[%zu].value[%zu]", name, i / 4, i % 4),
                    "GLfloat", formulas.items[i / 4], i % 4);
    return arena_format(arena, ", .constants = %s, .constant_count = %zuU", name, formulas.count);
}

static const char *block_fields(Emitter *emitter, const Geometry *geometry, const Program *program)
{
    Arena *arena = emitter->arena;
    Strings rows = {0};
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        const Block *block = &geometry->blocks.items[i];
        vec_push(arena, &rows,
                 arena_format(arena, ".kind = GLRT_BEGIN, .slot = %s",
                              gl_primitives[block->primitive].name));
        for (size_t j = 0; j < block->calls.count; j++) {
            const AttributeValue *call = &block->calls.items[j];
            const bool is_mapped = geometry->maps && call->attribute.kind == ATTRIBUTE_POSITION;
            if (is_known(emitter, program, call->attribute))
                vec_push(arena, &rows,
                         value_row(emitter, program, call,
                                   is_mapped ? "GLRT_MAP_COORD" : kinds[call->attribute.kind],
                                   is_mapped ? geometry->maps->rank : call->size));
        }
        vec_push(arena, &rows, ".kind = GLRT_END");
    }
    return emit_list(emitter, "GlrtConstant", "call", geometry->name, &rows);
}

static const char *add_vertices(Emitter *emitter, const Geometry *geometry)
{
    Code *code = &emitter->numbers;
    const char *name = emit_identifier(emitter, "vertices", geometry->name);
    code_line(code, "static const GLfloat %s[] = {", name);
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        const Shape shape = {2, {geometry->vertex_count, array->size}};
        code_comment(code, "%s", attribute_text(emitter->arena, array->attribute));
        if (geometry->vertex_count > 0)
            code_numbers(code, &(Array){ELEMENT_FLOAT32, shape, (void *)array->values});
    }
    if (geometry->arrays.count == 0 || geometry->vertex_count == 0)
        code_line(code, "0.0f");
    code_line(code, "};");
    return name;
}

static const char *emit_mesh(Emitter *emitter, const Geometry *geometry)
{
    Arena *arena = emitter->arena;
    if (emitter->meshes[geometry->index])
        return emitter->meshes[geometry->index];
    const char *vertices = add_vertices(emitter, geometry);
    Text row = {.arena = arena}, ranges = {.arena = arena};
    text_format(&row, ".vertices = %s, .vertices_size = sizeof(%s), .vertex_count = %zuU", vertices,
                vertices, geometry->vertex_count);
    if (geometry->indices.count > 0) {
        const bool is_wide =
            emitter->desktop || feature_info(FEATURE_WIDE_INDICES)->geometry(geometry);
        const char *indices = emit_array(
            emitter, is_wide ? "GLuint" : "GLushort", "indices", geometry->name,
            &(Array){ELEMENT_UINT32, {1, {geometry->indices.count}}, geometry->indices.items});
        text_format(&row, ", .indices = %s, .indices_size = sizeof(%s)%s", indices, indices,
                    is_wide ? ", .has_wide_indices = true" : "");
    }
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        text_format(&ranges, "%s{%s, %zu, %zu}", i > 0 ? "\n" : "",
                    gl_primitives[range.primitive].name, range.first, range.count);
    }
    if (geometry->ranges.count > 0)
        text_format(
            &row, ", .ranges = %s, .range_count = %zuU",
            emit_shared(emitter, &(SharedValue){&emitter->numbers, "GlrtRange[]", "ranges",
                                                geometry->name, .value = text_string(&ranges)}),
            geometry->ranges.count);
    const size_t number = emit_row(emitter, TABLE_MESHES, NULL, text_string(&row));
    emitter->meshes[geometry->index] = emit_row_name(emitter, TABLE_MESHES, number, geometry->name);
    return emitter->meshes[geometry->index];
}

static const char *mesh_fields(Emitter *emitter, const Geometry *geometry, const Program *program)
{
    Arena *arena = emitter->arena;
    Strings rows = {0};
    size_t first = 0;
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        const AttributeKind kind = array->attribute.kind;
        const char *flags = "NULL";
        if (kind == ATTRIBUTE_EDGE_FLAG)
            flags = emit_array(emitter, "GLboolean", "edge_flags", geometry->name,
                               &(Array){ELEMENT_UINT8,
                                        {1, {geometry->vertex_count}},
                                        geometry_edge_flags(arena, geometry, array)});
        if (is_known(emitter, program, array->attribute))
            vec_push(arena, &rows,
                     arena_format(arena, "%zuU, %u, %zuU, 0%s",
                                  slot_of(emitter, program, array->attribute), array->size, first,
                                  emitter->desktop
                                      ? arena_format(arena, ", %s, %s", kinds[kind], flags)
                                      : ""));
        first += geometry->vertex_count * array->size;
    }
    const char *mesh = emit_mesh(emitter, geometry);
    return arena_format(arena, ", .mesh = &meshes[%s]%s", mesh,
                        emit_list(emitter, "GlrtArray", "array", geometry->name, &rows));
}

const char *emit_vertices(Emitter *emitter, const Draw *draw)
{
    Arena *arena = emitter->arena;
    const Geometry *geometry = draw->geometry;
    const char *pair = arena_format(arena, "pair %zu %zu", geometry->index, draw->program->index);
    const char *fields = map_get(&emitter->made, pair);
    if (!fields) {
        fields = geometry->form == GEOMETRY_BUFFERS
                     ? mesh_fields(emitter, geometry, draw->program)
                     : block_fields(emitter, geometry, draw->program);
        map_put(arena, &emitter->made, pair, (void *)fields);
    }
    return arena_format(arena, "%s%s", constants_fields(emitter, draw), fields);
}
