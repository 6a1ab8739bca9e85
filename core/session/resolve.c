#include "core/session/resolve.h"

#include "core/base/minmax.h"
#include "core/pipeline/raster.h"

#include <stdlib.h>
#include <string.h>

typedef struct Resolver {
    Arena *arena;
    const DeviceApi *api;
    DeviceDraw *out;
} Resolver;

static int find_uniform(const Resolver *resolver, const char *name)
{
    const DeviceProgram program = resolver->out->program;
    return name && program.linked ? resolver->api->find_uniform(program, name) : -1;
}

/* "weights" or "weights[2]" gives "weights[2 + step]". */
static const char *element_name(Arena *arena, const char *name, size_t step)
{
    const char *bracket = string_ends_with(name, "]") ? strrchr(name, '[') : NULL;
    if (!bracket)
        return arena_format(arena, "%s[%zu]", name, step);
    return arena_format(arena, "%.*s[%zu]", (int)(bracket - name), name,
                        (size_t)strtoul(bracket + 1, NULL, 10) + step);
}

static const float *initial_values(const Resolver *resolver, const Uniform *uniform, int location)
{
    const size_t size = (size_t)uniform->rows * uniform->columns;
    float *values = arena_alloc(resolver->arena, size * uniform->count, sizeof *values);
    for (size_t i = 0; resolver->api->get_uniform && i < uniform->count; i++) {
        if (i > 0)
            location = find_uniform(resolver, element_name(resolver->arena, uniform->name, i));
        if (location < 0)
            break;
        float element[16] = {0};
        resolver->api->get_uniform(resolver->out->program, location, element);
        memcpy(values + i * size, element, size * sizeof *values);
    }
    return values;
}

static const void *typed_values(Arena *arena, const Uniform *uniform, const float *values)
{
    if (uniform->type != UNIFORM_INT)
        return values;
    Array whole = {.type = ELEMENT_INT32};
    const size_t count = uniform->rows * uniform->count;
    whole.data = arena_alloc(arena, count, sizeof(int32_t));
    for (size_t i = 0; i < count; i++)
        array_set(&whole, i, values[i]);
    return whole.data;
}

static void resolve_uniform(const Resolver *resolver, const Uniform *uniform)
{
    Arena *arena = resolver->arena;
    const int location = find_uniform(resolver, uniform->name);
    if (location < 0)
        return;
    const DeviceUniform resolved = {
        uniform, location, typed_values(arena, uniform, uniform->values),
        typed_values(arena, uniform, initial_values(resolver, uniform, location))};
    vec_push(arena, &resolver->out->uniforms, resolved);
}

static int find_attribute(const Resolver *resolver, Attribute attribute)
{
    const DeviceProgram program = resolver->out->program;
    if (attribute.kind == ATTRIBUTE_GENERIC)
        return (int)attribute.index;
    if (attribute.kind == ATTRIBUTE_NAMED && program.linked)
        return resolver->api->find_attribute(program, attribute.name);
    return -1;
}

static void restore_later(const Resolver *resolver, Attribute attribute, int location)
{
    AttributeValue *initial = arena_new(resolver->arena, AttributeValue);
    *initial = attribute_initial(attribute);
    vec_push(resolver->arena, &resolver->out->touched, (DeviceValue){initial, location});
}

/* Notes that the draw changes an attribute, and gives its location. False if nothing reads it. */
static bool touch(const Resolver *resolver, Attribute attribute, int *location)
{
    const DeviceValues *touched = &resolver->out->touched;
    for (size_t i = 0; i < touched->count; i++) {
        if (attribute_equal(touched->items[i].value->attribute, attribute)) {
            *location = touched->items[i].location;
            return true;
        }
    }
    *location = find_attribute(resolver, attribute);
    if (attribute.kind == ATTRIBUTE_NAMED && *location < 0)
        return false;
    if (attribute.kind == ATTRIBUTE_POSITION ||
        (attribute.kind == ATTRIBUTE_GENERIC && attribute.index == 0))
        return true;
    restore_later(resolver, attribute, *location);
    return true;
}

static DeviceValues resolve_values(const Resolver *resolver, const AttributeValues *values)
{
    DeviceValues resolved = {0};
    for (size_t i = 0; i < values->count; i++) {
        DeviceValue value = {.value = &values->items[i]};
        if (touch(resolver, value.value->attribute, &value.location))
            vec_push(resolver->arena, &resolved, value);
    }
    return resolved;
}

/* Inside glBegin, a value for location 0 ends a vertex. Where the linker has put a named attribute
 * there, its latest value is therefore sent in the position's place. */
static void defer_location_zero(DeviceValues *calls, DeviceValue *latest)
{
    size_t kept = 0;
    for (size_t i = 0; i < calls->count; i++) {
        const DeviceValue call = calls->items[i];
        const AttributeKind kind = call.value->attribute.kind;
        if (kind == ATTRIBUTE_NAMED && call.location == 0)
            *latest = call;
        else
            calls->items[kept++] = kind == ATTRIBUTE_POSITION && latest->value ? *latest : call;
    }
    calls->count = kept;
}

