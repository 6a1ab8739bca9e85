#include "migrate/steps/fuse/pass.h"

#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/slice.h"
#include "migrate/steps/fuse/unroll.h"
#include "shader/tree/query.h"

#include <string.h>

Tree *tree_clone_into(Arena *arena, const Tree *tree)
{
    Tree moved = *tree;
    moved.arena = arena;
    return tree_clone(&moved);
}

void command_unshare(Arena *arena, Command *command)
{
    vec_unshare(arena, &command->fused);
    vec_unshare(arena, &command->draw.bindings);
    vec_unshare(arena, &command->draw.uniforms);
    vec_unshare(arena, &command->draw.formulas);
}

static bool cut_dead_code(Tree *tree)
{
    static const char *const outputs[] = {"gl_FragColor", "gl_FragData", "gl_FragDepth"};
    WantedList wanted = {0};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        Symbol *output = tree_find_global(tree, outputs[i]);
        if (output)
            vec_push(tree->arena, &wanted, (Wanted){output, ALL_LANES});
    }
    tree_mark_globals(tree);
    const Slice *slice = slice_find(tree, wanted, &(Error){0});
    if (slice)
        slice_cut(slice);
    return slice != NULL;
}

/* `name` may go on to an element or a field. */
static bool is_declared(const OpenPass *pass, const Parsed *parsed, const char *name)
{
    const char *base = arena_copy(pass->tree->arena, name, strcspn(name, "[."));
    const Tree *vertex = parsed->trees.stage[STAGE_VERTEX];
    return tree_find_global(pass->tree, base) || (vertex && tree_find_global(vertex, base));
}

bool pass_tidy(OpenPass *pass, const Parsed *parsed)
{
    if (!cut_dead_code(pass->tree))
        return false;
    Arena *arena = pass->tree->arena;
    Draw *draw = &pass->command.draw;
    const Draw before = *draw;
    draw->bindings.count = draw->uniforms.count = draw->formulas.count = 0;
    for (size_t i = 0; i < before.bindings.count; i++) {
        const Binding binding = before.bindings.items[i];
        if (is_declared(pass, parsed, binding.sampler))
            draw_bind(arena, draw, binding.sampler, binding.texture);
    }
    for (size_t i = 0; i < before.uniforms.count; i++) {
        if (is_declared(pass, parsed, before.uniforms.items[i].name))
            vec_push(arena, &draw->uniforms, before.uniforms.items[i]);
    }
    for (size_t i = 0; i < before.formulas.count; i++) {
        const Site site = before.formulas.items[i].site;
        if (site.kind != SITE_UNIFORM || is_declared(pass, parsed, site.name))
            vec_push(arena, &draw->formulas, before.formulas.items[i]);
    }
    tree_count_uses(pass->tree);
    pass->taps = taps_find(pass->tree, draw, &pass->cover);
    return true;
}

OpenPass *pass_open(Arena *arena, Covers *covers, const Command *command)
{
    Variants *variants = covers->variants;
    Command *settled = pipeline_derive_command(variants->pipeline, command);
    Error ignored = {0};
    const Parsed *parsed = bindings_settle(variants, settled, &ignored)
                               ? variants_read(variants, settled->draw.program, &ignored)
                               : NULL;
    if (!parsed)
        return NULL;
    OpenPass *pass = arena_new(arena, OpenPass);
    *pass = (OpenPass){*settled, tree_clone_into(arena, parsed->trees.stage[STAGE_FRAGMENT]),
                       .cover = cover_find(arena, covers, settled)};
    command_unshare(arena, &pass->command);
    pass->command.name = command_label(command);
    pass->program_name = command->draw.program->name;
    pass->tree->travels = false;
    if (parsed->trees.stage[STAGE_VERTEX])
        tree_take_names(pass->tree, parsed->trees.stage[STAGE_VERTEX]);
    move_initialisers_to_main(pass->tree);
    /* This also proves that the code, with its calls written out, is of a size that can be
     * followed. */
    if (!cut_dead_code(pass->tree))
        return NULL;
    /* The function of a pass that was fused earlier must stay one function. */
    if (command->fused.count == 0)
        unroll_lookups(pass->tree);
    return pass_tidy(pass, parsed) ? pass : NULL;
}

OpenPass *pass_copy(Arena *arena, const OpenPass *pass)
{
    OpenPass *copy = arena_copy(arena, pass, sizeof *pass);
    command_unshare(arena, &copy->command);
    copy->tree = tree_clone_into(arena, pass->tree);
    copy->taps = taps_find(copy->tree, &copy->command.draw, &copy->cover);
    return copy;
}
