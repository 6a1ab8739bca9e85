/* Keeps the trees of a pipeline's shaders, and the variants that a step makes of programs. */
#include "migrate/shared/variants.h"

#include "core/base/file.h"
#include "migrate/shared/rewrite.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"

#include <string.h>

enum { MAX_STEM = 120 }; /* leaves room for suffixes within PIPELINE_MAX_NAME */

static void *get_by_address(const Map *map, const void *address)
{
    const MapEntry *entry = map_find(map, ADDRESS_KEY(address));
    return entry ? entry->value : NULL;
}

static void put_by_address(Arena *arena, Map *map, const void *address, void *value)
{
    map_enter(arena, map, ADDRESS_KEY(address))->value = value;
}

static Tree *read_shader(Variants *variants, const Shader *shader, Error *error)
{
    Tree *tree = shader->tree ? shader->tree : get_by_address(&variants->trees, shader);
    if (tree)
        return tree;
    if (shader->language == LANGUAGE_ARB) {
        (void)refuse(error, (Location){.file = shader->file}, "Apply the step 'glsl' first.",
                     "the shader is in ARB assembly");
        return NULL;
    }
    tree = glsl_parse_shader(variants->pipeline->arena, shader, error);
    if (tree)
        put_by_address(variants->pipeline->arena, &variants->trees, shader, tree);
    return tree;
}

Trees trees_clone(Trees trees)
{
    return (Trees){
        {tree_clone(trees.stage[STAGE_VERTEX]), tree_clone(trees.stage[STAGE_FRAGMENT])}};
}

Symbol **parsed_uniform(const Parsed *parsed, const char *name)
{
    const Symbols *uniforms = &parsed->uniforms;
    const size_t length = strcspn(name, "[.");
    for (size_t i = 0; i < uniforms->count; i++) {
        const char *known = uniforms->items[i]->name;
        if (strncmp(known, name, length) == 0 && known[length] == '\0')
            return &uniforms->items[i];
    }
    return NULL;
}

const Parsed *variants_read(Variants *variants, const Program *program, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Parsed *parsed = get_by_address(&variants->parsed, program);
    if (parsed)
        return parsed;
    parsed = arena_new(arena, Parsed);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!program->shaders[stage])
            continue;
        Tree *tree = read_shader(variants, program->shaders[stage], error);
        if (!tree)
            return NULL;
        parsed->trees.stage[stage] = tree;
        if (!tree->travels)
            tree_count_uses(tree);
        const Symbols uniforms = tree_list_counted(tree, STORAGE_UNIFORM);
        for (size_t i = 0; i < uniforms.count; i++) {
            Symbol **known = parsed_uniform(parsed, uniforms.items[i]->name);
            if (!known)
                vec_push(arena, &parsed->uniforms, uniforms.items[i]);
            else if (!symbol_is_used(*known))
                *known = uniforms.items[i];
        }
    }
    put_by_address(arena, &variants->parsed, program, parsed);
    return parsed;
}

static const char *variant_key(const Variants *variants, const Program *parent, const char *key)
{
    return arena_format(variants->pipeline->arena, "%p %s", (const void *)parent, key);
}

Program *variants_find(const Variants *variants, const Program *parent, const char *key)
{
    return map_get(&variants->programs, variant_key(variants, parent, key));
}

static const char *file_with_suffix(Arena *arena, const char *file, const char *suffix)
{
    const char *extension = path_extension(file);
    return arena_format(arena, "%.*s%s%s", (int)(strlen(file) - strlen(extension)), file, suffix,
                        extension);
}

static const Shader *print_shader(Variants *variants, Tree *tree, const char *suffix, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    tree->file = file_with_suffix(arena, tree->file, suffix);
    const Shader *printed = tree_to_shader(arena, tree, NULL, error);
    if (!printed)
        return NULL;
    Shader *shader = map_get(&variants->shaders, printed->source);
    if (shader && shader->stage == printed->stage)
        return shader;
    shader = arena_copy(arena, printed, sizeof *printed);
    map_put(arena, &variants->shaders, shader->source, shader);
    put_by_address(arena, &variants->trees, shader, tree);
    return shader;
}

