#include "capture/proposal/frames.h"

#include "capture/recording/keys.h"
#include "core/pipeline/effects.h"

#include <string.h>

static void add_site(Arena *arena, Sites *sites, Site site)
{
    for (size_t i = 0; i < sites->count; i++) {
        if (sites_equal(sites->items[i], site))
            return;
    }
    vec_push(arena, sites, site);
}

static void list_sites_of_draw(Arena *arena, const Draw *draw, Sites *sites)
{
    for (size_t i = 0; i < draw->uniforms.count; i++)
        add_site(arena, sites, SITE(UNIFORM, .name = draw->uniforms.items[i].name));
    for (size_t i = 0; i < draw->parameters.count; i++)
        add_site(arena, sites, program_parameter_site(&draw->parameters.items[i]));
    for (size_t i = 0; i < draw->constants.count; i++)
        add_site(arena, sites, attribute_site(draw->constants.items[i].attribute));
    for (size_t i = 0; i < draw->state.count; i++)
        add_site(arena, sites, state_site(draw->state.items[i].key, draw->state.items[i].index));
    for (size_t i = 0; i < draw->formulas.count; i++)
        add_site(arena, sites, draw->formulas.items[i].site);
    for (size_t i = 0; i < draw->bindings.count; i++)
        add_site(arena, sites, SITE(LOD_BIAS, .index = draw->bindings.items[i].unit));
    FOR_EACH_SETTING (setting) {
        if (setting->type == SETTING_NUMBERS && setting_is_used(setting, draw))
            add_site(arena, sites, setting_site(setting));
    }
    add_site(arena, sites, SITE(VIEWPORT));
    if (draw->has_scissor)
        add_site(arena, sites, SITE(SCISSOR));
}

void list_sites(Arena *arena, const Command *command, Sites *sites)
{
    switch (command->kind) {
    case COMMAND_DRAW:
        list_sites_of_draw(arena, &command->draw, sites);
        break;
    case COMMAND_CLEAR:
        add_site(arena, sites, SITE(COLOR));
        add_site(arena, sites, SITE(REGION));
        break;
    case COMMAND_COPY:
        add_site(arena, sites, SITE(REGION));
        add_site(arena, sites, SITE(LANDING));
        break;
    case COMMAND_REPEAT:
        add_site(arena, sites, SITE(TIMES));
        break;
    case COMMAND_UPLOAD:
    case COMMAND_READ:
    case COMMAND_SWAP:
        break;
    }
}

static bool transfers_alike(const Transfer *a, const Transfer *b)
{
    return a->port->type == b->port->type && shape_equal(a->port->shape, b->port->shape) &&
           a->port->is_image == b->port->is_image && rects_equal(a->region, b->region) &&
           a->layer == b->layer && a->level == b->level && a->normalized == b->normalized &&
           a->reciprocal == b->reciprocal && memcmp(&a->layout, &b->layout, sizeof a->layout) == 0;
}

/* All of a command but the numbers of its sites. A uniform that is not set is zero, so a draw may
 * lack one that the other has. */
static Bytes key_without_numbers(Arena *arena, const Command *command)
{
    Command bare = *command;
    bare.origin = 0;
    if (bare.kind == COMMAND_DRAW) {
        Draw *draw = &bare.draw;
        draw->state.count = draw->constants.count = draw->parameters.count = draw->uniforms.count =
            0;
        draw->viewport = draw->scissor = (Rect){0};
        draw->formulas = (SiteFormulas){0};
        vec_unshare(arena, &draw->bindings);
        for (size_t i = 0; i < draw->bindings.count; i++)
            draw->bindings.items[i].lod_bias = 0;
        FOR_EACH_SETTING (setting) {
            if (setting->type == SETTING_NUMBERS)
                draw_drop_setting(draw, setting);
        }
    } else if (bare.kind == COMMAND_CLEAR) {
        bare.clear.region = (Rect){0};
        memset(bare.clear.value, 0, sizeof bare.clear.value);
    } else if (bare.kind == COMMAND_COPY) {
        bare.copy = (Copy){0};
    }
    Text key = {.arena = arena};
    key_add_command(&key, &bare);
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++)
        text_append(&key, &effects.items[i].texture->index, sizeof(size_t));
    return text_bytes(&key);
}

