/* The program's own shaders, and what the run time must know of them in place of their text. */
#include "migrate/bridge/parts.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "shader/arb/arb.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

#include <string.h>

static uint32_t slot_bit(Attribute attribute)
{
    return 1U << (attribute.kind == ATTRIBUTE_TEXCOORD ? SLOT_TEXCOORD + attribute.index
                                                       : (unsigned)attribute.kind);
}

/* A shader that does not parse is refused by the steps, with its place. */
static void read_glsl(Arena *arena, BridgeSource *source)
{
    Tree *tree = glsl_parse_shader(arena, source->shader, &(Error){0});
    const Symbols attributes = tree ? tree_list(tree, STORAGE_ATTRIBUTE) : (Symbols){0};
    for (size_t i = 0; i < attributes.count; i++) {
        Symbol *symbol = attributes.items[i];
        if (!symbol->builtin && symbol_is_used(symbol) && source->attributes.count < GENERIC_SLOTS)
            vec_push(arena, &source->attributes, symbol);
    }
    for (size_t i = 0; tree && i < BUILTIN_ATTRIBUTE_COUNT; i++)
        source->slots |= used_builtin(tree, builtin_attributes[i].builtin)
                             ? slot_bit(builtin_attributes[i].attribute)
                             : 0;
    source->slots |= glsl_has_word(source->shader->source, "ftransform") ? 1U << SLOT_POSITION : 0;
    source->uniforms = tree ? tree_list(tree, STORAGE_UNIFORM) : (Symbols){0};
    source->writes_depth = tree && used_builtin(tree, "gl_FragDepth");
    source->writes_point_size = tree && used_builtin(tree, "gl_PointSize");
}

static void read_assembly(Arena *arena, BridgeSource *source)
{
    static const AttributeSlot slots[] = {
        [ARB_ITEM_POSITION] = SLOT_POSITION,   [ARB_ITEM_NORMAL] = SLOT_NORMAL,
        [ARB_ITEM_COLOR] = SLOT_COLOR,         [ARB_ITEM_SECONDARY_COLOR] = SLOT_SECONDARY_COLOR,
        [ARB_ITEM_FOG_COORD] = SLOT_FOG_COORD, [ARB_ITEM_TEXCOORD] = SLOT_TEXCOORD,
        [ARB_ITEM_GENERIC] = SLOT_GENERIC};
    const ArbProgram *program = arb_parse_shader(arena, source->shader, &(Error){0});
    for (size_t i = 0; program && i < program->attributes.count; i++) {
        const ArbBinding *binding = &program->attributes.items[i];
        const size_t slot =
            binding->item->kind < COUNT_OF(slots) ? slots[binding->item->kind] + binding->index : 0;
        source->slots |= slot < SLOT_COUNT && slot != SLOT_GENERIC ? 1U << slot : 0;
    }
    for (size_t i = 0; program && i < program->results.count; i++) {
        const ArbBinding result = program->results.items[i].binding;
        source->writes_depth |= result.item->kind == ARB_RESULT_DEPTH;
        source->writes_point_size |=
            string_equal(arb_binding_text(arena, result), "result.pointsize");
    }
}

uint16_t source_enter(Bridge *bridge, const Shader *shader, const GivenShaders *given)
{
    Arena *arena = bridge->arena;
    const uint64_t hash = stage_hash(shader->source);
    for (size_t i = 0; i < bridge->sources.count; i++) {
        const BridgeSource *known = bridge->sources.items[i];
        if (known->hashes.captured == hash && known->shader->stage == shader->stage)
            return (uint16_t)(i + 1);
    }
    size_t at = 0;
    while (at < given->count && given->items[at].captured != hash)
        at++;
    if (at == given->count)
        return 0;
    const char *text = shader->source;
    const bool is_assembly = shader->language == LANGUAGE_ARB;
    BridgeSource *source = arena_new(arena, BridgeSource);
    *source = (BridgeSource){
        shader,
        is_assembly ? stage_from_arb(arena, shader->stage, text)
                    : stage_from_glsl(arena, shader->stage, false, (Strings){&text, 1, 1}),
        .hashes = given->items[at]};
    (is_assembly ? read_assembly : read_glsl)(arena, source);
    vec_push(arena, &bridge->sources, source);
    return (uint16_t)bridge->sources.count;
}

