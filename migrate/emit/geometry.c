/* Emits geometry as functions that draw it: begin/end blocks, or buffers. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/names.h"
#include "core/pipeline/raster.h"

/* Whether the program can have the attribute at all. */
static bool is_known(const Emitter *emitter, const Program *program, Attribute attribute)
{
    return attribute.kind != ATTRIBUTE_NAMED || emitter->programs[program->index].has_glsl;
}

static const char *location_of(Emitter *emitter, const Program *program, Attribute attribute)
{
    if (attribute.kind == ATTRIBUTE_GENERIC)
        return arena_format(emitter->arena, "%u", attribute.index);
    return emit_location(emitter, program, LOCATION_ATTRIBUTE, attribute.name);
}

void emit_attribute(Emitter *emitter, Code *code, const Program *program,
                    const AttributeValue *value)
{
    Arena *arena = emitter->arena;
    const Attribute attribute = value->attribute;
    const bool is_old = !level_has(emitter->level, FEATURE(GLSL));
    const unsigned size = attribute.kind == ATTRIBUTE_POSITION && value->size < 2 ? 2 : value->size;
    const char *numbers = c_floats(arena, value->value, size);
    switch (attribute.kind) {
    case ATTRIBUTE_POSITION:
        code_line(code, "glVertex%uf(%s);", size, numbers);
        break;
    case ATTRIBUTE_NORMAL:
        code_line(code, "glNormal3f(%s);", c_floats(arena, value->value, 3));
        break;
    case ATTRIBUTE_COLOR:
        code_line(code, "glColor4f(%s);", c_floats(arena, value->value, 4));
        break;
    case ATTRIBUTE_SECONDARY_COLOR:
        code_line(code, "glSecondaryColor3f%s(%s);", is_old ? "EXT" : "",
                  c_floats(arena, value->value, 3));
        break;
    case ATTRIBUTE_FOG_COORD:
        code_line(code, "glFogCoordf%s(%s);", is_old ? "EXT" : "",
                  c_floats(arena, value->value, 1));
        break;
    case ATTRIBUTE_EDGE_FLAG:
        code_line(code, "glEdgeFlag(%s);", value->value[0] != 0 ? "GL_TRUE" : "GL_FALSE");
        break;
    case ATTRIBUTE_TEXCOORD:
        code_line(code, "glMultiTexCoord%uf(GL_TEXTURE%u, %s);", size, attribute.index, numbers);
        break;
    case ATTRIBUTE_GENERIC:
        code_line(code, "glVertexAttrib%uf%s(%u, %s);", size, is_old ? "ARB" : "", attribute.index,
                  numbers);
        break;
    case ATTRIBUTE_NAMED:
        if (!is_known(emitter, program, attribute))
            break;
        emitter->helpers[HELPER_ATTRIBUTE] = true;
        code_line(code, "set_attribute(%s, %s);", location_of(emitter, program, attribute),
                  c_floats(arena, value->value, 4));
    }
}

/* glPopAttrib would be shorter, but Mesa loses current values when such pushes nest. */
void emit_attribute_reset(Emitter *emitter, Code *code, const Program *program, Attribute attribute)
{
    const AttributeValue initial = attribute_initial(attribute);
    if (attribute.kind != ATTRIBUTE_POSITION &&
        !attribute_equal(attribute, (Attribute){.kind = ATTRIBUTE_GENERIC}))
        emit_attribute(emitter, code, program, &initial);
}

static void emit_blocks(Emitter *emitter, Code *code, const Geometry *geometry,
                        const Program *program)
{
    Code undo = code_new(emitter->arena, 1);
    Map changed = {0};
    if (geometry->maps)
        emit_maps(emitter, code, &undo, geometry);
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        const Block *block = &geometry->blocks.items[i];
        code_line(code, "glBegin(%s);", gl_primitives[block->primitive].name);
        for (size_t j = 0; j < block->calls.count; j++) {
            const Attribute attribute = block->calls.items[j].attribute;
            const char *key = arena_format(emitter->arena, "%d %s", attribute.kind,
                                           attribute_text(emitter->arena, attribute));
            if (geometry->maps && attribute.kind == ATTRIBUTE_POSITION)
                code_line(
                    code, "glEvalCoord%uf(%s);", geometry->maps->rank,
                    c_floats(emitter->arena, block->calls.items[j].value, geometry->maps->rank));
            else
                emit_attribute(emitter, code, program, &block->calls.items[j]);
            if (!map_get(&changed, key))
                emit_attribute_reset(emitter, &undo, program, attribute);
            map_put(emitter->arena, &changed, key, &changed);
        }
        code_line(code, "glEnd();");
    }
    code_append(code, &undo);
}

