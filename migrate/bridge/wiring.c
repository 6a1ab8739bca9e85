/* Reads off a port how the run time must feed it. Each of its arrays is matched against the corners
 * that the run time would make of the probe's vertices, so the two cannot differ unnoticed. */
#include "core/pipeline/parameters.h"
#include "migrate/bridge/parts.h"
#include "migrate/emit/loops.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"
#include "migrate/shared/vertices.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

#include <stdlib.h>
#include <string.h>

typedef struct CornerList {
    Arena *arena;
    const Draw *draw;
    VEC(LegacyCorner) corners;
} CornerList;

static void add_corners(void *context, const LegacyCorner *corners, size_t count)
{
    CornerList *list = context;
    for (size_t i = 0; i < count; i++)
        vec_push(list->arena, &list->corners, corners[i]);
}

static bool starts_edge(void *context, size_t vertex)
{
    const CornerList *list = context;
    return geometry_find_array(list->draw->geometry, (Attribute){.kind = ATTRIBUTE_EDGE_FLAG})
               ->values[vertex] != 0;
}

static float no_pixels(void *context, size_t start, size_t end)
{
    (void)context, (void)start, (void)end;
    return 0;
}

static CornerList walk_probe(Arena *arena, const BridgePass *pass)
{
    CornerList list = {arena, pass->draw, {0}};
    const LegacyWalk walk = {&pass->key, &list, add_corners, starts_edge, no_pixels};
    for (size_t i = 0; i < pass->draw->geometry->ranges.count; i++) {
        const Range range = pass->draw->geometry->ranges.items[i];
        legacy_walk_block(
            &walk, &(LegacyBlock){
                       range.primitive, DIAGONAL_FROM_LAST, range.first, range.count, 0, {0, 0}});
    }
    return list;
}

static bool floats_match(const float *a, const float *b, size_t count)
{
    bool match = true;
    for (size_t i = 0; i < count; i++)
        match = match && a[i] == b[i];
    return match;
}

/* `given` is NULL for ROLE_CORNER. */
static bool has_role(const VertexArray *array, VertexNumbers order, const CornerList *list,
                     const VertexArray *given, LegacyRole role)
{
    bool match = !given || given->size == array->size;
    for (size_t i = 0; match && i < order.count; i++) {
        const LegacyCorner *corner = &list->corners.items[i];
        match = floats_match(&array->values[order.items[i] * array->size],
                             given ? &given->values[corner->vertices[role] * given->size]
                                   : corner->place,
                             array->size);
    }
    return match;
}

static bool match_array(const Bridge *bridge, const BridgePass *pass, const Draw *part,
                        const VertexArray *array, LegacyArray *found)
{
    SCRATCH_ARENA(scratch);
    const CornerList list = walk_probe(&scratch, pass);
    VertexNumbers order = {0};
    bool fits = array != NULL;
    for (size_t i = 0; i < part->geometry->ranges.count; i++)
        fits = range_separate(&scratch, part->geometry, part->geometry->ranges.items[i],
                              DIAGONAL_FROM_LAST, &order) == legacy_walked_primitive(&pass->key) &&
               fits;
    if (!fits || order.count != list.corners.count)
        return false;
    for (size_t i = 0; i < (size_t)ROLE_CORNER * SLOT_COUNT; i++) {
        *found = (LegacyArray){i % SLOT_COUNT, (LegacyRole)(i / SLOT_COUNT)};
        if ((pass_slots(bridge, pass) >> found->slot & 1U) &&
            has_role(array, order, &list,
                     geometry_find_array(pass->draw->geometry,
                                         attribute_of_slot(bridge, pass, found->slot)),
                     found->role))
            return true;
    }
    *found = (LegacyArray){SLOT_POSITION, ROLE_CORNER};
    return has_role(array, order, &list, NULL, ROLE_CORNER);
}

/* A stamp's two arrays are its corners and its texels. All else was a constant. */
static bool match_stamp(const Bridge *bridge, const BridgePass *pass, const Draw *part,
                        Attribute attribute, LegacyArray *found)
{
    const VertexArray *array = geometry_find_array(part->geometry, attribute);
    *found = (LegacyArray){array && array->size == 2 ? SLOT_GENERIC - 1 : SLOT_POSITION, ROLE_OWN};
    for (AttributeSlot slot = SLOT_NORMAL; !array && slot < SLOT_GENERIC; slot++) {
        const Attribute own = attribute_of_slot(bridge, pass, slot);
        if (values_include(&pass->draw->constants, own) &&
            floats_match(draw_constant(pass->draw, own).value, draw_constant(part, attribute).value,
                         4))
            found->slot = slot;
    }
    return array || found->slot != SLOT_POSITION;
}

