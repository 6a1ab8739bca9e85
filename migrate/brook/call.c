#include "migrate/brook/call.h"

#include "migrate/shared/rewrite.h"
#include "runtime/brook/shapes.h"

typedef struct CallMatcher {
    Pipeline *pipeline;
    Arena *arena;
    const Kernel *kernel;
    const Command *command;
    Commands *uploads;
    Error *error;
    size_t listed;  /* textures that were taken by their place in the list */
    size_t targets; /* likewise */
    Strings known;  /* the names that the draw may use */
} CallMatcher;

static bool holds_bytes(KernelType type)
{
    return type.base == KERNEL_CHAR || type.base == KERNEL_UCHAR;
}

Texture *call_add_texture(Pipeline *pipeline, const char *name, KernelType type,
                          const Formula *size)
{
    Texture *texture = pipeline_add_texture(
        pipeline, name, TARGET_RECTANGLE, holds_bytes(type) ? FORMAT_RGBA8 : FORMAT_RGBA32F, 1, 1);
    texture_put_size(texture, size);
    return texture;
}

/* NULL if the draw does not give it. */
static const Formula *take_uniform(CallMatcher *matcher, const char *name)
{
    vec_push(matcher->arena, &matcher->known, name);
    return draw_get(matcher->arena, &matcher->command->draw, SITE(UNIFORM, .name = name));
}

static bool require_numbers(const CallMatcher *matcher, const char *name, const Formula *given,
                            size_t count)
{
    return (given && given->size == count) ||
           fail_at(matcher->error, ERROR_INPUT, matcher->command->location,
                   "the kernel '%s' needs %zu number%s for '%s' among the draw's uniforms",
                   matcher->kernel->name, count, plural(count), name);
}

static const char *part_key(const CallMatcher *matcher, const CallOperand *operand, size_t part)
{
    return arena_format(matcher->arena, "%s%s", operand->parameter->name,
                        operand->parts.items[part].path);
}

static bool match_constant(CallMatcher *matcher, CallOperand *operand)
{
    for (size_t i = 0; i < operand->parts.count; i++) {
        const KernelType type = operand->parts.items[i].type;
        const char *name = part_key(matcher, operand, i);
        const Formula *value = operand->values[i] = take_uniform(matcher, name);
        if (!require_numbers(matcher, name, value, type.lanes))
            return false;
        if (kernel_base_is_whole(type.base) && !value->is_whole)
            return fail_at(matcher->error, ERROR_INPUT, matcher->command->location,
                           "'%s' is of type %s, so it takes whole numbers", name,
                           kernel_type_name(matcher->arena, type));
    }
    return true;
}

static Texture *take_texture(CallMatcher *matcher, const char *name, bool is_target)
{
    const Draw *draw = &matcher->command->draw;
    if (is_target)
        return matcher->targets < draw->target_count ? draw->targets[matcher->targets++] : NULL;
    vec_push(matcher->arena, &matcher->known, name);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (string_equal(draw->bindings.items[i].sampler, name))
            return draw->bindings.items[i].texture;
    }
    const bool is_next =
        matcher->listed < draw->bindings.count && !draw->bindings.items[matcher->listed].sampler;
    return is_next ? draw->bindings.items[matcher->listed++].texture : NULL;
}

static unsigned lanes_held(const Texture *texture)
{
    unsigned lanes = 4;
    while (lanes > 0 && format_info(texture->format)->sampled[lanes - 1] < 0)
        lanes--;
    return lanes;
}

static bool check_texture(const CallMatcher *matcher, const CallOperand *operand, size_t part)
{
    const Texture *texture = operand->textures[part];
    const KernelType type = operand->parts.items[part].type;
    const bool is_float = format_info(texture->format)->is_float;
    const Location place = matcher->command->location;
    const char *name = part_key(matcher, operand, part);
    if (texture->target != TARGET_RECTANGLE || texture->format == FORMAT_DEPTH)
        return refuse(matcher->error, place,
                      "Leave out the texture's `target`, or copy it to one that has none.",
                      "'%s' is no rectangle of colours, and a kernel's streams are", texture->name);
    const bool fits = holds_bytes(type) ? !is_float && encoding_lanes(texture->encoding) == 4
                                        : texture->encoding == ENCODING_NONE &&
                                              (is_float || !kernel_base_is_whole(type.base));
    if (!fits || lanes_held(texture) < type.lanes)
        return refuse(matcher->error, place,
                      "A char or uchar needs an 8-bit format, and an int a float one. A float or "
                      "fixed takes either. Each lane needs a channel.",
                      "'%s' cannot hold '%s', which is of type %s", texture->name, name,
                      kernel_type_name(matcher->arena, type));
    return role_is_written(operand->parameter->role) ||
           formulas_equal(texture_size(matcher->arena, texture),
                          texture_size(matcher->arena, operand->textures[0])) ||
           fail_at(matcher->error, ERROR_INPUT, place, "the textures of '%s' differ in size",
                   operand->parameter->name);
}

