/* Holds each draw against what its program needs. */
#include "conformance/diagnose/precheck.h"

#include "conformance/diagnose/needs.h"
#include "core/pipeline/names.h"
#include "migrate/shared/vertices.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Checker {
    Arena *arena;
    Arena scratch;
    const Command *command;
    Hazards hazards;
    Map reported; /* so that a hazard of many draws is told once */
} Checker;

PRINTF_LIKE(4, 5)
static void report(Checker *checker, HazardKind kind, const char *hint, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *what = arena_vformat(&checker->scratch, format, args);
    va_end(args);
    const Command *command = checker->command;
    const char *message =
        arena_format(&checker->scratch, "program '%s': %s", command->draw.program->name, what);
    if (map_get(&checker->reported, message))
        return;
    map_put(&checker->scratch, &checker->reported, message, checker);
    Error error;
    error_set_at(&error, ERROR_INPUT, command->location, "%s", message);
    error_hint(&error, "%s", hint);
    vec_push(checker->arena, &checker->hazards,
             (Hazard){kind, command, arena_string(checker->arena, error.message)});
}

/* Which element, counted from the one that `setter` names, is the sampler; -1 if none is. */
static long element_from(const char *setter, const char *sampler)
{
    size_t base = strcspn(sampler, "[");
    if (strncmp(setter, sampler, base) != 0 || (setter[base] != '\0' && setter[base] != '['))
        return -1;
    return (sampler[base] ? strtol(sampler + base + 1, NULL, 10) : 0) -
           (setter[base] ? (long)(strtoul(setter + base + 1, NULL, 10) % INT_MAX) : 0);
}

/* A sampler that no binding and no uniform sets stays on unit 0. */
static bool find_unit(const Draw *draw, const SamplerNeed *need, unsigned *unit)
{
    *unit = need->unit;
    for (size_t i = 0; need->name && i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        if (binding->sampler && element_from(binding->sampler, need->name) == 0) {
            *unit = binding->unit;
            return true;
        }
    }
    for (size_t i = 0; need->name && i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        long element = element_from(uniform->name, need->name);
        if (uniform->type == UNIFORM_INT && element >= 0 && (size_t)element < uniform->count) {
            *unit = (unsigned)fminf(fmaxf(uniform->values[element], 0), MAX_UNITS);
            return true;
        }
    }
    return !need->name;
}

/* A unit has a texture for each target. This prefers the one that the look-up reaches. */
static const Texture *texture_on(const Draw *draw, unsigned unit, TextureTarget target)
{
    const Texture *found = NULL;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        if (binding->unit == unit && (!found || binding->texture->target == target))
            found = binding->texture;
    }
    return found;
}

static void check_feedback(Checker *checker, const Texture *texture)
{
    const Draw *draw = &checker->command->draw;
    bool written =
        texture == draw->depth_target && draw->depth_write && draw->depth_test != TEST_OFF;
    for (size_t i = 0; i < draw->target_count; i++)
        written = written || draw->targets[i] == texture;
    if (written)
        report(checker, HAZARD_FEEDBACK,
               "GL leaves the result undefined. Write a second texture, and swap the two.",
               "texture '%s' is read while it is written", texture->name);
}

static void check_texture(Checker *checker, const SamplerNeed *need, unsigned unit)
{
    const Texture *texture = texture_on(&checker->command->draw, unit, need->target);
    const char *who = need->name ? arena_format(&checker->scratch, "sampler '%s'", need->name)
                                 : arena_format(&checker->scratch, "texture[%u]", unit);
    if (!texture)
        report(checker, HAZARD_NO_TEXTURE, "It reads black. Bind a texture for it.",
               "%s is on unit %u, which has no texture", who, unit);
    else if (texture->target != need->target)
        report(checker, HAZARD_SAMPLER_TYPE,
               "It reads black. Change the look-up's type, or the texture's target.",
               "%s takes a %s texture, but '%s' is a %s texture", who,
               target_names.items[need->target], texture->name,
               target_names.items[texture->target]);
    else
        check_feedback(checker, texture);
}

static void check_samplers(Checker *checker, const Needs *needs)
{
    const Draw *draw = &checker->command->draw;
    const SamplerNeed *first_on_zero = NULL;
    bool first_was_set = false;
    for (size_t i = 0; i < needs->samplers.count; i++) {
        const SamplerNeed *need = &needs->samplers.items[i];
        unsigned unit = 0;
        bool was_set = find_unit(draw, need, &unit);
        if (need->name && unit == 0 && first_on_zero && !(was_set && first_was_set)) {
            report(checker, HAZARD_SHARED_UNIT,
                   "A sampler that is never set stays there. Give each its own unit.",
                   "samplers '%s' and '%s' are both on unit 0", first_on_zero->name, need->name);
            continue;
        }
        if (need->name && unit == 0 && !first_on_zero) {
            first_on_zero = need;
            first_was_set = was_set;
        }
        check_texture(checker, need, unit);
    }
    for (size_t i = 0; !draw->program->shaders[STAGE_FRAGMENT] && i < draw->bindings.count; i++)
        check_feedback(checker, draw->bindings.items[i].texture);
}

static bool is_supplied(const Draw *draw, Attribute attribute)
{
    const bool is_generated = attribute.kind == ATTRIBUTE_TEXCOORD &&
                              !draw->program->shaders[STAGE_VERTEX] &&
                              attribute.index < MAX_TEXCOORDS &&
                              texgen_used_lanes(draw->fixed.texgen[attribute.index]) > 0;
    /* Generic attribute 0 is the position. */
    return is_generated || draw_supplies(draw, attribute) ||
           (attribute.kind == ATTRIBUTE_GENERIC && attribute.index == 0);
}

static void check_attributes(Checker *checker, const Needs *needs)
{
    const Draw *draw = &checker->command->draw;
    for (size_t i = 0; i < needs->attributes.count; i++) {
        Attribute attribute = needs->attributes.items[i].attribute;
        if (!is_supplied(draw, attribute))
            report(checker, HAZARD_NO_ATTRIBUTE,
                   "It reads (0, 0, 0, 1). Add it to the geometry, or give the draw a constant for "
                   "it.",
                   "attribute '%s' is read but never supplied",
                   attribute_text(&checker->scratch, attribute));
    }
}

Hazards precheck_pipeline(Arena *arena, const Pipeline *pipeline)
{
    Checker checker = {.arena = arena};
    Needs *needs = arena_alloc(&checker.scratch, pipeline->programs.count, sizeof *needs);
    for (size_t i = 0; i < pipeline->programs.count; i++)
        needs[i] = program_needs(&checker.scratch, pipeline->programs.items[i]);
    Commands commands = pipeline_list_commands(&checker.scratch, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        checker.command = commands.items[i];
        if (checker.command->kind != COMMAND_DRAW)
            continue;
        check_samplers(&checker, &needs[checker.command->draw.program->index]);
        check_attributes(&checker, &needs[checker.command->draw.program->index]);
    }
    arena_free(&checker.scratch);
    return checker.hazards;
}

bool precheck_and_report(const Pipeline *pipeline)
{
    SCRATCH_ARENA(arena);
    Hazards hazards = precheck_pipeline(&arena, pipeline);
    for (size_t i = 0; i < hazards.count; i++)
        fprintf(stderr, "%s\n", hazards.items[i].message);
    return hazards.count == 0;
}
