/* Moves the addressing and filtering of textures into the shaders that read them. */
#include "migrate/shared/bindings.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/sampling/lookups.h"
#include "migrate/shared/sampling/ruler.h"

#include <string.h>

typedef struct Moving {
    Variants *variants;
    const SamplingMethod *methods;
    size_t texture_count; /* of `methods` */
    SamplingLibraries libraries;
    Rulers rulers;
    bool filters;
    bool filters_floats;
    bool chooses_layers;
    size_t two_filter_rectangles; /* look-ups of them, by draw */
} Moving;

/* The border colour as a look-up gives it: in the format's channels, and clamped unless float. */
static const Formula *border_color(Arena *arena, const Texture *texture)
{
    const FormatInfo *format = format_info(texture->format);
    const Formula *border = texture_border(arena, texture), *channels[4];
    for (size_t c = 0; c < 4; c++) {
        const int channel = format->sampled[c];
        channels[c] = channel >= 0 ? formula_item(arena, border, (size_t)channel)
                                   : formula_number(arena, channel == CHANNEL_ONE);
    }
    const Formula *color = formula_apply(arena, FORMULA_LIST, channels, 4);
    return format->is_float ? color : formula_clamped(arena, color, 0, 1);
}

static bool supply_parts(Moving *moving, Command *command, const SamplerChange *change,
                         Error *error)
{
    Arena *arena = moving->variants->pipeline->arena;
    const Treatment *treatment = change->plan.data;
    const Texture *texture = treatment->texture;
    const char *const *name = &change->names[1];
    draw_set_uniform(arena, &command->draw, *name++, 2, 1, texture_size(arena, texture));
    if (treatment->method != SAMPLING_IN_SHADER)
        return true;
    const StackUniforms stack = stack_uniforms(sampling_stack(texture), 1, 1);
    if (sampling_has_layers(texture))
        draw_set_floats(arena, &command->draw, *name++, 4, 1, stack.layers);
    if (sampling_meets_border(texture))
        draw_set_uniform(arena, &command->draw, *name++, 4, 1, border_color(arena, texture));
    if (!sampling_needs_ruler(texture))
        return true;
    Texture *ruler = ruler_for(&moving->rulers, texture, command, error);
    if (!ruler)
        return false;
    draw_bind(arena, &command->draw, *name++, ruler);
    const double levels[] = {ruler->levels - 1, ruler->width};
    const Formula *rows = texture->levels > 1
                              ? formula_number(arena, stack.levels[2])
                              : formula_item(arena, texture_size(arena, texture), 1);
    draw_set_uniform(arena, &command->draw, *name, 3, 1,
                     FORMULA(arena, LIST, formula_constant(arena, levels, 2), rows));
    return true;
}

static SamplingMethod method_of(const Moving *moving, const Texture *texture)
{
    return texture->index < moving->texture_count ? moving->methods[texture->index] : SAMPLING_KEPT;
}

static bool is_shadow(const Parsed *parsed, const char *sampler)
{
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        if (strcmp(parsed->uniforms.items[i]->name, sampler) == 0)
            return parsed->uniforms.items[i]->type.shadow;
    }
    return false;
}

static bool is_concerned(const Moving *moving, const Draw *draw, const Parsed *parsed)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (method_of(moving, draw->bindings.items[i].texture) != SAMPLING_KEPT)
            return true;
    }
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        const Type type = parsed->uniforms.items[i]->type;
        if (type.base == TYPE_SAMPLER && type.target == TARGET_RECTANGLE)
            return true;
    }
    return false;
}

static bool move_in_draw(Moving *moving, Command *command, Error *error)
{
    Variants *variants = moving->variants;
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed || !is_concerned(moving, draw, parsed))
        return parsed != NULL;
    if (!bindings_settle(variants, command, error))
        return false;
    parsed = variants_read(variants, draw->program, error);
    SamplerChanges changes = {0};
    for (size_t i = 0; parsed && i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const SamplingMethod method = method_of(moving, binding->texture);
        if (method == SAMPLING_KEPT)
            continue;
        command->may_round |=
            sampling_interpolates(binding->texture) || sampling_has_mipmaps(binding->texture);
        moving->filters |= command->may_round;
        moving->chooses_layers |= sampling_has_layers(binding->texture);
        command->may_round |= sampling_has_layers(binding->texture);
        moving->filters_floats |= sampling_interpolates(binding->texture) &&
                                  format_info(binding->texture->format)->is_float;
        moving->two_filter_rectangles +=
            binding->texture->target == TARGET_RECTANGLE && sampling_needs_ruler(binding->texture);
        const SamplerPlan plan =
            lookups_plan(arena, method, binding->texture, is_shadow(parsed, binding->sampler));
        vec_push(arena, &changes, (SamplerChange){binding->sampler, .plan = plan});
    }
    if (!samplers_replace_in_draw(variants, draw, changes, lookups_rewrite, &moving->libraries,
                                  error))
        return false;
    for (size_t i = 0; i < changes.count; i++) {
        if (!supply_parts(moving, command, &changes.items[i], error))
            return false;
    }
    return variants_assign(variants, draw, draw->program, error);
}

