/* Finds the passes that a capture's draws take. runtime/legacy/draw/passes.c makes the same keys
 * from the live state. */
#include "core/level/gl_enums.h"
#include "core/pipeline/effects.h"
#include "core/pipeline/raster.h"
#include "migrate/bridge/parts.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"

#include <GL/gl.h>
#include <math.h>
#include <string.h>

typedef struct Gathering {
    Bridge *bridge;
    const Command *command;
    PassCause cause;
} Gathering;

static uint16_t value_of(GlEnum choice)
{
    return (uint16_t)choice.value;
}

static void describe_combiner(const Combiner *combiner, uint16_t items[COMBINER_ITEMS])
{
    items[0] = value_of(gl_combine_functions[combiner->function]);
    for (size_t i = 0; i < COMBINE_ARGUMENTS; i++) {
        items[COMBINER_SOURCES + i] = value_of(gl_combine_sources[combiner->sources[i]]);
        items[COMBINER_OPERANDS + i] = value_of(gl_combine_operands[combiner->operands[i]]);
    }
    items[COMBINER_SCALE] = (uint16_t)combiner->scale;
}

static void describe_samplers(const Draw *draw, LegacyKey *key)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const Texture *texture = binding->texture;
        const Sampling *sampling = &texture->sampling;
        const bool is_fixed = !binding->sampler && !draw->program->shaders[STAGE_FRAGMENT];
        const int levels = sampling_has_mipmaps(texture) ? texture->levels : 1;
        key->samplers[i] = (LegacySampler){
            .target = value_of(gl_targets[texture->target]),
            .format = (uint16_t)(texture->format + 1),
            .unit = binding->sampler ? 0 : (uint16_t)binding->unit,
            .min_filter = legacy_filter_for(value_of(gl_filters[sampling->min_filter]), levels),
            .mag_filter = value_of(gl_filters[sampling->mag_filter]),
            .wrap = {value_of(gl_wraps[sampling->wrap[0]]), value_of(gl_wraps[sampling->wrap[1]]),
                     value_of(gl_wraps[sampling->wrap[2]])},
            .is_odd = legacy_is_odd(texture->width, texture->height),
            .is_stacked = levels < legacy_chain_length(texture->width, texture->height),
            .has_bias = binding->lod_bias != 0,
            .environment = is_fixed ? value_of(gl_texture_envs[binding->env]) : 0};
        for (CombinePart part = 0; is_fixed && part < PART_COUNT; part++)
            describe_combiner(&binding->combiners[part],
                              key->combiners[binding->unit % TEXCOORD_SLOTS][part]);
    }
}

static void describe_lighting(const Draw *draw, LegacyKey *key)
{
    const FixedFunction *fixed = &draw->fixed;
    key->is_lit = fixed->lighting;
    key->is_two_sided = fixed->two_sided;
    key->has_local_viewer = fixed->local_viewer;
    key->has_separate_specular = fixed->separate_specular;
    if (fixed->color_material) {
        key->color_material[0] = value_of(gl_material_faces[fixed->color_material_face]);
        key->color_material[1] = value_of(gl_material_modes[fixed->color_material_mode]);
    }
    for (unsigned i = 0; i < MAX_LIGHTS; i++) {
        if (fixed->lights >> i & 1U)
            key->lights[i] =
                legacy_light_kind(state_get(&draw->state, STATE_LIGHT_POSITION, i).value,
                                  state_get(&draw->state, STATE_LIGHT_SPOT_CUTOFF, i).value[0]);
    }
}

static void describe_stages(const Draw *draw, LegacyKey *key)
{
    const FixedFunction *fixed = &draw->fixed;
    describe_lighting(draw, key);
    describe_samplers(draw, key);
    key->is_flat = fixed->flat_shading;
    key->normals = fixed->normalize ? GL_NORMALIZE : fixed->rescale_normal ? GL_RESCALE_NORMAL : 0;
    key->has_back_colors = fixed->back_colors;
    key->sums_colors = fixed->color_sum;
    key->fog = fixed->fog != FOG_OFF ? value_of(gl_fogs[fixed->fog]) : 0;
    key->has_fog_coordinate = fixed->fog_source == FOG_FROM_COORDINATE;
    key->alpha_test = fixed->alpha_test != TEST_OFF ? value_of(gl_tests[fixed->alpha_test]) : 0;
    key->logic_op = fixed->logic_op != LOGIC_OFF ? value_of(gl_logic_ops[fixed->logic_op]) : 0;
    key->clip_planes = (uint16_t)fixed->clip_planes;
    for (size_t i = 0; i < 4 * MAX_TEXCOORDS; i++) {
        const TexGen mode = fixed->texgen[i / 4][i % 4];
        key->texgen[i / 4][i % 4] = mode != TEXGEN_OFF ? value_of(gl_texgens[mode]) : 0;
    }
    /* Capture gives a draw buffer of GL_NONE among others such a texture. */
    for (size_t i = 0; i < draw->target_count; i++) {
        if (!string_starts_with(draw->targets[i]->name, "unused"))
            key->targets[i] = (uint16_t)(draw->targets[i]->format + 1);
    }
}