static size_t array_size(const Geometry *geometry, const VertexArray *array)
{
    return geometry->vertex_count * array->size * sizeof(float);
}

static void resolve_geometry(const Resolver *resolver, const Geometry *geometry)
{
    DeviceValue latest = {0};
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        const Block *block = &geometry->blocks.items[i];
        DeviceBlock resolved = {block->primitive, resolve_values(resolver, &block->calls)};
        defer_location_zero(&resolved.calls, &latest);
        vec_push(resolver->arena, &resolver->out->blocks, resolved);
    }
    /* An evaluator should leave the current values alone, but Mesa's does not. */
    for (MapTarget target = 0; geometry->maps && target < MAP_VERTEX_3; target++)
        restore_later(resolver, (Attribute){.kind = map_target_info(target)->attribute}, -1);
    size_t offset = 0;
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        DeviceArray array = {.array = &geometry->arrays.items[i], .offset = offset};
        if (array.array->attribute.kind == ATTRIBUTE_EDGE_FLAG)
            array.edge_flags = geometry_edge_flags(resolver->arena, geometry, array.array);
        if (touch(resolver, array.array->attribute, &array.location))
            vec_push(resolver->arena, &resolver->out->arrays, array);
        offset += array_size(geometry, array.array);
    }
}

/* Desktop GL may keep a generic attribute and a built-in one in the same place, as NVIDIA's does.
 * Two such pairs differ in their initial values, so putting the generic one back spoils the other
 * for later draws. That one is therefore put back after it. */
static void restore_aliases(const Resolver *resolver)
{
    static const struct {
        int location;
        AttributeKind kind;
    } aliases[] = {{2, ATTRIBUTE_NORMAL}, {3, ATTRIBUTE_COLOR}};
    const size_t count = resolver->out->touched.count;
    for (size_t i = 0; i < count; i++) {
        for (size_t a = 0; a < COUNT_OF(aliases); a++) {
            if (resolver->out->touched.items[i].location == aliases[a].location)
                restore_later(resolver, (Attribute){.kind = aliases[a].kind}, -1);
        }
    }
}

void resolve_draw(Arena *arena, const DeviceApi *api, const DeviceTexture *textures,
                  DeviceDraw *resolved)
{
    const Resolver resolver = {arena, api, resolved};
    const Draw *draw = resolved->draw;
    for (size_t i = 0; i < draw->uniforms.count; i++)
        resolve_uniform(&resolver, &draw->uniforms.items[i]);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const DeviceBinding found = {binding, &textures[binding->texture->index],
                                     find_uniform(&resolver, binding->sampler)};
        vec_push(arena, &resolved->bindings, found);
    }
    resolved->pixels = draw->pixels ? &textures[draw->pixels->index] : NULL;
    resolved->sizes_points = draw->program->sizes_points;
    resolved->constants = resolve_values(&resolver, &draw->constants);
    resolve_geometry(&resolver, draw->geometry);
    if (api->context_api == CONTEXT_DESKTOP)
        restore_aliases(&resolver);
}

Bytes geometry_vertex_bytes(Arena *arena, const Geometry *geometry)
{
    Text bytes = {.arena = arena};
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        text_append(&bytes, array->values, array_size(geometry, array));
    }
    return text_bytes(&bytes);
}

Bytes geometry_index_bytes(Arena *arena, const Geometry *geometry, size_t index_size)
{
    const size_t count = geometry->indices.count;
    if (index_size == sizeof(uint32_t))
        return (Bytes){(const char *)geometry->indices.items, count * index_size};
    uint16_t *narrow = arena_alloc(arena, count, sizeof *narrow);
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)geometry->indices.items[i];
    return (Bytes){(const char *)narrow, count * sizeof *narrow};
}

static bool limits_allow_draw(const Limits *limits, const Command *command, Error *error)
{
    const Draw *draw = &command->draw;
    const int most_targets = larger(limits->draw_buffers, limits->extended_draw_buffers);
    if (draw->target_count > (size_t)most_targets)
        return fail(error, ERROR_UNSUPPORTED,
                    "pass '%s' has %zu targets, and this driver allows %d", command_label(command),
                    draw->target_count, most_targets);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const unsigned unit = draw->bindings.items[i].unit;
        if (unit >= (unsigned)limits->texture_units)
            return fail(error, ERROR_UNSUPPORTED,
                        "pass '%s' uses texture unit %u, and this driver has %d units",
                        command_label(command), unit, limits->texture_units);
    }
    return true;
}

bool limits_allow(const Limits *limits, const Pipeline *pipeline, const Commands *commands,
                  Error *error)
{
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        const Texture *texture = pipeline->textures.items[i];
        if (texture->width > limits->texture_size || texture->height > limits->texture_size)
            return fail(error, ERROR_UNSUPPORTED,
                        "texture '%s' is %d by %d, and this driver allows %d by %d", texture->name,
                        texture->width, texture->height, limits->texture_size,
                        limits->texture_size);
    }
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (command->kind == COMMAND_DRAW && !limits_allow_draw(limits, command, error))
            return false;
    }
    return true;
}
