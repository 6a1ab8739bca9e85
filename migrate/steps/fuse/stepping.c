#include "migrate/steps/fuse/stepping.h"

#include "core/pipeline/effects.h"

Stepping stepping_of(const Pipeline *pipeline)
{
    const Commands *top = &pipeline->commands;
    Stepping stepping = {pipeline, schedule_set_up(top),
                         .is_computed =
                             arena_alloc(pipeline->arena, pipeline->textures.count, sizeof(bool))};
    while (stepping.first_draw < top->count &&
           top->items[stepping.first_draw]->kind != COMMAND_DRAW)
        stepping.first_draw++;
    const Commands all = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < all.count; i++) {
        const Effects effects = command_effects(all.items[i]);
        for (size_t j = 0; all.items[i]->kind != COMMAND_UPLOAD && j < effects.count; j++)
            stepping.is_computed[effects.items[j].texture->index] |= effects.items[j].writes;
    }
    return stepping;
}

static void count_readers(const Pipeline *pipeline, size_t *readers)
{
    const Commands all = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < all.count; i++) {
        const Effects effects = command_effects(all.items[i]);
        for (size_t j = 0; j < effects.count; j++) {
            size_t first = 0;
            while (first < j && !(effects.items[first].reads &&
                                  effects.items[first].texture == effects.items[j].texture))
                first++;
            readers[effects.items[j].texture->index] += effects.items[j].reads && first == j;
        }
    }
}

bool *live_between_steps(const Stepping *stepping, TextureLiveness *liveness)
{
    const Pipeline *pipeline = stepping->pipeline;
    bool *live = arena_alloc(pipeline->arena, liveness->count, sizeof(bool));
    Command *steps = command_new(pipeline->arena, COMMAND_REPEAT);
    for (size_t i = stepping->set_up.length; i < pipeline->commands.count; i++)
        vec_push(pipeline->arena, &steps->repeat.body, pipeline->commands.items[i]);
    liveness_enter_loop(liveness, steps, live);
    /* A draw to a part of a texture seems to leave the rest for the next step. But a pass is fused
     * only if its reader keeps to that part, so there must be another reader. */
    size_t *readers = arena_alloc(pipeline->arena, liveness->count, sizeof *readers);
    count_readers(pipeline, readers);
    for (size_t i = 0; i < liveness->count; i++)
        live[i] &= readers[i] > 1;
    return live;
}

bool moves_set_up(const Stepping *stepping, const Commands *list, size_t producer, size_t consumer)
{
    const PortSetUp set_up = stepping->set_up;
    if (list->items[producer]->draw.program == set_up.turn ||
        list->items[consumer]->draw.program == set_up.turn)
        return true;
    if (list != &stepping->pipeline->commands)
        return false;
    if (set_up.has_loop)
        return producer < set_up.length && consumer >= set_up.length;
    /* An upload that came before the first draw would join the set-up. */
    for (size_t i = producer + 1; producer == stepping->first_draw && i < consumer; i++) {
        const Command *command = list->items[i];
        if (command && command->kind == COMMAND_UPLOAD &&
            stepping->is_computed[command->transfer.texture->index])
            return true;
    }
    return false;
}
