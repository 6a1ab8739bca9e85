/* Equal commands get equal numbers, and a loop is a stretch of numbers that repeats at once. From
 * each command, the distances to its next few occurrences are tried as the length of the body. */
#include "capture/recording/fold.h"

#include "capture/recording/keys.h"
#include "core/base/minmax.h"
#include "core/pipeline/effects.h"

enum { MAX_CANDIDATES = 64, MAX_DEPTH = 8, MAX_SWAPS = 16, FEWEST_FOLDED = 3 };

typedef struct Item {
    Command *command;
    size_t shape;    /* equal for commands that differ only in their textures */
    size_t identity; /* equal for equal commands */
    size_t next;     /* the next item with this identity, or the number of items */
} Item;

/* Items from `first` up to `end`, each of which recurs one period later. Item `end` does not. */
typedef struct Recurrence {
    size_t first;
    size_t end;
} Recurrence;

typedef struct LoopFinder {
    Pipeline *pipeline;
    Item *items;
    size_t count;
    Recurrence *recurrences; /* by period: the last one found, so that none is compared twice */
    size_t loops;
} LoopFinder;

typedef struct Repetition {
    size_t period;
    size_t times;
} Repetition;

typedef struct Swaps {
    Swap items[MAX_SWAPS];
    size_t count;
} Swaps;

/* Numbers keys from 0 in the order in which they first appear. */
static size_t number_of(Arena *arena, Map *map, const Text *key)
{
    MapEntry *entry = map_enter(arena, map, text_bytes(key));
    if (!entry->value)
        entry->value = arena_copy(arena, &(size_t){map->count - 1}, sizeof(size_t));
    return *(const size_t *)entry->value;
}

static Item *number_commands(Arena *arena, const Commands *commands)
{
    Item *items = arena_alloc(arena, commands->count, sizeof *items);
    Map shapes = {0}, identities = {0};
    Text key = {.arena = arena};
    for (size_t i = 0; i < commands->count; i++) {
        Item *item = &items[i];
        item->command = commands->items[i];
        key.size = 0;
        key_add_command(&key, item->command);
        item->shape = number_of(arena, &shapes, &key);
        key.size = 0;
        text_append(&key, &item->shape, sizeof item->shape);
        const Effects effects = command_effects(item->command);
        for (size_t j = 0; j < effects.count; j++)
            text_append(&key, &effects.items[j].texture->index, sizeof(size_t));
        item->identity = number_of(arena, &identities, &key);
    }
    size_t *later = arena_alloc(arena, identities.count, sizeof *later);
    for (size_t i = commands->count; i-- > 0;) {
        items[i].next = later[items[i].identity] > 0 ? later[items[i].identity] : commands->count;
        later[items[i].identity] = i;
    }
    return items;
}

/* The first item from `first` on that does not recur one period later. */
static size_t recurrence_end(LoopFinder *folder, size_t first, size_t period)
{
    Recurrence *known = &folder->recurrences[period];
    if (first < known->first || first >= known->end) {
        *known = (Recurrence){first, first};
        while (known->end + period < folder->count &&
               folder->items[known->end].identity == folder->items[known->end + period].identity)
            known->end++;
    }
    return known->end;
}

static Repetition longest_run(LoopFinder *folder, size_t first, size_t end)
{
    Repetition best = {1, 1};
    size_t other = folder->items[first].next;
    for (size_t tried = 0; tried < MAX_CANDIDATES && other + (other - first) <= end; tried++) {
        const size_t period = other - first;
        const size_t last = smaller(recurrence_end(folder, first, period) + period, end);
        const Repetition run = {period, (last - first) / period};
        if (run.times > 1 && run.period * run.times > best.period * best.times)
            best = run;
        other = folder->items[other].next;
    }
    return best;
}

static Texture *partner_of(const Swaps *swaps, Texture *texture)
{
    for (size_t i = 0; i < swaps->count; i++) {
        if (swaps->items[i].first == texture || swaps->items[i].second == texture)
            return swaps->items[i].first == texture ? swaps->items[i].second
                                                    : swaps->items[i].first;
    }
    return texture;
}

/* Whether the `count` items at `second` are those at `first` with pairs of textures exchanged. With
 * `learn`, pairs are added as they are met. */
