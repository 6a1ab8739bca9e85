/* Makes the key of a pass from the live state, and finds it in the table. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

static uint16_t flag(float value)
{
    return value != 0.0F ? 1U : 0U;
}

static uint16_t choice_if(float is_on, float choice)
{
    return is_on != 0.0F ? (uint16_t)choice : 0U;
}

/* GLSL comes before ARB assembly, stage by stage. */
uint16_t legacy_stage_source(LegacyStage stage, bool *is_known)
{
    const LegacyGlsl *glsl = legacy_gl->glsl;
    const LegacyAssembly *assembly = legacy_gl->assembly[stage];
    uint16_t source = 0;
    if (glsl != NULL && glsl->hashes[stage] != 0U) {
        source = glsl->linkage != NULL ? glsl->linkage->sources[stage] : 0U;
        *is_known = *is_known && source != 0U;
    } else if (legacy_gl->state.assembly[stage] != 0.0F) {
        source = assembly->source;
        *is_known = *is_known && source != 0U;
    } else {
        /* It is the fixed stage. */
    }
    return source;
}

/* glPopAttrib can bring back a name that has since gone to a texture of another target. */
LegacyTexture *legacy_bound_texture(size_t unit, LegacyTarget target)
{
    const GLuint name = legacy_gl->state.units[unit].bound[target];
    LegacyTexture *texture = legacy_find_held(&legacy_memory.textures, name);
    return texture != NULL && texture->target == legacy_targets[target]
               ? texture
               : &legacy_gl->default_textures[target];
}

