#include "core/pipeline/effects.h"

#include <string.h>

enum { READS = 1, WRITES = 2, ATTACHED = 4 };

static void add_access(Effects *effects, Texture *const *slot, Rect region, unsigned how,
                       const bool replaces[4])
{
    if (effects->count == COUNT_OF(effects->items))
        return;
    TextureAccess *access = &effects->items[effects->count++];
    *access = (TextureAccess){*slot,
                              (Texture **)slot,
                              region,
                              .reads = how & READS,
                              .writes = how & WRITES,
                              .is_attached = how & ATTACHED};
    if (replaces)
        memcpy(access->replaces, replaces, sizeof access->replaces);
}

/* Only the scissor box bounds a draw: wide points and lines reach past the viewport. */
static void add_draw(Effects *effects, const Draw *draw)
{
    const Rect reach = draw->has_scissor ? draw->scissor : everywhere;
    for (size_t i = 0; i < draw->target_count && i < MAX_TARGETS; i++)
        add_access(effects, &draw->targets[i], reach, WRITES | ATTACHED, NULL);
    if (draw->depth_target)
        add_access(effects, &draw->depth_target, reach,
                   READS | ATTACHED | (draw_writes_depth(draw) ? WRITES : 0), NULL);
    if (draw->pixels)
        add_access(effects, &draw->pixels, everywhere, READS, NULL);
    for (size_t i = 0; i < draw->bindings.count; i++)
        add_access(effects, &draw->bindings.items[i].texture, everywhere, READS, NULL);
}

Effects command_effects(const Command *command)
{
    static const bool all[4] = {true, true, true, true};
    const Transfer *transfer = &command->transfer;
    const Clear *clear = &command->clear;
    const Copy *copy = &command->copy;
    Effects effects; /* it is large, so only the part in use is set */
    effects.port = NULL;
    effects.count = 0;
    switch (command->kind) {
    case COMMAND_UPLOAD: {
        const bool is_flat = transfer->texture->depth == 1;
        effects.port = transfer->port;
        add_access(&effects, &transfer->texture, transfer->region, WRITES,
                   is_flat && transfer->level == 0 ? all : NULL);
        break;
    }
    case COMMAND_READ:
        effects.port = transfer->port;
        add_access(&effects, &transfer->texture, transfer->region, READS | ATTACHED, NULL);
        break;
    case COMMAND_CLEAR:
        add_access(&effects, &clear->texture, clear->region, WRITES | ATTACHED,
                   clear->stencil_kept == 0 ? clear->mask : NULL);
        break;
    case COMMAND_DRAW:
        add_draw(&effects, &command->draw);
        break;
    case COMMAND_COPY:
        add_access(&effects, &copy->source, copy->region, READS | ATTACHED, NULL);
        add_access(&effects, &copy->destination,
                   (Rect){copy->x, copy->y, copy->region.width, copy->region.height}, WRITES, all);
        break;
    case COMMAND_SWAP:
        add_access(&effects, &command->swap.first, everywhere, READS | WRITES, NULL);
        add_access(&effects, &command->swap.second, everywhere, READS | WRITES, NULL);
        break;
    case COMMAND_REPEAT:
        break;
    }
    return effects;
}

Written command_written(const Command *command)
{
    const Effects effects = command_effects(command);
    Written written = {0};
    for (size_t i = 0; command->kind != COMMAND_SWAP && i < effects.count; i++) {
        if (effects.items[i].writes && effects.items[i].texture->format != FORMAT_DEPTH)
            written.items[written.count++] = effects.items[i].texture;
    }
    return written;
}

bool draw_attaches(const Draw *draw, const Texture *texture)
{
    bool found = texture == draw->depth_target;
    for (size_t i = 0; i < draw->target_count; i++)
        found = found || texture == draw->targets[i];
    return found;
}

static bool writes_stencil(const Draw *draw)
{
    return draw->stencil_test[0] != TEST_OFF &&
           (draw->stencil_write_mask[0] | draw->stencil_write_mask[1]) != 0 &&
           setting_is_used(&draw_settings[SETTING_stencil_ops], draw);
}

bool draw_writes_depth(const Draw *draw)
{
    return draw->depth_target &&
           ((draw->depth_test != TEST_OFF && draw->depth_write) || writes_stencil(draw));
}

static void find_changed(const Commands *commands, bool in_loop, bool *is_read, bool *is_constant)
{
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (command->kind == COMMAND_REPEAT)
            find_changed(&command->repeat.body, true, is_read, is_constant);
        const Effects effects = command_effects(command);
        const bool is_set_up = !in_loop && effects.port && effects.port->kind == PORT_CONSTANT;
        for (size_t j = 0; j < effects.count; j++) {
            const size_t index = effects.items[j].texture->index;
            is_constant[index] &= !effects.items[j].writes || (is_set_up && !is_read[index]);
            is_read[index] |= effects.items[j].reads;
        }
    }
}

const bool *pipeline_constant_textures(Arena *arena, const Pipeline *pipeline)
{
    const size_t count = pipeline->textures.count;
    bool *is_constant = arena_alloc(arena, count, sizeof(bool));
    memset(is_constant, true, count);
    find_changed(&pipeline->commands, false, arena_alloc(arena, count, sizeof(bool)), is_constant);
    return is_constant;
}
