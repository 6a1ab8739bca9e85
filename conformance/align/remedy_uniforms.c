/* Tries the original's uniforms and parameters in a wrong pass of the port. */
#include "conformance/align/remedy.h"

#include "core/pipeline/names.h"

#include <string.h>

enum { MAX_FOR_UNIFORMS = 24, MAX_SHOWN = 4 };

/* A uniform, or a parameter of assembly. */
typedef struct DrawConstant {
    const char *name;
    const float *values;
    size_t size;
} DrawConstant;

static size_t constant_count(const Draw *draw)
{
    return draw->uniforms.count + draw->parameters.count;
}

static DrawConstant constant_at(Arena *arena, const Draw *draw, size_t index)
{
    if (index < draw->uniforms.count) {
        const Uniform *uniform = &draw->uniforms.items[index];
        return (DrawConstant){uniform->name, uniform->values,
                              (size_t)uniform->rows * uniform->columns * uniform->count};
    }
    const Parameter *parameter = &draw->parameters.items[index - draw->uniforms.count];
    return (DrawConstant){
        arena_format(arena, "%s program.%s[%u]", stage_names.items[parameter->stage],
                     parameter->bank == PARAMETER_LOCAL ? "local" : "env", parameter->index),
        parameter->value, 4};
}

static void set_constant(Draw *draw, size_t index, const float *values)
{
    if (index < draw->uniforms.count)
        draw->uniforms.items[index].values = values;
    else
        memcpy(draw->parameters.items[index - draw->uniforms.count].value, values,
               4 * sizeof(float));
}

static const char *values_text(Arena *arena, const float *values, size_t size, size_t first)
{
    Text text = {.arena = arena};
    text_add(&text, first > 0 ? "(..., " : size > 1 ? "(" : "");
    for (size_t i = first; i < size && i < first + MAX_SHOWN; i++) {
        text_add(&text, i > first ? ", " : "");
        text_add_float(&text, values[i]);
    }
    text_add(&text, size > first + MAX_SHOWN ? ", ...)" : size > 1 ? ")" : "");
    return text_string(&text);
}

static const char *try_value(RemedyTrial *trial, size_t index, const float *values, size_t size)
{
    Arena *arena = trial->arena;
    const DrawConstant own = constant_at(arena, trial->draw, index);
    if (size != own.size)
        return NULL;
    size_t first = 0;
    while (first < size && own.values[first] == values[first])
        first++;
    if (first == size)
        return NULL;
    set_constant(remedy_begin(trial), index, values);
    first -= first % MAX_SHOWN;
    return remedy_succeeds(trial)
               ? arena_format(arena, "a wrong uniform: '%s' is %s. With %s", own.name,
                              values_text(arena, own.values, own.size, first),
                              values_text(arena, values, own.size, first))
               : NULL;
}

/* Where the port has the constant of this name, or the number of its constants. */
static size_t find_constant(RemedyTrial *trial, const char *name)
{
    Arena scratch = {0};
    size_t index = 0;
    while (index < constant_count(trial->draw) &&
           !string_equal(constant_at(&scratch, trial->draw, index).name, name))
        index++;
    arena_free(&scratch);
    return index;
}

/* One that the port has under the same name, or else has never set. */
static const char *try_namesake(RemedyTrial *trial, size_t index)
{
    Arena *arena = trial->arena;
    const Draw *original = trial->original;
    const DrawConstant due = constant_at(arena, original, index);
    const size_t own = find_constant(trial, due.name);
    if (own < constant_count(trial->draw))
        return try_value(trial, own, due.values, due.size);
    const Shader *fragment = trial->draw->program->shaders[STAGE_FRAGMENT];
    const bool is_uniform = index < original->uniforms.count;
    if (!fragment || (fragment->language != LANGUAGE_ARB) != is_uniform)
        return NULL;
    Draw *draw = remedy_begin(trial);
    if (is_uniform)
        vec_push(&trial->scratch, &draw->uniforms, original->uniforms.items[index]);
    else
        vec_push(&trial->scratch, &draw->parameters,
                 original->parameters.items[index - original->uniforms.count]);
    return remedy_succeeds(trial)
               ? arena_format(arena, "a wrong uniform: '%s' is never set. With %s", due.name,
                              values_text(arena, due.values, due.size, 0))
               : NULL;
}

/* Under another name: as it is, one item of it, or in 0..1 where the original counts texels. */
static const char *try_renamed(RemedyTrial *trial, size_t own, DrawConstant due)
{
    const size_t size = constant_at(trial->arena, trial->draw, own).size;
    const char *text = NULL;
    for (size_t first = 0; !text && first + size <= due.size && first < 4; first += size)
        text = try_value(trial, own, due.values + first, size);
    if (text || size != 2 || due.size < 2 || trial->draw->bindings.count == 0)
        return text;
    const Texture *texture = trial->draw->bindings.items[0].texture;
    const float scaled[] = {due.values[0] / (float)texture->width,
                            due.values[1] / (float)texture->height};
    return try_value(trial, own, scaled, 2);
}

/* The one uniform that a port to 2D textures adds most often. */
static const char *try_texel_size(RemedyTrial *trial, size_t own)
{
    if (constant_at(trial->arena, trial->draw, own).size != 2 || trial->draw->bindings.count == 0)
        return NULL;
    const Texture *texture = trial->draw->bindings.items[0].texture;
    const float size[] = {(float)texture->width, (float)texture->height};
    const char *text = try_value(trial, own, (const float[]){1 / size[0], 1 / size[1]}, 2);
    return text ? text : try_value(trial, own, size, 2);
}

const char *remedy_try_uniforms(RemedyTrial *trial)
{
    const size_t ours = constant_count(trial->draw);
    const size_t theirs = trial->original ? constant_count(trial->original) : 0;
    const size_t limit = trial->count + MAX_FOR_UNIFORMS;
    const char *text = NULL;
    for (size_t i = 0; !text && i < theirs && trial->count < limit; i++)
        text = try_namesake(trial, i);
    for (size_t i = 0; !text && i < ours * theirs && trial->count < limit; i++)
        text =
            try_renamed(trial, i / theirs, constant_at(trial->arena, trial->original, i % theirs));
    for (size_t i = 0; !text && i < ours && trial->count < limit; i++)
        text = try_texel_size(trial, i);
    return text;
}