static bool is_face(GLenum target)
{
    return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

int legacy_face_of(GLenum target)
{
    return is_face(target) ? (int)target - (int)GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0;
}

LegacyTexture *legacy_texture_for(GLenum target)
{
    const LegacyTarget index = is_face(target) ? ON_CUBE : legacy_target_of(target);
    return legacy_check(index != ON_COUNT, GL_INVALID_ENUM)
               ? legacy_bound_texture(legacy_active_unit(), index)
               : NULL;
}

int legacy_chain_of(LegacyLevel base)
{
    return legacy_chain_length(base.width, base.height > base.depth ? base.height : base.depth);
}

int legacy_whole_chain(const LegacyTexture *texture)
{
    return legacy_chain_of(texture->base);
}

int legacy_level_limit(const LegacyTexture *texture)
{
    const int chain =
        texture->fixed_levels > 0 ? texture->fixed_levels : legacy_whole_chain(texture);
    const float last = texture->sampling.max_level;
    return last < (float)chain - 1.0F ? (int)last + 1 : chain;
}

int legacy_usable_levels(const LegacyTexture *texture)
{
    const int levels =
        texture->sampling.filters[0] <= (float)GL_LINEAR ? 1 : legacy_level_limit(texture);
    return levels <= texture->levels[TEXELS_LOST] ? levels : 0;
}

/* What no port can follow, or NULL. */
static const char *sampling_defect(const LegacyTexture *texture)
{
    const LegacySampling *sampling = &texture->sampling;
    const bool is_plain = sampling->base_level == 0.0F && sampling->lod_range[0] == -1000.0F &&
                          sampling->lod_range[1] == 1000.0F && sampling->anisotropy == 1.0F;
    return texture->defect != NULL ? texture->defect
           : !is_plain             ? "textures with a base level, a range of detail or anisotropy"
                                   : NULL;
}

/* It passes over an incomplete texture. One with a defect may be complete. */
const LegacyTexture *legacy_fixed_texture(size_t unit)
{
    const LegacyTexture *found = NULL;
    for (size_t target = 0; found == NULL && target < (size_t)ON_COUNT; target++) {
        if (legacy_gl->state.units[unit].is_on[target] != 0.0F) {
            const LegacyTexture *texture = legacy_bound_texture(unit, (LegacyTarget)target);
            found = sampling_defect(texture) != NULL || legacy_usable_levels(texture) > 0 ? texture
                                                                                          : NULL;
        }
    }
    return found;
}

typedef struct SamplerList {
    LegacyDraw *draw;
    size_t count;
    const char *defect;
} SamplerList;

/* A program reads (0, 0, 0, 1) from an incomplete texture, as it does from an empty RGB one. */
static LegacySampler *add_sampler(SamplerList *list, size_t unit, GLenum target)
{
    const size_t index = list->count % LEGACY_UNITS;
    LegacyTexture *texture = legacy_bound_texture(unit, legacy_target_of(target));
    const LegacySampling *sampling = &texture->sampling;
    const LegacyImage *image = &texture->image;
    const int levels = legacy_usable_levels(texture);
    LegacySampler *sampler = &list->draw->key.samplers[index];
    list->defect = list->count == LEGACY_UNITS ? "passes of more than 16 textures"
                   : list->defect != NULL      ? list->defect
                                               : sampling_defect(texture);
    list->count++;
    list->draw->textures[index] = levels > 0 ? texture : NULL;
    list->draw->units[index] = (unsigned)unit;
    *sampler = (LegacySampler){.target = (uint16_t)target,
                               .format = LEGACY_RGB8,
                               .min_filter = GL_NEAREST,
                               .mag_filter = GL_NEAREST,
                               .wrap = {GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE}};
    if (levels > 0) {
        sampler->format = (uint16_t)image->format;
        sampler->min_filter = legacy_filter_for((uint16_t)sampling->filters[0], levels);
        sampler->mag_filter = (uint16_t)sampling->filters[1];
        for (size_t axis = 0; axis < 3U; axis++) {
            sampler->wrap[axis] = (uint16_t)sampling->wraps[axis];
        }
        sampler->is_odd = legacy_is_odd(image->width, image->height) ? 1U : 0U;
        sampler->is_stacked = levels < legacy_whole_chain(texture);
        sampler->has_bias = flag(sampling->lod_bias + legacy_gl->state.units[unit].lod_bias);
    }
    return sampler;
}

static void add_glsl_samplers(SamplerList *list)
{
    const LegacyGlsl *glsl = legacy_gl->glsl;
    const LegacyLinkage *linkage = glsl != NULL ? glsl->linkage : NULL;
    for (size_t i = 0; linkage != NULL && i < linkage->variable_count; i++) {
        const LegacyVariable *variable = &linkage->variables[i];
        for (size_t j = 0; variable->target != 0U && j < variable->count; j++) {
            const float unit = legacy_uniforms_of(glsl)[variable->offset + j];
            if (unit >= 0.0F && unit < (float)LEGACY_UNITS) {
                (void)add_sampler(list, (size_t)unit, variable->target);
            } else {
                list->defect = "texture unit past 15";
            }
        }
    }
}

static void add_fixed_sampler(SamplerList *list, size_t index)
{
    const LegacyUnit *unit = &legacy_gl->state.units[index];
    const LegacyTexture *texture = legacy_fixed_texture(index);
    if (texture != NULL) {
        LegacySampler *sampler = add_sampler(list, index, texture->target);
        sampler->unit = (uint16_t)index;
        sampler->environment = (uint16_t)unit->environment;
        for (size_t i = 0; i < 2U * COMBINER_ITEMS; i++) {
            list->draw->key.combiners[index][i / COMBINER_ITEMS][i % COMBINER_ITEMS] =
                (uint16_t)unit->combiners[i / COMBINER_ITEMS][i % COMBINER_ITEMS];
        }
    }
}

static const char *describe_samplers(LegacyDraw *draw, const LegacySource *fragment)
{
    SamplerList list = {draw, 0, NULL};
    add_glsl_samplers(&list);
    for (size_t unit = 0; unit < LEGACY_UNITS; unit++) {
        if (fragment != NULL && fragment->targets[unit] != 0U) {
            add_sampler(&list, unit, fragment->targets[unit])->unit = (uint16_t)unit;
        }
        if (fragment == NULL && unit < TEXCOORD_SLOTS) {
            add_fixed_sampler(&list, unit);
        }
    }
    return list.defect;
}

static void describe_points(LegacyKey *key, LegacyState *state)
{
    const float *size = legacy_value(state, STATE_POINT_SIZE, 0);
    const float *terms = legacy_value(state, STATE_POINT_ATTENUATION, 0);
    key->is_wide = fmaxf(size[0], size[1]) >= 1.5F;
    for (size_t stage = 0; stage < (size_t)LEGACY_STAGES; stage++) {
        const size_t source = key->sources[stage];
        if (source != 0U && legacy_tables.sources[source - 1U].reads_points) {
            key->is_wide = 1;
        }
    }
    key->is_smooth = flag(state->point_smooth);
    key->sprite_origin = choice_if(state->point_sprite, state->sprite_origin);
    key->is_attenuated = terms[0] != 1.0F || terms[1] != 0.0F || terms[2] != 0.0F;
    for (unsigned set = 0; set < TEXCOORD_SLOTS; set++) {
        key->replaced_sets |=
            (uint16_t)(flag(*legacy_value(state, STATE_COORD_REPLACE, set)) << set);
    }
}

/* GL rounds the width of a sharp line, and the size of a sharp point, to a whole number. */
static void describe_raster(LegacyDraw *draw, LegacyState *state, GLenum mode)
{
    LegacyKey *key = &draw->key;
    key->shape = (uint16_t)legacy_batch.shape;
    if (legacy_shape_of(key) == SHAPE_POLYGONS && mode != GL_FILL) {
        const float *offset = state->output.offset;
        key->shape = mode == GL_LINE ? SHAPE_LINES : SHAPE_POINTS;
        key->is_outline = 1;
        key->is_clockwise = state->output.front_face == (float)GL_CW;
        key->culled_face = choice_if(draw->output.culls, draw->output.cull_face);
        key->is_offset = state->offsets[mode == GL_LINE ? 0 : 1] != 0.0F &&
                         (offset[0] != 0.0F || offset[1] != 0.0F);
    }
    if (legacy_shape_of(key) == SHAPE_LINES) {
        key->is_wide = state->line_width >= 1.5F;
        key->is_smooth = flag(state->line_smooth);
        key->is_stippled = flag(state->line_stipple);
    } else if (legacy_shape_of(key) == SHAPE_POINTS) {
        describe_points(key, state);
    } else if (legacy_shape_of(key) == SHAPE_PIXELS) {
        key->pixel_format = (uint16_t)legacy_batch.pixels->format;
    } else {
        key->is_stippled = flag(state->polygon_stipple);
    }
}

static void describe_lighting(LegacyKey *key, LegacyState *state)
{
    const bool is_carried = legacy_batch.carried_material[0] != 0.0F;
    key->is_lit = 1;
    key->is_two_sided = flag(state->two_sided);
    key->has_local_viewer = flag(state->local_viewer);
    key->has_separate_specular = state->color_control == (float)GL_SEPARATE_SPECULAR_COLOR;
    for (size_t i = 0; i < 2U; i++) {
        key->color_material[i] =
            is_carried ? (uint16_t)legacy_batch.carried_material[i]
                       : choice_if(state->color_material, state->color_material_parts[i]);
    }
    for (unsigned i = 0; i < LEGACY_LIGHTS; i++) {
        if (state->lights[i] != 0.0F) {
            key->lights[i] = legacy_light_kind(legacy_value(state, STATE_LIGHT_POSITION, i),
                                               *legacy_value(state, STATE_LIGHT_SPOT_CUTOFF, i));
        }
    }
}

static void describe_stages(LegacyKey *key, LegacyState *state)
{
    if (state->lighting != 0.0F) {
        describe_lighting(key, state);
    }
    key->is_flat = state->shade_model == (float)GL_FLAT;
    key->normals = state->normalize != 0.0F ? GL_NORMALIZE
                                            : choice_if(state->rescale_normal, GL_RESCALE_NORMAL);
    key->has_back_colors = flag(state->back_colors);
    key->sums_colors = flag(state->color_sum);
    key->fog = choice_if(state->fog, state->fog_mode);
    key->has_fog_coordinate = state->fog_source == (float)GL_FOG_COORD;
    key->alpha_test = choice_if(state->alpha_test, state->alpha_function);
    key->logic_op = choice_if(state->logic_op, state->logic_function);
    if (key->logic_op != 0U) {
        key->has_pure_colors = legacy_has_pure_colors(key->is_flat != 0U) ? 1U : 0U;
    }
    for (size_t set = 0; set < TEXCOORD_SLOTS; set++) {
        for (size_t lane = 0; lane < 4U; lane++) {
            key->texgen[set][lane] =
                choice_if(state->units[set].generates[lane], state->units[set].texgen[lane]);
        }
    }
    for (unsigned i = 0; i < LEGACY_CLIP_PLANES; i++) {
        key->clip_planes |= (uint16_t)(flag(state->clip_planes[i]) << i);
    }
}

static void report_missing(const LegacyKey *key)
{
    LegacyText text = {.size = 0};
    legacy_describe_key(key, &text);
    for (size_t stage = 0; stage < (size_t)LEGACY_STAGES; stage++) {
        if (key->sources[stage] != 0U) {
            legacy_add_text(&text, ", by ");
            legacy_add_text(&text, legacy_tables.sources[key->sources[stage] - 1U].name);
        }
    }
    legacy_fault(GL_INVALID_OPERATION, "no capture has a pass for this draw: ", text.data);
}

/* The first pass that serves it. The table has those with fewer lights and planes first. A light
 * that is off counts as a black one, which a shader that reads it must not be told. */
const LegacyPass *legacy_look_up(const LegacyKey *key)
{
    bool is_exact = false;
    for (size_t stage = 0; stage < (size_t)LEGACY_STAGES; stage++) {
        const size_t source = key->sources[stage];
        is_exact = is_exact || (source != 0U && legacy_tables.sources[source - 1U].reads_state);
    }
    for (size_t i = 0; i < legacy_tables.pass_count; i++) {
        if (legacy_key_serves(&legacy_tables.passes[i].key, key, is_exact)) {
            return &legacy_tables.passes[i];
        }
    }
    report_missing(key);
    return NULL;
}

static int longest_stack(const LegacyDraw *draw)
{
    int longest = 2;
    for (size_t i = 0; i < LEGACY_UNITS && draw->key.samplers[i].target != 0U; i++) {
        if (draw->key.samplers[i].is_stacked != 0U && draw->textures[i] != NULL) {
            const int levels = legacy_usable_levels(draw->textures[i]);
            longest = levels > longest ? levels : longest;
        }
    }
    return longest;
}

bool legacy_find_pass(LegacyDraw *draw, GLenum mode)
{
    LegacyKey *key = &draw->key;
    bool is_known = true;
    (void)memset(key, 0, sizeof *key);
    key->sources[LEGACY_VERTEX] =
        legacy_batch.shape < SHAPE_BITMAPS ? legacy_stage_source(LEGACY_VERTEX, &is_known) : 0U;
    key->sources[LEGACY_FRAGMENT] = legacy_stage_source(LEGACY_FRAGMENT, &is_known);
    if (!is_known) {
        legacy_fault(GL_INVALID_OPERATION, "no capture has a pass for this draw: ",
                     "none has drawn with the text of its shaders");
        return false;
    }
    const uint16_t source = key->sources[LEGACY_FRAGMENT];
    const LegacySource *fragment = source != 0U ? &legacy_tables.sources[source - 1U] : NULL;
    const char *defect = describe_samplers(draw, fragment);
    if (fragment != NULL && fragment->projects && legacy_batch.shape >= SHAPE_BITMAPS) {
        defect = "bitmaps or pixels under a fragment shader that reads GL's matrices";
    }
    if (defect != NULL) {
        legacy_lacks(defect);
        return false;
    }
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        const LegacyImage *image = draw->targets.colors[i];
        key->targets[i] = (uint16_t)(image != NULL ? image->format : LEGACY_NO_FORMAT);
    }
    describe_raster(draw, &legacy_gl->state, mode);
    describe_stages(key, &legacy_gl->state);
    legacy_tidy_key(key, fragment != NULL ? &fragment->inputs : NULL);
    draw->ruler_levels = longest_stack(draw);
    draw->pass = legacy_look_up(key);
    return draw->pass != NULL;
}
