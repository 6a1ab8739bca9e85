#include "runtime/legacy/key.h"
#include <GL/gl.h>
#include <string.h>

static bool is_linear(uint16_t filter)
{
    return filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_NEAREST ||
           filter == GL_LINEAR_MIPMAP_LINEAR;
}

uint16_t legacy_filter_for(uint16_t filter, int levels)
{
    return levels > 1 ? filter : is_linear(filter) ? GL_LINEAR : GL_NEAREST;
}

uint16_t legacy_light_kind(const float position[4], float cutoff)
{
    uint16_t kind = LIGHT_IS_ON;
    kind |= position[3] != 0.0F ? LIGHT_IS_POSITIONAL : 0U;
    kind |= cutoff != 180.0F ? LIGHT_IS_SPOT : 0U;
    return kind;
}

static bool has_mipmaps(const LegacySampler *sampler)
{
    return sampler->min_filter >= GL_NEAREST_MIPMAP_NEAREST;
}

bool legacy_wrap_repeats(uint16_t wrap)
{
    return wrap == GL_REPEAT || wrap == GL_MIRRORED_REPEAT;
}

bool legacy_has_layers(unsigned target)
{
    return target == GL_TEXTURE_CUBE_MAP || target == GL_TEXTURE_3D;
}

/* Only there does an odd size alone take the look-ups into the shader. */
static bool repeats_one_image(const LegacySampler *sampler)
{
    return !has_mipmaps(sampler) && !legacy_has_layers(sampler->target) &&
           (legacy_wrap_repeats(sampler->wrap[0]) || legacy_wrap_repeats(sampler->wrap[1]));
}

/* Returns whether look-ups can meet the border. The step `layers` clamps a cube's faces. */
static bool tidy_wraps(LegacySampler *sampler)
{
    const bool blends = is_linear(sampler->min_filter) || is_linear(sampler->mag_filter);
    const bool has_s = sampler->target != GL_TEXTURE_CUBE_MAP;
    const bool has_axis[] = {has_s, has_s && sampler->target != GL_TEXTURE_1D,
                             sampler->target == GL_TEXTURE_3D};
    bool meets_border = false;
    for (size_t axis = 0; axis < 3U; axis++) {
        uint16_t *wrap = &sampler->wrap[axis];
        if (!has_axis[axis] || (*wrap == GL_CLAMP && !blends)) {
            *wrap = GL_CLAMP_TO_EDGE;
        }
        meets_border = meets_border || *wrap == GL_CLAMP || *wrap == GL_CLAMP_TO_BORDER;
    }
    return meets_border;
}

static void tidy_sampler(LegacySampler *sampler, bool any_is_odd)
{
    const bool meets_border = tidy_wraps(sampler);
    const bool interpolates = is_linear(sampler->min_filter) || is_linear(sampler->mag_filter) ||
                              sampler->min_filter == GL_NEAREST_MIPMAP_LINEAR;
    const bool needs_shader = sampler->target == GL_TEXTURE_RECTANGLE_ARB || meets_border ||
                              (interpolates && legacy_is_float(sampler->format));
    const bool is_stacked = legacy_has_layers(sampler->target) ||
                            (has_mipmaps(sampler) &&
                             (needs_shader || sampler->is_odd != 0U || sampler->is_stacked != 0U));
    /* One odd size takes all plain repeats into the shader, so a pass has just two forms. */
    const bool is_odd = any_is_odd && repeats_one_image(sampler) && !meets_border;
    sampler->is_stacked = is_stacked;
    sampler->is_odd = is_odd;
    if (sampler->min_filter == sampler->mag_filter) {
        sampler->has_bias = 0;
    }
    if (!needs_shader && !is_stacked && !is_odd) {
        sampler->min_filter = 0;
        sampler->mag_filter = 0;
        (void)memset(sampler->wrap, 0, sizeof sampler->wrap);
    }
}

static void keep_if(bool bears, uint16_t *field)
{
    *field = bears ? *field : 0U;
}

static uint32_t bit_of_slot(AttributeSlot slot, unsigned index)
{
    const unsigned place = (unsigned)slot + index;
    const uint32_t first = 1U;
    return first << place;
}

