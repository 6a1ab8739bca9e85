/* How a pipeline shows each feature, and what removes it. */
#include "core/level/feature.h"

#include "core/base/minmax.h"
#include "core/pipeline/effects.h"
#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"

#define BIT(value) (1U << (unsigned)(value))

enum {
    LUMINANCE_OR_ALPHA = BIT(FORMAT_LUMINANCE8) | BIT(FORMAT_LUMINANCE_ALPHA8) | BIT(FORMAT_ALPHA8),
    NARROW_FLOATS = BIT(FORMAT_RGB32F) | BIT(FORMAT_LUMINANCE32F) | BIT(FORMAT_LUMINANCE_ALPHA32F) |
                    BIT(FORMAT_ALPHA32F),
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
    const Wrap *wraps = texture->sampling.wrap;
    return wraps[0] == wrap || wraps[1] == wrap ||
           (texture->target == TARGET_3D && wraps[2] == wrap);
}

static bool clamps_to_border(const Texture *texture)
{
    return has_wrap(texture, WRAP_CLAMP) || has_wrap(texture, WRAP_CLAMP_TO_BORDER);
}

/* A depth buffer's sampling settings count only in a draw that samples it. */
static bool has_border(const Texture *texture)
{
    return texture->format != FORMAT_DEPTH && clamps_to_border(texture);
}

static bool samples_depths(const Command *command, bool (*test)(const Texture *texture))
{
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < command->draw.bindings.count; i++) {
        const Texture *texture = command->draw.bindings.items[i].texture;
        if (texture->format == FORMAT_DEPTH && (!test || test(texture)))
            return true;
    }
    return false;
}

static bool samples_depths_with_border(const Command *command)
{
    return samples_depths(command, clamps_to_border);
}

static bool has_odd_size(const Texture *texture)
{
    return !texture_is_even(texture);
}

static bool repeats_at_odd_size(const Texture *texture)
{
    return has_odd_size(texture) &&
           (has_wrap(texture, WRAP_REPEAT) || has_wrap(texture, WRAP_MIRRORED_REPEAT));
}

static bool has_odd_repeat(const Texture *texture)
{
    return texture->format != FORMAT_DEPTH && repeats_at_odd_size(texture);
}

static bool samples_depths_with_odd_repeat(const Command *command)
{
    return samples_depths(command, repeats_at_odd_size);
}

static bool uses_mipmaps(const Texture *texture)
{
    return texture->levels > 1 || texture->sampling.min_filter > FILTER_LINEAR;
}

static bool has_odd_mipmaps(const Texture *texture)
{
    return uses_mipmaps(texture) && has_odd_size(texture);
}

/* With no GL_TEXTURE_MAX_LEVEL, mipmaps run down to 1 by 1. */
static bool has_short_mipmaps(const Texture *texture)
{
    const int longest = larger(larger(texture->width, texture->height),
                               texture->target == TARGET_3D ? texture->depth : 1);
    return uses_mipmaps(texture) && longest >> (texture->levels - 1) != 1;
}

/* OES_texture_float, issues 1 and 2. */
static bool filters_floats(const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    return is_float(texture) &&
           (sampling->mag_filter != FILTER_NEAREST || texture->generates_mipmaps ||
            (sampling->min_filter != FILTER_NEAREST &&
             sampling->min_filter != FILTER_NEAREST_MIPMAP_NEAREST));
}

static bool generates_float_mipmaps(const Texture *texture)
{
    return is_float(texture) && texture->generates_mipmaps;
}

static bool compares(const Texture *texture)
{
    return texture->sampling.compare != TEST_OFF;
}