const BridgeSource *source_of_key(const Bridge *bridge, const LegacyKey *key, LegacyStage stage)
{
    return key->sources[stage] ? bridge->sources.items[key->sources[stage] - 1] : NULL;
}

bool source_reads_points(const BridgeSource *source)
{
    return source && source->code->reads_state &&
           glsl_has_word(source->shader->source,
                         source->shader->language == LANGUAGE_ARB ? "point" : "gl_Point");
}

LegacyInputs source_inputs(const BridgeSource *fragment)
{
    return fragment ? (LegacyInputs){fragment->code->slots, fragment->code->reads_fog_coord}
                    : (LegacyInputs){0};
}

/* The variables of one uniform stand in a row, as its scalars do. */
static const float *first_values(Arena *arena, const BridgeSource *source, size_t index,
                                 size_t size)
{
    const UniformVariable *variables = source->code->variables.items;
    const char *name = arena_copy(arena, variables[index].uniform.name,
                                  strcspn(variables[index].uniform.name, "[."));
    size_t first = 0;
    for (size_t i = 0; i < index; i++) {
        const Uniform *earlier = &variables[i].uniform;
        if (string_starts_with(earlier->name, name) && strcspn(earlier->name, "[.") == strlen(name))
            first += earlier->count * earlier->rows * earlier->columns;
    }
    for (size_t i = 0; i < source->uniforms.count; i++) {
        const Value value = source->uniforms.items[i]->value;
        if (!string_equal(source->uniforms.items[i]->name, name) || value.count < first + size)
            continue;
        float *values = arena_alloc(arena, size, sizeof *values);
        for (size_t j = 0; j < size; j++)
            values[j] = (float)value.scalars[first + j];
        return values;
    }
    return NULL;
}

/* In capture's order, which that of a draw's bindings follows. */
static void add_variables(Arena *arena, BridgeLinkage *linkage, const BridgeSource *source)
{
    for (size_t i = 0; i < source->code->variables.count; i++) {
        BridgeVariable variable = {source->code->variables.items[i], linkage->size};
        Uniform *uniform = &variable.declared.uniform;
        const size_t size = uniform->count * uniform->rows * uniform->columns;
        bool is_new = true;
        for (size_t j = 0; j < linkage->variables.count; j++)
            is_new = is_new && !string_equal(linkage->variables.items[j].declared.uniform.name,
                                             uniform->name);
        if (!is_new)
            continue;
        uniform->values = first_values(arena, source, i, size);
        vec_push(arena, &linkage->variables, variable);
        linkage->size += size;
    }
}

const BridgeLinkage *linkage_enter(Bridge *bridge, const LegacyKey *key)
{
    BridgeLinkage linkage = {0};
    for (LegacyStage stage = 0; stage < LEGACY_STAGES; stage++) {
        const BridgeSource *source = source_of_key(bridge, key, stage);
        linkage.sources[stage] =
            source && source->shader->language != LANGUAGE_ARB ? key->sources[stage] : 0;
    }
    for (size_t i = 0; i < bridge->linkages.count; i++) {
        if (memcmp(bridge->linkages.items[i]->sources, linkage.sources, sizeof linkage.sources) ==
            0)
            return bridge->linkages.items[i];
    }
    for (LegacyStage stage = 0; stage < LEGACY_STAGES; stage++) {
        if (linkage.sources[stage])
            add_variables(bridge->arena, &linkage, source_of_key(bridge, key, stage));
    }
    if (!linkage.sources[LEGACY_VERTEX] && !linkage.sources[LEGACY_FRAGMENT])
        return NULL;
    BridgeLinkage *added = arena_copy(bridge->arena, &linkage, sizeof linkage);
    vec_push(bridge->arena, &bridge->linkages, added);
    return added;
}