static bool uniforms_alike(const Draw *a, const Draw *b)
{
    for (size_t i = 0; i < a->uniforms.count; i++) {
        for (size_t j = 0; j < b->uniforms.count; j++) {
            const Uniform *first = &a->uniforms.items[i], *second = &b->uniforms.items[j];
            if (string_equal(first->name, second->name) && first->count != second->count)
                return false;
        }
    }
    return true;
}

static bool commands_alike(const Command *a, const Command *b)
{
    SCRATCH_ARENA(scratch);
    const Bytes first = key_without_numbers(&scratch, a), second = key_without_numbers(&scratch, b);
    if (first.size != second.size || memcmp(first.data, second.data, first.size) != 0)
        return false;
    if (a->kind == COMMAND_UPLOAD || a->kind == COMMAND_READ)
        return transfers_alike(&a->transfer, &b->transfer);
    if (a->kind != COMMAND_REPEAT)
        return a->kind != COMMAND_DRAW || uniforms_alike(&a->draw, &b->draw);
    bool alike = a->repeat.body.count == b->repeat.body.count;
    for (size_t i = 0; alike && i < a->repeat.body.count; i++)
        alike = commands_alike(a->repeat.body.items[i], b->repeat.body.items[i]);
    return alike;
}

typedef VEC(Commands) CommandRuns;

/* Each ends with its last read. */
static CommandRuns split_at_reads(Arena *arena, const Commands *commands)
{
    CommandRuns runs = {0};
    for (size_t i = 0, first = 0; i < commands->count; i++) {
        const bool is_last = i + 1 == commands->count;
        if (commands->items[i]->kind != COMMAND_READ ||
            (!is_last && commands->items[i + 1]->kind == COMMAND_READ))
            continue;
        vec_push(arena, &runs, (Commands){&commands->items[first], i + 1 - first, 0});
        first = i + 1;
    }
    return runs;
}

/* NULL if the run ends in the model's commands. */
static const Command *find_misfit(Commands run, Commands model)
{
    for (size_t back = 1; back <= model.count; back++) {
        if (back > run.count ||
            !commands_alike(run.items[run.count - back], model.items[model.count - back]))
            return model.items[model.count - back];
    }
    return NULL;
}

static Commands joined(Arena *arena, Commands first, Command *const *second, size_t count)
{
    vec_unshare(arena, &first);
    for (size_t i = 0; i < count; i++)
        vec_push(arena, &first, second[i]);
    return first;
}

static AlikeFrame frame_of(Arena *arena, size_t number, Commands commands)
{
    return (AlikeFrame){number, pipeline_list_commands(arena, &(Pipeline){.commands = commands})};
}

AlikeFrames frames_as_one(Arena *arena, const Pipeline *recording)
{
    AlikeFrames one = {.first = recording->commands, .recorded = 1};
    vec_push(arena, &one.frames, frame_of(arena, 1, recording->commands));
    return one;
}

/* The first frame may start with a set-up. If it is unlike the others, its uploads are that. */
AlikeFrames frames_find_alike(Arena *arena, const Pipeline *recording)
{
    const CommandRuns runs = split_at_reads(arena, &recording->commands);
    AlikeFrames alike = {.recorded = runs.count};
    Commands set_up = {0};
    for (size_t i = 0; i < runs.count; i++) {
        const Commands run = runs.items[i], model = runs.items[runs.count - 1];
        const Command *misfit = find_misfit(run, model);
        if (!misfit && run.count > model.count && alike.frames.count > 0)
            misfit = run.items[run.count - model.count - 1];
        alike.misfit = misfit ? misfit : alike.misfit;
        for (size_t j = 0; misfit && alike.frames.count == 0 && j < run.count; j++) {
            if (run.items[j]->kind == COMMAND_UPLOAD)
                vec_push(arena, &set_up, run.items[j]);
        }
        if (misfit)
            continue;
        set_up = joined(arena, set_up, run.items, run.count - model.count);
        const Commands whole =
            joined(arena, set_up, &run.items[run.count - model.count], model.count);
        if (alike.frames.count == 0)
            alike.first = whole;
        vec_push(arena, &alike.frames, frame_of(arena, i + 1, whole));
    }
    if (alike.frames.count > 1)
        return alike;
    AlikeFrames one = frames_as_one(arena, recording);
    one.recorded = runs.count;
    one.misfit = alike.misfit;
    return one;
}
