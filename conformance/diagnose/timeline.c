/* Follows textures backwards through a run. */
#include "conformance/diagnose/timeline.h"

typedef struct Listing {
    Arena *arena;
    Timeline *timeline;
} Listing;

static bool list_command(const Command *command, void *context)
{
    Listing *listing = context;
    vec_push(listing->arena, &listing->timeline->commands, command);
    return true;
}

Timeline timeline_of(Arena *arena, const Pipeline *pipeline)
{
    Timeline timeline = {.pipeline = pipeline};
    pipeline_walk(pipeline, list_command, &(Listing){arena, &timeline});
    return timeline;
}

static bool is_pass(const Command *command)
{
    return command->kind == COMMAND_DRAW || command->kind == COMMAND_COPY;
}

size_t timeline_pass(const Timeline *timeline, size_t position)
{
    size_t passes = 0;
    for (size_t i = 0; i <= position; i++)
        passes += is_pass(timeline->commands.items[i]);
    return is_pass(timeline->commands.items[position]) ? passes : 0;
}

static bool overlap(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersect(a, b));
}

/* A draw counts as staying in its viewport, which only wide points and lines leave. */
static bool can_write(const Command *command, const Texture *texture, Rect area)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; texture->format != FORMAT_DEPTH && i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        if (access->writes && access->texture == texture && overlap(access->region, area))
            return command->kind != COMMAND_DRAW || overlap(command->draw.viewport, area);
    }
    return false;
}

Write timeline_last_write(const Timeline *timeline, size_t end, const Texture *texture, Rect area)
{
    for (size_t position = end; position-- > 0;) {
        const Command *command = timeline->commands.items[position];
        if (command->kind != COMMAND_SWAP) {
            if (can_write(command, texture, area))
                return (Write){position, texture};
        } else if (command->swap.first == texture) {
            texture = command->swap.second;
        } else if (command->swap.second == texture) {
            texture = command->swap.first;
        }
    }
    return (Write){0};
}

static void mark_sources(const Command *command, bool *needed)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; is_pass(command) && i < effects.count; i++)
        needed[effects.items[i].texture->index] |= effects.items[i].reads;
}

size_t timeline_first_feeding(const Timeline *timeline, size_t start, size_t position)
{
    SCRATCH_ARENA(scratch);
    bool *needed = arena_alloc(&scratch, timeline->pipeline->textures.count, sizeof *needed);
    size_t first = position;
    mark_sources(timeline->commands.items[position], needed);
    while (position-- > start) {
        const Command *command = timeline->commands.items[position];
        if (command->kind == COMMAND_SWAP) {
            bool held = needed[command->swap.first->index];
            needed[command->swap.first->index] = needed[command->swap.second->index];
            needed[command->swap.second->index] = held;
        }
        Written written = command_written(command);
        for (size_t i = 0; is_pass(command) && i < written.count; i++) {
            if (needed[written.items[i]->index]) {
                first = position;
                mark_sources(command, needed);
            }
        }
    }
    return first;
}