static bool is_mirrored(const Item *first, const Item *second, size_t count, Swaps *swaps,
                        bool learn)
{
    for (size_t i = 0; i < count; i++) {
        if (first[i].shape != second[i].shape)
            return false;
        const Effects these = command_effects(first[i].command);
        const Effects those = command_effects(second[i].command);
        for (size_t j = 0; j < these.count; j++) {
            Texture *a = these.items[j].texture, *b = those.items[j].texture;
            if (partner_of(swaps, a) == b)
                continue;
            if (!learn || partner_of(swaps, a) != a || partner_of(swaps, b) != b ||
                swaps->count == MAX_SWAPS || !textures_alike(a, b))
                return false;
            swaps->items[swaps->count++] = (Swap){a, b};
        }
    }
    return true;
}

static void add_swaps(Pipeline *pipeline, Commands *list, const Swaps *swaps)
{
    for (size_t i = 0; i < swaps->count; i++)
        pipeline_add_command(pipeline, list, COMMAND_SWAP)->swap = swaps->items[i];
}

static void fold_span(LoopFinder *folder, size_t first, size_t end, unsigned depth, Commands *list);

/* Returns how many items the loop stands for. */
static size_t add_loop(LoopFinder *folder, size_t first, size_t end, Repetition run, unsigned depth,
                       Commands *list)
{
    const Item *items = folder->items + first;
    const size_t half = run.period / 2;
    Swaps swaps = {0};
    if (run.period % 2 == 0 && is_mirrored(items, items + half, half, &swaps, true) &&
        is_mirrored(items, items + half, half, &swaps, false)) {
        run = (Repetition){half, 2 * run.times};
        if (first + (run.times + 1) * half <= end &&
            is_mirrored(items, items + run.times * half, half, &(Swaps){0}, false))
            run.times++;
    } else {
        swaps.count = 0;
    }
    Repeat *loop = &pipeline_add_command(folder->pipeline, list, COMMAND_REPEAT)->repeat;
    loop->times = run.times;
    fold_span(folder, first, first + run.period, depth + 1, &loop->body);
    add_swaps(folder->pipeline, &loop->body, &swaps);
    /* After an odd number of turns, what follows expects each texture under its own name. */
    if (run.times % 2 == 1)
        add_swaps(folder->pipeline, list, &swaps);
    folder->loops++;
    return run.period * run.times;
}

static void fold_span(LoopFinder *folder, size_t first, size_t end, unsigned depth, Commands *list)
{
    while (first < end) {
        const Repetition run =
            depth < MAX_DEPTH ? longest_run(folder, first, end) : (Repetition){1, 1};
        if (run.period * run.times >= FEWEST_FOLDED) {
            first += add_loop(folder, first, end, run, depth, list);
        } else {
            vec_push(folder->pipeline->arena, list, folder->items[first].command);
            first++;
        }
    }
}

static void rename_textures(Command *command, Texture *const *holders)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++)
        *effects.items[i].slot = holders[effects.items[i].texture->index];
    for (size_t i = 0; command->kind == COMMAND_REPEAT && i < command->repeat.body.count; i++)
        rename_textures(command->repeat.body.items[i], holders);
}

/* Outside a loop a swap is not needed: what follows can name the other texture. */
static void absorb_swaps(Arena *scratch, Pipeline *pipeline)
{
    Texture **holders =
        arena_copy(scratch, pipeline->textures.items, pipeline->textures.count * sizeof(Texture *));
    size_t kept = 0;
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        Command *command = pipeline->commands.items[i];
        if (command->kind == COMMAND_SWAP) {
            Texture *first = holders[command->swap.first->index];
            holders[command->swap.first->index] = holders[command->swap.second->index];
            holders[command->swap.second->index] = first;
        } else {
            rename_textures(command, holders);
            pipeline->commands.items[kept++] = command;
        }
    }
    pipeline->commands.count = kept;
}

size_t fold_loops(Pipeline *pipeline)
{
    SCRATCH_ARENA(scratch);
    const Commands flat = pipeline->commands;
    LoopFinder folder = {pipeline, number_commands(&scratch, &flat), flat.count,
                         arena_alloc(&scratch, flat.count, sizeof(Recurrence)), 0};
    pipeline->commands = (Commands){0};
    fold_span(&folder, 0, flat.count, 0, &pipeline->commands);
    absorb_swaps(&scratch, pipeline);

    const Commands written = pipeline_list_commands(&scratch, pipeline);
    pipeline->last_origin = 0;
    for (size_t i = 0; i < written.count; i++)
        written.items[i]->origin = ++pipeline->last_origin;
    return folder.loops;
}
