/* Chooses each texture's encoding, and lays its channels out in RGBA8 planes. */
#include "migrate/steps/pack/packing.h"

#include "core/pipeline/effects.h"
#include "migrate/shared/rewrite.h"

/* What the choice needs to know of the textures that swaps join. */
typedef struct SwapGroup {
    const PackChoice *named;
    bool is_attached; /* to a framebuffer, by any command */
    bool is_blended;
    bool is_computed;      /* written by anything but copies from `source` */
    const Texture *source; /* of a copy into it */
} SwapGroup;

static void survey_command(SwapGroup *groups, const size_t *group_of, Command *command)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count && command->kind != COMMAND_SWAP; i++) {
        const TextureAccess *access = &effects.items[i];
        SwapGroup *group = &groups[group_of[access->texture->index]];
        /* At SC a copy becomes a draw, so its destination is attached too. */
        group->is_attached |= access->is_attached || command->kind == COMMAND_COPY;
        group->is_blended |= access->is_attached && command->kind == COMMAND_DRAW &&
                             command->draw.blend.source != BLEND_OFF;
        group->is_computed |= access->writes && command->kind != COMMAND_COPY;
    }
    if (command->kind == COMMAND_COPY) {
        SwapGroup *group = &groups[group_of[command->copy.destination->index]];
        group->is_computed |= group->source && group->source != command->copy.source;
        group->source = command->copy.source;
    }
}

static bool fail_no_such_texture(const Pipeline *pipeline, const char *name, Error *error)
{
    Text names = {.arena = pipeline->arena};
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        if (format_info(pipeline->textures.items[i]->format)->is_float)
            text_format(&names, " %s", pipeline->textures.items[i]->name);
    }
    error_set(error, ERROR_USAGE, "there is no float texture '%s' to pack", name);
    error_hint(error, "The float textures are:%s", names.size > 0 ? names.data : " none");
    return false;
}

static bool take_named_choices(const Pipeline *pipeline, const StepOptions *options,
                               SwapGroup *groups, const size_t *group_of, Error *error)
{
    for (size_t i = 0; i < options->packing.count; i++) {
        const PackChoice *choice = &options->packing.items[i];
        const Texture *texture =
            choice->texture ? pipeline_find_texture(pipeline, choice->texture) : NULL;
        if (!texture || !format_info(texture->format)->is_float) {
            if (choice->texture && !step_was_applied(STEP_PACK, pipeline))
                return fail_no_such_texture(pipeline, choice->texture, error);
            continue;
        }
        const PackChoice *other = groups[group_of[texture->index]].named;
        if (other && !string_equal(other->texture, choice->texture) &&
            (other->encoding != choice->encoding || other->scale != choice->scale))
            return refuse(error, texture->location, "Give both the same encoding.",
                          "'%s' and '%s' are swapped with each other, but packed differently",
                          other->texture, choice->texture);
        groups[group_of[texture->index]].named = choice;
    }
    return true;
}

/* NULL if the user gave none. */
static const PackChoice *default_choice(const StepOptions *options)
{
    const PackChoice *choice = NULL;
    for (size_t i = 0; i < options->packing.count; i++) {
        if (!options->packing.items[i].texture)
            choice = &options->packing.items[i];
    }
    return choice;
}

/* A filter that the extensions lack moves into the shader, and needs no packing. */
static bool can_stay_float(const SwapGroup *group, Features given)
{
    const Features needed = FEATURE(FLOAT_TEXTURES) |
                            (group->is_attached ? FEATURE(FLOAT_TARGETS) : 0) |
                            (group->is_blended ? FEATURE(FLOAT_BLENDING) : 0);
    return (given & needed) == needed;
}

/* A texture that only ever holds copies of another is packed as that one is. */
static const PackChoice *named_choice(const SwapGroup *groups, const size_t *group_of, size_t count,
                                      const Texture *texture)
{
    const SwapGroup *group = &groups[group_of[texture->index]];
    for (size_t hops = 0; hops < count && !group->named && !group->is_computed && group->source;
         hops++)
        group = &groups[group_of[group->source->index]];
    return group->named;
}

/* Both OpenGL ES 2.0 and SC 2.0 can sample RGB8, but need not render to it. */
static bool needs_packing(const Texture *texture, const SwapGroup *group)
{
    if (texture->format == FORMAT_RGB8)
        return group->is_attached;
    return texture->format != FORMAT_RGBA8 && texture->format != FORMAT_DEPTH;
}

bool packings_choose(Pipeline *pipeline, const StepOptions *options, Packings *packings,
                     Error *error)
{
    const size_t count = pipeline->textures.count;
    const size_t *group_of = texture_swap_groups(pipeline);
    SwapGroup *groups = arena_alloc(pipeline->arena, count, sizeof *groups);
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++)
        survey_command(groups, group_of, commands.items[i]);
    if (!take_named_choices(pipeline, options, groups, group_of, error))
        return false;

    *packings = (Packings){arena_alloc(pipeline->arena, count, sizeof(Packing)), count};
    for (size_t i = 0; i < count; i++) {
        Texture *texture = pipeline->textures.items[i];
        Packing *packing = &packings->items[i];
        *packing = (Packing){texture, .is_packed = needs_packing(texture, &groups[group_of[i]])};
        if (!format_info(texture->format)->is_float)
            continue;
        const PackChoice *named = named_choice(groups, group_of, count, texture);
        const PackChoice *chosen = named ? named : default_choice(options);
        const SwapGroup *group = &groups[group_of[i]];
        if (!chosen && can_stay_float(group, extension_features(options->extensions))) {
            packing->is_packed = texture->format == FORMAT_INTENSITY32F ||
                                 (group->is_attached && texture->format != FORMAT_RGBA32F);
            continue;
        }
        const PackChoice choice =
            chosen ? *chosen : (PackChoice){.encoding = ENCODING_FLOAT32, .scale = 1};
        packing->encoding = choice.encoding;
        packing->scale = choice.encoding == ENCODING_FIXED16 ? choice.scale : texture->scale;
    }
    return true;
}

