/* How a pipeline shows each feature, and what removes it. */
#include "core/level/feature.h"

#include "core/pipeline/effects.h"

#define BIT(value) (1U << (unsigned)(value))

enum {
    LUMINANCE_OR_ALPHA = BIT(FORMAT_LUMINANCE8) | BIT(FORMAT_LUMINANCE_ALPHA8) | BIT(FORMAT_ALPHA8)
};

static bool is_float(const Texture *texture)
{
    return format_info(texture->format)->is_float;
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

static bool speaks(const Program *program, unsigned languages)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (program->shaders[stage] && (languages & BIT(program->shaders[stage]->language)))
            return true;
    }
    return false;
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
    return geometry_draws(geometry, PRIMITIVE_QUADS, PRIMITIVE_POLYGON);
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
    /* Lighting acts only in the fixed vertex stage, which is a feature of its own. */
    FOR_EACH_SETTING (setting) {
        if (setting->is_fixed && !setting->parent && setting->scope != SCOPE_FIXED_NORMALS &&
            setting_is_used(setting, draw))
            return true;
    }
    return false;
}

static bool attaches(const Command *command, unsigned formats)
{
    const Effects effects = command_effects(command);
    for (size_t i = 0; i < effects.count; i++) {
        if (effects.items[i].is_attached && (formats & BIT(effects.items[i].texture->format)))
            return true;
    }
    return false;
}

/* At SC a copy becomes a draw, so its destination counts too. */
static bool attaches_rgb(const Command *command)
{
    return attaches(command, BIT(FORMAT_RGB8)) ||
           (command->kind == COMMAND_COPY && command->copy.destination->format == FORMAT_RGB8);
}

static bool attaches_luminance(const Command *command)
{
    return attaches(command, LUMINANCE_OR_ALPHA);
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

static const FeatureInfo table[FEATURE_COUNT] = {
    [FEATURE_ESSL] = {"GLSL ES", .languages = BIT(LANGUAGE_ESSL)},
    [FEATURE_BINARIES] = {"offline programs", .program = is_offline},
    [FEATURE_IMMUTABLE_STORAGE] = {"immutable storage", .texture = is_immutable},
    [FEATURE_BEGIN_END] = {"begin/end blocks", "retained", .geometry = is_immediate},
    [FEATURE_ASSEMBLY] = {"ARB assembly", "glsl", .languages = BIT(LANGUAGE_ARB)},
    [FEATURE_DRAW_BUFFERS] = {"second render target", "split", .command = has_several_targets},
    [FEATURE_RECTANGLES] = {"rectangle textures", "normalize", .targets = BIT(TARGET_RECTANGLE)},
    [FEATURE_BORDERS] = {"border clamping", "normalize", .texture = has_border},
    [FEATURE_ODD_REPEAT] = {"repeating at a size that is no power of two", "normalize",
                            .texture = repeats_at_odd_size},
    [FEATURE_QUADS] = {"quads or polygons", "triangles", .geometry = has_quads},
    [FEATURE_WIDE_INDICES] = {"indices above 65535", "triangles", .geometry = has_wide_indices},
    [FEATURE_FIXED_STAGES] = {"fixed stages", "builtins", .program = has_fixed_stage},
    [FEATURE_BUILTIN_ATTRIBUTES] = {"built-in attributes", "builtins",
                                    .geometry = has_builtin_arrays},
    [FEATURE_FIXED_STATE] = {"fixed-function state", "builtins", .command = uses_fixed_state},
    [FEATURE_FLOAT_TEXTURES] = {"float textures", "pack", .texture = is_float},
    [FEATURE_INTENSITY] = {"intensity textures", "pack", .formats = BIT(FORMAT_INTENSITY8)},
    [FEATURE_LUMINANCE_TARGETS] = {"way to draw to, clear or read a luminance or alpha texture",
                                   "pack", .command = attaches_luminance},
    [FEATURE_RGB_TARGETS] = {"way to draw to, clear or read an RGB texture", "pack",
                             .command = attaches_rgb},
    [FEATURE_GLSL] = {"desktop GLSL", "essl", .languages = BIT(LANGUAGE_GLSL)},
    [FEATURE_1D_TEXTURES] = {"1D textures", "essl", .targets = BIT(TARGET_1D)},
    [FEATURE_VERTEX_BUFFERS] = {"vertex buffers", .geometry = has_buffers},
    [FEATURE_COMPILER] = {"shader compiler", "offline", .program = is_online},
    [FEATURE_MUTABLE_STORAGE] = {"mutable storage", "offline", .texture = is_mutable},
    [FEATURE_LUMINANCE] = {"luminance or alpha textures", "pack", .formats = LUMINANCE_OR_ALPHA},
    [FEATURE_COPIES] = {"copies between textures", "offline", .command = is_copy},
    [FEATURE_OBLONG_MATRICES] = {"matrices that are not square", NULL,
                                 "Pass the columns as vectors.", .command = has_oblong_matrix},
    [FEATURE_3D_TEXTURES] = {"3D textures", NULL, "Lay the slices side by side in a 2D texture.",
                             .targets = BIT(TARGET_3D)},
    [FEATURE_ODD_MIPMAPS] = {"mipmaps but whole chains of a power of two", "normalize",
                             .texture = has_odd_mipmaps},
    [FEATURE_DEPTH_DATA] = {"way to upload, read, copy or sample depths", NULL,
                            "Write the depth into a colour texture from the fragment shader.",
                            .command = uses_depth_as_data},
    [FEATURE_CUBE_MAPS] = {"cube maps", NULL, "Lay the faces side by side in a 2D texture.",
                           .targets = BIT(TARGET_CUBE)},
};

const FeatureInfo *feature_info(Feature feature)
{
    return &table[feature];
}

static FeatureUse find_use(const FeatureInfo *feature, const Pipeline *pipeline,
                           const Commands *commands)
{
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        const Texture *texture = pipeline->textures.items[i];
        if ((feature->targets & BIT(texture->target)) ||
            (feature->formats & BIT(texture->format)) ||
            (feature->texture && feature->texture(texture)))
            return (FeatureUse){feature, "texture", texture->name, texture->location};
    }
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const Program *program = pipeline->programs.items[i];
        if (speaks(program, feature->languages) || (feature->program && feature->program(program)))
            return (FeatureUse){feature, "program", program->name, program->location};
    }
    for (size_t i = 0; feature->geometry && i < pipeline->geometries.count; i++) {
        const Geometry *geometry = pipeline->geometries.items[i];
        if (feature->geometry(geometry))
            return (FeatureUse){feature, "geometry", geometry->name, geometry->location};
    }
    for (size_t i = 0; feature->command && i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (feature->command(command))
            return (FeatureUse){feature, "command", command_label(command), command->location};
    }
    return (FeatureUse){0};
}

FeatureUse pipeline_find_feature(const Pipeline *pipeline, Features features)
{
    SCRATCH_ARENA(arena);
    const Commands commands = pipeline_list_commands(&arena, pipeline);
    FeatureUse use = {0};
    for (Feature feature = 0; !use.feature && feature < FEATURE_COUNT; feature++) {
        if (features >> feature & 1)
            use = find_use(&table[feature], pipeline, &commands);
    }
    return use;
}