static void tidy_combiner(uint16_t combiner[COMBINER_ITEMS])
{
    const bool is_used[] = {true, combiner[0] != GL_REPLACE, combiner[0] == GL_INTERPOLATE};
    for (size_t i = 0; i < 3U; i++) {
        keep_if(is_used[i], &combiner[COMBINER_SOURCES + i]);
        keep_if(is_used[i], &combiner[COMBINER_OPERANDS + i]);
    }
}

/* Returns the coordinate sets that the fixed fragment stage would read. */
static uint32_t tidy_samplers(LegacyKey *key)
{
    bool any_is_odd = false;
    uint32_t slots = 0;
    for (size_t i = 0; i < LEGACY_UNITS && key->samplers[i].target != 0U; i++) {
        LegacySampler *sampler = &key->samplers[i];
        (void)tidy_wraps(sampler);
        any_is_odd = any_is_odd || (sampler->is_odd != 0U && repeats_one_image(sampler));
    }
    for (size_t i = 0; i < LEGACY_UNITS && key->samplers[i].target != 0U; i++) {
        LegacySampler *sampler = &key->samplers[i];
        tidy_sampler(sampler, any_is_odd);
        slots |= sampler->environment != 0U ? bit_of_slot(SLOT_TEXCOORD, sampler->unit) : 0U;
        if (sampler->environment == GL_COMBINE) {
            tidy_combiner(key->combiners[sampler->unit][0]);
            tidy_combiner(key->combiners[sampler->unit][1]);
        }
        if (sampler->environment != GL_COMBINE && sampler->environment != 0U) {
            (void)memset(key->combiners[sampler->unit], 0, sizeof key->combiners[0]);
        }
    }
    return slots;
}

static void tidy_raster(LegacyKey *key)
{
    const bool is_points = legacy_shape_of(key) == SHAPE_POINTS;
    const bool is_thin = is_points || legacy_shape_of(key) == SHAPE_LINES;
    keep_if(is_thin, &key->is_outline);
    keep_if(key->is_outline != 0U, &key->culled_face);
    keep_if(key->is_outline != 0U, &key->is_offset);
    keep_if(key->is_outline != 0U, &key->is_clockwise);
    keep_if(is_points, &key->sprite_origin);
    keep_if(key->sprite_origin != 0U, &key->replaced_sets);
    keep_if(is_thin && key->sprite_origin == 0U, &key->is_smooth);
    keep_if(legacy_shape_of(key) == SHAPE_POLYGONS || legacy_shape_of(key) == SHAPE_LINES,
            &key->is_stippled);
    keep_if(is_points && key->sources[LEGACY_VERTEX] == 0U, &key->is_attenuated);
    keep_if(legacy_shape_of(key) == SHAPE_PIXELS, &key->pixel_format);
    /* The steps make squares of all points that the fixed stages paint. */
    const bool is_painted = is_points &&
                            (key->sources[LEGACY_VERTEX] | key->sources[LEGACY_FRAGMENT]) == 0U &&
                            !legacy_is_float(key->targets[0]);
    key->is_wide = is_painted || (is_thin && (key->is_wide | key->is_smooth | key->is_stippled |
                                              key->sprite_origin | key->is_attenuated) != 0U);
}

/* Returns whether a coordinate is generated from the normal. */
static bool tidy_texgen(LegacyKey *key, uint32_t slots)
{
    bool needs_normals = false;
    for (unsigned set = 0; set < TEXCOORD_SLOTS; set++) {
        for (size_t lane = 0; lane < 4U; lane++) {
            uint16_t *mode = &key->texgen[set][lane];
            keep_if((slots & bit_of_slot(SLOT_TEXCOORD, set)) != 0U, mode);
            needs_normals = needs_normals ||
                            (*mode != 0U && *mode != GL_OBJECT_LINEAR && *mode != GL_EYE_LINEAR);
        }
    }
    return needs_normals;
}

static void tidy_lighting(LegacyKey *key)
{
    const bool is_lit = key->is_lit != 0U;
    keep_if(is_lit, &key->is_two_sided);
    keep_if(is_lit, &key->has_local_viewer);
    keep_if(is_lit, &key->has_separate_specular);
    keep_if(is_lit, &key->color_material[0]);
    keep_if(is_lit, &key->color_material[1]);
    for (size_t i = 0; i < LEGACY_LIGHTS; i++) {
        keep_if(is_lit && (key->lights[i] & LIGHT_IS_ON) != 0U, &key->lights[i]);
    }
}

