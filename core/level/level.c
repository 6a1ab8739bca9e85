/* What each level's API lacks, as one table of rules in the order of the steps. */
#include "core/level/level.h"

#include "core/pipeline/effects.h"
#include "core/pipeline/names.h"

#include <string.h>

const char *level_name(Level level)
{
    static const char *const names[LEVEL_COUNT] = {"gl13", "gl20", "gles2", "glsc2"};
    return names[level];
}

bool level_parse(const char *name, Level *level, Error *error)
{
    for (Level candidate = 0; candidate < LEVEL_COUNT; candidate++) {
        if (string_equal(name, level_name(candidate))) {
            *level = candidate;
            return true;
        }
    }
    return fail(error, ERROR_USAGE,
                "unknown level '%s'; the levels are gl13, gl20, gles2 and glsc2", name);
}

static bool is_rectangle(const Texture *texture)
{
    return texture->target == TARGET_RECTANGLE;
}

static bool is_1d(const Texture *texture)
{
    return texture->target == TARGET_1D;
}

static bool is_3d(const Texture *texture)
{
    return texture->target == TARGET_3D;
}

static bool is_cube(const Texture *texture)
{
    return texture->target == TARGET_CUBE;
}

static bool is_float(const Texture *texture)
{
    return texture->format != FORMAT_DEPTH && format_info(texture->format)->is_float;
}

static bool is_intensity(const Texture *texture)
{
    return texture->format == FORMAT_INTENSITY8;
}

static bool is_luminance_or_alpha(const Texture *texture)
{
    return texture->format == FORMAT_LUMINANCE8 || texture->format == FORMAT_LUMINANCE_ALPHA8 ||
           texture->format == FORMAT_ALPHA8;
}

static bool is_immutable(const Texture *texture)
{
    return texture->immutable;
}

static bool is_mutable(const Texture *texture)
{
    return !texture->immutable && texture->format != FORMAT_DEPTH;
}

static bool has_wrap(const Texture *texture, Wrap wrap)
{
    return texture->sampling.wrap[0] == wrap || texture->sampling.wrap[1] == wrap;
}

static bool has_border(const Texture *texture)
{
    return texture->format != FORMAT_DEPTH &&
           (has_wrap(texture, WRAP_CLAMP) || has_wrap(texture, WRAP_CLAMP_TO_BORDER));
}

static bool has_odd_size(const Texture *texture)
{
    return __builtin_popcount((unsigned)texture->width) != 1 ||
           __builtin_popcount((unsigned)texture->height) != 1;
}

static bool repeats_at_odd_size(const Texture *texture)
{
    return texture->format != FORMAT_DEPTH && has_odd_size(texture) &&
           (has_wrap(texture, WRAP_REPEAT) || has_wrap(texture, WRAP_MIRRORED_REPEAT));
}

/* With no GL_TEXTURE_MAX_LEVEL, mipmaps run down to 1 by 1. */
static bool has_odd_mipmaps(const Texture *texture)
{
    const int longest = texture->width > texture->height ? texture->width : texture->height;
    const bool uses_mipmaps = texture->levels > 1 || texture->sampling.min_filter > FILTER_LINEAR;
    return uses_mipmaps && (has_odd_size(texture) || longest >> (texture->levels - 1) != 1);
}

static bool speaks(const Program *program, Language language)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (program->shaders[stage] && program->shaders[stage]->language == language)
            return true;
    }
    return false;
}

static bool has_arb(const Program *program)
{
    return speaks(program, LANGUAGE_ARB);
}

static bool has_glsl(const Program *program)
{
    return speaks(program, LANGUAGE_GLSL);
}

static bool has_essl(const Program *program)
{
    return speaks(program, LANGUAGE_ESSL);
}

static bool has_fixed_stage(const Program *program)
{
    return !program->shaders[STAGE_VERTEX] || !program->shaders[STAGE_FRAGMENT];
}

static bool is_offline(const Program *program)
{
    return program->offline;
}

static bool is_online(const Program *program)
{
    return !program->offline;
}

static bool is_immediate(const Geometry *geometry)
{
    return geometry->form == GEOMETRY_IMMEDIATE;
}

static bool has_buffers(const Geometry *geometry)
{
    return geometry->form == GEOMETRY_BUFFERS;
}

static bool has_quads(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        if (geometry->ranges.items[i].primitive >= PRIMITIVE_QUADS)
            return true;
    }
    return false;
}

static bool has_wide_indices(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->indices.count; i++) {
        if (geometry->indices.items[i] > UINT16_MAX)
            return true;
    }
    return false;
}

