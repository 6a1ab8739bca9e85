/* Makes a probe's draw of points give the positions that its vertex shader computes, each as the
 * colour of a pixel of its own. runtime/legacy/draw/positions.c reads them. */
#include "migrate/bridge/parts.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/slice.h"
#include "migrate/shared/variants.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

static bool reads_textures(Tree *tree)
{
    const Symbols uniforms = tree_list(tree, STORAGE_UNIFORM);
    bool found = false;
    for (size_t i = 0; i < uniforms.count; i++)
        found |= uniforms.items[i]->type.base == TYPE_SAMPLER && symbol_is_used(uniforms.items[i]);
    return found;
}

static Tree *locating_shader(const Parsed *parsed, const char *place, const char *position,
                             Error *error)
{
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    Wanted wanted = {tree_builtin(tree, "gl_Position"), ALL_LANES};
    const Slice *slice = slice_find(tree, (WantedList){&wanted, 1, 1}, error);
    if (!slice)
        return NULL;
    slice_cut(slice);
    Stmt *last[] = {stmt_set(tree, declare_global(tree, position, type_float(4), STORAGE_VARYING),
                             build_variable(tree, wanted.symbol)),
                    stmt_set(tree, wanted.symbol,
                             build_variable(tree, declare_global(tree, place, type_float(4),
                                                                 STORAGE_ATTRIBUTE)))};
    tree_append_to_main(tree, (Stmts){last, COUNT_OF(last), 0});
    tree_count_uses(tree);
    return tree;
}

static void add_places(Arena *arena, Geometry *geometry, const char *name)
{
    float *places = arena_alloc(arena, geometry->vertex_count, 4 * sizeof *places);
    for (size_t i = 0; i < geometry->vertex_count; i++)
        legacy_locator_place(i, &places[4 * i]);
    vec_unshare(arena, &geometry->arrays);
    vec_push(arena, &geometry->arrays, (VertexArray){{ATTRIBUTE_NAMED, 0, name}, 4, places});
}

Pipeline *probe_locate(const Pipeline *probe, Error *error)
{
    Arena *arena = probe->arena;
    Pipeline *pipeline =
        step_apply(arena, STEP_GLSL, probe, &(StepOptions){0}, &(StepReport){0}, error);
    if (!pipeline)
        return NULL;
    Command *command = list_draws(pipeline).items[0];
    Draw *draw = &command->draw;
    Variants variants = {.pipeline = pipeline};
    const Parsed *parsed = variants_read(&variants, draw->program, error);
    if (!parsed)
        return NULL;
    const char *place = program_fresh_name(arena, parsed, &(Strings){0}, "a_place");
    const char *position = program_fresh_name(arena, parsed, &(Strings){0}, "v_position");
    const Shader *painter =
        shader_new(arena, "position.frag", STAGE_FRAGMENT, LANGUAGE_GLSL,
                   arena_format(arena, "varying vec4 %s;\nvoid main() { gl_FragColor = %s; }\n",
                                position, position));
    const Trees trees = {{[STAGE_VERTEX] = locating_shader(parsed, place, position, error),
                          [STAGE_FRAGMENT] = glsl_parse_shader(arena, painter, error)}};
    if (!trees.stage[STAGE_VERTEX] || !trees.stage[STAGE_FRAGMENT])
        return NULL;
    if (reads_textures(trees.stage[STAGE_VERTEX])) {
        error_set_at(error, ERROR_REFUSED, command->location, "the positions come from a texture");
        return NULL;
    }
    Program *program = variants_make(&variants, draw->program, "locator", "_locator", trees, error);
    if (!program || !variants_assign(&variants, draw, program, error))
        return NULL;
    add_places(arena, draw->geometry, place);
    variants_finish(&variants);
    return pipeline_validate(pipeline, error) ? pipeline : NULL;
}
