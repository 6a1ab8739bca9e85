/* Structs with padding are added field by field. */
#include "capture/recording/keys.h"

#include <string.h>

#define ADD(key, value) text_append((key), &(value), sizeof(value))

bool floats_equal(const float *a, const float *b, size_t count)
{
    return memcmp((const void *)a, (const void *)b, count * sizeof *a) == 0;
}

static void add_name(Text *key, const char *name)
{
    text_append(key, name ? name : "", name ? strlen(name) + 1 : 1);
}

static void add_attribute(Text *key, Attribute attribute, unsigned size)
{
    const unsigned char bytes[] = {(unsigned char)attribute.kind, (unsigned char)attribute.index,
                                   (unsigned char)size};
    ADD(key, bytes);
    add_name(key, attribute.name);
}

static void add_values(Text *key, const AttributeValues *values)
{
    ADD(key, values->count);
    for (size_t i = 0; i < values->count; i++) {
        add_attribute(key, values->items[i].attribute, values->items[i].size);
        ADD(key, values->items[i].value);
    }
}

static void add_maps(Text *key, const Maps *maps)
{
    ADD(key, maps->rank);
    ADD(key, maps->auto_normal);
    for (MapTarget target = 0; target < MAP_TARGET_COUNT; target++) {
        ADD(key, maps->of[target].order);
        ADD(key, maps->of[target].domain);
        text_append(key, maps->of[target].points, map_float_count(maps, target) * sizeof(float));
    }
}

void key_add_geometry(Text *key, const Geometry *geometry)
{
    const size_t counts[] = {geometry->blocks.count, geometry->vertex_count,
                             geometry->arrays.count, geometry->indices.count,
                             geometry->stamps.count, geometry->form};
    ADD(key, counts);
    if (geometry->maps)
        add_maps(key, geometry->maps);
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        const int place[] = {stamp->x, stamp->y, stamp->width, stamp->height};
        ADD(key, place);
        ADD(key, stamp->depth);
        ADD(key, stamp->zoom);
        text_append(key, stamp->bits, stamp->bits ? stamp_size(stamp) : 0);
    }
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        ADD(key, geometry->blocks.items[i].primitive);
        add_values(key, &geometry->blocks.items[i].calls);
    }
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        add_attribute(key, array->attribute, array->size);
        text_append(key, array->values, geometry->vertex_count * array->size * sizeof(float));
    }
    text_append(key, geometry->indices.items, geometry->indices.count * sizeof(uint32_t));
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range *range = &geometry->ranges.items[i];
        const size_t fields[] = {range->primitive, range->first, range->count};
        ADD(key, fields);
    }
}

static void add_program_inputs(Text *key, const Draw *draw)
{
    const size_t counts[] = {draw->state.count, draw->parameters.count, draw->bindings.count,
                             draw->uniforms.count};
    ADD(key, counts);
    text_append(key, draw->state.items, draw->state.count * sizeof(StateValue));
    text_append(key, draw->parameters.items, draw->parameters.count * sizeof(Parameter));
    for (size_t i = 0; i < draw->bindings.count; i++) {
        ADD(key, draw->bindings.items[i].unit);
        ADD(key, draw->bindings.items[i].env);
        ADD(key, draw->bindings.items[i].combiners);
        ADD(key, draw->bindings.items[i].lod_bias);
        add_name(key, draw->bindings.items[i].sampler);
    }
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        add_name(key, uniform->name);
        text_append(key, uniform->values,
                    uniform->count * uniform->rows * uniform->columns * sizeof(float));
    }
    add_values(key, &draw->constants);
}

static void add_draw(Text *key, const Draw *draw)
{
    const size_t shape[] = {draw->target_count, draw->depth_target != NULL, draw->has_scissor};
    ADD(key, shape);
    FOR_EACH_SETTING (setting)
        text_append(key, (const char *)draw + setting->offset, setting->size);
    ADD(key, draw->fixed.texgen);
    ADD(key, draw->program);
    ADD(key, draw->geometry);
    ADD(key, draw->viewport);
    ADD(key, draw->scissor);
    add_program_inputs(key, draw);
}

void key_add_command(Text *key, const Command *command)
{
    ADD(key, command->kind);
    switch (command->kind) {
    case COMMAND_DRAW:
        add_draw(key, &command->draw);
        break;
    case COMMAND_CLEAR:
        ADD(key, command->clear.region);
        ADD(key, command->clear.value);
        ADD(key, command->clear.mask);
        ADD(key, command->clear.stencil_kept);
        break;
    case COMMAND_COPY:
        ADD(key, command->copy.region);
        ADD(key, command->copy.x);
        ADD(key, command->copy.y);
        break;
    /* Each transfer has an array of its own, so it is like no other command. Swaps and loops are
     * made later, from the keys. */
    case COMMAND_UPLOAD:
    case COMMAND_READ:
    case COMMAND_SWAP:
    case COMMAND_REPEAT:
        ADD(key, command->origin);
        break;
    }
}
