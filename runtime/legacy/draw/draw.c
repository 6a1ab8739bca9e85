/* Draws the batch: finds its pass, and runs each of its parts on the planes of the live images. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* Copies of the planes that the draw both samples and writes, by sampler. */
static LegacyPlane *snapshots[LEGACY_UNITS][LEGACY_PLANES];

static LegacyPlane *stipple_plane(void)
{
    enum { SIDE = 32, NUMBERS = SIDE * SIDE / 16 };
    static LegacyPlane *plane;
    static float shown[NUMBERS];
    static unsigned char texels[SIDE * SIDE][4];
    const float *pattern = legacy_value(&legacy_gl->state, STATE_POLYGON_STIPPLE, 0);
    const bool is_new =
        plane == NULL || memcmp((const void *)shown, (const void *)pattern, sizeof shown) != 0;
    plane = plane != NULL ? plane : legacy_take_plane(PLANE_COLOR, SIDE, SIDE, 1);
    if (plane != NULL && is_new) {
        (void)memcpy(shown, pattern, sizeof shown);
        for (unsigned i = 0; i < SIDE * SIDE; i++) {
            const bool is_set = ((unsigned)pattern[i / 16U] << i % 16U & 0x8000U) != 0U;
            (void)memset(texels[i], is_set ? 0xFF : 0, 4);
        }
        legacy_gpu_upload(plane, 0, (LegacyRect){0, 0, SIDE, SIDE}, texels);
    }
    return plane;
}

/* A shader that filters by itself learns the level of detail from it: each level holds 16 times its
 * own number in red, and a full value in one other channel. */
static LegacyPlane *ruler_plane(unsigned levels)
{
    static LegacyPlane *rulers[LEGACY_LEVELS + 1];
    if (rulers[levels] == NULL) {
        rulers[levels] = legacy_take_plane(PLANE_COLOR, 1 << (levels - 1U), 1, (int)levels);
        for (unsigned level = 0; rulers[levels] != NULL && level < levels; level++) {
            unsigned char texel[4] = {(unsigned char)(16U * level), 0, 0, 0};
            texel[1U + level % 3U] = 0xFF;
            for (int x = 0; x < 1 << (levels - 1U - level); x++) {
                legacy_gpu_upload(rulers[levels], (int)level, (LegacyRect){x, 0, 1, 1}, texel);
            }
        }
    }
    return rulers[levels];
}

static const LegacyPlane *sampled_plane(const LegacyDraw *draw, const LegacyLookup *lookup)
{
    const LegacyTexture *texture = draw->textures[lookup->source];
    if (texture == NULL) {
        return legacy_blank_plane(true);
    }
    const LegacyPlane *plane = draw->key.samplers[lookup->source].size[0] != 0U
                                   ? texture->image.stacks[lookup->plane]
                               : snapshots[lookup->source][lookup->plane] != NULL
                                   ? snapshots[lookup->source][lookup->plane]
                                   : texture->image.planes[lookup->plane];
    return plane != NULL ? plane : legacy_blank_plane(false);
}

static bool find_planes(const LegacyDraw *draw, LegacyJob *job)
{
    bool found = true;
    for (size_t i = 0; i < job->part->lookup_count; i++) {
        const LegacyLookup *lookup = &job->part->lookups[i];
        const LegacyTexture *texture =
            lookup->source < LEGACY_UNITS ? draw->textures[lookup->source] : NULL;
        job->planes[i] = lookup->source < LEGACY_UNITS       ? sampled_plane(draw, lookup)
                         : lookup->source == SAMPLES_GLYPHS  ? legacy_batch.glyphs
                         : lookup->source == SAMPLES_STIPPLE ? stipple_plane()
                         : lookup->source == SAMPLES_RULER
                             ? ruler_plane(lookup->plane)
                             : legacy_batch.pixels->planes[lookup->plane];
        found = found && job->planes[i] != NULL;
        (void)memcpy(job->samplings[i], lookup->sampling, sizeof lookup->sampling);
        if (texture != NULL && lookup->sampling[0] == 0U) {
            const LegacySampling *own = &texture->sampling;
            job->samplings[i][0] =
                legacy_filter_for((uint16_t)own->filters[0], legacy_usable_levels(texture));
            job->samplings[i][1] = (uint16_t)own->filters[1];
            for (size_t axis = 0; axis < 2U; axis++) {
                const bool repeats = (own->wraps[axis] == (float)GL_REPEAT ||
                                      own->wraps[axis] == (float)GL_MIRRORED_REPEAT) &&
                                     (axis == 0U || texture->target != GL_TEXTURE_1D);
                job->samplings[i][2U + axis] =
                    repeats ? (uint16_t)own->wraps[axis] : GL_CLAMP_TO_EDGE;
            }
        }
    }
    return found;
}

