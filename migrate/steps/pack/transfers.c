/* Packs uploads, reads, clears, copies and swaps: one command for each plane. */
#include "migrate/steps/pack/transfers.h"

#include "migrate/shared/drawn_copy.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/pack/colors.h"

enum { ALPHA = 3, ALPHA_LANE = 1 << ALPHA };

typedef struct Converting {
    DrawnCopies copies;
    Packings packings;
    size_t count;
} Converting;

/* Whether a copy must become a draw. A copy gives what a look-up would, so planes are copied only
 * if they hold just that, and no channel is written that the destination does not store. */
static bool converts(Packings packings, const Copy *copy)
{
    const Packing *to = packing_of(packings, copy->destination);
    const Lanes given = stored_channels(copy->source);
    const Lanes taken = stored_channels(copy->destination);
    return !packings_encode_alike(packing_of(packings, copy->source), to) ||
           stays_float(packings, copy->source) != stays_float(packings, copy->destination) ||
           sampled_channels(copy->source, taken & ~given) ||
           (to && encoding_lanes(to->encoding) > 1 && (given & ~taken));
}

static bool draw_if_converting(Command *command, Commands *out, void *context, Error *error)
{
    (void)error;
    Converting *converting = context;
    Pipeline *pipeline = converting->copies.pipeline;
    if (command->kind != COMMAND_COPY || !converts(converting->packings, &command->copy)) {
        vec_push(pipeline->arena, out, command);
        return true;
    }
    Texture *source = command->copy.source;
    if (source->target != TARGET_2D || source->sampling.min_filter != FILTER_NEAREST ||
        source->sampling.mag_filter != FILTER_NEAREST) {
        Texture *plain =
            pipeline_add_texture(pipeline, arena_format(pipeline->arena, "%s_plain", source->name),
                                 TARGET_2D, source->format, source->width, source->height);
        plain->size_formula = source->size_formula;
        vec_push(pipeline->arena, out,
                 command_copy_for(pipeline, command, source, plain,
                                  command_get(pipeline->arena, command, SITE(REGION))));
        command->copy.source = plain;
    }
    vec_push(pipeline->arena, out, drawn_copy(&converting->copies, command));
    converting->count++;
    return true;
}

bool draw_converting_copies(Pipeline *pipeline, Packings packings, size_t *count, Error *error)
{
    Converting converting = {.copies.pipeline = pipeline,

                             .packings = packings};
    const bool ok = rewrite_commands(pipeline, draw_if_converting, &converting, error);
    *count = converting.count;
    return ok;
}

static void clear_planes(Pipeline *pipeline, const Packing *packing, const Command *command,
                         Lanes channels, Commands *out)
{
    for (int p = 0; p < 4; p++) {
        if (!(channels & plane_channels(packing, p)))
            continue;
        Command *part = pipeline_derive_command(pipeline, command);
        part->clear.texture = packing->planes[p];
        plane_mask(packing, p, channels, part->clear.mask);
        if (packing_is_encoded(packing))
            command_put(pipeline->arena, part, SITE(COLOR),
                        plane_color(pipeline->arena, packing, p,
                                    command_get(pipeline->arena, command, SITE(COLOR))));
        vec_push(pipeline->arena, out, part);
    }
}

static void set_alpha(Pipeline *pipeline, const Packing *packing, const Command *parent,
                      const Formula *region, Commands *out)
{
    Command *clear = command_for(pipeline, parent, COMMAND_CLEAR);
    clear->clear = (Clear){packing->texture, .value = {0, 0, 0, 1}};
    command_put(pipeline->arena, clear, SITE(REGION), region);
    clear_planes(pipeline, packing, clear, ALPHA_LANE, out);
}

static bool is_flat(const Texture *texture)
{
    return texture->target != TARGET_3D && texture->target != TARGET_CUBE;
}

