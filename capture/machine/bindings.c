/* The textures that a draw samples. Those that are only bound stay out of it. */
#include "capture/machine/calls.h"
#include "core/pipeline/effects.h"

/* How many levels a look-up can reach, or 0 if the texture is incomplete. */
static int usable_levels(const TextureObject *object)
{
    if (!object->image)
        return 0;
    if (object->parameters.sampling.min_filter <= FILTER_LINEAR)
        return 1;
    const Texture *texture = &object->image->texture;
    int side = texture->width > texture->height ? texture->width : texture->height;
    if (texture->target == TARGET_3D && texture->depth > side)
        side = texture->depth;
    int levels = 0;
    for (; side > 0 && levels <= object->parameters.max_level; side /= 2) {
        if (!(object->levels >> (unsigned)levels++ & 1U))
            return 0;
    }
    return levels;
}

static const Problem *texture_problem(const TextureObject *object)
{
    const Problem *problem = object->problem;
    for (size_t i = 0; !problem && i < MAX_ODD_PARAMETERS; i++)
        problem = object->parameters.odd[i].problem;
    return problem || usable_levels(object) > 0 ? problem : object->early_level_problem;
}

TextureObject *fixed_texture(const ServerState *state, unsigned unit)
{
    static const TextureTarget by_priority[] = {TARGET_CUBE, TARGET_3D, TARGET_RECTANGLE, TARGET_2D,
                                                TARGET_1D};
    for (size_t i = 0; i < COUNT_OF(by_priority); i++) {
        TextureObject *object = state->texture.units[unit].bound[by_priority[i]];
        if (switch_find(&state->switches, gl_targets[by_priority[i]].value, unit) &&
            (texture_problem(object) || usable_levels(object) > 0))
            return object;
    }
    return NULL;
}

/* Resets the sampling parameters that cannot matter, so that like textures compare as equal. */
static Sampling effective_sampling(const TextureObject *object)
{
    Sampling sampling = object->parameters.sampling;
    const size_t rank = object->target == TARGET_1D ? 1 : object->target == TARGET_3D ? 3 : 2;
    bool has_border = false;
    for (size_t i = 0; i < 3; i++) {
        if (i >= rank)
            sampling.wrap[i] = sampling.wrap[0];
        has_border |= sampling.wrap[i] == WRAP_CLAMP || sampling.wrap[i] == WRAP_CLAMP_TO_BORDER;
    }
    for (size_t i = 0; i < 4; i++) {
        if (!has_border || !object->image->channels[i])
            sampling.border[i] = 0;
    }
    if (object->parameters.compares && object->image->texture.format == FORMAT_DEPTH)
        sampling.compare = object->parameters.compare;
    return sampling;
}

/* A program reads (0, 0, 0, 1) from an incomplete texture, as it does from an empty RGB one. */
static Image *black_image(Machine *machine, TextureTarget target)
{
    if (!machine->black[target])
        machine->black[target] = image_new(machine, "incomplete", target, FORMAT_RGB8, 1, 1);
    return machine->black[target];
}

/* A pipeline's generated mipmaps always follow level 0. For the draw that was added last. */
static const Problem *stale_mipmaps(Machine *machine, const Image *image)
{
    const Operations *operations = &machine->recording->operations;
    while (machine->followed_writes + 1 < operations->count) {
        const Effects effects =
            command_effects(&operations->items[machine->followed_writes++]->command);
        for (size_t i = 0; i < effects.count; i++) {
            if (effects.items[i].writes && effects.items[i].texture)
                image_of(effects.items[i].texture)->last_written = machine->followed_writes;
        }
    }
    if (image->last_written <= image->mipmaps_made)
        return NULL;
    const Operation *write = operations->items[image->last_written - 1];
    Problem *problem = arena_new(machine->arena, Problem);
    *problem =
        (Problem){write->call, write->function,
                  "it changes a texture whose generated mipmaps are then sampled as they were",
                  .source = write->command.source};
    return problem;
}

typedef struct Binder {
    Machine *machine;
    Operation *operation;
    VEC(Sampling) samplings;
} Binder;

static void bind(Binder *binder, Binding binding, TextureTarget target)
{
    Machine *machine = binder->machine;
    const Unit *unit = &machine->context->state.texture.units[binding.unit];
    const TextureObject *object = unit->bound[target];
    const int levels = usable_levels(object);
    Image *image = levels > 0 ? object->image : black_image(machine, target);
    operation_blame(binder->operation, texture_problem(object));
    for (size_t i = 0; i < MAX_ODD_PARAMETERS; i++)
        operation_blame(binder->operation, object->parameters.odd[i].problem);
    /* The level of detail chooses among the mipmaps, and between the two filters. */
    if (object->parameters.sampling.min_filter != object->parameters.sampling.mag_filter)
        binding.lod_bias = unit->lod_bias + object->parameters.lod_bias;
    if (levels > 1)
        operation_blame(binder->operation, image->mipmap_problem);
    if (levels > 1 && image->texture.generates_mipmaps)
        operation_blame(binder->operation, stale_mipmaps(machine, image));
    if (levels > image->texture.levels)
        image->texture.levels = levels;
    binding.texture = &image->texture;
    vec_push(machine->arena, &binder->operation->command.draw.bindings, binding);
    vec_push(machine->arena, &binder->samplings,
             levels > 0 ? effective_sampling(object) : (Sampling){0});
}

static void bind_fixed(Binder *binder, uint32_t *slots)
{
    const ServerState *state = &binder->machine->context->state;
    for (unsigned unit = 0; unit < MAX_TEXCOORDS; unit++) {
        const TextureObject *object = fixed_texture(state, unit);
        if (!object)
            continue;
        bind(binder, unit_fixed_binding(state, unit, binder->operation), object->target);
        *slots |= 1U << (SLOT_TEXCOORD + unit);
    }
}

static void bind_sampler(Binder *binder, const Call *call, const UniformVariable *sampler)
{
    Machine *machine = binder->machine;
    const Uniform *uniform = &sampler->uniform;
    for (size_t i = 0; i < uniform->count; i++) {
        const float unit = uniform->values ? uniform->values[i] : 0;
        if (!(unit >= 0 && unit < MAX_UNITS) || binder->samplings.count == MAX_UNITS) {
            operation_blame(
                binder->operation,
                problem_new(machine, call, "a pipeline has %d texture units", MAX_UNITS));
            return;
        }
        const char *name = sampler->is_array
                               ? arena_format(machine->arena, "%s[%zu]", uniform->name, i)
                               : uniform->name;
        bind(binder, (Binding){.unit = (unsigned)unit, .sampler = name}, sampler->target);
    }
}

void draw_bind_textures(Machine *machine, const Call *call, Operation *operation,
                        const StageCode *fragment, uint32_t *slots)
{
    Binder binder = {machine, operation, {0}};
    const Linked *glsl = glsl_in_use(machine);
    for (size_t i = 0; glsl && i < glsl->variables.count; i++) {
        if (glsl->variables.items[i]->is_sampler)
            bind_sampler(&binder, call, glsl->variables.items[i]);
    }
    for (size_t i = 0; fragment && i < fragment->units.count; i++)
        bind(&binder, (Binding){.unit = fragment->units.items[i].unit},
             fragment->units.items[i].target);
    if (!fragment)
        bind_fixed(&binder, slots);
    operation->samplings = binder.samplings.items;
}