/* The window may have grown, and only the viewport tell of it. */
static LegacyRect reach_of(const LegacyDraw *draw)
{
    const float *view = draw->output.viewport;
    const float largest = (float)legacy_gpu_largest_texture();
    LegacyRect area = draw->targets.area;
    if (draw->targets.is_window) {
        area = legacy_level_rect(legacy_window_image(), 0);
        area.width = (int)fminf(fmaxf((float)area.width, view[0] + view[2]), largest);
        area.height = (int)fminf(fmaxf((float)area.height, view[1] + view[3]), largest);
    }
    return area;
}

/* False after a fault. */
static bool run_job(const LegacyDraw *draw, LegacyJob *job, const LegacyMesh *mesh)
{
    if (!find_planes(draw, job)) {
        return false;
    }
    if (!job->part->is_watched) {
        return legacy_gpu_draw(job, mesh, NULL);
    }
    const LegacyRect area = reach_of(draw);
    if (area.width > LEGACY_WITNESS_SIDE) {
        legacy_lacks("way to watch a shader's loop on so wide a target");
        return false;
    }
    LegacyPlane *witness = legacy_take_plane(PLANE_COLOR, area.width, area.height, 1);
    if (witness == NULL) {
        return false;
    }
    const bool is_whole = legacy_gpu_draw(job, mesh, witness);
    witness->is_used = false;
    if (!is_whole) {
        legacy_fault(GL_INVALID_VALUE, "a shader's loop needs more trips than its limit: ",
                     "make the bridge with a higher --loop-limit");
    }
    return is_whole;
}

static bool writes_depths(const LegacyOutput *output)
{
    bool writes = output->depth_test != 0.0F && output->depth_mask != 0.0F;
    for (size_t i = 0; output->stencil_test != 0.0F && i < 6U; i++) {
        writes = writes || output->stencil[i / 3U][STENCIL_OPERATIONS + i % 3U] != (float)GL_KEEP;
    }
    return writes;
}

/* No test on one depth buffer lets a later part pass just the fragments that the first one did. So
 * each part has a twin of its own, and the twins that are left over get the same depths. */
static void run_parts(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    const LegacyPass *pass = draw->pass;
    const bool tests = draw->output.depth_test != 0.0F || draw->output.stencil_test != 0.0F;
    const bool writes = writes_depths(&draw->output);
    LegacyPlane *const *twins = tests ? draw->targets.depth->planes : NULL;
    LegacyJob job;
    size_t twin = 0;
    job.output = draw->output;
    for (size_t i = 0; i < pass->part_count; i++) {
        job.part = &pass->parts[i];
        const LegacyImage *image = draw->targets.colors[job.part->target];
        if (image == NULL || !legacy_plane_mask(image, job.part->plane, draw->output.color_mask,
                                                job.output.color_mask)) {
            continue;
        }
        if (writes && twins != NULL && (twin == LEGACY_PLANES || twins[twin] == NULL)) {
            legacy_lacks(
                "depth buffers for so many planes, since no capture wrote depths with them");
            return;
        }
        job.color = image->planes[job.part->plane];
        job.depth = twins != NULL ? twins[twin] : NULL;
        twin += writes ? 1U : 0U;
        if (!run_job(draw, &job, mesh)) {
            return;
        }
    }
    job.part = &pass->parts[0];
    job.color = NULL;
    (void)memset(job.output.color_mask, 0, sizeof job.output.color_mask);
    for (; writes && twins != NULL && twin < LEGACY_PLANES && twins[twin] != NULL; twin++) {
        job.depth = twins[twin];
        if (!run_job(draw, &job, mesh)) {
            return;
        }
    }
}