static bool has_shadow_lookup(const Command *command)
{
    return samples_depths(command, compares);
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

static bool has_maps(const Geometry *geometry)
{
    return geometry->maps;
}

static bool has_bitmaps(const Geometry *geometry)
{
    return geometry->form == GEOMETRY_BITMAPS;
}

static bool has_pixel_rectangles(const Geometry *geometry)
{
    return geometry->form == GEOMETRY_PIXELS;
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

/* The command's draw, if this stage of it is the fixed one. */
static const Draw *with_fixed_stage(const Command *command, Stage stage)
{
    return command->kind == COMMAND_DRAW && !command->draw.program->shaders[stage] ? &command->draw
                                                                                   : NULL;
}

static bool has_fog(const Command *command)
{
    const Draw *draw = with_fixed_stage(command, STAGE_FRAGMENT);
    return draw && draw->fixed.fog != FOG_OFF;
}

static bool combines_or_biases(const Command *command)
{
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < command->draw.bindings.count; i++) {
        const Binding *binding = &command->draw.bindings.items[i];
        const bool combines = binding->env == ENV_BLEND || binding->env == ENV_COMBINE;
        if (binding->lod_bias != 0 ||
            draw_varies(&command->draw, SITE(LOD_BIAS, .index = binding->unit)) ||
            (combines && with_fixed_stage(command, STAGE_FRAGMENT)))
            return true;
    }
    return false;
}

static bool generates_coordinates(const Command *command)
{
    const Draw *draw = with_fixed_stage(command, STAGE_VERTEX);
    for (size_t set = 0; draw && set < MAX_TEXCOORDS; set++) {
        if (texgen_used_lanes(draw->fixed.texgen[set]) > 0)
            return true;
    }
    return false;
}

static bool has_lighting_modes(const Command *command)
{
    if (with_fixed_stage(command, STAGE_FRAGMENT) && draw_sums_colors(&command->draw))
        return true;
    if (!with_fixed_stage(command, STAGE_VERTEX))
        return false;
    const FixedFunction *fixed = &command->draw.fixed;
    const bool is_usual_material = fixed->color_material_mode == MATERIAL_AMBIENT_AND_DIFFUSE &&
                                   fixed->color_material_face != MATERIAL_OF_BACK;
    return fixed->lighting &&
           (fixed->two_sided || fixed->local_viewer || fixed->separate_specular ||
            (fixed->color_material && !is_usual_material));
}

static bool has_styled_polygons(const Command *command)
{
    return command->kind == COMMAND_DRAW && draw_has_styled_polygons(&command->draw);
}

static bool has_styled_lines(const Command *command)
{
    return command->kind == COMMAND_DRAW && draw_has_styled_lines(&command->draw);
}

static bool has_wide_lines(const Command *command)
{
    return command->kind == COMMAND_DRAW && draw_has_wide_lines(&command->draw);
}

static bool has_styled_points(const Command *command)
{
    return command->kind == COMMAND_DRAW && draw_has_styled_points(&command->draw);
}

static bool has_logic_op(const Command *command)
{
    return command->kind == COMMAND_DRAW && command->draw.fixed.logic_op != LOGIC_OFF;
}

static bool has_clip_planes(const Command *command)
{
    return command->kind == COMMAND_DRAW && command->draw.fixed.clip_planes != 0;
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

static bool attaches_bytes(const Command *command)
{
    return attaches(command, BIT(FORMAT_RGBA8) | BIT(FORMAT_RGB8));
}

static bool attaches_floats(const Command *command)
{
    return attaches(command, BIT(FORMAT_RGBA32F));
}

static bool blends_floats(const Command *command)
{
    return command->kind == COMMAND_DRAW && command->draw.blend.source != BLEND_OFF &&
           attaches_floats(command);
}

/* EXT_color_buffer_float draws to no float format of a pipeline but RGBA, and copies only between
 * like formats. */
static bool converts_floats(const Command *command)
{
    const Copy *copy = &command->copy;
    return attaches(command, NARROW_FLOATS) ||
           (command->kind == COMMAND_COPY && copy->source->format != copy->destination->format &&
            (is_float(copy->source) || is_float(copy->destination)));
}

static bool uses_depth_texture(const Command *command)
{
    return samples_depths(command, NULL) ||
           (command->kind == COMMAND_UPLOAD && command->transfer.texture->format == FORMAT_DEPTH);
}

/* In ES an upload to depths with a stencil would replace the stencil too. */
static bool reads_depths(const Command *command)
{
    if (command->kind == COMMAND_UPLOAD)
        return command->transfer.texture->has_stencil;
    return (command->kind == COMMAND_READ || command->kind == COMMAND_COPY) &&
           attaches(command, BIT(FORMAT_DEPTH));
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

static bool is_deep(const Texture *texture)
{
    return texture->is_deep;
}

static bool has_stencil(const Texture *texture)
{
    return texture->has_stencil;
}

static bool has_gl20_state(const Command *command)
{
    return command->kind == COMMAND_DRAW &&
           (draw_sets_halves_apart(&command->draw) ||
            command->draw.fixed.sprite_origin == ORIGIN_LOWER_LEFT);
}

static bool blends_by_extremes(const Command *command)
{
    const BlendEquation *equations = command->draw.blend_equation;
    return command->kind == COMMAND_DRAW &&
           (equations[0] >= EQUATION_MIN || equations[1] >= EQUATION_MIN);
}

static bool is_copy(const Command *command)
{
    return command->kind == COMMAND_COPY;
}

static const FeatureInfo table[FEATURE_COUNT] = {
    [FEATURE_ESSL] = {"GLSL ES", .languages = BIT(LANGUAGE_ESSL)},
    [FEATURE_BINARIES] = {"offline programs", .program = is_offline},
    [FEATURE_IMMUTABLE_STORAGE] = {"immutable storage", .texture = is_immutable},
    [FEATURE_EVALUATORS] = {"evaluators", "evaluators", .geometry = has_maps},
    [FEATURE_BEGIN_END] = {"begin/end blocks", "retained", .geometry = is_immediate},
    [FEATURE_ASSEMBLY] = {"ARB assembly", "glsl", .languages = BIT(LANGUAGE_ARB)},
    [FEATURE_FOG] = {"fog", "fog", .command = has_fog},
    [FEATURE_COMBINERS] = {"texture combiners or LOD bias", "combine",
                           .command = combines_or_biases},
    [FEATURE_TEXGEN] = {"generated texture coordinates", "texgen",
                        .command = generates_coordinates},
    [FEATURE_LIGHTING_MODES] = {"lighting modes or colour sum", "lighting",
                                .command = has_lighting_modes},
    [FEATURE_LOGIC_OPS] = {"logic operations", "logic", .command = has_logic_op},
    [FEATURE_BITMAPS] = {"bitmaps", "bitmaps", .geometry = has_bitmaps},
    [FEATURE_PIXEL_RECTANGLES] = {"pixel rectangles", "pixels", .geometry = has_pixel_rectangles},
    [FEATURE_DRAW_BUFFERS] = {"second render target", "split", .command = has_several_targets},
    [FEATURE_RECTANGLES] = {"rectangle textures", "normalize", .targets = BIT(TARGET_RECTANGLE)},
    [FEATURE_BORDERS] = {"border clamping", "normalize", .texture = has_border,
                         .command = samples_depths_with_border},
    [FEATURE_ODD_REPEAT] = {"repeating at a size that is no power of two", "normalize",
                            .texture = has_odd_repeat, .command = samples_depths_with_odd_repeat},
    [FEATURE_POLYGON_STYLES] = {"outlined, stippled or smooth polygons", "polygons",
                                .command = has_styled_polygons},
    [FEATURE_LINE_STYLES] = {"stippled or smooth lines", "lines", .command = has_styled_lines},
    [FEATURE_WIDE_LINES] = {"wide lines", "lines", .command = has_wide_lines},
    [FEATURE_POINT_STYLES] = {"fixed-function points or sprites", "points",
                              .command = has_styled_points},
    [FEATURE_QUADS] = {"quads or polygons", "triangles", .geometry = has_quads},
    [FEATURE_WIDE_INDICES] = {"indices above 65535", "triangles", .geometry = has_wide_indices},
    [FEATURE_CLIP_PLANES] = {"clip planes", "clip", .command = has_clip_planes},
    [FEATURE_FIXED_STAGES] = {"fixed stages", "builtins", .program = has_fixed_stage},
    [FEATURE_BUILTIN_ATTRIBUTES] = {"built-in attributes", "builtins",
                                    .geometry = has_builtin_arrays},
    [FEATURE_FIXED_STATE] = {"fixed-function state", "builtins", .command = uses_fixed_state},
    [FEATURE_FLOAT_TEXTURES] = {"float textures", "pack", .texture = is_float},
    [FEATURE_FLOAT_TARGETS] = {"way to draw to, clear or read a float texture", "pack",
                               .texture = generates_float_mipmaps, .command = attaches_floats},
    [FEATURE_FLOAT_FILTERS] = {"linear filters for floats", "pack", .texture = filters_floats},
    [FEATURE_FLOAT_BLENDING] = {"blending of floats", "pack", .command = blends_floats},
    [FEATURE_FLOAT_CONVERSIONS] = {"float targets but RGBA, nor copies of floats to other formats",
                                   "pack", .command = converts_floats},
    [FEATURE_INTENSITY] = {"intensity textures", "pack",
                           .formats = BIT(FORMAT_INTENSITY8) | BIT(FORMAT_INTENSITY32F)},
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
    [FEATURE_3D_TEXTURES] = {"3D textures", "layers", .targets = BIT(TARGET_3D)},
    [FEATURE_ODD_MIPMAPS] = {"mipmaps at a size that is no power of two", "normalize",
                             .texture = has_odd_mipmaps},
    [FEATURE_SHORT_MIPMAPS] = {"mipmaps but whole chains", "normalize",
                               .texture = has_short_mipmaps},
    [FEATURE_DEPTH_TEXTURES] = {"way to upload or sample depths", NULL,
                                "Write the depth into a colour texture from the fragment shader.",
                                .command = uses_depth_texture},
    [FEATURE_SHADOW_LOOKUPS] = {"shadow look-ups", NULL, "Compare the depths in the shader.",
                                .command = has_shadow_lookup},
    [FEATURE_DEPTH_DATA] = {"way to read or copy depths, or to upload them beside a stencil", NULL,
                            "Write the depth into a colour texture from the fragment shader.",
                            .command = reads_depths},
    [FEATURE_BYTE_TARGETS] = {"targets with 8 bits a channel", .command = attaches_bytes},
    [FEATURE_CUBE_MAPS] = {"cube maps", "layers", .targets = BIT(TARGET_CUBE)},
    [FEATURE_DEEP_DEPTHS] = {"24-bit depths", .texture = is_deep},
    [FEATURE_STENCILS] = {"stencil", .texture = has_stencil},
    [FEATURE_SEPARATE_STATE] =
        {"separate blending for alpha, or stencil for back faces, or choice of sprite origin",
         .command = has_gl20_state},
    [FEATURE_BLEND_MINMAX] =
        {"blending by min or max", NULL,
         "Draw to a second texture, and compare with the first in the fragment shader.",
         .command = blends_by_extremes},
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

Features pipeline_features(const Pipeline *pipeline, Features features)
{
    SCRATCH_ARENA(arena);
    const Commands commands = pipeline_list_commands(&arena, pipeline);
    Features used = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if ((features >> feature & 1) && find_use(&table[feature], pipeline, &commands).feature)
            used |= (Features)1 << feature;
    }
    return used;
}