static void add_one_pass(const Gathering *gathering, LegacyKey key, PassCause cause)
{
    Bridge *bridge = gathering->bridge;
    const BridgeSource *fragment = source_of_key(bridge, &key, LEGACY_FRAGMENT);
    const LegacyInputs inputs = source_inputs(fragment);
    for (LegacyStage stage = 0; stage < LEGACY_STAGES; stage++)
        key.is_wide |= key.shape == SHAPE_POINTS && !key.is_locator &&
                       source_reads_points(source_of_key(bridge, &key, stage));
    if (!key.is_locator)
        legacy_tidy_key(&key, fragment ? &inputs : NULL);
    BridgePass *pass = NULL;
    for (size_t i = 0; i < bridge->passes.count && !pass; i++)
        pass = memcmp(&bridge->passes.items[i]->key, &key, sizeof key) == 0
                   ? bridge->passes.items[i]
                   : NULL;
    if (!pass) {
        pass = arena_new(bridge->arena, BridgePass);
        *pass =
            (BridgePass){key, cause, gathering->command, .linkage = linkage_enter(bridge, &key)};
        vec_push(bridge->arena, &bridge->passes, pass);
    }
    if (cause < pass->cause) {
        pass->cause = cause;
        pass->model = gathering->command;
    }
    pass->writes_depths |= !key.is_locator && draw_writes_depth(&gathering->command->draw);
}

/* Any stippled line may be a strip. Under a logic operation, the vertices' colours choose between
 * two passes. */
static void add_pass(const Gathering *gathering, LegacyKey key, PassCause cause)
{
    LegacyKey locator;
    add_one_pass(gathering, key, cause);
    legacy_locator_key(&key, &locator);
    if (key.shape == SHAPE_LINES && key.is_stippled && key.sources[LEGACY_VERTEX])
        add_one_pass(gathering, locator, PASS_OF_SWITCH);
    key.has_pure_colors = 1;
    if (key.logic_op)
        add_one_pass(gathering, key, cause);
}

/* A width, and whether a size is a power of two, are values to a program, and flat shading is a
 * switch that data often choose. Each shapes the shaders, so the other form is ported too. */
static void add_with_switches(const Gathering *gathering, LegacyKey key)
{
    LegacyKey others[] = {key, key, key, key};
    const Draw *draw = &gathering->command->draw;
    add_pass(gathering, key, gathering->cause);
    others[0].is_wide = !key.is_wide;
    others[1].is_flat =
        key.sources[LEGACY_VERTEX] || key.sources[LEGACY_FRAGMENT] ? key.is_flat : !key.is_flat;
    for (uint16_t is_odd = 0; is_odd < 2; is_odd++) {
        for (size_t i = 0; i < draw->bindings.count; i++) {
            const bool is_generated = key.samplers[i].min_filter > GL_LINEAR &&
                                      draw->bindings.items[i].texture->generates_mipmaps;
            others[2].samplers[i].is_odd = is_odd && !is_generated;
            others[2].samplers[i].is_stacked = 0;
        }
        add_pass(gathering, others[2], PASS_OF_SWITCH);
    }
    add_pass(gathering, others[0], PASS_OF_SWITCH);
    add_pass(gathering, others[1], PASS_OF_SWITCH);
    /* The capture may be upside down. */
    others[3].is_clockwise = !key.is_clockwise;
    if (key.sprite_origin)
        others[3].sprite_origin =
            key.sprite_origin == GL_LOWER_LEFT ? GL_UPPER_LEFT : GL_LOWER_LEFT;
    add_pass(gathering, others[3], PASS_OF_SWITCH);
}