/* Brings a stack up to date, and copies a texture that the draw also writes. */
static bool prepare_sampler(const LegacyDraw *draw, size_t index)
{
    LegacyImage *image = &draw->textures[index]->image;
    const LegacyRect whole = legacy_level_rect(image, 0);
    const bool is_stacked = draw->key.samplers[index].size[0] != 0U;
    bool is_target = false;
    bool is_ready = !is_stacked || !image->has_generated_levels;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        is_target = is_target || draw->targets.colors[i] == image;
    }
    if (!is_ready || (is_target && legacy_usable_levels(draw->textures[index]) > 1)) {
        legacy_lacks(
            "generated mipmaps that a shader filters, or mipmaps of the draw's own target");
        return false;
    }
    for (size_t i = 0; is_ready && i < LEGACY_PLANES; i++) {
        if (image->planes[i] != NULL && is_stacked && image->has_stale_stack) {
            legacy_gpu_copy(image->planes[i], whole, image->stacks[i], 0, 0);
        } else if (image->planes[i] != NULL && is_target) {
            snapshots[index][i] = legacy_take_plane(PLANE_COLOR, whole.width, whole.height, 1);
            is_ready = snapshots[index][i] != NULL;
            if (is_ready) {
                legacy_gpu_copy(image->planes[i], whole, snapshots[index][i], 0, 0);
            }
        }
    }
    image->has_stale_stack = image->has_stale_stack && !is_stacked;
    return is_ready;
}

static bool has_colors_out_of_range(void)
{
    bool found = false;
    for (size_t i = 0; i < 4U * legacy_batch.vertex_count; i++) {
        const float value = legacy_vertex(i / 4U, SLOT_COLOR)[i % 4U];
        found = found || value < 0.0F || value > 1.0F;
    }
    return found;
}

/* What the state asks for and no port can do, or NULL. */
static const char *find_obstacle(const LegacyDraw *draw)
{
    const LegacyState *state = &legacy_gl->state;
    const LegacyKey *key = &draw->key;
    const uint16_t source = key->sources[LEGACY_FRAGMENT];
    const uint32_t colors = 1U << SLOT_COLOR | 1U << SLOT_SECONDARY_COLOR;
    const bool reads_colors =
        source == 0U || (legacy_tables.sources[source - 1U].inputs.slots & colors) != 0U;
    bool has_floats = false;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        has_floats = has_floats || legacy_is_float(key->targets[i]);
    }
    const bool clamps_otherwise =
        (state->clamps[0] != (float)GL_TRUE && reads_colors &&
         (key->is_lit != 0U || key->sources[LEGACY_VERTEX] != 0U || has_colors_out_of_range())) ||
        (state->clamps[1] == (float)GL_TRUE && has_floats) ||
        (state->clamps[1] == (float)GL_FALSE && !has_floats && (key->alpha_test | key->fog) != 0U);
    return state->logic_op != 0.0F                    ? "GL_COLOR_LOGIC_OP"
           : has_floats && draw->output.blend != 0.0F ? "blending into floats"
           : clamps_otherwise                         ? "such setting of glClampColor"
                                                      : NULL;
}

/* Lines, points and stamps have no faces. No viewport clips a stamp, whose place is in pixels. */
static void adapt_output(LegacyDraw *draw)
{
    LegacyOutput *output = &draw->output;
    if (draw->key.shape != SHAPE_POLYGONS) {
        const size_t face = draw->key.culled_face == GL_FRONT ? 1U : 0U;
        output->culls = 0.0F;
        output->offsets_fill = 0.0F;
        (void)memcpy(output->stencil[1U - face], output->stencil[face], sizeof output->stencil[0]);
    }
    if (draw->key.shape >= SHAPE_BITMAPS) {
        const LegacyImage *window = legacy_window_image();
        const LegacyRect area =
            draw->targets.is_window ? legacy_level_rect(window, 0) : draw->targets.area;
        /* The window may have grown, and only the viewport tell of it. */
        const float reach =
            fmaxf(fmaxf((float)area.width, output->viewport[0] + output->viewport[2]),
                  fmaxf((float)area.height, output->viewport[1] + output->viewport[3]));
        float side = 1.0F;
        while (side < reach && side < (float)legacy_gpu_largest_texture()) {
            side *= 2.0F;
        }
        const float viewport[] = {0, 0, side, side};
        (void)memcpy(output->viewport, viewport, sizeof viewport);
        output->depth_range[0] = 0.0F;
        output->depth_range[1] = 1.0F;
    }
}

