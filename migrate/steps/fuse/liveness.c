#include "migrate/steps/fuse/liveness.h"

#include "core/pipeline/effects.h"

#include <string.h>

/* It marks an entry of TextureLiveness.replacing as worked out. */
enum { IS_KNOWN = 1 << MAX_TARGETS };

static uintptr_t find_filled(Covers *covers, const Command *command)
{
    SCRATCH_ARENA(scratch);
    const Draw *draw = &command->draw;
    const Parsed *parsed = variants_read(covers->variants, draw->program, &(Error){0});
    uintptr_t filled = 0;
    for (size_t i = 0; parsed && i < draw->target_count; i++)
        filled |= (uintptr_t)draw_replaces_texels(draw, parsed, i) << i;
    const Cover cover = filled ? cover_find(&scratch, covers, command) : (Cover){0};
    for (size_t i = 0; i < draw->target_count; i++) {
        const Texture *target = draw->targets[i];
        if (!cover.is_rectangle || !rect_contains(cover.region, texture_rect(target)) ||
            target->levels > 1 || target->size_formula)
            filled &= ~((uintptr_t)1 << i);
    }
    return filled;
}

bool draw_fills_target(TextureLiveness *liveness, const Command *command, size_t target)
{
    Arena *arena = liveness->covers->variants->pipeline->arena;
    MapEntry *entry = map_enter(arena, &liveness->replacing, ADDRESS_KEY(command));
    if (!entry->value)
        entry->value = (void *)(find_filled(liveness->covers, command) | IS_KNOWN);
    return (uintptr_t)entry->value >> target & 1U;
}

static bool access_fills(const Command *command, const TextureAccess *access)
{
    const Texture *texture = access->texture;
    for (size_t c = 0; c < 4; c++) {
        if (format_info(texture->format)->stored[c] && !access->replaces[c])
            return false;
    }
    return rect_contains(access->region, texture_rect(texture)) && texture->levels == 1 &&
           !texture->size_formula && command->formulas.count == 0;
}

void liveness_step_back(TextureLiveness *liveness, const Command *command, bool *live)
{
    if (command->kind == COMMAND_REPEAT) {
        liveness_enter_loop(liveness, command, live);
        return;
    }
    if (command->kind == COMMAND_SWAP) {
        const bool first = live[command->swap.first->index];
        live[command->swap.first->index] = live[command->swap.second->index];
        live[command->swap.second->index] = first;
        return;
    }
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < command->draw.target_count; i++) {
        bool *is_live = &live[command->draw.targets[i]->index];
        *is_live = *is_live && !draw_fills_target(liveness, command, i);
    }
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++)
        live[effects.items[i].texture->index] &= !access_fills(command, &effects.items[i]);
    for (size_t i = 0; i < effects.count; i++)
        live[effects.items[i].texture->index] |= effects.items[i].reads;
}

static bool add_all(bool *set, const bool *more, size_t count)
{
    bool grew = false;
    for (size_t i = 0; i < count; i++) {
        grew = grew || (more[i] && !set[i]);
        set[i] = set[i] || more[i];
    }
    return grew;
}

/* A loop's set only ever grows, so that nested loops are not gone through exponentially often. */
void liveness_enter_loop(TextureLiveness *liveness, const Command *loop, bool *live)
{
    Arena *arena = liveness->covers->variants->pipeline->arena;
    MapEntry *entry = map_enter(arena, &liveness->loops, ADDRESS_KEY(loop));
    const bool is_new = !entry->value;
    if (is_new)
        entry->value = arena_alloc(arena, liveness->count, sizeof(bool));
    bool *at_end = entry->value;
    for (bool grew = add_all(at_end, live, liveness->count) || is_new; grew;
         grew = add_all(at_end, live, liveness->count)) {
        memcpy(live, at_end, liveness->count);
        for (size_t i = loop->repeat.body.count; i-- > 0;)
            liveness_step_back(liveness, loop->repeat.body.items[i], live);
    }
    memcpy(live, at_end, liveness->count);
}
