/* Merges a pass into the one pass that reads its result, so that the values stay in the shader. It
 * goes through the commands backwards, and lets each draw take in its producers one by one. */
#include "core/base/minmax.h"
#include "core/pipeline/effects.h"
#include "core/pipeline/parameters.h"
#include "migrate/profile/profile.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/fuse/cost.h"
#include "migrate/steps/fuse/liveness.h"
#include "migrate/steps/fuse/merge.h"
#include "migrate/steps/fuse/stepping.h"
#include "shader/tree/print.h"

#include <string.h>

enum {
    MAX_FUSED = 16,    /* passes that one draw takes in */
    MAX_DISTANCE = 64, /* commands from a producer to its consumer */
    MAX_FUSED_UNITS = 16,
};

/* The passes that stay as they are for one reason. */
typedef struct KeptPasses {
    const char *reason;
    const char *example;
    size_t count;
} KeptPasses;
typedef VEC(KeptPasses) KeptList;

typedef struct Fusing {
    const StepOptions *options;
    Variants variants;
    Covers covers;
    TextureLiveness liveness;
    Stepping stepping;
    Texture **spares; /* by texture index */
    Map programs;     /* by their shaders */
    size_t merged[MERGE_KIND_COUNT];
    size_t spared;
    size_t levels; /* that one fused draw may move a byte */
    KeptList kept;
} Fusing;

/* One draw, and the producers that it has taken in so far. */
typedef struct PassChain {
    Arena *arena;
    Commands *list;   /* a producer that has been taken in is NULL there */
    size_t position;  /* of the consumer */
    const bool *live; /* after it */
    OpenPass *pass;
    PassCost cost;
    size_t merged[MERGE_KIND_COUNT];
    KeptList kept; /* in the last round */
} PassChain;

static void follow_swap(Swap swap, Texture **slot)
{
    *slot = *slot == swap.first ? swap.second : *slot == swap.second ? swap.first : *slot;
}

/* The last command before the consumer that wrote what it finds in the texture. It is NULL if that
 * is no draw, or if it lies behind a loop. */
static Command **find_producer(const PassChain *chain, Texture *texture, bool *is_shared)
{
    size_t seen = 0;
    for (size_t i = chain->position; i-- > 0 && seen < MAX_DISTANCE;) {
        Command **slot = &chain->list->items[i];
        if (!*slot)
            continue;
        seen++;
        if ((*slot)->kind == COMMAND_REPEAT)
            return NULL;
        if ((*slot)->kind == COMMAND_SWAP) {
            follow_swap((*slot)->swap, &texture);
            continue;
        }
        const Effects effects = command_effects(*slot);
        for (size_t j = 0; j < effects.count; j++) {
            if (effects.items[j].texture == texture && effects.items[j].writes)
                return (*slot)->kind == COMMAND_DRAW ? slot : NULL;
            *is_shared = *is_shared || effects.items[j].texture == texture;
        }
    }
    return NULL;
}

static bool draw_samples(const Draw *draw, const Texture *texture)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw->bindings.items[i].texture == texture)
            return true;
    }
    return false;
}

/* Gives the producer the names that its textures have at the consumer. False if one has changed. */
static bool move_to_consumer(const PassChain *chain, Command **from, Draw *draw)
{
    for (Command **slot = from + 1; slot < &chain->list->items[chain->position]; slot++) {
        if (*slot && (*slot)->kind == COMMAND_SWAP) {
            follow_swap((*slot)->swap, &draw->targets[0]);
            for (size_t i = 0; i < draw->bindings.count; i++)
                follow_swap((*slot)->swap, &draw->bindings.items[i].texture);
        } else if (*slot) {
            const Effects effects = command_effects(*slot);
            for (size_t i = 0; i < effects.count; i++) {
                if (effects.items[i].writes && draw_samples(draw, effects.items[i].texture))
                    return false;
            }
        }
    }
    return true;
}

static bool is_packed_by_name(const StepOptions *options, const Texture *texture)
{
    for (size_t i = 0; i < options->packing.count; i++) {
        if (string_equal(options->packing.items[i].texture, texture->name))
            return true;
    }
    return false;
}

static const char *draw_obstacle(Fusing *fusing, const Draw *draw)
{
    const Parsed *parsed = variants_read(&fusing->variants, draw->program, &(Error){0});
    if (draw->target_count != 1 || draw->depth_target)
        return "it has several targets, or a depth target";
    if (!parsed || !draw_replaces_texels(draw, parsed, 0) || draw_samples(draw, draw->targets[0]))
        return "its result depends on what its target held";
    return is_packed_by_name(fusing->options, draw->targets[0]) ? "--pack names its target" : NULL;
}

