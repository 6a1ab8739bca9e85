/* Divides a draw into parts that run one after another, so that no part sees what another wrote.
 *
 * No depth test on a shared buffer lets a later part pass exactly the fragments that the first one
 * did, and OpenGL ES 2.0 cannot copy depths. So each part has a buffer of its own. */
#include "migrate/shared/divide.h"

#include "core/pipeline/effects.h"

typedef struct Division {
    Pipeline *pipeline;
    CommandRewriter *divide;
    void *context;
    VEC(size_t) sizes; /* the number of parts of each draw that writes depth, in order */
    size_t width;      /* the largest of them */
    Texture **twins;   /* `width` for each depth texture, by its index */
    size_t draw;       /* how far the second round is in `sizes` */
    size_t part;
} Division;

static bool is_depth_writer(const Command *command)
{
    return command->kind == COMMAND_DRAW && draw_writes_depth(&command->draw);
}

static bool divide_and_count(Command *command, Commands *out, void *context, Error *error)
{
    Division *division = context;
    const size_t first = out->count;
    if (!division->divide(command, out, division->context, error))
        return false;
    size_t writers = 0;
    for (size_t i = first; i < out->count; i++)
        writers += is_depth_writer(out->items[i]);
    if (writers > 0)
        vec_push(division->pipeline->arena, &division->sizes, writers);
    if (writers > division->width)
        division->width = writers;
    return true;
}

static Texture *twin_of(Division *division, Texture *texture, size_t part)
{
    Pipeline *pipeline = division->pipeline;
    Texture **twin = &division->twins[texture->index * division->width + part];
    if (part > 0 && !*twin)
        *twin = texture_add_like(
            pipeline, arena_format(pipeline->arena, "%s_%zu", texture->name, part), texture);
    return part > 0 ? *twin : texture;
}

/* After the last part, the buffers that are left over get the same depths and no colour. */
static void spread_draw(Division *division, Command *command, Commands *out)
{
    Texture *depth = command->draw.depth_target;
    command->draw.depth_target = twin_of(division, depth, division->part++);
    if (division->part < division->sizes.items[division->draw])
        return;
    for (; division->part < division->width; division->part++) {
        Command *extra = pipeline_derive_command(division->pipeline, command);
        extra->draw.depth_target = twin_of(division, depth, division->part);
        extra->draw.target_count = 0;
        vec_push(division->pipeline->arena, out, extra);
    }
    division->draw++;
    division->part = 0;
}

static bool spread_depth(Command *command, Commands *out, void *context, Error *error)
{
    (void)error;
    Division *division = context;
    vec_push(division->pipeline->arena, out, command);
    if (is_depth_writer(command))
        spread_draw(division, command, out);
    if (command->kind == COMMAND_DRAW || command->kind == COMMAND_READ ||
        command_effects(command).items[0].texture->format != FORMAT_DEPTH)
        return true;
    for (size_t part = 1; part < division->width; part++) {
        Command *again = pipeline_derive_command(division->pipeline, command);
        const Effects effects = command_effects(again);
        for (size_t i = 0; i < effects.count; i++)
            *effects.items[i].slot = twin_of(division, effects.items[i].texture, part);
        vec_push(division->pipeline->arena, out, again);
    }
    return true;
}

bool divide_commands(Pipeline *pipeline, CommandRewriter *divide, void *context, StepReport *report,
                     Error *error)
{
    Division division = {.pipeline = pipeline, .divide = divide, .context = context};
    if (!rewrite_commands(pipeline, divide_and_count, &division, error))
        return false;
    if (division.width < 2)
        return true;
    const size_t textures = pipeline->textures.count;
    division.twins = arena_alloc(pipeline->arena, textures * division.width, sizeof(Texture *));
    if (!rewrite_commands(pipeline, spread_depth, &division, error))
        return false;
    note_change(pipeline, report, pipeline->textures.count - textures, "depth texture",
                "added, so that all parts of a draw pass the same depth test");
    return true;
}

static bool is_target(const Draw *draw, const Texture *texture)
{
    for (size_t i = 0; i < draw->target_count; i++) {
        if (draw->targets[i] == texture)
            return true;
    }
    return false;
}

static Texture *snapshot_of(Snapshots *snapshots, const Texture *texture)
{
    Arena *arena = snapshots->pipeline->arena;
    Texture *copy = map_get(&snapshots->copies, texture->name);
    if (!copy) {
        copy = texture_add_like(snapshots->pipeline,
                                arena_format(arena, "%s_before", texture->name), texture);
        map_put(arena, &snapshots->copies, texture->name, copy);
    }
    return copy;
}

bool snapshots_take(Snapshots *snapshots, Command *command, Commands *out, Error *error)
{
    Draw *draw = &command->draw;
    const size_t known = out->count;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Texture *texture = draw->bindings.items[i].texture;
        if (!is_target(draw, texture))
            continue;
        if (texture->levels > 1)
            return refuse(error, command->location, "Draw into a second texture, and swap the two.",
                          "the draw samples its own target '%s', which has mipmaps", texture->name);
        Texture *copy = snapshot_of(snapshots, texture);
        const Formula *whole = texture_whole(snapshots->pipeline->arena, texture);
        vec_push(snapshots->pipeline->arena, out,
                 command_copy_for(snapshots->pipeline, command, texture, copy, whole));
        for (size_t j = i; j < draw->bindings.count; j++) {
            if (draw->bindings.items[j].texture == texture)
                draw->bindings.items[j].texture = copy;
        }
    }
    snapshots->draws += out->count > known;
    return true;
}

void snapshots_note(const Snapshots *snapshots, StepReport *report)
{
    note_change(snapshots->pipeline, report, snapshots->draws, "draw",
                "sampled its own target, and now samples a copy");
}