static void emit_buffer_data(Emitter *emitter, const char *target, const char *buffer,
                             const char *table)
{
    code_line(&emitter->create_buffers, "glBindBuffer(%s, %s);", target, buffer);
    code_line(&emitter->create_buffers, "glBufferData(%s, sizeof %s, %s, GL_STATIC_DRAW);", target,
              table, table);
}

static bool has_wide_indices(const Emitter *emitter, const Geometry *geometry)
{
    return emitter->desktop || feature_info(FEATURE_WIDE_INDICES)->geometry(geometry);
}

static const char *emit_vertex_table(Emitter *emitter, const Geometry *geometry)
{
    Code *tables = &emitter->tables;
    const char *name = emit_identifier(emitter, "vertices", geometry->name);
    code_blank(tables);
    code_line(tables, "static const GLfloat %s[] = {", name);
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        const Shape shape = {2, {geometry->vertex_count, array->size}};
        code_comment(tables, "%s", attribute_text(emitter->arena, array->attribute));
        code_numbers(tables, &(Array){ELEMENT_FLOAT32, shape, (void *)array->values});
    }
    code_line(tables, "};");
    return name;
}

/* Returns the name of an array: the vertex buffer, then any index buffer. */
static const char *emit_buffers(Emitter *emitter, const Geometry *geometry)
{
    if (emitter->buffers[geometry->index])
        return emitter->buffers[geometry->index];
    Arena *arena = emitter->arena;
    const char *name = emit_identifier(emitter, "buffers", geometry->name);
    const int count = geometry->indices.count > 0 ? 2 : 1;
    emitter->buffers[geometry->index] = name;
    code_line(&emitter->variables, "static GLuint %s[%d];", name, count);
    code_line(&emitter->destroy, "glDeleteBuffers(%d, %s);", count, name);
    code_blank(&emitter->create_buffers);
    code_line(&emitter->create_buffers, "glGenBuffers(%d, %s);", count, name);
    emit_buffer_data(emitter, "GL_ARRAY_BUFFER", arena_format(arena, "%s[0]", name),
                     emit_vertex_table(emitter, geometry));
    if (geometry->indices.count == 0)
        return name;
    const char *indices = emit_identifier(emitter, "indices", geometry->name);
    code_line(&emitter->tables, "static const %s %s[] = {",
              has_wide_indices(emitter, geometry) ? "GLuint" : "GLushort", indices);
    code_numbers(&emitter->tables,
                 &(Array){ELEMENT_UINT32, {1, {geometry->indices.count}}, geometry->indices.items});
    code_line(&emitter->tables, "};");
    emit_buffer_data(emitter, "GL_ELEMENT_ARRAY_BUFFER", arena_format(arena, "%s[1]", name),
                     indices);
    return name;
}

static void emit_builtin_array(Code *code, const VertexArray *array, size_t first)
{
    static const struct {
        const char *function;
        const char *capability;
        bool takes_size;
    } builtins[ATTRIBUTE_KIND_COUNT] = {
        [ATTRIBUTE_POSITION] = {"glVertexPointer", "GL_VERTEX_ARRAY", true},
        [ATTRIBUTE_NORMAL] = {"glNormalPointer", "GL_NORMAL_ARRAY", false},
        [ATTRIBUTE_COLOR] = {"glColorPointer", "GL_COLOR_ARRAY", true},
        [ATTRIBUTE_SECONDARY_COLOR] = {"glSecondaryColorPointer", "GL_SECONDARY_COLOR_ARRAY", true},
        [ATTRIBUTE_FOG_COORD] = {"glFogCoordPointer", "GL_FOG_COORD_ARRAY", false},
        [ATTRIBUTE_TEXCOORD] = {"glTexCoordPointer", "GL_TEXTURE_COORD_ARRAY", true},
    };
    const AttributeKind kind = array->attribute.kind;
    const unsigned size = kind == ATTRIBUTE_SECONDARY_COLOR ? 3 : array->size;
    if (kind == ATTRIBUTE_TEXCOORD)
        code_line(code, "glClientActiveTexture(GL_TEXTURE%u);", array->attribute.index);
    code_line(code, "%s(%sGL_FLOAT, %zu, (const void *)%zu);", builtins[kind].function,
              builtins[kind].takes_size ? arena_format(code->text.arena, "%u, ", size) : "",
              array->size * sizeof(float), first * sizeof(float));
    code_line(code, "glEnableClientState(%s);", builtins[kind].capability);
}

