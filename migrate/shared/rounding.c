#include "migrate/shared/rounding.h"

#include "core/level/texels.h"
#include "core/pipeline/effects.h"
#include "migrate/shared/rewrite.h"

#include <math.h>

void note_rounding(Pipeline *pipeline, StepReport *report, Rounding rounding, const char *reason)
{
    const char *line = arena_format(pipeline->arena, "may round differently: %s", reason);
    report->rounding = (Rounding){fmax(report->rounding.units, rounding.units),
                                  fmax(report->rounding.levels, rounding.levels),
                                  fmax(report->rounding.typical, rounding.typical),
                                  fmax(report->rounding.relative, rounding.relative),
                                  fmax(report->rounding.flips, rounding.flips),
                                  fmax(report->rounding.coverage, rounding.coverage)};
    vec_push(pipeline->arena, &report->changes, line);
    note_for_reader(pipeline, arena_format(pipeline->arena, "results %s", line));
}

void rounding_forget(Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++)
        commands.items[i]->may_round = false;
}

static const double byte_level = 1.0 / UINT8_MAX;

/* How far the values of one texture may have moved. */
typedef struct Drift {
    bool is_reached; /* by a marked command */
    double absolute;
} Drift;

typedef struct Drifting {
    Rounding rounding;
    Drift *textures;
    Tolerance *ports;
    double total; /* of all roundings so far, which caps a sum that counts one of them twice */
} Drifting;

static bool holds_bytes(const Texture *texture)
{
    return texture->encoding == ENCODING_NONE && texture->format != FORMAT_DEPTH &&
           !format_info(texture->format)->is_float;
}

/* The errors of all that the command reads add up. */
static Drift drift_of_sources(Drifting *drifting, const Command *command, const Effects *effects)
{
    Drift drift = {.is_reached = command->may_round};
    double own = 0;
    for (size_t i = 0; i < effects->count; i++) {
        const Texture *texture = effects->items[i].texture;
        if (!effects->items[i].reads)
            continue;
        drift.is_reached |= drifting->textures[texture->index].is_reached;
        /* A test against depths passes no error of a colour on. */
        if (texture->format != FORMAT_DEPTH || command->kind != COMMAND_DRAW ||
            !effects->items[i].is_attached)
            drift.absolute += drifting->textures[texture->index].absolute;
        if (command->may_round && command->kind == COMMAND_DRAW && holds_bytes(texture))
            own = drifting->rounding.levels * byte_level;
    }
    drifting->total += own;
    drift.absolute = fmin(drift.absolute + own, drifting->total);
    return drift;
}

/* What storing adds to an error. A value that has moved at all may land on the next step. */
static double storing_error(const Drifting *drifting, const Command *command,
                            const Texture *texture, double error)
{
    const bool is_fixed = texture->encoding == ENCODING_FIXED16;
    if (command->kind == COMMAND_COPY || (!is_fixed && !holds_bytes(texture)))
        return 0;
    if (is_fixed && drifting->rounding.units > 0)
        return drifting->rounding.units * texture->scale;
    const double step = is_fixed ? texture->scale : byte_level;
    return fmax(ceil(error / step - 1e-9), 1) * step - error;
}

static void drift_into_port(Drifting *drifting, const Transfer *read, double error)
{
    const Ratio ratio = transfer_ratio(read);
    const double slots = holds_bytes(read->texture) ? error / byte_level
                         : read->texture->encoding == ENCODING_FIXED16
                             ? error / read->texture->scale
                             : error;
    const double moved = slots * ratio.array / ratio.slot;
    Tolerance *bound = &drifting->ports[read->port->index];
    bound->relative = drifting->rounding.relative;
    bound->flips = drifting->rounding.flips;
    bound->coverage = drifting->rounding.coverage;
    bound->absolute =
        fmax(bound->absolute,
             element_info(read->port->type)->is_integer ? fmax(ceil(moved - 1e-9), 1) : moved);
}

static bool follow_command(const Command *command, void *context)
{
    Drifting *drifting = context;
    if (command->kind == COMMAND_SWAP) {
        const Drift first = drifting->textures[command->swap.first->index];
        drifting->textures[command->swap.first->index] =
            drifting->textures[command->swap.second->index];
        drifting->textures[command->swap.second->index] = first;
        return true;
    }
    const Effects effects = command_effects(command);
    const Drift drift = drift_of_sources(drifting, command, &effects);
    if (drift.is_reached && command->kind == COMMAND_READ)
        drift_into_port(drifting, &command->transfer, drift.absolute);
    for (size_t i = 0; drift.is_reached && i < effects.count; i++) {
        const Texture *texture = effects.items[i].texture;
        if (!effects.items[i].writes)
            continue;
        const double added = storing_error(drifting, command, texture, drift.absolute);
        Drift *written = &drifting->textures[texture->index];
        *written = (Drift){true, fmax(written->absolute, drift.absolute + added)};
        drifting->total += added;
    }
    return true;
}

Tolerance *rounding_bounds(Arena *arena, const Pipeline *pipeline, Rounding rounding)
{
    Drifting drifting = {
        .rounding = rounding,
        .textures = arena_alloc(arena, pipeline->textures.count + 1, sizeof *drifting.textures),
        .ports = arena_alloc(arena, pipeline->ports.count + 1, sizeof *drifting.ports)};
    if (rounding.units > 0 || rounding.levels > 0 || rounding.relative > 0 || rounding.flips > 0 ||
        rounding.coverage > 0)
        pipeline_walk(pipeline, follow_command, &drifting);
    return drifting.ports;
}