/* A fused draw may come to sample its own target, which then needs a second texture. */
static bool reads_own_target(const Draw *draw)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw_attaches(draw, draw->bindings.items[i].texture))
            return true;
    }
    return false;
}

static bool fills_one_target(Fusing *fusing, const PassChain *chain)
{
    const Command *consumer = chain->list->items[chain->position];
    return consumer->draw.target_count == 1 && !consumer->draw.depth_target &&
           draw_fills_target(&fusing->liveness, consumer, 0);
}

/* A command of `pipeline` that has the pass's shader, and holds nothing of the chain's arena. */
static Command *close_pass(Pipeline *pipeline, Map *programs, const OpenPass *pass, Error *error)
{
    Arena *arena = pipeline->arena;
    const Program *old = pass->command.draw.program;
    const Shader *vertex = old->shaders[STAGE_VERTEX];
    const Shader *printed = tree_to_shader(pass->tree->arena, pass->tree, NULL, error);
    if (!printed)
        return NULL;
    const char *key =
        arena_format(pass->tree->arena, "%p %s", (const void *)vertex, printed->source);
    MapEntry *entry = map_enter(arena, programs, bytes_of_string(key));
    if (!entry->value) {
        Program *program = pipeline_add_program(
            pipeline, arena_format(arena, "%.100s_fused", pass->program_name), vertex, NULL);
        program->shaders[STAGE_FRAGMENT] =
            shader_new(arena, arena_format(arena, "%s.frag", program->name), STAGE_FRAGMENT,
                       printed->language, arena_string(arena, printed->source));
        program->location = old->location;
        program->offline = old->offline;
        entry->value = program;
    }
    Command *command = pipeline_derive_command(pipeline, &pass->command);
    Draw *draw = &command->draw;
    command_unshare(arena, command);
    draw->program = entry->value;
    command->name = arena_string(arena, command->name);
    for (size_t i = 0; i < command->fused.count; i++)
        command->fused.items[i].function = arena_string(arena, command->fused.items[i].function);
    for (size_t i = 0; i < draw->bindings.count; i++)
        draw->bindings.items[i].sampler = arena_string(arena, draw->bindings.items[i].sampler);
    for (size_t i = 0; i < draw->formulas.count; i++)
        draw->formulas.items[i].site.name = arena_string(arena, draw->formulas.items[i].site.name);
    for (Uniform *uniform = draw->uniforms.items;
         uniform < draw->uniforms.items + draw->uniforms.count; uniform++) {
        uniform->name = arena_string(arena, uniform->name);
        uniform->values =
            arena_copy(arena, uniform->values,
                       uniform->count * uniform->rows * uniform->columns * sizeof(float));
    }
    return command;
}

/* What a shader needs of a small GPU shows only after the later steps. So they are tried, on a
 * pipeline of just this draw. */
static bool fits_profile(const Fusing *fusing, const OpenPass *pass)
{
    SCRATCH_ARENA(scratch);
    Error error = {0};
    Pipeline bare = *fusing->variants.pipeline;
    bare.arena = &scratch;
    bare.names_taken = (Map){0};
    bare.commands = (Commands){0};
    bare.ports.count = bare.ports.capacity = bare.vectors.count = 0;
    vec_unshare(&scratch, &bare.programs);
    vec_unshare(&scratch, &bare.textures);
    Command *command = close_pass(&bare, &(Map){0}, pass, &error);
    if (!command)
        return false;
    vec_push(&scratch, &bare.commands, command);
    for (size_t i = 0; i < command->draw.target_count; i++) {
        Texture *target = texture_add_like(&bare, "target", command->draw.targets[i]);
        const int lanes = encoding_lanes(target->encoding);
        Port *port = pipeline_add_port(&bare, "result", PORT_OUTPUT, ELEMENT_FLOAT32,
                                       (Shape){1, {(size_t)lanes}});
        command->draw.targets[i] = target;
        pipeline_add_command(&bare, &bare.commands, COMMAND_READ)->transfer =
            (Transfer){port, target, {0, 0, 1, 1}, .layout = layout_packed(1, lanes)};
    }
    StepOptions options = *fusing->options;
    options.packing.count = options.packing.capacity = 0;
    for (size_t i = 0; i < fusing->options->packing.count; i++) {
        if (!fusing->options->packing.items[i].texture)
            vec_push(&scratch, &options.packing, fusing->options->packing.items[i]);
    }
    const Pipeline *ported = &bare;
    const StepList steps =
        steps_due(steps_for_port(LEVEL_GLES2, &options, &bare), &bare, LEVEL_GL20);
    for (size_t i = 0; ported && i < steps.count; i++)
        ported = step_apply(&scratch, steps.items[i], ported, &options, &(StepReport){0}, &error);
    return ported && profile_apply(&scratch, options.profile, ported, &(Strings){0}, &error);
}