static bool wire_attribute(const Bridge *bridge, BridgePass *pass, const Draw *part,
                           const char *name)
{
    const Attribute attribute = {ATTRIBUTE_NAMED, 0, name};
    LegacyArray found;
    if (!(pass->key.shape >= SHAPE_BITMAPS
              ? match_stamp(bridge, pass, part, attribute, &found)
              : match_array(bridge, pass, part, geometry_find_array(part->geometry, attribute),
                            &found)))
        return false;
    for (size_t i = 0; i < pass->arrays.count; i++) {
        if (string_equal(pass->array_names.items[i], name))
            return pass->arrays.items[i].slot == found.slot &&
                   pass->arrays.items[i].role == found.role;
    }
    vec_push(bridge->arena, &pass->arrays, found);
    vec_push(bridge->arena, &pass->array_names, arena_string(bridge->arena, name));
    return pass->arrays.count <= LEGACY_ARRAYS;
}

static bool read_number(const char *name, const char *prefix, unsigned *number)
{
    if (!string_starts_with(name, prefix))
        return false;
    *number = (unsigned)strtoul(name + strlen(prefix), NULL, 10);
    return true;
}

/* A texture that the run time has nothing for gets the source SIZE_OF_TARGET. */
PlaneRole role_of_texture(const Texture *texture)
{
    static const char *const names[] = {"glyphs", "stipple", "pixels", "level_ruler"};
    const bool is_packed = texture->encoding != ENCODING_NONE && texture->origins.count > 0;
    const char *name = texture->origins.count > 0 ? texture->origins.items[0].name : texture->name;
    PlaneRole role = {SIZE_OF_TARGET, is_packed ? (unsigned)texture->origins.items[0].channel : 0};
    if (string_starts_with(texture->name, "target0_before"))
        return (PlaneRole){SAMPLES_TARGET, 0};
    if (read_number(name, "sampler", &role.source) || read_number(name, "target", &role.source))
        return role;
    for (unsigned i = 0; i < COUNT_OF(names); i++)
        role.source = string_starts_with(name, names[i]) ? SAMPLES_GLYPHS + i : role.source;
    /* A longer ruler measures mipmaps, whose number is a value. */
    if (role.source == SAMPLES_RULER)
        role.plane = texture->levels == 2 ? 2 : 0;
    return role;
}

typedef enum StackItem { STACK_SIZE, STACK_LAYERS, STACK_LEVELS, STACK_ITEMS } StackItem;

static bool stack_has_item(const BridgePass *pass, size_t sampler, StackItem item)
{
    const Texture *texture = pass->draw->bindings.items[sampler].texture;
    return pass->key.samplers[sampler].is_stacked &&
           (item == STACK_LAYERS ? sampling_has_layers(texture)
                                 : item == STACK_SIZE || sampling_has_mipmaps(texture));
}

/* The steps give these as plain numbers, and no two of a probe's stacks have the same. */
static bool is_stack_item(const BridgePass *pass, const Draw *part, const Uniform *uniform,
                          size_t sampler, StackItem item)
{
    const Texture *texture = pass->draw->bindings.items[sampler].texture;
    const StackUniforms all =
        stack_uniforms(sampling_stack(texture), texture->levels, texture->levels);
    const float *const values[STACK_ITEMS] = {all.size, all.layers, all.levels};
    const size_t sizes[STACK_ITEMS] = {COUNT_OF(all.size), COUNT_OF(all.layers),
                                       COUNT_OF(all.levels)};
    return stack_has_item(pass, sampler, item) && uniform->count * uniform->columns == 1 &&
           uniform->rows == sizes[item] &&
           !draw_varies(part, SITE(UNIFORM, .name = uniform->name)) &&
           floats_match(uniform->values, values[item], sizes[item]);
}

const char *stack_input(Arena *arena, const BridgePass *pass, const Draw *part,
                        const Uniform *uniform)
{
    static const char *const fields[STACK_ITEMS] = {"size", "layers", "levels"};
    for (size_t i = 0; i < pass->draw->bindings.count * STACK_ITEMS; i++) {
        if (is_stack_item(pass, part, uniform, i / STACK_ITEMS, i % STACK_ITEMS))
            return arena_format(arena, "legacy_input_stack(%zuU)->%s", i / STACK_ITEMS,
                                fields[i % STACK_ITEMS]);
    }
    return NULL;
}