static bool has_builtin_arrays(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        if (geometry->arrays.items[i].attribute.kind != ATTRIBUTE_NAMED)
            return true;
    }
    return false;
}

static bool has_several_targets(const Command *command)
{
    return command->kind == COMMAND_DRAW && command->draw.target_count > 1;
}

static bool uses_fixed_state(const Command *command)
{
    if (command->kind != COMMAND_DRAW)
        return false;
    const Draw *draw = &command->draw;
    for (size_t i = 0; i < draw->state.count; i++) {
        if (draw->state.items[i].key != STATE_DEPTH_RANGE)
            return true;
    }
    for (size_t i = 0; i < draw->constants.count; i++) {
        if (draw->constants.items[i].attribute.kind != ATTRIBUTE_NAMED)
            return true;
    }
    return draw->fixed.flat_shading || draw->fixed.alpha_test != TEST_OFF;
}

static bool attaches(const Command *command, bool (*is_such)(const Texture *texture))
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++) {
        if (effects.items[i].is_attached && is_such(effects.items[i].texture))
            return true;
    }
    return false;
}

static bool attaches_luminance(const Command *command)
{
    return attaches(command, is_luminance_or_alpha);
}

/* Depths may be cleared, swapped and tested against. */
static bool uses_depth_as_data(const Command *command)
{
    const Effects effects = command_effects(command);
    const bool keeps_depths = command->kind == COMMAND_CLEAR || command->kind == COMMAND_SWAP;
    for (size_t i = 0; !keeps_depths && i < effects.count; i++) {
        const bool is_tested = command->kind == COMMAND_DRAW && effects.items[i].is_attached;
        if (effects.items[i].texture->format == FORMAT_DEPTH && !is_tested)
            return true;
    }
    return false;
}

static bool has_oblong_matrix(const Command *command)
{
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < command->draw.uniforms.count; i++) {
        const Uniform *uniform = &command->draw.uniforms.items[i];
        if (uniform->type == UNIFORM_MATRIX && uniform->rows != uniform->columns)
            return true;
    }
    return false;
}

static bool is_copy(const Command *command)
{
    return command->kind == COMMAND_COPY;
}

enum {
    GL13 = 1 << LEVEL_GL13,
    GL20 = 1 << LEVEL_GL20,
    GLES2 = 1 << LEVEL_GLES2,
    GLSC2 = 1 << LEVEL_GLSC2,
    EMBEDDED = GLES2 | GLSC2,
};

/* One of the four tests is set. */
typedef struct LevelRule {
    unsigned levels; /* that lack the feature */
    const char *feature;
    const char *step; /* that removes it, or NULL */
    const char *advice;
    bool (*texture)(const Texture *texture);
    bool (*program)(const Program *program);
    bool (*geometry)(const Geometry *geometry);
    bool (*command)(const Command *command);
} LevelRule;

static const char later_level[] = "The pipeline is written for a later level: run it there.";

static const LevelRule rules[] = {
    {GL13, "GLSL", NULL, later_level, .program = has_glsl},
    {GL13, "vertex buffers", NULL, later_level, .geometry = has_buffers},
    {GL13 | GL20, "GLSL ES", NULL, later_level, .program = has_essl},
    {GL13 | GL20 | GLES2, "offline programs", NULL, later_level, .program = is_offline},
    {GL13 | GL20 | GLES2, "immutable storage", NULL, later_level, .texture = is_immutable},

    {EMBEDDED, "begin/end blocks", "retained", .geometry = is_immediate},
    {EMBEDDED, "ARB assembly", "glsl", .program = has_arb},
    {EMBEDDED, "second render target", "split", .command = has_several_targets},
    {EMBEDDED, "rectangle textures", "normalize", .texture = is_rectangle},
    {EMBEDDED, "border clamping", "normalize", .texture = has_border},
    {EMBEDDED, "repeating at a size that is no power of two", "normalize",
     .texture = repeats_at_odd_size},
    {EMBEDDED, "quads or polygons", "triangles", .geometry = has_quads},
    {EMBEDDED, "indices above 65535", "triangles", .geometry = has_wide_indices},
    {EMBEDDED, "fixed stages", "builtins", .program = has_fixed_stage},
    {EMBEDDED, "built-in attributes", "builtins", .geometry = has_builtin_arrays},
    {EMBEDDED, "fixed-function state", "builtins", .command = uses_fixed_state},
    {EMBEDDED, "float textures", "pack", .texture = is_float},
    {EMBEDDED, "intensity textures", "pack", .texture = is_intensity},
    {EMBEDDED, "way to draw to, clear or read a luminance or alpha texture", "pack",
     .command = attaches_luminance},
    {EMBEDDED, "desktop GLSL", "essl", .program = has_glsl},
    {EMBEDDED, "1D textures", "essl", .texture = is_1d},
    {GLSC2, "shader compiler", "offline", .program = is_online},
    {GLSC2, "mutable storage", "offline", .texture = is_mutable},
    {GLSC2, "luminance or alpha textures", "pack", .texture = is_luminance_or_alpha},
    {GLSC2, "copies between textures", "offline", .command = is_copy},

    {EMBEDDED, "matrices that are not square", NULL, "Pass the columns as vectors.",
     .command = has_oblong_matrix},
    {EMBEDDED, "3D textures", NULL, "Lay the slices side by side in a 2D texture.",
     .texture = is_3d},
    {EMBEDDED, "mipmaps but whole chains of a power of two", "normalize",
     .texture = has_odd_mipmaps},
    {EMBEDDED, "way to upload, read, copy or sample depths", NULL,
     "Write the depth into a colour texture from the fragment shader.",
     .command = uses_depth_as_data},
    {GLSC2, "cube maps", NULL, "Lay the faces side by side in a 2D texture.", .texture = is_cube},
};