static const char *merge_if_it_gains(Fusing *fusing, PassChain *chain, const OpenPass *producer)
{
    const Parsed *parsed =
        variants_read(&fusing->variants, chain->pass->command.draw.program, &(Error){0});
    const Merged merged = passes_merge(chain->arena, producer, chain->pass, parsed);
    if (!merged.pass)
        return merged.obstacle;
    Command *command = &merged.pass->command;
    if (reads_own_target(&command->draw) && !fills_one_target(fusing, chain))
        return "the next pass draws over a part of its input";
    const PassCost cost = pass_cost(merged.pass);
    if (command->fused.count > MAX_FUSED || cost.units > MAX_FUSED_UNITS)
        return "one shader would hold too many passes or textures";
    if (!fusing_gains(pass_cost(producer), chain->cost, cost, merged.kind == MERGE_POINTWISE))
        return "fusing is not expected to save time";
    if (fusing->options->profile && !fits_profile(fusing, merged.pass))
        return "the fused shader would not fit the profile";
    command->name = arena_format(chain->arena, "%.40s + %.150s", command_label(&producer->command),
                                 command_label(&chain->pass->command));
    chain->pass = merged.pass;
    chain->cost = cost;
    chain->merged[merged.kind]++;
    return NULL;
}

static bool open_chain(Fusing *fusing, PassChain *chain)
{
    if (!chain->pass) {
        chain->pass = pass_open(chain->arena, &fusing->covers, chain->list->items[chain->position]);
        chain->cost = chain->pass ? pass_cost(chain->pass) : (PassCost){0};
    }
    return chain->pass != NULL;
}

/* Returns why it did not, or NULL. */
static const char *take_in(Fusing *fusing, PassChain *chain, Command **slot, const Texture *between)
{
    const Draw *consumer = &chain->list->items[chain->position]->draw;
    if (chain->live[between->index] &&
        !(between == consumer->targets[0] && fills_one_target(fusing, chain)))
        return "its result is needed again";
    if (moves_set_up(&fusing->stepping, chain->list, (size_t)(slot - chain->list->items),
                     chain->position))
        return "a port's steps would then begin at another command";
    if (consumer->targets[0]->size_formula || formulas_find(&consumer->formulas, SITE(VIEWPORT)))
        return "the size of the next pass follows a parameter";
    const char *obstacle = draw_obstacle(fusing, &(*slot)->draw);
    if (obstacle)
        return obstacle;
    Command *moved = arena_copy(chain->arena, *slot, sizeof **slot);
    command_unshare(chain->arena, moved);
    if (!move_to_consumer(chain, slot, &moved->draw))
        return "its inputs change before its result is used";
    const OpenPass *producer =
        open_chain(fusing, chain) ? pass_open(chain->arena, &fusing->covers, moved) : NULL;
    if (!producer)
        return "the step cannot follow the shaders";
    if (!producer->cover.is_rectangle)
        return "it does not draw one plain rectangle that is the same at all values";
    return merge_if_it_gains(fusing, chain, producer);
}

static void note_kept(Arena *arena, KeptList *list, KeptPasses kept)
{
    for (size_t i = 0; i < list->count; i++) {
        if (string_equal(list->items[i].reason, kept.reason)) {
            list->items[i].count += kept.count;
            list->items[i].example = kept.example;
            return;
        }
    }
    vec_push(arena, list, kept);
}

static bool take_in_one(Fusing *fusing, PassChain *chain)
{
    const Draw *consumer = &chain->list->items[chain->position]->draw;
    const Draw draw =
        chain->pass && chain->pass->command.fused.count > 0 ? chain->pass->command.draw : *consumer;
    chain->kept.count = 0;
    for (size_t i = 0; i < draw.bindings.count; i++) {
        Texture *texture = draw.bindings.items[i].texture;
        bool is_shared = false;
        Command **slot = find_producer(chain, texture, &is_shared);
        if (!slot)
            continue;
        const char *reason =
            is_shared ? "its result is needed again" : take_in(fusing, chain, slot, texture);
        if (!reason) {
            *slot = NULL;
            return true;
        }
        note_kept(chain->arena, &chain->kept, (KeptPasses){reason, command_label(*slot), 1});
    }
    return false;
}