/* An upload fills an encoded lane that it has no number for with 0, but an alpha must be 1. */
static bool upload_default_alpha(Pipeline *pipeline, const Packing *packing, const Command *command,
                                 Commands *out, Error *error)
{
    const Transfer *upload = &command->transfer;
    const bool stores = stored_channels(packing->texture) & ALPHA_LANE;
    const bool overwritten = stores || encoding_lanes(packing->encoding) > 1;
    if (!packing_is_encoded(packing) || !(packing->needed & ALPHA_LANE) || !overwritten ||
        (stores ? upload->layout.lane[ALPHA] != LANE_UNUSED : upload->level > 0))
        return true;
    if (upload->level > 0 || !is_flat(packing->texture))
        return refuse(error, command->location,
                      "Upload all four channels, or use a format with none.",
                      "the alpha of '%s' is used but not uploaded, and cannot be set to 1 here",
                      packing->texture->name);
    set_alpha(pipeline, packing, command, command_get(pipeline->arena, command, SITE(REGION)), out);
    return true;
}

static void transfer_planes(Pipeline *pipeline, const Packing *packing, const Command *command,
                            Commands *out)
{
    const bool is_upload = command->kind == COMMAND_UPLOAD;
    const Lanes moved =
        packing->needed & (is_upload ? stored_channels(packing->texture) : ALL_LANES);
    const int lanes = encoding_lanes(packing->encoding);
    for (int p = 0; p < 4; p++) {
        if (!(moved & plane_channels(packing, p)))
            continue;
        Command *part = pipeline_derive_command(pipeline, command);
        part->transfer.texture = packing->planes[p];
        bool has_numbers = false;
        for (int lane = 0; lane < 4; lane++) {
            const int channel = p * lanes + lane;
            const bool is_moved = lane < lanes && ((moved >> channel) & 1U);
            part->transfer.layout.lane[lane] =
                is_moved ? command->transfer.layout.lane[channel] : LANE_UNUSED;
            has_numbers = has_numbers || part->transfer.layout.lane[lane] != LANE_UNUSED;
        }
        if (is_upload || has_numbers)
            vec_push(pipeline->arena, out, part);
    }
}

static Texture *plane_or_self(const Packing *packing, Texture *texture, int plane)
{
    return packing ? packing->planes[plane] : plane == 0 ? texture : NULL;
}

/* Turns a copy or a swap into one command for each pair of planes. */
static void pair_planes(Pipeline *pipeline, Packings packings, Command *command, Commands *out)
{
    const bool is_copy = command->kind == COMMAND_COPY;
    Texture *from = is_copy ? command->copy.source : command->swap.first;
    Texture *to = is_copy ? command->copy.destination : command->swap.second;
    const Packing *packing = packing_of(packings, to);
    for (int p = 0; p < 4; p++) {
        Texture *first = plane_or_self(packing_of(packings, from), from, p);
        Texture *second = plane_or_self(packing, to, p);
        if (!first || !second ||
            (is_copy && packing && !(plane_channels(packing, p) & stored_channels(to))))
            continue;
        Command *part = pipeline_derive_command(pipeline, command);
        *(is_copy ? &part->copy.source : &part->swap.first) = first;
        *(is_copy ? &part->copy.destination : &part->swap.second) = second;
        vec_push(pipeline->arena, out, part);
    }
}

bool pack_transfer(Pipeline *pipeline, Packings packings, Command *command, Commands *out,
                   Error *error)
{
    if (command->kind == COMMAND_COPY || command->kind == COMMAND_SWAP) {
        pair_planes(pipeline, packings, command, out);
        return true;
    }
    const bool is_clear = command->kind == COMMAND_CLEAR;
    const Packing *packing =
        packing_of(packings, is_clear ? command->clear.texture : command->transfer.texture);
    if (!packing)
        vec_push(pipeline->arena, out, command);
    else if (is_clear)
        clear_planes(pipeline, packing, command, written_channels(packing, command->clear.mask),
                     out);
    else
        transfer_planes(pipeline, packing, command, out);
    return !packing || command->kind != COMMAND_UPLOAD ||
           upload_default_alpha(pipeline, packing, command, out, error);
}

void fill_missing_alphas(Pipeline *pipeline, Packings packings)
{
    Commands clears = {0};
    for (size_t i = 0; i < packings.count; i++) {
        const Packing *packing = &packings.items[i];
        const Texture *texture = packing->texture;
        if (packing->is_packed && (packing->needed & ALPHA_LANE & ~stored_channels(texture)) &&
            is_flat(texture))
            set_alpha(pipeline, packing, &(Command){.location = texture->location},
                      texture_whole(pipeline->arena, texture), &clears);
    }
    commands_prepend(pipeline, clears);
}