/* The iterator has the output's size. Its values come from the CPU, as the run time's do. */
static bool make_iterator(CallMatcher *matcher, CallOperand *operand, const Formula *ends)
{
    Arena *arena = matcher->arena;
    const KernelVariable *parameter = operand->parameter;
    const size_t lanes = parameter->type.lanes;
    const Formula *size =
        formula_slice(arena, draw_get(arena, &matcher->command->draw, SITE(VIEWPORT)), 2, 2);
    if (!require_numbers(matcher, parameter->name, ends, 2 * lanes))
        return false;
    if (formula_varies(size) || formula_varies(ends) || parameter->type.base != KERNEL_FLOAT)
        return refuse(
            matcher->error, matcher->command->location, "Compute it from `indexof` in the kernel.",
            "the iterator '%s' is not of floats, or depends on a parameter", parameter->name);
    const size_t width = (size_t)size->value[0];
    const size_t height = (size_t)size->value[1];
    Array *array =
        array_new(arena, ELEMENT_FLOAT32, (Shape){3, {height, width, lanes}}, matcher->error);
    if (!array)
        return false;
    for (size_t i = 0; i < array_scalars(array); i++) {
        const size_t lane = i % lanes;
        const bool is_along = height == 1 || lane == 0;
        const size_t index = is_along ? i / lanes % width : lane == 1 ? i / lanes / width : 0;
        array_set(array, i,
                  brook_ramp((float)ends->value[lane], (float)ends->value[lanes + lane],
                             (long)index, (long)(is_along ? width : height)));
    }
    const char *name = arena_format(arena, "%.100s_ramp", parameter->name);
    Port *port =
        pipeline_add_port(matcher->pipeline, name, PORT_CONSTANT, array->type, array->shape);
    port->data = array;
    Texture *texture = operand->textures[0] =
        call_add_texture(matcher->pipeline, name, parameter->type, size);
    pipeline_add_command(matcher->pipeline, matcher->uploads, COMMAND_UPLOAD)->transfer =
        (Transfer){port, texture, texture_rect(texture),
                   .layout = layout_packed((int)width, (int)lanes)};
    return true;
}

static bool match_domain(CallMatcher *matcher, CallOperand *operand)
{
    Arena *arena = matcher->arena;
    const char *name = arena_format(arena, "%s.domain", operand->parameter->name);
    const Formula *domain = take_uniform(matcher, name);
    operand->is_whole = !domain;
    operand->domain = domain ? domain : texture_whole(arena, operand->textures[0]);
    if (!domain)
        return true;
    if (!require_numbers(matcher, name, domain, 4))
        return false;
    const Formula *corner = formula_slice(arena, domain, 0, 2);
    const Formula *size = formula_slice(arena, domain, 2, 2);
    const Formula *spare = FORMULA(arena, SUBTRACT, texture_size(arena, operand->textures[0]),
                                   FORMULA(arena, ADD, corner, size));
    const Formula *margins = FORMULA(arena, LIST, corner, spare,
                                     FORMULA(arena, SUBTRACT, size, formula_number(arena, 1)));
    for (size_t i = 0; i < margins->size; i++) {
        if (margins->value[i] < 0 || !domain->is_whole)
            return fail_at(matcher->error, ERROR_INPUT, matcher->command->location,
                           "'%s' must be whole numbers [x, y, width, height] inside '%s'", name,
                           operand->textures[0]->name);
        pipeline_assume(matcher->pipeline, formula_item(arena, margins, i), 0,
                        PIPELINE_MAX_TEXTURE_SIZE, matcher->command->origin,
                        "a domain lies inside its stream");
    }
    return true;
}

static bool match_stream(CallMatcher *matcher, CallOperand *operand)
{
    const KernelVariable *parameter = operand->parameter;
    const bool is_target = role_is_written(parameter->role);
    const Formula *ends =
        parameter->role == ROLE_ITERATOR ? take_uniform(matcher, parameter->name) : NULL;
    if (ends && !make_iterator(matcher, operand, ends))
        return false;
    for (size_t i = 0; !ends && i < operand->parts.count; i++) {
        const char *name = part_key(matcher, operand, i);
        operand->textures[i] = take_texture(matcher, name, is_target);
        if (!operand->textures[i])
            return fail_at(matcher->error, ERROR_INPUT, matcher->command->location,
                           "the kernel '%s' needs a texture for '%s' under `%s`",
                           matcher->kernel->name, name, is_target ? "to" : "textures");
        if (!check_texture(matcher, operand, i))
            return false;
    }
    if (is_target)
        operand->domain = draw_get(matcher->arena, &matcher->command->draw, SITE(VIEWPORT));
    return is_target || match_domain(matcher, operand);
}

static bool check_leftovers(const CallMatcher *matcher)
{
    const Draw *draw = &matcher->command->draw;
    const Location place = matcher->command->location;
    bool has_extra = matcher->targets < draw->target_count;
    for (size_t i = 0; i < draw->bindings.count + draw->uniforms.count; i++) {
        const bool is_binding = i < draw->bindings.count;
        const char *name = is_binding ? draw->bindings.items[i].sampler
                                      : draw->uniforms.items[i - draw->bindings.count].name;
        has_extra |= !name && i >= matcher->listed;
        if (name && !strings_contain(&matcher->known, name))
            return fail_at(matcher->error, ERROR_INPUT, place,
                           "the kernel '%s' has no parameter '%s'", matcher->kernel->name, name);
    }
    return !has_extra ||
           fail_at(matcher->error, ERROR_INPUT, place,
                   "the draw has more textures than the kernel '%s' takes", matcher->kernel->name);
}

CallOperand *call_match(Pipeline *pipeline, const Kernel *kernel, const Command *command,
                        Commands *uploads, Error *error)
{
    Arena *arena = pipeline->arena;
    CallMatcher matcher = {pipeline, arena, kernel, command, uploads, .error = error};
    CallOperand *operands = arena_alloc(arena, kernel->parameter_count, sizeof *operands);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        CallOperand *operand = &operands[i];
        operand->parameter = kernel->variables.items[i];
        operand->parts = kernel_type_parts(arena, operand->parameter->type);
        operand->textures = arena_alloc(arena, operand->parts.count, sizeof(Texture *));
        operand->values = arena_alloc(arena, operand->parts.count, sizeof(Formula *));
        if (!(operand->parameter->role == ROLE_CONSTANT ? match_constant : match_stream)(&matcher,
                                                                                         operand))
            return NULL;
    }
    return check_leftovers(&matcher) ? operands : NULL;
}