/* Lets the draw read its target's old contents from a spare texture. Returns the swap for that. */
static Command *swap_in_spare(Fusing *fusing, Command *command)
{
    Pipeline *pipeline = fusing->variants.pipeline;
    Draw *draw = &command->draw;
    Texture *target = draw->targets[0], **spare = &fusing->spares[target->index];
    if (!*spare)
        *spare = texture_add_like(pipeline,
                                  arena_format(pipeline->arena, "%s_before", target->name), target);
    Command *swap = command_for(pipeline, command, COMMAND_SWAP);
    swap->swap = (Swap){target, *spare};
    for (size_t i = 0; i < draw->bindings.count; i++)
        follow_swap(swap->swap, &draw->bindings.items[i].texture);
    fusing->spared++;
    return swap;
}

/* Pushes what is to stand in the draw's place to `reversed`, last first. */
static bool fuse_draw(Fusing *fusing, PassChain chain, bool *live, Commands *reversed, Error *error)
{
    SCRATCH_ARENA(scratch);
    Pipeline *pipeline = fusing->variants.pipeline;
    Command *command = chain.list->items[chain.position];
    chain.arena = &scratch;
    bool has_grown = false;
    while (command->draw.target_count > 0 && !reads_own_target(&command->draw) &&
           take_in_one(fusing, &chain))
        has_grown = true;
    for (size_t i = 0; i < chain.kept.count; i++)
        note_kept(pipeline->arena, &fusing->kept, chain.kept.items[i]);
    for (MergeKind kind = 0; kind < MERGE_KIND_COUNT; kind++)
        fusing->merged[kind] += chain.merged[kind];
    if (has_grown)
        command = close_pass(pipeline, &fusing->programs, chain.pass, error);
    if (!command)
        return false;
    fusing->levels = larger(fusing->levels, has_grown ? chain.pass->rounded_lookups : 0);
    liveness_step_back(&fusing->liveness, command, live);
    vec_push(pipeline->arena, reversed, command);
    if (has_grown && reads_own_target(&command->draw)) {
        Command *swap = swap_in_spare(fusing, command);
        vec_push(pipeline->arena, reversed, swap);
    }
    return true;
}

static bool fuse_list(Fusing *fusing, Commands *list, bool *live, Error *error)
{
    Arena *arena = fusing->variants.pipeline->arena;
    Commands reversed = {0};
    for (size_t i = list->count; i-- > 0;) {
        Command *command = list->items[i];
        if (command && command->kind == COMMAND_DRAW) {
            if (!fuse_draw(fusing, (PassChain){.list = list, .position = i, .live = live}, live,
                           &reversed, error))
                return false;
        } else if (command) {
            liveness_step_back(&fusing->liveness, command, live);
            vec_push(arena, &reversed, command);
        }
        if (command && command->kind == COMMAND_REPEAT &&
            !fuse_list(fusing, &command->repeat.body,
                       arena_copy(arena, live, fusing->liveness.count), error))
            return false;
    }
    list->count = 0;
    for (size_t i = reversed.count; i-- > 0;)
        vec_push(arena, list, reversed.items[i]);
    return true;
}

static void report_fusing(const Fusing *fusing, StepReport *report)
{
    static const char *const changes[MERGE_KIND_COUNT] = {
        [MERGE_POINTWISE] = "fused into a pass that reads one texel of the result",
        [MERGE_NEIGHBOURHOOD] = "fused into a filter, whose neighbours share their look-ups",
        [MERGE_GATHER] = "fused into a pass that computes each texel where it looks it up",
    };
    Pipeline *pipeline = fusing->variants.pipeline;
    for (MergeKind kind = 0; kind < MERGE_KIND_COUNT; kind++)
        note_change(pipeline, report, fusing->merged[kind], "draw", changes[kind]);
    note_change(pipeline, report, fusing->spared, "draw",
                "got a second texture, so as not to read its own target");
    for (size_t i = fusing->kept.count; i-- > 0;) {
        const KeptPasses kept = fusing->kept.items[i];
        note_change(pipeline, report, kept.count, "draw",
                    arena_format(pipeline->arena, "not fused, %s '%s': %s",
                                 kept.count > 1 ? "such as" : "namely", kept.example, kept.reason));
    }
    if (fusing->levels > 0)
        note_rounding(
            pipeline, report, (Rounding){.levels = (double)fusing->levels, .relative = 0x1p-10},
            "the shader now rounds to bytes, where GL lets a driver take either neighbour");
}

bool step_fuse(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    const size_t count = pipeline->textures.count;
    Fusing fusing = {options, .variants.pipeline = pipeline, .covers.variants = &fusing.variants,
                     .liveness = {&fusing.covers, .count = count},
                     .spares = arena_alloc(pipeline->arena, count, sizeof(Texture *))};
    fusing.stepping = stepping_of(pipeline);
    if (!fuse_list(&fusing, &pipeline->commands,
                   live_between_steps(&fusing.stepping, &fusing.liveness), error))
        return false;
    variants_finish(&fusing.variants);
    report_fusing(&fusing, report);
    return true;
}