typedef struct Finding {
    const char *kind; /* NULL for none */
    const char *name;
    Location location;
} Finding;

static Finding find_breach(const LevelRule *rule, const Pipeline *pipeline,
                           const Commands *commands)
{
    for (size_t i = 0; rule->texture && i < pipeline->textures.count; i++) {
        const Texture *texture = pipeline->textures.items[i];
        if (rule->texture(texture))
            return (Finding){"texture", texture->name, texture->location};
    }
    for (size_t i = 0; rule->program && i < pipeline->programs.count; i++) {
        const Program *program = pipeline->programs.items[i];
        if (rule->program(program))
            return (Finding){"program", program->name, program->location};
    }
    for (size_t i = 0; rule->geometry && i < pipeline->geometries.count; i++) {
        const Geometry *geometry = pipeline->geometries.items[i];
        if (rule->geometry(geometry))
            return (Finding){"geometry", geometry->name, geometry->location};
    }
    for (size_t i = 0; rule->command && i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (rule->command(command))
            return (Finding){"command", command_label(command), command->location};
    }
    return (Finding){0};
}

static bool refuse(Level level, const LevelRule *rule, Finding finding, Error *error)
{
    error_set_at(error, ERROR_REFUSED, finding.location, "%s '%s': %s has no %s", finding.kind,
                 finding.name, level_name(level), rule->feature);
    if (rule->step)
        error_hint(error, "The step '%s' removes that; 'glstep migrate --to %s' takes every step.",
                   rule->step, level_name(level));
    else
        error_hint(error, "%s", rule->advice);
    return false;
}

bool level_accepts(Level level, const Pipeline *pipeline, Error *error)
{
    Arena arena = {0};
    ON_OUT_OF_MEMORY(free_scratch, &arena);
    const Commands commands = pipeline_list_commands(&arena, pipeline);
    bool accepted = true;
    for (size_t i = 0; accepted && i < COUNT_OF(rules); i++) {
        if (!(rules[i].levels & (1U << level)))
            continue;
        const Finding finding = find_breach(&rules[i], pipeline, &commands);
        accepted = !finding.kind || refuse(level, &rules[i], finding, error);
    }
    arena_free(&arena);
    return accepted;
}

/* The level whose refusal says most about a pipeline that none accepts. */
static Level nearest_level(const Pipeline *pipeline)
{
    Level level = LEVEL_GL20;
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        if (is_offline(pipeline->programs.items[i]))
            return LEVEL_GLSC2;
        if (has_essl(pipeline->programs.items[i]))
            level = LEVEL_GLES2;
    }
    return level;
}

bool level_for_pipeline(const Pipeline *pipeline, Level *level, Error *error)
{
    for (Level candidate = 0; candidate < LEVEL_COUNT; candidate++) {
        Error ignored;
        if (level_accepts(candidate, pipeline, &ignored)) {
            *level = candidate;
            return true;
        }
    }
    return level_accepts(nearest_level(pipeline), pipeline, error);
}

const char *command_label(const Command *command)
{
    if (command->name)
        return command->name;
    return command->kind == COMMAND_DRAW ? command->draw.program->name
                                         : command_kind_names.items[command->kind];
}

bool program_sizes_points(const Program *program)
{
    const Shader *vertex = program->shaders[STAGE_VERTEX];
    return vertex &&
           (strstr(vertex->source, "gl_PointSize") || strstr(vertex->source, "result.pointsize"));
}