static void add_shape(const Gathering *gathering, LegacyKey key, RasterMode mode)
{
    const Draw *draw = &gathering->command->draw;
    const FixedFunction *fixed = &draw->fixed;
    if (mode == RASTER_LINE) {
        key.shape = SHAPE_LINES;
        key.is_wide = draw_has_wide_lines(draw);
        key.is_smooth = fixed->line_smooth;
        key.is_stippled = fixed->line_stipple_factor > 0;
    } else if (mode == RASTER_POINT) {
        key.shape = SHAPE_POINTS;
        key.is_wide = draw_has_styled_points(draw);
        key.is_smooth = fixed->point_smooth;
        key.sprite_origin =
            fixed->point_sprite ? value_of(gl_sprite_origins[fixed->sprite_origin]) : 0;
        key.is_attenuated = draw_attenuates_points(draw);
        for (unsigned set = 0; set < MAX_TEXCOORDS; set++)
            key.replaced_sets |=
                (uint16_t)((state_get(&draw->state, STATE_COORD_REPLACE, set).value[0] != 0)
                           << set);
    } else {
        key.is_stippled = fixed->polygon_stipple;
    }
    add_with_switches(gathering, key);
}

/* Polygons whose two faces differ are drawn twice, each time with the other face culled. */
static void add_polygons(const Gathering *gathering, LegacyKey key)
{
    const Draw *draw = &gathering->command->draw;
    const RasterMode *modes = draw->fixed.polygon_mode;
    bool faces_differ = modes[FACE_FRONT] != modes[FACE_BACK];
    FOR_EACH_SETTING (setting)
        faces_differ |= setting->halves == HALVES_BY_FACE && setting_halves_differ(setting, draw);
    for (Face face = 0; face < FACE_COUNT; face++) {
        const Cull other = face == FACE_FRONT ? CULL_BACK : CULL_FRONT;
        const Cull cull = draw->cull == CULL_NONE && faces_differ ? other : draw->cull;
        const float *offset =
            modes[face] == RASTER_LINE ? draw->fixed.line_offset : draw->fixed.point_offset;
        key.is_outline = 1;
        key.culled_face = cull != CULL_NONE ? value_of(gl_culls[cull]) : 0;
        key.is_offset = offset[0] != 0 || offset[1] != 0;
        key.is_clockwise = draw->front_face == WINDING_CW;
        if (cull == CULL_NONE || cull == other)
            add_shape(gathering, key, modes[face]);
    }
}

static void add_stamps(const Gathering *gathering, LegacyKey key)
{
    const Texture *pixels = gathering->command->draw.pixels;
    key.sources[LEGACY_VERTEX] = 0;
    key.shape = pixels ? SHAPE_PIXELS : SHAPE_BITMAPS;
    key.pixel_format = LEGACY_RGBA8;
    add_with_switches(gathering, key);
    key.pixel_format = LEGACY_RGBA32F;
    if (pixels && (format_info(pixels->format)->is_float || legacy_is_float(key.targets[0])))
        add_with_switches(gathering, key);
}

/* Capture makes a textured quad of a rectangle whose zoom is no whole number. */
static void add_zoomed_pixels(const Gathering *gathering, LegacyKey key)
{
    const Draw *draw = &gathering->command->draw;
    if (draw->bindings.count != 1 || draw->program->shaders[STAGE_FRAGMENT] ||
        !string_starts_with(draw->bindings.items[0].texture->name, "pixels"))
        return;
    Command *model = arena_copy(gathering->bridge->arena, gathering->command, sizeof *model);
    model->draw.pixels = draw->bindings.items[0].texture;
    model->draw.bindings.count = 0;
    key.samplers[0] = (LegacySampler){0};
    memset(key.combiners, 0, sizeof key.combiners);
    add_stamps(&(Gathering){gathering->bridge, model, gathering->cause}, key);
}

/* What the run time cannot do, whatever the steps could; or NULL. */
static const char *find_obstacle(const Draw *draw)
{
    LegacyKey key = {0};
    if (draw->bindings.count > LEGACY_UNITS)
        return "draws with more than 16 textures";
    describe_samplers(draw, &key);
    legacy_tidy_key(&key, NULL);
    const char *found = NULL;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Texture *texture = draw->bindings.items[i].texture;
        if (texture->format == FORMAT_DEPTH)
            found = "depth textures to sample";
        else if (sampling_has_mipmaps(texture) && texture->generates_mipmaps &&
                 (key.samplers[i].is_stacked || format_info(texture->format)->is_float))
            found = "generated mipmaps of floats, or of a texture that a shader filters";
    }
    for (size_t i = 0; i < draw->target_count; i++) {
        if (format_info(draw->targets[i]->format)->is_float &&
            draw_has_trait(draw, MIXES_WITH_TARGET) && draw->fixed.logic_op == LOGIC_OFF)
            found = "blending into floats";
    }
    return found;
}

