/* Building a pipeline and finding its parts. */
#include "core/pipeline/pipeline.h"

#include <string.h>

Pipeline *pipeline_new(Arena *arena, const char *name)
{
    Pipeline *pipeline = arena_new(arena, Pipeline);
    pipeline->arena = arena;
    pipeline->name = arena_string(arena, name);
    return pipeline;
}

bool pipeline_name_is_valid(const char *name)
{
    if (!name || name[0] == '\0' || name[0] == '.' || strlen(name) > PIPELINE_MAX_NAME)
        return false;
    for (const char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f || *c == '/' || *c == '\\')
            return false;
    }
    return true;
}

#define RETURN_NAMED(list, wanted)                                                                 \
    for (size_t i = 0; i < (list).count; i++) {                                                    \
        if (string_equal((list).items[i]->name, (wanted)))                                         \
            return (list).items[i];                                                                \
    }                                                                                              \
    return NULL

Port *pipeline_find_port(const Pipeline *pipeline, const char *name)
{
    RETURN_NAMED(pipeline->ports, name);
}

Texture *pipeline_find_texture(const Pipeline *pipeline, const char *name)
{
    RETURN_NAMED(pipeline->textures, name);
}

Program *pipeline_find_program(const Pipeline *pipeline, const char *name)
{
    RETURN_NAMED(pipeline->programs, name);
}

Geometry *pipeline_find_geometry(const Pipeline *pipeline, const char *name)
{
    RETURN_NAMED(pipeline->geometries, name);
}

typedef enum List { LIST_PORTS, LIST_TEXTURES, LIST_PROGRAMS, LIST_GEOMETRIES } List;

/* Up to this length a list is searched. A longer one is indexed in Pipeline.names_taken, where a
 * name's value is the last number that was put after it. */
enum { SHORT_LIST = 64 };

static size_t list_length(const Pipeline *pipeline, List list)
{
    const size_t lengths[] = {pipeline->ports.count, pipeline->textures.count,
                              pipeline->programs.count, pipeline->geometries.count};
    return lengths[list];
}

static const char *name_at(const Pipeline *pipeline, List list, size_t i)
{
    switch (list) {
    case LIST_PORTS:
        return pipeline->ports.items[i]->name;
    case LIST_TEXTURES:
        return pipeline->textures.items[i]->name;
    case LIST_PROGRAMS:
        return pipeline->programs.items[i]->name;
    case LIST_GEOMETRIES:
        break;
    }
    return pipeline->geometries.items[i]->name;
}

/* 0 for a name that is not taken. */
static size_t *index_entry(Pipeline *pipeline, List list, const char *name)
{
    Arena *arena = pipeline->arena;
    const char *key = arena_format(arena, "%d/%s", (int)list, name);
    if (!map_get(&pipeline->names_taken, key))
        map_put(arena, &pipeline->names_taken, key, arena_new(arena, size_t));
    return map_get(&pipeline->names_taken, key);
}

/* The empty name's entry says how much of the list has been indexed. */
static void update_index(Pipeline *pipeline, List list)
{
    size_t *done = index_entry(pipeline, list, "");
    for (; *done < list_length(pipeline, list); ++*done)
        *index_entry(pipeline, list, name_at(pipeline, list, *done)) = 1;
}

static bool is_taken(Pipeline *pipeline, List list, const char *name)
{
    const size_t length = list_length(pipeline, list);
    if (length > SHORT_LIST)
        return *index_entry(pipeline, list, name) > 0;
    for (size_t i = 0; i < length; i++) {
        if (string_equal(name_at(pipeline, list, i), name))
            return true;
    }
    return false;
}

static const char *unique_name(Pipeline *pipeline, List list, const char *wish)
{
    const char *base = wish && wish[0] ? wish : "unnamed";
    size_t *last = NULL;
    if (list_length(pipeline, list) > SHORT_LIST) {
        update_index(pipeline, list);
        last = index_entry(pipeline, list, base);
    }
    size_t number = last && *last > 0 ? *last : 1;
    const char *name = arena_string(pipeline->arena, base);
    while (is_taken(pipeline, list, name))
        name = arena_format(pipeline->arena, "%s_%zu", base, ++number);
    if (last && *last > 0)
        *last = number;
    return name;
}

Port *pipeline_add_port(Pipeline *pipeline, const char *name, PortKind kind, ElementType type,
                        Shape shape)
{
    Port *port = arena_new(pipeline->arena, Port);
    *port = (Port){.name = unique_name(pipeline, LIST_PORTS, name),
                   .index = pipeline->ports.count,
                   .kind = kind,
                   .type = type,
                   .shape = shape};
    vec_push(pipeline->arena, &pipeline->ports, port);
    return port;
}

Texture *pipeline_add_texture(Pipeline *pipeline, const char *name, TextureTarget target,
                              Format format, int width, int height)
{
    Texture *texture = arena_new(pipeline->arena, Texture);
    *texture = (Texture){.name = unique_name(pipeline, LIST_TEXTURES, name),
                         .index = pipeline->textures.count,
                         .target = target,
                         .format = format,
                         .width = width,
                         .height = height,
                         .depth = target == TARGET_CUBE ? 6 : 1,
                         .levels = 1,
                         .scale = 1};
    vec_push(pipeline->arena, &pipeline->textures, texture);
    return texture;
}

Program *pipeline_add_program(Pipeline *pipeline, const char *name, const Shader *vertex,
                              const Shader *fragment)
{
    Program *program = arena_new(pipeline->arena, Program);
    *program = (Program){.name = unique_name(pipeline, LIST_PROGRAMS, name),
                         .index = pipeline->programs.count,
                         .shaders = {[STAGE_VERTEX] = vertex, [STAGE_FRAGMENT] = fragment}};
    vec_push(pipeline->arena, &pipeline->programs, program);
    return program;
}

Geometry *pipeline_add_geometry(Pipeline *pipeline, const char *name, GeometryForm form)
{
    Geometry *geometry = arena_new(pipeline->arena, Geometry);
    *geometry = (Geometry){.name = unique_name(pipeline, LIST_GEOMETRIES, name),
                           .index = pipeline->geometries.count,
                           .form = form};
    vec_push(pipeline->arena, &pipeline->geometries, geometry);
    return geometry;
}

const Shader *shader_new(Arena *arena, const char *file, Stage stage, Language language,
                         const char *source)
{
    Shader *shader = arena_new(arena, Shader);
    *shader =
        (Shader){arena_string(arena, file), stage, language, .source = arena_string(arena, source)};
    return shader;
}

Command *command_new(Arena *arena, CommandKind kind)
{
    Command *command = arena_new(arena, Command);
    command->kind = kind;
    for (size_t i = 0; kind == COMMAND_CLEAR && i < 4; i++)
        command->clear.mask[i] = true;
    if (kind == COMMAND_DRAW)
        draw_reset_settings(&command->draw);
    return command;
}

Command *pipeline_add_command(Pipeline *pipeline, Commands *list, CommandKind kind)
{
    Command *command = command_new(pipeline->arena, kind);
    command->origin = ++pipeline->last_origin;
    vec_push(pipeline->arena, list, command);
    return command;
}

Layout layout_packed(int width, int lanes)
{
    Layout layout = {.x_stride = lanes, .y_stride = (ptrdiff_t)width * lanes};
    for (int i = 0; i < 4; i++)
        layout.lane[i] = i < lanes ? i : LANE_UNUSED;
    return layout;
}