static void draw_as(LegacyDraw *draw, GLenum mode)
{
    if (!legacy_find_pass(draw, mode)) {
        return;
    }
    adapt_output(draw);
    legacy_open_inputs(draw);
    const char *obstacle = find_obstacle(draw);
    const char *broken =
        draw->pass->broken_condition != NULL ? draw->pass->broken_condition() : NULL;
    bool is_ready = obstacle == NULL && broken == NULL;
    if (obstacle != NULL) {
        legacy_lacks(obstacle);
    } else if (broken != NULL) {
        legacy_fault(GL_INVALID_VALUE, "this draw breaks a condition of its pass: ", broken);
    }
    size_t samplers = 0;
    for (; samplers < LEGACY_UNITS && draw->key.samplers[samplers].target != 0U; samplers++) {
        is_ready =
            is_ready && (draw->textures[samplers] == NULL || prepare_sampler(draw, samplers));
    }
    if (is_ready) {
        legacy_feed(draw, run_parts);
    }
    for (size_t i = 0; i < samplers * LEGACY_PLANES; i++) {
        LegacyPlane **snapshot = &snapshots[i / LEGACY_PLANES][i % LEGACY_PLANES];
        if (*snapshot != NULL) {
            (*snapshot)->is_used = false;
            *snapshot = NULL;
        }
    }
}

static void describe_output(LegacyDraw *draw)
{
    static const float no_weights[] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    LegacyOutput *output = &draw->output;
    *output = legacy_gl->state.output;
    (void)memcpy(output->depth_range, legacy_value(&legacy_gl->state, STATE_DEPTH_RANGE, 0),
                 sizeof output->depth_range);
    output->depth_test = draw->targets.has_depth ? output->depth_test : 0.0F;
    output->stencil_test = draw->targets.has_stencil ? output->stencil_test : 0.0F;
    if (memcmp((const void *)output->blend_factors, (const void *)no_weights, sizeof no_weights) ==
            0 &&
        output->blend_equations[0] == (float)GL_FUNC_ADD &&
        output->blend_equations[1] == (float)GL_FUNC_ADD) {
        output->blend = 0.0F;
    }
    if (!draw->targets.is_window) {
        const LegacyRect box = legacy_writable(&draw->targets);
        const float scissor[] = {(float)box.x, (float)box.y, (float)box.width, (float)box.height};
        output->scissor_test = 1.0F;
        (void)memcpy(output->scissor, scissor, sizeof scissor);
    }
}

/* Polygons whose two faces differ are drawn twice: the backs, and then the fronts. */
void legacy_draw_batch(void)
{
    static LegacyDraw draw;
    const LegacyState *state = &legacy_gl->state;
    const LegacyOutput *output = &state->output;
    if (!legacy_find_targets(&draw.targets)) {
        return;
    }
    legacy_take_color(state->current[SLOT_COLOR]);
    const GLenum modes[] = {(GLenum)state->polygon_modes[0], (GLenum)state->polygon_modes[1]};
    const GLenum culled = output->culls != 0.0F ? (GLenum)output->cull_face : GL_NONE;
    const bool faces_differ =
        modes[0] != modes[1] ||
        (modes[0] != GL_FILL && output->stencil_test != 0.0F &&
         memcmp((const void *)output->stencil[0], (const void *)output->stencil[1],
                sizeof output->stencil[0]) != 0);
    const bool is_polygons = legacy_batch.shape == SHAPE_POLYGONS;
    if (is_polygons && culled == GL_NONE && faces_differ) {
        for (size_t face = 2; face-- > 0U;) {
            describe_output(&draw);
            draw.output.culls = 1.0F;
            draw.output.cull_face = face == 1U ? GL_FRONT : GL_BACK;
            draw_as(&draw, modes[face]);
        }
    } else if (!is_polygons || culled != GL_FRONT_AND_BACK) {
        describe_output(&draw);
        draw_as(&draw, modes[culled == GL_FRONT ? 1 : 0]);
    }
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        if (draw.targets.colors[i] != NULL) {
            draw.targets.colors[i]->has_stale_stack = true;
        }
    }
    (void)legacy_gpu_works(false);
}