static bool holds_bytes(uint16_t format)
{
    return format != 0U && !legacy_is_float(format);
}

/* GL applies none to floats. Colours are pure only if nothing but the vertices gives them. */
static void tidy_logic(LegacyKey *key)
{
    bool has_bytes = false;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        has_bytes = has_bytes || holds_bytes(key->targets[i]);
    }
    keep_if(has_bytes && key->logic_op != GL_COPY, &key->logic_op);
    keep_if(key->logic_op != 0U && legacy_shape_of(key) != SHAPE_PIXELS &&
                (key->sources[LEGACY_VERTEX] | key->sources[LEGACY_FRAGMENT] |
                 key->samplers[0].target | key->is_lit | key->is_smooth | key->fog |
                 key->sums_colors) == 0U,
            &key->has_pure_colors);
}

void legacy_tidy_key(LegacyKey *key, const LegacyInputs *fragment)
{
    const uint32_t colors = bit_of_slot(SLOT_COLOR, 0) | bit_of_slot(SLOT_SECONDARY_COLOR, 0);
    const uint32_t sets = tidy_samplers(key);
    const uint32_t slots = fragment != NULL ? fragment->slots : colors | sets;
    const bool has_vertices = legacy_shape_of(key) < SHAPE_BITMAPS;
    const bool is_fixed = has_vertices && key->sources[LEGACY_VERTEX] == 0U;
    const bool reads_colors = (slots & colors) != 0U;
    tidy_raster(key);
    key->replaced_sets &= (uint16_t)(slots >> (unsigned)SLOT_TEXCOORD);
    keep_if(is_fixed && reads_colors, &key->is_lit);
    tidy_lighting(key);
    const bool generates_from_normals = tidy_texgen(key, is_fixed ? slots : 0U);
    keep_if(generates_from_normals || key->is_lit != 0U, &key->normals);
    keep_if(reads_colors && has_vertices &&
                (legacy_shape_of(key) != SHAPE_POINTS || key->is_outline != 0U),
            &key->is_flat);
    keep_if(reads_colors && has_vertices && !is_fixed, &key->has_back_colors);
    keep_if((key->culled_face | key->is_two_sided | key->has_back_colors) != 0U || fragment != NULL,
            &key->is_clockwise);
    keep_if(has_vertices, &key->clip_planes);
    keep_if(fragment == NULL && key->is_lit == 0U, &key->sums_colors);
    keep_if(fragment == NULL, &key->fog);
    const bool reads_fog = fragment != NULL ? fragment->has_fog : key->fog != 0U;
    key->has_fog_coordinate =
        reads_fog && (!has_vertices || (is_fixed && key->has_fog_coordinate != 0U));
    keep_if(key->alpha_test != GL_ALWAYS, &key->alpha_test);
    tidy_logic(key);
    /* A draw with no colour target takes the pass of one that has bytes, and only writes depths. */
    uint16_t any_target = 0;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        any_target |= key->targets[i];
    }
    key->targets[0] = any_target != 0U ? key->targets[0] : (uint16_t)LEGACY_RGBA8;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        if (holds_bytes(key->targets[i])) {
            key->targets[i] = LEGACY_RGBA8;
        }
    }
}

/* The fragment shader stays in it, since the uniforms are those of the whole program. */
void legacy_locator_key(const LegacyKey *key, LegacyKey *locator)
{
    (void)memset(locator, 0, sizeof *locator);
    (void)memcpy(locator->sources, key->sources, sizeof key->sources);
    locator->shape = SHAPE_POINTS;
    locator->targets[0] = LEGACY_RGBA32F;
    locator->is_locator = 1;
}

bool legacy_key_serves(const LegacyKey *known, const LegacyKey *wanted, bool is_exact)
{
    const unsigned char *first = (const unsigned char *)known;
    const unsigned char *second = (const unsigned char *)wanted;
    const unsigned spare_planes = (unsigned)known->clip_planes & ~(unsigned)wanted->clip_planes;
    bool serves = memcmp(first, second, offsetof(LegacyKey, lights)) == 0 &&
                  known->clip_planes == (wanted->clip_planes | (is_exact ? 0U : spare_planes));
    for (size_t i = 0; serves && i < LEGACY_LIGHTS; i++) {
        serves = (wanted->lights[i] == 0U && !is_exact) || wanted->lights[i] == known->lights[i];
    }
    return serves;
}