Packing *packing_of(Packings packings, const Texture *texture)
{
    Packing *packing = texture->index < packings.count ? &packings.items[texture->index] : NULL;
    return packing && packing->texture == texture && packing->is_packed ? packing : NULL;
}

bool stays_float(Packings packings, const Texture *texture)
{
    return format_info(texture->format)->is_float &&
           !packing_is_encoded(packing_of(packings, texture));
}

bool packings_encode_alike(const Packing *a, const Packing *b)
{
    if (!packing_is_encoded(a) || !packing_is_encoded(b))
        return packing_is_encoded(a) == packing_is_encoded(b);
    return a->encoding == b->encoding && (a->encoding != ENCODING_FIXED16 || a->scale == b->scale);
}

Lanes plane_channels(const Packing *packing, int plane)
{
    const int lanes = encoding_lanes(packing->encoding);
    return (((1U << lanes) - 1) << (plane * lanes)) & ALL_LANES;
}

const char *channel_letters(Arena *arena, Lanes channels)
{
    Text letters = {.arena = arena};
    for (unsigned c = 0; c < 4; c++) {
        if ((channels >> c) & 1U)
            text_add_char(&letters, "rgba"[c]);
    }
    return text_string(&letters);
}

/* An origin names the texture as it was before any step. */
static void add_origins(Arena *arena, const Packing *packing, Texture *plane, Lanes channels)
{
    const Texture *texture = packing->texture;
    const int lanes = encoding_lanes(packing->encoding);
    for (int c = 0; c < 4; c++) {
        if (!((channels >> c) & 1U))
            continue;
        if (texture->origins.count == 0)
            vec_push(arena, &plane->origins, (TextureOrigin){texture->name, c, c % lanes, 0, 0});
        for (size_t i = 0; i < texture->origins.count; i++) {
            TextureOrigin origin = texture->origins.items[i];
            origin.lane = c % lanes;
            if (texture->origins.items[i].lane == c)
                vec_push(arena, &plane->origins, origin);
        }
    }
}

/* A lone plane takes the texture's name and place. */
static Texture *add_plane(Pipeline *pipeline, const Packing *packing, Lanes channels)
{
    Arena *arena = pipeline->arena;
    const Texture *texture = packing->texture;
    if (channels != packing->needed) {
        const char *letters = channel_letters(arena, channels);
        return texture_add_like(pipeline, arena_format(arena, "%s_%s", texture->name, letters),
                                texture);
    }
    Texture *plane = arena_copy(arena, texture, sizeof *texture);
    plane->origins.items = NULL;
    plane->origins.count = plane->origins.capacity = 0;
    pipeline->textures.items[texture->index] = plane;
    return plane;
}

void packing_add_planes(Pipeline *pipeline, Packing *packing)
{
    for (int p = 0; p < 4; p++) {
        const Lanes channels = plane_channels(packing, p) & packing->needed;
        if (!channels)
            continue;
        Texture *plane = add_plane(pipeline, packing, channels);
        const bool is_float = format_info(plane->format)->is_float && !packing_is_encoded(packing);
        plane->format = is_float ? FORMAT_RGBA32F : FORMAT_RGBA8;
        plane->encoding = packing->encoding;
        plane->scale = packing_is_encoded(packing) ? packing->scale : plane->scale;
        if (packing_is_encoded(packing))
            add_origins(pipeline->arena, packing, plane, channels);
        else
            plane->origins = packing->texture->origins;
        packing->planes[p] = plane;
    }
}

Lanes stored_channels(const Texture *texture)
{
    Lanes channels = 0;
    for (unsigned c = 0; c < 4; c++)
        channels |= (Lanes)format_info(texture->format)->stored[c] << c;
    return channels;
}

Lanes sampled_channels(const Texture *texture, Lanes lanes)
{
    Lanes channels = 0;
    for (unsigned lane = 0; lane < 4; lane++) {
        const int channel = format_info(texture->format)->sampled[lane];
        if (((lanes >> lane) & 1U) && channel >= 0)
            channels |= 1U << channel;
    }
    return channels;
}

Lanes written_channels(const Packing *packing, const bool mask[4])
{
    Lanes channels = 0;
    for (unsigned c = 0; c < 4; c++)
        channels |= (Lanes)mask[c] << c;
    return channels & packing->needed & stored_channels(packing->texture);
}

void plane_mask(const Packing *packing, int plane, Lanes channels, bool mask[4])
{
    const int lanes = encoding_lanes(packing->encoding);
    for (int byte = 0; byte < 4; byte++)
        mask[byte] = (channels >> (plane * lanes + byte * lanes / 4)) & 1U;
}
