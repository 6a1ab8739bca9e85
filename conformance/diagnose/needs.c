/* Reads a program's needs from its shaders. */
#include "conformance/diagnose/needs.h"

#include "shader/arb/arb.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

#include <string.h>

typedef struct NeedsScan {
    Arena *arena;
    Needs needs;
    /* The fixed vertex stage hands texture coordinates straight to the fragment shader. */
    bool fixed_vertices;
} NeedsScan;

static void need_attribute(NeedsScan *reader, Attribute attribute, Location location)
{
    /* Programs rely on GL's initial colour, normal and fog coordinate on purpose. */
    if (attribute.kind >= ATTRIBUTE_TEXCOORD)
        vec_push(reader->arena, &reader->needs.attributes, (AttributeNeed){attribute, location});
}

static void read_assembly(NeedsScan *reader, const ArbProgram *program)
{
    for (unsigned unit = 0; unit < MAX_UNITS; unit++) {
        const ArbUnit *used = &program->units[unit];
        if (used->is_used)
            vec_push(reader->arena, &reader->needs.samplers,
                     (SamplerNeed){NULL, unit, used->target, used->location});
    }
    for (size_t i = 0; i < program->attributes.count; i++) {
        ArbBinding binding = program->attributes.items[i];
        Attribute attribute = {ATTRIBUTE_TEXCOORD, binding.index, NULL};
        if (program->stage == STAGE_VERTEX
                ? arb_binding_attribute(binding, &attribute)
                : reader->fixed_vertices && binding.item->kind == ARB_ITEM_TEXCOORD)
            need_attribute(reader, attribute, program->location);
    }
}

static bool uses_element(const Symbol *symbol, unsigned index)
{
    return symbol->uses.whole || (index < 64 && (symbol->uses.elements >> index & 1U));
}

static void need_sampler(NeedsScan *reader, const char *name, const Symbol *symbol)
{
    for (size_t i = 0; i < reader->needs.samplers.count; i++) {
        if (string_equal(reader->needs.samplers.items[i].name, name))
            return;
    }
    vec_push(reader->arena, &reader->needs.samplers,
             (SamplerNeed){name, 0, symbol->type.target, symbol->location});
}

static void read_samplers(NeedsScan *reader, Tree *tree)
{
    Symbols uniforms = tree_list(tree, STORAGE_UNIFORM);
    for (size_t i = 0; i < uniforms.count; i++) {
        const Symbol *symbol = uniforms.items[i];
        if (symbol->type.base != TYPE_SAMPLER || !symbol_is_used(symbol))
            continue;
        if (symbol->type.length == 0)
            need_sampler(reader, symbol->name, symbol);
        for (unsigned k = 0; k < symbol->type.length && k < MAX_UNITS; k++) {
            if (uses_element(symbol, k))
                need_sampler(reader, arena_format(reader->arena, "%s[%u]", symbol->name, k),
                             symbol);
        }
    }
}

static void read_attributes(NeedsScan *reader, Tree *tree)
{
    static const char texcoord[] = "gl_MultiTexCoord";
    Symbols attributes = tree_list(tree, STORAGE_ATTRIBUTE);
    for (size_t i = 0; i < attributes.count; i++) {
        const Symbol *symbol = attributes.items[i];
        if (!symbol_is_used(symbol) || type_is_matrix(symbol->type))
            continue;
        if (!symbol->builtin)
            need_attribute(reader, (Attribute){ATTRIBUTE_NAMED, 0, symbol->name}, symbol->location);
        else if (string_starts_with(symbol->name, texcoord))
            need_attribute(reader,
                           (Attribute){ATTRIBUTE_TEXCOORD,
                                       (unsigned)(symbol->name[strlen(texcoord)] - '0'), NULL},
                           symbol->uses.first);
    }
    const Symbol *passed = reader->fixed_vertices ? tree_find_global(tree, "gl_TexCoord") : NULL;
    for (unsigned set = 0; passed && !passed->uses.whole && set < MAX_TEXCOORDS; set++) {
        if (uses_element(passed, set))
            need_attribute(reader, (Attribute){ATTRIBUTE_TEXCOORD, set, NULL}, passed->uses.first);
    }
}

Needs program_needs(Arena *arena, const Program *program)
{
    NeedsScan reader = {.arena = arena, .fixed_vertices = !program->shaders[STAGE_VERTEX]};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        Error ignored;
        if (shader && shader->language == LANGUAGE_ARB) {
            const ArbProgram *assembly = arb_parse_shader(arena, shader, &ignored);
            if (assembly)
                read_assembly(&reader, assembly);
        } else if (shader) {
            Tree *tree = glsl_parse_shader(arena, shader, &ignored);
            if (tree) {
                read_samplers(&reader, tree);
                read_attributes(&reader, tree);
            }
        }
    }
    return reader.needs;
}