/* The buffer holds floats, and GL wants bytes. */
static void emit_edge_flags(Emitter *emitter, Code *code, const Geometry *geometry,
                            const VertexArray *array)
{
    const char *name = emit_identifier(emitter, "edge_flags", geometry->name);
    code_line(&emitter->tables, "static const GLboolean %s[] = {", name);
    code_numbers(&emitter->tables, &(Array){ELEMENT_UINT8,
                                            {1, {geometry->vertex_count}},
                                            geometry_edge_flags(emitter->arena, geometry, array)});
    code_line(&emitter->tables, "};");
    code_line(code, "glBindBuffer(GL_ARRAY_BUFFER, 0);");
    code_line(code, "glEdgeFlagPointer(0, %s);", name);
    code_line(code, "glEnableClientState(GL_EDGE_FLAG_ARRAY);");
    code_line(code, "glBindBuffer(GL_ARRAY_BUFFER, %s[0]);", emit_buffers(emitter, geometry));
}

static void emit_range(const Emitter *emitter, Code *code, const Geometry *geometry, Range range,
                       bool is_wide)
{
    const char *mode = gl_primitives[range.primitive].name;
    if (geometry->indices.count == 0)
        code_line(code, "glDrawArrays(%s, %zu, %zu);", mode, range.first, range.count);
    else if (level_has(emitter->level, FEATURE(BOUNDED_CALLS)))
        code_line(code,
                  "glDrawRangeElements(%s, 0, %zu, %zu, GL_UNSIGNED_SHORT, (const void *)%zu);",
                  mode, geometry->vertex_count - 1, range.count, range.first * sizeof(uint16_t));
    else
        code_line(code, "glDrawElements(%s, %zu, GL_UNSIGNED_%s, (const void *)%zu);", mode,
                  range.count, is_wide ? "INT" : "SHORT",
                  range.first * (is_wide ? sizeof(uint32_t) : sizeof(uint16_t)));
}

static void emit_ranges(Emitter *emitter, Code *code, const Geometry *geometry,
                        const Program *program)
{
    const char *buffers = emit_buffers(emitter, geometry);
    Code undo = code_new(emitter->arena, 1);
    if (emitter->desktop)
        code_line(code, "glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);");
    code_line(code, "glBindBuffer(GL_ARRAY_BUFFER, %s[0]);", buffers);
    if (geometry->indices.count > 0)
        code_line(code, "glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, %s[1]);", buffers);
    size_t first = 0;
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        if (array->attribute.kind == ATTRIBUTE_EDGE_FLAG) {
            emit_edge_flags(emitter, code, geometry, array);
        } else if (array->attribute.kind < ATTRIBUTE_GENERIC) {
            emit_builtin_array(code, array, first);
        } else if (is_known(emitter, program, array->attribute)) {
            const char *location = location_of(emitter, program, array->attribute);
            emitter->helpers[HELPER_ARRAYS] = true;
            code_line(code, "enable_array(%s, %u, %zu);", location, array->size, first);
            code_line(&undo, "disable_array(%s);", location);
        }
        first += geometry->vertex_count * array->size;
    }
    const bool is_wide = has_wide_indices(emitter, geometry);
    for (size_t i = 0; i < geometry->ranges.count; i++)
        emit_range(emitter, code, geometry, geometry->ranges.items[i], is_wide);
    code_append(code, &undo);
    if (emitter->desktop)
        code_line(code, "glPopClientAttrib();");
}

const char *emit_geometry(Emitter *emitter, const Geometry *geometry, const Program *program)
{
    Arena *arena = emitter->arena;
    const char *pair = arena_format(arena, "pair %zu %zu", geometry->index, program->index);
    const char *function = map_get(&emitter->made, pair);
    if (function)
        return function;
    Code body = code_new(arena, 1);
    if (geometry_has_stamps(geometry))
        emit_stamps(emitter, &body, geometry);
    else if (geometry->form == GEOMETRY_IMMEDIATE)
        emit_blocks(emitter, &body, geometry, program);
    else
        emit_ranges(emitter, &body, geometry, program);
    /* With no named attribute, one function serves every program. */
    function = map_get(&emitter->made, text_string(&body.text));
    if (!function) {
        function = emit_identifier(emitter, "draw", geometry->name);
        map_put(arena, &emitter->made, text_string(&body.text), (void *)function);
        emit_function(emitter, function, &body);
    }
    map_put(arena, &emitter->made, pair, (void *)function);
    return function;
}