/* Whether just one uniform holds each item, so that none keeps the probe's numbers. */
static bool stack_is_wired(const BridgePass *pass, const Draw *part, size_t sampler)
{
    bool is_wired = true;
    for (StackItem item = 0; item < STACK_ITEMS; item++) {
        size_t found = 0;
        for (size_t i = 0; i < part->uniforms.count; i++)
            found += is_stack_item(pass, part, &part->uniforms.items[i], sampler, item);
        is_wired = is_wired && found == stack_has_item(pass, sampler, item);
    }
    return is_wired;
}

/* What the run time cannot give it, or NULL. */
static const char *find_unfed(const Bridge *bridge, BridgePass *pass, const Draw *part,
                              Tree *vertex)
{
    const Symbols attributes = tree_list(vertex, STORAGE_ATTRIBUTE);
    for (size_t i = 0; i < attributes.count; i++) {
        const Symbol *symbol = attributes.items[i];
        if (symbol_is_used(symbol) &&
            (type_is_matrix(symbol->type) || !wire_attribute(bridge, pass, part, symbol->name)))
            return arena_format(bridge->arena, "the attribute '%s'", symbol->name);
    }
    for (size_t i = 0; i < part->bindings.count; i++) {
        const Binding *binding = &part->bindings.items[i];
        const unsigned source = role_of_texture(binding->texture).source;
        if (source == SIZE_OF_TARGET || !binding->sampler ||
            (source < LEGACY_UNITS && !stack_is_wired(pass, part, source)) ||
            binding->texture->format > FORMAT_RGB8 || i == LEGACY_LOOKUPS)
            return arena_format(bridge->arena, "the texture '%s'", binding->texture->name);
    }
    size_t floats = 0;
    for (size_t i = 0; i < part->uniforms.count; i++)
        floats += part->uniforms.items[i].count * part->uniforms.items[i].rows *
                  part->uniforms.items[i].columns;
    if (part->uniforms.count > LEGACY_UNIFORMS || floats > LEGACY_UNIFORM_FLOATS)
        return "so many uniforms";
    return part->target_count != 1 || role_of_texture(part->targets[0]).source >= LEGACY_TARGETS
               ? "its targets"
               : NULL;
}

size_t program_index(const Bridge *bridge, const Program *program)
{
    size_t index = 0;
    for (; index < bridge->programs.count; index++) {
        const Shader *const *known = bridge->programs.items[index]->shaders;
        if (string_equal(known[STAGE_VERTEX]->source, program->shaders[STAGE_VERTEX]->source) &&
            string_equal(known[STAGE_FRAGMENT]->source, program->shaders[STAGE_FRAGMENT]->source))
            break;
    }
    return index;
}

static bool add_program(Bridge *bridge, Program *program, Error *error)
{
    const bool is_watched = program_limits_loops(program);
    Program *checker = is_watched ? loop_checker(bridge->arena, program, error) : NULL;
    if (is_watched && !checker)
        return false;
    vec_push(bridge->arena, &bridge->programs, program);
    if (checker)
        vec_push(bridge->arena, &bridge->programs, checker);
    return true;
}

/* The run time copies the target by itself. */
static Commands list_parts(Arena *arena, const Pipeline *port)
{
    const Commands draws = list_draws(port);
    Commands parts = {0};
    for (size_t i = 0; i < draws.count; i++) {
        const Draw *draw = &draws.items[i]->draw;
        if (draw->target_count != 1 || role_of_texture(draw->targets[0]).source != SAMPLES_TARGET)
            vec_push(arena, &parts, draws.items[i]);
    }
    return parts;
}

bool bridge_take_port(Bridge *bridge, BridgePass *pass, Pipeline *port, Error *error)
{
    const Commands parts = list_parts(bridge->arena, port);
    for (size_t i = 0; i < parts.count; i++) {
        SCRATCH_ARENA(scratch);
        const Draw *part = &parts.items[i]->draw;
        Tree *vertex = glsl_parse_shader(&scratch, part->program->shaders[STAGE_VERTEX], error);
        const char *unfed = vertex ? find_unfed(bridge, pass, part, vertex) : NULL;
        if (!vertex || unfed)
            return unfed && fail_at(error, ERROR_REFUSED, pass->model->location,
                                    "a bridge cannot give this draw's port %s", unfed);
    }
    if (parts.count == 0 || pass->arrays.count == 0)
        return fail_at(error, ERROR_REFUSED, pass->model->location,
                       "the draw writes no colour, or reads no attribute");
    for (size_t i = 0; i < parts.count; i++) {
        Program *program = parts.items[i]->draw.program;
        if (program_index(bridge, program) == bridge->programs.count &&
            !add_program(bridge, program, error))
            return false;
    }
    pass->port = port;
    pass->parts = parts;
    return true;
}