static bool add_draw(const Gathering *gathering, const Usage *usage, Error *error)
{
    Bridge *bridge = gathering->bridge;
    const Draw *draw = &gathering->command->draw;
    LegacyKey key = {0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = draw->program->shaders[stage];
        key.sources[stage] = shader ? source_enter(bridge, shader, &usage->shaders) : 0;
        if (shader && key.sources[stage] == 0)
            return true;
    }
    const char *obstacle = find_obstacle(draw);
    if (obstacle)
        return gathering->cause != PASS_OF_OUTPUT ||
               refuse(error, gathering->command->location,
                      "docs/bridge.md lists what a bridge lacks.", "%s: a bridge has no %s",
                      command_label(gathering->command), obstacle);
    describe_stages(draw, &key);
    bridge->has_stencils |= draw->depth_target && draw->depth_target->has_stencil;
    if (geometry_has_stamps(draw->geometry))
        add_stamps(gathering, key);
    add_zoomed_pixels(gathering, key);
    if (geometry_draws(draw->geometry, PRIMITIVE_POINTS, PRIMITIVE_POINTS))
        add_shape(gathering, key, RASTER_POINT);
    if (geometry_draws(draw->geometry, PRIMITIVE_LINES, PRIMITIVE_LINE_STRIP))
        add_shape(gathering, key, RASTER_LINE);
    if (geometry_draws(draw->geometry, PRIMITIVE_TRIANGLES, PRIMITIVE_POLYGON))
        add_polygons(gathering, key);
    return true;
}

static void add_usage(Arena *arena, Usage *all, const Usage *usage)
{
    for (size_t i = 0; i < usage->calls.count; i++)
        strings_add_once(arena, &all->calls, usage->calls.items[i]);
    for (size_t i = 0; i < usage->imports.count; i++)
        strings_add_once(arena, &all->imports, usage->imports.items[i]);
    for (UsageItem item = 0; item < USED_ITEM_COUNT; item++)
        all->peaks[item] =
            usage->peaks[item] > all->peaks[item] ? usage->peaks[item] : all->peaks[item];
    if (all->window.red_bits == 0)
        all->window = usage->window;
    all->follows_mesa |= usage->follows_mesa;
}

/* Pixels that arrive unchanged are no draw in a capture, and a zoom or a blend would make them one.
 */
static void add_plain_pixels(Bridge *bridge, const Usage *usage)
{
    const LegacyKey key = {.shape = SHAPE_PIXELS, .pixel_format = LEGACY_RGBA8};
    Command *model = command_new(bridge->arena, COMMAND_DRAW);
    model->name = "glDrawPixels";
    if (strings_contain(&usage->calls, "glDrawPixels") ||
        strings_contain(&usage->calls, "glCopyPixels"))
        add_pass(&(Gathering){bridge, model, PASS_OF_SWITCH}, key, PASS_OF_SWITCH);
}

bool bridge_add_capture(Bridge *bridge, const Pipeline *pipeline, const Usage *usage, Error *error)
{
    if (pipeline_find_feature(pipeline, FEATURE(ESSL) | FEATURE(BINARIES)).feature)
        return refuse(
            error, (Location){0}, "`glstep migrate --to glsc2` and `glstep emit` take it on.",
            "'%s' is a program of OpenGL ES or SC, and a bridge is for desktop GL", pipeline->name);
    if (usage->window.red_bits > 8)
        return refuse(error, (Location){0}, "Draw into a framebuffer object.",
                      "'%s' has a window of floats, and a bridge's has bytes", pipeline->name);
    add_usage(bridge->arena, &bridge->usage, usage);
    const Pipeline *pipelines[] = {
        [PASS_OF_OUTPUT] = pipeline, [PASS_OF_UNUSED_DRAW] = usage->unused};
    for (PassCause cause = 0; cause < COUNT_OF(pipelines) && pipelines[cause]; cause++) {
        const Commands draws = list_draws(pipelines[cause]);
        for (size_t i = 0; i < draws.count; i++) {
            if (!add_draw(&(Gathering){bridge, draws.items[i], cause}, usage, error))
                return false;
        }
    }
    add_plain_pixels(bridge, usage);
    return true;
}

const char *bridge_describe(const Bridge *bridge, const BridgePass *pass)
{
    LegacyText text = {{0}, 0};
    legacy_describe_key(&pass->key, &text);
    for (LegacyStage stage = 0; stage < LEGACY_STAGES; stage++) {
        const BridgeSource *source = source_of_key(bridge, &pass->key, stage);
        legacy_add_text(&text, source ? ", by " : "");
        legacy_add_text(&text, source ? path_base(source->shader->file) : "");
    }
    return arena_string(bridge->arena, text.data);
}