static bool is_stacked(const Moving *moving, const Texture *texture)
{
    return method_of(moving, texture) == SAMPLING_IN_SHADER &&
           (texture->levels > 1 || sampling_has_layers(texture));
}

static void keep_inside(Draw *draw, const Texture *target)
{
    Rect *box = &draw->scissor;
    if (!draw->has_scissor)
        *box = texture_rect(target);
    draw->has_scissor = true;
    if (box->y + box->height > target->height)
        box->height = box->y < target->height ? target->height - box->y : 0;
}

/* Sends a level's texels to its rows of the stack, and keeps draws out of them. */
static bool address_stack(const Moving *moving, Command *command, Error *error)
{
    if (command->kind == COMMAND_UPLOAD && is_stacked(moving, command->transfer.texture)) {
        Transfer *upload = &command->transfer;
        const StackPlace place =
            stack_place(sampling_stack(upload->texture), upload->layer, upload->level);
        upload->region.x += place.x;
        upload->region.y += place.y;
        upload->level = upload->layer = 0;
    }
    Draw *draw = &command->draw;
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < draw->bindings.count; i++) {
        const Texture *texture = draw->bindings.items[i].texture;
        if (texture->generates_mipmaps && texture->levels > 1 && is_stacked(moving, texture))
            return refuse(
                error, command->location,
                "Give it 8-bit texels, sides that are powers of two and no border, or upload its "
                "levels.",
                "the shader must filter '%s' by itself, so the driver cannot generate its mipmaps",
                texture->name);
    }
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < draw->target_count; i++) {
        if (!is_stacked(moving, draw->targets[i]))
            continue;
        if (draw->depth_target || draw->target_count > 1)
            return refuse(error, command->location,
                          "Draw into a texture with no mipmaps, and copy that into this one.",
                          "'%s' must hold its mipmaps in one larger image, so it cannot share a "
                          "draw with other targets",
                          draw->targets[i]->name);
        keep_inside(draw, draw->targets[i]);
    }
    return true;
}

static void simplify_texture(const Moving *moving, Texture *texture)
{
    const SamplingMethod method = method_of(moving, texture);
    if (method == SAMPLING_KEPT)
        return;
    if (is_stacked(moving, texture)) {
        const bool is_own_origin = texture->origins.count == 0;
        for (int c = 0; is_own_origin && c < encoding_lanes(texture->encoding); c++)
            vec_push(moving->variants->pipeline->arena, &texture->origins,
                     (TextureOrigin){texture->name, c, c, 0, 0});
        const StackPlace extent = stack_extent(sampling_stack(texture));
        texture->width = extent.x;
        texture->height = extent.y;
        texture->levels = texture->depth = 1;
        texture->generates_mipmaps = false;
    }
    texture->target = TARGET_2D;
    if (method == SAMPLING_IN_SHADER)
        sampling_reset(texture);
}

bool sampling_move(Variants *variants, const SamplingMethod *methods, StepReport *report,
                   Error *error)
{
    Pipeline *pipeline = variants->pipeline;
    Moving moving = {variants, methods, .texture_count = pipeline->textures.count,
                     .libraries = {.arena = pipeline->arena}, .rulers = {.pipeline = pipeline}};
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        if (!address_stack(&moving, command, error) ||
            (command->kind == COMMAND_DRAW && !move_in_draw(&moving, command, error)))
            return false;
    }
    for (size_t i = 0; i < moving.texture_count; i++)
        simplify_texture(&moving, pipeline->textures.items[i]);
    commands_prepend(pipeline, moving.rulers.uploads);
    note_change(
        pipeline, report, moving.two_filter_rectangles, "rectangle",
        "two filters, of which Mesa always takes the first; if results differ, give it one");
    /* A driver's weights may have only 8 bits, along each of two axes. That errs by up to 2^-8 of
     * the difference between texels, which in noise is up to 16 times their typical size. */
    if (moving.filters)
        note_rounding(pipeline, report,
                      (Rounding){.levels = 2,
                                 .typical = moving.filters_floats ? 0x1p-4 : 0,
                                 .relative = 0x1p-7},
                      "GL leaves the weights of linear filters and mipmaps to the driver");
    if (moving.chooses_layers)
        note_rounding(pipeline, report, (Rounding){.flips = 2},
                      "a look-up on the edge between two texels or faces can go to either");
    return true;
}