Program *variants_make(Variants *variants, const Program *parent, const char *key,
                       const char *suffix, Trees changed, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Shader *shaders[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        shaders[stage] = parent->shaders[stage];
        if (!changed.stage[stage])
            continue;
        shaders[stage] = print_shader(variants, changed.stage[stage], suffix, error);
        if (!shaders[stage])
            return NULL;
    }
    const char *stem = get_by_address(&variants->wanted, parent);
    char *wanted = arena_format(arena, "%.*s%s", MAX_STEM, stem ? stem : parent->name, suffix);
    Program *program = pipeline_add_program(variants->pipeline, wanted, shaders[STAGE_VERTEX],
                                            shaders[STAGE_FRAGMENT]);
    program->location = parent->location;
    put_by_address(arena, &variants->wanted, program, wanted);
    map_put(arena, &variants->programs, variant_key(variants, parent, key), program);
    return program;
}

static bool is_named_in_binding(const Draw *draw, const Symbol *sampler)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (string_equal(draw->bindings.items[i].sampler, sampler->name))
            return sampler->type.length == 0;
    }
    return false;
}

/* Whether a look-up can reach a texture by its unit alone. */
static bool reads_by_unit(const Draw *draw, const Parsed *parsed)
{
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        const Symbol *uniform = parsed->uniforms.items[i];
        if (type_has_sampler(uniform->type) && !is_named_in_binding(draw, uniform))
            return true;
    }
    return !parsed->trees.stage[STAGE_FRAGMENT];
}

bool variants_assign(Variants *variants, Draw *draw, Program *program, Error *error)
{
    const Parsed *parsed = variants_read(variants, program, error);
    if (!parsed)
        return false;
    draw->program = program;
    size_t kept = 0;
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        if (parsed_uniform(parsed, draw->uniforms.items[i].name))
            draw->uniforms.items[kept++] = draw->uniforms.items[i];
    }
    draw->uniforms.count = kept;

    const bool by_unit = reads_by_unit(draw, parsed);
    kept = 0;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Binding binding = draw->bindings.items[i];
        if (binding.sampler && !parsed_uniform(parsed, binding.sampler))
            binding.sampler = NULL;
        if (binding.sampler || by_unit)
            draw->bindings.items[kept++] = binding;
    }
    draw->bindings.count = kept;
    return true;
}

/* `taken` maps each name to its owner. */
static const char *claim_name(Arena *arena, Map *taken, const char *wanted, bool is_file,
                              void *owner)
{
    const char *name = wanted;
    for (unsigned n = 2; map_get(taken, name) && map_get(taken, name) != owner; n++) {
        const char *suffix = arena_format(arena, "_%u", n);
        name = is_file ? file_with_suffix(arena, wanted, suffix)
                       : arena_format(arena, "%s%s", wanted, suffix);
    }
    map_put(arena, taken, name, owner);
    return name;
}

static void claim_names(Variants *variants, Map *programs, Map *files, bool of_variants)
{
    Arena *arena = variants->pipeline->arena;
    for (size_t i = 0; i < variants->pipeline->programs.count; i++) {
        Program *program = variants->pipeline->programs.items[i];
        const char *wanted = get_by_address(&variants->wanted, program);
        if ((wanted != NULL) == of_variants)
            program->name =
                claim_name(arena, programs, wanted ? wanted : program->name, false, program);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            const Shader *shader = program->shaders[stage];
            Shader *own = shader ? map_get(&variants->shaders, shader->source) : NULL;
            if (own && own == shader && of_variants)
                own->file = claim_name(arena, files, own->file, true, own);
            else if (shader && own != shader && !of_variants)
                map_put(arena, files, shader->file, program);
        }
    }
}

void variants_finish(Variants *variants)
{
    if (variants->programs.count == 0)
        return;
    pipeline_prune(variants->pipeline);
    Map programs = {0};
    Map files = {0};
    claim_names(variants, &programs, &files, false);
    claim_names(variants, &programs, &files, true);
}

static bool name_is_free(const Parsed *parsed, const Strings *chosen, const char *name)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (parsed->trees.stage[stage] && tree_has_name(parsed->trees.stage[stage], name))
            return false;
    }
    return !strings_contain(chosen, name);
}

const char *program_fresh_name(Arena *arena, const Parsed *parsed, Strings *chosen,
                               const char *wanted)
{
    Text stem = {.arena = arena};
    for (const char *c = wanted; *c; c++) {
        if (c[0] != '_' || (c[1] != '_' && c[1] != '\0'))
            text_add_char(&stem, *c);
    }
    const char *legal = text_string(&stem);
    if (name_is_reserved(legal))
        legal = arena_format(arena, "u_%s", legal);
    const char *name = legal;
    for (unsigned n = 2; !name_is_free(parsed, chosen, name); n++)
        name = arena_format(arena, "%s_%u", legal, n);
    vec_push(arena, chosen, name);
    return name;
}
